#include "unreal/levels/wg-unreal-level.h"

#include "unreal/actors/wg-actor-layers.h"
#include "unreal/actors/wg-actor-parts.h"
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
  WgActors *actors;
  WgActorParts *parts;
  GArray *places; /* WgLightPlace */
};

G_DEFINE_FINAL_TYPE (WgUnrealLevel, wg_unreal_level, WG_TYPE_LEVEL)

WgUnrealWorld *
wg_unreal_level_get_world (WgLevel *level)
{
  g_return_val_if_fail (WG_IS_UNREAL_LEVEL (level), NULL);

  return WG_UNREAL_LEVEL (level)->world;
}

const WgActors *
wg_unreal_level_get_actors (WgLevel *level)
{
  g_return_val_if_fail (WG_IS_UNREAL_LEVEL (level), NULL);

  return WG_UNREAL_LEVEL (level)->actors;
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

  return wg_lightmaps_build (self->world, self->actors->movers, self->places, cancellable, error);
}

static char *
describe_caveats (WgLevel *level)
{
  return g_strdup (_ ("Actors stand as they were saved, and no script runs.\nThe light on meshes "
                      "is approximate.\nMirrors and fog are not drawn."));
}

/* The model is the world alone, and the actors are in its frames. */
static WgModel *
make_frame (WgLevel *level, guint tick, GCancellable *cancellable)
{
  WgUnrealLevel *self = WG_UNREAL_LEVEL (level);
  WgModel *frame =
      wg_unreal_model_make_frame (wg_level_get_model (level), self->world, tick, cancellable);

  wg_actor_parts_add_to (self->parts, frame);
  return frame;
}

static void
arrange (WgLevel *level, WgModel *copy, const WgLevelArrangement *arrangement)
{
  gboolean shows_sky;

  wg_actor_parts_arrange (WG_UNREAL_LEVEL (level)->parts, copy, arrangement,
                          wg_actor_layers_read (level, arrangement->layers, &shows_sky));
  copy->has_sky &= shows_sky;
}

static guint
count_keys (WgLevel *level)
{
  const GPtrArray *movers = WG_UNREAL_LEVEL (level)->actors->movers;
  int most = 0;

  for (guint i = 0; i < movers->len; i++)
    most = MAX (most, ((const WgMover *) movers->pdata[i])->n_keys);
  return most;
}

static WgLevelItem
identify (WgLevel *level, const WgHit *hit)
{
  return hit->part > 0 ? (WgLevelItem){ WG_UNREAL_ACTOR_LIST, hit->part - 1 }
                       : (WgLevelItem){ WG_LEVEL_FACES, hit->face };
}

/* An actor is selected by its own node, or by its bytes in the map's. */
static WgLevelItem
find (WgLevel *level, WgNode *node, const WgInspection *inspection, const WgLocation *bytes)
{
  const GArray *actors = WG_UNREAL_LEVEL (level)->actors->actors;
  const WgLocation *place =
      wg_inspection_get_level_path (inspection) != NULL ? &inspection->bytes : bytes;

  for (guint i = 0; place->source != NULL && i < actors->len; i++)
    if (wg_location_contains (&g_array_index (actors, WgActor, i).values.object->entry->data,
                              place->source, place->offset))
      return (WgLevelItem){ WG_UNREAL_ACTOR_LIST, (int) i };
  return (WgLevelItem){ WG_LEVEL_FACES, wg_model_find_face (wg_level_get_model (level), bytes) };
}

static void
probe (WgLevel *level, const WgModel *frame, WgLevelItem item, const WgHit *hit, GStrvBuilder *line)
{
  const WgUnrealWorld *world = wg_unreal_level_get_world (level);

  if (item.list == WG_UNREAL_ACTOR_LIST)
    {
      wg_actor_probe (&g_array_index (WG_UNREAL_LEVEL (level)->actors->actors, WgActor, item.row),
                      line);
      return;
    }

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
wg_unreal_level_new (WgUnrealWorld *world,
                     WgProblems *problems,
                     GCancellable *cancellable,
                     GError **error)
{
  g_return_val_if_fail (world != NULL, NULL);

  g_autoptr (WgUnrealLevel) self = g_object_new (WG_TYPE_UNREAL_LEVEL, NULL);
  self->world = wg_unreal_world_ref (world);
  self->actors = wg_actors_load (world, problems, cancellable);
  self->parts = wg_actor_parts_new (world, self->actors, problems);
  self->places = wg_lightmaps_place (world, self->actors->movers, problems);
  wg_unreal_materials_load_pictures (world->materials, problems, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  g_autoptr (GPtrArray) movers = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_mesh_unref);
  WgModel *model = wg_unreal_model_new (world, self->actors, self->places, movers);
  WgCamera start = { WG_AXES_Z_UP_LEFT_HANDED,
                     { world->start.x, world->start.y, world->start.z + EYE_HEIGHT },
                     world->start_yaw };
  wg_level_set_model (WG_LEVEL (self), model, NULL, world->has_start ? &start : NULL,
                      moves (world));
  wg_actor_parts_build (self->parts, model, movers, cancellable);
  wg_actor_layers_add (WG_LEVEL (self), self->actors, WG_UNREAL_ACTOR_LIST);
  return g_cancellable_set_error_if_cancelled (cancellable, error)
             ? NULL
             : WG_LEVEL (g_steal_pointer (&self));
}

static void
wg_unreal_level_finalize (GObject *object)
{
  WgUnrealLevel *self = WG_UNREAL_LEVEL (object);

  g_array_unref (self->places);
  wg_actor_parts_free (self->parts);
  wg_actors_free (self->actors);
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
  level_class->describe_caveats = describe_caveats;
  level_class->arrange = arrange;
  level_class->count_keys = count_keys;
  level_class->identify = identify;
  level_class->find = find;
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

  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++)
    wg_level_add_mode (WG_LEVEL (self), &modes[i]);
}
