#include "core/discovery/wg-discovery.h"

#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "core/wg-registry.h"
#include "files/wg-file.h"

#include <sys/stat.h>

/* How many folders down a game is looked for: Publisher/Game/Mod, Game/Mod, or Mod alone. */
#define LIBRARY_DEPTH 3
#define STEAM_DEPTH 2
#define GAME_DEPTH 1
#define FILES_TRIED 4

struct _WgDiscovery
{
  GPtrArray *games;
  GHashTable *depths; /* a folder's identity -> 1 + how far below it has been searched */
  GCancellable *cancellable;
  int folders_left;
};

typedef struct
{
  const char *path;
  const char *place;
  int depth;
  gboolean holds_games; /* many, so that it is not itself the game of a mod inside it */
} Folder;

typedef struct
{
  const char *name;
  int depth;         /* or -1 to leave it out */
  const char *place; /* if nothing has told yet */
} KnownFolder;

/* clang-format off */
static const KnownFolder known_folders[] = {
  { "steamapps", 1, "Steam" },
  { "common", STEAM_DEPTH },
  { "compatdata", LIBRARY_DEPTH }, /* ID/pfx/drive_c */
  { "drive_c", LIBRARY_DEPTH, "Wine" },
  { "Prefixes", LIBRARY_DEPTH + 1 }, /* Heroic's default/GAME/pfx/drive_c */
  { "Program Files", LIBRARY_DEPTH },
  { "Program Files (x86)", LIBRARY_DEPTH },
  { "Games", LIBRARY_DEPTH },
  { "GOG Games", LIBRARY_DEPTH },
  { "Heroic", LIBRARY_DEPTH, "Heroic" },
  /* Large, and without games. The first is a prefix's links to the whole computer. */
  { "dosdevices", -1 }, { "windows", -1 }, { "users", -1 }, { "ProgramData", -1 },
  { "shadercache", -1 }, { "workshop", -1 }, { "downloading", -1 }, { "$RECYCLE.BIN", -1 },
};
/* clang-format on */

static void
found_game_free (gpointer data)
{
  WgFoundGame *game = data;

  g_free (game->folder);
  g_free (game->place);
  g_free (game);
}

WgDiscovery *
wg_discovery_new (void)
{
  WgDiscovery *discovery = g_new0 (WgDiscovery, 1);

  discovery->games = g_ptr_array_new_with_free_func (found_game_free);
  discovery->depths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return discovery;
}

void
wg_discovery_free (WgDiscovery *discovery)
{
  g_hash_table_unref (discovery->depths);
  g_ptr_array_unref (discovery->games);
  g_free (discovery);
}

/* Links lead to one folder by many paths. False if it has been searched as deep already. */
static gboolean
visit (WgDiscovery *discovery, const char *path, int depth)
{
  struct stat status;

  if (stat (path, &status) != 0)
    return FALSE;

  g_autofree char *identity = g_strdup_printf ("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT,
                                               (guint64) status.st_dev, (guint64) status.st_ino);
  if (GPOINTER_TO_INT (g_hash_table_lookup (discovery->depths, identity)) > depth)
    return FALSE;
  g_hash_table_insert (discovery->depths, g_steal_pointer (&identity), GINT_TO_POINTER (depth + 1));
  return TRUE;
}

static void
add_game (WgDiscovery *discovery, const char *path, const WgGameFamily *family, const char *place)
{
  WgFoundGame game = { (char *) path, family };

  if (!visit (discovery, path, G_MAXINT - 1))
    return;
  game.folder = g_strdup (path);
  game.place = g_strdup (place);
  g_ptr_array_add (discovery->games, g_memdup2 (&game, sizeof game));
}

static const char *
find_subfolder (GPtrArray *entries, const char *name)
{
  for (guint i = 0; i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];

      if (entry->is_folder && wg_text_case_equal (entry->name, name))
        return entry->name;
    }
  return NULL;
}

static gboolean
is_of_family (const char *folder, const char *name, const WgGameFamily *family, int *n_tried)
{
  if (!family->has_name (name))
    return FALSE;

  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autoptr (WgSource) source = wg_file_open (path, NULL);
  WgFileHead head;
  (*n_tried)++;
  return source != NULL && wg_file_head_read (&head, source, NULL) && family->has_signature (&head);
}

/* `entries` are those of `parent`, for which the subfolder "." stands. */
static gboolean
holds (const char *parent, GPtrArray *entries, const char *subfolder, const WgGameFamily *family)
{
  const char *found = find_subfolder (entries, subfolder);
  g_autofree char *folder = found != NULL ? g_build_filename (parent, found, NULL) : NULL;
  g_autoptr (GDir) dir = folder != NULL ? g_dir_open (folder, 0, NULL) : NULL;
  int tried = 0;

  for (guint i = 0; g_str_equal (subfolder, ".") && i < entries->len && tried < FILES_TRIED; i++)
    if (is_of_family (parent, ((const WgFolderEntry *) entries->pdata[i])->name, family, &tried))
      return TRUE;
  for (const char *name;
       dir != NULL && tried < FILES_TRIED && (name = g_dir_read_name (dir)) != NULL;)
    if (is_of_family (folder, name, family, &tried))
      return TRUE;
  return FALSE;
}

static const WgGameFamily *
find_family (const char *folder, GPtrArray *entries)
{
  for (const WgGameFamily *const *family = wg_registry_get_families (); *family != NULL; family++)
    {
      g_auto (GStrv) subfolders = g_strsplit ((*family)->subfolders, "|", -1);

      for (guint i = 0; subfolders[i] != NULL; i++)
        if (holds (folder, entries, subfolders[i], *family))
          return *family;
    }
  return NULL;
}

static const KnownFolder *
find_known (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  for (gsize i = 0; i < G_N_ELEMENTS (known_folders); i++)
    if (wg_text_case_equal (known_folders[i].name, name))
      return &known_folders[i];
  return NULL;
}

/* `parent` is NULL where a search starts. True if `parent` has turned out to be a game. */
static gboolean
search (WgDiscovery *discovery, Folder folder, const Folder *parent, int nesting)
{
  const KnownFolder *known = find_known (folder.path);

  /* A game may have a "common" of its own. */
  if (known != NULL && (known->depth != STEAM_DEPTH || (parent != NULL && parent->holds_games)))
    folder = (Folder){ folder.path, folder.place ?: known->place, known->depth, TRUE };
  if (folder.depth < 0 || nesting > WG_MAX_FOLDER_DEPTH || discovery->folders_left <= 0 ||
      g_cancellable_is_cancelled (discovery->cancellable) ||
      !visit (discovery, folder.path, folder.depth))
    return FALSE;

  g_autoptr (GPtrArray) entries = wg_file_list (folder.path, NULL);
  discovery->folders_left--;
  if (entries == NULL)
    return FALSE;

  const WgGameFamily *family = find_family (folder.path, entries);
  if (family != NULL)
    {
      gboolean is_mod = family->has_mods && parent != NULL && !parent->holds_games;

      add_game (discovery, is_mod ? parent->path : folder.path, family, folder.place);
      if (is_mod || !family->has_mods || !folder.holds_games)
        return is_mod;
    }

  for (guint i = 0; folder.depth > 0 && i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];

      if (!entry->is_folder || entry->name[0] == '.')
        continue;

      g_autofree char *path = g_build_filename (folder.path, entry->name, NULL);
      if (search (discovery, (Folder){ path, folder.place, folder.depth - 1 }, &folder,
                  nesting + 1))
        break;
    }
  return FALSE;
}

static void
search_from (const char *path, WgLauncherFolderKind kind, const char *place, gpointer data)
{
  WgDiscovery *discovery = data;
  g_autofree char *folder = g_canonicalize_filename (path, NULL);
  g_autofree char *name = g_path_get_basename (folder), *above = g_path_get_dirname (folder);

  discovery->folders_left = WG_MAX_SEARCHED_FOLDERS;
  /* An Unreal game's program is in System, System64 or the like. */
  if (kind == WG_LAUNCHER_GAME)
    search (discovery,
            (Folder){ g_ascii_strncasecmp (name, "System", strlen ("System")) == 0 ? above : folder,
                      place, GAME_DEPTH },
            NULL, 0);
  else
    search (discovery, (Folder){ folder, place, LIBRARY_DEPTH, TRUE }, NULL, 0);
}

void
wg_discovery_search_user (WgDiscovery *discovery,
                          const WgUserFolders *user,
                          GCancellable *cancellable)
{
  discovery->cancellable = cancellable;
  wg_launchers_foreach (user, search_from, discovery);
}

void
wg_discovery_search_drives (WgDiscovery *discovery,
                            const char *media,
                            const char *user,
                            GCancellable *cancellable)
{
  g_autoptr (GPtrArray) entries = wg_file_list (media, NULL);

  discovery->cancellable = cancellable;
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      g_autofree char *path = g_build_filename (media, entry->name, NULL);
      g_autofree char *label = wg_path_display (entry->name);

      if (g_strcmp0 (entry->name, user) == 0)
        wg_discovery_search_drives (discovery, path, NULL, cancellable);
      else if (entry->is_folder)
        search_from (path, WG_LAUNCHER_LIBRARY, label, discovery);
    }
}

static int
compare_games (gconstpointer a, gconstpointer b)
{
  const char *first = (*(WgFoundGame *const *) a)->folder;
  const char *second = (*(WgFoundGame *const *) b)->folder;

  return wg_text_compare_naturally (strrchr (first, '/'), strrchr (second, '/'))
             ?: strcmp (first, second);
}

GPtrArray *
wg_discovery_get_games (WgDiscovery *discovery)
{
  g_ptr_array_sort (discovery->games, compare_games);
  return discovery->games;
}

gboolean
wg_discovery_is_game_subfolder (const char *folder)
{
  g_return_val_if_fail (folder != NULL, FALSE);

  g_autofree char *name = g_path_get_basename (folder);
  for (const WgGameFamily *const *family = wg_registry_get_families (); *family != NULL; family++)
    {
      g_auto (GStrv) subfolders = g_strsplit ((*family)->subfolders, "|", -1);

      for (guint i = 0; subfolders[i] != NULL; i++)
        if (wg_text_case_equal (subfolders[i], name))
          return TRUE;
    }
  return FALSE;
}
