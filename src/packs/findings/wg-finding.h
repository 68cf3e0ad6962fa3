/* Something that looks wrong with a replacement. A list of findings is a GPtrArray that owns them.
 */
#pragma once

#include "base/json/wg-json.h"
#include "image/wg-image.h"

typedef enum
{
  WG_FINDING_MASK,
  WG_FINDING_SEAM,
  WG_FINDING_FRINGE,
  WG_FINDING_COLOUR,
  WG_FINDING_CONTENT,
  WG_FINDING_ASPECT,
  WG_FINDING_MIPS,
  WG_FINDING_CASE_CLASH,
  WG_N_FINDING_KINDS,
} WgFindingKind;

/* The indices of an overlay. */
typedef enum
{
  WG_MARK_NONE,
  WG_MARK_FAULT,  /* magenta; in a mask, transparency lost */
  WG_MARK_GAINED, /* cyan: transparency gained */
} WgMark;

typedef struct
{
  WgFindingKind kind;
  char *message;      /* what is wrong */
  const char *remedy; /* static */
  WgImage *overlay;   /* where, stretched over the whole texture; NULL unless asked for */
  gboolean axes[2]; /* of a seam: whether it is at the left and right, and at the top and bottom */
  int mip;          /* the level in which it shows */
} WgFinding;

GPtrArray *wg_findings_new (void);
WgFinding *wg_findings_add (GPtrArray *findings,
                            WgFindingKind kind,
                            const char *remedy,
                            const char *format,
                            ...) G_GNUC_PRINTF (4, 5);
const WgFinding *wg_findings_find (const GPtrArray *findings, WgFindingKind kind);
/* Returns a new string of their kinds, as in "mask, seam". `spell` gives each one's name or its
 * label. */
char *wg_findings_join_kinds (const GPtrArray *findings, const char *(*spell) (WgFindingKind kind));
/* Adds the member "findings". */
void wg_findings_write_json (const GPtrArray *findings, JsonBuilder *builder);

/* Returns the kind as the command line spells it. */
const char *wg_finding_kind_get_name (WgFindingKind kind);
/* Returns it in the user's language. */
const char *wg_finding_kind_get_label (WgFindingKind kind);
/* Returns a new overlay with nothing marked. */
WgImage *wg_overlay_new (int width, int height);
