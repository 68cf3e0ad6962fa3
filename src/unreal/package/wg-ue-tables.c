#include "unreal/package/wg-ue-tables.h"

#include "base/wg-text.h"

const WgUeEntry *
wg_ue_package_get_entry (const WgUePackage *package, int reference)
{
  GArray *table = reference < 0 ? package->imports : package->exports;
  guint64 row = ABS ((gint64) reference) - 1;

  return row < table->len ? &g_array_index (table, WgUeEntry, row) : NULL;
}

const WgUeEntry *
wg_ue_package_get_import_root (const WgUePackage *package, int reference)
{
  const WgUeEntry *entry = wg_ue_package_get_entry (package, reference);

  for (const WgUeEntry *outer = entry; outer != NULL;
       outer = wg_ue_package_get_entry (package, outer->outer))
    entry = outer;
  return entry;
}

int
wg_ue_package_find (const WgUePackage *package, const char *path, const char *class_name, int after)
{
  int reference = after != 0 ? package->next_by_path[after]
                             : GPOINTER_TO_INT (g_hash_table_lookup (package->first_by_path, path));

  for (; reference != 0; reference = package->next_by_path[reference])
    {
      const WgUeEntry *entry = wg_ue_package_get_entry (package, reference);

      if (!wg_ue_entry_is_dead (entry) &&
          (class_name == NULL || wg_ue_entry_is_a (entry, class_name)))
        break;
    }
  return reference;
}

gboolean
wg_ue_entry_is_dead (const WgUeEntry *entry)
{
  g_return_val_if_fail (entry != NULL, FALSE);

  return entry->error == NULL && entry->class_reference == 0 && entry->data.size == 0 &&
         wg_text_case_equal (entry->name, "None");
}

gboolean
wg_ue_entry_is_a (const WgUeEntry *entry, const char *class_name)
{
  g_return_val_if_fail (entry != NULL, FALSE);

  return wg_text_case_equal (entry->class_name, class_name);
}

gboolean
wg_ue_entry_is_native (const WgUePackage *package, const WgUeEntry *entry, const char *class_name)
{
  if (!wg_ue_entry_is_a (entry, class_name))
    return FALSE;
  if (entry->class_reference >= 0)
    return !(entry->flags & WG_UE_FLAG_HAS_STATE_FRAME);

  const char *home = wg_ue_package_get_import_root (package, entry->class_reference)->name;
  return wg_text_case_equal (home, "Core") || wg_text_case_equal (home, "Engine");
}

gboolean
wg_ue_entry_is_class (const WgUeEntry *entry)
{
  return wg_ue_entry_is_a (entry, "Class") && entry->class_reference == 0 &&
         !wg_ue_entry_is_dead (entry);
}
