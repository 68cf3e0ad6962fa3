/* Rules about the source itself. */
#include "base/wg-path.h"
#include "files/wg-file.h"
#include "support/test-support.h"

/* A folder of src/ may include those before it, except that subjects do not know each other. */
static const char *const layers[] = {
  "base",     "files",    "image",    "model",    "render", "sim", "core",
  "commands", "shell",    "archives", "pictures", "unreal", "bsp", "packs",
  "scenes",   "subjects", "sample",   "cli",      "app",
};

static int
find_layer (const char *path)
{
  for (int i = 0; i < (int) G_N_ELEMENTS (layers); i++)
    if (wg_path_get_relative (layers[i], path) != NULL)
      return i;
  return -1;
}

static gboolean
is_subject (const char *path)
{
  return find_layer (path) > find_layer ("shell") && find_layer (path) < find_layer ("subjects");
}

static gboolean
is_for_window (const char *path)
{
  return g_regex_match_simple ("^(shell|app|gtk|gdk)/|/ui/|^adwaita", path, 0, 0);
}

static gboolean
is_for_command_line (const char *path)
{
  return g_regex_match_simple ("^(commands|cli|sample/gputest)/|/cli/", path, 0, 0);
}

static gboolean
may_include (const char *file, const char *header)
{
  if (g_str_has_prefix (header, "epoxy/"))
    return g_str_has_prefix (file, "render/gl/");
  if (g_str_has_prefix (header, "../") || (is_for_window (header) && !is_for_window (file)) ||
      (is_for_command_line (header) && !is_for_command_line (file)))
    return FALSE;
  /* The simulation needs only plain images, so that it can be lifted out. */
  if (g_str_has_prefix (file, "sim/") && find_layer (header) >= 0)
    return g_regex_match_simple ("^(sim/|base/|image/wg-image)", header, 0, 0);
  if (is_subject (file) && is_subject (header) && find_layer (file) != find_layer (header))
    return g_str_has_prefix (file, "packs/") && g_str_has_prefix (header, "unreal/");
  return find_layer (header) <= find_layer (file);
}

/* Paths from the top of the source tree. */
static void
list_files (const char *relative, GPtrArray *files)
{
  g_autoptr (GPtrArray) entries =
      wg_file_list (g_test_get_filename (G_TEST_DIST, relative, NULL), NULL);

  for (guint i = 0; i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];
      g_autofree char *path = g_build_filename (relative, entry->name, NULL);

      if (entry->is_folder)
        list_files (path, files);
      else
        g_ptr_array_add (files, g_steal_pointer (&path));
    }
}

/* A module is a header with its source. `graph` leads from each to the set of those that it
 * includes, and `state` says of each that has been met whether it is finished. */
static const char *
find_cycle (GHashTable *graph, const char *module, GHashTable *state)
{
  GHashTable *included = g_hash_table_lookup (graph, module);
  gpointer is_finished, other;
  GHashTableIter iter;

  if (included == NULL)
    return NULL;
  if (g_hash_table_lookup_extended (state, module, NULL, &is_finished))
    return is_finished != NULL ? NULL : module;
  g_hash_table_insert (state, (gpointer) module, NULL);
  for (g_hash_table_iter_init (&iter, included); g_hash_table_iter_next (&iter, &other, NULL);)
    {
      const char *found = other != module ? find_cycle (graph, other, state) : NULL;

      if (found != NULL)
        return found;
    }
  g_hash_table_insert (state, (gpointer) module, state);
  return NULL;
}

static const char *
name_module (const char *path)
{
  g_autofree char *stem = g_strndup (path, strcspn (path, "."));

  return g_intern_string (stem);
}

static void
add_include (GHashTable *graph, const char *file, const char *header)
{
  if (!g_hash_table_contains (graph, name_module (file)))
    g_hash_table_insert (graph, (gpointer) name_module (file), g_hash_table_new (NULL, NULL));
  g_hash_table_add (g_hash_table_lookup (graph, name_module (file)),
                    (gpointer) name_module (header));
}

/* Returns a module that includes itself by way of others, or NULL. */
static const char *
find_any_cycle (GHashTable *graph)
{
  g_autoptr (GHashTable) state = g_hash_table_new (NULL, NULL);
  g_autoptr (GList) modules = g_hash_table_get_keys (graph);
  const char *found = NULL;

  for (GList *module = modules; module != NULL && found == NULL; module = module->next)
    found = find_cycle (graph, module->data, state);
  return found;
}

static void
test_includes (void)
{
  g_autoptr (GRegex) include = g_regex_new ("^#include [\"<](.*)[\">]", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) graph =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
  guint n_checked = 0;

  g_assert_false (
      may_include ("core/a.c", "unreal/b.h") || may_include ("shell/a.c", "bsp/ui/b.h") ||
      may_include ("scenes/a.c", "unreal/b.h") || may_include ("unreal/a.c", "gtk/gtk.h") ||
      may_include ("bsp/ui/a.c", "commands/b.h") || may_include ("shell/a.c", "epoxy/gl.h"));
  list_files ("src", files);
  for (guint i = 0; i < files->len; i++)
    {
      const char *file = wg_path_get_relative ("src", files->pdata[i]);
      g_autoptr (GBytes) text =
          test_read (g_test_get_filename (G_TEST_DIST, files->pdata[i], NULL));
      g_autoptr (GMatchInfo) match = NULL;

      for (g_regex_match (include, g_bytes_get_data (text, NULL), 0, &match);
           g_match_info_matches (match); g_match_info_next (match, NULL), n_checked++)
        {
          g_autofree char *header = g_match_info_fetch (match, 1);

          if (find_layer (file) < 0 || !may_include (file, header))
            g_error ("%s may not include %s", file, header);
          add_include (graph, file, header);
        }
    }
  g_assert_cmpuint (n_checked, >, 100);
  g_assert_cmpstr (find_any_cycle (graph), ==, NULL);
  add_include (graph, "base/wg-source.c", "core/wg-node.h");
  g_assert_nonnull (find_any_cycle (graph));
}

static void
test_strings_are_listed (void)
{
  g_autoptr (GBytes) listed = test_read (g_test_get_filename (G_TEST_DIST, "po", "POTFILES", NULL));
  g_autoptr (GRegex) marked =
      g_regex_new ("\\b(N?_|ngettext) ?\\(\\s*\"|translatable=", 0, 0, NULL);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);

  list_files ("src", files);
  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GBytes) text =
          test_read (g_test_get_filename (G_TEST_DIST, files->pdata[i], NULL));

      if (g_regex_match (marked, g_bytes_get_data (text, NULL), 0, NULL) &&
          strstr (g_bytes_get_data (listed, NULL), files->pdata[i]) == NULL)
        g_error ("%s has translatable strings, and is not in po/POTFILES",
                 (char *) files->pdata[i]);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/source/includes", test_includes);
  g_test_add_func ("/source/strings-are-listed", test_strings_are_listed);
  return g_test_run ();
}
