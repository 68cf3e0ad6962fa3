#include "unreal/water/wg-sim-difference.h"

#include "base/wg-path.h"

#include <glib/gi18n.h>
#include <math.h>

const char *
wg_state_part_get_name (WgStatePart part)
{
  static const char *const names[] = { "random", "drops", "field", "pixels" };

  return names[part];
}

static gboolean
differ_in_number (
    WgDifference *found, WgStatePart part, const char *member, double ours, double theirs)
{
  found->part = part;
  found->member = member;
  found->x = found->y = WG_SIM_NONE;
  found->expected = ours;
  found->actual = theirs;
  return ours != theirs;
}

static gboolean
differ_in_bytes (WgDifference *found,
                 WgStatePart part,
                 const char *member,
                 const guint8 *ours,
                 const guint8 *theirs,
                 gsize size,
                 int stride)
{
  for (gsize i = 0; i < size; i++)
    if (ours[i] != theirs[i])
      {
        differ_in_number (found, part, member, ours[i], theirs[i]);
        found->x = i % stride;
        found->y = i / stride;
        return TRUE;
      }
  return FALSE;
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
  guint count = 0;

  for (int y = 0; y < ours->height; y++)
    for (int x = 0; x < ours->width; x++)
      count += texel_differs (ours, theirs, x, y, in_colour);
  return count;
}

static void
show_images (WgDifference *found, WgImage *ours, WgImage *theirs)
{
  found->ours = wg_image_ref (ours);
  found->theirs = wg_image_ref (theirs);
  found->mask = wg_image_new_rgba (ours->width, ours->height);
  for (int y = 0; y < ours->height; y++)
    for (int x = 0; x < ours->width; x++)
      {
        gboolean differs = texel_differs (ours, theirs, x, y, found->in_colour);
        WgColour dim = (wg_image_get_colour (ours, x, y) >> 2 & 0x3F3F3F) | WG_OPAQUE;

        found->mask->colours[y * ours->width + x] = differs ? WG_RGB (255, 64, 192) : dim;
        if (differs && found->n_differing++ == 0)
          {
            found->stage_x = x;
            found->stage_y = y;
          }
      }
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
                               WgImage *ours,
                               WgImage *theirs,
                               gboolean in_colour)
{
  if (wg_difference_count_texels (ours, theirs, in_colour) == 0)
    return FALSE;
  found->in_colour = in_colour;
  found->stage = WG_STAGE_RESULT;
  show_images (found, ours, theirs);

  int x = found->stage_x, y = found->stage_y;
  differ_in_number (found, WG_PART_PIXELS, "pixels", find_index (ours, ours, x, y, in_colour),
                    find_index (ours, theirs, x, y, in_colour));
  found->x = x;
  found->y = y;
  return TRUE;
}

static gboolean
differ_in_field (WgDifference *found, const WgSimState *ours, const WgSimState *theirs)
{
  const WgSim *a = ours->textures[0], *b = theirs->textures[0];

  if (a->field == NULL || !differ_in_bytes (found, WG_PART_FIELD, "field", a->field, b->field,
                                            wg_sim_count_pixels (a) / 2, a->width))
    return FALSE;

  g_autoptr (WgSimFrame) our_frame = wg_sim_frame_new (ours, &(WgSimTrace){ 0 });
  g_autoptr (WgSimFrame) their_frame = wg_sim_frame_new (theirs, &(WgSimTrace){ 0 });
  WgStage plane = found->x < a->width / 2 ? WG_STAGE_PLANE_A : WG_STAGE_PLANE_B;

  if (wg_sim_frame_has_stage (our_frame, plane))
    {
      found->stage = plane;
      show_images (found, wg_sim_frame_get_image (our_frame, plane, FALSE),
                   wg_sim_frame_get_image (their_frame, plane, FALSE));
    }
  return TRUE;
}

static gboolean
differ_in_motion (WgDifference *found, const WgSim *a, const WgSim *b)
{
  for (int i = 0; i < WG_SIM_N_PROPERTIES; i++)
    {
      const WgSimPropertyInfo *info = wg_sim_property_get_info (i);

      if (info->use == WG_SIM_USE_MOTION &&
          differ_in_number (found, WG_PART_FIELD, info->name, a->properties[i], b->properties[i]))
        return TRUE;
    }
  return differ_in_number (found, WG_PART_FIELD, "last_u", a->last_u, b->last_u) ||
         differ_in_number (found, WG_PART_FIELD, "last_v", a->last_v, b->last_v) ||
         differ_in_number (found, WG_PART_FIELD, "force", a->force, b->force) ||
         differ_in_number (found, WG_PART_FIELD, "frame", a->film_index, b->film_index);
}

/* Dead slots are left out: they never reach the picture. */
gboolean
wg_difference_find_in_state (WgDifference *found, const WgSimState *ours, const WgSimState *theirs)
{
  const WgSim *a = ours->textures[0], *b = theirs->textures[0];
  gboolean is_fire = a->kind == WG_SIM_FIRE;
  g_autoptr (WgImage) our_picture = wg_sim_dup_picture (a);
  g_autoptr (WgImage) their_picture = wg_sim_dup_picture (b);

  return differ_in_bytes (found, WG_PART_RANDOM, "random", ours->random.table, theirs->random.table,
                          WG_RANDOM_SIZE, WG_RANDOM_SIZE) ||
         differ_in_number (found, WG_PART_RANDOM, "random_pos", ours->random.position,
                           theirs->random.position) ||
         differ_in_number (found, WG_PART_DROPS, "phase", a->phase, b->phase) ||
         differ_in_bytes (found, WG_PART_DROPS, is_fire ? "slots" : "drops",
                          (const guint8 *) a->slots, (const guint8 *) b->slots,
                          MIN (a->n_live, b->n_live) * sizeof (WgSlot), sizeof (WgSlot)) ||
         differ_in_number (found, WG_PART_DROPS, is_fire ? "num_sparks" : "drops", a->n_live,
                           b->n_live) ||
         differ_in_number (found, WG_PART_DROPS, "star_status", a->stars, b->stars) ||
         differ_in_number (found, WG_PART_FIELD, "parity", a->parity, b->parity) ||
         differ_in_field (found, ours, theirs) || differ_in_motion (found, a, b) ||
         (a->pixels != NULL &&
          wg_difference_find_in_picture (found, our_picture, their_picture, FALSE));
}

void
wg_difference_free (WgDifference *difference)
{
  g_return_if_fail (difference != NULL);

  g_free (difference->path);
  g_clear_pointer (&difference->ours, wg_image_unref);
  g_clear_pointer (&difference->theirs, wg_image_unref);
  g_clear_pointer (&difference->mask, wg_image_unref);
  g_free (difference);
}

static char *
describe_place (const WgDifference *found)
{
  if (found->ours != NULL && wg_stage_is_plane (found->stage))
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
describe_value (const WgDifference *found, const WgImage *image, double value)
{
  if (!found->in_colour)
    return g_strdup_printf ("%.10g", value);

  WgColour colour = wg_image_get_colour (image, found->x, found->y);
  return g_strdup_printf ("#%02X%02X%02X", WG_RED (colour), WG_GREEN (colour), WG_BLUE (colour));
}

char *
wg_difference_describe (const WgDifference *found)
{
  g_return_val_if_fail (found != NULL, NULL);

  g_autofree char *name = wg_path_display_name (found->path);
  g_autofree char *place = describe_place (found);
  g_autofree char *expected = describe_value (found, found->ours, found->expected);
  g_autofree char *actual = describe_value (found, found->theirs, found->actual);

  /* Translators: as in "Step 3 differs first at pixel (4, 0): we have 17, and 3.raw has 18." */
  return g_strdup_printf (_ ("Step %u differs first at %s: we have %s, and %s has %s."),
                          found->step, place, expected, name, actual);
}
