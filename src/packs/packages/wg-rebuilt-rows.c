#include "packs/packages/wg-rebuilt-rows.h"

#include "base/wg-text.h"

static void
add_textures (GPtrArray *rows,
              const char *folder,
              const char *relative,
              const WgUePackage *package,
              GHashTable *seen)
{
  for (int reference = 1; reference <= (int) package->exports->len; reference++)
    {
      const WgUeEntry *entry = wg_ue_package_get_entry (package, reference);

      if (!wg_ue_entry_is_a (entry, "Texture") || wg_ue_entry_is_dead (entry) ||
          !g_hash_table_add (seen, entry->path))
        continue;

      WgAuditFile *row = wg_audit_file_new (folder, relative, 0);
      row->object = g_strdup (entry->path);
      g_ptr_array_add (rows, row);
    }
}

GPtrArray *
wg_rebuilt_rows_list (WgGame *game, const char *folder, const GPtrArray *paths)
{
  g_return_val_if_fail (game != NULL && folder != NULL && paths != NULL, NULL);

  g_autoptr (GPtrArray) packages = wg_game_load_packages (game, NULL, NULL);
  g_autoptr (GHashTable) originals = g_hash_table_new (wg_text_case_hash, wg_text_case_equal),
                         names = g_hash_table_new (wg_text_case_hash, wg_text_case_equal);
  GPtrArray *rows = g_ptr_array_new ();

  for (guint i = 0; i < packages->len; i++)
    g_hash_table_insert (originals, ((WgUePackage *) packages->pdata[i])->name, packages->pdata[i]);
  for (guint i = 0; i < paths->len; i++)
    {
      WgAuditFile *whole = wg_audit_file_new (folder, paths->pdata[i], 0);
      const WgUePackage *rebuilt = wg_game_get_package (game, whole->path, NULL);
      const WgUePackage *original =
          rebuilt != NULL ? g_hash_table_lookup (originals, rebuilt->name) : NULL;
      g_autoptr (GHashTable) seen = g_hash_table_new (wg_text_case_hash, wg_text_case_equal);

      whole->is_stray = original != NULL && !g_hash_table_add (names, rebuilt->name);
      if (original == NULL || whole->is_stray || rebuilt->errors[WG_UE_SECTION_HEADER] != NULL ||
          rebuilt->errors[WG_UE_SECTION_EXPORTS] != NULL)
        {
          g_ptr_array_add (rows, whole);
          continue;
        }
      wg_audit_file_free (whole);
      if (rebuilt == original)
        continue;
      add_textures (rows, folder, paths->pdata[i], rebuilt, seen);
      add_textures (rows, folder, paths->pdata[i], original, seen);
    }
  return rows;
}
