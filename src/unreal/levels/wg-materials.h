/* Textures as surfaces wear them: with their attachments, their next frame and their pictures.
 * A set is counted and owns its materials. Its maker adds to it and may then load its pictures;
 * once shared it never changes, and any thread may ask it for a moment. */
#pragma once

#include "image/wg-image.h"
#include "unreal/wg-game.h"

#define WG_TICKS_PER_SECOND 60

typedef struct _WgMaterial WgMaterial;
struct _WgMaterial
{
  char *name;      /* "Package.Group.Name" */
  WgExport origin; /* how it was first referred to; may be an import */
  WgExport export; /* its package is NULL if it is missing */
  char *failure;   /* why a placeholder stands for it, or NULL */
  int size[2];     /* logical, whatever is drawn */
  double draw_scale;
  guint index;   /* in its set */
  guint32 flags; /* its bools, as a surface's flags */
  const WgMaterial *macro;
  const WgMaterial *detail;
  const WgMaterial *next;
  double frames_per_second;
  guint prime_count;

  /* Once pictures are loaded: */
  gboolean replaced;
  GPtrArray *mips; /* RGBA, each half the last; alpha is the mask, for those who want it */
};

typedef struct _WgMaterials WgMaterials;

/* Everything that moves, at one time. It is counted, and must not outlive its set. */
typedef struct
{
  guint tick;
  const WgMaterial **frames; /* by index: the frame that the material's animation is at */
  GPtrArray *mips;           /* by index: the material's own mips, which for water are new */
} WgMoment;

WgMaterials *wg_materials_new (WgGame *game);
WgMaterials *wg_materials_ref (WgMaterials *materials);
void wg_materials_unref (WgMaterials *materials);

/* NULL for reference 0. One that cannot be had is a placeholder, and a warning. */
const WgMaterial *wg_materials_add (WgMaterials *materials,
                                    WgUePackage *package,
                                    int reference,
                                    WgProblems *warnings);
/* Engine.DefaultTexture, as PACKAGE would find it. */
const WgMaterial *wg_materials_add_default (WgMaterials *materials, WgUePackage *package);
/* Decodes on every core, with replacements if the game is replacing, and starts the timeline. */
void wg_materials_load_pictures (WgMaterials *materials,
                                 WgProblems *warnings,
                                 GCancellable *cancellable);

/* Whether any is animated or procedural. */
gboolean wg_materials_move (const WgMaterials *materials);
/* It runs the water as far as TICK, so it may take long. Needs the pictures. */
WgMoment *wg_materials_make_moment (WgMaterials *materials, guint tick, GCancellable *cancellable);
WgMoment *wg_moment_ref (WgMoment *moment);
void wg_moment_unref (WgMoment *moment);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgMaterials, wg_materials_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgMoment, wg_moment_unref)
