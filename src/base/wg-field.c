#include "base/wg-field.h"

#include "base/wg-text.h"

#include <glib/gi18n.h>
#include <inttypes.h>

WgField *
wg_field_new_root (void)
{
  WgField *field = g_new0 (WgField, 1);

  field->name = g_strdup ("");
  field->type = "group";
  return field;
}

static void
set_value (WgField *field, WgValue value)
{
  if (field == NULL)
    return;
  if (field->value.kind == WG_VALUE_TEXT)
    g_free (field->value.text);
  field->value = value;
}

void
wg_field_free (WgField *field)
{
  set_value (field, (WgValue){ WG_VALUE_NONE });
  g_clear_pointer (&field->children, g_ptr_array_unref);
  g_clear_pointer (&field->location.source, wg_source_unref);
  g_free (field->name);
  g_free (field->note);
  g_free (field);
}

WgField *
wg_field_add (WgField *parent, const char *name, const char *type, const WgLocation *location)
{
  if (parent == NULL)
    return NULL;

  WgField *field = g_new0 (WgField, 1);
  field->name = g_strdup (name);
  field->type = type;
  field->parent = parent;
  if (location != NULL && location->source != NULL)
    {
      field->location = *location;
      wg_source_ref (location->source);
    }
  if (parent->children == NULL)
    parent->children = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_field_free);
  g_ptr_array_add (parent->children, field);
  return field;
}

void
wg_field_set_name (WgField *field, const char *format, ...)
{
  va_list args;

  if (field == NULL)
    return;
  g_free (field->name);
  va_start (args, format);
  field->name = g_strdup_vprintf (format, args);
  va_end (args);
}

void
wg_field_set_note (WgField *field, const char *format, ...)
{
  va_list args;

  if (field == NULL)
    return;
  g_free (field->note);
  va_start (args, format);
  field->note = g_strdup_vprintf (format, args);
  va_end (args);
}

void
wg_field_set_text (WgField *field, const char *format, ...)
{
  va_list args;

  if (field == NULL)
    return;
  va_start (args, format);
  set_value (field, (WgValue){ WG_VALUE_TEXT, .text = g_strdup_vprintf (format, args) });
  va_end (args);
}

void
wg_field_set_int (WgField *field, gint64 value)
{
  set_value (field, (WgValue){ WG_VALUE_INT, .integer = value });
}

void
wg_field_set_uint (WgField *field, guint64 value)
{
  set_value (field, (WgValue){ WG_VALUE_UINT, .natural = value });
}

void
wg_field_set_float (WgField *field, float value)
{
  set_value (field, (WgValue){ WG_VALUE_FLOAT, .real = value });
}

void
wg_field_set_bool (WgField *field, gboolean value)
{
  set_value (field, (WgValue){ WG_VALUE_BOOL, .integer = value != FALSE });
}

void
wg_field_copy_value (WgField *field, const WgField *from)
{
  if (field == NULL || from == NULL)
    return;
  if (from->value.kind == WG_VALUE_TEXT)
    wg_field_set_text (field, "%s", from->value.text);
  else
    set_value (field, from->value);
  if (from->note != NULL)
    wg_field_set_note (field, "%s", from->note);
  field->link = from->link;
}

static int
compare_offsets (gconstpointer a, gconstpointer b)
{
  const WgLocation *first = a, *second = b;

  return (first->offset > second->offset) - (first->offset < second->offset);
}

static void
add_gap (WgField *root, WgSource *source, guint64 from, guint64 to)
{
  if (from < to)
    wg_field_add (root, _ ("Not understood"), "bytes", &(WgLocation){ source, from, to - from })
        ->state = WG_FIELD_UNKNOWN;
}

void
wg_field_fill_gaps (WgField *root, const WgLocation *location)
{
  if (root == NULL)
    return;

  g_autoptr (GArray) covered = g_array_new (FALSE, FALSE, sizeof (WgLocation));
  for (guint i = 0; i < wg_field_count_children (root); i++)
    {
      const WgField *child = wg_field_get_child (root, i);

      if (child->location.source == location->source && child->location.size > 0)
        g_array_append_val (covered, child->location);
    }
  g_array_sort (covered, compare_offsets);

  guint64 at = location->offset, end = location->offset + location->size;
  for (guint i = 0; i < covered->len; i++)
    {
      const WgLocation *run = &g_array_index (covered, WgLocation, i);

      add_gap (root, location->source, at, MIN (run->offset, end));
      at = MAX (at, run->offset + run->size);
    }
  add_gap (root, location->source, at, end);
}

guint
wg_field_count_children (const WgField *field)
{
  return field != NULL && field->children != NULL ? field->children->len : 0;
}

WgField *
wg_field_get_child (const WgField *field, guint index)
{
  return g_ptr_array_index (field->children, index);
}

WgField *
wg_field_find_child (const WgField *field, const char *name)
{
  for (guint i = 0; i < wg_field_count_children (field); i++)
    if (g_str_equal (wg_field_get_child (field, i)->name, name))
      return wg_field_get_child (field, i);
  return NULL;
}

WgField *
wg_field_find_at (const WgField *root, const WgSource *source, guint64 offset)
{
  for (guint i = 0; i < wg_field_count_children (root); i++)
    {
      WgField *child = wg_field_get_child (root, i);

      if (wg_location_contains (&child->location, source, offset) &&
          !g_str_equal (child->type, "bits"))
        return wg_field_find_at (child, source, offset) ?: child;
    }
  return NULL;
}

static char *
format_bare_value (const WgValue *value)
{
  switch (value->kind)
    {
    case WG_VALUE_INT:
      return g_strdup_printf ("%" PRId64, value->integer);
    case WG_VALUE_UINT:
      return g_strdup_printf ("%" PRIu64, value->natural);
    case WG_VALUE_FLOAT:
      return wg_text_from_float (value->real);
    case WG_VALUE_BOOL:
      return g_strdup (value->integer ? "true" : "false");
    case WG_VALUE_TEXT:
      return wg_text_make_visible (value->text);
    default:
      return NULL;
    }
}

char *
wg_field_format_value (const WgField *field)
{
  g_autofree char *value = format_bare_value (&field->value);

  /* Flags and signatures are known by their hex. */
  if (field->note != NULL && field->value.kind == WG_VALUE_UINT &&
      g_str_has_prefix (field->note, "0x"))
    return g_strdup (field->note);
  if (value != NULL && field->note != NULL)
    return g_strdup_printf ("%s (%s)", value, field->note);
  return g_strdup (value ?: field->note ?: "");
}
