#include "core/wg-registry.h"

#include "files/wg-archive-formats.h"

static GPtrArray *subjects, *formats, *views, *exporters, *families;

/* `items` ends with NULL, or is NULL. */
static void
append (GPtrArray **list, gconstpointer items)
{
  if (*list == NULL)
    *list = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  for (const gpointer *item = items; item != NULL && *item != NULL; item++)
    g_ptr_array_add (*list, *item);
}

static int
compare_views (gconstpointer a, gconstpointer b)
{
  return (*(const WgViewType *const *) a)->rank - (*(const WgViewType *const *) b)->rank;
}

static int
compare_exporters (gconstpointer a, gconstpointer b)
{
  return (*(const WgExporter *const *) a)->rank - (*(const WgExporter *const *) b)->rank;
}

void
wg_registry_add (const WgSubject *subject)
{
  g_return_if_fail (subject != NULL);

  append (&subjects, (const WgSubject *[]){ subject, NULL });
  append (&formats, subject->formats);
  append (&views, subject->views);
  append (&exporters, subject->exporters);
  append (&families, subject->families);
  for (gsize i = 0; subject->archives != NULL && subject->archives[i] != NULL; i++)
    wg_archive_formats_register (subject->archives[i]);
  g_ptr_array_sort (views, compare_views);
  g_ptr_array_sort (exporters, compare_exporters);
}

static gconstpointer
get_items (const GPtrArray *list)
{
  static const gpointer none = NULL;

  return list != NULL ? list->pdata : &none;
}

const WgSubject *const *
wg_registry_get_subjects (void)
{
  return get_items (subjects);
}

const WgFormat *const *
wg_registry_get_formats (void)
{
  return get_items (formats);
}

const WgViewType *const *
wg_registry_get_views (void)
{
  return get_items (views);
}

const WgExporter *const *
wg_registry_get_exporters (void)
{
  return get_items (exporters);
}

const WgGameFamily *const *
wg_registry_get_families (void)
{
  return get_items (families);
}
