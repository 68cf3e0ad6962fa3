#include "support/test-views.h"

#include "base/wg-job.h"
#include "files/wg-file.h"
#include "image/png/wg-png.h"
#include "shell/wg-shell-registry.h"
#include "support/test-maps.h"

static void
copy_folder (const char *from, const char *relative)
{
  g_autoptr (GPtrArray) entries = wg_file_list (from, NULL);

  for (guint i = 0; i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      g_autofree char *source = g_build_filename (from, entry->name, NULL),
                      *target = g_build_filename (relative, entry->name, NULL);

      if (entry->is_folder)
        copy_folder (source, target);
      else
        test_take (target, test_read (source));
    }
}

const char *
test_write_full_game (const char *relative)
{
  g_autoptr (WgImage) image = test_pattern (24, 16);
  g_auto (WgBspPlan) town;

  test_plan_town (&town);
  const struct
  {
    const char *name;
    GBytes *bytes;
  } extras[] = {
    { "picture.png", wg_png_encode (image) },
    { "lone.ent", test_text ("{\n\"classname\" \"light\"\n}\n") },
    { "gone.bsp.0003.bsp_lump", test_pack ("ffffff", 1., 2., 3., 4., 5., 6.) },
    { "textured.bsp", test_build_textured_map (30) },
    { "source.bsp", test_build_source_map () },
    { "town.bsp", wg_bsp_build (&town) },
    { "Later.utx", test_build_package (128) },
    { "unreadable.dds", test_text ("GIF89a, or so it says") },
  };

  copy_folder (test_sample (""), relative);
  for (gsize i = 0; i < G_N_ELEMENTS (extras); i++)
    {
      g_autofree char *path = g_build_filename (relative, "Extras", extras[i].name, NULL);
      test_take (path, extras[i].bytes);
    }
  return test_path (relative);
}

typedef struct
{
  const WgPageInfo *page;
  WgNode *node;
} View;

static gsize
measure_name (WgNode *node)
{
  return strlen (wg_node_get_info (node)->name);
}

static void
offer (GArray *views, View view)
{
  for (guint i = 0; i < views->len; i++)
    {
      View *known = &g_array_index (views, View, i);

      if (known->page != view.page || G_OBJECT_TYPE (known->node) != G_OBJECT_TYPE (view.node))
        continue;
      if (measure_name (view.node) > measure_name (known->node))
        *known = view;
      return;
    }
  g_array_append_val (views, view);
}

static void
survey (WgSelection *selection, WgNode *node, GArray *views)
{
  g_autoptr (GPtrArray) children = wg_node_load_children (node);

  wg_selection_go_to_node (selection, node);
  while (wg_selection_is_busy (selection))
    g_main_context_iteration (NULL, TRUE);
  for (guint i = 0; wg_shell_registry_get_page (i) != NULL; i++)
    if (wg_shell_registry_offers (wg_shell_registry_get_page (i), selection))
      offer (views, (View){ wg_shell_registry_get_page (i), node });
  for (guint i = 0; i < children->len; i++)
    survey (selection, children->pdata[i], views);
}

GPtrArray *
test_list_views (const char *game)
{
  g_autoptr (WgSelection) selection = wg_selection_new ();
  g_autoptr (GArray) views = g_array_new (FALSE, FALSE, sizeof (View));
  GPtrArray *addresses = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_address_free);

  g_test_queue_destroy ((GDestroyNotify) g_ptr_array_unref, addresses);
  wg_selection_open (selection, (const char *const[]){ game, NULL }, NULL, NULL);
  test_wait_for (!wg_selection_is_busy (selection));
  survey (selection, wg_selection_get_node (selection), views);
  for (guint i = 0; wg_shell_registry_get_page (i) != NULL; i++)
    {
      const WgPageInfo *page = wg_shell_registry_get_page (i);
      guint n_before = addresses->len;

      for (guint j = 0; j < views->len; j++)
        if (g_array_index (views, View, j).page == page)
          {
            WgAddress *address = wg_node_dup_address (g_array_index (views, View, j).node);

            address->page = page->name;
            g_ptr_array_add (addresses, address);
          }
      if (addresses->len == n_before)
        g_error ("Nothing in the game is for the page “%s”. Add a file that is.", page->name);
    }
  return addresses;
}

void
test_show_view (WgWindow *window, const WgAddress *view)
{
  wg_selection_go_to_address (test_selection (window), view);
  test_wait_for (wg_job_count () == 0);
  g_assert_cmpstr (wg_page_get_info (wg_window_get_page (window))->name, ==, view->page);
}
