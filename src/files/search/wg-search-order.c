#include "files/search/wg-search-order.h"

#include "base/wg-key-values.h"
#include "base/wg-text.h"
#include "files/search/wg-game-info.h"
#include "files/wg-file.h"

typedef struct
{
  /* These lists are separated by '|'. */
  const char *bases;   /* the names of base games' folders */
  const char *content; /* the names of the folders directly in a game folder */
  const char *marks;   /* files that only a game folder has */
  void (*add_folder) (WgSearchPath *search, const char *folder, const char *file);
} Engine;

static void
add_numbered_paks (WgSearchPath *search, const char *folder)
{
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);

  /* The listing is in natural order, so the highest number is last. */
  for (guint i = entries != NULL ? entries->len : 0; i-- > 0;)
    {
      const char *name = ((const WgFolderEntry *) entries->pdata[i])->name;
      gsize digits =
          g_ascii_strncasecmp (name, "pak", 3) == 0 ? strspn (name + 3, "0123456789") : 0;

      if (digits > 0 && wg_text_case_equal (name + 3 + digits, ".pak"))
        {
          g_autofree char *path = g_build_filename (folder, name, NULL);

          wg_search_path_add (search, path);
        }
    }
}

/* Today's engines also open archives of other names. */
static void
add_quake_folder (WgSearchPath *search, const char *folder, const char *file)
{
  add_numbered_paks (search, folder);
  wg_search_path_add (search, folder);
  wg_search_path_add_matching (search, folder, "\\.(pak|pk3|pkz)$", TRUE);
}

static void
add_quake3_folder (WgSearchPath *search, const char *folder, const char *file)
{
  wg_search_path_add_matching (search, folder, "\\.pk3$", TRUE);
  wg_search_path_add (search, folder);
}

/* Steam keeps a mod's additions and downloads in folders beside it. */
static const char *const goldsrc_suffixes[] = { "_addon", "", "_downloads" };

static void
add_goldsrc_mod (WgSearchPath *search, const char *top, const char *mod)
{
  for (gsize i = 0; i < G_N_ELEMENTS (goldsrc_suffixes); i++)
    {
      g_autofree char *name = g_strconcat (mod, goldsrc_suffixes[i], NULL);
      g_autofree char *folder = wg_file_find (top, name);

      wg_search_path_add (search, folder);
      if (folder != NULL)
        add_numbered_paks (search, folder);
    }
}

static void
add_goldsrc_folder (WgSearchPath *search, const char *folder, const char *file)
{
  g_autofree char *top = g_path_get_dirname (folder), *mod = g_path_get_basename (folder);

  for (gsize i = 0; i < G_N_ELEMENTS (goldsrc_suffixes); i++)
    if (g_str_has_suffix (mod, goldsrc_suffixes[i]) && strlen (mod) > strlen (goldsrc_suffixes[i]))
      mod[strlen (mod) - strlen (goldsrc_suffixes[i])] = '\0';
  add_goldsrc_mod (search, top, mod);
  wg_search_path_add (search, folder);

  g_autofree char *own = wg_file_find (top, mod);
  g_autoptr (WgKeyValue) settings = own != NULL ? wg_game_info_read (own, "liblist.gam") : NULL;
  const char *fallback = wg_key_values_get (settings, "fallback_dir");
  if (fallback != NULL && *fallback != '\0' && strpbrk (fallback, "./\\") == NULL)
    add_goldsrc_mod (search, top, fallback);
}

static const Engine engines[] = {
  [WG_ENGINE_QUAKE] = { "id1|lq1|data1", "maps|gfx|progs|textures", "pak0.pak|gfx/palette.lmp",
                        add_quake_folder },
  [WG_ENGINE_GOLDSRC] = { "valve", "maps|gfx|sprites", "liblist.gam", add_goldsrc_folder },
  [WG_ENGINE_QUAKE2] = { "baseq2", "maps|textures|pics|env|models|players|sprites",
                         "pak0.pak|pics/colormap.pcx", add_quake_folder },
  [WG_ENGINE_QUAKE3] = { "baseq3|baseoa|etmain|main|base",
                         "maps|textures|scripts|shaders|models|env|gfx", "pak0.pk3",
                         add_quake3_folder },
  [WG_ENGINE_SOURCE] = { "", "maps|materials", "gameinfo.txt", wg_game_info_add_places },
};

static gboolean
has_name (const char *path, const char *names)
{
  g_autofree char *name = g_path_get_basename (path);
  g_auto (GStrv) each = g_strsplit (names, "|", -1);

  for (char **one = each; *one != NULL; one++)
    if (wg_text_case_equal (name, *one))
      return TRUE;
  return FALSE;
}

/* Returns the first of `names` that is in `folder`, or NULL. */
static char *
find_first (const char *folder, const char *names)
{
  g_auto (GStrv) each = g_strsplit (names, "|", -1);
  char *found = NULL;

  for (char **one = each; *one != NULL && found == NULL; one++)
    found = wg_file_find (folder, *one);
  return found;
}

/* Returns the folder or archive from which the game's name for `file` counts. A folder called
 * "maps" may be far above a game, so what only a game folder has is believed first. */
static char *
find_top (const Engine *engine, const char *file)
{
  g_autofree char *folder = g_path_get_dirname (file), *below = NULL, *guess = NULL;

  for (int depth = 0; depth < WG_MAX_FOLDER_DEPTH && g_strcmp0 (folder, below) != 0; depth++)
    {
      gboolean holds_content = below != NULL && has_name (below, engine->content);
      gboolean is_archive = wg_file_query (folder) == WG_FILE_REGULAR;
      g_autofree char *mark =
          !is_archive && (holds_content || depth == 0) ? find_first (folder, engine->marks) : NULL;

      if (mark != NULL || (is_archive && (holds_content || guess == NULL)))
        return g_steal_pointer (&folder);
      if (is_archive)
        break;
      if (holds_content && (guess == NULL || g_str_equal (guess, below)))
        {
          g_free (guess);
          guess = g_strdup (folder);
        }
      g_free (below);
      below = g_steal_pointer (&folder);
      folder = g_path_get_dirname (below);
    }
  return guess != NULL ? g_steal_pointer (&guess) : g_path_get_dirname (file);
}

/* Adds the archives that `file` lies in to `archives`, innermost first. */
static char *
find_game_folder (const Engine *engine, const char *file, GPtrArray *archives)
{
  char *top = find_top (engine, file);

  while (wg_file_query (top) == WG_FILE_REGULAR)
    {
      g_ptr_array_add (archives, top);
      top = wg_file_is_container (top) ? g_path_get_dirname (top) : find_top (engine, top);
    }
  return top;
}

/* The base game is beside a mod. A file may also lie beside the base game, or in a folder of the
 * mapper's own a little further down, or in a download that was put among the game's files. */
static void
add_base (WgSearchPath *search, const Engine *engine, const char *game, const char *file)
{
  g_autofree char *on_disk = wg_file_dup_disk_path (game), *above = g_path_get_dirname (game);
  g_autofree char *higher = g_path_get_dirname (g_str_equal (on_disk, game) ? above : on_disk);
  g_autofree char *highest = g_path_get_dirname (higher);
  const char *tops[] = { above, game, higher, highest };

  if (has_name (game, engine->bases))
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (tops); i++)
    {
      g_autofree char *base = find_first (tops[i], engine->bases);

      if (base != NULL && wg_file_is_folder (base))
        {
          engine->add_folder (search, base, file);
          return;
        }
    }
}

static gboolean
carries_archive (const char *file)
{
  g_autoptr (WgArchive) archive =
      wg_path_has_extension (file, "bsp") ? wg_file_open_archive (file, NULL) : NULL;

  return archive != NULL && archive->entries->len > 0;
}

WgSearchPath *
wg_search_order_make (WgGameEngine which, const char *file, const char *game_root)
{
  g_return_val_if_fail (which < G_N_ELEMENTS (engines) && file != NULL, NULL);

  const Engine *engine = &engines[which];
  g_autoptr (GPtrArray) archives = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (WgSearchPath) by_game = wg_search_path_new ();
  g_autofree char *path = g_canonicalize_filename (file, NULL), *own = g_path_get_dirname (path);
  g_autofree char *game = find_game_folder (engine, path, archives);

  engine->add_folder (by_game, game, path);
  if (game_root != NULL)
    {
      engine->add_folder (by_game, game_root, path);
      add_base (by_game, engine, game_root, path);
    }
  add_base (by_game, engine, game, path);

  WgSearchPath *search = wg_search_path_new ();
  const char *const *places = wg_search_path_get_places (by_game);
  if (which == WG_ENGINE_SOURCE && carries_archive (path))
    wg_search_path_add (search, path);
  for (guint i = 0; i < archives->len; i++)
    if (!g_strv_contains (places, archives->pdata[i]))
      wg_search_path_add (search, archives->pdata[i]);
  for (const char *const *place = places; *place != NULL; place++)
    wg_search_path_add (search, *place);
  for (const char *const *name = wg_search_path_get_missing (by_game); *name != NULL; name++)
    wg_search_path_add_missing (search, *name);
  wg_search_path_add (search, own);
  return search;
}

WgSearchPath *
wg_search_order_make_for_wads (const WgSearchPath *game, const char *wad_key)
{
  g_return_val_if_fail (game != NULL, NULL);

  WgSearchPath *search = wg_search_path_new ();
  g_auto (GStrv) named = g_strsplit (wad_key ?: "", ";", WG_MAX_SEARCH_PLACES);

  /* The key has paths on the author's computer. */
  for (char **path = named; *path != NULL; path++)
    {
      const char *slash = strrchr (g_strdelimit (g_strstrip (*path), "\\", '/'), '/');
      const char *last = slash != NULL ? slash + 1 : *path;
      g_autofree char *name = g_strconcat (last, strchr (last, '.') == NULL ? ".wad" : "", NULL);
      g_autofree char *found = wg_search_path_find (game, name);

      wg_search_path_add (search, found);
      if (found == NULL && *last != '\0')
        wg_search_path_add_missing (search, name);
    }
  for (const char *const *place = wg_search_path_get_places (game); *place != NULL; place++)
    wg_search_path_add_matching (search, *place, "\\.wad$", FALSE);
  return search;
}
