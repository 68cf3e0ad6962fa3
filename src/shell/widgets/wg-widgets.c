#include "shell/widgets/wg-widgets.h"

#include "shell/wg-compat.h"

typedef struct
{
  const WgRowType *type;
  gpointer data;
} Rows;

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, const Rows *rows)
{
  GtkWidget *child = rows->type->create (rows->data);

  g_object_set_data (G_OBJECT (child), "list-item", item);
  gtk_list_item_set_child (item, child);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item, const Rows *rows)
{
  rows->type->bind (gtk_list_item_get_child (item), item, rows->data);
}

static void
on_unbind (GtkListItemFactory *factory, GtkListItem *item, const Rows *rows)
{
  rows->type->unbind (gtk_list_item_get_child (item), item, rows->data);
}

GtkListItemFactory *
wg_widgets_new_factory (const WgRowType *type, gpointer data)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  Rows *rows = g_memdup2 (&(Rows){ type, data }, sizeof *rows);

  g_object_set_data_full (G_OBJECT (factory), "rows", rows, g_free);
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), rows);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), rows);
  if (type->unbind != NULL)
    g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), rows);
  return factory;
}

GtkColumnViewColumn *
wg_widgets_add_column (
    GtkColumnView *view, const char *title, int width, const WgRowType *type, gpointer data)
{
  enum
  {
    LEAST_WIDTH = 90
  };
  g_autoptr (GtkColumnViewColumn) column =
      gtk_column_view_column_new (title, wg_widgets_new_factory (type, data));

  /* With a fixed width GTK does not measure every cell, and columns do not shift as one scrolls. */
  gtk_column_view_column_set_fixed_width (column, width > 0 ? width : LEAST_WIDTH);
  gtk_column_view_column_set_expand (column, width == 0);
  gtk_column_view_column_set_resizable (column, TRUE);
  gtk_column_view_append_column (view, column);
  return column;
}

gpointer
wg_widgets_get_item (GtkListItem *item)
{
  gpointer object = gtk_list_item_get_item (item);

  if (!GTK_IS_TREE_LIST_ROW (object))
    return object;

  g_autoptr (GObject) inner = gtk_tree_list_row_get_item (object);
  return inner;
}

GtkSingleSelection *
wg_widgets_new_selection (GListModel *model)
{
  g_autoptr (GListModel) owned = model;

  return g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect", TRUE,
                       "model", owned, NULL);
}

GPtrArray *
wg_widgets_list_selected (GtkSelectionModel *model)
{
  g_return_val_if_fail (GTK_IS_SELECTION_MODEL (model), NULL);

  g_autoptr (GtkBitset) rows = gtk_selection_model_get_selection (model);
  GPtrArray *items = g_ptr_array_new_with_free_func (g_object_unref);
  GtkBitsetIter iter;
  guint position;

  for (gtk_bitset_iter_init_first (&iter, rows, &position); gtk_bitset_iter_is_valid (&iter);
       gtk_bitset_iter_next (&iter, &position))
    {
      g_autoptr (GObject) item = g_list_model_get_item (G_LIST_MODEL (model), position);

      g_ptr_array_add (items, GTK_IS_TREE_LIST_ROW (item)
                                  ? gtk_tree_list_row_get_item (GTK_TREE_LIST_ROW (item))
                                  : g_steal_pointer (&item));
    }
  return items;
}

GtkListItem *
wg_widgets_find_row (GtkWidget *widget)
{
  /* A row's padding belongs to GTK's own widget, which is the parent of ours. */
  for (; widget != NULL; widget = gtk_widget_get_parent (widget))
    {
      GtkWidget *child = gtk_widget_get_first_child (widget);

      if (child != NULL && g_object_get_data (G_OBJECT (child), "list-item") != NULL)
        return g_object_get_data (G_OBJECT (child), "list-item");
    }
  return NULL;
}

static gboolean
on_tree_key (GtkWidget *view, guint key, guint code, GdkModifierType modifiers)
{
  g_autoptr (GtkSelectionModel) model = NULL;

  g_object_get (view, "model", &model, NULL);
  if (model == NULL || (modifiers & (GDK_ALT_MASK | GDK_CONTROL_MASK)) ||
      (key != GDK_KEY_Left && key != GDK_KEY_Right))
    return FALSE;

  g_autoptr (GtkBitset) rows = gtk_selection_model_get_selection (model);
  g_autoptr (GtkTreeListRow) row =
      g_list_model_get_item (G_LIST_MODEL (model), gtk_bitset_get_minimum (rows));
  if (row == NULL)
    return FALSE;

  g_autoptr (GtkTreeListRow) parent = gtk_tree_list_row_get_parent (row);
  if (key == GDK_KEY_Right || gtk_tree_list_row_get_expanded (row))
    gtk_tree_list_row_set_expanded (row, key == GDK_KEY_Right);
  else if (parent != NULL)
    {
      gtk_selection_model_select_item (model, gtk_tree_list_row_get_position (parent), TRUE);
      gtk_tree_list_row_set_expanded (parent, FALSE);
      wg_compat_scroll_to (view, gtk_tree_list_row_get_position (parent));
    }
  return TRUE;
}

void
wg_widgets_add_tree_keys (GtkWidget *view)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_tree_key), view);
  gtk_widget_add_controller (view, keys);
}

/* Asked for on demand: gtk_widget_set_tooltip_text () costs a round trip to the display server. */
static gboolean
on_query_tooltip (GtkLabel *label, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (label));
  return pango_layout_is_ellipsized (gtk_label_get_layout (label));
}

GtkWidget *
wg_widgets_new_label (const char *text, const char *classes, float xalign)
{
  GtkWidget *label = gtk_label_new (text);
  g_auto (GStrv) list = g_strsplit (classes ?: "", " ", -1);

  gtk_widget_set_has_tooltip (label, TRUE);
  g_signal_connect (label, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  gtk_label_set_xalign (GTK_LABEL (label), xalign);
  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  for (guint i = 0; list[i] != NULL; i++)
    gtk_widget_add_css_class (label, list[i]);
  return label;
}

GtkWidget *
wg_widgets_new_dim_cell (gpointer unused)
{
  return wg_widgets_new_label (NULL, "dim-label", 0);
}

GtkWidget *
wg_widgets_new_number_cell (gpointer unused)
{
  return wg_widgets_new_label (NULL, "dim-label numeric", 1);
}

void
wg_widgets_set_label (gpointer widget, const char *accessible_label)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, accessible_label, -1);
}

void
wg_widgets_set_class (GtkWidget *widget, const char *css_class, gboolean set)
{
  (set ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, css_class);
}

char *
wg_widgets_make_menu_label (const char *text)
{
  enum
  {
    LONGEST = 70
  };
  glong length = g_utf8_strlen (text, -1);
  GString *label =
      g_string_new (length > LONGEST ? g_utf8_offset_to_pointer (text, length - LONGEST) : text);

  g_string_replace (label, "_", "__", 0);
  return g_string_free (length > LONGEST ? g_string_prepend (label, "…") : label, FALSE);
}

void
wg_widgets_set_text (gpointer label, const char *text)
{
  if (!g_str_equal (gtk_label_get_text (label), text))
    gtk_label_set_text (label, text);
}

guint
wg_widgets_add_feed (GSourceFunc func, gpointer data)
{
  /* The same priority as drawing, so the two take turns. */
  return g_idle_add_full (GDK_PRIORITY_REDRAW, func, data, NULL);
}

static gboolean
is_one_of (GtkWidget *widget, const char *text, const char *choices)
{
  g_auto (GStrv) list = g_strsplit (choices, " ", -1);

  return text != NULL && g_strv_contains ((const char *const *) list, text);
}

static gboolean
is_set (GtkWidget *widget, const char *text)
{
  return text != NULL && *text != '\0';
}

void
wg_widgets_bind_expressions (GtkWidgetClass *widget_class)
{
  g_return_if_fail (GTK_IS_WIDGET_CLASS (widget_class));

  gtk_widget_class_bind_template_callback (widget_class, is_one_of);
  gtk_widget_class_bind_template_callback (widget_class, is_set);
}
