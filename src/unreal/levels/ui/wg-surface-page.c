#include "unreal/levels/ui/wg-surface-page.h"

#include "base/wg-job.h"
#include "base/wg-text.h"
#include "shell/widgets/wg-clock.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/widgets/wg-zoom-button.h"
#include "unreal/levels/ui/wg-layer-switches.h"
#include "unreal/levels/ui/wg-tour.h"
#include "unreal/levels/ui/wg-wearers-panel.h"
#include "unreal/levels/ui/wg-what-if-panel.h"
#include "unreal/levels/wg-level-capability.h"
#include "unreal/levels/wg-level-view-types.h"
#include "unreal/levels/wg-surface-sums.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

struct _WgSurfacePage
{
  WgPage parent_instance;
  GtkWidget *content, *empty;
  GtkLabel *rules, *sums, *distance_label;
  GtkMenuButton *layers_button;
  GtkRange *distance;
  WgZoomButton *zoom_button;
  WgViewport *viewport;
  WgProbeBar *probe;
  WgTransport *transport;
  WgWhatIfPanel *what_if;
  WgWearersPanel *wearers;

  WgTour *tour;
  WgClock *clock;
  GCancellable *loading;
  gboolean shown;

  /* What is shown: a surface of a mesh, or else a texture. */
  WgLevelMesh *mesh;
  int surface;
  WgGame *game;
  WgExport texture;
  WgExport attached[2];

  WgMaterials *materials;
  WgFace *face;
  WgSurfaceScene scene;
  WgLayerSwitches switches;
};

G_DEFINE_FINAL_TYPE (WgSurfacePage, wg_surface_page, WG_TYPE_PAGE)

/* The base, and what is attached as macro and as detail. */
typedef struct
{
  WgMaterials *materials;
  WgExport wanted[3];
  const WgMaterial *loaded[3];
  WgMoment *start;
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
  g_auto (GStrv) rules = wg_surface_scene_list_rules (&self->scene);
  g_auto (GStrv) sums = wg_surface_scene_explain (&self->scene, self->scene.pinned);
  g_autoptr (GString) rule_text = g_string_new (NULL);
  g_autoptr (GString) sum_text = g_string_new (NULL);

  if (wg_what_if_panel_has_changes (self->what_if))
    append_markup (rule_text, "b", _ ("Changed under What If: not as in the file."));
  if (self->scene.hidden != 0)
    append_markup (rule_text, "b", _ ("Some layers are switched off."));
  for (guint i = 0; rules[i] != NULL; i++)
    append_markup (rule_text, "span", rules[i]);
  for (guint i = 0; sums[i] != NULL; i++)
    {
      if (i > 0 && i % 2 == 0)
        g_string_append (sum_text, "\n<span size='30%'> </span>");
      append_markup (sum_text, i % 2 ? "span" : "b", sums[i]);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->rules), rule_text->len > 0);
  gtk_label_set_markup (self->rules, rule_text->str);
  gtk_label_set_markup (self->sums, sum_text->str);
}

static void
redraw (WgSurfacePage *self)
{
  gboolean ready = self->shown && self->face != NULL;

  self->scene.moment = wg_clock_get_moment (self->clock);
  wg_viewport_show (self->viewport, &wg_surface_view, ready ? &self->scene : NULL, NULL);
  if (ready)
    show_words (self);
}

static void
refresh (WgSurfacePage *self)
{
  WgMaterial worn[3];

  redraw (self);
  wg_clock_set_needed (self->clock,
                       self->face != NULL &&
                           (wg_materials_move (self->materials) ||
                            (wg_surface_scene_dress (&self->scene, worn).flags & WG_FLAGS_MOVING)));
}

static void
make_face (WgSurfacePage *self)
{
  g_clear_pointer (&self->face, wg_face_free);
  self->scene.face = self->face =
      self->mesh != NULL ? wg_face_new_for_surface (
                               self->mesh, wg_tour_get_state (self->tour)->atlases, self->surface)
                         : wg_face_new_panel (self->scene.own);
}

static void
pin_middle (WgSurfacePage *self)
{
  int count = self->face->counts->len > 0 ? g_array_index (self->face->counts, int, 0) : 0;
  double middle[2] = { 0 };

  for (int i = 0; i < 2 * count; i++)
    middle[i % 2] += g_array_index (self->face->corners, double, i) / count;
  self->scene.pinned = wg_face_get_spot (middle[0], middle[1]);
  wg_viewport_pin (self->viewport, self->scene.pinned);
}

static void
load_run (gpointer data, WgJob *job)
{
  Load *load = data;

  for (int i = 0; i < 3; i++)
    if (load->wanted[i].package != NULL)
      load->loaded[i] = wg_materials_add (load->materials, load->wanted[i].package,
                                          load->wanted[i].reference, NULL);
  if (load->loaded[0] == NULL)
    load->loaded[0] = wg_materials_add_default (load->materials, load->wanted[0].package);
  wg_materials_load_pictures (load->materials, NULL, job->cancellable);
  if (!g_cancellable_is_cancelled (job->cancellable))
    load->start = wg_materials_make_moment (load->materials, 0, job->cancellable);
}

static void
load_done (gpointer owner, gpointer data, const GError *error)
{
  WgSurfacePage *self = owner;
  WgSurfaceScene *scene = &self->scene;
  Load *load = data;
  gboolean is_new = self->face == NULL;

  wg_clock_set_materials (self->clock, load->materials, load->start);
  wg_page_set_busy (self, FALSE);
  self->materials = load->materials;
  scene->moment = load->start;
  if (is_new)
    scene->flags = scene->pan[0] = scene->pan[1] = 0;
  if (is_new && self->mesh != NULL)
    wg_surface_scene_wear (scene, self->mesh->level, self->surface);
  scene->own = self->mesh == NULL || scene->own != NULL ? load->loaded[0] : NULL;
  scene->fallback = load->loaded[0];
  scene->attached[0] = load->loaded[1];
  scene->attached[1] = load->loaded[2];
  if (is_new)
    {
      make_face (self);
      pin_middle (self);
      wg_viewport_set_zoom (self->viewport, 0);
    }
  wg_what_if_panel_show (self->what_if, scene, is_new);
  refresh (self);
}

static void
load_clear (gpointer data)
{
  Load *load = data;

  g_clear_pointer (&load->start, wg_moment_unref);
  wg_materials_unref (load->materials);
}

static void
start_load (WgSurfacePage *self)
{
  static const WgJobType type = { load_run, load_done, load_clear };
  Load load = { wg_materials_new (self->game),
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

/* A NULL game shows nothing. */
static void
set_subject (WgSurfacePage *self, WgGame *game, WgExport texture, WgLevelMesh *mesh, int surface)
{
  gtk_widget_set_visible (self->content, game != NULL);
  gtk_widget_set_visible (self->empty, game == NULL);
  if (game == self->game && mesh == self->mesh && surface == self->surface &&
      texture.package == self->texture.package && texture.reference == self->texture.reference)
    {
      if (self->face != NULL && self->face->light == NULL && mesh != NULL)
        make_face (self);
      refresh (self);
      return;
    }
  wg_job_cancel (&self->loading);
  wg_page_set_busy (self, FALSE);
  wg_what_if_panel_set_game (self->what_if, game, texture.package);
  wg_wearers_panel_show (self->wearers, wg_page_get_selection (self), game, texture);
  g_clear_pointer (&self->face, wg_face_free);
  g_clear_pointer (&self->mesh, wg_level_mesh_unref);
  g_clear_pointer (&self->game, wg_game_unref);
  self->game = game != NULL ? wg_game_ref (game) : NULL;
  self->mesh = mesh != NULL ? wg_level_mesh_ref (mesh) : NULL;
  self->surface = surface;
  self->texture = texture;
  self->attached[0] = self->attached[1] = (WgExport){ 0 };
  if (game != NULL)
    start_load (self);
  refresh (self);
}

static void
follow_tour (WgSurfacePage *self)
{
  const WgTourState *state = wg_tour_get_state (self->tour);

  if (!self->shown ||
      wg_inspection_get_level (wg_selection_get_inspection (wg_page_get_selection (self))) == NULL)
    return;
  if (state->selected < 0)
    {
      set_subject (self, NULL, (WgExport){ 0 }, NULL, -1);
      return;
    }

  const WgLevel *level = state->mesh->level;
  WgExport origin = wg_level_dress (level, &level->surfaces[state->selected], NULL).base->origin;
  set_subject (self, level->game,
               origin.package != NULL ? origin : (WgExport){ level->records.package }, state->mesh,
               state->selected);
}

static void
on_picked (WgSurfacePage *self, const WgSpot *spot)
{
  if (spot->panel == WG_NO_PANEL)
    return;
  self->scene.pinned = *spot;
  wg_viewport_pin (self->viewport, *spot);
  redraw (self);
}

static void
on_nudged (WgSurfacePage *self, int dx, int dy)
{
  WgSpot step = wg_face_get_spot (dx, dy);

  on_picked (self,
             &(WgSpot){ step.panel, self->scene.pinned.x + step.x, self->scene.pinned.y + step.y });
}

/* The slider is logarithmic, which spaces the bands evenly. */
static void
on_distance_changed (WgSurfacePage *self)
{
  self->scene.distance = round (10 * exp2 (gtk_range_get_value (self->distance))) / 10;

  g_autofree char *text = g_strdup_printf ("%.1f", self->scene.distance);
  gtk_label_set_text (self->distance_label, text);
  if (self->clock != NULL)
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
  static const GActionEntry actions[] = { { "surface-distance", on_distance, "d" } };
  WgSurfacePage *self = WG_SURFACE_PAGE (page);

  self->tour = wg_tour_get (wg_page_get_workspace (page));
  self->clock = wg_clock_new (wg_page_get_workspace (page), self->transport);
  g_action_map_add_action_entries (wg_clock_get_actions (self->clock), actions,
                                   G_N_ELEMENTS (actions), self);
  self->switches =
      (WgLayerSwitches){ &self->scene, self->layers_button, wg_clock_get_actions (self->clock),
                         (void (*) (gpointer)) redraw, self };
  wg_layer_switches_attach (&self->switches);
  wg_zoom_button_follow (self->zoom_button, self->viewport);
  wg_probe_bar_follow (self->probe, self->viewport,
                       _ ("Click a point to see its sums. Scroll to zoom, drag to pan."));
  g_signal_connect_object (self->tour, "changed", G_CALLBACK (follow_tour), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->clock, "changed", G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WG_SURFACE_PAGE (page)->shown = TRUE;
  wg_clock_enter (WG_SURFACE_PAGE (page)->clock);
}

static void
update (WgPage *page)
{
  WgSelection *selection = wg_page_get_selection (page);
  gpointer node = wg_selection_get_node (selection);

  if (wg_inspection_get_level (wg_selection_get_inspection (selection)) != NULL)
    wg_tour_follow (WG_SURFACE_PAGE (page)->tour);
  else
    set_subject (WG_SURFACE_PAGE (page), wg_object_node_get_game (node),
                 *wg_object_node_get_export (node), NULL, -1);
}

static void
leave (WgPage *page)
{
  WG_SURFACE_PAGE (page)->shown = FALSE;
  wg_clock_leave (WG_SURFACE_PAGE (page)->clock);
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
  g_clear_object (&self->clock);
  g_clear_pointer (&self->face, wg_face_free);
  g_clear_pointer (&self->mesh, wg_level_mesh_unref);
  g_clear_pointer (&self->game, wg_game_unref);
  G_OBJECT_CLASS (wg_surface_page_parent_class)->dispose (object);
}

#define BIND(name) gtk_widget_class_bind_template_child (widget_class, WgSurfacePage, name)

static void
wg_surface_page_class_init (WgSurfacePageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  WgPageClass *page_class = WG_PAGE_CLASS (class);
  const GType children[] = { WG_TYPE_TRANSPORT, WG_TYPE_WHAT_IF_PANEL, WG_TYPE_WEARERS_PANEL };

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
  BIND (empty);
  BIND (rules);
  BIND (sums);
  BIND (layers_button);
  BIND (distance);
  BIND (distance_label);
  BIND (zoom_button);
  BIND (viewport);
  BIND (probe);
  BIND (transport);
  BIND (what_if);
  BIND (wearers);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_nudged);
  gtk_widget_class_bind_template_callback (widget_class, on_what_if);
  gtk_widget_class_bind_template_callback (widget_class, on_distance_changed);
}

static void
wg_surface_page_init (WgSurfacePage *self)
{
  self->scene = (WgSurfaceScene){ .grids = 1 << STACK_BASE | 1 << STACK_MACRO | 1 << STACK_BAND,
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
