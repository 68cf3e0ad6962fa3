#include "scenes/wg-scenes.h"

#include "scenes/view/wg-scene-view-types.h"
#include "scenes/wg-scene-node.h"

const WgSubject wg_scenes_subject = {
  WG_FORMATS (&wg_scene_format),
  WG_VIEWS (&wg_scene_view_type, &wg_shape_view_type),
};
