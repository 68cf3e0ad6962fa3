/* Text whose characters know their bytes, in each encoding that people save it in. */
#include "core/text/wg-text-content.h"
#include "support/test-support.h"

#define TEXT "first é\r\nthen É (x)\rlast\n"

static WgTextContent *
read_file (const void *data, gsize size)
{
  g_autoptr (WgSource) source = test_source (data, size);
  WgLocation whole = wg_source_get_whole (source);

  return wg_text_content_read_file (&whole, NULL);
}

static void
test_encodings (void)
{
  static const struct
  {
    const char *encoding, *mark;
    guint offset, size; /* of "É (" */
  } cases[] = {
    { "UTF-8", "", 15, 4 },    { "UTF-8", "\uFEFF", 18, 4 },    { "CP1252", "", 14, 3 },
    { "UTF-16LE", "", 28, 6 }, { "UTF-16BE", "\uFEFF", 30, 6 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      gsize size, start, end;
      g_autofree char *marked = g_strconcat (cases[i].mark, TEXT, NULL),
                      *stored =
                          g_convert (marked, -1, cases[i].encoding, "UTF-8", NULL, &size, NULL);
      g_autoptr (WgTextContent) content = read_file (stored, size);
      g_autoptr (WgAddress) owner = wg_address_new ("a.ini", NULL);
      g_autoptr (GPtrArray) matches = wg_relations_new ();
      WgLocation place = wg_text_content_locate (content, 15, 19);

      g_assert_cmpstr (content->text, ==, TEXT);
      g_assert_cmpuint (place.offset, ==, cases[i].offset);
      g_assert_cmpuint (place.size, ==, cases[i].size);
      g_assert_true (wg_text_content_find_bytes (content, &place, &start, &end));
      g_assert_cmpuint (start, ==, 15);
      g_assert_cmpuint (end, ==, 19);
      g_assert_false (wg_text_content_find_bytes (
          content, &(WgLocation){ place.source, size - 1, 2 }, &start, &end));

      wg_text_content_search (content, "é (", "a", owner, matches);
      wg_text_content_search (content, "LAST", "a", owner, matches);
      g_assert_cmpuint (matches->len, ==, 2);

      const WgRelation *match = matches->pdata[0];
      g_assert_cmpstr (match->title, ==, "a:2");
      g_assert_cmpstr (match->subtitle, ==, "then É (x)");
      g_assert_cmpuint (match->address->offset, ==, place.offset);
      g_assert_cmpuint (match->address->size, ==, place.size);
      g_assert_cmpstr (((WgRelation *) matches->pdata[1])->title, ==, "a:3");
    }
}

static void
test_limits (void)
{
  g_autofree char *line = g_strnfill (WG_MAX_SHOWN_LINE_BYTES + 9, 'a'),
                  *lines = g_strnfill (WG_MAX_SHOWN_TEXT_BYTES + 9, '\n');
  g_autoptr (WgAddress) owner = wg_address_new ("a.ini", NULL);
  g_autoptr (GPtrArray) matches = wg_relations_new ();

  for (gsize i = 0; i <= WG_MAX_TEXT_MATCHES; i++)
    lines[2 * i] = 'a';

  g_autoptr (WgTextContent) wide = wg_text_content_new (line), tall = wg_text_content_new (lines);
  g_assert_cmpuint (wg_text_content_measure_shown (wide), ==, WG_MAX_SHOWN_LINE_BYTES);
  g_assert_cmpuint (wg_text_content_measure_shown (tall), ==, WG_MAX_SHOWN_TEXT_BYTES);
  wg_text_content_search (tall, "a", "a", owner, matches);
  g_assert_cmpuint (matches->len, ==, WG_MAX_TEXT_MATCHES);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/text-content/encodings", test_encodings);
  g_test_add_func ("/text-content/limits", test_limits);
  return g_test_run ();
}
