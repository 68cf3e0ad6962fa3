#include "shell/wg-shell-registry.h"

#include "core/wg-registry.h"
#include "shell/pages/level/wg-level-page.h"
#include "shell/pages/wg-details-page.h"
#include "shell/pages/wg-gallery-page.h"
#include "shell/pages/wg-picture-page.h"
#include "shell/pages/wg-text-page.h"
#include "shell/pages/wg-view-page.h"

static const WgSubjectUi own = { WG_PAGES (&wg_level_page_info,
                                           &wg_gallery_page_info,
                                           &wg_texture_page_info,
                                           &wg_mips_page_info,
                                           &wg_palette_page_info,
                                           &wg_text_page_info,
                                           &wg_details_page_info) };

static GPtrArray *
get_subjects (void)
{
  static GPtrArray *subjects;

  if (subjects == NULL)
    g_ptr_array_add (subjects = g_ptr_array_new_null_terminated (1, NULL, TRUE), (gpointer) &own);
  return subjects;
}

void
wg_shell_registry_add (const WgSubjectUi *subject)
{
  g_return_if_fail (subject != NULL);

  g_ptr_array_add (get_subjects (), (gpointer) subject);
}

const WgSubjectUi *const *
wg_shell_registry_get_subjects (void)
{
  return (const WgSubjectUi *const *) get_subjects ()->pdata;
}

static void
add_page (GArray *pages, WgPageInfo page)
{
  if (page.view != NULL)
    {
      page.name = page.view->name;
      page.title = page.view->title;
      page.icon = page.view->icon;
      page.rank = page.view->rank;
    }
  g_array_append_val (pages, page);
}

static gboolean
has_page (const GArray *pages, const WgViewType *view)
{
  for (guint i = 0; i < pages->len; i++)
    if (g_array_index (pages, WgPageInfo, i).view == view)
      return TRUE;
  return FALSE;
}

static int
compare_pages (gconstpointer a, gconstpointer b)
{
  return ((const WgPageInfo *) a)->rank - ((const WgPageInfo *) b)->rank;
}

static const GArray *
get_pages (void)
{
  static GArray *pages;

  if (pages != NULL)
    return pages;
  pages = g_array_new (FALSE, FALSE, sizeof (WgPageInfo));
  for (const WgSubjectUi *const *subject = wg_shell_registry_get_subjects (); *subject != NULL;
       subject++)
    for (const WgPageInfo *const *page = (*subject)->pages; page != NULL && *page != NULL; page++)
      add_page (pages, **page);
  for (const WgViewType *const *view = wg_registry_get_views (); *view != NULL; view++)
    if (!has_page (pages, *view))
      add_page (pages, (WgPageInfo){ .layout = WG_LAYOUT_PICTURE,
                                     .get_type = wg_view_page_get_type,
                                     .view = *view });
  g_array_sort (pages, compare_pages);
  return pages;
}

const WgPageInfo *
wg_shell_registry_get_page (guint index)
{
  return index < get_pages ()->len ? &g_array_index (get_pages (), WgPageInfo, index) : NULL;
}

guint
wg_shell_registry_count_pages (void)
{
  return get_pages ()->len;
}

gboolean
wg_shell_registry_offers (const WgPageInfo *page, WgSelection *selection)
{
  g_return_val_if_fail (page != NULL, FALSE);

  for (guint i = 0; i < wg_shell_registry_count_pages (); i++)
    if (g_strcmp0 (wg_shell_registry_get_page (i)->replaces, page->name) == 0 &&
        wg_page_info_can_show (wg_shell_registry_get_page (i), selection))
      return FALSE;
  return wg_page_info_can_show (page, selection);
}
