/* Inspecting a node: its own account, then its picture, then what other subjects have to add. */
#include "core/wg-capabilities.h"
#include "core/wg-registry.h"

#include <glib/gi18n.h>

static void
describe_texture (WgNode *node, const WgTexture *texture, WgInspection *inspection)
{
  if (texture->n_mips > 0)
    {
      wg_inspection_add_fact (inspection, _ ("Picture"), "%d × %d, %s", texture->mips[0].width,
                              texture->mips[0].height, texture->format);
      wg_inspection_add_fact (inspection, _ ("Mips"), "%d", texture->n_mips);
    }
  if (texture->palette_error == NULL)
    return;

  g_autoptr (GError) error = NULL;
  wg_fail_at (&error,
              texture->palette_error->domain == WG_ERROR ? texture->palette_error->code
                                                         : WG_ERROR_DAMAGED,
              wg_error_get_offset (texture->palette_error),
              _ ("%s Its indices are shown as greys."), texture->palette_error->message);
  wg_node_report (node, inspection->problems, error);
}

static void
inspect_pixels (WgNode *node, WgInspection *inspection)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgTexture) texture = wg_node_open_texture (node, inspection->problems, &error);

  if (texture != NULL)
    {
      describe_texture (node, texture, inspection);
      wg_inspection_set_picture (inspection,
                                 wg_picture_load (texture, inspection->problems, &error));
    }
  if (error != NULL && g_error_matches (error, WG_ERROR, WG_ERROR_NO_PIXELS) &&
      wg_node_has_flag (node, WG_NODE_COMPUTED))
    inspection->remark = g_strdup (error->message);
  else if (error != NULL)
    wg_node_report (node, inspection->problems, error);
}

WgInspection *
wg_node_inspect (WgNode *node, WgInspectFlags flags)
{
  WgInspection *inspection = wg_inspection_new (flags);

  if (WG_NODE_GET_CLASS (node)->inspect != NULL)
    WG_NODE_GET_CLASS (node)->inspect (node, inspection);
  if ((flags & WG_INSPECT_PIXELS) && wg_node_has_flag (node, WG_NODE_TEXTURE | WG_NODE_PALETTE))
    inspect_pixels (node, inspection);
  for (const WgSubject *const *subject = wg_registry_get_subjects (); *subject != NULL; subject++)
    if ((*subject)->annotate != NULL)
      (*subject)->annotate (node, inspection);
  if (wg_problems_count (inspection->problems, WG_SEVERITY_PROBLEM) > 0 &&
      !wg_node_has_flag (node, WG_NODE_FOREIGN))
    wg_node_mark_damaged (node);
  return inspection;
}
