#include "unreal/levels/wg-lightmaps.h"

#include "base/wg-parallel.h"

#include <glib/gi18n.h>

enum
{
  EFFECT_SEARCHLIGHT = 4,
  EFFECT_STATIC_SPOT = 8,
  EFFECT_SPOT = 12,
  EFFECT_NO_INCIDENCE = 13,
  EFFECT_SHELL = 14,
  EFFECT_CYLINDER = 17
};

typedef struct
{
  gboolean shines;
  gboolean dark;
  int effect;
  int cone;
  double radius;
  double colour[3];
  WgVector location;
  WgVector facing;
} Light;

typedef struct
{
  const WgUnrealWorld *world;
  const GArray *places;
  GPtrArray *atlases;
  GHashTable *lights; /* by reference */
  const guint8 *bits;
} Bakery;

/* Texel (x, y) lies at corner + x across + y down. */
typedef struct
{
  WgVector corner, across, down, normal;
  int width, height;
  float *colours;
} Sheet;

static void
mix_colour (int hue, int saturation, int brightness, double colour[3])
{
  double value = 6.512735 * sqrt (brightness) / 255, q = saturation / 2.5;
  double low = value * (q > 32 ? q + 2 : q) / 104, share = hue % 85 / 85.0;
  int falling = MIN (hue / 85, 2);

  colour[falling] = (1 - share) * value + share * low;
  colour[(falling + 1) % 3] = share * value + (1 - share) * low;
  colour[(falling + 2) % 3] = low;
  if (saturation >= 250)
    colour[0] = colour[1] = colour[2] = value;
}

static int
get_byte (const WgUeObject *actor, const char *name, int fallback)
{
  return wg_ue_properties_get_int (actor->properties, name, fallback) & 255;
}

/* A class's own defaults lie behind its bytecode, so every class has those of Light. */
static Light *
read_light (WgUePackage *package, int reference)
{
  g_autoptr (WgUeObject) actor = wg_actor_read (package, reference);
  Light *light = g_new0 (Light, 1);

  if (actor == NULL)
    return light;
  *light = (Light){
    .shines = get_byte (actor, "LightType", 1) != 0,
    .dark = get_byte (actor, "bDarkLight", FALSE),
    .effect = get_byte (actor, "LightEffect",
                        wg_ue_entry_is_a (actor->entry, "Spotlight") ? EFFECT_SPOT : 0),
    .cone = get_byte (actor, "LightCone", 128),
    .radius = 25.0 * (get_byte (actor, "LightRadius", 64) + 1),
    .location = wg_actor_get_location (actor),
    .facing = wg_actor_get_facing (actor),
  };
  mix_colour (get_byte (actor, "LightHue", 0), get_byte (actor, "LightSaturation", 255),
              get_byte (actor, "LightBrightness", 64), light->colour);
  return light;
}

static double
get_intensity (const Light *light, WgVector to_light, WgVector normal)
{
  double distance = wg_vector_length (to_light), r = distance / light->radius;

  switch (light->effect)
    {
    case EFFECT_SEARCHLIGHT:
      return 0;
    case EFFECT_NO_INCIDENCE:
      return MAX (0, 1 - r);
    case EFFECT_SHELL:
      return r >= 0.8 && r < 1 ? 1 - 10 * fabs (r - 0.9) : 0;
    case EFFECT_CYLINDER:
      return MAX (0, 1 - (to_light.x * to_light.x + to_light.y * to_light.y) /
                             (light->radius * light->radius));
    default:
      break;
    }
  if (!(r > 0 && r < 1))
    return 0;

  double g = sqrt (r * r + 0.0001), falloff = (1 - 3 * g * g + 2 * g * g * g) / g;
  double point = MIN (1, falloff) * fabs (wg_vector_dot (normal, to_light)) / distance;
  if (light->effect != EFFECT_SPOT && light->effect != EFFECT_STATIC_SPOT)
    return point;

  double inside = light->cone > 0 ? 1 - (1 + wg_vector_dot (to_light, light->facing) / distance) *
                                            255 / light->cone
                                  : 0;
  return inside > 0 ? point * inside * inside : 0;
}

static int
sum_column (const guint8 *const rows[3], int x)
{
  return (rows[0][x / 8] >> x % 8 & 1) + 2 * (rows[1][x / 8] >> x % 8 & 1) +
         (rows[2][x / 8] >> x % 8 & 1);
}

static void
shine (const Sheet *sheet, const Light *light, const guint8 *mask)
{
  gsize stride = (sheet->width + 7) / 8;

  for (int y = 0; y < sheet->height; y++)
    {
      const guint8 *rows[] = { mask + MAX (y - 1, 0) * stride, mask + y * stride,
                               mask + MIN (y + 1, sheet->height - 1) * stride };
      WgVector from_row = wg_vector_subtract (light->location,
                                              wg_vector_add_scaled (sheet->corner, sheet->down, y));
      int left = sum_column (rows, 0), middle = left;

      for (int x = 0; x < sheet->width; x++)
        {
          int right = sum_column (rows, MIN (x + 1, sheet->width - 1)),
              eighths = left + 2 * middle + right;
          double amount =
              eighths > 0
                  ? eighths / 8.0 *
                        get_intensity (light, wg_vector_add_scaled (from_row, sheet->across, -x),
                                       sheet->normal)
                  : 0;
          float *colour = sheet->colours + 3 * ((gsize) y * sheet->width + x);

          for (int i = 0; amount > 0 && i < 3; i++)
            {
              double added = MIN (1, light->colour[i] * amount);

              colour[i] = light->dark ? MAX (0, colour[i] - added) : colour[i] + added;
            }
          left = middle;
          middle = right;
        }
    }
}

/* FALSE where the axes do not span the plane. */
static gboolean
span_sheet (Sheet *sheet, const WgSurface *surface)
{
  const WgUeLightmap *lightmap = surface->lightmap;
  WgVector for_u = wg_vector_cross (surface->axes[1], surface->normal),
           for_v = wg_vector_cross (surface->normal, surface->axes[0]);
  double determinant = wg_vector_dot (surface->axes[0], for_u);

  if (fabs (determinant) < 1e-12)
    return FALSE;
  sheet->across = wg_vector_scale (for_u, lightmap->scale[0] / determinant);
  sheet->down = wg_vector_scale (for_v, lightmap->scale[1] / determinant);
  sheet->corner = wg_vector_add_scaled (
      wg_vector_add_scaled (surface->base, for_u, lightmap->pan[0] / determinant), for_v,
      lightmap->pan[1] / determinant);
  return isfinite (wg_vector_length (sheet->corner) + wg_vector_length (sheet->across) +
                   wg_vector_length (sheet->down));
}

static int
to_byte (float value)
{
  return (int) (CLAMP (value, 0, 1) * 255 + 0.5F);
}

static void
bake (guint index, gpointer data)
{
  const Bakery *bakery = data;
  const WgUnrealWorld *world = bakery->world;
  const WgSurface *surface = &world->surfaces[index];
  const WgLightPlace *place = &g_array_index (bakery->places, WgLightPlace, index);

  if (place->atlas < 0)
    return;

  const WgUeLightmap *lightmap = surface->lightmap;
  const guint8 *ambient =
      wg_unreal_world_get_zone (world,
                                wg_unreal_world_get_node (world, surface->first_node)->zones[1])
          ->ambient;
  gsize n_values = (gsize) 3 * lightmap->size[0] * lightmap->size[1],
        mask_bytes = (gsize) (lightmap->size[0] + 7) / 8 * lightmap->size[1];
  g_autofree float *colours = g_new0 (float, n_values);
  Sheet sheet = { .normal = surface->normal,
                  .width = lightmap->size[0],
                  .height = lightmap->size[1],
                  .colours = colours };
  int n_lights = span_sheet (&sheet, surface) ? lightmap->n_lights : 0;
  double start[3];

  mix_colour (ambient[0], ambient[1], ambient[2], start);
  for (gsize i = 0; i < n_values; i++)
    colours[i] = start[i % 3];
  for (int i = 0; i < n_lights; i++)
    {
      const Light *light = g_hash_table_lookup (
          bakery->lights,
          GINT_TO_POINTER (g_array_index (world->model->lights, int, lightmap->first_light + i)));

      if (light->shines)
        shine (&sheet, light, bakery->bits + lightmap->bits + i * mask_bytes);
    }

  WgImage *atlas = bakery->atlases->pdata[place->atlas];
  for (int y = -1; y <= sheet.height; y++)
    for (int x = -1; x <= sheet.width; x++)
      {
        const float *colour = colours + 3 * ((gsize) CLAMP (y, 0, sheet.height - 1) * sheet.width +
                                             CLAMP (x, 0, sheet.width - 1));

        atlas->colours[(place->y + y) * WG_ATLAS_SIDE + place->x + x] =
            WG_RGB (to_byte (colour[0]), to_byte (colour[1]), to_byte (colour[2]));
      }
}

static int
compare_heights (gconstpointer a, gconstpointer b)
{
  return (*(const WgSurface *const *) b)->lightmap->size[1] -
         (*(const WgSurface *const *) a)->lightmap->size[1];
}

/* Shelves, the tallest first. */
GArray *
wg_lightmaps_place (const WgUnrealWorld *world, WgProblems *problems)
{
  g_return_val_if_fail (world != NULL, NULL);

  GArray *places = g_array_sized_new (FALSE, FALSE, sizeof (WgLightPlace), world->n_surfaces);
  g_autoptr (GPtrArray) lit = g_ptr_array_new ();
  WgLightPlace next = { 0 };
  gint64 samples = 0;
  int shelf = 0;

  for (guint i = 0; i < world->n_surfaces; i++)
    {
      g_array_append_vals (places, &(WgLightPlace){ -1 }, 1);
      if (world->surfaces[i].lightmap != NULL && world->surfaces[i].first_node >= 0)
        g_ptr_array_add (lit, &world->surfaces[i]);
    }
  g_ptr_array_sort (lit, compare_heights);
  for (guint i = 0; i < lit->len; i++)
    {
      const WgSurface *surface = lit->pdata[i];
      int width = surface->lightmap->size[0] + 2, height = surface->lightmap->size[1] + 2;

      if (next.x + width > WG_ATLAS_SIDE)
        next = (WgLightPlace){ next.atlas, 0, next.y + shelf };
      if (next.y + height > WG_ATLAS_SIDE)
        next = (WgLightPlace){ next.atlas + 1 };
      if (next.x == 0)
        shelf = height;
      samples += (gint64) width * height * surface->lightmap->n_lights;
      if (next.atlas == WG_MAX_LIGHT_ATLASES || samples > WG_MAX_LIGHT_SAMPLES)
        {
          wg_problems_add (problems, WG_SEVERITY_PROBLEM,
                           wg_source_get_path (world->records.package->source), NULL,
                           surface->lightmap->record.offset,
                           _ ("The lightmaps pass the limit of %d atlases, or of %ld samples. %u "
                              "surfaces are drawn unlit."),
                           WG_MAX_LIGHT_ATLASES, WG_MAX_LIGHT_SAMPLES, lit->len - i);
          break;
        }
      g_array_index (places, WgLightPlace, surface - world->surfaces) =
          (WgLightPlace){ next.atlas, next.x + 1, next.y + 1 };
      next.x += width;
    }
  return places;
}

GPtrArray *
wg_lightmaps_build (const WgUnrealWorld *world,
                    const GArray *places,
                    GCancellable *cancellable,
                    GError **error)
{
  g_return_val_if_fail (world != NULL, NULL);

  g_autoptr (GBytes) bits = world->model->shadow_bits.size > 0
                                ? wg_location_read (&world->model->shadow_bits, error)
                                : g_bytes_new (NULL, 0);
  g_autoptr (GPtrArray) atlases = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_image_unref);
  g_autoptr (GHashTable) lights = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  if (bits == NULL)
    return NULL;
  for (guint i = 0; i < world->model->lights->len; i++)
    {
      int reference = g_array_index (world->model->lights, int, i);

      if (!g_hash_table_contains (lights, GINT_TO_POINTER (reference)))
        g_hash_table_insert (lights, GINT_TO_POINTER (reference),
                             read_light (world->records.package, reference));
    }
  for (guint i = 0; i < places->len; i++)
    while (g_array_index (places, WgLightPlace, i).atlas >= (int) atlases->len)
      {
        WgImage *atlas = wg_image_new_rgba (WG_ATLAS_SIDE, WG_ATLAS_SIDE);

        memset (atlas->colours, 0, wg_image_count_bytes (atlas));
        g_ptr_array_add (atlases, atlas);
      }
  wg_parallel_for (world->n_surfaces, bake,
                   &(Bakery){ world, places, atlases, lights, g_bytes_get_data (bits, NULL) }, NULL,
                   cancellable);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&atlases);
}

WgImage *
wg_lightmaps_cut (const WgUnrealWorld *world,
                  const GArray *places,
                  const GPtrArray *atlases,
                  guint surface)
{
  const WgLightPlace *place = &g_array_index (places, WgLightPlace, surface);

  if (place->atlas < 0 || atlases == NULL)
    return NULL;

  const WgImage *atlas = atlases->pdata[place->atlas];
  WgImage *image = wg_image_new_rgba (world->surfaces[surface].lightmap->size[0],
                                      world->surfaces[surface].lightmap->size[1]);
  for (gsize y = 0; y < (gsize) image->height; y++)
    memcpy (image->colours + y * image->width,
            atlas->colours + (place->y + y) * WG_ATLAS_SIDE + place->x,
            image->width * sizeof (WgColour));
  return image;
}
