#include "unreal/levels/wg-export-level.h"

#include "base/output/wg-output.h"
#include "base/wg-text.h"
#include "image/png/wg-png.h"
#include "model/wg-obj-names.h"

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_."
#define LONGEST_NAME 100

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
append_name (GString *text, const WgLevel *level, const WgMaterial *material)
{
  const char *name = wg_level_get_material_name (level, material);

  g_string_append_c (text, '\t');
  if (name != NULL)
    append_text (text, name);
  else
    g_string_append_c (text, '-');
}

/* MAPPING may be NULL. */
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
                   const WgLevel *level,
                   const WgMaterial *material,
                   gboolean is_macro,
                   const double origin[2])
{
  gboolean known = material != NULL && material->failure == NULL;
  WgMapping mapping = !known     ? (WgMapping){ 0 }
                      : is_macro ? wg_mapping_for_macro (material)
                                 : wg_mapping_for_detail (material, 0);

  append_name (text, level, material);
  append_pair (text, "%.6f", known ? &mapping : NULL, origin);
}

static void
append_row (GString *text, const WgLevel *level, const WgSurface *surface, const float *point)
{
  const int *pan = surface->stored->pan;
  double origin[] = { wg_surface_project (surface, 0, wg_vector (point)),
                      wg_surface_project (surface, 1, wg_vector (point)) };
  WgMapping light =
      surface->lightmap != NULL ? wg_mapping_for_light (surface->lightmap) : (WgMapping){ 0 };
  WgDress dress = wg_level_dress (level, surface, NULL);

  append_name (text, level, surface->material);
  for (int i = 0; i < 3; i++)
    append_number (text, '\t', "%.4f", point[i]);
  g_string_append_printf (text, "\t%d\t%d", pan[0], pan[1]);
  append_pair (text, "%.4f", &(WgMapping){ { 1, 1 }, { pan[0], pan[1] } }, origin);
  append_pair (text, "%.4f", surface->lightmap != NULL ? &light : NULL, origin);
  append_attachment (text, level, dress.flags & WG_FLAG_PORTAL ? NULL : dress.detail, FALSE,
                     origin);
  append_attachment (text, level, dress.macro, TRUE, origin);
  g_string_append_c (text, '\n');
}

GBytes *
wg_export_level_uvs (const WgLevel *level, const char *file)
{
  GString *text =
      g_string_new ("file\tnode\tvertex\tsurface\ttexture\tx\ty\tz\tpan_u\tpan_v\tu\tv\tlightmap_"
                    "u\tlightmap_v\tdetail\tdetail_s\tdetail_t\tmacro\tmacro_s\tmacro_t\n");
  g_autofree char *name = g_filename_display_name (file);

  for (guint i = 0; i < level->model->nodes->len; i++)
    {
      const WgUeNode *node = wg_level_get_node (level, i);

      for (int corner = 0; !node->broken && corner < node->n_vertices; corner++)
        {
          append_text (text, name);
          g_string_append_printf (text, "\t%u\t%d\t%d", i, corner, node->surface);
          append_row (text, level, &level->surfaces[node->surface],
                      wg_level_get_corner (level, node, corner));
        }
    }
  return g_string_free_to_bytes (text);
}

typedef struct
{
  const WgLevel *level;
  WgOutputFolder *folder; /* NULL when there is nowhere to put textures */
  char *stem;
  GString *obj;
  GString *library;
  GHashTable *written;
  guint n_vertices;
} Writer;

/* The material's number keeps names distinct, and from starting with a dot. */
static gboolean
use_material (Writer *writer, const WgDress *dress, GError **error)
{
  gboolean masked = (dress->flags & WG_FLAG_MASKED) != 0;
  char *name = g_strcanon (g_strdup_printf ("%u_%.*s%s", dress->base->index, LONGEST_NAME,
                                            dress->base->name, masked ? "_masked" : ""),
                           NAME_CHARACTERS, '_');

  g_string_append_printf (writer->obj, "usemtl %s\n", name);
  if (!g_hash_table_add (writer->written, name) || writer->folder == NULL)
    return TRUE;

  g_autofree char *relative = g_strdup_printf ("%s_textures/%s.png", writer->stem, name);
  g_autoptr (WgImage) image =
      (masked ? wg_image_ref : wg_image_make_opaque) (dress->base->mips->pdata[0]);
  g_autoptr (GBytes) png = wg_png_encode (image);
  g_string_append_printf (writer->library, "newmtl %s\nKd 1 1 1\nmap_Kd %s\n", name, relative);
  if (masked)
    g_string_append_printf (writer->library, "map_d %s\n", relative);
  return wg_output_folder_save (writer->folder, relative, png, error);
}

static void
append_polygon (Writer *writer,
                const WgSurface *surface,
                const WgMapping *mapping,
                const WgUeNode *node)
{
  GString *obj = writer->obj;

  for (int i = 0; i < node->n_vertices; i++)
    {
      WgVector point = wg_vector (wg_level_get_corner (writer->level, node, i));

      append_number (g_string_append_c (obj, 'v'), ' ', "%.4f", point.x);
      append_number (obj, ' ', "%.4f", point.z);
      append_number (obj, ' ', "%.4f", point.y);
      /* OBJ counts v from an image's last row. */
      append_number (g_string_append (obj, "\nvt"), ' ', "%.6f",
                     wg_mapping_apply (mapping, 0, wg_surface_project (surface, 0, point)));
      append_number (obj, ' ', "%.6f",
                     1 - wg_mapping_apply (mapping, 1, wg_surface_project (surface, 1, point)));
      g_string_append_c (obj, '\n');
    }
  /* Exchanging two axes turns the winding round. */
  for (guint first = writer->n_vertices + 1, i = first + 1; i + 1 < first + node->n_vertices; i++)
    g_string_append_printf (obj, "f %u/%u %u/%u %u/%u\n", first, first, i + 1, i + 1, i, i);
  writer->n_vertices += node->n_vertices;
}

gboolean
wg_export_level_obj (const WgLevel *level, WgOutputFolder *folder, const char *path, GError **error)
{
  g_autofree char *name = g_path_get_basename (path), *stem = wg_obj_dup_side_stem (name);
  g_autoptr (GString) obj = g_string_new (NULL);
  g_autoptr (GString) library = g_string_new (NULL);
  g_autoptr (GHashTable) written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Writer writer = { level, folder, stem, obj, library, written };

  if (folder != NULL)
    g_string_append_printf (obj, "mtllib %s.mtl\n", stem);
  for (guint i = 0; i < level->n_surfaces; i++)
    {
      const WgSurface *surface = &level->surfaces[i];
      WgDress dress = wg_level_dress (level, surface, NULL);
      WgMapping mapping = wg_mapping_for_base (
          dress.base, (double[]){ surface->stored->pan[0], surface->stored->pan[1] });

      if (surface->first_node < 0 || (dress.flags & WG_FLAG_INVISIBLE))
        continue;
      g_string_append_printf (obj, "g surface_%u\n", i);
      if (!use_material (&writer, &dress, error))
        return FALSE;
      for (int node = surface->first_node; node >= 0; node = level->next_node[node])
        append_polygon (&writer, surface, &mapping, wg_level_get_node (level, node));
    }
  if (folder == NULL)
    return wg_output_save_text (path, obj, error);

  g_autofree char *library_name = g_strconcat (stem, ".mtl", NULL);
  return wg_output_folder_save_text (folder, library_name, library, error) &&
         wg_output_folder_save_text (folder, name, obj, error);
}
