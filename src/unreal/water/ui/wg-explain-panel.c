#include "unreal/water/ui/wg-explain-panel.h"

#include "shell/widgets/wg-widgets.h"
#include "unreal/water/ui/wg-plot.h"

#include <glib/gi18n.h>

struct _WgExplainPanel
{
  AdwBin parent_instance;
  GtkLabel *heading, *history_heading;
  GtkWidget *hint, *history_group, *table_group;
  GtkGrid *lines;
  WgPlot *history, *table;
  guint n_lines; /* that have widgets */
};

G_DEFINE_FINAL_TYPE (WgExplainPanel, wg_explain_panel, ADW_TYPE_BIN)

/* A line is its title and result on one row of the grid, and its formula on the next. */
static void
add_line (WgExplainPanel *self)
{
  GtkWidget *title = wg_widgets_new_label (NULL, NULL, 0),
            *result = wg_widgets_new_label (NULL, "heading numeric", 1);
  GtkWidget *formula =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "selectable", TRUE, "max-width-chars", 1, "margin-bottom", 7, NULL);
  int row = 2 * self->n_lines++;

  gtk_widget_set_hexpand (title, TRUE);
  gtk_label_set_max_width_chars (GTK_LABEL (title), 1);
  gtk_widget_set_can_focus (formula, FALSE);
  gtk_widget_add_css_class (formula, "formula");
  GtkWidget *top = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  gtk_box_append (GTK_BOX (top), title);
  gtk_box_append (GTK_BOX (top), result);
  gtk_grid_attach (self->lines, top, 0, row, 1, 1);
  gtk_grid_attach (self->lines, formula, 0, row + 1, 1, 1);
}

static void
show_lines (WgExplainPanel *self, const GArray *lines)
{
  while (self->n_lines < lines->len)
    add_line (self);
  for (guint i = 0; i < self->n_lines; i++)
    {
      GtkWidget *top = gtk_grid_get_child_at (self->lines, 0, 2 * i),
                *formula = gtk_grid_get_child_at (self->lines, 0, 2 * i + 1);

      gtk_widget_set_visible (top, i < lines->len);
      gtk_widget_set_visible (formula, i < lines->len);
      if (i >= lines->len)
        continue;

      const WgExplainLine *line = &g_array_index (lines, WgExplainLine, i);
      wg_widgets_set_text (gtk_widget_get_first_child (top), line->title);
      wg_widgets_set_text (gtk_widget_get_last_child (top), line->result);
      wg_widgets_set_text (formula, line->formula);
    }
}

static void
show_history (WgExplainPanel *self, const WgPlaybackState *state, WgSpot spot)
{
  gboolean is_cell = spot.panel >= 0 && spot.panel < WG_N_STAGES && wg_stage_is_plane (spot.panel);
  g_autofree char *heading = is_cell
                                 ? g_strdup_printf (_ ("%s at %d, %d, by Step"),
                                                    wg_stage_get_title (spot.panel), spot.x, spot.y)
                                 : g_strdup (_ ("Its Index, by Step"));
  int values[WG_HISTORY_STEPS];

  for (guint i = 0; i < state->n_history; i++)
    values[i] = state->history[i];
  gtk_widget_set_visible (self->history_group,
                          state->n_history > 0 && state->frame->sim->kind != WG_SIM_ANIMATION);
  wg_widgets_set_text (self->history_heading, heading);
  wg_plot_set_values (self->history, values, state->n_history,
                      state->frame->step + 1 - state->n_history, state->frame->step);
}

void
wg_explain_panel_update (WgExplainPanel *self, WgDebugger *debugger)
{
  g_return_if_fail (WG_IS_EXPLAIN_PANEL (self));

  const WgSimScene *scene = wg_debugger_get_scene (debugger);
  int x = -1, y = -1, table[WG_RENDER_TABLE_SIZE];
  gboolean pinned = wg_sim_scene_find_pixel (scene, scene->pinned, &x, &y),
           has_table = wg_sim_frame_get_render_table (scene->frame, table);
  g_autofree char *heading =
      pinned ? g_strdup_printf (_ ("Pixel %d, %d at Step %u"), x, y, scene->frame->step)
             : g_strdup (_ ("Explain a Pixel"));
  g_autoptr (GArray) lines = wg_sim_frame_explain (scene->frame, x, y);

  wg_widgets_set_text (self->heading, heading);
  gtk_widget_set_visible (self->hint, !pinned);
  show_lines (self, lines);
  show_history (self, wg_playback_get_state (wg_debugger_get_playback (debugger)), scene->pinned);
  gtk_widget_set_visible (self->table_group, has_table);
  wg_plot_set_values (self->table, table, has_table ? WG_RENDER_TABLE_SIZE : 0, 0, -1);
}

static void
wg_explain_panel_class_init (WgExplainPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (WG_TYPE_PLOT);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("explain-panel"));
  gtk_widget_class_bind_template_child (widget_class, WgExplainPanel, heading);
  gtk_widget_class_bind_template_child (widget_class, WgExplainPanel, history_heading);
  gtk_widget_class_bind_template_child (widget_class, WgExplainPanel, hint);
  gtk_widget_class_bind_template_child (widget_class, WgExplainPanel, history_group);
  gtk_widget_class_bind_template_child (widget_class, WgExplainPanel, table_group);
  gtk_widget_class_bind_template_child (widget_class, WgExplainPanel, lines);
  gtk_widget_class_bind_template_child (widget_class, WgExplainPanel, history);
  gtk_widget_class_bind_template_child (widget_class, WgExplainPanel, table);
}

static void
wg_explain_panel_init (WgExplainPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
