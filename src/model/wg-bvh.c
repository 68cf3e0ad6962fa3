#include "model/wg-bvh.h"

#define AXIS_BITS 10
#define N_CELLS (1 << AXIS_BITS)

static const WgBvhBox empty = { { INFINITY, INFINITY, INFINITY },
                                { -INFINITY, -INFINITY, -INFINITY } };

/* Puts two zeros between each two bits. */
static guint32
spread_bits (guint32 bits)
{
  bits = (bits | bits << 16) & 0x030000FF;
  bits = (bits | bits << 8) & 0x0300F00F;
  bits = (bits | bits << 4) & 0x030C30C3;
  return (bits | bits << 2) & 0x09249249;
}

/* The cells are cubes, so that a flat map is not sorted by the small differences in its height. */
static void
find_codes (const WgMesh *mesh, guint32 *codes)
{
  WgVector size = wg_vector_subtract (mesh->bounds.maxs, mesh->bounds.mins);
  const double least[] = { mesh->bounds.mins.x, mesh->bounds.mins.y, mesh->bounds.mins.z };
  double scale = N_CELLS / fmax (size.x, fmax (size.y, size.z));

  for (guint i = 0; i < mesh->triangles->len; i++)
    {
      const float *a = wg_mesh_get_corner_position (mesh, i, 0),
                  *b = wg_mesh_get_corner_position (mesh, i, 1),
                  *c = wg_mesh_get_corner_position (mesh, i, 2);

      codes[i] = 0;
      for (int axis = 0; axis < 3; axis++)
        {
          double cell = ((a[axis] + b[axis] + c[axis]) * (1.0 / 3) - least[axis]) * scale;

          codes[i] |= spread_bits (cell > 0 ? (guint32) MIN (cell, N_CELLS - 1) : 0) << axis;
        }
    }
}

/* One pass of a radix sort. Without `from`, the triangles are taken in their own order. */
static void
sort_by_digit (const guint32 *codes, guint count, int digit, const guint32 *from, guint32 *to)
{
  guint starts[N_CELLS + 1] = { 0 };
  int shift = digit * AXIS_BITS;

  for (guint i = 0; i < count; i++)
    starts[(codes[i] >> shift) % N_CELLS + 1]++;
  for (int i = 1; i < N_CELLS; i++)
    starts[i] += starts[i - 1];
  for (guint i = 0; i < count; i++)
    {
      guint32 triangle = from != NULL ? from[i] : i;

      to[starts[(codes[triangle] >> shift) % N_CELLS]++] = triangle;
    }
}

static void
sort_triangles (const WgMesh *mesh, guint32 *order)
{
  guint count = mesh->triangles->len;
  g_autofree guint32 *codes = g_new0 (guint32, count), *spare = g_new0 (guint32, count);

  find_codes (mesh, codes);
  sort_by_digit (codes, count, 0, NULL, order);
  sort_by_digit (codes, count, 1, order, spare);
  sort_by_digit (codes, count, 2, spare, order);
}

static inline void
widen (WgBvhBox *box, const float mins[3], const float maxs[3])
{
  for (int axis = 0; axis < 3; axis++)
    {
      box->mins[axis] = MIN (mins[axis], box->mins[axis]);
      box->maxs[axis] = MAX (maxs[axis], box->maxs[axis]);
    }
}

static void
fill_boxes (const WgMesh *mesh, WgBvh *bvh)
{
  for (int level = 0; level < bvh->n_levels; level++)
    for (guint i = 0; i < bvh->counts[level]; i++)
      bvh->boxes[level][i] = empty;

  for (guint i = 0; i < mesh->triangles->len; i++)
    for (int corner = 0; corner < 3; corner++)
      {
        const float *at = wg_mesh_get_corner_position (mesh, bvh->order[i], corner);

        /* No ray meets a triangle with such a corner, and it would spoil the boxes above it. */
        if (isfinite ((double) at[0] + at[1] + at[2]))
          widen (&bvh->boxes[0][i / WG_BVH_BRANCHES], at, at);
      }
  for (int level = 1; level < bvh->n_levels; level++)
    for (guint i = 0; i < bvh->counts[level - 1]; i++)
      widen (&bvh->boxes[level][i / WG_BVH_BRANCHES], bvh->boxes[level - 1][i].mins,
             bvh->boxes[level - 1][i].maxs);
}

/* It is one block of memory, so that the mesh can free it without knowing what it is. */
static WgBvh *
build (const WgMesh *mesh)
{
  guint count = mesh->triangles->len;
  WgBvh layout = { NULL };
  gsize n_boxes = 0;

  for (guint below = count; below > 1 || (below == 1 && layout.n_levels == 0); n_boxes += below)
    below = layout.counts[layout.n_levels++] = (below - 1) / WG_BVH_BRANCHES + 1;

  WgBvh *bvh = g_malloc0 (sizeof (WgBvh) + n_boxes * sizeof (WgBvhBox) + count * sizeof (guint32));
  WgBvhBox *next = (WgBvhBox *) (bvh + 1);

  *bvh = layout;
  for (int level = 0; level < bvh->n_levels; next += bvh->counts[level++])
    bvh->boxes[level] = next;
  bvh->order = (guint32 *) next;
  sort_triangles (mesh, bvh->order);
  fill_boxes (mesh, bvh);
  return bvh;
}

const WgBvh *
wg_mesh_get_bvh (WgMesh *mesh)
{
  g_return_val_if_fail (mesh != NULL, NULL);

  if (g_once_init_enter (&mesh->bvh))
    g_once_init_leave (&mesh->bvh, build (mesh));
  return mesh->bvh;
}
