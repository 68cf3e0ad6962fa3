#include "unreal/water/compare/wg-difference.h"

#include <glib/gi18n.h>
#include <math.h>

#define DIFFERENT_COLOUR WG_RGB (255, 64, 192)
#define HALO_COLOUR WG_RGB (104, 28, 80)

const char *
wg_state_part_get_name (WgStatePart part)
{
  static const char *const names[] = { "random", "drops", "field", "pixels" };

  return names[part];
}

/* Gathers the differences of one part, of which the first is kept. */
typedef struct
{
  WgDifference *found;
  WgStatePart part;
  guint n_bytes;
  guint n_numbers;
} Search;

static void
keep_if_first (Search *search, const char *member, int x, int y, double ours, double theirs)
{
  if (search->n_bytes + search->n_numbers == 0)
    *search->found = (WgDifference){ search->part, member, x, y, ours, theirs };
}

static void
check_number (Search *search, const char *member, double ours, double theirs)
{
  if (ours == theirs)
    return;
  keep_if_first (search, member, WG_SIM_NONE, WG_SIM_NONE, ours, theirs);
  search->n_numbers++;
}

static void
check_bytes (Search *search,
             const char *member,
             const void *our_bytes,
             const void *their_bytes,
             int size,
             int stride)
{
  const guint8 *ours = our_bytes, *theirs = their_bytes;

  for (int i = 0; i < size; i++)
    if (ours[i] != theirs[i])
      {
        keep_if_first (search, member, i % stride, i / stride, ours[i], theirs[i]);
        search->n_bytes++;
      }
}

/* Returns whether this part differs. If not, the search moves on to the next. */
static gboolean
end_part (Search *search)
{
  search->part++;
  search->found->count = search->n_bytes ?: search->n_numbers;
  return search->found->count > 0;
}

static gboolean
texel_differs (const WgImage *ours, const WgImage *theirs, int x, int y, gboolean in_colour)
{
  if (in_colour)
    return ((wg_image_get_colour (ours, x, y) ^ wg_image_get_colour (theirs, x, y)) & ~WG_OPAQUE) !=
           0;
  return ours->indices[y * ours->width + x] != theirs->indices[y * ours->width + x];
}

guint
wg_difference_count_texels (const WgImage *ours, const WgImage *theirs, gboolean in_colour)
{
  g_return_val_if_fail (ours != NULL && theirs != NULL, 0);

  guint count = 0;

  if (!in_colour && memcmp (ours->indices, theirs->indices, wg_image_count_texels (ours)) == 0)
    return 0;
  for (int y = 0; y < ours->height; y++)
    for (int x = 0; x < ours->width; x++)
      count += texel_differs (ours, theirs, x, y, in_colour);
  return count;
}

/* A halo keeps a single texel in sight while the picture is shown at less than its size. */
static void
mark_texel (WgImage *mask, int x, int y)
{
  for (int row = MAX (y - 1, 0); row <= MIN (y + 1, mask->height - 1); row++)
    for (int column = MAX (x - 1, 0); column <= MIN (x + 1, mask->width - 1); column++)
      if (mask->colours[row * mask->width + column] != DIFFERENT_COLOUR)
        mask->colours[row * mask->width + column] = HALO_COLOUR;
  mask->colours[y * mask->width + x] = DIFFERENT_COLOUR;
}

WgImage *
wg_difference_new_mask (const WgImage *ours, const WgImage *theirs, gboolean in_colour)
{
  g_return_val_if_fail (ours != NULL && theirs != NULL, NULL);

  WgImage *mask = wg_image_new_rgba (ours->width, ours->height);

  for (int y = 0; y < ours->height; y++)
    for (int x = 0; x < ours->width; x++)
      mask->colours[y * ours->width + x] =
          (wg_image_get_colour (ours, x, y) >> 2 & 0x3F3F3F) | WG_OPAQUE;
  for (int y = 0; y < ours->height; y++)
    for (int x = 0; x < ours->width; x++)
      if (texel_differs (ours, theirs, x, y, in_colour))
        mark_texel (mask, x, y);
  return mask;
}

static double
find_index (const WgImage *ours, const WgImage *image, int x, int y, gboolean in_colour)
{
  if (ours->indices != NULL && (image == ours || !in_colour))
    return image->indices[y * image->width + x];
  for (int i = 0; ours->indices != NULL && i < WG_PALETTE_SIZE; i++)
    if (((ours->palette[i] ^ wg_image_get_colour (image, x, y)) & ~WG_OPAQUE) == 0)
      return i;
  return NAN;
}

gboolean
wg_difference_find_in_picture (WgDifference *found,
                               const WgImage *ours,
                               const WgImage *theirs,
                               gboolean in_colour)
{
  g_return_val_if_fail (found != NULL, FALSE);

  guint count = wg_difference_count_texels (ours, theirs, in_colour);
  int at = 0;

  if (count == 0)
    return FALSE;
  while (!texel_differs (ours, theirs, at % ours->width, at / ours->width, in_colour))
    at++;

  int x = at % ours->width, y = at / ours->width;
  *found = (WgDifference){
    WG_PART_PIXELS,
    "pixels",
    x,
    y,
    .expected = find_index (ours, ours, x, y, in_colour),
    .actual = find_index (ours, theirs, x, y, in_colour),
    .count = count,
    .in_colour = in_colour,
    .colours = { wg_image_get_colour (ours, x, y), wg_image_get_colour (theirs, x, y) },
    .is_visible = TRUE,
    .stage = WG_STAGE_RESULT,
    .stage_x = x,
    .stage_y = y,
  };
  return TRUE;
}

/* Only the part of the table that the generator uses can reach the picture. */
static gboolean
differ_in_random (Search *search, const WgSimState *ours, const WgSimState *theirs)
{
  check_bytes (search, "random", ours->random.table, theirs->random.table,
               wg_generator_get_size (wg_engine_get_rules (ours->engine)->generator),
               WG_RANDOM_SIZE);
  check_number (search, "random_pos", ours->random.position, theirs->random.position);
  return end_part (search);
}

/* Dead slots are left out, since they never reach the picture. */
static gboolean
differ_in_slots (Search *search, const WgSim *a, const WgSim *b)
{
  gboolean is_fire = a->kind == WG_SIM_FIRE;

  check_number (search, "phase", a->phase, b->phase);
  check_bytes (search, is_fire ? "slots" : "drops", a->slots, b->slots,
               MIN (a->n_live, b->n_live) * sizeof (WgSlot), sizeof (WgSlot));
  check_number (search, is_fire ? "num_sparks" : "drops", a->n_live, b->n_live);
  check_number (search, "star_status", a->stars, b->stars);
  return end_part (search);
}

static gboolean
differ_in_field (Search *search, const WgSim *a, const WgSim *b)
{
  WgDifference *found = search->found;

  check_number (search, "parity", a->parity, b->parity);
  if (a->field != NULL)
    check_bytes (search, "field", a->field, b->field, wg_sim_count_pixels (a) / 2, a->width);
  if (search->n_bytes > 0 && search->n_numbers == 0 && wg_sim_judge_size (a) == WG_SIZE_FINE)
    {
      found->is_visible = TRUE;
      found->stage = found->x < a->width / 2 ? WG_STAGE_PLANE_A : WG_STAGE_PLANE_B;
      found->stage_x = found->x % (a->width / 2);
      found->stage_y = found->y;
    }
  for (int i = 0; i < WG_SIM_N_PROPERTIES; i++)
    if (wg_sim_property_get_info (i)->use == WG_SIM_USE_MOTION)
      check_number (search, wg_sim_property_get_info (i)->name, a->properties[i], b->properties[i]);
  check_number (search, "last_u", a->last_u, b->last_u);
  check_number (search, "last_v", a->last_v, b->last_v);
  check_number (search, "force", a->force, b->force);
  check_number (search, "frame", a->film_index, b->film_index);
  return end_part (search);
}

gboolean
wg_difference_find_in_state (WgDifference *found, const WgSimState *ours, const WgSimState *theirs)
{
  g_return_val_if_fail (found != NULL && ours != NULL && theirs != NULL, FALSE);

  const WgSim *a = ours->textures[0], *b = theirs->textures[0];
  Search search = { found, WG_PART_RANDOM };

  if (differ_in_random (&search, ours, theirs) || differ_in_slots (&search, a, b) ||
      differ_in_field (&search, a, b))
    return TRUE;

  g_autoptr (WgImage) our_picture = wg_sim_dup_picture (a), their_picture = wg_sim_dup_picture (b);
  return a->pixels != NULL &&
         wg_difference_find_in_picture (found, our_picture, their_picture, FALSE);
}

static char *
describe_place (const WgDifference *found)
{
  if (found->is_visible && wg_stage_is_plane (found->stage))
    return g_strdup_printf (_ ("cell (%d, %d) of plane %c"), found->stage_x, found->stage_y,
                            found->stage == WG_STAGE_PLANE_A ? 'A' : 'B');
  if (found->part == WG_PART_PIXELS)
    return g_strdup_printf (_ ("pixel (%d, %d)"), found->x, found->y);
  if (found->x == WG_SIM_NONE)
    return g_strdup_printf (
        g_str_equal (found->member, "drops") ? _ ("the length of “%s”") : "“%s”", found->member);
  if (found->part == WG_PART_DROPS)
    return g_strdup_printf (_ ("byte %d of slot %d"), found->x, found->y);
  return g_strdup_printf (_ ("byte %d of “%s”"), found->x, found->member);
}

static char *
describe_value (const WgDifference *found, WgColour colour, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (!found->in_colour)
    return g_strdup (g_ascii_formatd (digits, sizeof digits, "%.10g", value));
  return g_strdup_printf ("#%02X%02X%02X", WG_RED (colour), WG_GREEN (colour), WG_BLUE (colour));
}

char *
wg_difference_describe (const WgDifference *found, guint step, const char *their_name)
{
  g_return_val_if_fail (found != NULL && their_name != NULL, NULL);

  g_autofree char *place = describe_place (found);
  g_autofree char *expected = describe_value (found, found->colours[0], found->expected);
  g_autofree char *actual = describe_value (found, found->colours[1], found->actual);
  g_autofree char *count =
      found->x == WG_SIM_NONE
          ? NULL
          : g_strdup_printf (found->in_colour ? ngettext ("In all, %u pixel differs.",
                                                          "In all, %u pixels differ.", found->count)
                                              : ngettext ("In all, %u byte differs.",
                                                          "In all, %u bytes differ.", found->count),
                             found->count);
  g_autofree char *first =
      /* Translators: as in "Step 3 differs first at pixel (4, 0): we have 17, and 3.raw has 18." */
      g_strdup_printf (_ ("Step %u differs first at %s: we have %s, and %s has %s."), step, place,
                       expected, their_name, actual);

  return g_strjoin (" ", first, count, NULL);
}
