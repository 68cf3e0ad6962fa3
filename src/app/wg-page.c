#include "app/wg-page.h"

typedef struct
{
  const WgPageInfo *info;
  WgWorkspace *workspace;
  WgAddress *shown;
} WgPagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (WgPage, wg_page, GTK_TYPE_BOX)

static WgPagePrivate *
get_private (gpointer page)
{
  return wg_page_get_instance_private (page);
}

WgPage *
wg_page_new (const WgPageInfo *info, WgWorkspace *workspace)
{
  WgPage *page = g_object_new (info->get_type (), "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  get_private (page)->info = info;
  get_private (page)->workspace = workspace;
  if (WG_PAGE_GET_CLASS (page)->set_up != NULL)
    WG_PAGE_GET_CLASS (page)->set_up (page);
  return page;
}

const WgPageInfo *
wg_page_get_info (gpointer page)
{
  return get_private (page)->info;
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

/* By address, so that a reloaded node is not new, and keeps its zoom. */
void
wg_page_show_node (WgPage *page)
{
  WgPagePrivate *priv = get_private (page);
  g_autoptr (WgAddress) before = priv->shown;

  priv->shown = wg_node_dup_address (wg_selection_get_node (wg_page_get_selection (page)));
  WG_PAGE_GET_CLASS (page)->show_node (page, before == NULL ||
                                                 !g_str_equal (before->file, priv->shown->file) ||
                                                 g_strcmp0 (before->key, priv->shown->key) != 0);
  wg_page_update (page);
}

void
wg_page_leave (WgPage *page)
{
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
  G_OBJECT_CLASS (wg_page_parent_class)->finalize (object);
}

static void
wg_page_class_init (WgPageClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_page_finalize;
}

static void
wg_page_init (WgPage *page)
{
}
