#include "unreal/levels/wg-lightmaps.h"

#include "base/wg-parallel.h"
#include "unreal/levels/wg-light.h"

#include <glib/gi18n.h>

/* A surface of the world or of a mover. */
typedef struct
{
  const WgSurface *surface;
  const WgUeModel *model; /* that has its lights and its shadows */
  const WgMover *mover;   /* or NULL */
} Face;

typedef struct
{
  const WgUnrealWorld *world;
  const GArray *faces;
  const GArray *places;
  GPtrArray *atlases;
  GHashTable *lights; /* by reference */
  GHashTable *bits;   /* the GBytes of each model's shadows */
} Bakery;

/* Texel (x, y) lies at corner + x across + y down. */
typedef struct
{
  WgVector corner, across, down, normal;
  int width, height;
  float *colours;
} Sheet;

static int
sum_column (const guint8 *const rows[3], int x)
{
  return (rows[0][x / 8] >> x % 8 & 1) + 2 * (rows[1][x / 8] >> x % 8 & 1) +
         (rows[2][x / 8] >> x % 8 & 1);
}

static void
shine (const Sheet *sheet, const WgLight *light, const guint8 *mask)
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
          double amount = eighths > 0
                              ? eighths / 8.0 *
                                    wg_light_get_intensity (
                                        light, wg_vector_add_scaled (from_row, sheet->across, -x),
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

/* A mover is lit where it stands at one of its keys. */
static void
move_sheet (Sheet *sheet, const WgMover *mover)
{
  WgTransform place = wg_mover_place (mover, mover->light_key);

  sheet->corner = wg_transform_apply (&place, sheet->corner);
  sheet->across = wg_transform_turn (&place, sheet->across);
  sheet->down = wg_transform_turn (&place, sheet->down);
  sheet->normal = wg_vector_unit (wg_vector_cross (sheet->across, sheet->down));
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
  const Face *face = &g_array_index (bakery->faces, Face, index);
  const WgSurface *surface = face->surface;
  const WgLightPlace *place = &g_array_index (bakery->places, WgLightPlace, index);

  if (place->atlas < 0)
    return;

  const WgUeLightmap *lightmap = surface->lightmap;
  int zone = face->mover != NULL ? face->mover->zone
                                 : wg_unreal_world_get_node (world, surface->first_node)->zones[1];
  const guint8 *ambient = wg_unreal_world_get_zone (world, zone)->ambient;
  const guint8 *bits = g_bytes_get_data (g_hash_table_lookup (bakery->bits, face->model), NULL);
  gsize n_values = (gsize) 3 * lightmap->size[0] * lightmap->size[1],
        mask_bytes = (gsize) (lightmap->size[0] + 7) / 8 * lightmap->size[1];
  g_autofree float *colours = g_new0 (float, n_values);
  Sheet sheet = { .normal = surface->normal,
                  .width = lightmap->size[0],
                  .height = lightmap->size[1],
                  .colours = colours };
  int n_lights = span_sheet (&sheet, surface) ? lightmap->n_lights : 0;
  double start[3];

  if (face->mover != NULL)
    move_sheet (&sheet, face->mover);
  wg_light_mix_colour (ambient[0], ambient[1], ambient[2], start);
  for (gsize i = 0; i < n_values; i++)
    colours[i] = start[i % 3];
  for (int i = 0; i < n_lights; i++)
    {
      const WgLight *light = g_hash_table_lookup (
          bakery->lights,
          GINT_TO_POINTER (g_array_index (face->model->lights, int, lightmap->first_light + i)));

      if (light->shines)
        shine (&sheet, light, bits + lightmap->bits + i * mask_bytes);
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

/* The world's surfaces come first, and then those of each mover. */
static GArray *
list_faces (const WgUnrealWorld *world, const GPtrArray *movers)
{
  GArray *faces = g_array_new (FALSE, FALSE, sizeof (Face));

  for (guint i = 0; i < world->n_surfaces; i++)
    g_array_append_vals (faces, (&(Face){ &world->surfaces[i], world->model }), 1);
  for (guint i = 0; movers != NULL && i < movers->len; i++)
    {
      const WgMover *mover = movers->pdata[i];

      for (guint j = 0; j < mover->n_surfaces; j++)
        g_array_append_vals (faces, (&(Face){ &mover->surfaces[j], mover->model, mover }), 1);
    }
  return faces;
}

static int
compare_heights (gconstpointer a, gconstpointer b)
{
  return (*(const Face *const *) b)->surface->lightmap->size[1] -
         (*(const Face *const *) a)->surface->lightmap->size[1];
}

/* Shelves, the tallest first. */
GArray *
wg_lightmaps_place (const WgUnrealWorld *world, const GPtrArray *movers, WgProblems *problems)
{
  g_return_val_if_fail (world != NULL, NULL);

  g_autoptr (GArray) faces = list_faces (world, movers);
  GArray *places = g_array_sized_new (FALSE, FALSE, sizeof (WgLightPlace), faces->len);
  g_autoptr (GPtrArray) lit = g_ptr_array_new ();
  WgLightPlace next = { 0 };
  gint64 samples = 0;
  int shelf = 0;

  for (guint i = 0; i < faces->len; i++)
    {
      Face *face = &g_array_index (faces, Face, i);

      g_array_append_vals (places, &(WgLightPlace){ -1 }, 1);
      if (face->surface->lightmap != NULL &&
          (face->mover != NULL || face->surface->first_node >= 0))
        g_ptr_array_add (lit, face);
    }
  g_ptr_array_sort (lit, compare_heights);
  for (guint i = 0; i < lit->len; i++)
    {
      const Face *face = lit->pdata[i];
      const WgSurface *surface = face->surface;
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
      g_array_index (places, WgLightPlace, face - (const Face *) faces->data) =
          (WgLightPlace){ next.atlas, next.x + 1, next.y + 1 };
      next.x += width;
    }
  return places;
}

static gboolean
read_model (const Bakery *bakery, const WgUeModel *model, GError **error)
{
  const WgUnrealWorld *world = bakery->world;
  GBytes *bits = model->shadow_bits.size > 0 ? wg_location_read (&model->shadow_bits, error)
                                             : g_bytes_new (NULL, 0);

  if (bits == NULL)
    return FALSE;
  g_hash_table_insert (bakery->bits, (gpointer) model, bits);
  for (guint i = 0; i < model->lights->len; i++)
    {
      int reference = g_array_index (model->lights, int, i);

      if (g_hash_table_contains (bakery->lights, GINT_TO_POINTER (reference)))
        continue;

      WgLight light = wg_light_read (world->game, world->records.package, reference);
      g_hash_table_insert (bakery->lights, GINT_TO_POINTER (reference),
                           g_memdup2 (&light, sizeof light));
    }
  return TRUE;
}

GPtrArray *
wg_lightmaps_build (const WgUnrealWorld *world,
                    const GPtrArray *movers,
                    const GArray *places,
                    GCancellable *cancellable,
                    GError **error)
{
  g_return_val_if_fail (world != NULL && places != NULL, NULL);

  g_autoptr (GArray) faces = list_faces (world, movers);
  g_autoptr (GPtrArray) atlases = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_image_unref);
  g_autoptr (GHashTable) lights = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) bits =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_bytes_unref);
  Bakery bakery = { world, faces, places, atlases, lights, bits };

  for (guint i = 0; i < faces->len; i++)
    if (!g_hash_table_contains (bits, g_array_index (faces, Face, i).model) &&
        !read_model (&bakery, g_array_index (faces, Face, i).model, error))
      return NULL;
  for (guint i = 0; i < places->len; i++)
    while (g_array_index (places, WgLightPlace, i).atlas >= (int) atlases->len)
      {
        WgImage *atlas = wg_image_new_rgba (WG_ATLAS_SIDE, WG_ATLAS_SIDE);

        memset (atlas->colours, 0, wg_image_count_bytes (atlas));
        g_ptr_array_add (atlases, atlas);
      }
  wg_parallel_for (faces->len, bake, &bakery, NULL, cancellable);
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
