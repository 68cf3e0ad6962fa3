#include "scenes/nova/wg-solid.h"

#include "model/wg-vector.h"

#define ROUND_SIDES 16
#define PLATFORM_SIDES 32
#define ROUND_PLATFORM WG_NOVA_UNKNOWN

/* Corners are the signs of x, y and z. A coordinate of the image follows an axis from -1 to 1, or
 * in lower case from 1 to -1; "*" puts the apex of the triangle at the middle of the last row. */
typedef struct
{
  WgNovaType type;
  int face;
  const char *axes;
  const char *corners;
} Part;

static const Part parts[] = {
  { WG_NOVA_CUBE, 0, "ZY", "++- +-+ +-- ++- +++ +-+" },
  { WG_NOVA_CUBE, 1, "ZY", "-++ --- --+ -++ -+- ---" },
  { WG_NOVA_CUBE, 2, "XZ", "-+- +++ ++- -+- -++ +++" },
  { WG_NOVA_CUBE, 3, "XZ", "+-- --+ --- +-- +-+ --+" },
  { WG_NOVA_CUBE, 4, "XY", "+++ --+ +-+ +++ -++ --+" },
  { WG_NOVA_CUBE, 5, "XY", "-+- +-- --- -+- ++- +--" },
  { WG_NOVA_RAMP, 0, "XZ", "--+ --- +-- --+ +-- +-+" },
  { WG_NOVA_RAMP, 0, "ZX", "--+ +++ ++- --+ ++- ---" },
  { WG_NOVA_RAMP, 0, "ZY", "+-+ +-- ++- +-+ ++- +++" },
  { WG_NOVA_RAMP, 0, "XY", "--+ +-+ +++ --- ++- +--" },
  { WG_NOVA_PYRAMID, 0, "XZ", "--- +-- +-+ --- +-+ --+" },
  { WG_NOVA_PYRAMID, 0, "*", "--- 0+0 +-- +-- 0+0 +-+ +-+ 0+0 --+ --+ 0+0 ---" },
  { WG_NOVA_FLAT_PICTURE, 0, "Xy", "--0 +-0 ++0 --0 ++0 -+0 --0 ++0 +-0 --0 -+0 ++0" },
  { WG_NOVA_PLATFORM, 0, "XZ", "+0+ -0- -0+ +0+ +0- -0-" },
  { WG_NOVA_LIGHT, 0, "*", "+00 0+0 00+ 00+ 0+0 -00 -00 0+0 00- 00- 0+0 +00" },
  { WG_NOVA_LIGHT, 0, "*", "00+ 0-0 +00 -00 0-0 00+ 00- 0-0 -00 +00 0-0 00-" },
  { WG_NOVA_CAMERA, 0, "*", "+-- -00 ++- ++- -00 +++ +++ -00 +-+ +-+ -00 +--" },
  { WG_NOVA_CAMERA, 0, "ZY", "++- +-+ +-- ++- +++ +-+" },
};

WgSolid *
wg_solid_new (void)
{
  WgSolid *solid = g_atomic_rc_box_new0 (WgSolid);

  solid->triangles = g_array_new (FALSE, FALSE, sizeof (WgSolidTriangle));
  return solid;
}

WgSolid *
wg_solid_ref (WgSolid *solid)
{
  g_return_val_if_fail (solid != NULL, NULL);

  return g_atomic_rc_box_acquire (solid);
}

static void
solid_clear (gpointer data)
{
  g_array_unref (((WgSolid *) data)->triangles);
}

void
wg_solid_unref (WgSolid *solid)
{
  g_return_if_fail (solid != NULL);

  g_atomic_rc_box_release_full (solid, solid_clear);
}

const WgSolidTriangle *
wg_solid_get_triangle (const WgSolid *solid, guint index)
{
  g_return_val_if_fail (solid != NULL, NULL);

  return &g_array_index (solid->triangles, WgSolidTriangle, index);
}

void
wg_solid_flatten (WgSolidCorner *corners, guint count)
{
  WgVector first = wg_vector (corners[0].position);
  WgVector normal = wg_vector_unit (
      wg_vector_cross (wg_vector_subtract (wg_vector (corners[1].position), first),
                       wg_vector_subtract (wg_vector (corners[2].position), first)));

  for (guint i = 0; i < count; i++)
    memcpy (corners[i].normal, (float[3]){ normal.x, normal.y, normal.z },
            sizeof corners[i].normal);
}

void
wg_solid_add_triangle (WgSolid *solid, const WgSolidTriangle *triangle)
{
  for (int i = 0; i < 9; i++)
    {
      float at = triangle->corners[i / 3].position[i % 3];

      solid->mins[i % 3] = MIN (solid->mins[i % 3], at);
      solid->maxs[i % 3] = MAX (solid->maxs[i % 3], at);
    }
  g_array_append_vals (solid->triangles, triangle, 1);
}

/* With `axes`, the corners' own UVs are replaced. */
static void
add_triangle (WgSolid *solid, WgSolidTriangle triangle, const char *axes)
{
  wg_solid_flatten (triangle.corners, 3);
  for (int i = 0; i < 3; i++)
    {
      WgSolidCorner *corner = &triangle.corners[i];

      for (int j = 0; j < 2 && axes != NULL; j++)
        if (*axes == '*')
          corner->uv[j] = j == 0 ? i / 2.0F : i == 1;
        else
          corner->uv[j] = (1 + corner->position[g_ascii_toupper (axes[j]) - 'X'] *
                                   (g_ascii_isupper (axes[j]) ? 1 : -1)) /
                          2;
    }
  wg_solid_add_triangle (solid, &triangle);
}

static void
add_part (WgSolid *solid, const Part *part)
{
  for (gsize at = 0; at < strlen (part->corners); at += strlen ("--- --- --- "))
    {
      WgSolidTriangle triangle = { .face = part->face };

      for (int i = 0; i < 9; i++)
        {
          char sign = part->corners[at + i + i / 3];

          triangle.corners[i / 3].position[i % 3] = (sign == '+') - (sign == '-');
        }
      add_triangle (solid, triangle, part->axes);
    }
}

/* Its UV is that of a cylinder's side. Both ends of the ring are the very same point. */
static WgSolidCorner
on_ring (int step, int steps, float y)
{
  double angle = 2 * G_PI * (step % steps) / steps;

  return (WgSolidCorner){ { cos (angle), y, sin (angle) }, { (float) step / steps, (1 - y) / 2 } };
}

static void
add_round (WgSolid *solid, gboolean is_cone)
{
  for (int k = 0; k < ROUND_SIDES; k++)
    {
      WgSolidCorner low = on_ring (k, ROUND_SIDES, -1), next_low = on_ring (k + 1, ROUND_SIDES, -1),
                    high = on_ring (k, ROUND_SIDES, 1), next_high = on_ring (k + 1, ROUND_SIDES, 1),
                    top = { { 0, 1, 0 }, { (k + 0.5F) / ROUND_SIDES, 0 } };

      add_triangle (solid, (WgSolidTriangle){ { low, is_cone ? top : next_high, next_low } }, NULL);
      if (!is_cone)
        {
          add_triangle (solid, (WgSolidTriangle){ { low, high, next_high } }, NULL);
          add_triangle (solid, (WgSolidTriangle){ { top, next_high, high } }, "XZ");
        }
      add_triangle (solid, (WgSolidTriangle){ { { { 0, -1, 0 } }, low, next_low } }, "XZ");
    }
}

static WgSolid *
make_shape (WgNovaType type)
{
  WgSolid *solid = wg_solid_new ();

  solid->has_uvs = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i].type == type)
      add_part (solid, &parts[i]);
  if (type == WG_NOVA_CYLINDER || type == WG_NOVA_CONE)
    add_round (solid, type == WG_NOVA_CONE);
  for (int k = 0; k < PLATFORM_SIDES && type == ROUND_PLATFORM; k++)
    add_triangle (
        solid,
        (WgSolidTriangle){
            { { { 0 } }, on_ring (k + 1, PLATFORM_SIDES, 0), on_ring (k, PLATFORM_SIDES, 0) } },
        "XZ");
  return solid;
}

const WgSolid *
wg_solid_get_shape (const WgNovaObject *object)
{
  g_return_val_if_fail (object != NULL, NULL);

  static WgSolid *shapes[ROUND_PLATFORM + 1];
  WgNovaType type = object->is_round ? ROUND_PLATFORM : object->type;

  if (type == WG_NOVA_SPHERE || type == WG_NOVA_MESH || object->type == WG_NOVA_UNKNOWN)
    return NULL;
  if (g_once_init_enter (&shapes[type]))
    g_once_init_leave (&shapes[type], make_shape (type));
  return shapes[type];
}
