#include "bsp/level/wg-map-changes.h"

#include "base/wg-text.h"
#include "bsp/diff/wg-entity-diff.h"
#include "bsp/level/wg-map-layers.h"
#include "bsp/world/wg-map-model.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

#define N_CHANGES (WG_CHANGE_CHANGED + 1)
#define MARKER_RADIUS 7
#define LINE_WIDTH 2
/* Coordinates are compared in these steps of a unit, a texel or a repeat. */
#define STEPS 64

static const WgColour colours[N_CHANGES] = { [WG_CHANGE_ADDED] = WG_RGB (70, 220, 110),
                                             [WG_CHANGE_REMOVED] = WG_RGB (255, 70, 90),
                                             [WG_CHANGE_CHANGED] = WG_RGB (90, 170, 255) };

/* A face, a prop or a tile. Two in the same place are the same thing, changed or not. */
typedef struct
{
  guint64 place;
  guint64 look;
  guint64 index;
} Print;

typedef struct
{
  const WgMapWorld *worlds[2]; /* the older first */
  WgOverlay *overlay;
  WgMesh *meshes[N_CHANGES];
  WgFaceShape shape;
  guint counts[N_CHANGES];
} Marks;

typedef void (*MarkFunc) (Marks *marks, const WgMapWorld *world, guint64 index, WgChange change);

static guint64
mix (guint64 hash, const float *numbers, int count)
{
  for (int i = 0; i < count; i++)
    {
      hash = (hash ^ (guint64) (fabsf (numbers[i]) < WG_MAX_COORDINATE
                                    ? llrint ((double) numbers[i] * STEPS)
                                    : 0)) *
             0x9E3779B97F4A7C15;
      hash ^= hash >> 29;
    }
  return hash;
}

static int
compare_prints (gconstpointer a, gconstpointer b)
{
  const Print *first = a, *second = b;

  if (first->place != second->place)
    return first->place < second->place ? -1 : 1;
  return (first->look > second->look) - (first->look < second->look);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  return compare_prints (&(Print){ ((const Print *) a)->place },
                         &(Print){ ((const Print *) b)->place });
}

/* Takes out of both sorted arrays the prints that `compare` pairs. Those of the newer go to `mark`,
 * unless that is NULL. */
static void
remove_pairs (Marks *marks, GArray *prints[2], GCompareFunc compare, MarkFunc mark)
{
  guint at[2] = { 0 }, kept[2] = { 0 };

  while (at[0] < prints[0]->len || at[1] < prints[1]->len)
    {
      Print *old = (Print *) prints[0]->data, *new = (Print *) prints[1]->data;
      int order = at[0] == prints[0]->len   ? 1
                  : at[1] == prints[1]->len ? -1
                                            : compare (&old[at[0]], &new[at[1]]);

      if (order < 0)
        old[kept[0]++] = old[at[0]];
      else if (order > 0)
        new[kept[1]++] = new[at[1]];
      else if (mark != NULL)
        mark (marks, marks->worlds[1], new[at[1]].index, WG_CHANGE_CHANGED);
      at[0] += order <= 0;
      at[1] += order >= 0;
    }
  for (int side = 0; side < 2; side++)
    g_array_set_size (prints[side], kept[side]);
}

static void
compare_things (Marks *marks, void (*list) (const WgMapWorld *, GArray *), MarkFunc mark)
{
  GArray *prints[2];

  for (int side = 0; side < 2; side++)
    {
      prints[side] = g_array_new (FALSE, FALSE, sizeof (Print));
      list (marks->worlds[side], prints[side]);
      g_array_sort (prints[side], compare_prints);
    }
  remove_pairs (marks, prints, compare_prints, NULL);
  remove_pairs (marks, prints, compare_places, mark);
  for (int side = 0; side < 2; side++)
    {
      for (guint i = 0; i < prints[side]->len; i++)
        mark (marks, marks->worlds[side], g_array_index (prints[side], Print, i).index,
              side == 0 ? WG_CHANGE_REMOVED : WG_CHANGE_ADDED);
      g_array_unref (prints[side]);
    }
}

/* A sum does not depend on the corner that a face starts at. */
static void
list_faces (const WgMapWorld *world, GArray *prints)
{
  const WgMapGeometry *geometry = world->geometry;
  g_auto (WgFaceShape) shape = wg_face_shape_make ();

  for (guint i = 0; i < geometry->faces->len; i++)
    {
      const WgMapFace *face = wg_map_geometry_get_face (geometry, i);
      Print print = {
        0, wg_text_case_hash (wg_face_reader_get_name (&geometry->reader, face->material)), i
      };

      if (face->n_triangles == 0 || face->model == WG_NO_RECORD)
        continue;
      wg_map_geometry_get_shape (geometry, i, &shape);
      for (guint j = 0; j < shape.vertices->len; j++)
        {
          const WgVertex *vertex = wg_face_shape_get_vertex (&shape, j);
          guint64 place = mix (1, vertex->position, 3);

          print.place += place;
          print.look += mix (place, vertex->uv, 2);
        }
      g_array_append_val (prints, print);
    }
}

static void
mark_face (Marks *marks, const WgMapWorld *world, guint64 index, WgChange change)
{
  const WgMapFace *face = wg_map_geometry_get_face (world->geometry, index);
  WgTransform transform = wg_map_world_place_model (world, face->model);

  wg_map_geometry_get_shape (world->geometry, index, &marks->shape);
  for (guint i = 0; i < marks->shape.vertices->len; i++)
    {
      float *at = wg_face_shape_get_vertex (&marks->shape, i)->position;
      WgVector moved = wg_transform_apply (&transform, wg_vector (at));

      memcpy (at, (float[]){ moved.x, moved.y, moved.z }, sizeof (float[3]));
    }
  wg_map_mesh_add_shape (marks->meshes[change], &marks->shape, face->form, WG_NO_FACE);
  marks->counts[change]++;
}

static void
mark_point (Marks *marks, WgVector position, WgChange change)
{
  wg_overlay_add_marker (marks->overlay, 0, position, colours[change], MARKER_RADIUS);
}

static void
list_props (const WgMapWorld *world, GArray *prints)
{
  for (guint i = 0; i < world->props->len; i++)
    {
      const WgStaticProp *prop = &g_array_index (world->props, WgStaticProp, i);
      guint64 look = mix (wg_text_case_hash (prop->model ?: ""), prop->angles, 3);

      g_array_append_vals (prints,
                           &(Print){ mix (1, prop->origin, 3), mix (look, &prop->scale, 1), i }, 1);
    }
}

static void
mark_prop (Marks *marks, const WgMapWorld *world, guint64 index, WgChange change)
{
  WgVector position;

  if (wg_map_locate_prop (world, index, &position))
    mark_point (marks, position, change);
  marks->counts[change]++;
}

/* A tile keeps its place when its body's height changes. */
static void
list_tiles (const WgMapWorld *world, GArray *prints)
{
  for (guint body = 0; world->water != NULL && body < world->water->n_bodies; body++)
    for (guint i = 0; i < world->water->bodies[body].tiles->len; i++)
      {
        const WgWaterTile *tile =
            wg_water_map_get_tile (world->water, (WgWaterPlace){ (int) body, (int) i });
        Print print = { mix (1, tile->centre.position, 2),
                        mix (tile->look, tile->centre.position, 3), (guint64) body << 32 | i };

        g_array_append_val (prints, print);
      }
}

static void
mark_tile (Marks *marks, const WgMapWorld *world, guint64 index, WgChange change)
{
  const WgWaterBody *body = &world->water->bodies[index >> 32];
  const WgWaterTile *tile = &g_array_index (body->tiles, WgWaterTile, (guint32) index);

  for (guint i = 0; i < tile->n_triangles; i++)
    {
      const guint *vertices =
          g_array_index (body->triangles, WgWaterTriangle, tile->triangles[i]).vertices;
      WgVertex corners[3] = { 0 };

      for (int j = 0; j < 3; j++)
        memcpy (corners[j].position,
                g_array_index (body->vertices, WgWaterPoint, vertices[j]).position,
                sizeof corners[j].position);
      wg_mesh_add_polygon (marks->meshes[change], corners, 3, WG_ANTICLOCKWISE, WG_NO_FACE);
    }
  marks->counts[change]++;
}

/* A brush entity is marked at a corner of its first face, since its origin is often (0, 0, 0). */
static gboolean
locate_entity (Marks *marks, const WgMapWorld *world, int entity, WgVector *position)
{
  if (entity < 0)
    return FALSE;

  const WgPlacedEntity *placed = wg_map_world_get_placed (world, entity);
  const WgMapSubmodel *model =
      placed->model != WG_NO_RECORD
          ? &g_array_index (world->geometry->models, WgMapSubmodel, placed->model)
          : NULL;

  *position = placed->transform.origin;
  if (model == NULL || model->n_faces == 0)
    return placed->has_origin;
  wg_map_geometry_get_shape (world->geometry, model->first_face, &marks->shape);
  if (marks->shape.triangles->len > 0)
    *position =
        wg_transform_apply (&placed->transform, wg_face_shape_get_corner (&marks->shape, 0, 0));
  return TRUE;
}

/* Adding one brush model gives all those after it another number, which is no change to see. */
static gboolean
is_renumbered (const WgEntityChange *change)
{
  const WgKeyChange *key = change->change == WG_CHANGE_CHANGED && change->keys->len == 1
                               ? &g_array_index (change->keys, WgKeyChange, 0)
                               : NULL;

  return key != NULL && wg_text_case_equal (key->key, "model") && key->old != NULL &&
         key->new != NULL && key->old[0] == '*' && key->new[0] == '*';
}

static void
compare_entities (Marks *marks)
{
  g_autoptr (GArray) changes =
      wg_entity_diff_run (marks->worlds[0]->entities, marks->worlds[1]->entities);

  for (guint i = 0; i < changes->len; i++)
    {
      const WgEntityChange *change = &g_array_index (changes, WgEntityChange, i);
      WgVector old, new;

      if (change->change == WG_CHANGE_UNREADABLE || is_renumbered (change))
        continue;

      gboolean has_old = locate_entity (marks, marks->worlds[0], change->index[0], &old),
               has_new = locate_entity (marks, marks->worlds[1], change->index[1], &new);
      if (has_old && has_new && wg_vector_length (wg_vector_subtract (old, new)) > 0)
        wg_overlay_add_arrow (marks->overlay, old, new, colours[change->change], LINE_WIDTH);
      if (has_old || has_new)
        mark_point (marks, has_new ? new : old, change->change);
      marks->counts[change->change]++;
    }
}

static WgMapWorld *
load_other (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (WgSource) source = wg_file_open (path, error);
  g_autoptr (WgBsp) bsp = source != NULL ? wg_bsp_load (source, NULL, NULL, error) : NULL;
  g_autofree char *shown = wg_path_display (path);

  if (bsp == NULL)
    g_prefix_error (error, "%s: ", shown);
  return bsp != NULL ? wg_map_world_load (bsp, NULL, cancellable, error) : NULL;
}

/* Only what was removed has its edges drawn, so that colour is not all that tells it apart. */
static void
add_tints (Marks *marks)
{
  static const WgChange order[] = { WG_CHANGE_REMOVED, WG_CHANGE_ADDED, WG_CHANGE_CHANGED };

  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    {
      g_autoptr (WgMesh) mesh = marks->meshes[order[i]];

      wg_overlay_add_tint (marks->overlay, &(WgPart){ .mesh = mesh, WG_IDENTITY }, 0,
                           mesh->triangles->len, colours[order[i]]);
      if (order[i] == WG_CHANGE_REMOVED)
        wg_overlay_outline_tints (marks->overlay, LINE_WIDTH);
    }
}

WgLevelLayer *
wg_map_level_compare (
    WgLevel *level, const char *path, gboolean is_newer, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (WG_IS_MAP_LEVEL (level) && path != NULL, NULL);

  g_autoptr (WgMapWorld) other = load_other (path, cancellable, error);
  const WgMapWorld *own = wg_map_level_get_world (level);

  if (other == NULL)
    return NULL;

  g_autoptr (WgLevelLayer) layer =
      wg_level_layer_new ("changes", _ ("Changes"), wg_overlay_new_empty (TRUE));
  Marks marks = { { is_newer ? own : other, is_newer ? other : own },
                  layer->overlay,
                  { wg_mesh_new (0), wg_mesh_new (0), wg_mesh_new (0) },
                  wg_face_shape_make () };

  compare_things (&marks, list_faces, mark_face);
  compare_things (&marks, list_props, mark_prop);
  compare_things (&marks, list_tiles, mark_tile);
  compare_entities (&marks);
  add_tints (&marks);
  wg_face_shape_clear (&marks.shape);
  wg_level_layer_add_key (layer, g_strdup_printf (_ ("Added: %u"), marks.counts[WG_CHANGE_ADDED]),
                          colours[WG_CHANGE_ADDED]);
  wg_level_layer_add_key (
      layer, g_strdup_printf (_ ("Removed, and outlined: %u"), marks.counts[WG_CHANGE_REMOVED]),
      colours[WG_CHANGE_REMOVED]);
  wg_level_layer_add_key (
      layer, g_strdup_printf (_ ("Changed or moved: %u"), marks.counts[WG_CHANGE_CHANGED]),
      colours[WG_CHANGE_CHANGED]);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&layer);
}
