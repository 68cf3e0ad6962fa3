/* A path need not be UTF-8, so every text is escaped as in a URI. */
#include "unreal/textures/wg-pack-choices.h"

static GVariant *
dup_game_choices (GVariant *choices, const char *escaped_root)
{
  return choices != NULL ? g_variant_lookup_value (choices, escaped_root, G_VARIANT_TYPE ("a{ss}"))
                         : NULL;
}

char *
wg_pack_choices_dup (GVariant *choices, const char *root, const char *key)
{
  g_return_val_if_fail (root != NULL && key != NULL, NULL);

  g_autofree char *escaped = g_uri_escape_string (root, "/ ", TRUE);
  g_autoptr (GVariant) own = dup_game_choices (choices, escaped);
  const char *value;

  return own != NULL && g_variant_lookup (own, key, "&s", &value)
             ? g_uri_unescape_string (value, NULL)
             : NULL;
}

WgTarget
wg_pack_choices_get_target (GVariant *choices, const char *root, WgTarget otherwise)
{
  g_autofree char *name = wg_pack_choices_dup (choices, root, WG_CHOICE_TARGET);

  for (WgTarget target = 0; target < WG_N_TARGETS; target++)
    if (g_strcmp0 (name, wg_target_get_name (target)) == 0)
      return target;
  return otherwise;
}

/* Returns a floating copy of `map`, which may be NULL. `value` may be floating, or NULL. */
static GVariant *
replace_entry (GVariant *map, const GVariantType *type, const char *key, GVariant *value)
{
  GVariantBuilder builder;

  g_variant_builder_init (&builder, type);
  for (gsize i = 0; map != NULL && i < g_variant_n_children (map); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (map, i),
                           name = g_variant_get_child_value (entry, 0);

      if (!g_str_equal (g_variant_get_string (name, NULL), key))
        g_variant_builder_add_value (&builder, entry);
    }
  if (value != NULL)
    g_variant_builder_add_value (&builder,
                                 g_variant_new_dict_entry (g_variant_new_string (key), value));
  return g_variant_builder_end (&builder);
}

GVariant *
wg_pack_choices_with (GVariant *choices, const char *root, const char *key, const char *value)
{
  g_return_val_if_fail (root != NULL && key != NULL, NULL);

  g_autofree char *escaped = g_uri_escape_string (root, "/ ", TRUE);
  g_autoptr (GVariant) own = dup_game_choices (choices, escaped);
  GVariant *text =
      value != NULL ? g_variant_new_take_string (g_uri_escape_string (value, "/ ", TRUE)) : NULL;

  return replace_entry (choices, WG_PACK_CHOICES_TYPE, escaped,
                        replace_entry (own, G_VARIANT_TYPE ("a{ss}"), key, text));
}
