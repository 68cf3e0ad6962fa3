#include "shell/window/wg-window-panes.h"

#include "shell/wg-compat.h"
#include "shell/wg-settings.h"

#define LARGEST_PANE 4096
#define HANDLE 1

static const struct
{
  const char *action;
  const char *size_option;
  int size;
} panes[] = {
  [WG_PANE_TREE] = { "show-tree", "tree-width", 340 },
  [WG_PANE_FIELDS] = { "show-fields", "fields-width", 446 },
  [WG_PANE_HEX] = { "show-hex", "hex-height", 0 },
};

static const struct
{
  const char *name;
  gboolean shown[WG_N_PANES];
} layouts[] = {
  [WG_LAYOUT_WIDE] = { "wide", { TRUE, FALSE, FALSE } },
  [WG_LAYOUT_PICTURE] = { "picture", { TRUE, TRUE, FALSE } },
  [WG_LAYOUT_DATA] = { "data", { TRUE, TRUE, TRUE } },
  [WG_LAYOUT_TABLE] = { "table", { TRUE, FALSE, TRUE } },
  [WG_LAYOUT_WHOLE] = { "whole", { FALSE, FALSE, FALSE } },
};

/* The tree is how one gets from one layout to another, so all that have it share one choice. */
static WgLayout
get_chooser (WgPane pane, WgLayout layout)
{
  return pane == WG_PANE_TREE && layouts[layout].shown[pane] ? WG_LAYOUT_WIDE : layout;
}

static char *
name_option (WgPane pane, WgLayout layout)
{
  return g_strconcat (panes[pane].action, "-", layouts[layout].name, NULL);
}

static GtkPaned *
get_paned (WgWindowPanes *self, WgPane pane)
{
  return GTK_PANED (gtk_widget_get_parent (self->widgets[pane]));
}

static int
get_wanted_size (WgPane pane)
{
  g_autoptr (GVariant) size =
      wg_settings_dup_option (panes[pane].size_option, G_VARIANT_TYPE_INT32);

  return size != NULL && g_variant_get_int32 (size) > 0 && g_variant_get_int32 (size) < LARGEST_PANE
             ? g_variant_get_int32 (size)
             : panes[pane].size;
}

/* What a pane shares with the page. It is needed before their GtkPaned is first laid out. */
static int
get_room (WgWindowPanes *self, WgPane pane)
{
  GtkWidget *tree = self->widgets[WG_PANE_TREE];

  if (pane == WG_PANE_HEX)
    return gtk_widget_get_height (self->area) - HANDLE;
  return gtk_widget_get_width (self->area) - HANDLE -
         (gtk_widget_get_visible (tree)
              ? gtk_paned_get_position (get_paned (self, WG_PANE_TREE)) + HANDLE
              : 0);
}

static void
store_size (GtkPaned *paned, GParamSpec *spec, WgWindowPanes *self)
{
  int position = gtk_paned_get_position (paned), least, most;
  gboolean is_set;

  g_object_get (paned, "position-set", &is_set, "min-position", &least, "max-position", &most,
                NULL);
  if (self->restoring != 0 || gtk_widget_get_width (self->area) != self->width)
    return;
  /* At a limit, it may be a small window that squeezed the pane, and not the user. */
  for (WgPane pane = 0; pane < WG_N_PANES && is_set && position > least && position < most; pane++)
    if (gtk_widget_get_mapped (self->widgets[pane]) && paned == get_paned (self, pane))
      wg_settings_set_option (
          panes[pane].size_option,
          g_variant_new_int32 (pane == WG_PANE_TREE ? position : get_room (self, pane) - position));
}

static void
apply_size (WgWindowPanes *self, WgPane pane)
{
  int size = get_wanted_size (pane);

  if (size > 0 && (pane == WG_PANE_TREE || get_room (self, pane) > 0))
    gtk_paned_set_position (get_paned (self, pane),
                            pane == WG_PANE_TREE ? size : MAX (0, get_room (self, pane) - size));
}

/* Left to itself, a GtkPaned would give the pane only its least size. */
static void
size_once (WgWindowPanes *self, WgPane pane)
{
  gboolean is_set;

  g_object_get (get_paned (self, pane), "position-set", &is_set, NULL);
  if (!is_set)
    apply_size (self, pane);
}

/* A small window squeezes the panes, and a GtkPaned would leave them so. */
static gboolean
restore_sizes (GtkWidget *area, GdkFrameClock *clock, gpointer data)
{
  WgWindowPanes *self = data;

  for (WgPane pane = 0; pane < WG_N_PANES; pane++)
    if (gtk_widget_get_visible (self->widgets[pane]))
      apply_size (self, pane);
  self->width = gtk_widget_get_width (area);
  self->restoring = 0;
  return G_SOURCE_REMOVE;
}

static void
on_room_changed (WgWindowPanes *self)
{
  if (self->restoring != 0 || gtk_widget_get_width (self->area) == self->width)
    return;
  self->restoring = gtk_widget_add_tick_callback (self->area, restore_sizes, self, NULL);
}

/* For a file that has opened before the window was first laid out. */
static gboolean
size_when_laid_out (GtkWidget *area, GdkFrameClock *clock, gpointer data)
{
  WgWindowPanes *self = data;

  for (WgPane pane = 0; pane < WG_N_PANES; pane++)
    if (gtk_widget_get_visible (self->widgets[pane]))
      {
        size_once (self, pane);
        /* A GtkPaned asks only to be allocated again. If a scrollbar then appears inside it,
         * GTK 4.8 leaves its ancestors without an allocation for that frame. */
        gtk_widget_queue_resize (GTK_WIDGET (get_paned (self, pane)));
      }
  return gtk_widget_get_width (area) == 0;
}

static void
follow_pane (GtkWidget *widget, GParamSpec *spec, WgWindowPanes *self)
{
  gboolean visible = gtk_widget_get_visible (widget);
  WgPane pane = 0;

  while (self->widgets[pane] != widget)
    pane++;
  wg_compat_mind_paned_handle (widget);
  if (visible)
    size_once (self, pane);

  WgLayout layout = get_chooser (pane, self->layout);
  g_autofree char *option = name_option (pane, layout);
  if (self->shown[layout][pane] != visible)
    wg_settings_set_option (option, g_variant_new_boolean (visible));
  self->shown[layout][pane] = visible;
}

void
wg_window_panes_set_layout (WgWindowPanes *self, WgLayout layout)
{
  g_return_if_fail (self != NULL);

  self->layout = layout;
  for (WgPane pane = 0; pane < WG_N_PANES; pane++)
    gtk_widget_set_visible (self->widgets[pane], self->shown[get_chooser (pane, layout)][pane]);
}

void
wg_window_panes_attach (WgWindowPanes *self, GActionMap *actions)
{
  g_return_if_fail (self != NULL);

  size_once (self, WG_PANE_TREE);
  g_signal_connect_swapped (get_paned (self, WG_PANE_TREE), "notify::max-position",
                            G_CALLBACK (on_room_changed), self);
  gtk_widget_add_tick_callback (self->area, size_when_laid_out, self, NULL);
  for (WgPane pane = 0; pane < WG_N_PANES; pane++)
    {
      g_autoptr (GPropertyAction) action =
          g_property_action_new (panes[pane].action, self->widgets[pane], "visible");

      for (WgLayout layout = 0; layout < WG_N_LAYOUTS; layout++)
        {
          g_autofree char *option = name_option (pane, layout);
          g_autoptr (GVariant) stored = wg_settings_dup_option (option, G_VARIANT_TYPE_BOOLEAN);

          self->shown[layout][pane] =
              stored != NULL ? g_variant_get_boolean (stored) : layouts[layout].shown[pane];
        }
      g_signal_connect (self->widgets[pane], "notify::visible", G_CALLBACK (follow_pane), self);
      g_signal_connect (get_paned (self, pane), "notify::position", G_CALLBACK (store_size), self);
      g_action_map_add_action (actions, G_ACTION (action));
    }
}
