#include "scenes/sync/wg-replica.h"

#include "base/wg-limits.h"
#include "base/wg-text.h"
#include "scenes/nova/wg-nova-keys.h"
#include "scenes/sync/wg-edits.h"
#include "scenes/sync/wg-frames.h"
#include "scenes/sync/wg-inbox.h"

#include <glib/gi18n.h>

#define LISTED_ARRIVALS 50
#define MOST_UNFLUSHED_BYTES WG_MIB
#define NEEDED_PACKETS                                                                             \
  (WG_PACKET_BIT (WG_PACKET_WORLD_SYNC) | WG_PACKET_BIT (WG_PACKET_TEXTURE_CHUNK) |                \
   WG_PACKET_BIT (WG_PACKET_MESH_CHUNK) | WG_PACKET_BIT (WG_PACKET_WORLD_EDIT) |                   \
   WG_PACKET_BIT (WG_PACKET_WORLD_SETTINGS) | WG_PACKET_BIT (WG_PACKET_UNKNOWN))

struct _WgReplica
{
  gboolean once;
  WgFrames *frames;
  WgInbox *inbox;
  WgAssembly *assemblies[WG_N_ASSET_KINDS];

  WgNovaWorld *world;
  GHashTable *in_use[WG_N_ASSET_KINDS]; /* the files that it names; made when asked for */
  gboolean edited_since_file;
  gsize n_unflushed; /* bytes of packets that changed it */

  WgReplicaTotals totals;
  GArray *arrivals;
  GHashTable *warned;
  GQueue warnings;
};

G_GNUC_PRINTF (2, 3)
static void
warn (WgReplica *replica, const char *format, ...)
{
  guint count = g_hash_table_size (replica->warned);
  va_list args;

  if (count > WG_MAX_SYNC_WARNINGS)
    return;
  va_start (args, format);
  g_autofree char *message = g_strdup_vprintf (format, args);
  va_end (args);

  char *visible = wg_text_make_visible (
      count < WG_MAX_SYNC_WARNINGS ? message : _ ("More faults follow, and are not listed."));
  if (g_hash_table_add (replica->warned, visible))
    g_queue_push_tail (&replica->warnings, g_strdup (visible));
}

static GHashTable *
get_in_use (WgReplica *replica, WgAssetKind kind)
{
  if (replica->in_use[kind] != NULL)
    return replica->in_use[kind];

  GHashTable *files = g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, g_free, NULL);
  for (guint i = 0; replica->world != NULL && i < replica->world->objects->len; i++)
    {
      const WgNovaObject *object = replica->world->objects->pdata[i];
      char *file =
          wg_asset_dup_file_name (kind, kind == WG_ASSET_MESH ? object->mesh : object->texture);

      if (file != NULL)
        g_hash_table_add (files, file);
    }
  return replica->in_use[kind] = files;
}

static gboolean
is_in_use (WgAssetKind kind, const char *file, gpointer replica)
{
  return g_hash_table_contains (get_in_use (replica, kind), file);
}

/* Takes ownership of `world`. */
static void
set_world (WgReplica *replica, WgNovaWorld *world)
{
  g_clear_pointer (&replica->world, wg_nova_world_unref);
  for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
    g_clear_pointer (&replica->in_use[kind], g_hash_table_unref);
  replica->world = world;
}

/* The same, for the result of `packet`. Writing is what notices a world that has grown too large.
 */
static gboolean
change_world (WgReplica *replica, WgNovaWorld *world, const WgPacket *packet, GError **error)
{
  set_world (replica, world);
  replica->edited_since_file = TRUE;
  replica->n_unflushed += packet->length;
  return replica->n_unflushed < MOST_UNFLUSHED_BYTES || wg_replica_flush (replica, error);
}

static void
note_arrival (WgReplica *replica, const char *file, gsize size)
{
  WgTransfer arrival = { "", size, 1 };

  g_strlcpy (arrival.name, file, sizeof arrival.name);
  g_array_prepend_val (replica->arrivals, arrival);
  g_array_set_size (replica->arrivals, MIN (replica->arrivals->len, LISTED_ARRIVALS));
  replica->totals.n_files++;
  replica->totals.n_bytes += size;
  replica->totals.revision += replica->totals.revision > 0;
}

/* Only a failure of the disk ends the visit. */
static gboolean
store (WgReplica *replica, WgAssetKind kind, const char *name, GBytes *bytes, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *file = wg_sync_name_to_file (kind, name, &failure);

  if (replica->edited_since_file)
    wg_inbox_settle (replica->inbox);
  replica->edited_since_file = FALSE;
  if (file != NULL && wg_inbox_store (replica->inbox, kind, file, bytes, &failure))
    note_arrival (replica, file, g_bytes_get_size (bytes));
  else if (failure->domain == WG_ERROR)
    {
      replica->totals.n_left_alone += failure->code == WG_ERROR_EXISTS;
      warn (replica, "%s", failure->message);
    }
  else
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  return TRUE;
}

static gboolean
store_all (WgReplica *replica, WgAssetKind kind, const GArray *files, GError **error)
{
  for (guint i = 0; i < files->len; i++)
    {
      const WgPacketFile *file = &g_array_index (files, WgPacketFile, i);

      if (!store (replica, kind, file->name, file->data, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
take_chunk (WgReplica *replica, WgAssetKind kind, const WgPacket *packet, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autofree char *file = wg_sync_name_to_file (kind, packet->name, &fault);
  g_autoptr (GBytes) whole =
      file != NULL ? wg_assembly_add (replica->assemblies[kind], packet, &fault) : NULL;

  if (fault != NULL)
    warn (replica, "%s", fault->message);
  return whole == NULL || store (replica, kind, file, whole, error);
}

static WgSource *
source_for_text (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return wg_source_new_for_bytes (WG_INBOX_WORLD, bytes, NULL);
}

/* What was mended as it was read would not be seen again in the file that we write. */
static void
pass_on (WgReplica *replica, WgProblems *problems)
{
  g_autoptr (GPtrArray) list = wg_problems_list (problems);

  for (guint i = 0; i < list->len; i++)
    warn (replica, _ ("In the world that the host sent: %s"),
          ((const WgProblem *) list->pdata[i])->message);
}

static gboolean
take_world (WgReplica *replica, const WgPacket *packet, GError **error)
{
  g_autoptr (WgSource) source = source_for_text (packet->json);
  g_autoptr (WgProblems) problems = wg_problems_new ();
  g_autoptr (GError) fault = NULL;
  g_autoptr (WgNovaWorld) world = wg_nova_world_read (source, WG_NOVA_KEEP_IDS, problems, &fault);

  if (world == NULL)
    return wg_fail_at (error, WG_ERROR_DAMAGED, packet->offset,
                       _ ("The world that was sent cannot be read. %s"), fault->message);
  pass_on (replica, problems);
  return store_all (replica, WG_ASSET_MESH, packet->meshes, error) &&
         store_all (replica, WG_ASSET_TEXTURE, packet->textures, error) &&
         change_world (replica, g_steal_pointer (&world), packet, error);
}

static WgJsonValue *
read_json_object (const char *json, GError **error)
{
  g_autoptr (WgSource) source = source_for_text (json);
  g_auto (WgTextFile) text = { NULL };
  g_autoptr (WgJsonValue) value =
      wg_text_file_load (&text, source, MOST_UNFLUSHED_BYTES, NULL, error)
          ? wg_nova_json_read (&text, error)
          : NULL;

  if (value == NULL || value->kind == WG_JSON_OBJECT)
    return g_steal_pointer (&value);
  wg_fail (error, WG_ERROR_DAMAGED, _ ("Its JSON is not keys in { }."));
  return NULL;
}

static gboolean
take_edit (WgReplica *replica, const WgPacket *packet, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (WgJsonValue) json =
      wg_edit_op_takes_json (packet->op) ? read_json_object (packet->json, &fault) : NULL;
  g_autoptr (WgNovaWorld) world =
      fault == NULL
          ? wg_edit_apply (&(WgEdit){ packet->op, packet->id, json }, replica->world, &fault)
          : NULL;

  if (world == NULL)
    warn (replica, _ ("The host’s change to number %d was left out. %s"), packet->id,
          fault->message);
  if (world == NULL || world == replica->world)
    return TRUE;

  gboolean has_mesh =
      packet->op == WG_EDIT_SPAWN && *packet->name != '\0' && g_bytes_get_size (packet->data) > 0;
  return (!has_mesh || store (replica, WG_ASSET_MESH, packet->name, packet->data, error)) &&
         change_world (replica, g_steal_pointer (&world), packet, error);
}

static gboolean
take_settings (WgReplica *replica, const WgPacket *packet, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (WgJsonValue) platform = read_json_object (packet->json, &fault);
  WgJsonValue *graphics = platform != NULL ? read_json_object (packet->graphics, &fault) : NULL;

  if (graphics == NULL)
    {
      warn (replica, _ ("The host’s change to the platform was left out. %s"), fault->message);
      return TRUE;
    }

  g_autoptr (WgNovaWorld) half = wg_nova_world_with (replica->world, "Graphics", graphics);
  return change_world (replica, wg_nova_world_with (half, "Platform", wg_json_ref (platform)),
                       packet, error);
}

static gboolean
has_enough (const WgReplica *replica)
{
  return replica->once && replica->world != NULL;
}

static gboolean
take_packet (const WgPacket *packet, gpointer data, GError **error)
{
  WgReplica *replica = data;

  /* Edits that come before the first world are contained in it. */
  switch (packet->type)
    {
    case WG_PACKET_WORLD_SYNC:
      return take_world (replica, packet, error) && !has_enough (replica);
    case WG_PACKET_TEXTURE_CHUNK:
      return take_chunk (replica, WG_ASSET_TEXTURE, packet, error);
    case WG_PACKET_MESH_CHUNK:
      return take_chunk (replica, WG_ASSET_MESH, packet, error);
    case WG_PACKET_WORLD_EDIT:
      return replica->world == NULL || take_edit (replica, packet, error);
    case WG_PACKET_WORLD_SETTINGS:
      return replica->world == NULL || take_settings (replica, packet, error);
    default:
      warn (replica, _ ("Packets of a kind that Nova 1.0.1 does not have were skipped."));
      return TRUE;
    }
}

WgReplica *
wg_replica_new (const WgReplicaOptions *options)
{
  g_return_val_if_fail (options != NULL, NULL);

  WgReplica *replica = g_new0 (WgReplica, 1);
  guint64 most_bytes = options->most_bytes ?: WG_MAX_RECEIVED_BYTES;

  replica->once = options->once;
  replica->frames = wg_frames_new (NEEDED_PACKETS, WG_MAX_PAYLOAD_BYTES, take_packet, replica);
  replica->inbox =
      wg_inbox_new (options->folder, most_bytes, options->overwrite, is_in_use, replica);
  for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
    replica->assemblies[kind] = wg_assembly_new (MIN (most_bytes, WG_MAX_UNFINISHED_BYTES));
  replica->arrivals = g_array_new (FALSE, FALSE, sizeof (WgTransfer));
  replica->warned = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return replica;
}

void
wg_replica_free (WgReplica *replica)
{
  set_world (replica, NULL);
  for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
    wg_assembly_free (replica->assemblies[kind]);
  wg_frames_free (replica->frames);
  wg_inbox_free (replica->inbox);
  g_array_unref (replica->arrivals);
  g_hash_table_unref (replica->warned);
  g_queue_clear_full (&replica->warnings, g_free);
  g_free (replica);
}

gboolean
wg_replica_feed (WgReplica *replica, const void *bytes, gsize size, GError **error)
{
  GError *failure = NULL;

  if (!has_enough (replica))
    wg_frames_feed (replica->frames, bytes, size, &failure);
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

gboolean
wg_replica_needs_flush (const WgReplica *replica)
{
  g_return_val_if_fail (replica != NULL, FALSE);

  return replica->n_unflushed > 0;
}

static void
drop_left_overs (WgReplica *replica, WgAssetKind kind)
{
  g_autofree const char **files =
      (const char **) g_hash_table_get_keys_as_array (get_in_use (replica, kind), NULL);

  for (guint i = 0; files[i] != NULL; i++)
    if (!wg_inbox_drop_left_over (replica->inbox, kind, files[i]))
      warn (replica,
            _ ("The host did not send “%s”, and the file of that name is your own. "
               "Move it away to see what the host sees."),
            files[i]);
}

gboolean
wg_replica_flush (WgReplica *replica, GError **error)
{
  if (!wg_replica_needs_flush (replica))
    return TRUE;
  replica->n_unflushed = 0;

  char *text = wg_nova_world_write (replica->world, WG_NOVA_KEEP_IDS);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
  if (g_bytes_get_size (bytes) > WG_MAX_TEXT_FILE_BYTES)
    return wg_fail (error, WG_ERROR_LIMIT, _ ("The world has grown past the limit of %d MiB."),
                    (int) (WG_MAX_TEXT_FILE_BYTES / WG_MIB));
  if (!wg_inbox_store_world (replica->inbox, bytes, error))
    return FALSE;

  for (int kind = 0; kind < WG_N_ASSET_KINDS && replica->totals.revision == 0; kind++)
    drop_left_overs (replica, kind);
  replica->totals.revision++;
  replica->totals.n_objects = replica->world->objects->len;
  return TRUE;
}

static GArray *
list_unfinished (const WgReplica *replica)
{
  GArray *transfers = g_array_new (FALSE, FALSE, sizeof (WgTransfer));

  for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
    wg_assembly_list (replica->assemblies[kind], transfers);
  return transfers;
}

gboolean
wg_replica_finish (WgReplica *replica, GError **error)
{
  g_autoptr (GArray) unfinished = list_unfinished (replica);

  for (guint i = 0; i < unfinished->len; i++)
    warn (replica, _ ("Only a part of “%s” arrived, so it was not kept."),
          g_array_index (unfinished, WgTransfer, i).name);
  return wg_replica_flush (replica, error) && wg_frames_finish (replica->frames, error) &&
         (replica->world != NULL ||
          wg_fail (error, WG_ERROR_MISSING,
                   _ ("The connection ended before a scene was sent. The host may be full; try "
                      "again.")));
}

WgNovaWorld *
wg_replica_get_world (const WgReplica *replica)
{
  g_return_val_if_fail (replica != NULL, NULL);

  return replica->world;
}

WgReplicaTotals
wg_replica_get_totals (const WgReplica *replica)
{
  return replica->totals;
}

guint64
wg_replica_count_useful (const WgReplica *replica)
{
  g_return_val_if_fail (replica != NULL, 0);

  return wg_frames_count_kept (replica->frames);
}

GArray *
wg_replica_list_transfers (const WgReplica *replica)
{
  g_return_val_if_fail (replica != NULL, NULL);

  return g_array_append_vals (list_unfinished (replica), replica->arrivals->data,
                              replica->arrivals->len);
}

char *
wg_replica_pop_warning (WgReplica *replica)
{
  g_return_val_if_fail (replica != NULL, NULL);

  return g_queue_pop_head (&replica->warnings);
}
