#include "core/wg-relation.h"

static void
relation_free (gpointer data)
{
  WgRelation *relation = data;

  g_clear_pointer (&relation->address, wg_address_free);
  g_clear_pointer (&relation->parts, g_ptr_array_unref);
  g_free (relation->title);
  g_free (relation->subtitle);
  g_free (relation);
}

GPtrArray *
wg_relations_new (void)
{
  return g_ptr_array_new_with_free_func (relation_free);
}

WgRelation *
wg_relations_add (GPtrArray *relations, const char *title, const char *subtitle, WgAddress *address)
{
  g_return_val_if_fail (relations != NULL && title != NULL, NULL);

  WgRelation *relation = g_new (WgRelation, 1);
  *relation = (WgRelation){ g_strdup (title), g_strdup (subtitle), address };
  g_ptr_array_add (relations, relation);
  return relation;
}
