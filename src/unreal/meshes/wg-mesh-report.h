/* What `show` says of a mesh, and the options that choose a pose. Everything is borrowed. */
#pragma once

#include "core/wg-request.h"
#include "unreal/meshes/wg-unreal-mesh.h"

/* --sequence and --phase. */
extern const GOptionEntry wg_pose_options[];

/* Reads those options. It fails for a sequence that the mesh lacks, and a phase outside 0 to 1. */
gboolean wg_request_get_pose (const WgRequest *request,
                              const WgUnrealMesh *mesh,
                              int *sequence,
                              double *phase,
                              GError **error);
/* It adds nothing for a node that is no mesh, and then fails if a pose was asked for. */
gboolean wg_mesh_report (const WgRequest *request,
                         JsonBuilder *report,
                         gboolean is_json,
                         GError **error);
