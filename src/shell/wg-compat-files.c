/* Choosing a file or a folder. GTK 4.10 replaced its native chooser by GtkFileDialog. */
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

/* Takes ownership of `file`, which is NULL if the user cancelled, and frees `choice`. */
static void
finish (Choice *choice, GFile *file)
{
  g_autoptr (GtkWidget) widget = g_weak_ref_get (&choice->widget);
  g_autoptr (GFile) chosen = file;

  if (widget != NULL && chosen != NULL && g_file_peek_path (chosen) != NULL)
    {
      g_autofree char *real = wg_sandbox_resolve (g_file_peek_path (chosen));
      g_autofree char *path =
          choice->name != NULL ? make_path_in (real, choice->name) : g_strdup (real);

      choice->chosen (widget, path);
    }
  g_weak_ref_clear (&choice->widget);
  g_free (choice->name);
  g_free (choice);
}

#if GTK_CHECK_VERSION(4, 10, 0)

static void
on_finished (GObject *source, GAsyncResult *result, gpointer data)
{
  GtkFileDialog *dialog = GTK_FILE_DIALOG (source);
  Choice *choice = data;

  finish (choice, choice->kind == WG_CHOOSE_FILE
                      ? gtk_file_dialog_open_finish (dialog, result, NULL)
                  : choice->kind == WG_CHOOSE_FOLDER
                      ? gtk_file_dialog_select_folder_finish (dialog, result, NULL)
                      : gtk_file_dialog_save_finish (dialog, result, NULL));
}

static void
show_dialog (Choice *choice, GtkWindow *parent, const char *title, GFile *folder, const char *name)
{
  g_autoptr (GtkFileDialog) dialog = g_object_new (
      GTK_TYPE_FILE_DIALOG, "title", title, "initial-folder", folder, "initial-name", name, NULL);

  if (choice->kind == WG_CHOOSE_FILE)
    gtk_file_dialog_open (dialog, parent, NULL, on_finished, choice);
  else if (choice->kind == WG_CHOOSE_FOLDER)
    gtk_file_dialog_select_folder (dialog, parent, NULL, on_finished, choice);
  else
    gtk_file_dialog_save (dialog, parent, NULL, on_finished, choice);
}

#else

static void
on_response (GtkFileChooser *chooser, int response, Choice *choice)
{
  finish (choice, response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL);
  g_object_unref (chooser);
}

static void
show_dialog (Choice *choice, GtkWindow *parent, const char *title, GFile *folder, const char *name)
{
  static const GtkFileChooserAction actions[] = { GTK_FILE_CHOOSER_ACTION_OPEN,
                                                  GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                                  GTK_FILE_CHOOSER_ACTION_SAVE };
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (title, parent, actions[choice->kind],
                                   choice->kind == WG_CHOOSE_FOLDER ? _ ("_Select") : NULL, NULL);

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  if (name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  g_signal_connect (chooser, "response", G_CALLBACK (on_response), choice);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

#endif

void
wg_compat_choose (
    GtkWidget *widget, WgChooseKind kind, const char *title, const char *name, WgChosenFunc chosen)
{
  g_return_if_fail (GTK_IS_WIDGET (widget) && chosen != NULL);

  Choice *choice = g_new0 (Choice, 1);
  if (kind == WG_CHOOSE_SAVE_SEVERAL)
    {
      kind = wg_sandbox_is_active () ? WG_CHOOSE_FOLDER : WG_CHOOSE_SAVE;
      choice->name = kind == WG_CHOOSE_FOLDER ? g_path_get_basename (name) : NULL;
    }
  g_weak_ref_init (&choice->widget, widget);
  choice->kind = kind;
  choice->chosen = chosen;

  gboolean has_name = kind == WG_CHOOSE_SAVE && name != NULL;
  g_autoptr (GFile) file =
      has_name && g_path_is_absolute (name) ? g_file_new_for_path (name) : NULL;
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : NULL;
  g_autofree char *shown = has_name ? wg_path_display_name (name) : NULL;
  show_dialog (choice, GTK_WINDOW (gtk_widget_get_root (widget)), title, folder, shown);
}

#if GTK_CHECK_VERSION(4, 10, 0)
static void
on_launched (GObject *launcher, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;

  if (gtk_file_launcher_launch_finish (GTK_FILE_LAUNCHER (launcher), result, &error) ||
      g_error_matches (error, GTK_DIALOG_ERROR, GTK_DIALOG_ERROR_DISMISSED))
    return;

  g_autoptr (GtkAlertDialog) alert = gtk_alert_dialog_new ("%s", error->message);
  gtk_alert_dialog_show (alert, NULL);
}
#endif

void
wg_compat_launch (GtkWindow *parent, GFile *file)
{
  g_return_if_fail (G_IS_FILE (file));

#if GTK_CHECK_VERSION(4, 10, 0)
  g_autoptr (GtkFileLauncher) launcher = gtk_file_launcher_new (file);
  gtk_file_launcher_launch (launcher, parent, NULL, on_launched, NULL);
#else
  g_autofree char *uri = g_file_get_uri (file);
  gtk_show_uri (parent, uri, GDK_CURRENT_TIME);
#endif
}
