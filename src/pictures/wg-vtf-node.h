/* A VTF file. Its own picture is the first image, and if it has several, each is a row below it. */
#pragma once

#include "core/export/wg-exporter.h"
#include "pictures/wg-picture-node.h"

#define WG_TYPE_VTF_NODE (wg_vtf_node_get_type ())
G_DECLARE_FINAL_TYPE (WgVtfNode, wg_vtf_node, WG, VTF_NODE, WgPictureNode)

WgNode *wg_vtf_node_new (WgNodeInfo *info, WgSource *source, WgContext *context);

/* Writes all the images of a file that has several into a folder. */
extern const WgExporter wg_vtf_images_exporter;
