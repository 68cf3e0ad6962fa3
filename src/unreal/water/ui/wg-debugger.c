#include "unreal/water/ui/wg-debugger.h"

#include "unreal/water/ui/wg-sim-clock.h"

#include <glib/gi18n.h>

/* Looking at another texture must not cost the user their edits or their comparison. */
#define MOST_KEPT 4

enum
{
  PROP_KIND = 1,
  PROP_STAGE_TITLE,
  PROP_ENGINE,
  PROP_EDITED,
  PROP_COMPARER,
  N_PROPS
};

struct _WgDebugger
{
  GObject parent_instance;
  WgWorkspace *workspace;
  GtkWidget *widget;
  WgClock *clock;
  WgSimClock *driver;
  WgComparer *comparer;
  WgPlayback *playback; /* the comparer's */
  GPtrArray *kept;      /* earlier comparers, the latest first */
  WgSimScene scene;
  guint8 brush;
  gboolean was_playing; /* when its page was last hidden */
  gboolean seeks_difference;
  WgEngine engine;
  char *engine_root;              /* of the game for which that was chosen, or NULL */
  const char *texts[PROP_EDITED]; /* the values of those properties, which are static */
  gboolean is_edited;
};

G_DEFINE_FINAL_TYPE (WgDebugger, wg_debugger, G_TYPE_OBJECT)

static GParamSpec *properties[N_PROPS];
static guint opened_signal, changed_signal;

static void
set_text (WgDebugger *self, int property, const char *text)
{
  if (self->texts[property] == text)
    return;
  self->texts[property] = text;
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

static void
update_properties (WgDebugger *self, const WgPlaybackState *state)
{
  int stage = wg_sim_scene_get_stage (&self->scene);

  set_text (self, PROP_KIND, wg_sim_kind_get_name (state->frame->sim->kind));
  set_text (self, PROP_STAGE_TITLE,
            stage == WG_ALL_STAGES ? _ ("All Stages") : wg_stage_get_title (stage));
  set_text (self, PROP_ENGINE, wg_engine_get_name (state->frame->state->engine));
  if (self->is_edited == (state->n_edits > 0 || state->first_step > 0))
    return;
  self->is_edited = !self->is_edited;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_EDITED]);
}

void
wg_debugger_refresh (WgDebugger *self)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  if (self->scene.frame != NULL)
    {
      const WgCompareSettings *settings = wg_comparer_get_settings (self->comparer);

      self->scene.is_comparing = settings->kind != WG_COMPARE_NOTHING;
      self->scene.their_title =
          settings->kind == WG_COMPARE_ENGINE ? wg_engine_get_title (settings->engine) : NULL;
      update_properties (self, wg_playback_get_state (self->playback));
    }
  wg_sim_clock_update (self->driver);
  g_signal_emit (self, changed_signal, 0);
}

void
wg_debugger_seek (WgDebugger *self, guint step)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  wg_clock_set_playing (self->clock, FALSE);
  wg_playback_seek (self->playback, MIN (step, WG_MAX_SIM_STEP));
  wg_debugger_refresh (self);
}

void
wg_debugger_seek_difference (WgDebugger *self, guint step)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  self->seeks_difference = TRUE;
  wg_debugger_seek (self, step);
}

void
wg_debugger_pin (WgDebugger *self, WgSpot spot)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  if (self->scene.frame != NULL &&
      (spot.panel == WG_PANEL_THEIRS || spot.panel == WG_PANEL_DIFFERENCE))
    spot.panel = wg_sim_scene_get_stage (&self->scene);

  WgWatchedCell cell = { WG_STAGE_RESULT, -1, -1 };
  if (spot.panel == WG_STAGE_RESULT || spot.panel == WG_STAGE_PLANE_A ||
      spot.panel == WG_STAGE_PLANE_B)
    cell = (WgWatchedCell){ spot.panel, spot.x, spot.y };
  else
    wg_sim_scene_find_pixel (&self->scene, spot, &cell.x, &cell.y);
  self->scene.pinned = spot;
  wg_playback_watch (self->playback, cell);
  wg_debugger_refresh (self);
}

void
wg_debugger_edit (WgDebugger *self, WgSimEdit change)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  if (change.kind == WG_EDIT_ADD)
    change.type = self->brush;
  wg_playback_ask (self->playback, (WgSimRequest){ WG_SIM_REQUEST_EDIT, .edit = &change });
  wg_debugger_refresh (self);
}

void
wg_debugger_reset (WgDebugger *self)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  if (self->scene.frame == NULL)
    return;
  /* The same step without the edits shows what they did, whereas step 0 is only a blank. */
  wg_playback_ask (self->playback, (WgSimRequest){ WG_SIM_REQUEST_RESET });
  wg_playback_seek (self->playback, self->scene.frame->step);
  self->scene.chosen_slot = 0;
  g_signal_emit (self, opened_signal, 0);
  wg_debugger_refresh (self);
}

static WgGame *
get_game (WgPlayback *playback)
{
  return wg_object_node_get_game (WG_OBJECT_NODE (wg_playback_get_node (playback)));
}

void
wg_debugger_set_engine (WgDebugger *self, WgEngine engine)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  WgGame *game = get_game (self->playback);

  g_free (self->engine_root);
  self->engine_root = g_strdup (wg_game_get_root (game) ?: "");
  self->engine = engine;
  wg_game_set_engine (game, engine);
  wg_playback_ask (self->playback, (WgSimRequest){ WG_SIM_REQUEST_ENGINE, .engine = engine });
  for (guint i = 0; i < self->kept->len; i++)
    if (get_game (wg_comparer_get_playback (self->kept->pdata[i])) == game)
      wg_playback_ask (wg_comparer_get_playback (self->kept->pdata[i]),
                       (WgSimRequest){ WG_SIM_REQUEST_ENGINE, .engine = engine });
  wg_debugger_refresh (self);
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
  wg_debugger_refresh (self);
}

/* In the other direction, a byte of a stored drop chooses that drop. */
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
          wg_debugger_refresh (self);
        }
    }
}

static void
show_difference (WgDebugger *self)
{
  const WgStepCheck *check = self->scene.check;

  self->seeks_difference = FALSE;
  if (check == NULL || check->outcome != WG_STEP_DIFFERS || !check->difference.is_visible)
    return;

  WgDifference difference = check->difference;
  g_action_change_state (g_action_map_lookup_action (wg_clock_get_actions (self->clock), "stage"),
                         g_variant_new_string (wg_stage_get_name (difference.stage)));
  wg_debugger_pin (self, (WgSpot){ difference.stage, difference.stage_x, difference.stage_y });
}

static void
follow_playback (WgDebugger *self)
{
  const WgPlaybackState *state = wg_playback_get_state (self->playback);
  gboolean is_first = self->scene.frame == NULL;

  self->scene.frame = state->frame;
  self->scene.check = state->check;
  if (state->frame == NULL ||
      (is_first && !wg_sim_runs (state->frame->sim) && !state->frame->sim->frozen))
    wg_clock_set_playing (self->clock, FALSE);
  if (self->seeks_difference && !wg_playback_is_busy (self->playback))
    show_difference (self);
  wg_debugger_refresh (self);
  if (state->frame != NULL && is_first)
    g_signal_emit (self, opened_signal, 0);
}

static void
on_failed (WgDebugger *self, const char *message)
{
  wg_workspace_say (self->workspace, "%s", message);
}

/* Returns the comparer, which the caller then owns, or NULL. */
static WgComparer *
close_playback (WgDebugger *self)
{
  self->scene.frame = NULL;
  self->scene.check = NULL;
  self->seeks_difference = FALSE;
  if (self->playback == NULL)
    return NULL;
  g_signal_handlers_disconnect_by_data (self->playback, self);
  wg_playback_stop (g_steal_pointer (&self->playback));
  return g_steal_pointer (&self->comparer);
}

static void
keep_if_worked_on (WgDebugger *self, WgComparer *comparer)
{
  const WgPlaybackState *state = wg_playback_get_state (wg_comparer_get_playback (comparer));

  if (state->n_edits > 0 || state->first_step > 0 || wg_comparer_is_active (comparer))
    g_ptr_array_insert (self->kept, 0, g_object_ref (comparer));
  g_ptr_array_set_size (self->kept, MIN (self->kept->len, MOST_KEPT));
}

static void
forget_kept (WgDebugger *self)
{
  g_ptr_array_set_size (self->kept, 0);
}

static WgComparer *
take_kept (WgDebugger *self, WgObjectNode *node)
{
  for (guint i = 0; i < self->kept->len; i++)
    if (wg_playback_get_node (wg_comparer_get_playback (self->kept->pdata[i])) == WG_NODE (node))
      return g_ptr_array_steal_index (self->kept, i);
  return NULL;
}

/* A reload makes the game anew, and so it has to be told of the chosen build again. */
static WgComparer *
load (WgDebugger *self, WgObjectNode *node)
{
  WgGame *game = wg_object_node_get_game (node);

  if (g_strcmp0 (self->engine_root, wg_game_get_root (game) ?: "") == 0)
    wg_game_set_engine (game, self->engine);

  g_autoptr (WgPlayback) playback = wg_playback_new (node);
  return wg_comparer_new (playback);
}

/* Returns whether it takes up where an earlier visit left off. */
static gboolean
open_playback (WgDebugger *self, WgObjectNode *node, gboolean is_new)
{
  guint step = self->scene.frame != NULL ? self->scene.frame->step : 0;
  WgComparer *kept = take_kept (self, node);
  g_autoptr (WgComparer) old = close_playback (self);

  self->comparer = kept ?: load (self, node);
  self->playback = wg_comparer_get_playback (self->comparer);
  g_signal_connect_swapped (self->playback, "changed", G_CALLBACK (follow_playback), self);
  g_signal_connect_swapped (self->playback, "failed", G_CALLBACK (on_failed), self);
  if (old != NULL && is_new)
    keep_if_worked_on (self, old);
  else if (old != NULL)
    {
      if (wg_playback_get_state (wg_comparer_get_playback (old))->n_edits > 0)
        wg_workspace_say (self->workspace, "%s",
                          _ ("The texture was read again, without your edits."));
      wg_comparer_set (self->comparer, wg_comparer_get_settings (old));
      wg_playback_seek (self->playback, step);
    }
  if (is_new)
    self->scene.chosen_slot = 0;
  wg_sim_clock_set_comparer (self->driver, self->comparer);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_COMPARER]);
  wg_debugger_pin (self, is_new ? WG_NO_SPOT : self->scene.pinned);
  return kept != NULL;
}

void
wg_debugger_enter (WgDebugger *self, WgObjectNode *node, gboolean is_new)
{
  g_return_if_fail (WG_IS_DEBUGGER (self) && WG_IS_OBJECT_NODE (node));

  WgInspection *inspection =
      wg_selection_get_inspection (wg_workspace_get_selection (self->workspace));
  gboolean may_play = wg_clock_may_autoplay (self->clock);

  wg_clock_enter (self->clock);

  gboolean resumes =
      self->playback != NULL && wg_playback_get_node (self->playback) == WG_NODE (node)
          ? wg_comparer_is_active (self->comparer)
          : open_playback (self, node, is_new);
  if (is_new && !resumes && !may_play && wg_inspection_get_timeline (inspection)->is_computed)
    wg_playback_ask (self->playback, (WgSimRequest){ WG_SIM_REQUEST_SEEK_STILL });
  wg_clock_set_playing (self->clock, is_new ? !resumes && may_play : self->was_playing);
  wg_playback_ask (self->playback, (WgSimRequest){ WG_SIM_REQUEST_LOOK });
  wg_debugger_refresh (self);
}

void
wg_debugger_leave (WgDebugger *self)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  if (self->playback != NULL)
    wg_playback_give_up_seeking (self->playback);
  self->was_playing = wg_clock_is_playing (self->clock);
  wg_clock_set_playing (self->clock, FALSE);
  wg_clock_leave (self->clock);
}

WgWorkspace *
wg_debugger_get_workspace (WgDebugger *self)
{
  g_return_val_if_fail (WG_IS_DEBUGGER (self), NULL);

  return self->workspace;
}

GtkWidget *
wg_debugger_get_widget (WgDebugger *self)
{
  g_return_val_if_fail (WG_IS_DEBUGGER (self), NULL);

  return self->widget;
}

WgClock *
wg_debugger_get_clock (WgDebugger *self)
{
  g_return_val_if_fail (WG_IS_DEBUGGER (self), NULL);

  return self->clock;
}

WgPlayback *
wg_debugger_get_playback (WgDebugger *self)
{
  g_return_val_if_fail (WG_IS_DEBUGGER (self), NULL);

  return self->playback;
}

gboolean
wg_debugger_is_playing (WgDebugger *self)
{
  g_return_val_if_fail (WG_IS_DEBUGGER (self), FALSE);

  return wg_clock_is_playing (self->clock);
}

void
wg_debugger_set_brush (WgDebugger *self, guint8 type)
{
  g_return_if_fail (WG_IS_DEBUGGER (self));

  self->brush = type;
}

WgComparer *
wg_debugger_get_comparer (WgDebugger *self)
{
  g_return_val_if_fail (WG_IS_DEBUGGER (self), NULL);

  return self->comparer;
}

WgSimScene *
wg_debugger_get_scene (WgDebugger *self)
{
  g_return_val_if_fail (WG_IS_DEBUGGER (self), NULL);

  return &self->scene;
}

WgDebugger *
wg_debugger_new (WgWorkspace *workspace, GtkWidget *widget)
{
  g_return_val_if_fail (WG_IS_WORKSPACE (workspace) && GTK_IS_WIDGET (widget), NULL);

  WgDebugger *self = g_object_new (WG_TYPE_DEBUGGER, NULL);
  WgSelection *selection = wg_workspace_get_selection (workspace);

  self->workspace = workspace;
  self->widget = widget;
  self->clock = wg_clock_new (workspace, widget);
  self->driver = wg_sim_clock_new (self->clock);
  g_signal_connect_object (self->clock, "notify::playing", G_CALLBACK (wg_debugger_refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "place-changed", G_CALLBACK (follow_place), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "document-changed", G_CALLBACK (forget_kept), self,
                           G_CONNECT_SWAPPED);
  return self;
}

static void
wg_debugger_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  WgDebugger *self = WG_DEBUGGER (object);

  if (id == PROP_COMPARER)
    g_value_set_object (value, self->comparer);
  else if (id == PROP_EDITED)
    g_value_set_boolean (value, self->is_edited);
  else
    g_value_set_string (value, self->texts[id] ?: "");
}

static void
wg_debugger_dispose (GObject *object)
{
  WgDebugger *self = WG_DEBUGGER (object);
  g_autoptr (WgComparer) comparer = close_playback (self);

  g_clear_pointer (&self->kept, g_ptr_array_unref);
  g_clear_pointer (&self->engine_root, g_free);
  g_clear_object (&self->driver);
  g_clear_object (&self->clock);
  G_OBJECT_CLASS (wg_debugger_parent_class)->dispose (object);
}

static void
wg_debugger_class_init (WgDebuggerClass *class)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  G_OBJECT_CLASS (class)->dispose = wg_debugger_dispose;
  G_OBJECT_CLASS (class)->get_property = wg_debugger_get_property;
  properties[PROP_KIND] = g_param_spec_string ("kind", NULL, NULL, "", flags);
  properties[PROP_STAGE_TITLE] = g_param_spec_string ("stage-title", NULL, NULL, "", flags);
  properties[PROP_ENGINE] = g_param_spec_string ("engine", NULL, NULL, "", flags);
  properties[PROP_EDITED] = g_param_spec_boolean ("edited", NULL, NULL, FALSE, flags);
  properties[PROP_COMPARER] = g_param_spec_object ("comparer", NULL, NULL, WG_TYPE_COMPARER, flags);
  g_object_class_install_properties (G_OBJECT_CLASS (class), N_PROPS, properties);
  opened_signal = g_signal_new ("opened", WG_TYPE_DEBUGGER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
  changed_signal = g_signal_new ("changed", WG_TYPE_DEBUGGER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
wg_debugger_init (WgDebugger *self)
{
  self->scene.pinned = WG_NO_SPOT;
  self->kept = g_ptr_array_new_with_free_func (g_object_unref);
  self->texts[PROP_STAGE_TITLE] = wg_stage_get_title (WG_STAGE_RESULT);
  self->texts[PROP_ENGINE] = "…";
}
