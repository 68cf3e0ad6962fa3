/* The view of one surface face-on, or of a texture on a panel, as it is registered. It is static.
 */
#pragma once

#include "core/wg-view-type.h"

extern const WgViewType wg_surface_view_type;
