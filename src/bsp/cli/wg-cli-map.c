#include "bsp/cli/wg-cli-map.h"

#include "bsp/wg-lump-node.h"
#include "bsp/wg-map-texture.h"
#include "core/wg-formats.h"

WgBsp *
wg_cli_load_map (WgCli *cli, WgNode *node)
{
  const char *path = wg_node_get_info (node)->file;
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = wg_source_open (path, &error);
  int index;
  g_autofree char *map = wg_bsp_parse_lump_path (path, &index);
  WgFileHead head;
  WgBsp *bsp = NULL;

  if (source != NULL && map != NULL)
    bsp = wg_bsp_load_for_lump (source, &(const WgLump *){ NULL }, &error);
  else if (source != NULL && wg_file_head_read (&head, source, &error) && wg_bsp_recognise (&head))
    bsp = wg_bsp_load (source, NULL, cli->problems, &error);
  else if (error == NULL && wg_node_is_damaged (node))
    wg_formats_explain (&head, path, &error);
  else if (error == NULL)
    wg_fail (&error, WG_ERROR_USAGE, _ ("This is not a BSP map."));
  if (bsp == NULL)
    wg_cli_fail_with (node, error);
  return bsp;
}

gboolean
wg_cli_names_water (WgNode *node)
{
  return WG_IS_LUMP_NODE (node) &&
         wg_lump_node_get_lump (WG_LUMP_NODE (node))->content == WG_LUMP_WATER;
}

WgWaterMap *
wg_cli_load_water (WgCli *cli, WgNode *node)
{
  g_autoptr (WgBsp) bsp = wg_cli_load_map (cli, node);
  g_autoptr (GError) error = NULL;
  WgWaterMap *water = bsp != NULL ? wg_water_map_load (bsp, cli->problems, &error) : NULL;

  if (error != NULL)
    wg_cli_fail_with (node, error);
  return water;
}

static WgTexture *
open_bytes (WgCli *cli, WgNode *node, const WgByteOptions *options, GError **error)
{
  const WgPixelFormat *format = wg_pixel_format_find (options->format ?: "RGBA8");
  g_autoptr (WgInspection) inspection = wg_node_inspect (node, 0);
  g_autoptr (GString) names = g_string_new (NULL);
  WgLocation bytes = inspection->bytes;
  WgTexture *texture = NULL;

  wg_problems_add_all (cli->problems, inspection->problems);
  for (const WgPixelFormat *known = wg_pixel_formats; known->name != NULL; known++)
    g_string_append_printf (names, "%s%s", names->len > 0 ? "|" : "", known->name);
  if (format == NULL)
    wg_fail (error, WG_ERROR_USAGE, _ ("%s takes %s, not “%s”."), "--pixels", names->str,
             options->format);
  else if (bytes.source == NULL || options->skip < 0 || (guint64) options->skip >= bytes.size)
    wg_fail (error, WG_ERROR_USAGE, _ ("There are no bytes to show after --skip."));
  else
    texture = wg_map_texture_open_bytes (
        &(WgLocation){ bytes.source, bytes.offset + options->skip, bytes.size - options->skip },
        wg_node_get_info (node)->key, format, options->width, WG_MAX_IMAGE_TEXELS, error);

  if (texture != NULL &&
      (bytes.size - options->skip) / texture->mips[0].row_bytes > (guint64) texture->height)
    wg_problems_add (
        cli->problems, WG_SEVERITY_WARNING, wg_node_get_info (node)->file, texture->name,
        WG_NO_OFFSET,
        _ ("The picture stops at the limit of %d rows. Use --skip to see what follows."),
        texture->height);
  return texture;
}

WgTexture *
wg_cli_open_texture (WgCli *cli, WgNode *node, const WgByteOptions *options)
{
  g_autoptr (GError) error = NULL;
  gboolean as_bytes = options->format != NULL || options->width != 0 || options->skip != 0;
  WgTexture *texture = as_bytes ? open_bytes (cli, node, options, &error)
                                : wg_node_open_texture (node, cli->problems, &error);

  if (texture == NULL)
    wg_cli_fail_with (node, error);
  return texture;
}
