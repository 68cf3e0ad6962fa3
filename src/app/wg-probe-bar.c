#include "app/wg-probe-bar.h"

#include "app/wg-widgets.h"

struct _WgProbeBar
{
  AdwBin parent_instance;
  GtkLabel *label;
  WgViewport *viewport;
  const char *hint;
};

G_DEFINE_FINAL_TYPE (WgProbeBar, wg_probe_bar, ADW_TYPE_BIN)

static void
update (WgProbeBar *self)
{
  g_auto (GStrv) line = wg_viewport_probe (self->viewport);
  g_autoptr (GString) markup = g_string_new (NULL);

  for (guint i = 0; line[i] != NULL; i += 2)
    {
      g_autofree char *part = g_markup_printf_escaped ("%s<span alpha='65%%'>%s</span> <b>%s</b>",
                                                       i > 0 ? "   " : "", line[i], line[i + 1]);
      g_string_append (markup, part);
    }

  g_autofree char *hint =
      line[0] == NULL ? g_markup_printf_escaped ("<span alpha='65%%'>%s</span>", self->hint) : NULL;
  if (!g_str_equal (gtk_label_get_label (self->label), hint ?: markup->str))
    gtk_label_set_markup (self->label, hint ?: markup->str);
}

void
wg_probe_bar_set_hint (WgProbeBar *self, const char *hint)
{
  self->hint = hint;
  update (self);
}

void
wg_probe_bar_follow (WgProbeBar *self, WgViewport *viewport, const char *hint)
{
  self->viewport = viewport;
  g_signal_connect_object (viewport, "probe-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  wg_probe_bar_set_hint (self, hint);
}

const char *
wg_probe_bar_get_text (WgProbeBar *self)
{
  return gtk_label_get_text (self->label);
}

static void
wg_probe_bar_class_init (WgProbeBarClass *class)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "probe-bar");
}

static void
wg_probe_bar_init (WgProbeBar *self)
{
  self->label = GTK_LABEL (wg_widgets_new_label (NULL, "numeric", 0));
  gtk_label_set_selectable (self->label, TRUE);
  gtk_widget_set_focusable (GTK_WIDGET (self->label), FALSE);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->label));
}
