#include "unreal/levels/ui/wg-tour.h"

#include "base/wg-job.h"
#include "unreal/levels/wg-level-source.h"
#include "unreal/levels/wg-level-table.h"

#include <glib/gi18n.h>

struct _WgTour
{
  GObject parent_instance;
  WgWorkspace *workspace; /* which holds the tour */
  WgSelection *selection;
  WgDocument *document;
  char *file;
  WgTourState state;
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (WgTour, wg_tour, G_TYPE_OBJECT)

typedef struct
{
  WgDocument *document;
  WgNode *node;
  WgTourState state;
} Load;

static guint changed_signal;

static void
state_clear (WgTourState *state)
{
  g_clear_pointer (&state->start, wg_moment_unref);
  g_clear_pointer (&state->table, wg_table_unref);
  g_clear_pointer (&state->summary, wg_table_unref);
  g_clear_pointer (&state->atlases, g_ptr_array_unref);
  g_clear_pointer (&state->mesh, wg_level_mesh_unref);
  g_clear_error (&state->error);
  state->selected = -1;
}

static void
load_clear (gpointer data)
{
  Load *load = data;

  state_clear (&load->state);
  g_clear_object (&load->node);
  g_clear_object (&load->document);
}

static void
light_run (gpointer data, WgJob *job)
{
  WgTourState *state = &((Load *) data)->state;

  state->atlases =
      wg_lightmaps_build (state->mesh->level, state->mesh->places, job->cancellable, &state->error);
}

static void
light_done (gpointer owner, gpointer data, const GError *error)
{
  WgTour *self = owner;

  self->state.atlases = g_steal_pointer (&((Load *) data)->state.atlases);
  self->state.error = g_steal_pointer (&((Load *) data)->state.error);
  g_signal_emit (self, changed_signal, 0);
}

static WgTable *
summarise (const WgLevel *level)
{
  WgTable *table = wg_table_new_list ("s:texture s:features");

  for (guint i = 0; i < level->n_surfaces; i++)
    {
      WgDress dress = wg_level_dress (level, &level->surfaces[i], NULL);
      const char *dot = strrchr (dress.base->name, '.');
      g_autofree char *flags = wg_flags_describe (dress.flags);
      const char *parts[] = { dress.detail != NULL ? _ ("Detail") : "",
                              dress.macro != NULL ? _ ("Macro") : "", flags };
      g_autoptr (GString) has = g_string_new (NULL);

      for (gsize part = 0; part < G_N_ELEMENTS (parts); part++)
        g_string_append (g_string_append (has, has->len > 0 && *parts[part] != '\0' ? ", " : ""),
                         parts[part]);
      wg_table_add_row (table, NULL);
      wg_table_add_text (table, dot != NULL ? dot + 1 : dress.base->name, NULL);
      wg_table_add_text (table, has->str, NULL);
    }
  return table;
}

static void
geometry_run (gpointer data, WgJob *job)
{
  Load *load = data;
  WgTourState *state = &load->state;
  WgGame *game;
  WgUePackage *package = wg_level_source_find (load->document, load->node, &game, &state->error);

  state->mesh = package != NULL
                    ? wg_level_mesh_load (game, package, wg_document_get_problems (load->document),
                                          job->cancellable, &state->error)
                    : NULL;
  if (state->mesh == NULL)
    return;
  /* For its warnings: the map itself may not have been looked at since a reload. */
  g_array_unref (
      wg_game_list_dependencies (game, package, wg_document_get_problems (load->document)));
  state->start = wg_materials_make_moment (state->mesh->level->materials, 0, job->cancellable);
  state->table = wg_level_tabulate (state->mesh->level);
  state->summary = summarise (state->mesh->level);
}

/* Looking at other bytes of the level leaves the last surface selected. */
static void
follow_place (WgTour *self)
{
  int found = self->state.mesh != NULL
                  ? wg_level_find_surface (self->state.mesh->level,
                                           &wg_selection_get_place (self->selection)->bytes)
                  : -1;

  if (found >= 0)
    self->state.selected = found;
  g_signal_emit (self, changed_signal, 0);
}

static void
geometry_done (gpointer owner, gpointer data, const GError *error)
{
  static const WgJobType type = { light_run, light_done, load_clear };
  WgTour *self = owner;
  Load *load = data;

  self->state = load->state;
  self->state.selected = -1;
  load->state = (WgTourState){ 0 };
  wg_document_publish (self->document);
  if (self->state.mesh != NULL)
    wg_job_start (
        &type, self, &self->loading,
        g_memdup2 (&(Load){ .state.mesh = wg_level_mesh_ref (self->state.mesh) }, sizeof (Load)));
  follow_place (self);
}

void
wg_tour_follow (WgTour *self)
{
  static const WgJobType type = { geometry_run, geometry_done, load_clear };
  WgNode *node = wg_selection_get_node (self->selection);

  if (g_set_object (&self->document, wg_selection_get_document (self->selection)) ||
      g_strcmp0 (self->file, wg_node_get_info (node)->file) != 0)
    {
      Load load = { g_object_ref (self->document), g_object_ref (node) };

      g_free (self->file);
      self->file = g_strdup (wg_node_get_info (node)->file);
      state_clear (&self->state);
      wg_job_start (&type, self, &self->loading, g_memdup2 (&load, sizeof load));
    }
  follow_place (self);
}

void
wg_tour_select (WgTour *self, int surface)
{
  const WgLevel *level = self->state.mesh != NULL ? self->state.mesh->level : NULL;

  if (level == NULL || surface < 0 || (guint) surface >= level->n_surfaces)
    {
      self->state.selected = -1;
      wg_selection_select_bytes (self->selection, NULL);
      return;
    }

  const WgLocation *record = &level->surfaces[surface].stored->record;
  g_autoptr (WgAddress) address = wg_object_node_make_address (&level->records);
  self->state.selected = surface;
  g_signal_emit (self, changed_signal, 0);
  if (!wg_workspace_is_on (self->workspace, "show-fields") ||
      g_strcmp0 (wg_node_get_info (wg_selection_get_node (self->selection))->key, address->key) ==
          0)
    wg_selection_select_bytes (self->selection, record);
  else
    wg_selection_go_to_bytes (self->selection, address, record->offset, record->size);
}

const WgTourState *
wg_tour_get_state (WgTour *self)
{
  return &self->state;
}

WgTour *
wg_tour_get (WgWorkspace *workspace)
{
  WgTour *self = g_object_get_data (G_OBJECT (workspace), "tour");

  if (self == NULL)
    {
      self = g_object_new (WG_TYPE_TOUR, NULL);
      self->workspace = workspace;
      self->selection = wg_workspace_get_selection (workspace);
      g_object_set_data_full (G_OBJECT (workspace), "tour", self, g_object_unref);
    }
  return self;
}

static void
wg_tour_dispose (GObject *object)
{
  WgTour *self = WG_TOUR (object);

  wg_job_cancel (&self->loading);
  state_clear (&self->state);
  g_clear_object (&self->document);
  g_clear_pointer (&self->file, g_free);
  G_OBJECT_CLASS (wg_tour_parent_class)->dispose (object);
}

static void
wg_tour_class_init (WgTourClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_tour_dispose;
  changed_signal = g_signal_new ("changed", WG_TYPE_TOUR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
wg_tour_init (WgTour *self)
{
  self->state.selected = -1;
}
