#include "unreal/textures/wg-animations.h"

#include "unreal/package/wg-ue-object.h"

/* A texture is known by its entry, which is unique across packages. */
struct _WgAnimations
{
  GHashTable *packages; /* a set */
  GHashTable *by_entry; /* of GPtrArray of chains */
  gsize n_frames;
};

/* A texture that has a next frame. */
typedef struct
{
  WgExport frame;
  WgExport next;
} Link;

/* 0 if the export is no texture, or has no next frame. */
static int
read_next_reference (WgUePackage *package, int reference)
{
  if (!wg_ue_entry_is_texture (wg_ue_package_get_entry (package, reference)))
    return 0;

  g_autoptr (WgUeObject) object = wg_ue_object_read (package, reference, NULL);
  return wg_ue_properties_get_reference (object->properties, "AnimNext");
}

gboolean
wg_animations_leave_package (WgUePackage *package)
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
read_links (WgAnimations *animations, WgGame *game, WgUePackage *const *packages, guint n_packages)
{
  GArray *links = g_array_new (FALSE, FALSE, sizeof (Link));
  GQueue unread = G_QUEUE_INIT;

  for (guint i = 0; i < n_packages; i++)
    if (g_hash_table_add (animations->packages, packages[i]))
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
        if (g_hash_table_add (animations->packages, link.next.package))
          g_queue_push_tail (&unread, link.next.package);
      }
  return links;
}

/* `nexts` leads from a texture's entry to its next frame. */
static void
add_chain (WgAnimations *animations, const WgExport *root, GHashTable *nexts)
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

      if (!g_hash_table_contains (animations->by_entry, key))
        g_hash_table_insert (animations->by_entry, key,
                             g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref));
      g_ptr_array_add (g_hash_table_lookup (animations->by_entry, key), g_array_ref (chain));
    }
  animations->n_frames += chain->len;
}

WgAnimations *
wg_animations_new (WgGame *game, WgUePackage *const *packages, guint n_packages)
{
  WgAnimations *animations = g_new0 (WgAnimations, 1);
  g_autoptr (GHashTable) nexts = g_hash_table_new (NULL, NULL),
                         followers = g_hash_table_new (NULL, NULL);

  animations->packages = g_hash_table_new (NULL, NULL);
  animations->by_entry =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

  g_autoptr (GArray) links = read_links (animations, game, packages, n_packages);
  for (guint i = 0; i < links->len; i++)
    {
      Link *link = &g_array_index (links, Link, i);

      g_hash_table_insert (nexts, (gpointer) wg_export_get_entry (&link->frame), &link->next);
      g_hash_table_add (followers, (gpointer) wg_export_get_entry (&link->next));
    }

  /* First the chains that have a start. Whatever they leave lies on a ring. */
  for (int rings = FALSE; rings <= TRUE; rings++)
    for (guint i = 0; i < links->len && animations->n_frames < WG_MAX_TABLE_ENTRIES; i++)
      {
        const WgExport *frame = &g_array_index (links, Link, i).frame;

        if (g_hash_table_contains (followers, wg_export_get_entry (frame)) == rings &&
            wg_animations_get_chains (animations, frame) == NULL)
          add_chain (animations, frame, nexts);
      }
  return animations;
}

void
wg_animations_free (WgAnimations *animations)
{
  g_return_if_fail (animations != NULL);

  g_hash_table_unref (animations->by_entry);
  g_hash_table_unref (animations->packages);
  g_free (animations);
}

gboolean
wg_animations_covers (const WgAnimations *animations, const WgUePackage *package)
{
  g_return_val_if_fail (animations != NULL, FALSE);

  return g_hash_table_contains (animations->packages, package);
}

const GPtrArray *
wg_animations_get_chains (const WgAnimations *animations, const WgExport *frame)
{
  g_return_val_if_fail (animations != NULL, NULL);

  return g_hash_table_lookup (animations->by_entry, wg_export_get_entry (frame));
}
