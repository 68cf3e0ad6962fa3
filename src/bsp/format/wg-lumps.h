/* One table of lumps for each family of map, and the pieces of layout that they share. Files store
 * only a lump's index; the names are those that the community uses. A game that changes a few lumps
 * lists those, and ends with the table that has the rest. */
#pragma once

#include "bsp/format/wg-lump-type.h"

#define VECTOR "f:x f:y f:z"
#define PLANE "3f:normal f:distance"
#define BOX "3f:mins 3f:maxs"
#define COLOUR "4B:red,green,blue,alpha"
#define CUBEMAP "3i:origin I:unknown"
#define NAMED_TEXTURE "3f:reflectivity i:name>44 i:width i:height"

extern const WgLumpType wg_quake_lumps[];
extern const WgLumpType wg_hexen2_lumps[];
extern const WgLumpType wg_bsp2_lumps[];
extern const WgLumpType wg_hexen2_bsp2_lumps[];
extern const WgLumpType wg_2psb_lumps[];
extern const WgLumpType wg_hexen2_2psb_lumps[];
extern const WgLumpType wg_blue_shift_lumps[];
extern const WgLumpType wg_xash_lumps[];
extern const WgLumpType wg_quake2_lumps[];
extern const WgLumpType wg_qbsp_lumps[];
extern const WgLumpType wg_daikatana_lumps[];
extern const WgLumpType wg_sin_lumps[];
extern const WgLumpType wg_sof_lumps[];
extern const WgLumpType wg_quake3_lumps[];
extern const WgLumpType wg_quake_live_lumps[];
extern const WgLumpType wg_raven_lumps[];
extern const WgLumpType wg_qfusion_lumps[];
extern const WgLumpType wg_source_lumps[];
extern const WgLumpType wg_bloodlines_lumps[];
extern const WgLumpType wg_dark_messiah_lumps[];
extern const WgLumpType wg_vindictus_lumps[];
extern const WgLumpType wg_left4dead2_lumps[];
extern const WgLumpType wg_titanfall_lumps[];
extern const WgLumpType wg_apex_lumps[];
