#include "unreal/levels/wg-unreal-model.h"

#define DRAWING_FLAGS                                                                              \
  (WG_FLAG_MASKED | WG_FLAG_TWO_SIDED | WG_FLAG_NO_SMOOTH | WG_FLAG_PORTAL | WG_FLAG_BACKDROP |    \
   WG_FLAG_INVISIBLE | WG_FLAGS_BLENDED | WG_FLAGS_MOVING)
#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_."
#define ATTRIBUTES (WG_VERTEX_UV | WG_VERTEX_LAYER_UV | WG_VERTEX_LIGHT_UV)
#define LONGEST_NAME 100

/* What it takes to make one of the model's materials for any time. The model's data lists these. */
typedef struct
{
  const WgSurface *surface; /* one of those that have it */
  int zones[2];             /* that give its speed of panning, from the front and from behind */
  WgMaterialFlags sky_flags;
} Recipe;

typedef struct
{
  const WgUnrealWorld *world;
  const WgActors *actors;
  const GArray *places;
  WgMesh *mesh;
  GArray *recipes;
  GHashTable *by_key;  /* the number of each recipe, plus 1 */
  GArray *alike_zones; /* for each zone, the first that pans as fast */
} Builder;

typedef struct
{
  guint64 key; /* equal for surfaces that can share a batch */
  guint surface;
  int atlas;
} Entry;

static WgTextureLayer
make_layer (const WgUnrealMaterial *texture, const WgAnimationFrame *animation, WgMapping mapping)
{
  GPtrArray *mips = animation != NULL ? animation->mips->pdata[texture->index] : texture->mips;

  return (WgTextureLayer){ mips->pdata[0], mips, .mapping = mapping };
}

static void
set_scroll (WgMaterial *material,
            const WgUnrealWorld *world,
            const Recipe *recipe,
            const WgResolvedMaterial *resolved,
            guint tick)
{
  for (int side = 0; side < 2; side++)
    {
      double pan[2] = { 0 };

      wg_pan_move (resolved->flags,
                   wg_unreal_world_get_zone (world, recipe->zones[side])->pan_speeds, tick, pan);

      WgMapping mapping = wg_mapping_for_base (resolved->base, pan);
      for (int i = 0; i < 2; i++)
        material->scroll[side][i] = fmod (mapping.offset[i], 1);
    }
}

static guint
find_marks (const WgResolvedMaterial *resolved)
{
  gboolean is_portal = (resolved->flags & WG_FLAG_PORTAL) != 0;

  return (resolved->detail != NULL && !is_portal ? WG_MARK_DETAIL : 0) |
         (resolved->macro != NULL ? WG_MARK_MACRO : 0) | (is_portal ? WG_MARK_PORTAL : 0) |
         (resolved->base->replaced ? WG_MARK_REPLACED : 0);
}

/* Without an `animation`, textures are as they are stored, and nothing has panned. */
static void
add_material (WgModel *model,
              const WgUnrealWorld *world,
              const Recipe *recipe,
              const WgAnimationFrame *animation)
{
  WgResolvedMaterial resolved = wg_unreal_world_resolve (world, recipe->surface, animation);
  guint32 flags = resolved.flags;
  WgTextureLayer layers[1 + WG_N_BANDS];
  /* The texture's number keeps names distinct, and from starting with a dot. */
  g_autofree char *name =
      g_strcanon (g_strdup_printf ("%u_%.*s%s", resolved.base->index, LONGEST_NAME,
                                   resolved.base->name, flags & WG_FLAG_MASKED ? "_masked" : ""),
                  NAME_CHARACTERS, '_');
  WgMaterial material = {
    .name = name,
    .colour = WG_RGB (255, 255, 255),
    .flags = recipe->sky_flags | (resolved.base->failure != NULL ? WG_MATERIAL_LEGIBLE : 0),
    .base = make_layer (resolved.base, animation,
                        wg_mapping_for_base (resolved.base, (double[2]){ 0 })),
    .layers = layers,
    .marks = find_marks (&resolved),
  };

  wg_flags_apply (flags, &material);
  if (animation != NULL && (flags & WG_FLAGS_MOVING))
    set_scroll (&material, world, recipe, &resolved, animation->tick);
  if (wg_resolved_material_draws_macro (&resolved))
    layers[material.n_layers++] =
        make_layer (resolved.macro, animation, wg_mapping_for_macro (resolved.macro));
  for (int band = 0; band < WG_N_BANDS && wg_resolved_material_draws_detail (&resolved); band++)
    {
      layers[material.n_layers] =
          make_layer (resolved.detail, animation, wg_mapping_for_detail (resolved.detail, band));
      layers[material.n_layers++].fade_depth = wg_band_limits[band];
    }
  wg_model_add_material (model, &material);
}

static GArray *
find_alike_zones (const WgUnrealWorld *world)
{
  GArray *alike = g_array_new (FALSE, FALSE, sizeof (int));

  for (int zone = 0; zone < (int) world->zones->len; zone++)
    {
      const float *speeds = wg_unreal_world_get_zone (world, zone)->pan_speeds;
      int first = 0;

      while (wg_unreal_world_get_zone (world, first)->pan_speeds[0] != speeds[0] ||
             wg_unreal_world_get_zone (world, first)->pan_speeds[1] != speeds[1])
        first++;
      g_array_append_val (alike, first);
    }
  return alike;
}

/* A surface pans at the speed of the zone on the camera's side of each of its nodes. */
static guint
find_material (Builder *builder,
               const WgSurface *surface,
               const WgResolvedMaterial *resolved,
               const int zones[2])
{
  const WgActors *actors = builder->actors;
  Recipe recipe = { surface };

  /* In a level without a sky, its backdrops show their own texture. */
  if (actors->has_sky && (resolved->flags & WG_FLAG_BACKDROP))
    recipe.sky_flags = WG_MATERIAL_SKY;
  else if (actors->is_sky_zone[(guint8) zones[1]])
    recipe.sky_flags = WG_MATERIAL_IN_SKY;
  for (int side = 0; side < 2 && (resolved->flags & WG_FLAGS_MOVING); side++)
    {
      guint zone = zones[side == 0 || !(resolved->flags & WG_FLAG_TWO_SIDED)];

      recipe.zones[side] =
          g_array_index (builder->alike_zones, int, MIN (zone, builder->alike_zones->len - 1));
    }

  guint64 key = (guint64) (recipe.sky_flags != 0) << 63 | (guint64) resolved->base->index << 46 |
                (guint64) recipe.zones[0] << 37 | (guint64) recipe.zones[1] << 28 |
                (resolved->flags & DRAWING_FLAGS);
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (builder->by_key, &key));
  if (number == 0)
    {
      number = g_array_append_val (builder->recipes, recipe)->len;
      g_hash_table_insert (builder->by_key, g_memdup2 (&key, sizeof key),
                           GUINT_TO_POINTER (number));
    }
  return number - 1;
}

/* `point` is in the surface's own space. */
static WgVertex
make_vertex (const WgSurface *surface, const WgLightPlace *place, WgVector point)
{
  WgVertex vertex = { { point.x, point.y, point.z } };

  for (int i = 0; i < 2; i++)
    {
      vertex.layer_uv[i] = wg_surface_project (surface, i, point);
      vertex.uv[i] = vertex.layer_uv[i] + (float) surface->stored->pan[i];
      if (place->atlas >= 0)
        {
          WgMapping light = wg_mapping_for_light (surface->lightmap);

          vertex.light_uv[i] = (i == 0 ? place->x : place->y) +
                               fmin (fmax (wg_mapping_apply (&light, i, vertex.layer_uv[i]), 0),
                                     surface->lightmap->size[i]);
        }
    }
  return vertex;
}

/* The opaque surfaces sort first, and then the masked. A blended one has a batch to itself, so that
 * it can be sorted by its depth. */
static Entry
make_entry (const Builder *builder, guint index)
{
  WgResolvedMaterial resolved =
      wg_unreal_world_resolve (builder->world, &builder->world->surfaces[index], NULL);
  int atlas = resolved.flags & WG_FLAG_UNLIT
                  ? WG_NO_LIGHTMAP
                  : g_array_index (builder->places, WgLightPlace, index).atlas;
  guint64 key = (guint64) resolved.base->index << 40 | (guint64) (atlas + 1) << 32 |
                (resolved.flags & DRAWING_FLAGS);

  if (resolved.flags & WG_FLAGS_BLENDED)
    key = G_GUINT64_CONSTANT (1) << 61 | index;
  else if (resolved.flags & WG_FLAG_MASKED)
    key |= G_GUINT64_CONSTANT (1) << 60;
  return (Entry){ key, index, atlas };
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const Entry *) a)->key, second = ((const Entry *) b)->key;

  return (first > second) - (first < second);
}

static void
add_surfaces (Builder *builder)
{
  const WgUnrealWorld *world = builder->world;
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (WgVertex));
  guint64 last_key = G_MAXUINT64;
  guint last_material = 0;

  for (guint i = 0; i < world->n_surfaces; i++)
    if (world->surfaces[i].first_node >= 0)
      g_array_append_vals (entries, (Entry[]){ make_entry (builder, i) }, 1);
  g_array_sort (entries, compare_entries);

  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      const WgSurface *surface = &world->surfaces[entry->surface];
      WgResolvedMaterial resolved = wg_unreal_world_resolve (world, surface, NULL);

      for (int index = surface->first_node; index >= 0; index = world->next_node[index])
        {
          const WgUeNode *node = wg_unreal_world_get_node (world, index);
          guint material = find_material (builder, surface, &resolved, node->zones);

          if (entry->key != last_key || material != last_material)
            wg_mesh_start_batch (builder->mesh, material, entry->atlas);
          last_key = entry->key;
          last_material = material;
          g_array_set_size (corners, node->n_vertices);
          for (int corner = 0; corner < node->n_vertices; corner++)
            g_array_index (corners, WgVertex, corner) = make_vertex (
                surface, &g_array_index (builder->places, WgLightPlace, entry->surface),
                wg_vector (wg_unreal_world_get_corner (world, node, corner)));
          wg_mesh_add_polygon (builder->mesh, (WgVertex *) corners->data, corners->len,
                               WG_CLOCKWISE, node->surface);
        }
    }
}

/* Textures and light are laid on in the brush's own space, before it is scaled and turned. */
static WgMesh *
build_mover (Builder *builder, const WgMover *mover, const WgLightPlace *places)
{
  WgMesh *mesh = wg_mesh_new (ATTRIBUTES);
  WgTransform turn = wg_mover_place (mover, 0);
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (WgVertex));

  turn.origin = wg_vector_subtract (turn.origin, mover->keys[0].location);
  for (guint i = 0; i < mover->n_surfaces; i++)
    {
      const WgSurface *surface = &mover->surfaces[i];
      WgResolvedMaterial resolved = wg_unreal_world_resolve (builder->world, surface, NULL);

      g_array_set_size (corners, wg_mover_count_corners (mover, i));
      if (corners->len == 0)
        continue;
      for (guint corner = 0; corner < corners->len; corner++)
        {
          WgVertex *vertex = &g_array_index (corners, WgVertex, corner);
          WgVector point = wg_mover_get_corner (mover, i, (int) corner);

          *vertex = make_vertex (surface, &places[i], point);
          point = wg_transform_apply (&turn, point);
          memcpy (vertex->position, (float[]){ point.x, point.y, point.z },
                  sizeof vertex->position);
        }
      wg_mesh_start_batch (
          mesh, find_material (builder, surface, &resolved, (int[]){ mover->zone, mover->zone }),
          resolved.flags & WG_FLAG_UNLIT ? WG_NO_LIGHTMAP : places[i].atlas);
      wg_mesh_add_polygon (mesh, (WgVertex *) corners->data, corners->len,
                           wg_mover_is_mirrored (mover) ? WG_ANTICLOCKWISE : WG_CLOCKWISE, (int) i);
    }
  return mesh;
}

WgModel *
wg_unreal_model_new (const WgUnrealWorld *world,
                     const WgActors *actors,
                     const GArray *places,
                     GPtrArray *mover_meshes)
{
  g_return_val_if_fail (world != NULL && actors != NULL && places != NULL && mover_meshes != NULL,
                        NULL);

  g_autoptr (WgMesh) mesh = wg_mesh_new (ATTRIBUTES);
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autoptr (GArray) alike_zones = find_alike_zones (world);
  GArray *recipes = g_array_new (FALSE, FALSE, sizeof (Recipe));
  WgModel *model = wg_model_new (WG_AXES_Z_UP_LEFT_HANDED);
  Builder builder = { world, actors, places, mesh, recipes, by_key, alike_zones };

  add_surfaces (&builder);
  for (guint i = 0, place = world->n_surfaces; i < actors->movers->len; i++)
    {
      const WgMover *mover = actors->movers->pdata[i];

      g_ptr_array_add (mover_meshes,
                       build_mover (&builder, mover, &g_array_index (places, WgLightPlace, place)));
      place += mover->n_surfaces;
    }
  model->has_sky = actors->has_sky;
  model->sky = actors->sky;
  model->data = recipes;
  model->free_data = (GDestroyNotify) g_array_unref;
  wg_model_add_part (model, &(WgPart){ .mesh = mesh, .transform = WG_IDENTITY });
  for (guint i = 0; i < recipes->len; i++)
    add_material (model, world, &g_array_index (recipes, Recipe, i), NULL);
  for (guint i = 0; i < world->n_surfaces; i++)
    g_array_append_vals (model->records, &world->surfaces[i].stored->record, 1);
  return model;
}

WgModel *
wg_unreal_model_make_frame (WgModel *model,
                            const WgUnrealWorld *world,
                            guint tick,
                            GCancellable *cancellable)
{
  g_return_val_if_fail (model != NULL && world != NULL, NULL);

  const GArray *recipes = model->data;
  WgModel *frame = wg_model_new_frame (model, tick);

  frame->data = wg_unreal_materials_make_frame (world->materials, tick, cancellable);
  frame->free_data = (GDestroyNotify) wg_animation_frame_unref;
  for (guint i = 0; i < recipes->len; i++)
    add_material (frame, world, &g_array_index (recipes, Recipe, i), frame->data);
  return frame;
}
