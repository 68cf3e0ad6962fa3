/* The exporters that need no knowledge of a format: pictures, one or many; tables; and bytes. */
#pragma once

#include "core/export/wg-exporter.h"

extern const WgExporter wg_png_exporter, wg_rgba_exporter, wg_indices_exporter;
extern const WgExporter wg_png_folder_exporter, wg_rgba_folder_exporter, wg_indices_folder_exporter;
extern const WgExporter wg_csv_exporter, wg_raw_exporter;
