#include "shell/pages/level/wg-level-page.h"

#include "core/level/wg-level-item.h"
#include "core/level/wg-level-view-types.h"
#include "core/level/wg-level-view.h"
#include "shell/pages/level/wg-level-look.h"
#include "shell/pages/level/wg-level-panel.h"
#include "shell/wg-settings.h"
#include "shell/widgets/wg-options-button.h"
#include "shell/widgets/wg-player.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/window/wg-window-keys.h"

#include <glib/gi18n.h>

struct _WgLevelPage
{
  WgPage parent_instance;
  GtkLabel *mode_label;
  GMenu *modes;
  GtkWidget *cut_bar;
  GtkAdjustment *cut;
  WgLevelLook *look;
  WgViewport *viewport;
  WgLevelPanel *panel;
  WgProbeBar *probe;
  WgTransport *transport;

  WgLevelLoader *loader;
  WgPlayer *player;
  gboolean shown;
  char *file; /* that the camera belongs to */
  guint n_visits;
  gboolean orbits;
  WgLevelViewSettings view; /* the player holds its level and its frame */
};

G_DEFINE_FINAL_TYPE (WgLevelPage, wg_level_page, WG_TYPE_PAGE)

enum
{
  PROP_LOADER = 1
};

static GActionMap *
get_actions (WgLevelPage *self)
{
  return wg_clock_get_actions (wg_player_get_clock (self->player));
}

static void
redraw (WgLevelPage *self)
{
  const WgLevelViewSettings *view = self->shown && self->view.level != NULL ? &self->view : NULL;

  self->view.frame = wg_player_get_frame (self->player);
  if (view != NULL)
    wg_level_look_apply (self->look, &self->view);
  wg_viewport_show (self->viewport, &wg_level_view, view, NULL);
  wg_level_panel_set_view (self->panel, view);
}

static WgCamera
get_camera (WgLevelPage *self)
{
  return *(wg_camera_controller_get_camera (wg_viewport_get_controller (self->viewport))
               ?: &self->view.home);
}

static void
set_camera (WgLevelPage *self, const WgCamera *camera)
{
  wg_camera_controller_set_camera (wg_viewport_get_controller (self->viewport), camera);
}

/* The camera will orbit whatever is straight ahead, if it orbits at all. */
static WgCamera
prepare_camera (WgLevelPage *self, WgCamera camera)
{
  camera.orbits = self->orbits;
  wg_camera_find_pivot (&camera, wg_level_get_model (self->view.level));
  return camera;
}

/* Returns FALSE if the level has no such mode. */
static gboolean
use_mode (WgLevelPage *self, const char *name)
{
  const WgLevelMode *mode = wg_level_get_mode_named (self->view.level, name);

  if (mode == NULL)
    return FALSE;
  self->view.mode = mode;
  gtk_label_set_text (self->mode_label, mode->title);
  return TRUE;
}

static void
offer_modes (WgLevelPage *self)
{
  GAction *action = g_action_map_lookup_action (get_actions (self), "level-mode");
  g_autoptr (GVariant) wanted = g_action_get_state (action);
  const WgLevelMode *mode;

  g_menu_remove_all (self->modes);
  for (guint i = 0; (mode = wg_level_get_mode (self->view.level, i)) != NULL; i++)
    {
      g_autofree char *detailed = g_strconcat ("win.level-mode::", mode->name, NULL);

      g_menu_append (self->modes, mode->title, detailed);
    }
  if (!use_mode (self, g_variant_get_string (wanted, NULL)))
    g_action_change_state (action, g_variant_new_string (self->view.mode->name));
}

static gpointer
make_frame (gpointer level, guint tick, GCancellable *cancellable)
{
  return wg_level_make_frame (level, tick, cancellable);
}

static void
adopt_level (WgLevelPage *self, const WgLevelState *state)
{
  static const WgFrameSourceType type = { make_frame, (GDestroyNotify) wg_model_unref, g_object_ref,
                                          g_object_unref };
  WgLevel *level = state->level;
  gboolean is_plan = self->view.is_plan;

  wg_player_set_source (self->player, &type, level,
                        level != NULL ? wg_model_ref (state->first_frame) : NULL);
  wg_clock_set_needed (wg_player_get_clock (self->player), level != NULL && wg_level_moves (level));
  self->view = level != NULL ? wg_level_view_make_settings (level, state->first_frame)
                             : (WgLevelViewSettings){ NULL };
  self->view.is_plan = is_plan;
  self->n_visits = 0;
  wg_page_set_warning (self, state->needs);
  if (level == NULL)
    return;
  self->view.home = prepare_camera (self, self->view.home);
  offer_modes (self);

  const WgBox *extent = wg_level_get_extent (level);
  double cut = gtk_adjustment_get_value (self->cut) < gtk_adjustment_get_upper (self->cut)
                   ? gtk_adjustment_get_value (self->cut)
                   : INFINITY;
  /* The same map, read again, keeps the camera where it was. */
  const char *file = wg_node_get_info (wg_selection_get_node (wg_page_get_selection (self)))->file;
  if (g_strcmp0 (file, self->file) != 0)
    {
      g_free (self->file);
      self->file = g_strdup (file);
      cut = INFINITY;
      wg_level_panel_reset (self->panel);
      wg_viewport_set_zoom (self->viewport, 0);
    }
  else
    set_camera (self, (WgCamera[]){ prepare_camera (self, get_camera (self)) });
  gtk_adjustment_configure (self->cut, fmin (cut, ceil (extent->maxs.z)), floor (extent->mins.z),
                            ceil (extent->maxs.z), 16, 128, 0);
  self->view.cut = cut;
}

/* The plan keeps its zoom, and only pans. */
static void
visit (WgLevelPage *self, const WgLevelState *state)
{
  WgCamera camera = get_camera (self);

  if (!wg_level_look_at_item (state->level, state->selected, state->highlight, &camera))
    return;
  set_camera (self, &camera);
  if (self->view.is_plan)
    wg_viewport_reveal (
        self->viewport,
        wg_level_view_find_in_plan (&self->view, wg_box_get_centre (&state->highlight->bounds)));
}

static void
follow_loader (WgLevelPage *self)
{
  const WgLevelState *state = wg_level_loader_get_state (self->loader);

  if (!self->shown)
    return;
  if (state->level != self->view.level)
    adopt_level (self, state);
  self->view.selected = state->selected;
  self->view.highlight = state->highlight;
  self->view.changes = state->changes;
  wg_level_look_offer (self->look, state->level, state->changes);
  redraw (self);
  if (state->highlight != NULL && state->n_visits != self->n_visits)
    visit (self, state);
  self->n_visits = state->n_visits;
  wg_page_set_problem (self, state->error != NULL ? state->error->message : NULL);
  wg_page_set_busy (self, state->error == NULL && (!state->is_lit || state->is_comparing));
}

static void
on_picked (WgLevelPage *self, const WgSpot *spot)
{
  if (self->view.level != NULL)
    wg_level_loader_pick (self->loader, wg_level_view_identify (&self->view, spot),
                          spot->hit.point);
}

static void
on_surface (GSimpleAction *action, GVariant *index, gpointer data)
{
  WgLevelPage *self = data;

  wg_level_loader_select (self->loader,
                          index != NULL
                              ? (WgLevelItem){ WG_LEVEL_FACES, g_variant_get_int32 (index) }
                              : self->view.selected,
                          TRUE);
}

/* At the top of its range the plan is not cut at all. */
static void
on_cut_changed (WgLevelPage *self)
{
  double height = gtk_adjustment_get_value (self->cut);

  self->view.cut = height < gtk_adjustment_get_upper (self->cut) ? height : INFINITY;
  wg_viewport_refresh (self->viewport);
}

static void
on_cut (GSimpleAction *action, GVariant *height, gpointer self)
{
  if (isfinite (g_variant_get_double (height)))
    gtk_adjustment_set_value (WG_LEVEL_PAGE (self)->cut, g_variant_get_double (height));
}

static void
on_cut_at_eye (WgLevelPage *self)
{
  if (self->view.level != NULL)
    gtk_adjustment_set_value (self->cut, round (get_camera (self).position.z));
}

static void
on_end_comparison (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_level_loader_show_changes (WG_LEVEL_PAGE (self)->loader, NULL, NULL, FALSE);
}

/* Until there is a level, any mode may turn out to be one of its own. */
static void
on_mode (GSimpleAction *action, GVariant *state, gpointer self)
{
  if (WG_LEVEL_PAGE (self)->view.level == NULL ||
      use_mode (self, g_variant_get_string (state, NULL)))
    g_simple_action_set_state (action, state);
  redraw (self);
}

static void
on_camera (GSimpleAction *action, GVariant *state, gpointer data)
{
  WgLevelPage *self = data;

  const char *name = g_variant_get_string (state, NULL);

  self->orbits = g_str_equal (name, "orbit");
  self->view.is_plan = g_str_equal (name, "plan");
  g_simple_action_set_state (
      action, self->orbits || self->view.is_plan ? state : g_variant_new_string ("fly"));
  gtk_widget_set_visible (self->cut_bar, self->view.is_plan);
  wg_probe_bar_set_hint (
      self->probe, self->view.is_plan
                       ? _ ("Drag to pan, scroll to zoom. Click anything to select it.")
                       : _ ("Drag to turn, W A S D Q E to move. Click anything to select it."));
  if (self->view.level == NULL)
    return;
  self->view.home = prepare_camera (self, self->view.home);
  set_camera (self, (WgCamera[]){ prepare_camera (self, get_camera (self)) });
}

static void
on_start (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_viewport_set_zoom (WG_LEVEL_PAGE (self)->viewport, 0);
}

/* These are the keys that elsewhere zoom and fit. */
static gboolean
on_key (gpointer data, guint key)
{
  WgLevelPage *self = data;
  int clicks = (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add) -
               (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);

  if (self->view.is_plan && key != GDK_KEY_f)
    return FALSE;
  if (clicks != 0)
    wg_camera_controller_approach (wg_viewport_get_controller (self->viewport), clicks);
  return clicks != 0 ||
         (key == GDK_KEY_f && gtk_widget_activate_action (data, "win.level-start", NULL));
}

static void
set_up (WgPage *page)
{
  static const GActionEntry actions[] = {
    { "level-mode", NULL, "s", "'lit'", on_mode },
    { "level-camera", NULL, "s", "'fly'", on_camera },
    { "level-start", on_start },
    { "surface", on_surface, "i" },
    { "face-surface", on_surface },
    { "level-cut", on_cut, "d" },
    { "level-end-comparison", on_end_comparison },
  };
  WgLevelPage *self = WG_LEVEL_PAGE (page);

  self->loader = g_object_ref (wg_level_loader_get (wg_page_get_workspace (page)));
  self->player = wg_player_new (wg_page_get_workspace (page), self->transport);
  g_object_notify (G_OBJECT (self), "loader");
  g_action_map_add_action_entries (get_actions (self), actions, G_N_ELEMENTS (actions), self);
  wg_level_panel_attach (self->panel, wg_page_get_workspace (page), get_actions (self));
  wg_level_look_attach (self->look, get_actions (self));
  wg_probe_bar_follow (self->probe, self->viewport,
                       _ ("Drag to turn, W A S D Q E to move. Click anything to select it."));
  wg_settings_remember_actions (get_actions (self), "level-mode", "level-camera", NULL);
  wg_window_keys_add (self, on_key, NULL);
  g_signal_connect_object (self->look, "changed", G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->loader, "changed", G_CALLBACK (follow_loader), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->player, "changed", G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WG_LEVEL_PAGE (page)->shown = TRUE;
  wg_player_enter (WG_LEVEL_PAGE (page)->player);
}

static void
update (WgPage *page)
{
  wg_level_loader_follow (WG_LEVEL_PAGE (page)->loader);
}

static void
leave (WgPage *page)
{
  WgLevelPage *self = WG_LEVEL_PAGE (page);

  self->shown = FALSE;
  wg_player_leave (self->player);
  redraw (self);
}

static WgViewport *
get_viewport (WgPage *page)
{
  return WG_LEVEL_PAGE (page)->viewport;
}

static gboolean
go_to (WgPage *page)
{
  return wg_transport_focus_step (WG_LEVEL_PAGE (page)->transport);
}

static void
wg_level_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_object (value, WG_LEVEL_PAGE (object)->loader);
}

static void
wg_level_page_finalize (GObject *object)
{
  WgLevelPage *self = WG_LEVEL_PAGE (object);

  g_clear_object (&self->player);
  g_clear_object (&self->loader);
  g_free (self->file);
  G_OBJECT_CLASS (wg_level_page_parent_class)->finalize (object);
}

#define BIND(name) gtk_widget_class_bind_template_child (widget_class, WgLevelPage, name)

static void
wg_level_page_class_init (WgLevelPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  const GType children[] = { WG_TYPE_OPTIONS_BUTTON, WG_TYPE_PROBE_BAR, WG_TYPE_LEVEL_LOOK,
                             WG_TYPE_LEVEL_PANEL,    WG_TYPE_TRANSPORT, WG_TYPE_VIEWPORT };

  G_OBJECT_CLASS (class)->finalize = wg_level_page_finalize;
  G_OBJECT_CLASS (class)->get_property = wg_level_page_get_property;
  WG_PAGE_CLASS (class)->set_up = set_up;
  WG_PAGE_CLASS (class)->show_node = show_node;
  WG_PAGE_CLASS (class)->update = update;
  WG_PAGE_CLASS (class)->leave = leave;
  WG_PAGE_CLASS (class)->go_to = go_to;
  WG_PAGE_CLASS (class)->get_viewport = get_viewport;
  g_object_class_install_property (G_OBJECT_CLASS (class), PROP_LOADER,
                                   g_param_spec_object ("loader", NULL, NULL, WG_TYPE_LEVEL_LOADER,
                                                        G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  for (gsize i = 0; i < G_N_ELEMENTS (children); i++)
    g_type_ensure (children[i]);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("level-page"));
  BIND (mode_label);
  BIND (modes);
  BIND (cut_bar);
  BIND (cut);
  BIND (look);
  BIND (viewport);
  BIND (panel);
  BIND (probe);
  BIND (transport);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_cut_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_cut_at_eye);
}

static void
wg_level_page_init (WgLevelPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

const WgPageInfo wg_level_page_info = { .layout = WG_LAYOUT_WIDE,
                                        .get_type = wg_level_page_get_type,
                                        .view = &wg_level_view_type };
