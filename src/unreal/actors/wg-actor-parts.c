#include "unreal/actors/wg-actor-parts.h"

#include "base/wg-parallel.h"
#include "unreal/actors/wg-mesh-light.h"
#include "unreal/meshes/wg-skin.h"

typedef struct
{
  WgSkin skin;
  guint32 flags;
  WgColour colour;
  gboolean is_in_sky;
} Recipe;

/* A mover's materials are the world's. Any other's first material counts from the first recipe. */
typedef struct
{
  WgPart part;
  gboolean is_sprite;
  gboolean reflects;
} Piece;

struct _WgActorParts
{
  WgUnrealWorld *world;
  const WgActors *actors;
  GArray *recipes;
  GArray *pieces;
  WgMesh *square;
};

static const WgActor *
get_actor (const WgActorParts *self, const WgPart *part)
{
  return &g_array_index (self->actors->actors, WgActor, part->id - 1);
}

static guint32
read_flags (const WgActorValues *values)
{
  static const guint32 styles[] = { 0, 0, WG_FLAG_MASKED, WG_FLAG_TRANSLUCENT, WG_FLAG_MODULATED };
  guint style = wg_actor_get_int (values, "Style", 1);

  return (style < G_N_ELEMENTS (styles) ? styles[style] : 0) |
         (wg_actor_get_int (values, "bUnlit", FALSE) ? WG_FLAG_UNLIT : 0) |
         (wg_actor_get_int (values, "bNoSmooth", FALSE) ? WG_FLAG_NO_SMOOTH : 0) |
         (wg_actor_get_int (values, "bMeshEnviroMap", FALSE) ? WG_FLAG_ENVIRONMENT : 0);
}

static void
add_recipe (WgActorParts *self,
            const WgActor *actor,
            const WgUnrealMaterial *texture,
            guint32 flags,
            WgColour colour)
{
  Recipe recipe = {
    { texture }, flags, colour, self->actors->is_sky_zone[wg_actor_get_zone (&actor->values)]
  };

  g_array_append_val (self->recipes, recipe);
}

static Piece *
add_piece (WgActorParts *self, guint index, guint first_material)
{
  const WgActor *actor = &g_array_index (self->actors->actors, WgActor, index);
  Piece piece = { { actor->values.object->entry->name, (int) index + 1, NULL, actor->place,
                    first_material, .has_own_faces = TRUE } };

  g_array_append_val (self->pieces, piece);
  return &g_array_index (self->pieces, Piece, self->pieces->len - 1);
}

static void
add_sprites (WgActorParts *self,
             guint index,
             const WgUnrealMaterial *texture,
             const WgVector *points,
             int n_points)
{
  const WgActor *actor = &g_array_index (self->actors->actors, WgActor, index);
  guint32 flags = read_flags (&actor->values) | WG_FLAG_UNLIT | WG_FLAG_TWO_SIDED;
  guint glow =
      flags & WG_FLAG_MODULATED
          ? 255
          : lrint (255 * CLAMP (wg_actor_get_float (&actor->values, "ScaleGlow", 1), 0, 1));

  for (int i = 0; i < n_points && self->pieces->len < 2 * WG_MAX_DRAWN_ACTORS; i++)
    {
      Piece *piece = add_piece (self, index, self->recipes->len);
      double scale = fabs (actor->place.scale[0]);

      piece->is_sprite = TRUE;
      piece->part.mesh = wg_mesh_ref (self->square);
      piece->part.transform = WG_IDENTITY;
      piece->part.transform.scale[1] = scale * texture->size[0];
      piece->part.transform.scale[2] = scale * texture->size[1];
      piece->part.transform.origin = wg_transform_apply (&actor->place, points[i]);
    }
  add_recipe (self, actor, texture, flags, WG_RGB (glow, glow, glow));
}

/* An actor without a Texture reflects the map of its zone, or else that of the level. */
static WgObjectReference
find_environment (const WgActorParts *self, const WgActor *actor)
{
  WgObjectReference map = wg_actor_get_reference (&actor->values, "Texture", 0);
  const int zones[] = { wg_actor_get_zone (&actor->values), WG_N_ZONES };

  for (int i = 0; i < 2 && map.reference == 0; i++)
    map = (WgObjectReference){ self->world->records.package,
                               wg_unreal_world_get_zone (self->world, zones[i])->environment };
  return map;
}

static const WgUnrealMaterial *
add_texture (WgActorParts *self, WgObjectReference texture, WgProblems *problems)
{
  return wg_unreal_materials_add (self->world->materials, texture.package, texture.reference,
                                  problems);
}

static void
add_mesh (WgActorParts *self, guint index, WgProblems *problems)
{
  const WgActor *actor = &g_array_index (self->actors->actors, WgActor, index);
  const GArray *groups = actor->mesh->faces->groups;
  WgObjectReference own = wg_actor_get_reference (&actor->values, "Texture", 0);

  if (wg_actor_get_int (&actor->values, "bParticles", FALSE))
    {
      const WgUnrealMaterial *texture = add_texture (self, own, problems);

      if (texture != NULL)
        add_sprites (self, index, texture, actor->pose->vertices, actor->pose->n_vertices);
      return;
    }

  Piece *piece = add_piece (self, index, self->recipes->len);
  for (guint i = 0; i < groups->len; i++)
    {
      const WgFaceGroup *group = &g_array_index (groups, WgFaceGroup, i);
      guint32 flags = group->flags | read_flags (&actor->values);
      WgObjectReference texture = flags & WG_FLAG_ENVIRONMENT ? find_environment (self, actor)
                                                              : (WgObjectReference){ NULL };

      if (texture.reference == 0)
        texture = wg_actor_get_skin (actor, group->slot);
      piece->reflects |= (flags & WG_FLAG_ENVIRONMENT) != 0;
      add_recipe (self, actor, add_texture (self, texture.reference != 0 ? texture : own, problems),
                  flags, 0);
    }
}

/* It is upright, one unit wide and high, and is seen along X. */
static WgMesh *
make_square (void)
{
  static const WgVertex corners[] = { { { 0, -0.5F, 0.5F }, { 0, 0 } },
                                      { { 0, 0.5F, 0.5F }, { 1, 0 } },
                                      { { 0, 0.5F, -0.5F }, { 1, 1 } },
                                      { { 0, -0.5F, -0.5F }, { 0, 1 } } };
  WgMesh *square = wg_mesh_new (WG_VERTEX_UV);

  wg_mesh_add_polygon (square, corners, G_N_ELEMENTS (corners), WG_CLOCKWISE, 0);
  return square;
}

static void
piece_clear (gpointer data)
{
  g_clear_pointer (&((Piece *) data)->part.mesh, wg_mesh_unref);
}

WgActorParts *
wg_actor_parts_new (WgUnrealWorld *world, const WgActors *actors, WgProblems *problems)
{
  g_return_val_if_fail (world != NULL && actors != NULL, NULL);

  WgActorParts *self = g_new (WgActorParts, 1);

  *self = (WgActorParts){ world, actors, g_array_new (FALSE, FALSE, sizeof (Recipe)),
                          g_array_new (FALSE, FALSE, sizeof (Piece)), make_square () };
  g_array_set_clear_func (self->pieces, piece_clear);
  for (guint i = 0; i < actors->actors->len; i++)
    {
      const WgActor *actor = &g_array_index (actors->actors, WgActor, i);

      if (actor->mover != NULL)
        add_piece (self, i, 0)->part.transform = wg_mover_move (actor->mover, 0);
      else if (actor->sprite != NULL)
        add_sprites (self, i, actor->sprite, &(WgVector){ 0 }, 1);
      else if (actor->mesh != NULL)
        add_mesh (self, i, problems);
    }
  return self;
}

void
wg_actor_parts_free (WgActorParts *self)
{
  g_return_if_fail (self != NULL);

  g_array_unref (self->pieces);
  g_array_unref (self->recipes);
  wg_mesh_unref (self->square);
  g_free (self);
}

typedef struct
{
  WgActorParts *self;
  const WgModel *model;
  GArray *lights;
} Building;

typedef struct
{
  const Recipe *recipes; /* those of the part */
  const WgTransform *place;
  const WgMeshLight *light;
  const WgEye *eye;
} Painter;

static void
light_vertex (WgVertex *vertex, guint group, gconstpointer data)
{
  const Painter *painter = data;
  const Recipe *recipe = &painter->recipes[group];

  vertex->colour = wg_mesh_light_shade (
      painter->light, wg_transform_apply (painter->place, wg_vector (vertex->position)),
      wg_transform_turn (painter->place, wg_vector (vertex->normal)),
      (wg_skin_settle_flags (&recipe->skin, recipe->flags) & WG_FLAG_UNLIT) != 0);
}

static void
build_mesh (guint index, gpointer data)
{
  const Building *building = data;
  WgActorParts *self = building->self;
  WgPart *part = &g_array_index (self->pieces, Piece, index).part;
  const WgActor *actor = get_actor (self, part);

  if (part->mesh != NULL)
    return;

  g_autoptr (WgMesh) shape = wg_mesh_faces_build (actor->mesh->faces, actor->pose);
  WgMeshLight light = wg_mesh_light_find (self->world, building->model, building->lights, actor);
  part->mesh =
      wg_mesh_recolour (shape, light_vertex,
                        &(Painter){ &g_array_index (self->recipes, Recipe, part->first_material),
                                    &part->transform, &light });
}

void
wg_actor_parts_build (WgActorParts *self,
                      const WgModel *model,
                      const GPtrArray *mover_meshes,
                      GCancellable *cancellable)
{
  g_return_if_fail (self != NULL && model != NULL && mover_meshes != NULL);

  guint n_movers = 0, n_meshes = 0;

  for (guint i = 0; i < self->pieces->len; i++)
    {
      WgPart *part = &g_array_index (self->pieces, Piece, i).part;

      if (get_actor (self, part)->mover != NULL)
        part->mesh = wg_mesh_ref (mover_meshes->pdata[n_movers++]);
      n_meshes += part->mesh == NULL;
    }
  if (n_meshes == 0)
    return;

  g_autoptr (GArray) lights = wg_mesh_light_list (self->world);
  wg_model_prepare_picking (model);
  wg_parallel_for (self->pieces->len, build_mesh, &(Building){ self, model, lights }, NULL,
                   cancellable);
}

void
wg_actor_parts_add_to (const WgActorParts *self, WgModel *frame)
{
  g_return_if_fail (self != NULL && frame != NULL);

  guint first_material = frame->materials->len;

  for (guint i = 0; i < self->recipes->len; i++)
    {
      const Recipe *recipe = &g_array_index (self->recipes, Recipe, i);
      WgMaterial material = wg_skin_make_material (&recipe->skin, recipe->flags, frame->data);

      /* Even an unlit mesh takes its glow from its vertices. */
      if (recipe->colour == 0 && material.blend != WG_BLEND_MODULATE)
        material.flags |= WG_MATERIAL_VERTEX_LIGHT;
      material.colour = recipe->colour ?: material.colour;
      material.flags |= recipe->is_in_sky ? WG_MATERIAL_IN_SKY : 0;
      wg_model_add_material (frame, &material);
    }
  for (guint i = 0; i < self->pieces->len; i++)
    {
      WgPart part = g_array_index (self->pieces, Piece, i).part;

      if (get_actor (self, &part)->mover == NULL)
        part.first_material += first_material;
      wg_model_add_part (frame, &part);
    }
}

static void
reflect_vertex (WgVertex *vertex, guint group, gconstpointer data)
{
  const Painter *painter = data;

  if (painter->recipes[group].flags & WG_FLAG_ENVIRONMENT)
    wg_vertex_reflect (vertex, painter->place, painter->eye);
}

/* What is in the sky is seen by an eye that is turned back by the sky's rotation. */
static WgEye
enter_sky (const WgTransform *sky, const WgEye *eye)
{
  WgEye turned = { sky->origin };

  for (int i = 0; i < 3; i++)
    {
      WgVector axis = WG_IDENTITY.axes[i];

      turned.forward =
          wg_vector_add_scaled (turned.forward, axis, wg_vector_dot (eye->forward, sky->axes[i]));
      turned.up = wg_vector_add_scaled (turned.up, axis, wg_vector_dot (eye->up, sky->axes[i]));
      turned.right =
          wg_vector_add_scaled (turned.right, axis, wg_vector_dot (eye->right, sky->axes[i]));
    }
  return turned;
}

void
wg_actor_parts_arrange (const WgActorParts *self,
                        WgModel *copy,
                        const WgLevelArrangement *arrangement,
                        guint kinds)
{
  g_return_if_fail (self != NULL && copy != NULL && arrangement != NULL);
  g_return_if_fail (copy->parts->len >= self->pieces->len);

  WgEye sky_eye = enter_sky (&self->actors->sky, &arrangement->eye);

  for (guint i = 0; i < self->pieces->len; i++)
    {
      const Piece *piece = &g_array_index (self->pieces, Piece, i);
      WgPart *part = &g_array_index (copy->parts, WgPart, copy->parts->len - self->pieces->len + i);
      const WgActor *actor = get_actor (self, part);

      part->is_hidden = !(kinds >> actor->kind & 1);
      if (actor->mover != NULL)
        part->transform = wg_mover_move (actor->mover, arrangement->key);
      if (part->is_hidden || !(piece->is_sprite || piece->reflects))
        continue;

      const Recipe *recipes = &g_array_index (self->recipes, Recipe, piece->part.first_material);
      const WgEye *eye =
          recipes->is_in_sky && !self->actors->is_sky_zone[0] ? &sky_eye : &arrangement->eye;
      if (piece->is_sprite)
        memcpy (part->transform.axes, (WgVector[]){ eye->forward, eye->right, eye->up },
                sizeof part->transform.axes);
      else
        {
          wg_mesh_unref (part->mesh);
          part->mesh = wg_mesh_recolour (piece->part.mesh, reflect_vertex,
                                         &(Painter){ recipes, &part->transform, .eye = eye });
        }
    }
}
