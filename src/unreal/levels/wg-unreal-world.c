#include "unreal/levels/wg-unreal-world.h"

#include "base/wg-text.h"
#include "unreal/actors/wg-actor-values.h"

#include <glib/gi18n.h>

int
wg_unreal_world_find (const WgUePackage *package)
{
  g_return_val_if_fail (package != NULL, 0);

  for (guint i = 0; i < package->exports->len; i++)
    {
      const WgUeEntry *entry = &g_array_index (package->exports, WgUeEntry, i);

      if (wg_ue_entry_is_a (entry, "Level") && entry->data.size > 0)
        return i + 1;
    }
  return 0;
}

WgUeObject *
wg_actor_read (WgUePackage *package, int reference)
{
  return reference > 0 && wg_ue_package_get_entry (package, reference) != NULL
             ? wg_ue_object_read (package, reference, NULL)
             : NULL;
}

gboolean
wg_unreal_world_includes (const WgExport *export)
{
  const WgUeEntry *entry = wg_export_get_entry (export);
  g_autoptr (WgUeObject) object =
      wg_ue_entry_is_a (entry, "Model") || wg_ue_entry_is_a (entry, "BspSurfs")
          ? wg_actor_read (export->package, wg_unreal_world_find (export->package))
          : NULL;

  if (object == NULL || object->level == NULL)
    return wg_ue_entry_is_a (entry, "Level");
  if (wg_ue_entry_is_a (entry, "Model"))
    return object->level->model == export->reference;

  g_autoptr (WgUeObject) world = wg_actor_read (export->package, object->level->model);
  return world != NULL && world->model != NULL &&
         world->model->parts[WG_UE_MODEL_SURFACES_PART] == export->reference;
}

static WgUeModel *
read_model (WgUePackage *package, int reference, GError **error)
{
  g_autoptr (WgUeObject) object = wg_actor_read (package, reference);

  if (object != NULL && object->error != NULL)
    g_propagate_prefixed_error (error, g_steal_pointer (&object->error),
                                "%s: ", object->entry->path);
  else if (object == NULL || object->model == NULL)
    wg_fail (error, WG_ERROR_DAMAGED, _ ("The level’s world is not a Model of this package."));
  else
    return g_steal_pointer (&object->model);
  return NULL;
}

static void
append_all (GArray *to, const GArray *from)
{
  g_array_append_vals (to, from->data, from->len);
}

/* Gathers the parts of an old model. `records` becomes the export that has the surfaces. */
static WgUeModel *
read_world (WgExport *records, GError **error)
{
  g_autoptr (WgUeModel) model = read_model (records->package, records->reference, error);

  for (int i = 0; model != NULL && i < WG_UE_MODEL_PARTS; i++)
    {
      if (model->parts[i] == 0)
        continue;

      g_autoptr (WgUeModel) part = read_model (records->package, model->parts[i], error);
      if (part == NULL)
        return NULL;
      append_all (i == 0 ? model->vectors : model->points, part->vectors);
      append_all (model->nodes, part->nodes);
      append_all (model->zones, part->zones);
      append_all (model->surfaces, part->surfaces);
      append_all (model->pool, part->pool);
      if (i == WG_UE_MODEL_SURFACES_PART)
        records->reference = model->parts[i];
    }
  return g_steal_pointer (&model);
}

static WgZone
read_zone (const WgUeObject *actor)
{
  static const char *const speeds[] = { "TexUPanSpeed", "TexVPanSpeed" };
  static const char *const ambient[] = { "AmbientHue", "AmbientSaturation", "AmbientBrightness" };
  WgZone zone = { { 1, 1 }, { 0, 255, 0 } };

  for (int i = 0; actor != NULL && i < 2; i++)
    {
      float speed = wg_ue_properties_get_float (actor->properties, speeds[i], 1);

      zone.pan_speeds[i] = isfinite (speed) ? speed : 1;
    }
  for (int i = 0; actor != NULL && i < 3; i++)
    zone.ambient[i] = wg_ue_properties_get_int (actor->properties, ambient[i], zone.ambient[i]);
  if (actor != NULL)
    zone.environment = wg_ue_properties_get_reference (actor->properties, "EnvironmentMap");
  return zone;
}

static void
add_zones (WgUnrealWorld *world, const WgUeObject *info)
{
  WgZone own = read_zone (info);

  /* A node names its zones in a byte each. */
  for (guint i = 0; i < MIN (world->model->zones->len, 256); i++)
    {
      g_autoptr (WgUeObject) actor =
          wg_actor_read (world->records.package, g_array_index (world->model->zones, int, i));
      WgZone zone = actor != NULL ? read_zone (actor) : own;

      g_array_append_val (world->zones, zone);
    }
  g_array_append_val (world->zones, own);
}

static void
find_start (WgUnrealWorld *world, const GArray *actors)
{
  for (guint i = 0; i < actors->len && !world->has_start; i++)
    {
      int reference = g_array_index (actors, int, i);
      const WgUeEntry *entry = wg_ue_package_get_entry (world->records.package, reference);

      if (reference > 0 && entry != NULL && wg_ue_entry_is_a (entry, "PlayerStart"))
        {
          g_autoptr (WgUeObject) actor =
              wg_ue_object_read (world->records.package, reference, NULL);
          WgActorValues values = { actor };
          WgVector facing = wg_actor_get_facing (&values);

          world->has_start = TRUE;
          world->start = wg_actor_get_vector (&values, "Location", 0, (WgVector){ 0 });
          world->start_yaw = atan2 (facing.y, facing.x);
        }
    }
}

static void
count_surface (WgUnrealWorldTotals *totals, const WgSurface *surface)
{
  const WgUnrealMaterial *material = surface->material;

  totals->null_texture += surface->stored->texture == 0;
  totals->unresolved_texture +=
      surface->stored->texture != 0 && (material == NULL || material->export.package == NULL);
  if (material == NULL)
    return;
  totals->with_macro += material->macro != NULL;
  totals->with_detail += material->detail != NULL;
  totals->detail_on_portal +=
      material->detail != NULL && ((surface->stored->flags | material->flags) & WG_FLAG_PORTAL);
}

static WgUeObject *
read_level_info (const WgUnrealWorld *world)
{
  return wg_actor_read (world->records.package,
                        world->actors->len > 0 ? g_array_index (world->actors, int, 0) : 0);
}

void
wg_unreal_world_need_default (WgUnrealWorld *world, WgProblems *problems)
{
  g_return_if_fail (world != NULL);

  if (world->default_material != NULL)
    return;

  WgUePackage *package = world->records.package;
  g_autoptr (WgUeObject) info = read_level_info (world);
  int reference =
      info != NULL ? wg_ue_properties_get_reference (info->properties, "DefaultTexture") : 0;
  world->default_material = wg_unreal_materials_add (world->materials, package, reference, problems)
                                ?: wg_unreal_materials_add_default (world->materials, package);
}

static void
add_surfaces (WgUnrealWorld *world, WgProblems *problems)
{
  const WgUeModel *model = world->model;
  WgUePackage *package = world->records.package;

  world->n_surfaces = model->surfaces->len;
  world->surfaces = g_new0 (WgSurface, world->n_surfaces + 1);
  for (guint i = 0; i < world->n_surfaces; i++)
    {
      const WgUeSurface *stored = &g_array_index (model->surfaces, WgUeSurface, i);
      WgSurface *surface = &world->surfaces[i];

      *surface = (WgSurface){
        stored, wg_unreal_materials_add (world->materials, package, stored->texture, problems),
        .first_node = -1
      };
      count_surface (&world->totals, surface);
      if (surface->material == NULL)
        wg_unreal_world_need_default (world, problems);
      if (stored->broken)
        continue;
      surface->base = wg_vector (g_array_index (model->points, WgUeVector, stored->base).at);
      surface->normal = wg_vector_unit (
          wg_vector (g_array_index (model->vectors, WgUeVector, stored->normal).at));
      for (int axis = 0; axis < 2; axis++)
        surface->axes[axis] =
            wg_vector (g_array_index (model->vectors, WgUeVector, stored->axes[axis]).at);
      if (stored->lightmap >= 0 &&
          !g_array_index (model->lightmaps, WgUeLightmap, stored->lightmap).broken)
        surface->lightmap = &g_array_index (model->lightmaps, WgUeLightmap, stored->lightmap);
    }
}

static void
link_nodes (WgUnrealWorld *world)
{
  world->next_node = g_new (int, world->model->nodes->len + 1);
  for (int i = (int) world->model->nodes->len - 1; i >= 0; i--)
    {
      const WgUeNode *node = wg_unreal_world_get_node (world, i);

      world->totals.triangles += MAX (node->n_vertices - 2, 0);
      if (node->broken)
        continue;
      world->next_node[i] = world->surfaces[node->surface].first_node;
      world->surfaces[node->surface].first_node = i;
    }
}

WgUnrealWorld *
wg_unreal_world_load (WgGame *game, WgUePackage *package, WgProblems *problems, GError **error)
{
  g_autoptr (WgUeObject) object = wg_actor_read (package, wg_unreal_world_find (package));

  if (object == NULL || object->level == NULL || object->level->model == 0)
    {
      if (object != NULL && object->error != NULL)
        g_propagate_error (error, g_steal_pointer (&object->error));
      else
        wg_fail (error, WG_ERROR_USAGE,
                 _ ("This package holds no level. Choose a map, such as a .unr file."));
      return NULL;
    }

  WgExport records = { package, object->level->model };
  WgUeModel *model = read_world (&records, error);
  if (model == NULL)
    return NULL;

  g_autoptr (WgUnrealWorld) world = g_atomic_rc_box_new (WgUnrealWorld);
  *world = (WgUnrealWorld){ wg_game_ref (game),
                            records,
                            model,
                            .zones = g_array_new (FALSE, FALSE, sizeof (WgZone)),
                            .actors = g_array_ref (object->level->actors),
                            .materials = wg_unreal_materials_new (game) };

  g_autoptr (WgUeObject) info = read_level_info (world);
  wg_ue_model_check (model, package, wg_export_get_entry (&records)->path, problems);
  add_zones (world, info);
  add_surfaces (world, problems);
  link_nodes (world);
  find_start (world, world->actors);
  if (world->totals.triangles <= WG_MAX_LEVEL_TRIANGLES)
    return g_steal_pointer (&world);
  wg_fail (error, WG_ERROR_LIMIT, _ ("The level has more than %d triangles."),
           WG_MAX_LEVEL_TRIANGLES);
  return NULL;
}

WgUnrealWorld *
wg_unreal_world_ref (WgUnrealWorld *world)
{
  g_return_val_if_fail (world != NULL, NULL);

  return g_atomic_rc_box_acquire (world);
}

static void
level_clear (gpointer data)
{
  WgUnrealWorld *world = data;

  wg_unreal_materials_unref (world->materials);
  g_array_unref (world->zones);
  g_array_unref (world->actors);
  g_free (world->next_node);
  g_free (world->surfaces);
  wg_ue_model_free (world->model);
  wg_game_unref (world->game);
}

void
wg_unreal_world_unref (WgUnrealWorld *world)
{
  g_return_if_fail (world != NULL);

  g_atomic_rc_box_release_full (world, level_clear);
}

const WgUeNode *
wg_unreal_world_get_node (const WgUnrealWorld *world, int node)
{
  g_return_val_if_fail (world != NULL, NULL);

  return &g_array_index (world->model->nodes, WgUeNode, node);
}

const float *
wg_unreal_world_get_corner (const WgUnrealWorld *world, const WgUeNode *node, int corner)
{
  g_return_val_if_fail (world != NULL, NULL);

  return g_array_index (world->model->points, WgUeVector,
                        g_array_index (world->model->pool, int, node->first_vertex + corner))
      .at;
}

const WgZone *
wg_unreal_world_get_zone (const WgUnrealWorld *world, int zone)
{
  g_return_val_if_fail (world != NULL, NULL);

  return &g_array_index (world->zones, WgZone, MIN ((guint) zone, world->zones->len - 1));
}

WgResolvedMaterial
wg_unreal_world_resolve (const WgUnrealWorld *world,
                         const WgSurface *surface,
                         const WgAnimationFrame *animation)
{
  return wg_resolve_material (surface->stored->flags, surface->material, world->default_material,
                              animation);
}

double
wg_surface_project (const WgSurface *surface, int axis, WgVector point)
{
  g_return_val_if_fail (surface != NULL, 0);

  return wg_vector_dot (surface->axes[axis], wg_vector_subtract (point, surface->base));
}

WgMapping
wg_mapping_for_light (const WgUeLightmap *lightmap)
{
  WgMapping mapping = { { 0, 0 }, { 0.5, 0.5 } };

  for (int i = 0; i < 2; i++)
    if (isnormal (lightmap->scale[i]) && isfinite (lightmap->pan[i]))
      {
        mapping.scale[i] = 1.0 / lightmap->scale[i];
        mapping.offset[i] -= lightmap->pan[i] * mapping.scale[i];
      }
  return mapping;
}

const char *
wg_unreal_world_get_material_name (const WgUnrealWorld *world, const WgUnrealMaterial *material)
{
  if (material == NULL)
    return NULL;
  return material->export.package == world->records.package
             ? wg_export_get_entry (&material->export)->path
             : material->name;
}
