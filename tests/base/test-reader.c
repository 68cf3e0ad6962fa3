#include "base/wg-reader.h"
#include "support/test-support.h"

#include <glib/gstdio.h>

static void
test_fields_know_their_bytes (void)
{
  g_autoptr (WgSource) source = test_source ("\x01\xFE\xFF\x00\x00\x80\x3F\xAA\xBB", 9);
  g_autoptr (WgField) root = wg_field_new_root ();
  WgLocation whole = wg_source_get_whole (source);
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &whole, root);
  g_assert_cmpuint (wg_read_u8 (&reader, "One"), ==, 1);
  wg_reader_begin (&reader, "Pair", "struct");
  g_assert_cmpint (wg_read_i16 (&reader, "Short"), ==, -2);
  g_assert_cmpfloat (wg_read_f32 (&reader, "Real"), ==, 1);
  wg_reader_end (&reader);
  wg_field_fill_gaps (root, &whole);

  const WgField *real = wg_field_find_at (root, source, 5);
  g_assert_cmpstr (real->name, ==, "Real");
  g_assert_cmpuint (real->location.offset, ==, 3);
  g_assert_cmpuint (real->parent->location.size, ==, 6);
  g_assert_cmpint (wg_field_find_at (root, source, 8)->state, ==, WG_FIELD_UNKNOWN);
}

static void
test_first_failure_sticks (void)
{
  g_autoptr (WgSource) source = test_source ("abcdefgh", 8);
  g_autoptr (GError) error = NULL;
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &(WgLocation){ source, 1, 5 }, NULL);
  reader.big_endian = TRUE;
  g_assert_cmphex (wg_read_u16 (&reader, "Fits"), ==, 0x6263);
  g_assert_cmpuint (wg_read_u32 (&reader, "Overruns"), ==, 0);
  g_assert_cmpuint (wg_read_u8 (&reader, "Later"), ==, 0);
  g_assert_false (wg_reader_finish (&reader, &error));
  g_assert_cmpint (wg_error_get_offset (error), ==, 3);
  test_assert_contains (error->message, "Overruns");
}

static void
test_file_changes_while_open (void)
{
  const char *path = test_write_text ("file", "0123456789");
  g_autoptr (WgSource) source = wg_source_open (path, NULL);
  g_autoptr (GError) error = NULL;
  char bytes[4];

  g_assert_true (wg_source_read (source, 2, 4, bytes, NULL));
  g_assert_cmpmem (bytes, 4, "2345", 4);
  test_write_text ("file", "012345");
  g_assert_false (wg_source_read (source, 0, 4, bytes, &error));
  test_assert_contains (error->message, "Reload");
  g_clear_error (&error);
  g_unlink (path);
  g_assert_false (wg_source_read (source, 0, 4, bytes, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/reader/fields-know-their-bytes", test_fields_know_their_bytes);
  g_test_add_func ("/reader/first-failure-sticks", test_first_failure_sticks);
  g_test_add_func ("/reader/file-changes-while-open", test_file_changes_while_open);
  return g_test_run ();
}
