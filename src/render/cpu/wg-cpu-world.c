#include "render/cpu/wg-cpu-world.h"

#include "base/wg-parallel.h"

#define BAND_ROWS 32
/* So many are set up and drawn at a time, which bounds the memory that a frame takes. */
#define TRIANGLES_AT_ONCE 65536
#define MIP_BIAS (-0.5F)
#define LINE_REACH 0.75F
#define DENSEST_GRID 0.125F
/* The sky is drawn so much less near, which puts it behind all else and costs a float no digit. */
#define SKY_NEARNESS 0x1p-40F
#define WIRE_SHADE 0.125F

typedef float Colour __attribute__ ((vector_size (16)));

/* Anything that is linear over the screen is the dot product of a vector with (x, y, 1). */
typedef struct
{
  const WgPass *pass;
  guint index;
  WgRect box;
  WgVector weights[3]; /* each corner's share, over depth */
  WgVector nearness;   /* from 0 at the far plane to 1 at the near one */
} Triangle;

typedef struct
{
  const WgWorld *world;
  GArray *triangles;
  WgImage *picture;
  float *nearness;
  guint8 *is_sky;
} Job;

enum
{
  S,
  T,
  LIGHT_X,
  LIGHT_Y,
  EDGE,       /* one of these three falls to 0 along each edge that a wireframe shows */
  RED = EDGE, /* a wireframe has no colours, so they share their places */
  N_VALUES = EDGE + 3
};

typedef struct
{
  float values[N_VALUES], across[N_VALUES], down[N_VALUES];
  float depth;
} Fragment;

static inline Colour
unpack (WgColour colour)
{
  return (Colour){ WG_RED (colour), WG_GREEN (colour), WG_BLUE (colour), WG_ALPHA (colour) };
}

static inline int
to_byte (float value)
{
  return value < 255 ? (int) (value + 0.5F) : 255;
}

static inline int
fit (int texel, int size, gboolean repeat)
{
  if (texel >= 0 && texel < size)
    return texel;
  return repeat ? (texel % size + size) % size : CLAMP (texel, 0, size - 1);
}

static inline Colour
filter (const WgImage *image, float u, float v, gboolean repeat)
{
  if (!(fabsf (u) + fabsf (v) < 1e9F))
    u = v = 0;

  int x = (int) floorf (u - 0.5F), y = (int) floorf (v - 0.5F), x0 = fit (x, image->width, repeat),
      x1 = fit (x + 1, image->width, repeat);
  const WgColour *upper = image->colours + (gsize) fit (y, image->height, repeat) * image->width,
                 *lower =
                     image->colours + (gsize) fit (y + 1, image->height, repeat) * image->width;
  float right = u - 0.5F - x, below = v - 0.5F - y;

  return (unpack (upper[x0]) * (1 - right) + unpack (upper[x1]) * right) * (1 - below) +
         (unpack (lower[x0]) * (1 - right) + unpack (lower[x1]) * right) * below;
}

static Colour
sample (const WgPassStyle *style, const Fragment *at)
{
  const WgImage *image = style->image;
  float ux = at->across[S] * image->width, vx = at->across[T] * image->height,
        uy = at->down[S] * image->width, vy = at->down[T] * image->height;
  float level = log2f (MAX (ux * ux + vx * vx, uy * uy + vy * vy)) / 2 + MIP_BIAS + 0.5F;

  if (style->mips != NULL)
    image = style->mips->pdata[level > 0 ? (guint) MIN (level, style->mips->len - 1) : 0];

  float u = at->values[S] * image->width, v = at->values[T] * image->height;
  if ((style->flags & WG_PASS_LEGIBLE) && ux * vy < vx * uy)
    u = -u;
  return style->flags & WG_PASS_NEAREST ? filter (image, floorf (u) + 0.5F, floorf (v) + 0.5F, TRUE)
                                        : filter (image, u, v, TRUE);
}

static float
get_pace (const Fragment *at, int value)
{
  return fabsf (at->across[value]) + fabsf (at->down[value]);
}

static gboolean
is_on_grid (const Fragment *at, int value)
{
  return fabsf (at->values[value] - rintf (at->values[value])) <
             LINE_REACH * get_pace (at, value) &&
         get_pace (at, value) < DENSEST_GRID;
}

static gboolean
is_on_edge (const Fragment *at)
{
  for (int i = EDGE; i < N_VALUES; i++)
    if (at->values[i] < LINE_REACH * get_pace (at, i))
      return TRUE;
  return FALSE;
}

/* Does the arithmetic of world.frag and of GL's blending. Returns FALSE for a fragment that is
 * discarded. */
static gboolean
shade (const WgPassStyle *style, const Fragment *at, WgColour *pixel)
{
  if (((style->flags & WG_PASS_GRID) && !is_on_grid (at, S) && !is_on_grid (at, T)) ||
      (style->fade_depth > 0 && at->depth >= style->fade_depth))
    return FALSE;

  Colour source = style->image != NULL ? sample (style, at) : unpack (style->colour),
         frame = unpack (*pixel);
  if ((style->flags & WG_PASS_MASKED) && style->image != NULL && source[3] < 127.5F)
    return FALSE;
  if (style->image != NULL && style->colour != WG_RGB (255, 255, 255))
    source *= unpack (style->colour) / 255;
  if (style->flags & WG_PASS_VERTEX_COLOURS)
    source *= (Colour){ at->values[RED], at->values[RED + 1], at->values[RED + 2], 255 } / 255;
  if ((style->flags & WG_PASS_WIRE) && !is_on_edge (at))
    source *= WIRE_SHADE;

  float alpha = source[3] / 255;
  if (style->gain > 0)
    source *= style->gain;
  if (style->flags & WG_PASS_LIGHT_ALONE)
    source = (Colour){ 127.5F, 127.5F, 127.5F };
  if (style->light != NULL)
    source *= filter (style->light, at->values[LIGHT_X], at->values[LIGHT_Y], FALSE) * (2.0F / 255);
  for (int i = 0; i < 3; i++)
    source[i] = MIN (source[i], 255);
  if (style->fade_depth > 0)
    source = 128 + (source - 128) *
                       (fminf (rintf (100 * (style->fade_depth / at->depth - 1)), 255) / 255);
  if (style->blend == WG_BLEND_TRANSLUCENT)
    source += frame * (1 - source / 255);
  else if (style->blend == WG_BLEND_MODULATE)
    source *= frame * (2.0F / 255);
  else if (style->blend == WG_BLEND_ALPHA)
    source = frame + (source - frame) * alpha;
  else if (style->blend == WG_BLEND_ADD)
    source += frame;
  *pixel = WG_RGB (to_byte (source[0]), to_byte (source[1]), to_byte (source[2]));
  return TRUE;
}

static void
find_planes (const Triangle *triangle, WgVector planes[N_VALUES])
{
  const WgPassStyle *style = &triangle->pass->style;
  const WgMesh *mesh = triangle->pass->range.part->mesh;
  guint inner_edges = wg_mesh_get_info (mesh, triangle->index).inner_edges;

  for (int corner = 0; corner < 3; corner++)
    {
      WgVertex vertex =
          wg_mesh_get_vertex (mesh, wg_mesh_get_corner (mesh, triangle->index, corner));
      const float *uv = style->flags & WG_PASS_LAYER_UV ? vertex.layer_uv : vertex.uv;
      float values[N_VALUES] = { uv[0] * style->mapping[0] + style->mapping[2],
                                 uv[1] * style->mapping[1] + style->mapping[3], vertex.light_uv[0],
                                 vertex.light_uv[1] };

      for (int i = 0; i < 3; i++)
        values[EDGE + i] = style->flags & WG_PASS_WIRE ? i == corner || (inner_edges & 1U << i)
                                                       : vertex.colour >> 8 * i & 255;
      for (int i = 0; i < N_VALUES; i++)
        planes[i] = wg_vector_add_scaled (planes[i], triangle->weights[corner], values[i]);
    }
}

/* A pixel right on a shared edge goes to one of the two triangles. */
static inline gboolean
is_inside (WgVector weight, WgVector pixel)
{
  double share = wg_vector_dot (weight, pixel);

  return share > 0 || (share == 0 && (weight.x > 0 || (weight.x == 0 && weight.y > 0)));
}

static void
fill_triangle (const Job *job, const Triangle *triangle, WgRect box)
{
  const WgPassStyle *style = &triangle->pass->style;
  const WgVector *weights = triangle->weights;
  WgVector planes[N_VALUES] = { 0 },
           sum = wg_vector_add (wg_vector_add (weights[0], weights[1]), weights[2]);
  int n_values = style->flags & (WG_PASS_WIRE | WG_PASS_VERTEX_COLOURS) ? N_VALUES : EDGE;
  float nearest = style->flags & WG_PASS_FROM_SKY ? SKY_NEARNESS : 1;
  Fragment at = { 0 };

  find_planes (triangle, planes);
  for (int y = box.y; y < box.y + box.height; y++)
    for (int x = box.x; x < box.x + box.width; x++)
      {
        WgVector pixel = { x + 0.5, y + 0.5, 1 };
        gsize index = (gsize) y * job->picture->width + x;
        float nearness = nearest * (float) wg_vector_dot (triangle->nearness, pixel);

        if ((nearness < job->nearness[index] && !(style->flags & WG_PASS_ON_TOP)) ||
            nearness > nearest || !is_inside (weights[0], pixel) ||
            !is_inside (weights[1], pixel) || !is_inside (weights[2], pixel) ||
            ((style->flags & WG_PASS_IN_SKY) && !job->is_sky[index]))
          continue;
        at.depth = 1 / wg_vector_dot (sum, pixel);
        for (int i = 0; i < n_values; i++)
          {
            at.values[i] = wg_vector_dot (planes[i], pixel) * at.depth;
            at.across[i] = (planes[i].x - at.values[i] * sum.x) * at.depth;
            at.down[i] = (planes[i].y - at.values[i] * sum.y) * at.depth;
          }
        if (((style->flags & WG_PASS_NO_COLOUR) ||
             shade (style, &at, &job->picture->colours[index])) &&
            (style->flags & WG_PASS_WRITES_DEPTH))
          job->nearness[index] = style->flags & WG_PASS_CLEARS_DEPTH ? 0 : nearness;
        if (style->flags & WG_PASS_OPENS_SKY)
          job->is_sky[index] = TRUE;
      }
}

static void
draw_band (guint index, gpointer data)
{
  const Job *job = data;
  WgRect band = { 0, index * BAND_ROWS, job->picture->width, BAND_ROWS };

  for (guint i = 0; i < job->triangles->len; i++)
    {
      const Triangle *triangle = &g_array_index (job->triangles, Triangle, i);
      WgRect box = wg_rect_intersect (triangle->box, band);

      if (box.width > 0 && box.height > 0)
        fill_triangle (job, triangle, box);
    }
}

/* Moves a corner of a stroke on screen, as world.vert does. */
static void
widen_stroke (const WgPass *pass, const WgProjection *projection, guint vertex, double at[4])
{
  WgVertex own = wg_mesh_get_vertex (pass->range.part->mesh, vertex);
  double there[4];

  wg_projection_apply (projection, own.normal, there);

  WgVector way = { there[0] * at[3] - at[0] * there[3], there[1] * at[3] - at[1] * there[3] };
  way = wg_vector_length (way) > 1e-6 ? wg_vector_unit (way) : (WgVector){ 1 };
  at[0] += (way.x * own.uv[0] - way.y * own.uv[1]) * pass->style.mapping[0] * at[3];
  at[1] += (way.y * own.uv[0] + way.x * own.uv[1]) * pass->style.mapping[1] * at[3];
}

/* In homogeneous coordinates, a triangle that reaches behind the eye needs no clipping. */
static void
add_triangle (const Job *job, const WgPass *pass, const WgProjection *projection, guint index)
{
  const WgWorld *world = job->world;
  Triangle triangle = { pass, index };
  double projected[3][4];
  WgVector corners[3];

  wg_world_project (projection, pass->range.part->mesh, index, projected);
  for (int i = 0; i < 3; i++)
    {
      double *at = projected[i];

      if (pass->style.flags & WG_PASS_STROKES)
        widen_stroke (pass, projection, wg_mesh_get_corner (pass->range.part->mesh, index, i), at);
      corners[i] = (WgVector){ (at[0] - world->area.x * at[3]) / world->reduction,
                               (at[1] - world->area.y * at[3]) / world->reduction, at[3] };
    }

  double volume = wg_vector_dot (corners[0], wg_vector_cross (corners[1], corners[2]));
  if (volume == 0 || !(pass->style.flags & (volume > 0 ? WG_PASS_BACKS : WG_PASS_FRONTS)))
    return;

  WgRect box = wg_rect_intersect (wg_world_find_box (world, projected, G_MAXFLOAT), pass->box);
  if (box.width <= 0 || box.height <= 0)
    return;
  triangle.box = wg_world_reduce (world, box);
  for (int i = 0; i < 3; i++)
    {
      triangle.weights[i] = wg_vector_scale (
          wg_vector_cross (corners[(i + 1) % 3], corners[(i + 2) % 3]), 1 / volume);
      triangle.nearness = wg_vector_add_scaled (triangle.nearness, triangle.weights[i],
                                                projected[i][3] - projected[i][2]);
    }
  g_array_append_val (job->triangles, triangle);
}

static void
flush (Job *job)
{
  wg_parallel_for ((job->picture->height + BAND_ROWS - 1) / BAND_ROWS, draw_band, job, NULL, NULL);
  g_array_set_size (job->triangles, 0);
}

WgImage *
wg_cpu_world_draw (const WgWorld *world)
{
  g_return_val_if_fail (world != NULL, NULL);

  WgRect size = wg_world_reduce (world, world->area);
  g_autoptr (GArray) triangles = g_array_new (FALSE, FALSE, sizeof (Triangle));
  g_autofree float *nearness = g_new0 (float, (gsize) size.width *size.height);
  g_autofree guint8 *is_sky = g_malloc0_n (size.width, size.height);
  Job job = { world, triangles, wg_image_new_rgba (size.width, size.height), nearness, is_sky };

  for (gsize i = 0; i < (gsize) size.width * size.height; i++)
    job.picture->colours[i] = world->background;
  for (guint i = 0; i < world->passes->len; i++)
    {
      const WgPass *pass = &g_array_index (world->passes, WgPass, i);
      WgProjection projection = wg_world_get_projection (world, pass);

      for (guint j = 0; j < pass->range.count; j++)
        {
          add_triangle (&job, pass, &projection, pass->range.first + j);
          if (triangles->len == TRIANGLES_AT_ONCE)
            flush (&job);
        }
    }
  flush (&job);
  return job.picture;
}

void
wg_cpu_world_copy (WgImage *target, WgRect area, const WgWorld *world, const WgImage *picture)
{
  for (int y = area.y; y < area.y + area.height; y++)
    {
      const WgColour *row =
          picture->colours + (gsize) ((y - world->area.y) / world->reduction) * picture->width;

      for (int x = area.x; x < area.x + area.width; x++)
        target->colours[(gsize) y * target->width + x] =
            row[(x - world->area.x) / world->reduction];
    }
}
