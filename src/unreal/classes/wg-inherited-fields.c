#include "unreal/classes/wg-inherited-fields.h"

#include "unreal/classes/wg-declarations.h"

#include <glib/gi18n.h>

/* Each class of the chain has a range of links this wide, above those of the object's package. */
#define LINK_STRIDE (2 * WG_MAX_TABLE_ENTRIES + 2)
G_STATIC_ASSERT ((gint64) LINK_STRIDE *(WG_MAX_CLASS_DEPTH + 1) < G_MAXINT);

gboolean
wg_inherited_link_split (int link, guint *depth, int *reference)
{
  g_return_val_if_fail (depth != NULL && reference != NULL, FALSE);

  if (link <= WG_MAX_TABLE_ENTRIES)
    return FALSE;
  *depth = (link + LINK_STRIDE / 2) / LINK_STRIDE - 1;
  *reference = link - (int) (*depth + 1) * LINK_STRIDE;
  return TRUE;
}

/* The copy has no bytes, since they are not the object's. Its members are those of `value`. */
static WgField *
copy_field (WgField *parent, const WgField *field, const WgField *value, int depth)
{
  WgField *copy = wg_field_add (parent, field->name, field->type, NULL);

  wg_field_copy_value (copy, field);
  copy->state = WG_FIELD_DEFAULT;
  copy->link = field->link != 0 ? field->link + (depth + 1) * LINK_STRIDE : 0;
  for (guint i = 0; i < wg_field_count_children (value); i++)
    copy_field (copy, wg_field_get_child (value, i), wg_field_get_child (value, i), depth);
  return copy;
}

static void
add_inherited (WgDeclarations *declarations,
               const WgClass *class,
               WgClassValue value,
               WgField *group)
{
  g_autoptr (WgField) scratch = wg_field_new_root ();
  const WgField *tag = wg_declarations_read (declarations, value, scratch);
  WgField *copy = copy_field (group, tag, wg_field_find_child (tag, "Value"), value.depth);
  const char *from = wg_class_get_link (class, value.depth)->name;

  if (tag->note != NULL)
    /* Translators: the name of a value, and of the class that sets it. */
    wg_field_set_note (copy, _ ("%s, from %s"), tag->note, from);
  else
    wg_field_set_note (copy, _ ("from %s"), from);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return wg_text_compare_naturally ((*(WgField *const *) a)->name, (*(WgField *const *) b)->name);
}

gboolean
wg_inherited_fields_are_built_in (const WgUeObject *object, const WgClass *class)
{
  g_return_val_if_fail (object != NULL, FALSE);

  return object->texture != NULL && (class == NULL || !wg_class_is_complete (class));
}

void
wg_inherited_fields_add (WgGame *game,
                         const WgUeObject *object,
                         const WgClass *class,
                         WgField *sink)
{
  g_return_if_fail (game != NULL && object != NULL && sink != NULL);

  g_autoptr (WgDeclarations) declarations = wg_declarations_new (game, class);
  g_autoptr (GHashTable) overridden = wg_class_list_overridden (class, object);
  WgField *group = NULL;

  for (guint i = 0; i < object->properties->len; i++)
    wg_declarations_apply (declarations, &g_array_index (object->properties, WgUeProperty, i),
                           object->package);
  if (wg_inherited_fields_are_built_in (object, class))
    {
      wg_ue_show_texture_defaults (sink, object->entry, object->properties);
      return;
    }
  for (guint i = 0; class != NULL && i < class->values->len; i++)
    {
      WgClassValue value = g_array_index (class->values, WgClassValue, i);

      if (g_hash_table_contains (overridden, value.property))
        continue;
      group = group ?: wg_field_add (sink, _ ("Class defaults"), "", NULL);
      add_inherited (declarations, class, value, group);
    }
  if (group == NULL)
    return;
  group->state = WG_FIELD_DEFAULT;
  wg_field_set_note (group, "%s",
                     wg_class_is_complete (class) ? _ ("inherited")
                                                  : _ ("inherited; some are missing"));
  g_ptr_array_sort (group->children, compare_names);
}
