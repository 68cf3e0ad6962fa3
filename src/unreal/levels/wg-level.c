#include "unreal/levels/wg-level.h"

#include "base/wg-text.h"

#include <glib/gi18n.h>

#define RADIANS_A_UNIT (2 * G_PI / 65536)
#define SURFACES_PART 3

int
wg_level_find (const WgUePackage *package)
{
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

static void
read_triple (const WgUeObject *actor, const char *name, void *triple)
{
  const WgUeProperty *property = wg_ue_properties_find (actor->properties, name, 0);

  if (property != NULL && property->payload.size == 12)
    memcpy (triple, property->bytes, 12);
}

WgVector
wg_actor_get_location (const WgUeObject *actor)
{
  float at[3] = { 0 };

  read_triple (actor, "Location", at);
  return fabsf (at[0]) + fabsf (at[1]) + fabsf (at[2]) < WG_MAX_COORDINATE ? wg_vector (at)
                                                                           : (WgVector){ 0 };
}

WgVector
wg_actor_get_facing (const WgUeObject *actor)
{
  gint32 rotation[3] = { 0 };

  read_triple (actor, "Rotation", rotation);
  return wg_vector_facing (rotation[1] * RADIANS_A_UNIT, rotation[0] * RADIANS_A_UNIT);
}

gboolean
wg_level_includes (const WgExport *export)
{
  const WgUeEntry *entry = wg_export_get_entry (export);
  g_autoptr (WgUeObject) object =
      wg_ue_entry_is_a (entry, "Model") || wg_ue_entry_is_a (entry, "BspSurfs")
          ? wg_actor_read (export->package, wg_level_find (export->package))
          : NULL;

  if (object == NULL || object->level == NULL)
    return wg_ue_entry_is_a (entry, "Level");
  if (wg_ue_entry_is_a (entry, "Model"))
    return object->level->model == export->reference;

  g_autoptr (WgUeObject) world = wg_actor_read (export->package, object->level->model);
  return world != NULL && world->model != NULL &&
         world->model->parts[SURFACES_PART] == export->reference;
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

/* Gathers the parts of an old model. RECORDS becomes the export that has the surfaces. */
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
      if (i == SURFACES_PART)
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
  return zone;
}

static void
add_zones (WgLevel *level, const WgUeObject *info)
{
  WgZone own = read_zone (info);

  /* A node names its zones in a byte each. */
  for (guint i = 0; i < MIN (level->model->zones->len, 256); i++)
    {
      g_autoptr (WgUeObject) actor =
          wg_actor_read (level->records.package, g_array_index (level->model->zones, int, i));
      WgZone zone = actor != NULL ? read_zone (actor) : own;

      g_array_append_val (level->zones, zone);
    }
  g_array_append_val (level->zones, own);
}

static void
find_start (WgLevel *level, const GArray *actors)
{
  for (guint i = 0; i < actors->len && !level->has_start; i++)
    {
      int reference = g_array_index (actors, int, i);
      const WgUeEntry *entry = wg_ue_package_get_entry (level->records.package, reference);

      if (reference > 0 && entry != NULL && wg_ue_entry_is_a (entry, "PlayerStart"))
        {
          g_autoptr (WgUeObject) actor =
              wg_ue_object_read (level->records.package, reference, NULL);
          WgVector facing = wg_actor_get_facing (actor);

          level->has_start = TRUE;
          level->start = wg_actor_get_location (actor);
          level->start_yaw = atan2 (facing.y, facing.x);
        }
    }
}

static void
count_surface (WgLevelTotals *totals, const WgSurface *surface)
{
  const WgMaterial *material = surface->material;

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

static void
add_surfaces (WgLevel *level, const WgUeObject *info, WgProblems *problems)
{
  const WgUeModel *model = level->model;
  WgUePackage *package = level->records.package;

  level->n_surfaces = model->surfaces->len;
  level->surfaces = g_new0 (WgSurface, level->n_surfaces + 1);
  for (guint i = 0; i < level->n_surfaces; i++)
    {
      const WgUeSurface *stored = &g_array_index (model->surfaces, WgUeSurface, i);
      WgSurface *surface = &level->surfaces[i];

      *surface =
          (WgSurface){ stored,
                       wg_materials_add (level->materials, package, stored->texture, problems),
                       .first_node = -1 };
      count_surface (&level->totals, surface);
      if (surface->material == NULL && level->default_material == NULL)
        level->default_material =
            wg_materials_add (
                level->materials, package,
                info != NULL ? wg_ue_properties_get_reference (info->properties, "DefaultTexture")
                             : 0,
                problems)
                ?: wg_materials_add_default (level->materials, package);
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
link_nodes (WgLevel *level)
{
  level->next_node = g_new (int, level->model->nodes->len + 1);
  for (int i = (int) level->model->nodes->len - 1; i >= 0; i--)
    {
      const WgUeNode *node = wg_level_get_node (level, i);

      level->totals.triangles += MAX (node->n_vertices - 2, 0);
      if (node->broken)
        continue;
      level->next_node[i] = level->surfaces[node->surface].first_node;
      level->surfaces[node->surface].first_node = i;
    }
}

WgLevel *
wg_level_load (WgGame *game, WgUePackage *package, WgProblems *problems, GError **error)
{
  g_autoptr (WgUeObject) object = wg_actor_read (package, wg_level_find (package));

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

  const GArray *actors = object->level->actors;
  g_autoptr (WgUeObject) info =
      wg_actor_read (package, actors->len > 0 ? g_array_index (actors, int, 0) : 0);
  g_autoptr (WgLevel) level = g_atomic_rc_box_new (WgLevel);
  *level = (WgLevel){ wg_game_ref (game), records, model,
                      .zones = g_array_new (FALSE, FALSE, sizeof (WgZone)),
                      .materials = wg_materials_new (game) };
  wg_ue_model_check (model, package, wg_export_get_entry (&records)->path, problems);
  add_zones (level, info);
  add_surfaces (level, info, problems);
  link_nodes (level);
  find_start (level, actors);
  if (level->totals.triangles <= WG_MAX_LEVEL_TRIANGLES)
    return g_steal_pointer (&level);
  wg_fail (error, WG_ERROR_LIMIT, _ ("The level has more than %d triangles."),
           WG_MAX_LEVEL_TRIANGLES);
  return NULL;
}

WgLevel *
wg_level_ref (WgLevel *level)
{
  return g_atomic_rc_box_acquire (level);
}

static void
level_clear (gpointer data)
{
  WgLevel *level = data;

  wg_materials_unref (level->materials);
  g_array_unref (level->zones);
  g_free (level->next_node);
  g_free (level->surfaces);
  wg_ue_model_free (level->model);
  wg_game_unref (level->game);
}

void
wg_level_unref (WgLevel *level)
{
  g_atomic_rc_box_release_full (level, level_clear);
}

const WgUeNode *
wg_level_get_node (const WgLevel *level, int node)
{
  return &g_array_index (level->model->nodes, WgUeNode, node);
}

const float *
wg_level_get_corner (const WgLevel *level, const WgUeNode *node, int corner)
{
  return g_array_index (level->model->points, WgUeVector,
                        g_array_index (level->model->pool, int, node->first_vertex + corner))
      .at;
}

const WgZone *
wg_level_get_zone (const WgLevel *level, int zone)
{
  return &g_array_index (level->zones, WgZone, MIN ((guint) zone, level->zones->len - 1));
}

WgDress
wg_level_dress (const WgLevel *level, const WgSurface *surface, const WgMoment *moment)
{
  return wg_dress_surface (surface->stored->flags, surface->material, level->default_material,
                           moment);
}

int
wg_level_find_surface (const WgLevel *level, const WgLocation *byte)
{
  for (guint i = 0; byte->source != NULL && i < level->n_surfaces; i++)
    if (wg_location_contains (&level->surfaces[i].stored->record, byte->source, byte->offset))
      return i;
  return -1;
}

double
wg_surface_project (const WgSurface *surface, int axis, WgVector point)
{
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

/* The reference by which MAP would name TEXTURE, or 0. */
static int
find_mention (const WgUePackage *map, const WgExport *texture)
{
  g_autofree char *path = texture->reference > 0 ? wg_export_dup_full_path (texture)
                                                 : g_strdup (wg_export_get_entry (texture)->path);

  if (map == texture->package)
    return texture->reference;
  for (guint i = 0; i < map->imports->len; i++)
    {
      const WgUeEntry *entry = &g_array_index (map->imports, WgUeEntry, i);

      if (wg_text_equal_blind (entry->path, path) &&
          wg_ue_entry_is_a (entry, wg_export_get_entry (texture)->class_name))
        return -1 - (int) i;
    }
  return 0;
}

GArray *
wg_level_list_wearers (WgGame *game, const WgExport *texture, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) files = wg_game_list_package_files (game, texture->package);
  GArray *wearers = g_array_new (FALSE, FALSE, sizeof (WgWearer));

  for (guint i = 0; i < files->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      WgUePackage *map = wg_game_get_package (game, files->pdata[i], NULL);
      int mention = map != NULL ? find_mention (map, texture) : 0;
      g_autoptr (WgUeObject) object =
          mention != 0 ? wg_actor_read (map, wg_level_find (map)) : NULL;

      if (object == NULL || object->level == NULL)
        continue;

      WgExport records = { map, object->level->model };
      g_autoptr (WgUeModel) model = read_world (&records, NULL);
      for (guint j = 0; model != NULL && j < model->surfaces->len; j++)
        if (g_array_index (model->surfaces, WgUeSurface, j).texture == mention)
          g_array_append_vals (
              wearers,
              (&(WgWearer){ records, j, g_array_index (model->surfaces, WgUeSurface, j).record }),
              1);
    }
  return wearers;
}

const char *
wg_level_get_material_name (const WgLevel *level, const WgMaterial *material)
{
  if (material == NULL)
    return NULL;
  return material->export.package == level->records.package
             ? wg_export_get_entry (&material->export)->path
             : material->name;
}
