/* The Class, Text, Font and Sound pages, and Used By on the Details page. */
#include "shell/widgets/wg-table-view.h"
#include "shell/widgets/wg-text-view.h"
#include "support/test-objects.h"
#include "support/test-window.h"

/* A media back end that plays nothing, and shows the test what it was given. */
#define TEST_TYPE_MEDIA (test_media_get_type ())
G_DECLARE_FINAL_TYPE (TestMedia, test_media, TEST, MEDIA, GtkMediaFile)

struct _TestMedia
{
  GtkMediaFile parent_instance;
};

G_DEFINE_FINAL_TYPE (TestMedia, test_media, GTK_TYPE_MEDIA_FILE)

static GtkMediaStream *stream; /* weak */

static void
open_media (GtkMediaFile *file)
{
  g_set_weak_pointer (&stream, GTK_MEDIA_STREAM (file));
}

static gboolean
play_media (GtkMediaStream *media)
{
  return TRUE;
}

static void
pause_media (GtkMediaStream *media)
{
}

static void
seek_media (GtkMediaStream *media, gint64 timestamp)
{
  gtk_media_stream_seek_success (media);
  gtk_media_stream_update (media, timestamp);
}

static void
test_media_class_init (TestMediaClass *class)
{
  GTK_MEDIA_FILE_CLASS (class)->open = open_media;
  GTK_MEDIA_STREAM_CLASS (class)->play = play_media;
  GTK_MEDIA_STREAM_CLASS (class)->pause = pause_media;
  GTK_MEDIA_STREAM_CLASS (class)->seek = seek_media;
}

static void
test_media_init (TestMedia *self)
{
}

static WgWindow *
open_game (const char *key)
{
  test_take ("Game/System/Classes.u", test_build_classes (69, FALSE));
  test_take ("Game/System/More.u", test_build_subclass ());
  test_take ("Game/Textures/Fonts.utx", test_build_font (69));
  test_take ("Game/Sounds/Noises.uax", test_build_sounds (69));
  return test_window_open (test_path ("Game"), key);
}

static void
wait_for_text (WgWindow *window, const char *text)
{
  test_wait_for (test_find_text (window, text) != NULL);
  test_settle (window);
}

static void
click_cell (WgWindow *window, gint64 row, int column)
{
  WgTableView *table = test_find (wg_window_get_page (window), WG_TYPE_TABLE_VIEW);
  graphene_point_t point;

  g_assert_true (wg_table_view_locate (table, row, column, &point));
  /* This keeps it clear of the handle of the pane beside the table. */
  point.x += 8;
  test_click (table, &point, GDK_BUTTON_PRIMARY);
}

static void
assert_selected_bytes (WgWindow *window, const void *expected, gsize size)
{
  g_autoptr (GBytes) bytes =
      wg_location_read (&wg_selection_get_place (test_selection (window))->bytes, NULL);

  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), expected, size);
}

static void
test_class (void)
{
  WgWindow *window = open_game ("More.Derived");

  wait_for_text (window, "8 values");
  g_assert_nonnull (test_find_text (wg_window_get_page (window), "Root"));
  gtk_editable_set_text (test_find (wg_window_get_page (window), GTK_TYPE_SEARCH_ENTRY), "skin");
  wait_for_text (window, "1 of 8");

  /* The class that set it opens on that very value. */
  click_cell (window, 6, 0);
  g_assert_cmpstr (test_node_name (window), ==, "Base");
  g_assert_cmpstr (wg_selection_get_place (test_selection (window))->field->parent->name, ==,
                   "Skin");
  test_act (window, "class-view('members')");
  wait_for_text (window, "1 of 12");
}

static void
test_text (void)
{
  WgWindow *window = open_game ("Classes.Base.Poke");
  GtkTextView *view = test_find (window, WG_TYPE_TEXT_VIEW);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GtkTextIter iter, end;

  gtk_text_buffer_get_selection_bounds (buffer, &iter, &end);
  g_assert_cmpint (gtk_text_iter_get_line (&iter), ==, 2);
  gtk_text_buffer_get_bounds (buffer, &iter, &end);
  gtk_source_buffer_ensure_highlight (GTK_SOURCE_BUFFER (buffer), &iter, &end);
  gtk_text_buffer_get_iter_at_line_offset (buffer, &iter, 1, 4);
  g_assert_true (
      gtk_source_buffer_iter_has_context_class (GTK_SOURCE_BUFFER (buffer), &iter, "comment"));

  test_act (window, "find-phrase('hide')");
  wait_for_text (window, "2 of 2");
  assert_selected_bytes (window, "Hide", 4);
  gtk_widget_grab_focus (GTK_WIDGET (view));
  test_press (window, "F3");
  wait_for_text (window, "1 of 2");
  test_press (window, "shift+F3");
  test_press (window, "Return");
  g_assert_cmpstr (test_node_name (window), ==, "Hide");
}

static void
test_find_in_all_scripts (void)
{
  WgWindow *window = open_game ("More.Derived");

  test_act (window, "page('text')");
  g_assert_nonnull (test_find_text (window, "was taken out"));
  test_act (window, "find-phrase('times')");
  test_act (window, "search-all");
  wait_for_text (window, "1 line matches");
  click_cell (window, 0, 1);
  g_assert_cmpstr (test_node_name (window), ==, "Base");
  g_assert_cmpstr (test_state (window, "page"), ==, "'text'");
  g_assert_nonnull (test_find_text (window, "1 line matches"));
  wait_for_text (window, "1 of 1");
  assert_selected_bytes (window, "Times", 5);
}

static void
test_font (void)
{
  WgWindow *window = open_game ("Fonts.Tiny");
  WgTableView *table = test_find (wg_window_get_page (window), WG_TYPE_TABLE_VIEW);
  graphene_point_t point;

  test_wait_for (!wg_page_is_busy (wg_window_get_page (window)));
  test_act (window, "font-text('B')");
  g_assert_cmphex (test_screen_pixel (test_viewport (window), &GRAPHENE_POINT_INIT (14, 14)), ==,
                   test_pattern_colour (8 + 16 * 8));
  point = test_locate (window, (WgSpot){ 1, 9, 9 });
  test_click (test_viewport (window), &point, GDK_BUTTON_PRIMARY);
  g_assert_cmpint (wg_table_view_get_selected (table), ==, 2);
  assert_selected_bytes (window, (gint32[]){ 8, 8, 5, 6 }, 16);
  click_cell (window, 1, 0);
  assert_selected_bytes (window, (gint32[]){ 2, 1, 3, 4 }, 16);
  test_wait_for (strstr (test_probe_text (window), "U+0041") != NULL);
}

static void
test_playing (void)
{
  WgWindow *window = open_game ("Noises.Beep");

  g_assert_null (stream);
  test_click (test_find (wg_window_get_page (window), GTK_TYPE_DRAWING_AREA), NULL,
              GDK_BUTTON_PRIMARY);
  test_act (window, "play");
  test_wait_for (stream != NULL);

  g_autofree char *path = g_file_get_path (gtk_media_file_get_file (GTK_MEDIA_FILE (stream)));
  g_autoptr (GBytes) copy = test_read (path);
  g_assert_cmpuint (g_bytes_get_size (copy), ==, 44 + 32);
  g_assert_true (gtk_media_stream_get_playing (stream));

  /* It starts where the waveform was clicked. */
  gtk_media_stream_stream_prepared (stream, TRUE, FALSE, TRUE, G_USEC_PER_SEC);
  g_assert_cmpfloat_with_epsilon (gtk_media_stream_get_timestamp (stream), G_USEC_PER_SEC / 2.0,
                                  5000);
  gtk_media_stream_stream_ended (stream);
  g_assert_cmpstr (test_state (window, "play"), ==, "false");

  test_act (window, "select('Noises.Cheat')");
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
  g_assert_nonnull (test_find_text (window, "so it is not played"));
  test_act (window, "play");
  g_assert_cmpstr (test_state (window, "play"), ==, "false");
  g_assert_null (stream);
}

static void
test_missing_decoder (void)
{
  WgWindow *window = open_game ("Noises.Tune");

  g_assert_nonnull (test_find_text (window, "Little Tune"));
  test_act (window, "play");
  test_wait_for (stream != NULL);
  gtk_media_stream_error (stream, G_IO_ERROR, G_IO_ERROR_FAILED, "No plug-in");
  wait_for_text (window, "install gstreamer1.0-plugins-bad");
  g_assert_cmpstr (test_state (window, "play"), ==, "false");
}

static void
test_used_by (void)
{
  WgWindow *window = test_window_open_sample ("Courtyard.Wall.Ashlar");

  test_act (window, "page('details')");
  wait_for_text (window, "Used By (4)");
  for (const char *const *text = (const char *const[]){ "4 surfaces", "Surface ", NULL };
       *text != NULL; text++)
    g_assert_true (gtk_widget_activate (gtk_widget_get_ancestor (
        test_find_text (wg_window_get_page (window), *text), GTK_TYPE_LIST_BOX_ROW)));
  test_settle (window);
  g_assert_cmpstr (wg_selection_get_place (test_selection (window))->field->parent->parent->name,
                   ==, "Surfaces");
}

static void
test_export_kinds (void)
{
  WgWindow *window = open_game ("Noises");
  g_autofree char *action = g_strdup_printf ("export-kinds-to(('music', '%s'))", test_path ("out"));

  test_act (window, action);
  wait_for_text (window, "Exported 3 files");
  g_assert_true (g_file_test (test_path ("out/Noises/Tune.it"), G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  /* Current GTK looks for a named player as it starts, so ours wins by its priority instead. */
  g_unsetenv ("GTK_MEDIA");
  test_window_init (&argc, &argv);
  g_io_extension_point_implement (GTK_MEDIA_FILE_EXTENSION_POINT_NAME, TEST_TYPE_MEDIA, "test",
                                  1000);
  g_test_add_func ("/object-pages/class", test_class);
  g_test_add_func ("/object-pages/text", test_text);
  g_test_add_func ("/object-pages/find-in-all-scripts", test_find_in_all_scripts);
  g_test_add_func ("/object-pages/font", test_font);
  g_test_add_func ("/object-pages/playing", test_playing);
  g_test_add_func ("/object-pages/missing-decoder", test_missing_decoder);
  g_test_add_func ("/object-pages/used-by", test_used_by);
  g_test_add_func ("/object-pages/export-kinds", test_export_kinds);
  return g_test_run ();
}
