#include "unreal/water/ui/wg-slots-panel.h"

#include "base/wg-text.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-widgets.h"
#include "sim/wg-drops.h"
#include "sim/wg-spark-types.h"

#include <glib/gi18n.h>

#define ROWS_A_TURN 36
#define ROWS_EVER_BUILT 216
#define FIRST_DROP_BRUSH 0x01  /* PhaseSpot */
#define FIRST_SPARK_BRUSH 0x04 /* Blaze */
#define LAST_SPARK_BRUSH 0x1C

struct _WgSlotsPanel
{
  GtkBox parent_instance;
  GtkColumnView *view;
  GtkLabel *summary;
  GtkWidget *chosen_controls, *bytes_button;
  GtkDropDown *brush;

  WgDebugger *debugger;
  GArray *rows;                /* of WgSlotRow */
  GtkStringList *placeholders; /* one for each row; cells are refreshed in place */
  GtkSingleSelection *selection;
  GHashTable *cells; /* the bound widgets, each with its GtkListItem */
  GByteArray *brushes;
  guint growing;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (WgSlotsPanel, wg_slots_panel, GTK_TYPE_BOX)

static const WgSlotRow *
get_row (WgSlotsPanel *self, guint position)
{
  return self->rows != NULL && position < self->rows->len
             ? &g_array_index (self->rows, WgSlotRow, position)
             : NULL;
}

static void
refresh_cell (gpointer widget, gpointer item, gpointer self)
{
  const WgSlotRow *row = get_row (self, gtk_list_item_get_position (item));

  if (row == NULL)
    return;
  if (GTK_IS_CHECK_BUTTON (widget))
    {
      gtk_check_button_set_active (widget, !row->off);
      gtk_widget_set_sensitive (widget, row->id != 0);
    }
  else if (gtk_widget_has_css_class (widget, "monospace"))
    {
      g_autofree char *bytes = wg_text_to_hex (&row->slot.type, sizeof row->slot, " ");
      wg_widgets_set_text (widget, bytes);
    }
  else
    {
      g_autofree char *name = g_strdup_printf ("%u  %s", gtk_list_item_get_position (item),
                                               row->type_name ?: _ ("Does nothing"));
      wg_widgets_set_text (widget, name);
    }
}

static void
bind_cell (GtkWidget *widget, GtkListItem *item, gpointer data)
{
  WgSlotsPanel *self = data;
  gboolean was_updating = self->updating;

  g_hash_table_insert (self->cells, widget, item);
  self->updating = TRUE;
  refresh_cell (widget, item, self);
  self->updating = was_updating;
}

static void
unbind_cell (GtkWidget *widget, GtkListItem *item, gpointer self)
{
  g_hash_table_remove (WG_SLOTS_PANEL (self)->cells, widget);
}

static void
on_toggled (GtkCheckButton *button, WgSlotsPanel *self)
{
  const WgSlotRow *row =
      self->updating
          ? NULL
          : get_row (self, gtk_list_item_get_position (g_hash_table_lookup (self->cells, button)));

  if (row != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.switch-slot", "(ib)", row->id,
                                gtk_check_button_get_active (button));
}

static GtkWidget *
create_switch (gpointer self)
{
  GtkWidget *button = gtk_check_button_new ();

  wg_widgets_set_label (button, _ ("Runs"));
  g_signal_connect (button, "toggled", G_CALLBACK (on_toggled), self);
  return button;
}

static GtkWidget *
create_name (gpointer self)
{
  return wg_widgets_new_label (NULL, NULL, 0);
}

static GtkWidget *
create_bytes (gpointer self)
{
  return wg_widgets_new_label (NULL, "monospace slot-bytes", 0);
}

static void
on_row_selected (WgSlotsPanel *self)
{
  const WgSlotRow *row =
      self->updating ? NULL : get_row (self, gtk_single_selection_get_selected (self->selection));

  if (row != NULL)
    wg_debugger_choose_slot (self->debugger, row->id);
}

static gboolean
grow (gpointer self)
{
  WG_SLOTS_PANEL (self)->growing = 0;
  if (wg_debugger_get_scene (WG_SLOTS_PANEL (self)->debugger)->frame != NULL)
    wg_slots_panel_update (self);
  return G_SOURCE_REMOVE;
}

/* Rows are costly to build, so a long table arrives over several turns of the main loop. */
static void
resize (WgSlotsPanel *self)
{
  guint have = g_list_model_get_n_items (G_LIST_MODEL (self->placeholders));
  guint want = have < ROWS_EVER_BUILT ? MIN (self->rows->len, have + ROWS_A_TURN) : self->rows->len;
  g_autofree const char **added = g_new0 (const char *, MAX (want, have) - have + 1);

  for (guint i = have; i < want; i++)
    added[i - have] = "";
  if (want != have)
    gtk_string_list_splice (self->placeholders, MIN (have, want), have - MIN (have, want), added);
  if (want < self->rows->len && self->growing == 0)
    self->growing = wg_widgets_add_feed (grow, self);
}

static void
describe (WgSlotsPanel *self, const WgSlotRow *row, guint n_particles, gboolean is_water)
{
  guint count = self->rows->len;
  g_autofree char *text =
      row != NULL
          ? g_strdup_printf ("%s %u · X %u · Y %u · A %u · B %u · C %u · D %u",
                             is_water ? "Depth" : "Heat", row->slot.depth, row->slot.x, row->slot.y,
                             row->slot.a, row->slot.b, row->slot.c, row->slot.d)
      : n_particles > 0
          ? g_strdup_printf (_ ("Sparks: %u. Particles, listed when paused: %u."), count,
                             n_particles)
          : g_strdup_printf (is_water ? ngettext ("%u drop. Choose it to find it.",
                                                  "%u drops. Choose one to find it.", count)
                                      : ngettext ("%u spark. Choose it to find it.",
                                                  "%u sparks. Choose one to find it.", count),
                             count);

  wg_widgets_set_text (self->summary, text);
  gtk_widget_set_sensitive (self->chosen_controls, row != NULL);
  gtk_widget_set_sensitive (self->bytes_button, row != NULL && row->location.source != NULL);
}

void
wg_slots_panel_update (WgSlotsPanel *self)
{
  g_return_if_fail (WG_IS_SLOTS_PANEL (self));

  const WgSimScene *scene = wg_debugger_get_scene (self->debugger);
  guint n_kept = 0, chosen = GTK_INVALID_LIST_POSITION;

  g_clear_pointer (&self->rows, g_array_unref);
  self->rows = wg_sim_frame_list_slots (scene->frame);
  /* Particles come and go too fast to be read. */
  for (guint i = 0; i < self->rows->len; i++)
    {
      WgSlotRow row = g_array_index (self->rows, WgSlotRow, i);

      if (row.id != 0 && row.id == scene->chosen_slot)
        chosen = n_kept;
      if (row.id != 0 || !wg_debugger_is_playing (self->debugger))
        g_array_index (self->rows, WgSlotRow, n_kept++) = row;
    }
  guint n_particles = self->rows->len - n_kept;
  g_array_set_size (self->rows, n_kept);

  self->updating = TRUE;
  resize (self);
  g_hash_table_foreach (self->cells, refresh_cell, self);
  if (chosen != gtk_single_selection_get_selected (self->selection) &&
      chosen < g_list_model_get_n_items (G_LIST_MODEL (self->placeholders)))
    wg_compat_scroll_to (GTK_WIDGET (self->view), chosen);
  gtk_single_selection_set_selected (self->selection, chosen);
  self->updating = FALSE;
  describe (self, get_row (self, chosen), n_particles,
            wg_sim_kind_is_water (scene->frame->sim->kind));
}

static void
on_brush_chosen (WgSlotsPanel *self)
{
  guint position = gtk_drop_down_get_selected (self->brush);

  if (position < self->brushes->len)
    wg_debugger_set_brush (self->debugger, self->brushes->data[position]);
}

static void
list_brushes (WgSlotsPanel *self)
{
  gboolean is_water =
      wg_sim_kind_is_water (wg_debugger_get_scene (self->debugger)->frame->sim->kind);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  g_byte_array_set_size (self->brushes, 0);
  for (int type = 0; type < (is_water ? G_MAXUINT8 : LAST_SPARK_BRUSH + 1); type++)
    {
      const char *name = is_water ? wg_drop_type_get_name (type) : wg_spark_type_get_name (type);

      if (name == NULL)
        continue;
      gtk_string_list_append (names, name);
      g_byte_array_append (self->brushes, &(guint8){ type }, 1);
    }
  gtk_drop_down_set_model (self->brush, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->brush, is_water ? FIRST_DROP_BRUSH : FIRST_SPARK_BRUSH);
}

static void
on_show_bytes (WgSlotsPanel *self)
{
  g_action_group_change_action_state (G_ACTION_GROUP (gtk_widget_get_root (GTK_WIDGET (self))),
                                      "show-hex", g_variant_new_boolean (TRUE));
  wg_debugger_choose_slot (self->debugger, wg_debugger_get_scene (self->debugger)->chosen_slot);
}

void
wg_slots_panel_attach (WgSlotsPanel *self, WgDebugger *debugger)
{
  g_return_if_fail (WG_IS_SLOTS_PANEL (self));

  self->debugger = debugger;
  g_signal_connect_object (debugger, "opened", G_CALLBACK (list_brushes), self, G_CONNECT_SWAPPED);
}

static void
wg_slots_panel_dispose (GObject *object)
{
  g_clear_handle_id (&WG_SLOTS_PANEL (object)->growing, g_source_remove);
  G_OBJECT_CLASS (wg_slots_panel_parent_class)->dispose (object);
}

static void
wg_slots_panel_finalize (GObject *object)
{
  WgSlotsPanel *self = WG_SLOTS_PANEL (object);

  g_clear_pointer (&self->rows, g_array_unref);
  g_hash_table_unref (self->cells);
  g_byte_array_unref (self->brushes);
  G_OBJECT_CLASS (wg_slots_panel_parent_class)->finalize (object);
}

static void
wg_slots_panel_class_init (WgSlotsPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_slots_panel_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_slots_panel_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("slots-panel"));
  gtk_widget_class_bind_template_child (widget_class, WgSlotsPanel, view);
  gtk_widget_class_bind_template_child (widget_class, WgSlotsPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, WgSlotsPanel, chosen_controls);
  gtk_widget_class_bind_template_child (widget_class, WgSlotsPanel, bytes_button);
  gtk_widget_class_bind_template_child (widget_class, WgSlotsPanel, brush);
  gtk_widget_class_bind_template_callback (widget_class, on_brush_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_show_bytes);
}

static void
wg_slots_panel_init (WgSlotsPanel *self)
{
  static const WgRowType runs = { create_switch, bind_cell, unbind_cell },
                         name = { create_name, bind_cell, unbind_cell },
                         bytes = { create_bytes, bind_cell, unbind_cell };

  self->cells = g_hash_table_new (NULL, NULL);
  self->brushes = g_byte_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  self->placeholders = gtk_string_list_new (NULL);
  g_autoptr (GtkSingleSelection) selection = self->selection =
      wg_widgets_new_selection (G_LIST_MODEL (self->placeholders));
  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (selection));
  g_signal_connect_object (selection, "selection-changed", G_CALLBACK (on_row_selected), self,
                           G_CONNECT_SWAPPED);
  wg_widgets_add_column (self->view, _ ("On"), 36, &runs, self);
  wg_widgets_add_column (self->view, _ ("Type"), 0, &name, self);
  wg_widgets_add_column (self->view, _ ("Live bytes"), 174, &bytes, self);
}
