#include "scenes/ui/wg-scene-saving.h"

#include "base/output/wg-output.h"
#include "base/wg-path.h"
#include "base/wg-sandbox.h"
#include "shell/wg-compat.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

typedef struct
{
  WgSceneEditor *editor; /* that is being asked about, or saved */
  GClosure *then;
  gboolean is_asking;
} Saving;

static void ask_next (WgSceneManager *manager);

static Saving *
get_saving (WgSceneManager *manager)
{
  return g_object_get_data (G_OBJECT (manager), "saving");
}

static void
saving_clear (Saving *saving)
{
  g_clear_object (&saving->editor);
  g_clear_pointer (&saving->then, g_closure_unref);
}

static void
saving_free (gpointer saving)
{
  saving_clear (saving);
  g_free (saving);
}

static void
on_saved (WgSceneManager *manager, const char *path, WgSceneEditor *editor)
{
  WgWorkspace *workspace = wg_scene_manager_get_workspace (manager);
  g_autofree char *name = path != NULL ? wg_path_display_name (path) : NULL;

  g_signal_handlers_disconnect_by_func (editor, on_saved, manager);
  if (path == NULL)
    saving_clear (get_saving (manager));
  else if (get_saving (manager)->then != NULL)
    ask_next (manager);
  else
    {
      wg_workspace_say (workspace, _ ("Saved %s"), name);
      if (!g_str_equal (path, wg_scene_editor_get_scene (editor)->path))
        wg_selection_go_to_address (wg_workspace_get_selection (workspace),
                                    &(WgAddress){ (char *) path });
      saving_clear (get_saving (manager));
    }
}

static void
save_to (WgSceneManager *manager, const char *path)
{
  WgSceneEditor *editor = get_saving (manager)->editor;

  g_signal_handlers_disconnect_by_func (editor, on_saved, manager);
  g_signal_connect_object (editor, "saved", G_CALLBACK (on_saved), manager, G_CONNECT_SWAPPED);
  wg_scene_editor_save (editor, path);
}

/* The extension also keeps a scene from replacing any file of a game's. */
static void
on_path_chosen (gpointer window, const char *chosen)
{
  WgSceneManager *manager = wg_scene_manager_get_for_window (window);
  gboolean is_json = g_ascii_strcasecmp (wg_path_get_extension (chosen), "json") == 0;
  g_autofree char *path = g_strconcat (chosen, is_json ? "" : ".json", NULL),
                  *name = wg_path_display_name (path);

  if (!is_json && g_file_test (path, G_FILE_TEST_EXISTS))
    wg_workspace_say (wg_scene_manager_get_workspace (manager),
                      _ ("%s is there already. Choose it by that name to replace it."), name);
  else if (get_saving (manager)->editor != NULL)
    save_to (manager, path);
}

static void
save (WgSceneManager *manager, gboolean is_as)
{
  const WgScene *scene = wg_scene_editor_get_scene (get_saving (manager)->editor);
  g_autofree char *folder = g_path_get_dirname (scene->path),
                  *stem = wg_path_dup_stem (scene->path), *file = g_strconcat (stem, ".json", NULL);
  g_autofree char *target = wg_sandbox_dup_writable_path (scene->path),
                  *target_folder = g_path_get_dirname (target);
  gboolean is_writable = g_file_test (target_folder, G_FILE_TEST_IS_DIR) &&
                         g_access (target_folder, W_OK) == 0 &&
                         wg_output_check_writable (scene->path, NULL);
  g_autofree char *name = g_build_filename (is_writable ? folder : g_get_home_dir (), file, NULL);

  if (!is_as && !scene->is_lone_mesh && is_writable)
    save_to (manager, scene->path);
  else
    wg_compat_choose (GTK_WIDGET (wg_scene_manager_get_window (manager)), WG_CHOOSE_SAVE_SEVERAL,
                      is_as || scene->is_lone_mesh
                          ? _ ("Save the Scene, with Its Textures and Meshes")
                          : _ ("The Scene Is Read-Only: Save a Copy"),
                      name, on_path_chosen);
}

/* A field gives up what was typed into it only when the focus leaves. */
static void
finish_typing (WgSceneManager *manager)
{
  GtkWindow *window = wg_scene_manager_get_window (manager);
  GtkWidget *focus = gtk_window_get_focus (window);

  if (!GTK_IS_TEXT (focus) || !wg_scene_manager_is_in_scene (manager))
    return;
  gtk_window_set_focus (window, NULL);
  gtk_text_grab_focus_without_selecting (GTK_TEXT (focus));
}

static void
on_save (GSimpleAction *action, GVariant *parameter, gpointer manager)
{
  finish_typing (manager);
  saving_clear (get_saving (manager));
  get_saving (manager)->editor = g_object_ref (wg_scene_manager_get_editor (manager));
  save (manager, g_str_equal (g_action_get_name (G_ACTION (action)), "save-scene-as"));
}

static void
on_revert (GSimpleAction *action, GVariant *parameter, gpointer manager)
{
  wg_scene_editor_revert (wg_scene_manager_get_editor (manager));
}

static void
on_answer (gpointer manager, const char *answer)
{
  Saving *saving = get_saving (manager);

  saving->is_asking = FALSE;
  if (saving->editor != NULL && g_str_equal (answer, "save"))
    save (manager, FALSE);
  else if (saving->editor != NULL && g_str_equal (answer, "discard"))
    {
      wg_scene_editor_revert (saving->editor);
      ask_next (manager);
    }
  else
    saving_clear (saving);
}

static void
ask_next (WgSceneManager *manager)
{
  static const WgAnswer answers[] = { { "cancel", N_ ("_Cancel") },
                                      { "discard", N_ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                                      { "save", N_ ("_Save"), ADW_RESPONSE_SUGGESTED },
                                      { NULL } };
  Saving *saving = get_saving (manager);

  g_set_object (&saving->editor, wg_scene_manager_find_modified (manager));
  if (saving->editor == NULL)
    {
      g_autoptr (GClosure) then = g_steal_pointer (&saving->then);
      g_auto (GValue) window = G_VALUE_INIT;

      g_value_set_object (g_value_init (&window, G_TYPE_OBJECT),
                          wg_scene_manager_get_window (manager));
      if (then != NULL)
        g_closure_invoke (then, NULL, 1, &window, NULL);
      return;
    }

  g_autofree char *name = wg_path_display_name (wg_scene_editor_get_scene (saving->editor)->path);
  g_autofree char *body =
      g_strdup_printf (_ ("“%s” has edits that will be lost unless they are saved."), name);
  saving->is_asking = TRUE;
  wg_compat_ask (wg_scene_manager_get_window (manager), _ ("Save the Scene?"), body, answers,
                 G_CALLBACK (on_answer), manager);
}

/* Asks about each scene that has unsaved edits, and then invokes `then`, unless the user cancels.
 */
static void
settle (gpointer manager, GClosure *then)
{
  Saving *saving = get_saving (manager);

  g_clear_pointer (&saving->then, g_closure_unref);
  saving->then = g_closure_ref (then);
  g_closure_sink (then);
  finish_typing (manager);
  g_closure_set_marshal (then, g_cclosure_marshal_VOID__VOID);
  if (!saving->is_asking)
    ask_next (manager);
}

static void
close_window (GtkWindow *window, gpointer data)
{
  gtk_window_close (window);
}

static gboolean
on_close_request (WgSceneManager *manager)
{
  finish_typing (manager);
  if (wg_scene_manager_find_modified (manager) == NULL)
    return FALSE;
  settle (manager, g_cclosure_new (G_CALLBACK (close_window), NULL, NULL));
  return TRUE;
}

static void
update (WgSceneManager *manager)
{
  WgWorkspace *workspace = wg_scene_manager_get_workspace (manager);
  gboolean is_modified = wg_scene_manager_is_in_scene (manager) &&
                         wg_scene_editor_is_modified (wg_scene_manager_get_editor (manager));

  wg_workspace_set_modified (workspace, is_modified,
                             wg_scene_manager_find_modified (manager) != NULL);
  /* Also with no edit: saving mends a file that Nova would refuse, or one that has been damaged. */
  wg_workspace_enable_action (
      workspace, "save-scene",
      wg_scene_manager_is_in_scene (manager) &&
          !wg_scene_editor_is_following (wg_scene_manager_get_editor (manager)));
  wg_workspace_enable_action (workspace, "revert-scene", is_modified);
  wg_workspace_enable_action (workspace, "save-scene-as", wg_scene_manager_is_in_scene (manager));
}

void
wg_scene_saving_add (WgSceneManager *manager)
{
  static const GActionEntry actions[] = { { "save-scene", on_save },
                                          { "save-scene-as", on_save },
                                          { "revert-scene", on_revert } };

  g_object_set_data_full (G_OBJECT (manager), "saving", g_new0 (Saving, 1), saving_free);
  g_action_map_add_action_entries (
      wg_workspace_get_actions (wg_scene_manager_get_workspace (manager)), actions,
      G_N_ELEMENTS (actions), manager);
  g_signal_connect_object (wg_scene_manager_get_window (manager), "close-request",
                           G_CALLBACK (on_close_request), manager, G_CONNECT_SWAPPED);
  wg_workspace_set_settler (wg_scene_manager_get_workspace (manager), settle, manager);
  g_signal_connect (manager, "changed", G_CALLBACK (update), NULL);
  update (manager);
}
