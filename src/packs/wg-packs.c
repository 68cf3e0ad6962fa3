#include "packs/wg-packs.h"

#include "core/pictures/wg-dds-capability.h"
#include "core/wg-capabilities.h"
#include "core/wg-folder-node.h"
#include "packs/findings/wg-comparison.h"
#include "packs/wg-game-folder.h"
#include "unreal/textures/wg-pack.h"
#include "unreal/wg-games.h"

#include <glib/gi18n.h>

static void
describe_other_forms (WgNode *node, const WgTexture *texture, WgInspection *inspection)
{
  const WgTexture *packaged = texture->packaged ?: texture, *compressed = packaged->compressed;
  g_autofree char *lost = wg_compare_check_compressed_mask (packaged),
                  *label = wg_node_dup_label (node);

  if (texture->packaged != NULL)
    {
      WgLocation file = wg_source_get_whole (texture->source);

      wg_inspection_add_place (inspection, _ ("Its replacement"), &file);
      inspection->remark =
          g_strdup_printf (_ ("This is the replacement %s, which OpenHP1’s rules accept. The "
                              "logical size stays %d × %d."),
                           wg_source_get_name (texture->source), texture->width, texture->height);
    }
  if (compressed != NULL)
    wg_inspection_add_fact (inspection, _ ("Compressed mips"), "%d × %d, %s",
                            compressed->mips[0].width, compressed->mips[0].height,
                            compressed->format);
  /* Licensees number their formats as they please, and the ordinary mips are there all the same. */
  if (packaged->compressed_error != NULL &&
      packaged->compressed_error->code == WG_ERROR_UNSUPPORTED)
    wg_inspection_add_fact (inspection, _ ("Compressed mips"), "%s",
                            packaged->compressed_error->message);
  else if (packaged->compressed_error != NULL)
    wg_node_report (node, inspection->problems, packaged->compressed_error);
  if (lost != NULL)
    wg_problems_add (
        inspection->problems, WG_SEVERITY_WARNING, wg_node_get_info (node)->file, label,
        compressed != NULL ? (gint64) compressed->mips[0].data.offset : WG_NO_OFFSET, "%s", lost);
}

static void
describe_folder (WgNode *node, WgInspection *inspection)
{
  const char *root = wg_game_get_root (wg_games_get_for_folder (
      wg_folder_node_get_context (WG_FOLDER_NODE (node)), wg_node_get_info (node)->file));

  if (root != NULL)
    wg_inspection_set_game_folder (inspection, wg_game_folder_new (root));
}

static void
annotate (WgNode *node, WgInspection *inspection)
{
  const WgPicture *picture = wg_inspection_get_picture (inspection);
  const WgDds *dds = wg_inspection_get_dds (inspection);
  g_autoptr (GError) error = NULL;

  if (WG_IS_FOLDER_NODE (node))
    describe_folder (node, inspection);
  if (picture != NULL)
    describe_other_forms (node, picture->texture, inspection);
  if (dds != NULL)
    wg_inspection_add_fact (inspection, _ ("As a replacement in OpenHP1"), "%s",
                            wg_pack_check_header (dds, &error) ? _ ("The format is accepted.")
                                                               : error->message);
}

const WgSubject wg_packs_subject = { .annotate = annotate };
