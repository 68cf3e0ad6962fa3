/* One loaded texture and everything that its steps change. It owns its buffers and shares its spec
 * and pictures. Most callers want a timeline, which steps these and hands out copies. */
#pragma once

#include "sim/wg-engine.h"
#include "sim/wg-kernels.h"
#include "sim/wg-sim-spec.h"

/* A tag follows a drop or spark from slot to slot. Stored slot i has the id i + 1, one that was
 * added has WG_FIRST_ADDED_ID or more, and a particle has 0. */
#define WG_FIRST_ADDED_ID 0x100000u
#define WG_TAG_OFF 0x80000000u
#define WG_TAG_ID(tag) ((tag) & ~WG_TAG_OFF)

typedef enum
{
  WG_SIZE_FINE,
  WG_SIZE_ODD, /* no power of two */
  WG_SIZE_SMALL,
  WG_SIZE_LARGE,
} WgSizeVerdict;

typedef struct
{
  WgSimSpec *spec;
  WgEngine engine;
  const WgEngineRules *rules; /* those of `engine` */
  WgSimKind kind;
  int width;
  int height;
  double properties[WG_SIM_N_PROPERTIES];
  guint8 *pixels; /* NULL in an animation */

  /* Wet and Ice */
  WgSimInput inputs[WG_SIM_N_ROLES]; /* as named; a procedural one has its picture after loading */
  WgImage *reads[WG_SIM_N_ROLES];    /* at this texture's size; NULL if absent or dropped */

  /* Water and Fire */
  guint32 phase;
  WgSlot *slots;
  guint32 *tags;
  int n_slots;
  int n_live;
  guint8 table[WG_RENDER_TABLE_SIZE];
  int table_wave_amp; /* WG_NO_WAVE_AMP unless `table` is that value's refraction table */

  /* Water */
  guint8 *field;
  guint8 parity;

  /* Fire */
  gboolean stars;
  guint8 *scratch; /* not part of the state */

  /* Ice */
  int last_u;
  int last_v;
  gboolean force;
  gboolean frozen;
  WgImage *drawn[WG_SIM_N_ROLES]; /* what the latest redraw read, kept to explain it */
  gboolean drawn_move_ice;

  /* Animation */
  guint film_index;
} WgSim;

/* Allocates one of a texture's own buffers, aligned so that no vector straddles two cache lines. It
 * is a copy of `bytes`, or zeros if that is NULL. */
guint8 *wg_sim_dup_bytes (const guint8 *bytes, gsize size);
WgSim *wg_sim_copy (const WgSim *sim);
void wg_sim_free (WgSim *sim);
/* Estimates the memory that a copy takes. */
gsize wg_sim_count_bytes (const WgSim *sim);
gsize wg_sim_count_pixels (const WgSim *sim);

WgSizeVerdict wg_sim_judge_size (const WgSim *sim);
/* Whether the texture needs this input, and its package names one that could not be loaded. */
gboolean wg_sim_misses_input (const WgSim *sim, WgSimRole role);
/* Returns FALSE if a step changes nothing at all. */
gboolean wg_sim_runs (const WgSim *sim);

/* Returns an entry of the render table. A Wet's is signed. */
int wg_sim_get_table_entry (const WgSim *sim, int index);
/* The palette is borrowed. */
const WgColour *wg_sim_get_palette (const WgSim *sim);
WgImage *wg_sim_dup_picture (const WgSim *sim);
/* The last live slot takes the place of the one removed, as in the engine. */
void wg_sim_remove_slot (WgSim *sim, int index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgSim, wg_sim_free)
