#include "scenes/sync/wg-offer.h"

#include "base/wg-limits.h"
#include "base/wg-text.h"
#include "scenes/sync/wg-sync-names.h"

#include <glib/gi18n.h>

#define NO_CONTENT "missing" /* in place of a hash */

struct _WgOfferMaker
{
  GHashTable *hashes[WG_N_ASSET_KINDS]; /* of the first content under each name, in any case */
  GHashTable *files;                    /* by WgAsset, for the last scene */
};

static void
file_clear (gpointer data)
{
  WgOfferedFile *file = data;

  g_free (file->name);
  g_bytes_unref (file->bytes);
}

static void
file_unref (gpointer file)
{
  g_atomic_rc_box_release_full (file, file_clear);
}

static GHashTable *
files_by_asset_new (void)
{
  return g_hash_table_new_full (NULL, NULL, (GDestroyNotify) wg_asset_unref, file_unref);
}

WgOfferMaker *
wg_offer_maker_new (void)
{
  WgOfferMaker *maker = g_new (WgOfferMaker, 1);

  for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
    maker->hashes[kind] =
        g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, g_free, g_free);
  maker->files = files_by_asset_new ();
  return maker;
}

void
wg_offer_maker_free (WgOfferMaker *maker)
{
  for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
    g_hash_table_unref (maker->hashes[kind]);
  g_hash_table_unref (maker->files);
  g_free (maker);
}

static char *
choose_name (
    WgOfferMaker *maker, WgAssetKind kind, const char *name, GBytes *bytes, gboolean is_rewritten)
{
  g_autofree char *hash = bytes != NULL ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes)
                                        : g_strdup (NO_CONTENT);
  gpointer first_spelling, first_hash;

  if (!g_hash_table_lookup_extended (maker->hashes[kind], name, &first_spelling, &first_hash))
    g_hash_table_insert (maker->hashes[kind], first_spelling = g_strdup (name),
                         first_hash = g_strdup (hash));
  return !is_rewritten && wg_sync_name_is_portable (kind, name) && g_str_equal (hash, first_hash)
             ? g_strdup (first_spelling)
             : wg_sync_name_with_hash (kind, name, hash);
}

static void
hold_back (WgOffer *offer, const WgAsset *asset, const char *reason)
{
  g_autofree char *name = wg_text_make_visible (asset->name);

  g_ptr_array_add (offer->warnings, g_strdup_printf (_ ("“%s” is not sent: %s"), name, reason));
}

static GBytes *
encode (WgOffer *offer, const WgAsset *asset, gboolean *is_rewritten)
{
  g_autoptr (GBytes) bytes = asset->is_outside ? NULL : wg_asset_encode (asset, NULL);
  gsize size = 0;
  const char *data = bytes != NULL ? g_bytes_get_data (bytes, &size) : NULL;

  if (asset->is_outside)
    hold_back (offer, asset,
               _ ("it is a link to a file outside the scene’s folders. Put a copy in its place."));
  if (size > (asset->kind == WG_ASSET_MESH ? WG_MAX_OBJ_BYTES : WG_MAX_UNFINISHED_BYTES))
    {
      hold_back (offer, asset, _ ("it is larger than a peer accepts. Use a smaller one."));
      return NULL;
    }

  /* A texture without a file has its hash in its name already. */
  *is_rewritten = bytes != NULL && asset->source != NULL && !asset->nova_reads;
  if (asset->kind == WG_ASSET_TEXTURE || size == 0 || g_utf8_validate_len (data, size, NULL))
    return g_steal_pointer (&bytes);

  char *valid = g_utf8_make_valid (data, size);
  *is_rewritten = TRUE;
  return g_bytes_new_take (valid, strlen (valid));
}

/* `asset` is NULL for an object that the scene leaves out. */
static WgOfferedFile *
file_new (WgOfferMaker *maker, WgOffer *offer, WgAssetKind kind, const char *name, WgAsset *asset)
{
  WgOfferedFile *file = g_atomic_rc_box_new (WgOfferedFile);
  gboolean is_rewritten = FALSE;

  file->kind = kind;
  file->bytes = asset != NULL ? encode (offer, asset, &is_rewritten) : NULL;
  file->name = choose_name (maker, kind, kind == WG_ASSET_TEXTURE && asset ? asset->name : name,
                            file->bytes, is_rewritten);
  return file;
}

/* Adds the file that `object` names to `offer`, and gives `object` the name that it travels under.
 */
static void
add_file (WgOfferMaker *maker,
          GHashTable *earlier,
          WgOffer *offer,
          const WgScene *scene,
          WgNovaObject **object,
          WgAssetKind kind)
{
  const char *name = kind == WG_ASSET_MESH ? (*object)->mesh : (*object)->texture;
  const char *key = kind == WG_ASSET_MESH ? "Mesh" : "Texture";

  if (*name == '\0')
    return;

  WgAsset *asset = wg_scene_get_asset (scene, *object, kind);
  WgOfferedFile *file =
      g_hash_table_lookup (maker->files, asset) ?: g_hash_table_lookup (earlier, asset);
  file = file != NULL ? g_atomic_rc_box_acquire (file) : file_new (maker, offer, kind, name, asset);
  if (asset != NULL)
    g_hash_table_insert (maker->files, wg_asset_ref (asset), g_atomic_rc_box_acquire (file));
  if (file->bytes != NULL && !g_hash_table_contains (offer->by_name[kind], file->name))
    {
      g_ptr_array_add (offer->files, g_atomic_rc_box_acquire (file));
      g_hash_table_insert (offer->by_name[kind], file->name, file);
    }
  if (!g_str_equal (file->name, wg_json_get_text ((*object)->json, key)))
    {
      g_autoptr (WgNovaObject) plain = *object;

      *object = wg_nova_object_with (plain, key, wg_json_new (WG_JSON_STRING, file->name));
    }
  file_unref (file);
}

/* Objects and joints share one series of ids on the wire, but need not in a file. */
static WgJsonValue *
separate_joints (const WgNovaWorld *world)
{
  const WgJsonValue *joints = wg_json_get (world->json, "Joints");
  WgJsonValue *separate = wg_json_new (WG_JSON_ARRAY, NULL);
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  int free_id = wg_nova_world_get_free_id (world);

  for (guint i = 0; i < wg_json_count (joints); i++)
    {
      WgJsonValue *joint = wg_json_ref (wg_json_get_member (joints, i)->value);
      int id = (int) wg_json_get_number (joint, "Id");

      if (id <= 0 || wg_nova_world_find (world, id) != NULL ||
          !g_hash_table_add (taken, GINT_TO_POINTER (id)))
        wg_json_change (&joint, "Id", wg_json_new_int (free_id < G_MAXINT ? free_id++ : free_id));
      wg_json_append (separate, NULL, joint);
    }
  return separate;
}

WgOffer *
wg_offer_new (WgOfferMaker *maker, const WgScene *scene, GError **error)
{
  g_return_val_if_fail (maker != NULL, NULL);

  g_autoptr (WgOffer) offer = g_atomic_rc_box_new0 (WgOffer);
  g_autoptr (GHashTable) earlier = maker->files;

  maker->files = files_by_asset_new ();
  offer->world = wg_nova_world_with (scene->world, "Joints", separate_joints (scene->world));
  offer->files = g_ptr_array_new_with_free_func (file_unref);
  offer->warnings = g_ptr_array_new_with_free_func (g_free);
  for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
    offer->by_name[kind] = g_hash_table_new (g_str_hash, g_str_equal);

  /* Nobody else has this world yet, so its list may still change. */
  for (guint i = 0; i < offer->world->objects->len; i++)
    for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
      add_file (maker, earlier, offer, scene, (WgNovaObject **) &offer->world->objects->pdata[i],
                kind);

  offer->json = wg_nova_world_write (offer->world, WG_NOVA_KEEP_IDS | WG_NOVA_COMPACT);
  if (strlen (offer->json) <= WG_MAX_TEXT_FILE_BYTES)
    return g_steal_pointer (&offer);
  wg_fail (error, WG_ERROR_LIMIT,
           _ ("The world is not sent: it is larger than the limit of %d MiB. Split it."),
           (int) (WG_MAX_TEXT_FILE_BYTES / WG_MIB));
  return NULL;
}

WgOffer *
wg_offer_ref (WgOffer *offer)
{
  g_return_val_if_fail (offer != NULL, NULL);

  return g_atomic_rc_box_acquire (offer);
}

static void
offer_clear (gpointer data)
{
  WgOffer *offer = data;

  for (int kind = 0; kind < WG_N_ASSET_KINDS; kind++)
    g_hash_table_unref (offer->by_name[kind]);
  g_ptr_array_unref (offer->files);
  g_ptr_array_unref (offer->warnings);
  wg_nova_world_unref (offer->world);
  g_free (offer->json);
}

void
wg_offer_unref (WgOffer *offer)
{
  g_return_if_fail (offer != NULL);

  g_atomic_rc_box_release_full (offer, offer_clear);
}
