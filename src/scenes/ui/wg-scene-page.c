#include "scenes/ui/wg-scene-page.h"

#include "scenes/ui/sharing/wg-share-panel.h"
#include "scenes/ui/wg-inspector.h"
#include "scenes/ui/wg-object-drag.h"
#include "scenes/ui/wg-scene-adding.h"
#include "scenes/ui/wg-scene-menus.h"
#include "scenes/view/wg-scene-view-types.h"
#include "scenes/view/wg-scene-view.h"
#include "scenes/wg-scene-node.h"
#include "shell/wg-settings.h"
#include "shell/widgets/wg-options-button.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/widgets/wg-zoom-button.h"

#include <glib/gi18n.h>

#define MOST_CAMERAS 40
/* The view of a scene with a platform reaches this far each way, unless its objects are tiny. */
#define LEAST_REACH 2.0

struct _WgScenePage
{
  WgPage parent_instance;
  GtkMenuButton *camera_button, *add_button;
  GtkLabel *camera_label;
  GMenu *cameras, *meshes;
  GtkWidget *editing, *save_button, *layout_box;
  GtkBox *sharing;
  GtkStack *panel;
  WgInspector *inspector;
  WgViewport *viewport, *layout;
  WgZoomButton *zoom_button;
  WgProbeBar *probe;

  WgSceneManager *manager;
  gboolean is_shown;
  WgScene *scene;
  WgSceneViewSettings view;
  gboolean is_on_object;  /* the orbit is round one object, and not the whole */
  gboolean awaits_camera; /* that has been added, to look through it */
  WgHit pinned;
  int pinned_object;
};

G_DEFINE_FINAL_TYPE (WgScenePage, wg_scene_page, WG_TYPE_PAGE)

static void
redraw (WgScenePage *self)
{
  const WgSceneViewSettings *view = self->is_shown && self->scene != NULL ? &self->view : NULL;

  self->view.pinned = self->pinned_object == self->view.selected ? &self->pinned : NULL;
  wg_viewport_show (self->viewport, &wg_scene_view, view, NULL);
  wg_viewport_show (self->layout, &wg_uv_view, view, NULL);
}

/* A single shape would fill the view, with nowhere to drag it and nothing else to drag on. */
static void
leave_room (WgBox *box)
{
  WgVector centre = wg_box_get_centre (box), reach = { LEAST_REACH, 0, LEAST_REACH };

  if (wg_box_get_radius (box) < LEAST_REACH / 4)
    return;
  wg_box_add (box, wg_vector_add_scaled (centre, reach, 1));
  wg_box_add (box, wg_vector_subtract (centre, reach));
}

/* Looks through `camera`, or else orbits `object` or the whole. Both may be NULL. */
static void
look (WgScenePage *self, const WgNovaObject *camera, const WgNovaObject *object)
{
  const WgNovaObject *named = camera ?: object;

  self->view.camera = camera != NULL ? camera->id : WG_NO_OBJECT;
  self->view.target = wg_orbit_target_find (self->scene, object);
  if (object == NULL && !self->scene->world->platform->is_hidden)
    leave_room (&self->view.target.box);
  self->is_on_object = object != NULL;
  gtk_label_set_text (self->camera_label, named != NULL ? named->label : _ ("All Objects"));
  wg_viewport_set_zoom (self->viewport, 0);
}

static void
adopt (WgScenePage *self, WgScene *scene)
{
  g_autoptr (WgScene) old = self->scene;

  self->view.scene = self->scene = wg_scene_ref (scene);
  if (old == NULL || !g_str_equal (old->path, scene->path))
    {
      self->pinned_object = WG_NO_OBJECT;
      look (self, NULL, NULL);
    }
  else if (self->view.camera != WG_NO_OBJECT &&
           wg_nova_world_find (scene->world, self->view.camera) == NULL)
    look (self, NULL, NULL);
  /* What is added must come into sight, but moving an object must not move the view. */
  else if (!self->is_on_object && !self->awaits_camera &&
           scene->world->objects->len > old->world->objects->len)
    wg_scene_enclose (scene, scene->world->objects->pdata[scene->world->objects->len - 1],
                      &self->view.target.box);
}

static const char *
get_hint (WgScenePage *self, const WgNovaObject *selected)
{
  if (self->scene->is_lone_mesh && self->scene->world->objects->len == 1)
    return _ ("Drag to turn, Shift+drag to pan, scroll to zoom.");
  if (selected != NULL && selected->type != WG_NOVA_PLATFORM && selected->id != self->view.camera &&
      !wg_scene_editor_is_following (wg_scene_manager_get_editor (self->manager)))
    return _ ("Drag the selected object to move it, with Ctrl to lift it. Drag elsewhere to turn.");
  return _ ("Click an object to select it. Drag to turn, Shift+drag to pan, scroll to zoom.");
}

static void
follow_manager (WgScenePage *self)
{
  if (!self->is_shown || !wg_scene_manager_is_in_scene (self->manager))
    return;

  WgSceneEditor *editor = wg_scene_manager_get_editor (self->manager);
  const WgNovaObject *object = wg_scene_manager_get_object (self->manager);
  int selected = object != NULL ? object->id : WG_NO_OBJECT;
  gboolean is_new =
      self->scene != wg_scene_editor_get_scene (editor) || selected != self->view.selected;

  adopt (self, wg_scene_editor_get_scene (editor));
  if (selected != self->view.selected)
    wg_viewport_set_zoom (self->layout, 0);
  self->view.selected = selected;
  if (self->awaits_camera && self->scene->world == wg_scene_editor_get_world (editor))
    {
      self->awaits_camera = FALSE;
      if (object != NULL && object->type == WG_NOVA_CAMERA)
        look (self, object, NULL);
    }
  wg_probe_bar_set_hint (self->probe, get_hint (self, object));
  wg_workspace_enable_action (wg_page_get_workspace (self), "add-camera",
                              !wg_scene_editor_is_following (editor));
  gtk_widget_set_visible (self->editing, !wg_scene_editor_is_following (editor));
  wg_widgets_set_class (self->save_button, "suggested-action",
                        wg_scene_editor_is_modified (editor));
  /* Raised and grey, it would pass for a switch that is on. */
  wg_widgets_set_class (self->save_button, "flat", !wg_scene_editor_is_modified (editor));
  gtk_stack_set_visible_child_name (self->panel, object != NULL ? "object" : "nothing");
  gtk_widget_set_visible (self->layout_box, object != NULL && object->type <= WG_NOVA_MESH);
  wg_page_set_problem (self, wg_scene_editor_get_clash (editor));
  wg_inspector_update (self->inspector);
  if (is_new)
    redraw (self);
}

static void
on_picked (WgScenePage *self, const WgSpot *spot)
{
  if (!self->is_shown || self->scene == NULL)
    return;

  const WgNovaObject *object = wg_scene_view_get_object (&self->view, *spot);
  self->pinned = spot->hit;
  self->pinned_object = object != NULL ? object->id : WG_NO_OBJECT;
  wg_scene_manager_select (self->manager, self->pinned_object);
  redraw (self);
}

/* The arrow keys go from object to object, as they go from texel to texel elsewhere. */
static void
on_nudged (WgScenePage *self, int dx, int dy)
{
  GPtrArray *objects = self->scene->world->objects;
  guint index;

  if (objects->len == 0)
    return;
  if (g_ptr_array_find (objects, wg_nova_world_find (self->scene->world, self->view.selected),
                        &index))
    index = (index + objects->len + dx + dy) % objects->len;
  else
    index = 0;
  wg_scene_manager_select (self->manager, ((const WgNovaObject *) objects->pdata[index])->id);
}

static void
on_look (GSimpleAction *action, GVariant *id, gpointer data)
{
  WgScenePage *self = data;
  gboolean is_at_object = g_str_equal (g_action_get_name (G_ACTION (action)), "look-at-object");

  if (!self->is_shown || self->scene == NULL)
    return;

  const WgNovaObject *object =
      wg_nova_world_find (self->scene->world, id != NULL     ? g_variant_get_int32 (id)
                                              : is_at_object ? self->view.selected
                                                             : WG_NO_OBJECT);
  gboolean is_camera = object != NULL && object->type == WG_NOVA_CAMERA;
  look (self, is_camera ? object : NULL, is_camera ? NULL : object);
}

static void
on_add_camera (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgScenePage *self = data;

  if (!self->is_shown || self->scene == NULL || !wg_scene_manager_is_in_scene (self->manager))
    return;

  const WgNovaObject *camera = wg_nova_world_find (self->scene->world, self->view.camera);
  WgTransform pose = camera != NULL ? wg_scene_place (self->scene, camera) : WG_IDENTITY;
  WgEye eye = camera != NULL
                  ? (WgEye){ pose.origin, pose.axes[0] }
                  : wg_orbit_target_get_eye (&self->view.target,
                                             wg_camera_controller_get_camera (
                                                 wg_viewport_get_controller (self->viewport)));
  self->awaits_camera = TRUE;
  wg_scene_adding_add_camera (self->manager, &eye);
}

static void
on_switch (GSimpleAction *action, GVariant *state, gpointer data)
{
  WgScenePage *self = data;
  const char *name = g_action_get_name (G_ACTION (action));
  gboolean is_on = g_variant_get_boolean (state);

  if (g_str_equal (name, "scene-lit"))
    self->view.shading = is_on ? WG_SHADING_LIT : WG_SHADING_UNLIT;
  else if (g_str_equal (name, "scene-grid"))
    self->view.grid = is_on;
  else
    *(g_str_equal (name, "uv-checker") ? &self->view.checker : &self->view.markers) = is_on;
  g_simple_action_set_state (action, state);
  redraw (self);
}

static void
fill_menus (GtkMenuButton *button, gpointer data)
{
  WgScenePage *self = data;

  if (self->scene == NULL)
    return;
  if (button == self->add_button)
    wg_scene_menus_list_meshes (self->meshes, self->scene);
  g_menu_remove_all (self->cameras);
  for (guint i = 0; i < self->scene->world->objects->len; i++)
    {
      const WgNovaObject *object = self->scene->world->objects->pdata[i];

      if (object->type != WG_NOVA_CAMERA ||
          g_menu_model_get_n_items (G_MENU_MODEL (self->cameras)) == MOST_CAMERAS)
        continue;

      g_autofree char *name = wg_widgets_make_menu_label (object->label),
                      *label = g_strdup_printf (_ ("Through Camera “%s”"), name),
                      *action = g_strdup_printf ("win.look-through(%d)", object->id);
      g_menu_append (self->cameras, label, action);
    }
}

static void
set_up (WgPage *page)
{
  static const GActionEntry actions[] = {
    { "look-at-scene", on_look },
    { "look-at-object", on_look },
    { "look-through", on_look, "i" },
    { "scene-lit", NULL, NULL, "true", on_switch },
    { "scene-markers", NULL, NULL, "true", on_switch },
    { "scene-grid", NULL, NULL, "true", on_switch },
    { "add-camera", on_add_camera },
    { "uv-checker", NULL, NULL, "false", on_switch },
  };
  WgScenePage *self = WG_SCENE_PAGE (page);
  GActionMap *map = wg_workspace_get_actions (wg_page_get_workspace (page));

  self->manager = wg_scene_manager_get (wg_page_get_workspace (page));
  g_action_map_add_action_entries (map, actions, G_N_ELEMENTS (actions), self);
  wg_settings_remember_actions (map, "scene-lit", "scene-markers", "scene-grid", NULL);
  wg_object_drag_attach (self->viewport, self->manager, &self->view);
  wg_inspector_attach (self->inspector, self->manager);
  gtk_box_append (self->sharing,
                  wg_share_panel_new_button (wg_sharing_get (wg_page_get_workspace (page))));
  wg_zoom_button_follow (self->zoom_button, self->viewport);
  wg_probe_bar_follow (self->probe, self->viewport, "");
  g_signal_connect_object (self->manager, "changed", G_CALLBACK (follow_manager), self,
                           G_CONNECT_SWAPPED);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WG_SCENE_PAGE (page)->is_shown = TRUE;
  follow_manager (WG_SCENE_PAGE (page));
  redraw (WG_SCENE_PAGE (page));
}

static void
leave (WgPage *page)
{
  WG_SCENE_PAGE (page)->is_shown = FALSE;
  redraw (WG_SCENE_PAGE (page));
}

static WgViewport *
get_viewport (WgPage *page)
{
  return WG_SCENE_PAGE (page)->viewport;
}

static void
wg_scene_page_finalize (GObject *object)
{
  g_clear_pointer (&WG_SCENE_PAGE (object)->scene, wg_scene_unref);
  G_OBJECT_CLASS (wg_scene_page_parent_class)->finalize (object);
}

#define BIND(name) gtk_widget_class_bind_template_child (widget_class, WgScenePage, name)

static void
wg_scene_page_class_init (WgScenePageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_scene_page_finalize;
  WG_PAGE_CLASS (class)->set_up = set_up;
  WG_PAGE_CLASS (class)->show_node = show_node;
  WG_PAGE_CLASS (class)->leave = leave;
  WG_PAGE_CLASS (class)->get_viewport = get_viewport;
  g_type_ensure (WG_TYPE_INSPECTOR);
  g_type_ensure (WG_TYPE_OPTIONS_BUTTON);
  g_type_ensure (WG_TYPE_PROBE_BAR);
  g_type_ensure (WG_TYPE_VIEWPORT);
  g_type_ensure (WG_TYPE_ZOOM_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("scene-page"));
  BIND (camera_button);
  BIND (camera_label);
  BIND (add_button);
  BIND (cameras);
  BIND (meshes);
  BIND (editing);
  BIND (save_button);
  BIND (sharing);
  BIND (panel);
  BIND (inspector);
  BIND (layout_box);
  BIND (viewport);
  BIND (layout);
  BIND (zoom_button);
  BIND (probe);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_nudged);
}

static void
wg_scene_page_init (WgScenePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->view = (WgSceneViewSettings){
    .camera = WG_NO_OBJECT, .selected = WG_NO_OBJECT, .markers = TRUE, .grid = TRUE
  };
  gtk_menu_button_set_create_popup_func (self->camera_button, fill_menus, self, NULL);
  gtk_menu_button_set_create_popup_func (self->add_button, fill_menus, self, NULL);
}

const WgPageInfo wg_scene_page_info = { .layout = WG_LAYOUT_WIDE,
                                        .get_type = wg_scene_page_get_type,
                                        .view = &wg_scene_view_type };
