#include "unreal/levels/ui/wg-layer-switches.h"

#include "shell/wg-settings.h"
#include "shell/window/wg-window-keys.h"

#include <glib/gi18n.h>

static void
name_layers (WgLayerSwitches *self)
{
  guint drawn = ~self->view->hidden & ((1U << STACK_LAYERS) - 1);
  int count = __builtin_popcount (drawn);
  g_autofree char *text =
      count == STACK_LAYERS ? g_strdup (_ ("All Layers"))
      : count == 1
          ? g_strdup_printf (_ ("%s Alone"), wg_layer_get_title (g_bit_nth_lsf (drawn, -1)))
          : g_strdup_printf (_ ("Layers: %d of %d"), count, STACK_LAYERS);

  gtk_menu_button_set_label (self->button, text);
}

/* 1 to 6 switch a layer, and 0 shows them all. */
static gboolean
on_key (gpointer page, guint key)
{
  g_autofree char *action = g_strdup_printf ("win.layer-%u", key - GDK_KEY_1);

  if (key == GDK_KEY_0)
    return gtk_widget_activate_action (page, "win.layer-alone", "i", STACK_LAYERS);
  return key - GDK_KEY_1 < STACK_LAYERS && gtk_widget_activate_action (page, action, NULL);
}

/* "layer-N", "grid-N" and "surface-axes". */
static void
on_switch (GSimpleAction *action, GVariant *state, gpointer data)
{
  WgLayerSwitches *self = data;
  const char *name = g_action_get_name (G_ACTION (action));
  gboolean on = g_variant_get_boolean (state), is_layer = g_str_has_prefix (name, "layer");
  guint *set = is_layer ? &self->view->hidden : &self->view->grids;
  int layer = g_ascii_digit_value (name[strlen (name) - 1]);

  if (layer < 0)
    self->view->axes = on;
  else
    *set = on != is_layer ? *set | 1U << layer : *set & ~(1U << layer);
  g_simple_action_set_state (action, state);
  name_layers (self);
  self->changed (self->page);
}

/* A number beyond the layers shows them all. */
static void
on_alone (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  guint alone = g_variant_get_int32 (parameter);

  for (guint i = 0; i < STACK_LAYERS; i++)
    {
      g_autofree char *name = g_strdup_printf ("layer-%u", i);

      g_action_change_state (g_action_map_lookup_action (((WgLayerSwitches *) self)->actions, name),
                             g_variant_new_boolean (i == alone || alone >= STACK_LAYERS));
    }
}

void
wg_layer_switches_attach (WgLayerSwitches *self)
{
  g_return_if_fail (self != NULL);

  static const GActionEntry actions[] = { { "layer-alone", on_alone, "i" },
                                          { "surface-axes", NULL, NULL, "true", on_switch } };

  g_action_map_add_action_entries (self->actions, actions, G_N_ELEMENTS (actions), self);
  for (int i = 0; i < 2 * STACK_LAYERS; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s-%d", i % 2 ? "grid" : "layer", i / 2);

      g_action_map_add_action_entries (
          self->actions,
          &(GActionEntry){ name, NULL, NULL,
                           i % 2 == 0 || (self->view->grids >> i / 2 & 1) ? "true" : "false",
                           on_switch },
          1, self);
      if (i % 2 == 1)
        wg_settings_remember_actions (self->actions, name, NULL);
    }
  wg_settings_remember_actions (self->actions, "surface-axes", NULL);
  wg_window_keys_add (self->page, on_key, NULL);
}
