#include "model/wg-model.h"

static void
part_clear (gpointer data)
{
  WgPart *part = data;

  g_free ((gpointer) part->name);
  g_clear_pointer (&part->mesh, wg_mesh_unref);
}

static void
marker_clear (gpointer data)
{
  g_free (((WgMarker *) data)->label);
}

static GArray *
new_array (guint element_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, element_size);

  g_array_set_clear_func (array, clear);
  return array;
}

WgModel *
wg_model_new (WgAxes axes)
{
  WgModel *model = g_atomic_rc_box_new (WgModel);

  *model = (WgModel){
    .axes = axes,
    .parts = new_array (sizeof (WgPart), part_clear),
    .materials = new_array (sizeof (WgMaterial), (GDestroyNotify) wg_material_clear),
    .markers = new_array (sizeof (WgMarker), marker_clear),
    .records = new_array (sizeof (WgLocation), NULL),
  };
  return model;
}

WgModel *
wg_model_new_frame (WgModel *still, guint tick)
{
  g_return_val_if_fail (still != NULL, NULL);

  WgModel *frame = wg_model_new (still->axes);

  frame->still = wg_model_ref (still);
  frame->tick = tick;
  frame->has_sky = still->has_sky;
  frame->sky = still->sky;
  g_array_unref (frame->records);
  frame->records = g_array_ref (still->records);
  for (guint i = 0; i < still->parts->len; i++)
    wg_model_add_part (frame, &g_array_index (still->parts, WgPart, i));
  for (guint i = 0; i < still->markers->len; i++)
    {
      const WgMarker *marker = &g_array_index (still->markers, WgMarker, i);

      wg_model_add_marker (frame, marker->label, marker->position);
    }
  return frame;
}

WgModel *
wg_model_copy (WgModel *model)
{
  g_return_val_if_fail (model != NULL, NULL);

  WgModel *copy = wg_model_new_frame (model, model->tick);

  g_array_unref (copy->materials);
  copy->materials = g_array_ref (model->materials);
  copy->data = model->data;
  return copy;
}

WgModel *
wg_model_ref (WgModel *model)
{
  g_return_val_if_fail (model != NULL, NULL);

  return g_atomic_rc_box_acquire (model);
}

static void
model_clear (gpointer data)
{
  WgModel *model = data;

  if (model->free_data != NULL)
    model->free_data (model->data);
  g_array_unref (model->parts);
  g_array_unref (model->materials);
  g_array_unref (model->markers);
  g_array_unref (model->records);
  g_clear_pointer (&model->lightmaps, g_ptr_array_unref);
  g_clear_pointer (&model->still, wg_model_unref);
}

void
wg_model_unref (WgModel *model)
{
  g_return_if_fail (model != NULL);

  g_atomic_rc_box_release_full (model, model_clear);
}

void
wg_model_add_material (WgModel *model, const WgMaterial *material)
{
  g_return_if_fail (model != NULL && material != NULL);

  WgMaterial copy = wg_material_copy (material);

  g_array_append_val (model->materials, copy);
}

void
wg_model_add_part (WgModel *model, const WgPart *part)
{
  g_return_if_fail (model != NULL && part != NULL);

  WgPart copy = *part;

  copy.name = g_strdup (part->name);
  if (part->mesh != NULL)
    wg_mesh_ref (part->mesh);
  g_array_append_val (model->parts, copy);
}

void
wg_model_add_marker (WgModel *model, const char *label, WgVector position)
{
  g_return_if_fail (model != NULL && label != NULL);

  WgMarker marker = { g_strdup (label), position };

  g_array_append_val (model->markers, marker);
}

void
wg_model_set_lightmaps (WgModel *model, GPtrArray *lightmaps)
{
  g_return_if_fail (model != NULL && model->still == NULL && lightmaps != NULL);
  g_return_if_fail (wg_model_get_lightmaps (model) == NULL);

  g_atomic_pointer_set (&model->lightmaps, lightmaps);
}

const GPtrArray *
wg_model_get_lightmaps (const WgModel *model)
{
  g_return_val_if_fail (model != NULL, NULL);

  while (model->still != NULL)
    model = model->still;
  return g_atomic_pointer_get (&((WgModel *) model)->lightmaps);
}

const WgMaterial *
wg_model_get_material (const WgModel *model, const WgPart *part, guint index)
{
  g_return_val_if_fail (model != NULL && part != NULL, NULL);
  g_return_val_if_fail (part->first_material + index < model->materials->len, NULL);

  return &g_array_index (model->materials, WgMaterial, part->first_material + index);
}

const WgMaterial *
wg_model_find_material (const WgModel *model, const WgPart *part, guint triangle)
{
  g_return_val_if_fail (part != NULL && part->mesh != NULL, NULL);

  return wg_model_get_material (model, part, wg_mesh_find_batch (part->mesh, triangle)->material);
}

WgBox
wg_model_get_bounds (const WgModel *model)
{
  WgBox box = WG_EMPTY_BOX;

  g_return_val_if_fail (model != NULL, box);

  for (guint i = 0; i < model->parts->len; i++)
    wg_part_enclose (&g_array_index (model->parts, WgPart, i), &box);
  return box;
}

int
wg_model_find_face (const WgModel *model, const WgLocation *byte)
{
  g_return_val_if_fail (model != NULL && byte != NULL, WG_NO_FACE);

  for (guint i = 0; byte->source != NULL && i < model->records->len; i++)
    if (wg_location_contains (&g_array_index (model->records, WgLocation, i), byte->source,
                              byte->offset))
      return (int) i;
  return WG_NO_FACE;
}

gboolean
wg_part_get_corners (const WgPart *part, WgVector corners[8])
{
  static const WgBox sphere = { { -1, -1, -1 }, { 1, 1, 1 } };

  g_return_val_if_fail (part != NULL && corners != NULL, FALSE);

  const WgBox *box = part->mesh != NULL ? &part->mesh->bounds : &sphere;

  for (int i = 0; i < 8; i++)
    corners[i] = wg_transform_apply (&part->transform, wg_box_get_corner (box, i));
  return !wg_box_is_empty (box);
}

void
wg_part_enclose (const WgPart *part, WgBox *box)
{
  WgVector corners[8];

  g_return_if_fail (box != NULL);

  if (wg_part_get_corners (part, corners))
    for (int i = 0; i < 8; i++)
      wg_box_add (box, corners[i]);
}
