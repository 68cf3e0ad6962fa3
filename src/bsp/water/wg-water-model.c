#include "bsp/water/wg-water-model.h"

#include "bsp/water/wg-water-tiles.h"

static WgMesh *
build_mesh (const WgWaterBody *body)
{
  WgMesh *mesh = wg_mesh_new (WG_VERTEX_UV | WG_VERTEX_COLOUR);

  if (body->triangles->len == 0)
    return mesh;
  /* A damaged point keeps its number, but must not stretch the mesh's bounds. */
  guint stand_in = g_array_index (body->triangles, WgWaterTriangle, 0).vertices[0];
  for (guint i = 0; i < body->vertices->len; i++)
    {
      const WgWaterPoint *point = &g_array_index (body->vertices, WgWaterPoint, i);

      if (!wg_water_point_is_usable (point))
        point = &g_array_index (body->vertices, WgWaterPoint, stand_in);
      wg_mesh_add_vertex (
          mesh, &(WgVertex){ { point->position[0], point->position[1], point->position[2] },
                             { point->uv[0], point->uv[1] },
                             .colour = point->colour });
    }
  for (guint i = 0; i < body->triangles->len; i++)
    {
      const WgWaterTriangle *triangle = &g_array_index (body->triangles, WgWaterTriangle, i);
      const guint *corners = triangle->vertices;

      wg_mesh_add_triangle (mesh, (WgTriangle){ { corners[0], corners[1], corners[2] } },
                            triangle->tile);
    }
  return mesh;
}

void
wg_water_model_add_body (WgModel *model, const WgWaterBody *body, const WgMaterial *material)
{
  g_return_if_fail (model != NULL && body != NULL && material != NULL);

  WgMesh **mesh = (WgMesh **) &body->mesh;
  WgMaterial two_sided = *material;
  /* The body's number keeps names distinct. */
  g_autofree char *name = g_strdup_printf ("%u_%s", body->index, body->targetname ?: "water_body");

  if (g_once_init_enter (mesh))
    g_once_init_leave (mesh, build_mesh (body));
  two_sided.flags |= WG_MATERIAL_TWO_SIDED;
  wg_model_add_part (
      model, &(WgPart){ name, (int) body->index, *mesh, WG_IDENTITY, model->materials->len });
  wg_model_add_material (model, &two_sided);
}
