#include "unreal/water/ui/wg-comparison-bar.h"

#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgComparisonBar
{
  GtkBox parent_instance;
  GtkLabel *step, *edits;
  GtkWidget *restore_button;
  GtkSpinButton *offset;
  GSignalGroup *comparer_signals;
  WgDebugger *debugger;
};

G_DEFINE_FINAL_TYPE (WgComparisonBar, wg_comparison_bar, GTK_TYPE_BOX)

enum
{
  PROP_DEBUGGER = 1,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

static WgComparer *
get_comparer (WgComparisonBar *self)
{
  return wg_debugger_get_comparer (self->debugger);
}

static GSimpleAction *
get_action (WgComparisonBar *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (
      wg_clock_get_actions (wg_debugger_get_clock (self->debugger)), name));
}

static const WgStepMark *
find_fault (WgComparisonBar *self, int direction)
{
  const WgComparison *result = wg_comparer_get_result (get_comparer (self));
  const WgSimFrame *frame = wg_debugger_get_scene (self->debugger)->frame;

  return result != NULL && frame != NULL ? wg_comparison_find_fault (result, frame->step, direction)
                                         : NULL;
}

void
wg_comparison_bar_update (WgComparisonBar *self)
{
  g_return_if_fail (WG_IS_COMPARISON_BAR (self));

  const WgPlaybackState *state = wg_playback_get_state (wg_debugger_get_playback (self->debugger));
  gboolean has_folder = wg_comparer_get_settings (get_comparer (self))->kind == WG_COMPARE_FOLDER;
  g_autofree char *outcome = state->check != NULL ? wg_step_check_describe (state->check) : NULL;

  wg_widgets_set_text (self->step, outcome
                                       ?: has_folder ? _ ("The folder is watched for new files.")
                                                     : "");
  wg_widgets_set_text (
      self->edits, !has_folder || state->n_edits == 0 ? ""
                   : state->n_edits_aside == 0        ? _ ("Our side includes your edits.")
                   : state->n_edits_aside == state->n_edits
                       ? _ ("Your edits are set aside for the comparison.")
                       : _ ("Our side includes only the edits made since the comparison began."));
  gtk_widget_set_visible (self->restore_button, state->n_edits_aside > 0);
  g_simple_action_set_enabled (get_action (self, "previous-difference"),
                               find_fault (self, -1) != NULL);
  g_simple_action_set_enabled (get_action (self, "next-difference"), find_fault (self, 1) != NULL);
}

static void
show_settings (WgComparisonBar *self)
{
  const WgCompareSettings *settings = wg_comparer_get_settings (get_comparer (self));

  g_simple_action_set_state (get_action (self, "dump-flipped"),
                             g_variant_new_boolean (settings->reading.flipped));
  g_simple_action_set_state (get_action (self, "dump-step-offset"),
                             g_variant_new_int32 (settings->reading.step_offset));
  g_simple_action_set_enabled (get_action (self, "apply-hint"),
                               wg_comparer_get_hint (get_comparer (self)) != NULL);
  if (gtk_spin_button_get_value_as_int (self->offset) != settings->reading.step_offset)
    gtk_spin_button_set_value (self->offset, settings->reading.step_offset);
}

/* Only the first result moves the user. After a new run they want to see the same step again. */
static void
on_scanned (WgComparisonBar *self, gboolean is_first)
{
  const WgComparison *result = wg_comparer_get_result (get_comparer (self));
  const WgStepCheck *fault = result != NULL ? result->first ?: result->first_unreadable : NULL;

  show_settings (self);
  if (is_first && fault != NULL)
    wg_debugger_seek_difference (self->debugger, fault->step);
  else if (is_first && result != NULL &&
           wg_comparer_get_settings (get_comparer (self))->kind == WG_COMPARE_FOLDER)
    wg_debugger_seek (self->debugger,
                      g_array_index (result->marks, WgStepMark, result->marks->len - 1).step);
  else
    wg_debugger_refresh (self->debugger);
}

static void
on_move (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgComparisonBar *self = data;
  const WgStepMark *fault =
      find_fault (self, wg_action_is_named (action, "next-difference") ? 1 : -1);

  if (fault != NULL)
    wg_debugger_seek_difference (self->debugger, fault->step);
}

static void
change_reading (WgComparisonBar *self, WgDumpReading reading)
{
  WgCompareSettings settings = *wg_comparer_get_settings (get_comparer (self));

  settings.reading = reading;
  if (settings.kind == WG_COMPARE_FOLDER)
    wg_comparer_set (get_comparer (self), &settings);
}

static void
on_reading (GSimpleAction *action, GVariant *state, gpointer self)
{
  WgDumpReading old = wg_comparer_get_settings (get_comparer (self))->reading, reading = old;

  if (wg_action_is_named (action, "dump-flipped"))
    reading.flipped = g_variant_get_boolean (state);
  else
    reading.step_offset = CLAMP (g_variant_get_int32 (state), -WG_MAX_SIM_STEP, WG_MAX_SIM_STEP);
  if (reading.flipped != old.flipped || reading.step_offset != old.step_offset)
    change_reading (self, reading);
}

static void
on_offset_changed (WgComparisonBar *self)
{
  g_action_change_state (G_ACTION (get_action (self, "dump-step-offset")),
                         g_variant_new_int32 (gtk_spin_button_get_value_as_int (self->offset)));
}

static void
on_apply_hint (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgComparisonBar *self = data;

  if (wg_comparer_get_hint (get_comparer (self)) == NULL)
    return;

  WgHint hint = *wg_comparer_get_hint (get_comparer (self));
  if (hint.changes_engine)
    wg_debugger_set_engine (self->debugger, hint.engine);
  change_reading (self, hint.reading);
}

/* Two builds get the same edits, so none has to be set aside. */
static void
compare_without_folder (WgComparisonBar *self, const WgCompareSettings *settings)
{
  wg_playback_ask (wg_debugger_get_playback (self->debugger),
                   (WgSimRequest){ WG_SIM_REQUEST_RESTORE });
  wg_comparer_set (get_comparer (self), settings);
}

static void
on_compare_engine (GSimpleAction *action, GVariant *name, gpointer self)
{
  WgCompareSettings settings = { WG_COMPARE_ENGINE };

  if (wg_engine_find (g_variant_get_string (name, NULL), &settings.engine))
    compare_without_folder (self, &settings);
}

static void
on_close (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  compare_without_folder (self, &(WgCompareSettings){ WG_COMPARE_NOTHING });
}

static void
follow_comparer (WgComparisonBar *self)
{
  g_signal_group_set_target (self->comparer_signals, get_comparer (self));
  show_settings (self);
}

void
wg_comparison_bar_attach (WgComparisonBar *self, WgDebugger *debugger)
{
  static const GActionEntry entries[] = {
    { "compare-engine", on_compare_engine, "s" },
    { "previous-difference", on_move },
    { "next-difference", on_move },
    { "dump-flipped", NULL, NULL, "false", on_reading },
    { "dump-step-offset", NULL, "i", "0", on_reading },
    { "apply-hint", on_apply_hint },
    { "close-comparison", on_close },
  };

  g_return_if_fail (WG_IS_COMPARISON_BAR (self) && WG_IS_DEBUGGER (debugger) &&
                    self->debugger == NULL);

  self->debugger = g_object_ref (debugger);
  g_action_map_add_action_entries (wg_clock_get_actions (wg_debugger_get_clock (debugger)), entries,
                                   G_N_ELEMENTS (entries), self);
  g_signal_connect_object (debugger, "notify::comparer", G_CALLBACK (follow_comparer), self,
                           G_CONNECT_SWAPPED);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_DEBUGGER]);
}

static void
wg_comparison_bar_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_object (value, WG_COMPARISON_BAR (object)->debugger);
}

static void
wg_comparison_bar_dispose (GObject *object)
{
  WgComparisonBar *self = WG_COMPARISON_BAR (object);

  g_clear_object (&self->comparer_signals);
  g_clear_object (&self->debugger);
  G_OBJECT_CLASS (wg_comparison_bar_parent_class)->dispose (object);
}

static void
wg_comparison_bar_class_init (WgComparisonBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_comparison_bar_dispose;
  G_OBJECT_CLASS (class)->get_property = wg_comparison_bar_get_property;
  properties[PROP_DEBUGGER] = g_param_spec_object ("debugger", NULL, NULL, WG_TYPE_DEBUGGER,
                                                   G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (G_OBJECT_CLASS (class), N_PROPS, properties);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("comparison-bar"));
  gtk_widget_class_bind_template_child (widget_class, WgComparisonBar, step);
  gtk_widget_class_bind_template_child (widget_class, WgComparisonBar, edits);
  gtk_widget_class_bind_template_child (widget_class, WgComparisonBar, restore_button);
  gtk_widget_class_bind_template_child (widget_class, WgComparisonBar, offset);
  gtk_widget_class_bind_template_callback (widget_class, on_offset_changed);
  wg_widgets_bind_expressions (widget_class);
}

static void
wg_comparison_bar_init (WgComparisonBar *self)
{
  self->comparer_signals = g_signal_group_new (WG_TYPE_COMPARER);
  g_signal_group_connect_swapped (self->comparer_signals, "scanned", G_CALLBACK (on_scanned), self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
