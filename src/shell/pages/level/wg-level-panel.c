#include "shell/pages/level/wg-level-panel.h"

#include "shell/widgets/wg-table-view.h"
#include "shell/widgets/wg-viewport.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>
#include <inttypes.h>

struct _WgLevelPanel
{
  GtkBox parent_instance;
  GtkMenuButton *list_button;
  GtkLabel *list_label;
  GMenu *lists;
  GtkEditable *filter;
  WgTableView *table;
  GtkWidget *card, *buttons, *layers_button, *texture_button, *record_button;
  GtkLabel *title, *text, *links;
  WgViewport *preview;

  WgWorkspace *workspace;
  WgLevelLoader *loader;
  GActionMap *actions;
  /* What the widgets show. */
  WgLevel *level; /* weak */
  int list;
  WgLevelItem item;
};

G_DEFINE_FINAL_TYPE (WgLevelPanel, wg_level_panel, GTK_TYPE_BOX)

static const WgLevelState *
get_state (WgLevelPanel *self)
{
  return wg_level_loader_get_state (self->loader);
}

static GSimpleAction *
get_action (WgLevelPanel *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, name));
}

/* A filter is about the columns of one list, and so does not follow to another. */
static void
show_list (WgLevelPanel *self, int index)
{
  const WgLevelState *state = get_state (self);
  const WgLevelList *list = wg_level_get_list (state->level, index);

  if (index != self->list)
    gtk_editable_set_text (self->filter, "");
  self->list = index;
  g_simple_action_set_state (get_action (self, "level-list"), g_variant_new_string (list->name));
  gtk_label_set_text (self->list_label, _ (list->title));
  wg_widgets_set_label (self->table, _ (list->title));
  wg_table_view_show_summary (self->table, state->summaries->pdata[index],
                              state->tables->pdata[index], TRUE);
  wg_table_view_select (self->table, self->item.list == index ? self->item.row : WG_NO_ROW, -1);
}

static gint64
count_rows (const WgLevelState *state, guint list)
{
  return list < state->tables->len ? ((WgTable *) state->tables->pdata[list])->n_rows : 0;
}

static void
offer_lists (WgLevelPanel *self, const WgLevelState *state)
{
  const WgLevelList *list;

  g_menu_remove_all (self->lists);
  if (state->level == NULL)
    wg_table_view_show (self->table, NULL, TRUE);
  for (guint i = 0; state->level != NULL && (list = wg_level_get_list (state->level, i)); i++)
    {
      g_autofree char *action = g_strconcat ("win.level-list::", list->name, NULL),
                      *label = g_strdup_printf ("%s (%" PRId64 ")", _ (list->title),
                                                count_rows (state, i));

      if (i == WG_LEVEL_FACES || count_rows (state, i) > 0)
        g_menu_append (self->lists, label, action);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->list_button),
                          g_menu_model_get_n_items (G_MENU_MODEL (self->lists)) > 1);
  if (state->level != NULL)
    show_list (self, count_rows (state, self->list) > 0 ? self->list : WG_LEVEL_FACES);
}

static void
show_links (WgLevelPanel *self, const WgLevelCard *card)
{
  g_autoptr (GString) markup = g_string_new (NULL);

  for (guint i = 0; card != NULL && i < card->links->len; i++)
    {
      g_autofree char *label =
          g_markup_escape_text (g_array_index (card->links, WgLevelLink, i).label, -1);
      g_auto (GStrv) words = g_strsplit (label, " ", -1);
      g_autofree char *unbroken = g_strjoinv ("\u00A0", words);

      g_string_append_printf (markup, "%s<a href=\"%u\">%s</a>", i > 0 ? "\u00A0· " : "", i,
                              unbroken);
    }
  gtk_label_set_markup (self->links, markup->str);
  gtk_widget_set_visible (GTK_WIDGET (self->links), markup->len > 0);
}

static void
show_card (WgLevelPanel *self, const WgLevelState *state)
{
  const WgLevelCard *card = state->card;
  WgLevelClass *class = card != NULL && state->selected.list == WG_LEVEL_FACES
                            ? WG_LEVEL_GET_CLASS (state->level)
                            : NULL;

  gtk_widget_set_visible (self->card, card != NULL || state->caveats != NULL);
  gtk_label_set_text (self->title, card != NULL ? card->title : _ ("About This Picture"));
  gtk_label_set_text (self->text, card != NULL ? card->text->str : state->caveats);
  show_links (self, card);
  gtk_widget_set_visible (GTK_WIDGET (self->preview), class != NULL && class->compose_face != NULL);
  gtk_widget_set_visible (self->buttons, card != NULL);
  gtk_widget_set_visible (self->layers_button, class != NULL && class->face_page != NULL);
  gtk_widget_set_visible (self->texture_button, card != NULL && card->texture != NULL);
  gtk_widget_set_visible (self->record_button, card != NULL && card->record != NULL);
  g_simple_action_set_enabled (get_action (self, "surface-texture"),
                               card != NULL && card->texture != NULL);
  g_simple_action_set_enabled (get_action (self, "face-surface"),
                               card != NULL && !wg_box_is_empty (&state->highlight->bounds));
}

void
wg_level_panel_set_view (WgLevelPanel *self, const WgLevelViewSettings *view)
{
  g_return_if_fail (WG_IS_LEVEL_PANEL (self) && self->loader != NULL);

  const WgLevelState *state = get_state (self);
  gboolean is_new = g_set_weak_pointer (&self->level, state->level) || state->level == NULL;

  wg_viewport_show (self->preview, &wg_level_face_view, view, NULL);
  if (!is_new && wg_level_item_equal (self->item, state->selected))
    return;
  self->item = state->selected;
  if (is_new)
    offer_lists (self, state);
  if (state->card != NULL && self->item.list != self->list)
    show_list (self, self->item.list);
  else if (wg_table_view_get_selected (self->table) != self->item.row)
    wg_table_view_select (self->table, self->item.row, -1);
  show_card (self, state);
}

void
wg_level_panel_reset (WgLevelPanel *self)
{
  g_return_if_fail (WG_IS_LEVEL_PANEL (self));

  self->list = WG_LEVEL_FACES;
  gtk_editable_set_text (self->filter, "");
  g_clear_weak_pointer (&self->level);
}

static void
on_row_picked (WgLevelPanel *self, gint64 row)
{
  wg_level_loader_select (self->loader, (WgLevelItem){ self->list, (int) row }, TRUE);
}

static gboolean
on_link (WgLevelPanel *self, const char *number)
{
  const WgLevelCard *card = get_state (self)->card;
  guint64 index = g_ascii_strtoull (number, NULL, 10);

  if (card == NULL || index >= card->links->len)
    return TRUE;

  const WgLevelLink *link = &g_array_index (card->links, WgLevelLink, index);
  if (link->address != NULL)
    wg_selection_go_to_address (wg_workspace_get_selection (self->workspace), link->address);
  else
    wg_level_loader_select (self->loader, link->item, FALSE);
  return TRUE;
}

static void
on_list (GSimpleAction *action, GVariant *name, gpointer data)
{
  WgLevelPanel *self = data;
  WgLevel *level = get_state (self)->level;
  const WgLevelList *list;

  for (int i = 0; level != NULL && (list = wg_level_get_list (level, i)) != NULL; i++)
    if (g_str_equal (list->name, g_variant_get_string (name, NULL)))
      show_list (self, i);
}

static void
on_texture (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgLevelPanel *self = data;
  const WgLevelCard *card = get_state (self)->card;

  if (card != NULL && card->texture != NULL)
    wg_selection_go_to_address (wg_workspace_get_selection (self->workspace), card->texture);
}

static void
on_record (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgLevelPanel *self = data;
  const WgLevelState *state = get_state (self);
  GActionGroup *actions = G_ACTION_GROUP (wg_workspace_get_actions (self->workspace));

  if (state->card != NULL && state->card->record != NULL && state->card->record->page != NULL)
    {
      wg_selection_go_to_address (wg_workspace_get_selection (self->workspace),
                                  state->card->record);
      return;
    }
  g_action_group_change_action_state (actions, "show-fields", g_variant_new_boolean (TRUE));
  g_action_group_change_action_state (actions, "show-hex", g_variant_new_boolean (TRUE));
  wg_level_loader_select (self->loader, state->selected, FALSE);
}

static void
on_layers_clicked (WgLevelPanel *self)
{
  WgLevel *level = get_state (self)->level;
  const char *page = level != NULL ? WG_LEVEL_GET_CLASS (level)->face_page : NULL;

  if (page != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.page", "s", page);
}

void
wg_level_panel_attach (WgLevelPanel *self, WgWorkspace *workspace, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "level-list", NULL, "s", "''", on_list },
    { "surface-texture", on_texture },
    { "surface-record", on_record },
  };

  g_return_if_fail (WG_IS_LEVEL_PANEL (self) && WG_IS_WORKSPACE (workspace) && actions != NULL);

  self->workspace = workspace;
  self->loader = g_object_ref (wg_level_loader_get (workspace));
  self->actions = actions;
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  wg_table_view_fit (self->table);
}

static void
wg_level_panel_finalize (GObject *object)
{
  g_clear_weak_pointer (&WG_LEVEL_PANEL (object)->level);
  g_clear_object (&WG_LEVEL_PANEL (object)->loader);
  G_OBJECT_CLASS (wg_level_panel_parent_class)->finalize (object);
}

#define BIND(name) gtk_widget_class_bind_template_child (widget_class, WgLevelPanel, name)

static void
wg_level_panel_class_init (WgLevelPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_level_panel_finalize;
  g_type_ensure (WG_TYPE_TABLE_VIEW);
  g_type_ensure (WG_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("level-panel"));
  BIND (list_button);
  BIND (list_label);
  BIND (lists);
  BIND (filter);
  BIND (table);
  BIND (card);
  BIND (buttons);
  BIND (layers_button);
  BIND (texture_button);
  BIND (record_button);
  BIND (title);
  BIND (text);
  BIND (links);
  BIND (preview);
  gtk_widget_class_bind_template_callback (widget_class, on_row_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_link);
  gtk_widget_class_bind_template_callback (widget_class, on_layers_clicked);
}

static void
wg_level_panel_init (WgLevelPanel *self)
{
  self->item = WG_NO_ITEM;
  gtk_widget_init_template (GTK_WIDGET (self));
}
