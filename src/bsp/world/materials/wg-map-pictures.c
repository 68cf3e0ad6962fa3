#include "bsp/world/materials/wg-map-pictures.h"

#include "base/wg-parallel.h"
#include "bsp/wg-map-texture.h"
#include "image/wg-mip-chain.h"
#include "image/wg-mipmaps.h"
#include "image/wg-picture-file.h"

/* The size that the games' own tools assume for a texture that they cannot find. */
#define USUAL_SIDE 64

typedef struct
{
  WgMapMaterials *materials;
  WgPaletteFinder *palettes;
  WgProblems *problems;
  WgLocation embedded;
  guint *firsts;        /* for each material, the first that has the same picture */
  WgTexture **textures; /* of those that are first */
  int side;
} Loader;

static void
give_up (const Loader *loader, WgFoundMaterial *found, const GError *error)
{
  found->failure = g_strdup (error->message);
  wg_problems_add_error (
      loader->problems,
      found->path ?: wg_source_get_path (loader->materials->geometry->bsp->source), NULL, error);
}

static void
open_texture (guint index, gpointer data)
{
  const Loader *loader = data;
  const WgMapGeometry *geometry = loader->materials->geometry;
  WgFoundMaterial *found = wg_map_materials_get (loader->materials, index);
  g_autoptr (GError) error = NULL;

  if (found->image == NULL || loader->firsts[index] != index)
    return;
  loader->textures[index] =
      found->path != NULL
          ? wg_picture_file_open (found->path, loader->palettes, NULL, &error)
          : wg_map_texture_open_embedded (geometry->bsp, &loader->embedded,
                                          wg_map_geometry_get_material (geometry, index)->record,
                                          loader->palettes, &error);
  if (loader->textures[index] == NULL)
    give_up (loader, found, error);
}

/* The colour that stands for a hole is bright blue or pink, and smoothing would spread it. */
static WgImage *
blacken_holes (const WgImage *image)
{
  WgImage *copy = wg_image_new_rgba (image->width, image->height);

  for (gsize i = 0, count = wg_image_count_texels (image); i < count; i++)
    copy->colours[i] = WG_ALPHA (image->colours[i]) > 0 ? image->colours[i] : 0;
  return copy;
}

static gboolean
uses_alpha (const WgFoundMaterial *found)
{
  return found->blend == WG_MAP_BLEND_MASK || found->blend == WG_MAP_BLEND_ALPHA;
}

static void
decode (guint index, gpointer data)
{
  const Loader *loader = data;
  const WgTexture *texture = loader->textures[index];
  WgFoundMaterial *found = wg_map_materials_get (loader->materials, index);
  g_autoptr (GError) error = NULL;

  if (texture == NULL)
    return;

  g_autoptr (GPtrArray) stored = wg_mip_chain_new ();
  if (!wg_mip_chain_add_stored (stored, texture, loader->side, TRUE, NULL, &error))
    {
      give_up (loader, found, error);
      return;
    }

  g_autoptr (WgImage) image = !uses_alpha (found)        ? wg_image_make_opaque (stored->pdata[0])
                              : texture->palette != NULL ? blacken_holes (stored->pdata[0])
                                                         : wg_image_ref (stored->pdata[0]);
  found->mips = wg_mipmaps_generate (image, found->blend == WG_MAP_BLEND_MASK);
}

/* Source's compiler makes a copy of a material for each place where it reflects. */
static void
find_firsts (const Loader *loader)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < loader->materials->list->len; i++)
    {
      const WgFoundMaterial *found = wg_map_materials_get (loader->materials, i);

      loader->firsts[i] = i;
      if (found->path == NULL)
        continue;

      char *key = g_strdup_printf ("%d%s", found->blend, found->path);
      gpointer first;
      if (g_hash_table_lookup_extended (seen, key, NULL, &first))
        loader->firsts[i] = GPOINTER_TO_UINT (first);
      g_hash_table_insert (seen, key, GUINT_TO_POINTER (loader->firsts[i]));
    }
}

/* The size that the map states counts for more than that of the picture. */
static void
finish (const Loader *loader, guint index)
{
  const WgMapMaterial *stated = wg_map_geometry_get_material (loader->materials->geometry, index);
  const WgFoundMaterial *first = wg_map_materials_get (loader->materials, loader->firsts[index]);
  const WgTexture *texture = loader->textures[loader->firsts[index]];
  WgFoundMaterial *found = wg_map_materials_get (loader->materials, index);

  found->size[0] = stated->width ?: (texture != NULL ? MAX (texture->width, 1) : USUAL_SIDE);
  found->size[1] = stated->height ?: (texture != NULL ? MAX (texture->height, 1) : USUAL_SIDE);
  if (found != first && first->mips != NULL)
    found->mips = g_ptr_array_ref (first->mips);
  else if (found != first)
    found->failure = g_strdup (first->failure);
  if (texture != NULL && texture->palette_error != NULL &&
      loader->materials->palette_failure == NULL)
    loader->materials->palette_failure = g_strdup (texture->palette_error->message);
}

void
wg_map_pictures_load (WgMapMaterials *materials,
                      WgContext *context,
                      WgProblems *problems,
                      GCancellable *cancellable)
{
  g_return_if_fail (materials != NULL && context != NULL);

  const WgBsp *bsp = materials->geometry->bsp;
  const WgLump *lump = wg_bsp_find_content (bsp, WG_LUMP_MIP_TEXTURES);
  guint count = materials->list->len;
  g_autofree guint *firsts = g_new (guint, count);
  g_autofree WgTexture **textures = g_new0 (WgTexture *, count);
  Loader loader = { materials, wg_game_files_get_palettes (context), problems, .firsts = firsts,
                    .textures = textures };
  g_autoptr (WgSource) source =
      lump != NULL ? wg_lump_open (bsp, lump, &loader.embedded, NULL) : NULL;

  find_firsts (&loader);
  wg_parallel_for (count, open_texture, &loader, NULL, cancellable);
  loader.side =
      wg_mip_chain_choose_side (textures, count, wg_source_get_path (bsp->source), problems);
  wg_parallel_for (count, decode, &loader, NULL, cancellable);
  for (guint i = 0; i < count; i++)
    finish (&loader, i);
  for (guint i = 0; i < count; i++)
    g_clear_pointer (&textures[i], wg_texture_unref);
}
