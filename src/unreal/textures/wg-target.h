/* The renderers that load replacements, and what each asks of a file. The rules were read from
 * their sources; none of them has been run. Strings that are returned are static. */
#pragma once

#include "image/dds/wg-dds.h"

typedef enum
{
  WG_TARGET_OPENHP1,
  WG_TARGET_D3D10,    /* Kentie's */
  WG_TARGET_D3D9,     /* theastropath's, and its OpenGL twin */
  WG_TARGET_PACKAGES, /* OldUnreal and SurrealEngine, whose packs are rebuilt packages */
  WG_N_TARGETS,
} WgTarget;

/* These are in the order of WgTarget. */
#define WG_LOOSE_TARGET_CHOICES "openhp1|d3d10|d3d9"
#define WG_TARGET_CHOICES WG_LOOSE_TARGET_CHOICES "|packages"

/* What a file of a pack is to its texture. */
typedef enum
{
  WG_ROLE_PICTURE, /* the replacement itself */
  WG_ROLE_DETAIL,
  WG_ROLE_BUMP,
  WG_ROLE_HEIGHT,
  WG_ROLE_FLAGS,
  WG_ROLE_OTHER_MAP, /* such as Name_normal.png, which no target reads */
} WgFileRole;

/* Returns the name as the command line spells it. */
const char *wg_target_get_name (WgTarget target);
/* Returns the name for people, such as "Direct3D 10". */
const char *wg_target_get_label (WgTarget target);
/* Looks at the files of the game in `root`. `reason` gets a sentence. */
WgTarget wg_target_suggest (const char *root, const char **reason);

/* Fails with the reason and the remedy if the target refuses a file of `size` bytes. Otherwise
 * `caveat` gets a sentence or NULL. */
gboolean wg_target_check_file (
    WgTarget target, const WgDds *dds, guint64 size, const char **caveat, GError **error);
/* Returns how many of the file's levels the target reads. */
int wg_target_count_levels (WgTarget target, const WgDds *dds);
/* Makes a size smaller until the target takes a file of it, with all its mips. */
void wg_target_fit_size (WgTarget target, WgCodec codec, int *width, int *height);
gboolean wg_target_reads (WgTarget target, WgFileRole role);

/* Returns what follows the texture's name in such a file, as ".detail.dds". */
const char *wg_file_role_get_ending (WgFileRole role);
