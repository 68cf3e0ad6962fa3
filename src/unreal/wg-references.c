#include "unreal/wg-references.h"

#include "base/wg-text.h"
#include "unreal/package/wg-ue-object.h"

static void
reference_clear (gpointer data)
{
  WgReference *reference = data;

  g_free (reference->path);
  g_free (reference->property);
}

static GArray *
list_new (void)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (WgReference));

  g_array_set_clear_func (list, reference_clear);
  return list;
}

static void
add (GArray *list,
     const WgExport *export,
     const char *unresolved_path,
     const WgUeProperty *property)
{
  WgReference reference = { *export, export->package != NULL ? wg_export_dup_full_path (export)
                                                             : g_strdup (unresolved_path) };

  if (property != NULL)
    reference.property = property->array_index > 0
                             ? g_strdup_printf ("%s[%u]", property->name, property->array_index)
                             : g_strdup (property->name);
  g_array_append_val (list, reference);
}

GArray *
wg_references_list_used (WgGame *game, const WgExport *export)
{
  g_autoptr (WgUeObject) object = wg_ue_object_read (export->package, export->reference, NULL);
  GArray *list = list_new ();

  for (guint i = 0; i < object->properties->len; i++)
    {
      const WgUeProperty *property = &g_array_index (object->properties, WgUeProperty, i);
      WgExport target;

      if (!wg_ue_property_is_reference (property) || property->integer == 0)
        continue;
      if (!wg_game_resolve (game, export->package, property->integer, &target, NULL, NULL))
        target.package = NULL;
      add (list, &target, wg_ue_package_get_entry (export->package, property->integer)->path,
           property);
    }
  return list;
}

/* The reference by which `package` knows `export`, or 0. */
static int
find_local_reference (WgGame *game, WgUePackage *package, const WgExport *export)
{
  const char *name = wg_export_get_entry (export)->name;

  if (package == export->package)
    return export->reference;
  for (int reference = -1; reference >= -(int) package->imports->len; reference--)
    {
      WgExport target;

      if (wg_text_equal_blind (wg_ue_package_get_entry (package, reference)->name, name) &&
          wg_game_resolve (game, package, reference, &target, NULL, NULL) &&
          target.package == export->package && target.reference == export->reference)
        return reference;
    }
  return 0;
}

static void
add_users_in (GArray *list,
              WgGame *game,
              WgUePackage *package,
              const WgExport *export,
              GCancellable *cancellable)
{
  int wanted = find_local_reference (game, package, export);
  guint before = list->len;

  for (int user = 1; wanted != 0 && user <= (int) package->exports->len &&
                     !g_cancellable_is_cancelled (cancellable);
       user++)
    {
      g_autoptr (WgUeObject) object = wg_ue_object_read (package, user, NULL);

      for (guint i = 0; i < object->properties->len; i++)
        {
          const WgUeProperty *property = &g_array_index (object->properties, WgUeProperty, i);

          if (wg_ue_property_is_reference (property) && property->integer == wanted)
            add (list, &(WgExport){ package, user }, NULL, property);
        }
    }
  if (wanted < 0 && list->len == before)
    add (list, &(WgExport){ package, 0 }, NULL, NULL);
}

static int
compare_references (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (((const WgReference *) a)->path, ((const WgReference *) b)->path);
}

GArray *
wg_references_list_users (WgGame *game, const WgExport *export, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) files = wg_game_list_package_files (game, export->package);
  GArray *list = list_new ();

  add_users_in (list, game, export->package, export, cancellable);
  for (guint i = 0; i < files->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      WgUePackage *package = wg_game_get_package (game, files->pdata[i], NULL);

      if (package != NULL && package != export->package)
        add_users_in (list, game, package, export, cancellable);
    }
  g_array_sort (list, compare_references);
  return list;
}
