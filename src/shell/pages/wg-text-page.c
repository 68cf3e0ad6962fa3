#include "shell/pages/wg-text-page.h"

#include "shell/widgets/wg-match-list.h"
#include "shell/widgets/wg-text-view.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgTextPage
{
  WgPage parent_instance;
  GtkEditable *find, *line;
  GtkLabel *count;
  GtkWidget *search_button, *export_button, *scroller, *absent;
  GtkStack *stack;
  WgTextView *view;
  WgMatchList *matches;

  GSimpleActionGroup *actions;
  GtkSourceSearchContext *finder;
  const WgTextContent *content; /* the selection's; NULL while the page is not on show */
  const WgTextSearch *listed;   /* whose matches are listed, or NULL */
  gboolean is_selecting;
};

G_DEFINE_FINAL_TYPE (WgTextPage, wg_text_page, WG_TYPE_PAGE)

static GtkTextBuffer *
get_buffer (WgTextPage *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));
}

static void
show_count (WgTextPage *self)
{
  int count = gtk_source_search_context_get_occurrences_count (self->finder);
  GtkTextIter start, end;

  gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, &end);

  int position = gtk_source_search_context_get_occurrence_position (self->finder, &start, &end);
  g_autofree char *text = count < 0 || *gtk_editable_get_text (self->find) == '\0' ? NULL
                          /* Translators: which of the matches is selected. */
                          : position > 0
                              ? g_strdup_printf (_ ("%d of %d"), position, count)
                              : g_strdup_printf (ngettext ("%u match", "%u matches", count), count);
  gtk_label_set_text (self->count, text ?: "");
}

/* `direction` is 1 or -1, or 0 to keep a match that starts at the cursor. */
static void
find_match (WgTextPage *self, int direction)
{
  GtkTextIter from, to, start, end;

  gtk_text_buffer_get_selection_bounds (get_buffer (self), &from, &to);
  if (direction < 0 ? gtk_source_search_context_backward (self->finder, &from, &start, &end, NULL)
                    : gtk_source_search_context_forward (self->finder, direction > 0 ? &to : &from,
                                                         &start, &end, NULL))
    wg_text_view_select (self->view, &start, &end);
  show_count (self);
}

/* The matches stay while one goes from text to text. */
static void
list_matches (WgTextPage *self)
{
  g_autoptr (GVariant) state =
      g_action_group_get_action_state (G_ACTION_GROUP (self->actions), "search-all");
  const WgTextSearch *wanted = g_variant_get_boolean (state) ? self->content->search : NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->matches), wanted != NULL);
  if (wanted == NULL)
    wg_match_list_clear (self->matches);
  else if (wanted != self->listed)
    wg_match_list_search (self->matches, wanted,
                          wg_selection_get_node (wg_page_get_selection (self)),
                          gtk_editable_get_text (self->find));
  self->listed = wanted;
}

static void
forget_matches (WgTextPage *self)
{
  self->listed = NULL;
  wg_match_list_clear (self->matches);
}

/* Returns whether the phrase is another than before. */
static gboolean
take_phrase (WgTextPage *self)
{
  GtkSourceSearchSettings *settings = gtk_source_search_context_get_settings (self->finder);
  const char *phrase = gtk_editable_get_text (self->find);

  if (g_str_equal (gtk_source_search_settings_get_search_text (settings) ?: "", phrase))
    return FALSE;
  gtk_source_search_settings_set_search_text (settings, phrase);
  forget_matches (self);
  if (self->content != NULL)
    {
      find_match (self, 0);
      list_matches (self);
    }
  return TRUE;
}

static void
on_find_changed (WgTextPage *self)
{
  take_phrase (self);
}

static void
on_find_activated (WgTextPage *self)
{
  if (!take_phrase (self))
    find_match (self, 1);
}

static void
on_find_stopped (WgTextPage *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static void
on_line_activated (WgTextPage *self)
{
  gint64 line = g_ascii_strtoll (gtk_editable_get_text (self->line), NULL, 10);

  if (line <= 0)
    {
      gtk_widget_error_bell (GTK_WIDGET (self->line));
      return;
    }
  wg_text_view_go_to_line (self->view, MIN (line, G_MAXINT));
  gtk_editable_set_text (self->line, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static void
on_find_text (GSimpleAction *action, GVariant *phrase, gpointer data)
{
  WgTextPage *self = data;

  gtk_editable_set_text (self->find, g_variant_get_string (phrase, NULL));
  take_phrase (self);
}

/* A word that is selected is what one wants to find. */
static void
on_focus_find (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgTextPage *self = data;
  GtkTextIter start, end;

  if (gtk_widget_is_focus (GTK_WIDGET (self->view)) &&
      gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, &end) &&
      gtk_text_iter_get_line (&start) == gtk_text_iter_get_line (&end))
    {
      g_autofree char *selected = gtk_text_iter_get_text (&start, &end);
      gtk_editable_set_text (self->find, selected);
    }
  gtk_widget_grab_focus (GTK_WIDGET (self->find));
  gtk_editable_select_region (self->find, 0, -1);
}

static void
on_step (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  find_match (self, wg_action_is_named (action, "next-match") ? 1 : -1);
}

static void
on_go_to_line (GSimpleAction *action, GVariant *line, gpointer self)
{
  wg_text_view_go_to_line (WG_TEXT_PAGE (self)->view, g_variant_get_int32 (line));
}

static void
on_search_all (GSimpleAction *action, GVariant *state, gpointer data)
{
  WgTextPage *self = data;

  g_simple_action_set_state (action, state);
  list_matches (self);
  if (self->listed != NULL && *gtk_editable_get_text (self->find) == '\0')
    gtk_widget_grab_focus (GTK_WIDGET (self->find));
}

static void
on_followed (WgTextPage *self, const WgAddress *address)
{
  wg_selection_go_to_address (wg_page_get_selection (self), address);
}

static void
on_selected (WgTextPage *self)
{
  WgLocation bytes = wg_text_view_get_bytes (self->view);

  self->is_selecting = TRUE;
  if (bytes.source != NULL && bytes.size > 0)
    wg_selection_select_bytes (wg_page_get_selection (self), &bytes);
  self->is_selecting = FALSE;
  show_count (self);
}

static void
follow_place (WgTextPage *self)
{
  if (self->is_selecting || self->content == NULL)
    return;
  wg_text_view_select_bytes (self->view,
                             &wg_selection_get_place (wg_page_get_selection (self))->bytes);
  show_count (self);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgTextPage *self = WG_TEXT_PAGE (page);
  const WgTextContent *content = self->content =
      wg_inspection_get_text (wg_selection_get_inspection (wg_page_get_selection (page)));
  gboolean is_empty = *content->text == '\0';
  g_autofree char *absence = g_markup_escape_text (content->absence ?: _ ("It is empty."), -1);

  wg_page_set_warning (self, wg_text_view_show (self->view, content)
                                 ? NULL
                                 : _ ("The text, or one of its lines, is too long to be shown "
                                      "whole. Export it to read the rest."));
  self->is_selecting = TRUE;
  if (is_new && content->first_line > 0)
    wg_text_view_go_to_line (self->view, content->first_line);
  self->is_selecting = FALSE;
  follow_place (self);
  adw_status_page_set_description (ADW_STATUS_PAGE (self->absent), absence);
  gtk_stack_set_visible_child (self->stack, is_empty ? self->absent : self->scroller);
  gtk_widget_set_visible (self->export_button, !is_empty);
  gtk_widget_set_visible (self->search_button, content->search != NULL);
  if (content->search != NULL)
    gtk_button_set_label (GTK_BUTTON (self->search_button), _ (content->search->title));
  wg_workspace_lend_actions (wg_page_get_workspace (page), self->actions, TRUE);
  list_matches (self);
}

static void
leave (WgPage *page)
{
  WgTextPage *self = WG_TEXT_PAGE (page);

  self->content = NULL;
  wg_text_view_show (self->view, NULL);
  wg_workspace_lend_actions (wg_page_get_workspace (page), self->actions, FALSE);
}

static gboolean
go_to (WgPage *page)
{
  return gtk_widget_grab_focus (GTK_WIDGET (WG_TEXT_PAGE (page)->line));
}

static void
set_up (WgPage *page)
{
  g_signal_connect_object (wg_page_get_selection (page), "place-changed", G_CALLBACK (follow_place),
                           page, G_CONNECT_SWAPPED);
  g_signal_connect_object (wg_page_get_selection (page), "document-changed",
                           G_CALLBACK (forget_matches), page, G_CONNECT_SWAPPED);
}

static void
wg_text_page_dispose (GObject *object)
{
  g_clear_object (&WG_TEXT_PAGE (object)->finder);
  g_clear_object (&WG_TEXT_PAGE (object)->actions);
  G_OBJECT_CLASS (wg_text_page_parent_class)->dispose (object);
}

static void
wg_text_page_class_init (WgTextPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  WgPageClass *page_class = WG_PAGE_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_text_page_dispose;
  page_class->set_up = set_up;
  page_class->show_node = show_node;
  page_class->leave = leave;
  page_class->go_to = go_to;
  g_type_ensure (WG_TYPE_MATCH_LIST);
  g_type_ensure (WG_TYPE_TEXT_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("text-page"));
  gtk_widget_class_bind_template_child (widget_class, WgTextPage, find);
  gtk_widget_class_bind_template_child (widget_class, WgTextPage, line);
  gtk_widget_class_bind_template_child (widget_class, WgTextPage, count);
  gtk_widget_class_bind_template_child (widget_class, WgTextPage, search_button);
  gtk_widget_class_bind_template_child (widget_class, WgTextPage, export_button);
  gtk_widget_class_bind_template_child (widget_class, WgTextPage, scroller);
  gtk_widget_class_bind_template_child (widget_class, WgTextPage, absent);
  gtk_widget_class_bind_template_child (widget_class, WgTextPage, stack);
  gtk_widget_class_bind_template_child (widget_class, WgTextPage, view);
  gtk_widget_class_bind_template_child (widget_class, WgTextPage, matches);
  gtk_widget_class_bind_template_callback (widget_class, on_find_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_find_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_find_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_line_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_followed);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
}

static void
wg_text_page_init (WgTextPage *self)
{
  static const GActionEntry actions[] = {
    { "find-phrase", on_find_text, "s" },
    { "focus-phrase", on_focus_find },
    { "next-match", on_step },
    { "previous-match", on_step },
    { "go-to-line", on_go_to_line, "i" },
    { "search-all", NULL, NULL, "false", on_search_all },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), actions, G_N_ELEMENTS (actions),
                                   self);
  self->finder = gtk_source_search_context_new (GTK_SOURCE_BUFFER (get_buffer (self)), NULL);
  gtk_source_search_settings_set_wrap_around (gtk_source_search_context_get_settings (self->finder),
                                              TRUE);
  g_signal_connect_object (self->finder, "notify::occurrences-count", G_CALLBACK (show_count), self,
                           G_CONNECT_SWAPPED);
}

static gboolean
can_show (WgSelection *selection)
{
  return wg_inspection_get_text (wg_selection_get_inspection (selection)) != NULL;
}

const WgPageInfo wg_text_page_info = { "text",
                                       N_ ("Text"),
                                       "text-x-generic-symbolic",
                                       WG_LAYOUT_WIDE,
                                       wg_text_page_get_type,
                                       can_show,
                                       .rank = WG_RANK_DATA + 50 };
