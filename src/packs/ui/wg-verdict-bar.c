#include "packs/ui/wg-verdict-bar.h"

#include "packs/ui/wg-show-in-level.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/window/wg-window-keys.h"

#include <glib/gi18n.h>

struct _WgVerdictBar
{
  GtkBox parent_instance;
  GtkEditable *note;

  WgAuditSession *session;
  WgAuditList *list;
  WgPackHistory *history;
  char *note_text; /* what the entry held before its latest change */
  gboolean filling_note;
};

G_DEFINE_FINAL_TYPE (WgVerdictBar, wg_verdict_bar, GTK_TYPE_BOX)

static void
on_step (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_audit_list_step (WG_VERDICT_BAR (self)->list,
                      g_str_has_suffix (g_action_get_name (G_ACTION (action)), "next") ? 1 : -1);
}

static void
on_verdict (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgVerdictBar *self = data;
  const char *name = g_action_get_name (G_ACTION (action));
  WgVerdict verdict = g_str_has_suffix (name, "accept") ? WG_VERDICT_ACCEPT
                      : g_str_has_suffix (name, "redo") ? WG_VERDICT_REDO
                                                        : WG_VERDICT_NONE;
  g_autoptr (GPtrArray) items = wg_audit_list_get_selected (self->list);

  for (guint i = 0; i < items->len; i++)
    {
      WgAuditItem *item = items->pdata[i];
      WgReviewKey key = wg_audit_get_review_key (item->audit, item->file);

      if (key.hash != NULL)
        wg_reviews_set_verdict (self->session->reviews, &key, verdict);
      wg_audit_item_refresh (item, self->session->reviews);
    }
  wg_audit_session_save_reviews (self->session);
  if (verdict != WG_VERDICT_NONE)
    wg_audit_list_step (self->list, 1);
}

/* A file that was marked before, or that has changed since, is left for the user to look at. */
static void
accept_clean (gpointer data, const char *unused)
{
  WgVerdictBar *self = data;
  g_autoptr (GPtrArray) accepted = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->session->items)); i++)
    {
      g_autoptr (WgAuditItem) item = g_list_model_get_item (G_LIST_MODEL (self->session->items), i);
      WgReviewKey key = wg_audit_get_review_key (item->audit, item->file);

      if (item->verdict != WG_VERDICT_NONE || !item->file->compared || key.hash == NULL ||
          wg_audit_file_has_fault (item->file))
        continue;
      wg_reviews_accept_unreviewed (self->session->reviews, &key);
      wg_audit_item_refresh (item, self->session->reviews);
      g_ptr_array_add (accepted, g_steal_pointer (&item));
    }

  guint count = accepted->len;
  if (count > 0)
    wg_pack_history_add_accepted (self->history, g_steal_pointer (&accepted));
  wg_audit_session_save_reviews (self->session);
  wg_workspace_say (self->session->workspace,
                    ngettext ("Accepted %u file", "Accepted %u files", count), count);
}

static void
on_accept_clean (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_audit_session_when_current (WG_VERDICT_BAR (self)->session, accept_clean, self, NULL);
}

static void
on_show_in_level (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgVerdictBar *self = data;
  g_autoptr (GPtrArray) items = wg_audit_list_get_selected (self->list);

  if (items->len > 0)
    wg_show_in_level (self->session, items->pdata[0]);
}

static void
on_note_changed (WgVerdictBar *self)
{
  g_autoptr (GPtrArray) items = self->filling_note ? NULL : wg_audit_list_get_selected (self->list);
  g_autofree char *before = self->note_text;

  self->note_text = g_strdup (gtk_editable_get_text (self->note));
  for (guint i = 0; items != NULL && i < items->len; i++)
    {
      WgAuditItem *item = items->pdata[i];
      WgReviewKey key = wg_audit_get_review_key (item->audit, item->file);

      if (key.hash != NULL)
        wg_reviews_edit_note (self->session->reviews, &key, before, self->note_text);
      wg_audit_item_refresh (item, self->session->reviews);
    }
  if (items != NULL)
    wg_audit_session_save_reviews (self->session);
}

/* Gives the keys back to the review. */
static void
on_note_activated (WgVerdictBar *self)
{
  gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);
}

static void
on_note (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_grab_focus (GTK_WIDGET (WG_VERDICT_BAR (self)->note));
}

static gboolean
on_key (gpointer self, guint key)
{
  static const char keys[] = "jkarunl";
  static const char *const actions[] = { "win.audit-next",         "win.audit-previous",
                                         "win.audit-accept",       "win.audit-redo",
                                         "win.audit-clear",        "win.audit-note",
                                         "win.audit-show-in-level" };

  if (gdk_keyval_to_lower (key) == GDK_KEY_e)
    return gtk_widget_activate_action (self, "win.audit-view", "s", "files") &&
           gtk_widget_activate_action (self, "win.audit-mend", "s", "");
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    if (gdk_keyval_to_lower (key) == (guint) keys[i] && gtk_widget_get_mapped (self))
      return gtk_widget_activate_action (self, actions[i], NULL);
  return FALSE;
}

void
wg_verdict_bar_follow (WgVerdictBar *self)
{
  g_return_if_fail (WG_IS_VERDICT_BAR (self));

  static const char *const actions[] = { "audit-accept", "audit-redo", "audit-clear",
                                         "audit-show-in-level" };
  g_autoptr (GPtrArray) items = wg_audit_list_get_selected (self->list);

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    wg_workspace_enable_action (self->session->workspace, actions[i], items->len > 0);
  /* An entry that turns insensitive never hears that it has lost the focus. */
  if (items->len == 0 && gtk_widget_get_focus_child (GTK_WIDGET (self->note)) != NULL)
    on_note_activated (self);
  gtk_widget_set_sensitive (GTK_WIDGET (self->note), items->len > 0);
  self->filling_note = TRUE;
  gtk_editable_set_text (self->note,
                         items->len > 0 ? ((WgAuditItem *) items->pdata[0])->note ?: "" : "");
  self->filling_note = FALSE;
}

/* Another window's note must not replace what the user is typing. */
static void
on_session_changed (WgVerdictBar *self)
{
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->note)) == NULL)
    wg_verdict_bar_follow (self);
}

void
wg_verdict_bar_attach (WgVerdictBar *self,
                       WgAuditSession *session,
                       WgAuditList *list,
                       WgPackHistory *history)
{
  g_return_if_fail (WG_IS_VERDICT_BAR (self) && WG_IS_AUDIT_SESSION (session) && list != NULL);

  static const GActionEntry actions[] = {
    { "audit-next", on_step },
    { "audit-previous", on_step },
    { "audit-accept", on_verdict },
    { "audit-redo", on_verdict },
    { "audit-clear", on_verdict },
    { "audit-note", on_note },
    { "audit-show-in-level", on_show_in_level },
    { "audit-accept-clean", on_accept_clean },
  };

  self->session = session;
  self->list = list;
  self->history = history;
  wg_workspace_add_document_actions (session->workspace, actions, G_N_ELEMENTS (actions), self);
  wg_window_keys_add (self, on_key, NULL);
  g_signal_connect_object (session, "changed", G_CALLBACK (on_session_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
wg_verdict_bar_finalize (GObject *object)
{
  g_free (WG_VERDICT_BAR (object)->note_text);
  G_OBJECT_CLASS (wg_verdict_bar_parent_class)->finalize (object);
}

static void
wg_verdict_bar_class_init (WgVerdictBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_verdict_bar_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("verdict-bar"));
  gtk_widget_class_bind_template_child (widget_class, WgVerdictBar, note);
  gtk_widget_class_bind_template_callback (widget_class, on_note_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_note_activated);
}

static void
wg_verdict_bar_init (WgVerdictBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
