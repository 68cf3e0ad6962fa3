#include "packs/build/wg-manifest.h"

#include "base/json/wg-json-tree.h"
#include "base/output/wg-file-lock.h"
#include "base/output/wg-output.h"
#include "base/wg-job.h"
#include "base/wg-path.h"
#include "files/wg-file.h"
#include "image/dds/wg-dds-encode.h"

#include <glib/gi18n.h>

#define FILE_VERSION 1

struct _WgManifest
{
  char *path;
  WgFileLock *lock;
  GHashTable *entries; /* by place */
};

WgManifestEntry *
wg_manifest_entry_copy (const WgManifestEntry *entry)
{
  WgManifestEntry *copy = g_memdup2 (entry, sizeof *entry);

  if (copy == NULL)
    return NULL;
  copy->source = g_strdup (entry->source);
  copy->source_hash = g_strdup (entry->source_hash);
  copy->recipe = g_strdup (entry->recipe);
  copy->hash = g_strdup (entry->hash);
  return copy;
}

void
wg_manifest_entry_free (WgManifestEntry *entry)
{
  g_return_if_fail (entry != NULL);

  g_free (entry->hash);
  g_free (entry->recipe);
  g_free (entry->source_hash);
  g_free (entry->source);
  g_free (entry);
}

gboolean
wg_manifest_exists (const char *folder)
{
  g_return_val_if_fail (folder != NULL, FALSE);

  g_autofree char *path = g_build_filename (folder, WG_MANIFEST_NAME, NULL);

  return g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

static WgMends
get_mends (const WgJsonValue *object, const char *key)
{
  WgMends mends;

  return wg_mends_parse (wg_json_get_text (object, key), &mends, NULL) ? mends : 0;
}

/* A path need not be UTF-8, so it is escaped as in a URI. */
static void
read_entry (WgManifest *manifest, const WgJsonValue *object)
{
  g_autofree char *place = g_uri_unescape_string (wg_json_get_text (object, "file"), NULL);
  g_autofree char *source = g_uri_unescape_string (wg_json_get_text (object, "source"), NULL);
  WgManifestEntry entry = { source,
                            (char *) wg_json_get_text (object, "source_hash"),
                            (char *) wg_json_get_text (object, "recipe"),
                            (char *) wg_json_get_text (object, "hash"),
                            get_mends (object, "asked"),
                            get_mends (object, "added"),
                            get_mends (object, "mended") };

  for (WgCodec codec = WG_CODEC_BC1; codec <= WG_CODEC_BC3; codec++)
    if (g_str_equal (wg_json_get_text (object, "encoded"), wg_dds_get_codec_name (codec)))
      entry.codec = codec;
  if (place != NULL && source != NULL)
    wg_manifest_set (manifest, place, &entry);
}

WgManifest *
wg_manifest_open (const char *folder, GError **error)
{
  g_return_val_if_fail (folder != NULL, NULL);

  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  g_autoptr (WgManifest) manifest = g_new (WgManifest, 1);
  /* The record of written files locks the folder itself, so this locks the one inside it. */
  g_autofree char *inside = g_build_filename (folder, "Textures", WG_MANIFEST_NAME, NULL),
                  *display = wg_path_display (folder);

  *manifest = (WgManifest){
    g_build_filename (folder, WG_MANIFEST_NAME, NULL), wg_file_lock_acquire (inside),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) wg_manifest_entry_free)
  };

  g_autoptr (WgSource) source = wg_file_open (manifest->path, NULL);
  g_autoptr (GError) reason = NULL;
  g_autoptr (WgJsonValue) root =
      source != NULL ? wg_json_read_file (source, WG_MAX_REVIEW_FILE_BYTES, &reason) : NULL;
  /* Building on without it would undo every mend that the user has asked for. */
  if (reason != NULL)
    {
      wg_fail (error, WG_ERROR_USAGE,
               _ ("%s in %s cannot be read. %s Restore it, or build into another folder."),
               WG_MANIFEST_NAME, display, reason->message);
      return NULL;
    }

  const WgJsonValue *files = wg_json_get (root, "files");
  if (wg_json_get_number (root, "version") > FILE_VERSION)
    {
      wg_fail (error, WG_ERROR_UNSUPPORTED,
               _ ("The pack in %s was built by a later Waterglass. Update this one, or build into "
                  "another folder."),
               display);
      return NULL;
    }
  for (guint i = 0; files != NULL && files->kind == WG_JSON_ARRAY && i < wg_json_count (files); i++)
    read_entry (manifest, wg_json_get_member (files, i)->value);
  return g_steal_pointer (&manifest);
}

/* Takes ownership of `text`. */
static void
add_text (WgJsonValue *object, const char *key, char *text)
{
  wg_json_append (object, key, wg_json_new (WG_JSON_STRING, text ?: ""));
  g_free (text);
}

static void
append_entry (GString *text, const char *place, const WgManifestEntry *entry)
{
  g_autoptr (WgJsonValue) object = wg_json_new (WG_JSON_OBJECT, NULL);

  add_text (object, "file", g_uri_escape_string (place, "/ ", TRUE));
  add_text (object, "source", g_uri_escape_string (entry->source, "/ ", TRUE));
  add_text (object, "source_hash", g_strdup (entry->source_hash));
  add_text (object, "recipe", g_strdup (entry->recipe));
  add_text (object, "hash", g_strdup (entry->hash));
  add_text (object, "asked", wg_mends_join (entry->asked, wg_finding_kind_get_name));
  add_text (object, "added", wg_mends_join (entry->added, wg_finding_kind_get_name));
  add_text (object, "mended", wg_mends_join (entry->mended, wg_finding_kind_get_name));
  add_text (object, "encoded",
            entry->codec != WG_CODEC_PLAIN ? g_strdup (wg_dds_get_codec_name (entry->codec))
                                           : NULL);

  g_autofree char *line = wg_json_write (object, TRUE);
  g_string_append (text, g_strchomp (line));
}

gboolean
wg_manifest_save (const WgManifest *manifest, GError **error)
{
  g_return_val_if_fail (manifest != NULL, FALSE);

  g_autoptr (GList) places =
      g_list_sort (g_hash_table_get_keys (manifest->entries), (GCompareFunc) strcmp);
  g_autoptr (GString) text =
      g_string_new ("{\"version\":" G_STRINGIFY (FILE_VERSION) ",\"files\":[");

  for (const GList *place = places; place != NULL; place = place->next)
    append_entry (g_string_append (text, place != places ? ",\n" : "\n"), place->data,
                  wg_manifest_get (manifest, place->data));
  return wg_output_save_text (manifest->path, g_string_append (text, "\n]}\n"), error);
}

void
wg_manifest_free (WgManifest *manifest)
{
  g_return_if_fail (manifest != NULL);

  g_hash_table_unref (manifest->entries);
  wg_file_lock_release (manifest->lock);
  g_free (manifest->path);
  g_free (manifest);
}

const WgManifestEntry *
wg_manifest_get (const WgManifest *manifest, const char *place)
{
  g_return_val_if_fail (manifest != NULL && place != NULL, NULL);

  return g_hash_table_lookup (manifest->entries, place);
}

void
wg_manifest_set (WgManifest *manifest, const char *place, const WgManifestEntry *entry)
{
  g_return_if_fail (manifest != NULL && place != NULL);

  if (entry != NULL)
    g_hash_table_insert (manifest->entries, g_strdup (place), wg_manifest_entry_copy (entry));
  else
    g_hash_table_remove (manifest->entries, place);
}
