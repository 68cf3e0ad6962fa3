#include "unreal/levels/wg-resolved-material.h"

#include <glib/gi18n.h>
#include <math.h>

#define AUTO_PAN_TEXELS_PER_SECOND 64

const WgFlagInfo wg_flag_infos[] = {
  { WG_FLAG_PORTAL, "bPortal", N_ ("Portal") },
  { WG_FLAG_MASKED, "bMasked", N_ ("Masked") },
  { WG_FLAG_TRANSLUCENT, "bTransparent", N_ ("Translucent") },
  { WG_FLAG_MODULATED, "bModulate", N_ ("Modulated") },
  { WG_FLAG_UNLIT, "bUnlit", N_ ("Unlit") },
  { WG_FLAG_NO_SMOOTH, "bNoSmooth", N_ ("Not smoothed") },
  { WG_FLAG_AUTO_U_PAN, "bAutoUPan", N_ ("Pans in U") },
  { WG_FLAG_AUTO_V_PAN, "bAutoVPan", N_ ("Pans in V") },
  { WG_FLAG_SMALL_WAVY, "bSmallWavy", N_ ("Wavy") },
  { WG_FLAG_TWO_SIDED, "bTwoSided", N_ ("Two-sided") },
  { WG_FLAG_INVISIBLE, "bInvisible", N_ ("Invisible") },
  { WG_FLAG_BACKDROP, "bFakeBackdrop", N_ ("Sky") },
  { WG_FLAG_MIRRORED, "bMirrored", N_ ("Mirror") },
  { WG_FLAG_ENVIRONMENT, "bEnvironment", N_ ("Environment map") },
  { 0 },
};

const double wg_band_limits[WG_N_BANDS] = { 380, 89.98342, 21.30794 };
const double wg_band_multipliers[WG_N_BANDS] = { 1, 4.223, 17.833729 };

guint32
wg_flags_settle (guint32 flags)
{
  return flags & WG_FLAG_TRANSLUCENT ? flags & ~(guint32) (WG_FLAG_MASKED | WG_FLAG_MODULATED)
                                     : flags;
}

void
wg_flags_apply (guint32 flags, WgMaterial *material)
{
  g_return_if_fail (material != NULL);

  material->blend = flags & WG_FLAG_TRANSLUCENT ? WG_BLEND_TRANSLUCENT
                    : flags & WG_FLAG_MODULATED ? WG_BLEND_MODULATE
                                                : WG_BLEND_REPLACE;
  material->flags |= (flags & WG_FLAG_MASKED ? WG_MATERIAL_MASKED : 0) |
                     (flags & WG_FLAG_TWO_SIDED ? WG_MATERIAL_TWO_SIDED : 0) |
                     (flags & WG_FLAG_NO_SMOOTH ? WG_MATERIAL_NEAREST : 0) |
                     (flags & WG_FLAG_INVISIBLE ? WG_MATERIAL_INVISIBLE : 0);
}

WgResolvedMaterial
wg_resolve_material (guint32 flags,
                     const WgUnrealMaterial *own,
                     const WgUnrealMaterial *fallback,
                     const WgAnimationFrame *animation)
{
  const WgUnrealMaterial *first = own != NULL ? own : fallback;
  const WgUnrealMaterial *frame = animation != NULL ? animation->frames[first->index] : first;

  return (WgResolvedMaterial){ wg_flags_settle (flags | (own != NULL ? own->flags : 0)), frame,
                               frame->macro, frame->detail };
}

gboolean
wg_resolved_material_draws_macro (const WgResolvedMaterial *resolved)
{
  g_return_val_if_fail (resolved != NULL, FALSE);

  return resolved->macro != NULL && resolved->macro->failure == NULL;
}

gboolean
wg_resolved_material_draws_detail (const WgResolvedMaterial *resolved)
{
  g_return_val_if_fail (resolved != NULL, FALSE);

  return resolved->detail != NULL && resolved->detail->failure == NULL &&
         !(resolved->flags & WG_FLAG_PORTAL);
}

char *
wg_flags_describe (guint32 flags)
{
  GString *text = g_string_new (NULL);

  for (const WgFlagInfo *flag = wg_flag_infos; flag->bit != 0; flag++)
    if (flags & flag->bit)
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", _ (flag->title));
  return g_string_free (text, FALSE);
}

double
wg_draw_scale_fit (double draw_scale)
{
  return isfinite (draw_scale) && draw_scale != 0 ? draw_scale : 1;
}

void
wg_pan_move (guint32 flags, const float speeds[2], guint tick, double pan[2])
{
  double time = (double) tick / WG_TICKS_PER_SECOND;

  if (flags & WG_FLAG_AUTO_U_PAN)
    pan[0] += AUTO_PAN_TEXELS_PER_SECOND * time * speeds[0];
  if (flags & WG_FLAG_AUTO_V_PAN)
    pan[1] += AUTO_PAN_TEXELS_PER_SECOND * time * speeds[1];
  if (flags & WG_FLAG_SMALL_WAVY)
    {
      pan[0] += 8 * sin (time) + 4 * cos (2.3 * time);
      pan[1] += 8 * cos (time) + 4 * sin (2.3 * time);
    }
}

static WgMapping
map_texels (const WgUnrealMaterial *material, double multiplier)
{
  return (WgMapping){ { multiplier / (material->draw_scale * material->size[0]),
                        multiplier / (material->draw_scale * material->size[1]) } };
}

WgMapping
wg_mapping_for_base (const WgUnrealMaterial *base, const double pan[2])
{
  WgMapping mapping = map_texels (base, 1);

  for (int i = 0; i < 2; i++)
    mapping.offset[i] = pan[i] * mapping.scale[i];
  return mapping;
}

WgMapping
wg_mapping_for_macro (const WgUnrealMaterial *macro)
{
  WgMapping mapping = map_texels (macro, 1);

  for (int i = 0; i < 2; i++)
    mapping.offset[i] = 0.5 / macro->size[i];
  return mapping;
}

WgMapping
wg_mapping_for_detail (const WgUnrealMaterial *detail, int band)
{
  return map_texels (detail, wg_band_multipliers[band]);
}

int
wg_band_get_strength (int band, double depth)
{
  if (!(depth > 0 && depth < wg_band_limits[band]))
    return -1;
  return (int) fmin (rint (100 * (wg_band_limits[band] / depth - 1)), 255);
}
