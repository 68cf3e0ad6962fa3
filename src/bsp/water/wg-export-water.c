#include "bsp/water/wg-export-water.h"

#include "base/output/wg-output.h"
#include "base/wg-text.h"
#include "image/png/wg-png.h"
#include "model/wg-obj-names.h"

#include <math.h>

#define UNQUOTABLE " \t\r\n#\\"

static void
append_number (GString *obj, float value)
{
  if (!isfinite (value))
    value = 0;
  if (fabsf (value) < 1e9F && value == truncf (value))
    g_string_append_printf (obj, " %d", (int) value);
  else
    {
      g_autofree char *text = wg_text_from_float (value);
      g_string_append (g_string_append_c (obj, ' '), text);
    }
}

/* The body's number keeps names distinct. */
static char *
make_name (const WgWaterBody *body, const char *text, const char *fallback)
{
  g_autofree char *visible = wg_text_make_visible (text ?: fallback);

  return g_strdup_printf ("%u_%s", body->index,
                          g_strdelimit (g_strdelimit (visible, "\\", '/'), UNQUOTABLE, '_'));
}

static void
append_body (GString *obj, const WgWaterBody *body, const char *material, guint first)
{
  g_autofree char *name = make_name (body, body->targetname, "water_body");

  g_string_append_printf (obj, "o %s\n", name);
  for (guint i = 0; i < body->vertices->len; i++)
    {
      const WgWaterPoint *vertex = &g_array_index (body->vertices, WgWaterPoint, i);

      g_string_append_c (obj, 'v');
      for (int axis = 0; axis < 3; axis++)
        append_number (obj, vertex->position[axis]);
      for (int shift = 0; shift < 24; shift += 8)
        append_number (obj, (vertex->colour >> shift & 255) / 255.0F);
      /* OBJ counts v from an image's last row. */
      append_number (g_string_append (obj, "\nvt"), vertex->uv[0]);
      append_number (obj, 1 - vertex->uv[1]);
      g_string_append_c (obj, '\n');
    }
  g_string_append_printf (obj, "usemtl %s\n", material);
  for (guint i = 0; i < body->triangles->len; i++)
    {
      const guint *corners = g_array_index (body->triangles, WgWaterTriangle, i).vertices;
      guint a = first + corners[0], b = first + corners[1], c = first + corners[2];

      g_string_append_printf (obj, "f %u/%u %u/%u %u/%u\n", a, a, b, b, c, c);
    }
}

gboolean
wg_export_water (const WgWaterMap *water, WgOutputFolder *folder, const char *path, GError **error)
{
  g_autofree char *name = g_path_get_basename (path), *stem = wg_obj_dup_side_stem (name);
  g_autofree char *mtl_name = g_strconcat (stem, ".mtl", NULL),
                  *png_name = g_strconcat (stem, "_waves.png", NULL);
  g_autoptr (GString) obj = g_string_new (
      "# Water bodies, in world units with Z up. Each vertex ends in its red, green and blue.\n"
      "# The UVs assume that v = 0 is the first row of WAVE_DATA, which is not known.\n");
  g_autoptr (GString) mtl = g_string_new (NULL);
  guint first = 1;

  if (folder != NULL)
    g_string_append_printf (obj, "mtllib %s\n", mtl_name);
  for (const WgWaterBody *body = water->bodies; body < water->bodies + water->n_bodies; body++)
    {
      g_autofree char *material = make_name (body, body->material, "unknown_material");

      append_body (obj, body, material, first);
      first += body->vertices->len;
      g_string_append_printf (mtl, "newmtl %s\nKd 1 1 1\n", material);
      if (water->waves != NULL)
        g_string_append_printf (mtl, "map_Kd %s\n", png_name);
    }

  if (folder == NULL)
    return wg_output_save_text (path, obj, error);

  /* The OBJ comes last, so that it never names a file that is not there. */
  g_autoptr (GBytes) png = water->waves != NULL ? wg_png_encode (water->waves) : NULL;
  return (png == NULL || wg_output_folder_save (folder, png_name, png, error)) &&
         wg_output_folder_save_text (folder, mtl_name, mtl, error) &&
         wg_output_folder_save_text (folder, name, obj, error);
}
