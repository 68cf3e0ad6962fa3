/* Saving from the window: asking before work is replaced, and paths that the portal hands over. */
#include "base/wg-job.h"
#include "shell/wg-compat.h"
#include "support/test-sync.h"
#include "support/test-window.h"

#include <sys/xattr.h>
#include <utime.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker gives these their names. */
void __wrap_gtk_native_dialog_show (GtkNativeDialog *dialog);
GFile *__wrap_gtk_file_chooser_get_file (GtkFileChooser *chooser);

static const char *choice;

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
/* NOLINTEND(bugprone-reserved-identifier) */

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
  GtkWindow *dialog = test_find_dialog (window);

  test_wait_for (test_find_text (dialog, "Grate.png") != NULL);
  g_autofree char *label = NULL;
  g_assert_true (pango_parse_markup (
      adw_message_dialog_get_response_label (ADW_MESSAGE_DIALOG (dialog), response), -1, '_', NULL,
      &label, NULL, NULL));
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
  return g_test_run ();
}
