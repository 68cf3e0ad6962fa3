#include "support/test-pack-window.h"

WgWindow *
test_open_pack_page (const char *game)
{
  WgWindow *window = test_window_open (game, NULL);

  test_act (window, "page('audit')");
  test_wait_for (wg_audit_session_is_settled (test_session (window)));
  return window;
}

WgAuditSession *
test_session (WgWindow *window)
{
  GtkWidget *page = GTK_WIDGET (wg_window_get_page (window));

  return WG_AUDIT_SESSION (gtk_widget_get_template_child (page, G_OBJECT_TYPE (page), "session"));
}

static gboolean
has_counts (WgAuditSession *session, guint n_files, guint n_flagged, guint n_reviewed)
{
  GListModel *items = G_LIST_MODEL (session->items);

  for (guint i = 0; i < g_list_model_get_n_items (items); i++)
    {
      g_autoptr (WgAuditItem) item = g_list_model_get_item (items, i);

      n_flagged -= item->file->findings->len > 0;
      n_reviewed -= item->verdict == WG_VERDICT_ACCEPT || item->verdict == WG_VERDICT_REDO;
    }
  return wg_audit_session_is_settled (session) && g_list_model_get_n_items (items) == n_files &&
         n_flagged == 0 && n_reviewed == 0;
}

void
test_wait_for_counts (WgWindow *window, guint n_files, guint n_flagged, guint n_reviewed)
{
  g_test_message ("Waiting for %u files, %u with findings and %u reviewed", n_files, n_flagged,
                  n_reviewed);
  test_wait_for (has_counts (test_session (window), n_files, n_flagged, n_reviewed));
}

void
test_select_file (WgWindow *window, const char *name)
{
  test_wait_for (test_find_text (wg_window_get_page (window), name) != NULL);
  test_settle (window);
  test_click (test_find_text (wg_window_get_page (window), name), NULL, GDK_BUTTON_PRIMARY);
}

void
test_act_in_scratch (WgWindow *window, const char *detailed)
{
  g_auto (GStrv) parts = g_strsplit (detailed, "~", -1);
  g_autofree char *whole = g_strjoinv (test_path (""), parts);

  test_act (window, whole);
}
