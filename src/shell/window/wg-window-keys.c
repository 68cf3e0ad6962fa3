#include "shell/window/wg-window-keys.h"

typedef struct
{
  GtkWidget *widget;
  gboolean (*pressed) (gpointer widget, guint key);
  void (*released) (gpointer widget, guint key);
  GtkEventController *controller; /* the window's, while the widget is in one */
} WindowKeys;

static gboolean
on_window_key (WindowKeys *keys, guint key, guint code, GdkModifierType modifiers)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (keys->widget));

  return gtk_widget_get_mapped (keys->widget) && !(modifiers & (GDK_ALT_MASK | GDK_CONTROL_MASK)) &&
         !GTK_IS_EDITABLE (focus) &&
         (focus == NULL || gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) == NULL) &&
         keys->pressed (keys->widget, key);
}

static void
on_window_key_released (WindowKeys *keys, guint key)
{
  if (keys->released != NULL)
    keys->released (keys->widget, key);
}

static void
attach_window_keys (WindowKeys *keys)
{
  keys->controller = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (keys->controller, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys->controller, "key-pressed", G_CALLBACK (on_window_key), keys);
  g_signal_connect_swapped (keys->controller, "key-released", G_CALLBACK (on_window_key_released),
                            keys);
  gtk_widget_add_controller (GTK_WIDGET (gtk_widget_get_root (keys->widget)), keys->controller);
}

static void
detach_window_keys (WindowKeys *keys)
{
  gtk_widget_remove_controller (gtk_event_controller_get_widget (keys->controller),
                                keys->controller);
}

void
wg_window_keys_add (gpointer widget,
                    gboolean (*pressed) (gpointer widget, guint key),
                    void (*released) (gpointer widget, guint key))
{
  WindowKeys *keys = g_memdup2 (&(WindowKeys){ widget, pressed, released }, sizeof *keys);

  g_object_set_data_full (widget, "window-keys", keys, g_free);
  g_signal_connect_swapped (widget, "realize", G_CALLBACK (attach_window_keys), keys);
  g_signal_connect_swapped (widget, "unrealize", G_CALLBACK (detach_window_keys), keys);
}
