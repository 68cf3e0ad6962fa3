#include "config.h"

#include "app/wg-compat.h"

#include <glib/gi18n.h>

typedef struct
{
  GWeakRef widget;
  WgChosenFunc chosen;
} Choice;

G_GNUC_BEGIN_IGNORE_DEPRECATIONS

static void
on_response (GtkFileChooser *chooser, int response, Choice *choice)
{
  g_autoptr (GtkWidget) widget = g_weak_ref_get (&choice->widget);
  g_autoptr (GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;

  if (widget != NULL && file != NULL && g_file_peek_path (file) != NULL)
    choice->chosen (widget, g_file_peek_path (file));
  g_weak_ref_clear (&choice->widget);
  g_free (choice);
  g_object_unref (chooser);
}

void
wg_compat_choose (
    GtkWidget *widget, WgChooseKind kind, const char *title, const char *name, WgChosenFunc chosen)
{
  static const GtkFileChooserAction actions[] = { GTK_FILE_CHOOSER_ACTION_OPEN,
                                                  GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                                  GTK_FILE_CHOOSER_ACTION_SAVE };
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (title, GTK_WINDOW (gtk_widget_get_root (widget)), actions[kind],
                                   kind == WG_CHOOSE_FOLDER ? _ ("_Select") : NULL, NULL);
  Choice *choice = g_new0 (Choice, 1);

  g_weak_ref_init (&choice->widget, widget);
  choice->chosen = chosen;
  if (kind == WG_CHOOSE_SAVE && name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  g_signal_connect (chooser, "response", G_CALLBACK (on_response), choice);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
wg_compat_show_about (GtkWindow *parent)
{
  adw_show_about_window (parent, "application-name", "Waterglass", "application-icon", WG_APP_ID,
                         "version", WG_VERSION, "developer-name", _ ("The Waterglass contributors"),
                         "comments", _ ("Inspect the textures and water inside game files"),
                         "license-type", GTK_LICENSE_MIT_X11, NULL);
}

GdkRGBA
wg_compat_get_colour (GtkWidget *widget)
{
  GdkRGBA colour;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &colour);
  return colour;
}

G_GNUC_END_IGNORE_DEPRECATIONS

void
wg_compat_scroll_to (GtkWidget *view, guint position)
{
  /* A column view's list is its last child. gtk_column_view_scroll_to () is GTK 4.12. */
  gtk_widget_activate_action (GTK_IS_COLUMN_VIEW (view) ? gtk_widget_get_last_child (view) : view,
                              "list.scroll-to-item", "u", position);
}

/* GTK 4.8 goes on taking the clicks where a hidden handle last was. */
void
wg_compat_mind_paned_handle (GtkWidget *pane)
{
  g_autoptr (GListModel) controllers =
      gtk_widget_observe_controllers (gtk_widget_get_ancestor (pane, GTK_TYPE_PANED));

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_GESTURE_DRAG (controller))
        gtk_event_controller_set_propagation_phase (
            controller, gtk_widget_get_visible (pane) ? GTK_PHASE_CAPTURE : GTK_PHASE_NONE);
    }
}
