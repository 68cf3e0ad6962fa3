#include "render/wg-world.h"

#include <math.h>

#define N_PLANES 6
#define MOST_CORNERS (3 + 2 * N_PLANES)

WgWorld *
wg_world_new (
    WgRect area, const WgProjection *projection, WgModel *model, int reduction, WgColour background)
{
  g_return_val_if_fail (projection != NULL && model != NULL, NULL);

  WgWorld *world = g_new (WgWorld, 1);

  *world =
      (WgWorld){ area,       *projection,          MAX (reduction, 1),
                 background, wg_model_ref (model), g_array_new (FALSE, FALSE, sizeof (WgPass)) };
  return world;
}

void
wg_world_free (WgWorld *world)
{
  g_return_if_fail (world != NULL);

  g_array_unref (world->passes);
  wg_model_unref (world->model);
  g_free (world);
}

static gboolean
is_same_style (const WgPassStyle *a, const WgPassStyle *b)
{
  for (int i = 0; i < 4; i++)
    if (a->mapping[i] != b->mapping[i])
      return FALSE;
  return a->image == b->image && a->mips == b->mips && a->light == b->light &&
         a->colour == b->colour && a->blend == b->blend && a->flags == b->flags &&
         a->fade_depth == b->fade_depth;
}

void
wg_world_add_pass (WgWorld *world, const WgPassStyle *style, WgTriangleRange range, WgRect box)
{
  WgPass *last = world->passes->len > 0
                     ? &g_array_index (world->passes, WgPass, world->passes->len - 1)
                     : NULL;

  if (box.width <= 0 || box.height <= 0)
    return;
  if (last != NULL && last->range.part == range.part &&
      last->range.first + last->range.count == range.first && is_same_style (&last->style, style))
    {
      last->range.count += range.count;
      last->box = wg_rect_unite (last->box, box);
    }
  else
    g_array_append_vals (world->passes, (&(WgPass){ *style, range, box }), 1);
}

void
wg_world_project (const WgProjection *projection,
                  const WgMesh *mesh,
                  guint triangle,
                  double corners[3][4])
{
  for (int i = 0; i < 3; i++)
    wg_projection_apply (projection, wg_mesh_get_corner_position (mesh, triangle, i), corners[i]);
}

static double
measure (const double plane[5], const double at[4])
{
  return plane[0] * at[0] + plane[1] * at[1] + plane[2] * at[2] + plane[3] * at[3] + plane[4];
}

static int
clip (const double plane[5], double from[][4], int count, double to[][4])
{
  int kept = 0;

  for (int i = 0; i < count && kept + 2 <= MOST_CORNERS; i++)
    {
      const double *a = from[i], *b = from[(i + 1) % count];
      double here = measure (plane, a), there = measure (plane, b);

      if (here >= 0)
        memcpy (to[kept++], a, sizeof to[0]);
      if ((here >= 0) == (there >= 0))
        continue;
      for (int axis = 0; axis < 4; axis++)
        to[kept][axis] = a[axis] + (b[axis] - a[axis]) * here / (here - there);
      kept++;
    }
  return kept;
}

WgRect
wg_world_find_box (const WgWorld *world, const double corners[3][4], double depth)
{
  WgRect area = world->area;
  const double planes[N_PLANES][5] = { { 0, 0, 0, -1, depth }, { 0, 0, 1, 0 },
                                       { 1, 0, 0, -area.x },   { -1, 0, 0, area.x + area.width },
                                       { 0, 1, 0, -area.y },   { 0, -1, 0, area.y + area.height } };
  double least[] = { INFINITY, INFINITY }, most[] = { -INFINITY, -INFINITY },
         clipped[2][MOST_CORNERS][4];
  int count = 3;

  memcpy (clipped[0], corners, 3 * sizeof corners[0]);
  for (int i = 0; i < N_PLANES; i++)
    count = clip (planes[i], clipped[i % 2], count, clipped[1 - i % 2]);
  for (int i = 0; i < 2 * count; i++)
    {
      double at = clipped[0][i / 2][i % 2] / clipped[0][i / 2][3];

      least[i % 2] = MIN (at, least[i % 2]);
      most[i % 2] = MAX (at, most[i % 2]);
    }
  if (!(most[0] >= least[0] && most[0] - least[0] + most[1] - least[1] < G_MAXINT16 * 4))
    return (WgRect){ 0 };
  return wg_rect_intersect (
      area, (WgRect){ least[0] - 1, least[1] - 1, most[0] - least[0] + 3, most[1] - least[1] + 3 });
}

WgRect
wg_world_reduce (const WgWorld *world, WgRect area)
{
  int by = world->reduction, left = area.x - world->area.x, top = area.y - world->area.y;

  return (WgRect){ left / by, top / by, (left + area.width + by - 1) / by - left / by,
                   (top + area.height + by - 1) / by - top / by };
}
