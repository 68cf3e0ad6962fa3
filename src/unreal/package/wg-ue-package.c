#include "unreal/package/wg-ue-package.h"

#include "base/wg-job.h"
#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "unreal/package/wg-ue-read.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define UNREADABLE "?"

static char *
read_name_entry (WgReader *reader, const WgUePackage *package, int index)
{
  WgField *group = wg_reader_begin (reader, "", "name entry");
  g_autofree char *text = wg_ue_read_string (reader, package, "Text", WG_MAX_NAME_BYTES);

  wg_field_set_name (group, "%d", index);
  wg_field_copy_value (group, wg_reader_last (reader));
  wg_read_flags (reader, "Flags");
  wg_reader_end (reader);
  return wg_text_make_visible (text);
}

/* A bad index spoils one row, not the table: the row's length does not depend on it. */
static const char *
read_entry_name (WgReader *reader, const WgUePackage *package, const char *field, WgUeEntry *entry)
{
  guint64 start = reader->offset;
  int index = wg_ue_read_index (reader, field);

  if (index >= 0 && (guint) index < package->names->len)
    {
      wg_ue_show_name (wg_reader_last (reader), package, index);
      return package->names->pdata[index];
    }
  if (wg_reader_last (reader) != NULL)
    wg_reader_last (reader)->state = WG_FIELD_FAILED;
  if (entry->error == NULL)
    wg_fail_at (&entry->error, WG_ERROR_DAMAGED, start,
                _ ("%s is name %d, but the package has only %u names."), field, index,
                package->names->len);
  return UNREADABLE;
}

static int
check_reference (
    WgReader *reader, const WgUePackage *package, int reference, guint64 start, WgUeEntry *entry)
{
  if (reference <= package->counts[WG_UE_SECTION_EXPORTS] &&
      (gint64) reference >= -(gint64) package->counts[WG_UE_SECTION_IMPORTS])
    {
      wg_ue_show_reference (wg_reader_last (reader), package, reference);
      return reference;
    }
  if (entry->error == NULL)
    wg_fail_at (&entry->error, WG_ERROR_DAMAGED, start,
                _ ("The reference %d is outside the package’s tables."), reference);
  return 0;
}

static int
read_entry_reference (WgReader *reader,
                      const WgUePackage *package,
                      const char *field,
                      WgUeEntry *entry)
{
  guint64 start = reader->offset;

  return check_reference (reader, package, wg_ue_read_index (reader, field), start, entry);
}

static int
read_outer (WgReader *reader, const WgUePackage *package, WgUeEntry *entry)
{
  guint64 start = reader->offset;

  return check_reference (reader, package, wg_read_i32 (reader, "Outer"), start, entry);
}

static void
read_import (WgReader *reader, const WgUePackage *package, WgUeEntry *entry)
{
  read_entry_name (reader, package, "ClassPackage", entry);
  entry->class_name = read_entry_name (reader, package, "Class", entry);
  entry->outer = read_outer (reader, package, entry);
  entry->name = read_entry_name (reader, package, "Name", entry);
}

static void
read_export (WgReader *reader, const WgUePackage *package, WgUeEntry *entry)
{
  entry->class_reference = read_entry_reference (reader, package, "Class", entry);
  read_entry_reference (reader, package, "Super", entry);
  entry->outer = read_outer (reader, package, entry);
  entry->name = read_entry_name (reader, package, "Name", entry);
  entry->flags = wg_read_flags (reader, "Flags");

  guint64 start = reader->offset, file_size = wg_source_get_size (reader->source);
  gint64 size = wg_ue_read_index (reader, "Size");
  gint64 offset = size > 0 ? wg_ue_read_index (reader, "Offset") : 0;
  entry->data = (WgLocation){ reader->source, 0, 0 };
  if (size >= 0 && offset >= 0 && (guint64) (offset + size) <= file_size)
    entry->data = (WgLocation){ reader->source, offset, size };
  else if (entry->error == NULL)
    wg_fail_at (&entry->error, WG_ERROR_DAMAGED, start,
                _ ("The object claims %" PRId64 " bytes at byte %" PRId64
                   ", but the file has %" PRIu64 " bytes."),
                size, offset, file_size);
}

static WgUeEntry
read_entry (WgReader *reader, const WgUePackage *package, int reference)
{
  WgUeEntry entry = { .entry = { reader->source, reader->offset, 0 } };
  WgField *group = wg_reader_begin (reader, "", reference < 0 ? "import" : "export");

  (reference < 0 ? read_import : read_export) (reader, package, &entry);
  entry.entry.size = reader->offset - entry.entry.offset;
  wg_reader_end (reader);
  wg_field_set_name (group, "%d", reference);
  wg_ue_show_reference (group, package, reference);
  if (group != NULL && entry.error != NULL)
    group->state = WG_FIELD_FAILED;
  return entry;
}

static void
entry_clear (gpointer data)
{
  WgUeEntry *entry = data;

  g_free (entry->path);
  g_clear_error (&entry->error);
}

/* Reads a table into `into`, or only into the reader's sink when that is NULL. Rows are added as
 * they are read, so a false count allocates nothing. */
static void
read_table (WgReader *reader, const WgUePackage *package, WgUeSection section, WgUePackage *into)
{
  int count = package->counts[section];

  if (count < 0 || count > WG_MAX_TABLE_ENTRIES)
    wg_reader_fail_at (reader, count < 0 ? WG_ERROR_DAMAGED : WG_ERROR_LIMIT, 12,
                       _ ("The header gives a table %d rows; the limit is %d."), count,
                       WG_MAX_TABLE_ENTRIES);
  for (int i = 0; i < count && wg_reader_ok (reader); i++)
    if (section == WG_UE_SECTION_NAMES)
      {
        g_autofree char *name = read_name_entry (reader, package, i);

        if (into != NULL && wg_reader_ok (reader))
          g_ptr_array_add (into->names, g_steal_pointer (&name));
      }
    else
      {
        gboolean imports = section == WG_UE_SECTION_IMPORTS;
        WgUeEntry entry = read_entry (reader, package, imports ? -i - 1 : i + 1);

        if (into != NULL && wg_reader_ok (reader))
          g_array_append_val (imports ? into->imports : into->exports, entry);
        else
          entry_clear (&entry);
      }
}

static void
start_section (WgReader *reader, const WgUePackage *package, WgUeSection section, WgField *sink)
{
  wg_reader_init (reader,
                  &(WgLocation){ package->source, package->sections[section].offset,
                                 wg_source_get_size (package->source) },
                  sink);
}

void
wg_ue_package_read_section (const WgUePackage *package, WgUeSection section, WgField *sink)
{
  g_return_if_fail (package != NULL && section < WG_UE_N_SECTIONS);

  g_auto (WgReader) reader;
  start_section (&reader, package, section, sink);
  if (section == WG_UE_SECTION_HEADER)
    wg_ue_read_header (&reader, &(WgUePackage){ 0 });
  else
    read_table (&reader, package, section, NULL);
}

void
wg_ue_package_read_export_entry (const WgUePackage *package, int reference, WgField *sink)
{
  g_return_if_fail (package != NULL && reference > 0 && reference <= (int) package->exports->len);

  WgUeEntry entry = { 0 };
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &wg_ue_package_get_entry (package, reference)->entry, sink);
  read_export (&reader, package, &entry);
  entry_clear (&entry);
}

/* Rows that are nearly all wrong have other fields than we read, so the rest mean nothing either.
 */
static void
check_table_layout (WgUePackage *package, WgUeSection section)
{
  GArray *table = section == WG_UE_SECTION_IMPORTS ? package->imports : package->exports;
  const GError *first = NULL;
  guint n_failed = 0;

  for (guint i = 0; i < table->len; i++)
    {
      const GError *error = g_array_index (table, WgUeEntry, i).error;

      first = first ?: error;
      n_failed += error != NULL;
    }
  if (first == NULL || 2 * n_failed <= table->len ||
      !wg_ue_package_is_other_layout (package, n_failed, table->len))
    return;

  g_clear_error (&package->errors[section]);
  wg_ue_package_fail_layout (package, WG_UE_MISREAD_ROWS, n_failed, wg_error_get_offset (first),
                             first->message, &package->errors[section]);
  g_array_set_size (table, 0);
}

static void
load_section (WgUePackage *package, WgUeSection section)
{
  g_auto (WgReader) reader;

  package->sections[section].source = package->source;
  start_section (&reader, package, section, NULL);
  if (section == WG_UE_SECTION_HEADER)
    wg_ue_read_header (&reader, package);
  else
    read_table (&reader, package, section, package);
  package->sections[section].size = reader.offset - package->sections[section].offset;
  wg_reader_finish (&reader, &package->errors[section]);
  if (section >= WG_UE_SECTION_IMPORTS && package->errors[WG_UE_SECTION_NAMES] == NULL)
    check_table_layout (package, section);
}

/* Groups are shared, so a small table can spell out very long paths. `room` is what is left for
 * them.
 */
static void
build_path (const WgUePackage *package, WgUeEntry *entry, gssize *room)
{
  g_autoptr (GString) path = g_string_new (entry->name);
  const WgUeEntry *outer = wg_ue_package_get_entry (package, entry->outer);

  for (int depth = 0;
       outer != NULL && depth < WG_MAX_OUTER_DEPTH && path->len < WG_MAX_OBJECT_PATH_BYTES; depth++)
    {
      g_string_prepend (g_string_prepend_c (path, '.'), outer->name);
      outer = wg_ue_package_get_entry (package, outer->outer);
    }
  if (outer != NULL)
    {
      g_string_assign (path, entry->name);
      entry->outer = 0;
      if (entry->error == NULL)
        wg_fail_at (&entry->error, WG_ERROR_DAMAGED, entry->entry.offset,
                    _ ("The object’s groups form a loop, or nest deeper than the limit of %d "
                       "groups or %d bytes."),
                    WG_MAX_OUTER_DEPTH, WG_MAX_OBJECT_PATH_BYTES);
    }
  entry->path = g_strdup (path->str);
  *room -= (gssize) path->len;
}

static void
build_paths (WgUePackage *package)
{
  gssize room = WG_MAX_PACKAGE_PATH_BYTES;

  for (guint i = 0; i < package->imports->len && room >= 0; i++)
    build_path (package, &g_array_index (package->imports, WgUeEntry, i), &room);
  for (guint i = 0; i < package->exports->len && room >= 0; i++)
    build_path (package, &g_array_index (package->exports, WgUeEntry, i), &room);
  if (room >= 0)
    return;

  g_array_set_size (package->imports, 0);
  g_array_set_size (package->exports, 0);
  g_clear_error (&package->errors[WG_UE_SECTION_EXPORTS]);
  wg_fail_at (&package->errors[WG_UE_SECTION_EXPORTS], WG_ERROR_LIMIT,
              package->sections[WG_UE_SECTION_EXPORTS].offset,
              _ ("The objects’ paths add up to more than the limit of %ld MiB."),
              WG_MAX_PACKAGE_PATH_BYTES / WG_MIB);
}

static void
link_entries (WgUePackage *package)
{
  build_paths (package);
  for (guint i = 0; i < package->exports->len; i++)
    {
      WgUeEntry *entry = &g_array_index (package->exports, WgUeEntry, i);
      const WgUeEntry *class = wg_ue_package_get_entry (package, entry->class_reference);

      entry->class_name = class != NULL                                         ? class->name
                          : entry->class_reference == 0 && entry->error == NULL ? "Class"
                                                                                : UNREADABLE;
    }

  package->next_by_path = g_new0 (int, package->exports->len + 1);
  for (int reference = package->exports->len; reference > 0; reference--)
    {
      char *path = wg_ue_package_get_entry (package, reference)->path;

      package->next_by_path[reference] =
          GPOINTER_TO_INT (g_hash_table_lookup (package->first_by_path, path));
      g_hash_table_insert (package->first_by_path, path, GINT_TO_POINTER (reference));
    }
}

static GArray *
entries_new (void)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (WgUeEntry));

  g_array_set_clear_func (entries, entry_clear);
  return entries;
}

WgUePackage *
wg_ue_package_load (WgSource *source)
{
  g_return_val_if_fail (source != NULL, NULL);

  WgUePackage *package = g_atomic_rc_box_new0 (WgUePackage);

  package->source = wg_source_ref (source);
  package->name = wg_path_dup_stem (wg_source_get_name (source));
  package->names = g_ptr_array_new_with_free_func (g_free);
  package->imports = entries_new ();
  package->exports = entries_new ();
  package->first_by_path = g_hash_table_new (wg_text_case_hash, wg_text_case_equal);

  for (WgUeSection section = 0;
       section < WG_UE_N_SECTIONS && package->errors[WG_UE_SECTION_HEADER] == NULL; section++)
    load_section (package, section);
  link_entries (package);
  return package;
}

WgUePackage *
wg_ue_package_ref (WgUePackage *package)
{
  g_return_val_if_fail (package != NULL, NULL);

  return g_atomic_rc_box_acquire (package);
}

static void
package_clear (gpointer data)
{
  WgUePackage *package = data;

  g_datalist_clear (&package->attachments);
  for (int i = 0; i < WG_UE_N_SECTIONS; i++)
    g_clear_error (&package->errors[i]);
  if (package->survey != NULL)
    {
      g_clear_error (&package->survey->error);
      g_free (package->survey);
    }
  g_hash_table_unref (package->first_by_path);
  g_free (package->next_by_path);
  g_array_unref (package->exports);
  g_array_unref (package->imports);
  g_ptr_array_unref (package->names);
  g_free (package->name);
  wg_source_unref (package->source);
}

void
wg_ue_package_unref (WgUePackage *package)
{
  g_return_if_fail (package != NULL);

  g_atomic_rc_box_release_full (package, package_clear);
}

/* Two threads may make one at once. The first to finish wins. */
gpointer
wg_ue_package_get_attachment (WgUePackage *package, const WgUeAttachmentType *type)
{
  g_return_val_if_fail (package != NULL && type != NULL, NULL);

  GQuark key = g_quark_from_static_string (type->name);
  gpointer known = g_datalist_id_get_data (&package->attachments, key);

  if (known != NULL)
    return known;

  gpointer made = type->create (package);
  if (wg_job_is_cancelled () ||
      !g_datalist_id_replace_data (&package->attachments, key, NULL, made, type->free, NULL))
    type->free (made);
  return g_datalist_id_get_data (&package->attachments, key);
}
