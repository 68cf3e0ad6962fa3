#include "scenes/sync/wg-edits.h"

#include "base/wg-limits.h"

#include <glib/gi18n.h>

#define MOST_EDITS 64

gboolean
wg_edit_op_takes_json (WgEditOp op)
{
  return op != WG_EDIT_DELETE && op < WG_EDIT_DELETE_JOINT;
}

static int
get_id (const WgJsonValue *json)
{
  return (int) wg_json_get_number (json, "Id");
}

static WgJsonValue *
find_joint (const WgNovaWorld *world, int id)
{
  const WgJsonValue *joints = wg_json_get (world->json, "Joints");

  for (guint i = 0; i < wg_json_count (joints); i++)
    if (get_id (wg_json_get_member (joints, i)->value) == id)
      return wg_json_get_member (joints, i)->value;
  return NULL;
}

static WgNovaWorld *
edit_joints (const WgEdit *edit, WgNovaWorld *world, const WgJsonValue *old)
{
  const WgJsonValue *joints = wg_json_get (world->json, "Joints");
  WgJsonValue *edited = wg_json_new (WG_JSON_ARRAY, NULL);

  for (guint i = 0; i < wg_json_count (joints); i++)
    {
      WgJsonValue *joint = wg_json_get_member (joints, i)->value;

      if (joint != old || edit->json != NULL)
        wg_json_append (edited, NULL, wg_json_ref (joint != old ? joint : edit->json));
    }
  if (old == NULL)
    wg_json_append (edited, NULL, wg_json_ref (edit->json));
  return wg_nova_world_with (world, "Joints", edited);
}

static gboolean
check_edit (const WgEdit *edit, GError **error)
{
  if (edit->op > WG_EDIT_DELETE_JOINT)
    return wg_fail (error, WG_ERROR_UNSUPPORTED, _ ("Its kind, %d, is not in the protocol."),
                    edit->op);
  if (edit->op <= WG_EDIT_DELETE && edit->id <= WG_NOVA_PLATFORM_ID)
    return wg_fail (error, WG_ERROR_DAMAGED, _ ("The ids of objects start at 1."));
  return edit->json == NULL || wg_json_get_number (edit->json, "Id") == edit->id ||
         wg_fail (error, WG_ERROR_DAMAGED, _ ("Its JSON has another id."));
}

WgNovaWorld *
wg_edit_apply (const WgEdit *edit, WgNovaWorld *world, GError **error)
{
  if (!check_edit (edit, error))
    return NULL;

  gboolean is_joint = edit->op >= WG_EDIT_MODIFY_JOINT;
  const WgJsonValue *joint = is_joint ? find_joint (world, edit->id) : NULL;
  if (is_joint ? joint == NULL : wg_nova_world_find (world, edit->id) == NULL)
    {
      guint count =
          is_joint ? wg_json_count (wg_json_get (world->json, "Joints")) : world->objects->len;

      if (edit->op != WG_EDIT_SPAWN && edit->op != WG_EDIT_ADD_JOINT)
        return wg_nova_world_ref (world);
      if (count >= WG_MAX_SCENE_OBJECTS)
        {
          wg_fail (error, WG_ERROR_LIMIT, _ ("A scene holds %d objects and %d joints at most."),
                   WG_MAX_SCENE_OBJECTS, WG_MAX_SCENE_OBJECTS);
          return NULL;
        }
    }
  if (is_joint)
    return edit_joints (edit, world, joint);
  return edit->op == WG_EDIT_DELETE ? wg_nova_world_remove (world, edit->id)
                                    : wg_nova_world_put (world, wg_nova_object_new (edit->json));
}

static void
edit_clear (gpointer data)
{
  g_clear_pointer (&((WgEdit *) data)->json, wg_json_unref);
}

static void
add (GArray *edits, WgEditOp op, int id, WgJsonValue *json)
{
  g_array_append_vals (edits, &(WgEdit){ op, id, json }, 1);
}

static gboolean
is_sent_alike (const WgNovaObject *a, const WgNovaObject *b)
{
  if (wg_json_equal (a->json, b->json))
    return TRUE;

  g_autoptr (WgJsonValue) first = wg_nova_object_dup_json (a);
  g_autoptr (WgJsonValue) second = wg_nova_object_dup_json (b);
  return wg_json_equal (first, second);
}

/* Nova builds an object's shape when it is spawned, and never again. */
static gboolean
has_same_shape (const WgNovaObject *a, const WgNovaObject *b)
{
  return a->type == b->type && a->anchor == b->anchor && g_str_equal (a->mesh, b->mesh);
}

static void
find_object_edits (const WgNovaWorld *from, const WgNovaWorld *to, GArray *edits)
{
  for (guint i = 0; i < from->objects->len && edits->len <= MOST_EDITS; i++)
    {
      const WgNovaObject *old = from->objects->pdata[i];

      if (wg_nova_world_find (to, old->id) == NULL)
        add (edits, WG_EDIT_DELETE, old->id, NULL);
    }
  for (guint i = 0; i < to->objects->len && edits->len <= MOST_EDITS; i++)
    {
      const WgNovaObject *object = to->objects->pdata[i];
      const WgNovaObject *old = wg_nova_world_find (from, object->id);

      if (old == NULL || !is_sent_alike (old, object))
        add (edits, old != NULL && has_same_shape (old, object) ? WG_EDIT_MODIFY : WG_EDIT_SPAWN,
             object->id, wg_nova_object_dup_json (object));
    }
}

static gboolean
is_same_apart_from_settings (const WgNovaWorld *a, const WgNovaWorld *b)
{
  g_autoptr (WgJsonValue) rest =
      wg_json_with (a->json, "Platform", wg_json_ref (wg_json_get (b->json, "Platform")));
  gboolean same = a->objects->len == b->objects->len;

  for (guint i = 0; same && i < a->objects->len; i++)
    same = is_sent_alike (a->objects->pdata[i], b->objects->pdata[i]);
  wg_json_change (&rest, "Graphics", wg_json_ref (wg_json_get (b->json, "Graphics")));
  return same && wg_json_equal (rest, b->json);
}

/* Trying them out catches all that they miss: a new name or order, the physics, the joints. */
static gboolean
lead_to (const GArray *edits, WgNovaWorld *from, const WgNovaWorld *to)
{
  g_autoptr (WgNovaWorld) world = wg_nova_world_ref (from);

  for (guint i = 0; i < edits->len && world != NULL; i++)
    {
      g_autoptr (WgNovaWorld) before = world;

      world = wg_edit_apply (&g_array_index (edits, WgEdit, i), before, NULL);
    }
  return world != NULL && is_same_apart_from_settings (world, to);
}

GArray *
wg_edits_find (WgNovaWorld *from, WgNovaWorld *to)
{
  g_autoptr (GArray) edits = g_array_new (FALSE, FALSE, sizeof (WgEdit));

  g_array_set_clear_func (edits, edit_clear);
  find_object_edits (from, to, edits);

  /* Whether Nova drops a joint with its object is not known. */
  gboolean may_orphan_joints = edits->len > 0 &&
                               g_array_index (edits, WgEdit, 0).op == WG_EDIT_DELETE &&
                               wg_json_count (wg_json_get (from->json, "Joints")) > 0;
  return edits->len <= MOST_EDITS && !may_orphan_joints && lead_to (edits, from, to)
             ? g_steal_pointer (&edits)
             : NULL;
}
