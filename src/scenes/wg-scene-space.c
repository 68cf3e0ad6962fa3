#include "scenes/wg-scene-space.h"

#define MARKER_SIZE 0.15

/* Turns V about AXIS, 0 for X. */
static WgVector
turn (WgVector v, int axis, double angle)
{
  double at[] = { v.x, v.y, v.z }, a = at[(axis + 1) % 3], b = at[(axis + 2) % 3];

  at[(axis + 1) % 3] = a * cos (angle) - b * sin (angle);
  at[(axis + 2) % 3] = a * sin (angle) + b * cos (angle);
  return (WgVector){ at[0], at[1], at[2] };
}

static WgVector
find_anchor (const WgSolid *solid, WgNovaAnchor anchor)
{
  WgVector centre =
      wg_vector_scale (wg_vector_add (wg_vector (solid->mins), wg_vector (solid->maxs)), 0.5);

  if (anchor == WG_NOVA_ANCHOR_BOTTOM)
    centre.y = solid->mins[1];
  return anchor == WG_NOVA_ANCHOR_ORIGIN ? (WgVector){ 0 } : centre;
}

WgPlacing
wg_scene_place (const WgScene *scene, const WgNovaObject *object)
{
  /* A camera rolls, pitches and then yaws. */
  const int *order = object->type == WG_NOVA_CAMERA ? (int[]){ 0, 2, 1 } : (int[]){ 0, 1, 2 };
  gboolean is_marker = wg_nova_object_is_marker (object);
  const WgSolid *mesh = object->type == WG_NOVA_MESH ? wg_scene_get_solid (scene, object) : NULL;
  WgPlacing placing = { { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };

  for (int i = 0; i < 3; i++)
    {
      for (int j = 0; j < 3; j++)
        placing.axes[i] = turn (placing.axes[i], order[j], object->rotation[order[j]]);
      placing.size[i] = is_marker                        ? MARKER_SIZE
                        : object->type == WG_NOVA_SPHERE ? fabsf (object->size[i])
                                                         : object->size[i];
    }

  WgVector anchor = mesh != NULL ? find_anchor (mesh, object->anchor) : (WgVector){ 0 };
  placing.origin =
      wg_vector_subtract (wg_vector (object->position), wg_placing_apply (&placing, anchor));
  return placing;
}

WgVector
wg_placing_turn (const WgPlacing *placing, WgVector direction)
{
  return wg_vector_add_scaled (
      wg_vector_add_scaled (wg_vector_scale (placing->axes[0], direction.x), placing->axes[1],
                            direction.y),
      placing->axes[2], direction.z);
}

WgVector
wg_placing_apply (const WgPlacing *placing, WgVector point)
{
  WgVector stretched = { point.x * placing->size[0], point.y * placing->size[1],
                         point.z * placing->size[2] };

  return wg_vector_add (placing->origin, wg_placing_turn (placing, stretched));
}

gboolean
wg_scene_get_corners (const WgScene *scene, const WgNovaObject *object, WgVector corners[8])
{
  static const WgSolid ball = { .mins = { -1, -1, -1 }, .maxs = { 1, 1, 1 } };
  const WgSolid *solid =
      object->type == WG_NOVA_SPHERE ? &ball : wg_scene_get_solid (scene, object);
  WgPlacing placing = wg_scene_place (scene, object);

  for (int i = 0; i < 8 && solid != NULL; i++)
    corners[i] = wg_placing_apply (&placing, (WgVector){ (i & 1 ? solid->maxs : solid->mins)[0],
                                                         (i & 2 ? solid->maxs : solid->mins)[1],
                                                         (i & 4 ? solid->maxs : solid->mins)[2] });
  return solid != NULL && !object->is_hidden;
}

void
wg_scene_enclose (const WgScene *scene, const WgNovaObject *object, WgBox *box)
{
  WgVector corners[8];

  if (!wg_scene_get_corners (scene, object, corners))
    return;
  for (const WgVector *at = corners; at < corners + 8; at++)
    *box = (WgBox){
      { fmin (box->mins.x, at->x), fmin (box->mins.y, at->y), fmin (box->mins.z, at->z) },
      { fmax (box->maxs.x, at->x), fmax (box->maxs.y, at->y), fmax (box->maxs.z, at->z) },
    };
}

static void
cast_at_sphere (const WgPlacing *placing, WgVector from, WgVector towards, WgHit *hit)
{
  WgVector offset = wg_vector_subtract (from, placing->origin);
  double square = wg_vector_dot (towards, towards), half = -wg_vector_dot (offset, towards);
  double outside = wg_vector_dot (offset, offset) - placing->size[0] * placing->size[0];
  double distance = (half - sqrt (half * half - square * outside)) / square;

  if (!(distance > 0))
    return;

  WgVector normal = wg_vector_unit (wg_vector_add_scaled (offset, towards, distance));
  double across =
      atan2 (wg_vector_dot (normal, placing->axes[2]), wg_vector_dot (normal, placing->axes[0]));
  double up = asin (fmax (-1, fmin (1, wg_vector_dot (normal, placing->axes[1]))));
  *hit = (WgHit){ distance, 0, { 0.5 + across / (2 * G_PI), 0.5 - up / G_PI }, normal };
}

static void
cast_at_triangle (const WgPlacing *placing,
                  const WgSolidTriangle *triangle,
                  WgVector from,
                  WgVector towards,
                  WgHit *hit)
{
  WgVector at[3], normal = { 0 };
  double weights[3], sum = 0, uv[2] = { 0 };

  for (int i = 0; i < 3; i++)
    at[i] = wg_vector_subtract (
        wg_placing_apply (placing, wg_vector (triangle->corners[i].position)), from);
  for (int i = 0; i < 3; i++)
    sum += weights[i] = wg_vector_dot (towards, wg_vector_cross (at[(i + 2) % 3], at[(i + 1) % 3]));

  double distance = wg_vector_dot (at[0], wg_vector_cross (at[2], at[1])) / sum;
  if (!(sum > 0 && distance > 0 && distance < hit->distance) ||
      fmin (weights[0], fmin (weights[1], weights[2])) < -1e-9 * sum)
    return;
  for (int i = 0; i < 3; i++)
    {
      normal =
          wg_vector_add_scaled (normal, wg_vector (triangle->corners[i].normal), weights[i] / sum);
      uv[0] += triangle->corners[i].uv[0] * weights[i] / sum;
      uv[1] += triangle->corners[i].uv[1] * weights[i] / sum;
    }
  *hit = (WgHit){
    distance, triangle->face, { uv[0], uv[1] }, wg_vector_unit (wg_placing_turn (placing, normal))
  };
}

gboolean
wg_scene_cast (
    const WgScene *scene, const WgNovaObject *object, WgVector from, WgVector towards, WgHit *hit)
{
  const WgSolid *solid = wg_scene_get_solid (scene, object);
  WgPlacing placing = wg_scene_place (scene, object);

  hit->distance = INFINITY;
  if (object->type == WG_NOVA_SPHERE)
    cast_at_sphere (&placing, from, towards, hit);
  for (guint i = 0; solid != NULL && i < solid->triangles->len; i++)
    cast_at_triangle (&placing, wg_solid_get_triangle (solid, i), from, towards, hit);
  return isfinite (hit->distance);
}
