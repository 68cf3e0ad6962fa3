#include "packs/ui/wg-pack-saving.h"

#include "base/wg-path.h"
#include "packs/wg-audit-report.h"
#include "packs/wg-pack-zip.h"
#include "shell/wg-compat.h"
#include "shell/wg-save.h"

#include <glib/gi18n.h>

typedef struct
{
  WgAudit *audit;
  WgReviews *reviews;
} Report;

static WgAuditSession *
get_session (gpointer page)
{
  return g_object_get_data (page, "audit-session");
}

static gboolean
write_report (const WgRequest *request, WgExportTarget *target, GError **error)
{
  const Report *report = target->subject;

  if (wg_path_has_extension (target->path, "zip"))
    return wg_pack_save_zip (report->audit, target->path, target->progress, request->cancellable,
                             error);
  if (wg_path_has_extension (target->path, "csv"))
    return wg_audit_save_csv (report->audit, report->reviews, target->path, error);
  return wg_audit_save_html (report->audit, report->reviews, target->path, target->progress,
                             request->cancellable, error);
}

static void
report_free (gpointer data)
{
  g_autofree Report *report = data;

  wg_reviews_unref (report->reviews);
  wg_audit_unref (report->audit);
}

static void
save_now (gpointer data, const char *path)
{
  static const WgExporter report_exporter = { .extensions = "html|htm|csv", .write = write_report };
  static const WgExporter zip_exporter = { .extensions = "zip",
                                           .write = write_report,
                                           .remark = N_ ("with the files that the game will use") };
  WgAuditSession *session = data;
  Report report = { wg_audit_ref (session->audit), wg_reviews_ref (session->reviews) };

  wg_save_subject (session->workspace,
                   wg_path_has_extension (path, "zip") ? &zip_exporter : &report_exporter,
                   g_memdup2 (&report, sizeof report), report_free, path);
}

static void
save_to (gpointer page, const char *path)
{
  wg_audit_session_when_current (get_session (page), save_now, get_session (page), path);
}

static void
on_save (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  const char *text = g_variant_get_string (parameter, NULL);
  g_autofree char *pack = wg_path_display_name (get_session (page)->folder ?: "pack"),
                  *zip = g_strconcat (pack, ".zip", NULL);

  if (wg_action_is_named (action, "audit-save-to"))
    save_to (page, text);
  else if (g_str_equal (text, "zip"))
    wg_compat_choose (page, WG_CHOOSE_SAVE, _ ("Save the Pack"), zip, save_to);
  else
    wg_compat_choose (page, WG_CHOOSE_SAVE, _ ("Save Report"),
                      g_str_equal (text, "csv") ? "audit.csv" : "audit.html", save_to);
}

static void
on_session_changed (WgAuditSession *session)
{
  wg_workspace_enable_action (session->workspace, "audit-save",
                              !wg_audit_session_is_running (session) && session->outcome == NULL);
}

void
wg_pack_saving_attach (GtkWidget *page, WgAuditSession *session)
{
  g_return_if_fail (GTK_IS_WIDGET (page) && WG_IS_AUDIT_SESSION (session));

  static const GActionEntry actions[] = { { "audit-save", on_save, "s" },
                                          { "audit-save-to", on_save, "s" } };

  g_object_set_data (G_OBJECT (page), "audit-session", session);
  wg_workspace_add_document_actions (session->workspace, actions, G_N_ELEMENTS (actions), page);
  g_signal_connect (session, "changed", G_CALLBACK (on_session_changed), NULL);
}
