#include "scenes/ui/wg-shape-page.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "scenes/ui/wg-new-scene.h"
#include "scenes/ui/wg-scene-actions.h"
#include "scenes/ui/wg-shape-notes.h"
#include "scenes/view/wg-moving-texture.h"
#include "scenes/view/wg-scene-view-types.h"
#include "scenes/view/wg-scene-view.h"
#include "scenes/wg-scene-object-node.h"
#include "shell/wg-settings.h"
#include "shell/widgets/wg-options-button.h"
#include "shell/widgets/wg-player.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/widgets/wg-zoom-button.h"

#include <glib/gi18n.h>

struct _WgShapePage
{
  WgPage parent_instance;
  GtkDropDown *shape, *filter;
  GtkSpinButton *scale;
  GtkButton *apply_button;
  GtkLabel *note;
  WgViewport *viewport;
  WgZoomButton *zoom_button;
  WgProbeBar *probe;
  WgTransport *transport;

  WgPlayer *player;
  GCancellable *loading;
  WgAsset *texture;
  WgScene *scene;
  WgSceneViewSettings view;
};

G_DEFINE_FINAL_TYPE (WgShapePage, wg_shape_page, WG_TYPE_PAGE)

static WgScene *
make_scene (WgShapePage *self, WgAsset *texture)
{
  return wg_scene_new_for_shape (gtk_drop_down_get_selected (self->shape), texture,
                                 gtk_drop_down_get_selected (self->filter),
                                 round (gtk_spin_button_get_value (self->scale) * 10) / 10);
}

static void
redraw (WgShapePage *self)
{
  g_autoptr (WgScene) old = self->scene;

  self->view.scene = self->scene = self->texture != NULL ? make_scene (self, self->texture) : NULL;
  if (self->scene != NULL)
    {
      self->view.target = wg_orbit_target_find (self->scene, NULL);
      wg_shape_notes_show (self->note, self->scene, self->scene->world->objects->pdata[0]);
    }
  wg_viewport_show (self->viewport, &wg_scene_view, self->scene != NULL ? &self->view : NULL, NULL);
}

static void
show_image (WgShapePage *self, WgImage *image)
{
  g_clear_pointer (&self->texture, wg_asset_unref);
  self->texture = image != NULL ? wg_asset_new_for_image (NULL, image) : NULL;
  redraw (self);
}

static void
follow_player (WgShapePage *self)
{
  show_image (self, wg_player_get_frame (self->player));
}

typedef struct
{
  const WgTimelineSource *source;
  WgNode *node;
  WgMovingTexture *texture;
  WgImage *first;
} Load;

static void
load_run (gpointer data, WgJob *job)
{
  Load *load = data;
  WgTimeline *timeline = load->source->open (load->node, NULL, NULL);

  if (timeline == NULL)
    return;
  load->texture = wg_moving_texture_new (timeline);
  load->first = wg_moving_texture_dup_picture (load->texture, 0, job->cancellable);
}

static gpointer
make_frame (gpointer texture, guint tick, GCancellable *cancellable)
{
  return wg_moving_texture_dup_picture (texture, tick, cancellable);
}

/* A texture that cannot be run keeps its still picture. */
static void
load_done (gpointer owner, gpointer data, const GError *error)
{
  static const WgFrameSourceType type = { make_frame, (GDestroyNotify) wg_image_unref,
                                          (GBoxedCopyFunc) wg_moving_texture_ref,
                                          (GDestroyNotify) wg_moving_texture_unref };
  WgShapePage *self = owner;
  Load *load = data;

  wg_page_set_busy (self, FALSE);
  wg_player_set_source (self->player, &type, load->texture, g_steal_pointer (&load->first));
  wg_clock_set_needed (wg_player_get_clock (self->player), load->texture != NULL);
}

static void
load_clear (gpointer data)
{
  Load *load = data;

  g_clear_pointer (&load->first, wg_image_unref);
  g_clear_pointer (&load->texture, wg_moving_texture_unref);
  g_object_unref (load->node);
}

static char *
dup_stem (WgShapePage *self)
{
  WgNode *node = wg_selection_get_node (wg_page_get_selection (self));
  const char *name = wg_node_get_info (node)->name;

  return wg_node_has_flag (node, WG_NODE_FILE) ? wg_path_dup_stem (name) : g_strdup (name);
}

static void
say_if_still (WgShapePage *self)
{
  if (wg_player_get_frame (self->player) != NULL)
    wg_workspace_say (wg_page_get_workspace (self), "%s",
                      _ ("A scene takes one still frame of a texture that moves."));
}

static void
on_apply (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgShapePage *self = data;
  g_autofree char *stem = dup_stem (self);

  say_if_still (self);
  wg_scene_actions_apply_image (wg_scene_manager_get (wg_page_get_workspace (self)), stem,
                                self->texture->image);
}

static void
on_new_scene (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgShapePage *self = data;
  g_autofree char *stem = dup_stem (self);

  say_if_still (self);
  wg_new_scene_make (wg_page_get_workspace (self), self->scene, stem);
}

static void
on_lit (GSimpleAction *action, GVariant *state, gpointer self)
{
  WG_SHAPE_PAGE (self)->view.shading =
      g_variant_get_boolean (state) ? WG_SHADING_LIT : WG_SHADING_UNLIT;
  g_simple_action_set_state (action, state);
  redraw (self);
}

static void
on_shape (GSimpleAction *action, GVariant *keyword, gpointer self)
{
  WgNovaType type = wg_nova_type_parse (g_variant_get_string (keyword, NULL));

  if (type < WG_NOVA_MESH)
    gtk_drop_down_set_selected (WG_SHAPE_PAGE (self)->shape, type);
}

static void
set_up (WgPage *page)
{
  static const GActionEntry entries[] = { { "shape", on_shape, "s" },
                                          { "shape-lit", NULL, NULL, "true", on_lit },
                                          { "dress-object", on_apply },
                                          { "new-scene", on_new_scene } };
  WgShapePage *self = WG_SHAPE_PAGE (page);

  self->player = wg_player_new (wg_page_get_workspace (page), self->transport);

  GActionMap *actions = wg_clock_get_actions (wg_player_get_clock (self->player));
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  wg_settings_remember_actions (actions, "shape-lit", NULL);
  wg_settings_remember_property (self->shape, "selected", "shape");
  wg_settings_remember_property (self->filter, "selected", "shape-filter");
  wg_zoom_button_follow (self->zoom_button, self->viewport);
  wg_probe_bar_follow (
      self->probe, self->viewport,
      _ ("Drag to turn, scroll to zoom. As in Nova, a texture’s mask and alpha are not shown."));
  g_signal_connect_object (self->player, "changed", G_CALLBACK (follow_player), self,
                           G_CONNECT_SWAPPED);
}

static void
offer_object (WgShapePage *self)
{
  WgSceneManager *manager = wg_scene_manager_get (wg_page_get_workspace (self));
  gboolean can_apply = wg_scene_actions_can_texture (manager);
  g_autofree char *label =
      can_apply ? g_strdup_printf (_ ("Put on “%s”"), wg_scene_manager_get_object (manager)->label)
                : NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->apply_button), can_apply);
  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (self->apply_button)), label ?: "");
}

static void
show_node (WgPage *page, gboolean is_new)
{
  static const WgJobType type = { load_run, load_done, load_clear };
  WgShapePage *self = WG_SHAPE_PAGE (page);
  const WgInspection *inspection = wg_selection_get_inspection (wg_page_get_selection (page));
  gpointer node = wg_selection_get_node (wg_page_get_selection (page));

  wg_player_enter (self->player);
  wg_clock_set_needed (wg_player_get_clock (self->player), FALSE);
  offer_object (self);
  show_image (self, wg_inspection_get_picture (inspection)->mips[0]);
  if (wg_inspection_get_timeline (inspection) == NULL)
    return;

  Load load = { wg_inspection_get_timeline (inspection), g_object_ref (node) };
  wg_page_set_busy (self, TRUE);
  wg_job_start (&type, self, &self->loading, g_memdup2 (&load, sizeof load));
}

static void
leave (WgPage *page)
{
  WgShapePage *self = WG_SHAPE_PAGE (page);

  wg_job_cancel (&self->loading);
  wg_page_set_busy (self, FALSE);
  wg_player_leave (self->player);
  wg_player_set_source (self->player, NULL, NULL, NULL);
  show_image (self, NULL);
}

static WgViewport *
get_viewport (WgPage *page)
{
  return WG_SHAPE_PAGE (page)->viewport;
}

static WgImage *
dup_image (WgPage *page)
{
  return wg_viewport_dup_image (WG_SHAPE_PAGE (page)->viewport);
}

static void
wg_shape_page_finalize (GObject *object)
{
  g_clear_object (&WG_SHAPE_PAGE (object)->player);
  G_OBJECT_CLASS (wg_shape_page_parent_class)->finalize (object);
}

#define BIND(name) gtk_widget_class_bind_template_child (widget_class, WgShapePage, name)

static void
wg_shape_page_class_init (WgShapePageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_shape_page_finalize;
  WG_PAGE_CLASS (class)->set_up = set_up;
  WG_PAGE_CLASS (class)->show_node = show_node;
  WG_PAGE_CLASS (class)->leave = leave;
  WG_PAGE_CLASS (class)->get_viewport = get_viewport;
  WG_PAGE_CLASS (class)->dup_image = dup_image;
  g_type_ensure (WG_TYPE_OPTIONS_BUTTON);
  g_type_ensure (WG_TYPE_PROBE_BAR);
  g_type_ensure (WG_TYPE_TRANSPORT);
  g_type_ensure (WG_TYPE_VIEWPORT);
  g_type_ensure (WG_TYPE_ZOOM_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("shape-page"));
  BIND (shape);
  BIND (filter);
  BIND (scale);
  BIND (apply_button);
  BIND (note);
  BIND (viewport);
  BIND (zoom_button);
  BIND (probe);
  BIND (transport);
}

static void
wg_shape_page_init (WgShapePage *self)
{
  g_autoptr (GtkStringList) shapes = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (WgNovaType type = 0; type < WG_NOVA_MESH; type++)
    gtk_string_list_append (shapes, wg_nova_type_get_title (type));
  gtk_drop_down_set_model (self->shape, G_LIST_MODEL (shapes));
  self->view = (WgSceneViewSettings){ .camera = WG_NO_OBJECT, .selected = WG_NO_OBJECT };
  g_signal_connect_swapped (self->shape, "notify::selected", G_CALLBACK (redraw), self);
  g_signal_connect_swapped (self->filter, "notify::selected", G_CALLBACK (redraw), self);
  g_signal_connect_swapped (self->scale, "value-changed", G_CALLBACK (redraw), self);
}

const WgPageInfo wg_shape_page_info = { .layout = WG_LAYOUT_WIDE,
                                        .get_type = wg_shape_page_get_type,
                                        .view = &wg_shape_view_type };
