#include "core/wg-formats.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "core/wg-plain-node.h"
#include "core/wg-registry.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

static gboolean
claims_name (const WgFormat *format, const char *path)
{
  return (format->extension != NULL &&
          wg_text_case_equal (wg_path_get_extension (path), format->extension)) ||
         (format->claims_name != NULL && format->claims_name (path));
}

static gboolean
claims_to_be_ours (const char *path)
{
  for (const WgFormat *const *format = wg_registry_get_formats (); *format != NULL; format++)
    if (claims_name (*format, path))
      return TRUE;
  return FALSE;
}

gboolean
wg_formats_is_part (const char *path)
{
  g_return_val_if_fail (path != NULL, FALSE);

  for (const WgFormat *const *format = wg_registry_get_formats (); *format != NULL; format++)
    if ((*format)->is_part != NULL && (*format)->is_part (path))
      return TRUE;
  return FALSE;
}

/* A PNG called .dds would open, and its author would never learn why the game ignores it. */
static gboolean
is_misnamed_picture (const WgFileHead *head, const char *path)
{
  const char *picture = wg_sniff_picture (head), *extension = wg_path_get_extension (path);

  return picture != NULL && !wg_text_case_equal (picture, extension) &&
         (wg_text_case_equal (extension, "dds") || wg_text_case_equal (extension, "png"));
}

static void
explain (const WgFileHead *head, const char *path, GError **error)
{
  if (claims_to_be_ours (path))
    wg_sniff_explain (head, path, error);
  else
    wg_sniff_explain_foreign (head, path, error);
}

static WgMatch
match (const WgFormat *format, const WgCandidate *file)
{
  WgMatch found = format->match (file);

  /* Among strangers, a short signature needs the name to agree. */
  if (found == WG_MATCH_SHORT_SIGNATURE && !claims_name (format, file->path) &&
      (file->is_listed || wg_sniff_has_foreign_name (file->path)))
    return WG_MATCH_NONE;
  return found < WG_MATCH_CERTAIN && is_misnamed_picture (&file->head, file->path) ? WG_MATCH_NONE
                                                                                   : found;
}

/* Returns NULL, with `error` set, if no format takes the file. */
static WgNode *
open_by_content (
    WgNodeInfo *info, WgSource *source, WgContext *context, gboolean listed, GError **error)
{
  WgCandidate file = { info->file, source, .is_listed = listed };
  const WgFormat *best = NULL;
  WgMatch surest = WG_MATCH_NONE;

  if (!wg_file_head_read (&file.head, source, error))
    return NULL;
  for (const WgFormat *const *format = wg_registry_get_formats (); *format != NULL; format++)
    {
      WgMatch found = match (*format, &file);

      best = found > surest ? *format : best;
      surest = MAX (surest, found);
    }
  if (best != NULL)
    return best->open (info, source, context, error);
  explain (&file.head, file.path, error);
  return NULL;
}

static WgNode *
new_plain_node (WgNodeInfo *info, WgSource *source, gboolean is_foreign, const GError *reason)
{
  info->kind = is_foreign ? _ ("File") : _ ("Unreadable file");
  info->icon = "text-x-generic-symbolic";
  /* A gallery shows first what can be read. */
  info->prominence = G_MININT16;
  info->flags |= is_foreign ? WG_NODE_FOREIGN : 0;
  return wg_plain_node_new (info, source, reason);
}

static WgNode *
open_file (const char *path, gint64 size, WgContext *context, gboolean listed)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = wg_file_open (path, &error);
  g_autofree char *name = wg_path_display_name (path);
  gboolean is_entry =
      source != NULL ? wg_entry_get_origin (source) != NULL : wg_file_is_in_archive (path);
  WgNodeInfo info = { .name = name,
                      .file = path,
                      .size = source != NULL ? (gint64) wg_source_get_size (source) : size,
                      .flags = WG_NODE_FILE | (is_entry ? WG_NODE_IN_ARCHIVE : 0) };
  WgNode *node = source != NULL ? open_by_content (&info, source, context, listed, &error) : NULL;

  if (node != NULL)
    return node;

  gboolean is_claimed = claims_to_be_ours (path);
  if (listed && !is_entry && !is_claimed)
    return NULL;

  /* An archive is full of files that we do not read, but one that the user names on the disk was
   * meant to be read. */
  gboolean is_foreign =
      g_error_matches (error, WG_ERROR, WG_ERROR_UNSUPPORTED) && (source == NULL || !is_claimed);
  return new_plain_node (&info, source, is_foreign, is_foreign && is_entry ? NULL : error);
}

WgNode *
wg_formats_open (const char *path, WgContext *context)
{
  g_return_val_if_fail (path != NULL && context != NULL, NULL);

  return open_file (path, -1, context, FALSE);
}

WgNode *
wg_formats_open_listed (const char *path, WgContext *context)
{
  g_return_val_if_fail (path != NULL && context != NULL, NULL);

  return wg_formats_is_part (path) ? NULL : open_file (path, -1, context, TRUE);
}

WgNode *
wg_formats_open_entry (const char *path, guint64 size, WgContext *context)
{
  g_return_val_if_fail (path != NULL && context != NULL, NULL);

  g_autofree char *name = wg_path_display_name (path);
  WgNodeInfo info = { name, .file = path, .size = MIN (size, G_MAXINT64),
                      .flags = WG_NODE_FILE | WG_NODE_IN_ARCHIVE };

  if (wg_formats_is_part (path))
    return NULL;
  /* A game has tens of thousands of sounds and models, and their names are enough to tell them. */
  if (wg_sniff_has_foreign_name (path) && !claims_to_be_ours (path))
    return new_plain_node (&info, NULL, TRUE, NULL);
  return open_file (path, info.size, context, TRUE);
}
