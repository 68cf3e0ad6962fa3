#include "unreal/textures/wg-animations.h"

#include "base/wg-job.h"
#include "unreal/package/wg-ue-object.h"

/* A texture is known by its entry, which is unique across packages. */
typedef struct
{
  GHashTable *packages; /* a set */
  GHashTable *by_entry; /* of GPtrArray of chains */
  gsize n_frames;
} Chains;

typedef struct
{
  GMutex mutex;
  Chains *crossing;       /* those of the packages that chains leave or enter */
  GHashTable *by_package; /* those of the others, each read on first use */
} Animations;

/* A texture that has a next frame. */
typedef struct
{
  WgExport frame;
  WgExport next;
} Link;

/* Returns 0 if the export is no texture, or has no next frame. */
static int
read_next_reference (WgUePackage *package, int reference)
{
  if (!wg_ue_entry_is_texture (wg_ue_package_get_entry (package, reference)))
    return 0;

  g_autoptr (WgUeObject) object = wg_ue_object_read (package, reference, NULL);
  return wg_ue_properties_get_reference (object->properties, "AnimNext");
}

/* Says whether one of the textures has an import for its AnimNext. */
static gboolean
has_chain_out (WgUePackage *package)
{
  gboolean imports_textures = FALSE;

  for (guint i = 0; i < package->imports->len && !imports_textures; i++)
    imports_textures = wg_ue_entry_is_texture (&g_array_index (package->imports, WgUeEntry, i));
  for (int i = 1; imports_textures && i <= (int) package->exports->len; i++)
    if (read_next_reference (package, i) < 0)
      return TRUE;
  return FALSE;
}

static GArray *
read_links (Chains *chains, WgGame *game, WgUePackage *const *packages, guint n_packages)
{
  GArray *links = g_array_new (FALSE, FALSE, sizeof (Link));
  GQueue unread = G_QUEUE_INIT;

  for (guint i = 0; i < n_packages; i++)
    if (g_hash_table_add (chains->packages, packages[i]))
      g_queue_push_tail (&unread, packages[i]);
  for (WgUePackage *package; (package = g_queue_pop_head (&unread)) != NULL;)
    for (int i = 1; i <= (int) package->exports->len; i++)
      {
        int reference = read_next_reference (package, i);
        Link link = { { package, i } };

        if (reference == 0 || !wg_game_resolve (game, package, reference, &link.next, NULL, NULL) ||
            link.next.reference == 0 || !wg_ue_entry_is_texture (wg_export_get_entry (&link.next)))
          continue;
        g_array_append_val (links, link);
        if (g_hash_table_add (chains->packages, link.next.package))
          g_queue_push_tail (&unread, link.next.package);
      }
  return links;
}

/* `nexts` leads from a texture's entry to its next frame. */
static void
add_chain (Chains *chains, const WgExport *root, GHashTable *nexts)
{
  g_autoptr (GArray) chain = g_array_new (FALSE, FALSE, sizeof (WgExport));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (const WgExport *frame = root;
       frame != NULL && chain->len < WG_MAX_ANIMATION_FRAMES &&
       g_hash_table_add (seen, (gpointer) wg_export_get_entry (frame));
       frame = g_hash_table_lookup (nexts, wg_export_get_entry (frame)))
    g_array_append_vals (chain, frame, 1);

  for (guint i = 0; chain->len > 1 && i < chain->len; i++)
    {
      gpointer key = (gpointer) wg_export_get_entry (&g_array_index (chain, WgExport, i));

      if (!g_hash_table_contains (chains->by_entry, key))
        g_hash_table_insert (chains->by_entry, key,
                             g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref));
      g_ptr_array_add (g_hash_table_lookup (chains->by_entry, key), g_array_ref (chain));
    }
  chains->n_frames += chain->len;
}

/* Reads every texture in `packages`, and in those that their chains lead to. */
static Chains *
chains_new (WgGame *game, WgUePackage *const *packages, guint n_packages)
{
  Chains *chains = g_new0 (Chains, 1);
  g_autoptr (GHashTable) nexts = g_hash_table_new (NULL, NULL),
                         followers = g_hash_table_new (NULL, NULL);

  chains->packages = g_hash_table_new (NULL, NULL);
  chains->by_entry = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

  g_autoptr (GArray) links = read_links (chains, game, packages, n_packages);
  for (guint i = 0; i < links->len; i++)
    {
      Link *link = &g_array_index (links, Link, i);

      g_hash_table_insert (nexts, (gpointer) wg_export_get_entry (&link->frame), &link->next);
      g_hash_table_add (followers, (gpointer) wg_export_get_entry (&link->next));
    }

  /* First the chains that have a start. Whatever they leave lies on a ring. */
  for (int rings = FALSE; rings <= TRUE; rings++)
    for (guint i = 0; i < links->len && chains->n_frames < WG_MAX_TABLE_ENTRIES; i++)
      {
        const WgExport *frame = &g_array_index (links, Link, i).frame;

        if (g_hash_table_contains (followers, wg_export_get_entry (frame)) == rings &&
            !g_hash_table_contains (chains->by_entry, wg_export_get_entry (frame)))
          add_chain (chains, frame, nexts);
      }
  return chains;
}

static void
chains_free (gpointer data)
{
  g_autofree Chains *chains = data;

  g_hash_table_unref (chains->by_entry);
  g_hash_table_unref (chains->packages);
}

static gpointer
list_files_with_chains_out (WgGame *game)
{
  GPtrArray *files = wg_game_list_files (game);

  for (guint i = files->len; i-- > 0;)
    {
      g_autoptr (WgUePackage) package = wg_game_peek_package (game, files->pdata[i]);

      if (package == NULL || !has_chain_out (package))
        g_ptr_array_remove_index (files, i);
    }
  return files;
}

static gpointer
animations_new (WgGame *game)
{
  static const WgGameCacheType starts = { "chain-starts", list_files_with_chains_out,
                                          (GDestroyNotify) g_ptr_array_unref, .is_shared = TRUE };
  const GPtrArray *files = wg_game_get_cache (game, &starts);
  g_autoptr (GPtrArray) packages = g_ptr_array_new ();
  Animations *animations = g_new0 (Animations, 1);

  for (guint i = 0; i < files->len; i++)
    {
      WgUePackage *package = wg_game_get_package (game, files->pdata[i], NULL);

      if (package != NULL)
        g_ptr_array_add (packages, package);
    }
  g_mutex_init (&animations->mutex);
  animations->crossing = chains_new (game, (WgUePackage **) packages->pdata, packages->len);
  animations->by_package = g_hash_table_new_full (NULL, NULL, NULL, chains_free);
  return animations;
}

static void
animations_free (gpointer data)
{
  g_autofree Animations *animations = data;

  g_hash_table_unref (animations->by_package);
  chains_free (animations->crossing);
  g_mutex_clear (&animations->mutex);
}

const GPtrArray *
wg_animations_get_chains (WgGame *game, const WgExport *frame)
{
  g_return_val_if_fail (game != NULL && frame != NULL, NULL);

  static const WgGameCacheType type = { "animations", animations_new, animations_free };
  Animations *animations = wg_game_get_cache (game, &type);
  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&animations->mutex);
  Chains *chains = g_hash_table_contains (animations->crossing->packages, frame->package)
                       ? animations->crossing
                       : g_hash_table_lookup (animations->by_package, frame->package);

  if (chains == NULL)
    g_hash_table_insert (animations->by_package, frame->package,
                         chains = chains_new (game, &frame->package, 1));
  return g_hash_table_lookup (chains->by_entry, wg_export_get_entry (frame));
}

const WgExport *
wg_animations_get_first_frame (WgGame *game, const WgExport *frame)
{
  const GPtrArray *chains = wg_animations_get_chains (game, frame);

  return chains != NULL ? &g_array_index ((GArray *) chains->pdata[0], WgExport, 0) : NULL;
}
