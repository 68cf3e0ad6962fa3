/* Measures the audit's findings on packs made from real textures. The thresholds were set on one
 * half of the packages ("tuning"), and the claim is tested on the other ("held-out"). An ordinary
 * run takes a part of the textures; -m thorough takes all, and prints the figures of
 * docs/verification.md.
 */
#include "base/wg-parallel.h"
#include "base/wg-path.h"
#include "files/wg-file.h"
#include "image/dds/wg-direct-texture.h"
#include "image/png/wg-png-texture.h"
#include "image/wg-bleed.h"
#include "image/wg-colour-difference.h"
#include "image/wg-mipmaps.h"
#include "image/wg-resample.h"
#include "packs/findings/wg-comparison.h"
#include "packs/mend/wg-mend.h"
#include "packs/wg-catalogue.h"
#include "sample/wg-dds-builder.h"
#include "sample/wg-retouch.h"
#include "support/test-support.h"
#include "unreal/package/wg-ue-texture.h"
#include "unreal/textures/wg-unreal-texture.h"

#include <math.h>

#define GOOD WG_N_FINDING_KINDS
#define LEAST_SIDE 16
/* A planted fault counts if it changes what can be seen by this many levels on average. */
#define LEAST_CHANGE 2.0
/* A fringe is one texel wide, so it takes more. */
#define LEAST_RIM_CHANGE 8.0
/* A tint counts if it changes the mean colour by the usual just noticeable difference. */
#define LEAST_TINT 2.3

typedef struct
{
  WgTexture *texture;
  char *name;
  WgImage *image; /* RGBA, with its mask */
  WgImage *bled;
} Original;

typedef struct
{
  GArray *originals;
  int made[GOOD + 1], flagged[GOOD + 1];
  int mended[GOOD + 1], tried[GOOD + 1];
  int faint_tints;
} Trial;

/* One way through an upscaler, drawn by chance. */
typedef struct
{
  int factor;
  WgEnlargeFilter filter;
  gboolean wrap;
  int sharpen, noise;
  WgCodec codec;
} Recipe;

static Recipe
draw_recipe (GRand *random, const WgImage *image)
{
  Recipe recipe = { g_rand_boolean (random) && wg_image_count_texels (image) <= 256UL * 256 ? 4
                                                                                            : 2 };

  recipe.filter = g_rand_int_range (random, 0, WG_N_ENLARGE_FILTERS);
  recipe.wrap = g_rand_int_range (random, 0, 3) == 0;
  recipe.sharpen = g_rand_int_range (random, 0, 3) * 50;
  recipe.noise = g_rand_int_range (random, 0, 3) * 3;
  recipe.codec = g_rand_boolean (random) ? WG_CODEC_BC1 : WG_CODEC_BC3;
  return recipe;
}

static WgImage *
upscale (const WgImage *image, const Recipe *recipe)
{
  WgImage *large = wg_retouch_enlarge (image, recipe->factor, recipe->filter, recipe->wrap);

  if (recipe->sharpen > 0)
    wg_retouch_sharpen (large, recipe->sharpen);
  if (recipe->noise > 0)
    wg_retouch_add_noise (large, recipe->noise, large->width);
  return large;
}

/* The mean difference of what is visible in both, in the colour channel where it is largest. */
static double
measure_change (const WgImage *a, const WgImage *b)
{
  gint64 sums[3] = { 0 }, count = 0;

  for (gsize at = 0; at < wg_image_count_texels (a); at++)
    for (int i = 0; i < 3 && wg_is_visible (a->colours[at] & b->colours[at]); i++)
      {
        sums[i] += ABS (wg_channel (a->colours[at], i) - wg_channel (b->colours[at], i));
        count += i == 0;
      }
  return (double) MAX (sums[0], MAX (sums[1], sums[2])) / MAX (count, 1);
}

/* The same, over the visible texels that have a hidden one to their left or right. */
static double
measure_rim_change (const WgImage *a, const WgImage *b)
{
  g_autoptr (WgImage) rim = wg_image_copy_to_rgba (a);

  for (gsize at = 0; at < wg_image_count_texels (a); at++)
    if (wg_is_visible (a->colours[MAX (at, 1) - 1] &
                       a->colours[MIN (at + 1, wg_image_count_texels (a) - 1)]))
      rim->colours[at] = 0;
  return measure_change (rim, b);
}

static double
measure_step (const WgImage *image, gboolean rows, int line)
{
  int length = rows ? image->width : image->height,
      next = (line + 1) % (rows ? image->height : image->width), sum = 0;

  for (int at = 0; at < length; at++)
    {
      WgColour a = wg_image_get_colour (image, rows ? at : line, rows ? line : at),
               b = wg_image_get_colour (image, rows ? at : next, rows ? next : at);

      for (int i = 0; i < 3; i++)
        sum += ABS (wg_channel (a, i) - wg_channel (b, i));
    }
  return sum / (3.0 * length);
}

/* The test's own idea of tiling: the step round the border is within 1.5 times the mean step. */
static gboolean
tiles (const WgImage *image, gboolean rows)
{
  int n_lines = rows ? image->height : image->width;
  double sum = 0;

  for (int line = 0; line < n_lines - 1; line++)
    sum += measure_step (image, rows, line);
  return !wg_has_transparency (image) &&
         measure_step (image, rows, n_lines - 1) <= 1.5 * sum / (n_lines - 1);
}

/* Takes ownership of `file`. */
static WgCompareResult *
compare_file (const WgTexture *original, GBytes *file)
{
  g_autoptr (GBytes) bytes = file;
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("a.dds", bytes, NULL);
  g_autoptr (WgTexture) texture = wg_dds_texture_open (source, NULL, NULL, NULL);

  return wg_compare (original, texture, WG_COMPARE_BOUNDED, NULL);
}

/* Builds it as a pack's file is built, and compares that. */
static WgCompareResult *
mend_and_compare (const WgTexture *original, const WgImage *image, WgMends mends)
{
  g_autoptr (WgImage) mended = wg_image_copy_to_rgba (image);
  WgMends done = 0;

  g_assert_true (wg_mend_picture (mended, original, mends, 0, &done, NULL));

  g_autoptr (GPtrArray) levels = wg_mipmaps_generate (mended, TRUE);
  return compare_file (original, wg_dds_encode (levels, wg_dds_choose_codec (mended)));
}

static const char *
describe (const GPtrArray *findings)
{
  return findings->len > 0 ? ((WgFinding *) findings->pdata[0])->message : "nothing found";
}

/* Takes ownership of `file`. */
static void
judge (Trial *trial, const Original *original, WgFindingKind planted, const char *how, GBytes *file)
{
  g_autoptr (WgCompareResult) comparison = compare_file (original->texture, file);
  const GPtrArray *findings = comparison->findings;
  gboolean flagged =
      planted == GOOD ? findings->len > 0 : wg_findings_find (findings, planted) != NULL;

  /* A fringe must not be given another name besides. */
  if (planted == WG_FINDING_FRINGE && wg_findings_find (findings, WG_FINDING_MIPS) != NULL)
    flagged = FALSE;
  g_atomic_int_inc (&trial->made[planted]);
  g_atomic_int_add (&trial->flagged[planted], flagged);
  if (flagged == (planted == GOOD) && g_test_verbose ())
    g_printerr ("%s, %s: %s\n", original->name, how, describe (findings));
}

static void
judge_image (Trial *trial,
             const Original *original,
             WgFindingKind planted,
             const char *how,
             WgImage *image,
             WgCodec codec)
{
  judge (trial, original, planted, how, wg_dds_build (image, codec, WG_MAX_MIPS, NULL));
  if (!(WG_MEND (planted) & WG_ALL_MENDS))
    return;

  g_autoptr (WgCompareResult) after =
      mend_and_compare (original->texture, image, WG_MENDS_FOR_PICTURES | WG_MEND (planted));
  g_atomic_int_inc (&trial->tried[planted]);
  g_atomic_int_add (&trial->mended[planted], after->findings->len == 0);
  if (after->findings->len > 0 && g_test_verbose ())
    g_printerr ("%s, %s, mended: %s\n", original->name, how, describe (after->findings));
}

static void
plant_mask_faults (
    Trial *trial, const Original *original, WgImage *good, const Recipe *recipe, GRand *random)
{
  g_autoptr (WgImage) lost = wg_image_make_opaque (good), moved = wg_image_copy_to_rgba (good),
                      under = wg_image_copy_to_rgba (good),
                      keyed = wg_image_copy_to_rgba (original->image);
  gboolean down = g_rand_boolean (random);
  WgColour key = g_rand_boolean (random) ? WG_RGB (255, 0, 255) : WG_RGB (0, 0, 0);

  judge_image (trial, original, WG_FINDING_MASK, "lost mask", lost, recipe->codec);
  wg_retouch_move_mask (moved, down ? 0 : 2 * recipe->factor, down ? 2 * recipe->factor : 0);
  if (memcmp (moved->colours, good->colours, wg_image_count_bytes (good)) != 0)
    judge_image (trial, original, WG_FINDING_MASK, "moved mask", moved, recipe->codec);
  wg_retouch_fill_under_mask (under, WG_RGB (255, 0, 255));
  judge_image (trial, original, WG_FINDING_FRINGE, "magenta under the mask", under, WG_CODEC_BC3);

  g_autoptr (WgImage) rimmed = wg_image_copy_to_rgba (good);
  wg_retouch_add_rim (rimmed, recipe->factor, WG_RGB (255, down ? 255 : 0, 255));
  if (measure_rim_change (good, rimmed) >= LEAST_RIM_CHANGE)
    judge_image (trial, original, WG_FINDING_FRINGE, down ? "white rim" : "magenta rim", rimmed,
                 recipe->codec);

  /* Enlarging without bleeding smears the key colour in, unless the filter mixes nothing. */
  Recipe smearing = { recipe->factor, MAX (recipe->filter, WG_ENLARGE_BILINEAR), recipe->wrap, 0,
                      recipe->noise };
  wg_retouch_fill_under_mask (keyed, key);
  g_autoptr (WgImage) smeared = upscale (keyed, &smearing);
  g_autoptr (WgImage) clean = upscale (original->bled, &smearing);
  if (measure_rim_change (clean, smeared) >= LEAST_RIM_CHANGE)
    judge_image (trial, original, WG_FINDING_FRINGE,
                 key == WG_OPAQUE ? "smeared black" : "smeared magenta", smeared, recipe->codec);
}

static double
measure_tint (WgImage *a, WgImage *b)
{
  g_autoptr (WgImage) first = wg_resample (a, 1, 1), second = wg_resample (b, 1, 1);
  double means[2][3];

  for (int i = 0; i < 3; i++)
    {
      means[0][i] = wg_channel (first->colours[0], i);
      means[1][i] = wg_channel (second->colours[0], i);
    }
  return wg_colour_difference (means[0], means[1]);
}

static void
plant_tint (Trial *trial, const Original *original, WgImage *good, WgCodec codec, GRand *random)
{
  g_autoptr (WgImage) tinted = wg_image_copy_to_rgba (good);
  int channel = g_rand_int_range (random, 0, 3), way = g_rand_int_range (random, 0, 3);
  int percents[3] = { 100, 100, 100 }, offsets[3] = { 0 };

  /* A tenth more or less of one channel, or a tenth of the way to a pure colour. */
  if (way == 2)
    percents[0] = percents[1] = percents[2] = 90;
  percents[channel] = way == 0 ? 110 : 90;
  offsets[channel] = way == 2 ? 26 : 0;
  wg_retouch_tint (tinted, percents, offsets);
  if (measure_change (good, tinted) < LEAST_CHANGE)
    return;
  if (measure_tint (good, tinted) < LEAST_TINT)
    g_atomic_int_inc (&trial->faint_tints);
  else
    judge_image (trial, original, WG_FINDING_COLOUR, way == 2 ? "blended tint" : "channel tint",
                 tinted, codec);
}

static void
plant_strangers (
    Trial *trial, const Original *original, WgImage *good, const Recipe *recipe, GRand *random)
{
  const Original *other = &g_array_index (trial->originals, Original,
                                          g_rand_int_range (random, 0, trial->originals->len));
  g_autoptr (WgImage) fitted =
      wg_resample (other->bled, original->image->width, original->image->height);
  g_autoptr (WgImage) stranger = upscale (fitted, recipe),
                      flipped = wg_image_copy_to_rgba (original->bled);

  if (measure_change (original->bled, fitted) >= LEAST_CHANGE)
    {
      judge_image (trial, original, WG_FINDING_CONTENT, other->name, stranger, recipe->codec);
      judge (trial, original, WG_FINDING_MIPS, "another's mips",
             wg_dds_build (good, recipe->codec, WG_MAX_MIPS, stranger));
    }
  wg_retouch_flip (flipped, g_rand_boolean (random));
  if (measure_change (original->bled, flipped) >= LEAST_CHANGE)
    {
      g_autoptr (WgImage) large = upscale (flipped, recipe);

      judge_image (trial, original, WG_FINDING_CONTENT, "flipped", large, recipe->codec);
    }
}

static void
try_original (guint index, gpointer data)
{
  Trial *trial = data;
  const Original *original = &g_array_index (trial->originals, Original, index);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (original->name));
  g_autoptr (WgImage) good = NULL;
  Recipe recipe;

  for (int i = 0; i < 3; i++)
    {
      recipe = draw_recipe (random, original->image);
      g_autofree char *how = g_strdup_printf (
          "good (x%d, filter %d, wrap %d, sharpen %d, noise %d, BC%d)", recipe.factor,
          recipe.filter, recipe.wrap, recipe.sharpen, recipe.noise, recipe.codec);
      g_clear_pointer (&good, wg_image_unref);
      good = upscale (original->bled, &recipe);
      judge_image (trial, original, GOOD, how, good, recipe.codec);
    }

  if (wg_has_transparency (original->image))
    plant_mask_faults (trial, original, good, &recipe, random);
  plant_tint (trial, original, good, recipe.codec, random);
  plant_strangers (trial, original, good, &recipe, random);

  gboolean row = g_rand_boolean (random);
  g_autoptr (WgImage) seamed = wg_image_copy_to_rgba (good),
                      mean = wg_resample (original->image, 1, 1);
  wg_retouch_add_seam (seamed, row, WG_GREEN (mean->colours[0]) > 160 ? -24 : 24);
  if (tiles (original->image, row))
    judge_image (trial, original, WG_FINDING_SEAM, "seam", seamed, recipe.codec);

  /* These two are a matter of arithmetic, so a few are enough. */
  g_autoptr (WgImage) squashed = wg_resample (good, good->width, good->height / 2);
  if (index % 8 == 0)
    judge_image (trial, original, WG_FINDING_ASPECT, "squashed", squashed, recipe.codec);
  if (index % 8 == 4)
    judge (trial, original, WG_FINDING_MIPS, "short chain",
           wg_dds_build (good, recipe.codec, original->texture->n_mips > 1 ? 1 : 2, NULL));
}

static void
original_clear (gpointer data)
{
  Original *original = data;

  wg_image_unref (original->bled);
  wg_image_unref (original->image);
  wg_texture_unref (original->texture);
  g_free (original->name);
}

/* Few textures have bMasked, so those with a fair share of index 0 are masked too, as a surface
 * may. */
static gboolean
looks_masked (const WgTexture *texture)
{
  g_autoptr (WgImage) image = wg_texture_load_image (texture, 0, NULL, NULL);
  guint counts[WG_PALETTE_SIZE];

  wg_image_count_indices (image, counts);
  return counts[0] > wg_image_count_texels (image) / 10 &&
         counts[0] < wg_image_count_texels (image) * 9 / 10;
}

static void
add_originals (GArray *originals, const char *root, guint half)
{
  g_autoptr (WgGame) game = wg_game_new (root);
  g_autoptr (WgCatalogue) catalogue = wg_catalogue_new (game, NULL, NULL);
  const GPtrArray *entries = wg_catalogue_get_entries (catalogue);

  for (guint i = 0; i < entries->len; i++)
    {
      const WgCatalogueEntry *entry = entries->pdata[i];

      if (g_str_hash (entry->export.package->name) % 2 != half ||
          !wg_ue_entry_is_a (wg_export_get_entry (&entry->export), "Texture"))
        continue;

      g_autoptr (WgTexture) texture = wg_unreal_texture_open (game, &entry->export, NULL, NULL);
      if (texture == NULL || MIN (texture->width, texture->height) < LEAST_SIDE ||
          (!g_test_thorough () && i % 12 != 0))
        continue;

      texture->masked |= looks_masked (texture);
      WgImage *image = wg_compare_load (texture, 0, texture->masked, WG_MAX_IMAGE_SIDE, NULL);
      if (image != NULL)
        g_array_append_vals (originals,
                             &(Original){ wg_texture_ref (texture), g_strdup (entry->name), image,
                                          wg_bleed (image) },
                             1);
    }
}

static void
test_half (gconstpointer half)
{
  static const char *const games[] = { "corpus/ut99", "corpus/hp1", "corpus/hp2", "corpus/deusex",
                                       "corpus/rune" };
  g_autoptr (GArray) originals = g_array_new (FALSE, FALSE, sizeof (Original));
  Trial trial = { originals };
  int made = 0, found = 0;

  g_array_set_clear_func (originals, original_clear);
  for (gsize i = 0; i < G_N_ELEMENTS (games); i++)
    {
      if (test_shared (games[i]) == NULL)
        return;
      add_originals (originals, test_shared (games[i]), GPOINTER_TO_UINT (half));
    }
  wg_parallel_for (originals->len, try_original, &trial, NULL, NULL);

  g_test_message ("%u originals; %d tints were too faint to count", originals->len,
                  trial.faint_tints);
  for (WgFindingKind kind = 0; kind < WG_FINDING_CASE_CLASH; kind++)
    {
      g_test_message ("%s: %d of %d found; %d of %d without findings once mended",
                      wg_finding_kind_get_name (kind), trial.flagged[kind], trial.made[kind],
                      trial.mended[kind], trial.tried[kind]);
      made += trial.made[kind];
      found += trial.flagged[kind];
    }
  g_test_message ("all faults: %d of %d found; good files: %d of %d flagged", found, made,
                  trial.flagged[GOOD], trial.made[GOOD]);
  g_assert_cmpint (made, >, 100);
  /* A twelfth of the textures is few, so there it leaves two points for chance. */
  double slack = g_test_thorough () ? 0 : 0.02;
  g_assert_cmpfloat ((double) found / made, >=, 0.95 - slack);
  g_assert_cmpfloat ((double) trial.flagged[GOOD] / trial.made[GOOD], <=, 0.02 + slack);
  for (WgFindingKind kind = 0; kind < WG_FINDING_CASE_CLASH; kind++)
    {
      g_assert_cmpfloat (trial.flagged[kind], >=, (0.9 - 2 * slack) * trial.made[kind]);
      g_assert_cmpfloat (trial.mended[kind], >=, (0.9 - 2 * slack) * trial.tried[kind]);
    }
}

static WgTexture *
open_upscale (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (test_shared ("corpus/upscales"), folder, name, NULL);
  g_autoptr (WgSource) source = wg_source_open (path, NULL);

  return wg_png_texture_open (source, NULL, NULL);
}

/* These come from a neural network, which drifts by a few levels and knows nothing of tiling. */
static void
test_real_upscales (void)
{
  if (test_shared ("corpus/upscales") == NULL)
    return;

  g_autoptr (GPtrArray) entries = wg_file_list (test_shared ("corpus/upscales/esrgan"), NULL);
  guint flagged[3] = { 0 }, seams[3] = { 0 };

  for (guint i = 0; i < entries->len; i++)
    {
      const char *name = ((WgFolderEntry *) entries->pdata[i])->name;
      g_autoptr (WgTexture) original = open_upscale ("original", name),
                            upscaled = open_upscale ("esrgan", name);
      g_autoptr (WgImage) image = wg_texture_load_image (upscaled, 0, NULL, NULL);
      WgCompareResult *results[] = { wg_compare (original, upscaled, WG_COMPARE_BOUNDED, NULL),
                                     mend_and_compare (original, image, WG_MENDS_FOR_PICTURES),
                                     mend_and_compare (original, image, WG_ALL_MENDS) };

      for (gsize j = 0; j < G_N_ELEMENTS (results); j++)
        {
          g_autoptr (WgCompareResult) result = results[j];
          guint has_seam = wg_findings_find (result->findings, WG_FINDING_SEAM) != NULL;

          seams[j] += has_seam;
          flagged[j] += result->findings->len > has_seam;
          if (result->findings->len > 0 && g_test_verbose ())
            g_printerr ("%s, %zu: %s\n", name, j, describe (result->findings));
        }
    }
  g_test_message ("of %u, as PNG, built, and built with every mend: %u, %u and %u with seam; %u, "
                  "%u and %u with anything else",
                  entries->len, seams[0], seams[1], seams[2], flagged[0], flagged[1], flagged[2]);
  g_assert_cmpuint (entries->len, >=, 100);
  g_assert_cmpfloat (MAX (flagged[0], MAX (flagged[1], flagged[2])), <=, 0.03 * entries->len);
  g_assert_cmpuint (seams[2], ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/accuracy/real-upscales", test_real_upscales);
  if (g_test_thorough ())
    g_test_add_data_func ("/accuracy/tuning", GUINT_TO_POINTER (0), test_half);
  g_test_add_data_func ("/accuracy/held-out", GUINT_TO_POINTER (1), test_half);
  return g_test_run ();
}
