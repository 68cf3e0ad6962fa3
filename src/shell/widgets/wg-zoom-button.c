#include "shell/widgets/wg-zoom-button.h"

#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgZoomButton
{
  AdwBin parent_instance;
  GtkMenuButton *button;
};

G_DEFINE_FINAL_TYPE (WgZoomButton, wg_zoom_button, ADW_TYPE_BIN)

static void
update (WgZoomButton *self, WgViewport *viewport)
{
  double zoom = wg_viewport_get_zoom (viewport);
  g_autofree char *text = g_strdup_printf (_ ("%.0f%%"), 100 * zoom);

  gtk_widget_set_visible (GTK_WIDGET (self), zoom > 0);
  if (g_strcmp0 (gtk_menu_button_get_label (self->button), text) != 0)
    gtk_menu_button_set_label (self->button, text);
}

void
wg_zoom_button_follow (WgZoomButton *self, WgViewport *viewport)
{
  g_return_if_fail (WG_IS_ZOOM_BUTTON (self));

  g_signal_connect_object (viewport, "zoom-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

static void
wg_zoom_button_class_init (WgZoomButtonClass *class)
{
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (class), WG_UI ("zoom-button"));
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (class), WgZoomButton, button);
}

static void
wg_zoom_button_init (WgZoomButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
