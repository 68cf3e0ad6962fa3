#include "config.h"

#include "base/wg-locale.h"

#include <libintl.h>
#include <locale.h>

void
wg_locale_init (void)
{
  (void) setlocale (LC_ALL, "");
  (void) setlocale (LC_NUMERIC, "C");
  bindtextdomain (GETTEXT_PACKAGE, WG_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
