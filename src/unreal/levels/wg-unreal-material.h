/* A texture as a surface uses it: with its attachments, its next frame and its pictures. Each
 * belongs to a WgUnrealMaterials, and lasts as long as that does. */
#pragma once

#include "image/wg-image.h"
#include "unreal/wg-game.h"

typedef struct _WgUnrealMaterial WgUnrealMaterial;
struct _WgUnrealMaterial
{
  char *name;      /* "Package.Group.Name" */
  WgExport origin; /* how it was first referred to; may be an import */
  WgExport export; /* its package is NULL if it is missing */
  char *failure;   /* why a placeholder stands for it, or NULL */
  int size[2];     /* logical, whatever is drawn */
  double draw_scale;
  guint index;   /* in its set */
  guint32 flags; /* its bools, as a surface's flags */
  const WgUnrealMaterial *macro;
  const WgUnrealMaterial *detail;
  const WgUnrealMaterial *next;
  double frames_per_second;
  guint prime_count;

  /* Once pictures are loaded: */
  gboolean replaced;
  GPtrArray *mips; /* RGBA, each half the last; alpha is the mask, for those who want it */
};

/* A set's materials at one time. It is reference-counted, and must not be read once its set is
 * gone. */
typedef struct
{
  guint tick;
  const WgUnrealMaterial **frames; /* by index: the frame that the material's animation is at */
  GPtrArray *mips;                 /* by index: the material's own mips, which for water are new */
} WgAnimationFrame;
