#include "unreal/levels/wg-export-level.h"

#include "base/wg-text.h"

static void
append_number (GString *text, char separator, const char *format, double value)
{
  char digits[400];

  g_string_append (g_string_append_c (text, separator),
                   g_ascii_formatd (digits, sizeof digits, format, value));
}

/* A spreadsheet would run a cell that starts like a formula, so such a one gets an apostrophe. */
static void
append_text (GString *text, const char *cell)
{
  g_autofree char *visible = wg_text_make_visible (cell);
  const char *first = visible + strspn (visible, " ");

  if (*first != '\0' && strchr ("=+-@\"", *first) != NULL)
    g_string_append_c (text, '\'');
  g_string_append (text, visible);
}

static void
append_name (GString *text, const WgUnrealWorld *world, const WgUnrealMaterial *material)
{
  const char *name = wg_unreal_world_get_material_name (world, material);

  g_string_append_c (text, '\t');
  if (name != NULL)
    append_text (text, name);
  else
    g_string_append_c (text, '-');
}

/* `mapping` may be NULL. */
static void
append_pair (GString *text, const char *format, const WgMapping *mapping, const double origin[2])
{
  for (int i = 0; i < 2; i++)
    if (mapping != NULL)
      append_number (text, '\t', format, wg_mapping_apply (mapping, i, origin[i]));
    else
      g_string_append (text, "\t-");
}

static void
append_attachment (GString *text,
                   const WgUnrealWorld *world,
                   const WgUnrealMaterial *material,
                   gboolean is_macro,
                   const double origin[2])
{
  gboolean known = material != NULL && material->failure == NULL;
  WgMapping mapping = !known     ? (WgMapping){ 0 }
                      : is_macro ? wg_mapping_for_macro (material)
                                 : wg_mapping_for_detail (material, 0);

  append_name (text, world, material);
  append_pair (text, "%.6f", known ? &mapping : NULL, origin);
}

static void
append_row (GString *text, const WgUnrealWorld *world, const WgSurface *surface, const float *point)
{
  const int *pan = surface->stored->pan;
  double origin[] = { wg_surface_project (surface, 0, wg_vector (point)),
                      wg_surface_project (surface, 1, wg_vector (point)) };
  WgMapping light =
      surface->lightmap != NULL ? wg_mapping_for_light (surface->lightmap) : (WgMapping){ 0 };
  WgResolvedMaterial resolved = wg_unreal_world_resolve (world, surface, NULL);

  append_name (text, world, surface->material);
  for (int i = 0; i < 3; i++)
    append_number (text, '\t', "%.4f", point[i]);
  g_string_append_printf (text, "\t%d\t%d", pan[0], pan[1]);
  append_pair (text, "%.4f", &(WgMapping){ { 1, 1 }, { pan[0], pan[1] } }, origin);
  append_pair (text, "%.4f", surface->lightmap != NULL ? &light : NULL, origin);
  append_attachment (text, world, resolved.flags & WG_FLAG_PORTAL ? NULL : resolved.detail, FALSE,
                     origin);
  append_attachment (text, world, resolved.macro, TRUE, origin);
  g_string_append_c (text, '\n');
}

GBytes *
wg_export_level_uvs (const WgUnrealWorld *world, const char *file)
{
  GString *text =
      g_string_new ("file\tnode\tvertex\tsurface\ttexture\tx\ty\tz\tpan_u\tpan_v\tu\tv\tlightmap_"
                    "u\tlightmap_v\tdetail\tdetail_s\tdetail_t\tmacro\tmacro_s\tmacro_t\n");
  g_autofree char *name = g_filename_display_name (file);

  for (guint i = 0; i < world->model->nodes->len; i++)
    {
      const WgUeNode *node = wg_unreal_world_get_node (world, i);

      for (int corner = 0; !node->broken && corner < node->n_vertices; corner++)
        {
          append_text (text, name);
          g_string_append_printf (text, "\t%u\t%d\t%d", i, corner, node->surface);
          append_row (text, world, &world->surfaces[node->surface],
                      wg_unreal_world_get_corner (world, node, corner));
        }
    }
  return g_string_free_to_bytes (text);
}
