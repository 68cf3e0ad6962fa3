#include "shell/widgets/wg-node-menu.h"

#include "shell/wg-workspace.h"
#include "shell/widgets/wg-widgets.h"

/* GTK would leave the focus on the menu's owner. */
static void
on_closed (GtkWidget *popover)
{
  g_autoptr (GtkWidget) row = g_object_steal_data (G_OBJECT (popover), "row");

  if (row != NULL && gtk_widget_get_mapped (row))
    gtk_widget_grab_focus (row);
}

static GtkPopover *
get_popover (GtkWidget *list)
{
  GtkWidget *popover = g_object_get_data (G_OBJECT (list), "menu");

  if (popover == NULL)
    {
      g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (WG_UI ("node-menu"));

      g_menu_append_section (
          G_MENU (gtk_builder_get_object (builder, "formats")), NULL,
          G_MENU_MODEL (wg_workspace_get_export_menu (wg_workspace_find (list))));
      popover =
          gtk_popover_menu_new_from_model (G_MENU_MODEL (gtk_builder_get_object (builder, "menu")));
      g_object_set (popover, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
      gtk_widget_set_parent (popover, g_object_get_data (G_OBJECT (list), "menu-owner"));
      g_signal_connect (popover, "closed", G_CALLBACK (on_closed), NULL);
      g_object_set_data (G_OBJECT (list), "menu", popover);
    }
  return GTK_POPOVER (popover);
}

/* The point is in the coordinates of `widget`, which is in the row that the menu is for. */
static gboolean
pop_up (GtkWidget *list, GtkWidget *widget, graphene_point_t point)
{
  GtkListItem *row = widget != NULL ? wg_widgets_find_row (widget) : NULL;
  graphene_point_t place;

  if (row == NULL || !gtk_widget_compute_point (
                         widget, g_object_get_data (G_OBJECT (list), "menu-owner"), &point, &place))
    return FALSE;
  if (!gtk_list_item_get_selected (row))
    gtk_widget_activate_action (list, "list.select-item", "(ubb)", gtk_list_item_get_position (row),
                                FALSE, FALSE);
  g_object_set_data_full (G_OBJECT (get_popover (list)), "row",
                          g_object_ref (gtk_widget_get_parent (gtk_list_item_get_child (row))),
                          g_object_unref);
  gtk_popover_set_pointing_to (get_popover (list), &(GdkRectangle){ place.x, place.y, 1, 1 });
  gtk_popover_popup (get_popover (list));
  return TRUE;
}

static void
on_long_press (GtkGesture *gesture, double x, double y, GtkWidget *list)
{
  GtkWidget *widget = gtk_widget_pick (list, x, y, GTK_PICK_DEFAULT);
  graphene_point_t point;

  if (widget != NULL &&
      gtk_widget_compute_point (list, widget, &GRAPHENE_POINT_INIT (x, y), &point) &&
      pop_up (list, widget, point))
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_right_click (GtkGesture *gesture, int n_presses, double x, double y, GtkWidget *list)
{
  on_long_press (gesture, x, y, list);
}

static gboolean
on_menu_key (GtkWidget *list, GVariant *arguments, gpointer data)
{
  GtkWidget *row = gtk_widget_get_focus_child (list);

  return row != NULL && pop_up (list, row,
                                GRAPHENE_POINT_INIT (gtk_widget_get_width (row) / 2.0F,
                                                     gtk_widget_get_height (row) / 2.0F));
}

void
wg_node_menu_attach (GtkWidget *list, GtkBox *owner)
{
  g_return_if_fail (GTK_IS_LIST_BASE (list) && GTK_IS_BOX (owner));

  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL),
                     *hold = g_object_new (GTK_TYPE_GESTURE_LONG_PRESS, "touch-only", TRUE, NULL),
                     *keys = gtk_shortcut_controller_new ();

  g_object_set_data (G_OBJECT (list), "menu-owner", owner);
  g_signal_connect (click, "pressed", G_CALLBACK (on_right_click), list);
  g_signal_connect (hold, "pressed", G_CALLBACK (on_long_press), list);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("Menu|<Shift>F10"),
                        gtk_callback_action_new (on_menu_key, NULL, NULL)));
  gtk_widget_add_controller (list, click);
  gtk_widget_add_controller (list, hold);
  gtk_widget_add_controller (list, keys);
}
