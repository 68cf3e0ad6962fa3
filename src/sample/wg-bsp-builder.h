/* Writes BSP maps of any family from their lumps. */
#pragma once

#include "bsp/format/wg-bsp.h"

typedef struct
{
  const char *magic; /* as in the table of families */
  guint version;
  gboolean separate;      /* rBSP: write the header alone, as if the lumps lay beside it */
  gboolean pack;          /* Source: LZMA */
  gboolean version_first; /* Source: Left 4 Dead 2's order of fields */
  int n_lumps;            /* 0 for that of the commonest family with this magic and version */
  GBytes *lumps[WG_BSP_MAX_LUMPS];
  guint32 lump_versions[WG_BSP_MAX_LUMPS];
} WgBspPlan;

/* `plan` is borrowed, and the caller owns the result. */
GBytes *wg_bsp_build (const WgBspPlan *plan);
/* This is for a plan that owns its lumps. */
void wg_bsp_plan_clear (WgBspPlan *plan);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgBspPlan, wg_bsp_plan_clear)
