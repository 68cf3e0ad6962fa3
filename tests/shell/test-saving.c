/* Saving from the window: asking before work is replaced, and paths that the portal hands over. */
#include "base/wg-job.h"
#include "sample/wg-baths.h"
#include "shell/wg-compat.h"
#include "support/test-sync.h"
#include "support/test-window.h"

#include <sys/xattr.h>
#include <utime.h>

static const char *choice;

/* These stand in for the user in GTK's file dialog. */
#if GTK_CHECK_VERSION(4, 10, 0)

typeof (gtk_file_dialog_select_folder) __wrap_gtk_file_dialog_select_folder;
typeof (gtk_file_dialog_select_folder_finish) __wrap_gtk_file_dialog_select_folder_finish;

void
__wrap_gtk_file_dialog_select_folder (GtkFileDialog *dialog,
                                      GtkWindow *parent,
                                      GCancellable *cancellable,
                                      GAsyncReadyCallback callback,
                                      gpointer data)
{
  callback (G_OBJECT (dialog), NULL, data);
}

GFile *
__wrap_gtk_file_dialog_select_folder_finish (GtkFileDialog *dialog,
                                             GAsyncResult *result,
                                             GError **error)
{
  return g_file_new_for_path (choice);
}

#else

typeof (gtk_native_dialog_show) __wrap_gtk_native_dialog_show;
typeof (gtk_file_chooser_get_file) __wrap_gtk_file_chooser_get_file;

void
__wrap_gtk_native_dialog_show (GtkNativeDialog *dialog)
{
  g_signal_emit_by_name (dialog, "response", GTK_RESPONSE_ACCEPT);
}

GFile *
__wrap_gtk_file_chooser_get_file (GtkFileChooser *chooser)
{
  return g_file_new_for_path (choice);
}

#endif

/* Takes the place of GIO's, and never answers. GTK's file chooser would go on to look for cloud
 * providers, and the library for that leaks. */
void
g_bus_get (GBusType bus_type,
           GCancellable *cancellable,
           GAsyncReadyCallback callback,
           gpointer user_data)
{
}

static gboolean
contains (const char *path, const char *part)
{
  g_autofree char *text = NULL;

  return g_file_get_contents (path, &text, NULL, NULL) && strstr (text, part) != NULL;
}

static void
export_to (WgWindow *window, const char *relative)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), "export-to",
                                  g_variant_new_string (test_path (relative)));
  test_wait_for (wg_job_count () == 0);
  test_settle (window);
}

static void
answer (WgWindow *window, const char *response)
{
  gpointer dialog = test_find_dialog (window);
#if ADW_CHECK_VERSION(1, 5, 0)
  const char *marked = adw_alert_dialog_get_response_label (dialog, response);
#else
  const char *marked = adw_message_dialog_get_response_label (dialog, response);
#endif

  test_wait_for (test_find_text (dialog, "Grate.png") != NULL);
  g_autofree char *label = NULL;
  g_assert_true (pango_parse_markup (marked, -1, '_', NULL, &label, NULL, NULL));
  g_signal_emit_by_name (gtk_widget_get_ancestor (test_find_text (dialog, label), GTK_TYPE_BUTTON),
                         "clicked");
  test_wait_for (wg_job_count () == 0);
  test_settle (window);
}

static void
test_asks_once (void)
{
  WgWindow *window = test_window_open (test_take ("Pkg.utx", test_build_package (69)), NULL);
  const char *mine = test_write_text ("out/Pkg/Grate.png", "repainted");

  export_to (window, "out");
  answer (window, "keep");
  g_assert_true (contains (mine, "repainted"));
  g_assert_true (contains (test_path ("out/Pkg/Wall/Brick.png"), "PNG"));

  export_to (window, "out");
  g_signal_emit_by_name (test_find_dialog (window), "response", "replace");
  test_wait_for (contains (mine, "PNG"));
}

static void
test_name_must_suit (void)
{
  WgWindow *window = test_window_open (test_take ("Pkg.utx", test_build_package (69)), "Grate");

  export_to (window, "grate.tga");
  test_wait_for (test_find_text (window, "grate.tga was not written") != NULL);
  g_assert_false (g_file_test (test_path ("grate.tga"), G_FILE_TEST_EXISTS));
}

/* Each of these the command line could once do and the window could not. */
static void
test_same_exports_as_the_command_line (void)
{
  const char *level = test_take ("Baths.unr", wg_baths_build_in_patterns (69));
  const char *package = test_take ("Pkg.utx", test_build_package (69));
  WgWindow *window = test_window_open (level, NULL);

  export_to (window, "window/a.obj");
  test_expect (0, test_run ("export", level, "-o", test_path ("cli/a.obj")));

  window = test_window_open (package, "Grate");
  test_act (window, "export-bleed");
  export_to (window, "window/a.png");
  test_act (window, "export-bleed");
  test_expect (0, test_run ("export", package, "Grate", "--bleed", "-o", test_path ("cli/a.png")));

  static const char *const names[] = { "a.obj", "a.mtl", "a.png" };
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *ours = g_build_filename (test_path ("window"), names[i], NULL),
                      *theirs = g_build_filename (test_path ("cli"), names[i], NULL);
      g_autoptr (GBytes) first = test_read (ours), second = test_read (theirs);

      g_assert_true (g_bytes_equal (first, second));
    }
}

static void
note_choice (gpointer widget, const char *path)
{
  g_object_set_data_full (widget, "chosen", g_strdup (path), g_free);
}

/* A second folder stands in for the portal's view of the real one, so that writes tell them apart.
 */
static void
test_portal_folder (void)
{
  const char *world = test_write_world ("{'Name':'Box','Type':'cube'}"), *real = test_path ("host");
  g_autofree char *handed = g_build_filename (g_get_user_runtime_dir (), "doc/9/host", NULL),
                  *worlds = g_build_filename (handed, "worlds", NULL),
                  *saved = g_build_filename (worlds, "scene.json", NULL);

  g_assert_no_errno (g_mkdir_with_parents (worlds, 0700));
  g_assert_no_errno (utime (handed, &(struct utimbuf){ 1, 1 }));
  g_assert_no_errno (utime (real, &(struct utimbuf){ 1, 1 }));
  if (setxattr (handed, "user.document-portal.host-path", real, strlen (real), 0) != 0)
    {
      g_test_skip ("This file system has no extended attributes");
      return;
    }

  WgWindow *window = test_window_open (NULL, NULL);
  choice = handed;
  wg_compat_choose (GTK_WIDGET (window), WG_CHOOSE_FOLDER, "", NULL, note_choice);
  g_assert_cmpstr (g_object_get_data (G_OBJECT (window), "chosen"), ==, real);

  window = test_window_open (world, "Box");
  test_act (window, "set-object(('TextureScale', '2.5'))");
  test_act (window, "save-scene");
  test_wait_for (contains (saved, "2.5"));
  g_assert_false (contains (world, "2.5"));
}

int
main (int argc, char **argv)
{
  /* with-display has made a home for this run. */
  g_setenv ("XDG_RUNTIME_DIR", g_getenv ("HOME"), TRUE);
  test_window_init (&argc, &argv);
  g_test_add_func ("/saving/asks-once", test_asks_once);
  g_test_add_func ("/saving/name-must-suit", test_name_must_suit);
  g_test_add_func ("/saving/portal-folder", test_portal_folder);
  g_test_add_func ("/saving/same-exports-as-the-command-line",
                   test_same_exports_as_the_command_line);
  return g_test_run ();
}
