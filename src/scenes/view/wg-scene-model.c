#include "scenes/view/wg-scene-model.h"

#include "render/cpu/wg-cpu-facets.h"
#include "render/view/wg-label.h"
#include "render/wg-facets-model.h"
#include "scenes/nova/wg-nova-colour.h"

#define CHECKER_CELLS 6
#define CELL_SIDE 64
#define CAMERA_COLOUR WG_RGB (150, 150, 160)

static void
paint_cell (WgImage *image, int column, int row)
{
  gboolean is_light = (column + row) % 2 == 0;
  int base = is_light ? 170 : 30;
  WgColour fill = WG_RGB (base + 16 * column, base + 16 * row, is_light ? 215 : 120);
  g_autoptr (WgImage) label =
      wg_label_render ((char[]){ 'A' + column, '1' + row, '\0' }, "Sans", 2,
                       is_light ? WG_RGB (0, 0, 0) : WG_RGB (255, 255, 255), fill);

  for (int y = 0; y < CELL_SIDE; y++)
    for (int x = 0; x < CELL_SIDE; x++)
      {
        int label_x = x - (CELL_SIDE - label->width) / 2,
            label_y = y - (CELL_SIDE - label->height) / 2;
        gboolean in_label =
            wg_rect_contains ((WgRect){ 0, 0, label->width, label->height }, label_x, label_y);
        WgColour ink = in_label ? wg_image_get_colour (label, label_x, label_y) : 0;

        image->colours[(row * CELL_SIDE + y) * image->width + column * CELL_SIDE + x] =
            WG_ALPHA (ink) > 0 ? ink : fill;
      }
}

WgAsset *
wg_scene_get_checker (void)
{
  static WgAsset *checker;

  if (g_once_init_enter (&checker))
    {
      g_autoptr (WgImage) image =
          wg_image_new_rgba (CHECKER_CELLS * CELL_SIDE, CHECKER_CELLS * CELL_SIDE);

      for (int i = 0; i < CHECKER_CELLS * CHECKER_CELLS; i++)
        paint_cell (image, i % CHECKER_CELLS, i / CHECKER_CELLS);
      g_once_init_leave (&checker, wg_asset_new_for_image ("checker", image));
    }
  return checker;
}

static WgColour
with_alpha (WgColour colour, WgColour alpha_from)
{
  return (colour & ~WG_OPAQUE) | (alpha_from & WG_OPAQUE);
}

static gboolean
has_mips (const WgNovaObject *object)
{
  return object->filter == WG_NOVA_MIPMAPPED && object->type != WG_NOVA_SPHERE;
}

/* `chain` may be NULL. */
static WgMaterial
show_texture (const WgNovaObject *object, WgImage *image, WgImage *chain, WgMapping mapping)
{
  return (WgMaterial){
    .colour = with_alpha (WG_RGB (255, 255, 255), object->colour),
    .whiteness = object->fade,
    .flags =
        WG_MATERIAL_CORNER_TEXELS | (object->filter == WG_NOVA_NEAREST ? WG_MATERIAL_NEAREST : 0),
    .base = { image, NULL, chain, mapping },
  };
}

/* Vertex colours take the place of the material's colour, and either tints its picture. */
static WgMaterial
show_own_material (const WgNovaObject *object, const WgMesh *mesh, const WgObjMaterial *own)
{
  WgMapping mapping = own->mapping;
  WgMaterial material = { .base.mapping = mapping };

  for (int axis = 0; axis < 2; axis++)
    mapping.scale[axis] *= object->texture_scale;
  if (own->texture != NULL && (mesh->attributes & WG_VERTEX_UV))
    material =
        show_texture (object, own->texture->image,
                      has_mips (object) ? wg_obj_picture_get_chain (own->texture) : NULL, mapping);
  material.name = own->name;
  material.colour = with_alpha (own->is_defined ? own->colour : object->colour, object->colour);
  if (material.base.image == NULL)
    material.colour = wg_nova_colour_fade (material.colour, object->fade);
  material.flags |= (own->is_masked ? WG_MATERIAL_MASKED : 0) |
                    (mesh->attributes & WG_VERTEX_COLOUR ? WG_MATERIAL_VERTEX_COLOURS : 0);
  return material;
}

WgMaterial
wg_scene_get_material (const WgScene *scene, const WgNovaObject *object, int face, gboolean checker)
{
  g_return_val_if_fail (scene != NULL && object != NULL, (WgMaterial){ NULL });

  WgAsset *texture = checker && wg_scene_can_show_texture (scene, object, face)
                         ? wg_scene_get_checker ()
                         : wg_scene_get_face_texture (scene, object, face);
  const WgObjMaterials *own = wg_scene_get_own_materials (scene, object);
  WgMapping mapping = { { object->texture_scale, object->texture_scale } };

  if (texture == NULL && own != NULL)
    return show_own_material (object, wg_scene_get_mesh (scene, object),
                              &g_array_index (own->items, WgObjMaterial, face));
  if (texture == NULL)
    return (WgMaterial){ .colour = object->type == WG_NOVA_CAMERA
                                       ? with_alpha (CAMERA_COLOUR, object->colour)
                                       : wg_nova_colour_fade (object->colour, object->fade),
                         .base.mapping = mapping };

  WgMaterial material = show_texture (
      object, texture->image, has_mips (object) ? wg_asset_get_chain (texture) : NULL, mapping);
  material.whiteness = checker ? 0 : material.whiteness;
  return material;
}

void
wg_scene_add_part (WgModel *model,
                   const WgScene *scene,
                   const WgNovaObject *object,
                   const WgPart *part,
                   gboolean checker,
                   WgBlend blend)
{
  g_return_if_fail (model != NULL && scene != NULL && object != NULL && part != NULL);

  WgPart placed = *part;
  int n_faces = wg_nova_shape_count_faces (object->type);

  for (guint i = 0; object->type == WG_NOVA_MESH && i < part->mesh->batches->len; i++)
    n_faces = MAX (n_faces, (int) g_array_index (part->mesh->batches, WgMeshBatch, i).material + 1);
  placed.first_material = model->materials->len;
  wg_model_add_part (model, &placed);
  for (int face = 0; face < n_faces; face++)
    {
      WgMaterial material = wg_scene_get_material (scene, object, face, checker);

      material.blend = blend;
      wg_model_add_material (model, &material);
    }
}

WgColour
wg_scene_sample_material (const WgMaterial *material, const double uv[2], double level)
{
  g_return_val_if_fail (material != NULL && uv != NULL, 0);

  WgPaint paint = wg_paint_for_material (material);
  float repeats = (float) material->base.mapping.scale[0];

  if (paint.image == NULL)
    return material->colour;
  return with_alpha (wg_cpu_facets_sample (&paint, (float) uv[0] * repeats, (float) uv[1] * repeats,
                                           (float) level),
                     material->colour);
}
