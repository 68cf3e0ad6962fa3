#include "unreal/water/ui/wg-sim-menus.h"

#include "shell/wg-settings.h"

#include <glib/gi18n.h>

/* The state is a stage's name, or "all". */
static void
on_stage (GSimpleAction *action, GVariant *state, gpointer debugger)
{
  int stage = 0;

  while (stage < WG_ALL_STAGES &&
         !g_str_equal (wg_stage_get_name (stage), g_variant_get_string (state, NULL)))
    stage++;
  wg_debugger_get_scene (debugger)->stage = stage;
  g_simple_action_set_state (
      action, g_variant_new_string (stage < WG_ALL_STAGES ? wg_stage_get_name (stage) : "all"));
  wg_debugger_refresh (debugger);
}

static void
on_switch (GSimpleAction *action, GVariant *state, gpointer debugger)
{
  WgSimScene *scene = wg_debugger_get_scene (debugger);

  *(wg_action_is_named (action, "relief")    ? &scene->relief
    : wg_action_is_named (action, "markers") ? &scene->markers
                                             : &scene->beside_result) =
      g_variant_get_boolean (state);
  g_simple_action_set_state (action, state);
  wg_debugger_refresh (debugger);
}

static void
on_engine (GSimpleAction *action, GVariant *state, gpointer debugger)
{
  WgEngine engine;

  if (wg_engine_find (g_variant_get_string (state, NULL), &engine))
    wg_debugger_set_engine (debugger, engine);
}

/* The state follows the simulation, since a saved state or another game changes the build too. */
static void
follow_engine (GSimpleAction *action, GParamSpec *spec, WgDebugger *debugger)
{
  g_autofree char *name = NULL;

  g_object_get (debugger, "engine", &name, NULL);
  g_simple_action_set_state (action, g_variant_new_string (name));
}

void
wg_sim_menus_add_actions (GActionMap *actions, WgDebugger *debugger)
{
  static const GActionEntry entries[] = {
    { "stage", NULL, "s", "'result'", on_stage },
    { "beside-result", NULL, NULL, "false", on_switch },
    { "relief", NULL, NULL, "false", on_switch },
    { "markers", NULL, NULL, "false", on_switch },
    { "engine", NULL, "s", "'ut436'", on_engine },
  };

  g_return_if_fail (G_IS_ACTION_MAP (actions) && WG_IS_DEBUGGER (debugger));

  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), debugger);
  wg_settings_remember_actions (actions, "beside-result", "relief", "markers", NULL);
  g_signal_connect_object (debugger, "notify::engine", G_CALLBACK (follow_engine),
                           g_action_map_lookup_action (actions, "engine"), G_CONNECT_SWAPPED);
}

static void
append (GMenu *menu, const char *label, const char *action, const char *target)
{
  g_autofree char *detailed = g_strconcat (action, "::", target, NULL);

  g_menu_append (menu, label, detailed);
}

static void
fill_stage_menu (GtkMenuButton *button, gpointer debugger)
{
  const WgSimScene *scene = wg_debugger_get_scene (debugger);
  const WgSimFrame *frame = scene->frame;
  g_autoptr (GMenu) menu = g_menu_new (), stages = g_menu_new (), switches = g_menu_new ();

  for (guint i = 0; frame != NULL && i < frame->n_stages; i++)
    if (!scene->is_comparing || wg_stage_can_be_compared (frame->stages[i]))
      append (stages, wg_stage_get_title (frame->stages[i]), "win.stage",
              wg_stage_get_name (frame->stages[i]));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (stages));
  if (!scene->is_comparing)
    {
      append (stages, _ ("All Side by Side"), "win.stage", "all");
      g_menu_append (switches, _ ("Keep the Result Beside It"), "win.beside-result");
      if (frame != NULL && wg_sim_frame_has_stage (frame, WG_STAGE_PLANE_A))
        g_menu_append (switches, _ ("Shade the Planes as a Relief"), "win.relief");
      g_menu_append_section (menu, NULL, G_MENU_MODEL (switches));
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
fill_engine_menu (GtkMenuButton *button, gpointer debugger)
{
  const WgPlaybackState *state = wg_playback_get_state (wg_debugger_get_playback (debugger));
  g_autoptr (GMenu) menu = g_menu_new (), own = g_menu_new (), others = g_menu_new ();

  for (WgEngine engine = 0; engine < WG_N_ENGINES; engine++)
    {
      gboolean is_recognised = state->library.file != NULL && state->library.engine == engine;
      g_autofree char *label = g_strdup_printf (is_recognised ? _ ("%s (This Game)") : "%s",
                                                wg_engine_get_title (engine));

      append (own, label, "win.engine", wg_engine_get_name (engine));
      if (state->frame != NULL && state->frame->state->engine != engine)
        append (others, label, "win.compare-engine", wg_engine_get_name (engine));
    }
  g_menu_append_section (menu,
                         state->library.file != NULL ? _ ("Follow the Rules Of")
                                                     : _ ("This Game’s Build Is Unknown"),
                         G_MENU_MODEL (own));
  g_menu_append_section (menu, _ ("Compare Side by Side With"), G_MENU_MODEL (others));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
wg_sim_menus_attach (GtkMenuButton *stage_button,
                     GtkMenuButton *engine_button,
                     WgDebugger *debugger)
{
  g_return_if_fail (WG_IS_DEBUGGER (debugger));

  gtk_menu_button_set_create_popup_func (stage_button, fill_stage_menu, debugger, NULL);
  gtk_menu_button_set_create_popup_func (engine_button, fill_engine_menu, debugger, NULL);
}
