/* Text files as editors and people really save them give the same result as clean ones. */
#include "support/test-cli.h"
#include "support/test-maps.h"
#include "support/test-sync.h"

typedef struct
{
  const char *file;
  /* What stands between backquotes is a value, whose case and spacing stay as they are. */
  const char *text;
  const char *command;
  const char *sign;  /* in the output, that the file was understood */
  gboolean is_saved; /* by us again, so that a guess at its code page would stick */
} Kind;

static const Kind kinds[] = {
  { "Game/System/Game.ini", "; mine\n[Core.System]\nPaths = ../`Café`/*.utx\n",
    "export @Game/Maps/Map.unr Borrower --as rgba -o -", "rgb\xFF" },
  { "a.ent",
    "{\n\"classname\" \"`light`\"\n\"origin\" \"`1.5 2 3`\"\n\"targetname\" \"`café`\"\n}\n",
    "records @a.ent 0 --csv -", "\"light\",\"café\",\"1.5 2 3\"" },
  { "models/a.obj",
    "# café\nv 0 0 0\nv 1.5 0 0\nv 1.5 1e0 0.25\nv 0 1 -0.5\nvt 0 0\nvt 1 0.5\nf 1/1 2/2 3/1 "
    "4/2\nf 4/2 3/1 2/2 1/1\n",
    "render @worlds/mesh.json --unlit --backend cpu --size 48x32 -o -", "IDAT" },
  { "worlds/a.json",
    "{\n\"Platform\": { \"Shape\": \"circle\", \"Size\": 2.5, \"Collides\": `false` "
    "},\n\"Objects\": [ { \"Type\": \"cone\", \"Color\": \"Red\" },\n"
    "{ \"Type\": \"cube\", \"Position\": { \"X\": 1.5 }, \"Texture\": \"`café`.png\" } ]\n}\n",
    "render @worlds/a.json --unlit --backend cpu --size 48x32 -o -", "IDAT", TRUE },
};

typedef struct
{
  const char *encoding;
  const char *start;
  const char *line_end;
  const char *space;
  gboolean upper_case;
} Form;

static const Form forms[] = {
  { "UTF-8", "", "\n", " " },
  { "UTF-8", "\uFEFF", "\r\n", " " },
  { "UTF-8", "", "\r", " " },
  { "UTF-8", "\n\n", " \t\n\n  ", "\t" },
  { "UTF-8", "", "\n", "   ", TRUE },
  { "WINDOWS-1252", "", "\r\n", " " },
  { "UTF-16LE", "\uFEFF", "\r\n", " " },
  { "UTF-16BE", "\uFEFF", "\n", "\t", TRUE },
  { "UTF-16LE", "", "\r\n", " " },
};

static GBytes *
save_as (const char *clean, const Form *form)
{
  g_autoptr (GString) text = g_string_new (form->start);
  gboolean is_kept = FALSE;
  gsize size;

  for (const char *at = clean; *at != '\0'; at++)
    if (*at == '`')
      is_kept = !is_kept;
    else if (!is_kept && (*at == '\n' || *at == ' '))
      g_string_append (text, *at == '\n' ? form->line_end : form->space);
    else
      g_string_append_c (text, form->upper_case && !is_kept ? g_ascii_toupper (*at) : *at);

  char *saved = g_convert (text->str, -1, form->encoding, "UTF-8", NULL, &size, NULL);
  return g_bytes_new_take (saved, size);
}

static void
test_kind (gconstpointer data)
{
  const Kind *kind = data;
  const TestRun *clean = NULL;

  test_take ("Game/Maps/Map.unr", test_build_borrower ("Lender.Shared"));
  test_take ("Game/Café/Lender.utx", test_build_lender (WG_RGB ('r', 'g', 'b')));
  test_take ("textures/café.png", test_noise_png (4, 4, 1));
  test_write_text (
      "worlds/mesh.json",
      test_json (
          "{'Platform': {'Enabled': false}, 'Objects': [{'Mesh': 'a', 'Texture': 'café'}]}"));
  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      test_take (kind->file, save_as (kind->text, &forms[i]));
      if (kind->is_saved && !g_str_has_prefix (forms[i].encoding, "UTF"))
        {
          test_assert_contains (test_expect (2, test_run_line (NULL, kind->command))->err,
                                "not Unicode");
          continue;
        }

      const TestRun *run = test_expect (0, test_run_line (NULL, kind->command));
      clean = clean ?: run;
      if (!g_bytes_equal (run->out, clean->out))
        g_error ("Form %zu gives another result: %s", i, run->err);
    }
  g_assert_cmpstr (clean->err, ==, "");
  g_assert_nonnull (memmem (g_bytes_get_data (clean->out, NULL), g_bytes_get_size (clean->out),
                            kind->sign, strlen (kind->sign)));
}

static void
test_unknown_keywords (void)
{
  const char *path = test_write_text (
      "a.json", test_json ("{'Platform': {'Shape': 'round'}, 'Objects': [{'Anchor': 'centre'}]}"));
  const TestRun *run = test_expect (0, test_run ("check", path));

  test_assert_contains (run->text, "Shape cannot be “round”, so square is used");
  test_assert_contains (run->text, "Write one of: bottom, center, origin");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *path = g_strconcat ("/as-saved/", strrchr (kinds[i].file, '.') + 1, NULL);

      g_test_add_data_func (path, &kinds[i], test_kind);
    }
  g_test_add_func ("/as-saved/unknown-keywords", test_unknown_keywords);
  return g_test_run ();
}
