#include "unreal/actors/wg-actor-values.h"

#include "unreal/meshes/wg-rotation.h"

#define TRIPLE_BYTES 12
#define LEAST_REGION_BYTES 6

static WgClassValue
look_up (const WgActorValues *actor, const char *name, guint index)
{
  return wg_class_look_up (actor->class, actor->object, name, index);
}

static gboolean
is_complete (const WgActorValues *actor)
{
  return actor->class != NULL && wg_class_is_complete (actor->class);
}

gboolean
wg_actor_has (const WgActorValues *actor, const char *name)
{
  return look_up (actor, name, 0).property != NULL;
}

gboolean
wg_actor_is_a (const WgActorValues *actor, const char *name)
{
  return wg_ue_entry_is_a (actor->object->entry, name) || wg_class_is_a (actor->class, name);
}

int
wg_actor_get_int (const WgActorValues *actor, const char *name, int usual)
{
  return wg_class_value_get_int (look_up (actor, name, 0), is_complete (actor) ? 0 : usual);
}

double
wg_actor_get_float (const WgActorValues *actor, const char *name, double usual)
{
  double unset = is_complete (actor) ? 0 : usual;
  double value = wg_class_value_get_float (look_up (actor, name, 0), (float) unset);

  return fabs (value) < WG_MAX_COORDINATE ? value : unset;
}

static gboolean
read_triple (const WgActorValues *actor, const char *name, guint index, void *triple)
{
  const WgUeProperty *property = look_up (actor, name, index).property;

  if (property == NULL || property->payload.size < TRIPLE_BYTES ||
      (property->type != WG_UE_TYPE_STRUCT && property->type != WG_UE_TYPE_VECTOR &&
       property->type != WG_UE_TYPE_ROTATOR))
    return FALSE;
  memcpy (triple, property->bytes, TRIPLE_BYTES);
  return TRUE;
}

WgVector
wg_actor_get_vector (const WgActorValues *actor, const char *name, guint index, WgVector fallback)
{
  float at[3];

  return read_triple (actor, name, index, at) &&
                 fabsf (at[0]) + fabsf (at[1]) + fabsf (at[2]) < WG_MAX_COORDINATE
             ? wg_vector (at)
             : fallback;
}

void
wg_actor_get_rotator (const WgActorValues *actor, const char *name, guint index, int rotator[3])
{
  read_triple (actor, name, index, rotator);
}

WgVector
wg_actor_get_facing (const WgActorValues *actor)
{
  int rotator[3] = { 0 };

  wg_actor_get_rotator (actor, "Rotation", 0, rotator);
  return wg_rotator_apply (rotator, (WgVector){ 1 });
}

const char *
wg_actor_get_name (const WgActorValues *actor, const char *name)
{
  const WgUeProperty *property = look_up (actor, name, 0).property;

  return property != NULL && property->type == WG_UE_TYPE_NAME && property->text != NULL
             ? property->text
             : "None";
}

WgObjectReference
wg_actor_get_reference (const WgActorValues *actor, const char *name, guint index)
{
  WgClassValue value = look_up (actor, name, index);
  int reference = wg_class_value_get_reference (value);

  return reference != 0 && wg_ue_package_get_entry (value.package, reference) != NULL
             ? (WgObjectReference){ value.package, reference }
             : (WgObjectReference){ actor->object->package };
}

/* A region is a reference, the number of a leaf, and last the number of the zone. */
int
wg_actor_get_zone (const WgActorValues *actor)
{
  const WgUeProperty *region = look_up (actor, "Region", 0).property;

  return region != NULL && region->type == WG_UE_TYPE_STRUCT &&
                 region->payload.size >= LEAST_REGION_BYTES &&
                 region->payload.size <= sizeof region->bytes
             ? region->bytes[region->payload.size - 1]
             : 0;
}

WgObjectReference
wg_actor_choose_skin (const WgActorValues *actor,
                      WgUePackage *package,
                      const WgUeMesh *mesh,
                      int slot)
{
  g_return_val_if_fail (actor != NULL && mesh != NULL, (WgObjectReference){ NULL });

  WgObjectReference skin = wg_actor_get_reference (actor, "Skin", 0), own = { package };
  WgObjectReference multi =
      slot < WG_N_MULTI_SKINS ? wg_actor_get_reference (actor, "MultiSkins", slot) : own;

  if ((guint) slot < mesh->textures->len)
    own.reference = g_array_index (mesh->textures, WgUeMention, slot).reference;
  if (multi.reference != 0)
    return multi;
  return own.reference != 0 && (slot > 0 || skin.reference == 0) ? own : skin;
}
