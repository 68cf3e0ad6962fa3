/* Two pictures, aligned in UV space under one camera. Whatever is drawn, a pick gives a texel of
 * the finer picture, as panel 0. */
#pragma once

#include "packs/findings/wg-pairing.h"
#include "render/view/wg-view.h"

typedef enum
{
  WG_COMPARE_SIDE_BY_SIDE,
  WG_COMPARE_WIPE,
  WG_COMPARE_FLICKER,
  WG_COMPARE_DIFFERENCE,
  WG_COMPARE_MASK,
  WG_N_COMPARE_MODES,
} WgCompareMode;

/* This is the view's subject, and it borrows all that it points to. The settings' mip is a level of
 * the pairing. */
typedef struct
{
  const WgPairing *pairing;
  WgCompareMode mode;
  double wipe;              /* from 0 at the left of the view to 1 at its right */
  gboolean flicked;         /* the original stands in for whatever is compared with it */
  const WgFinding *finding; /* whose overlay is drawn, or NULL */
} WgCompareScene;

extern const WgView wg_compare_view;

const char *wg_compare_mode_get_name (WgCompareMode mode);
