#include "shell/pages/wg-page.h"

#include "files/wg-file-watch.h"
#include "shell/widgets/wg-options-button.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-zoom-button.h"

typedef struct
{
  const WgPageInfo *info;
  WgWorkspace *workspace;
  WgAddress *shown;
  gboolean busy;
  char *problem, *warning;
  WgFileWatch watch;
} WgPagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (WgPage, wg_page, GTK_TYPE_BOX)

static WgPagePrivate *
get_private (gpointer page)
{
  return wg_page_get_instance_private (page);
}

gboolean
wg_page_info_can_show (const WgPageInfo *info, WgSelection *selection)
{
  g_return_val_if_fail (info != NULL && WG_IS_SELECTION (selection), FALSE);

  return (info->view == NULL || info->view->accepts (wg_selection_get_node (selection),
                                                     wg_selection_get_inspection (selection))) &&
         (info->can_show == NULL || info->can_show (selection));
}

WgPage *
wg_page_new (const WgPageInfo *info, WgWorkspace *workspace)
{
  WgPage *page = g_object_new (info->get_type (), "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  get_private (page)->info = info;
  get_private (page)->workspace = workspace;
  gtk_widget_set_name (GTK_WIDGET (page), info->name);
  if (WG_PAGE_GET_CLASS (page)->set_up != NULL)
    WG_PAGE_GET_CLASS (page)->set_up (page);
  return page;
}

WgPage *
wg_page_find_current (gpointer widget)
{
  return g_object_get_data (G_OBJECT (wg_workspace_find (widget)), "wg-page");
}

const WgPageInfo *
wg_page_get_info (gpointer page)
{
  return get_private (page)->info;
}

gboolean
wg_page_is (gpointer page, const WgPageInfo *info)
{
  g_return_val_if_fail (WG_IS_PAGE (page) && info != NULL, FALSE);

  return g_str_equal (get_private (page)->info->name,
                      info->view != NULL ? info->view->name : info->name);
}

WgWorkspace *
wg_page_get_workspace (gpointer page)
{
  return get_private (page)->workspace;
}

WgSelection *
wg_page_get_selection (gpointer page)
{
  return wg_workspace_get_selection (get_private (page)->workspace);
}

void
wg_page_set_busy (gpointer page, gboolean busy)
{
  if (get_private (page)->busy == busy)
    return;
  get_private (page)->busy = busy;
  g_signal_emit_by_name (get_private (page)->workspace, "status-changed");
}

static void
set_message (gpointer page, char **slot, const char *message)
{
  if (g_strcmp0 (*slot, message) == 0)
    return;
  g_free (*slot);
  *slot = g_strdup (message);
  g_signal_emit_by_name (get_private (page)->workspace, "status-changed");
}

void
wg_page_set_problem (gpointer page, const char *message)
{
  set_message (page, &get_private (page)->problem, message);
}

void
wg_page_set_warning (gpointer page, const char *message)
{
  set_message (page, &get_private (page)->warning, message);
}

static void
reload (gpointer page)
{
  /* A reload would take the place of a move that is under way. */
  if (!wg_selection_is_busy (wg_page_get_selection (page)))
    wg_selection_reload (wg_page_get_selection (page));
}

void
wg_page_follow_file (gpointer page, const char *path)
{
  WgPagePrivate *priv = get_private (page);

  /* Only leaving ends a watch, and an action can give work to a page that is out of sight. */
  wg_file_watch_set (&priv->watch, g_object_get_data (G_OBJECT (priv->workspace), "wg-page") == page
                                       ? path
                                       : NULL);
}

gboolean
wg_page_is_busy (WgPage *page)
{
  return page != NULL && get_private (page)->busy;
}

const char *
wg_page_get_problem (WgPage *page)
{
  return get_private (page)->problem;
}

const char *
wg_page_get_warning (WgPage *page)
{
  return get_private (page)->warning;
}

/* By address, so that a reloaded node is not new, and keeps its zoom. */
void
wg_page_show_node (WgPage *page)
{
  WgPagePrivate *priv = get_private (page);
  g_autoptr (WgAddress) before = priv->shown;

  g_object_set_data (G_OBJECT (priv->workspace), "wg-page", page);
  priv->shown = wg_node_dup_address (wg_selection_get_node (wg_page_get_selection (page)));
  WG_PAGE_GET_CLASS (page)->show_node (page, before == NULL ||
                                                 !g_str_equal (before->file, priv->shown->file) ||
                                                 g_strcmp0 (before->key, priv->shown->key) != 0);
  wg_page_update (page);
}

void
wg_page_leave (WgPage *page)
{
  g_object_set_data (G_OBJECT (get_private (page)->workspace), "wg-page", NULL);
  wg_page_follow_file (page, NULL);
  if (WG_PAGE_GET_CLASS (page)->leave != NULL)
    WG_PAGE_GET_CLASS (page)->leave (page);
}

void
wg_page_update (WgPage *page)
{
  if (WG_PAGE_GET_CLASS (page)->update != NULL)
    WG_PAGE_GET_CLASS (page)->update (page);
}

WgViewport *
wg_page_get_viewport (WgPage *page)
{
  return page != NULL && WG_PAGE_GET_CLASS (page)->get_viewport != NULL
             ? WG_PAGE_GET_CLASS (page)->get_viewport (page)
             : NULL;
}

static void
wg_page_finalize (GObject *object)
{
  g_clear_pointer (&get_private (object)->shown, wg_address_free);
  g_free (get_private (object)->problem);
  g_free (get_private (object)->warning);
  G_OBJECT_CLASS (wg_page_parent_class)->finalize (object);
}

static void
wg_page_class_init (WgPageClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_page_finalize;
  /* So that any page's template may name them. */
  g_type_ensure (WG_TYPE_OPTIONS_BUTTON);
  g_type_ensure (WG_TYPE_PROBE_BAR);
  g_type_ensure (WG_TYPE_VIEWPORT);
  g_type_ensure (WG_TYPE_ZOOM_BUTTON);
}

static void
wg_page_init (WgPage *page)
{
  get_private (page)->watch = (WgFileWatch){ reload, page, WG_FILE_WATCH_REST };
}
