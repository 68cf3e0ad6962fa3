#include "base/wg-text.h"
#include "bsp/cli/wg-cli-map.h"
#include "bsp/diff/wg-map-diff.h"
#include "bsp/entities/wg-entity-file-node.h"

static void
add_pair (WgCli *cli, const char *name, gint64 old, gint64 new)
{
  wg_json_begin_array (cli->report, name);
  wg_json_add_figure (cli->report, NULL, old);
  wg_json_add_figure (cli->report, NULL, new);
  json_builder_end_array (cli->report);
}

static void
report_lump (WgCli *cli, const WgLumpChange *change)
{
  g_autofree char *summary = wg_lump_change_summarise (change);

  wg_json_begin_object (cli->report, NULL);
  wg_json_add_int (cli->report, "index", change->index[change->index[0] < 0]);
  wg_json_add_text (cli->report, "name", change->name);
  wg_json_add_text (cli->report, "change", wg_change_get_name (change->change));
  wg_json_add_text (cli->report, "summary", summary);
  if (cli->json)
    {
      add_pair (cli, "length", change->length[0], change->length[1]);
      add_pair (cli, "records", change->records[0], change->records[1]);
      add_pair (cli, "stride", change->stride[0], change->stride[1]);
      wg_json_add_figure (cli->report, "first_difference", change->first_difference);
      wg_json_add_figure (cli->report, "changed_records", change->n_changed_records);
      wg_json_begin_array (cli->report, "changed_columns");
      for (guint i = 0; i < change->columns->len; i++)
        wg_json_add_text (cli->report, NULL,
                          g_array_index (change->columns, WgColumnChange, i).name);
      json_builder_end_array (cli->report);
    }
  json_builder_end_object (cli->report);
}

static void
report_keys (JsonBuilder *report, const WgEntityChange *change)
{
  wg_json_add_text (report, "old_part", change->part[0]);
  wg_json_add_text (report, "new_part", change->part[1]);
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
report_entity (WgCli *cli, const WgEntityChange *change)
{
  g_autofree char *summary = wg_entity_change_summarise (change);

  wg_json_begin_object (cli->report, NULL);
  wg_json_add_text (cli->report, "change", wg_change_get_name (change->change));
  wg_json_add_text (cli->report, "classname", change->classname);
  wg_json_add_text (cli->report, "targetname", change->targetname);
  wg_json_add_text (cli->report, "origin", change->origin);
  if (cli->json)
    report_keys (cli->report, change);
  else
    wg_json_add_text (cli->report, "summary", summary);
  if (cli->json && change->change == WG_CHANGE_UNREADABLE)
    wg_json_add_int (cli->report, "uncompared", change->n_uncompared);
  json_builder_end_object (cli->report);
}

/* A list of each kind for scripts, and one table for people. */
static void
report_entities (WgCli *cli, GArray *changes)
{
  (cli->json ? wg_json_begin_object : wg_json_begin_array) (cli->report, "entities");
  for (WgChange kind = WG_CHANGE_ADDED; kind <= WG_CHANGE_UNREADABLE; kind++)
    {
      if (cli->json)
        wg_json_begin_array (cli->report, wg_change_get_name (kind));
      for (guint i = 0; i < changes->len; i++)
        if (g_array_index (changes, WgEntityChange, i).change == kind)
          report_entity (cli, &g_array_index (changes, WgEntityChange, i));
      if (cli->json)
        json_builder_end_array (cli->report);
    }
  (cli->json ? json_builder_end_object : json_builder_end_array) (cli->report);
}

static WgMapDiff *
compare_entity_files (WgCli *cli, WgNode *old, WgNode *new)
{
  g_autoptr (WgEntities) before =
      wg_entity_file_node_load (WG_ENTITY_FILE_NODE (old), cli->problems);
  g_autoptr (WgEntities) after =
      wg_entity_file_node_load (WG_ENTITY_FILE_NODE (new), cli->problems);
  WgMapDiff *diff = g_new (WgMapDiff, 1);

  *diff = (WgMapDiff){ g_array_new (FALSE, FALSE, sizeof (WgLumpChange)), 0,
                       wg_entity_diff_run (before, after) };
  return diff;
}

static WgMapDiff *
compare (WgCli *cli, WgNode *old, WgNode *new)
{
  if (WG_IS_ENTITY_FILE_NODE (old) && WG_IS_ENTITY_FILE_NODE (new))
    return compare_entity_files (cli, old, new);

  g_autoptr (WgBsp) before = wg_cli_load_map (cli, old), after = wg_cli_load_map (cli, new);
  if (before == NULL || after == NULL)
    return NULL;
  if (before->header.size > 0 && after->header.size > 0)
    return wg_map_diff_run (before, after, cli->problems, &cli->progress, NULL);
  wg_cli_fail (
      _ ("A lump without its map cannot be compared. Name two .bsp files, or two .ent files."));
  return NULL;
}

static WgExit
run (WgCli *cli)
{
  g_autoptr (WgNode) old = wg_cli_open (cli, cli->arguments[0], NULL),
                     new = wg_cli_open (cli, cli->arguments[1], NULL);
  g_autoptr (WgMapDiff) diff = old != NULL && new != NULL ? compare (cli, old, new) : NULL;

  if (diff == NULL)
    return WG_EXIT_FAILED;
  wg_json_add_int (cli->report, "same_lumps", diff->n_same);
  wg_json_begin_array (cli->report, "lumps");
  for (guint i = 0; i < diff->lumps->len; i++)
    report_lump (cli, &g_array_index (diff->lumps, WgLumpChange, i));
  json_builder_end_array (cli->report);
  report_entities (cli, diff->entities);
  return diff->lumps->len + diff->entities->len > 0 ? WG_EXIT_FOUND : WG_EXIT_DONE;
}

const WgCommand wg_diff_command = {
  "diff", "MAP MAP", N_ ("Compare two maps, by lump and by entity"), 2, 2, NULL, run
};
