#include "unreal/water/ui/wg-tuning-panel.h"

#include "shell/widgets/wg-texture-chooser.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgTuningPanel
{
  AdwBin parent_instance;
  GtkGrid *properties, *brushes;
  GtkWidget *brush_group, *source_group, *glass_group, *seed_group;
  GtkSpinButton *seed;
  GtkLabel *source, *glass;

  WgDebugger *debugger;
  GtkSpinButton *spinners[WG_SIM_N_PROPERTIES];
  GtkLabel *stored[WG_SIM_N_PROPERTIES];
  WgSimKind kind; /* that its rows are for */
  gboolean is_stale;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (WgTuningPanel, wg_tuning_panel, ADW_TYPE_BIN)

static void
on_value_changed (WgTuningPanel *self, GtkSpinButton *spinner)
{
  if (!self->updating)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.set-property", "(sd)",
                                gtk_widget_get_name (GTK_WIDGET (spinner)),
                                gtk_spin_button_get_value (spinner));
}

static void
add_row (WgTuningPanel *self, const WgPropertyRow *row)
{
  GtkGrid *grid = row->info->use == WG_SIM_USE_BRUSH ? self->brushes : self->properties;
  GtkWidget *name = wg_widgets_new_label (row->info->name, NULL, 0),
            *stored = wg_widgets_new_label (NULL, "caption dim-label", 1);
  GtkWidget *spinner = gtk_spin_button_new_with_range (row->info->minimum, row->info->maximum, 1);

  gtk_widget_set_hexpand (name, TRUE);
  gtk_widget_set_name (spinner, row->info->name);
  gtk_editable_set_width_chars (GTK_EDITABLE (spinner), 4);
  wg_widgets_set_label (spinner, row->info->name);
  g_signal_connect_swapped (spinner, "value-changed", G_CALLBACK (on_value_changed), self);
  gtk_grid_attach_next_to (grid, name, NULL, GTK_POS_BOTTOM, 1, 1);
  gtk_grid_attach_next_to (grid, stored, name, GTK_POS_RIGHT, 1, 1);
  gtk_grid_attach_next_to (grid, spinner, stored, GTK_POS_RIGHT, 1, 1);
  self->spinners[row->property] = GTK_SPIN_BUTTON (spinner);
  self->stored[row->property] = GTK_LABEL (stored);
}

static void
rebuild (WgTuningPanel *self, const WgSim *sim, const GArray *rows)
{
  memset (self->spinners, 0, sizeof self->spinners);
  for (GtkWidget *child;
       (child = gtk_widget_get_first_child (GTK_WIDGET (self->properties))
                    ?: gtk_widget_get_first_child (GTK_WIDGET (self->brushes))) != NULL;)
    gtk_grid_remove (GTK_GRID (gtk_widget_get_parent (child)), child);
  for (guint i = 0; i < rows->len; i++)
    add_row (self, &g_array_index (rows, WgPropertyRow, i));
  gtk_spin_button_set_value (self->seed, 1);
  gtk_widget_set_visible (self->brush_group,
                          gtk_widget_get_first_child (GTK_WIDGET (self->brushes)) != NULL);
  gtk_widget_set_visible (self->source_group, wg_sim_kind_has_input (sim->kind, WG_SIM_SOURCE));
  gtk_widget_set_visible (self->glass_group, wg_sim_kind_has_input (sim->kind, WG_SIM_GLASS));
  gtk_widget_set_visible (self->seed_group,
                          sim->kind != WG_SIM_ICE && sim->kind != WG_SIM_ANIMATION);
  self->kind = sim->kind;
  self->is_stale = FALSE;
}

static void
show_input (GtkLabel *label, const WgSimInput *input)
{
  wg_widgets_set_text (label, input->name == NULL                       ? _ ("None")
                              : g_str_equal (input->name, WG_RAMP_NAME) ? _ ("Test pattern")
                                                                        : input->name);
}

void
wg_tuning_panel_update (WgTuningPanel *self)
{
  g_return_if_fail (WG_IS_TUNING_PANEL (self));

  const WgSimFrame *frame = wg_debugger_get_scene (self->debugger)->frame;
  g_autoptr (GArray) rows = wg_sim_frame_list_properties (frame);

  self->updating = TRUE;
  if (self->is_stale || self->kind != frame->sim->kind)
    rebuild (self, frame->sim, rows);
  for (guint i = 0; i < rows->len; i++)
    {
      const WgPropertyRow *row = &g_array_index (rows, WgPropertyRow, i);
      GtkSpinButton *spinner = self->spinners[row->property];
      g_autofree char *stored = row->value != row->stored_value
                                    ? g_strdup_printf (_ ("was %d"), row->stored_value)
                                    : NULL;

      /* Setting even the same value would wipe out what is being typed. */
      if (gtk_spin_button_get_value_as_int (spinner) != row->value &&
          (!wg_playback_is_busy (wg_debugger_get_playback (self->debugger)) ||
           gtk_widget_get_focus_child (GTK_WIDGET (spinner)) == NULL))
        gtk_spin_button_set_value (spinner, row->value);
      wg_widgets_set_text (self->stored[row->property], stored ?: "");
    }
  self->updating = FALSE;
  show_input (self->source, &frame->sim->inputs[WG_SIM_SOURCE]);
  show_input (self->glass, &frame->sim->inputs[WG_SIM_GLASS]);
}

static void
on_opened (WgTuningPanel *self)
{
  self->is_stale = TRUE;
}

static void
on_source_chosen (WgTuningPanel *self, WgNode *node)
{
  WgPlayback *playback = wg_debugger_get_playback (self->debugger);

  wg_playback_ask (playback, (WgSimRequest){ WG_SIM_REQUEST_SOURCE, .texture = node });
  if (!wg_debugger_is_playing (self->debugger))
    wg_playback_step (playback, 1);
}

void
wg_tuning_panel_attach (WgTuningPanel *self, WgDebugger *debugger)
{
  g_return_if_fail (WG_IS_TUNING_PANEL (self));

  self->debugger = debugger;
  g_signal_connect_object (debugger, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
}

static void
wg_tuning_panel_class_init (WgTuningPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (WG_TYPE_TEXTURE_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("tuning-panel"));
  gtk_widget_class_bind_template_child (widget_class, WgTuningPanel, properties);
  gtk_widget_class_bind_template_child (widget_class, WgTuningPanel, brushes);
  gtk_widget_class_bind_template_child (widget_class, WgTuningPanel, brush_group);
  gtk_widget_class_bind_template_child (widget_class, WgTuningPanel, source_group);
  gtk_widget_class_bind_template_child (widget_class, WgTuningPanel, seed_group);
  gtk_widget_class_bind_template_child (widget_class, WgTuningPanel, seed);
  gtk_widget_class_bind_template_child (widget_class, WgTuningPanel, source);
  gtk_widget_class_bind_template_child (widget_class, WgTuningPanel, glass);
  gtk_widget_class_bind_template_child (widget_class, WgTuningPanel, glass_group);
  gtk_widget_class_bind_template_callback (widget_class, on_value_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_source_chosen);
}

static void
wg_tuning_panel_init (WgTuningPanel *self)
{
  self->is_stale = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
}
