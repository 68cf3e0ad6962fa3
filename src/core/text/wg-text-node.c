#include "core/text/wg-text-node.h"

#include "base/wg-path.h"
#include "files/wg-entry.h"

#include <glib/gi18n.h>

#define SNIFFED_BYTES 2048
/* A gallery shows pictures first. */
#define PROMINENCE (-2)

typedef struct
{
  const char *extensions;
  const char *title; /* untranslated */
  const char *language;
  gboolean is_listed; /* in a folder on the disk, where the others would bury a game's files */
} Kind;

static const Kind kinds[] = {
  { "shader|mtr", N_ ("Shader script"), WG_GAME_SCRIPT_LANGUAGE, TRUE },
  { "cfg|rc|gam", N_ ("Settings file"), WG_GAME_SCRIPT_LANGUAGE, TRUE },
  { "ini", N_ ("Settings file"), "ini", TRUE },
  { "int", N_ ("Text file"), "ini" },
  { "vdf|acf|res|arena|bot|skin|menu|qc", N_ ("Text file"), WG_GAME_SCRIPT_LANGUAGE },
  { "txt|lst|log|md", N_ ("Text file") },
};

static const Kind *
find_kind (const char *path)
{
  static const Kind game_info = { "txt", N_ ("Settings file"), WG_GAME_SCRIPT_LANGUAGE, TRUE };
  g_autofree char *name = g_path_get_basename (path);

  if (wg_text_case_equal (name, "gameinfo.txt"))
    return &game_info;
  for (const Kind *kind = kinds; kind < kinds + G_N_ELEMENTS (kinds); kind++)
    if (wg_path_has_extension (path, kind->extensions))
      return kind;
  return NULL;
}

/* UTF-16 has zeros too, but never two together, and any text may be padded with them. */
gboolean
wg_text_node_accepts (const WgCandidate *file)
{
  g_return_val_if_fail (file != NULL, FALSE);

  const guint8 *bytes = file->head.bytes;
  gsize size = file->head.size;

  while (size > 0 && bytes[size - 1] == 0)
    size--;
  for (gsize i = 0; i + 1 < size; i += 2)
    if (bytes[i] == 0 && bytes[i + 1] == 0)
      return FALSE;
  return wg_source_get_size (file->source) <= WG_MAX_TEXT_FILE_BYTES;
}

gboolean
wg_text_node_sniff (WgSource *source)
{
  g_return_val_if_fail (source != NULL, FALSE);

  guint8 bytes[SNIFFED_BYTES];
  gsize size = MIN (sizeof bytes, wg_source_get_size (source));

  if (size == 0 || wg_source_get_size (source) > WG_MAX_TEXT_FILE_BYTES ||
      wg_sniff_has_foreign_name (wg_source_get_path (source)) ||
      !wg_source_read (source, 0, size, bytes, NULL))
    return FALSE;

  gsize n_ascii = 0;
  for (gsize i = 0; i < size; i++)
    if (bytes[i] < ' ' && !g_ascii_isspace (bytes[i]))
      return FALSE;
    else
      n_ascii += bytes[i] < 0x7F;
  return n_ascii >= size / 2;
}

WgTextContent *
wg_text_node_show (WgNode *node, WgSource *source, WgInspection *inspection)
{
  static const char *const encodings[] = { [WG_ENCODING_UTF8] = "UTF-8",
                                           [WG_ENCODING_UTF16_LE] = "UTF-16 LE",
                                           [WG_ENCODING_UTF16_BE] = "UTF-16 BE" };

  g_return_val_if_fail (WG_IS_NODE (node) && source != NULL && inspection != NULL, NULL);

  WgLocation whole = wg_source_get_whole (source);
  g_autoptr (GError) error = NULL;
  WgTextContent *content = wg_text_content_read_file (&whole, &error);

  if (content == NULL)
    {
      wg_node_report (node, inspection->problems, error);
      return NULL;
    }
  wg_inspection_add_fact (inspection, _ ("Encoding"), "%s",
                          encodings[content->encoding]
                              ?: _ ("It is not Unicode, and is shown as Windows-1252."));
  wg_inspection_set_text (inspection, content);
  return content;
}

G_DECLARE_FINAL_TYPE (WgTextNode, wg_text_node, WG, TEXT_NODE, WgFileNode)

struct _WgTextNode
{
  WgFileNode parent_instance;
  const Kind *kind;
};

G_DEFINE_FINAL_TYPE (WgTextNode, wg_text_node, WG_TYPE_FILE_NODE)

static void
inspect (WgNode *node, WgInspection *inspection)
{
  WgTextContent *content =
      wg_text_node_show (node, wg_file_node_show_bytes (node, inspection), inspection);

  if (content == NULL)
    return;
  content->language = WG_TEXT_NODE (node)->kind->language;
  wg_field_add (inspection->fields, "Text", "text", &inspection->bytes);
}

static gboolean
list (WgNode *node, JsonBuilder *builder, WgProblems *warnings, GError **error)
{
  g_autofree char *text =
      wg_source_read_text (wg_file_node_get_source (node), WG_MAX_TEXT_FILE_BYTES, error);
  gint64 n_lines = 0;

  if (text == NULL)
    return FALSE;
  for (const char *at = text; *at != '\0'; at++)
    n_lines += *at == '\n' || at[1] == '\0';
  wg_json_add_text (builder, "format", "text");
  wg_json_add_int (builder, "lines", n_lines);
  return TRUE;
}

static void
wg_text_node_class_init (WgTextNodeClass *class)
{
  WG_NODE_CLASS (class)->inspect = inspect;
  WG_NODE_CLASS (class)->list = list;
}

static void
wg_text_node_init (WgTextNode *self)
{
}

/* Any other format that takes the file knows more of it. */
static WgMatch
match (const WgCandidate *file)
{
  const Kind *kind = find_kind (file->path);

  return kind != NULL &&
                 (kind->is_listed || !file->is_listed ||
                  wg_entry_get_origin (file->source) != NULL) &&
                 wg_text_node_accepts (file)
             ? WG_MATCH_LIKELY
             : WG_MATCH_NONE;
}

static WgNode *
open_text (WgNodeInfo *info, WgSource *source, WgContext *context, GError **error)
{
  const Kind *kind = find_kind (info->file);

  info->kind = _ (kind->title);
  info->icon = "text-x-generic-symbolic";
  info->prominence = PROMINENCE;

  WgTextNode *self = wg_file_node_new (wg_text_node_get_type (), info, source);
  self->kind = kind;
  return WG_NODE (self);
}

const WgFormat wg_text_format = { match, open_text };
