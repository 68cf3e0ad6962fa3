#include "shell/widgets/wg-text-view.h"

#define LANGUAGES "resource:///io/github/waterglass/Waterglass/languages/"

struct _WgTextView
{
  GtkSourceView parent_instance;
  GtkTextBuffer *buffer; /* both belong to the view */
  GtkTextTag *link_tag;
  const WgTextContent *content;
  char *shown; /* the buffer's text */
  gboolean is_quiet;
  gboolean owes_scroll;
};

G_DEFINE_FINAL_TYPE (WgTextView, wg_text_view, GTK_SOURCE_TYPE_VIEW)

static guint followed_signal, selected_signal;

static gsize
get_position (WgTextView *self, const GtkTextIter *iter)
{
  return g_utf8_offset_to_pointer (self->shown, gtk_text_iter_get_offset (iter)) - self->shown;
}

static GtkTextIter
get_iter (WgTextView *self, gsize position)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_offset (self->buffer, &iter, g_utf8_strlen (self->shown, position));
  return iter;
}

static void
mark_links (WgTextView *self)
{
  const GArray *links = self->content->links;
  gsize position = 0, length = strlen (self->shown);
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (self->buffer, &end, &start);
  gtk_text_buffer_remove_tag (self->buffer, self->link_tag, &end, &start);
  for (guint i = 0; i < links->len && g_array_index (links, WgTextLink, i).end <= length; i++)
    {
      const WgTextLink *link = &g_array_index (links, WgTextLink, i);

      gtk_text_iter_forward_chars (&end,
                                   g_utf8_strlen (self->shown + position, link->start - position));
      start = end;
      gtk_text_iter_forward_chars (
          &end, g_utf8_strlen (self->shown + link->start, link->end - link->start));
      gtk_text_buffer_apply_tag (self->buffer, self->link_tag, &start, &end);
      position = link->end;
    }
}

gboolean
wg_text_view_show (WgTextView *self, const WgTextContent *content)
{
  g_return_val_if_fail (WG_IS_TEXT_VIEW (self), FALSE);

  self->content = content;
  if (content == NULL)
    return TRUE;

  gsize length = wg_text_content_measure_shown (content);
  g_autofree char *before = self->shown;
  self->shown = g_strndup (content->text, length);
  self->is_quiet = TRUE;
  if (g_strcmp0 (before, self->shown) != 0)
    {
      gtk_text_buffer_set_text (self->buffer, self->shown, length);
      wg_text_view_go_to_line (self, 1);
    }
  gtk_source_buffer_set_language (
      GTK_SOURCE_BUFFER (self->buffer),
      gtk_source_language_manager_get_language (gtk_source_language_manager_get_default (),
                                                content->language ?: ""));
  mark_links (self);
  self->is_quiet = FALSE;
  return content->text[length] == '\0';
}

/* A view that has no height yet would be scrolled past the end of a short text. */
static void
scroll_to_cursor (WgTextView *self)
{
  self->owes_scroll = gtk_widget_get_height (GTK_WIDGET (self)) == 0;
  if (!self->owes_scroll)
    gtk_text_view_scroll_to_mark (GTK_TEXT_VIEW (self), gtk_text_buffer_get_insert (self->buffer),
                                  0, TRUE, 0.9, 0.3);
}

static void
wg_text_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GTK_WIDGET_CLASS (wg_text_view_parent_class)->size_allocate (widget, width, height, baseline);
  if (WG_TEXT_VIEW (widget)->owes_scroll)
    scroll_to_cursor (WG_TEXT_VIEW (widget));
}

void
wg_text_view_select (WgTextView *self, const GtkTextIter *start, const GtkTextIter *end)
{
  g_return_if_fail (WG_IS_TEXT_VIEW (self) && start != NULL && end != NULL);

  gtk_text_buffer_select_range (self->buffer, start, end);
  scroll_to_cursor (self);
}

void
wg_text_view_go_to_line (WgTextView *self, int line)
{
  g_return_if_fail (WG_IS_TEXT_VIEW (self));

  GtkTextIter iter;
  gtk_text_buffer_get_iter_at_line (self->buffer, &iter, MAX (line, 1) - 1);
  wg_text_view_select (self, &iter, &iter);
}

void
wg_text_view_select_bytes (WgTextView *self, const WgLocation *bytes)
{
  g_return_if_fail (WG_IS_TEXT_VIEW (self) && bytes != NULL);

  gsize start, end;

  if (self->content == NULL || !wg_text_content_find_bytes (self->content, bytes, &start, &end))
    return;

  GtkTextIter first = get_iter (self, start), last = get_iter (self, end);
  self->is_quiet = TRUE;
  wg_text_view_select (self, &first, &last);
  self->is_quiet = FALSE;
}

WgLocation
wg_text_view_get_bytes (WgTextView *self)
{
  g_return_val_if_fail (WG_IS_TEXT_VIEW (self), (WgLocation){ NULL });

  GtkTextIter start, end;

  if (self->content == NULL)
    return (WgLocation){ NULL };
  if (!gtk_text_buffer_get_selection_bounds (self->buffer, &start, &end))
    gtk_text_iter_forward_char (&end);
  return wg_text_content_locate (self->content, get_position (self, &start),
                                 get_position (self, &end));
}

static void
on_mark_set (WgTextView *self, const GtkTextIter *iter, GtkTextMark *mark)
{
  if (!self->is_quiet && self->content != NULL && mark == gtk_text_buffer_get_insert (self->buffer))
    g_signal_emit (self, selected_signal, 0);
}

static gboolean
follow_link (WgTextView *self, const GtkTextIter *iter)
{
  gsize position = self->content != NULL ? get_position (self, iter) : 0;

  for (guint i = 0; self->content != NULL && i < self->content->links->len; i++)
    {
      const WgTextLink *link = &g_array_index (self->content->links, WgTextLink, i);

      if (link->start <= position && position <= link->end)
        {
          g_signal_emit (self, followed_signal, 0, link->address);
          return TRUE;
        }
    }
  return FALSE;
}

static gboolean
is_over_link (WgTextView *self, double x, double y, GtkTextIter *iter)
{
  int buffer_x, buffer_y;

  gtk_text_view_window_to_buffer_coords (GTK_TEXT_VIEW (self), GTK_TEXT_WINDOW_WIDGET, x, y,
                                         &buffer_x, &buffer_y);
  return gtk_text_view_get_iter_at_location (GTK_TEXT_VIEW (self), iter, buffer_x, buffer_y) &&
         gtk_text_iter_has_tag (iter, self->link_tag);
}

static void
on_released (WgTextView *self, int presses, double x, double y)
{
  GtkTextIter iter;

  if (presses == 1 && !gtk_text_buffer_get_has_selection (self->buffer) &&
      is_over_link (self, x, y, &iter))
    follow_link (self, &iter);
}

static void
on_motion (WgTextView *self, double x, double y)
{
  GtkTextIter iter;

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                   is_over_link (self, x, y, &iter) ? "pointer" : "text");
}

static gboolean
on_key (WgTextView *self, guint key)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (self->buffer, &iter, gtk_text_buffer_get_insert (self->buffer));
  return (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && follow_link (self, &iter);
}

static void
follow_style (WgTextView *self)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  gtk_source_buffer_set_style_scheme (
      GTK_SOURCE_BUFFER (self->buffer),
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (),
                                                  dark ? "Adwaita-dark" : "Adwaita"));
}

static void
add_input (WgTextView *self, gpointer controller, const char *signal, GCallback callback)
{
  g_signal_connect_swapped (controller, signal, callback, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

static void
wg_text_view_constructed (GObject *object)
{
  WgTextView *self = WG_TEXT_VIEW (object);

  G_OBJECT_CLASS (wg_text_view_parent_class)->constructed (object);
  g_object_set (self, "editable", FALSE, "accepts-tab", FALSE, "monospace", TRUE,
                "show-line-numbers", TRUE, "highlight-current-line", TRUE, "tab-width", 4,
                "left-margin", 6, "top-margin", 6, "bottom-margin", 6, NULL);
  self->buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
  self->link_tag =
      gtk_text_buffer_create_tag (self->buffer, NULL, "underline", PANGO_UNDERLINE_SINGLE, NULL);
  gtk_text_buffer_set_enable_undo (self->buffer, FALSE);
  g_signal_connect_object (self->buffer, "mark-set", G_CALLBACK (on_mark_set), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (follow_style), self, G_CONNECT_SWAPPED);
  follow_style (self);
  add_input (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));
  add_input (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  add_input (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
}

static void
wg_text_view_finalize (GObject *object)
{
  g_free (WG_TEXT_VIEW (object)->shown);
  G_OBJECT_CLASS (wg_text_view_parent_class)->finalize (object);
}

static void
wg_text_view_class_init (WgTextViewClass *class)
{
  GTK_WIDGET_CLASS (class)->size_allocate = wg_text_view_size_allocate;
  G_OBJECT_CLASS (class)->constructed = wg_text_view_constructed;
  G_OBJECT_CLASS (class)->finalize = wg_text_view_finalize;
  followed_signal = g_signal_new ("followed", WG_TYPE_TEXT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  selected_signal = g_signal_new ("selected", WG_TYPE_TEXT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  /* This is done here so that a window which shows no text starts without it. */
  gtk_source_init ();
  gtk_source_language_manager_prepend_search_path (gtk_source_language_manager_get_default (),
                                                   LANGUAGES);
}

static void
wg_text_view_init (WgTextView *self)
{
}
