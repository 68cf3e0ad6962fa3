#include "scenes/ui/sharing/wg-joining.h"

#include "base/wg-job.h"
#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "scenes/sync/wg-sync-names.h"
#include "scenes/sync/wg-viewer.h"
#include "scenes/ui/sharing/wg-join-dialog.h"
#include "scenes/ui/sharing/wg-sync-bar.h"
#include "scenes/ui/sharing/wg-transfer-list.h"
#include "scenes/ui/wg-scene-manager.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgJoining
{
  GObject parent_instance;
  WgWorkspace *workspace;
  WgSyncBar *bar;
  GtkWidget *totals, *place;
  WgTransferList *files;
  WgJoinDialog *dialog; /* weak */
  char *typed;

  WgViewer *viewer; /* NULL between visits */
  gboolean is_leaving;
  guint revision; /* that has been read, or is being read */
  GCancellable *reading;
  WgSceneEditor *editor; /* once the scene has come */
};

G_DEFINE_FINAL_TYPE (WgJoining, wg_joining, G_TYPE_OBJECT)

typedef struct
{
  char *path;
  WgScene *scene; /* the one before, or NULL; then the new one, or NULL */
} Reading;

static void advance (WgJoining *self);

static void
end_visit (WgJoining *self)
{
  wg_job_cancel (&self->reading);
  if (self->viewer != NULL)
    g_signal_handlers_disconnect_by_data (self->viewer, self);
  g_clear_object (&self->viewer);

  g_clear_object (&self->editor);
  self->revision = 0;
  self->is_leaving = FALSE;
}

/* The same, while the window lives on. */
static void
close_visit (WgJoining *self)
{
  g_autoptr (WgSceneEditor) editor = g_steal_pointer (&self->editor);

  end_visit (self);
  if (editor != NULL)
    wg_scene_editor_follow (editor, NULL);
  wg_sync_bar_hide (self->bar);
  wg_workspace_enable_action (self->workspace, "leave-scene", FALSE);
}

static void
read_run (gpointer data, WgJob *job)
{
  Reading *reading = data;
  g_autoptr (WgScene) before = reading->scene;
  g_autoptr (WgSource) source = wg_source_open (reading->path, NULL);
  g_autoptr (WgNovaWorld) world =
      source != NULL ? wg_nova_world_read (source, WG_NOVA_KEEP_IDS, NULL, NULL) : NULL;

  /* It fails if the viewer replaces the file meanwhile, and then a new revision follows. */
  reading->scene = world != NULL ? wg_scene_new (reading->path, world, before) : NULL;
}

static void
fail (WgJoining *self, const char *message)
{
  if (self->dialog != NULL)
    wg_join_dialog_show_failure (self->dialog, message);
  else
    wg_workspace_say (self->workspace, "%s", message);
}

static void
open_scene (WgJoining *self, WgScene *scene)
{
  g_autofree char *uri = g_filename_to_uri (scene->path, NULL, NULL);

  self->editor = wg_scene_manager_dup_editor_for (wg_scene_manager_get (self->workspace), scene);
  if (self->dialog != NULL)
    gtk_window_destroy (GTK_WINDOW (self->dialog));
  gtk_widget_activate_action (GTK_WIDGET (self->bar), "win.open", "s", uri);
}

static void
read_done (gpointer owner, gpointer data, const GError *error)
{
  WgJoining *self = owner;
  const Reading *reading = data;

  if (reading->scene != NULL && self->editor == NULL)
    open_scene (self, reading->scene);
  if (reading->scene != NULL)
    wg_scene_editor_follow (self->editor, reading->scene);
  advance (self);
}

static void
read_clear (gpointer data)
{
  Reading *reading = data;

  g_free (reading->path);
  g_clear_pointer (&reading->scene, wg_scene_unref);
}

static void
start_reading (WgJoining *self, guint revision)
{
  static const WgJobType type = { read_run, read_done, read_clear, G_PRIORITY_DEFAULT };
  Reading *reading = g_new0 (Reading, 1);

  reading->path = g_strdup (wg_viewer_get_world_path (self->viewer));
  reading->scene =
      self->editor != NULL ? wg_scene_ref (wg_scene_editor_get_scene (self->editor)) : NULL;
  self->revision = revision;
  wg_job_start (&type, self, &self->reading, reading);
}

/* The file that is on its way, or NULL. */
static const WgTransfer *
get_current (const WgViewerStatus *status)
{
  const WgTransfer *first = (const WgTransfer *) status->transfers->data;

  return status->transfers->len > 0 && first->fraction < 1 ? first : NULL;
}

static void
show_in_dialog (WgJoining *self, const WgViewerStatus *status)
{
  const WgTransfer *current = get_current (status);
  const char *address = wg_viewer_get_address (self->viewer);
  g_autofree char *text = status->state == WG_VIEWER_CONNECTING
                              ? g_strdup_printf (_ ("Connecting to %s…"), address)
                          : current != NULL ? g_strdup_printf (_ ("Receiving %s…"), current->name)
                                            : g_strdup (_ ("Waiting for the scene…"));

  wg_join_dialog_show_progress (self->dialog, text, current != NULL ? current->fraction : 0);
}

static void
show_files (WgJoining *self, const WgViewerStatus *status)
{
  g_autofree char *folder = g_path_get_dirname (wg_viewer_get_world_path (self->viewer));
  g_autofree char *shown = wg_path_display (folder), *size = g_format_size (status->totals.n_bytes);
  g_autofree char *place = g_strdup_printf (_ ("Kept in %s"), shown);
  g_autofree char *totals = g_strdup_printf (
      ngettext ("%u file received, %s", "%u files received, %s", status->totals.n_files),
      status->totals.n_files, size);

  wg_widgets_set_text (self->totals, totals);
  wg_widgets_set_text (self->place, place);
  for (guint i = 0; i < status->transfers->len; i++)
    {
      const WgTransfer *transfer = &g_array_index (status->transfers, WgTransfer, i);
      g_autofree char *detail = g_format_size (transfer->n_bytes);

      wg_transfer_list_set_row (self->files, i, transfer->name, detail, transfer->fraction);
    }
  wg_transfer_list_set_count (self->files, status->transfers->len,
                              _ ("The host has sent no texture or mesh."));
}

static void
show_in_bar (WgJoining *self, const WgViewerStatus *status)
{
  const WgTransfer *current = get_current (status);
  const char *address = wg_viewer_get_address (self->viewer);
  g_autofree char *text =
      current != NULL ? g_strdup_printf (_ ("Following %s · receiving %s"), address, current->name)
                      : g_strdup_printf (_ ("Following %s · read-only until you leave"), address);

  show_files (self, status);
  wg_sync_bar_show (self->bar, wg_viewer_get_world_path (self->viewer), text,
                    current != NULL ? current->fraction : 1);
}

static void
say_goodbye (WgJoining *self, const GError *error)
{
  if (error != NULL)
    fail (self, error->message);
  else if (self->editor == NULL && !self->is_leaving)
    fail (self, _ ("The scene that arrived cannot be read. Join again."));
  else if (self->editor != NULL)
    wg_workspace_say (self->workspace, "%s",
                      self->is_leaving
                          ? _ ("You have left. This copy of the scene is yours to edit.")
                          : _ ("The host has stopped. This copy of the scene is yours to edit."));
}

static void
advance (WgJoining *self)
{
  const WgViewerStatus *status = wg_viewer_get_status (self->viewer);

  if (self->reading == NULL && status->totals.revision > self->revision)
    start_reading (self, status->totals.revision);
  if (self->editor != NULL)
    show_in_bar (self, status);
  else if (self->dialog != NULL)
    show_in_dialog (self, status);
  if (status->state == WG_VIEWER_ENDED && self->reading == NULL)
    {
      say_goodbye (self, status->error);
      close_visit (self);
    }
}

/* A folder of its own for each visit, or joining again would write over a scene that was edited. */
static char *
choose_folder (GNetworkAddress *address)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%F %H.%M.%S");
  g_autofree char *host = wg_path_escape_name (g_network_address_get_hostname (address));
  g_autofree char *stem =
      g_strdup_printf ("%s/waterglass/joined/%s %s", g_get_user_data_dir (), time, host);
  char *folder = g_canonicalize_filename (stem, NULL);

  for (int number = 2; g_file_test (folder, G_FILE_TEST_EXISTS); number++)
    {
      g_autofree char *numbered = g_strdup_printf ("%s (%d)", stem, number), *taken = folder;

      folder = g_canonicalize_filename (numbered, NULL);
    }
  return folder;
}

static void
on_dialog_gone (WgJoining *self)
{
  self->dialog = NULL;
  if (self->editor == NULL)
    close_visit (self);
}

static void
on_ask (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgJoining *self = data;

  if (self->dialog == NULL)
    {
      self->dialog = wg_join_dialog_new (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self->bar))));
      g_signal_connect_swapped (self->dialog, "unrealize", G_CALLBACK (on_dialog_gone), self);
    }
  gtk_window_present (GTK_WINDOW (self->dialog));
  wg_join_dialog_set_address (self->dialog, self->typed ?: "");
}

static void
on_join (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgJoining *self = data;
  g_autoptr (GError) error = NULL;

  g_free (self->typed);
  self->typed = g_variant_dup_string (parameter, NULL);
  on_ask (NULL, NULL, self);

  g_autoptr (GNetworkAddress) address = wg_sync_address_parse (self->typed, &error);
  if (address == NULL)
    {
      fail (self, error->message);
      return;
    }

  g_autofree char *folder = choose_folder (address);
  close_visit (self);
  self->viewer = wg_viewer_new (address, &(WgReplicaOptions){ folder }, WG_SYNC_PATIENCE_SECONDS);
  g_signal_connect_swapped (self->viewer, "changed", G_CALLBACK (advance), self);
  g_signal_connect_object (self->viewer, "warning", G_CALLBACK (wg_sync_bar_warn), self->bar,
                           G_CONNECT_SWAPPED);
  wg_workspace_enable_action (self->workspace, "leave-scene", TRUE);
  advance (self);
}

static void
on_leave (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgJoining *self = data;

  self->is_leaving = TRUE;
  wg_viewer_leave (self->viewer);
  if (self->dialog != NULL && self->editor == NULL)
    gtk_window_destroy (GTK_WINDOW (self->dialog));
}

static void
on_window_gone (WgJoining *self)
{
  if (self->dialog != NULL)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->dialog), self);
  end_visit (self);
}

static GtkWidget *
build_details (WgJoining *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);

  self->totals = wg_widgets_new_label ("", "heading", 0);
  self->files = g_object_new (WG_TYPE_TRANSFER_LIST, NULL);
  self->place = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                              PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "css-classes",
                              (const char *[]){ "dim-label", "small", NULL }, NULL);
  gtk_widget_add_css_class (box, "sync-panel");
  gtk_box_append (GTK_BOX (box), self->totals);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->files));
  gtk_box_append (GTK_BOX (box), self->place);
  return box;
}

void
wg_joining_attach (WgWorkspace *workspace, GtkBox *bars)
{
  static const GActionEntry actions[] = { { "join-scene", on_ask },
                                          { "join", on_join, "s" },
                                          { "leave-scene", on_leave } };
  WgJoining *self = g_object_new (WG_TYPE_JOINING, NULL);

  g_object_set_data_full (G_OBJECT (workspace), "wg-joining", self, g_object_unref);
  g_action_map_add_action_entries (wg_workspace_get_actions (workspace), actions,
                                   G_N_ELEMENTS (actions), self);
  self->workspace = workspace;
  self->bar = wg_sync_bar_new (workspace, _ ("Files"), build_details (self), _ ("Leave"),
                               "win.leave-scene");
  gtk_box_append (bars, GTK_WIDGET (self->bar));
  g_signal_connect_object (self->bar, "destroy", G_CALLBACK (on_window_gone), self,
                           G_CONNECT_SWAPPED);

  close_visit (self);
}

static void
wg_joining_finalize (GObject *object)
{
  on_window_gone (WG_JOINING (object));
  g_free (WG_JOINING (object)->typed);
  G_OBJECT_CLASS (wg_joining_parent_class)->finalize (object);
}

static void
wg_joining_class_init (WgJoiningClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_joining_finalize;
}

static void
wg_joining_init (WgJoining *self)
{
}
