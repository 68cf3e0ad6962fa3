#include "game/wg-animations.h"

#include "formats/unreal/wg-ue-object.h"

struct _WgAnimations
{
  GHashTable *by_reference; /* of GPtrArray of chains */
  gsize n_frames;
};

/* Its package is NULL if there is no next frame. */
static WgExport
read_next (WgGame *game, WgExport frame)
{
  g_autoptr (WgUeObject) object = wg_ue_object_read (frame.package, frame.reference, NULL);
  int reference = wg_ue_properties_get_reference (object->properties, "AnimNext");
  WgExport next;

  if (wg_ue_package_get_entry (frame.package, reference) == NULL ||
      !wg_game_resolve (game, frame.package, reference, &next, NULL, NULL) || next.reference == 0 ||
      !wg_ue_entry_is_texture (wg_export_get_entry (&next)))
    return (WgExport){ NULL };
  return next;
}

static void
add_chain (WgAnimations *animations, WgGame *game, WgExport root, const WgExport *nexts)
{
  g_autoptr (GArray) chain = g_array_new (FALSE, FALSE, sizeof (WgExport));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (WgExport frame = root; frame.package != NULL && chain->len < WG_MAX_ANIMATION_FRAMES &&
                              g_hash_table_add (seen, (gpointer) wg_export_get_entry (&frame));
       frame = frame.package == root.package ? nexts[frame.reference] : read_next (game, frame))
    g_array_append_val (chain, frame);

  for (guint i = 0; chain->len > 1 && i < chain->len; i++)
    {
      const WgExport *frame = &g_array_index (chain, WgExport, i);
      gpointer key = GINT_TO_POINTER (frame->reference);

      if (frame->package != root.package)
        continue;
      if (!g_hash_table_contains (animations->by_reference, key))
        g_hash_table_insert (animations->by_reference, key,
                             g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref));
      g_ptr_array_add (g_hash_table_lookup (animations->by_reference, key), g_array_ref (chain));
    }
  animations->n_frames += chain->len;
}

WgAnimations *
wg_animations_new (WgGame *game, WgUePackage *package)
{
  int count = package->exports->len;
  WgAnimations *animations = g_new0 (WgAnimations, 1);
  g_autofree WgExport *nexts = g_new0 (WgExport, count + 1);
  g_autofree guint8 *is_follower = g_malloc0 (count + 1);

  animations->by_reference =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  for (int i = 1; i <= count; i++)
    if (wg_ue_entry_is_texture (wg_ue_package_get_entry (package, i)))
      {
        nexts[i] = read_next (game, (WgExport){ package, i });
        if (nexts[i].package == package)
          is_follower[nexts[i].reference] = TRUE;
      }

  /* First the chains that have a start. Whatever they leave lies on a ring. */
  for (int rings = 0; rings < 2; rings++)
    for (int i = 1; i <= count && animations->n_frames < WG_MAX_TABLE_ENTRIES; i++)
      if (nexts[i].package != NULL && is_follower[i] == rings &&
          wg_animations_get_chains (animations, i) == NULL)
        add_chain (animations, game, (WgExport){ package, i }, nexts);
  return animations;
}

void
wg_animations_free (WgAnimations *animations)
{
  g_hash_table_unref (animations->by_reference);
  g_free (animations);
}

const GPtrArray *
wg_animations_get_chains (const WgAnimations *animations, int reference)
{
  return g_hash_table_lookup (animations->by_reference, GINT_TO_POINTER (reference));
}
