#include "core/selection/wg-field-list.h"

struct _WgFieldList
{
  GObject parent_instance;
  WgInspection *inspection;
  const WgField *field;
  GHashTable *children; /* those asked for, by position */
};

static GType
get_item_type (GListModel *model)
{
  return WG_TYPE_FIELD_LIST;
}

static guint
get_n_items (GListModel *model)
{
  return wg_field_count_children (WG_FIELD_LIST (model)->field);
}

static gpointer
get_item (GListModel *model, guint position)
{
  WgFieldList *self = WG_FIELD_LIST (model);

  if (position >= get_n_items (model))
    return NULL;
  if (self->children == NULL)
    self->children = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);

  /* Rows borrow their items, and the tree model of GTK 4.8 does not hold them. */
  WgFieldList *child = g_hash_table_lookup (self->children, GUINT_TO_POINTER (position));
  if (child == NULL)
    {
      child = wg_field_list_new (self->inspection, wg_field_get_child (self->field, position));
      g_hash_table_insert (self->children, GUINT_TO_POINTER (position), child);
    }
  return g_object_ref (child);
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (WgFieldList,
                               wg_field_list,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
wg_field_list_finalize (GObject *object)
{
  g_clear_pointer (&WG_FIELD_LIST (object)->children, g_hash_table_unref);
  wg_inspection_unref (WG_FIELD_LIST (object)->inspection);
  G_OBJECT_CLASS (wg_field_list_parent_class)->finalize (object);
}

static void
wg_field_list_class_init (WgFieldListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_field_list_finalize;
}

static void
wg_field_list_init (WgFieldList *self)
{
}

WgFieldList *
wg_field_list_new (WgInspection *inspection, const WgField *field)
{
  WgFieldList *self = g_object_new (WG_TYPE_FIELD_LIST, NULL);

  self->inspection = wg_inspection_ref (inspection);
  self->field = field;
  return self;
}

const WgField *
wg_field_list_get_field (WgFieldList *self)
{
  g_return_val_if_fail (WG_IS_FIELD_LIST (self), NULL);

  return self->field;
}
