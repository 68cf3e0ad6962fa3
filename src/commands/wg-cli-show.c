#include "base/json/wg-json-value.h"
#include "commands/wg-cli.h"
#include "core/wg-registry.h"

#include <inttypes.h>

static gboolean everything;

static const GOptionEntry options[] = {
  { "all", 'a', 0, G_OPTION_ARG_NONE, &everything,
    N_ ("Open every field in the table, as --json always does") },
  { 0 },
};

static void
add_fields (JsonBuilder *builder, const char *name, const WgField *parent)
{
  wg_json_begin_array (builder, name);
  for (guint i = 0; i < wg_field_count_children (parent); i++)
    {
      const WgField *field = wg_field_get_child (parent, i);

      if (field->state == WG_FIELD_DEFAULT && field->children != NULL)
        continue;
      wg_json_begin_object (builder, NULL);
      wg_json_add_text (builder, "name", field->name);
      wg_json_add_text (builder, "type", field->type);
      wg_json_add_value (builder, "value", &field->value);
      if (field->note != NULL)
        wg_json_add_text (builder, "note", field->note);
      if (field->state == WG_FIELD_UNKNOWN || field->state == WG_FIELD_FAILED)
        wg_json_add_text (builder, "state",
                          field->state == WG_FIELD_UNKNOWN ? "unknown" : "failed");
      if (field->location.source != NULL)
        {
          wg_json_add_text (builder, "source", wg_source_get_path (field->location.source));
          wg_json_add_int (builder, "offset", field->location.offset);
          wg_json_add_int (builder, "size", field->location.size);
          add_fields (builder, "children", field);
        }
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
report_fields (WgCli *cli, const WgField *root)
{
  const WgField *defaults = NULL;

  for (guint i = 0; i < wg_field_count_children (root); i++)
    if (wg_field_get_child (root, i)->state == WG_FIELD_DEFAULT)
      defaults = wg_field_get_child (root, i);
  add_fields (cli->report, "fields", root);
  add_fields (cli->report, "defaults", defaults);
}

static void
add_row (GPtrArray *rows,
         const char *name,
         const char *value,
         const char *type,
         const char *offset,
         const char *size)
{
  g_ptr_array_add (rows,
                   g_strdupv ((char **) (const char *[]){ name, value, type, offset, size, NULL }));
}

/* A group that has a value of its own says enough when closed. */
static void
add_rows (GPtrArray *rows, const WgField *parent, int depth)
{
  for (guint i = 0; i < wg_field_count_children (parent); i++)
    {
      const WgField *field = wg_field_get_child (parent, i);
      gboolean stored = field->location.source != NULL;
      g_autofree char *name = g_strdup_printf ("%*s%s", 2 * depth, "", field->name);
      g_autofree char *value = wg_field_format_value (field);
      g_autofree char *offset = g_strdup_printf ("%" PRIu64, field->location.offset);
      g_autofree char *size = g_strdup_printf ("%" PRIu64, field->location.size);

      add_row (rows, name, value, field->type, stored ? offset : "", stored ? size : "");
      if (everything || field->state == WG_FIELD_FAILED ||
          (field->value.kind == WG_VALUE_NONE &&
           (wg_field_count_children (field) > 1 ||
            (depth == 0 && field->state == WG_FIELD_DEFAULT))))
        add_rows (rows, field, depth + 1);
    }
}

static void
add_options (GPtrArray *lists)
{
  for (const WgSubject *const *subject = wg_registry_get_subjects (); *subject != NULL; subject++)
    g_ptr_array_add (lists, (gpointer) (*subject)->show_options);
}

static gboolean
ask_subjects (WgCli *cli, WgNode *node, WgInspection *inspection, GError **error)
{
  WgRequest request = { node, inspection, cli->options, cli->problems };

  for (const WgSubject *const *subject = wg_registry_get_subjects (); *subject != NULL; subject++)
    if ((*subject)->show != NULL && !(*subject)->show (&request, cli->report, cli->json, error))
      return FALSE;
  return TRUE;
}

static WgExit
run (WgCli *cli)
{
  g_autoptr (WgNode) node = wg_cli_open (cli, cli->arguments[0], cli->arguments[1]);

  if (node == NULL)
    return WG_EXIT_FAILED;
  if (wg_node_has_flag (node, WG_NODE_FOLDER) && !wg_node_has_flag (node, WG_NODE_ARCHIVE))
    return wg_cli_fail (_ ("%s is a folder. Name one of the files in it."), cli->arguments[0]);

  g_autoptr (WgInspection) inspection = wg_node_inspect (node, WG_INSPECT_FIELDS);
  g_autoptr (GError) error = NULL;
  wg_problems_add_all (cli->problems, inspection->problems);
  if (cli->json)
    report_fields (cli, inspection->fields);
  if (!ask_subjects (cli, node, inspection, &error))
    return wg_cli_fail_with (node, error);
  if (cli->json)
    {
      wg_cli_report_problems (cli, "problems", inspection->problems, WG_SEVERITY_PROBLEM);
      return WG_EXIT_DONE;
    }

  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  add_row (rows, _ ("name"), _ ("value"), _ ("type"), _ ("offset"), _ ("size"));
  add_rows (rows, inspection->fields, 0);
  wg_cli_print_table (rows);
  return WG_EXIT_DONE;
}

const WgCommand wg_show_command = {
  "show", "FILE [NODE]", N_ ("Show the fields of an object, with the bytes of each"), 1, 2, options,
  run,    add_options,
};
