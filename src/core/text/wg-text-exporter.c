#include "core/text/wg-text-exporter.h"

#include "core/export/wg-common-exporters.h"
#include "core/text/wg-text-content.h"
#include "core/wg-view-type.h"

#include <glib/gi18n.h>

static gboolean
is_text_file (const WgRequest *request, GError **error)
{
  return wg_node_has_flag (request->node, WG_NODE_FILE) &&
         !wg_node_has_flag (request->node, WG_NODE_HAS_CHILDREN) &&
         wg_inspection_get_text (request->inspection) != NULL;
}

static gboolean
write_text (const WgRequest *request, WgExportTarget *target, GError **error)
{
  return wg_raw_exporter.write (request, target, error);
}

const WgExporter wg_text_exporter = {
  "text",     N_ ("_Text…"),      "txt", TRUE, .rank = WG_RANK_DATA, is_text_file,
  write_text, .is_default = TRUE,
};
