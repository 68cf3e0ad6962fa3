#include "subjects/ui/wg-subjects-ui.h"

#include "bsp/ui/wg-maps-ui.h"
#include "packs/ui/wg-packs-ui.h"
#include "pictures/ui/wg-pictures-ui.h"
#include "scenes/ui/wg-scenes-ui.h"
#include "unreal/ui/wg-unreal-ui.h"

void
wg_subjects_register_ui (void)
{
  wg_shell_registry_add (&wg_pictures_ui);
  wg_shell_registry_add (&wg_unreal_ui);
  wg_shell_registry_add (&wg_bsp_ui);
  wg_shell_registry_add (&wg_packs_ui);
  wg_shell_registry_add (&wg_scenes_ui);
}
