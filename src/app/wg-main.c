#include "config.h"

#include "app/wg-application.h"

#include <glib/gi18n.h>
#include <locale.h>

int
main (int argc, char **argv)
{
  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, WG_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_application_name ("Waterglass");

  g_autoptr (WgApplication) application = wg_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
