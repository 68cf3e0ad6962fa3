/* What `show` says of a mesh, and the options that choose a pose. Everything is borrowed. */
#pragma once

#include "core/wg-request.h"
#include "unreal/meshes/wg-unreal-mesh.h"

#define WG_POSE_OPTIONS                                                                            \
  { "sequence", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("Pose a mesh in this sequence"), "NAME" },    \
  {                                                                                                \
    "phase", 0, 0, G_OPTION_ARG_DOUBLE, NULL, N_ ("How far into the sequence, from 0 to 1 (0)"),   \
        "PHASE"                                                                                    \
  }

/* Those two, as a list. */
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
