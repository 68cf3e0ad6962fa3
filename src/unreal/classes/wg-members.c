#include "unreal/classes/wg-members.h"

/* No more of a struct's members or a function's parameters are spelt out. */
#define MOST_NAMED 32

typedef struct
{
  guint32 flag;
  const char *word;
} Modifier;

static const Modifier variable_modifiers[] = {
  { 0x2, "const" },
  { 0x20, "replicated" },
  { 0x1000, "native" },
  { 0x2000, "transient" },
  { WG_UE_VARIABLE_CONFIG, "config" },
  { WG_UE_VARIABLE_LOCALISED, "localized" },
  { 0x10000, "travel" },
  { 0 },
};

static const Modifier function_modifiers[] = {
  { 0x400, "native" },    { 0x2000, "static" }, { 0x1, "final" },       { 0x4, "iterator" },
  { 0x8, "latent" },      { 0x20, "singular" }, { 0x200, "exec" },      { 0x100, "simulated" },
  { 0x40, "replicated" }, { 0x800, "event" },   { 0x1000, "operator" }, { 0 },
};

static GPtrArray *
read_members (WgUePackage *package, int first, guint limit, gboolean *is_whole)
{
  GPtrArray *members = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_ue_object_free);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  int next = first;

  while (next > 0 && members->len < limit && g_hash_table_add (seen, GINT_TO_POINTER (next)))
    {
      g_autoptr (WgUeObject) member = wg_ue_object_read (package, next, NULL);

      if (member->script == NULL || member->error != NULL)
        break;
      next = member->script->next;
      g_ptr_array_add (members, g_steal_pointer (&member));
    }
  if (is_whole != NULL)
    *is_whole = next == 0;
  return members;
}

GPtrArray *
wg_members_read (WgUePackage *package, int first, gboolean *is_whole)
{
  g_return_val_if_fail (package != NULL, NULL);

  return read_members (package, first, WG_MAX_CLASS_MEMBERS, is_whole);
}

static const char *
get_name (const WgUeObject *owner, int reference, const char *otherwise)
{
  const WgUeEntry *entry = wg_ue_package_get_entry (owner->package, reference);

  return entry != NULL ? entry->name : otherwise;
}

static char *
dup_type (const WgUeObject *variable, gboolean is_element)
{
  const WgUeScript *script = variable->script;

  if (script->type == WG_UE_TYPE_UNKNOWN)
    return g_strdup ("pointer");
  if (script->type == WG_UE_TYPE_CLASS)
    return g_strdup_printf ("class<%s>", get_name (variable, script->targets[1], "Object"));
  if (script->type != WG_UE_TYPE_ARRAY && script->type != WG_UE_TYPE_FIXED_ARRAY)
    return g_strdup (get_name (variable, script->type != WG_UE_TYPE_MAP ? script->targets[0] : 0,
                               wg_ue_type_get_name (script->type)));

  g_autoptr (GPtrArray) elements =
      read_members (variable->package, is_element ? 0 : script->targets[0], 1, NULL);
  g_autofree char *element = elements->len > 0 ? dup_type (elements->pdata[0], TRUE) : NULL;
  return g_strdup_printf ("array<%s>", element ?: "?");
}

static void
append_item (GString *list, const char *item)
{
  g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", item);
}

static void
append_modifiers (GString *notes, const Modifier *modifiers, guint32 flags)
{
  for (; modifiers->word != NULL; modifiers++)
    if (flags & modifiers->flag)
      append_item (notes, modifiers->word);
}

/* A struct's variables, or those of a function's that are parameters. */
static void
list_variables (const WgUeObject *owner, GString *list, char **result)
{
  g_autoptr (GPtrArray) members =
      read_members (owner->package, owner->script->first_member, MOST_NAMED, NULL);

  for (guint i = 0; i < members->len; i++)
    {
      const WgUeObject *member = members->pdata[i];
      guint32 flags = member->script->flags;

      if (member->script->kind != WG_UE_SCRIPT_VARIABLE ||
          (result != NULL && !(flags & WG_UE_VARIABLE_PARAMETER)))
        continue;

      g_autofree char *type = dup_type (member, FALSE);
      g_autofree char *item = g_strconcat (flags & WG_UE_VARIABLE_OPTIONAL ? "optional " : "",
                                           flags & WG_UE_VARIABLE_OUT ? "out " : "", type, " ",
                                           member->entry->name, NULL);
      if (result != NULL && *result == NULL && (flags & WG_UE_VARIABLE_RETURNED))
        *result = g_steal_pointer (&type);
      else
        append_item (list, item);
    }
  if (result == NULL && members->len == MOST_NAMED)
    append_item (list, "…");
}

WgMemberText
wg_member_describe (const WgUeObject *member)
{
  static const char *const kinds[] = { "",       "var",      "const", "enum",
                                       "struct", "function", "state", "class" };
  const WgUeScript *script = member->script;
  const char *name = member->entry->name;
  g_autoptr (GString) list = g_string_new (NULL), notes = g_string_new (NULL);
  WgMemberText text = { kinds[script->kind] };

  if (script->kind == WG_UE_SCRIPT_VARIABLE)
    {
      text.type = dup_type (member, FALSE);
      if (script->n_elements != 1)
        text.name = g_strdup_printf ("%s[%d]", name, script->n_elements);
      if (script->flags & WG_UE_VARIABLE_EDITABLE)
        g_string_printf (notes, "var(%s)", script->category);
      append_modifiers (notes, variable_modifiers, script->flags);
    }
  else if (script->kind == WG_UE_SCRIPT_FUNCTION)
    {
      list_variables (member, list, &text.type);
      text.name = g_strdup_printf ("%s(%s)", name, list->str);
      g_string_truncate (list, 0);
      append_modifiers (notes, function_modifiers, script->flags);
    }
  else if (script->kind == WG_UE_SCRIPT_CONSTANT)
    text.type = g_strstrip (wg_text_make_visible (script->literal));
  else if (script->kind == WG_UE_SCRIPT_STRUCT)
    list_variables (member, list, NULL);
  for (guint i = 0; script->names != NULL && i < MIN (script->names->len, G_MAXUINT8 + 1); i++)
    append_item (list, script->names->pdata[i]);
  if (script->kind != WG_UE_SCRIPT_FUNCTION && script->super != 0)
    g_string_printf (notes, "extends %s", get_name (member, script->super, "?"));

  text.name = text.name ?: g_strdup (name);
  text.type = text.type ?: g_strdup (list->str);
  text.notes = g_strdup (notes->str);
  return text;
}

void
wg_member_text_clear (WgMemberText *text)
{
  g_return_if_fail (text != NULL);

  g_free (text->name);
  g_free (text->type);
  g_free (text->notes);
}
