#include "unreal/water/ui/wg-sim-page.h"

#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-transport.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/widgets/wg-zoom-button.h"
#include "unreal/water/ui/wg-comparison-bar.h"
#include "unreal/water/ui/wg-debugger.h"
#include "unreal/water/ui/wg-explain-panel.h"
#include "unreal/water/ui/wg-sim-edits.h"
#include "unreal/water/ui/wg-sim-files.h"
#include "unreal/water/ui/wg-sim-menus.h"
#include "unreal/water/ui/wg-sim-notice.h"
#include "unreal/water/ui/wg-slots-panel.h"
#include "unreal/water/ui/wg-tuning-panel.h"

#include <glib/gi18n.h>

/* Numbers that change sixty times a second cannot be read, and each change costs a layout. */
#define PANEL_INTERVAL (G_TIME_SPAN_SECOND / 6)
#define MARKER_REACH 10

struct _WgSimPage
{
  WgPage parent_instance;
  GtkMenuButton *stage_button, *engine_button;
  GtkWidget *add_tool, *side;
  WgSimNotice *notice;
  WgComparisonBar *comparison;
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

enum
{
  PROP_DEBUGGER = 1,
};

WgDebugger *
wg_sim_page_get_debugger (WgSimPage *self)
{
  g_return_val_if_fail (WG_IS_SIM_PAGE (self), NULL);

  return self->debugger;
}

static const WgSimScene *
get_scene (WgSimPage *self)
{
  return wg_debugger_get_scene (self->debugger);
}

static char *
name_add_tool (WgSimPage *self, const char *kind)
{
  return g_strdup (g_str_equal (kind, wg_sim_kind_get_name (WG_SIM_FIRE)) ? _ ("Add Spark")
                                                                          : _ ("Add Drop"));
}

static char *
name_slots (WgSimPage *self, const char *kind)
{
  return g_strdup (g_str_equal (kind, wg_sim_kind_get_name (WG_SIM_FIRE)) ? _ ("Sparks")
                                                                          : _ ("Drops"));
}

static GStrv
style_reset (WgSimPage *self, gboolean edited)
{
  return g_strsplit (edited ? "text-button raised" : "text-button flat", " ", -1);
}

/* Returns the action that a click stands for: "ripple", "add-slot" or "explain". */
static const char *
get_tool (WgSimPage *self)
{
  GAction *action =
      g_action_map_lookup_action (wg_workspace_get_actions (wg_page_get_workspace (self)), "tool");
  g_autoptr (GVariant) state = action != NULL ? g_action_get_state (action) : NULL;
  const char *tool = state != NULL ? g_variant_get_string (state, NULL) : "";
  WgSimKind kind =
      get_scene (self)->frame != NULL ? get_scene (self)->frame->sim->kind : WG_SIM_ANIMATION;

  if (g_str_equal (tool, "ripple") && wg_sim_kind_is_water (kind))
    return "ripple";
  return g_str_equal (tool, "add-slot") && (wg_sim_kind_is_water (kind) || kind == WG_SIM_FIRE)
             ? "add-slot"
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
update_panels (WgSimPage *self)
{
  GtkWidget *panel = gtk_stack_get_visible_child (self->panels);

  if (self->debugger == NULL || get_scene (self)->frame == NULL)
    return;
  self->panels_updated = g_get_monotonic_time ();
  wg_sim_notice_update (self->notice, get_scene (self)->frame);
  wg_comparison_bar_update (self->comparison);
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
  gboolean is_newly_pinned = self->explained.panel != scene->pinned.panel ||
                             self->explained.x != scene->pinned.x ||
                             self->explained.y != scene->pinned.y;

  wg_viewport_pin (self->viewport, scene->pinned);
  if (scene->frame == NULL)
    return;

  self->explained = scene->pinned;
  if (is_newly_pinned && scene->pinned.panel != WG_NO_PANEL)
    gtk_stack_set_visible_child (self->panels, GTK_WIDGET (self->explain));
  if (is_newly_pinned || !wg_debugger_is_playing (self->debugger) ||
      g_get_monotonic_time () - self->panels_updated > PANEL_INTERVAL)
    update_panels (self);
}

static void
on_opened (WgSimPage *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.tool", "s", "explain");
  update_panels (self);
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
  GActionMap *actions = wg_clock_get_actions (wg_debugger_get_clock (debugger));

  self->debugger = debugger;
  wg_sim_edits_add_actions (actions, debugger);
  wg_sim_files_add_actions (actions, debugger);
  wg_sim_menus_add_actions (actions, debugger);
  wg_sim_menus_attach (self->stage_button, self->engine_button, debugger);
  wg_comparison_bar_attach (self->comparison, debugger);
  follow_fields_pane (self);
  g_signal_connect_object (wg_workspace_get_actions (wg_page_get_workspace (page)),
                           "action-state-changed::show-fields", G_CALLBACK (follow_fields_pane),
                           self, G_CONNECT_SWAPPED);
  wg_zoom_button_follow (self->zoom_button, self->viewport);
  wg_probe_bar_follow (self->probe, self->viewport, "");
  wg_transport_set_clock (self->transport, wg_debugger_get_clock (debugger));
  wg_slots_panel_attach (self->slots, debugger);
  wg_tuning_panel_attach (self->tuning, debugger);
  g_signal_connect_swapped (debugger, "opened", G_CALLBACK (on_opened), self);
  g_signal_connect_swapped (debugger, "changed", G_CALLBACK (follow_debugger), self);
  g_object_notify (G_OBJECT (self), "debugger");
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

  if (scene->frame == NULL)
    return NULL;

  int stage = wg_sim_scene_get_stage (scene);
  return wg_image_ref (wg_sim_frame_get_image (scene->frame,
                                               stage == WG_ALL_STAGES ? WG_STAGE_RESULT : stage,
                                               scene->relief && !scene->is_comparing));
}

static gboolean
go_to (WgPage *page)
{
  return wg_transport_focus_step (WG_SIM_PAGE (page)->transport);
}

static void
wg_sim_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_object (value, WG_SIM_PAGE (object)->debugger);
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
  G_OBJECT_CLASS (class)->get_property = wg_sim_page_get_property;
  g_object_class_install_property (G_OBJECT_CLASS (class), PROP_DEBUGGER,
                                   g_param_spec_object ("debugger", NULL, NULL, WG_TYPE_DEBUGGER,
                                                        G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  g_type_ensure (WG_TYPE_COMPARISON_BAR);
  g_type_ensure (WG_TYPE_SIM_NOTICE);
  g_type_ensure (WG_TYPE_EXPLAIN_PANEL);
  g_type_ensure (WG_TYPE_SLOTS_PANEL);
  g_type_ensure (WG_TYPE_TRANSPORT);
  g_type_ensure (WG_TYPE_TUNING_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("sim-page"));
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, stage_button);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, engine_button);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, notice);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, comparison);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, add_tool);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, side);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, viewport);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, probe);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, panels);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, explain);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, slots);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, tuning);
  gtk_widget_class_bind_template_child (widget_class, WgSimPage, transport);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_nudged);
  gtk_widget_class_bind_template_callback (widget_class, on_tool_toggled);
  gtk_widget_class_bind_template_callback (widget_class, update_panels);
  gtk_widget_class_bind_template_callback (widget_class, name_add_tool);
  gtk_widget_class_bind_template_callback (widget_class, name_slots);
  gtk_widget_class_bind_template_callback (widget_class, style_reset);
  wg_widgets_bind_expressions (widget_class);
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
