#include "render/wg-facets.h"

#include "image/wg-mip-stack.h"

#define SUBPIXELS 16
/* A facet stays within a square of this side, so that its edge functions fit 32 bits. */
#define REGION_SIDE 2048
/* Both back ends visit a facet's whole box, which for a long slanted line is mostly empty. */
#define LONGEST_SEGMENT 48.0
/* Three, and one more for each of six clipping planes; twice that allows for rounding. */
#define MOST_CORNERS 18

/* On screen, with the others divided by w, all of these vary linearly. */
enum
{
  X,
  Y,
  Z,
  W,
  U,
  V,
  RED,
  GREEN,
  BLUE,
  N_VALUES
};

typedef struct
{
  double at[N_VALUES];
} Corner;

typedef struct
{
  int count;
  Corner corners[MOST_CORNERS];
} Polygon;

static void
batch_clear (gpointer data)
{
  g_clear_pointer (&((WgFacetBatch *) data)->paint.image, wg_image_unref);
}

WgFacets *
wg_facets_new (WgRect area, const WgProjection *projection)
{
  WgFacets *facets = g_new (WgFacets, 1);

  *facets = (WgFacets){ area, *projection, g_array_new (FALSE, FALSE, sizeof (WgFacet)),
                        g_array_new (FALSE, TRUE, sizeof (WgFacetBatch)) };
  g_array_set_clear_func (g_array_set_size (facets->batches, 1), batch_clear);
  return facets;
}

void
wg_facets_free (WgFacets *facets)
{
  g_array_unref (facets->items);
  g_array_unref (facets->batches);
  g_free (facets);
}

static WgFacetBatch *
get_batch (const WgFacets *facets)
{
  return &g_array_index (facets->batches, WgFacetBatch, facets->batches->len - 1);
}

static void
start_batch (WgFacets *facets, WgPaint paint, gboolean is_spheres)
{
  g_array_append_vals (facets->batches, &(WgFacetBatch){ paint, facets->items->len, 0, is_spheres },
                       1);
  if (paint.image != NULL)
    wg_image_ref (paint.image);
}

WgPaintParams
wg_paint_get_params (const WgPaint *paint)
{
  int width = paint->image != NULL ? paint->image->width : 0;
  int height = paint->image != NULL ? paint->mip_height ?: paint->image->height : 0;

  return (WgPaintParams){
    width,
    height,
    paint->smooth,
    paint->cut_out,
    paint->mip_height > 0 ? wg_mip_stack_count_levels (width, height) - 1 : 0,
    MIN (lrintf (paint->fade * (1 << TEXEL_BITS)), (1 << TEXEL_BITS) - 1),
    paint->alpha_use != WG_ALPHA_OPAQUE ? paint->alpha : 255,
    paint->alpha_use == WG_ALPHA_BLENDED,
    width == 0              ? SAMPLING_NONE
    : paint->mip_height > 0 ? SAMPLING_MIPS
                            : SAMPLING_ONE_LEVEL,
  };
}

void
wg_facets_set_paint (WgFacets *facets, const WgPaint *paint)
{
  const WgPaint *old = &get_batch (facets)->paint;
  WgPaintParams params = wg_paint_get_params (paint), old_params = wg_paint_get_params (old);

  if (params.blends || old->image != paint->image || old->cull != paint->cull ||
      old->pure_corners != paint->pure_corners || memcmp (&params, &old_params, sizeof params) != 0)
    start_batch (facets, *paint, FALSE);
}

void
wg_facets_add_facet (WgFacets *facets, const WgFacet *facet, gboolean is_sphere)
{
  if (get_batch (facets)->is_spheres != is_sphere)
    start_batch (facets, get_batch (facets)->paint, is_sphere);
  g_array_append_vals (facets->items, facet, 1);
  get_batch (facets)->n_facets++;
}

WgRect
wg_facet_get_box (const WgFacet *facet)
{
  return (WgRect){ facet->words[FACET_LEFT], facet->words[FACET_TOP], facet->words[FACET_WIDTH],
                   facet->words[FACET_HEIGHT] };
}

static Corner
interpolate (const Corner *from, const Corner *to, double share)
{
  Corner corner;

  for (int i = 0; i < N_VALUES; i++)
    corner.at[i] = from->at[i] + (to->at[i] - from->at[i]) * share;
  return corner;
}

/* Keeps what has `sign` × (value - `limit`) >= 0. A cut is always measured from its inner end, so
 * that two triangles cut their shared edge at the very same point. */
static void
clip (Polygon *polygon, int value, double sign, double limit)
{
  double distances[MOST_CORNERS];
  int n_outside = 0, count = polygon->count;

  for (int i = 0; i < count; i++)
    n_outside += (distances[i] = sign * (polygon->corners[i].at[value] - limit)) < 0;
  if (n_outside == 0)
    return;

  Polygon whole = *polygon;
  polygon->count = 0;
  for (int i = 0; i < count && polygon->count + 2 <= MOST_CORNERS; i++)
    {
      int next = (i + 1) % count, inner = distances[i] >= 0 ? i : next,
          outer = inner == i ? next : i;

      if (distances[i] >= 0)
        polygon->corners[polygon->count++] = whole.corners[i];
      if (distances[inner] >= 0 && distances[outer] < 0)
        {
          polygon->corners[polygon->count] =
              interpolate (&whole.corners[inner], &whole.corners[outer],
                           distances[inner] / (distances[inner] - distances[outer]));
          polygon->corners[polygon->count++].at[value] = limit;
        }
    }
}

static void
clip_to_rect (Polygon *polygon, WgRect rect)
{
  clip (polygon, X, 1, rect.x);
  clip (polygon, X, -1, rect.x + rect.width);
  clip (polygon, Y, 1, rect.y);
  clip (polygon, Y, -1, rect.y + rect.height);
}

/* Cuts away what is nearer than the near plane, and puts the rest on screen. */
static gboolean
project (Polygon *polygon)
{
  double sum = 0;

  for (int i = 0; i < polygon->count; i++)
    for (int value = X; value <= V; value++)
      sum += polygon->corners[i].at[value];
  if (!isfinite (sum))
    return FALSE;

  clip (polygon, Z, 1, 0);
  for (Corner *corner = polygon->corners; corner < polygon->corners + polygon->count; corner++)
    {
      double q = 1 / corner->at[W];

      if (!(q > 0 && isfinite (q)))
        return FALSE;
      for (int value = X; value <= V; value++)
        corner->at[value] = value == W ? q : corner->at[value] * q;
    }
  return polygon->count > 0;
}

static double
measure_area (const Corner *a, const Corner *b, const Corner *c)
{
  return (b->at[X] - a->at[X]) * (c->at[Y] - a->at[Y]) -
         (c->at[X] - a->at[X]) * (b->at[Y] - a->at[Y]);
}

/* Snapping decides coverage only: planes go through the corners as they really are. */
static void
set_plane (WgFacet *facet, int first, const Corner *const *corners, const double *values)
{
  const double *a = corners[0]->at, *b = corners[1]->at, *c = corners[2]->at, limit = 1 << 30;
  double area = measure_area (corners[0], corners[1], corners[2]);
  double across =
      ((values[1] - values[0]) * (c[Y] - a[Y]) - (values[2] - values[0]) * (b[Y] - a[Y])) / area;
  double down =
      ((values[2] - values[0]) * (b[X] - a[X]) - (values[1] - values[0]) * (c[X] - a[X])) / area;

  /* A sliver can be too steep for 32 bits, and is then flat. */
  if (!(fabs (across) < limit && fabs (down) < limit))
    across = down = 0;
  across = rint (across);
  down = rint (down);
  double start = values[0] + across * (facet->words[FACET_LEFT] + 0.5 - a[X]) +
                 down * (facet->words[FACET_TOP] + 0.5 - a[Y]);
  facet->words[first] = (gint64) fmax (-1e18, fmin (start, 1e18));
  facet->words[first + 1] = (gint64) across;
  facet->words[first + 2] = (gint64) down;
}

static void
set_texture_planes (WgFacet *facet, const Corner *const *corners, const WgPaint *paint)
{
  const int sides[] = { paint->image->width, paint->mip_height ?: paint->image->height };
  double texels[2][3], bases[2], span = 0, values[3], scale = 1 << PLANE_BITS;
  double most_q = fmax (corners[0]->at[W], fmax (corners[1]->at[W], corners[2]->at[W]));

  for (int axis = 0; axis < 2; axis++)
    {
      for (int i = 0; i < 3; i++)
        texels[axis][i] = corners[i]->at[U + axis] / corners[i]->at[W] * sides[axis] -
                          (paint->smooth && !paint->pure_corners ? 0.5 : 0);
      bases[axis] = floor (fmin (texels[axis][0], fmin (texels[axis][1], texels[axis][2])));
      for (int i = 0; i < 3; i++)
        span = fmax (span, texels[axis][i] - bases[axis]);

      double wrapped = fmod (bases[axis], sides[axis]);
      facet->words[FACET_BASE] |= (guint32) (wrapped < 0 ? wrapped + sides[axis] : wrapped)
                                  << 16 * axis;
    }

  int span_bits = CLAMP (ceil (log2 (fmax (span, 1))), 0, PLANE_BITS - TEXEL_BITS);
  facet->words[FACET_BITS] = span_bits + TEXEL_BITS;
  for (int axis = 0; axis < 2; axis++)
    {
      for (int i = 0; i < 3; i++)
        values[i] =
            ldexp (texels[axis][i] - bases[axis], -span_bits) * corners[i]->at[W] / most_q * scale;
      set_plane (facet, axis == 0 ? FACET_S : FACET_T, corners, values);
    }
  for (int i = 0; i < 3; i++)
    values[i] = corners[i]->at[W] / most_q * scale;
  if (values[0] != values[1] || values[0] != values[2])
    set_plane (facet, FACET_Q, corners, values);
}

/* FALSE if no pixel's centre can be inside. A centre on an edge belongs to one side only. */
static gboolean
set_edges (WgFacet *facet, const Corner *const *corners)
{
  gint64 x[3], y[3];

  for (int i = 0; i < 3; i++)
    {
      x[i] = llrint (corners[i]->at[X] * SUBPIXELS) - SUBPIXELS / 2;
      y[i] = llrint (corners[i]->at[Y] * SUBPIXELS) - SUBPIXELS / 2;
    }

  gint64 area = (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]),
         sign = area > 0 ? 1 : -1;
  gint64 left = (MIN (x[0], MIN (x[1], x[2])) + SUBPIXELS - 1) / SUBPIXELS,
         right = (MAX (x[0], MAX (x[1], x[2])) + SUBPIXELS) / SUBPIXELS;
  gint64 top = (MIN (y[0], MIN (y[1], y[2])) + SUBPIXELS - 1) / SUBPIXELS,
         bottom = (MAX (y[0], MAX (y[1], y[2])) + SUBPIXELS) / SUBPIXELS;
  if (area == 0 || right <= left || bottom <= top)
    return FALSE;

  *facet = (WgFacet){ { left, top, right - left, bottom - top } };
  for (int i = 0; i < 3; i++)
    {
      gint64 across = sign * (y[i] - y[(i + 1) % 3]), down = sign * (x[(i + 1) % 3] - x[i]);
      gboolean owned = across > 0 || (across == 0 && down > 0);

      facet->words[FACET_EDGE_0 + 3 * i] =
          across * (left * SUBPIXELS - x[i]) + down * (top * SUBPIXELS - y[i]) - !owned;
      facet->words[FACET_EDGE_0 + 3 * i + 1] = across * SUBPIXELS;
      facet->words[FACET_EDGE_0 + 3 * i + 2] = down * SUBPIXELS;
    }
  return TRUE;
}

static void
add_facet (WgFacets *facets, const Corner *const *corners)
{
  WgFacetBatch *batch = get_batch (facets);
  double values[3];
  WgFacet facet;

  if (!set_edges (&facet, corners))
    return;
  for (int i = 0; i < 3; i++)
    values[i] = corners[i]->at[Z] * (1 << PLANE_BITS);
  set_plane (&facet, FACET_DEPTH, corners, values);
  for (int channel = 0; channel < 3; channel++)
    {
      for (int i = 0; i < 3; i++)
        values[i] = (corners[i]->at[RED + channel] + 0.5) * (1 << SHADE_BITS);
      set_plane (&facet, FACET_RED + 3 * channel, corners, values);
    }
  if (batch->paint.image != NULL)
    set_texture_planes (&facet, corners, &batch->paint);
  wg_facets_add_facet (facets, &facet, FALSE);
}

static void
add_polygon (WgFacets *facets, const Polygon *polygon)
{
  for (int y = 0; y < facets->area.height; y += REGION_SIDE)
    for (int x = 0; x < facets->area.width; x += REGION_SIDE)
      {
        Polygon piece;

        piece.count = polygon->count;
        memcpy (piece.corners, polygon->corners, polygon->count * sizeof (Corner));
        clip_to_rect (&piece, wg_rect_intersect (facets->area,
                                                 (WgRect){ facets->area.x + x, facets->area.y + y,
                                                           REGION_SIDE, REGION_SIDE }));
        for (int i = 2; i < piece.count; i++)
          add_facet (facets, (const Corner *[]){ &piece.corners[0], &piece.corners[i - 1],
                                                 &piece.corners[i] });
      }
}

static Corner
transform (const WgFacets *facets, const float *position, const float *uv, WgColour colour)
{
  Corner corner = { { [U] = uv[0], uv[1], WG_RED (colour), WG_GREEN (colour), WG_BLUE (colour) } };

  wg_projection_apply (&facets->projection, position, corner.at);
  return corner;
}

void
wg_facets_add_triangle (WgFacets *facets, const WgFacetVertex corners[3])
{
  Polygon polygon;
  double area = 0;

  polygon.count = 3;
  for (int i = 0; i < 3; i++)
    polygon.corners[i] = transform (facets, corners[i].position, corners[i].uv, corners[i].colour);
  if (!project (&polygon))
    return;
  for (int i = 2; i < polygon.count; i++)
    area += measure_area (&polygon.corners[0], &polygon.corners[i - 1], &polygon.corners[i]);
  if (area < 0 || !get_batch (facets)->paint.cull)
    add_polygon (facets, &polygon);
}

static void
add_segment (WgFacets *facets, const Corner *from, const Corner *to, double side_x, double side_y)
{
  Polygon quad;

  quad.count = 4;
  for (int i = 0; i < 4; i++)
    {
      quad.corners[i] = i == 0 || i == 3 ? *from : *to;
      quad.corners[i].at[X] += i < 2 ? side_x : -side_x;
      quad.corners[i].at[Y] += i < 2 ? side_y : -side_y;
    }
  add_polygon (facets, &quad);
}

/* Clipping takes a line for a polygon of two corners, and lists a cut end twice. */
static void
drop_repeats (Polygon *line)
{
  for (int i = 1; i < line->count; i++)
    if (hypot (line->corners[i].at[X] - line->corners[0].at[X],
               line->corners[i].at[Y] - line->corners[0].at[Y]) >
        hypot (line->corners[1].at[X] - line->corners[0].at[X],
               line->corners[1].at[Y] - line->corners[0].at[Y]))
      line->corners[1] = line->corners[i];
  line->count = MIN (line->count, 2);
}

void
wg_facets_add_line (WgFacets *facets,
                    const float from[3],
                    const float to[3],
                    WgColour colour,
                    double width,
                    double lift)
{
  Polygon line;

  line.count = 2;
  line.corners[0] = transform (facets, from, (float[2]){ 0 }, colour);
  line.corners[1] = transform (facets, to, (float[2]){ 0 }, colour);
  if (!project (&line))
    return;
  clip_to_rect (&line, wg_rect_grow (facets->area, ceil (width)));
  drop_repeats (&line);
  if (line.count < 2)
    return;

  double dx = line.corners[1].at[X] - line.corners[0].at[X],
         dy = line.corners[1].at[Y] - line.corners[0].at[Y], length = hypot (dx, dy);
  int n_segments = length > 0 ? 1 + MIN (fabs (dx), fabs (dy)) / LONGEST_SEGMENT : 0;
  wg_facets_set_paint (facets, &(WgPaint){ NULL });
  for (int i = 0; i < 2; i++)
    line.corners[i].at[Z] = lift < 1 ? line.corners[i].at[Z] - lift : 0;
  for (int i = 0; i < n_segments; i++)
    {
      Corner start = interpolate (&line.corners[0], &line.corners[1], (double) i / n_segments);
      Corner end = interpolate (&line.corners[0], &line.corners[1], (i + 1.0) / n_segments);

      add_segment (facets, &start, &end, -dy / length * width / 2, dx / length * width / 2);
    }
}
