#include "core/wg-inspection.h"

static void
fact_clear (gpointer data)
{
  WgFact *fact = data;

  g_free (fact->label);
  g_free (fact->text);
}

static void
place_clear (gpointer data)
{
  WgPlace *place = data;

  g_free (place->label);
  wg_source_unref (place->location.source);
}

WgInspection *
wg_inspection_new (WgInspectFlags flags)
{
  WgInspection *inspection = g_atomic_rc_box_new0 (WgInspection);

  inspection->fields = flags & WG_INSPECT_FIELDS ? wg_field_new_root () : NULL;
  inspection->facts = g_array_new (FALSE, FALSE, sizeof (WgFact));
  g_array_set_clear_func (inspection->facts, fact_clear);
  inspection->places = g_array_new (FALSE, FALSE, sizeof (WgPlace));
  g_array_set_clear_func (inspection->places, place_clear);
  inspection->problems = wg_problems_new ();
  return inspection;
}

WgInspection *
wg_inspection_ref (WgInspection *inspection)
{
  return g_atomic_rc_box_acquire (inspection);
}

static void
inspection_clear (gpointer data)
{
  WgInspection *inspection = data;

  g_clear_pointer (&inspection->fields, wg_field_free);
  g_datalist_clear (&inspection->capabilities);
  g_array_unref (inspection->facts);
  g_array_unref (inspection->places);
  wg_problems_unref (inspection->problems);
  g_clear_pointer (&inspection->origin, wg_source_unref);
  g_free (inspection->remark);
}

void
wg_inspection_unref (WgInspection *inspection)
{
  g_atomic_rc_box_release_full (inspection, inspection_clear);
}

void
wg_inspection_add_fact (WgInspection *inspection, const char *label, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  WgFact fact = { g_strdup (label), g_strdup_vprintf (format, args) };
  va_end (args);
  g_array_append_val (inspection->facts, fact);
}

void
wg_inspection_add_place (WgInspection *inspection, const char *label, const WgLocation *location)
{
  WgPlace place = { g_strdup (label),
                    { wg_source_ref (location->source), location->offset, location->size } };

  g_array_append_val (inspection->places, place);
}

void
wg_inspection_set_bytes (WgInspection *inspection, const char *label, const WgLocation *location)
{
  wg_inspection_add_place (inspection, label, location);
  inspection->bytes = *location;
}
