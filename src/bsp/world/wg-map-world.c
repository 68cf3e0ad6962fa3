#include "bsp/world/wg-map-world.h"

#include "bsp/records/wg-lump-table.h"
#include "bsp/water/wg-water-load.h"
#include "bsp/world/materials/wg-map-pictures.h"
#include "files/wg-file.h"
#include "image/wg-picture-file.h"

#include <glib/gi18n.h>

/* Quake 3's own limit on its pages. */
#define MOST_PAGE_FILES 256

static void
place_entities (WgMapWorld *world)
{
  guint n_models = world->geometry->models->len;

  world->owners = g_new (int, n_models);
  for (guint i = 0; i < n_models; i++)
    world->owners[i] = WG_NO_RECORD;
  for (guint i = 0; i < world->entities->list->len; i++)
    {
      WgPlacedEntity placed =
          wg_entity_place (world->entities, i, world->geometry->engine, n_models);

      g_array_append_val (world->placed, placed);
      if (placed.model != WG_NO_RECORD && world->owners[placed.model] == WG_NO_RECORD)
        world->owners[placed.model] = (int) i;
    }
}

/* Games change the props' form without saying so, so a failure is no sign of damage. */
static void
load_props (WgMapWorld *world, WgProblems *problems)
{
  g_autoptr (GError) error = NULL;

  world->kept = wg_static_props_load (world->bsp, &error);
  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    wg_problems_add (problems, WG_SEVERITY_WARNING, wg_source_get_path (world->bsp->source),
                     WG_STATIC_PROPS_ID, wg_error_get_offset (error), "%s", error->message);

  g_auto (WgCursor) cursor = { world->kept != NULL ? world->kept->props : NULL };
  for (gint64 row = 0; world->kept != NULL && wg_cursor_seek (&cursor, row, NULL); row++)
    g_array_append_vals (world->props, (WgStaticProp[]){ wg_static_prop_get (&cursor) }, 1);
}

static gboolean
has_water (const WgBsp *bsp)
{
  return wg_bsp_find_lump (bsp, "WATER_BODIES") != NULL;
}

gboolean
wg_map_has_shapes (const WgBsp *bsp)
{
  g_return_val_if_fail (bsp != NULL, FALSE);

  return has_water (bsp) ||
         (wg_bsp_find_lump (bsp, "MODELS") != NULL &&
          (wg_bsp_find_lump (bsp, "FACES") != NULL || wg_bsp_find_lump (bsp, "FACES_HDR") != NULL ||
           wg_bsp_find_lump (bsp, "MESHES") != NULL));
}

WgMapWorld *
wg_map_world_load (WgBsp *bsp, WgProblems *problems, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (bsp != NULL, NULL);

  WgMapGeometry *geometry = wg_map_geometry_load (bsp, problems, cancellable, error);

  if (geometry == NULL)
    return NULL;

  g_autoptr (WgMapWorld) world = g_new (WgMapWorld, 1);
  *world = (WgMapWorld){ geometry->bsp, geometry, wg_map_load_entities (bsp, problems),
                         g_array_new (FALSE, FALSE, sizeof (WgPlacedEntity)),
                         .props = g_array_new (FALSE, FALSE, sizeof (WgStaticProp)) };
  place_entities (world);
  load_props (world, problems);
  if (has_water (bsp))
    world->water = wg_water_map_load (bsp, problems, NULL);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&world);
}

void
wg_map_world_free (WgMapWorld *world)
{
  g_return_if_fail (world != NULL);

  g_clear_pointer (&world->materials, wg_map_materials_free);
  g_clear_pointer (&world->light, wg_map_light_free);
  g_clear_pointer (&world->water, wg_water_map_unref);
  g_clear_pointer (&world->kept, wg_static_props_free);
  g_array_unref (world->props);
  g_array_unref (world->placed);
  g_free (world->owners);
  wg_entities_unref (world->entities);
  wg_map_geometry_free (world->geometry);
  g_free (world);
}

static WgImage *
load_page (const char *path, WgProblems *problems)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgTexture) texture = wg_picture_file_open (path, NULL, NULL, &error);
  g_autoptr (WgImage) image =
      texture != NULL ? wg_texture_load_thumbnail (texture, WG_MAX_MATERIAL_SIDE, &error) : NULL;

  if (image == NULL)
    wg_problems_add_error (problems, path, NULL, error);
  return g_steal_pointer (&image);
}

static void
free_page (gpointer image)
{
  if (image != NULL)
    wg_image_unref (image);
}

static WgMapLight *
load_page_files (const WgMapGeometry *geometry, WgContext *context, WgProblems *problems)
{
  const char *map = wg_source_get_path (geometry->bsp->source);
  g_autoptr (WgSearchPath) search = wg_game_files_dup_search_path (context, WG_ENGINE_QUAKE3, map);
  g_autoptr (GPtrArray) pages = g_ptr_array_new_with_free_func (free_page);
  g_autofree char *stem = wg_path_dup_stem (map);
  gboolean is_used[MOST_PAGE_FILES] = { FALSE };
  gint64 allowance = WG_MAX_MATERIAL_BYTES;

  for (guint i = 0; i < geometry->faces->len; i++)
    if ((guint) wg_map_geometry_get_face (geometry, i)->page < MOST_PAGE_FILES)
      is_used[wg_map_geometry_get_face (geometry, i)->page] = TRUE;
  for (int page = 0; page < MOST_PAGE_FILES && allowance > 0; page++)
    {
      g_autofree char *name = g_strdup_printf ("maps/%s/lm_%04d", stem, page);
      g_autofree char *path =
          is_used[page] ? wg_search_path_find_any (search, name, "tga|jpg|png") : NULL;
      WgImage *image = path != NULL ? load_page (path, problems) : NULL;

      g_ptr_array_add (pages, image);
      allowance -= image != NULL ? (gint64) wg_image_count_bytes (image) : 0;
    }
  return wg_map_light_new_for_pages (geometry, pages);
}

/* The file lies beside the map, or else where the game would look for it. */
static WgSource *
open_coloured_light (const WgBsp *bsp, WgContext *context)
{
  const char *map = wg_source_get_path (bsp->source);
  g_autoptr (WgSearchPath) search = wg_game_files_dup_search_path (context, WG_ENGINE_QUAKE, map);
  g_autofree char *folder = g_path_get_dirname (map), *stem = wg_path_dup_stem (map),
                  *name = g_strconcat ("maps/", stem, ".lit", NULL),
                  *path = wg_file_find (folder, name + strlen ("maps/"))
                              ?: wg_search_path_find (search, name);

  return path != NULL ? wg_file_open (path, NULL) : NULL;
}

WgMapLight *
wg_map_world_load_light (const WgMapGeometry *geometry, WgContext *context, WgProblems *problems)
{
  g_return_val_if_fail (geometry != NULL && context != NULL, NULL);

  if (geometry->engine == WG_MAP_QUAKE3 && wg_bsp_find_lump (geometry->bsp, "LIGHTMAPS") == NULL)
    return load_page_files (geometry, context, problems);

  g_autoptr (WgSource) coloured =
      geometry->engine == WG_MAP_QUAKE ? open_coloured_light (geometry->bsp, context) : NULL;
  return wg_map_light_load (geometry, coloured, problems);
}

gboolean
wg_map_world_add_materials (WgMapWorld *world,
                            WgContext *context,
                            WgProblems *problems,
                            GCancellable *cancellable,
                            GError **error)
{
  g_return_val_if_fail (world != NULL && world->light == NULL && context != NULL, FALSE);

  world->light = wg_map_world_load_light (world->geometry, context, problems);
  world->materials = wg_map_materials_find (world->geometry, context, problems, cancellable);
  wg_map_pictures_load (world->materials, context, problems, cancellable);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

WgTransform
wg_map_world_place_model (const WgMapWorld *world, int model)
{
  g_return_val_if_fail (world != NULL, WG_IDENTITY);

  return (guint) model < world->geometry->models->len && world->owners[model] != WG_NO_RECORD
             ? wg_map_world_get_placed (world, world->owners[model])->transform
             : WG_IDENTITY;
}
