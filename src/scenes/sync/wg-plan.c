#include "scenes/sync/wg-plan.h"

#include "base/wg-limits.h"
#include "scenes/sync/wg-edits.h"

#define LARGEST_INLINE 49152
#define PART_BYTES 16384
/* At our pace, Nova's small parts would hold a large file to 6 MB a second. */
#define LARGE_FILE_BYTES (4 * WG_MIB)
#define LARGE_PART_BYTES 65536
#define MOST_INLINE_BYTES (8 * WG_MIB)

struct _WgPlan
{
  WgOffer *offer;
  GQueue files; /* to go in chunks; the offer owns them */
  GQueue frames;
  int next_part; /* of the first file */
  WgPlanProgress progress;
};

static gboolean
holds (const WgOffer *offer, const WgOfferedFile *file)
{
  return offer != NULL && g_hash_table_contains (offer->by_name[file->kind], file->name);
}

static gboolean
is_small (const WgOfferedFile *file)
{
  return g_bytes_get_size (file->bytes) <= LARGEST_INLINE;
}

static void
add_chunks (WgPlan *plan, const WgOfferedFile *file)
{
  g_queue_push_tail (&plan->files, (gpointer) file);
  plan->progress.n_bytes += g_bytes_get_size (file->bytes);
}

static void
add_frame (WgPlan *plan, WgPacket *packet)
{
  packet->sender = WG_HOST_PEER_ID;
  g_queue_push_tail (&plan->frames, wg_packet_encode (packet));
  plan->progress.n_bytes += g_bytes_get_size (plan->frames.tail->data);
}

static void
add_world (WgPlan *plan, const WgOffer *has)
{
  g_autoptr (GArray) meshes = g_array_new (FALSE, FALSE, sizeof (WgPacketFile));
  g_autoptr (GArray) textures = g_array_new (FALSE, FALSE, sizeof (WgPacketFile));
  gsize room = MOST_INLINE_BYTES;

  for (guint i = 0; i < plan->offer->files->len; i++)
    {
      const WgOfferedFile *file = plan->offer->files->pdata[i];
      gsize size = g_bytes_get_size (file->bytes);

      if (size <= room && (is_small (file) || (file->kind == WG_ASSET_MESH && !holds (has, file))))
        {
          g_array_append_vals (file->kind == WG_ASSET_MESH ? meshes : textures,
                               &(WgPacketFile){ file->name, file->bytes }, 1);
          room -= size;
        }
      else if (!holds (has, file))
        add_chunks (plan, file);
    }
  add_frame (plan, &(WgPacket){ WG_PACKET_WORLD_SYNC, .json = plan->offer->json, .meshes = meshes,
                                .textures = textures });
}

static void
add_edit (WgPlan *plan, const WgEdit *edit)
{
  g_autofree char *json = edit->json != NULL ? wg_json_write (edit->json, TRUE) : NULL;
  WgPacket packet = { WG_PACKET_WORLD_EDIT, .op = edit->op, .id = edit->id, .json = json };
  const WgOfferedFile *mesh =
      edit->op == WG_EDIT_SPAWN
          ? g_hash_table_lookup (plan->offer->by_name[WG_ASSET_MESH],
                                 wg_nova_world_find (plan->offer->world, edit->id)->mesh)
          : NULL;

  if (mesh != NULL)
    {
      packet.name = mesh->name;
      packet.data = is_small (mesh) ? mesh->bytes : NULL;
    }
  add_frame (plan, &packet);
}

static void
add_settings (WgPlan *plan, const WgJsonValue *from, const WgJsonValue *to)
{
  const WgJsonValue *platform = wg_json_get (to, "Platform");
  const WgJsonValue *graphics = wg_json_get (to, "Graphics");

  if (wg_json_equal (wg_json_get (from, "Platform"), platform) &&
      wg_json_equal (wg_json_get (from, "Graphics"), graphics))
    return;

  g_autofree char *platform_text = wg_json_write (platform, TRUE);
  g_autofree char *graphics_text = wg_json_write (graphics, TRUE);
  add_frame (plan, &(WgPacket){ WG_PACKET_WORLD_SETTINGS, .json = platform_text,
                                .graphics = graphics_text });
}

static void
add_changes (WgPlan *plan, const WgOffer *has, const GArray *edits)
{
  for (guint i = 0; i < plan->offer->files->len; i++)
    {
      const WgOfferedFile *file = plan->offer->files->pdata[i];

      /* A small mesh goes inside its spawn. */
      if (!holds (has, file) && !(file->kind == WG_ASSET_MESH && is_small (file)))
        add_chunks (plan, file);
    }
  for (guint i = 0; i < edits->len; i++)
    add_edit (plan, &g_array_index (edits, WgEdit, i));
  add_settings (plan, has->world->json, plan->offer->world->json);
}

WgPlan *
wg_plan_new (const WgOffer *has, WgOffer *wants, gboolean whole_world)
{
  WgPlan *plan = g_new0 (WgPlan, 1);
  g_autoptr (GArray) edits =
      has != NULL && !whole_world ? wg_edits_find (has->world, wants->world) : NULL;

  plan->offer = wg_offer_ref (wants);
  for (guint i = 0; i < wants->files->len; i++)
    plan->progress.n_files += !holds (has, wants->files->pdata[i]);
  if (edits != NULL)
    add_changes (plan, has, edits);
  else
    add_world (plan, has);
  return plan;
}

void
wg_plan_free (WgPlan *plan)
{
  g_return_if_fail (plan != NULL);

  g_queue_clear (&plan->files);
  g_queue_clear_full (&plan->frames, (GDestroyNotify) g_bytes_unref);
  wg_offer_unref (plan->offer);
  g_free (plan);
}

/* Each part of a mesh has to be text by itself, so a cut never falls inside a character. */
static gsize
find_cut (const WgOfferedFile *file, gsize offset)
{
  gsize size;
  const guint8 *bytes = g_bytes_get_data (file->bytes, &size);

  while (file->kind == WG_ASSET_MESH && offset > 0 && offset < size &&
         (bytes[offset] & 0xC0) == 0x80)
    offset--;
  return MIN (offset, size);
}

static GBytes *
cut_chunk (WgPlan *plan, const WgOfferedFile *file)
{
  gsize size = g_bytes_get_size (file->bytes);
  gsize part = size > LARGE_FILE_BYTES ? LARGE_PART_BYTES : PART_BYTES;
  int index = plan->next_part++, total = MAX (1, (size + part - 1) / part);
  gsize start = find_cut (file, index * part), end = find_cut (file, (index + 1) * part);
  g_autoptr (GBytes) data = g_bytes_new_from_bytes (file->bytes, start, end - start);

  plan->progress.n_bytes_done += end - start;
  if (plan->next_part == total)
    {
      g_queue_pop_head (&plan->files);
      plan->next_part = 0;
    }
  return wg_packet_encode (&(WgPacket){
      file->kind == WG_ASSET_MESH ? WG_PACKET_MESH_CHUNK : WG_PACKET_TEXTURE_CHUNK, WG_HOST_PEER_ID,
      .name = file->name, .index = index, .total = total, .data = data });
}

GBytes *
wg_plan_next_frame (WgPlan *plan)
{
  g_return_val_if_fail (plan != NULL, NULL);

  if (plan->files.head != NULL)
    return cut_chunk (plan, plan->files.head->data);

  GBytes *frame = g_queue_pop_head (&plan->frames);
  plan->progress.n_bytes_done += frame != NULL ? g_bytes_get_size (frame) : 0;
  return frame;
}

WgPlanProgress
wg_plan_get_progress (const WgPlan *plan)
{
  WgPlanProgress progress = plan->progress;

  if (plan->files.head != NULL)
    progress.file = ((const WgOfferedFile *) plan->files.head->data)->name;
  return progress;
}
