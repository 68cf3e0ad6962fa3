#include "render/wg-facets-model.h"

#include "render/wg-facets-mips.h"
#include "render/wg-facets-sphere.h"

/* A surface that is seen at a flatter angle than this gets no smaller a mip. */
#define LEAST_COSINE 0.25

typedef struct
{
  WgFacets *facets;
  const WgShading *shading;
  WgRays rays;
  const WgPart *part;
  const WgMaterial *material;
} Painter;

/* A triangle from the eye. A ray's products with the sides give the shares of its corners. */
typedef struct
{
  const WgRays *rays;
  WgVector sides[3];
  WgVector normals[3];
  double volume;
  double texels_across;
} Sight;

double
wg_mip_choose (double spread, double distance, double cosine, double texels_across)
{
  return log2 (distance * spread / fmax (fabs (cosine), LEAST_COSINE) * texels_across);
}

WgPaint
wg_paint_for_material (const WgMaterial *material)
{
  g_return_val_if_fail (material != NULL, (WgPaint){ NULL });

  const WgTextureLayer *base = &material->base;
  WgPaint paint = {
    .cull = !(material->flags & WG_MATERIAL_TWO_SIDED),
    .alpha_use = material->blend == WG_BLEND_ALPHA ? WG_ALPHA_BLENDED : WG_ALPHA_OPAQUE,
    .alpha = WG_ALPHA (material->colour),
  };

  if (base->image == NULL)
    return paint;
  paint.image = base->mip_stack ?: base->image;
  paint.mip_height = base->mip_stack != NULL ? base->image->height : 0;
  paint.smooth = !(material->flags & WG_MATERIAL_NEAREST);
  paint.cut_out = (material->flags & WG_MATERIAL_MASKED) != 0;
  paint.pure_corners = (material->flags & WG_MATERIAL_CORNER_TEXELS) != 0;
  paint.fade = material->whiteness;
  return paint;
}

static double
find_level (double x, double y, gconstpointer data)
{
  const Sight *sight = data;
  WgVector aim = wg_vector_unit (wg_rays_aim (sight->rays, x, y)), normal = { 0 };
  double sum = 0;

  for (int i = 0; i < 3; i++)
    {
      double share = wg_vector_dot (aim, sight->sides[i]);

      sum += share;
      normal = wg_vector_add_scaled (normal, sight->normals[i], share);
    }
  return wg_mip_choose (sight->rays->spread, sight->volume / fmax (sum, 1e-300),
                        wg_vector_dot (aim, wg_vector_unit (normal)), sight->texels_across);
}

static WgColour
shade (const WgShading *shading, WgColour colour, WgVector normal)
{
  double level =
      shading->ambient +
      (1 - shading->ambient) * fmax (wg_vector_dot (wg_vector_unit (normal), shading->light), 0);

  return WG_RGB (lrint (WG_RED (colour) * level), lrint (WG_GREEN (colour) * level),
                 lrint (WG_BLUE (colour) * level));
}

static void
add_mipmapped (const Painter *painter,
               const WgFacetVertex corners[3],
               const WgVector positions[3],
               const WgVector normals[3])
{
  const WgTextureLayer *base = &painter->material->base;
  Sight sight = { &painter->rays, .texels_across = base->mapping.scale[0] * base->image->width };
  WgVector from_eye[3];

  for (int i = 0; i < 3; i++)
    from_eye[i] = wg_vector_subtract (positions[i], painter->rays.eye);
  for (int i = 0; i < 3; i++)
    {
      sight.sides[i] = wg_vector_cross (from_eye[(i + 2) % 3], from_eye[(i + 1) % 3]);
      sight.normals[i] = normals[i];
    }
  sight.volume = wg_vector_dot (from_eye[0], sight.sides[0]);
  wg_facets_add_mipmapped_triangle (painter->facets, corners, find_level, &sight);
}

static void
add_triangle (const Painter *painter, guint triangle)
{
  const WgPart *part = painter->part;
  const WgMaterial *material = painter->material;
  gboolean has_normals = (part->mesh->attributes & WG_VERTEX_NORMAL) != 0;
  WgVector positions[3], normals[3];
  WgFacetVertex corners[3];

  for (int i = 0; i < 3; i++)
    {
      WgVertex vertex =
          wg_mesh_get_vertex (part->mesh, wg_mesh_get_corner (part->mesh, triangle, i));
      WgVector at = positions[i] =
          wg_transform_apply (&part->transform, wg_vector (vertex.position));

      normals[i] = has_normals ? wg_transform_turn (&part->transform, wg_vector (vertex.normal))
                               : (WgVector){ 0 };
      corners[i] = (WgFacetVertex){
        { at.x, at.y, at.z },
        { wg_mapping_apply (&material->base.mapping, 0, vertex.uv[0]),
          wg_mapping_apply (&material->base.mapping, 1, vertex.uv[1]) },
        material->flags & WG_MATERIAL_VERTEX_COLOURS ? vertex.colour : material->colour,
      };
      if (has_normals && painter->shading->ambient < 1)
        corners[i].colour = shade (painter->shading, corners[i].colour, normals[i]);
    }
  if (material->base.mip_stack != NULL)
    add_mipmapped (painter, corners, positions, normals);
  else
    wg_facets_add_triangle (painter->facets, corners);
}

static void
add_sphere (const Painter *painter)
{
  const WgTransform *transform = &painter->part->transform;
  double ambient = painter->shading->ambient;

  wg_facets_add_sphere (painter->facets,
                        &(WgSphere){ transform->origin,
                                     { transform->axes[0], transform->axes[1], transform->axes[2] },
                                     transform->scale[0],
                                     painter->material->base.mapping.scale[0],
                                     painter->material->colour,
                                     wg_vector_scale (painter->shading->light, 1 - ambient),
                                     ambient });
}

/* Returns FALSE for a material that is not drawn. */
static gboolean
use_material (Painter *painter, const WgModel *model, guint index)
{
  painter->material = wg_model_get_material (model, painter->part, index);

  WgPaint paint = wg_paint_for_material (painter->material);
  if (painter->shading->stores_alpha && paint.alpha_use == WG_ALPHA_OPAQUE)
    paint.alpha_use = WG_ALPHA_STORED;
  wg_facets_set_paint (painter->facets, &paint);
  return !(painter->material->flags & WG_MATERIAL_INVISIBLE);
}

void
wg_facets_add_model (WgFacets *facets, const WgModel *model, const WgShading *shading)
{
  g_return_if_fail (facets != NULL && model != NULL && shading != NULL);

  Painter painter = { facets, shading, wg_projection_get_rays (&facets->projection) };

  for (guint i = 0; i < model->parts->len; i++)
    {
      const WgPart *part = painter.part = &g_array_index (model->parts, WgPart, i);

      if (part->is_hidden)
        continue;
      if (part->mesh == NULL && use_material (&painter, model, 0))
        add_sphere (&painter);
      for (guint j = 0; part->mesh != NULL && j < part->mesh->batches->len; j++)
        {
          const WgMeshBatch *batch = &g_array_index (part->mesh->batches, WgMeshBatch, j);

          if (use_material (&painter, model, batch->material))
            for (guint triangle = batch->first; triangle < batch->first + batch->count; triangle++)
              add_triangle (&painter, triangle);
        }
    }
}
