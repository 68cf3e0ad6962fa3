#include "packs/ui/wg-pack-settings.h"

#include "shell/wg-settings.h"

static GVariant *
dup_choices (void)
{
  return wg_settings_dup_option (WG_PACK_CHOICES, WG_PACK_CHOICES_TYPE)
             ?: g_variant_ref_sink (g_variant_new ("a{sa{ss}}", NULL));
}

void
wg_pack_settings_apply (WgWorkspace *workspace)
{
  g_return_if_fail (WG_IS_WORKSPACE (workspace));

  g_autoptr (GVariant) choices = dup_choices ();

  wg_selection_set_option (wg_workspace_get_selection (workspace), WG_PACK_CHOICES, choices);
}

char *
wg_pack_settings_dup (const char *root, const char *key)
{
  g_autoptr (GVariant) choices = dup_choices ();

  return wg_pack_choices_dup (choices, root, key);
}

WgTarget
wg_pack_settings_get_target (const char *root, WgTarget otherwise)
{
  g_autoptr (GVariant) choices = dup_choices ();

  return wg_pack_choices_get_target (choices, root, otherwise);
}

void
wg_pack_settings_set (WgWorkspace *workspace, const char *root, const char *key, const char *value)
{
  g_return_if_fail (WG_IS_WORKSPACE (workspace));

  g_autoptr (GVariant) old = dup_choices (),
                       choices = g_variant_ref_sink (wg_pack_choices_with (old, root, key, value));

  wg_settings_set_option (WG_PACK_CHOICES, choices);
  wg_selection_set_option (wg_workspace_get_selection (workspace), WG_PACK_CHOICES, choices);
}
