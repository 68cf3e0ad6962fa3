/* A scene, with the inspector and the UV layout of its selected object. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_SCENE_PAGE (wg_scene_page_get_type ())
G_DECLARE_FINAL_TYPE (WgScenePage, wg_scene_page, WG, SCENE_PAGE, WgPage)

extern const WgPageInfo wg_scene_page_info;
