#include "unreal/levels/ui/wg-surface-page.h"

#include "base/wg-job.h"
#include "base/wg-text.h"
#include "shell/pages/level/wg-level-loader.h"
#include "shell/widgets/wg-player.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/widgets/wg-zoom-button.h"
#include "unreal/levels/ui/wg-layer-switches.h"
#include "unreal/levels/ui/wg-what-if-panel.h"
#include "unreal/levels/wg-surface-calculation.h"
#include "unreal/levels/wg-surface-view-type.h"
#include "unreal/levels/wg-unreal-level-load.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

struct _WgSurfacePage
{
  WgPage parent_instance;
  GtkWidget *content;
  GtkLabel *rules, *calculation;
  GtkMenuButton *layers_button;
  GtkRange *distance;
  WgZoomButton *zoom_button;
  WgViewport *viewport;
  WgProbeBar *probe;
  WgTransport *transport;
  WgWhatIfPanel *what_if;
  GtkWidget *used_by;

  WgLevelLoader *loader;
  WgPlayer *player;
  GCancellable *loading;
  gboolean shown;

  /* What is shown: a surface of a level, or else a texture. */
  WgLevel *level;
  int surface;
  WgVector clicked; /* the point of the level that was last pinned */
  WgGame *game;
  WgExport texture;
  WgExport attached[2];

  WgUnrealMaterials *materials;
  WgFlatSurface *face;
  WgSurfaceViewSettings view;
  WgLayerSwitches switches;
};

G_DEFINE_FINAL_TYPE (WgSurfacePage, wg_surface_page, WG_TYPE_PAGE)

/* The base, and what is attached as macro and as detail. */
typedef struct
{
  WgUnrealMaterials *materials;
  WgExport wanted[3];
  const WgUnrealMaterial *loaded[3];
  WgAnimationFrame *start;
} Load;

static void
append_markup (GString *markup, const char *tag, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_autofree char *visible = wg_text_make_visible (lines[i]);
      g_autofree char *escaped = g_markup_escape_text (visible, -1);

      g_string_append_printf (markup, "%s<%s>%s</%s>", markup->len > 0 ? "\n" : "", tag, escaped,
                              tag);
    }
}

static void
show_words (WgSurfacePage *self)
{
  g_auto (GStrv) rules = wg_surface_view_list_rules (&self->view);
  g_auto (GStrv) calculation = wg_surface_view_explain (&self->view, self->view.pinned);
  g_autoptr (GString) rule_text = g_string_new (NULL);
  g_autoptr (GString) steps_text = g_string_new (NULL);

  if (wg_what_if_panel_has_changes (self->what_if))
    append_markup (rule_text, "b", _ ("Changed under What If: not as in the file."));
  if (self->view.hidden != 0)
    append_markup (rule_text, "b", _ ("Some layers are switched off."));
  for (guint i = 0; rules[i] != NULL; i++)
    append_markup (rule_text, "span", rules[i]);
  for (guint i = 0; calculation[i] != NULL; i++)
    {
      if (i > 0 && i % 2 == 0)
        g_string_append (steps_text, "\n<span size='30%'> </span>");
      append_markup (steps_text, i % 2 ? "span" : "b", calculation[i]);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->rules), rule_text->len > 0);
  gtk_label_set_markup (self->rules, rule_text->str);
  gtk_label_set_markup (self->calculation, steps_text->str);
}

static void
redraw (WgSurfacePage *self)
{
  gboolean ready = self->shown && self->face != NULL;

  self->view.animation = wg_player_get_frame (self->player);
  wg_viewport_show (self->viewport, &wg_surface_view, ready ? &self->view : NULL, NULL);
  if (ready)
    show_words (self);
}

static void
refresh (WgSurfacePage *self)
{
  WgUnrealMaterial copies[3];

  redraw (self);
  wg_clock_set_needed (wg_player_get_clock (self->player),
                       self->face != NULL && (wg_unreal_materials_move (self->materials) ||
                                              (wg_surface_view_resolve (&self->view, copies).flags &
                                               WG_FLAGS_MOVING)));
}

static void
make_face (WgSurfacePage *self)
{
  g_clear_pointer (&self->face, wg_flat_surface_free);
  self->view.face = self->face = self->level != NULL
                                     ? wg_unreal_level_flatten (self->level, self->surface)
                                     : wg_flat_surface_new_panel (self->view.own);
}

/* It is the point that was clicked in the level, or else the middle. */
static void
pin_first_point (WgSurfacePage *self)
{
  const WgLevelState *state = wg_level_loader_get_state (self->loader);
  const WgFlatSurface *face = self->face;
  int count = face->counts->len > 0 ? g_array_index (face->counts, int, 0) : 0;
  double at[2] = { 0 };

  for (int i = 0; i < 2 * count; i++)
    at[i % 2] += g_array_index (face->corners, double, i) / count;
  if (self->level != NULL && state->has_point)
    {
      at[0] = wg_vector_dot (wg_vector_subtract (state->point, face->origin), face->right);
      at[1] = wg_vector_dot (wg_vector_subtract (state->point, face->origin), face->down);
    }
  self->clicked = state->point;
  self->view.pinned = wg_flat_surface_get_spot (at[0], at[1]);
  wg_viewport_pin (self->viewport, self->view.pinned);
}

static void
load_run (gpointer data, WgJob *job)
{
  Load *load = data;

  for (int i = 0; i < 3; i++)
    if (load->wanted[i].package != NULL)
      load->loaded[i] = wg_unreal_materials_add (load->materials, load->wanted[i].package,
                                                 load->wanted[i].reference, NULL);
  if (load->loaded[0] == NULL)
    load->loaded[0] = wg_unreal_materials_add_default (load->materials, load->wanted[0].package);
  wg_unreal_materials_load_pictures (load->materials, NULL, job->cancellable);
  if (!g_cancellable_is_cancelled (job->cancellable))
    load->start = wg_unreal_materials_make_frame (load->materials, 0, job->cancellable);
}

static gpointer
make_frame (gpointer materials, guint tick, GCancellable *cancellable)
{
  return wg_unreal_materials_make_frame (materials, tick, cancellable);
}

static void
load_done (gpointer owner, gpointer data, const GError *error)
{
  static const WgFrameSourceType type = { make_frame, (GDestroyNotify) wg_animation_frame_unref,
                                          (GBoxedCopyFunc) wg_unreal_materials_ref,
                                          (GDestroyNotify) wg_unreal_materials_unref };
  WgSurfacePage *self = owner;
  WgSurfaceViewSettings *view = &self->view;
  Load *load = data;
  gboolean is_new = self->face == NULL;

  wg_player_set_source (self->player, &type, load->materials, wg_animation_frame_ref (load->start));
  wg_page_set_busy (self, FALSE);
  self->materials = load->materials;
  view->animation = load->start;
  if (is_new)
    view->flags = view->pan[0] = view->pan[1] = 0;
  if (is_new && self->level != NULL)
    wg_surface_view_take_surface (view, wg_unreal_level_get_world (self->level), self->surface);
  view->own = self->level == NULL || view->own != NULL ? load->loaded[0] : NULL;
  view->fallback = load->loaded[0];
  view->attached[0] = load->loaded[1];
  view->attached[1] = load->loaded[2];
  if (is_new)
    {
      make_face (self);
      pin_first_point (self);
      wg_viewport_set_zoom (self->viewport, 0);
    }
  wg_what_if_panel_show (self->what_if, view, is_new);
  refresh (self);
}

static void
load_clear (gpointer data)
{
  Load *load = data;

  g_clear_pointer (&load->start, wg_animation_frame_unref);
  wg_unreal_materials_unref (load->materials);
}

static void
start_load (WgSurfacePage *self)
{
  static const WgJobType type = { load_run, load_done, load_clear };
  Load load = { wg_unreal_materials_new (self->game),
                { self->texture, self->attached[0], self->attached[1] } };

  wg_page_set_busy (self, TRUE);
  wg_job_start (&type, self, &self->loading, g_memdup2 (&load, sizeof load));
}

static void
on_what_if (WgSurfacePage *self)
{
  gboolean same = TRUE;

  for (int i = 0; i < 2; i++)
    {
      WgExport chosen = wg_what_if_panel_get_attached (self->what_if, i);

      same &= chosen.package == self->attached[i].package &&
              chosen.reference == self->attached[i].reference;
      self->attached[i] = chosen;
    }
  if (!same)
    start_load (self);
  refresh (self);
}

static void
on_used_by (WgSurfacePage *self)
{
  g_autoptr (WgAddress) address = wg_export_make_address (&self->texture);

  address->page = "details";
  wg_selection_go_to_address (wg_page_get_selection (self), address);
}

/* A NULL game shows nothing. */
static void
set_subject (WgSurfacePage *self, WgGame *game, WgExport texture, WgLevel *level, int surface)
{
  gtk_widget_set_visible (self->content, game != NULL);
  if (game == self->game && level == self->level && surface == self->surface &&
      texture.package == self->texture.package && texture.reference == self->texture.reference)
    {
      if (self->face != NULL && self->face->light == NULL && level != NULL)
        make_face (self);
      refresh (self);
      return;
    }
  wg_job_cancel (&self->loading);
  wg_page_set_busy (self, FALSE);
  wg_what_if_panel_set_game (self->what_if, game, texture.package);
  gtk_widget_set_sensitive (self->used_by, texture.reference > 0);
  g_clear_pointer (&self->face, wg_flat_surface_free);
  g_clear_object (&self->level);
  g_clear_pointer (&self->game, wg_game_unref);
  self->game = game != NULL ? wg_game_ref (game) : NULL;
  self->level = level != NULL ? g_object_ref (level) : NULL;
  self->surface = surface;
  self->texture = texture;
  self->attached[0] = self->attached[1] = (WgExport){ 0 };
  if (game != NULL)
    start_load (self);
  refresh (self);
}

static void
follow_loader (WgSurfacePage *self)
{
  const WgLevelState *state = wg_level_loader_get_state (self->loader);

  if (!self->shown || wg_inspection_get_unreal_level (
                          wg_selection_get_inspection (wg_page_get_selection (self))) == NULL)
    return;
  if (state->selected.list != WG_LEVEL_FACES || state->selected.row == WG_NO_FACE)
    {
      set_subject (self, NULL, (WgExport){ 0 }, NULL, -1);
      return;
    }

  const WgUnrealWorld *world = wg_unreal_level_get_world (state->level);
  WgExport origin =
      wg_unreal_world_resolve (world, &world->surfaces[state->selected.row], NULL).base->origin;
  set_subject (self, world->game,
               origin.package != NULL ? origin : (WgExport){ world->records.package }, state->level,
               state->selected.row);
  if (self->face != NULL && wg_vector_length (wg_vector_subtract (state->point, self->clicked)) > 0)
    {
      pin_first_point (self);
      redraw (self);
    }
}

static void
on_picked (WgSurfacePage *self, const WgSpot *spot)
{
  if (spot->panel == WG_NO_PANEL)
    return;
  self->view.pinned = *spot;
  wg_viewport_pin (self->viewport, *spot);
  redraw (self);
}

static void
on_nudged (WgSurfacePage *self, int dx, int dy)
{
  WgSpot step = wg_flat_surface_get_spot (dx, dy);

  on_picked (self,
             &(WgSpot){ step.panel, self->view.pinned.x + step.x, self->view.pinned.y + step.y });
}

/* The slider is logarithmic, which spaces the bands evenly. */
static double
get_distance (double position)
{
  return round (10 * exp2 (position)) / 10;
}

static char *
format_distance (WgSurfacePage *self, double position)
{
  return g_strdup_printf ("%.1f", get_distance (position));
}

static void
on_distance_changed (WgSurfacePage *self)
{
  self->view.distance = get_distance (gtk_range_get_value (self->distance));
  if (self->player != NULL)
    redraw (self);
}

static void
on_distance (GSimpleAction *action, GVariant *distance, gpointer self)
{
  gtk_range_set_value (WG_SURFACE_PAGE (self)->distance,
                       log2 (fmax (g_variant_get_double (distance), 1)));
}

static void
set_up (WgPage *page)
{
  static const GActionEntry entries[] = { { "surface-distance", on_distance, "d" } };
  WgSurfacePage *self = WG_SURFACE_PAGE (page);

  self->loader = wg_level_loader_get (wg_page_get_workspace (page));
  self->player = wg_player_new (wg_page_get_workspace (page), self->transport);

  GActionMap *actions = wg_clock_get_actions (wg_player_get_clock (self->player));
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  self->switches = (WgLayerSwitches){ &self->view, self->layers_button, actions,
                                      (void (*) (gpointer)) redraw, self };
  wg_layer_switches_attach (&self->switches);
  wg_zoom_button_follow (self->zoom_button, self->viewport);
  wg_probe_bar_follow (self->probe, self->viewport,
                       _ ("Click a point to see its calculation. Scroll to zoom, drag to pan."));
  g_signal_connect_object (self->loader, "changed", G_CALLBACK (follow_loader), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->player, "changed", G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WG_SURFACE_PAGE (page)->shown = TRUE;
  wg_player_enter (WG_SURFACE_PAGE (page)->player);
}

static void
update (WgPage *page)
{
  WgSelection *selection = wg_page_get_selection (page);
  gpointer node = wg_selection_get_node (selection);

  if (wg_inspection_get_unreal_level (wg_selection_get_inspection (selection)) != NULL)
    wg_level_loader_follow (WG_SURFACE_PAGE (page)->loader);
  else
    set_subject (WG_SURFACE_PAGE (page), wg_object_node_get_game (node),
                 *wg_object_node_get_export (node), NULL, -1);
}

static void
leave (WgPage *page)
{
  WG_SURFACE_PAGE (page)->shown = FALSE;
  wg_player_leave (WG_SURFACE_PAGE (page)->player);
  redraw (WG_SURFACE_PAGE (page));
}

static WgViewport *
get_viewport (WgPage *page)
{
  return WG_SURFACE_PAGE (page)->viewport;
}

static WgImage *
dup_image (WgPage *page)
{
  return wg_viewport_dup_image (WG_SURFACE_PAGE (page)->viewport);
}

static gboolean
go_to (WgPage *page)
{
  return wg_transport_focus_step (WG_SURFACE_PAGE (page)->transport);
}

static void
wg_surface_page_dispose (GObject *object)
{
  WgSurfacePage *self = WG_SURFACE_PAGE (object);

  wg_job_cancel (&self->loading);
  g_clear_object (&self->player);
  g_clear_pointer (&self->face, wg_flat_surface_free);
  g_clear_object (&self->level);
  g_clear_pointer (&self->game, wg_game_unref);
  G_OBJECT_CLASS (wg_surface_page_parent_class)->dispose (object);
}

#define BIND(name) gtk_widget_class_bind_template_child (widget_class, WgSurfacePage, name)

static void
wg_surface_page_class_init (WgSurfacePageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  WgPageClass *page_class = WG_PAGE_CLASS (class);
  const GType children[] = { WG_TYPE_TRANSPORT, WG_TYPE_WHAT_IF_PANEL };

  G_OBJECT_CLASS (class)->dispose = wg_surface_page_dispose;
  page_class->set_up = set_up;
  page_class->show_node = show_node;
  page_class->update = update;
  page_class->leave = leave;
  page_class->dup_image = dup_image;
  page_class->go_to = go_to;
  page_class->get_viewport = get_viewport;
  for (gsize i = 0; i < G_N_ELEMENTS (children); i++)
    g_type_ensure (children[i]);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("surface-page"));
  BIND (content);
  BIND (rules);
  BIND (calculation);
  BIND (layers_button);
  BIND (distance);
  BIND (zoom_button);
  BIND (viewport);
  BIND (probe);
  BIND (transport);
  BIND (what_if);
  BIND (used_by);
  gtk_widget_class_bind_template_callback (widget_class, format_distance);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_nudged);
  gtk_widget_class_bind_template_callback (widget_class, on_what_if);
  gtk_widget_class_bind_template_callback (widget_class, on_used_by);
  gtk_widget_class_bind_template_callback (widget_class, on_distance_changed);
}

static void
wg_surface_page_init (WgSurfacePage *self)
{
  self->view =
      (WgSurfaceViewSettings){ .grids = 1 << STACK_BASE | 1 << STACK_MACRO | 1 << STACK_BAND,
                               .axes = TRUE,
                               .pinned = WG_NO_SPOT };
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_range_set_range (self->distance, 2, 9.5);
  gtk_range_set_increments (self->distance, 0.1, 1);
  gtk_range_set_value (self->distance, 6);
  for (int band = 0; band < WG_N_BANDS; band++)
    {
      g_autofree char *text = g_strdup_printf (_ ("Detail %d: %.0f"), band, wg_band_limits[band]);

      gtk_scale_add_mark (GTK_SCALE (self->distance), log2 (wg_band_limits[band]), GTK_POS_BOTTOM,
                          text);
    }
}

const WgPageInfo wg_surface_page_info = { .layout = WG_LAYOUT_WIDE,
                                          .get_type = wg_surface_page_get_type,
                                          .view = &wg_surface_view_type };
