#include "archives/wg-archive-node.h"

#include "files/formats/wg-vpk.h"
#include "files/wg-archive-formats.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

struct _WgArchiveNode
{
  WgFolderNode parent_instance;
  WgSource *source;
};

G_DEFINE_FINAL_TYPE (WgArchiveNode, wg_archive_node, WG_TYPE_FOLDER_NODE)

/* The file may have been replaced since its node was made. */
static WgArchive *
open_archive (WgNode *node, GError **error)
{
  return wg_source_check (WG_ARCHIVE_NODE (node)->source, error)
             ? wg_file_open_archive (wg_node_get_info (node)->file, error)
             : NULL;
}

static void
describe_sizes (WgArchive *archive, WgInspection *inspection)
{
  double total = 0;

  for (guint i = 0; i < archive->entries->len; i++)
    total += wg_archive_get_entry (archive, i)->size;

  g_autofree char *size = g_format_size (MIN (total, 1e18));
  wg_inspection_add_fact (inspection, _ ("Entries"), "%u", archive->entries->len);
  wg_inspection_add_fact (inspection, _ ("Unpacked size"), "%s", size);
}

/* Each entry tells of this too, but only once it is selected. */
static void
warn_of_missing_data (WgArchive *archive, WgInspection *inspection)
{
  g_autoptr (GError) first = NULL;
  guint count = wg_archive_count_unreachable (archive, &first);

  if (count > 0)
    wg_problems_add (
        inspection->problems, WG_SEVERITY_WARNING, wg_source_get_path (archive->source), NULL,
        WG_NO_OFFSET,
        /* Translators: the last is a sentence such as “Its data is in X, which is missing.” */
        _ ("Entries that cannot be read: %u of %u. The first of them: %s"), count,
        archive->entries->len, first->message);
}

static void
inspect (WgNode *node, WgInspection *inspection)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgArchive) archive = open_archive (node, &error);
  WgLocation whole =
      wg_source_get_whole (archive != NULL ? archive->source : WG_ARCHIVE_NODE (node)->source);

  wg_inspection_set_bytes (inspection, _ ("File"), &whole);
  if (archive == NULL || archive->error != NULL)
    wg_node_report (node, inspection->problems, archive != NULL ? archive->error : error);
  if (archive == NULL)
    return;
  if (!wg_archive_check_expansion (archive, &error))
    wg_node_report (node, inspection->problems, error);
  wg_problems_add_all (inspection->problems, archive->warnings);
  describe_sizes (archive, inspection);
  if (inspection->fields == NULL)
    return;
  wg_archive_describe (archive, inspection->fields);
  warn_of_missing_data (archive, inspection);
}

static WgAddress *
follow (WgNode *node, int link, GError **error)
{
  g_autoptr (WgArchive) archive = open_archive (node, error);

  if (archive == NULL)
    return NULL;
  if (link < 1 || (guint) link > archive->entries->len)
    {
      wg_fail (error, WG_ERROR_USAGE, _ ("This field leads nowhere."));
      return NULL;
    }

  g_autofree char *path = wg_archive_dup_entry_path (archive, link - 1);
  return wg_address_new (path, NULL);
}

static void
wg_archive_node_finalize (GObject *object)
{
  wg_source_unref (WG_ARCHIVE_NODE (object)->source);
  G_OBJECT_CLASS (wg_archive_node_parent_class)->finalize (object);
}

static void
wg_archive_node_class_init (WgArchiveNodeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_archive_node_finalize;
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->follow = follow;
}

static void
wg_archive_node_init (WgArchiveNode *self)
{
}

/* A map carries an archive, but is not one. */
static const WgArchiveFormat *
detect (WgSource *source, const WgFileHead *head)
{
  const WgArchiveFormat *format = wg_archive_formats_detect (source, head);

  return format != NULL && format->carried == NULL ? format : NULL;
}

static gboolean
is_data_file (const char *path, const WgFileHead *head)
{
  return wg_vpk_has_data_name (path) && wg_file_head_get_u32 (head, 0) != WG_VPK_MAGIC;
}

static WgMatch
match (const WgCandidate *file)
{
  gboolean has_name = wg_archive_formats_find_by_name (file->path) != NULL;

  /* A data file starts with whatever its first entry does. */
  if (is_data_file (file->path, &file->head))
    return WG_MATCH_CERTAIN;
  /* Many kinds of document are zips, and a folder should not list them. */
  if ((file->is_listed && !has_name) || detect (file->source, &file->head) == NULL)
    return WG_MATCH_NONE;
  return has_name ? WG_MATCH_CERTAIN : WG_MATCH_SIGNATURE;
}

static WgNode *
open_archive_node (WgNodeInfo *info, WgSource *source, WgContext *context, GError **error)
{
  WgFileHead head;

  if (!wg_file_head_read (&head, source, error))
    return NULL;

  const WgArchiveFormat *format = is_data_file (info->file, &head) ? NULL : detect (source, &head);
  if (format == NULL)
    {
      wg_fail (error, WG_ERROR_UNSUPPORTED,
               _ ("This is a part of a VPK archive, and has no directory. Open the file beside it "
                  "whose name ends in _dir.vpk."));
      return NULL;
    }
  info->kind = _ (format->title);
  info->icon = "wg-archive-symbolic";
  info->flags |= WG_NODE_ARCHIVE;

  WgArchiveNode *self = wg_folder_node_new_derived (WG_TYPE_ARCHIVE_NODE, info, context);
  self->source = wg_source_ref (source);
  return WG_NODE (self);
}

static gboolean
read_head (const char *path, WgFileHead *head)
{
  g_autoptr (WgSource) source = wg_file_open (path, NULL);

  return source != NULL && wg_file_head_read (head, source, NULL);
}

/* Other programs and engines use some of the same names, and their files are not damaged ones. */
static gboolean
claims_name (const char *path)
{
  const WgArchiveFormat *format = wg_archive_formats_find_by_name (path);
  g_autofree char *name = g_path_get_basename (path);
  WgFileHead head;

  if (format == NULL || format->index_name != NULL || wg_vpk_has_data_name (path))
    return FALSE;
  if (wg_path_has_extension (path, "pak") && g_ascii_strncasecmp (name, "pak", 3) != 0)
    return FALSE;
  return !read_head (path, &head) || !wg_sniff_has_foreign_signature (&head);
}

static gboolean
is_part (const char *path)
{
  WgFileHead head;

  return wg_file_has_other_name (path) ||
         (wg_vpk_has_data_name (path) && read_head (path, &head) && is_data_file (path, &head));
}

const WgFormat wg_archive_file_format = { match, open_archive_node, NULL, claims_name, is_part };
