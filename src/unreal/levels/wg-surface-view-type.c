#include "unreal/levels/wg-surface-view-type.h"

#include "core/level/wg-level-view-types.h"
#include "unreal/levels/wg-surface-view.h"
#include "unreal/levels/wg-unreal-level-load.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

#define USUAL_DISTANCE 64

/* The view's subject, and what that borrows. */
typedef struct
{
  WgSurfaceViewSettings surface;
  WgUnrealMaterials *materials;
  WgAnimationFrame *animation;
  WgFlatSurface *flat;
} Loaded;

static void
loaded_free (gpointer data)
{
  g_autofree Loaded *loaded = data;

  g_clear_pointer (&loaded->flat, wg_flat_surface_free);
  g_clear_pointer (&loaded->animation, wg_animation_frame_unref);
  g_clear_pointer (&loaded->materials, wg_unreal_materials_unref);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Loaded, loaded_free)

static gboolean
has_surfaces (WgNode *node, const WgInspection *inspection)
{
  return wg_inspection_get_unreal_level (inspection) != NULL ||
         (WG_IS_OBJECT_NODE (node) && wg_node_has_flag (node, WG_NODE_TEXTURE) &&
          wg_inspection_get_picture (inspection) != NULL);
}

static gboolean
load_level_surface (Loaded *loaded, const WgRequest *request, GError **error)
{
  const WgUnrealLevelSource *source = wg_inspection_get_unreal_level (request->inspection);
  gint64 index = wg_request_get_integer (request, "surface", 0);
  g_autoptr (WgLevel) level = wg_unreal_level_load (source->game, source->package,
                                                    request->problems, request->cancellable, error);

  if (level == NULL || !wg_level_build_light (level, request->cancellable, error))
    return FALSE;

  const WgUnrealWorld *world = wg_unreal_level_get_world (level);
  if (index < 0 || index >= world->n_surfaces)
    return wg_fail (error, WG_ERROR_USAGE, _ ("The level has %u surfaces, counted from 0."),
                    world->n_surfaces);
  loaded->materials = wg_unreal_materials_ref (world->materials);
  loaded->flat = wg_unreal_level_flatten (level, index);
  wg_surface_view_take_surface (&loaded->surface, world, index);
  return TRUE;
}

static void
load_panel (Loaded *loaded, const WgRequest *request)
{
  const WgExport *export = wg_object_node_get_export (WG_OBJECT_NODE (request->node));

  loaded->materials =
      wg_unreal_materials_new (wg_object_node_get_game (WG_OBJECT_NODE (request->node)));
  loaded->surface.own = wg_unreal_materials_add (loaded->materials, export->package,
                                                 export->reference, request->problems);
  wg_unreal_materials_load_pictures (loaded->materials, request->problems, request->cancellable);
  loaded->flat = wg_flat_surface_new_panel (loaded->surface.own);
}

static gpointer
load_surface (const WgRequest *request, GError **error)
{
  g_autoptr (Loaded) loaded = g_new0 (Loaded, 1);
  gboolean grids = wg_request_get_flag (request, "uv-grids");
  guint tick = 0;

  if (!wg_request_get_tick (request, &tick, error))
    return NULL;
  if (wg_inspection_get_unreal_level (request->inspection) == NULL)
    load_panel (loaded, request);
  else if (!load_level_surface (loaded, request, error))
    return NULL;
  if (g_cancellable_set_error_if_cancelled (request->cancellable, error))
    return NULL;
  loaded->animation =
      wg_unreal_materials_make_frame (loaded->materials, tick, request->cancellable);
  loaded->surface.face = loaded->flat;
  loaded->surface.animation = loaded->animation;
  loaded->surface.distance = wg_request_get_number (request, "distance", USUAL_DISTANCE);
  loaded->surface.grids = grids ? 1 << STACK_BASE | 1 << STACK_MACRO | 1 << STACK_BAND : 0;
  loaded->surface.axes = grids;
  loaded->surface.pinned = WG_NO_SPOT;
  return g_steal_pointer (&loaded);
}

static const GOptionEntry surface_options[] = {
  /* This one is the level view's. It is here so that --help offers Unreal's own modes too. */
  { "mode", 0, 0, G_OPTION_ARG_STRING, NULL, NULL, WG_UNREAL_LEVEL_MODES },
  { "surface", 0, 0, G_OPTION_ARG_INT, NULL, N_ ("Draw this surface of a level face-on"), "N" },
  { "distance", 0, 0, G_OPTION_ARG_DOUBLE, NULL,
    N_ ("The depth that sets a surface’s detail bands (64)"), "Z" },
  { "uv-grids", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Overlay a surface’s repeats, axes and pan") },
  { 0 },
};

const WgViewType wg_surface_view_type = {
  "surface",    N_ ("Surface"), "wg-layers-symbolic", WG_RANK_TOOL + 30, has_surfaces,
  load_surface, loaded_free,    &wg_surface_view,     surface_options,   "surface",
};
