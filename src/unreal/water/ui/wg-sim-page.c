#include "unreal/water/ui/wg-sim-page.h"

#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-transport.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/widgets/wg-zoom-button.h"
#include "unreal/water/ui/wg-debugger.h"
#include "unreal/water/ui/wg-explain-panel.h"
#include "unreal/water/ui/wg-slots-panel.h"
#include "unreal/water/ui/wg-tuning-panel.h"
#include "unreal/water/ui/wg-sim-edits.h"
#include "unreal/water/ui/wg-sim-files.h"

#include <glib/gi18n.h>

/* Numbers that change sixty times a second cannot be read, and each change costs a layout. */
#define PANEL_INTERVAL (G_TIME_SPAN_SECOND / 6)
#define MARKER_REACH 10

struct _WgSimPage
{
  WgPage parent_instance;
  GtkMenuButton *stage_button;
  GtkWidget *tools, *ripple_tool, *add_tool, *relief_button, *side, *banner, *pattern_button,
      *restore_button, *close_button;
  GtkWidget *reset_button;
  GtkImage *banner_icon;
  GtkLabel *banner_text;
  WgZoomButton *zoom_button;
  WgViewport *viewport;
  WgProbeBar *probe;
  GtkStack *panels;
  WgExplainPanel *explain;
  WgSlotsPanel *slots;
  WgTuningPanel *tuning;
  WgTransport *transport;

  WgDebugger *debugger;
  gint64 panels_updated;
  WgSpot explained;
};

G_DEFINE_FINAL_TYPE (WgSimPage, wg_sim_page, WG_TYPE_PAGE)

WgDebugger *
wg_sim_page_get_debugger (WgSimPage *self)
{
  return self->debugger;
}

static const WgSimScene *
get_scene (WgSimPage *self)
{
  return wg_debugger_get_scene (self->debugger);
}

/* "ripple", "add-slot" or "explain": the action that a click stands for. */
static const char *
get_tool (WgSimPage *self)
{
  GAction *action =
      g_action_map_lookup_action (wg_workspace_get_actions (wg_page_get_workspace (self)), "tool");
  g_autoptr (GVariant) state = action != NULL ? g_action_get_state (action) : NULL;
  const char *tool = state != NULL ? g_variant_get_string (state, NULL) : "";

  if (g_str_equal (tool, "ripple") && gtk_widget_get_visible (self->ripple_tool))
    return "ripple";
  return g_str_equal (tool, "add-slot") && gtk_widget_get_visible (self->add_tool) ? "add-slot"
                                                                                   : "explain";
}

static void
show_hint (WgSimPage *self)
{
  const char *tool = get_tool (self);

  wg_probe_bar_set_hint (
      self->probe, wg_page_is (self, &wg_animation_page_info)
                       ? _ ("Click a frame in the strip to go to it.")
                   : g_str_equal (tool, "ripple")
                       ? _ ("Click to make a ripple. Right-click a pixel to have it explained.")
                   : g_str_equal (tool, "add-slot")
                       ? _ ("Click to add one. Its type is chosen under “Add as”, below the table.")
                       : _ ("Click a pixel to have it explained."));
}

static void
on_tool_toggled (WgSimPage *self, GtkToggleButton *button)
{
  if (self->debugger == NULL || !gtk_toggle_button_get_active (button))
    return;
  show_hint (self);
  if (GTK_WIDGET (button) == self->add_tool)
    gtk_stack_set_visible_child (self->panels, GTK_WIDGET (self->slots));
}

static void
on_picked (WgSimPage *self, const WgSpot *spot, guint button)
{
  const WgSimScene *scene = get_scene (self);
  int x, y;

  if (spot->panel >= WG_PANEL_FILM)
    wg_debugger_seek (self->debugger, spot->panel - WG_PANEL_FILM);
  else if (!wg_sim_scene_find_pixel (scene, *spot, &x, &y))
    wg_debugger_pin (self->debugger, WG_NO_SPOT);
  else
    {
      gboolean is_primary = button == GDK_BUTTON_PRIMARY && spot->panel < WG_N_STAGES;
      guint32 slot = is_primary ? wg_sim_scene_find_slot (
                                      scene, x, y,
                                      (int) (MARKER_REACH / wg_viewport_get_zoom (self->viewport)))
                                : 0;
      g_autofree char *action = g_strconcat ("win.", get_tool (self), NULL);

      if (slot != 0)
        {
          wg_debugger_choose_slot (self->debugger, slot);
          gtk_stack_set_visible_child (self->panels, GTK_WIDGET (self->slots));
        }
      else if (is_primary && !g_str_equal (get_tool (self), "explain"))
        gtk_widget_activate_action (GTK_WIDGET (self), action, "(ii)", x, y);
      else
        wg_debugger_pin (self->debugger, *spot);
    }
}

static void
on_nudged (WgSimPage *self, int dx, int dy)
{
  const WgSimScene *scene = get_scene (self);
  WgSpot spot = { scene->pinned.panel, scene->pinned.x + dx, scene->pinned.y + dy };
  int x, y;

  if (scene->pinned.panel == WG_NO_PANEL && scene->frame != NULL)
    spot = (WgSpot){ WG_STAGE_RESULT, scene->frame->sim->width / 2, scene->frame->sim->height / 2 };
  if (wg_sim_scene_find_pixel (scene, spot, &x, &y))
    {
      wg_debugger_pin (self->debugger, spot);
      wg_viewport_reveal (self->viewport, spot);
    }
}

static void
fill_stage_menu (GtkMenuButton *button, gpointer self)
{
  const WgSimFrame *frame = get_scene (self)->frame;
  g_autoptr (GMenu) menu = g_menu_new (), stages = g_menu_new (), several = g_menu_new ();

  for (guint i = 0; frame != NULL && i < frame->n_stages; i++)
    {
      g_autofree char *action =
          g_strconcat ("win.stage::", wg_stage_get_name (frame->stages[i]), NULL);
      g_menu_append (stages, wg_stage_get_title (frame->stages[i]), action);
    }
  g_menu_append (stages, _ ("All Side by Side"), "win.stage::all");
  g_menu_append (several, _ ("Keep the Result Beside It"), "win.beside-result");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (stages));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (several));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
update_banner (WgSimPage *self)
{
  const WgSimFrame *frame = get_scene (self)->frame;
  const WgSimComparison *comparison = wg_debugger_get_comparison (self->debugger);
  const WgPlaybackState *state = wg_playback_get_state (wg_debugger_get_playback (self->debugger));
  g_autoptr (GPtrArray) notes = wg_sim_frame_list_notes (frame);
  gboolean is_remark = comparison != NULL || notes->len == 0;

  if (comparison != NULL)
    {
      g_ptr_array_set_size (notes, 0);
      g_ptr_array_add (notes, wg_sim_comparison_describe (comparison));
    }
  if (state->n_edits_aside > 0)
    g_ptr_array_add (notes, g_strdup (_ ("Your edits are set aside for the comparison.")));
  else if (comparison != NULL && state->n_edits > 0)
    g_ptr_array_add (notes, g_strdup (_ ("Our side includes your edits.")));
  g_ptr_array_add (notes, NULL);

  g_autofree char *text = g_strjoinv (" ", (char **) notes->pdata);
  wg_widgets_set_text (self->banner_text, text);
  gtk_widget_set_visible (self->banner, *text != '\0');
  wg_widgets_set_class (self->banner, "remark", is_remark);
  const char *icon = is_remark ? "dialog-information-symbolic" : "dialog-warning-symbolic";
  if (g_strcmp0 (gtk_image_get_icon_name (self->banner_icon), icon) != 0)
    gtk_image_set_from_icon_name (self->banner_icon, icon);
  gtk_widget_set_visible (self->restore_button, state->n_edits_aside > 0);
  gtk_widget_set_visible (self->close_button, comparison != NULL);
  gtk_widget_set_visible (self->pattern_button, comparison == NULL &&
                                                    frame->sim->kind == WG_SIM_WET &&
                                                    frame->sim->reads[WG_SIM_SOURCE] == NULL &&
                                                    wg_sim_judge_size (frame->sim) == WG_SIZE_FINE);
}

static void
update_panels (WgSimPage *self)
{
  GtkWidget *panel = gtk_stack_get_visible_child (self->panels);

  if (self->debugger == NULL || get_scene (self)->frame == NULL)
    return;
  self->panels_updated = g_get_monotonic_time ();
  update_banner (self);
  if (panel == GTK_WIDGET (self->explain))
    wg_explain_panel_update (self->explain, self->debugger);
  else if (panel == GTK_WIDGET (self->slots))
    wg_slots_panel_update (self->slots);
  else
    wg_tuning_panel_update (self->tuning);
}

static void
follow_debugger (WgSimPage *self)
{
  const WgSimScene *scene = get_scene (self);
  gboolean is_newly_pinned = memcmp (&self->explained, &scene->pinned, sizeof scene->pinned) != 0;

  wg_viewport_pin (self->viewport, scene->pinned);
  if (scene->frame == NULL)
    return;

  int stage = scene->stage == WG_ALL_STAGES || wg_sim_frame_has_stage (scene->frame, scene->stage)
                  ? scene->stage
                  : WG_STAGE_RESULT;
  const char *title =
      scene->difference[0] != NULL
          ? wg_stage_get_title (wg_debugger_get_comparison (self->debugger)->first->stage)
      : stage == WG_ALL_STAGES ? _ ("All Stages")
                               : wg_stage_get_title (stage);
  if (!g_str_equal (gtk_menu_button_get_label (self->stage_button), title))
    gtk_menu_button_set_label (self->stage_button, title);
  gtk_widget_set_visible (self->relief_button, stage == WG_ALL_STAGES
                                                   ? wg_sim_kind_is_water (scene->frame->sim->kind)
                                                   : wg_stage_is_plane (stage));

  self->explained = scene->pinned;
  if (is_newly_pinned && scene->pinned.panel != WG_NO_PANEL)
    gtk_stack_set_visible_child (self->panels, GTK_WIDGET (self->explain));
  if (is_newly_pinned || !wg_debugger_is_playing (self->debugger) ||
      g_get_monotonic_time () - self->panels_updated > PANEL_INTERVAL)
    update_panels (self);
}

static void
show_edits (WgSimPage *self)
{
  WgPlayback *playback = wg_debugger_get_playback (self->debugger);
  const WgPlaybackState *state = playback != NULL ? wg_playback_get_state (playback) : NULL;
  gboolean is_edited = state != NULL && (state->n_edits > 0 || state->first_step > 0);

  wg_widgets_set_class (self->reset_button, "raised", is_edited);
  wg_widgets_set_class (self->reset_button, "flat", !is_edited);
}

static void
on_opened (WgSimPage *self)
{
  WgSimKind kind = get_scene (self)->frame->sim->kind;
  gboolean is_water = wg_sim_kind_is_water (kind), has_slots = is_water || kind == WG_SIM_FIRE;
  GtkStackPage *slots = gtk_stack_get_page (self->panels, GTK_WIDGET (self->slots));

  gtk_widget_set_visible (self->tools, has_slots);
  gtk_widget_set_visible (self->ripple_tool, is_water);
  gtk_widget_set_visible (self->add_tool, has_slots);
  gtk_button_set_label (GTK_BUTTON (self->add_tool), is_water ? _ ("Add Drop") : _ ("Add Spark"));
  gtk_stack_page_set_title (slots, is_water ? _ ("Drops") : _ ("Sparks"));
  gtk_stack_page_set_visible (slots, has_slots);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.tool", "s", "explain");
  self->panels_updated = 0;
  show_hint (self);
}

/* There is room for the fields pane or for our own, not both. */
static void
follow_fields_pane (WgSimPage *self)
{
  gtk_widget_set_visible (self->side,
                          !wg_workspace_is_on (wg_page_get_workspace (self), "show-fields") &&
                              wg_page_is (self, &wg_simulation_page_info));
}

static void
set_up (WgPage *page)
{
  WgSimPage *self = WG_SIM_PAGE (page);
  WgDebugger *debugger = wg_debugger_new (wg_page_get_workspace (page), GTK_WIDGET (page));

  self->debugger = debugger;
  wg_sim_edits_add_actions (wg_clock_get_actions (wg_debugger_get_clock (debugger)), debugger);
  wg_sim_files_add_actions (wg_clock_get_actions (wg_debugger_get_clock (debugger)), debugger);
  follow_fields_pane (self);
  g_signal_connect_object (wg_workspace_get_actions (wg_page_get_workspace (page)),
                           "action-state-changed::show-fields", G_CALLBACK (follow_fields_pane),
                           self, G_CONNECT_SWAPPED);
  wg_zoom_button_follow (self->zoom_button, self->viewport);
  wg_probe_bar_follow (self->probe, self->viewport, "");
  wg_transport_set_clock (self->transport, wg_debugger_get_clock (debugger));
  wg_slots_panel_attach (self->slots, debugger);
  wg_tuning_panel_attach (self->tuning, debugger);
  gtk_menu_button_set_create_popup_func (self->stage_button, fill_stage_menu, self, NULL);
  g_signal_connect_swapped (debugger, "opened", G_CALLBACK (on_opened), self);
  g_signal_connect_swapped (debugger, "changed", G_CALLBACK (follow_debugger), self);
  g_signal_connect_swapped (debugger, "changed", G_CALLBACK (show_edits), self);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgSimPage *self = WG_SIM_PAGE (page);

  wg_debugger_enter (self->debugger,
                     WG_OBJECT_NODE (wg_selection_get_node (wg_page_get_selection (page))), is_new);
  wg_viewport_show (self->viewport, &wg_sim_view, get_scene (self),
                    wg_workspace_get_settings (wg_page_get_workspace (page)));
  if (is_new)
    wg_viewport_set_zoom (self->viewport, 0);
}

static void
leave (WgPage *page)
{
  wg_debugger_leave (WG_SIM_PAGE (page)->debugger);
}

static void
update (WgPage *page)
{
  wg_viewport_refresh (WG_SIM_PAGE (page)->viewport);
}

static WgViewport *
get_viewport (WgPage *page)
{
  return WG_SIM_PAGE (page)->viewport;
}

static WgImage *
dup_image (WgPage *page)
{
  const WgSimScene *scene = get_scene (WG_SIM_PAGE (page));
  WgStage stage = scene->frame != NULL && scene->stage != WG_ALL_STAGES &&
                          wg_sim_frame_has_stage (scene->frame, scene->stage)
                      ? (WgStage) scene->stage
                      : WG_STAGE_RESULT;
  WgImage *image =
      scene->frame != NULL
          ? wg_sim_frame_get_image (scene->frame, stage, scene->relief && wg_stage_is_plane (stage))
          : NULL;

  return image != NULL ? wg_image_ref (image) : NULL;
}

static gboolean
go_to (WgPage *page)
{
  return wg_transport_focus_step (WG_SIM_PAGE (page)->transport);
}

static void
wg_sim_page_dispose (GObject *object)
{
  WgSimPage *self = WG_SIM_PAGE (object);
  g_autoptr (WgDebugger) debugger = g_steal_pointer (&self->debugger);

  if (debugger != NULL)
    g_signal_handlers_disconnect_by_data (debugger, self);
  G_OBJECT_CLASS (wg_sim_page_parent_class)->dispose (object);
}

static void
wg_sim_page_class_init (WgSimPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  WgPageClass *page_class = WG_PAGE_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_sim_page_dispose;
  page_class->set_up = set_up;
  page_class->show_node = show_node;
  page_class->leave = leave;
  page_class->update = update;
  page_class->get_viewport = get_viewport;
  page_class->dup_image = dup_image;
  page_class->go_to = go_to;
  g_type_ensure (WG_TYPE_EXPLAIN_PANEL);
  g_type_ensure (WG_TYPE_SLOTS_PANEL);
  g_type_ensure (WG_TYPE_TRANSPORT);
  g_type_ensure (WG_TYPE_TUNING_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("sim-page"));
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, stage_button);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, tools);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, ripple_tool);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, add_tool);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, relief_button);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, side);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, banner);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, banner_icon);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, pattern_button);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, restore_button);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, close_button);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, banner_text);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, viewport);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, probe);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, panels);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, explain);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, slots);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, tuning);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, transport);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, reset_button);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_nudged);
  gtk_widget_class_bind_template_callback (widget_class, on_tool_toggled);
  gtk_widget_class_bind_template_callback (widget_class, update_panels);
}

static void
wg_sim_page_init (WgSimPage *self)
{
  self->explained = WG_NO_SPOT;
  gtk_widget_init_template (GTK_WIDGET (self));
}

static gboolean
is_procedural (WgSelection *selection)
{
  const WgTimelineSource *source =
      wg_inspection_get_timeline (wg_selection_get_inspection (selection));

  return source != NULL && source->is_computed;
}

static gboolean
is_animated (WgSelection *selection)
{
  return wg_inspection_get_timeline (wg_selection_get_inspection (selection)) != NULL &&
         !is_procedural (selection) && wg_selection_get_picture (selection) != NULL;
}

const WgPageInfo wg_simulation_page_info = { "simulation",          N_ ("Simulation"),
                                             "wg-water-symbolic",   WG_LAYOUT_WIDE,
                                             wg_sim_page_get_type,  is_procedural,
                                             .says_warnings = TRUE, .rank = WG_RANK_PICTURE,
                                             .replaces = "texture" };
const WgPageInfo wg_animation_page_info = {
  "animation",          N_ ("Animation"), "media-playback-start-symbolic", WG_LAYOUT_WIDE,
  wg_sim_page_get_type, is_animated,      .rank = WG_RANK_PICTURE + 20
};
