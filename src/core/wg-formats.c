#include "core/wg-formats.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "core/wg-plain-node.h"
#include "core/wg-registry.h"

#include <glib/gi18n.h>

static gboolean
claims_name (const WgFormat *format, const char *path)
{
  return (format->extension != NULL &&
          wg_text_equal_blind (wg_path_get_extension (path), format->extension)) ||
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

static gboolean
is_part (const char *path)
{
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

  return picture != NULL && !wg_text_equal_blind (picture, extension) &&
         (wg_text_equal_blind (extension, "dds") || wg_text_equal_blind (extension, "png"));
}

void
wg_formats_explain (const WgFileHead *head, const char *path, GError **error)
{
  g_return_if_fail (head != NULL && path != NULL);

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

/* NULL, with `error` set, if no format takes the file. */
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
  wg_formats_explain (&file.head, file.path, error);
  return NULL;
}

static WgNode *
open_file (const char *path, WgContext *context, gboolean listed)
{
  if (listed && is_part (path))
    return NULL;

  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = wg_source_open (path, &error);
  g_autofree char *name = wg_path_display_name (path);
  WgNodeInfo info = { .name = name,
                      .file = path,
                      .size = source != NULL ? (gint64) wg_source_get_size (source) : -1,
                      .flags = WG_NODE_FILE };
  WgNode *node = source != NULL ? open_by_content (&info, source, context, listed, &error) : NULL;

  if (node != NULL || (listed && !claims_to_be_ours (path)))
    return node;

  info.kind = _ ("Unreadable file");
  info.icon = "text-x-generic-symbolic";
  return wg_plain_node_new (&info, source, error);
}

WgNode *
wg_formats_open (const char *path, WgContext *context)
{
  return open_file (path, context, FALSE);
}

WgNode *
wg_formats_open_listed (const char *path, WgContext *context)
{
  return open_file (path, context, TRUE);
}
