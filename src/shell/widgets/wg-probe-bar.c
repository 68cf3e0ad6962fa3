#include "shell/widgets/wg-probe-bar.h"

#include "shell/widgets/wg-widgets.h"

struct _WgProbeBar
{
  AdwBin parent_instance;
  GtkLabel *label;
  WgViewport *viewport;
  const char *hint;
};

G_DEFINE_FINAL_TYPE (WgProbeBar, wg_probe_bar, ADW_TYPE_BIN)

static void
append (GString *text, PangoAttrList *attributes, const char *part, PangoAttribute *attribute)
{
  attribute->start_index = text->len;
  attribute->end_index = g_string_append (text, part)->len;
  pango_attr_list_insert (attributes, attribute);
}

static void
update (WgProbeBar *self)
{
  enum
  {
    DIM = 0xB000
  };
  g_auto (GStrv) line = wg_viewport_probe (self->viewport);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  if (line[0] == NULL)
    append (text, attributes, self->hint, pango_attr_foreground_alpha_new (DIM));
  for (guint i = 0; line[i] != NULL; i += 2)
    {
      append (g_string_append (text, i > 0 ? "   " : ""), attributes, line[i],
              pango_attr_foreground_alpha_new (DIM));
      append (g_string_append_c (text, ' '), attributes, line[i + 1],
              pango_attr_weight_new (PANGO_WEIGHT_BOLD));
    }
  if (g_str_equal (gtk_label_get_text (self->label), text->str))
    return;
  gtk_label_set_text (self->label, text->str);
  gtk_label_set_attributes (self->label, attributes);
  /* The probe is all that a screen reader can be told of a picture. */
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->viewport),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text->str, -1);
}

void
wg_probe_bar_set_hint (WgProbeBar *self, const char *hint)
{
  g_return_if_fail (WG_IS_PROBE_BAR (self));

  self->hint = hint;
  update (self);
}

void
wg_probe_bar_follow (WgProbeBar *self, WgViewport *viewport, const char *hint)
{
  g_return_if_fail (WG_IS_PROBE_BAR (self));

  self->viewport = viewport;
  g_signal_connect_object (viewport, "probe-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  wg_probe_bar_set_hint (self, hint);
}

const char *
wg_probe_bar_get_text (WgProbeBar *self)
{
  g_return_val_if_fail (WG_IS_PROBE_BAR (self), NULL);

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
  /* Merely not focusable, a selectable label would swallow Tab. */
  gtk_widget_set_can_focus (GTK_WIDGET (self->label), FALSE);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->label));
}
