/* The capability of a DDS file: its header, for those who judge it by rules of their own. */
#pragma once

#include "core/wg-inspection.h"
#include "image/dds/wg-dds.h"

WG_DEFINE_CAPABILITY (WgDds, dds, g_free)
