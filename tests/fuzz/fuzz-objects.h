/* Seeds and exercises for Unreal's classes, meshes, fonts and sounds. */
#pragma once

#include "core/wg-node.h"

/* Each function adds GBytes to `seeds`. */
void fuzz_sow_classes (GPtrArray *seeds);
void fuzz_sow_vertex_meshes (GPtrArray *seeds);
void fuzz_sow_skeletons (GPtrArray *seeds);
void fuzz_sow_actors (GPtrArray *seeds);
void fuzz_sow_fonts (GPtrArray *seeds);
void fuzz_sow_sounds (GPtrArray *seeds);

/* Does with any node whatever its inspection offers of those. */
void fuzz_exercise_object (WgNode *node, WgInspection *inspection);
