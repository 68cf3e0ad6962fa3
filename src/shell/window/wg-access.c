#include "shell/window/wg-access.h"

#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

static gboolean
is_row (GtkWidget *widget)
{
  return GTK_IS_LIST_VIEW (gtk_widget_get_parent (widget)) ||
         GTK_IS_GRID_VIEW (gtk_widget_get_parent (widget));
}

/* The row that holds the focus, or NULL. */
static GtkWidget *
find_row (GtkWindow *window)
{
  for (GtkWidget *widget = gtk_window_get_focus (window); widget != NULL && !GTK_IS_NATIVE (widget);
       widget = gtk_widget_get_parent (widget))
    if (is_row (widget))
      return widget;
  return NULL;
}

static void
enter_list (GtkWidget *list)
{
  GtkWidget *first = NULL;

  for (GtkWidget *row = gtk_widget_get_first_child (list); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      if (!gtk_widget_get_mapped (row))
        continue;
      if ((gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED) &&
          gtk_widget_grab_focus (row))
        return;
      first = first ?: row;
    }
  if (first != NULL)
    gtk_widget_grab_focus (first);
}

static void
on_move_focus (GtkWindow *window, GtkDirectionType direction)
{
  GtkWidget *row = find_row (window), *left = row != NULL ? gtk_widget_get_parent (row) : NULL;

  if (direction != GTK_DIR_TAB_FORWARD && direction != GTK_DIR_TAB_BACKWARD)
    return;
  g_signal_stop_emission_by_name (window, "move-focus");
  /* A row may have controls of its own. */
  if (row != NULL && gtk_widget_child_focus (row, direction))
    return;
  if (left != NULL)
    gtk_widget_set_can_focus (left, FALSE);
  GTK_WIDGET_GET_CLASS (window)->move_focus (GTK_WIDGET (window), direction);
  if (left != NULL)
    gtk_widget_set_can_focus (left, TRUE);
  if (find_row (window) != NULL)
    enter_list (gtk_widget_get_parent (find_row (window)));
}

/* A GtkPaned would look for the focus inside itself, to remember it, and warn that it has left. */
static void
clear_focus_child (GtkWidget *widget)
{
  if (GTK_IS_PANED (widget))
    GTK_WIDGET_CLASS (g_type_class_peek (GTK_TYPE_WIDGET))->set_focus_child (widget, NULL);
  else
    gtk_widget_set_focus_child (widget, NULL);
}

/* When a list drops the row that has the focus, GTK 4.8 leaves the way to that list marked as the
 * way to the focus. Tab would then start from there, or go nowhere. */
static void
on_focus_moved (GtkWindow *window, GParamSpec *spec, GWeakRef *last_list)
{
  g_autoptr (GtkWidget) list = g_weak_ref_get (last_list);
  GtkWidget *focus = gtk_window_get_focus (window), *row = focus;

  for (GtkWidget *widget = list; widget != NULL && gtk_widget_get_parent (widget) != NULL;
       widget = gtk_widget_get_parent (widget))
    if (gtk_widget_get_focus_child (gtk_widget_get_parent (widget)) == widget &&
        (focus == NULL || (focus != widget && !gtk_widget_is_ancestor (focus, widget))))
      clear_focus_child (gtk_widget_get_parent (widget));
  while (row != NULL && !is_row (row))
    row = gtk_widget_get_parent (row);
  g_weak_ref_set (last_list, row != NULL ? gtk_widget_get_parent (row) : NULL);
}

static void
free_weak_ref (gpointer reference, GClosure *closure)
{
  g_weak_ref_clear (reference);
  g_free (reference);
}

static GtkWidget *
find_label (GtkWidget *widget)
{
  GtkWidget *found = GTK_IS_LABEL (widget) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_label (child);
  return found;
}

static void
name_after (GtkWidget *widget, GtkWidget *namer)
{
  if (namer != NULL)
    gtk_accessible_update_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                    namer, NULL, -1);
}

static gboolean
on_any_map (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget *widget = g_value_get_object (values), *parent = gtk_widget_get_parent (widget);

  if (GTK_IS_STACK (parent))
    for (GtkWidget *page = gtk_widget_get_first_child (parent); page != NULL;
         page = gtk_widget_get_next_sibling (page))
      gtk_accessible_update_state (GTK_ACCESSIBLE (page), GTK_ACCESSIBLE_STATE_HIDDEN,
                                   page != widget, -1);
  if (is_row (widget) || G_OBJECT_TYPE (widget) == GTK_TYPE_LIST_BOX_ROW)
    name_after (widget, find_label (widget));
  else if (GTK_IS_COLUMN_VIEW (parent) || (GTK_IS_BUTTON (widget) && GTK_IS_DROP_DOWN (parent)))
    name_after (widget, parent);
  else if (GTK_IS_LIST_BOX (widget) &&
           gtk_widget_get_ancestor (widget, ADW_TYPE_PREFERENCES_GROUP) != NULL)
    name_after (widget, find_label (gtk_widget_get_ancestor (widget, ADW_TYPE_PREFERENCES_GROUP)));
  else if (GTK_IS_PANED (widget))
    wg_widgets_set_label (widget, _ ("Divider"));
  return TRUE;
}

void
wg_access_attach (GtkWindow *window)
{
  static gulong hook;

  if (hook == 0)
    hook = g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, on_any_map,
                                       NULL, NULL);
  g_signal_connect (window, "move-focus", G_CALLBACK (on_move_focus), NULL);
  g_signal_connect_data (window, "notify::focus-widget", G_CALLBACK (on_focus_moved),
                         g_new0 (GWeakRef, 1), free_weak_ref, 0);
}
