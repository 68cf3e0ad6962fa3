/* The exporters that need no knowledge of a format: pictures, one or many; tables; and bytes. */
#pragma once

#include "core/export/wg-exporter.h"
#include "image/wg-export-picture.h"

extern const WgExporter wg_png_exporter, wg_dds_exporter, wg_rgba_exporter, wg_indices_exporter;
extern const WgExporter wg_png_folder_exporter, wg_rgba_folder_exporter, wg_indices_folder_exporter;
extern const WgExporter wg_csv_exporter, wg_raw_exporter;

/* Fills in `options` from those of the request, for other exporters of pictures. */
gboolean wg_export_options_read (const WgRequest *request,
                                 WgExportFormat format,
                                 WgExportOptions *options,
                                 GError **error);
