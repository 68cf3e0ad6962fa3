#include "unreal/textures/wg-masked-use.h"

#include "base/wg-parallel.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "unreal/levels/wg-unreal-world.h"
#include "unreal/textures/wg-animations.h"

/* A texture as some map names it. No package is loaded to resolve that. */
typedef struct
{
  char *key;  /* the package's name and the texture's own, without groups */
  char *path; /* inside the package */
  char *map;
} Use;

typedef struct
{
  WgGame *game;
  GPtrArray *files;
  GPtrArray **uses; /* for each file */
} Search;

static void
use_free (gpointer data)
{
  g_autofree Use *use = data;

  g_free (use->map);
  g_free (use->path);
  g_free (use->key);
}

static void
add_masked_surfaces (GHashTable *references, WgUePackage *map)
{
  g_autoptr (WgUeObject) level = wg_actor_read (map, wg_unreal_world_find (map));
  g_autoptr (WgUeObject) world =
      level != NULL && level->level != NULL ? wg_actor_read (map, level->level->model) : NULL;

  if (world == NULL || world->model == NULL)
    return;

  /* An old map keeps its surfaces in an export of their own. */
  g_autoptr (WgUeObject) part = wg_actor_read (map, world->model->parts[WG_UE_MODEL_SURFACES_PART]);
  const GArray *surfaces = (part != NULL && part->model != NULL ? part : world)->model->surfaces;
  for (guint i = 0; i < surfaces->len; i++)
    {
      const WgUeSurface *surface = &g_array_index (surfaces, WgUeSurface, i);

      if (wg_flags_settle (surface->flags) & WG_FLAG_MASKED)
        g_hash_table_add (references, GINT_TO_POINTER (surface->texture));
    }
}

/* Returns the set of the references by which `package` names what it draws masked. Everything that
 * counts as a masked use is found here. */
static GHashTable *
list_masked_references (WgUePackage *package)
{
  GHashTable *references = g_hash_table_new (NULL, NULL);

  add_masked_surfaces (references, package);
  return references;
}

static gboolean
may_draw_textures (const char *path)
{
  g_autofree char *name = g_strconcat (".", wg_package_index_get_plain_extension (path), NULL);

  return !wg_path_has_extension (name, "utx|uax|umx|u");
}

static void
search_file (guint index, gpointer data)
{
  const Search *search = data;
  const char *path = search->files->pdata[index];
  g_autoptr (WgUePackage) package =
      may_draw_textures (path) ? wg_game_peek_package (search->game, path) : NULL;
  GPtrArray *uses = search->uses[index] = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer key;

  if (package == NULL)
    return;

  g_autoptr (GHashTable) references = list_masked_references (package);
  for (g_hash_table_iter_init (&iter, references); g_hash_table_iter_next (&iter, &key, NULL);)
    {
      int reference = GPOINTER_TO_INT (key);
      const WgUeEntry *entry = wg_ue_package_get_entry (package, reference);

      if (entry == NULL || entry->error != NULL)
        continue;

      const char *owner =
          reference > 0 ? package->name : wg_ue_package_get_import_root (package, reference)->name;
      const char *inside =
          entry->path + (reference > 0 ? 0 : MIN (strlen (entry->path), strlen (owner) + 1));
      g_ptr_array_add (uses, g_memdup2 (&(Use){ g_strjoin (".", owner, entry->name, NULL),
                                                g_strdup (inside), g_strdup (package->name) },
                                        sizeof (Use)));
    }
}

/* Returns a table from each key to the array of its uses. */
static gpointer
index_uses (WgGame *game)
{
  g_autoptr (GPtrArray) files = wg_game_list_files (game);
  g_autofree GPtrArray **found = g_new0 (GPtrArray *, files->len + 1);
  GHashTable *index = g_hash_table_new_full (wg_text_hash_blind, wg_text_equal_blind, NULL,
                                             (GDestroyNotify) g_ptr_array_unref);

  wg_parallel_for (files->len, search_file, &(Search){ game, files, found }, NULL, NULL);
  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GPtrArray) uses = found[i];

      for (guint j = 0; j < uses->len; j++)
        {
          Use *use = uses->pdata[j];

          if (!g_hash_table_contains (index, use->key))
            g_hash_table_insert (index, use->key, g_ptr_array_new_with_free_func (use_free));
          g_ptr_array_add (g_hash_table_lookup (index, use->key), use);
        }
    }
  return index;
}

static const char *
find_own_use (GHashTable *index, const WgExport *texture)
{
  const WgUeEntry *entry = wg_export_get_entry (texture);
  g_autofree char *key = g_strjoin (".", texture->package->name, entry->name, NULL);
  const GPtrArray *uses = g_hash_table_lookup (index, key);

  for (guint i = 0; uses != NULL && i < uses->len; i++)
    {
      const Use *use = uses->pdata[i];

      if (wg_game_find_import (texture->package, use->path, entry->class_name) ==
          texture->reference)
        return use->map;
    }
  return NULL;
}

const char *
wg_masked_use_find (WgGame *game, const WgExport *texture)
{
  g_return_val_if_fail (game != NULL && texture != NULL, NULL);

  static const WgGameCacheType type = { "masked-use", index_uses,
                                        (GDestroyNotify) g_hash_table_unref, .is_shared = TRUE };
  GHashTable *index = wg_game_get_cache (game, &type);
  const char *map = find_own_use (index, texture);
  const GPtrArray *chains = map == NULL && g_hash_table_size (index) > 0
                                ? wg_animations_get_chains (game, texture)
                                : NULL;

  /* A surface names one frame of an animation, and draws them all. */
  for (guint i = 0; chains != NULL && i < chains->len; i++)
    for (guint j = 0; map == NULL && j < ((const GArray *) chains->pdata[i])->len; j++)
      map = find_own_use (index, &g_array_index ((const GArray *) chains->pdata[i], WgExport, j));
  return map;
}
