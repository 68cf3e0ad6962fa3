/* A set of materials, with the timelines of their water and fire. A set is reference-counted, owns
 * its materials and holds its game. Its maker adds to it, and may then load its pictures. Once it
 * is shared it never changes, and any thread may ask it for a frame. */
#pragma once

#include "model/wg-model.h"
#include "unreal/levels/wg-unreal-material.h"

typedef struct _WgUnrealMaterials WgUnrealMaterials;

WgUnrealMaterials *wg_unreal_materials_new (WgGame *game);
WgUnrealMaterials *wg_unreal_materials_ref (WgUnrealMaterials *materials);
void wg_unreal_materials_unref (WgUnrealMaterials *materials);

/* Returns NULL for reference 0. One that cannot be had is a placeholder, and a warning. */
const WgUnrealMaterial *wg_unreal_materials_add (WgUnrealMaterials *materials,
                                                 WgUePackage *package,
                                                 int reference,
                                                 WgProblems *warnings);
/* Adds Engine.DefaultTexture, as `package` would find it. */
const WgUnrealMaterial *wg_unreal_materials_add_default (WgUnrealMaterials *materials,
                                                         WgUePackage *package);
/* Decodes on every core, with replacements if the game is replacing, and starts the timelines. */
void wg_unreal_materials_load_pictures (WgUnrealMaterials *materials,
                                        WgProblems *warnings,
                                        GCancellable *cancellable);

/* Returns whether any is animated or procedural. */
gboolean wg_unreal_materials_move (const WgUnrealMaterials *materials);
/* Returns a new frame. It runs the water as far as `tick`, so it may take long. The pictures must
 * be loaded. */
WgAnimationFrame *wg_unreal_materials_make_frame (WgUnrealMaterials *materials,
                                                  guint tick,
                                                  GCancellable *cancellable);
WgAnimationFrame *wg_animation_frame_ref (WgAnimationFrame *animation);
void wg_animation_frame_unref (WgAnimationFrame *animation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgUnrealMaterials, wg_unreal_materials_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgAnimationFrame, wg_animation_frame_unref)
