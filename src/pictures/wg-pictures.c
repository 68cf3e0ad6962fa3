#include "pictures/wg-pictures.h"

#include "base/wg-path.h"
#include "pictures/wg-palette-offer.h"
#include "pictures/wg-picture-files.h"
#include "pictures/wg-vmt-node.h"
#include "pictures/wg-vtf-node.h"

static gboolean
is_game_file (const char *path)
{
  return wg_path_has_extension (path, "vtf|vmt|wal|pcx");
}

const WgSubject wg_pictures_subject = {
  WG_FORMATS (&wg_picture_file_format, &wg_vmt_format),
  .exporters = WG_EXPORTERS (&wg_vtf_images_exporter),
  .annotate = wg_palette_offer_annotate,
  .is_game_file = is_game_file,
};
