#include "packs/wg-packs.h"

#include "base/wg-path.h"
#include "core/pictures/wg-dds-capability.h"
#include "core/wg-capabilities.h"
#include "core/wg-folder-node.h"
#include "packs/findings/wg-comparison.h"
#include "packs/wg-game-folder.h"
#include "packs/wg-originals-export.h"
#include "unreal/textures/wg-masked-use.h"
#include "unreal/textures/wg-pack.h"
#include "unreal/wg-games.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

static void
describe_other_forms (WgNode *node, const WgTexture *texture, WgInspection *inspection)
{
  const WgTexture *packaged = texture->packaged ?: texture, *compressed = packaged->compressed;
  g_autofree char *lost = wg_compare_check_compressed_mask (packaged),
                  *label = wg_node_dup_label (node);

  if (texture->packaged != NULL)
    {
      g_autofree char *path = wg_path_display (wg_source_get_path (texture->source));
      WgLocation file = wg_source_get_whole (texture->source);

      wg_inspection_add_place (inspection, _ ("Its replacement"), &file);
      inspection->remark = g_strdup_printf (_ ("This is the replacement %s, which the pack’s rules "
                                               "accept. The logical size stays %d × %d."),
                                            path, texture->width, texture->height);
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
describe_as_replacement (const WgDds *dds, WgTarget target, WgInspection *inspection)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *label =
      g_strdup_printf (_ ("As a replacement in %s"), wg_target_get_label (target));
  const char *caveat;
  gboolean is_accepted =
      wg_target_check_file (target, dds, inspection->bytes.size, &caveat, &error);
  g_autofree char *text =
      g_strjoin (" ", is_accepted ? _ ("The format is accepted.") : error->message, caveat, NULL);

  wg_inspection_add_fact (inspection, label, "%s", text);
}

static void
annotate (WgNode *node, WgInspection *inspection)
{
  const WgPicture *picture = wg_inspection_get_picture (inspection);
  const WgDds *dds = wg_inspection_get_dds (inspection);

  if (WG_IS_FOLDER_NODE (node) && !wg_node_has_flag (node, WG_NODE_IN_ARCHIVE))
    describe_folder (node, inspection);
  if (picture != NULL)
    describe_other_forms (node, picture->texture, inspection);
  for (WgTarget target = 0; dds != NULL && target < WG_TARGET_PACKAGES; target++)
    describe_as_replacement (dds, target, inspection);
}

static gboolean
is_drawn_masked (WgNode *node)
{
  return WG_IS_OBJECT_NODE (node) &&
         wg_masked_use_find (wg_object_node_get_game (WG_OBJECT_NODE (node)),
                             wg_object_node_get_export (WG_OBJECT_NODE (node))) != NULL;
}

const WgSubject wg_packs_subject = {
  .exporters = WG_EXPORTERS (&wg_used_textures_exporter),
  .annotate = annotate,
  .is_drawn_masked = is_drawn_masked,
};
