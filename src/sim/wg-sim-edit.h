/* A change that someone makes between two steps. It is a plain value, so a timeline can replay it.
 * One that does not suit its texture, or points outside it, does nothing. */
#pragma once

#include "sim/wg-sim-state.h"

typedef enum
{
  WG_EDIT_RIPPLE,      /* x, y: presses water down */
  WG_EDIT_ADD,         /* x, y, type: a drop or a spark */
  WG_EDIT_ERASE,       /* id */
  WG_EDIT_SWITCH,      /* id, off; the id 0 means all of them */
  WG_EDIT_SOLO,        /* id: that one on and the others off; particles live out their time */
  WG_EDIT_PROPERTY,    /* property, value */
  WG_EDIT_SEED,        /* seed */
  WG_EDIT_SOURCE,      /* name, picture; with no picture, the test pattern, which gets a note */
  WG_EDIT_GLASS,       /* the same for an Ice's glass */
  WG_EDIT_FILL_INPUTS, /* the test pattern for every input that is missing, in any texture */
} WgSimEditKind;

typedef struct
{
  WgSimEditKind kind;
  guint texture;
  int x; /* in pixels */
  int y;
  guint8 type;
  guint32 id; /* of a WgSlotRow; the timeline chooses it for WG_EDIT_ADD */
  gboolean off;
  WgSimProperty property;
  double value;
  guint32 seed;
  const char *name;
  WgImage *picture;
} WgSimEdit;

/* A copy owns its name and a reference on its picture. */
WgSimEdit *wg_sim_edit_copy (const WgSimEdit *edit);
void wg_sim_edit_free (WgSimEdit *edit);
void wg_sim_edit_apply (const WgSimEdit *edit, WgSimState *state);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgSimEdit, wg_sim_edit_free)
