#include "unreal/actors/wg-mesh-light.h"

#include "model/wg-pick.h"

#define PULSING 255
#define PULSING_GLOW 0.2
#define MOST_LISTED 4096
#define MOST_RAYS 24

GArray *
wg_mesh_light_list (const WgUnrealWorld *world)
{
  g_return_val_if_fail (world != NULL, NULL);

  GArray *lights = g_array_new (FALSE, FALSE, sizeof (WgLight));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < world->model->lights->len && g_hash_table_size (seen) < MOST_LISTED; i++)
    {
      int reference = g_array_index (world->model->lights, int, i);

      if (!g_hash_table_add (seen, GINT_TO_POINTER (reference)))
        continue;

      WgLight light = wg_light_read (world->game, world->records.package, reference);
      if (light.shines && !light.dark)
        g_array_append_val (lights, light);
    }
  return lights;
}

static double
measure_strength (const WgLight *light, WgVector at)
{
  return (light->colour[0] + light->colour[1] + light->colour[2]) *
         (1 - wg_vector_length (wg_vector_subtract (light->location, at)) / light->radius);
}

static int
compare_lights (gconstpointer a, gconstpointer b, gpointer at)
{
  double first = measure_strength (*(const WgLight *const *) a, *(WgVector *) at),
         second = measure_strength (*(const WgLight *const *) b, *(WgVector *) at);

  return (first < second) - (first > second);
}

static gboolean
is_in_sight (const WgModel *model, WgVector at, const WgLight *light)
{
  WgHit hit;

  return !wg_model_pick (model, &(WgRay){ at, wg_vector_subtract (light->location, at) }, &hit) ||
         hit.distance >= 1;
}

WgMeshLight
wg_mesh_light_find (const WgUnrealWorld *world,
                    const WgModel *model,
                    const GArray *lights,
                    const WgActor *actor)
{
  g_return_val_if_fail (world != NULL && model != NULL && lights != NULL && actor != NULL,
                        (WgMeshLight){ TRUE });

  WgMeshLight found = { world->model->lightmaps->len == 0,
                        .glow = wg_actor_get_float (&actor->values, "ScaleGlow", 1) };
  const guint8 *zone =
      wg_unreal_world_get_zone (world, wg_actor_get_zone (&actor->values))->ambient;
  int glow = wg_actor_get_int (&actor->values, "AmbientGlow", 0) & 255;
  WgVector at = actor->place.origin;
  g_autoptr (GPtrArray) near = g_ptr_array_new ();

  wg_light_mix_colour (zone[0], zone[1], zone[2], found.ambient);
  for (int i = 0; i < 3; i++)
    found.ambient[i] += glow == PULSING ? PULSING_GLOW : glow / 255.0;
  for (guint i = 0; i < lights->len; i++)
    if (measure_strength (&g_array_index (lights, WgLight, i), at) > 0)
      g_ptr_array_add (near, &g_array_index (lights, WgLight, i));
  g_ptr_array_sort_with_data (near, compare_lights, &at);
  for (guint i = 0; i < MIN (near->len, MOST_RAYS) && found.n_lights < WG_MOST_MESH_LIGHTS; i++)
    if (is_in_sight (model, at, near->pdata[i]))
      found.lights[found.n_lights++] = near->pdata[i];
  return found;
}

WgColour
wg_mesh_light_shade (const WgMeshLight *light,
                     WgVector position,
                     WgVector normal,
                     gboolean is_unlit)
{
  double sums[3] = { 0 };
  WgColour colour = WG_OPAQUE;

  for (int i = 0; i < light->n_lights; i++)
    {
      WgVector way = wg_vector_subtract (light->lights[i]->location, position);
      double share = fmax (0, 1 - wg_vector_length (way) / light->lights[i]->radius) *
                     fabs (wg_vector_dot (normal, wg_vector_unit (way)));

      for (int channel = 0; channel < 3; channel++)
        sums[channel] += share * light->lights[i]->colour[channel];
    }
  for (int channel = 0; channel < 3; channel++)
    {
      double lit = 2 * light->ambient[channel] +
                   light->glow * (is_unlit || light->is_plain ? 1 : 3 * sums[channel]);

      colour |= (WgColour) lrint (128 * fmax (0, fmin (lit, 1))) << 8 * channel;
    }
  return colour;
}
