#include "config.h"

#include "shell/wg-compat.h"

#include "base/wg-path.h"
#include "base/wg-sandbox.h"

#include <glib/gi18n.h>

typedef struct
{
  GWeakRef widget;
  WgChosenFunc chosen;
  WgChooseKind kind;
  char *name; /* of the file to write, where only a folder was asked for */
} Choice;

/* Nobody was asked about replacing anything, so the folder must be new. */
static char *
make_path_in (const char *chosen, const char *name)
{
  g_autofree char *stem = wg_path_dup_stem (name);
  g_autofree char *folder = g_build_filename (chosen, stem, NULL);

  for (int number = 2; g_file_test (folder, G_FILE_TEST_EXISTS); number++)
    {
      g_free (folder);
      folder = g_strdup_printf ("%s/%s %d", chosen, stem, number);
    }
  return g_build_filename (folder, name, NULL);
}

static void
report_choice (const Choice *choice, GtkWidget *widget, const char *chosen)
{
  g_autofree char *real = wg_sandbox_resolve (chosen);
  g_autofree char *path =
      choice->name != NULL ? make_path_in (real, choice->name) : g_strdup (real);

  choice->chosen (widget, path);
}

G_GNUC_BEGIN_IGNORE_DEPRECATIONS

static void
on_response (GtkFileChooser *chooser, int response, Choice *choice)
{
  g_autoptr (GtkWidget) widget = g_weak_ref_get (&choice->widget);
  g_autoptr (GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;

  if (widget != NULL && file != NULL && g_file_peek_path (file) != NULL)
    report_choice (choice, widget, g_file_peek_path (file));
  g_weak_ref_clear (&choice->widget);
  g_free (choice->name);
  g_free (choice);
  g_object_unref (chooser);
}

static void
offer_name (GtkFileChooser *chooser, const char *name)
{
  g_autoptr (GFile) file = g_path_is_absolute (name) ? g_file_new_for_path (name) : NULL;
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : NULL;
  g_autofree char *shown = file != NULL ? wg_path_display_name (name) : g_strdup (name);

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (chooser, folder, NULL);
  gtk_file_chooser_set_current_name (chooser, shown);
}

void
wg_compat_choose (
    GtkWidget *widget, WgChooseKind kind, const char *title, const char *name, WgChosenFunc chosen)
{
  static const GtkFileChooserAction actions[] = { GTK_FILE_CHOOSER_ACTION_OPEN,
                                                  GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                                  GTK_FILE_CHOOSER_ACTION_SAVE };
  Choice *choice = g_new0 (Choice, 1);

  if (kind == WG_CHOOSE_SAVE_SEVERAL)
    {
      kind = wg_sandbox_is_active () ? WG_CHOOSE_FOLDER : WG_CHOOSE_SAVE;
      choice->name = kind == WG_CHOOSE_FOLDER ? g_path_get_basename (name) : NULL;
    }

  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (title, GTK_WINDOW (gtk_widget_get_root (widget)), actions[kind],
                                   kind == WG_CHOOSE_FOLDER ? _ ("_Select") : NULL, NULL);
  g_weak_ref_init (&choice->widget, widget);
  choice->kind = kind;
  choice->chosen = chosen;
  if (kind == WG_CHOOSE_SAVE && name != NULL)
    offer_name (GTK_FILE_CHOOSER (chooser), name);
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
                         /* Translators: say here who or what made the translation. */
                         "translator-credits", _ ("translator-credits"), "license-type",
                         GTK_LICENSE_MIT_X11, NULL);
}

/* Libadwaita 1.2 goes on using the parent when that is gone, and the answer may close it. */
static void
leave_parent (GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, NULL);
}

static void
go_with_parent (GtkWindow *dialog)
{
  leave_parent (dialog);
  gtk_window_destroy (dialog);
}

GObject *
wg_compat_ask (GtkWindow *parent,
               const char *heading,
               const char *body,
               const WgAnswer *answers,
               GCallback answered,
               gpointer owner)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, body));

  for (const WgAnswer *answer = answers; answer->name != NULL; answer++)
    {
      adw_message_dialog_add_response (dialog, answer->name, _ (answer->label));
      adw_message_dialog_set_response_appearance (dialog, answer->name, answer->appearance);
      if (answer == answers || answer->appearance == ADW_RESPONSE_SUGGESTED)
        adw_message_dialog_set_default_response (dialog, answer->name);
    }
  adw_message_dialog_set_close_response (dialog, answers->name);
  g_signal_connect (dialog, "response", G_CALLBACK (leave_parent), NULL);
  g_signal_connect_object (parent, "unrealize", G_CALLBACK (go_with_parent), dialog,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (dialog, "response", answered, owner, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
  return G_OBJECT (dialog);
}

GtkWidget *
wg_compat_new_colour_button (const char *title)
{
  GtkWidget *button = g_object_new (GTK_TYPE_COLOR_BUTTON, "title", title, "use-alpha", TRUE, NULL);

  /* It is the button inside that takes the focus. */
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_first_child (button)),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  return button;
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
