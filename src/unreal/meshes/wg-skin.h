/* What one texture slot of a mesh shows, and the material that follows from that. A skin is a plain
 * value that borrows what it names. */
#pragma once

#include "unreal/levels/wg-resolved-material.h"

/* With all zeros the slot is empty, and is drawn grey. */
typedef struct
{
  const WgUnrealMaterial *texture;
  /* In place of that, a picture from outside the game: its name, and its RGBA mips. */
  const char *name;
  GPtrArray *mips;
} WgSkin;

/* Returns NULL for an empty slot. */
const char *wg_skin_get_name (const WgSkin *skin);
/* Returns the flags that are in effect on faces that have `flags` of their own. */
guint32 wg_skin_settle_flags (const WgSkin *skin, guint32 flags);
/* The result borrows from the skin, and from `animation`, which may be NULL. Unless it is unlit or
 * modulates, it takes its light from the colours of vertices. */
WgMaterial wg_skin_make_material (const WgSkin *skin,
                                  guint32 flags,
                                  const WgAnimationFrame *animation);
