#include "render/wg-world.h"

#include <math.h>

#define N_PLANES 6
#define MOST_CORNERS (3 + 2 * N_PLANES)

WgGeometry *
wg_geometry_new (void)
{
  static int last_id;
  WgGeometry *geometry = g_atomic_rc_box_new (WgGeometry);

  *geometry = (WgGeometry){ g_atomic_int_add (&last_id, 1) + 1,
                            g_array_new (FALSE, FALSE, sizeof (WgWorldVertex)) };
  return geometry;
}

WgGeometry *
wg_geometry_ref (WgGeometry *geometry)
{
  return g_atomic_rc_box_acquire (geometry);
}

static void
geometry_clear (gpointer data)
{
  g_array_unref (((WgGeometry *) data)->vertices);
}

void
wg_geometry_unref (WgGeometry *geometry)
{
  g_atomic_rc_box_release_full (geometry, geometry_clear);
}

static void
pass_clear (gpointer data)
{
  WgPass *pass = data;

  g_clear_pointer (&pass->style.mips, g_ptr_array_unref);
  g_clear_pointer (&pass->style.light, wg_image_unref);
}

WgWorld *
wg_world_new (WgRect area,
              const WgProjection *projection,
              WgGeometry *geometry,
              int reduction,
              WgColour background)
{
  WgWorld *world = g_new (WgWorld, 1);

  *world = (WgWorld){ area,
                      *projection,
                      MAX (reduction, 1),
                      background,
                      wg_geometry_ref (geometry),
                      g_array_new (FALSE, FALSE, sizeof (WgPass)) };
  g_array_set_clear_func (world->passes, pass_clear);
  return world;
}

void
wg_world_free (WgWorld *world)
{
  g_array_unref (world->passes);
  wg_geometry_unref (world->geometry);
  g_free (world);
}

static gboolean
is_same_style (const WgPassStyle *a, const WgPassStyle *b)
{
  for (int i = 0; i < 4; i++)
    if (a->mapping[i] != b->mapping[i])
      return FALSE;
  return a->mips == b->mips && a->light == b->light && a->colour == b->colour &&
         a->blend == b->blend && a->flags == b->flags && a->limit == b->limit;
}

void
wg_world_add_pass (WgWorld *world, const WgPassStyle *style, guint first, guint count, WgRect box)
{
  WgPass *last = world->passes->len > 0
                     ? &g_array_index (world->passes, WgPass, world->passes->len - 1)
                     : NULL;

  if (box.width <= 0 || box.height <= 0)
    return;
  if (last != NULL && last->first + last->count == first && is_same_style (&last->style, style))
    {
      last->count += count;
      last->box = wg_rect_unite (last->box, box);
      return;
    }
  if (style->mips != NULL)
    g_ptr_array_ref (style->mips);
  if (style->light != NULL)
    wg_image_ref (style->light);
  g_array_append_vals (world->passes, (&(WgPass){ *style, first, count, box }), 1);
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
wg_world_find_box (const WgWorld *world, guint first, guint count, double depth)
{
  WgRect area = world->area;
  const double planes[N_PLANES][5] = { { 0, 0, 0, -1, depth }, { 0, 0, 1, 0 },
                                       { 1, 0, 0, -area.x },   { -1, 0, 0, area.x + area.width },
                                       { 0, 1, 0, -area.y },   { 0, -1, 0, area.y + area.height } };
  double least[] = { INFINITY, INFINITY }, most[] = { -INFINITY, -INFINITY },
         corners[2][MOST_CORNERS][4];

  for (guint vertex = first; vertex < first + count; vertex += 3)
    {
      int n_corners = 3;

      for (int i = 0; i < 3; i++)
        wg_projection_apply (
            &world->projection,
            g_array_index (world->geometry->vertices, WgWorldVertex, vertex + i).position,
            corners[0][i]);
      for (int i = 0; i < N_PLANES; i++)
        n_corners = clip (planes[i], corners[i % 2], n_corners, corners[1 - i % 2]);
      for (int i = 0; i < 2 * n_corners; i++)
        {
          least[i % 2] = fmin (least[i % 2], corners[0][i / 2][i % 2] / corners[0][i / 2][3]);
          most[i % 2] = fmax (most[i % 2], corners[0][i / 2][i % 2] / corners[0][i / 2][3]);
        }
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
