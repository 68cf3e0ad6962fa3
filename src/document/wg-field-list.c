#include "document/wg-field-list.h"

struct _WgFieldList
{
  GObject parent_instance;
  WgInspection *inspection;
  const WgField *field;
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

  return position < get_n_items (model)
             ? wg_field_list_new (self->inspection, wg_field_get_child (self->field, position))
             : NULL;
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
  return self->field;
}
