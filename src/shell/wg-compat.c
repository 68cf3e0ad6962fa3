#include "shell/wg-compat.h"

GtkWidget *
wg_compat_new_colour_button (const char *title)
{
#if GTK_CHECK_VERSION(4, 10, 0)
  GtkWidget *button =
      gtk_color_dialog_button_new (g_object_new (GTK_TYPE_COLOR_DIALOG, "title", title, NULL));
#else
  GtkWidget *button = g_object_new (GTK_TYPE_COLOR_BUTTON, "title", title, "use-alpha", TRUE, NULL);
#endif

  /* It is the button inside that takes the focus. */
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_first_child (button)),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  return button;
}

GdkRGBA
wg_compat_get_colour (GtkWidget *widget)
{
  GdkRGBA colour;

#if GTK_CHECK_VERSION(4, 10, 0)
  gtk_widget_get_color (widget, &colour);
#else
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &colour);
#endif
  return colour;
}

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
