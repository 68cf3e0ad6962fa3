#include "unreal/wg-export-address.h"

char *
wg_export_make_key (const WgExport *export)
{
  g_return_val_if_fail (export != NULL, NULL);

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
