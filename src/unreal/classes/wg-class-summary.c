#include "unreal/classes/wg-class-summary.h"

#include "unreal/classes/wg-declarations.h"
#include "unreal/classes/wg-members.h"
#include "unreal/wg-export-address.h"

#include <glib/gi18n.h>

static void
link_free (gpointer address)
{
  if (address != NULL)
    wg_address_free (address);
}

static WgLinkedTable
list_new (const char *columns)
{
  return (WgLinkedTable){ wg_table_new_list (columns), g_ptr_array_new_with_free_func (link_free) };
}

static void
list_clear (WgLinkedTable *list)
{
  wg_table_unref (list->table);
  g_ptr_array_unref (list->links);
  g_free (list->remark);
}

/* Takes ownership of `link`, which may be NULL. */
static void
add_cell (WgLinkedTable *list, const char *text, WgAddress *link)
{
  wg_table_add_text (list->table, text, NULL);
  g_ptr_array_add (list->links, link);
}

const WgAddress *
wg_linked_table_get_link (const WgLinkedTable *list, gint64 row, int column)
{
  g_return_val_if_fail (list != NULL, NULL);

  guint64 cell = row * list->table->columns->len + column;

  return row >= 0 && column >= 0 && cell < list->links->len ? list->links->pdata[cell] : NULL;
}

char *
wg_class_dup_gaps (const WgClass *class)
{
  g_return_val_if_fail (class != NULL, NULL);

  g_autoptr (GString) gaps = g_string_new (NULL);

  for (guint depth = 0; depth < class->chain->len; depth++)
    {
      const WgClassLink *link = wg_class_get_link (class, depth);

      if (link->error != NULL)
        g_string_append_printf (g_string_append_c (gaps, ' '),
                                _ ("The defaults of %s could not be read: %s"), link->full_name,
                                link->error->message);
    }
  if (class->missing != NULL)
    g_string_append_printf (g_string_append_c (gaps, ' '),
                            _ ("A parent class was not found, so its defaults are left out. %s"),
                            class->missing->message);
  return gaps->len > 0 ? g_strdup (gaps->str + 1) : NULL;
}

static GPtrArray *
list_parents (const WgClass *class)
{
  GPtrArray *parents = wg_relations_new ();
  const WgClassLink *last = wg_class_get_link (class, class->chain->len - 1);

  for (guint depth = 1; depth < class->chain->len; depth++)
    {
      const WgClassLink *link = wg_class_get_link (class, depth);

      wg_relations_add (parents, link->name, link->full_name,
                        wg_export_make_address (&link->export));
    }
  if (class->missing != NULL)
    {
      g_autofree char *name = wg_reference_dup_full_path (last->export.package, last->super);
      wg_relations_add (parents, name, name, NULL);
    }
  return parents;
}

static char *
format_value (const WgField *field, WgClassValue value)
{
  if (wg_ue_property_is_reference (value.property))
    return wg_reference_dup_full_path (value.package, value.property->integer);
  if (value.property->type == WG_UE_TYPE_BYTE && field->note != NULL)
    return g_strdup_printf ("%s (%d)", field->note, value.property->integer);

  g_autofree char *text = wg_field_format_value (field);
  return value.property->type == WG_UE_TYPE_STRING || value.property->type == WG_UE_TYPE_OLD_STRING
             ? g_strdup_printf ("\"%s\"", text)
             : g_steal_pointer (&text);
}

/* Whether `value` is the next element of the same array as `before`, with the same plain value. */
static gboolean
repeats (const WgClassValue *before, const WgClassValue *value)
{
  const WgUeProperty *a = before->property, *b = value->property;

  return before->depth == value->depth && a->name == b->name &&
         a->array_index + 1 == b->array_index && a->type == b->type &&
         a->type <= WG_UE_TYPE_OBJECT && a->integer == b->integer;
}

static WgLinkedTable
list_defaults (WgGame *game, const WgClass *class)
{
  WgLinkedTable list = list_new ("s:from s:name s:value");
  g_autoptr (WgDeclarations) declarations = wg_declarations_new (game, class);
  const WgClassValue *values = (const WgClassValue *) class->values->data;

  for (guint first = 0, end = 1; first < class->values->len; first = end++)
    {
      WgClassValue value = values[first];
      const WgClassLink *owner = wg_class_get_link (class, value.depth);

      while (end < class->values->len && repeats (&values[end - 1], &values[end]))
        end++;

      g_autoptr (WgField) scratch = wg_field_new_root ();
      const WgField *field = wg_declarations_read (declarations, value, scratch);
      g_autofree char *text = format_value (field, value);
      g_autofree char *range =
          g_strdup_printf ("%s[%u…%u]", value.property->name, value.property->array_index,
                           values[end - 1].property->array_index);
      wg_table_add_row (list.table, value.depth == 0 ? &value.property->tag : NULL);
      add_cell (&list, owner->full_name,
                value.depth > 0 ? wg_export_make_address_at (&owner->export, &value.property->tag)
                                : NULL);
      add_cell (&list, end - first > 1 ? range : field->name, NULL);
      add_cell (
          &list, text,
          wg_reference_make_address (game, value.package, wg_class_value_get_reference (value)));
    }
  list.remark = wg_class_dup_gaps (class);
  return list;
}

static WgLinkedTable
list_members (WgGame *game, const WgClassLink *class)
{
  WgLinkedTable list = list_new ("s:kind s:name s:type s:notes");
  gboolean is_whole;
  g_autoptr (GPtrArray) members =
      wg_members_read (class->export.package, class->first_member, &is_whole);

  for (WgUeScriptKind kind = WG_UE_SCRIPT_VARIABLE; kind <= WG_UE_SCRIPT_CLASS; kind++)
    for (guint i = 0; i < members->len; i++)
      {
        const WgUeObject *member = members->pdata[i];
        const WgUeScript *script = member->script;

        if (script->kind != kind)
          continue;

        g_auto (WgMemberText) text = wg_member_describe (member);
        wg_table_add_row (list.table, NULL);
        add_cell (&list, text.kind, NULL);
        add_cell (&list, text.name,
                  wg_export_make_address (&(WgExport){ member->package, member->reference }));
        add_cell (&list, text.type,
                  wg_reference_make_address (game, member->package,
                                             script->type != WG_UE_TYPE_ARRAY
                                                 ? script->targets[script->type == WG_UE_TYPE_CLASS]
                                                 : 0));
        add_cell (&list, text.notes, NULL);
      }
  if (!is_whole)
    list.remark = g_strdup (_ ("The list stops at a member that is missing or cannot be read."));
  else if (members->len == 0)
    list.remark = g_strdup (_ ("The package holds no members of this class’s own."));
  return list;
}

WgClassSummary *
wg_class_summary_new (WgGame *game, const WgClass *class)
{
  g_return_val_if_fail (game != NULL && class != NULL, NULL);

  WgClassSummary *summary = g_new (WgClassSummary, 1);
  const WgClassLink *own = wg_class_get_link (class, 0);

  *summary = (WgClassSummary){ list_parents (class), (own->flags & WG_UE_CLASS_ABSTRACT) != 0,
                               list_defaults (game, class), list_members (game, own) };
  return summary;
}

void
wg_class_summary_free (WgClassSummary *summary)
{
  g_return_if_fail (summary != NULL);

  g_ptr_array_unref (summary->parents);
  list_clear (&summary->defaults);
  list_clear (&summary->members);
  g_free (summary);
}
