#include "unreal/classes/wg-class-report.h"

#include "base/json/wg-json-value.h"
#include "core/text/wg-text-content.h"
#include "unreal/classes/wg-class-summary.h"
#include "unreal/classes/wg-declarations.h"
#include "unreal/classes/wg-inherited-fields.h"

/* `object` may be NULL. What it sets itself is left out. */
static void
report_defaults (WgGame *game, const WgClass *class, const WgUeObject *object, JsonBuilder *report)
{
  g_autoptr (WgDeclarations) declarations = wg_declarations_new (game, class);
  g_autoptr (GHashTable) overridden = wg_class_list_overridden (class, object);

  wg_json_begin_array (report, "defaults");
  for (guint i = 0; i < class->values->len; i++)
    {
      WgClassValue value = g_array_index (class->values, WgClassValue, i);

      if (g_hash_table_contains (overridden, value.property))
        continue;

      g_autoptr (WgField) scratch = wg_field_new_root ();
      const WgField *field = wg_declarations_read (declarations, value, scratch);
      wg_json_begin_object (report, NULL);
      wg_json_add_text (report, "name", value.property->name);
      wg_json_add_int (report, "index", value.property->array_index);
      wg_json_add_text (report, "type", field->type);
      wg_json_add_value (report, "value", &field->value);
      if (field->note != NULL)
        wg_json_add_text (report, "note", field->note);
      wg_json_add_text (report, "from", wg_class_get_link (class, value.depth)->full_name);
      json_builder_end_object (report);
    }
  json_builder_end_array (report);
}

static void
report_summary (const WgClassSummary *summary, JsonBuilder *report)
{
  g_auto (WgCursor) cursor = { summary->members.table };
  const GPtrArray *parents = summary->parents;

  wg_json_add_text (report, "super",
                    parents->len > 0 ? ((WgRelation *) parents->pdata[0])->subtitle : NULL);
  wg_json_begin_array (report, "parents");
  for (guint i = 0; i < parents->len; i++)
    wg_json_add_text (report, NULL, ((WgRelation *) parents->pdata[i])->subtitle);
  json_builder_end_array (report);

  wg_json_begin_array (report, "members");
  for (gint64 row = 0; row < cursor.table->n_rows && wg_cursor_seek (&cursor, row, NULL); row++)
    {
      wg_json_begin_object (report, NULL);
      for (guint column = 0; column < cursor.table->columns->len; column++)
        {
          WgDatum datum = wg_cursor_get (&cursor, column);
          g_autofree char *text = wg_datum_format (&datum);

          wg_json_add_text (report, wg_table_get_column (cursor.table, column)->name, text);
        }
      json_builder_end_object (report);
    }
  json_builder_end_array (report);
}

static void
warn (const WgRequest *request, const WgUeObject *object, const char *message)
{
  if (message != NULL)
    wg_problems_add (request->problems, WG_SEVERITY_WARNING,
                     wg_source_get_path (object->package->source), object->entry->path,
                     WG_NO_OFFSET, "%s", message);
}

void
wg_class_report (const WgRequest *request,
                 WgGame *game,
                 const WgExport *export,
                 JsonBuilder *report,
                 gboolean is_json)
{
  g_return_if_fail (request != NULL && game != NULL && export != NULL && report != NULL);

  g_autoptr (WgUeObject) object = wg_ue_object_read (export->package, export->reference, NULL);
  const WgClassSummary *summary = wg_inspection_get_class_summary (request->inspection);
  const WgClass *class =
      object->entry->error == NULL ? wg_class_get_for_object (game, object, NULL) : NULL;

  if (class == NULL || wg_inherited_fields_are_built_in (object, class))
    return;

  g_autofree char *gaps = wg_class_dup_gaps (class);
  warn (request, object, gaps);
  if (summary != NULL)
    {
      warn (request, object, wg_inspection_get_text (request->inspection)->absence);
      report_summary (summary, report);
    }
  if (is_json)
    {
      report_defaults (game, class, summary == NULL ? object : NULL, report);
      wg_json_add_bool (report, "defaults_complete", gaps == NULL);
    }
}
