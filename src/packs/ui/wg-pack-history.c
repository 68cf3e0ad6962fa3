#include "packs/ui/wg-pack-history.h"

#include <glib/gi18n.h>

/* Each mend holds a file open. */
#define MOST_STEPS 50

typedef struct
{
  const char *label; /* static */
  WgMendUndo *undo;  /* NULL for verdicts */
  GPtrArray *subjects;
  WgProblems *problems;
} Step;

struct _WgPackHistory
{
  GObject parent_instance;
  WgAuditSession *session;
  GQueue steps; /* the latest is first */
  gboolean is_undoing;
};

G_DEFINE_FINAL_TYPE (WgPackHistory, wg_pack_history, G_TYPE_OBJECT)

static void
step_clear (gpointer data)
{
  Step *step = data;

  g_clear_pointer (&step->problems, wg_problems_unref);
  g_clear_pointer (&step->undo, wg_mend_undo_free);
  g_ptr_array_unref (step->subjects);
}

static void
step_free (gpointer step)
{
  step_clear (step);
  g_free (step);
}

static void
update (WgPackHistory *self)
{
  wg_workspace_enable_action (self->session->workspace, "audit-undo",
                              self->steps.length > 0 && !self->is_undoing);
  g_object_notify (G_OBJECT (self), "tooltip");
}

static void
add_step (WgPackHistory *self, const Step *step)
{
  g_queue_push_head (&self->steps, g_memdup2 (step, sizeof *step));
  if (self->steps.length > MOST_STEPS)
    step_free (g_queue_pop_tail (&self->steps));
  update (self);
}

void
wg_pack_history_add_mend (WgPackHistory *self,
                          const char *label,
                          WgMendUndo *undo,
                          GPtrArray *files)
{
  g_return_if_fail (WG_IS_PACK_HISTORY (self) && undo != NULL && files != NULL);

  add_step (self, &(Step){ label, undo, files, wg_problems_new () });
}

void
wg_pack_history_add_accepted (WgPackHistory *self, GPtrArray *items)
{
  g_return_if_fail (WG_IS_PACK_HISTORY (self) && items != NULL);

  add_step (self, &(Step){ _ ("Accept All"), NULL, items });
}

static void
run_undo (gpointer data, WgJob *job)
{
  const Step *step = data;

  wg_mend_undo_apply (step->undo, step->problems, &job->error);
}

static void
on_undo_done (gpointer owner, gpointer data, const GError *error)
{
  WgPackHistory *self = owner;
  const Step *step = data;
  WgWorkspace *workspace = self->session->workspace;
  WgDocument *document = wg_selection_get_document (wg_workspace_get_selection (workspace));
  guint n_changed = wg_problems_count (step->problems, WG_SEVERITY_WARNING);

  self->is_undoing = FALSE;
  update (self);
  wg_problems_add_all (wg_document_get_problems (document), step->problems);
  wg_document_publish (document);
  wg_audit_session_rejudge (self->session, step->subjects);

  g_autofree char *text =
      n_changed > 0
          ? g_strdup_printf (_ ("Undone: %s. Left because they have been changed since: %u."),
                             step->label, n_changed)
          : g_strdup_printf (_ ("Undone: %s"), step->label);
  wg_workspace_report (workspace, error != NULL ? error->message : text, n_changed > 0);
}

/* A file that has been given another verdict since keeps that. */
static void
take_back_verdicts (WgAuditSession *session, const GPtrArray *items)
{
  for (guint i = 0; i < items->len; i++)
    {
      WgAuditItem *item = items->pdata[i];
      WgReviewKey key = wg_audit_get_review_key (item->audit, item->file);

      if (key.hash != NULL &&
          wg_reviews_look_up (session->reviews, &key, NULL) == WG_VERDICT_ACCEPT)
        wg_reviews_set_verdict (session->reviews, &key, WG_VERDICT_NONE);
      wg_audit_item_refresh (item, session->reviews);
    }
  wg_audit_session_save_reviews (session);
}

static void
on_undo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  static const WgJobType type = { run_undo, on_undo_done, step_clear, .must_finish = TRUE };
  WgPackHistory *self = data;
  Step *step = g_queue_pop_head (&self->steps);

  self->is_undoing = step->undo != NULL;
  update (self);
  if (self->is_undoing)
    {
      wg_job_start (&type, self, NULL, step);
      return;
    }
  take_back_verdicts (self->session, step->subjects);
  wg_workspace_say (self->session->workspace, _ ("Undone: %s"), step->label);
  step_free (step);
}

static void
on_audit_starting (WgPackHistory *self, gboolean is_same_pack)
{
  if (!is_same_pack)
    g_queue_clear_full (&self->steps, step_free);
  update (self);
}

void
wg_pack_history_attach (WgPackHistory *self, WgAuditSession *session)
{
  g_return_if_fail (WG_IS_PACK_HISTORY (self) && WG_IS_AUDIT_SESSION (session));

  static const GActionEntry actions[] = { { "audit-undo", on_undo } };

  self->session = session;
  g_action_map_add_action_entries (wg_workspace_get_actions (session->workspace), actions,
                                   G_N_ELEMENTS (actions), self);
  g_signal_connect_object (session, "starting", G_CALLBACK (on_audit_starting), self,
                           G_CONNECT_SWAPPED);
  update (self);
}

static void
wg_pack_history_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  const Step *step = g_queue_peek_head (&WG_PACK_HISTORY (object)->steps);

  g_value_take_string (value, step != NULL ? g_strdup_printf (_ ("Undo “%s” (Ctrl+Z)"), step->label)
                                           : g_strdup (_ ("Nothing to Undo")));
}

static void
wg_pack_history_finalize (GObject *object)
{
  g_queue_clear_full (&WG_PACK_HISTORY (object)->steps, step_free);
  G_OBJECT_CLASS (wg_pack_history_parent_class)->finalize (object);
}

static void
wg_pack_history_class_init (WgPackHistoryClass *class)
{
  G_OBJECT_CLASS (class)->get_property = wg_pack_history_get_property;
  G_OBJECT_CLASS (class)->finalize = wg_pack_history_finalize;
  g_object_class_install_property (
      G_OBJECT_CLASS (class), 1,
      g_param_spec_string ("tooltip", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
}

static void
wg_pack_history_init (WgPackHistory *self)
{
}
