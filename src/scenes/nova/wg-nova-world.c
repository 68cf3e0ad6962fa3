#include "scenes/nova/wg-nova-world.h"

#include "base/wg-limits.h"
#include "scenes/nova/wg-nova-keys.h"

#include <glib/gi18n.h>

#define NO_ID (-1)
#define RECOGNISED_BYTES 4096

static const char *const body_keys[] = { "BodyA", "BodyB" };

gboolean
wg_nova_world_recognise (WgSource *source)
{
  char start[RECOGNISED_BYTES + 1];
  gsize size = MIN (RECOGNISED_BYTES, wg_source_get_size (source)), kept = 0;

  if (!wg_source_read (source, 0, size, start, NULL))
    return FALSE;
  /* Without its zeros, UTF-16 reads as ASCII. */
  for (gsize i = 0; i < size; i++)
    if (start[i] != '\0' && !g_ascii_isspace (start[i]))
      start[kept++] = g_ascii_tolower (start[i]);
  start[kept] = '\0';
  if (strstr (start, "\"objects\":[") == NULL)
    return FALSE;
  for (WgNovaType type = 0; type < WG_NOVA_MESH; type++)
    {
      g_autofree char *member =
          g_strdup_printf ("\"type\":\"%s\"", wg_nova_type_get_keyword (type));

      if (strstr (start, member) != NULL)
        return TRUE;
    }
  return strstr (start, "\"platform\":{") != NULL || strstr (start, "\"texturescale\":") != NULL;
}

static int
get_id (const WgJsonValue *json, const char *key)
{
  return (int) wg_json_get_number (json, key);
}

/* Takes over JSON, which is complete. `objects` may be NULL. */
static WgNovaWorld *
world_new (WgJsonValue *json, WgSource *source, GPtrArray *objects)
{
  WgNovaWorld *world = g_atomic_rc_box_new (WgNovaWorld);

  *world = (WgNovaWorld){ json, source != NULL ? wg_source_ref (source) : NULL,
                          wg_nova_object_adopt (wg_json_ref (wg_json_get (json, "Platform")), TRUE),
                          g_ptr_array_new_with_free_func ((GDestroyNotify) wg_nova_object_unref) };
  for (guint i = 0; objects != NULL && i < objects->len; i++)
    g_ptr_array_add (world->objects, wg_nova_object_ref (objects->pdata[i]));
  return world;
}

static WgNovaWorld *
copy (const WgNovaWorld *world)
{
  WgNovaWorld *twin = world_new (wg_json_ref (world->json), world->source, world->objects);

  wg_nova_object_unref (twin->platform);
  twin->platform = wg_nova_object_ref (world->platform);
  return twin;
}

WgNovaWorld *
wg_nova_world_new (void)
{
  return world_new (wg_nova_keys_complete (wg_nova_world_keys, NULL, NULL), NULL, NULL);
}

WgNovaWorld *
wg_nova_world_ref (WgNovaWorld *world)
{
  g_return_val_if_fail (world != NULL, NULL);

  return g_atomic_rc_box_acquire (world);
}

static void
world_clear (gpointer data)
{
  WgNovaWorld *world = data;

  wg_json_unref (world->json);
  g_clear_pointer (&world->source, wg_source_unref);
  wg_nova_object_unref (world->platform);
  g_ptr_array_unref (world->objects);
}

void
wg_nova_world_unref (WgNovaWorld *world)
{
  g_return_if_fail (world != NULL);

  g_atomic_rc_box_release_full (world, world_clear);
}

static gboolean
has_known_key (const WgJsonValue *root)
{
  const WgNovaKey *key = wg_nova_world_keys;

  while (key->name != NULL && wg_json_get (root, key->name) == NULL)
    key++;
  return key->name != NULL;
}

static gboolean
check_root (WgTextFile *text, const WgJsonValue *root, GError **error)
{
  static const char *const lists[] = { "Objects", "Joints" };

  if (root->kind != WG_JSON_OBJECT)
    return wg_text_file_fail (text, error, WG_ERROR_DAMAGED, root->offset,
                              _ ("This is JSON, but no Nova world, which is keys in { }. Open a "
                                 "file from a “worlds” folder."));
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    if (wg_json_count (wg_json_get (root, lists[i])) > WG_MAX_SCENE_OBJECTS)
      {
        g_autofree char *cause =
            g_strdup_printf (_ ("%s has more than the limit of %d entries. Split the world."),
                             lists[i], WG_MAX_SCENE_OBJECTS);

        return wg_text_file_fail (text, error, WG_ERROR_LIMIT, wg_json_get (root, lists[i])->offset,
                                  cause);
      }
  if (wg_json_count (root) > 0 && !has_known_key (root))
    wg_text_file_remark (text, WG_SEVERITY_WARNING, root->offset,
                         _ ("The file has none of a Nova world’s keys, so it may be something "
                            "else. It is shown as Nova would show it: as an empty world."));
  if (text->is_converted)
    wg_text_file_remark (text, WG_SEVERITY_WARNING, 0,
                         _ ("The file is not UTF-8, which Nova needs. Saving it from here "
                            "corrects that."));
  return TRUE;
}

/* An empty list with the bytes of `original`. */
static WgJsonValue *
new_list_at (const WgJsonValue *original)
{
  WgJsonValue *list = wg_json_new (WG_JSON_ARRAY, NULL);

  list->offset = original->offset;
  list->size = original->size;
  list->is_default = original->is_default;
  return list;
}

/* Gives the next free number to each joint that has none, or has one of 1 to `taken`. */
static WgJsonValue *
number_joints (const WgJsonValue *joints, int taken, int free_id)
{
  WgJsonValue *numbered = new_list_at (joints);
  for (guint i = 0; i < wg_json_count (joints); i++)
    {
      WgJsonValue *joint = wg_json_ref (wg_json_get_member (joints, i)->value);
      int id = get_id (joint, "Id");

      if (id == NO_ID || (id > 0 && id <= taken))
        wg_json_change (&joint, "Id", wg_json_new_int (free_id < G_MAXINT ? free_id++ : free_id));
      wg_json_append (numbered, NULL, joint);
    }
  return numbered;
}

static void
add_objects (WgNovaWorld *world, const WgJsonValue *list, WgNovaFlags flags)
{
  for (guint i = 0; i < wg_json_count (list); i++)
    {
      WgJsonValue *json = wg_json_ref (wg_json_get_member (list, i)->value);

      if (!(flags & WG_NOVA_KEEP_IDS) && get_id (json, "Id") != (int) i + 1)
        wg_json_change (&json, "Id", wg_json_new_int (i + 1));
      g_ptr_array_add (world->objects, wg_nova_object_adopt (json, FALSE));
    }
}

WgNovaWorld *
wg_nova_world_read (WgSource *source, WgNovaFlags flags, WgProblems *problems, GError **error)
{
  g_auto (WgTextFile) text = { NULL };
  g_autoptr (WgJsonValue) root =
      wg_text_file_load (&text, source, WG_MAX_TEXT_FILE_BYTES, problems, error) &&
              wg_text_file_check_unicode (&text, error)
          ? wg_nova_json_read (&text, error)
          : NULL;

  if (root == NULL || !check_root (&text, root, error))
    return NULL;

  g_autoptr (WgJsonValue) json = wg_nova_keys_complete (wg_nova_world_keys, root, &text);
  WgNovaWorld *world =
      world_new (wg_json_with (json, "Objects", new_list_at (wg_json_get (json, "Objects"))),
                 text.source, NULL);
  add_objects (world, wg_json_get (json, "Objects"), flags);
  wg_json_change (
      &world->json, "Joints",
      number_joints (wg_json_get (json, "Joints"), 0, wg_nova_world_get_free_id (world)));
  return world;
}

static int
find_index (const WgNovaWorld *world, int id)
{
  for (guint i = 0; i < world->objects->len; i++)
    {
      /* In a file's own numbering the first guess is right. */
      guint index = ((guint64) i + (guint) id + world->objects->len - 1) % world->objects->len;

      if (((const WgNovaObject *) world->objects->pdata[index])->id == id)
        return index;
    }
  return -1;
}

WgNovaObject *
wg_nova_world_find (const WgNovaWorld *world, int id)
{
  int index = find_index (world, id);

  return index >= 0                  ? world->objects->pdata[index]
         : id == WG_NOVA_PLATFORM_ID ? world->platform
                                     : NULL;
}

int
wg_nova_world_get_free_id (const WgNovaWorld *world)
{
  g_return_val_if_fail (world != NULL, 0);

  const WgJsonValue *joints = wg_json_get (world->json, "Joints");
  int highest = 0;

  for (guint i = 0; i < world->objects->len; i++)
    highest = MAX (highest, ((const WgNovaObject *) world->objects->pdata[i])->id);
  for (guint i = 0; i < wg_json_count (joints); i++)
    {
      int id = get_id (wg_json_get_member (joints, i)->value, "Id");

      /* The very highest would leave no room above it. */
      highest = id < G_MAXINT / 2 ? MAX (highest, id) : highest;
    }
  return MIN (highest, G_MAXINT - 1) + 1;
}

WgNovaWorld *
wg_nova_world_put (const WgNovaWorld *world, WgNovaObject *object)
{
  WgNovaWorld *edited = copy (world);
  int index = find_index (world, object->id);

  if (object->type == WG_NOVA_PLATFORM)
    {
      wg_json_change (&edited->json, "Platform", wg_json_ref (object->json));
      wg_nova_object_unref (edited->platform);
      edited->platform = object;
    }
  else if (index >= 0)
    {
      wg_nova_object_unref (edited->objects->pdata[index]);
      edited->objects->pdata[index] = object;
    }
  else
    g_ptr_array_add (edited->objects, object);
  return edited;
}

WgNovaWorld *
wg_nova_world_with (const WgNovaWorld *world, const char *key, WgJsonValue *value)
{
  g_return_val_if_fail (world != NULL, NULL);

  g_autoptr (WgJsonValue) json = wg_json_with (world->json, key, value);

  return world_new (wg_nova_keys_complete (wg_nova_world_keys, json, NULL), world->source,
                    world->objects);
}

WgNovaWorld *
wg_nova_world_remove (const WgNovaWorld *world, int id)
{
  g_return_val_if_fail (world != NULL, NULL);

  const WgJsonValue *joints = wg_json_get (world->json, "Joints");
  WgNovaWorld *edited = copy (world);
  int index = find_index (world, id);

  if (index < 0)
    return edited;
  g_ptr_array_remove_index (edited->objects, index);
  for (guint i = 0; i < edited->objects->len; i++)
    if (get_id (((const WgNovaObject *) edited->objects->pdata[i])->json, "FollowTargetId") == id)
      {
        g_autoptr (WgNovaObject) follower = edited->objects->pdata[i];

        edited->objects->pdata[i] =
            wg_nova_object_with (follower, "FollowTargetId", wg_json_new_int (NO_ID));
      }

  WgJsonValue *kept = wg_json_new (WG_JSON_ARRAY, NULL);
  for (guint i = 0; i < wg_json_count (joints); i++)
    {
      WgJsonValue *joint = wg_json_get_member (joints, i)->value;

      if (get_id (joint, body_keys[0]) != id && get_id (joint, body_keys[1]) != id)
        wg_json_append (kept, NULL, wg_json_ref (joint));
    }
  wg_json_change (&edited->json, "Joints", kept);
  return edited;
}

/* `places` maps an id to its object's place in the list, from 1. */
static void
renumber (WgJsonValue **json, const char *key, GHashTable *places)
{
  int id = get_id (*json, key),
      place = GPOINTER_TO_INT (g_hash_table_lookup (places, GINT_TO_POINTER (id)));

  if (place != 0 && place != id)
    wg_json_change (json, key, wg_json_new_int (place));
}

static WgJsonValue *
write_joints (const WgNovaWorld *world, GHashTable *places)
{
  WgJsonValue *joints =
      number_joints (wg_json_get (world->json, "Joints"), g_hash_table_size (places),
                     wg_nova_world_get_free_id (world));

  for (guint i = 0; i < wg_json_count (joints); i++)
    for (gsize end = 0; end < G_N_ELEMENTS (body_keys); end++)
      renumber (&wg_json_get_member (joints, i)->value, body_keys[end], places);
  return joints;
}

char *
wg_nova_world_write (const WgNovaWorld *world, WgNovaFlags flags)
{
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  WgJsonValue *objects = wg_json_new (WG_JSON_ARRAY, NULL);

  for (guint i = 0; i < world->objects->len && !(flags & WG_NOVA_KEEP_IDS); i++)
    g_hash_table_insert (places,
                         GINT_TO_POINTER (((const WgNovaObject *) world->objects->pdata[i])->id),
                         GUINT_TO_POINTER (i + 1));
  for (guint i = 0; i < world->objects->len; i++)
    {
      WgJsonValue *json = wg_nova_object_dup_json (world->objects->pdata[i]);

      renumber (&json, "Id", places);
      renumber (&json, "FollowTargetId", places);
      wg_json_append (objects, NULL, json);
    }

  g_autoptr (WgJsonValue) root = wg_json_with (world->json, "Objects", objects);
  wg_json_change (&root, "Joints", write_joints (world, places));
  return wg_json_write (root, (flags & WG_NOVA_COMPACT) != 0);
}
