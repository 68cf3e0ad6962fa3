#include "scenes/ui/wg-scenes-ui.h"

#include "scenes/ui/sharing/wg-joining.h"
#include "scenes/ui/sharing/wg-share-panel.h"
#include "scenes/ui/wg-new-scene.h"
#include "scenes/ui/wg-scene-actions.h"
#include "scenes/ui/wg-scene-adding.h"
#include "scenes/ui/wg-scene-page.h"
#include "scenes/ui/wg-scene-saving.h"
#include "scenes/ui/wg-shape-page.h"

static void
attach (WgWorkspace *workspace, GtkBox *bars)
{
  WgSceneManager *manager = wg_scene_manager_get (workspace);

  wg_scene_actions_add (manager);
  wg_scene_adding_attach (manager);
  wg_new_scene_attach (workspace);
  wg_scene_saving_add (manager);
  wg_joining_attach (workspace, bars);
  wg_sharing_attach (workspace, bars, wg_share_panel_new);
}

const WgSubjectUi wg_scenes_ui = { WG_PAGES (&wg_scene_page_info, &wg_shape_page_info), attach };
