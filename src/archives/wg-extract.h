/* Writing the files of an archive, or of a folder in one, into a folder on the disk. No name leads
 * outside that folder, and an entry that cannot be read fails by itself. */
#pragma once

#include "core/export/wg-exporter.h"

extern const WgExporter wg_extract_exporter;
