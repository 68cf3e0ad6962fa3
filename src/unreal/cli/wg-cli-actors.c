#include "unreal/actors/wg-actors.h"
#include "unreal/cli/wg-unreal-commands.h"
#include "unreal/levels/wg-level-source.h"
#include "unreal/wg-export-address.h"

/* Thousandths are finer than a float can tell at the edge of a level. */
static void
report_corner (WgCli *cli, const char *name, const WgBox *box, WgVector corner)
{
  const double numbers[] = { corner.x, corner.y, corner.z };
  char digits[3][400];

  if (wg_box_is_empty (box))
    {
      wg_json_add_null (cli->report, name);
      return;
    }
  if (!cli->json)
    {
      g_autofree char *text =
          g_strjoin (",", g_ascii_formatd (digits[0], sizeof digits[0], "%.0f", numbers[0]),
                     g_ascii_formatd (digits[1], sizeof digits[1], "%.0f", numbers[1]),
                     g_ascii_formatd (digits[2], sizeof digits[2], "%.0f", numbers[2]), NULL);

      wg_json_add_text (cli->report, name, text);
      return;
    }
  wg_json_begin_array (cli->report, name);
  for (int i = 0; i < 3; i++)
    wg_json_add_real (cli->report, NULL, round (numbers[i] * 1000) / 1000);
  json_builder_end_array (cli->report);
}

static void
report_textures (JsonBuilder *report, const WgActor *actor)
{
  wg_json_begin_array (report, "textures");
  for (guint i = 0; actor->mesh != NULL && i < actor->mesh->mesh->data->textures->len; i++)
    {
      WgObjectReference skin = wg_actor_get_skin (actor, (int) i);
      g_autofree char *path = wg_reference_dup_full_path (skin.package, skin.reference);

      wg_json_add_text (report, NULL, path);
    }
  json_builder_end_array (report);
}

static void
report_actor (WgCli *cli, const WgActor *actor)
{
  g_autofree char *class = wg_actor_dup_class_name (actor),
                  *asset =
                      wg_reference_dup_full_path (actor->asset.package, actor->asset.reference);

  wg_json_begin_object (cli->report, NULL);
  if (cli->json)
    wg_json_add_text (cli->report, "file", cli->arguments[0]);
  wg_json_add_text (cli->report, "actor", actor->values.object->entry->path);
  wg_json_add_text (cli->report, "class", class);
  wg_json_add_text (cli->report, "kind", wg_actor_get_kind_name (actor));
  wg_json_add_text (cli->report, "asset", actor->asset.reference != 0 ? asset : NULL);
  wg_json_add_int (cli->report, "style", wg_actor_get_int (&actor->values, "Style", 1));
  if (cli->json)
    report_textures (cli->report, actor);
  report_corner (cli, "min", &actor->bounds, actor->bounds.mins);
  report_corner (cli, "max", &actor->bounds, actor->bounds.maxs);
  wg_json_add_text (cli->report, "needs", actor->lack);
  json_builder_end_object (cli->report);
}

static WgExit
run (WgCli *cli)
{
  g_autoptr (WgNode) node = wg_cli_open (cli, cli->arguments[0], NULL);
  g_autoptr (GError) error = NULL;
  WgGame *game;

  if (node == NULL)
    return WG_EXIT_FAILED;

  WgUePackage *package = wg_level_source_find (cli->document, node, &game, &error);
  g_autoptr (WgUnrealWorld) world =
      package != NULL ? wg_unreal_world_load (game, package, NULL, &error) : NULL;
  if (world == NULL)
    return wg_cli_fail_with (node, error);

  g_autoptr (WgActors) actors = wg_actors_load (world, cli->problems, NULL);
  wg_json_begin_array (cli->report, "actors");
  for (guint i = 0; i < actors->actors->len; i++)
    if (g_array_index (actors->actors, WgActor, i).kind != WG_ACTOR_HIDDEN)
      report_actor (cli, &g_array_index (actors->actors, WgActor, i));
  json_builder_end_array (cli->report);
  return WG_EXIT_DONE;
}

const WgCommand wg_actors_command = {
  "actors", "MAP", N_ ("List the actors that are drawn in an Unreal level"), 1, 1, NULL, run
};
