#include "core/export/wg-bulk-export.h"

#include "base/output/wg-output-record.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "core/export/wg-bulk-kinds.h"
#include "core/wg-check.h"
#include "core/wg-folder-node.h"
#include "core/wg-registry.h"

/* Files are loaded until they have this many rows, then exported together and dropped. */
#define BATCH_ROWS 4000
#define PROGRESS_PER_FILE 1000

typedef struct
{
  WgExportTarget *target;
  const WgExportOptions *options;
  WgProblems *problems;
  GHashTable *taken;
  GError *error; /* set once, atomically */
  WgBulkKinds kinds;

  /* The batch */
  guint n_files;
  guint n_rows;
  GPtrArray *textures;
  GPtrArray *paths;
} Export;

/* A localised file, as in Name.Ita_utx, keeps its extension, or it would mix with the plain one. */
static char *
name_file (WgNode *file)
{
  const char *name = wg_node_get_info (file)->name;

  gboolean is_whole = wg_node_has_flag (file, WG_NODE_LOCALISED) ||
                      !wg_node_has_flag (file, WG_NODE_FILE | WG_NODE_ARCHIVE);

  return is_whole ? g_strdup (name) : wg_path_dup_stem (name);
}

/* Rows that only arrange the tree, whose keys start with a colon, are no part of the name. */
static void
append_name (GString *path, WgNode *node, char separator)
{
  const WgNodeInfo *info = wg_node_get_info (node);
  /* Pictures in an archive keep their folders, as textures in a package keep their groups. */
  gboolean keeps_folders = wg_node_has_flag (node, WG_NODE_IN_ARCHIVE) &&
                           wg_node_has_flag (node, WG_NODE_TEXTURE | WG_NODE_FOLDER) &&
                           wg_node_get_parent (node) != NULL;

  if (info->key != NULL || keeps_folders)
    append_name (path, wg_node_get_parent (node), separator);
  if (info->key != NULL && info->key[0] == ':' && !wg_node_has_flag (node, WG_NODE_TEXTURE))
    return;

  g_autofree char *name = info->key != NULL ? g_strdup (info->name) : name_file (node);
  g_autofree char *safe = wg_path_escape_name (name);
  if (path->len > 0)
    g_string_append_c (path, separator);
  g_string_append (path, safe);
}

/* Names stay distinct even where the folder is later copied to a disk that ignores case. */
static char *
claim_path (const Export *export, WgNode *node, GHashTable *taken)
{
  g_autoptr (GString) name = g_string_new (NULL);

  append_name (name, node, export->options->flat ? '.' : '/');
  g_autofree char *stem =
      export->options->flat ? wg_path_shorten_name (name->str) : g_strdup (name->str);
  /* Kinds that are encoded differently have different extensions, and so cannot clash. */
  const WgBulkKind *kind = wg_bulk_kinds_match (export->kinds, node);
  g_autofree char *key =
      g_strdup_printf ("%p %s", kind != NULL ? (void *) kind->encode : NULL, stem);
  g_autofree char *folded = g_utf8_casefold (key, -1);
  guint copies = GPOINTER_TO_UINT (g_hash_table_lookup (taken, folded)) + 1;
  g_hash_table_insert (taken, g_steal_pointer (&folded), GUINT_TO_POINTER (copies));

  /* A percent sign in a name is always escaped, so this suffix cannot clash with one. */
  g_autofree char *suffix = copies > 1 ? g_strdup_printf ("%%~%u", copies) : NULL;
  return g_strdup_printf ("%s%s.%s", stem, suffix ?: "",
                          kind != NULL ? ""
                                       : wg_export_format_get_extension (export->options->format));
}

static void
leave_out (Export *export, WgNode *node, const GError *error)
{
  wg_node_report (node, export->problems, error);
  if (wg_error_get_severity (error) == WG_SEVERITY_PROBLEM)
    g_atomic_int_inc (&export->target->n_damaged);
}

GBytes *
wg_bulk_encode (WgNode *node,
                const WgTexture *texture,
                const WgExportOptions *options,
                WgProblems *problems,
                GError **error)
{
  g_return_val_if_fail (WG_IS_NODE (node) && texture != NULL && options != NULL, NULL);

  WgExportOptions own = *options;

  /* Asking may read a whole game, so it is done only for a picture that is meant for a pack. */
  for (const WgSubject *const *subject = wg_registry_get_subjects (); *subject != NULL; subject++)
    if ((options->bleed || options->format == WG_EXPORT_DDS) && !texture->masked &&
        (*subject)->is_drawn_masked != NULL)
      own.drawn_masked |= (*subject)->is_drawn_masked (node);
  return wg_export_picture (texture, &own, problems, error);
}

static void
export_texture (guint index, gpointer data)
{
  Export *export = data;
  WgNode *node = export->textures->pdata[index];
  GError *error = NULL;

  if (g_atomic_pointer_get (&export->error) != NULL)
    return;

  g_autoptr (WgTexture) texture = wg_node_open_texture (node, export->problems, &error);
  const WgTexture *chosen =
      texture != NULL ? wg_export_choose_texture (texture, export->options, &error) : NULL;
  /* Most textures have no compressed mips, and small ones lack the deeper levels. */
  if (chosen != NULL ? export->options->mip >= chosen->n_mips
                     : texture != NULL && g_error_matches (error, WG_ERROR, WG_ERROR_NO_PIXELS))
    {
      g_clear_error (&error);
      return;
    }

  g_autoptr (GBytes) bytes =
      chosen != NULL ? wg_bulk_encode (node, texture, export->options, export->problems, &error)
                     : NULL;
  if (bytes == NULL)
    leave_out (export, node, error);
  else if (!wg_output_folder_save (export->target->folder, export->paths->pdata[index], bytes,
                                   &error) &&
           g_atomic_pointer_compare_and_exchange (&export->error, NULL, error))
    error = NULL;
  g_clear_error (&error);
}

/* Its path still lacks the extension, which its content decides. */
static void
export_other (Export *export, const WgBulkKind *kind, guint index)
{
  WgNode *node = export->textures->pdata[index];
  const char *extension = NULL;
  GError *error = NULL;

  if (g_atomic_pointer_get (&export->error) != NULL)
    return;

  g_autoptr (GBytes) bytes = kind->encode (node, &extension, export->problems, &error);
  g_autofree char *path = g_strconcat (export->paths->pdata[index], extension, NULL);
  if (bytes == NULL)
    leave_out (export, node, error);
  else if (!wg_output_folder_save (export->target->folder, path, bytes, &error) &&
           g_atomic_pointer_compare_and_exchange (&export->error, NULL, error))
    error = NULL;
  g_clear_error (&error);
}

/* The textures of a batch share the progress of its files. */
static void
export_and_count (guint index, gpointer data)
{
  Export *export = data;
  gint64 whole = (gint64) export->n_files * PROGRESS_PER_FILE, count = export->textures->len;
  const WgBulkKind *kind = wg_bulk_kinds_match (export->kinds, export->textures->pdata[index]);

  if (kind != NULL)
    export_other (export, kind, index);
  else
    export_texture (index, export);
  wg_progress_advance (export->target->progress,
                       whole * (index + 1) / count - whole * index / count);
}

static void
export_batch (Export *export, GCancellable *cancellable)
{
  for (guint i = 0; i < export->textures->len; i++)
    g_ptr_array_add (export->paths, claim_path (export, export->textures->pdata[i], export->taken));
  wg_parallel_for (export->textures->len, export_and_count, export, NULL, cancellable);
  if (export->textures->len == 0)
    wg_progress_advance (export->target->progress, export->n_files * PROGRESS_PER_FILE);
  g_ptr_array_set_size (export->textures, 0);
  g_ptr_array_set_size (export->paths, 0);
  export->n_files = export->n_rows = 0;
}

/* Damage in a table can hide textures, or hide that an object is one. */
static void
report_damage (Export *export, WgNode *node)
{
  g_autoptr (WgInspection) inspection = wg_node_inspect (node, 0);

  if (wg_problems_count (inspection->problems, WG_SEVERITY_PROBLEM) > 0)
    {
      wg_problems_add_all (export->problems, inspection->problems);
      export->target->n_damaged++;
    }
}

static void
add_texture (Export *export, WgNode *node)
{
  if (export->options->procedural || !wg_node_has_flag (node, WG_NODE_COMPUTED))
    g_ptr_array_add (export->textures, g_object_ref (node));
  else
    export->target->n_computed++;
}

static void
collect (Export *export, WgNode *node)
{
  g_autoptr (GPtrArray) children = wg_node_load_children (node);

  export->n_rows++;
  if (wg_bulk_kinds_match (export->kinds, node) != NULL)
    g_ptr_array_add (export->textures, g_object_ref (node));
  else if (export->kinds.textures && wg_node_has_flag (node, WG_NODE_TEXTURE))
    add_texture (export, node);
  else if (wg_node_is_damaged (node) ||
           (wg_node_has_flag (node, WG_NODE_FILE) && !wg_node_has_flag (node, WG_NODE_FOREIGN) &&
            children->len == 0))
    report_damage (export, node);
  for (guint i = 0; i < children->len; i++)
    collect (export, children->pdata[i]);
}

void
wg_bulk_drop_replacements (GPtrArray *files)
{
  gboolean has_packages = FALSE;

  for (guint i = 0; i < files->len; i++)
    has_packages |= wg_node_has_flag (files->pdata[i], WG_NODE_REPLACEABLE);
  for (guint i = files->len; has_packages && i-- > 0;)
    if (g_ascii_strcasecmp (wg_path_get_extension (wg_node_get_info (files->pdata[i])->file),
                            "dds") == 0)
      g_ptr_array_remove_index (files, i);
}

/* Whether the record of some folder around `file` lists it. The folder that is being exported is
 * not asked, unless it is also the one written to. `records` keeps them, by folder. */
static gboolean
is_recorded (const char *file, const char *source, const char *output, GHashTable *records)
{
  g_autofree char *folder = g_path_get_dirname (file);

  for (const char *rest; (rest = wg_path_get_relative (source, folder)) != NULL;)
    {
      if (*rest == '\0' && !g_str_equal (folder, output))
        break;
      if (!g_hash_table_contains (records, folder))
        g_hash_table_insert (records, g_strdup (folder), wg_output_record_load (folder));
      if (wg_output_record_lists (g_hash_table_lookup (records, folder),
                                  wg_path_get_relative (folder, file)))
        return TRUE;
      if (*rest == '\0')
        break;

      g_autofree char *child = g_steal_pointer (&folder);
      folder = g_path_get_dirname (child);
    }
  return FALSE;
}

/* What an export left below the source is no texture of the source. The rest are inputs. */
static void
drop_earlier_output (GPtrArray *files, const char *source, const char *folder, WgGuard *guard)
{
  g_autofree char *output = g_canonicalize_filename (folder, NULL);
  const char *place = wg_path_get_relative (source, output);
  g_autoptr (GHashTable) records = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                          (GDestroyNotify) wg_output_record_free);
  guint n_kept = 0;

  for (guint i = 0; i < files->len; i++)
    {
      const char *file = wg_node_get_info (files->pdata[i])->file;
      gboolean is_in_output = place != NULL && *place != '\0' &&
                              wg_path_get_relative (output, file) != NULL &&
                              wg_text_case_equal (wg_path_get_extension (file), "png");

      if (is_in_output || is_recorded (file, source, output, records))
        continue;
      wg_guard_add_input (guard, file);

      gpointer input = files->pdata[i];
      files->pdata[i] = files->pdata[n_kept];
      files->pdata[n_kept++] = input;
    }
  g_ptr_array_set_size (files, n_kept);
}

static void
export_clear (Export *export)
{
  g_hash_table_unref (export->taken);
  g_ptr_array_unref (export->paths);
  g_ptr_array_unref (export->textures);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Export, export_clear)

static void
export_init (Export *export,
             WgExportTarget *target,
             const WgExportOptions *options,
             WgProblems *problems)
{
  *export = (Export){ target,
                      options,
                      problems,
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                      .textures = g_ptr_array_new_with_free_func (g_object_unref),
                      .paths = g_ptr_array_new_with_free_func (g_free) };
}

static gboolean
finish (Export *export, GCancellable *cancellable, GError **error)
{
  if (export->error == NULL)
    return !g_cancellable_set_error_if_cancelled (cancellable, error);
  g_propagate_error (error, export->error);
  return FALSE;
}

gboolean
wg_bulk_export_nodes (const GPtrArray *nodes,
                      const WgRequest *request,
                      const WgExportOptions *options,
                      WgExportTarget *target,
                      GError **error)
{
  g_return_val_if_fail (nodes != NULL && request != NULL && options != NULL && target != NULL,
                        FALSE);

  g_auto (Export) export;

  export_init (&export, target, options, request->problems);
  export.n_files = 1;
  wg_progress_expect (target->progress, PROGRESS_PER_FILE);
  for (guint i = 0; i < nodes->len; i++)
    add_texture (&export, nodes->pdata[i]);
  export_batch (&export, request->cancellable);
  return finish (&export, request->cancellable, error);
}

static GPtrArray *
list_files (WgNode *node, const WgRequest *request, WgExportTarget *target)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);
  /* An archive whose directory is damaged hides whatever else it holds. */
  g_autoptr (WgProblems) of_folders = wg_problems_new ();

  wg_check_collect_files (node, files, of_folders, request->cancellable);
  wg_problems_add_all (request->problems, of_folders);
  target->n_damaged += wg_problems_count (of_folders, WG_SEVERITY_PROBLEM);
  drop_earlier_output (files, wg_node_get_info (node)->file,
                       wg_output_folder_get_path (target->folder), target->guard);
  wg_bulk_drop_replacements (files);
  return files;
}

gboolean
wg_bulk_export (const WgRequest *request,
                const WgExportOptions *options,
                WgExportTarget *target,
                GError **error)
{
  g_return_val_if_fail (request != NULL && options != NULL && target != NULL, FALSE);

  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) copies =
      g_ptr_array_new_with_free_func ((GDestroyNotify) wg_folder_node_drop_copy);
  const GPtrArray *marked = target->subject;
  GCancellable *cancellable = request->cancellable;
  g_auto (Export) export;

  export_init (&export, target, options, request->problems);
  if (!wg_bulk_kinds_parse (wg_request_get_text (request, "kinds"), &export.kinds, error))
    return FALSE;

  for (guint i = 0; i < (marked != NULL ? marked->len : 1); i++)
    g_ptr_array_extend_and_steal (
        files, list_files (marked != NULL ? marked->pdata[i] : request->node, request, target));
  wg_progress_expect (target->progress, files->len * PROGRESS_PER_FILE);
  for (guint i = 0;
       i < files->len && export.error == NULL && !g_cancellable_is_cancelled (cancellable); i++)
    {
      WgNode *copy = wg_folder_node_copy_file (files->pdata[i]);

      if (copy != NULL)
        g_ptr_array_add (copies, copy);
      collect (&export, copy ?: files->pdata[i]);
      export.n_files++;
      if (export.n_rows < BATCH_ROWS && i + 1 < files->len)
        continue;
      export_batch (&export, cancellable);
      g_ptr_array_set_size (copies, 0);
    }
  return finish (&export, cancellable, error);
}
