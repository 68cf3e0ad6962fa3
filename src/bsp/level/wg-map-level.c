#include "bsp/level/wg-map-level.h"

#include "bsp/level/wg-face-picture.h"
#include "bsp/level/wg-map-caveats.h"
#include "bsp/level/wg-map-changes.h"
#include "bsp/level/wg-map-layers.h"
#include "bsp/level/wg-map-lists.h"
#include "bsp/level/wg-map-selection.h"
#include "bsp/world/wg-map-model.h"

#include <glib/gi18n.h>

#define MOST_SEARCHED_TRIANGLES 20000

G_DEFINE_FINAL_TYPE (WgMapLevel, wg_map_level, WG_TYPE_LEVEL)

static void
locate_entities (WgMapLevel *self, const WgModel *model)
{
  self->positions = g_new (WgVector, self->world->placed->len);
  for (guint i = 0; i < self->world->placed->len; i++)
    {
      const WgPlacedEntity *placed = wg_map_world_get_placed (self->world, i);

      self->positions[i] = placed->has_origin ? placed->transform.origin : (WgVector){ NAN };
    }
  for (guint i = 0; i < model->parts->len; i++)
    {
      const WgPart *part = &g_array_index (model->parts, WgPart, i);

      if (part->id >= 0)
        self->positions[part->id] =
            wg_transform_apply (&part->transform, wg_box_get_centre (&part->mesh->bounds));
    }
}

/* The start of a test map can face the void. A large map is spared the search. */
static gboolean
sees_anything (const WgMapWorld *world, const WgModel *model, WgCamera camera)
{
  if (world->geometry->totals.n_triangles > MOST_SEARCHED_TRIANGLES)
    return TRUE;
  for (int across = -2; across <= 2; across++)
    for (int up = -1; up <= 1; up++)
      if (wg_model_pick (
              model,
              &(WgRay){ camera.position, wg_vector_facing (camera.yaw + 0.3 * across, 0.4 * up) },
              &(WgHit){ 0 }))
        return TRUE;
  return FALSE;
}

static void
set_model (WgMapLevel *self, WgProblems *problems, GCancellable *cancellable)
{
  WgMapStart start = wg_map_find_start (self->world->entities, self->world->geometry->engine);
  WgCamera camera = { WG_AXES_Z_UP, start.eye, start.yaw * G_PI / 180 };
  WgBox extent;
  WgModel *model = wg_map_model_new (self->world, &extent, problems, cancellable);
  gboolean is_empty = wg_box_is_empty (&extent);

  locate_entities (self, model);
  for (guint i = 0; is_empty && i < self->world->placed->len; i++)
    if (!isnan (self->positions[i].x))
      wg_box_add (&extent, self->positions[i]);
  wg_level_set_model (
      WG_LEVEL (self), model, &extent,
      start.classname != NULL && sees_anything (self->world, model, camera) ? &camera : NULL,
      FALSE);
}

static void
add_lists (WgLevel *level, WgMapEngine engine)
{
  const WgLevelList *const lists[] = {
    [WG_MAP_FACES] = engine >= WG_MAP_TITANFALL ? &wg_map_mesh_list : &wg_map_face_list,
    [WG_MAP_ENTITIES] = &wg_map_entity_list,
    [WG_MAP_MODELS] = &wg_map_model_list,
    [WG_MAP_PROPS] = &wg_map_prop_list,
    [WG_MAP_MATERIALS] = &wg_map_material_list,
    [WG_MAP_MISSING] = &wg_map_missing_list,
    [WG_MAP_BODIES] = &wg_map_body_list,
    [WG_MAP_TILES] = &wg_map_tile_list,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    wg_level_add_list (level, lists[i]);
}

static void
warn_of_pictures (const WgMapWorld *world, WgProblems *problems)
{
  g_autofree char *missing = wg_map_materials_describe_missing (world->materials);
  const char *const texts[] = { world->materials->palette_failure, missing };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    if (texts[i] != NULL)
      wg_problems_add (problems, WG_SEVERITY_WARNING, wg_source_get_path (world->bsp->source), NULL,
                       WG_NO_OFFSET, "%s", texts[i]);
}

WgLevel *
wg_map_level_load (
    WgBsp *bsp, WgContext *context, WgProblems *problems, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (bsp != NULL && context != NULL, NULL);

  g_autoptr (WgMapLevel) self = g_object_new (WG_TYPE_MAP_LEVEL, NULL);

  self->world = wg_map_world_load (bsp, problems, cancellable, error);
  if (self->world == NULL ||
      !wg_map_world_add_materials (self->world, context, problems, cancellable, error))
    return NULL;
  set_model (self, problems, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  add_lists (WG_LEVEL (self), self->world->geometry->engine);
  wg_map_layers_add (WG_LEVEL (self));
  warn_of_pictures (self->world, problems);
  return WG_LEVEL (g_steal_pointer (&self));
}

typedef struct
{
  WgLevelSource source;
  WgBsp *bsp;
  WgContext *context;
} Source;

static WgLevel *
load (const WgLevelSource *source, WgProblems *problems, GCancellable *cancellable, GError **error)
{
  const Source *own = (const Source *) source;

  return wg_map_level_load (own->bsp, own->context, problems, cancellable, error);
}

WgLevelSource *
wg_map_level_source_new (WgBsp *bsp, WgContext *context)
{
  g_return_val_if_fail (bsp != NULL && context != NULL, NULL);

  return g_memdup2 (&(Source){ { load }, bsp, context }, sizeof (Source));
}

static char *
describe (WgLevel *level)
{
  const WgMapGeometry *geometry = wg_map_level_get_world (level)->geometry;
  guint count = geometry->faces->len;

  return g_strdup_printf (geometry->engine >= WG_MAP_TITANFALL
                              ? ngettext ("%u mesh", "%u meshes", count)
                              : ngettext ("%u face", "%u faces", count),
                          count);
}

static char *
describe_caveats (WgLevel *level)
{
  return wg_map_describe_caveats (wg_map_level_get_world (level));
}

static char *
describe_needs (WgLevel *level, WgProblems *problems)
{
  const WgMapWorld *world = wg_map_level_get_world (level);

  if (wg_level_get_model (level)->parts->len == 0)
    return g_strdup (_ ("This map has no faces that can be drawn, so only its entities are shown. "
                        "Overview lists what it holds."));
  return g_strdup (world->materials->palette_failure)
             ?: wg_map_materials_describe_missing (world->materials);
}

static GPtrArray *
build_lightmaps (WgLevel *level, GCancellable *cancellable, GError **error)
{
  return wg_map_light_paint (wg_map_level_get_world (level)->light, cancellable, error);
}

static WgLevelItem
identify (WgLevel *level, const WgHit *hit)
{
  if (hit->part >= WG_PART_WORLD)
    return (WgLevelItem){ WG_MAP_FACES, hit->face };
  return wg_map_level_identify_water (level,
                                      (WgWaterPlace){ WG_PART_OF_BODY (hit->part), hit->face });
}

static void
probe_entity (const WgMapWorld *world, guint entity, const char *label, GStrvBuilder *line)
{
  const char *name = wg_map_world_lookup (world, entity, "targetname");

  wg_probe_add (line, label, "%s", wg_map_world_lookup (world, entity, "classname") ?: "");
  if (name != NULL)
    wg_probe_add (line, _ ("Name"), "%s", name);
}

static void
probe_face (const WgMapWorld *world, guint face, const WgHit *hit, GStrvBuilder *line)
{
  int material = wg_map_geometry_get_face (world->geometry, face)->material;
  WgMapping mapping = wg_map_world_get_mapping (world, material);

  wg_probe_add (line, hit->marks & WG_MAP_MARK_MISSING ? _ ("Missing") : _ ("Material"), "%s",
                wg_face_reader_get_name (&world->geometry->reader, material));
  wg_probe_add (line, "u, v", "%.2f, %.2f", wg_mapping_apply (&mapping, 0, hit->uv[0]),
                wg_mapping_apply (&mapping, 1, hit->uv[1]));
  if (hit->part >= 0)
    probe_entity (world, hit->part, _ ("Entity"), line);
}

static void
probe (WgLevel *level, const WgModel *frame, WgLevelItem item, const WgHit *hit, GStrvBuilder *line)
{
  const WgMapWorld *world = wg_map_level_get_world (level);
  g_autofree char *body =
      item.list == WG_MAP_TILES || item.list == WG_MAP_BODIES
          ? wg_water_body_dup_label (world->water,
                                     &world->water->bodies[WG_PART_OF_BODY (hit->part)])
          : NULL;

  if (item.list == WG_MAP_FACES)
    probe_face (world, item.row, hit, line);
  else if (item.list == WG_MAP_ENTITIES)
    probe_entity (world, item.row, _ ("Class"), line);
  else if (item.list == WG_MAP_PROPS)
    wg_probe_add (line, _ ("Model"), "%s",
                  g_array_index (world->props, WgStaticProp, item.row).model ?: "");
  else if (body != NULL)
    wg_probe_add (line, _ ("Body"), "%s", body);
}

static void
wg_map_level_finalize (GObject *object)
{
  g_clear_pointer (&WG_MAP_LEVEL (object)->world, wg_map_world_free);
  g_free (WG_MAP_LEVEL (object)->positions);
  G_OBJECT_CLASS (wg_map_level_parent_class)->finalize (object);
}

static void
wg_map_level_class_init (WgMapLevelClass *class)
{
  WgLevelClass *level_class = WG_LEVEL_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_map_level_finalize;
  level_class->describe = describe;
  level_class->describe_caveats = describe_caveats;
  level_class->describe_needs = describe_needs;
  level_class->build_lightmaps = build_lightmaps;
  level_class->identify = identify;
  level_class->find = wg_map_level_find;
  level_class->compare = wg_map_level_compare;
  level_class->probe = probe;
  level_class->compose_face = wg_face_picture_compose;
  level_class->pitches_down = TRUE;
  level_class->background = WG_RGB (26, 26, 26);
}

static void
wg_map_level_init (WgMapLevel *self)
{
  const WgLevelMode modes[] = {
    { "entities",
      _ ("Brush Entities"),
      _ ("Part of an entity"),
      { WG_DRAW_MARKED, WG_MAP_MARK_ENTITY } },
    { "hidden",
      _ ("Hidden Faces"),
      _ ("Hidden in the game"),
      { WG_DRAW_MARKED, WG_MAP_MARK_HIDDEN, .shows_invisible = TRUE } },
    { "missing",
      _ ("Missing Textures"),
      _ ("Lacks its texture"),
      { WG_DRAW_MARKED, WG_MAP_MARK_MISSING } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++)
    wg_level_add_mode (WG_LEVEL (self), &modes[i]);
}
