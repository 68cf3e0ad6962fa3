#include "unreal/classes/ui/wg-class-page.h"

#include "shell/widgets/wg-table-view.h"
#include "shell/widgets/wg-widgets.h"
#include "unreal/classes/wg-class-summary.h"

#include <glib/gi18n.h>

#define MOST_PARENTS 9

struct _WgClassPage
{
  WgPage parent_instance;
  GtkLabel *count, *remark;
  GtkBox *parents;
  WgTableView *table;

  GSimpleActionGroup *actions;
  gboolean shows_members;
  /* These are the selection's, and are NULL while the page is not on show. */
  const WgClassSummary *summary;
  const WgLinkedTable *list;
};

G_DEFINE_FINAL_TYPE (WgClassPage, wg_class_page, WG_TYPE_PAGE)

static void
show_count (WgClassPage *self)
{
  if (self->list == NULL)
    return;

  const WgRows *rows = wg_table_model_get_found (wg_table_view_get_model (self->table));
  int total = self->list->table->n_rows;
  g_autofree char *text =
      rows != NULL
          ? g_strdup_printf (_ ("%d of %d"), (int) wg_rows_count (rows), total)
          : g_strdup_printf (self->shows_members ? ngettext ("%d member", "%d members", total)
                                                 : ngettext ("%d value", "%d values", total),
                             total);

  gtk_label_set_text (self->count, text);
}

static void
show_list (WgClassPage *self)
{
  self->list = self->shows_members ? &self->summary->members : &self->summary->defaults;
  wg_table_view_show (self->table, self->list->table, FALSE);
  wg_table_view_fit (self->table);
  gtk_label_set_text (
      self->remark,
      self->list->remark
          ?: self->shows_members
             ? _ ("These are its own members. Those that it inherits are on its parents’ pages.")
             : _ ("Any other variable is 0, false, empty or None. A game’s ini and "
                  "language files may override these values."));
  show_count (self);
}

static void
on_view (GSimpleAction *action, GVariant *state, gpointer data)
{
  WgClassPage *self = data;

  self->shows_members = g_str_equal (g_variant_get_string (state, NULL), "members");
  g_simple_action_set_state (action,
                             g_variant_new_string (self->shows_members ? "members" : "defaults"));
  show_list (self);
}

static WgCellStyle
find_link (gpointer data, WgCursor *cursor, guint column, char **tooltip)
{
  const WgLinkedTable *list = WG_CLASS_PAGE (data)->list;

  return list != NULL && wg_linked_table_get_link (list, cursor->row, column) != NULL
             ? WG_CELL_LINK
             : WG_CELL_PLAIN;
}

static void
on_picked (WgClassPage *self, gint64 row)
{
  WgLocation bytes = wg_table_locate_row (self->list->table, row);

  wg_selection_select_bytes (wg_page_get_selection (self), bytes.source != NULL ? &bytes : NULL);
}

static void
on_followed (WgClassPage *self, gint64 row, int column)
{
  const WgAddress *address = wg_linked_table_get_link (self->list, row, column);

  if (address != NULL)
    wg_selection_go_to_address (wg_page_get_selection (self), address);
}

static void
follow_place (WgClassPage *self)
{
  const WgLocation *bytes = &wg_selection_get_place (wg_page_get_selection (self))->bytes;
  gint64 row = self->list != NULL && bytes->source != NULL
                   ? wg_table_find_row (self->list->table, bytes)
                   : WG_NO_ROW;

  if (row != WG_NO_ROW && row != wg_table_view_get_selected (self->table))
    wg_table_view_select (self->table, row, -1);
}

static void
on_parent_clicked (WgClassPage *self, GObject *button)
{
  wg_selection_go_to_address (wg_page_get_selection (self), g_object_get_data (button, "address"));
}

static GtkWidget *
make_parent (WgClassPage *self, const WgRelation *parent)
{
  if (parent->address == NULL)
    {
      g_autofree char *text = g_strdup_printf (_ ("%s (not found)"), parent->title);
      return wg_widgets_new_label (text, "warning", 0);
    }

  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "child",
                                    wg_widgets_new_label (parent->title, NULL, 0), NULL);
  wg_widgets_set_label (button, parent->subtitle);
  g_object_set_data (G_OBJECT (button), "address", parent->address);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_parent_clicked), self);
  return button;
}

/* From the root down to the class itself. A very long chain starts part of the way down. */
static void
show_parents (WgClassPage *self, const char *name)
{
  const GPtrArray *parents = self->summary->parents;

  if (parents->len > MOST_PARENTS)
    gtk_box_append (self->parents, gtk_label_new ("…"));
  for (guint i = MIN (parents->len, MOST_PARENTS); i-- > 0;)
    {
      gtk_box_append (self->parents, make_parent (self, parents->pdata[i]));
      gtk_box_append (self->parents,
                      g_object_new (GTK_TYPE_IMAGE, "icon-name", "pan-end-symbolic",
                                    "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
    }
  gtk_box_append (self->parents, wg_widgets_new_label (name, "heading", 0));
  if (self->summary->is_abstract)
    gtk_box_append (self->parents, wg_widgets_new_label ("abstract", "dim-label", 0));
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgClassPage *self = WG_CLASS_PAGE (page);
  WgSelection *selection = wg_page_get_selection (page);

  self->summary = wg_inspection_get_class_summary (wg_selection_get_inspection (selection));
  show_parents (self, wg_node_get_info (wg_selection_get_node (selection))->name);
  show_list (self);
  follow_place (self);
  wg_workspace_lend_actions (wg_page_get_workspace (page), self->actions, TRUE);
}

static void
leave (WgPage *page)
{
  WgClassPage *self = WG_CLASS_PAGE (page);

  self->summary = NULL;
  self->list = NULL;
  wg_table_view_show (self->table, NULL, FALSE);
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self->parents))) != NULL;)
    gtk_box_remove (self->parents, child);
  wg_workspace_lend_actions (wg_page_get_workspace (page), self->actions, FALSE);
}

static void
set_up (WgPage *page)
{
  g_signal_connect_object (wg_page_get_selection (page), "place-changed", G_CALLBACK (follow_place),
                           page, G_CONNECT_SWAPPED);
}

static void
wg_class_page_dispose (GObject *object)
{
  g_clear_object (&WG_CLASS_PAGE (object)->actions);
  G_OBJECT_CLASS (wg_class_page_parent_class)->dispose (object);
}

static void
wg_class_page_class_init (WgClassPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_class_page_dispose;
  WG_PAGE_CLASS (class)->set_up = set_up;
  WG_PAGE_CLASS (class)->show_node = show_node;
  WG_PAGE_CLASS (class)->leave = leave;
  g_type_ensure (WG_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("class-page"));
  gtk_widget_class_bind_template_child (widget_class, WgClassPage, count);
  gtk_widget_class_bind_template_child (widget_class, WgClassPage, parents);
  gtk_widget_class_bind_template_child (widget_class, WgClassPage, remark);
  gtk_widget_class_bind_template_child (widget_class, WgClassPage, table);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_followed);
}

static void
wg_class_page_init (WgClassPage *self)
{
  static const GActionEntry actions[] = { { "class-view", NULL, "s", "'defaults'", on_view } };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), actions, G_N_ELEMENTS (actions),
                                   self);
  wg_table_view_set_style_func (self->table, find_link, self);
  g_signal_connect_object (wg_table_view_get_model (self->table), "changed",
                           G_CALLBACK (show_count), self, G_CONNECT_SWAPPED);
}

static gboolean
can_show (WgSelection *selection)
{
  return wg_inspection_get_class_summary (wg_selection_get_inspection (selection)) != NULL;
}

const WgPageInfo wg_class_page_info = { "class",
                                        N_ ("Class"),
                                        "wg-class-symbolic",
                                        WG_LAYOUT_WIDE,
                                        wg_class_page_get_type,
                                        can_show,
                                        .rank = WG_RANK_WHOLE + 50 };
