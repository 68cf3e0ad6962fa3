/* A texture or a mesh that a scene names: found, read once, and from then on unchanged. Counted. */
#pragma once

#include "scenes/nova/wg-nova-shapes.h"
#include "scenes/wg-obj-materials.h"

typedef enum
{
  WG_ASSET_TEXTURE,
  WG_ASSET_MESH,
  WG_N_ASSET_KINDS,
} WgAssetKind;

typedef struct _WgAsset WgAsset;

struct _WgAsset
{
  WgAssetKind kind;
  char *name;          /* of its file, with the extension, as the scene spells it */
  WgSource *source;    /* NULL if there is no file: it is missing, or lent by a game */
  gboolean nova_reads; /* Nova gets the same from the file as we do */
  gboolean is_outside; /* its file is a link to somewhere outside the scene's folders */
  WgImage *image;      /* RGBA */
  WgMesh *mesh;
  WgObjMaterials *materials; /* of a mesh that was opened or imported; otherwise NULL */
  gboolean is_unsaved;       /* It is an imported mesh, whose source is a copy in memory. */
  WgAsset *texture;          /* that comes with an imported mesh; may be NULL */
  GError *error;             /* why it has neither */
  WgProblems *problems;      /* of its file, apart from that */

  /*< private >*/
  WgImage *chain;
};

/* `name`, as a world writes it, as the name of a file. NULL if Nova refuses it. */
char *wg_asset_dup_file_name (WgAssetKind kind, const char *name);
/* Where the world at `world_path` looks, in order. New files go in the first. */
GStrv wg_asset_list_folders (WgAssetKind kind, const char *world_path);
/* The path of the file with that name in any letter case, or NULL. */
char *wg_asset_find (WgAssetKind kind, const char *world_path, const char *file_name);

/* Never NULL: a failure is kept in the asset. A texture may take up to `budget` bytes. */
WgAsset *wg_asset_load (WgAssetKind kind, const char *world_path, const char *name, gsize budget);
/* A mesh with its own materials and vertex colours. */
WgAsset *wg_asset_load_mesh (WgSource *source);
/* A texture without a file, such as a game's. Its name is `stem` and the hash of its pixels, and it
 * is shrunk if Nova would not take its size. Without a `stem` it is only to be looked at, and is
 * spared both. */
WgAsset *wg_asset_new_for_image (const char *stem, WgImage *image);
/* A mesh without a file. */
WgAsset *wg_asset_new_for_mesh (const char *name, WgMesh *mesh);
WgAsset *wg_asset_ref (WgAsset *asset);
void wg_asset_unref (WgAsset *asset);

/* Whether loading it again could give something else. */
gboolean wg_asset_is_stale (const WgAsset *asset);
/* Bytes from which Nova gets what we show: its file if that will do, or else written anew. */
GBytes *wg_asset_encode (const WgAsset *asset, GError **error);
/* Its texture's mip levels in one image, as wg_mip_stack_new () gives them. Borrowed. */
WgImage *wg_asset_get_chain (WgAsset *asset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgAsset, wg_asset_unref)
