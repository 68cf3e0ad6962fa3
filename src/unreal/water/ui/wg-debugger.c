#include "unreal/water/ui/wg-debugger.h"

#include "shell/wg-settings.h"

#include <glib/gi18n.h>

#define POLL_MILLISECONDS 100
#define EDITED_KEPT 4

struct _WgDebugger
{
  GObject parent_instance;
  WgWorkspace *workspace;
  GtkWidget *widget;
  WgClock *clock;
  WgPlayback *playback;
  GPtrArray *edited; /* earlier playbacks with edits, the latest first */
  WgSimComparison *comparison;
  WgSimScene scene;
  guint8 brush;
  gboolean was_playing; /* when its page was last hidden */
  guint poll;
};

G_DEFINE_FINAL_TYPE (WgDebugger, wg_debugger, G_TYPE_OBJECT)

static guint opened_signal, changed_signal;

static gboolean
is_seeking (WgDebugger *self)
{
  return wg_playback_is_busy (self->playback) && !wg_clock_is_playing (self->clock);
}

static gboolean
poll_progress (gpointer data)
{
  WgDebugger *self = data;

  wg_clock_set_progress (self->clock, wg_playback_get_progress (self->playback));
  if (is_seeking (self))
    return G_SOURCE_CONTINUE;
  self->poll = 0;
  return G_SOURCE_REMOVE;
}

/* During a seek the clock is left alone, so that the slider stays where the user has put it. */
static void
tell_clock (WgDebugger *self)
{
  const WgPlaybackState *state = wg_playback_get_state (self->playback);

  if (is_seeking (self) && self->poll == 0)
    self->poll = g_timeout_add (POLL_MILLISECONDS, poll_progress, self);
  if (state->frame == NULL || is_seeking (self))
    return;

  g_autofree char *schedule = wg_schedule_describe (&state->schedule);
  g_autofree char *start =
      state->first_step > 0
          ? g_strdup_printf (_ ("The timeline starts from a saved state, at step %u."),
                             state->first_step)
          : NULL;
  g_autofree char *note =
      g_strjoin (" ", schedule, wg_playback_get_rules (self->playback), start, NULL);
  wg_clock_set_note (self->clock, note);
  wg_clock_set_step (self->clock, state->frame->step, state->first_step);
}

static void
changed (WgDebugger *self)
{
  if (self->playback != NULL)
    tell_clock (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
opened (WgDebugger *self)
{
  const WgSim *sim = self->scene.frame->sim;

  wg_clock_set_length (self->clock, sim->kind == WG_SIM_ANIMATION ? 4 * sim->spec->film->len
                                                                  : WG_CLOCK_USUAL_LENGTH);
  g_signal_emit (self, opened_signal, 0);
}

static void
drop_comparison (WgDebugger *self)
{
  if (self->comparison != NULL && self->scene.pinned.panel >= WG_PANEL_DIFFERENCE)
    self->scene.pinned.panel = self->comparison->first->stage;
  memset (self->scene.difference, 0, sizeof self->scene.difference);
  g_clear_pointer (&self->comparison, wg_sim_comparison_free);
}

/* A comparison holds for one step, so any use of the clock drops it. */
static void
follow_clock (WgDebugger *self)
{
  drop_comparison (self);
  changed (self);
}

void
wg_debugger_set_playing (WgDebugger *self, gboolean playing)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  if (wg_clock_is_playing (self->clock) == (playing != FALSE))
    follow_clock (self);
  else
    wg_clock_set_playing (self->clock, playing);
}

void
wg_debugger_seek (WgDebugger *self, guint step)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  wg_playback_seek (self->playback, MIN (step, WG_MAX_SIM_STEP));
  wg_debugger_set_playing (self, FALSE);
}

void
wg_debugger_pin (WgDebugger *self, WgSpot spot)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  int x = -1, y = -1;
  gboolean is_cell = spot.panel >= 0 && spot.panel < WG_N_STAGES && wg_stage_is_plane (spot.panel);

  self->scene.pinned = spot;
  if (is_cell || spot.panel == WG_STAGE_RESULT)
    wg_playback_watch (self->playback, spot.panel, spot.x, spot.y);
  else
    {
      wg_sim_scene_find_pixel (&self->scene, spot, &x, &y);
      wg_playback_watch (self->playback, WG_STAGE_RESULT, x, y);
    }
  changed (self);
}

void
wg_debugger_edit (WgDebugger *self, WgSimEdit change)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  if (change.kind == WG_EDIT_ADD)
    change.type = self->brush;
  drop_comparison (self);
  wg_playback_edit (self->playback, &change);
  changed (self);
}

void
wg_debugger_choose_slot (WgDebugger *self, guint32 id)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  g_autoptr (GArray) rows =
      self->scene.frame != NULL ? wg_sim_frame_list_slots (self->scene.frame) : NULL;

  self->scene.chosen_slot = id;
  for (guint i = 0; rows != NULL && id != 0 && i < rows->len; i++)
    {
      const WgSlotRow *row = &g_array_index (rows, WgSlotRow, i);

      if (row->id == id)
        wg_selection_select_bytes (wg_workspace_get_selection (self->workspace),
                                   row->location.source != NULL ? &row->location : NULL);
    }
  changed (self);
}

/* The other way: a byte of a stored drop chooses that drop. */
static void
follow_place (WgDebugger *self)
{
  const WgLocation *bytes =
      &wg_selection_get_place (wg_workspace_get_selection (self->workspace))->bytes;
  g_autoptr (GArray) rows = self->scene.frame != NULL && bytes->source != NULL
                                ? wg_sim_frame_list_slots (self->scene.frame)
                                : NULL;

  for (guint i = 0; rows != NULL && i < rows->len; i++)
    {
      const WgSlotRow *row = &g_array_index (rows, WgSlotRow, i);

      if (wg_location_contains (&row->location, bytes->source, bytes->offset + bytes->size - 1) &&
          row->id != self->scene.chosen_slot)
        {
          self->scene.chosen_slot = row->id;
          changed (self);
        }
    }
}

void
wg_debugger_set_brush (WgDebugger *self, guint8 type)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  self->brush = type;
}

void
wg_debugger_show_comparison (WgDebugger *self, WgSimComparison *comparison)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  const WgDifference *first = comparison->first;

  wg_debugger_seek (self, first != NULL ? first->step : comparison->last_step);
  self->comparison = comparison;
  if (first != NULL && first->ours != NULL)
    {
      memcpy (self->scene.difference, (WgImage *[]){ first->ours, first->theirs, first->mask },
              sizeof self->scene.difference);
      wg_debugger_pin (self, (WgSpot){ WG_PANEL_DIFFERENCE, first->stage_x, first->stage_y });
    }
  changed (self);
}

static void
on_advanced (WgDebugger *self, double seconds)
{
  wg_playback_advance (self->playback, seconds);
}

static void
on_stepped (WgDebugger *self, int steps)
{
  wg_playback_step (self->playback, steps);
  follow_clock (self);
}

/* A stage's name, or "all". */
static void
on_stage (GSimpleAction *action, GVariant *state, gpointer data)
{
  WgDebugger *self = data;

  self->scene.stage = 0;
  while (self->scene.stage < WG_ALL_STAGES &&
         !g_str_equal (wg_stage_get_name (self->scene.stage), g_variant_get_string (state, NULL)))
    self->scene.stage++;
  g_simple_action_set_state (action,
                             g_variant_new_string (self->scene.stage < WG_ALL_STAGES
                                                       ? wg_stage_get_name (self->scene.stage)
                                                       : "all"));
  drop_comparison (self);
  changed (self);
}

static void
on_switch (GSimpleAction *action, GVariant *state, gpointer data)
{
  WgSimScene *scene = &WG_DEBUGGER (data)->scene;

  *(wg_action_is_named (action, "relief")    ? &scene->relief
    : wg_action_is_named (action, "markers") ? &scene->markers
                                             : &scene->beside_result) =
      g_variant_get_boolean (state);
  g_simple_action_set_state (action, state);
  changed (data);
}

static void
on_test_pattern (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgDebugger *self = data;

  wg_debugger_edit (self, (WgSimEdit){ WG_EDIT_SOURCE });
  if (self->scene.frame != NULL && !wg_sim_runs (self->scene.frame->sim) &&
      wg_clock_may_autoplay (self->clock))
    wg_debugger_set_playing (self, TRUE);
  else if (!wg_clock_is_playing (self->clock))
    wg_playback_step (self->playback, 1);
}

static void
on_reset (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgDebugger *self = data;

  wg_playback_reset (self->playback);
  /* The same step without the edits, to show what they did. Step 0 is only a blank. */
  if (self->scene.frame != NULL)
    wg_playback_seek (self->playback, self->scene.frame->step);
  self->scene.chosen_slot = 0;
  wg_debugger_set_playing (self, wg_clock_is_playing (self->clock));
  if (self->scene.frame != NULL)
    opened (self);
}

static void
on_restore_edits (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgDebugger *self = data;

  drop_comparison (self);
  wg_playback_restore_edits (self->playback);
  changed (self);
}

static void
on_close_comparison (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_debugger_set_playing (self, FALSE);
}

static void
follow_playback (WgDebugger *self)
{
  gboolean is_first = self->scene.frame == NULL;

  self->scene.frame = wg_playback_get_state (self->playback)->frame;
  if (self->scene.frame == NULL ||
      (is_first && !wg_sim_runs (self->scene.frame->sim) && !self->scene.frame->sim->frozen))
    wg_debugger_set_playing (self, FALSE);
  if (self->scene.frame != NULL && is_first)
    opened (self);
  changed (self);
}

static void
on_failed (WgDebugger *self, const char *message)
{
  wg_workspace_say (self->workspace, "%s", message);
}

static void
close_playback (WgDebugger *self)
{
  drop_comparison (self);
  self->scene.frame = NULL;
  if (self->playback == NULL)
    return;
  g_signal_handlers_disconnect_by_data (self->playback, self);
  wg_playback_stop (self->playback);
  /* Looking at another texture must not cost the user their edits. */
  if (wg_playback_get_state (self->playback)->n_edits > 0 ||
      wg_playback_get_state (self->playback)->first_step > 0)
    g_ptr_array_insert (self->edited, 0, g_object_ref (self->playback));
  g_ptr_array_set_size (self->edited, MIN (self->edited->len, EDITED_KEPT));
  g_clear_object (&self->playback);
}

static void
forget_edited (WgDebugger *self)
{
  g_ptr_array_set_size (self->edited, 0);
}

static WgPlayback *
take_edited (WgDebugger *self, WgObjectNode *node)
{
  for (guint i = 0; i < self->edited->len; i++)
    if (wg_playback_get_node (self->edited->pdata[i]) == WG_NODE (node))
      return g_ptr_array_steal_index (self->edited, i);
  return NULL;
}

/* Returns whether it takes up where an earlier visit left off. */
static gboolean
open_playback (WgDebugger *self, WgObjectNode *node, gboolean is_new)
{
  guint step = self->scene.frame != NULL ? self->scene.frame->step : 0;
  WgPlayback *edited = take_edited (self, node);

  if (!is_new && self->playback != NULL && wg_playback_get_state (self->playback)->n_edits > 0)
    wg_workspace_say (self->workspace, "%s", _ ("The texture was read again, without your edits."));
  close_playback (self);
  self->playback = edited ?: wg_playback_new (node);
  g_signal_connect_swapped (self->playback, "changed", G_CALLBACK (follow_playback), self);
  g_signal_connect_swapped (self->playback, "failed", G_CALLBACK (on_failed), self);
  if (is_new)
    self->scene.chosen_slot = 0;
  else
    wg_playback_seek (self->playback, step);
  wg_debugger_pin (self, is_new ? WG_NO_SPOT : self->scene.pinned);
  return edited != NULL;
}

void
wg_debugger_enter (WgDebugger *self, WgObjectNode *node, gboolean is_new)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  gboolean is_procedural =
      wg_inspection_get_timeline (
          wg_selection_get_inspection (wg_workspace_get_selection (self->workspace)))
          ->is_computed;

  wg_clock_enter (self->clock);

  gboolean resumes =
      (self->playback == NULL || wg_playback_get_node (self->playback) != WG_NODE (node)) &&
      open_playback (self, node, is_new);
  if (is_new && !resumes && !wg_clock_may_autoplay (self->clock) && is_procedural)
    wg_playback_seek_still (self->playback);
  wg_debugger_set_playing (self, is_new ? !resumes && wg_clock_may_autoplay (self->clock)
                                        : self->was_playing);
}

void
wg_debugger_leave (WgDebugger *self)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  if (self->playback != NULL)
    wg_playback_give_up_seeking (self->playback);
  self->was_playing = wg_clock_is_playing (self->clock);
  wg_debugger_set_playing (self, FALSE);
  wg_clock_leave (self->clock);
}

WgWorkspace *
wg_debugger_get_workspace (WgDebugger *self)
{
  g_return_val_if_fail (WG_IS_DEBUGGER (self), NULL);

  return self->workspace;
}

WgPlayback *
wg_debugger_get_playback (WgDebugger *self)
{
  g_return_val_if_fail (WG_IS_DEBUGGER (self), NULL);

  return self->playback;
}

const WgSimScene *
wg_debugger_get_scene (WgDebugger *self)
{
  g_return_val_if_fail (WG_IS_DEBUGGER (self), NULL);

  return &self->scene;
}

gboolean
wg_debugger_is_playing (WgDebugger *self)
{
  g_return_val_if_fail (WG_IS_DEBUGGER (self), FALSE);

  return wg_clock_is_playing (self->clock);
}

const WgSimComparison *
wg_debugger_get_comparison (WgDebugger *self)
{
  g_return_val_if_fail (WG_IS_DEBUGGER (self), NULL);

  return self->comparison;
}

WgDebugger *
wg_debugger_new (WgWorkspace *workspace, GtkWidget *widget)
{
  static const GActionEntry actions[] = {
    { "stage", NULL, "s", "'result'", on_stage },
    { "beside-result", NULL, NULL, "false", on_switch },
    { "relief", NULL, NULL, "false", on_switch },
    { "markers", NULL, NULL, "false", on_switch },
    { "tool", NULL, "s", "'explain'" },
    { "test-pattern", on_test_pattern },
    { "reset", on_reset },
    { "restore-edits", on_restore_edits },
    { "close-comparison", on_close_comparison },
  };
  WgDebugger *self = g_object_new (WG_TYPE_DEBUGGER, NULL);

  self->workspace = workspace;
  self->widget = widget;
  self->clock = wg_clock_new (workspace, widget);
  wg_clock_set_needed (self->clock, TRUE);
  g_object_connect (self->clock, "swapped-object-signal::advanced", on_advanced, self,
                    "swapped-object-signal::stepped", on_stepped, self,
                    "swapped-object-signal::sought", wg_debugger_seek, self,
                    "swapped-object-signal::notify::playing", follow_clock, self, NULL);

  GActionMap *map = wg_clock_get_actions (self->clock);
  g_action_map_add_action_entries (map, actions, G_N_ELEMENTS (actions), self);
  wg_settings_remember_actions (map, "beside-result", "relief", "markers", NULL);
  g_signal_connect_object (wg_workspace_get_selection (workspace), "place-changed",
                           G_CALLBACK (follow_place), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (wg_workspace_get_selection (workspace), "document-changed",
                           G_CALLBACK (forget_edited), self, G_CONNECT_SWAPPED);
  return self;
}

WgClock *
wg_debugger_get_clock (WgDebugger *self)
{
  g_return_val_if_fail (WG_IS_DEBUGGER (self), NULL);

  return self->clock;
}

GtkWidget *
wg_debugger_get_widget (WgDebugger *self)
{
  g_return_val_if_fail (WG_IS_DEBUGGER (self), NULL);

  return self->widget;
}

static void
wg_debugger_dispose (GObject *object)
{
  close_playback (WG_DEBUGGER (object));
  g_clear_pointer (&WG_DEBUGGER (object)->edited, g_ptr_array_unref);
  g_clear_handle_id (&WG_DEBUGGER (object)->poll, g_source_remove);
  g_clear_object (&WG_DEBUGGER (object)->clock);
  G_OBJECT_CLASS (wg_debugger_parent_class)->dispose (object);
}

static void
wg_debugger_class_init (WgDebuggerClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_debugger_dispose;
  opened_signal = g_signal_new ("opened", WG_TYPE_DEBUGGER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
  changed_signal = g_signal_new ("changed", WG_TYPE_DEBUGGER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
wg_debugger_init (WgDebugger *self)
{
  self->scene.pinned = WG_NO_SPOT;
  self->edited = g_ptr_array_new_with_free_func (g_object_unref);
}
