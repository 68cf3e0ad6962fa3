#include "unreal/meshes/ui/wg-mesh-page.h"

#include "base/wg-job.h"
#include "base/wg-text.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-options-button.h"
#include "shell/widgets/wg-probe-bar.h"
#include "shell/widgets/wg-widgets.h"
#include "shell/widgets/wg-zoom-button.h"
#include "unreal/meshes/ui/wg-mesh-player.h"
#include "unreal/meshes/ui/wg-slot-panel.h"
#include "unreal/meshes/wg-mesh-types.h"

#include <glib/gi18n.h>

struct _WgMeshPage
{
  WgPage parent_instance;
  GtkDropDown *sequences;
  GtkLabel *summary;
  GtkWidget *bones_button, *weapon_button;
  WgZoomButton *zoom_button;
  WgViewport *viewport;
  WgSlotPanel *panel;
  WgProbeBar *probe;
  WgTransport *transport;

  WgMeshPlayer *player;
  WgMeshViewSettings *view; /* NULL until it has loaded */
  GCancellable *loading;
  gboolean is_filling;

  /* These outlast a reload, and a look at another node. */
  char *address;     /* of the mesh that they belong to */
  char *sequence;    /* its name, or NULL until one is chosen */
  GHashTable *skins; /* by slot, in the words of --skin */
  int slot;
  gboolean rewinds;
};

G_DEFINE_FINAL_TYPE (WgMeshPage, wg_mesh_page, WG_TYPE_PAGE)

typedef struct
{
  WgNode *node;
  WgInspection *inspection;
  GVariantDict *options;
  WgProblems *problems;
  WgMeshViewSettings *view;
  GError *skin_error;
} Load;

static GActionMap *
get_actions (WgMeshPage *self)
{
  return wg_clock_get_actions (wg_mesh_player_get_clock (self->player));
}

static gboolean
is_on (WgMeshPage *self, const char *name)
{
  g_autoptr (GVariant) state =
      g_action_get_state (g_action_map_lookup_action (get_actions (self), name));

  return g_variant_get_boolean (state);
}

static void
redraw (WgMeshPage *self)
{
  WgMeshViewSettings *view = self->view;

  if (view != NULL)
    {
      view->is_unlit = !is_on (self, "mesh-lit");
      view->shows_wireframe = is_on (self, "mesh-wireframe");
      view->shows_bones = is_on (self, "mesh-bones");
      view->shows_weapon = is_on (self, "mesh-weapon");
    }
  wg_viewport_show (self->viewport, &wg_mesh_view, view, NULL);
  wg_slot_panel_show (self->panel, view);
}

static void
follow_place (WgMeshPage *self)
{
  const WgLocation *bytes = &wg_selection_get_place (wg_page_get_selection (self))->bytes;
  const WgUeTriangle *triangle;

  if (self->view == NULL)
    return;
  self->view->selected = WG_NO_FACE;
  for (int i = 0; bytes->source != NULL && (triangle = wg_mesh_view_get_triangle (self->view, i));
       i++)
    if (wg_location_contains (&triangle->record, bytes->source, bytes->offset))
      {
        self->view->selected = i;
        self->view->slot = self->slot = (int) MIN ((guint) triangle->slot, WG_STRAY_SLOT);
      }
  wg_viewport_pin (self->viewport, self->view->selected != WG_NO_FACE
                                       ? (WgSpot){ WG_MESH_PANEL_MODEL, 0, self->view->selected }
                                       : WG_NO_SPOT);
  redraw (self);
}

static void
select_triangle (WgMeshPage *self, int number)
{
  const WgUeTriangle *triangle =
      self->view != NULL ? wg_mesh_view_get_triangle (self->view, number) : NULL;

  wg_selection_select_bytes (wg_page_get_selection (self),
                             triangle != NULL ? &triangle->record : NULL);
}

static void
on_picked (WgMeshPage *self, const WgSpot *spot)
{
  if (spot->panel == WG_MESH_PANEL_BONES)
    wg_selection_select_bytes (
        wg_page_get_selection (self),
        &g_array_index (self->view->mesh->mesh->data->skeleton->bones, WgUeBone, spot->y).record);
  else
    select_triangle (self, spot->panel == WG_MESH_PANEL_MODEL ? spot->y : WG_NO_FACE);
}

static void
on_nudged (WgMeshPage *self, int dx, int dy)
{
  if (self->view != NULL && wg_mesh_view_get_triangle (self->view, self->view->selected + dx + dy))
    select_triangle (self, self->view->selected + dx + dy);
}

static const WgUeSequence *
get_sequence (WgMeshPage *self)
{
  return self->view != NULL && self->view->sequence >= 0
             ? &g_array_index (self->view->mesh->mesh->sequences, WgUeSequence,
                               self->view->sequence)
             : NULL;
}

static void
play_sequence (WgMeshPage *self, int index, gboolean rewinds)
{
  wg_mesh_view_set_sequence (self->view, index);

  const WgUeSequence *sequence = get_sequence (self);
  g_autofree char *summary =
      sequence != NULL && sequence->n_frames > 1
          ? g_strdup_printf (ngettext ("%d frame at %g a second", "%d frames at %g a second",
                                       sequence->n_frames),
                             sequence->n_frames, round (10 * wg_sequence_get_rate (sequence)) / 10)
          : NULL;
  gtk_label_set_text (self->summary, summary ?: "");
  wg_mesh_player_set_view (self->player, self->view, rewinds);
  redraw (self);
}

static void
on_sequence_selected (WgMeshPage *self)
{
  if (self->view == NULL || self->is_filling)
    return;
  play_sequence (self, (int) gtk_drop_down_get_selected (self->sequences) - 1, TRUE);
  g_free (self->sequence);
  self->sequence = g_strdup (get_sequence (self) != NULL ? get_sequence (self)->name : "");
}

/* The usual first sequence, All, runs through every other, so the first real one is better. */
static int
choose_sequence (WgMeshPage *self)
{
  const WgUnrealMesh *mesh = self->view->mesh->mesh;
  int found = -1;

  if (self->sequence != NULL)
    return wg_unreal_mesh_find_sequence (mesh, self->sequence);
  for (int i = (int) mesh->sequences->len - 1; i >= 0; i--)
    {
      const WgUeSequence *sequence = &g_array_index (mesh->sequences, WgUeSequence, i);

      if (sequence->n_frames > 1 && (found < 0 || !wg_text_case_equal (sequence->name, "All")))
        found = i;
    }
  return found;
}

static void
offer_controls (WgMeshPage *self)
{
  const WgUnrealMesh *mesh = self->view->mesh->mesh;
  g_autoptr (GtkStringList) names = gtk_string_list_new ((const char *[]){
      mesh->data->skeleton != NULL ? _ ("Reference Pose") : _ ("First Frame"), NULL });
  int sequence = choose_sequence (self);

  for (guint i = 0; i < mesh->sequences->len; i++)
    gtk_string_list_take (
        names, wg_text_make_visible (g_array_index (mesh->sequences, WgUeSequence, i).name));
  self->is_filling = TRUE;
  gtk_drop_down_set_model (self->sequences, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->sequences, sequence + 1);
  self->is_filling = FALSE;
  gtk_widget_set_sensitive (GTK_WIDGET (self->sequences), mesh->sequences->len > 0);
  gtk_widget_set_visible (self->bones_button, mesh->data->skeleton != NULL);
  gtk_widget_set_visible (self->weapon_button, wg_mesh_view_has_weapon (self->view));
  if (wg_textured_mesh_get_slot (self->view->mesh, self->slot) != NULL)
    self->view->slot = self->slot;
  play_sequence (self, sequence, self->rewinds);
  self->rewinds = FALSE;
}

/* Takes ownership of `view`, which may be NULL. */
static void
set_view (WgMeshPage *self, WgMeshViewSettings *view)
{
  WgMeshViewSettings *old = self->view;

  self->view = view;
  wg_mesh_player_set_view (self->player, NULL, FALSE);
  if (view != NULL)
    offer_controls (self);
  redraw (self);
  follow_place (self);
  g_clear_pointer (&old, wg_mesh_view_type.free);
}

/* A skin that cannot be had does not keep the mesh from being shown. */
static void
load_run (gpointer data, WgJob *job)
{
  Load *load = data;
  WgRequest request = { load->node, load->inspection, load->options, load->problems,
                        job->cancellable };

  load->view = wg_mesh_view_type.load (&request, &job->error);
  if (load->view != NULL || !g_variant_dict_remove (load->options, "skin"))
    return;
  load->skin_error = g_steal_pointer (&job->error);
  load->view = wg_mesh_view_type.load (&request, &job->error);
}

static void
load_done (gpointer owner, gpointer data, const GError *error)
{
  WgMeshPage *self = owner;
  Load *load = data;
  WgDocument *document = wg_selection_get_document (wg_page_get_selection (self));
  g_autoptr (GPtrArray) problems = wg_problems_list (load->problems);

  if (load->skin_error != NULL)
    {
      g_hash_table_remove_all (self->skins);
      wg_workspace_say (wg_page_get_workspace (self), "%s", load->skin_error->message);
    }
  wg_problems_add_all (wg_document_get_problems (document), load->problems);
  wg_document_publish (document);
  set_view (self, g_steal_pointer (&load->view));
  wg_page_set_busy (self, FALSE);
  wg_page_set_problem (self, error != NULL ? error->message : NULL);
  wg_page_set_warning (self,
                       problems->len > 0 ? ((WgProblem *) problems->pdata[0])->message : NULL);
}

static void
load_clear (gpointer data)
{
  Load *load = data;

  g_clear_pointer (&load->view, wg_mesh_view_type.free);
  g_clear_error (&load->skin_error);
  wg_problems_unref (load->problems);
  g_variant_dict_unref (load->options);
  wg_inspection_unref (load->inspection);
  g_object_unref (load->node);
}

static void
add_skins (WgMeshPage *self, GVariantDict *options)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (int slot = 0; slot <= WG_STRAY_SLOT; slot++)
    if (g_hash_table_contains (self->skins, GINT_TO_POINTER (slot)))
      g_string_append_printf (list, "%s%d=%s", list->len > 0 ? "," : "", slot,
                              (char *) g_hash_table_lookup (self->skins, GINT_TO_POINTER (slot)));
  if (list->len > 0)
    g_variant_dict_insert (options, "skin", "^ay", list->str);
}

static void
start_loading (WgMeshPage *self)
{
  static const WgJobType type = { load_run, load_done, load_clear };
  WgSelection *selection = wg_page_get_selection (self);
  Load load = { g_object_ref (wg_selection_get_node (selection)),
                wg_inspection_ref (wg_selection_get_inspection (selection)),
                g_variant_dict_new (NULL), wg_problems_new () };

  add_skins (self, load.options);
  wg_page_set_busy (self, TRUE);
  wg_job_start (&type, self, &self->loading, g_memdup2 (&load, sizeof load));
}

/* An empty `name` goes back to the mesh's own texture. */
static void
set_skin (WgMeshPage *self, int slot, const char *name)
{
  if (self->view == NULL || wg_textured_mesh_get_slot (self->view->mesh, slot) == NULL)
    return;
  if (*name != '\0')
    g_hash_table_insert (self->skins, GINT_TO_POINTER (slot), g_strdup (name));
  else
    g_hash_table_remove (self->skins, GINT_TO_POINTER (slot));
  self->slot = slot;
  start_loading (self);
}

static void
on_skin (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *name;
  int slot;

  g_variant_get (parameter, "(i&s)", &slot, &name);
  set_skin (self, slot, name);
}

static void
on_file_chosen (gpointer self, const char *path)
{
  if (WG_MESH_PAGE (self)->view != NULL)
    set_skin (self, WG_MESH_PAGE (self)->view->slot, path);
}

static void
on_skin_file (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_compat_choose (self, WG_CHOOSE_FILE, _ ("Choose a Picture"), NULL, on_file_chosen);
}

static void
on_slot (GSimpleAction *action, GVariant *number, gpointer data)
{
  WgMeshPage *self = data;

  if (self->view == NULL ||
      !wg_textured_mesh_get_slot (self->view->mesh, g_variant_get_int32 (number)))
    return;
  self->view->slot = self->slot = g_variant_get_int32 (number);
  redraw (self);
}

static void
on_triangle (GSimpleAction *action, GVariant *number, gpointer self)
{
  select_triangle (self, g_variant_get_int32 (number));
}

static void
on_sequence (GSimpleAction *action, GVariant *name, gpointer data)
{
  WgMeshPage *self = data;

  if (self->view != NULL)
    gtk_drop_down_set_selected (
        self->sequences,
        wg_unreal_mesh_find_sequence (self->view->mesh->mesh, g_variant_get_string (name, NULL)) +
            1);
}

static void
on_switch (GSimpleAction *action, GVariant *state, gpointer self)
{
  g_simple_action_set_state (action, state);
  redraw (self);
}

static void
set_up (WgPage *page)
{
  static const GActionEntry actions[] = {
    { "mesh-sequence", on_sequence, "s" },
    { "mesh-triangle", on_triangle, "i" },
    { "mesh-slot", on_slot, "i" },
    { "mesh-skin", on_skin, "(is)" },
    { "mesh-skin-file", on_skin_file },
    { "mesh-lit", NULL, NULL, "true", on_switch },
    { "mesh-wireframe", NULL, NULL, "false", on_switch },
    { "mesh-bones", NULL, NULL, "false", on_switch },
    { "mesh-weapon", NULL, NULL, "false", on_switch },
  };
  WgMeshPage *self = WG_MESH_PAGE (page);

  self->player = wg_mesh_player_new (wg_page_get_workspace (page), self->transport);
  g_action_map_add_action_entries (get_actions (self), actions, G_N_ELEMENTS (actions), self);
  wg_zoom_button_follow (self->zoom_button, self->viewport);
  wg_probe_bar_follow (
      self->probe, self->viewport,
      _ ("Drag to turn, scroll to zoom. Click a triangle to see it on its texture."));
  g_signal_connect_object (self->player, "moved", G_CALLBACK (wg_viewport_refresh), self->viewport,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->player, "textures-changed", G_CALLBACK (redraw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (wg_page_get_selection (page), "place-changed", G_CALLBACK (follow_place),
                           self, G_CONNECT_SWAPPED);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgMeshPage *self = WG_MESH_PAGE (page);
  const WgNodeInfo *info = wg_node_get_info (wg_selection_get_node (wg_page_get_selection (page)));
  g_autofree char *address = g_strjoin ("#", info->file, info->key, NULL);

  if (g_strcmp0 (address, self->address) != 0)
    {
      g_free (self->address);
      self->address = g_steal_pointer (&address);
      g_clear_pointer (&self->sequence, g_free);
      g_hash_table_remove_all (self->skins);
      self->slot = -1;
      self->rewinds = TRUE;
      wg_viewport_set_zoom (self->viewport, 0);
    }
  wg_clock_enter (wg_mesh_player_get_clock (self->player));
  start_loading (self);
}

static void
leave (WgPage *page)
{
  WgMeshPage *self = WG_MESH_PAGE (page);

  wg_job_cancel (&self->loading);
  wg_clock_leave (wg_mesh_player_get_clock (self->player));
  set_view (self, NULL);
  wg_page_set_busy (self, FALSE);
  wg_page_set_problem (self, NULL);
  wg_page_set_warning (self, NULL);
}

static void
add_export_options (WgPage *page, GVariantDict *options)
{
  WgMeshPage *self = WG_MESH_PAGE (page);

  add_skins (self, options);
  if (get_sequence (self) == NULL)
    return;
  g_variant_dict_insert (options, "sequence", "s", get_sequence (self)->name);
  g_variant_dict_insert (options, "phase", "d", self->view->phase);
}

static WgViewport *
get_viewport (WgPage *page)
{
  return WG_MESH_PAGE (page)->viewport;
}

static gboolean
go_to (WgPage *page)
{
  return wg_transport_focus_step (WG_MESH_PAGE (page)->transport);
}

static void
wg_mesh_page_finalize (GObject *object)
{
  WgMeshPage *self = WG_MESH_PAGE (object);

  g_clear_object (&self->player);
  g_clear_pointer (&self->view, wg_mesh_view_type.free);
  g_hash_table_unref (self->skins);
  g_free (self->sequence);
  g_free (self->address);
  G_OBJECT_CLASS (wg_mesh_page_parent_class)->finalize (object);
}

#define BIND(name) gtk_widget_class_bind_template_child (widget_class, WgMeshPage, name)

static void
wg_mesh_page_class_init (WgMeshPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  WgPageClass *page_class = WG_PAGE_CLASS (class);
  const GType children[] = { WG_TYPE_OPTIONS_BUTTON, WG_TYPE_PROBE_BAR, WG_TYPE_SLOT_PANEL,
                             WG_TYPE_TRANSPORT,      WG_TYPE_VIEWPORT,  WG_TYPE_ZOOM_BUTTON };

  G_OBJECT_CLASS (class)->finalize = wg_mesh_page_finalize;
  page_class->set_up = set_up;
  page_class->show_node = show_node;
  page_class->leave = leave;
  page_class->get_viewport = get_viewport;
  page_class->go_to = go_to;
  page_class->add_export_options = add_export_options;
  for (gsize i = 0; i < G_N_ELEMENTS (children); i++)
    g_type_ensure (children[i]);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("mesh-page"));
  BIND (sequences);
  BIND (summary);
  BIND (bones_button);
  BIND (weapon_button);
  BIND (zoom_button);
  BIND (viewport);
  BIND (panel);
  BIND (probe);
  BIND (transport);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_nudged);
  gtk_widget_class_bind_template_callback (widget_class, on_sequence_selected);
}

static void
wg_mesh_page_init (WgMeshPage *self)
{
  g_autoptr (GtkExpression) name =
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");

  self->skins = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_down_set_expression (self->sequences, name);
}

const WgPageInfo wg_mesh_page_info = { .layout = WG_LAYOUT_WIDE,
                                       .get_type = wg_mesh_page_get_type,
                                       .view = &wg_mesh_view_type };
