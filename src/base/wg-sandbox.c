#include "config.h"

#include "base/wg-sandbox.h"

#include "base/wg-path.h"

#include <glib/gi18n.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#define HOST_PATH_ATTRIBUTE "user.document-portal.host-path"

typedef struct
{
  gboolean is_active;
  char **grants; /* as given to --filesystem= */
} Sandbox;

/* The portal's path of each thing that was handed over, by its real path. */
static GHashTable *handed_paths;
static GMutex handed_mutex;

/* The sandbox of a build, or of an editor that runs us, is not one that our advice would change. */
static const Sandbox *
get_sandbox (void)
{
  static Sandbox sandbox;
  static gsize is_read;

  if (g_once_init_enter (&is_read))
    {
      g_autoptr (GKeyFile) info = g_key_file_new ();
      g_autofree char *name = g_key_file_load_from_file (info, "/.flatpak-info", 0, NULL)
                                  ? g_key_file_get_string (info, "Application", "name", NULL)
                                  : NULL;

      sandbox.is_active = g_strcmp0 (name, WG_APP_ID) == 0 &&
                          !g_key_file_get_boolean (info, "Instance", "build", NULL);
      sandbox.grants = g_key_file_get_string_list (info, "Context", "filesystems", NULL, NULL);
      g_once_init_leave (&is_read, TRUE);
    }
  return &sandbox;
}

gboolean
wg_sandbox_is_active (void)
{
  return get_sandbox ()->is_active;
}

/* The portal puts each thing that it hands over alone in a folder of its own, doc/ID. */
static gboolean
is_portal_folder (const char *folder)
{
  g_autofree char *parent = g_path_get_dirname (folder);
  g_autofree char *mount = g_build_filename (g_get_user_runtime_dir (), "doc", NULL);

  return g_str_equal (parent, mount) || g_str_equal (parent, "/run/flatpak/doc");
}

static char *
find_existing (const char *folder)
{
  char *path = g_canonicalize_filename (folder, NULL);

  while (!g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_autofree char *child = path;
      path = g_path_get_dirname (child);
    }
  return path;
}

static gboolean
is_on_device_of (const char *path, const char *other)
{
  struct stat first, second;

  return stat (path, &first) == 0 && stat (other, &second) == 0 && first.st_dev == second.st_dev;
}

static gboolean
is_granted (const char *path)
{
  for (char **grant = get_sandbox ()->grants; grant != NULL && *grant != NULL; grant++)
    {
      g_autofree char *folder = g_strdup (*grant);

      if (g_str_has_suffix (folder, ":ro") || g_str_has_suffix (folder, ":create"))
        *strrchr (folder, ':') = '\0';
      if (*folder == '/' && wg_path_get_relative (folder, path) != NULL)
        return TRUE;
    }
  return wg_path_get_relative (g_get_home_dir (), path) != NULL;
}

/* Flatpak mounts what is granted on an empty file system, covers other applications' data with
 * another, and has temporary folders and a /usr of its own. */
static gboolean
is_stand_in (const char *existing)
{
  static const char *const own[] = { "/tmp", "/var/tmp", "/usr" };
  g_autofree char *others = g_build_filename (g_get_home_dir (), ".var", "app", NULL);
  struct statfs system;

  for (gsize i = 0; i < G_N_ELEMENTS (own); i++)
    if (wg_path_get_relative (own[i], existing) != NULL && !is_granted (existing))
      return TRUE;
  return statfs (existing, &system) == 0 && system.f_type == TMPFS_MAGIC &&
         (is_on_device_of (existing, "/") || is_on_device_of (existing, others));
}

gboolean
wg_sandbox_hides (const char *folder)
{
  g_autofree char *existing = wg_sandbox_is_active () ? find_existing (folder) : NULL;

  return (is_portal_folder (folder) && g_file_test (folder, G_FILE_TEST_IS_DIR)) ||
         (existing != NULL && is_stand_in (existing));
}

char *
wg_sandbox_resolve (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  char real[PATH_MAX] = "";
  struct stat handed, found;

  /* The sandbox may have something else of its own under the same name. */
  if (is_portal_folder (folder) &&
      getxattr (path, HOST_PATH_ATTRIBUTE, real, sizeof real - 1) > 0 &&
      g_path_is_absolute (real) && access (real, R_OK) == 0 && stat (path, &handed) == 0 &&
      stat (real, &found) == 0 && (S_ISDIR (handed.st_mode) || handed.st_size == found.st_size) &&
      handed.st_mtime == found.st_mtime)
    {
      g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&handed_mutex);

      if (handed_paths == NULL)
        handed_paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
      g_hash_table_insert (handed_paths, g_strdup (real), g_strdup (path));
      return g_strdup (real);
    }
  return g_strdup (path);
}

char *
wg_sandbox_dup_writable_path (const char *path)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&handed_mutex);
  const char *best = NULL, *best_rest = NULL;
  gpointer real, handed;
  GHashTableIter iter;

  if (handed_paths == NULL)
    return g_strdup (path);
  /* A chosen folder serves better than a chosen file in it, which can have no neighbours. */
  g_hash_table_iter_init (&iter, handed_paths);
  while (g_hash_table_iter_next (&iter, &real, &handed))
    {
      const char *rest = wg_path_get_relative (real, path);

      if (rest != NULL && (best == NULL || rest < best_rest) &&
          g_file_test (handed, G_FILE_TEST_EXISTS))
        {
          best = handed;
          best_rest = rest;
        }
    }
  return best != NULL ? g_build_filename (best, best_rest, NULL) : g_strdup (path);
}

/* Ready to be pasted into a shell. */
static char *
make_option (const char *folder, const char *mode)
{
  g_autofree char *display = wg_path_display (folder);
  g_autoptr (GString) value = g_string_new (display);

  g_string_replace (value, ":", "\\:", 0);
  g_string_append (value, mode);
  g_autofree char *quoted = g_regex_match_simple ("^[\\w/.:+-]+$", value->str, 0, 0)
                                ? g_strdup (value->str)
                                : g_shell_quote (value->str);
  return g_strconcat ("--filesystem=", quoted, NULL);
}

static char *
dup_folder (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);

  return g_path_get_dirname (absolute);
}

gboolean
wg_sandbox_check_absence (const char *path, GError **error)
{
  g_autofree char *folder = error != NULL ? dup_folder (path) : NULL;

  if (folder == NULL || !wg_sandbox_hides (folder))
    return TRUE;

  g_autofree char *option = make_option (folder, ":ro");
  if (is_portal_folder (folder))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                         _ ("Waterglass was handed one file, and is not permitted to see those "
                            "beside it. Open their folder instead."));
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                 _ ("Waterglass is not permitted to look there from its sandbox. Choose it from "
                    "the window’s Open menu, or add %s to “flatpak run”."),
                 option);
  return FALSE;
}

char *
wg_sandbox_dup_denial (const char *file, const char *game_root, const char *name)
{
  g_autofree char *folder = dup_folder (file);

  if (!wg_sandbox_hides (game_root ?: folder))
    return NULL;
  return g_strdup_printf (_ ("Waterglass is not permitted to look for %s around this file. Open "
                             "the game’s whole folder instead."),
                          name);
}

/* The portal takes such a file for a temporary one, and keeps it from the user. */
static gboolean
is_beside_handed_file (const char *folder, const char *path)
{
  g_autoptr (GDir) dir = is_portal_folder (folder) && !g_file_test (path, G_FILE_TEST_EXISTS)
                             ? g_dir_open (folder, 0, NULL)
                             : NULL;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (*name != '.')
      return TRUE;
  return FALSE;
}

gboolean
wg_sandbox_check_output (const char *path, GError **error)
{
  g_autofree char *folder = dup_folder (path);

  if (is_beside_handed_file (folder, path))
    {
      g_autofree char *name = wg_path_display_name (path);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                   _ ("Waterglass was handed one file, and is not permitted to write %s beside it. "
                      "Save into a folder instead."),
                   name);
      return FALSE;
    }
  if (!wg_sandbox_is_active ())
    return TRUE;

  g_autofree char *existing = find_existing (folder);
  struct statvfs system;
  gboolean is_lost = is_stand_in (existing);
  if (!is_lost && (statvfs (existing, &system) != 0 || !(system.f_flag & ST_RDONLY)))
    return TRUE;

  g_autofree char *display = wg_path_display (path);
  g_autofree char *option = is_lost ? make_option (folder, ":create") : make_option (existing, "");
  g_set_error (error, G_IO_ERROR, is_lost ? G_IO_ERROR_PERMISSION_DENIED : G_IO_ERROR_READ_ONLY,
               is_lost ? _ ("%s would be written inside the sandbox, where nothing else can see "
                            "it. Choose another place, or add %s to “flatpak run”.")
                       : _ ("%s cannot be written, because the sandbox may only read there. "
                            "Choose another place, or add %s to “flatpak run”."),
               display, option);
  return FALSE;
}
