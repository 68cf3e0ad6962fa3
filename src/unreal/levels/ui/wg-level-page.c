#include "unreal/levels/ui/wg-level-page.h"

#include "base/wg-text.h"
#include "shell/wg-settings.h"
#include "shell/widgets/wg-clock.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-table-view.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/window/wg-window-keys.h"
#include "unreal/levels/ui/wg-pilot.h"
#include "unreal/levels/ui/wg-tour.h"
#include "unreal/levels/wg-level-capability.h"
#include "unreal/levels/wg-level-needs.h"
#include "unreal/levels/wg-level-view-types.h"
#include "unreal/levels/wg-surface-view.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

#define PREVIEW_DISTANCE 100

struct _WgLevelPage
{
  WgPage parent_instance;
  GtkMenuButton *mode_button;
  GtkLabel *status, *card_title, *card_text;
  GtkWidget *card, *texture_button;
  GtkEditable *filter;
  WgViewport *viewport, *preview;
  WgTableView *table;
  WgProbeBar *probe;
  WgTransport *transport;
  GMenuModel *modes;

  WgTour *tour;
  WgClock *clock;
  gboolean shown;
  char *file; /* that the pose belongs to */
  int faced;  /* the last surface that was clicked on or gone to */
  WgLevelMesh *mesh;
  WgLevelScene scene;
  WgPilot pilot;
  WgFace *face;
  WgSurfaceScene flat;
};

G_DEFINE_FINAL_TYPE (WgLevelPage, wg_level_page, WG_TYPE_PAGE)

static void
redraw (WgLevelPage *self)
{
  self->scene.moment = self->flat.moment = wg_clock_get_moment (self->clock);
  wg_viewport_show (self->viewport, &wg_level_view, self->mesh != NULL ? &self->scene : NULL, NULL);
  wg_viewport_show (self->preview, &wg_surface_view, self->face != NULL ? &self->flat : NULL, NULL);
}

static void
apply_filter (WgLevelPage *self)
{
  const WgTable *table = self->mesh != NULL ? wg_tour_get_state (self->tour)->table : NULL;
  const char *query = gtk_editable_get_text (self->filter);
  g_autoptr (GArray) rows =
      table != NULL && *query != '\0' ? wg_table_search (table, query, NULL) : NULL;

  wg_table_view_set_rows (self->table, rows);
}

static gboolean
level_moves (const WgLevel *level)
{
  for (guint i = 0; i < level->n_surfaces; i++)
    if (wg_level_dress (level, &level->surfaces[i], NULL).flags & WG_FLAGS_MOVING)
      return TRUE;
  return wg_materials_move (level->materials);
}

static void
go_to_start (WgLevelPage *self)
{
  self->scene.pose = wg_level_view_get_start (self->mesh);
  wg_pilot_find_pivot (&self->pilot);
}

static void
adopt_mesh (WgLevelPage *self, const WgTourState *state)
{
  g_clear_pointer (&self->mesh, wg_level_mesh_unref);
  self->scene.mesh = self->mesh = state->mesh != NULL ? wg_level_mesh_ref (state->mesh) : NULL;
  wg_clock_set_materials (self->clock, self->mesh != NULL ? self->mesh->level->materials : NULL,
                          state->start);
  wg_clock_set_needed (self->clock, self->mesh != NULL && level_moves (self->mesh->level));
  wg_table_view_show (self->table, state->summary, TRUE);
  apply_filter (self);

  g_autofree char *needs = self->mesh != NULL ? wg_level_describe_needs (self->mesh->level) : NULL;
  wg_page_set_warning (self, needs);

  const char *file =
      self->mesh != NULL ? wg_source_get_path (self->mesh->level->records.package->source) : NULL;
  if (file != NULL && g_strcmp0 (file, self->file) != 0)
    {
      g_free (self->file);
      self->file = g_strdup (file);
      self->faced = -1;
      gtk_editable_set_text (self->filter, "");
      go_to_start (self);
    }
}

static void
show_card (WgLevelPage *self, const WgTourState *state)
{
  g_clear_pointer (&self->face, wg_face_free);
  gtk_widget_set_visible (self->card, state->selected >= 0);
  if (self->mesh == NULL || state->selected < 0)
    return;

  const WgLevel *level = self->mesh->level;
  WgDress dress = wg_level_dress (level, &level->surfaces[state->selected], NULL);
  g_autofree char *title = g_strdup_printf (_ ("Surface %d"), state->selected);
  g_autofree char *flags = wg_flags_describe (dress.flags);
  const WgMaterial *const worn[] = { dress.base, dress.macro, dress.detail };
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (worn); i++)
    if (i == 0 || worn[i] != NULL)
      {
        g_autofree char *name = wg_text_make_visible (worn[i]->name);

        g_string_append_printf (text,
                                i == 1   ? _ ("Macro: %s")
                                : i == 2 ? _ ("Detail: %s")
                                : level->surfaces[state->selected].material == NULL
                                    ? _ ("%s (default)")
                                    : "%s",
                                name);
        g_string_append_c (text, '\n');
      }
  g_strchomp (g_string_append (text, flags)->str);

  self->face = wg_face_new_for_surface (self->mesh, state->atlases, state->selected);
  self->flat = (WgSurfaceScene){ self->face, .distance = PREVIEW_DISTANCE, .pinned = WG_NO_SPOT };
  wg_surface_scene_wear (&self->flat, level, state->selected);
  gtk_label_set_text (self->card_title, title);
  gtk_label_set_text (self->card_text, text->str);
  gtk_widget_set_sensitive (self->texture_button, dress.base->export.package != NULL);
}

static char *
describe (const WgTourState *state)
{
  if (state->error != NULL)
    return g_strdup ("");
  if (state->atlases == NULL)
    return g_strdup (state->mesh == NULL ? _ ("Loading…") : _ ("Building the light…"));

  const WgLevel *level = state->mesh->level;
  if (level->totals.unresolved_texture > 0)
    return g_strdup_printf (_ ("%u surfaces, %u without their texture"), level->n_surfaces,
                            level->totals.unresolved_texture);
  return g_strdup_printf (_ ("%u surfaces"), level->n_surfaces);
}

static void
follow_tour (WgLevelPage *self)
{
  const WgTourState *state = wg_tour_get_state (self->tour);
  g_autofree char *status = describe (state);

  if (!self->shown)
    return;
  if (state->mesh != self->mesh)
    adopt_mesh (self, state);
  self->scene.atlases = state->atlases;
  self->scene.selected = state->selected;
  if (state->selected >= 0 && state->selected != self->faced)
    {
      self->faced = state->selected;
      self->scene.pose = wg_level_view_face_surface (self->mesh, self->faced, &self->pilot.reach);
    }
  if (wg_table_view_get_selected (self->table) != state->selected)
    wg_table_view_select (self->table, state->selected, -1);
  gtk_label_set_text (self->status, status);
  wg_page_set_problem (self, state->error != NULL ? state->error->message : NULL);
  wg_page_set_busy (self, state->error == NULL && state->atlases == NULL);
  show_card (self, state);
  redraw (self);
}

static void
on_picked (WgLevelPage *self, const WgSpot *spot)
{
  WgVector hit;

  if (self->mesh == NULL)
    return;
  self->faced = wg_level_view_pick (&self->scene, *spot, &hit);
  wg_tour_select (self->tour, self->faced);
}

static void
visit (WgLevelPage *self, int surface)
{
  self->faced = -1;
  wg_tour_select (self->tour, surface);
}

static void
on_row_picked (WgLevelPage *self, gint64 row)
{
  visit (self, (int) row);
}

static void
on_surface (GSimpleAction *action, GVariant *index, gpointer self)
{
  visit (self, index != NULL ? g_variant_get_int32 (index) : WG_LEVEL_PAGE (self)->scene.selected);
}

static void
on_mode (GSimpleAction *action, GVariant *state, gpointer data)
{
  WgLevelPage *self = data;
  g_auto (GStrv) names = g_strsplit (WG_LEVEL_MODES, "|", -1);

  for (int i = 0; i < WG_N_LEVEL_MODES; i++)
    {
      g_autofree char *label = NULL;

      if (!g_str_equal (names[i], g_variant_get_string (state, NULL)))
        continue;
      g_menu_model_get_item_attribute (self->modes, i, G_MENU_ATTRIBUTE_LABEL, "s", &label);
      gtk_menu_button_set_label (self->mode_button, label);
      g_simple_action_set_state (action, state);
      self->scene.mode = i;
    }
  redraw (self);
}

static void
on_camera (GSimpleAction *action, GVariant *state, gpointer data)
{
  WgLevelPage *self = data;

  self->pilot.orbits = g_str_equal (g_variant_get_string (state, NULL), "orbit");
  g_simple_action_set_state (action, g_variant_new_string (self->pilot.orbits ? "orbit" : "fly"));
  wg_pilot_find_pivot (&self->pilot);
}

static void
on_start (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (WG_LEVEL_PAGE (self)->mesh != NULL)
    go_to_start (self);
  redraw (self);
}

static void
on_texture (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgLevelPage *self = data;
  const WgMaterial *material = self->face != NULL ? self->flat.own ?: self->flat.fallback : NULL;
  g_autoptr (WgAddress) address = material != NULL && material->export.package != NULL
                                      ? wg_object_node_make_address (&material->export)
                                      : NULL;

  if (address != NULL)
    wg_selection_go_to_address (wg_page_get_selection (self), address);
}

static void
on_record (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GActionGroup *actions = G_ACTION_GROUP (wg_workspace_get_actions (wg_page_get_workspace (self)));

  g_action_group_change_action_state (actions, "show-fields", g_variant_new_boolean (TRUE));
  g_action_group_change_action_state (actions, "show-hex", g_variant_new_boolean (TRUE));
  wg_tour_select (WG_LEVEL_PAGE (self)->tour, WG_LEVEL_PAGE (self)->scene.selected);
}

/* The keys that elsewhere zoom and fit. */
static gboolean
on_key (gpointer data, guint key)
{
  WgLevelPage *self = data;
  int clicks = (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add) -
               (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);

  if (clicks != 0 && self->mesh != NULL)
    wg_pilot_approach (&self->pilot, clicks);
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
    { "surface-texture", on_texture },
    { "surface-record", on_record },
  };
  WgLevelPage *self = WG_LEVEL_PAGE (page);

  self->tour = wg_tour_get (wg_page_get_workspace (page));
  self->clock = wg_clock_new (wg_page_get_workspace (page), self->transport);
  g_action_map_add_action_entries (wg_clock_get_actions (self->clock), actions,
                                   G_N_ELEMENTS (actions), self);
  wg_pilot_attach (&self->pilot, self->viewport, &self->scene);
  wg_settings_remember_actions (wg_clock_get_actions (self->clock), "level-mode", "level-camera",
                                NULL);
  wg_table_view_fit (self->table);
  wg_window_keys_add (self, on_key, NULL);
  wg_probe_bar_follow (self->probe, self->viewport,
                       _ ("Drag to turn, W A S D Q E to move. Click a surface to select it."));
  g_signal_connect_object (self->tour, "changed", G_CALLBACK (follow_tour), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->clock, "changed", G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WG_LEVEL_PAGE (page)->shown = TRUE;
  wg_clock_enter (WG_LEVEL_PAGE (page)->clock);
}

static void
update (WgPage *page)
{
  wg_tour_follow (WG_LEVEL_PAGE (page)->tour);
}

static void
leave (WgPage *page)
{
  WgLevelPage *self = WG_LEVEL_PAGE (page);

  self->shown = FALSE;
  wg_clock_leave (self->clock);
  wg_viewport_show (self->viewport, &wg_level_view, NULL, NULL);
  wg_viewport_show (self->preview, &wg_surface_view, NULL, NULL);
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
wg_level_page_finalize (GObject *object)
{
  WgLevelPage *self = WG_LEVEL_PAGE (object);

  g_clear_object (&self->clock);
  g_clear_pointer (&self->face, wg_face_free);
  g_clear_pointer (&self->mesh, wg_level_mesh_unref);
  g_free (self->file);
  G_OBJECT_CLASS (wg_level_page_parent_class)->finalize (object);
}

#define BIND(name) gtk_widget_class_bind_template_child (widget_class, WgLevelPage, name)

static void
wg_level_page_class_init (WgLevelPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_level_page_finalize;
  WG_PAGE_CLASS (class)->set_up = set_up;
  WG_PAGE_CLASS (class)->show_node = show_node;
  WG_PAGE_CLASS (class)->update = update;
  WG_PAGE_CLASS (class)->leave = leave;
  WG_PAGE_CLASS (class)->go_to = go_to;
  WG_PAGE_CLASS (class)->get_viewport = get_viewport;
  g_type_ensure (WG_TYPE_TABLE_VIEW);
  g_type_ensure (WG_TYPE_TRANSPORT);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("level-page"));
  BIND (mode_button);
  BIND (status);
  BIND (card);
  BIND (card_title);
  BIND (card_text);
  BIND (texture_button);
  BIND (filter);
  BIND (viewport);
  BIND (preview);
  BIND (table);
  BIND (probe);
  BIND (transport);
  BIND (modes);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_row_picked);
  gtk_widget_class_bind_template_callback (widget_class, apply_filter);
}

static void
wg_level_page_init (WgLevelPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

const WgPageInfo wg_level_page_info = { .layout = WG_LAYOUT_WIDE,
                                        .get_type = wg_level_page_get_type,
                                        .view = &wg_level_view_type };
