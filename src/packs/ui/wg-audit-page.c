#include "packs/ui/wg-audit-page.h"

#include "packs/ui/wg-audit-jobs.h"
#include "packs/ui/wg-review-pane.h"
#include "packs/wg-game-folder.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgAuditPage
{
  WgPage parent_instance;
  WgAuditSession *session;
  WgReviewPane *review;
  GtkWidget *controls;

  WgDocument *document; /* weak; a reload makes another */
  char *results;        /* an upscaler's, while the user chooses where to collect them */
};

G_DEFINE_FINAL_TYPE (WgAuditPage, wg_audit_page, WG_TYPE_PAGE)

static void
audit_folder (gpointer self, const char *path)
{
  WgAuditSession *session = WG_AUDIT_PAGE (self)->session;

  wg_audit_session_start (session, session->root, path);
}

static void
write_report (gpointer data, const char *path)
{
  WgAuditPage *self = data;

  wg_audit_jobs_save_report (wg_page_get_workspace (self), self->session->audit,
                             self->session->reviews, path);
}

static void
save_report (gpointer self, const char *path)
{
  wg_audit_session_when_current (WG_AUDIT_PAGE (self)->session, write_report, self, path);
}

static void
collect_into (gpointer data, const char *path)
{
  WgAuditPage *self = data;

  wg_audit_jobs_collect (wg_page_get_workspace (self), self->session->audit, self->session->reviews,
                         self->results, path);
}

static void
collect_from (gpointer data, const char *path)
{
  WgAuditPage *self = data;

  g_free (self->results);
  self->results = g_strdup (path);
  wg_compat_choose (data, WG_CHOOSE_FOLDER, _ ("Where to Put the New Pack"), NULL, collect_into);
}

static void
on_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgAuditPage *self = data;
  const char *name = g_action_get_name (G_ACTION (action)),
             *text = parameter != NULL ? g_variant_get_string (parameter, NULL) : NULL;

  if (g_str_equal (name, "audit-choose"))
    wg_compat_choose (data, WG_CHOOSE_FOLDER, _ ("Audit the Pack In"), NULL, audit_folder);
  else if (g_str_equal (name, "audit-save"))
    wg_compat_choose (data, WG_CHOOSE_SAVE, _ ("Save Report"),
                      g_strcmp0 (text, "csv") == 0 ? "audit.csv" : "audit.html", save_report);
  else if (g_str_equal (name, "audit-save-to"))
    save_report (self, text);
  else if (g_str_equal (name, "collect"))
    wg_compat_choose (data, WG_CHOOSE_FOLDER, _ ("The Folder with the Upscaled DDS Files"), NULL,
                      collect_from);
  else
    audit_folder (self, g_str_equal (name, "audit-again") ? self->session->folder : text);
}

static void
on_collect_to (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgAuditPage *self = data;
  const char *folder, *output;

  g_variant_get (parameter, "(&s&s)", &folder, &output);
  wg_audit_jobs_collect (wg_page_get_workspace (self), self->session->audit, self->session->reviews,
                         folder, output);
}

static void
on_stop (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  wg_audit_session_stop (WG_AUDIT_PAGE (data)->session);
}

static void
on_session_changed (WgAuditPage *self)
{
  wg_workspace_enable_action (wg_page_get_workspace (self), "audit-save",
                              !wg_audit_session_is_running (self->session) &&
                                  self->session->outcome == NULL);
}

static void
set_up (WgPage *page)
{
  static const GActionEntry actions[] = {
    { "audit-again", on_action },
    { "audit-own", on_action },
    { "audit-choose", on_action },
    { "audit-folder", on_action, "s" },
    { "audit-stop", on_stop },
    { "audit-save", on_action, "s" },
    { "audit-save-to", on_action, "s" },
    { "collect", on_action },
    { "collect-to", on_collect_to, "(ss)" },
  };
  WgAuditPage *self = WG_AUDIT_PAGE (page);

  self->session->workspace = wg_page_get_workspace (page);
  wg_workspace_add_document_actions (wg_page_get_workspace (page), actions, G_N_ELEMENTS (actions),
                                     page);
  wg_review_pane_attach (self->review, self->session, self->controls);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgAuditPage *self = WG_AUDIT_PAGE (page);
  WgSelection *selection = wg_page_get_selection (page);
  const char *root = wg_inspection_get_game_folder (wg_selection_get_inspection (selection))->root;
  gboolean is_reloaded =
      g_set_weak_pointer (&self->document, wg_selection_get_document (selection));

  if (g_strcmp0 (root, self->session->root) != 0)
    wg_audit_session_start (self->session, root, NULL);
  else if (is_reloaded)
    wg_audit_session_restart (self->session);
}

static WgViewport *
get_viewport (WgPage *page)
{
  return wg_review_pane_get_viewport (WG_AUDIT_PAGE (page)->review);
}

static void
wg_audit_page_dispose (GObject *object)
{
  WgAuditPage *self = WG_AUDIT_PAGE (object);
  g_autoptr (WgAuditSession) session = self->session != NULL ? g_object_ref (self->session) : NULL;

  g_clear_weak_pointer (&self->document);
  g_clear_pointer (&self->results, g_free);
  G_OBJECT_CLASS (wg_audit_page_parent_class)->dispose (object);
  if (session != NULL)
    g_object_run_dispose (G_OBJECT (session));
}

static void
wg_audit_page_class_init (WgAuditPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_audit_page_dispose;
  WG_PAGE_CLASS (class)->set_up = set_up;
  WG_PAGE_CLASS (class)->show_node = show_node;
  WG_PAGE_CLASS (class)->get_viewport = get_viewport;
  g_type_ensure (WG_TYPE_AUDIT_SESSION);
  g_type_ensure (WG_TYPE_REVIEW_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("audit-page"));
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, session);
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, review);
  gtk_widget_class_bind_template_child (widget_class, WgAuditPage, controls);
  gtk_widget_class_bind_template_callback (widget_class, on_session_changed);
}

static void
wg_audit_page_init (WgAuditPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static gboolean
can_show (WgSelection *selection)
{
  return wg_inspection_get_game_folder (wg_selection_get_inspection (selection)) != NULL;
}

const WgPageInfo wg_audit_page_info = {
  "audit",  N_ ("Pack Audit"),        "wg-audit-symbolic", WG_LAYOUT_WHOLE, wg_audit_page_get_type,
  can_show, .rank = WG_RANK_TOOL + 20
};
