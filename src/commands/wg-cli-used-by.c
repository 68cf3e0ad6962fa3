/* `used-by`: what the Details page lists under that name. */
#include "commands/wg-cli.h"

static void
report_user (JsonBuilder *report, const WgRelation *relation, const char *section)
{
  wg_json_begin_object (report, NULL);
  wg_json_add_text (report, "section", section);
  wg_json_add_text (report, "name", relation->title);
  wg_json_add_text (report, "how", relation->subtitle);
  wg_json_add_text (report, "file", relation->address != NULL ? relation->address->file : NULL);
  wg_json_add_text (report, "node", relation->address != NULL ? relation->address->key : NULL);
  wg_json_add_figure (report, "offset",
                      relation->address != NULL && relation->address->size > 0
                          ? (gint64) relation->address->offset
                          : -1);
  json_builder_end_object (report);
}

static WgExit
run (WgCli *cli)
{
  g_autoptr (WgNode) node = wg_cli_open (cli, cli->arguments[0], cli->arguments[1]);

  if (node == NULL)
    return WG_EXIT_FAILED;
  if (!WG_NODE_GET_CLASS (node)->finds_users)
    return wg_cli_fail (_ ("Waterglass does not look for what uses this kind of thing."));

  g_autoptr (GPtrArray) users = wg_node_list_relations (node, TRUE, NULL);
  wg_json_add_text (cli->report, "note", wg_node_describe_relation_scope (node, TRUE));
  wg_json_begin_array (cli->report, "users");
  for (guint i = 0; i < users->len; i++)
    {
      const WgRelation *user = users->pdata[i];

      if (user->parts == NULL)
        report_user (cli->report, user, user->section);
      for (guint j = 0; user->parts != NULL && j < user->parts->len; j++)
        report_user (cli->report, user->parts->pdata[j], user->section);
    }
  json_builder_end_array (cli->report);
  return WG_EXIT_DONE;
}

const WgCommand wg_used_by_command = {
  "used-by", "FILE [NODE]", N_ ("List what uses an object or a package, in its whole game"), 1,
  2,         .run = run
};
