#include "packs/findings/wg-pairing.h"

#include "packs/findings/wg-find.h"

WgPairing *
wg_pairing_new (void)
{
  return g_new0 (WgPairing, 1);
}

static void
side_clear (WgSide *side)
{
  for (int mip = 0; mip < WG_MAX_MIPS; mip++)
    g_clear_pointer (&side->mips[mip], wg_image_unref);
  g_clear_pointer (&side->texture, wg_texture_unref);
  g_clear_pointer (&side->label, g_free);
}

void
wg_pairing_free (WgPairing *pairing)
{
  for (int side = 0; side < WG_N_SIDES; side++)
    side_clear (&pairing->sides[side]);
  for (int level = 0; level < WG_MAX_MIPS; level++)
    {
      g_clear_pointer (&pairing->heat[level], wg_image_unref);
      g_clear_pointer (&pairing->masks[level], wg_image_unref);
    }
  g_clear_pointer (&pairing->comparison, wg_compare_result_free);
  g_free (pairing->watched);
  g_free (pairing->sentence);
  g_free (pairing);
}

void
wg_pairing_set_side (WgPairing *pairing, WgSideIndex side, const char *label, WgTexture *texture)
{
  g_return_if_fail (pairing != NULL);

  side_clear (&pairing->sides[side]);
  pairing->sides[side] = (WgSide){ texture != NULL ? g_strdup (label) : NULL, texture };
}

void
wg_pairing_add_sentence (WgPairing *pairing, const char *sentence, gboolean is_fault)
{
  g_return_if_fail (pairing != NULL);

  g_autofree char *before = pairing->sentence;

  pairing->sentence = before == NULL || strstr (before, sentence) != NULL
                          ? g_strdup (before ?: sentence)
                          : g_strjoin (" ", before, sentence, NULL);
  pairing->is_fault |= is_fault;
}

static int
count_mips (const WgPairing *pairing, WgSideIndex side)
{
  return pairing->sides[side].texture != NULL ? pairing->sides[side].texture->n_mips : 0;
}

WgImage *
wg_pairing_get_image (const WgPairing *pairing, WgSideIndex side, int level)
{
  g_return_val_if_fail (pairing != NULL, NULL);

  WgSideIndex lead =
      count_mips (pairing, WG_SIDE_OTHER) == pairing->n_levels ? WG_SIDE_OTHER : WG_SIDE_ORIGINAL;
  WgImage *const *mips = pairing->sides[side].mips, *model = pairing->sides[lead].mips[level];
  int mip = 0;

  if (side == lead)
    return model;
  while (level > 0 && mip + 1 < count_mips (pairing, side) &&
         MAX (mips[mip + 1]->width, mips[mip + 1]->height) >= MAX (model->width, model->height))
    mip++;
  return mips[mip];
}

WgImage *
wg_pairing_get_finest (const WgPairing *pairing, int level)
{
  WgImage *original = wg_pairing_get_image (pairing, WG_SIDE_ORIGINAL, level),
          *other = wg_pairing_get_image (pairing, WG_SIDE_OTHER, level);

  return other == NULL || (original != NULL &&
                           wg_image_count_texels (original) > wg_image_count_texels (other))
             ? original
             : other;
}

static WgImage *
make_heat_map (WgImage *original, WgImage *other)
{
  static const WgColour stops[] = { WG_RGB (0, 0, 0),       WG_RGB (90, 20, 130),
                                    WG_RGB (214, 60, 80),   WG_RGB (250, 160, 30),
                                    WG_RGB (255, 255, 210), WG_RGB (255, 255, 210) };
  const int span = WG_HEAT_RANGE / 4;
  g_autoptr (WgImage) a = wg_premultiply (original), b = wg_premultiply (other);
  WgImage *heat = wg_image_new_indexed (a->width, a->height, NULL);

  for (int index = 0; index < WG_PALETTE_SIZE; index++)
    {
      int stop = MIN (index, WG_HEAT_RANGE) / span, part = index % span;

      for (int i = 0; i < 4; i++)
        ((guint8 *) &heat->palette[index])[i] =
            (wg_channel (stops[stop], i) * (span - part) + wg_channel (stops[stop + 1], i) * part) /
            span;
    }
  for (gsize at = 0; at < wg_image_count_texels (heat); at++)
    {
      int most = 0;

      for (int i = 0; i < 4; i++)
        most = MAX (most, ABS (wg_channel (a->colours[at], i) - wg_channel (b->colours[at], i)));
      heat->indices[at] = most;
    }
  return heat;
}

static void
make_differences (WgPairing *pairing, int level)
{
  WgImage *original = wg_pairing_get_image (pairing, WG_SIDE_ORIGINAL, level),
          *other = wg_pairing_get_image (pairing, WG_SIDE_OTHER, level);
  int width = MIN (original->width, other->width), height = MIN (original->height, other->height);
  g_autoptr (WgImage) a = wg_resample (original, width, height),
                      b = wg_resample (other, width, height);
  WgImage *mask = pairing->masks[level] = wg_mask_difference (a, b);

  pairing->heat[level] = make_heat_map (a, b);
  mask->palette[WG_MARK_OPAQUE] = WG_RGB (56, 56, 62);
  for (gsize at = 0; at < wg_image_count_texels (mask); at++)
    if (mask->indices[at] == WG_MARK_NONE && wg_is_visible (a->colours[at]))
      mask->indices[at] = WG_MARK_OPAQUE;
}

static void
load_side (WgPairing *pairing, WgSideIndex index)
{
  WgSide *side = &pairing->sides[index];
  g_autoptr (GError) error = NULL;

  for (int mip = 0; mip < count_mips (pairing, index) && error == NULL; mip++)
    {
      gboolean mask = index == WG_SIDE_ORIGINAL && pairing->comparison != NULL
                          ? pairing->comparison->masked
                          : side->texture->masked;

      side->mips[mip] = wg_compare_load (side->texture, mip, mask, WG_MAX_IMAGE_SIDE, &error);
    }
  if (error == NULL)
    return;
  wg_pairing_add_sentence (pairing, error->message, TRUE);
  side_clear (side);
}

void
wg_pairing_load (WgPairing *pairing)
{
  g_return_if_fail (pairing != NULL);

  const WgSide *original = &pairing->sides[WG_SIDE_ORIGINAL],
               *other = &pairing->sides[WG_SIDE_OTHER];

  /* If this fails, so does one of the sides, and says why. */
  if (original->texture != NULL && other->texture != NULL)
    pairing->comparison =
        wg_compare (original->texture, other->texture, pairing->flags | WG_COMPARE_OVERLAYS, NULL);
  for (int side = 0; side < WG_N_SIDES; side++)
    load_side (pairing, side);
  if (original->texture == NULL || other->texture == NULL)
    g_clear_pointer (&pairing->comparison, wg_compare_result_free);

  pairing->n_levels =
      MAX (count_mips (pairing, WG_SIDE_ORIGINAL), count_mips (pairing, WG_SIDE_OTHER));
  for (int level = 0; pairing->comparison != NULL && level < pairing->n_levels; level++)
    make_differences (pairing, level);
}
