#include "core/wg-core.h"

#include "core/export/wg-common-exporters.h"
#include "core/level/wg-level-view-types.h"
#include "core/pictures/wg-picture-view-types.h"
#include "core/text/wg-text-exporter.h"
#include "core/text/wg-text-node.h"

const WgSubject wg_core_subject = {
  .formats = WG_FORMATS (&wg_text_format),
  .views = WG_VIEWS (
      &wg_texture_view_type, &wg_mips_view_type, &wg_palette_view_type, &wg_level_view_type),
  .exporters = WG_EXPORTERS (&wg_png_exporter,
                             &wg_dds_exporter,
                             &wg_rgba_exporter,
                             &wg_indices_exporter,
                             &wg_png_folder_exporter,
                             &wg_rgba_folder_exporter,
                             &wg_indices_folder_exporter,
                             &wg_text_exporter,
                             &wg_csv_exporter,
                             &wg_level_glb_exporter,
                             &wg_level_obj_exporter,
                             &wg_raw_exporter),
};
