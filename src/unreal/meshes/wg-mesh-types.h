/* What a mesh is registered with: its view and its exports. All are static. */
#pragma once

#include "core/export/wg-exporter.h"
#include "core/wg-view-type.h"

/* Its subject is a WgMeshViewSettings that holds its mesh and its animation. */
extern const WgViewType wg_mesh_view_type;
extern const WgExporter wg_mesh_glb_exporter, wg_mesh_obj_exporter;
extern const WgBulkKind wg_meshes_kind;
