#include "config.h"

#include "shell/wg-opening.h"

#include "base/wg-path.h"
#include "base/wg-sandbox.h"
#include "shell/wg-compat.h"
#include "shell/wg-recent.h"

#define SAMPLE_NAME "Sample Game"
#define SAMPLE_START "Elements.Water.Pool"

static void
open_now (GtkWidget *window, GVariant *request)
{
  WgWorkspace *workspace = wg_workspace_find (window);
  g_autofree const char **paths = NULL;
  const char *game_root, *key;
  gboolean is_sample;

  g_variant_get (request, "(^a&ay^&aym&sb)", &paths, &game_root, &key, &is_sample);
  g_signal_emit_by_name (workspace, "opening", is_sample);
  wg_selection_open (wg_workspace_get_selection (workspace), paths,
                     *game_root != '\0' ? game_root : NULL, key);
}

static void
free_request (gpointer request, GClosure *closure)
{
  g_variant_unref (request);
}

static void
start_opening (WgWorkspace *workspace,
               const char *const *paths,
               const char *game_root,
               const char *key,
               gboolean is_sample)
{
  GVariant *request =
      g_variant_ref_sink (g_variant_new ("(^aay^aymsb)", paths, game_root ?: "", key, is_sample));

  wg_workspace_settle (workspace, g_cclosure_new (G_CALLBACK (open_now), request, free_request));
}

void
wg_open_paths (WgWorkspace *workspace,
               const char *const *paths,
               const char *game_root,
               const char *key)
{
  g_return_if_fail (WG_IS_WORKSPACE (workspace) && paths != NULL);

  g_auto (GStrv) real = g_new0 (char *, g_strv_length ((char **) paths) + 1);
  for (guint i = 0; paths[i] != NULL; i++)
    wg_recent_add (real[i] = wg_sandbox_resolve (paths[i]));
  start_opening (workspace, (const char *const *) real, game_root, key, FALSE);
}

/* Beside the program first, so that a moved installation finds its own. `built` is the folder of
 * the build that has the file, as seen from the program. */
static char *
find_installed (const char *name, const char *built)
{
  const char *const places[] = { "../share/waterglass", built };
  g_autofree char *folder = wg_path_dup_program_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *path = g_build_filename (folder, places[i], name, NULL);

      if (g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&path);
    }
  return g_build_filename (WG_PKGDATADIR, name, NULL);
}

void
wg_open_sample (WgWorkspace *workspace, const char *key)
{
  g_return_if_fail (WG_IS_WORKSPACE (workspace));

  g_autofree char *path = find_installed (SAMPLE_NAME, "../..");
  start_opening (workspace, (const char *const[]){ path, NULL }, NULL, key ?: SAMPLE_START, TRUE);
}

void
wg_open_manual (GtkWindow *parent)
{
  g_autofree char *path = find_installed ("manual.html", "../../data/manual");
  g_autoptr (GFile) file = g_file_new_for_path (path);

  wg_compat_launch (parent, file);
}
