/* How each file of a built pack was made, so that a later build redoes only what has changed and a
 * mend can start from the source again. It is a hidden JSON file in the pack's folder. */
#pragma once

#include "image/dds/wg-blocks.h"
#include "packs/mend/wg-mend.h"

#define WG_MANIFEST_NAME ".waterglass-pack"

/* An entry owns its strings. */
typedef struct
{
  char *source; /* an absolute path */
  char *source_hash;
  char *recipe;  /* a hash of all else that went into the file */
  char *hash;    /* of the file that was made */
  WgMends asked; /* of the build */
  WgMends added; /* by the user afterwards; they hold while the source is the same */
  WgMends mended;
  WgCodec codec; /* WG_CODEC_PLAIN for a file that was copied */
} WgManifestEntry;

typedef struct _WgManifest WgManifest;

/* Says whether `folder` is a pack that Waterglass built. */
gboolean wg_manifest_exists (const char *folder);
/* Keeps other builds and mends out of the folder until the manifest is freed. One that is missing
 * or damaged is empty, which only costs time; one of a later version is an error. */
WgManifest *wg_manifest_open (const char *folder, GError **error);
gboolean wg_manifest_save (const WgManifest *manifest, GError **error);
void wg_manifest_free (WgManifest *manifest);

/* `place` is relative to the folder. The entry is borrowed, or NULL. */
const WgManifestEntry *wg_manifest_get (const WgManifest *manifest, const char *place);
/* Copies `entry`. NULL takes the place out. */
void wg_manifest_set (WgManifest *manifest, const char *place, const WgManifestEntry *entry);

/* NULL gives NULL. */
WgManifestEntry *wg_manifest_entry_copy (const WgManifestEntry *entry);
void wg_manifest_entry_free (WgManifestEntry *entry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgManifest, wg_manifest_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgManifestEntry, wg_manifest_entry_free)
