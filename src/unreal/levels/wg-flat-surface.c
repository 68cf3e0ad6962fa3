#include "unreal/levels/wg-flat-surface.h"

static WgFlatSurface *
face_new (void)
{
  WgFlatSurface *face = g_new (WgFlatSurface, 1);

  *face = (WgFlatSurface){ g_array_new (FALSE, FALSE, sizeof (double[2])),
                           g_array_new (FALSE, FALSE, sizeof (int)), .axes = { { 1, 0 }, { 0, 1 } },
                           .pan_speeds = { 1, 1 } };
  return face;
}

static void
add_corner (WgFlatSurface *face, double x, double y)
{
  double corner[] = { x, y };

  for (int i = 0; i < 2; i++)
    {
      face->least[i] = face->corners->len == 0 ? corner[i] : fmin (face->least[i], corner[i]);
      face->most[i] = face->corners->len == 0 ? corner[i] : fmax (face->most[i], corner[i]);
    }
  g_array_append_vals (face->corners, corner, 1);
}

WgFlatSurface *
wg_flat_surface_new_panel (const WgUnrealMaterial *material)
{
  g_return_val_if_fail (material != NULL, NULL);

  WgFlatSurface *face = face_new ();
  double side = 2 * MAX (material->size[0], material->size[1]) * fabs (material->draw_scale);

  for (int i = 0; i < 4; i++)
    add_corner (face, side * ((i == 1 || i == 2) - 0.25), side * ((i >= 2) - 0.25));
  g_array_append_vals (face->counts, &(int){ 4 }, 1);
  return face;
}

WgFlatSurface *
wg_flat_surface_new (const WgUnrealWorld *world,
                     const GArray *places,
                     const GPtrArray *atlases,
                     guint index)
{
  g_return_val_if_fail (world != NULL && places != NULL && index < world->n_surfaces, NULL);

  const WgSurface *surface = &world->surfaces[index];
  WgFlatSurface *face = face_new ();
  /* A wall stays upright, and a floor has X to the right. */
  WgVector normal = surface->normal,
           rough = fabs (normal.z) < 0.9 ? (WgVector){ 0, 0, -1 } : (WgVector){ 0, normal.z, 0 };
  WgVector right = wg_vector_unit (wg_vector_cross (rough, normal)),
           down = wg_vector_cross (normal, right), from_base = { 0 };

  face->origin = surface->base;
  face->right = right;
  face->down = down;
  for (int i = surface->first_node; i >= 0; i = world->next_node[i])
    {
      const WgUeNode *node = wg_unreal_world_get_node (world, i);

      for (int corner = 0; corner < node->n_vertices; corner++)
        {
          from_base = wg_vector_subtract (
              wg_vector (wg_unreal_world_get_corner (world, node, corner)), surface->base);
          add_corner (face, wg_vector_dot (from_base, right), wg_vector_dot (from_base, down));
        }
      g_array_append_val (face->counts, node->n_vertices);
      if (i == surface->first_node)
        memcpy (face->pan_speeds, wg_unreal_world_get_zone (world, node->zones[1])->pan_speeds,
                sizeof face->pan_speeds);
    }
  for (int i = 0; i < 2; i++)
    {
      face->axes[i][0] = wg_vector_dot (surface->axes[i], right);
      face->axes[i][1] = wg_vector_dot (surface->axes[i], down);
      face->offsets[i] =
          wg_vector_dot (surface->axes[i], normal) * wg_vector_dot (from_base, normal);
    }
  face->light = wg_lightmaps_cut (world, places, atlases, index);
  if (face->light != NULL)
    face->light_mapping = wg_mapping_for_light (surface->lightmap);
  return face;
}

void
wg_flat_surface_free (WgFlatSurface *face)
{
  g_return_if_fail (face != NULL);

  g_clear_pointer (&face->light, wg_image_unref);
  g_array_unref (face->corners);
  g_array_unref (face->counts);
  g_free (face);
}
