/* The rules for which textures a surface shows, and where each layer lies on it. The level view,
 * the surface view and every export ask here. Coordinates start from u0 and v0, which have no pan
 * in them. Every material here is borrowed from its set. */
#pragma once

#include "model/wg-model.h"
#include "unreal/levels/wg-unreal-material.h"

typedef enum
{
  WG_FLAG_INVISIBLE = 0x1,
  WG_FLAG_MASKED = 0x2,
  WG_FLAG_TRANSLUCENT = 0x4,
  WG_FLAG_ENVIRONMENT = 0x10,
  WG_FLAG_MODULATED = 0x40,
  WG_FLAG_BACKDROP = 0x80,
  WG_FLAG_TWO_SIDED = 0x100,
  WG_FLAG_AUTO_U_PAN = 0x200,
  WG_FLAG_AUTO_V_PAN = 0x400,
  WG_FLAG_NO_SMOOTH = 0x800,
  WG_FLAG_SMALL_WAVY = 0x2000,
  WG_FLAG_UNLIT = 0x400000,
  WG_FLAG_PORTAL = 0x4000000,
  WG_FLAG_MIRRORED = 0x8000000,
} WgSurfaceFlag;

#define WG_FLAGS_MOVING (WG_FLAG_AUTO_U_PAN | WG_FLAG_AUTO_V_PAN | WG_FLAG_SMALL_WAVY)
#define WG_FLAGS_BLENDED (WG_FLAG_TRANSLUCENT | WG_FLAG_MODULATED)

typedef struct
{
  guint32 bit;
  const char *property; /* the texture's bool that sets it */
  const char *title;    /* untranslated */
} WgFlagInfo;

/* The flags that bear on drawing. It ends with a bit of 0. */
extern const WgFlagInfo wg_flag_infos[];

/* The marks of the materials of a model. */
typedef enum
{
  WG_MARK_DETAIL = 1 << 0,
  WG_MARK_MACRO = 1 << 1,
  WG_MARK_PORTAL = 1 << 2,
  WG_MARK_REPLACED = 1 << 3,
} WgUnrealMark;

#define WG_N_BANDS 3
/* A band is drawn at depths below its limit. */
extern const double wg_band_limits[WG_N_BANDS];
extern const double wg_band_multipliers[WG_N_BANDS];

/* The textures and flags of a surface at one time. */
typedef struct
{
  guint32 flags; /* in effect */
  const WgUnrealMaterial *base;
  const WgUnrealMaterial *macro;  /* or NULL */
  const WgUnrealMaterial *detail; /* or NULL; not drawn on a portal */
} WgResolvedMaterial;

/* `own` is the texture that the surface names, and `fallback` is used if that is NULL. Without an
 * `animation`, each is at its first frame. */
WgResolvedMaterial wg_resolve_material (guint32 flags,
                                        const WgUnrealMaterial *own,
                                        const WgUnrealMaterial *fallback,
                                        const WgAnimationFrame *animation);
/* Drops the flags that others cancel. */
guint32 wg_flags_settle (guint32 flags);
/* Sets the blend of `material`, and those of its flags that follow from these. */
void wg_flags_apply (guint32 flags, WgMaterial *material);
/* A placeholder would only spoil what it is attached to, so these leave out a missing one. */
gboolean wg_resolved_material_draws_macro (const WgResolvedMaterial *resolved);
gboolean wg_resolved_material_draws_detail (const WgResolvedMaterial *resolved);
/* Returns new text such as "Masked, Portal". */
char *wg_flags_describe (guint32 flags);

double wg_draw_scale_fit (double draw_scale);
/* Adds to `pan` what auto-pan and waviness come to. */
void wg_pan_move (guint32 flags, const float speeds[2], guint tick, double pan[2]);
WgMapping wg_mapping_for_base (const WgUnrealMaterial *base, const double pan[2]);
WgMapping wg_mapping_for_macro (const WgUnrealMaterial *macro);
WgMapping wg_mapping_for_detail (const WgUnrealMaterial *detail, int band);
/* Returns 0 to 255, or -1 where the band is not drawn at all. */
int wg_band_get_strength (int band, double depth);
