#include "unreal/actors/wg-mover.h"

#include "unreal/meshes/wg-rotation.h"

#include <glib/gi18n.h>

#define USUAL_KEYS 2
#define UNSCALED ((WgVector){ 1, 1, 1 })

static WgUeObject *
read_part (WgUePackage *package, int reference, GError **error)
{
  g_autoptr (WgUeObject) object = wg_actor_read (package, reference);

  if (object == NULL)
    wg_fail (error, WG_ERROR_DAMAGED, _ ("Its brush is not a Model with polygons in this map."));
  else if (object->error != NULL)
    g_propagate_prefixed_error (error, g_steal_pointer (&object->error),
                                "%s: ", object->entry->path);
  else
    return g_steal_pointer (&object);
  return NULL;
}

static gboolean
read_brush (WgMover *mover, WgObjectReference brush, GError **error)
{
  g_autoptr (WgUeObject) model = read_part (brush.package, brush.reference, error);
  g_autoptr (WgUeObject) polys =
      model != NULL
          ? read_part (brush.package, model->model != NULL ? model->model->polys : 0, error)
          : NULL;

  if (polys == NULL)
    return FALSE;
  if (model->model == NULL || polys->polys == NULL)
    {
      wg_fail (error, WG_ERROR_DAMAGED, _ ("Its brush is not a Model with polygons in this map."));
      return FALSE;
    }
  mover->model = g_steal_pointer (&model->model);
  mover->polys = g_steal_pointer (&polys->polys);
  wg_ue_model_check (mover->model, brush.package, model->entry->path, NULL);
  return TRUE;
}

static gboolean
is_sound (const WgMover *mover, const WgUePolygon *polygon)
{
  double size = wg_vector_length (wg_vector (polygon->base.at)) +
                wg_vector_length (wg_vector (polygon->axes[0].at)) +
                wg_vector_length (wg_vector (polygon->axes[1].at));

  for (int i = 0; i < polygon->n_vertices; i++)
    size += wg_vector_length (wg_vector (
        g_array_index (mover->polys->vertices, WgUeVector, polygon->first_vertex + i).at));
  return polygon->n_vertices >= 3 && size < WG_MAX_COORDINATE;
}

static void
add_surfaces (WgMover *mover, WgUnrealWorld *world, WgUePackage *package, WgProblems *problems)
{
  const GArray *lightmaps = mover->model->lightmaps;

  mover->n_surfaces = mover->polys->polygons->len;
  mover->surfaces = g_new0 (WgSurface, mover->n_surfaces + 1);
  mover->stored = g_new0 (WgUeSurface, mover->n_surfaces + 1);
  for (guint i = 0; i < mover->n_surfaces; i++)
    {
      const WgUePolygon *polygon = &g_array_index (mover->polys->polygons, WgUePolygon, i);
      const WgUeLightmap *lightmap =
          (guint) polygon->brush_polygon < lightmaps->len
              ? &g_array_index (lightmaps, WgUeLightmap, polygon->brush_polygon)
              : NULL;

      mover->stored[i] = (WgUeSurface){ polygon->texture, polygon->flags,
                                        .pan = { polygon->pan[0], polygon->pan[1] },
                                        polygon->record, !is_sound (mover, polygon) };
      mover->surfaces[i] = (WgSurface){
        &mover->stored[i],
        wg_unreal_materials_add (world->materials, package, polygon->texture, problems),
        lightmap != NULL && !lightmap->broken && !mover->stored[i].broken ? lightmap : NULL,
        wg_vector (polygon->base.at),
        wg_vector_unit (wg_vector (polygon->normal.at)),
        { wg_vector (polygon->axes[0].at), wg_vector (polygon->axes[1].at) },
        -1,
      };
      if (mover->surfaces[i].material == NULL)
        wg_unreal_world_need_default (world, problems);
      mover->n_triangles += MAX (wg_mover_count_corners (mover, i) - 2, 0);
    }
}

static void
read_keys (WgMover *mover, const WgActorValues *actor)
{
  WgMoverKey *saved = &mover->keys[0], base;

  saved->location = wg_actor_get_vector (actor, "Location", 0, (WgVector){ 0 });
  wg_actor_get_rotator (actor, "Rotation", 0, saved->rotation);
  base = *saved;
  base.location = wg_actor_get_vector (actor, "BasePos", 0, base.location);
  wg_actor_get_rotator (actor, "BaseRot", 0, base.rotation);
  for (guint i = 1; i < WG_MOST_MOVER_KEYS; i++)
    {
      WgMoverKey *key = &mover->keys[i];

      key->location =
          wg_vector_add (base.location, wg_actor_get_vector (actor, "KeyPos", i, (WgVector){ 0 }));
      wg_actor_get_rotator (actor, "KeyRot", i, key->rotation);
      for (int axis = 0; axis < 3; axis++)
        key->rotation[axis] = (int) ((guint) key->rotation[axis] + (guint) base.rotation[axis]);
    }
  mover->n_keys = CLAMP (wg_actor_get_int (actor, "NumKeys", USUAL_KEYS), 1, WG_MOST_MOVER_KEYS);
  mover->light_key =
      CLAMP (wg_actor_get_int (actor, "BrushRaytraceKey", 0), 0, WG_MOST_MOVER_KEYS - 1);
}

WgMover *
wg_mover_read (WgUnrealWorld *world,
               const WgActorValues *actor,
               WgProblems *problems,
               GError **error)
{
  g_return_val_if_fail (world != NULL && actor != NULL, NULL);

  g_autoptr (WgMover) mover = g_new0 (WgMover, 1);
  WgObjectReference brush = wg_actor_get_reference (actor, "Brush", 0);

  if (!read_brush (mover, brush, error))
    return NULL;
  add_surfaces (mover, world, brush.package, problems);
  read_keys (mover, actor);
  mover->zone = wg_actor_get_zone (actor);
  mover->pivot = wg_actor_get_vector (actor, "PrePivot", 0, (WgVector){ 0 });
  mover->scales[0] = wg_actor_get_vector (actor, "MainScale", 0, UNSCALED);
  mover->scales[1] = wg_actor_get_vector (actor, "PostScale", 0, UNSCALED);
  return g_steal_pointer (&mover);
}

void
wg_mover_free (WgMover *mover)
{
  g_return_if_fail (mover != NULL);

  g_clear_pointer (&mover->model, wg_ue_model_free);
  g_clear_pointer (&mover->polys, wg_ue_polys_free);
  g_free (mover->surfaces);
  g_free (mover->stored);
  g_free (mover);
}

static WgVector
multiply (WgVector a, WgVector b)
{
  return (WgVector){ a.x * b.x, a.y * b.y, a.z * b.z };
}

/* As in the game, each angle goes straight from one key's to the next's. */
static WgMoverKey
blend_keys (const WgMover *mover, double key)
{
  int before = (int) key;
  const WgMoverKey *from = &mover->keys[before], *to = &mover->keys[(int) ceil (key)];
  WgMoverKey blend = { wg_vector_add_scaled (
      from->location, wg_vector_subtract (to->location, from->location), key - before) };

  for (int i = 0; i < 3; i++)
    blend.rotation[i] =
        (int) (from->rotation[i] + ((double) to->rotation[i] - from->rotation[i]) * (key - before));
  return blend;
}

WgTransform
wg_mover_place (const WgMover *mover, double key)
{
  g_return_val_if_fail (mover != NULL && key >= 0 && key <= WG_MOST_MOVER_KEYS - 1, WG_IDENTITY);

  WgMoverKey at = blend_keys (mover, key);
  WgTransform place = WG_IDENTITY;

  for (int i = 0; i < 3; i++)
    place.axes[i] =
        multiply (wg_rotator_apply (at.rotation, multiply (place.axes[i], mover->scales[0])),
                  mover->scales[1]);
  place.origin = wg_vector_subtract (at.location, wg_transform_turn (&place, mover->pivot));
  return place;
}

WgTransform
wg_mover_move (const WgMover *mover, double key)
{
  g_return_val_if_fail (mover != NULL && key >= 0, WG_IDENTITY);

  WgMoverKey at = blend_keys (mover, fmin (key, mover->n_keys - 1));
  WgTransform move = WG_IDENTITY,
              saved = wg_rotator_make_transform (mover->keys[0].rotation, at.location);
  WgVector scale = mover->scales[1];

  move.origin = at.location;
  for (int i = 0; i < 3 && key > 0 && isnormal (scale.x * scale.y * scale.z); i++)
    {
      WgVector axis = multiply (move.axes[i], (WgVector){ 1 / scale.x, 1 / scale.y, 1 / scale.z });
      WgVector unturned = { wg_vector_dot (axis, saved.axes[0]),
                            wg_vector_dot (axis, saved.axes[1]),
                            wg_vector_dot (axis, saved.axes[2]) };

      move.axes[i] = multiply (wg_rotator_apply (at.rotation, unturned), scale);
    }
  return move;
}

gboolean
wg_mover_is_mirrored (const WgMover *mover)
{
  g_return_val_if_fail (mover != NULL, FALSE);

  WgVector product = multiply (mover->scales[0], mover->scales[1]);

  return product.x * product.y * product.z < 0;
}

WgVector
wg_mover_get_corner (const WgMover *mover, guint polygon, int corner)
{
  int first = g_array_index (mover->polys->polygons, WgUePolygon, polygon).first_vertex;

  return wg_vector (g_array_index (mover->polys->vertices, WgUeVector, first + corner).at);
}

int
wg_mover_count_corners (const WgMover *mover, guint polygon)
{
  return mover->stored[polygon].broken
             ? 0
             : g_array_index (mover->polys->polygons, WgUePolygon, polygon).n_vertices;
}

WgBox
wg_mover_measure (const WgMover *mover)
{
  WgBox box = WG_EMPTY_BOX;

  g_return_val_if_fail (mover != NULL, box);

  WgTransform place = wg_mover_place (mover, 0);
  for (guint i = 0; i < mover->n_surfaces; i++)
    for (int corner = 0; corner < wg_mover_count_corners (mover, i); corner++)
      wg_box_add (&box, wg_transform_apply (&place, wg_mover_get_corner (mover, i, corner)));
  return box;
}
