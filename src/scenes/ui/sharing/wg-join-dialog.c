#include "scenes/ui/sharing/wg-join-dialog.h"

#include "base/wg-limits.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgJoinDialog
{
  AdwWindow parent_instance;
  GtkWidget *join, *address, *message, *progress;
};

G_DEFINE_FINAL_TYPE (WgJoinDialog, wg_join_dialog, ADW_TYPE_WINDOW)

static void
show (WgJoinDialog *self, const char *text, const char *style, gboolean is_busy, double fraction)
{
  gboolean is_empty = *gtk_editable_get_text (GTK_EDITABLE (self->address)) == '\0';

  wg_widgets_set_text (self->message, text);
  gtk_widget_set_css_classes (self->message, (const char *[]){ style, NULL });
  wg_widgets_set_class (self->address, "error", g_strcmp0 (style, "error") == 0);
  gtk_editable_set_editable (GTK_EDITABLE (self->address), !is_busy);
  gtk_widget_set_sensitive (self->join, !is_busy && !is_empty);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress), fraction);
  gtk_widget_set_visible (self->progress, fraction < 1);
}

static void
on_typed (WgJoinDialog *self)
{
  g_autofree char *most = g_format_size_full (WG_MAX_RECEIVED_BYTES, G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *text =
      g_strdup_printf (_ ("What arrives is kept in a new folder of its own, up to %s."), most);

  show (self, text, "dim-label", FALSE, 1);
}

static void
on_join (WgJoinDialog *self)
{
  g_autofree char *address = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->address)));

  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->address));
  gtk_widget_activate_action (GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self))),
                              "win.join", "s", address);
}

void
wg_join_dialog_set_address (WgJoinDialog *self, const char *address)
{
  g_return_if_fail (WG_IS_JOIN_DIALOG (self));

  if (g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self->address)), address))
    return;
  gtk_editable_set_text (GTK_EDITABLE (self->address), address);
  gtk_editable_select_region (GTK_EDITABLE (self->address), 0, -1);
}

void
wg_join_dialog_show_progress (WgJoinDialog *self, const char *text, double fraction)
{
  g_return_if_fail (WG_IS_JOIN_DIALOG (self));

  show (self, text, NULL, TRUE, fraction);
}

void
wg_join_dialog_show_failure (WgJoinDialog *self, const char *text)
{
  g_return_if_fail (WG_IS_JOIN_DIALOG (self));

  show (self, text, "error", FALSE, 1);
}

WgJoinDialog *
wg_join_dialog_new (GtkWindow *parent)
{
  return g_object_new (WG_TYPE_JOIN_DIALOG, "transient-for", parent, NULL);
}

static void
wg_join_dialog_class_init (WgJoinDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("join-dialog"));
  gtk_widget_class_bind_template_child (widget_class, WgJoinDialog, join);
  gtk_widget_class_bind_template_child (widget_class, WgJoinDialog, address);
  gtk_widget_class_bind_template_child (widget_class, WgJoinDialog, message);
  gtk_widget_class_bind_template_child (widget_class, WgJoinDialog, progress);
  gtk_widget_class_bind_template_callback (widget_class, on_join);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
}

static void
wg_join_dialog_init (WgJoinDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  on_typed (self);
}
