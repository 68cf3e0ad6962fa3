#include "scenes/wg-scene-space.h"

#define MARKER_SIZE 0.15

/* Turns `v` about one axis, of which X is 0. */
static WgVector
turn (WgVector v, int axis, double angle)
{
  double at[] = { v.x, v.y, v.z }, a = at[(axis + 1) % 3], b = at[(axis + 2) % 3];

  at[(axis + 1) % 3] = a * cos (angle) - b * sin (angle);
  at[(axis + 2) % 3] = a * sin (angle) + b * cos (angle);
  return (WgVector){ at[0], at[1], at[2] };
}

static WgVector
find_anchor (const WgMesh *mesh, WgNovaAnchor anchor)
{
  WgVector centre = wg_box_get_centre (&mesh->bounds);

  if (anchor == WG_NOVA_ANCHOR_BOTTOM)
    centre.y = mesh->bounds.mins.y;
  return anchor == WG_NOVA_ANCHOR_ORIGIN ? (WgVector){ 0 } : centre;
}

WgTransform
wg_scene_place (const WgScene *scene, const WgNovaObject *object)
{
  g_return_val_if_fail (scene != NULL && object != NULL, WG_IDENTITY);

  /* A camera rolls, pitches and then yaws. */
  const int *order = object->type == WG_NOVA_CAMERA ? (int[]){ 0, 2, 1 } : (int[]){ 0, 1, 2 };
  gboolean is_marker = wg_nova_object_is_marker (object);
  const WgMesh *mesh = object->type == WG_NOVA_MESH ? wg_scene_get_mesh (scene, object) : NULL;
  WgTransform transform = { { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };

  for (int i = 0; i < 3; i++)
    {
      for (int j = 0; j < 3; j++)
        transform.axes[i] = turn (transform.axes[i], order[j], object->rotation[order[j]]);
      transform.scale[i] = is_marker                        ? MARKER_SIZE
                           : object->type == WG_NOVA_SPHERE ? fabsf (object->size[i])
                                                            : object->size[i];
    }

  WgVector anchor = mesh != NULL ? find_anchor (mesh, object->anchor) : (WgVector){ 0 };
  transform.origin =
      wg_vector_subtract (wg_vector (object->position), wg_transform_apply (&transform, anchor));
  return transform;
}

gboolean
wg_scene_get_part (const WgScene *scene, const WgNovaObject *object, WgPart *part)
{
  g_return_val_if_fail (scene != NULL && object != NULL && part != NULL, FALSE);

  *part =
      (WgPart){ .mesh = object->type != WG_NOVA_SPHERE ? wg_scene_get_mesh (scene, object) : NULL,
                .transform = wg_scene_place (scene, object),
                .is_hidden = object->is_hidden };
  return part->mesh != NULL || object->type == WG_NOVA_SPHERE;
}

void
wg_scene_enclose (const WgScene *scene, const WgNovaObject *object, WgBox *box)
{
  WgPart part;

  if (wg_scene_get_part (scene, object, &part) && !part.is_hidden)
    wg_part_enclose (&part, box);
}
