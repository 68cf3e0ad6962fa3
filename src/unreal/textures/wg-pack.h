/* A folder of DDS replacements, and OpenHP1's rules for which of them the game uses. Every view,
 * export and audit asks here. A pack borrows its game, and any thread may use it. It remembers
 * folders and animations as it first saw them; to see changes on disk, make a new one. */
#pragma once

#include "image/dds/wg-direct-texture.h"
#include "unreal/wg-game.h"

typedef struct _WgPack WgPack;

typedef enum
{
  WG_STATUS_REPLACES,
  WG_STATUS_REJECTED, /* unsupported or damaged */
  WG_STATUS_IGNORED,  /* valid, but not used for its texture */
  WG_STATUS_ORPHAN,
  WG_STATUS_SIDE_FILE,
  WG_N_STATUSES,
} WgStatus;

/* What the game makes of one file. */
typedef struct
{
  char *path;
  WgStatus status;
  char *message;      /* one plain sentence on whether the file is used, then any remedy */
  WgTexture *texture; /* the file by itself, if we can decode it, even where the game cannot */
} WgReplacement;

/* `folder` stands for the game's Textures. It need not exist, and may be NULL. */
WgPack *wg_pack_new (WgGame *game, const char *folder);
void wg_pack_free (WgPack *pack);
/* Returns the pack that the game's textures are shown from. It is borrowed from the game. */
WgPack *wg_pack_get_shown (WgGame *game);
/* Returns NULL for files that lie in no game. */
char *wg_pack_dup_default_folder (WgGame *game);
const char *wg_pack_get_folder (WgPack *pack);

/* "Package/Group/Name.dds", or NULL if the texture's name cannot be a path. */
char *wg_pack_dup_relative_path (const WgExport *export);
/* The file that the game would open for a texture, or NULL. */
char *wg_pack_locate (WgPack *pack, const WgExport *export);

/* The game's check, which is stricter than ours. */
gboolean wg_pack_check_header (const WgDds *dds, GError **error);
/* Judges the file alone: the status is "replaces" or "rejected", and only the latter has a message.
 */
WgReplacement *wg_replacement_open (const char *path);
/* Judges the file at `path` as a replacement for `export`, wherever it lies. */
WgReplacement *wg_pack_judge (WgPack *pack, const WgExport *export, const char *path);
void wg_replacement_free (WgReplacement *replacement);

/* The texture to show for `export`. While the game is replacing, that is its DDS, with the packaged
 * logical size, if the rules allow; a file that they refuse gives a warning. */
WgTexture *wg_pack_provide_texture (WgGame *game,
                                    const WgExport *export,
                                    WgProblems *warnings,
                                    GError **error);

/* As the command line spells it. */
const char *wg_status_get_name (WgStatus status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgPack, wg_pack_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgReplacement, wg_replacement_free)
