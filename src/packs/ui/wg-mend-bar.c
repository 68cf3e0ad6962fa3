#include "packs/ui/wg-mend-bar.h"

#include "packs/wg-pair-finder.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/window/wg-window-keys.h"

#include <glib/gi18n.h>

struct _WgMendBar
{
  GtkBox parent_instance;
  GtkLabel *title, *advice;
  GtkButton *one, *all;

  WgAuditSession *session;
  WgAuditList *list;
  WgComparePane *pane;
  WgPackHistory *history;
  WgAuditItem *item; /* the one that is previewed, or NULL */
  WgFindingKind kind;
  GCancellable *previewing;
  gboolean has_tiled;     /* the preview has switched tiling on */
  GCancellable *stop;     /* of a mend that is running; it keeps what is done, for Undo */
  WgJobRow *progress_row; /* weak */
  /* A mend of the user's own files waits for a pack to be built from them. */
  gboolean is_waiting, is_built;
  char *waiting_texture;
};

G_DEFINE_FINAL_TYPE (WgMendBar, wg_mend_bar, GTK_TYPE_BOX)

typedef struct
{
  WgAudit *audit;
  GPtrArray *files; /* of the audit's WgAuditFile */
  WgFindingKind kind;
  WgPairing *pairing;
  GCancellable *stop;
  WgProgress progress;
  WgProblems *problems;
  WgMendUndo *undo;
} Task;

static Task *
task_new (WgMendBar *self, GPtrArray *files)
{
  return g_memdup2 (&(Task){ wg_audit_ref (self->session->audit), files, self->kind,
                             .stop = g_cancellable_new (), .problems = wg_problems_new () },
                    sizeof (Task));
}

static void
task_clear (gpointer data)
{
  Task *task = data;

  g_clear_pointer (&task->undo, wg_mend_undo_free);
  g_clear_pointer (&task->pairing, wg_pairing_free);
  wg_problems_unref (task->problems);
  g_object_unref (task->stop);
  g_ptr_array_unref (task->files);
  wg_audit_unref (task->audit);
}

/* Returns the files that have the fault: all, or with `texture` only those for it. */
static GPtrArray *
list_faulty (WgMendBar *self, const char *texture)
{
  GListModel *items = G_LIST_MODEL (self->session->items);
  GPtrArray *files = g_ptr_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (items); i++)
    {
      g_autoptr (WgAuditItem) item = g_list_model_get_item (items, i);

      if (wg_findings_find (item->file->findings, self->kind) != NULL &&
          (texture == NULL || g_str_equal (texture, item->file->meant->name)))
        g_ptr_array_add (files, (gpointer) item->file);
    }
  return files;
}

static void
update_actions (WgMendBar *self)
{
  static const char *const actions[] = { "audit-mend-one", "audit-mend-all", "audit-mend-cancel" };

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    wg_workspace_enable_action (self->session->workspace, actions[i],
                                gtk_widget_get_visible (GTK_WIDGET (self)) && self->stop == NULL);
}

/* A seam shows only where the picture repeats. */
static void
tile_for_preview (WgMendBar *self, gboolean tile)
{
  WgWorkspace *workspace = self->session->workspace;

  if (tile ? wg_workspace_is_on (workspace, "tile") : !self->has_tiled)
    return;
  self->has_tiled = tile;
  g_action_group_change_action_state (G_ACTION_GROUP (wg_workspace_get_actions (workspace)), "tile",
                                      g_variant_new_boolean (tile));
}

void
wg_mend_bar_hide (WgMendBar *self)
{
  g_return_if_fail (WG_IS_MEND_BAR (self));

  wg_job_cancel (&self->previewing);
  g_clear_object (&self->item);
  self->is_waiting = FALSE;
  tile_for_preview (self, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  update_actions (self);
}

static void
close_bar (WgMendBar *self)
{
  wg_mend_bar_hide (self);
  g_signal_emit_by_name (self, "closed");
}

static void
run_preview (gpointer data, WgJob *job)
{
  Task *task = data;
  g_autoptr (WgConverted) converted =
      wg_pack_mend_preview (task->audit, task->files->pdata[0], task->kind, &job->error);

  if (converted != NULL)
    task->pairing = wg_pair_mended (task->audit, task->files->pdata[0], converted->bytes);
}

static void
on_preview_done (gpointer owner, gpointer data, const GError *error)
{
  WgMendBar *self = owner;
  Task *task = data;
  g_autoptr (GPtrArray) faulty = list_faulty (self, NULL);
  g_autofree char *all =
      g_strdup_printf (ngettext ("Mend All %u", "Mend All %u", faulty->len), faulty->len);

  if (error != NULL)
    {
      wg_workspace_say (self->session->workspace, "%s", error->message);
      return;
    }
  wg_pairing_add_sentence (task->pairing, _ ("This is a preview. Nothing has been changed yet."),
                           FALSE);
  wg_compare_pane_show (self->pane, g_steal_pointer (&task->pairing), TRUE);
  tile_for_preview (self, self->kind == WG_FINDING_SEAM);
  gtk_label_set_text (self->title, wg_mend_get_label (self->kind));
  gtk_label_set_text (
      self->advice,
      task->audit->is_built
          ? _ ("It changes the built pack, never your pictures, and can be undone.")
          : _ ("Your own files are never changed, so a new pack is built from them first."));
  gtk_button_set_label (self->one, task->audit->is_built ? _ ("Mend This File")
                                                         : _ ("Build a Pack and Mend…"));
  gtk_button_set_label (self->all, all);
  gtk_widget_set_visible (GTK_WIDGET (self->all), faulty->len > 1);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  update_actions (self);
}

/* The parameter is the kind of finding, or "" for the first that can be mended. */
static void
on_preview (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  static const WgJobType type = { run_preview, on_preview_done, task_clear };
  WgMendBar *self = data;
  WgAuditItem *item = gtk_single_selection_get_selected_item (self->list->rows);
  WgMends found = item != NULL && item->file->object == NULL
                      ? wg_mends_from_findings (item->file->findings)
                      : 0,
          named = 0;

  wg_mends_parse (g_variant_get_string (parameter, NULL), &named, NULL);
  found &= named ?: WG_ALL_MENDS;
  if (found == 0 || self->stop != NULL || wg_audit_session_is_running (self->session))
    {
      wg_workspace_say (self->session->workspace, "%s",
                        found == 0 ? _ ("This file has nothing that can be mended.")
                                   : _ ("Wait until the audit or the mending has ended."));
      return;
    }
  g_set_object (&self->item, item);
  self->kind = g_bit_nth_lsf (found, -1);

  Task *task = task_new (self, g_ptr_array_new ());
  g_ptr_array_add (task->files, (gpointer) item->file);
  wg_job_start (&type, self, &self->previewing, task);
}

static void
run_mend (gpointer data, WgJob *job)
{
  Task *task = data;

  task->undo = wg_pack_mend (task->audit, task->files, task->kind, task->problems, &task->progress,
                             task->stop, &job->error);
}

static void
end_mending (WgMendBar *self)
{
  if (self->progress_row != NULL && gtk_widget_get_parent (GTK_WIDGET (self->progress_row)) != NULL)
    wg_job_row_dismiss (self->progress_row);
  g_clear_weak_pointer (&self->progress_row);
  g_cancellable_cancel (self->stop);
  g_clear_object (&self->stop);
}

static void
announce (WgWorkspace *workspace, const Task *task)
{
  g_autoptr (GPtrArray) problems = wg_problems_list (task->problems);
  WgDocument *document = wg_selection_get_document (wg_workspace_get_selection (workspace));
  guint count = wg_mend_undo_count (task->undo);

  wg_problems_add_all (wg_document_get_problems (document), task->problems);
  wg_document_publish (document);

  g_autofree char *text =
      problems->len > 0 ? g_strdup_printf (_ ("Mended: %u of %u. %s"), count, task->files->len,
                                           ((WgProblem *) problems->pdata[0])->message)
                        : g_strdup_printf (ngettext ("Mended %u file. Ctrl+Z undoes it.",
                                                     "Mended %u files. Ctrl+Z undoes it.", count),
                                           count);
  wg_workspace_report (workspace, text, problems->len > 0);
}

static void
on_mend_done (gpointer owner, gpointer data, const GError *error)
{
  WgMendBar *self = owner;
  Task *task = data;
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  end_mending (self);
  close_bar (self);
  if (error != NULL)
    {
      wg_workspace_say (self->session->workspace, "%s", error->message);
      return;
    }
  announce (self->session->workspace, task);
  for (guint i = 0; i < task->files->len; i++)
    g_ptr_array_add (names, g_strdup (((const WgAuditFile *) task->files->pdata[i])->file));
  wg_audit_session_rejudge (self->session, names);
  if (wg_mend_undo_count (task->undo) > 0)
    wg_pack_history_add_mend (self->history, wg_mend_get_label (task->kind),
                              g_steal_pointer (&task->undo), g_steal_pointer (&names));
}

/* `texture` is NULL for all. */
static void
mend (gpointer data, const char *texture)
{
  static const WgJobType type = { run_mend, on_mend_done, task_clear, .must_finish = TRUE };
  WgMendBar *self = data;
  g_autoptr (GPtrArray) files = list_faulty (self, texture);

  /* Building mends some faults by itself. */
  if (files->len == 0 || !self->session->audit->is_built || self->stop != NULL)
    return;

  Task *task = task_new (self, g_steal_pointer (&files));
  self->stop = g_object_ref (task->stop);
  g_set_weak_pointer (&self->progress_row,
                      wg_workspace_watch_job (self->session->workspace, _ ("Mending"),
                                              &task->progress, task->stop));
  wg_job_start (&type, self, NULL, task);
  update_actions (self);
}

static void
on_apply (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgMendBar *self = data;
  const char *texture =
      wg_action_is_named (action, "audit-mend-one") ? self->item->file->meant->name : NULL;

  if (self->session->audit->is_built)
    {
      mend (self, texture);
      return;
    }
  g_free (self->waiting_texture);
  self->waiting_texture = g_strdup (texture);
  self->is_waiting = TRUE;
  gtk_widget_activate_action (GTK_WIDGET (self), "win.pack-build-reviewed", NULL);
}

static void
on_cancel (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  close_bar (self);
}

static void
on_built (WgMendBar *self)
{
  self->is_built = self->is_waiting;
}

static void
on_audit_starting (WgMendBar *self)
{
  if (self->is_built)
    wg_audit_session_when_current (self->session, mend, self, self->waiting_texture);
  self->is_built = FALSE;
  wg_mend_bar_hide (self);
}

static gboolean
on_key (gpointer self, guint key)
{
  const char *action = key == GDK_KEY_Escape                    ? "win.audit-mend-cancel"
                       : gdk_keyval_to_lower (key) == GDK_KEY_e ? "win.audit-mend-one"
                                                                : NULL;

  return action != NULL && gtk_widget_activate_action (self, action, NULL);
}

void
wg_mend_bar_attach (WgMendBar *self,
                    WgAuditSession *session,
                    WgAuditList *list,
                    WgComparePane *pane,
                    WgPackHistory *history)
{
  g_return_if_fail (WG_IS_MEND_BAR (self) && WG_IS_AUDIT_SESSION (session) && list != NULL);

  static const GActionEntry actions[] = {
    { "audit-mend", on_preview, "s" },
    { "audit-mend-one", on_apply },
    { "audit-mend-all", on_apply },
    { "audit-mend-cancel", on_cancel },
  };

  self->session = session;
  self->list = list;
  self->pane = pane;
  self->history = history;
  g_action_map_add_action_entries (wg_workspace_get_actions (session->workspace), actions,
                                   G_N_ELEMENTS (actions), self);
  wg_window_keys_add (self, on_key, NULL);
  g_signal_connect_object (session, "built", G_CALLBACK (on_built), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "starting", G_CALLBACK (on_audit_starting), self,
                           G_CONNECT_SWAPPED);
  update_actions (self);
}

static void
wg_mend_bar_dispose (GObject *object)
{
  WgMendBar *self = WG_MEND_BAR (object);

  end_mending (self);
  g_clear_object (&self->item);
  g_clear_pointer (&self->waiting_texture, g_free);
  G_OBJECT_CLASS (wg_mend_bar_parent_class)->dispose (object);
}

static void
wg_mend_bar_class_init (WgMendBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_mend_bar_dispose;
  g_signal_new ("closed", WG_TYPE_MEND_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("mend-bar"));
  gtk_widget_class_bind_template_child (widget_class, WgMendBar, title);
  gtk_widget_class_bind_template_child (widget_class, WgMendBar, advice);
  gtk_widget_class_bind_template_child (widget_class, WgMendBar, one);
  gtk_widget_class_bind_template_child (widget_class, WgMendBar, all);
}

static void
wg_mend_bar_init (WgMendBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
