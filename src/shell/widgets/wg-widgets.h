/* Small pieces that several panes build alike. */
#pragma once

#include <adwaita.h>

/* Lets a template's bindings call is_one_of (text, "a b c") and is_set (text). Call it after the
 * template has been set. */
void wg_widgets_bind_expressions (GtkWidgetClass *widget_class);

#define WG_UI(name) "/io/github/waterglass/Waterglass/ui/" name ".ui"

/* How a list makes and fills its rows. Each function gets the data given with it. */
typedef struct
{
  GtkWidget *(*create) (gpointer data);
  void (*bind) (GtkWidget *widget, GtkListItem *item, gpointer data);
  void (*unbind) (GtkWidget *widget, GtkListItem *item, gpointer data); /* may be NULL */
} WgRowType;

GtkListItemFactory *wg_widgets_new_factory (const WgRowType *type, gpointer data);
/* A `width` of 0 takes the room that is left. */
GtkColumnViewColumn *wg_widgets_add_column (
    GtkColumnView *view, const char *title, int width, const WgRowType *type, gpointer data);
/* What a row stands for, borrowed: its item, or that of the GtkTreeListRow that is its item. */
gpointer wg_widgets_get_item (GtkListItem *item);
/* Takes ownership of `model`. Nothing is selected until the user, or the caller, says so. */
GtkSingleSelection *wg_widgets_new_selection (GListModel *model);
/* Right opens the selected row of a tree, and Left closes it or goes to its parent. */
void wg_widgets_add_tree_keys (GtkWidget *view);
/* A new array of what the selected rows stand for. */
GPtrArray *wg_widgets_list_selected (GtkSelectionModel *model);
/* The row of a list made here that `widget` is or lies in, borrowed, or NULL. */
GtkListItem *wg_widgets_find_row (GtkWidget *widget);

/* A plain-text label that shortens itself, with the whole as its tooltip. `classes` is separated by
 * spaces, or NULL. */
GtkWidget *wg_widgets_new_label (const char *text, const char *classes, float xalign);
/* Create functions for the commonest cells. */
GtkWidget *wg_widgets_new_dim_cell (gpointer unused);
GtkWidget *wg_widgets_new_number_cell (gpointer unused);

/* For building rows a few at a time. Unlike an idle, it is not starved by a running animation. */
guint wg_widgets_add_feed (GSourceFunc func, gpointer data);

void wg_widgets_set_label (gpointer widget, const char *accessible_label);
void wg_widgets_set_class (GtkWidget *widget, const char *css_class, gboolean set);
/* `text` from a file as a menu item's label, where an underscore would otherwise mark a mnemonic.
 */
char *wg_widgets_make_menu_label (const char *text);
/* For text that is set on every frame and seldom changes: each setting costs a layout. */
void wg_widgets_set_text (gpointer label, const char *text);
