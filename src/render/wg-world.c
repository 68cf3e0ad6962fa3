#include "render/wg-world.h"

#include <math.h>

#define TINT_ALPHA 100
#define HIDDEN_TINT_ALPHA 36
#define HIDDEN_STROKE_ALPHA 90
#define TINT_LIFT 0.002F
#define N_PLANES 6
#define MOST_CORNERS (3 + 2 * N_PLANES)

WgWorld *
wg_world_new (
    WgRect area, const WgProjection *projection, WgModel *model, int reduction, WgColour background)
{
  g_return_val_if_fail (projection != NULL && model != NULL, NULL);

  WgWorld *world = g_new (WgWorld, 1);

  *world = (WgWorld){ area,
                      *projection,
                      MAX (reduction, 1),
                      background,
                      wg_model_ref (model),
                      g_array_new (FALSE, FALSE, sizeof (WgPass)),
                      g_ptr_array_new_with_free_func ((GDestroyNotify) wg_overlay_unref) };
  return world;
}

void
wg_world_free (WgWorld *world)
{
  g_return_if_fail (world != NULL);

  g_array_unref (world->passes);
  g_ptr_array_unref (world->overlays);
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
         a->fade_depth == b->fade_depth && a->gain == b->gain && a->lift == b->lift;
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

static WgColour
set_alpha (WgColour colour, guint alpha)
{
  return (colour & ~WG_OPAQUE) | WG_RGBA (0, 0, 0, alpha);
}

void
wg_world_add_overlay (WgWorld *world, WgOverlay *overlay, int scale)
{
  g_return_if_fail (world != NULL && overlay != NULL);

  guint n_strokes = overlay->strokes.mesh->triangles->len;

  g_ptr_array_add (world->overlays, wg_overlay_ref (overlay));
  for (int is_hidden = overlay->shows_through; is_hidden >= 0; is_hidden--)
    {
      WgPassFlags flags =
          WG_PASS_FRONTS | WG_PASS_BACKS | (is_hidden || overlay->is_on_top ? WG_PASS_ON_TOP : 0);
      WgPassStyle style = { .blend = WG_BLEND_ALPHA, .flags = flags, .lift = TINT_LIFT };

      for (guint i = 0; !overlay->only_outlines && i < overlay->tints->len; i++)
        {
          const WgTint *tint = &g_array_index (overlay->tints, WgTint, i);

          style.colour = set_alpha (tint->colour, is_hidden ? HIDDEN_TINT_ALPHA : TINT_ALPHA);
          wg_world_add_pass (world, &style,
                             (WgTriangleRange){ tint->part, tint->first, tint->count },
                             world->area);
        }
      style = (WgPassStyle){
        .colour = set_alpha (WG_RGB (255, 255, 255), is_hidden ? HIDDEN_STROKE_ALPHA : 255),
        .blend = WG_BLEND_ALPHA,
        .flags = flags | WG_PASS_STROKES | WG_PASS_VERTEX_COLOURS,
        .mapping = { scale, scale },
        .lift = WG_OVERLAY_LIFT,
      };
      if (n_strokes > 0)
        wg_world_add_pass (world, &style, (WgTriangleRange){ &overlay->strokes, 0, n_strokes },
                           world->area);
    }
}

WgProjection
wg_world_get_projection (const WgWorld *world, const WgPass *pass)
{
  WgProjection lifted = wg_projection_lift (
      pass->style.flags & WG_PASS_FROM_SKY ? &world->sky_projection : &world->projection,
      pass->style.lift);

  return wg_projection_transform (&lifted, &pass->range.part->transform);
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
