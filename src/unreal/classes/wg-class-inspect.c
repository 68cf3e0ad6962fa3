#include "unreal/classes/wg-class-inspect.h"

#include "unreal/classes/wg-class-summary.h"
#include "unreal/classes/wg-inherited-fields.h"
#include "unreal/classes/wg-members.h"
#include "unreal/classes/wg-script-text.h"
#include "unreal/wg-export-address.h"

#include <glib/gi18n.h>

static void
add_text (WgGame *game, WgUePackage *package, int buffer, int line, WgInspection *inspection)
{
  WgTextContent *content = wg_script_text_read (package, buffer);

  content->first_line = line;
  if (inspection->fields != NULL)
    wg_script_text_add_links (content, game, package);
  wg_inspection_set_text (inspection, content);
}

/* A function or a state knows its line in the source of its class. */
static void
add_owners_text (WgGame *game, const WgUeObject *member, WgInspection *inspection)
{
  int owner = member->reference;
  const WgUeEntry *entry = member->entry;

  while (entry != NULL && !wg_ue_entry_is_class (entry))
    entry = wg_ue_package_get_entry (member->package, owner = entry->outer);

  const WgClass *class =
      entry != NULL && owner > 0 ? wg_class_get (game, member->package, owner, NULL) : NULL;
  if (class == NULL)
    return;
  add_text (game, member->package, wg_class_get_link (class, 0)->text, member->script->line,
            inspection);
  if (wg_inspection_get_text (inspection)->absence != NULL)
    wg_inspection_set_text (inspection, NULL);
}

static void
describe_member (WgGame *game, const WgUeObject *member, WgInspection *inspection)
{
  g_auto (WgMemberText) text = wg_member_describe (member);
  gboolean has_type = member->script->kind == WG_UE_SCRIPT_VARIABLE ||
                      member->script->kind == WG_UE_SCRIPT_FUNCTION;
  const char *gap = *text.type != '\0' ? " " : "";

  if (has_type)
    wg_inspection_add_fact (inspection, _ ("Declaration"), "%s %s%s%s", text.kind, text.type, gap,
                            text.name);
  else
    wg_inspection_add_fact (inspection, _ ("Declaration"), "%s %s%s%s%s", text.kind, text.name,
                            *gap != '\0' ? ":" : "", gap, text.type);
  if (*text.notes != '\0')
    wg_inspection_add_fact (inspection, _ ("Modifiers"), "%s", text.notes);
  if (member->script->kind >= WG_UE_SCRIPT_FUNCTION && member->script->line > 0)
    add_owners_text (game, member, inspection);
}

/* An opcode that we do not know is no fault of the file, and so is only a warning. */
static void
report_code (const WgUeObject *object, WgInspection *inspection)
{
  const GError *error = object->script->code_error;

  wg_problems_add (inspection->problems,
                   error->domain == WG_ERROR ? WG_SEVERITY_WARNING : wg_error_get_severity (error),
                   wg_source_get_path (object->package->source), object->entry->path,
                   wg_error_get_offset (error),
                   object->script->kind == WG_UE_SCRIPT_CLASS
                       ? _ ("%s The class’s own defaults come after it, and so are unknown.")
                       : _ ("%s The flags that come after it are unknown."),
                   error->message);
}

static void
add_inherited (WgGame *game, const WgUeObject *object, WgInspection *inspection)
{
  g_autoptr (GError) error = NULL;
  gboolean is_class = wg_ue_entry_is_class (object->entry);
  /* The engine's own classes, such as Mesh, are in no package, and their objects have no tags. */
  gboolean may_inherit = is_class || object->properties->len > 0 || object->texture != NULL ||
                         (object->entry->flags & WG_UE_FLAG_HAS_STATE_FRAME &&
                          object->model == NULL && object->polys == NULL);
  const WgClass *class = may_inherit ? wg_class_get_for_object (game, object, &error) : NULL;
  g_autofree char *gaps = class != NULL ? wg_class_dup_gaps (class) : NULL;

  wg_inherited_fields_add (game, object, class, inspection->fields);
  if (is_class && class != NULL)
    wg_inspection_set_class_summary (inspection, wg_class_summary_new (game, class));
  if (!wg_inherited_fields_are_built_in (object, class) && (gaps != NULL || error != NULL))
    wg_inspection_add_fact (inspection, _ ("Class defaults"), "%s", gaps ?: error->message);
}

void
wg_class_inspect (WgGame *game, const WgUeObject *object, WgInspection *inspection)
{
  g_return_if_fail (game != NULL && object != NULL && inspection != NULL);

  const WgUeScript *script = object->script;

  if (object->entry->error != NULL)
    return;
  if (script != NULL && script->code_error != NULL && object->error == NULL &&
      !g_error_matches (script->code_error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    report_code (object, inspection);
  if (wg_ue_entry_is_class (object->entry))
    {
      g_autofree char *parent =
          wg_reference_dup_full_path (object->package, script != NULL ? script->super : 0);

      wg_inspection_add_fact (inspection, _ ("Parent"), "%s", parent);
      add_text (game, object->package, script != NULL ? script->text : 0, 0, inspection);
    }
  else if (wg_ue_entry_is_native (object->package, object->entry, "TextBuffer"))
    add_text (game, object->package, object->reference, 0, inspection);
  else if (script != NULL && object->error == NULL && inspection->fields != NULL)
    describe_member (game, object, inspection);
  if (inspection->fields != NULL)
    add_inherited (game, object, inspection);
}
