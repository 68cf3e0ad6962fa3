#include "unreal/levels/wg-unreal-level.h"

#include "unreal/levels/wg-level-lists.h"
#include "unreal/levels/wg-level-needs.h"
#include "unreal/levels/wg-surface-view.h"
#include "unreal/levels/wg-unreal-model.h"

#include <glib/gi18n.h>

#define EYE_HEIGHT 27
#define PREVIEW_DISTANCE 100

struct _WgUnrealLevel
{
  WgLevel parent_instance;
  WgUnrealWorld *world;
  GArray *places; /* WgLightPlace */
};

G_DEFINE_FINAL_TYPE (WgUnrealLevel, wg_unreal_level, WG_TYPE_LEVEL)

WgUnrealWorld *
wg_unreal_level_get_world (WgLevel *level)
{
  g_return_val_if_fail (WG_IS_UNREAL_LEVEL (level), NULL);

  return WG_UNREAL_LEVEL (level)->world;
}

WgFlatSurface *
wg_unreal_level_flatten (WgLevel *level, guint surface)
{
  g_return_val_if_fail (WG_IS_UNREAL_LEVEL (level), NULL);

  WgUnrealLevel *self = WG_UNREAL_LEVEL (level);

  return wg_flat_surface_new (self->world, self->places,
                              wg_model_get_lightmaps (wg_level_get_model (level)), surface);
}

static char *
describe (WgLevel *level)
{
  const WgUnrealWorld *world = wg_unreal_level_get_world (level);

  if (world->totals.unresolved_texture > 0)
    return g_strdup_printf (_ ("%u surfaces, %u without their texture"), world->n_surfaces,
                            world->totals.unresolved_texture);
  return g_strdup_printf (_ ("%u surfaces"), world->n_surfaces);
}

static char *
describe_needs (WgLevel *level, WgProblems *problems)
{
  const WgUnrealWorld *world = wg_unreal_level_get_world (level);

  /* This is for its warnings: the map itself may not have been looked at since a reload. */
  g_array_unref (wg_game_list_dependencies (world->game, world->records.package, problems));
  return wg_unreal_world_describe_needs (world);
}

static GPtrArray *
build_lightmaps (WgLevel *level, GCancellable *cancellable, GError **error)
{
  WgUnrealLevel *self = WG_UNREAL_LEVEL (level);

  return wg_lightmaps_build (self->world, self->places, cancellable, error);
}

static WgModel *
make_frame (WgLevel *level, guint tick, GCancellable *cancellable)
{
  return wg_unreal_model_make_frame (wg_level_get_model (level), wg_unreal_level_get_world (level),
                                     tick, cancellable);
}

static void
probe (WgLevel *level, const WgModel *frame, WgLevelItem item, const WgHit *hit, GStrvBuilder *line)
{
  const WgUnrealWorld *world = wg_unreal_level_get_world (level);
  const WgSurface *surface = &world->surfaces[item.row];
  const WgUnrealMaterial *base = wg_unreal_world_resolve (world, surface, frame->data).base;

  wg_probe_add (line, base->failure != NULL ? _ ("Missing") : _ ("Texture"), "%s", base->name);
  wg_probe_add (line, "u0, v0", "%.1f, %.1f", wg_surface_project (surface, 0, hit->point),
                wg_surface_project (surface, 1, hit->point));
}

static void
compose_face (WgLevel *level, const WgModel *frame, int face, WgCanvas *canvas)
{
  g_autoptr (WgFlatSurface) flat = wg_unreal_level_flatten (level, face);
  WgSurfaceViewSettings view = { flat, frame->data, .distance = PREVIEW_DISTANCE,
                                 .pinned = WG_NO_SPOT };

  wg_surface_view_take_surface (&view, wg_unreal_level_get_world (level), face);
  wg_surface_view.compose (canvas, &view, NULL);
}

static gboolean
moves (const WgUnrealWorld *world)
{
  for (guint i = 0; i < world->n_surfaces; i++)
    if (wg_unreal_world_resolve (world, &world->surfaces[i], NULL).flags & WG_FLAGS_MOVING)
      return TRUE;
  return wg_unreal_materials_move (world->materials);
}

WgLevel *
wg_unreal_level_load (WgGame *game,
                      WgUePackage *package,
                      WgProblems *problems,
                      GCancellable *cancellable,
                      GError **error)
{
  g_return_val_if_fail (game != NULL && package != NULL, NULL);

  g_autoptr (WgUnrealWorld) world = wg_unreal_world_load (game, package, problems, error);

  if (world == NULL)
    return NULL;
  wg_unreal_materials_load_pictures (world->materials, problems, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  WgUnrealLevel *self = g_object_new (WG_TYPE_UNREAL_LEVEL, NULL);
  WgCamera start = { WG_AXES_Z_UP_LEFT_HANDED,
                     { world->start.x, world->start.y, world->start.z + EYE_HEIGHT },
                     world->start_yaw };

  self->world = wg_unreal_world_ref (world);
  self->places = wg_lightmaps_place (world, problems);
  wg_level_set_model (WG_LEVEL (self), wg_unreal_model_new (world, self->places), NULL,
                      world->has_start ? &start : NULL, moves (world));
  return WG_LEVEL (self);
}

static WgLevel *
load_source (const WgLevelSource *source,
             WgProblems *problems,
             GCancellable *cancellable,
             GError **error)
{
  const WgUnrealLevelSource *self = (const WgUnrealLevelSource *) source;

  return wg_unreal_level_load (self->game, self->package, problems, cancellable, error);
}

void
wg_inspection_set_unreal_level (WgInspection *inspection, WgGame *game, WgUePackage *package)
{
  g_return_if_fail (inspection != NULL && game != NULL && package != NULL);

  WgUnrealLevelSource source = { { load_source }, game, package };

  wg_inspection_set_level (inspection, g_memdup2 (&source, sizeof source));
}

const WgUnrealLevelSource *
wg_inspection_get_unreal_level (const WgInspection *inspection)
{
  g_return_val_if_fail (inspection != NULL, NULL);

  const WgLevelSource *source = wg_inspection_get_level (inspection);

  return source != NULL && source->load == load_source ? (const WgUnrealLevelSource *) source
                                                       : NULL;
}

static void
wg_unreal_level_finalize (GObject *object)
{
  WgUnrealLevel *self = WG_UNREAL_LEVEL (object);

  g_array_unref (self->places);
  wg_unreal_world_unref (self->world);
  G_OBJECT_CLASS (wg_unreal_level_parent_class)->finalize (object);
}

static void
wg_unreal_level_class_init (WgUnrealLevelClass *class)
{
  WgLevelClass *level_class = WG_LEVEL_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_unreal_level_finalize;
  level_class->describe = describe;
  level_class->describe_needs = describe_needs;
  level_class->build_lightmaps = build_lightmaps;
  level_class->make_frame = make_frame;
  level_class->probe = probe;
  level_class->compose_face = compose_face;
  level_class->face_page = "surface";
  level_class->has_layers = TRUE;
}

static void
wg_unreal_level_init (WgUnrealLevel *self)
{
  const WgLevelMode modes[] = {
    { "detail", _ ("Has Detail"), _ ("Has detail"), { WG_DRAW_MARKED, WG_MARK_DETAIL } },
    { "macro", _ ("Has Macro"), _ ("Has macro"), { WG_DRAW_MARKED, WG_MARK_MACRO } },
    { "portal",
      _ ("Portals"),
      _ ("Portal, visible or not"),
      { WG_DRAW_MARKED, WG_MARK_PORTAL, TRUE } },
    { "replaced",
      C_ ("surfaces to show", "Replaced"),
      _ ("Replaced by a DDS"),
      { WG_DRAW_MARKED, WG_MARK_REPLACED } },
  };

  wg_level_add_list (WG_LEVEL (self), &wg_unreal_surface_list);
  wg_level_add_list (WG_LEVEL (self), &wg_unreal_missing_texture_list);
  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++)
    wg_level_add_mode (WG_LEVEL (self), &modes[i]);
}
