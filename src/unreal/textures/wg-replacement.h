/* What a target makes of one file by itself, before its place in a pack is looked at. The caller
 * owns the results, and any thread may ask. */
#pragma once

#include "image/dds/wg-direct-texture.h"
#include "unreal/textures/wg-target.h"

typedef enum
{
  WG_STATUS_REPLACES,
  WG_STATUS_REJECTED, /* unsupported or damaged */
  WG_STATUS_IGNORED,  /* valid, but not used for its texture */
  WG_STATUS_ORPHAN,
  WG_STATUS_SIDE_FILE,
  WG_STATUS_PICTURE, /* for a texture, and not yet encoded */
  WG_N_STATUSES,
} WgStatus;

typedef struct
{
  WgTarget target;
  WgStatus status;
  char *message;      /* one plain sentence on whether the file is used, then any remedy */
  const char *caveat; /* a static sentence on a file that is taken, or NULL */
  WgTexture *texture; /* the file by itself, if we can decode it, even where the game cannot */
} WgReplacement;

/* The status is "replaces" or "rejected", and only the latter has a message. */
WgReplacement *wg_replacement_open (const char *path, WgTarget target);
void wg_replacement_free (WgReplacement *replacement);
/* Sets the status, and a message that says that the target will not use the file for `reason`. */
void wg_replacement_refuse (WgReplacement *replacement, WgStatus status, const char *reason);
/* Sets a message that says that the target will use the file for the texture called `name`. */
void wg_replacement_approve (WgReplacement *replacement, const char *name);

/* Reads a Name.dds.flags, which holds a surface's flags as one hexadecimal number. */
gboolean wg_flags_file_read (const char *path, guint32 *flags, GError **error);
/* Says whether such a file asks for the replacement's own alpha. It need not exist. */
gboolean wg_flags_file_wants_alpha (const char *path);

/* Returns the status as the command line spells it. */
const char *wg_status_get_name (WgStatus status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgReplacement, wg_replacement_free)
