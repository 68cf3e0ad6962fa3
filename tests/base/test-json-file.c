#include "base/json/wg-json-tree.h"
#include "support/test-support.h"

static WgJsonValue *
read_text (const char *text, GError **error)
{
  g_autoptr (WgSource) source = test_source (text, strlen (text));

  return wg_json_read_file (source, 1000, error);
}

static void
test_values (void)
{
  static const char *const cases[][2] = {
    { "{\"a\": [1, -2.5, true, null], \"b\": {}}", "{\"a\":[1,-2.5,true,null],\"b\":{}}" },
    { "// \"\n[ /* [[ \" */ \"a // b\" ]\n", "[\"a // b\"]" },
    { "[\"\\ud83d\\ude00\"]", "[\"\\uD83D\\uDE00\"]" },
    { "[\"\\ud83dx\\ude00\\ud83d\\u0041\"]", "[\"\\uFFFDx\\uFFFD\\uFFFDA\"]" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgJsonValue) root = read_text (cases[i][0], NULL);
      g_autofree char *text = wg_json_write (root, TRUE);

      g_assert_cmpstr (text, ==, cases[i][1]);
    }
}

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { "", "Line 1: The file ends" },
    { "{\n\"a\": 1\n\"b\": 2}", "Line 3" },
    { "[\n\"textures\\wall.png\"]", "doubled backslash" },
    { "{}\n\n{}", "Line 3: Text follows" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (read_text (cases[i][0], &error));
      test_assert_contains (error->message, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/json-file/values", test_values);
  g_test_add_func ("/json-file/faults", test_faults);
  return g_test_run ();
}
