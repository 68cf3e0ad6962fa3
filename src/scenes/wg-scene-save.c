/* Writing a scene, with whatever it needs beside it. */
#include "scenes/wg-scene.h"

#include "base/output/wg-output.h"
#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "files/wg-file.h"
#include "scenes/nova/wg-nova-keys.h"

#include <glib/gi18n.h>

static gboolean
has_same_content (const WgAsset *asset, const char *path, GBytes *bytes)
{
  g_autoptr (WgSource) source = wg_source_open (path, NULL);

  /* The name of one without a file is its hash. */
  if (asset->source == NULL)
    return TRUE;
  if (source == NULL || wg_source_get_size (source) != g_bytes_get_size (bytes))
    return FALSE;

  WgLocation whole = wg_source_get_whole (source);
  g_autoptr (GBytes) there = wg_location_read (&whole, NULL);
  return there != NULL && g_bytes_equal (there, bytes);
}

/* A file that is there already is never replaced. One that `is_moving` goes in the world's first
 * folder even if a later one has it, so that the new place is complete. */
static gboolean
save_asset (const WgAsset *asset,
            const char *world_path,
            gboolean is_moving,
            gboolean is_trial,
            GError **error)
{
  if (asset->error != NULL)
    return TRUE;

  g_auto (GStrv) folders = wg_asset_list_folders (asset->kind, world_path);
  g_autofree char *found = is_moving ? wg_file_find (folders[0], asset->name)
                                     : wg_asset_find (asset->kind, world_path, asset->name);
  if ((found != NULL) != is_trial || (found != NULL && asset->source != NULL &&
                                      g_str_equal (found, wg_source_get_path (asset->source))))
    return TRUE;

  g_autoptr (GBytes) bytes = wg_asset_encode (asset, error);
  g_autofree char *path = g_build_filename (folders[0], asset->name, NULL),
                  *shown = wg_path_display (found ?: path);
  if (found == NULL)
    return wg_output_save (path, bytes, error);
  return has_same_content (asset, found, bytes) ||
         wg_fail (error, WG_ERROR_USAGE,
                  _ ("The scene would show %s in place of its own file of that name. Save it in "
                     "another folder."),
                  shown);
}

/* Whether the file holds more than a saved world could: comments, text that cannot be read, or
 * values that are faulty and so get replaced. */
static gboolean
has_more_than_a_world (WgSource *source)
{
  g_autoptr (WgProblems) problems = wg_problems_new ();
  g_autoptr (WgNovaWorld) world = wg_nova_world_read (source, 0, problems, NULL);
  g_auto (WgTextFile) text = { NULL };
  g_autoptr (WgJsonValue) root =
      world != NULL && wg_text_file_load (&text, source, WG_MAX_TEXT_FILE_BYTES, NULL, NULL)
          ? wg_nova_json_read (&text, NULL)
          : NULL;

  return root == NULL || text.has_extras || wg_problems_count (problems, WG_SEVERITY_PROBLEM) > 0;
}

/* The copy's name does not end in .json, or Nova would list it as a world. */
static gboolean
keep_original (const char *path, char **original, GError **error)
{
  g_autoptr (WgSource) source = wg_source_open (path, NULL);

  if (source == NULL || wg_source_get_size (source) == 0 || !has_more_than_a_world (source))
    return TRUE;

  g_autoptr (GBytes) bytes = wg_source_read_file (path, error);
  g_autofree char *copy = g_strconcat (path, ".orig", NULL);
  for (int number = 2; g_file_test (copy, G_FILE_TEST_EXISTS); number++)
    {
      g_free (copy);
      copy = g_strdup_printf ("%s.%d.orig", path, number);
    }
  if (bytes == NULL || !wg_output_save (copy, bytes, error))
    return FALSE;
  if (original != NULL)
    *original = g_steal_pointer (&copy);
  return TRUE;
}

gboolean
wg_scene_save (const WgScene *scene, const char *path, char **original, GError **error)
{
  if (!wg_output_check_writable (path, error))
    return FALSE;
  /* Nothing is written until it is known that nothing is in the way. */
  for (int is_trial = TRUE; is_trial >= FALSE; is_trial--)
    for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
      {
        GHashTableIter iter;
        gpointer asset;

        g_hash_table_iter_init (&iter, scene->assets[kind]);
        while (g_hash_table_iter_next (&iter, NULL, &asset))
          if (!save_asset (asset, path, !g_str_equal (path, scene->path), is_trial, error))
            return FALSE;
      }

  /* Nova saves to the file that a world's name says, whichever it opened. */
  g_autofree char *file_name = wg_path_display_name (path), *stem = wg_path_dup_stem (file_name);
  gboolean is_renamed =
      !g_str_equal (path, scene->path) || *wg_json_get_text (scene->world->json, "Name") == '\0';
  g_autoptr (WgNovaWorld) named =
      is_renamed ? wg_nova_world_with (scene->world, "Name", wg_json_new (WG_JSON_STRING, stem))
                 : wg_nova_world_ref (scene->world);
  g_autofree char *text = wg_nova_world_write (named, 0);
  return keep_original (path, original, error) && wg_output_save_durably (path, text, error);
}
