/* Writes a text file as it is stored. */
#pragma once

#include "core/export/wg-exporter.h"

extern const WgExporter wg_text_exporter;
