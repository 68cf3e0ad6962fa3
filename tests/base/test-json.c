#include "base/wg-error.h"
#include "base/wg-json-parse.h"
#include "support/test-support.h"

static void
test_values (void)
{
  static const char *const cases[][2] = {
    { "[\"a\\\"[\\\\\"]", "a\"[\\" },
    { "// \"\n[ /* [[ \" */ \"a // b\" ]", "a // b" },
    { "[\"\\ud83d\\ude00\"]", "😀" },
    { "[\"\\ud83dx\\ude00\\ud83d\\u0041\"]", "\uFFFDx\uFFFD\uFFFDA" },
    { "[\"a\\u0000b\"]", "a␀b" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (JsonNode) root = wg_json_parse (cases[i][0], &error);

      g_assert_no_error (error);
      g_assert_cmpstr (json_array_get_string_element (json_node_get_array (root), 0), ==, cases[i][1]);
    }
}

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { "", "line 1" },
    { "{\n\"a\": 1\n\"b\": 2}", "near line 2" },
    { "[\n\"textures\\wall.png\"]", "line 2: a backslash" },
    { "[\"\\u12\"]", "backslash" },
    { "{\n\n'a': 1}", "line 3: text and names must be in straight double quotes" },
    { "[\n\"a]\n", "line 2: the text that starts there" },
    { "[] /* [", "line 1" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (wg_json_parse (cases[i][0], &error));
      test_assert_contains (error->message, cases[i][1]);
    }
}

static void
test_nesting_cannot_hide (void)
{
  static const char *const starts[] = { "", "/* \" */", "// \"\n", "[\"\\\\\"," };
  g_autofree char *brackets = g_strnfill (1000000, '[');

  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    {
      g_autofree char *text = g_strconcat (starts[i], brackets, NULL);
      g_autoptr (GError) error = NULL;

      g_assert_null (wg_json_parse (text, &error));
      g_assert_error (error, WG_ERROR, WG_ERROR_LIMIT);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/json/values", test_values);
  g_test_add_func ("/json/faults", test_faults);
  g_test_add_func ("/json/nesting-cannot-hide", test_nesting_cannot_hide);
  return g_test_run ();
}
