#include "pictures/wg-palette-offer.h"

#include "core/wg-capabilities.h"
#include "core/wg-folder-node.h"
#include "core/wg-game-files.h"
#include "files/wg-file.h"
#include "image/wg-picture-file.h"

#include <glib/gi18n.h>

/* This is enough for MOD/textures/SET. */
#define FOLDERS_TRIED 3

/* Returns one picture that stands for those of a folder, if they are of a kind that needs a
 * palette. It follows only one way down, so that selecting a folder stays quick. */
static WgTexture *
open_example (const char *folder, WgPaletteFinder *palettes, int depth)
{
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);
  g_autofree char *below = NULL;

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const WgFolderEntry *entry = entries->pdata[i];

      if (entry->is_folder && (below == NULL || g_ascii_strcasecmp (entry->name, "textures") == 0))
        {
          g_free (below);
          below = g_build_filename (folder, entry->name, NULL);
        }
      else if (!entry->is_folder && (wg_path_has_extension (folder, "wad") ||
                                     wg_path_has_extension (entry->name, "wal")))
        {
          g_autofree char *path = g_build_filename (folder, entry->name, NULL);

          return wg_picture_file_open (path, palettes, NULL, NULL);
        }
    }
  return below != NULL && depth > 1 ? open_example (below, palettes, depth - 1) : NULL;
}

static WgTexture *
open_texture (WgNode *node, const WgInspection *inspection)
{
  const WgPicture *picture = wg_inspection_get_picture (inspection);

  if (picture != NULL)
    return wg_texture_ref (picture->texture);
  if (inspection->fields == NULL || !WG_IS_FOLDER_NODE (node))
    return NULL;
  return open_example (
      wg_node_get_info (node)->file,
      wg_game_files_get_palettes (wg_folder_node_get_context (WG_FOLDER_NODE (node))),
      FOLDERS_TRIED);
}

void
wg_palette_offer_annotate (WgNode *node, WgInspection *inspection)
{
  g_return_if_fail (WG_IS_NODE (node) && inspection != NULL);

  g_autoptr (WgTexture) texture = open_texture (node, inspection);

  if (texture == NULL || texture->game_palette == WG_GAME_PALETTE_NONE ||
      (texture->palette != NULL && !texture->palette->is_chosen))
    return;
  wg_inspection_set_lacking_palette (
      inspection, g_memdup2 (&texture->game_palette, sizeof texture->game_palette));
  if (inspection->remark != NULL)
    return;
  if (texture->palette != NULL)
    inspection->remark = g_strdup_printf (
        _ ("The colours are those of %s, which you chose. The game’s own may differ."),
        texture->palette->name);
  else if (wg_inspection_get_picture (inspection) == NULL)
    inspection->remark = g_strdup (texture->palette_error->message);
}
