#include "shell/window/wg-window-actions.h"

#include "base/wg-sandbox.h"
#include "shell/wg-compat.h"
#include "shell/wg-opening.h"
#include "shell/window/wg-shortcuts.h"

#include <glib/gi18n.h>

static WgSelection *
get_selection (gpointer window)
{
  return wg_workspace_get_selection (wg_workspace_find (window));
}

static void
open_path (gpointer window, const char *path)
{
  wg_open_paths (wg_workspace_find (window), (const char *const[]){ path, NULL }, NULL, NULL);
}

/* The parameter is a path or a URI. */
static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (g_variant_get_string (parameter, NULL));

  if (g_file_peek_path (file) != NULL)
    open_path (window, g_file_peek_path (file));
}

static void
on_open_file (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  wg_compat_choose (window, WG_CHOOSE_FILE, _ ("Open File"), NULL, open_path);
}

static void
on_open_folder (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  wg_compat_choose (window, WG_CHOOSE_FOLDER, _ ("Open Game Folder"), NULL, open_path);
}

static void
on_open_sample (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  wg_open_sample (wg_workspace_find (window), NULL);
}

static void
on_reload (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  wg_selection_reload (get_selection (window));
}

static void
use_root (gpointer window, const char *folder)
{
  g_autofree char *real = wg_sandbox_resolve (folder);

  wg_selection_reload_in (get_selection (window), real);
}

static void
on_root (GSimpleAction *action, GVariant *folder, gpointer window)
{
  if (folder != NULL)
    use_root (window, g_variant_get_string (folder, NULL));
  else
    wg_compat_choose (window, WG_CHOOSE_FOLDER, _ ("Choose the Game’s Folder"), NULL, use_root);
}

static void
on_replacements (GSimpleAction *action, GVariant *state, gpointer window)
{
  g_simple_action_set_state (action, state);
  wg_selection_set_replacing (get_selection (window), g_variant_get_boolean (state));
}

/* The parameter is a NODE as on the command line, inside the first thing that was opened, or ""
 * for that itself. */
static void
on_select (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GPtrArray) roots =
      wg_document_list_roots (wg_selection_get_document (get_selection (window)));
  const char *key = g_variant_get_string (parameter, NULL);
  g_autoptr (WgAddress) address =
      wg_address_new (wg_node_get_info (roots->pdata[0])->file, *key != '\0' ? key : NULL);

  wg_selection_go_to_address (get_selection (window), address);
}

static void
on_select_none (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  WgViewport *viewport = wg_page_get_viewport (wg_page_find_current (window));

  if (viewport != NULL)
    wg_viewport_pick_nothing (viewport);
  wg_selection_select_bytes (get_selection (window), NULL);
}

static void
on_travel (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  wg_selection_travel (get_selection (window), wg_action_is_named (action, "back") ? -1 : 1);
}

static void
on_up (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  WgNode *parent = wg_node_get_parent (wg_selection_get_node (get_selection (window)));

  if (parent != NULL)
    wg_selection_go_to_node (get_selection (window), parent);
}

static void
on_zoom (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  WgViewport *viewport = wg_page_get_viewport (wg_page_find_current (window));

  if (viewport == NULL)
    return;
  if (wg_action_is_named (action, "zoom-fit") || wg_action_is_named (action, "zoom-actual"))
    wg_viewport_set_zoom (viewport, wg_action_is_named (action, "zoom-actual"));
  else
    wg_viewport_set_zoom (viewport, wg_zoom_step (wg_viewport_get_zoom (viewport),
                                                  wg_action_is_named (action, "zoom-in")));
}

static void
on_step_mip (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  WgWorkspace *workspace = wg_workspace_find (window);
  const WgPicture *picture = wg_selection_get_picture (get_selection (window));

  if (picture != NULL)
    wg_workspace_set (
        workspace, "mip",
        MIN (picture->texture->n_mips - 1, wg_workspace_get_settings (workspace)->mip +
                                               (wg_action_is_named (action, "next-mip") ? 1 : -1)));
}

static void
on_mouse_button (GtkGestureSingle *gesture, int presses, double x, double y, GtkWidget *window)
{
  enum
  {
    BUTTON_BACK = 8,
    BUTTON_FORWARD
  };
  guint button = gtk_gesture_single_get_current_button (gesture);

  if (button == BUTTON_BACK || button == BUTTON_FORWARD)
    gtk_widget_activate_action (window, button == BUTTON_BACK ? "win.back" : "win.forward", NULL);
}

static void
add_mouse_buttons (GtkWidget *window)
{
  GtkGesture *buttons = gtk_gesture_click_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (buttons), 0);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (buttons), GTK_PHASE_CAPTURE);
  g_signal_connect (buttons, "pressed", G_CALLBACK (on_mouse_button), window);
  gtk_widget_add_controller (window, GTK_EVENT_CONTROLLER (buttons));
}

void
wg_window_actions_add (GtkWidget *window)
{
  static const GActionEntry opening[] = { { "open", on_open, "s" },
                                          { "open-file", on_open_file },
                                          { "open-folder", on_open_folder },
                                          { "open-sample", on_open_sample } };
  static const GActionEntry browsing[] = {
    { "replacements", NULL, NULL, "false", on_replacements },
    { "reload", on_reload },
    { "choose-root", on_root },
    { "root-at", on_root, "s" },
    { "select", on_select, "s" },
    { "select-none", on_select_none },
    { "back", on_travel },
    { "forward", on_travel },
    { "up", on_up },
    { "zoom-in", on_zoom },
    { "zoom-out", on_zoom },
    { "zoom-fit", on_zoom },
    { "zoom-actual", on_zoom },
    { "previous-mip", on_step_mip },
    { "next-mip", on_step_mip },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), opening, G_N_ELEMENTS (opening), window);
  wg_workspace_add_document_actions (wg_workspace_find (window), browsing, G_N_ELEMENTS (browsing),
                                     window);
  add_mouse_buttons (window);
  wg_shortcuts_add (GTK_APPLICATION_WINDOW (window));
}
