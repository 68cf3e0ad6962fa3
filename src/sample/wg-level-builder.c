#include "sample/wg-level-builder.h"

#include "unreal/levels/wg-resolved-material.h"

#define LIGHT_STEP 16.0
#define STALE_POINT 99999
#define SEE_THROUGH (WG_FLAG_INVISIBLE | WG_FLAG_MASKED | WG_FLAGS_BLENDED)

static void
put_vector (GByteArray *file, WgVector vector)
{
  wg_bytes_put_f32 (file, vector.x);
  wg_bytes_put_f32 (file, vector.y);
  wg_bytes_put_f32 (file, vector.z);
}

static void
put_zeros (GByteArray *file, int count)
{
  while (count-- > 0)
    wg_bytes_put_u8 (file, 0);
}

static WgVector
get_normal (const WgQuad *quad)
{
  return wg_vector_unit (wg_vector_cross (quad->across, quad->down));
}

static double
get_density (const WgQuad *quad)
{
  return quad->density != 0 ? quad->density : 1;
}

static int
count_texels (WgVector edge)
{
  return (int) ceil (wg_vector_length (edge) / LIGHT_STEP) + 1;
}

static void
put_vectors (GByteArray *file, const WgQuad *quad, int index)
{
  put_vector (file, get_normal (quad));
  put_vector (file, wg_vector_scale (wg_vector_unit (quad->across), get_density (quad)));
  put_vector (file, wg_vector_scale (wg_vector_unit (quad->down), get_density (quad)));
}

static void
put_points (GByteArray *file, const WgQuad *quad, int index)
{
  for (int i = 0; i < 4; i++)
    put_vector (file, wg_vector_add_scaled (
                          wg_vector_add_scaled (quad->corner, quad->across, i == 1 || i == 2),
                          quad->down, i >= 2));
}

static void
put_node (GByteArray *file, const WgQuad *quad, int index)
{
  put_vector (file, get_normal (quad));
  wg_bytes_put_f32 (file, wg_vector_dot (get_normal (quad), quad->corner));
  put_zeros (file, 9);
  wg_bytes_put_index (file, 4 * index);
  wg_bytes_put_index (file, index);
  for (int i = 0; i < 5; i++)
    wg_bytes_put_index (file, -1);
  put_zeros (file, 1);
  wg_bytes_put_u8 (file, quad->zone);
  wg_bytes_put_u8 (file, 4);
  put_zeros (file, 8);
}

static void
put_surface (GByteArray *file, const WgQuad *quad, int index)
{
  int indices[] = { 4 * index, 3 * index, 3 * index + 1, 3 * index + 2, index, -1 };

  wg_bytes_put_index (file, quad->texture);
  wg_bytes_put_u32 (file, quad->flags);
  for (gsize i = 0; i < G_N_ELEMENTS (indices); i++)
    wg_bytes_put_index (file, indices[i]);
  wg_bytes_put_u16 (file, quad->pan[0]);
  wg_bytes_put_u16 (file, quad->pan[1]);
  wg_bytes_put_index (file, 0);
}

static void
put_pool (GByteArray *file, const WgQuad *quad, int index)
{
  for (int i = 0; i < 4; i++)
    {
      wg_bytes_put_index (file, 4 * index + i);
      wg_bytes_put_index (file, -1);
    }
}

static const struct
{
  const char *class_name;
  void (*put) (GByteArray *file, const WgQuad *quad, int index);
  int per_quad;
} parts[] = { { "Vectors", put_vectors, 3 },
              { "Vectors", put_points, 4 },
              { "BspNodes", put_node, 1 },
              { "BspSurfs", put_surface, 1 },
              { "Verts", put_pool, 4 } };

static void
put_part (GByteArray *file, const WgLevelPlan *plan, gsize part, gboolean alone)
{
  gboolean is_nodes = parts[part].put == put_node, is_pool = parts[part].put == put_pool;
  int count = parts[part].per_quad * plan->n_quads + is_nodes + is_pool;

  for (int i = 0; alone && i < 2; i++)
    wg_bytes_put_u32 (file, count);
  if (!alone)
    wg_bytes_put_index (file, count);
  for (guint i = 0; i < plan->n_quads; i++)
    parts[part].put (file, &plan->quads[i], i);
  if (is_pool)
    {
      static const guint8 least_index[] = { 0xC0, 0x80, 0x80, 0x80, 0x10 };

      /* Whatever was in the editor's memory: here the point is out of range, and the side is the
       * least 32-bit number. */
      wg_bytes_put_index (file, STALE_POINT);
      g_byte_array_append (file, least_index, sizeof least_index);
    }
  put_zeros (file, (is_nodes ? 43 : 0) + (alone && (is_nodes || is_pool)));
}

static gboolean
is_lit (const WgLevelPlan *plan, const WgQuad *own, WgVector point, WgVector lamp)
{
  WgVector ray = wg_vector_subtract (lamp, point);

  for (const WgQuad *quad = plan->quads; quad < plan->quads + plan->n_quads; quad++)
    {
      WgVector normal = get_normal (quad), offset = wg_vector_subtract (point, quad->corner);
      double share = -wg_vector_dot (normal, offset) / wg_vector_dot (normal, ray);
      WgVector hit = wg_vector_add_scaled (offset, ray, share);
      double u = wg_vector_dot (hit, quad->across) / wg_vector_dot (quad->across, quad->across),
             v = wg_vector_dot (hit, quad->down) / wg_vector_dot (quad->down, quad->down);

      if (!(quad->flags & SEE_THROUGH) && share > 1e-6 && share < 1 && u >= 0 && u <= 1 && v >= 0 &&
          v <= 1)
        return FALSE;
    }
  return (own->flags & WG_FLAG_TWO_SIDED) || wg_vector_dot (ray, get_normal (own)) > 0;
}

static void
put_mask (GByteArray *bits, const WgLevelPlan *plan, const WgQuad *quad, WgVector lamp)
{
  for (int y = 0; y < count_texels (quad->down); y++)
    for (int x = 0; x < count_texels (quad->across); x++)
      {
        WgVector point = wg_vector_add_scaled (
            quad->corner, quad->across, fmin (x * LIGHT_STEP / wg_vector_length (quad->across), 1));

        point = wg_vector_add_scaled (point, quad->down,
                                      fmin (y * LIGHT_STEP / wg_vector_length (quad->down), 1));
        if (x % 8 == 0)
          wg_bytes_put_u8 (bits, 0);
        bits->data[bits->len - 1] |= is_lit (plan, quad, point, lamp) << x % 8;
      }
}

static void
put_lightmaps (GByteArray *file, const WgLevelPlan *plan)
{
  g_autoptr (GByteArray) bits = g_byte_array_new ();

  wg_bytes_put_index (file, plan->n_quads);
  for (const WgQuad *quad = plan->quads; quad < plan->quads + plan->n_quads; quad++)
    {
      wg_bytes_put_u32 (file, bits->len);
      put_zeros (file, 12);
      wg_bytes_put_index (file, count_texels (quad->across));
      wg_bytes_put_index (file, count_texels (quad->down));
      for (int i = 0; i < 2; i++)
        wg_bytes_put_f32 (file, LIGHT_STEP * get_density (quad));
      wg_bytes_put_u32 (file, 0);
      for (guint i = 0; i < plan->n_lamps; i++)
        put_mask (bits, plan, quad, plan->lamps[i].location);
    }
  wg_bytes_put_index (file, bits->len);
  g_byte_array_append (file, bits->data, bits->len);
}

static int
begin (WgPackageBuilder *builder, const char *class_name, guint number)
{
  g_autofree char *name = g_strdup_printf ("%s%u", class_name, number);
  int reference = wg_package_builder_declare (builder, class_name, name);

  wg_package_builder_begin (builder, reference);
  return reference;
}

/* With `polys` it is a brush, which has only the lightmaps of the plan's quads. */
static int
add_model (WgPackageBuilder *builder, const WgLevelPlan *plan, const int *lamps, int polys)
{
  GByteArray *file = wg_package_builder_get_file (builder);
  const WgLevelPlan *geometry = polys != 0 ? &(WgLevelPlan){ NULL } : plan;
  guint number = polys != 0;
  gboolean in_parts = wg_package_builder_get_version (builder) < 62;
  int references[G_N_ELEMENTS (parts)];

  for (gsize i = 0; in_parts && i < G_N_ELEMENTS (parts); i++)
    {
      references[i] = begin (builder, parts[i].class_name, i + number * G_N_ELEMENTS (parts));
      wg_package_builder_end_properties (builder);
      put_part (file, geometry, i, TRUE);
    }

  int model = begin (builder, "Model", number);
  wg_package_builder_end_properties (builder);
  put_zeros (file, in_parts ? 37 : 41);
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (in_parts)
      wg_bytes_put_index (file, references[i]);
    else
      put_part (file, geometry, i, FALSE);
  put_zeros (file, in_parts ? 0 : 8);
  wg_bytes_put_index (file, polys);
  put_lightmaps (file, plan);
  put_zeros (file, 3);
  wg_bytes_put_index (file, plan->n_lamps + 1);
  for (guint i = 0; i < plan->n_lamps; i++)
    wg_bytes_put_index (file, lamps[i]);
  put_zeros (file, in_parts ? 11 : 9);
  return model;
}

static void
add_vector (WgPackageBuilder *builder, const char *name, guint index, WgVector at)
{
  wg_package_builder_add_tag (builder, name, index, WG_UE_TYPE_STRUCT, "Vector",
                              (float[]){ at.x, at.y, at.z }, 12);
}

void
wg_package_builder_add_rotator (
    WgPackageBuilder *builder, const char *name, guint index, int pitch, int yaw, int roll)
{
  wg_package_builder_add_tag (builder, name, index, WG_UE_TYPE_STRUCT, "Rotator",
                              (gint32[]){ pitch, yaw, roll }, 12);
}

void
wg_package_builder_add_region (WgPackageBuilder *builder, guint8 zone)
{
  wg_package_builder_add_tag (builder, "Region", 0, WG_UE_TYPE_STRUCT, "PointRegion",
                              (guint8[]){ 0, 255, 255, 255, 255, zone }, 6);
}

int
wg_package_builder_begin_actor (WgPackageBuilder *builder,
                                int class,
                                const char *name,
                                WgVector location)
{
  int reference = wg_package_builder_declare_instance (builder, class, 0, name);

  wg_package_builder_begin (builder, reference);
  add_vector (builder, "Location", 0, location);
  return reference;
}

static int
begin_actor (WgPackageBuilder *builder, const char *class_name, guint number, WgVector at)
{
  int reference = begin (builder, class_name, number);

  add_vector (builder, "Location", 0, at);
  return reference;
}

static int
add_polys (WgPackageBuilder *builder, const WgDoorPlan *door)
{
  GByteArray *file = wg_package_builder_get_file (builder);
  int polys = begin (builder, "Polys", 0);

  wg_package_builder_end_properties (builder);
  for (int i = 0; i < 2; i++)
    wg_bytes_put_u32 (file, door->n_quads);
  for (guint i = 0; i < door->n_quads; i++)
    {
      const WgQuad *quad = &door->quads[i];

      wg_bytes_put_index (file, 4);
      put_vector (file, quad->corner);
      put_vectors (file, quad, (int) i);
      put_points (file, quad, (int) i);
      wg_bytes_put_u32 (file, quad->flags);
      wg_bytes_put_index (file, 0);
      wg_bytes_put_index (file, quad->texture);
      wg_package_builder_put_name (builder, "None");
      wg_bytes_put_index (file, -1);
      wg_bytes_put_index (file, (int) i);
      wg_bytes_put_u16 (file, quad->pan[0]);
      wg_bytes_put_u16 (file, quad->pan[1]);
    }
  return polys;
}

/* Its pivot is subtracted and its location added, so the brush's space is the level's. */
static int
add_door (WgPackageBuilder *builder, const WgLevelPlan *plan, const int *lamps)
{
  const WgDoorPlan *door = plan->door;
  int brush =
      add_model (builder, &(WgLevelPlan){ door->quads, door->n_quads, plan->lamps, plan->n_lamps },
                 lamps, add_polys (builder, door));
  int actor = wg_package_builder_begin_actor (builder, door->class, "Door", door->pivot);

  wg_package_builder_add_object (builder, "Brush", brush);
  add_vector (builder, "PrePivot", 0, door->pivot);
  add_vector (builder, "BasePos", 0, door->pivot);
  add_vector (builder, "KeyPos", 1, door->travel);
  wg_package_builder_add_rotator (builder, "KeyRot", 1, 0, door->turn, 0);
  wg_package_builder_end_properties (builder);
  return actor;
}

void
wg_package_builder_add_level (WgPackageBuilder *builder, const WgLevelPlan *plan)
{
  GByteArray *file = wg_package_builder_get_file (builder);
  guint n_actors = plan->n_lamps + 2 + plan->n_actors + (plan->door != NULL);
  g_autofree int *actors = g_new0 (int, n_actors);

  actors[0] = begin (builder, "LevelInfo", 0);
  wg_package_builder_add_byte (builder, "AmbientBrightness", plan->ambient_brightness);
  wg_package_builder_add_object (builder, "DefaultTexture", plan->default_texture);
  wg_package_builder_end_properties (builder);
  actors[1] = begin_actor (builder, "PlayerStart", 0, plan->start);
  wg_package_builder_add_rotator (builder, "Rotation", 0, 0, plan->start_yaw, 0);
  wg_package_builder_end_properties (builder);
  for (guint i = 0; i < plan->n_lamps; i++)
    {
      actors[2 + i] = begin_actor (builder, "Light", i, plan->lamps[i].location);
      wg_package_builder_add_byte (builder, "LightHue", plan->lamps[i].hue);
      wg_package_builder_add_byte (builder, "LightSaturation", plan->lamps[i].saturation);
      wg_package_builder_add_byte (builder, "LightBrightness", plan->lamps[i].brightness);
      wg_package_builder_add_byte (builder, "LightRadius", plan->lamps[i].radius);
      wg_package_builder_end_properties (builder);
    }
  for (guint i = 0; i < plan->n_actors; i++)
    actors[2 + plan->n_lamps + i] = plan->actors[i];
  if (plan->door != NULL)
    actors[n_actors - 1] = add_door (builder, plan, actors + 2);

  int model = add_model (builder, plan, actors + 2, 0);
  wg_package_builder_begin (builder, wg_package_builder_declare (builder, "Level", "MyLevel"));
  wg_package_builder_end_properties (builder);
  for (int i = 0; i < 2; i++)
    wg_bytes_put_u32 (file, n_actors);
  for (guint i = 0; i < n_actors; i++)
    wg_bytes_put_index (file, actors[i]);
  /* Four empty strings, no options, no port, and not valid. */
  put_zeros (file, 13);
  wg_bytes_put_index (file, model);
  put_zeros (file, 1);
}
