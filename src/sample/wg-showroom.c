#include "sample/wg-showroom.h"

#include <math.h>

#define RING_STEPS 28
#define TUBE_STEPS 14
#define RING_RADIUS 0.72
#define TUBE_RADIUS 0.28

typedef struct
{
  const char *name;
  float position[3];
  float rotation[3];
  float scale;
  float texture_scale;
  WgNovaFilter filter;
} Exhibit;

static const Exhibit exhibits[] = {
  [WG_NOVA_CUBE] = { "Crate", { -1.3F, 0.7F, 1.5F }, { 0, 0.5F, 0 }, 0.7F, 1, WG_NOVA_BILINEAR },
  [WG_NOVA_RAMP] = { "Slope", { -3.3F, 0.65F, 0.4F }, { 0, 1.2F, 0 }, 0.65F, 1, WG_NOVA_NEAREST },
  [WG_NOVA_PYRAMID] = { "Roof", { 3.2F, 0.8F, 0.5F }, { 0, 0.35F, 0 }, 0.8F, 1, WG_NOVA_BILINEAR },
  [WG_NOVA_CYLINDER] = { "Pillar", { -2.2F, 0.8F, -1.9F }, { 0 }, 0.8F, 2, WG_NOVA_BILINEAR },
  [WG_NOVA_CONE] = { "Topiary", { 2.3F, 0.9F, -1.9F }, { 0 }, 0.9F, 2, WG_NOVA_MIPMAPPED },
  [WG_NOVA_SPHERE] = { "Globe",
                       { 1.1F, 0.8F, 1.6F },
                       { 0, 0.4F, 0.3F },
                       0.8F,
                       2,
                       WG_NOVA_BILINEAR },
  [WG_NOVA_FLAT_PICTURE] = { "Poster", { 0, 1.9F, -2.8F }, { 0 }, 1.1F, 1, WG_NOVA_NEAREST },
  [WG_NOVA_MESH] = { "Ring", { 0, 0, -0.7F }, { 0 }, 1, 1, WG_NOVA_BILINEAR },
  [WG_NOVA_LIGHT] = { "Lamp", { -2, 3.4F, 1 }, { 0 }, 1, 1 },
  [WG_NOVA_CAMERA] = { "view", { 0, 5.2F, 11.5F }, { 0, G_PI / 2, -0.36F }, 1, 1 },
};

static WgJsonValue *
new_text (const char *text)
{
  return wg_json_new (WG_JSON_STRING, text);
}

static WgNovaObject *
make_exhibit (WgNovaType type, const char *texture)
{
  const Exhibit *exhibit = &exhibits[type];
  g_autoptr (WgNovaObject) plain = wg_nova_object_new_of_type (type, type + 1);
  g_autoptr (WgJsonValue) json = wg_json_with (plain->json, "Name", new_text (exhibit->name));

  wg_json_change (&json, "Position", wg_nova_vector_new (exhibit->position));
  wg_json_change (&json, "Rotation", wg_nova_vector_new (exhibit->rotation));
  wg_json_change (&json, type == WG_NOVA_SPHERE ? "Radius" : "Scale",
                  wg_json_new_real (exhibit->scale));
  wg_json_change (&json, "Texture", new_text (texture));
  wg_json_change (&json, "TextureScale", wg_json_new_real (exhibit->texture_scale));
  wg_json_change (&json, "TextureFilter", wg_json_new_int (exhibit->filter));
  if (type == WG_NOVA_MESH)
    wg_json_change (&json, "Mesh", new_text (WG_SHOWROOM_MESH));
  if (type == WG_NOVA_LIGHT)
    wg_json_change (&json, "Color", new_text ("#FFE08A"));
  return wg_nova_object_new (json);
}

WgNovaWorld *
wg_showroom_make_world (const WgShowroomTextures *textures)
{
  const char *const names[] = { textures->cube,
                                textures->ramp,
                                textures->pyramid,
                                textures->cylinder,
                                textures->cone,
                                textures->sphere,
                                textures->picture,
                                textures->mesh,
                                "",
                                "" };
  g_autoptr (WgNovaWorld) empty = wg_nova_world_new ();
  WgJsonValue *floor = wg_json_new (WG_JSON_OBJECT, NULL);

  wg_json_append (floor, "Name", new_text ("Floor"));
  wg_json_append (floor, "Shape", new_text ("circle"));
  wg_json_append (floor, "Size", wg_json_new_real (9.4F));
  wg_json_append (floor, "Color", new_text ("#A9B2BC"));

  WgNovaWorld *world = wg_nova_world_with (empty, "Platform", floor);
  for (WgNovaType type = 0; type < G_N_ELEMENTS (exhibits); type++)
    {
      g_autoptr (WgNovaWorld) before = world;

      world = wg_nova_world_put (before, make_exhibit (type, names[type]));
    }
  return world;
}

/* It stands upright, facing +Z. */
static WgVertex
on_ring (int ring_step, int tube_step)
{
  double ring = 2 * G_PI * (ring_step % RING_STEPS) / RING_STEPS,
         tube = 2 * G_PI * (tube_step % TUBE_STEPS) / TUBE_STEPS;
  double reach = RING_RADIUS + TUBE_RADIUS * cos (tube);

  return (WgVertex){ { reach * cos (ring), reach * sin (ring), TUBE_RADIUS * sin (tube) },
                     { 2.0F * ring_step / RING_STEPS, (float) tube_step / TUBE_STEPS },
                     { cos (tube) * cos (ring), cos (tube) * sin (ring), sin (tube) } };
}

WgMesh *
wg_showroom_make_ring (void)
{
  WgMesh *mesh = wg_mesh_new (WG_VERTEX_UV | WG_VERTEX_NORMAL);

  for (int i = 0; i < RING_STEPS; i++)
    for (int j = 0; j < TUBE_STEPS; j++)
      {
        wg_mesh_add_polygon (
            mesh, (WgVertex[]){ on_ring (i, j), on_ring (i + 1, j), on_ring (i + 1, j + 1) }, 3,
            WG_ANTICLOCKWISE, 0);
        wg_mesh_add_polygon (
            mesh, (WgVertex[]){ on_ring (i, j), on_ring (i + 1, j + 1), on_ring (i, j + 1) }, 3,
            WG_ANTICLOCKWISE, 0);
      }
  return mesh;
}
