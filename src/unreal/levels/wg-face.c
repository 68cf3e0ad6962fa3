#include "unreal/levels/wg-face.h"

static WgFace *
face_new (void)
{
  WgFace *face = g_new (WgFace, 1);

  *face = (WgFace){ g_array_new (FALSE, FALSE, sizeof (double[2])),
                    g_array_new (FALSE, FALSE, sizeof (int)), .axes = { { 1, 0 }, { 0, 1 } },
                    .pan_speeds = { 1, 1 } };
  return face;
}

static void
add_corner (WgFace *face, double x, double y)
{
  double corner[] = { x, y };

  for (int i = 0; i < 2; i++)
    {
      face->least[i] = face->corners->len == 0 ? corner[i] : fmin (face->least[i], corner[i]);
      face->most[i] = face->corners->len == 0 ? corner[i] : fmax (face->most[i], corner[i]);
    }
  g_array_append_vals (face->corners, corner, 1);
}

WgFace *
wg_face_new_panel (const WgMaterial *material)
{
  WgFace *face = face_new ();
  double side = 2 * MAX (material->size[0], material->size[1]) * fabs (material->draw_scale);

  for (int i = 0; i < 4; i++)
    add_corner (face, side * ((i == 1 || i == 2) - 0.25), side * ((i >= 2) - 0.25));
  g_array_append_vals (face->counts, &(int){ 4 }, 1);
  return face;
}

WgFace *
wg_face_new_for_surface (const WgLevelMesh *mesh, const GPtrArray *atlases, guint index)
{
  const WgLevel *level = mesh->level;
  const WgSurface *surface = &level->surfaces[index];
  WgFace *face = face_new ();
  /* A wall stays upright, and a floor has X to the right. */
  WgVector normal = surface->normal,
           rough = fabs (normal.z) < 0.9 ? (WgVector){ 0, 0, -1 } : (WgVector){ 0, normal.z, 0 };
  WgVector right = wg_vector_unit (wg_vector_cross (rough, normal)),
           down = wg_vector_cross (normal, right), from_base = { 0 };

  for (int i = surface->first_node; i >= 0; i = level->next_node[i])
    {
      const WgUeNode *node = wg_level_get_node (level, i);

      for (int corner = 0; corner < node->n_vertices; corner++)
        {
          from_base = wg_vector_subtract (wg_vector (wg_level_get_corner (level, node, corner)),
                                          surface->base);
          add_corner (face, wg_vector_dot (from_base, right), wg_vector_dot (from_base, down));
        }
      g_array_append_val (face->counts, node->n_vertices);
      if (i == surface->first_node)
        memcpy (face->pan_speeds, wg_level_get_zone (level, node->zones[1])->pan_speeds,
                sizeof face->pan_speeds);
    }
  for (int i = 0; i < 2; i++)
    {
      face->axes[i][0] = wg_vector_dot (surface->axes[i], right);
      face->axes[i][1] = wg_vector_dot (surface->axes[i], down);
      face->offsets[i] =
          wg_vector_dot (surface->axes[i], normal) * wg_vector_dot (from_base, normal);
    }
  face->light = wg_lightmaps_cut (level, mesh->places, atlases, index);
  if (face->light != NULL)
    face->light_mapping = wg_mapping_for_light (surface->lightmap);
  return face;
}

void
wg_face_free (WgFace *face)
{
  g_clear_pointer (&face->light, wg_image_unref);
  g_array_unref (face->corners);
  g_array_unref (face->counts);
  g_free (face);
}
