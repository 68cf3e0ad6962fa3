#include "unreal/water/ui/wg-sim-edits.h"

static void
on_point (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgDebugger *self = data;
  int x, y;

  g_variant_get (parameter, "(ii)", &x, &y);
  if (wg_action_is_named (action, "explain"))
    {
      wg_debugger_pin (self, (WgSpot){ WG_STAGE_RESULT, x, y });
      return;
    }
  wg_debugger_edit (
      self, (WgSimEdit){ wg_action_is_named (action, "ripple") ? WG_EDIT_RIPPLE : WG_EDIT_ADD,
                         .x = x, .y = y });
  /* The picture shows an edit from the next step on. */
  if (!wg_debugger_is_playing (self))
    wg_playback_step (wg_debugger_get_playback (self), 1);
}

static void
on_slot (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgDebugger *self = data;

  if (wg_action_is_named (action, "all-slots-on"))
    wg_debugger_edit (self, (WgSimEdit){ WG_EDIT_SWITCH });
  else if (wg_debugger_get_scene (self)->chosen_slot != 0)
    wg_debugger_edit (
        self, (WgSimEdit){ wg_action_is_named (action, "solo-slot") ? WG_EDIT_SOLO : WG_EDIT_ERASE,
                           .id = wg_debugger_get_scene (self)->chosen_slot });
}

/* A slot's id, and whether it is to run. */
static void
on_switch_slot (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  int id;
  gboolean on;

  g_variant_get (parameter, "(ib)", &id, &on);
  wg_debugger_edit (self, (WgSimEdit){ WG_EDIT_SWITCH, .id = id, .off = !on });
}

/* A property by the engine's name, or "Seed". */
static void
on_set (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *name;
  double value;

  g_variant_get (parameter, "(&sd)", &name, &value);
  if (g_ascii_strcasecmp (name, "Seed") == 0)
    wg_debugger_edit (self, (WgSimEdit){ WG_EDIT_SEED, .seed = value >= 0 && value <= G_MAXUINT32
                                                                   ? (guint32) value
                                                                   : 0 });
  else if (wg_sim_property_find (name) != WG_SIM_NONE)
    wg_debugger_edit (self, (WgSimEdit){ WG_EDIT_PROPERTY, .property = wg_sim_property_find (name),
                                         .value = value });
}

void
wg_sim_edits_add_actions (GActionMap *actions, WgDebugger *debugger)
{
  static const GActionEntry entries[] = {
    { "ripple", on_point, "(ii)" },
    { "add-slot", on_point, "(ii)" },
    { "explain", on_point, "(ii)" },
    { "solo-slot", on_slot },
    { "delete-slot", on_slot },
    { "all-slots-on", on_slot },
    { "switch-slot", on_switch_slot, "(ib)" },
    { "set-property", on_set, "(sd)" },
  };

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), debugger);
}
