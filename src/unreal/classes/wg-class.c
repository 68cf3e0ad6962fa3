#include "unreal/classes/wg-class.h"

#include "base/wg-job.h"

#include <glib/gi18n.h>

/* What a package keeps of its classes. Each slot is filled once, atomically. */
typedef struct
{
  guint count;
  struct
  {
    WgClassLink *link;
    WgClass *class;
  } slots[]; /* by reference */
} Cache;

static void
link_free (WgClassLink *link)
{
  g_array_unref (link->defaults);
  g_clear_error (&link->error);
  g_free (link->full_name);
  g_free (link);
}

static void
class_free (WgClass *class)
{
  g_hash_table_unref (class->positions);
  g_array_unref (class->values);
  g_ptr_array_unref (class->chain);
  g_clear_error (&class->missing);
  g_free (class);
}

static gpointer
cache_new (WgUePackage *package)
{
  guint count = package->exports->len + 1;
  Cache *cache = g_malloc0 (sizeof *cache + count * sizeof cache->slots[0]);

  cache->count = count;
  return cache;
}

static void
cache_free (gpointer data)
{
  g_autofree Cache *cache = data;

  for (guint i = 0; i < cache->count; i++)
    {
      g_clear_pointer (&cache->slots[i].class, class_free);
      g_clear_pointer (&cache->slots[i].link, link_free);
    }
}

static Cache *
get_cache (WgUePackage *package)
{
  static const WgUeAttachmentType type = { "classes", cache_new, cache_free };

  return wg_ue_package_get_attachment (package, &type);
}

static WgClassLink *
link_new (const WgExport *export)
{
  g_autoptr (WgUeObject) object = wg_ue_object_read (export->package, export->reference, NULL);
  const WgUeScript *script = object->script ?: &(WgUeScript){ 0 };
  const GError *error = object->error ?: script->code_error;
  WgClassLink *link = g_new (WgClassLink, 1);

  *link = (WgClassLink){ *export,
                         object->entry->name,
                         wg_export_dup_full_path (export),
                         script->super,
                         script->text,
                         script->first_member,
                         script->flags,
                         g_array_ref (object->properties),
                         error != NULL ? g_error_copy (error) : NULL };
  return link;
}

static WgClassLink *
get_link (WgGame *game, WgUePackage *package, int reference, GError **error)
{
  WgExport export;

  if (!wg_game_resolve (game, package, reference, &export, NULL, error))
    return NULL;
  if (export.reference == 0 || !wg_ue_entry_is_class (wg_export_get_entry (&export)))
    {
      wg_fail (error, WG_ERROR_MISSING, _ ("%s is not a class."),
               wg_ue_package_get_entry (package, reference)->path);
      return NULL;
    }

  WgClassLink **slot = &get_cache (export.package)->slots[export.reference].link;
  WgClassLink *made = g_atomic_pointer_get (slot) == NULL ? link_new (&export) : NULL;
  if (made != NULL && !g_atomic_pointer_compare_and_exchange (slot, NULL, made))
    link_free (made);
  return g_atomic_pointer_get (slot);
}

static void
find_parents (WgGame *game, WgClass *class, WgClassLink *link)
{
  while (link != NULL)
    {
      g_ptr_array_add (class->chain, link);
      link = link->super != 0 ? get_link (game, link->export.package, link->super, &class->missing)
                              : NULL;
      if (link != NULL &&
          (class->chain->len == WG_MAX_CLASS_DEPTH || g_ptr_array_find (class->chain, link, NULL)))
        {
          wg_fail (&class->missing, WG_ERROR_LIMIT,
                   _ ("The class’s parents form a loop, or are more than the limit of %d."),
                   WG_MAX_CLASS_DEPTH);
          return;
        }
    }
}

static guint
hash_property (gconstpointer data)
{
  const WgUeProperty *property = data;

  return wg_text_case_hash (property->name) * 31 + property->array_index;
}

static int
compare_properties (const WgUeProperty *a, const WgUeProperty *b)
{
  return g_ascii_strcasecmp (a->name, b->name)
             ?: (a->array_index > b->array_index) - (a->array_index < b->array_index);
}

static gboolean
equal_properties (gconstpointer a, gconstpointer b)
{
  return compare_properties (a, b) == 0;
}

static int
compare_values (gconstpointer a, gconstpointer b)
{
  const WgClassValue *first = a, *second = b;

  return (first->depth - second->depth) ?: compare_properties (first->property, second->property);
}

/* The nearest class wins, and within one class the last tag. */
static void
collect_values (WgClass *class)
{
  for (guint depth = 0; depth < class->chain->len; depth++)
    {
      const WgClassLink *link = class->chain->pdata[depth];

      for (guint i = link->defaults->len; i-- > 0;)
        {
          WgUeProperty *property = &g_array_index (link->defaults, WgUeProperty, i);

          if (g_hash_table_add (class->positions, property))
            g_array_append_vals (class->values,
                                 (&(WgClassValue){ property, link->export.package, depth }), 1);
        }
    }
  g_array_sort (class->values, compare_values);
  for (guint i = 0; i < class->values->len; i++)
    {
      WgClassValue *value = &g_array_index (class->values, WgClassValue, i);

      g_hash_table_insert (class->positions, (gpointer) value->property, value);
    }
}

const WgClass *
wg_class_get (WgGame *game, WgUePackage *package, int reference, GError **error)
{
  g_return_val_if_fail (game != NULL && wg_ue_package_get_entry (package, reference) != NULL, NULL);

  /* What is read here is kept for other jobs. */
  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  WgClassLink *link = get_link (game, package, reference, error);

  if (link == NULL)
    return NULL;

  WgClass **slot = &get_cache (link->export.package)->slots[link->export.reference].class;
  if (g_atomic_pointer_get (slot) == NULL)
    {
      WgClass *class = g_new (WgClass, 1);

      *class =
          (WgClass){ g_ptr_array_new (), NULL, g_array_new (FALSE, FALSE, sizeof (WgClassValue)),
                     g_hash_table_new (hash_property, equal_properties) };
      find_parents (game, class, link);
      collect_values (class);
      if (!g_atomic_pointer_compare_and_exchange (slot, NULL, class))
        class_free (class);
    }
  return g_atomic_pointer_get (slot);
}

const WgClass *
wg_class_get_for_object (WgGame *game, const WgUeObject *object, GError **error)
{
  g_return_val_if_fail (object != NULL, NULL);

  int reference = object->entry->class_reference ?: object->reference;

  if (wg_ue_package_get_entry (object->package, reference) != NULL)
    return wg_class_get (game, object->package, reference, error);
  wg_fail (error, WG_ERROR_MISSING, _ ("The reference %d is outside the package’s tables."),
           reference);
  return NULL;
}

const WgClassLink *
wg_class_get_link (const WgClass *class, guint depth)
{
  g_return_val_if_fail (class != NULL && depth < class->chain->len, NULL);

  return class->chain->pdata[depth];
}

gboolean
wg_class_is_a (const WgClass *class, const char *name)
{
  g_return_val_if_fail (name != NULL, FALSE);

  for (guint depth = 0; class != NULL && depth < class->chain->len; depth++)
    {
      const WgClassLink *link = class->chain->pdata[depth];
      const WgUeEntry *parent = wg_ue_package_get_entry (link->export.package, link->super);

      if (wg_text_case_equal (link->name, name) ||
          (parent != NULL && wg_text_case_equal (parent->name, name)))
        return TRUE;
    }
  return FALSE;
}

gboolean
wg_class_is_complete (const WgClass *class)
{
  g_return_val_if_fail (class != NULL, FALSE);

  for (guint depth = 0; depth < class->chain->len; depth++)
    if (wg_class_get_link (class, depth)->error != NULL)
      return FALSE;
  return class->missing == NULL;
}

WgClassValue
wg_class_look_up (const WgClass *class,
                  const WgUeObject *object,
                  const char *name,
                  guint32 array_index)
{
  const WgUeProperty *own =
      object != NULL ? wg_ue_properties_find (object->properties, name, array_index) : NULL;

  if (own != NULL)
    return (WgClassValue){ own, object->package, -1 };

  const WgClassValue *inherited =
      class != NULL ? g_hash_table_lookup (class->positions,
                                           &(WgUeProperty){ name, .array_index = array_index })
                    : NULL;
  return inherited != NULL ? *inherited : (WgClassValue){ NULL };
}

GHashTable *
wg_class_list_overridden (const WgClass *class, const WgUeObject *object)
{
  GHashTable *overridden = g_hash_table_new (NULL, NULL);

  for (guint i = 0; class != NULL && object != NULL && i < object->properties->len; i++)
    {
      const WgClassValue *value = g_hash_table_lookup (
          class->positions, &g_array_index (object->properties, WgUeProperty, i));

      if (value != NULL)
        g_hash_table_add (overridden, (gpointer) value->property);
    }
  return overridden;
}

int
wg_class_value_get_int (WgClassValue value, int fallback)
{
  return value.property != NULL && value.property->type <= WG_UE_TYPE_BOOL ? value.property->integer
                                                                           : fallback;
}

float
wg_class_value_get_float (WgClassValue value, float fallback)
{
  return value.property != NULL && value.property->type == WG_UE_TYPE_FLOAT ? value.property->real
                                                                            : fallback;
}

int
wg_class_value_get_reference (WgClassValue value)
{
  return value.property != NULL && wg_ue_property_is_reference (value.property)
             ? value.property->integer
             : 0;
}
