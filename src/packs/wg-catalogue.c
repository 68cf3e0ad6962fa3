#include "packs/wg-catalogue.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "packs/wg-near-names.h"
#include "unreal/package/wg-ue-texture.h"
#include "unreal/textures/wg-pack.h"

#define SUFFIX_STARTS "_-. ("
/* Many packages may have a texture of one name, and only so many of those are weighed. */
#define MOST_NAMESAKES 64

struct _WgCatalogue
{
  GPtrArray *entries;
  /* All of these are case-insensitive. */
  GHashTable *by_name;
  GHashTable *by_last_part;             /* of GPtrArray */
  GHashTable *by_package_and_last_part; /* likewise */
  WgNearNames *near_names;              /* made on first use */
};

static void
entry_free (gpointer data)
{
  g_free (((WgCatalogueEntry *) data)->name);
  g_free (data);
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  return wg_text_compare_naturally ((*(WgCatalogueEntry *const *) a)->name,
                                    (*(WgCatalogueEntry *const *) b)->name);
}

static GHashTable *
new_index (void)
{
  return g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, g_free,
                                (GDestroyNotify) g_ptr_array_unref);
}

static void
add_to_index (GHashTable *index, const char *key, WgCatalogueEntry *entry)
{
  if (!g_hash_table_contains (index, key))
    g_hash_table_insert (index, g_strdup (key), g_ptr_array_new ());
  g_ptr_array_add (g_hash_table_lookup (index, key), entry);
}

static void
add_package (WgCatalogue *catalogue, WgUePackage *package)
{
  for (int reference = 1; reference <= (int) package->exports->len; reference++)
    {
      WgCatalogueEntry entry = { { package, reference } };

      if (!wg_ue_entry_is_texture (wg_export_get_entry (&entry.export)))
        continue;
      entry.name = wg_export_dup_full_path (&entry.export);
      if (g_hash_table_contains (catalogue->by_name, entry.name))
        {
          g_free (entry.name);
          continue;
        }

      WgCatalogueEntry *kept = g_memdup2 (&entry, sizeof entry);
      g_ptr_array_add (catalogue->entries, kept);
      g_hash_table_insert (catalogue->by_name, kept->name, kept);
    }
}

WgCatalogue *
wg_catalogue_new (WgGame *game, WgProblems *problems, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) packages = wg_game_load_packages (game, problems, cancellable);
  WgCatalogue *catalogue = g_new (WgCatalogue, 1);

  *catalogue = (WgCatalogue){ g_ptr_array_new_with_free_func (entry_free),
                              g_hash_table_new (wg_text_case_hash, wg_text_case_equal),
                              new_index (), new_index () };
  for (guint i = 0; i < packages->len; i++)
    add_package (catalogue, packages->pdata[i]);
  g_ptr_array_sort (catalogue->entries, compare_entries);
  for (guint i = 0; i < catalogue->entries->len; i++)
    {
      WgCatalogueEntry *entry = catalogue->entries->pdata[i];
      const char *last_part = wg_export_get_entry (&entry->export)->name;
      g_autofree char *in_package = g_strjoin (".", entry->export.package->name, last_part, NULL);

      add_to_index (catalogue->by_last_part, last_part, entry);
      add_to_index (catalogue->by_package_and_last_part, in_package, entry);
    }
  return catalogue;
}

void
wg_catalogue_free (WgCatalogue *catalogue)
{
  g_return_if_fail (catalogue != NULL);

  g_clear_pointer (&catalogue->near_names, wg_near_names_free);
  g_hash_table_unref (catalogue->by_package_and_last_part);
  g_hash_table_unref (catalogue->by_last_part);
  g_hash_table_unref (catalogue->by_name);
  g_ptr_array_unref (catalogue->entries);
  g_free (catalogue);
}

const GPtrArray *
wg_catalogue_get_entries (const WgCatalogue *catalogue)
{
  g_return_val_if_fail (catalogue != NULL, NULL);

  return catalogue->entries;
}

static char *
dup_dotted (const char *relative)
{
  gsize extension = strlen (wg_path_get_extension (relative));

  return g_strdelimit (g_strndup (relative, strlen (relative) - extension - (extension > 0)), "/\\",
                       '.');
}

const WgCatalogueEntry *
wg_catalogue_look_up (const WgCatalogue *catalogue, const char *name)
{
  g_return_val_if_fail (catalogue != NULL && name != NULL, NULL);

  return g_hash_table_lookup (catalogue->by_name, name);
}

const WgCatalogueEntry *
wg_catalogue_find (const WgCatalogue *catalogue, const char *relative)
{
  g_return_val_if_fail (catalogue != NULL, NULL);

  g_autofree char *dotted = dup_dotted (relative);
  const WgCatalogueEntry *entry = g_hash_table_lookup (catalogue->by_name, dotted);
  g_autofree char *wanted = entry != NULL ? wg_pack_dup_relative_path (&entry->export) : NULL;

  return wanted != NULL && wg_text_case_equal (wanted, relative) ? entry : NULL;
}

/* The path as `export` would have meant it: without its escapes, or a language's extension. */
static char *
dup_exported_name (const char *relative)
{
  g_autofree char *dotted = dup_dotted (relative);
  g_autofree char *unescaped = g_uri_unescape_string (dotted, NULL);
  g_auto (GStrv) parts = g_strsplit (unescaped ?: dotted, ".", -1);
  GString *name = g_string_new (NULL);

  for (guint i = 0; parts[i] != NULL; i++)
    {
      g_autofree char *as_extension = g_strconcat (".", parts[i], NULL);

      if (i == 0 || parts[i + 1] == NULL || strlen (parts[i]) != strlen ("Ita_utx") ||
          parts[i][3] != '_' || !wg_package_index_is_package_name (as_extension))
        g_string_append_printf (name, "%s%s", i > 0 ? "." : "", parts[i]);
    }
  return g_string_free (name, FALSE);
}

/* Looks `text` up, and then ever less of it, cutting where a suffix could start. */
static gpointer
look_up_without_suffix (GHashTable *table, const char *text, gsize *suffix_length)
{
  g_autofree char *cut = g_strdup (text);

  for (gsize length = strlen (text); length > 0; length--)
    if (text[length] == '\0' || strchr (SUFFIX_STARTS, text[length]) != NULL)
      {
        cut[length] = '\0';
        if (suffix_length != NULL)
          *suffix_length = strlen (text + length);
        if (g_hash_table_contains (table, cut))
          return g_hash_table_lookup (table, cut);
      }
  return NULL;
}

const WgCatalogueEntry *
wg_catalogue_recognise (const WgCatalogue *catalogue, const char *relative, char **suffix)
{
  g_return_val_if_fail (catalogue != NULL && relative != NULL, NULL);

  g_autofree char *name = dup_exported_name (relative), *stem = wg_path_dup_stem (relative);
  gsize cut = 0;

  for (const char *start = name; start != NULL && *start != '\0'; start = strchr (start + 1, '.'))
    {
      const WgCatalogueEntry *entry =
          look_up_without_suffix (catalogue->by_name, start + (*start == '.'), &cut);

      /* A suffix is a part of the file's own name, never a whole folder. */
      if (entry == NULL || cut >= strlen (stem))
        continue;
      if (suffix != NULL)
        *suffix = g_strdup (name + strlen (name) - cut);
      return entry;
    }
  return NULL;
}

/* `entries` may be NULL. */
static const WgCatalogueEntry *
find_nearest (const GPtrArray *entries, const char *name)
{
  const WgCatalogueEntry *best = NULL;
  guint least = G_MAXUINT;

  for (guint i = 0; entries != NULL && i < MIN (entries->len, MOST_NAMESAKES); i++)
    {
      guint distance =
          wg_near_names_measure (name, ((const WgCatalogueEntry *) entries->pdata[i])->name);

      best = distance < least ? entries->pdata[i] : best;
      least = MIN (least, distance);
    }
  return best;
}

static const WgCatalogueEntry *
find_misspelt (WgCatalogue *catalogue, const char *name, guint most)
{
  if (g_once_init_enter (&catalogue->near_names))
    {
      g_autoptr (GPtrArray) names = g_ptr_array_new ();

      for (guint i = 0; i < catalogue->entries->len; i++)
        g_ptr_array_add (names, ((WgCatalogueEntry *) catalogue->entries->pdata[i])->name);
      g_once_init_leave (&catalogue->near_names, wg_near_names_new (names));
    }

  const char *found = wg_near_names_find (catalogue->near_names, name, most);
  return found != NULL ? wg_catalogue_look_up (catalogue, found) : NULL;
}

const WgCatalogueEntry *
wg_catalogue_guess (WgCatalogue *catalogue, const char *relative)
{
  g_return_val_if_fail (catalogue != NULL && relative != NULL, NULL);

  g_autofree char *name = dup_exported_name (relative), *file = g_path_get_basename (relative);
  const char *last_part = strchr (name, '.') != NULL ? strrchr (name, '.') + 1 : name;
  g_autofree char *in_package =
      g_strdup_printf ("%.*s.%s", (int) strcspn (name, "."), name, last_part);
  const WgCatalogueEntry *entry = wg_catalogue_recognise (catalogue, relative, NULL);

  entry = entry
              ?: find_nearest (
                     g_hash_table_lookup (catalogue->by_package_and_last_part, in_package), name);
  entry = entry ?: find_nearest (g_hash_table_lookup (catalogue->by_last_part, last_part), name);
  entry = entry ?: find_misspelt (catalogue, name, strlen (last_part) > 4 ? 2 : 1);
  entry =
      entry
          ?: find_nearest (look_up_without_suffix (catalogue->by_last_part, last_part, NULL), name);
  return entry ?: find_nearest (look_up_without_suffix (catalogue->by_last_part, file, NULL), name);
}
