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

/* The parameter is a slot's id, and whether it is to run. */
static void
on_switch_slot (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  int id;
  gboolean on;

  g_variant_get (parameter, "(ib)", &id, &on);
  wg_debugger_edit (self, (WgSimEdit){ WG_EDIT_SWITCH, .id = id, .off = !on });
}

/* The name is the engine's for a property, or "Seed". */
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

/* Returns whether there was an input that the texture could not use. */
static gboolean
fill_inputs (WgDebugger *debugger, const WgSimFrame *frame)
{
  const WgSim *sim = frame->sim;
  gboolean lacks_source =
      wg_sim_kind_has_input (sim->kind, WG_SIM_SOURCE) && sim->reads[WG_SIM_SOURCE] == NULL;
  gboolean lacks_glass =
      wg_sim_kind_has_input (sim->kind, WG_SIM_GLASS) && sim->reads[WG_SIM_GLASS] == NULL;

  if (lacks_source)
    wg_debugger_edit (debugger, (WgSimEdit){ WG_EDIT_SOURCE });
  if (lacks_glass)
    wg_debugger_edit (debugger, (WgSimEdit){ WG_EDIT_GLASS });
  if (lacks_source || lacks_glass)
    return TRUE;
  if (!wg_sim_state_misses_input (frame->state))
    return FALSE;
  wg_debugger_edit (debugger, (WgSimEdit){ WG_EDIT_FILL_INPUTS });
  return TRUE;
}

/* The pattern takes the place of whatever is lacking, or else of the source. */
static void
on_test_pattern (GSimpleAction *action, GVariant *parameter, gpointer debugger)
{
  const WgSimScene *scene = wg_debugger_get_scene (debugger);
  WgClock *clock = wg_debugger_get_clock (debugger);

  if (scene->frame == NULL)
    return;
  if (wg_action_is_named (action, "glass-pattern"))
    wg_debugger_edit (debugger, (WgSimEdit){ WG_EDIT_GLASS });
  else if (!fill_inputs (debugger, scene->frame))
    wg_debugger_edit (debugger, (WgSimEdit){ WG_EDIT_SOURCE });
  if (!wg_sim_runs (scene->frame->sim) && wg_clock_may_autoplay (clock) && !scene->is_comparing)
    wg_clock_set_playing (clock, TRUE);
  else if (!wg_clock_is_playing (clock))
    wg_playback_step (wg_debugger_get_playback (debugger), 1);
}

static void
on_reset (GSimpleAction *action, GVariant *parameter, gpointer debugger)
{
  wg_debugger_reset (debugger);
}

static void
on_restore_edits (GSimpleAction *action, GVariant *parameter, gpointer debugger)
{
  wg_playback_ask (wg_debugger_get_playback (debugger), (WgSimRequest){ WG_SIM_REQUEST_RESTORE });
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
    { "tool", NULL, "s", "'explain'" },
    { "test-pattern", on_test_pattern },
    { "glass-pattern", on_test_pattern },
    { "reset", on_reset },
    { "restore-edits", on_restore_edits },
  };

  g_return_if_fail (G_IS_ACTION_MAP (actions) && WG_IS_DEBUGGER (debugger));

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), debugger);
}
