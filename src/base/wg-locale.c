#include "config.h"

#include "base/wg-locale.h"

#include "base/wg-path.h"

#include <glib/gi18n.h>
#include <locale.h>

/* Beside the program first, so that a build folder or a moved installation finds its own. */
static char *
find_translations (void)
{
  static const char *const places[] = { "../share/locale", "../../po" };
  g_autofree char *folder = wg_path_dup_program_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    for (const char *const *language = g_get_language_names (); *language != NULL; language++)
      {
        g_autofree char *catalogue = g_build_filename (folder, places[i], *language, "LC_MESSAGES",
                                                       GETTEXT_PACKAGE ".mo", NULL);

        if (g_file_test (catalogue, G_FILE_TEST_EXISTS))
          return g_build_filename (folder, places[i], NULL);
      }
  return g_strdup (WG_LOCALEDIR);
}

void
wg_locale_init (void)
{
  g_autofree char *translations = find_translations ();

  (void) setlocale (LC_ALL, "");
  (void) setlocale (LC_NUMERIC, "C");
  bindtextdomain (GETTEXT_PACKAGE, translations);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

void
wg_locale_use_english (void)
{
  /* In this locale alone, gettext ignores $LANGUAGE. */
  (void) setlocale (LC_MESSAGES, "C");
}
