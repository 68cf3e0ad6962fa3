#include "shell/window/wg-shortcuts.h"

#include <glib/gi18n.h>

/* A row with no keys starts a group. Keys are separated by spaces, and only the first of a bound
 * row's are listed. A row with no action describes keys that a page or a pane handles itself. */
static const struct
{
  const char *title;
  const char *keys;
  const char *action;
} shortcuts[] = {
  { N_ ("General") },
  { N_ ("Open a file"), "<Control>o", "win.open-file" },
  { N_ ("Open a game folder"), "<Control><Shift>o", "win.open-folder" },
  { N_ ("Reload"), "F5", "win.reload" },
  { N_ ("Export"), "<Control>e", "win.export" },
  { N_ ("Copy the picture, or the bytes"), "<Control>c", "win.copy-picture" },
  { N_ ("Show DDS replacements"), "<Control>d", "win.replacements" },
  { N_ ("New window"), "<Control>n", "app.new-window" },
  { N_ ("Close the window"), "<Control>w", "window.close" },
  { N_ ("Help"), "F1", "app.help" },
  { N_ ("Keyboard shortcuts"), "<Control>question", "win.show-shortcuts" },
  { N_ ("Quit"), "<Control>q", "app.quit" },

  { N_ ("Getting Around") },
  { N_ ("Search, or find bytes in the hex pane"), "<Control>f", "win.focus-search" },
  { N_ ("Find next"), "F3", "win.find-next" },
  { N_ ("Find previous"), "<Shift>F3", "win.find-previous" },
  { N_ ("Go to an offset, texel, row or step"), "<Control>g", "win.focus-go-to" },
  { N_ ("Back"), "<Alt>Left", "win.back" },
  { N_ ("Forward"), "<Alt>Right", "win.forward" },
  { N_ ("Up"), "<Alt>Up", "win.up" },
  { N_ ("Show in the level"), "<Control>l", "win.show-in-level" },
  { N_ ("Open the menu of a row or a thumbnail"), "<Shift>F10" },
  { N_ ("Next view"), "<Control>Page_Down", "win.next-page" },
  { N_ ("Previous view"), "<Control>Page_Up", "win.previous-page" },
  { N_ ("Show the tree"), "F9", "win.show-tree" },
  { N_ ("Show the fields"), "<Control>i", "win.show-fields" },
  { N_ ("Show the bytes in hex"), "<Control>h", "win.show-hex" },
  { N_ ("Resize a pane, then with the arrow keys"), "F8" },

  { N_ ("Any Picture") },
  { N_ ("Zoom in"), "plus equal KP_Add <Control>plus <Control>equal", "win.zoom-in" },
  { N_ ("Zoom out"), "minus KP_Subtract <Control>minus", "win.zoom-out" },
  { N_ ("Fit"), "f", "win.zoom-fit" },
  { N_ ("Actual size"), "<Control>0", "win.zoom-actual" },
  { N_ ("Pan, or turn in 3D"), "<Control>Left...Down" },
  { N_ ("Move the probe"), "Left...Down" },
  { N_ ("Click at the probe"), "Return" },
  { N_ ("Clear the probe and the selection"), "Escape", "win.select-none" },

  { N_ ("Textures") },
  { N_ ("Larger mip"), "bracketleft", "win.previous-mip" },
  { N_ ("Smaller mip"), "bracketright", "win.next-mip" },
  { N_ ("Tile 3 × 3"), "t", "win.tile" },
  { N_ ("Apply the mask"), "m", "win.mask" },
  { N_ ("Texel grid"), "g", "win.grid" },

  { N_ ("Anything That Moves") },
  { N_ ("Play or pause"), "space" },
  { N_ ("Step back"), "comma", "win.step-back" },
  { N_ ("Step forward"), "period", "win.step-forward" },
  { N_ ("Previous step that differs"), "less", "win.previous-difference" },
  { N_ ("Next step that differs"), "greater", "win.next-difference" },

  { N_ ("Texture Packs") },
  { N_ ("Hold to see the original"), "Shift_L" },
  { N_ ("Next and previous file"), "j k" },
  { N_ ("Accept"), "a" },
  { N_ ("Mark to be redone"), "r" },
  { N_ ("Take back the verdict"), "u" },
  { N_ ("Write a note"), "n" },
  { N_ ("Preview a mend, then apply it"), "e" },
  { N_ ("Undo a mend or Accept All"), "<Control>z" },
  { N_ ("Show in a level"), "l" },

  { N_ ("Levels and Surfaces") },
  { N_ ("Move ahead and back"), "w s" },
  { N_ ("Move left and right"), "a d" },
  { N_ ("Move down and up"), "q e" },
  { N_ ("Turn"), "Left Right" },
  { N_ ("Hold to hurry"), "Shift_L" },
  { N_ ("Switch a layer of a surface"), "1...6" },
  { N_ ("Draw all its layers"), "0" },

  { N_ ("Scenes") },
  { N_ ("Save"), "<Control>s", "win.save-scene" },
  { N_ ("Save as"), "<Control><Shift>s", "win.save-scene-as" },
  { N_ ("Undo"), "<Control>z", "win.undo" },
  { N_ ("Redo"), "<Control><Shift>z <Control>y", "win.redo" },
  { N_ ("Remove the object"), "Delete", "win.remove-object" },
  { N_ ("Next and previous object"), "Right Left" },
};

static GtkWidget *
make_list (void)
{
  GtkWidget *page = adw_preferences_page_new ();
  AdwPreferencesGroup *group = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    {
      if (shortcuts[i].keys == NULL)
        {
          group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (shortcuts[i].title), NULL);
          adw_preferences_page_add (ADW_PREFERENCES_PAGE (page), group);
          continue;
        }

      g_autofree char *keys = g_strndup (
          shortcuts[i].keys, strcspn (shortcuts[i].keys, shortcuts[i].action != NULL ? " " : ""));
      AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title",
                                        _ (shortcuts[i].title), NULL);
      GtkWidget *label = gtk_shortcut_label_new (keys);

      gtk_widget_set_valign (label, GTK_ALIGN_CENTER);
      adw_action_row_add_suffix (row, label);
      adw_preferences_group_add (group, GTK_WIDGET (row));
    }
  return page;
}

static void
show (GSimpleAction *action, GVariant *parameter, gpointer parent)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0), *list = make_list ();
  GtkEventController *keys = gtk_shortcut_controller_new ();
  GtkWindow *window =
      g_object_new (ADW_TYPE_WINDOW, "title", _ ("Keyboard Shortcuts"), "content", box,
                    "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE,
                    "default-width", 560, "default-height", 680, NULL);

  gtk_widget_add_css_class (list, "shortcut-list");
  gtk_widget_set_vexpand (list, TRUE);
  gtk_box_append (GTK_BOX (box), adw_header_bar_new ());
  gtk_box_append (GTK_BOX (box), list);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys), gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                                                        gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (GTK_WIDGET (window), keys);
  gtk_window_present (window);
}

/* Rows and buttons take Space for themselves. They keep it only when reached by keyboard. */
static gboolean
on_space (GtkWidget *window, GVariant *arguments, gpointer data)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (window));
  gboolean is_button = GTK_IS_BUTTON (focus) || GTK_IS_CHECK_BUTTON (focus);

  if (GTK_IS_EDITABLE (focus) ||
      (is_button && gtk_window_get_focus_visible (GTK_WINDOW (window))) ||
      (focus != NULL && gtk_widget_get_native (focus) != GTK_NATIVE (window)))
    return FALSE;
  return gtk_widget_activate_action (window, "win.play", NULL);
}

/* The keys act only if the focused widget has not used them, so text fields keep their letters. */
void
wg_shortcuts_add (GtkApplicationWindow *window)
{
  static const GActionEntry actions[] = { { "show-shortcuts", show } };
  GtkEventController *early_keys = gtk_shortcut_controller_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].action != NULL)
      {
        g_autofree char *trigger = g_strdelimit (g_strdup (shortcuts[i].keys), " ", '|');

        /* Lists would take Ctrl+Page Down for themselves. */
        gtk_shortcut_controller_add_shortcut (
            GTK_SHORTCUT_CONTROLLER (strstr (trigger, "Page_") != NULL ? early_keys : keys),
            gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger),
                              gtk_named_action_new (shortcuts[i].action)));
      }
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (early_keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_space, 0),
                        gtk_callback_action_new (on_space, NULL, NULL)));
  gtk_event_controller_set_propagation_phase (early_keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (window), keys);
  gtk_widget_add_controller (GTK_WIDGET (window), early_keys);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
}
