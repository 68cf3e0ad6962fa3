/* `diff`, for two Unreal packages. */
#include "base/wg-text.h"
#include "packs/cli/wg-pack-commands.h"
#include "unreal/wg-package-node.h"

static const char *const kinds[] = { "added", "removed", "changed" };

static void
report_kind (WgCli *cli, const GArray *changes, WgObjectChangeKind kind)
{
  if (cli->json)
    wg_json_begin_array (cli->report, kinds[kind]);
  for (guint i = 0; i < changes->len; i++)
    {
      const WgObjectChange *change = &g_array_index (changes, WgObjectChange, i);
      const WgUeEntry *entry = wg_object_change_get_entry (change);
      g_autofree char *path = wg_text_make_visible (entry->path),
                      *class_name = wg_text_make_visible (entry->class_name);

      if (change->kind == kind && cli->json)
        wg_json_add_text (cli->report, NULL, entry->path);
      else if (change->kind == kind)
        g_print ("%-8s %s (%s)\n", kinds[kind], path, class_name);
    }
  if (cli->json)
    json_builder_end_array (cli->report);
}

static WgExit
run (WgCli *cli)
{
  WgGame *game;
  g_autoptr (GArray) changes = wg_cli_diff_packages (cli, &game);

  if (changes == NULL)
    return WG_EXIT_FAILED;
  if (cli->json)
    wg_json_begin_object (cli->report, "objects");
  for (WgObjectChangeKind kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    report_kind (cli, changes, kind);
  if (cli->json)
    json_builder_end_object (cli->report);
  else if (changes->len == 0)
    g_print ("%s\n", _ ("The packages hold the same objects."));
  return changes->len > 0 ? WG_EXIT_FOUND : WG_EXIT_DONE;
}

static gboolean
is_package (WgNode *file)
{
  return WG_IS_PACKAGE_NODE (file);
}

const WgCommand wg_package_diff_command = {
  "diff",
  "PACKAGE PACKAGE",
  N_ ("List the objects that differ between two Unreal packages"),
  2,
  2,
  .run = run,
  .accepts = is_package,
};
