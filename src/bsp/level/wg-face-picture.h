/* The picture on a face's card: its edges over its texture, and beside that over its lightmap. */
#pragma once

#include "bsp/level/wg-map-level-type.h"

/* This is the function `compose_face` of a WgMapLevel. */
void wg_face_picture_compose (WgLevel *level, const WgModel *frame, int face, WgCanvas *canvas);
