/* Sound inputs for each parser, from our own builders. Each function adds GBytes to SEEDS. */
#pragma once

#include "sim/wg-timeline.h"

/* One of them imports its palette from Lender.utx. */
void fuzz_sow_packages (GPtrArray *seeds);
void fuzz_sow_levels (GPtrArray *seeds);
void fuzz_sow_maps (GPtrArray *seeds);
void fuzz_sow_rooms (GPtrArray *seeds);
void fuzz_sow_shader_scripts (GPtrArray *seeds);
void fuzz_sow_zips (GPtrArray *seeds);
void fuzz_sow_entities (GPtrArray *seeds);
void fuzz_sow_inis (GPtrArray *seeds);
void fuzz_sow_layouts (GPtrArray *seeds);
void fuzz_sow_filters (GPtrArray *seeds);
void fuzz_sow_dds (GPtrArray *seeds);
void fuzz_sow_pngs (GPtrArray *seeds);
void fuzz_sow_states (GPtrArray *seeds);
void fuzz_sow_reviews (GPtrArray *seeds);
void fuzz_sow_manifests (GPtrArray *seeds);
void fuzz_sow_guesses (GPtrArray *seeds);
void fuzz_sow_patches (GPtrArray *seeds);
void fuzz_sow_water_lumps (GPtrArray *seeds);
void fuzz_sow_quake_palettes (GPtrArray *seeds);
/* Of the Wet timeline below. */
void fuzz_sow_frames (GPtrArray *seeds);
void fuzz_sow_meshes (GPtrArray *seeds);
/* They define the materials "wall" and "a b", and name the texture "tile". */
void fuzz_sow_material_libraries (GPtrArray *seeds);
/* They name the texture "tile" and the mesh "shape". */
void fuzz_sow_scenes (GPtrArray *seeds);
void fuzz_sow_streams (GPtrArray *seeds);

/* Mends the checksums, so that a change gets past them to the code behind. */
void fuzz_repair_png (guint8 *data, gsize size);
/* What the saved states were saved from. */
WgTimeline *fuzz_timeline_new (WgSimKind kind);
