/* The surface view in words and numbers: which rules apply, and how one point gets its colour. */
#pragma once

#include "unreal/levels/wg-surface-view.h"

/* A sentence for each rule that applies. */
GStrv wg_surface_scene_list_rules (const WgSurfaceScene *scene);
/* Pairs of a heading and some lines of sums: the point, and then each pass in order. */
GStrv wg_surface_scene_explain (const WgSurfaceScene *scene, WgSpot spot);
