/* One texture at one step, with all that a debugger shows of it. A frame is counted and never
 * changes, so any thread may read it while the timeline moves on. What it returns without a `dup`,
 * `list` or `explain` belongs to it. */
#pragma once

#include "sim/wg-sim-state.h"

typedef enum
{
  WG_STAGE_RESULT,
  WG_STAGE_PLANE_A,
  WG_STAGE_PLANE_B,
  WG_STAGE_DISPLACEMENT, /* Wet */
  WG_STAGE_LIGHT_INDEX,  /* Wave */
  WG_STAGE_SPARKS,       /* Fire, before its filter */
  WG_STAGE_GLASS,
  WG_STAGE_SOURCE,
  WG_STAGE_CHANGE,
  WG_N_STAGES,
} WgStage;

typedef struct
{
  WgSimState *state;
  WgSimTrace trace;
  const WgSim *sim; /* the one shown: its kind, size, spec, inputs, properties and film_index */
  guint step;
  /* Those that apply, in the order in which the data flows. */
  WgStage stages[WG_N_STAGES];
  guint n_stages;
  /* The plane that this step advanced; WG_STAGE_RESULT if it advanced none. */
  WgStage advanced;

  /*< private >*/
  WgImage *images[WG_N_STAGES][2];
} WgSimFrame;

/* A live drop or spark. */
typedef struct
{
  guint32 id;            /* for edits; 0 for a particle, which cannot be edited */
  const char *type_name; /* NULL for a type that does nothing */
  WgSlot slot;
  int x; /* in pixels; outside the picture in a bad file */
  int y;
  gboolean off;
  int stored_index;    /* or WG_SIM_NONE */
  WgLocation location; /* of the stored bytes; it has no source if there are none */
} WgSlotRow;

typedef struct
{
  WgSimProperty property;
  const WgSimPropertyInfo *info; /* name, range, and whether it is only the brush */
  int value;
  int stored_value;
} WgPropertyRow;

/* One line of a calculation, which reads "title: formula = result". */
typedef struct
{
  char *title;
  char *formula;
  char *result;
  gint64 value; /* the result as a number, rounded towards zero */
} WgExplainLine;

/* "plane-a" and so on, for settings and scripts. */
const char *wg_stage_get_name (WgStage stage);
const char *wg_stage_get_title (WgStage stage);
/* The planes have a cell for every 2 × 2 pixels, and only they have a relief. */
gboolean wg_stage_is_plane (WgStage stage);
/* A byte of a plane, or for any other stage of the picture; 0 outside it. */
int wg_stage_read_cell (WgStage stage, const WgSim *sim, int x, int y);

/* Copies both. */
WgSimFrame *wg_sim_frame_new (const WgSimState *state, const WgSimTrace *trace);
WgSimFrame *wg_sim_frame_ref (WgSimFrame *frame);
void wg_sim_frame_unref (WgSimFrame *frame);

gboolean wg_sim_frame_has_stage (const WgSimFrame *frame, WgStage stage);
/* Made when first asked for. NULL for a stage that does not apply. */
WgImage *wg_sim_frame_get_image (WgSimFrame *frame, WgStage stage, gboolean relief);
/* The number behind a texel of that image, which must be inside it. A displacement and a change
 * are signed, and a light index runs to 1023. In an animation a change is the greatest in a
 * channel. */
int wg_sim_frame_get_value (WgSimFrame *frame, WgStage stage, int x, int y);
/* Fills `values`, signed for a Wet. FALSE for an Ice or an animation, which have no table. */
gboolean wg_sim_frame_get_render_table (const WgSimFrame *frame, int values[WG_RENDER_TABLE_SIZE]);

GArray *wg_sim_frame_list_slots (const WgSimFrame *frame);      /* of WgSlotRow */
GArray *wg_sim_frame_list_properties (const WgSimFrame *frame); /* of WgPropertyRow */
GPtrArray *wg_sim_frame_list_notes (const WgSimFrame *frame);   /* of sentences */

/* How a pixel of the result came about, as WgExplainLines; none outside the picture. The
 * calculation is done afresh from the step's inputs. For an indexed picture the last two lines give
 * the pixel's index and its colour. */
GArray *wg_sim_frame_explain (WgSimFrame *frame, int x, int y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgSimFrame, wg_sim_frame_unref)
