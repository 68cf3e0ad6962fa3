/* A Source material. It is shown as text, in which each name of a texture is a link to it. */
#pragma once

#include "core/wg-format.h"

extern const WgFormat wg_vmt_format;
