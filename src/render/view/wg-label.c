#include "render/view/wg-label.h"

#include "base/wg-limits.h"

#include <pango/pangocairo.h>

#define FONT_PIXELS 12
#define WIDEST_LABEL 1200

static void
set_colour (cairo_t *cairo, WgColour colour)
{
  /* Cairo's bytes are B, G, R and ours R, G, B, so it is given red and blue exchanged. */
  cairo_set_source_rgb (cairo, WG_BLUE (colour) / 255.0, WG_GREEN (colour) / 255.0,
                        WG_RED (colour) / 255.0);
}

static PangoLayout *
lay_out (const char *text, const char *family, int scale)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_font_description_set_family (font, family);
  pango_font_description_set_absolute_size (font, FONT_PIXELS * scale * PANGO_SCALE);

  PangoLayout *layout = pango_layout_new (context);
  g_object_unref (context);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_width (layout, WIDEST_LABEL * scale * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

static WgImage *
render (const char *text, const char *family, int scale, WgColour colour, WgColour background)
{
  g_autoptr (PangoLayout) layout = lay_out (text, family, scale);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  WgImage *image = wg_image_new_rgba (MAX (1, width), MAX (1, height));
  cairo_surface_t *surface =
      cairo_image_surface_create_for_data ((guint8 *) image->colours, CAIRO_FORMAT_ARGB32,
                                           image->width, image->height, image->width * 4);
  cairo_t *cairo = cairo_create (surface);

  set_colour (cairo, background);
  cairo_paint (cairo);
  set_colour (cairo, colour);
  pango_cairo_show_layout (cairo, layout);
  cairo_destroy (cairo);
  cairo_surface_destroy (surface);
  return image;
}

WgImage *
wg_label_render (
    const char *text, const char *family, int scale, WgColour colour, WgColour background)
{
  static GMutex mutex;
  static GHashTable *recent;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  g_autofree char *key =
      g_strdup_printf ("%s %d %x %x %s", family, scale, colour, background, text);

  if (recent == NULL)
    recent =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) wg_image_unref);

  WgImage *image = g_hash_table_lookup (recent, key);
  if (image == NULL)
    {
      if (g_hash_table_size (recent) >= WG_CACHED_LABELS)
        g_hash_table_remove_all (recent);
      image = render (text, family, scale, colour, background);
      g_hash_table_insert (recent, g_steal_pointer (&key), image);
    }
  return wg_image_ref (image);
}
