#include "base/wg-locale.h"
#include "shell/wg-application.h"
#include "subjects/ui/wg-subjects-ui.h"
#include "subjects/wg-subjects.h"

int
main (int argc, char **argv)
{
  wg_locale_init ();
  gtk_disable_setlocale ();
  g_set_application_name ("Waterglass");
  wg_subjects_register ();
  wg_subjects_register_ui ();

  g_autoptr (WgApplication) application = wg_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
