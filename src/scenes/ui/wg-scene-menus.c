#include "scenes/ui/wg-scene-menus.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "scenes/wg-scene-folders.h"
#include "shell/widgets/wg-widgets.h"

/* A menu is no way to choose among more. */
#define MOST_ITEMS 80

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return wg_text_compare_naturally (*(char *const *) a, *(char *const *) b);
}

typedef struct
{
  WgScene *scene;
  GPtrArray *names;
} Listing;

static void
listing_run (gpointer data, WgJob *job)
{
  const Listing *listing = data;
  g_autoptr (GPtrArray) paths = wg_scene_folders_list_assets (listing->scene->path, WG_ASSET_MESH);
  GHashTableIter iter;
  gpointer name, asset;

  g_hash_table_iter_init (&iter, listing->scene->assets[WG_ASSET_MESH]);
  while (g_hash_table_iter_next (&iter, &name, &asset) && listing->names->len < MOST_ITEMS)
    if (((const WgAsset *) asset)->error == NULL)
      g_ptr_array_add (listing->names, g_strdup (name));
  for (guint i = 0; i < paths->len && listing->names->len < MOST_ITEMS; i++)
    g_ptr_array_add (listing->names, wg_path_dup_stem (paths->pdata[i]));
  g_ptr_array_sort (listing->names, compare_names);
}

static void
listing_done (gpointer section, gpointer data, const GError *error)
{
  const Listing *listing = data;
  const GPtrArray *names = listing->names;

  g_menu_remove_all (section);
  for (guint i = 0; i < names->len; i++)
    if (i == 0 || !g_str_equal (names->pdata[i], names->pdata[i - 1]))
      {
        g_autofree char *label = wg_widgets_make_menu_label (names->pdata[i]);
        g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

        g_menu_item_set_action_and_target (item, "win.add-mesh", "s", names->pdata[i]);
        g_menu_append_item (section, item);
      }
}

static void
listing_clear (gpointer data)
{
  const Listing *listing = data;

  g_ptr_array_unref (listing->names);
  wg_scene_unref (listing->scene);
}

void
wg_scene_menus_list_meshes (GMenu *section, WgScene *scene)
{
  g_return_if_fail (G_IS_MENU (section) && scene != NULL);

  static const WgJobType type = { listing_run, listing_done, listing_clear, G_PRIORITY_HIGH };
  Listing listing = { wg_scene_ref (scene), g_ptr_array_new_with_free_func (g_free) };

  wg_job_start (&type, section, NULL, g_memdup2 (&listing, sizeof listing));
}
