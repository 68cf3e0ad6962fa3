#include "shell/widgets/wg-table-menu.h"

#include "base/table/wg-filter.h"

#include <glib/gi18n.h>

/* Each item carries all that its action needs, so the menu never reads the table again. */
static void
on_set (GSimpleAction *action, GVariant *text, gpointer popover)
{
  g_object_set (g_object_get_data (popover, "model"), g_action_get_name (G_ACTION (action)),
                g_variant_get_string (text, NULL), NULL);
}

static void
on_copy (GSimpleAction *action, GVariant *text, gpointer popover)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (popover), g_variant_get_string (text, NULL));
}

static void
add_item (GMenu *section, const char *label, const char *action, const char *text)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "s", text);
  g_menu_append_item (section, item);
}

static GMenu *
add_section (GMenu *menu)
{
  g_autoptr (GMenu) section = g_menu_new ();

  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  return section;
}

static void
add_sorting (GMenu *section, WgTableModel *model, int column)
{
  for (int descends = FALSE; column >= 0 && descends <= TRUE; descends++)
    {
      g_autofree char *order =
          g_strconcat (descends ? "-" : "+",
                       wg_table_get_column (wg_table_model_get_table (model), column)->name, NULL);

      add_item (section, descends ? _ ("Sort _Descending") : _ ("Sort _Ascending"), "cell.order",
                order);
    }
  if (*wg_table_model_get_order (model) != '\0')
    add_item (section, _ ("_Original Order"), "cell.order", "");
}

static void
add_filtering (GMenu *section, WgTableModel *model, WgCursor *cursor, int column)
{
  g_autofree char *same = wg_filter_for_cell (cursor, column),
                  *others = g_strconcat ("not ", same, NULL);
  const char *present =
      wg_table_model_get_problem (model) == NULL ? wg_table_model_get_filter (model) : "";

  for (int hides = FALSE; same != NULL && hides <= TRUE; hides++)
    {
      /* "and" binds more tightly than an "or" in the present filter would. */
      g_autofree char *filter = *present == '\0'
                                    ? g_strdup (hides ? others : same)
                                    : g_strdup_printf (strcasestr (present, "or") != NULL ||
                                                               strstr (present, "||") != NULL
                                                           ? "(%s) and %s"
                                                           : "%s and %s",
                                                       present, hides ? others : same);

      add_item (section,
                hides ? _ ("_Hide Rows With This Value") : _ ("_Show Only Rows With This Value"),
                "cell.filter", filter);
    }
}

static void
add_copying (GMenu *section, WgCursor *cursor, int column)
{
  g_autoptr (GString) row = g_string_new (NULL);

  for (int i = 0; i < (int) cursor->table->columns->len; i++)
    {
      WgDatum datum = wg_cursor_get (cursor, i);
      g_autofree char *value = wg_datum_format (&datum);
      const char *name = wg_table_get_name (cursor->table, i, &datum);

      g_string_append_printf (row, "%s%s", i > 0 ? "\t" : "", value);
      if (i == column)
        add_item (section, _ ("_Copy Value"), "cell.copy", value);
      if (i == column && name != NULL)
        add_item (section, _ ("Copy _Name"), "cell.copy", name);
    }
  add_item (section, _ ("Copy _Row"), "cell.copy", row->str);
}

GtkWidget *
wg_table_menu_new (WgTableModel *model, gint64 row, int column, gboolean can_filter)
{
  static const GActionEntry entries[] = { { "order", on_set, "s" },
                                          { "filter", on_set, "s" },
                                          { "copy", on_copy, "s" } };

  g_return_val_if_fail (WG_IS_TABLE_MODEL (model) && wg_table_model_get_table (model) != NULL,
                        NULL);

  g_autoptr (GMenu) menu = g_menu_new ();
  g_auto (WgCursor) cursor = { wg_table_model_get_table (model) };
  gboolean has_row = row != WG_NO_ROW && wg_cursor_seek (&cursor, row, NULL);
  if (has_row && column >= 0 && can_filter)
    add_filtering (add_section (menu), model, &cursor, column);
  add_sorting (add_section (menu), model, column);
  if (has_row)
    add_copying (add_section (menu), &cursor, column);

  GtkWidget *popover = gtk_popover_menu_new_from_model (G_MENU_MODEL (menu));
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries),
                                   popover);
  gtk_widget_insert_action_group (popover, "cell", G_ACTION_GROUP (actions));
  g_object_set_data_full (G_OBJECT (popover), "model", g_object_ref (model), g_object_unref);
  g_object_set (popover, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
  return popover;
}

void
wg_table_menu_pop_up (GtkWidget *menu, GtkWidget *view, graphene_point_t point)
{
  g_return_if_fail (GTK_IS_POPOVER (menu) && GTK_IS_WIDGET (view));

  gtk_widget_set_parent (menu, view);
  gtk_popover_set_pointing_to (GTK_POPOVER (menu),
                               &(GdkRectangle){ CLAMP (point.x, 0, gtk_widget_get_width (view)),
                                                CLAMP (point.y, 0, gtk_widget_get_height (view)), 1,
                                                1 });
  gtk_popover_popup (GTK_POPOVER (menu));
}
