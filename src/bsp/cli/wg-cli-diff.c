/* The command `diff` for two maps, or for two files of entities. */
#include "base/wg-text.h"
#include "bsp/cli/wg-cli-map.h"
#include "bsp/cli/wg-cli-stream.h"
#include "bsp/diff/wg-map-diff.h"
#include "bsp/entities/wg-entity-file-node.h"

#include <inttypes.h>

static char *lump_name;

static const GOptionEntry options[] = {
  { "lump", 0, 0, G_OPTION_ARG_STRING, &lump_name,
    N_ ("Compare only this lump of two maps, and list each value that differs"), "NAME" },
  { 0 },
};

static void
add_pair (JsonBuilder *report, const char *name, gint64 old, gint64 new)
{
  wg_json_begin_array (report, name);
  wg_json_add_figure (report, NULL, old);
  wg_json_add_figure (report, NULL, new);
  json_builder_end_array (report);
}

static void
report_lump (WgCli *cli, JsonBuilder *report, const WgLumpChange *change)
{
  g_autofree char *summary = wg_lump_change_summarise (change);

  wg_json_begin_object (report, NULL);
  wg_json_add_int (report, "index", change->index[change->index[0] < 0]);
  wg_json_add_text (report, "name", change->name);
  wg_json_add_text (report, "change", wg_change_get_name (change->change));
  wg_json_add_figure (report, "added_records", change->n_added);
  wg_json_add_figure (report, "removed_records", change->n_removed);
  wg_json_add_text (report, "summary", summary);
  if (cli->json)
    {
      add_pair (report, "length", change->length[0], change->length[1]);
      add_pair (report, "records", change->records[0], change->records[1]);
      add_pair (report, "stride", change->stride[0], change->stride[1]);
      wg_json_add_figure (report, "first_difference", change->first_difference);
      wg_json_add_figure (report, "changed_records", change->n_changed);
      wg_json_begin_array (report, "changed_columns");
      for (guint i = 0; change->rows != NULL && i < change->rows->columns->len; i++)
        wg_json_add_text (report, NULL,
                          g_array_index (change->rows->columns, WgColumnChange, i).name);
      json_builder_end_array (report);
    }
  json_builder_end_object (report);
}

static void
report_keys (JsonBuilder *report, const WgEntityChange *change)
{
  wg_json_add_text (report, "old_part", change->part[0]);
  wg_json_add_text (report, "new_part", change->part[1]);
  wg_json_add_bool (report, "moved", wg_entity_change_is_move (change));
  wg_json_begin_array (report, "keys");
  for (guint i = 0; i < change->keys->len; i++)
    {
      const WgKeyChange *key = &g_array_index (change->keys, WgKeyChange, i);

      wg_json_begin_object (report, NULL);
      wg_json_add_text (report, "key", key->key);
      wg_json_add_text (report, "old", key->old);
      wg_json_add_text (report, "new", key->new);
      json_builder_end_object (report);
    }
  json_builder_end_array (report);
}

static void
report_entity (WgCli *cli, JsonBuilder *report, const WgEntityChange *change)
{
  g_autofree char *summary = wg_entity_change_summarise (change);

  wg_json_begin_object (report, NULL);
  wg_json_add_text (report, "change", wg_change_get_name (change->change));
  wg_json_add_text (report, "classname", change->classname);
  wg_json_add_text (report, "targetname", change->targetname);
  wg_json_add_text (report, "origin", change->origin);
  if (cli->json)
    report_keys (report, change);
  else
    wg_json_add_text (report, "summary", summary);
  if (cli->json && change->change == WG_CHANGE_UNREADABLE)
    wg_json_add_int (report, "uncompared", change->n_uncompared);
  json_builder_end_object (report);
}

/* A list of each kind for scripts, and one table for people. */
static void
report_entities (WgCli *cli, JsonBuilder *report, GArray *changes)
{
  (cli->json ? wg_json_begin_object : wg_json_begin_array) (report, "entities");
  for (WgChange kind = WG_CHANGE_ADDED; kind <= WG_CHANGE_UNREADABLE; kind++)
    {
      if (cli->json)
        wg_json_begin_array (report, wg_change_get_name (kind));
      for (guint i = 0; i < changes->len; i++)
        if (g_array_index (changes, WgEntityChange, i).change == kind)
          report_entity (cli, report, &g_array_index (changes, WgEntityChange, i));
      if (cli->json)
        json_builder_end_array (report);
    }
  (cli->json ? json_builder_end_object : json_builder_end_array) (report);
}

static WgMapDiff *
compare_entity_files (WgCli *cli, WgNode *old, WgNode *new)
{
  g_autoptr (WgEntities) before =
      wg_entity_file_node_load (WG_ENTITY_FILE_NODE (old), cli->problems);
  g_autoptr (WgEntities) after =
      wg_entity_file_node_load (WG_ENTITY_FILE_NODE (new), cli->problems);

  return wg_map_diff_new_for_entities (before, after);
}

/* Returns the name that the maps have for the lump that the user named, borrowed, or NULL. */
static const char *
find_lump (const WgBsp *old, const WgBsp *new)
{
  const char *wanted = wg_text_case_equal (lump_name, WG_STATIC_PROPS_ID) ? "GAME_LUMP" : lump_name;

  for (const WgBsp *const *bsp = (const WgBsp *[]){ old, new, NULL }; *bsp != NULL; bsp++)
    for (const WgLump *lump = (*bsp)->lumps; lump < (*bsp)->lumps + (*bsp)->n_lumps; lump++)
      if (wg_lump_is_present (lump) && (wg_text_case_equal (lump->name, wanted) ||
                                        lump->index == wg_bsp_parse_lump_index (wanted)))
        return lump->name;
  return NULL;
}

static WgMapDiff *
compare (WgCli *cli, WgNode *old, WgNode *new, const char **only)
{
  if (WG_IS_ENTITY_FILE_NODE (old) && WG_IS_ENTITY_FILE_NODE (new))
    {
      *only = lump_name != NULL ? "ENTITIES" : NULL;
      return compare_entity_files (cli, old, new);
    }

  g_autoptr (WgBsp) before = wg_cli_load_map (cli, old), after = wg_cli_load_map (cli, new);
  if (before == NULL || after == NULL)
    return NULL;
  if (before->header.size == 0 || after->header.size == 0)
    wg_cli_fail (
        _ ("A lump without its map cannot be compared. Name two .bsp files, or two .ent files."));
  else if (lump_name != NULL && (*only = find_lump (before, after)) == NULL)
    wg_cli_fail (_ ("Neither map has a lump called “%s”. The list command shows their lumps."),
                 lump_name);
  else
    return wg_map_diff_run (before, after, *only, cli->problems, &cli->progress);
  return NULL;
}

static gboolean
print_json_change (const WgCellChange *change, gpointer data)
{
  static const char *const keys[] = { "old_row", "new_row",  "column",  "old",
                                      "new",     "old_name", "new_name" };
  WgDatum values[G_N_ELEMENTS (keys)] = {
    [2] = { change->column != NULL ? WG_VALUE_TEXT : WG_VALUE_NONE, .text = change->column }
  };
  GString *line = data;

  for (int side = 0; side < 2; side++)
    {
      values[side] = (WgDatum){ change->rows[side] != WG_NO_ROW ? WG_VALUE_INT : WG_VALUE_NONE,
                                .integer = change->rows[side] };
      values[3 + side] = change->values[side];
      values[5 + side] = (WgDatum){ change->names[side] != NULL ? WG_VALUE_TEXT : WG_VALUE_NONE,
                                    .text = change->names[side] };
    }
  g_string_printf (line, "%s\n    { \"change\" : \"%s\"", line->len > 0 ? "," : "",
                   wg_change_get_name (change->change));
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_string_append_printf (line, ", \"%s\" : ", keys[i]);
      wg_cli_append_json (line, values[i]);
    }
  g_print ("%s }", line->str);
  return TRUE;
}

static gboolean
print_change (const WgCellChange *change, gpointer pages)
{
  GStrv cells = g_new0 (char *, 7);

  cells[0] = g_strdup (wg_change_get_name (change->change));
  cells[3] = g_strdup (change->column ?: "");
  for (int side = 0; side < 2; side++)
    {
      cells[1 + side] = change->rows[side] != WG_NO_ROW
                            ? g_strdup_printf ("%" PRId64, change->rows[side])
                            : g_strdup ("-");
      cells[4 + side] = wg_cell_change_format (change, side);
    }
  wg_cli_pages_add (pages, cells);
  return TRUE;
}

/* A lump whose records are unknown is compared byte by byte. */
static gboolean
visit_changes (
    const WgMapDiff *diff, const char *only, WgCellChangeFunc func, gpointer data, GError **error)
{
  const WgLumpChange *change = wg_map_diff_find_lump (diff, only);

  wg_entity_diff_visit (diff->entities, func, data);
  if (change == NULL || change->content == WG_LUMP_ENTITIES)
    return TRUE;
  if (change->rows != NULL)
    return wg_record_diff_visit (change->rows, func, data, error);
  if (change->change != WG_CHANGE_CHANGED)
    return TRUE;

  g_autoptr (WgRecordDiff) bytes = wg_map_diff_compare_bytes (diff, change, error);
  return bytes != NULL && wg_record_diff_visit (bytes, func, data, error);
}

static void
report_diff (WgCli *cli, JsonBuilder *report, const WgMapDiff *diff)
{
  wg_json_add_int (report, "same_lumps", diff->n_same);
  wg_json_begin_array (report, "lumps");
  for (guint i = 0; i < diff->lumps->len; i++)
    report_lump (cli, report, &g_array_index (diff->lumps, WgLumpChange, i));
  json_builder_end_array (report);
  report_entities (cli, report, diff->entities);
}

/* There may be millions of changes, so they are printed as they are found, after the rest. */
static gboolean
print_with_changes (WgCli *cli, const WgMapDiff *diff, const char *only, GError **error)
{
  g_autoptr (JsonBuilder) report = json_builder_new ();

  report_diff (cli, json_builder_begin_object (report), diff);
  g_autoptr (JsonNode) root = json_builder_get_root (json_builder_end_object (report));
  g_atomic_int_set (&cli->progress.total, 0);
  if (!cli->json)
    {
      WgCliPages pages = { NULL };

      wg_cli_print_report (json_node_get_object (root));
      wg_cli_pages_add (&pages, g_strsplit ("change,old row,new row,column,old,new", ",", -1));
      gboolean is_read = visit_changes (diff, only, print_change, &pages, error);
      wg_cli_pages_finish (&pages);
      return is_read;
    }

  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree char *rest = json_to_string (root, TRUE);
  cli->json = FALSE; /* the report stays empty, and must not be printed as a second object */
  g_print ("{\n  \"changes\" : [");
  gboolean is_read = visit_changes (diff, only, print_json_change, line, error);
  g_print ("\n  ],%s\n", rest + 1);
  return is_read;
}

static WgExit
run (WgCli *cli)
{
  const char *only = NULL;
  g_autoptr (WgNode) old = wg_cli_open (cli, cli->arguments[0], NULL),
                     new = wg_cli_open (cli, cli->arguments[1], NULL);
  g_autoptr (WgMapDiff) diff = old != NULL && new != NULL ? compare (cli, old, new, &only) : NULL;
  g_autoptr (GError) error = NULL;

  if (diff == NULL)
    return WG_EXIT_FAILED;
  if (only == NULL)
    report_diff (cli, cli->report, diff);
  else if (!print_with_changes (cli, diff, only, &error))
    return wg_cli_fail_with (new, error);
  return diff->lumps->len + diff->entities->len > 0 ? WG_EXIT_FOUND : WG_EXIT_DONE;
}

const WgCommand wg_diff_command = {
  "diff", "MAP MAP", N_ ("Compare two maps, by lump and by entity"), 2, 2, options, run
};
