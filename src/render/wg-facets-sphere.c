#include "render/wg-facets-sphere.h"

/* What a plane can hold, with room for the sums that are made of it. */
#define LARGEST_DEPTH 1.99
#define LARGEST_MOMENT 7.9

/* Where the outline reaches along one axis of the screen: the two planes through the eye, of
 * constant x or y, that touch the sphere. */
static void
find_extent (
    const WgProjection *projection, int axis, const WgSphere *sphere, int *start, int *size)
{
  const double *row = projection->rows[axis], *ahead = projection->rows[3];
  WgVector along = { row[0], row[1], row[2] }, forward = { ahead[0], ahead[1], ahead[2] };
  double at = wg_vector_dot (along, sphere->centre) + row[3],
         w = wg_vector_dot (forward, sphere->centre) + ahead[3],
         square = sphere->radius * sphere->radius;
  double a = w * w - square * wg_vector_dot (forward, forward),
         b = at * w - square * wg_vector_dot (along, forward),
         c = at * at - square * wg_vector_dot (along, along), spread = sqrt (b * b - a * c);

  /* A sphere that reaches past the eye has no ends. */
  if (a <= 0)
    return;

  double end = *start + *size;
  double low = fmin (fmax (ceil ((b - spread) / a - 0.5), *start), end),
         high = fmax (fmin (floor ((b + spread) / a + 0.5), end), low);
  *start = (int) low;
  *size = w > 0 ? (int) (high - low) : 0;
}

/* `values` are at the box's first pixel, and one pixel across and down. */
static gboolean
set_plane (WgFacet *facet, int first, const double values[3], int bits, double limit)
{
  WgRect box = wg_facet_get_box (facet);
  double steps[] = { box.width > 1 ? values[1] - values[0] : 0,
                     box.height > 1 ? values[2] - values[0] : 0 };
  double half[] = { (box.width - 1) / 2.0, (box.height - 1) / 2.0 };
  double middle = values[0] + steps[0] * half[0] + steps[1] * half[1];

  if (!(fabs (middle) + fabs (steps[0]) * half[0] + fabs (steps[1]) * half[1] < limit))
    return FALSE;
  middle = ldexp (middle, bits);
  for (int i = 0; i < 2; i++)
    {
      gint64 step = llrint (ldexp (steps[i], bits));

      facet->words[first + 1 + i] = step;
      middle -= step * half[i];
    }
  facet->words[first] = llrint (middle);
  return TRUE;
}

static void
set_surface (WgFacet *facet, const WgSphere *sphere, const WgPaint *paint)
{
  for (int i = 0; i < 3; i++)
    facet->words[SPHERE_LIGHT + i] =
        lrint (ldexp (wg_vector_dot (sphere->light, sphere->axes[i]), UNIT_BITS));
  facet->words[SPHERE_AMBIENT] = lrint (sphere->ambient * 255);
  facet->words[SPHERE_COLOUR] = sphere->colour;
  for (int i = 0; i < 2 && paint->image != NULL; i++)
    facet->words[SPHERE_SPAN + i] = (guint32) fmin (
        ldexp (sphere->repeats * (i == 0 ? paint->image->width : paint->image->height), TEXEL_BITS),
        G_MAXINT);
}

void
wg_facets_add_sphere (WgFacets *facets, const WgSphere *sphere)
{
  const WgProjection *projection = &facets->projection;
  WgRays rays = wg_projection_get_rays (projection);
  WgVector eye =
      wg_vector_scale (wg_vector_subtract (rays.eye, sphere->centre), 1 / sphere->radius);
  double outside = wg_vector_dot (eye, eye) - 1, longest = 0;
  WgRect box = facets->area;

  if (!(outside > 0 && isfinite (outside)))
    return;
  find_extent (projection, 0, sphere, &box.x, &box.width);
  find_extent (projection, 1, sphere, &box.y, &box.height);
  if (box.width <= 0 || box.height <= 0)
    return;
  for (int i = 0; i < 4; i++)
    longest = fmax (longest, wg_vector_length (wg_rays_aim (&rays, box.x + (i & 1) * box.width,
                                                            box.y + (i >> 1) * box.height)));

  /* The two crossings of a ray have a product that is known, so the inverse of the nearer is the
   * farther, scaled; and depth is linear in that inverse. */
  double bulge = rays.depth_slope * longest / (sphere->radius * outside);
  double ray[3][3], moment[3][3], depth[3];
  for (int i = 0; i < 3; i++)
    {
      WgVector aim = wg_vector_scale (
          wg_rays_aim (&rays, box.x + 0.5 + (i == 1), box.y + 0.5 + (i == 2)), 1 / longest);

      depth[i] = rays.farthest_depth + bulge * wg_vector_dot (eye, aim);
      for (int axis = 0; axis < 3; axis++)
        {
          ray[axis][i] = wg_vector_dot (aim, sphere->axes[axis]);
          moment[axis][i] = wg_vector_dot (wg_vector_cross (eye, aim), sphere->axes[axis]);
        }
    }

  WgFacet facet = { { box.x, box.y, box.width, box.height } };
  gboolean fits =
      bulge < LARGEST_DEPTH && set_plane (&facet, FACET_DEPTH, depth, PLANE_BITS, LARGEST_DEPTH);
  for (int axis = 0; axis < 3 && fits; axis++)
    fits = set_plane (&facet, SPHERE_RAY + 3 * axis, ray[axis], UNIT_BITS, LARGEST_MOMENT) &&
           set_plane (&facet, SPHERE_MOMENT + 3 * axis, moment[axis], UNIT_BITS, LARGEST_MOMENT);
  if (!fits)
    return;
  facet.words[SPHERE_BULGE] = lrint (ldexp (bulge, PLANE_BITS));
  set_surface (&facet, sphere,
               &g_array_index (facets->batches, WgFacetBatch, facets->batches->len - 1).paint);
  wg_facets_add_facet (facets, &facet, TRUE);
}
