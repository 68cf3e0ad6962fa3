#include "unreal/actors/wg-actors.h"

#include "unreal/wg-export-address.h"

#include <glib/gi18n.h>

#define ICON_PREFIX "Engine.S_"

enum
{
  DRAW_SPRITE = 1,
  DRAW_MESH = 2,
  DRAW_BRUSH = 3,
  DRAW_SPRITE_ONCE = 7,
};

typedef struct
{
  WgActors *self;
  WgUnrealWorld *world;
  WgProblems *problems;
  guint64 cost; /* the triangles, vertices and bones so far */
} Loader;

static void
actor_clear (gpointer data)
{
  WgActor *actor = data;

  g_clear_pointer (&actor->pose, wg_pose_free);
  g_clear_pointer (&actor->mover, wg_mover_free);
  wg_ue_object_free ((WgUeObject *) actor->values.object);
  g_free (actor->failure);
  g_free (actor->lack);
}

static void
mesh_free (gpointer data)
{
  g_autofree WgActorMesh *mesh = data;

  g_clear_pointer (&mesh->faces, wg_mesh_faces_free);
  g_clear_pointer (&mesh->mesh, wg_unreal_mesh_unref);
}

static void
blame (WgActor *actor, WgObjectReference missing, const char *message)
{
  g_autofree char *path = wg_reference_dup_full_path (missing.package, missing.reference);

  actor->failure = g_strdup (message);
  if (missing.reference < 0)
    actor->lack = g_strndup (path, strcspn (path, "."));
}

/* A script may hide an actor too, and then it has only the editor's icon. */
static WgActorKind
choose_kind (const WgActorValues *values)
{
  WgObjectReference texture = wg_actor_get_reference (values, "Texture", 0);
  g_autofree char *path = wg_reference_dup_full_path (texture.package, texture.reference);
  gboolean has_brush = wg_actor_get_reference (values, "Brush", 0).reference != 0;
  gboolean is_complete = values->class != NULL && wg_class_is_complete (values->class);

  if (wg_actor_get_int (values, "bHidden", FALSE) || wg_actor_is_a (values, "Camera") ||
      wg_ue_entry_is_a (values->object->entry, "Brush"))
    return WG_ACTOR_HIDDEN;
  if (values->class == NULL || (!is_complete && !wg_actor_has (values, "DrawType")))
    return has_brush ? WG_ACTOR_MOVER : WG_ACTOR_UNKNOWN;
  switch (wg_actor_get_int (values, "DrawType", 0))
    {
    case DRAW_SPRITE:
    case DRAW_SPRITE_ONCE:
      return texture.reference != 0 &&
                     g_ascii_strncasecmp (path, ICON_PREFIX, strlen (ICON_PREFIX)) != 0
                 ? WG_ACTOR_SPRITE
                 : WG_ACTOR_HIDDEN;
    case DRAW_MESH:
      return wg_actor_get_reference (values, "Mesh", 0).reference != 0 ? WG_ACTOR_MESH
             : is_complete                                             ? WG_ACTOR_HIDDEN
                                                                       : WG_ACTOR_UNKNOWN;
    case DRAW_BRUSH:
      return has_brush && (!is_complete || wg_actor_is_a (values, "Mover")) ? WG_ACTOR_MOVER
                                                                            : WG_ACTOR_HIDDEN;
    default:
      return WG_ACTOR_HIDDEN;
    }
}

/* `error` says why the class could not be had at all, or is NULL. */
static void
blame_class (WgActor *actor, const GError *error)
{
  const WgClass *class = actor->values.class;
  const WgUeObject *object = actor->values.object;

  if (class == NULL)
    {
      blame (actor, (WgObjectReference){ object->package, object->entry->class_reference },
             error != NULL ? error->message : _ ("Its class cannot be read."));
      return;
    }

  const WgClassLink *last = wg_class_get_link (class, class->chain->len - 1);
  blame (actor, (WgObjectReference){ last->export.package, last->super },
         class->missing != NULL ? class->missing->message : _ ("Its class cannot be read."));
}

static gboolean
can_afford (Loader *loader, WgActor *actor, guint64 cost)
{
  if ((loader->cost += cost) <= WG_MAX_ACTOR_TRIANGLES)
    return TRUE;
  actor->failure = g_strdup_printf (
      _ ("The actors of this level pass the limit of %d triangles, so the rest are not drawn."),
      WG_MAX_ACTOR_TRIANGLES);
  wg_problems_add (loader->problems, WG_SEVERITY_PROBLEM,
                   wg_source_get_path (actor->values.object->package->source), NULL, WG_NO_OFFSET,
                   "%s", actor->failure);
  return FALSE;
}

/* Many actors share a mesh, so each is read once, even if that fails. */
static const WgActorMesh *
find_mesh (Loader *loader, WgActor *actor)
{
  WgGame *game = loader->world->game;
  WgObjectReference wanted = wg_actor_get_reference (&actor->values, "SkelAnim", 0);
  WgExport export, animation = { NULL };
  g_autoptr (GError) error = NULL;

  if (!wg_game_resolve (game, actor->asset.package, actor->asset.reference, &export, NULL, &error))
    {
      blame (actor, actor->asset, error->message);
      return NULL;
    }
  if (wanted.reference != 0 &&
      !wg_game_resolve (game, wanted.package, wanted.reference, &animation, NULL, NULL))
    animation = (WgExport){ NULL };

  char *key = g_strdup_printf ("%p %d %p %d", (void *) export.package, export.reference,
                               (void *) animation.package, animation.reference);
  WgActorMesh *mesh = g_hash_table_lookup (loader->self->meshes, key);
  if (mesh != NULL)
    g_free (key);
  else
    {
      mesh = g_new0 (WgActorMesh, 1);
      g_hash_table_insert (loader->self->meshes, key, mesh);
      if (export.reference > 0)
        mesh->mesh = wg_unreal_mesh_load (
            game, &export, animation.reference > 0 ? &animation : NULL, loader->problems, &error);
      mesh->faces = mesh->mesh != NULL ? wg_mesh_faces_new (mesh->mesh->data) : NULL;
      if (error != NULL)
        wg_problems_add_error (loader->problems, wg_source_get_path (export.package->source),
                               wg_export_get_entry (&export)->path, error);
    }
  if (mesh->mesh == NULL)
    actor->failure = g_strdup (_ ("Its mesh cannot be read."));
  return mesh->mesh != NULL ? mesh : NULL;
}

static void
load_mesh (Loader *loader, WgActor *actor)
{
  const WgActorValues *values = &actor->values;

  actor->asset = wg_actor_get_reference (values, "Mesh", 0);

  const WgActorMesh *mesh = find_mesh (loader, actor);
  const WgUeSkeleton *skeleton = mesh != NULL ? mesh->mesh->data->skeleton : NULL;
  if (mesh == NULL ||
      !can_afford (
          loader, actor,
          MAX (MAX (mesh->faces->triangles->len, (guint) mesh->mesh->n_vertices),
               skeleton != NULL ? MAX (skeleton->influences->len, skeleton->bones->len) : 0)))
    return;
  actor->mesh = mesh;
  actor->pose = wg_pose_new (
      mesh->mesh,
      wg_unreal_mesh_find_sequence (mesh->mesh, wg_actor_get_name (values, "AnimSequence")),
      wg_actor_get_float (values, "AnimFrame", 0));
  actor->place.origin = wg_vector_add (
      actor->place.origin, wg_actor_get_vector (values, "PrePivot", 0, (WgVector){ 0 }));
  for (guint i = 0; i < mesh->faces->wedges->len; i++)
    wg_box_add (
        &actor->bounds,
        wg_transform_apply (
            &actor->place,
            actor->pose->vertices[g_array_index (mesh->faces->wedges, WgUeWedge, i).vertex]));
}

/* Its size is that of the packaged texture, whatever replaces that. */
static void
load_sprite (Loader *loader, WgActor *actor)
{
  actor->asset = wg_actor_get_reference (&actor->values, "Texture", 0);

  const WgUnrealMaterial *texture = wg_unreal_materials_add (
      loader->world->materials, actor->asset.package, actor->asset.reference, loader->problems);
  if (texture == NULL || texture->failure != NULL)
    {
      blame (actor, actor->asset, texture != NULL ? texture->failure : _ ("It is not a texture."));
      return;
    }

  WgVector half = { 0, texture->size[0] / 2.0, texture->size[1] / 2.0 };
  actor->sprite = texture;
  for (int side = -1; side <= 1; side += 2)
    wg_box_add (&actor->bounds,
                wg_vector_add_scaled (actor->place.origin, half, side * actor->place.scale[0]));
}

static void
load_mover (Loader *loader, WgActor *actor)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgMover) mover =
      loader->cost <= WG_MAX_ACTOR_TRIANGLES
          ? wg_mover_read (loader->world, &actor->values, loader->problems, &error)
          : NULL;

  actor->asset = wg_actor_get_reference (&actor->values, "Brush", 0);
  if (error != NULL)
    {
      actor->failure = g_strdup (error->message);
      wg_problems_add_error (loader->problems,
                             wg_source_get_path (actor->values.object->package->source),
                             actor->values.object->entry->path, error);
    }
  else if (can_afford (loader, actor,
                       mover != NULL ? MAX (mover->n_triangles, mover->n_surfaces) : 0) &&
           mover != NULL)
    {
      actor->bounds = wg_mover_measure (mover);
      actor->mover = g_steal_pointer (&mover);
      g_ptr_array_add (loader->self->movers, actor->mover);
    }
}

static void
add_actor (Loader *loader, WgUeObject *object)
{
  g_autoptr (GError) error = NULL;
  WgActor actor = { { object, wg_class_get_for_object (loader->world->game, object, &error) },
                    .asset = { object->package },
                    .bounds = WG_EMPTY_BOX };
  int rotation[3] = { 0 };

  wg_actor_get_rotator (&actor.values, "Rotation", 0, rotation);
  actor.place = wg_rotator_make_transform (
      rotation, wg_actor_get_vector (&actor.values, "Location", 0, (WgVector){ 0 }));
  for (int i = 0; i < 3; i++)
    actor.place.scale[i] = wg_actor_get_float (&actor.values, "DrawScale", 1);
  actor.kind = choose_kind (&actor.values);
  if (actor.kind == WG_ACTOR_UNKNOWN)
    blame_class (&actor, error);
  else if (actor.kind == WG_ACTOR_MESH)
    load_mesh (loader, &actor);
  else if (actor.kind == WG_ACTOR_SPRITE)
    load_sprite (loader, &actor);
  else if (actor.kind == WG_ACTOR_MOVER)
    load_mover (loader, &actor);
  g_array_append_val (loader->self->actors, actor);
}

/* The link is not saved. The game takes the last that is meant for high detail, or else the last.
 */
static const WgActor *
find_sky (const WgActors *self)
{
  const WgActor *sky = NULL;

  for (guint i = 0; i < self->actors->len; i++)
    {
      const WgActor *actor = &g_array_index (self->actors, WgActor, i);

      if (wg_actor_is_a (&actor->values, "SkyZoneInfo") &&
          (sky == NULL || wg_actor_get_int (&actor->values, "bHighDetail", FALSE) ||
           !wg_actor_get_int (&sky->values, "bHighDetail", FALSE)))
        sky = actor;
    }
  return sky;
}

static void
spread_sky (WgActors *self, const guint8 (*is_joined)[WG_N_ZONES], int zone)
{
  self->is_sky_zone[zone] = TRUE;
  for (int other = 1; other < WG_N_ZONES; other++)
    if (is_joined[zone][other] && !self->is_sky_zone[other])
      spread_sky (self, is_joined, other);
}

/* Zone 0 is what is solid, and all of a level that has no zones. */
static void
add_sky (WgActors *self, const WgUnrealWorld *world)
{
  const WgActor *sky = find_sky (self);

  if (sky == NULL)
    return;

  g_autofree guint8 (*is_joined)[WG_N_ZONES] = g_malloc0 (sizeof *is_joined * WG_N_ZONES);
  int zone = wg_actor_get_zone (&sky->values);
  for (guint i = 0; i < MIN (world->model->zones->len, WG_N_ZONES); i++)
    if (g_array_index (world->model->zones, int, i) == sky->values.object->reference)
      zone = (int) i;
  for (guint i = 0; i < world->model->nodes->len; i++)
    {
      const WgUeNode *node = wg_unreal_world_get_node (world, (int) i);
      guint8 behind = node->zones[0], ahead = node->zones[1];

      if (!node->broken && (world->surfaces[node->surface].stored->flags & WG_FLAG_PORTAL))
        is_joined[behind][ahead] = is_joined[ahead][behind] = TRUE;
    }
  spread_sky (self, (const guint8 (*)[WG_N_ZONES]) is_joined, zone);
  self->has_sky = TRUE;
  self->sky = sky->place;
  memcpy (self->sky.scale, WG_IDENTITY.scale, sizeof self->sky.scale);
}

WgActors *
wg_actors_load (WgUnrealWorld *world, WgProblems *problems, GCancellable *cancellable)
{
  g_return_val_if_fail (world != NULL, NULL);

  WgActors *self = g_new0 (WgActors, 1);
  WgUePackage *package = world->records.package;
  Loader loader = { self, world, problems };
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  self->actors = g_array_new (FALSE, FALSE, sizeof (WgActor));
  self->movers = g_ptr_array_new ();
  self->meshes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, mesh_free);
  g_array_set_clear_func (self->actors, actor_clear);
  for (guint i = 0; i < world->actors->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      int reference = g_array_index (world->actors, int, i);

      if (reference <= 0 || wg_ue_package_get_entry (package, reference) == NULL ||
          !g_hash_table_add (seen, GINT_TO_POINTER (reference)))
        continue;
      if (self->actors->len == WG_MAX_DRAWN_ACTORS)
        {
          wg_problems_add (problems, WG_SEVERITY_PROBLEM, wg_source_get_path (package->source),
                           NULL, WG_NO_OFFSET,
                           _ ("The level has more than %d actors. The rest are left out."),
                           WG_MAX_DRAWN_ACTORS);
          break;
        }
      add_actor (&loader, wg_ue_object_read (package, reference, NULL));
    }
  add_sky (self, world);
  return self;
}

void
wg_actors_free (WgActors *actors)
{
  g_return_if_fail (actors != NULL);

  g_ptr_array_unref (actors->movers);
  g_array_unref (actors->actors);
  g_hash_table_unref (actors->meshes);
  g_free (actors);
}

WgObjectReference
wg_actor_get_skin (const WgActor *actor, int slot)
{
  g_return_val_if_fail (actor != NULL && actor->mesh != NULL, (WgObjectReference){ NULL });

  const WgUnrealMesh *mesh = actor->mesh->mesh;

  return wg_actor_choose_skin (&actor->values, mesh->export.package, mesh->data, slot);
}

const char *
wg_actor_get_kind_name (const WgActor *actor)
{
  static const char *const names[] = { "hidden", "marker", "mesh", "sprite", "mover" };

  g_return_val_if_fail (actor != NULL, NULL);

  return names[actor->kind];
}

char *
wg_actor_dup_class_name (const WgActor *actor)
{
  g_return_val_if_fail (actor != NULL, NULL);

  return wg_reference_dup_full_path (actor->values.object->package,
                                     actor->values.object->entry->class_reference);
}
