/* A VTF file. Its own picture is the first image, and if it has several, each is a row below it. */
#pragma once

#include "core/wg-inspection.h"
#include "image/vtf/wg-vtf.h"
#include "pictures/wg-picture-node.h"

#define WG_TYPE_VTF_NODE (wg_vtf_node_get_type ())
G_DECLARE_FINAL_TYPE (WgVtfNode, wg_vtf_node, WG, VTF_NODE, WgPictureNode)

/* The header of a whole file. Its source is that of the inspection's bytes. */
WG_DEFINE_CAPABILITY (WgVtf, vtf, g_free)

WgNode *wg_vtf_node_new (WgNodeInfo *info, WgSource *source, WgContext *context);

/* The key and the name of an image's row. The caller owns them. */
char *wg_vtf_dup_image_key (const WgVtf *vtf, WgVtfImage image);
char *wg_vtf_dup_image_name (const WgVtf *vtf, WgVtfImage image);
