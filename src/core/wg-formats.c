#include "core/wg-formats.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "bsp/entities/wg-entity-file-node.h"
#include "bsp/wg-bsp-node.h"
#include "bsp/wg-lump-node.h"
#include "core/wg-plain-node.h"
#include "image/dds/wg-dds.h"
#include "image/png/wg-png.h"
#include "pictures/wg-picture-nodes.h"
#include "scenes/wg-scene-node.h"
#include "unreal/wg-package-node.h"

#include <glib/gi18n.h>

typedef struct
{
  gboolean (*recognise) (const WgFileHead *head);
  WgFileNodeFunc new_node;
  const char *extension;
  /* The signature is too short to tell one of these among strangers, so the extension must agree.
   */
  gboolean is_weak;
} Format;

static const Format formats[] = {
  { wg_ue_package_recognise, wg_package_node_new, NULL },
  { wg_png_recognise, wg_png_node_new, "png" },
  { wg_dds_recognise, wg_dds_node_new, "dds" },
  { wg_bsp_recognise, wg_bsp_node_new, "bsp", TRUE },
};

static const Format *
find_by_content (const WgFileHead *head)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i].recognise (head))
      return &formats[i];
  return NULL;
}

static const Format *
find_by_extension (const char *path)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i].extension != NULL &&
        wg_text_equal_blind (wg_path_get_extension (path), formats[i].extension))
      return &formats[i];
  return NULL;
}

/* .usa is also the extension of American English text. */
static gboolean
claims_to_be_ours (const char *path)
{
  return find_by_extension (path) != NULL ||
         (wg_package_index_is_package_name (path) &&
          !wg_text_equal_blind (wg_path_get_extension (path), "usa"));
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

/* NULL, with `error` set, if no format takes the file. */
static WgNode *
open_by_content (
    WgNodeInfo *info, WgSource *source, WgGames *games, gboolean listed, GError **error)
{
  const char *path = info->file;
  WgFileHead head;

  if (!wg_file_head_read (&head, source, error))
    return NULL;

  const Format *format = find_by_content (&head);
  /* Entity text has no signature. */
  if (wg_text_equal_blind (wg_path_get_extension (path), "ent"))
    return wg_entity_file_node_new (info, source, games);
  if ((format == NULL || format->is_weak) && wg_scene_node_recognise (source, &head, listed))
    return wg_scene_node_new (info, source, games);
  if (format != NULL &&
      (is_misnamed_picture (&head, path) || (format->is_weak && wg_sniff_has_foreign_name (path))))
    format = NULL;
  if (format != NULL && !(listed && format->is_weak && format != find_by_extension (path)))
    return format->new_node (info, source, games);
  wg_formats_explain (&head, path, error);
  return NULL;
}

static WgNode *
open_file (const char *path, WgGames *games, gboolean listed)
{
  int lump_index = WG_NO_LUMP;
  g_autofree char *map = wg_bsp_parse_lump_path (path, &lump_index);

  /* Such a file is a row of its map. An .lmp file is listed, since it may be a copy not in use. */
  if (listed && map != NULL && lump_index != WG_NO_LUMP && g_file_test (map, G_FILE_TEST_EXISTS))
    return NULL;

  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = wg_source_open (path, &error);
  g_autofree char *name = wg_path_display_name (path);
  WgNodeInfo info = { .name = name,
                      .file = path,
                      .size = source != NULL ? (gint64) wg_source_get_size (source) : -1,
                      .flags = WG_NODE_FILE };
  WgNode *node = source == NULL ? NULL
                 : map != NULL  ? wg_lump_node_new_for_file (&info, source, &error)
                                : open_by_content (&info, source, games, listed, &error);

  if (node != NULL || (listed && !claims_to_be_ours (path)))
    return node;

  info.kind = _ ("Unreadable file");
  info.icon = "text-x-generic-symbolic";
  return wg_plain_node_new (&info, source, error);
}

WgNode *
wg_formats_open (const char *path, WgGames *games)
{
  return open_file (path, games, FALSE);
}

WgNode *
wg_formats_open_listed (const char *path, WgGames *games)
{
  return open_file (path, games, TRUE);
}
