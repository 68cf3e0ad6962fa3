/* Unreal's rotators, which are pitch, yaw and roll with 65536 to a full turn. */
#pragma once

#include "model/wg-space.h"

/* Roll is applied first, and yaw last. */
WgVector wg_rotator_apply (const int rotator[3], WgVector vector);
/* Returns the transform that turns by a rotator and then moves to `origin`. */
WgTransform wg_rotator_make_transform (const int rotator[3], WgVector origin);
