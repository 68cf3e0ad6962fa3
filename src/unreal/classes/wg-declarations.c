#include "unreal/classes/wg-declarations.h"

#include "unreal/classes/wg-members.h"

struct _WgDeclarations
{
  WgGame *game;
  const WgClass *class;
  GHashTable *variables; /* WgUeVariable, by the WgUeEntry of its export */
  GHashTable *lists;     /* the members of a struct or an array, or an enum's names; likewise */
  int budget;
};

static void
list_free (gpointer list)
{
  if (list != NULL)
    g_ptr_array_unref (list);
}

WgDeclarations *
wg_declarations_new (WgGame *game, const WgClass *class)
{
  g_return_val_if_fail (game != NULL, NULL);

  WgDeclarations *declarations = g_new (WgDeclarations, 1);

  *declarations =
      (WgDeclarations){ game, class, g_hash_table_new_full (NULL, NULL, NULL, g_free),
                        g_hash_table_new_full (NULL, NULL, NULL, list_free), WG_MAX_VALUE_FIELDS };
  return declarations;
}

void
wg_declarations_free (WgDeclarations *declarations)
{
  g_return_if_fail (declarations != NULL);

  g_hash_table_unref (declarations->variables);
  g_hash_table_unref (declarations->lists);
  g_free (declarations);
}

/* NULL unless `reference` leads to something of that kind which can be read. */
static WgUeObject *
read_script (WgDeclarations *self, WgUePackage *package, int reference, WgUeScriptKind kind)
{
  WgExport export;

  if (reference == 0 || !wg_game_resolve (self->game, package, reference, &export, NULL, NULL) ||
      export.reference == 0 ||
      wg_ue_entry_get_script_kind (export.package, wg_export_get_entry (&export)) != kind)
    return NULL;

  g_autoptr (WgUeObject) object = wg_ue_object_read (export.package, export.reference, NULL);
  return object->script != NULL && object->error == NULL ? g_steal_pointer (&object) : NULL;
}

static WgUeVariable *get_variable (WgDeclarations *self, const WgUeObject *declared, int depth);

/* A struct stores its own members, and then those of its parent. */
static gboolean
add_members (WgDeclarations *self, const WgUeObject *owner, GPtrArray *list, int depth)
{
  gboolean is_whole;
  g_autoptr (GPtrArray) members =
      wg_members_read (owner->package, owner->script->first_member, &is_whole);

  self->budget -= MIN ((int) members->len, self->budget);
  for (guint i = 0; i < members->len; i++)
    if (((WgUeObject *) members->pdata[i])->script->kind == WG_UE_SCRIPT_VARIABLE)
      g_ptr_array_add (list, get_variable (self, members->pdata[i], depth + 1));
  if (!is_whole || owner->script->super == 0)
    return is_whole;

  g_autoptr (WgUeObject) parent =
      read_script (self, owner->package, owner->script->super, WG_UE_SCRIPT_STRUCT);
  return parent != NULL && depth < WG_MAX_STRUCT_DEPTH && self->budget > 0 &&
         add_members (self, parent, list, depth + 1);
}

/* What the variable's type is made of, or NULL if that cannot be found. */
static const GPtrArray *
get_list (WgDeclarations *self, const WgUeObject *declared, WgUeScriptKind kind, int depth)
{
  g_autoptr (WgUeObject) target =
      depth < WG_MAX_STRUCT_DEPTH && self->budget > 0
          ? read_script (self, declared->package, declared->script->targets[0], kind)
          : NULL;

  if (target == NULL)
    return NULL;
  if (g_hash_table_contains (self->lists, target->entry))
    return g_hash_table_lookup (self->lists, target->entry);

  /* This stands in while the list is made, so that a type which holds itself is unknown. */
  g_hash_table_insert (self->lists, (gpointer) target->entry, NULL);

  GPtrArray *list =
      kind == WG_UE_SCRIPT_ENUM ? g_ptr_array_ref (target->script->names) : g_ptr_array_new ();
  if (kind == WG_UE_SCRIPT_VARIABLE)
    g_ptr_array_add (list, get_variable (self, target, depth + 1));
  else if (kind == WG_UE_SCRIPT_STRUCT && !add_members (self, target, list, depth))
    g_clear_pointer (&list, g_ptr_array_unref);
  g_hash_table_insert (self->lists, (gpointer) target->entry, list);
  return list;
}

static WgUeVariable *
get_variable (WgDeclarations *self, const WgUeObject *declared, int depth)
{
  WgUeVariable *variable = g_hash_table_lookup (self->variables, declared->entry);
  const WgUeScript *script = declared->script;
  const WgUeEntry *target = wg_ue_package_get_entry (declared->package, script->targets[0]);

  if (variable != NULL)
    return variable;
  variable = g_new (WgUeVariable, 1);
  *variable = (WgUeVariable){ declared->entry->name, script->type, script->n_elements,
                              target != NULL ? target->name : "" };
  g_hash_table_insert (self->variables, (gpointer) declared->entry, variable);
  if (script->type == WG_UE_TYPE_BYTE)
    variable->enum_names = get_list (self, declared, WG_UE_SCRIPT_ENUM, depth);
  else if (script->type == WG_UE_TYPE_ARRAY)
    variable->members = get_list (self, declared, WG_UE_SCRIPT_VARIABLE, depth);
  else if (script->type == WG_UE_TYPE_STRUCT)
    {
      const WgUeVariable *common = wg_ue_find_engine_struct (variable->struct_name);

      variable->members = get_list (self, declared, WG_UE_SCRIPT_STRUCT, depth)
                              ?: common != NULL ? common->members
                                                : NULL;
    }
  return variable;
}

static const WgUeVariable *
find_variable (WgDeclarations *self, const char *name)
{
  for (guint depth = 0; self->class != NULL && depth < self->class->chain->len; depth++)
    {
      const WgExport *owner = &wg_class_get_link (self->class, depth)->export;
      g_autofree char *path = g_strjoin (".", wg_export_get_entry (owner)->path, name, NULL);

      for (int next = 0; (next = wg_ue_package_find (owner->package, path, NULL, next)) != 0;)
        {
          const WgUeVariable *known =
              g_hash_table_lookup (self->variables, wg_ue_package_get_entry (owner->package, next));
          g_autoptr (WgUeObject) declared =
              known == NULL ? read_script (self, owner->package, next, WG_UE_SCRIPT_VARIABLE)
                            : NULL;

          if (known != NULL || declared != NULL)
            return known ?: get_variable (self, declared, 0);
        }
    }
  return NULL;
}

void
wg_declarations_apply (WgDeclarations *declarations,
                       const WgUeProperty *property,
                       const WgUePackage *package)
{
  g_return_if_fail (declarations != NULL && property != NULL && package != NULL);

  if (property->type == WG_UE_TYPE_BYTE || property->type == WG_UE_TYPE_STRUCT ||
      property->type == WG_UE_TYPE_ARRAY)
    wg_ue_property_apply_declaration (
        property, package, find_variable (declarations, property->name), &declarations->budget);
}

WgField *
wg_declarations_read (WgDeclarations *declarations, WgClassValue value, WgField *sink)
{
  g_return_val_if_fail (declarations != NULL && value.property != NULL && sink != NULL, NULL);

  WgUeProperty property;
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &value.property->tag, sink);
  if (wg_ue_read_property (&reader, value.package, &property))
    wg_declarations_apply (declarations, &property, value.package);
  return property.field;
}
