/* The page of a mesh: the mesh in 3D with its sequences on a transport, beside its texture slots.
 */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_MESH_PAGE (wg_mesh_page_get_type ())
G_DECLARE_FINAL_TYPE (WgMeshPage, wg_mesh_page, WG, MESH_PAGE, WgPage)

extern const WgPageInfo wg_mesh_page_info;
