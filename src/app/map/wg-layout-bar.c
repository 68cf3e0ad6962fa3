#include "app/map/wg-layout-bar.h"

#include "app/wg-widgets.h"

#include <glib/gi18n.h>
#include <inttypes.h>

struct _WgLayoutBar
{
  GtkBox parent_instance;
  GtkEditable *layout;
  GtkMenuButton *strides;
  GtkSpinButton *skip;

  const WgInspection *inspection;
  gboolean filling;
};

G_DEFINE_FINAL_TYPE (WgLayoutBar, wg_layout_bar, GTK_TYPE_BOX)

static guint changed_signal;

static const WgRecordLayout *
get_known_layout (WgLayoutBar *self)
{
  return self->inspection->map.table != NULL ? self->inspection->map.table->layout : NULL;
}

guint64
wg_layout_bar_get_skip (WgLayoutBar *self)
{
  return gtk_spin_button_get_value (self->skip);
}

WgTable *
wg_layout_bar_make_table (WgLayoutBar *self, GError **error)
{
  const WgMapContent *map = &self->inspection->map;
  const WgRecordLayout *known = get_known_layout (self);
  const char *text = gtk_editable_get_text (self->layout);
  guint64 skip = wg_layout_bar_get_skip (self);
  g_autoptr (WgRecordLayout) layout =
      *text != '\0' ? wg_record_layout_parse (text, map->bsp->family->big_endian, error) : NULL;
  gboolean is_wrong = *text != '\0' && layout == NULL;

  wg_widgets_set_class (GTK_WIDGET (self->layout), "error", is_wrong);
  if (is_wrong)
    return NULL;

  gboolean is_guess =
      layout != NULL && (known == NULL || !g_str_equal (layout->text, known->text) || skip > 0);
  g_object_set (self->layout, "secondary-icon-name", is_guess ? "edit-undo-symbolic" : NULL,
                "secondary-icon-tooltip-text", is_guess ? _ ("Forget This Guess") : NULL, NULL);
  if (is_guess)
    return wg_table_new_records (&self->inspection->bytes, layout, skip);
  return known != NULL ? wg_table_ref (map->table) : NULL;
}

static void
on_changed (WgLayoutBar *self)
{
  if (!self->filling && self->inspection != NULL)
    g_signal_emit (self, changed_signal, 0);
}

static void
fill (WgLayoutBar *self, const WgRecordLayout *layout, guint64 skip)
{
  self->filling = TRUE;
  gtk_spin_button_set_range (self->skip, 0, self->inspection->bytes.size);
  gtk_spin_button_set_value (self->skip, skip);
  gtk_editable_set_text (self->layout, layout != NULL ? layout->text : "");
  self->filling = FALSE;
}

void
wg_layout_bar_show (WgLayoutBar *self, const WgInspection *inspection, gboolean is_new)
{
  self->inspection = inspection;
  if (is_new)
    fill (self, inspection->map.guess ?: get_known_layout (self),
          inspection->map.guess != NULL ? inspection->map.guess_skip : 0);
}

void
wg_layout_bar_set_text (WgLayoutBar *self, const char *text)
{
  gtk_editable_set_text (self->layout, text);
}

void
wg_layout_bar_forget (WgLayoutBar *self)
{
  if (self->inspection == NULL)
    return;
  fill (self, get_known_layout (self), 0);
  on_changed (self);
}

static void
fill_strides_menu (GtkMenuButton *button, gpointer data)
{
  WgLayoutBar *self = data;

  if (self->inspection == NULL)
    return;

  guint64 size = self->inspection->bytes.size - wg_layout_bar_get_skip (self);
  g_autoptr (GArray) strides = wg_record_layout_list_strides (size);
  g_autoptr (GMenu) menu = g_menu_new ();
  for (guint i = 0; i < strides->len; i++)
    {
      guint stride = g_array_index (strides, guint, i);
      g_autofree char *label =
                          g_strdup_printf (_ ("Stride %u, count %" PRIu64), stride, size / stride),
                      *action = g_strdup_printf ("table.layout::%u", stride);

      g_menu_append (menu, label, action);
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
wg_layout_bar_class_init (WgLayoutBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  changed_signal = g_signal_new ("changed", WG_TYPE_LAYOUT_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("layout-bar"));
  gtk_widget_class_bind_template_child (widget_class, WgLayoutBar, layout);
  gtk_widget_class_bind_template_child (widget_class, WgLayoutBar, strides);
  gtk_widget_class_bind_template_child (widget_class, WgLayoutBar, skip);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, wg_layout_bar_forget);
}

static void
wg_layout_bar_init (WgLayoutBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->strides, fill_strides_menu, self, NULL);
}
