#include "unreal/levels/wg-placeholder.h"

#include "base/wg-text.h"
#include "image/wg-mip-chain.h"

#include <glib/gi18n.h>
#include <pango/pangocairo.h>

#define SIDE 192
#define SQUARE 48

static void
write_name (cairo_t *cairo, const char *name)
{
  g_autofree char *visible = wg_text_make_visible (name);
  g_autofree char *text = g_strjoin ("\n", _ ("Missing"), g_strdelimit (visible, ".", '\n'), NULL);
  PangoFontDescription *font = pango_font_description_from_string ("Sans Bold 15px");
  PangoLayout *layout = pango_cairo_create_layout (cairo);
  int height;

  pango_layout_set_font_description (layout, font);
  pango_layout_set_width (layout, SIDE * PANGO_SCALE);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, NULL, &height);
  cairo_move_to (cairo, 0, (SIDE - height) / 2.0);
  cairo_set_source_rgb (cairo, 0.25, 0.2, 0.3);
  pango_cairo_show_layout (cairo, layout);
  g_object_unref (layout);
  pango_font_description_free (font);
}

void
wg_placeholder_paint (const char *name, GPtrArray *mips)
{
  WgImage *image = wg_image_new_rgba (SIDE, SIDE);

  /* Red and blue are about equal throughout, so Cairo's order of bytes does not matter. */
  for (int i = 0; i < SIDE * SIDE; i++)
    image->colours[i] = (i % SIDE / SQUARE + i / SIDE / SQUARE) % 2 ? WG_RGB (150, 146, 150)
                                                                    : WG_RGB (132, 128, 132);

  cairo_surface_t *surface = cairo_image_surface_create_for_data (
      (guchar *) image->colours, CAIRO_FORMAT_ARGB32, SIDE, SIDE, SIDE * sizeof (WgColour));
  cairo_t *cairo = cairo_create (surface);
  write_name (cairo, name);
  cairo_destroy (cairo);
  cairo_surface_destroy (surface);

  g_ptr_array_add (mips, image);
  wg_mip_chain_complete (mips);
}
