#include "base/wg-locale.h"
#include "shell/wg-application.h"

int
main (int argc, char **argv)
{
  wg_locale_init ();
  gtk_disable_setlocale ();
  g_set_application_name ("Waterglass");

  g_autoptr (WgApplication) application = wg_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
