#include "scenes/nova/wg-nova-shapes.h"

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

typedef struct
{
  WgVertex corners[3];
  int face;
} Triangle;

int
wg_nova_shape_count_faces (WgNovaType type)
{
  return type == WG_NOVA_CUBE ? 6 : 1;
}

void
wg_nova_flatten (WgVertex *corners, guint count)
{
  g_return_if_fail (corners != NULL && count >= 3);

  WgVector normal = wg_axes_find_normal (
      WG_AXES_Y_UP, (WgVector[]){ wg_vector (corners[0].position), wg_vector (corners[1].position),
                                  wg_vector (corners[2].position) });

  for (guint i = 0; i < count; i++)
    memcpy (corners[i].normal, (float[3]){ normal.x, normal.y, normal.z },
            sizeof corners[i].normal);
}

/* With `axes`, the corners' own UVs are replaced. */
static void
add_triangle (WgMesh *mesh, Triangle triangle, const char *axes)
{
  wg_nova_flatten (triangle.corners, 3);
  for (int i = 0; i < 3; i++)
    {
      WgVertex *corner = &triangle.corners[i];

      for (int j = 0; j < 2 && axes != NULL; j++)
        if (*axes == '*')
          corner->uv[j] = j == 0 ? i / 2.0F : i == 1;
        else
          corner->uv[j] = (1 + corner->position[g_ascii_toupper (axes[j]) - 'X'] *
                                   (g_ascii_isupper (axes[j]) ? 1 : -1)) /
                          2;
    }
  wg_mesh_add_polygon (mesh, triangle.corners, 3, WG_ANTICLOCKWISE, triangle.face);
}

static void
add_part (WgMesh *mesh, const Part *part)
{
  if (part->face > 0)
    wg_mesh_start_batch (mesh, part->face, WG_NO_LIGHTMAP);
  for (gsize at = 0; at < strlen (part->corners); at += strlen ("--- --- --- "))
    {
      Triangle triangle = { .face = part->face };

      for (int i = 0; i < 9; i++)
        {
          char sign = part->corners[at + i + i / 3];

          triangle.corners[i / 3].position[i % 3] = (sign == '+') - (sign == '-');
        }
      add_triangle (mesh, triangle, part->axes);
    }
}

/* Its UV is that of a cylinder's side. Both ends of the ring are the very same point. */
static WgVertex
on_ring (int step, int steps, float y)
{
  double angle = 2 * G_PI * (step % steps) / steps;

  return (WgVertex){ { cos (angle), y, sin (angle) }, { (float) step / steps, (1 - y) / 2 } };
}

static void
add_round (WgMesh *mesh, gboolean is_cone)
{
  for (int k = 0; k < ROUND_SIDES; k++)
    {
      WgVertex low = on_ring (k, ROUND_SIDES, -1), next_low = on_ring (k + 1, ROUND_SIDES, -1),
               high = on_ring (k, ROUND_SIDES, 1), next_high = on_ring (k + 1, ROUND_SIDES, 1),
               top = { { 0, 1, 0 }, { (k + 0.5F) / ROUND_SIDES, 0 } };

      add_triangle (mesh, (Triangle){ { low, is_cone ? top : next_high, next_low } }, NULL);
      if (!is_cone)
        {
          add_triangle (mesh, (Triangle){ { low, high, next_high } }, NULL);
          add_triangle (mesh, (Triangle){ { top, next_high, high } }, "XZ");
        }
      add_triangle (mesh, (Triangle){ { { { 0, -1, 0 } }, low, next_low } }, "XZ");
    }
}

static WgMesh *
make_shape (WgNovaType type)
{
  WgMesh *mesh = wg_mesh_new (WG_VERTEX_UV | WG_VERTEX_NORMAL);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i].type == type)
      add_part (mesh, &parts[i]);
  if (type == WG_NOVA_CYLINDER || type == WG_NOVA_CONE)
    add_round (mesh, type == WG_NOVA_CONE);
  for (int k = 0; k < PLATFORM_SIDES && type == ROUND_PLATFORM; k++)
    add_triangle (
        mesh,
        (Triangle){
            { { { 0 } }, on_ring (k + 1, PLATFORM_SIDES, 0), on_ring (k, PLATFORM_SIDES, 0) } },
        "XZ");
  return mesh;
}

WgMesh *
wg_nova_shape_get_mesh (const WgNovaObject *object)
{
  static WgMesh *shapes[ROUND_PLATFORM + 1];

  g_return_val_if_fail (object != NULL, NULL);

  WgNovaType type = object->is_round ? ROUND_PLATFORM : object->type;

  if (type == WG_NOVA_SPHERE || type == WG_NOVA_MESH || object->type == WG_NOVA_UNKNOWN)
    return NULL;
  if (g_once_init_enter (&shapes[type]))
    g_once_init_leave (&shapes[type], make_shape (type));
  return shapes[type];
}
