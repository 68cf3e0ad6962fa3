#include "unreal/classes/wg-script-types.h"

#include "base/output/wg-output.h"
#include "core/wg-view-type.h"
#include "unreal/classes/wg-script-text.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

static gboolean
has_script (const WgRequest *request, GError **error)
{
  const WgTextContent *content = wg_inspection_get_text (request->inspection);

  return WG_IS_OBJECT_NODE (request->node) && content != NULL;
}

static GBytes *
encode_text (const WgTextContent *content, GError **error)
{
  if (content->absence == NULL)
    return g_bytes_new (content->text, strlen (content->text));
  wg_fail (error, WG_ERROR_MISSING, "%s", content->absence);
  return NULL;
}

static gboolean
write_script (const WgRequest *request, WgExportTarget *target, GError **error)
{
  g_autoptr (GBytes) bytes = encode_text (wg_inspection_get_text (request->inspection), error);

  return bytes != NULL && wg_output_save (target->path, bytes, error);
}

const WgExporter wg_script_exporter = {
  "uc",         N_ ("_Script Text…"), "uc", .rank = WG_RANK_WHOLE, has_script,
  write_script, .is_default = TRUE,
};

static gboolean
is_class (WgNode *node)
{
  return WG_IS_OBJECT_NODE (node) && wg_ue_entry_is_class (wg_export_get_entry (
                                         wg_object_node_get_export (WG_OBJECT_NODE (node))));
}

static GBytes *
encode_class (WgNode *node, const char **extension, WgProblems *warnings, GError **error)
{
  const WgExport *export = wg_object_node_get_export (WG_OBJECT_NODE (node));
  g_autoptr (WgUeObject) class = wg_ue_object_read (export->package, export->reference, NULL);
  int buffer = class->script != NULL ? class->script->text : 0;

  *extension = "uc";
  if (buffer == 0 && class->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&class->error));
      return NULL;
    }

  g_autoptr (WgTextContent) content = wg_script_text_read (export->package, buffer);
  return encode_text (content, error);
}

const WgBulkKind wg_scripts_kind = { "scripts", N_ ("All Script _Text…"), is_class, encode_class };

static char *
search_scripts (WgNode *node, const char *phrase, GPtrArray *matches, GCancellable *cancellable)
{
  WgObjectNode *object = WG_OBJECT_NODE (node);

  return wg_script_text_search (wg_object_node_get_game (object),
                                wg_object_node_get_export (object)->package, phrase, matches,
                                cancellable);
}

const WgTextSearch wg_script_search = { N_ ("Find in All Scripts"), search_scripts };
