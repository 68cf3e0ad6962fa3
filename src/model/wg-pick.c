/* Boxes and triangles are carried into the model's space, rather than the ray into a part's,
 * because a transform that flattens a part has no inverse. */
#include "model/wg-pick.h"

#include "model/wg-bvh.h"

/* A ray along an edge that two triangles share must not slip between them. */
#define SLACK 1e-9

typedef struct
{
  const WgModel *model;
  WgRay ray;
  double nearest;
  const WgPart *found_part;
  guint found_triangle;
  double found_weights[3];

  /* The part that is being searched. */
  const WgPart *part;
  WgTransform reach; /* turns half the size of a box into half the size of the box round it */
} Search;

static gboolean
meets_box (const Search *search, WgVector mins, WgVector maxs)
{
  WgBox box = { mins, maxs };
  WgVector centre = wg_vector_subtract (
      wg_transform_apply (&search->part->transform, wg_box_get_centre (&box)), search->ray.origin);
  WgVector half =
      wg_transform_apply (&search->reach, wg_vector_scale (wg_vector_subtract (maxs, mins), 0.5));
  const WgVector *along = &search->ray.direction;
  const double centres[] = { centre.x, centre.y, centre.z }, halves[] = { half.x, half.y, half.z },
               steps[] = { along->x, along->y, along->z };
  double margin =
      16 * SLACK * (fabs (centre.x) + fabs (centre.y) + fabs (centre.z) + half.x + half.y + half.z);
  double enters = 0, leaves = search->nearest;

  /* A comparison with NaN is false, so a box whose size is unknown is searched. */
  for (int axis = 0; axis < 3; axis++)
    {
      double side = halves[axis] + margin;

      if (steps[axis] == 0 && fabs (centres[axis]) > side)
        return FALSE;
      if (steps[axis] == 0)
        continue;
      enters = MAX (centres[axis] / steps[axis] - side / fabs (steps[axis]), enters);
      leaves = MIN (centres[axis] / steps[axis] + side / fabs (steps[axis]), leaves);
    }
  return !wg_box_is_empty (&box) && enters <= leaves;
}

static void
test_triangle (Search *search, guint triangle)
{
  const WgPart *part = search->part;
  double weights[3], sum = 0;
  WgVector at[3];

  for (int i = 0; i < 3; i++)
    at[i] = wg_vector_subtract (
        wg_transform_apply (&part->transform,
                            wg_vector (wg_mesh_get_corner_position (part->mesh, triangle, i))),
        search->ray.origin);
  for (int i = 0; i < 3; i++)
    sum += weights[i] =
        wg_vector_dot (search->ray.direction, wg_vector_cross (at[(i + 2) % 3], at[(i + 1) % 3]));

  double distance = wg_vector_dot (at[0], wg_vector_cross (at[2], at[1])) / sum;
  if (!(distance > 0 && distance <= search->nearest && isfinite (distance)))
    return;
  for (int i = 0; i < 3; i++)
    if (!((weights[i] /= sum) >= -SLACK))
      return;
  if (distance == search->nearest && search->found_part == part &&
      triangle < search->found_triangle)
    return;

  WgMaterialFlags flags = wg_model_find_material (search->model, part, triangle)->flags;
  gboolean is_front = (sum > 0) != (search->model->axes == WG_AXES_Z_UP_LEFT_HANDED);
  if ((flags & WG_MATERIAL_INVISIBLE) || !(is_front || (flags & WG_MATERIAL_TWO_SIDED)))
    return;
  search->nearest = distance;
  search->found_part = part;
  search->found_triangle = triangle;
  memcpy (search->found_weights, weights, sizeof weights);
}

static void
search_box (Search *search, const WgBvh *bvh, int level, guint index)
{
  const WgBvhBox *box = &bvh->boxes[level][index];
  guint first = index * WG_BVH_BRANCHES,
        count = level > 0 ? bvh->counts[level - 1] : search->part->mesh->triangles->len;

  if (!meets_box (search, wg_vector (box->mins), wg_vector (box->maxs)))
    return;
  for (guint i = first; i < MIN (first + WG_BVH_BRANCHES, count); i++)
    if (level > 0)
      search_box (search, bvh, level - 1, i);
    else
      test_triangle (search, bvh->order[i]);
}

static void
search_mesh (Search *search)
{
  const WgTransform *transform = &search->part->transform;
  WgMesh *mesh = search->part->mesh;

  for (int i = 0; i < 3; i++)
    {
      const WgVector *axis = &transform->axes[i];

      search->reach.axes[i] = (WgVector){ fabs (axis->x), fabs (axis->y), fabs (axis->z) };
      search->reach.scale[i] = fabs (transform->scale[i]);
    }
  /* A mesh that no ray comes near never needs its hierarchy. */
  if (mesh->triangles->len == 0 || !meets_box (search, mesh->bounds.mins, mesh->bounds.maxs))
    return;

  const WgBvh *bvh = wg_mesh_get_bvh (mesh);
  search_box (search, bvh, bvh->n_levels - 1, 0);
}

/* It is met from outside only. */
static void
search_sphere (Search *search)
{
  const WgTransform *transform = &search->part->transform;
  WgVector offset = wg_vector_subtract (search->ray.origin, transform->origin),
           along = search->ray.direction;
  double square = wg_vector_dot (along, along), half = -wg_vector_dot (offset, along);
  double outside = wg_vector_dot (offset, offset) - transform->scale[0] * transform->scale[0];
  double distance = (half - sqrt (half * half - square * outside)) / square;

  if (!(distance > 0 && distance <= search->nearest))
    return;
  search->nearest = distance;
  search->found_part = search->part;
}

static void
describe_sphere (const WgTransform *transform, WgHit *hit)
{
  WgVector normal = wg_vector_unit (wg_vector_subtract (hit->point, transform->origin));
  double across = atan2 (wg_vector_dot (normal, transform->axes[2]),
                         wg_vector_dot (normal, transform->axes[0]));
  double up = asin (fmax (-1, fmin (1, wg_vector_dot (normal, transform->axes[1]))));

  hit->normal = normal;
  hit->uv[0] = 0.5 + across / (2 * G_PI);
  hit->uv[1] = 0.5 - up / G_PI;
}

static void
describe_triangle (const Search *search, WgHit *hit)
{
  const WgPart *part = search->found_part;
  WgVector normal = { 0 }, at[3];

  for (int i = 0; i < 3; i++)
    {
      WgVertex vertex = wg_mesh_get_vertex (
          part->mesh, wg_mesh_get_corner (part->mesh, search->found_triangle, i));

      at[i] = wg_transform_apply (&part->transform, wg_vector (vertex.position));
      normal = wg_vector_add_scaled (normal, wg_vector (vertex.normal), search->found_weights[i]);
      for (int axis = 0; axis < 2; axis++)
        hit->uv[axis] += vertex.uv[axis] * search->found_weights[i];
    }
  hit->marks = wg_model_find_material (search->model, part, search->found_triangle)->marks;
  hit->face = wg_mesh_get_info (part->mesh, search->found_triangle).face;
  hit->normal = part->mesh->attributes & WG_VERTEX_NORMAL
                    ? wg_vector_unit (wg_transform_turn (&part->transform, normal))
                    : wg_axes_find_normal (search->model->axes, at);
}

gboolean
wg_model_pick (const WgModel *model, const WgRay *ray, WgHit *hit)
{
  g_return_val_if_fail (model != NULL && ray != NULL && hit != NULL, FALSE);

  Search search = { model, *ray, G_MAXDOUBLE };

  for (guint i = 0; i < model->parts->len; i++)
    {
      search.part = &g_array_index (model->parts, WgPart, i);
      if (!search.part->is_hidden)
        (search.part->mesh != NULL ? search_mesh : search_sphere) (&search);
    }
  if (search.found_part == NULL)
    return FALSE;

  *hit =
      (WgHit){ search.found_part->id, 0, search.nearest, wg_ray_get_point (ray, search.nearest) };
  if (search.found_part->mesh != NULL)
    describe_triangle (&search, hit);
  else
    describe_sphere (&search.found_part->transform, hit);
  return TRUE;
}

void
wg_model_prepare_picking (const WgModel *model)
{
  g_return_if_fail (model != NULL);

  for (guint i = 0; i < model->parts->len; i++)
    if (g_array_index (model->parts, WgPart, i).mesh != NULL)
      wg_mesh_get_bvh (g_array_index (model->parts, WgPart, i).mesh);
}
