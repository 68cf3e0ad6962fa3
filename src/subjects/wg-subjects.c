#include "subjects/wg-subjects.h"

#include "archives/wg-archives.h"
#include "bsp/wg-maps.h"
#include "core/wg-core.h"
#include "packs/wg-packs.h"
#include "pictures/wg-pictures.h"
#include "scenes/wg-scenes.h"
#include "unreal/wg-unreal.h"

void
wg_subjects_register (void)
{
  wg_registry_add (&wg_core_subject);
  wg_registry_add (&wg_archives_subject);
  wg_registry_add (&wg_pictures_subject);
  wg_registry_add (&wg_unreal_subject);
  wg_registry_add (&wg_bsp_subject);
  wg_registry_add (&wg_packs_subject);
  wg_registry_add (&wg_scenes_subject);
}
