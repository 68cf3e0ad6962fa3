#include "unreal/wg-export-address.h"

char *
wg_export_make_key (const WgExport *export)
{
  g_return_val_if_fail (export != NULL && export->reference > 0, NULL);

  const WgUeEntry *entry = wg_export_get_entry (export);

  if (wg_ue_package_find (export->package, entry->path, entry->class_name, 0) == export->reference)
    return g_strdup_printf ("%s:%s", entry->path, entry->class_name);
  return g_strdup_printf ("%s:%s#%d", entry->path, entry->class_name, export->reference);
}

WgAddress *
wg_export_make_address (const WgExport *export)
{
  g_return_val_if_fail (export != NULL, NULL);

  g_autofree char *key = export->reference != 0 ? wg_export_make_key (export) : NULL;

  return wg_address_new (wg_source_get_path (export->package->source), key);
}

WgAddress *
wg_export_make_address_at (const WgExport *export, const WgLocation *bytes)
{
  g_return_val_if_fail (export != NULL && bytes != NULL, NULL);

  WgAddress *address = wg_export_make_address (export);

  address->offset = bytes->offset;
  address->size = bytes->size;
  return address;
}

WgAddress *
wg_reference_make_address (WgGame *game, WgUePackage *package, int reference)
{
  g_return_val_if_fail (game != NULL && package != NULL, NULL);

  WgExport target;

  return wg_ue_package_get_entry (package, reference) != NULL &&
                 wg_game_resolve (game, package, reference, &target, NULL, NULL)
             ? wg_export_make_address (&target)
             : NULL;
}

char *
wg_reference_dup_full_path (const WgUePackage *package, int reference)
{
  g_return_val_if_fail (package != NULL, NULL);

  const WgUeEntry *entry = wg_ue_package_get_entry (package, reference);

  if (entry == NULL)
    return g_strdup ("None");
  return reference < 0 ? g_strdup (entry->path) : g_strjoin (".", package->name, entry->path, NULL);
}
