#include "packs/ui/wg-action-button.h"

void
wg_action_button_set (GtkButton *button, const char *label, const char *detailed)
{
  g_return_if_fail (GTK_IS_BUTTON (button) && label != NULL && detailed != NULL);

  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  /* GTK warns whenever a name meets a target of the wrong type, even for a moment. */
  g_action_parse_detailed_name (detailed, &name, &target, NULL);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), NULL);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), name);
  gtk_button_set_label (button, label);
}
