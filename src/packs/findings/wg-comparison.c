#include "packs/findings/wg-comparison.h"

#include "image/dds/wg-direct-texture.h"
#include "packs/findings/wg-find.h"

#include <glib/gi18n.h>
#include <math.h>

/* Rounding a side to a whole block changes the proportions by up to about this much. */
#define ASPECT_TOLERANCE 0.02
#define BAND_TEXELS (128 * 1024)

static int
choose_factor (const WgMip *mip, int max_side)
{
  int factor = 1;

  while (MAX (mip->width, mip->height) > (gint64) max_side * factor)
    factor *= 2;
  return factor;
}

/* Averages `down` rows of a level into each row of `small`, a band at a time, while the band is in
 * the processor's cache. `whole` gets the level itself; without it, that is never held. */
static gboolean
read_reduced (
    const WgTexture *texture, int level, int down, WgImage *small, WgImage *whole, GError **error)
{
  const WgMip *mip = &texture->mips[level];
  int step = WG_BLOCK_SIDE * MAX (1, BAND_TEXELS / WG_BLOCK_SIDE / down / mip->width);

  if (down % WG_BLOCK_SIDE == 0 && step == WG_BLOCK_SIDE)
    step = 1;

  g_autoptr (WgImage) scratch =
      whole == NULL ? wg_image_new_rgba (mip->width, MIN (step * down, mip->height)) : NULL;
  for (int y = 0; y < small->height; y += step)
    {
      WgImage rows = { .width = small->width,
                       .height = MIN (step, small->height - y),
                       .colours = small->colours + (gsize) y * small->width };
      WgImage band = { .width = mip->width,
                       .height = MIN (rows.height * down, mip->height),
                       .colours = whole != NULL ? whole->colours + (gsize) y * down * mip->width
                                                : scratch->colours };

      if (!wg_direct_texture_read_rows (texture, level, y * down, band.height, band.colours, error))
        return FALSE;
      wg_resample_into (&band, &rows);
    }
  return TRUE;
}

static WgImage *
load_direct (const WgTexture *texture, int level, int factor, GError **error)
{
  const WgMip *mip = &texture->mips[level];
  g_autoptr (WgImage) image =
      wg_image_new_rgba (MAX (1, mip->width / factor), MAX (1, mip->height / factor));
  gboolean is_read = factor == 1 ? wg_direct_texture_read_rows (texture, level, 0, mip->height,
                                                                image->colours, error)
                                 : read_reduced (texture, level, factor, image, NULL, error);

  return is_read ? g_steal_pointer (&image) : NULL;
}

WgImage *
wg_compare_load (const WgTexture *texture, int mip, gboolean mask, int max_side, GError **error)
{
  g_return_val_if_fail (texture != NULL, NULL);

  int factor = choose_factor (&texture->mips[mip], max_side);
  gboolean is_direct = wg_texture_is_direct (texture);

  if (texture->palette_error != NULL)
    {
      g_propagate_error (error, g_error_copy (texture->palette_error));
      return NULL;
    }

  g_autoptr (WgImage) stored = is_direct ? load_direct (texture, mip, factor, error)
                                         : wg_texture_load_image (texture, mip, NULL, error);
  g_autoptr (WgImage) masked =
      stored != NULL ? wg_texture_apply_mask (texture, stored, mask) : NULL;
  g_autoptr (WgImage) rgba = masked != NULL ? wg_image_to_rgba (masked) : NULL;
  if (rgba == NULL || is_direct)
    return g_steal_pointer (&rgba);
  return wg_resample (rgba, MAX (1, rgba->width / factor), MAX (1, rgba->height / factor));
}

/* Level 0, and in `reduced` the same at `model`'s size. */
static WgImage *
load_and_reduce (
    const WgTexture *texture, int max_side, const WgImage *model, WgImage **reduced, GError **error)
{
  const WgMip *mip = &texture->mips[0];
  int down = mip->height / model->height;

  if (wg_texture_is_direct (texture) && texture->masked && choose_factor (mip, max_side) == 1 &&
      down > 1 && down <= 16 && down * model->height == mip->height &&
      down * model->width == mip->width)
    {
      g_autoptr (WgImage) whole = wg_image_new_rgba (mip->width, mip->height);

      *reduced = wg_image_new_rgba (model->width, model->height);
      return read_reduced (texture, 0, down, *reduced, whole, error) ? g_steal_pointer (&whole)
                                                                     : NULL;
    }

  WgImage *whole = wg_compare_load (texture, 0, texture->masked, max_side, error);
  *reduced = whole != NULL ? wg_resample (whole, model->width, model->height) : NULL;
  return whole;
}

/* Averaging would make a seam of one texel fainter, so its lines are taken from the file again. */
static gboolean
load_seam_lines (const WgTexture *texture,
                 const WgImage *grid,
                 WgImage **columns,
                 WgImage **rows,
                 GError **error)
{
  int width = texture->mips[0].width, height = texture->mips[0].height;
  int band_height = WG_BLOCK_SIDE * MAX (1, BAND_TEXELS / WG_BLOCK_SIDE / width);
  g_autoptr (WgImage) band = wg_image_new_rgba (width, band_height);

  *columns = wg_image_new_rgba (WG_SEAM_LINES, height);
  *rows = wg_image_new_rgba (width, WG_SEAM_LINES);
  for (int top = 0; top < height; top += band_height)
    {
      int count = MIN (band_height, height - top);

      if (!wg_direct_texture_read_rows (texture, 0, top, count, band->colours, error))
        return FALSE;
      for (int i = 0; i < WG_SEAM_LINES; i++)
        {
          int column = wg_seam_choose_line (i, grid->width, width),
              row = wg_seam_choose_line (i, grid->height, height) - top;

          for (gsize y = 0; y < (gsize) count; y++)
            (*columns)->colours[(top + y) * WG_SEAM_LINES + i] = band->colours[y * width + column];
          if (row >= 0 && row < count)
            memcpy ((*rows)->colours + (gsize) i * width, band->colours + (gsize) row * width,
                    width * sizeof (WgColour));
        }
    }
  return TRUE;
}

static gsize
count_loaded_bytes (const WgTexture *texture, int max_side)
{
  gsize factor = wg_texture_is_direct (texture) ? choose_factor (&texture->mips[0], max_side) : 1;

  return sizeof (WgColour) * texture->mips[0].width * texture->mips[0].height / (factor * factor);
}

gsize
wg_compare_estimate_bytes (const WgTexture *original, const WgTexture *other)
{
  return 6 * count_loaded_bytes (original, WG_MAX_AUDITED_ORIGINAL_SIDE) +
         count_loaded_bytes (other, WG_MAX_AUDITED_SIDE) * 5 / 4;
}

/* A frame around what the picture would be if it kept its proportions. */
static WgImage *
outline_proportions (double stretch)
{
  enum
  {
    SIDE = 256,
    LINE = 2
  };
  WgImage *overlay = wg_overlay_new (SIDE, SIDE);
  int left = stretch < 1 ? (int) (SIDE * (1 - stretch) / 2) : 0,
      top = stretch > 1 ? (int) (SIDE * (1 - 1 / stretch) / 2) : 0;

  for (int y = top; y < SIDE - top; y++)
    for (int x = left; x < SIDE - left; x++)
      if (MIN (MIN (x, SIDE - 1 - x) - left, MIN (y, SIDE - 1 - y) - top) < LINE)
        overlay->indices[y * SIDE + x] = WG_MARK_FAULT;
  return overlay;
}

static gboolean
find_aspect (const WgPair *pair, const WgMip *original, const WgMip *other)
{
  double stretch =
      (double) other->width * original->height / ((double) other->height * original->width);

  if (fabs (log (stretch)) <= ASPECT_TOLERANCE)
    return FALSE;

  WgFinding *finding = wg_findings_add (
      pair->findings, WG_FINDING_ASPECT,
      _ ("Enlarge both sides by the same factor, without padding or cropping."),
      _ ("It is %d × %d, which has other proportions than the original’s %d × %d."), other->width,
      other->height, original->width, original->height);
  if (pair->want_overlays)
    finding->overlay = outline_proportions (stretch);
  return TRUE;
}

/* Levels inside one block are not missed, nor is a chain that the original does without. */
static void
find_short_chain (const WgPair *pair, const WgTexture *original, const WgTexture *other)
{
  const WgMip *last = &other->mips[other->n_mips - 1];

  if (MAX (last->width, last->height) <= WG_BLOCK_SIDE ||
      (other->n_mips == 1 && original->n_mips == 1))
    return;

  WgFinding *finding = wg_findings_add (
      pair->findings, WG_FINDING_MIPS, _ ("Save it with mips down to 1 × 1."),
      _ ("It has %d of its %d mips, so it will shimmer at a distance."), other->n_mips,
      wg_dds_count_full_chain (other->mips[0].width, other->mips[0].height));
  finding->mip = other->n_mips - 1;
  if (pair->want_overlays)
    finding->overlay = outline_proportions (1);
}

static gboolean
check_mips (const WgPair *pair,
            const WgTexture *original,
            const WgTexture *other,
            WgCompareFlags flags,
            int max_side,
            GError **error)
{
  enum
  {
    BASE_SIDE = 16
  };
  g_autoptr (WgImage) base = wg_resample (pair->other, MIN (pair->other->width, BASE_SIDE),
                                          MIN (pair->other->height, BASE_SIDE));

  for (int level = 1; level < other->n_mips; level++)
    {
      g_autoptr (WgImage) mip = wg_compare_load (other, level, other->masked, max_side / 2, error);

      if (mip == NULL)
        return FALSE;
      if (wg_find_unlike_mip (pair, base, mip, level))
        return TRUE;
    }
  if (!(flags & WG_COMPARE_MIPS_MADE))
    find_short_chain (pair, original, other);
  return TRUE;
}

static void
fold_content_into_aspect (GPtrArray *findings)
{
  WgFinding *aspect = findings->pdata[0];
  g_autofree char *sizes = aspect->message;

  aspect->message = g_strjoin (
      " ", sizes,
      _ ("It does not match when stretched either, so it is padded, cropped or another picture."),
      NULL);
  g_ptr_array_remove_index (findings, 1);
}

static void
check_picture (const WgPair *pair, gboolean has_other_aspect)
{
  g_auto (WgThumbnails) small = wg_thumbnails_make (pair);

  /* In another picture everything else differs too, and saying so would bury the cause. The same
   * goes for one that does not match because it was padded or cropped. */
  if (wg_find_content (pair, &small))
    {
      if (has_other_aspect)
        fold_content_into_aspect (pair->findings);
      return;
    }
  if (pair->has_transparency)
    {
      wg_find_mask (pair);
      wg_find_fringe (pair, &small);
    }
  wg_find_seam (pair);
  wg_find_colour (pair, &small);
}

static gboolean
is_masked_by_surface (const WgTexture *original, WgImage *other, int max_side)
{
  if (original->masked || original->mask_index == WG_NO_INDEX)
    return FALSE;

  g_autoptr (WgImage) masked = wg_compare_load (original, 0, TRUE, max_side, NULL);
  return masked != NULL && wg_masks_agree (masked, other);
}

WgCompareResult *
wg_compare (const WgTexture *original, const WgTexture *other, WgCompareFlags flags, GError **error)
{
  g_return_val_if_fail (original != NULL && other != NULL, NULL);

  /* Any other format is decoded whole, so averaging it would save nothing. */
  int max_side = flags & WG_COMPARE_BOUNDED && wg_texture_is_direct (other) ? WG_MAX_AUDITED_SIDE
                                                                            : WG_MAX_IMAGE_SIDE;
  int max_original_side =
      flags & WG_COMPARE_BOUNDED ? WG_MAX_AUDITED_ORIGINAL_SIDE : WG_MAX_IMAGE_SIDE;

  if (original->n_mips == 0 || other->n_mips == 0)
    {
      wg_fail (error, WG_ERROR_USAGE, _ ("A palette has no picture to compare. Choose a texture."));
      return NULL;
    }

  g_autoptr (WgImage) before =
      wg_compare_load (original, 0, original->masked, max_original_side, error);
  g_autoptr (WgImage) after = NULL;
  g_autoptr (WgImage) fine =
      before != NULL ? load_and_reduce (other, max_side, before, &after, error) : NULL;
  if (fine == NULL)
    return NULL;

  gboolean has_transparency = wg_has_transparency (after);
  g_autoptr (WgCompareResult) comparison = g_new0 (WgCompareResult, 1);
  comparison->findings = wg_findings_new ();
  comparison->masked =
      original->masked ||
      (has_transparency && is_masked_by_surface (original, after, max_original_side));
  if (comparison->masked != original->masked)
    {
      wg_image_unref (before);
      if ((before = wg_compare_load (original, 0, TRUE, max_original_side, error)) == NULL)
        return NULL;
    }
  has_transparency = has_transparency || wg_has_transparency (before);
  if (!(flags & WG_COMPARE_NO_METRICS))
    comparison->metrics = wg_metrics_measure (before, after, has_transparency);

  int width = MIN (before->width, fine->width), height = MIN (before->height, fine->height);
  g_autoptr (WgImage) grid_before = wg_resample (before, width, height),
                      grid_after = wg_resample (after, width, height);
  g_autoptr (WgImage) columns = NULL, rows = NULL;
  if (wg_texture_is_direct (other) && choose_factor (&other->mips[0], max_side) > 1 &&
      !load_seam_lines (other, grid_before, &columns, &rows, error))
    return NULL;

  WgPair pair = { grid_before,
                  grid_after,
                  fine,
                  has_transparency,
                  (flags & WG_COMPARE_OVERLAYS) != 0,
                  comparison->findings,
                  { columns, rows },
                  columns != NULL ? other : NULL,
                  (flags & WG_COMPARE_ALPHA_WANTED) != 0 };
  check_picture (&pair, find_aspect (&pair, &original->mips[0], &other->mips[0]));

  /* A PNG has no mips to lack, and a package's own are not the pack author's work. */
  if (wg_texture_is_direct (other) && !check_mips (&pair, original, other, flags, max_side, error))
    return NULL;
  return g_steal_pointer (&comparison);
}

void
wg_compare_result_free (WgCompareResult *comparison)
{
  g_return_if_fail (comparison != NULL);

  g_clear_pointer (&comparison->findings, g_ptr_array_unref);
  g_free (comparison);
}

char *
wg_compare_check_compressed_mask (const WgTexture *texture)
{
  g_return_val_if_fail (texture != NULL, NULL);

  g_autoptr (WgCompareResult) comparison =
      texture->masked && texture->compressed != NULL
          ? wg_compare (texture, texture->compressed, WG_COMPARE_BOUNDED, NULL)
          : NULL;
  const WgFinding *finding =
      comparison != NULL ? wg_findings_find (comparison->findings, WG_FINDING_MASK) : NULL;

  return finding != NULL ? g_strdup_printf (_ ("Its compressed mips do not keep its mask. %s"),
                                            finding->message)
                         : NULL;
}
