#include "archives/wg-extract.h"

#include "core/wg-view-type.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>
#include <limits.h>

#define OWN_FILES ".waterglass"

typedef struct
{
  WgArchive *archive;
  GArray *entries;
  gsize skip; /* how much of each entry's path is the folder that is being extracted */
  const WgRequest *request;
  WgExportTarget *target;
  GError *error; /* It is set once, atomically, and stops the rest. */
} Extraction;

/* The archive's index has already made the path one that cannot climb. */
static char *
make_file_name (const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, "/", -1);

  for (char **part = parts; *part != NULL; part++)
    {
      g_autoptr (GString) safe = g_string_new (NULL);

      for (const char *at = *part; *at != '\0'; at++)
        if (g_ascii_iscntrl (*at) || (at == *part && g_str_has_prefix (at, OWN_FILES)))
          g_string_append_printf (safe, "%%%02X", *at);
        else
          g_string_append_c (safe, *at);
      g_free (*part);
      *part = safe->len > NAME_MAX ? wg_path_shorten_name (safe->str) : g_strdup (safe->str);
    }
  return g_strjoinv ("/", parts);
}

/* A full disk stops the whole job, but a name that the disk will not take does not. */
static gboolean
is_fault_of_entry (const GError *error)
{
  return error->domain == WG_ERROR ||
         (error->domain == G_IO_ERROR &&
          (error->code == G_IO_ERROR_FILENAME_TOO_LONG ||
           error->code == G_IO_ERROR_INVALID_ARGUMENT || error->code == G_IO_ERROR_NOT_DIRECTORY));
}

static void
extract_entry (guint position, gpointer data)
{
  Extraction *job = data;
  guint entry = g_array_index (job->entries, guint, position);
  g_autoptr (GError) error = NULL;

  if (g_atomic_pointer_get (&job->error) != NULL)
    return;

  g_autoptr (WgSource) source = wg_archive_open_entry (job->archive, entry, &error);
  g_autofree char *name = make_file_name (
      wg_archive_index_get_own_path (wg_archive_get_index (job->archive), entry) + job->skip);
  gboolean is_sound = source != NULL && wg_entry_verify (source, job->request->problems, &error);
  if (is_sound && wg_output_folder_copy (job->target->folder, name, source, &error))
    return;

  if (!is_sound || is_fault_of_entry (error))
    {
      g_autofree char *path = wg_archive_dup_entry_path (job->archive, entry);

      wg_problems_add_error (job->request->problems, path, NULL, error);
      g_atomic_int_inc (&job->target->n_damaged);
    }
  else if (g_atomic_pointer_compare_and_exchange (&job->error, NULL, error))
    error = NULL;
}

static gboolean
holds_files (WgNode *node)
{
  return wg_node_has_flag (node, WG_NODE_ARCHIVE | WG_NODE_CARRIES_FILES) ||
         (wg_node_has_flag (node, WG_NODE_IN_ARCHIVE) && wg_node_has_flag (node, WG_NODE_FOLDER));
}

/* `skip` is how much to leave off the start of each entry's path. */
static gboolean
extract (WgArchive *archive,
         const WgArchiveItem *top,
         gsize skip,
         const WgRequest *request,
         WgExportTarget *target,
         GError **error)
{
  g_autoptr (GArray) entries =
      top->entry < 0 ? wg_archive_index_list_entries (wg_archive_get_index (archive), top)
                     : g_array_append_val (g_array_new (FALSE, FALSE, sizeof (guint)), top->entry);
  Extraction job = { archive, entries, skip, request, target };

  wg_parallel_for (entries->len, extract_entry, &job, target->progress, request->cancellable);
  if (job.error == NULL)
    return !g_cancellable_set_error_if_cancelled (request->cancellable, error);
  g_propagate_error (error, job.error);
  return FALSE;
}

/* Each keeps its whole path in its archive, since two of them may have one name. */
static gboolean
write_marked (const GPtrArray *nodes,
              const WgRequest *request,
              WgExportTarget *target,
              GError **error)
{
  for (guint i = 0; i < nodes->len; i++)
    {
      const WgNodeInfo *info = wg_node_get_info (nodes->pdata[i]);
      WgArchiveItem item;
      g_autoptr (WgArchive) archive = wg_file_find_archive (info->file, &item);

      if (archive == NULL)
        return wg_fail (error, WG_ERROR_USAGE,
                        _ ("%s is no longer in its archive. Reload, and select it again."),
                        info->name);
      if (!wg_archive_check_expansion (archive, error) ||
          !extract (archive, &item, 0, request, target, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
write_files (const WgRequest *request, WgExportTarget *target, GError **error)
{
  if (target->subject != NULL)
    return write_marked (target->subject, request, target, error);

  const char *path = wg_node_get_info (request->node)->file;
  WgArchiveItem top = { "", 0, -1 };
  g_autoptr (WgArchive) archive = wg_file_is_folder (path) ? wg_file_find_archive (path, &top)
                                                           : wg_file_open_archive (path, error);
  if (archive == NULL || !wg_archive_check_expansion (archive, error))
    return FALSE;
  if (archive->error != NULL && archive->entries->len == 0)
    {
      g_propagate_error (error, g_error_copy (archive->error));
      return FALSE;
    }
  if (g_file_test (target->path, G_FILE_TEST_IS_REGULAR))
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("Many files need a folder. Give -o FOLDER, or name one object."));
  if (archive->error != NULL)
    {
      wg_problems_add_error (request->problems, wg_source_get_path (archive->source), NULL,
                             archive->error);
      target->n_damaged++;
    }
  wg_problems_add_all (request->problems, archive->warnings);
  return extract (archive, &top, top.length + (top.length > 0), request, target, error);
}

/* Whether a map has a pakfile is known only to the row of that lump. */
static gboolean
accepts (const WgRequest *request, GError **error)
{
  return holds_files (request->node) && !wg_node_has_flag (request->node, WG_NODE_FILE);
}

/* An archive inside another, or a map, is one file unless the output is plainly a folder. */
static gboolean
stands_in (const WgRequest *request, const char *name, const char *path)
{
  WgNode *node = request->node;
  gboolean may_be_whole =
      wg_node_has_flag (node, WG_NODE_CARRIES_FILES) ||
      (wg_node_has_flag (node, WG_NODE_ARCHIVE) && wg_node_has_flag (node, WG_NODE_IN_ARCHIVE));

  return g_ascii_strcasecmp (name, "raw") == 0 && holds_files (node) &&
         (!may_be_whole || g_str_has_suffix (path, "/") || g_file_test (path, G_FILE_TEST_IS_DIR));
}

const WgExporter wg_extract_exporter = {
  "files",
  N_ ("All _Files, Unpacked…"),
  .output = WG_WRITES_FOLDER,
  WG_RANK_GALLERY + 1,
  accepts,
  write_files,
  .stands_in = stands_in,
  .extracts = TRUE,
};
