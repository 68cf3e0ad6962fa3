/* waterglass-cli: the subjects, and their commands. */
#include "bsp/cli/wg-cli-map.h"
#include "commands/wg-cli-run.h"
#include "packs/cli/wg-pack-commands.h"
#include "sample/gputest/wg-cli-gputest.h"
#include "scenes/cli/wg-cli-sync.h"
#include "subjects/wg-subjects.h"
#include "unreal/cli/wg-unreal-commands.h"

static const WgCommand *const commands[] = {
  &wg_list_command,         &wg_show_command,
  &wg_check_command,        &wg_export_command,
  &wg_used_by_command,      &wg_find_script_command,
  &wg_simulate_command,     &wg_surfaces_command,
  &wg_map_surfaces_command, &wg_actors_command,
  &wg_compare_command,      &wg_audit_command,
  &wg_collect_command,      &wg_records_command,
  &wg_diff_command,         &wg_package_diff_command,
  &wg_water_bodies_command, &wg_render_command,
  &wg_gputest_command,      &wg_host_command,
  &wg_join_command,         NULL,
};

int
main (int argc, char **argv)
{
  wg_subjects_register ();
  return wg_cli_run (commands, argc, argv);
}
