#include "shell/pages/level/wg-level-loader.h"

#include "base/wg-job.h"

#include <glib/gi18n.h>

struct _WgLevelLoader
{
  GObject parent_instance;
  WgWorkspace *workspace; /* which holds the loader */
  WgSelection *selection;
  WgDocument *document;
  char *file;
  WgLevelState state;
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (WgLevelLoader, wg_level_loader, G_TYPE_OBJECT)

enum
{
  PROP_STATUS = 1,
  PROP_FACE_TITLE,
  PROP_FACE_TEXT,
  PROP_HAS_FACE,
  PROP_HAS_TEXTURE,
  PROP_HAS_FACE_PAGE,
  PROP_HAS_FACE_PICTURE,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];
static guint changed_signal;

/* The level's source belongs to the inspection, and borrows from the node. */
typedef struct
{
  WgDocument *document;
  WgNode *node;
  WgInspection *inspection;
  WgLevelState state;
} Load;

static void
changed (WgLevelLoader *self)
{
  for (int i = PROP_STATUS; i < N_PROPS; i++)
    g_object_notify_by_pspec (G_OBJECT (self), properties[i]);
  g_signal_emit (self, changed_signal, 0);
}

static void
state_clear (WgLevelState *state)
{
  g_clear_pointer (&state->first_frame, wg_model_unref);
  g_clear_pointer (&state->table, wg_table_unref);
  g_clear_pointer (&state->summary, wg_table_unref);
  g_clear_object (&state->level);
  g_clear_error (&state->error);
  g_free (state->needs);
  *state = (WgLevelState){ .selected = WG_NO_FACE };
}

static void
load_clear (gpointer data)
{
  Load *load = data;

  state_clear (&load->state);
  g_clear_pointer (&load->inspection, wg_inspection_unref);
  g_clear_object (&load->node);
  g_clear_object (&load->document);
}

static void
light_run (gpointer data, WgJob *job)
{
  wg_level_build_light (((Load *) data)->state.level, job->cancellable, &job->error);
}

static void
light_done (gpointer owner, gpointer data, const GError *error)
{
  WgLevelLoader *self = owner;

  self->state.is_lit = error == NULL;
  self->state.error = error != NULL ? g_error_copy (error) : NULL;
  changed (self);
}

static void
geometry_run (gpointer data, WgJob *job)
{
  Load *load = data;
  WgLevelState *state = &load->state;
  const WgLevelSource *source = wg_inspection_get_level (load->inspection);
  WgProblems *problems = wg_document_get_problems (load->document);

  state->level = source->load (source, problems, job->cancellable, &state->error);
  if (state->level == NULL)
    return;

  WgLevelClass *class = WG_LEVEL_GET_CLASS (state->level);
  if (class->describe_needs != NULL)
    state->needs = class->describe_needs (state->level, problems);
  state->first_frame = wg_level_make_frame (state->level, 0, job->cancellable);
  state->table = class->tabulate (state->level, FALSE);
  state->summary = class->tabulate (state->level, TRUE);
  wg_model_prepare_picking (state->first_frame);
}

/* Looking at other bytes of the level leaves the last face selected. */
static void
follow_place (WgLevelLoader *self)
{
  int found = self->state.level != NULL
                  ? wg_model_find_face (wg_level_get_model (self->state.level),
                                        &wg_selection_get_place (self->selection)->bytes)
                  : WG_NO_FACE;

  if (found != WG_NO_FACE)
    self->state.selected = found;
  changed (self);
}

static void
geometry_done (gpointer owner, gpointer data, const GError *error)
{
  static const WgJobType type = { light_run, light_done, load_clear };
  WgLevelLoader *self = owner;
  Load *load = data;

  self->state = load->state;
  self->state.selected = WG_NO_FACE;
  load->state = (WgLevelState){ NULL };
  wg_document_publish (self->document);
  if (self->state.level != NULL)
    wg_job_start (
        &type, self, &self->loading,
        g_memdup2 (&(Load){ .state.level = g_object_ref (self->state.level) }, sizeof (Load)));
  follow_place (self);
}

void
wg_level_loader_follow (WgLevelLoader *self)
{
  static const WgJobType type = { geometry_run, geometry_done, load_clear };

  g_return_if_fail (WG_IS_LEVEL_LOADER (self));

  WgNode *node = wg_selection_get_node (self->selection);
  WgInspection *inspection = (WgInspection *) wg_selection_get_inspection (self->selection);

  g_return_if_fail (inspection != NULL && wg_inspection_get_level (inspection) != NULL);

  if (g_set_object (&self->document, wg_selection_get_document (self->selection)) ||
      g_strcmp0 (self->file, wg_node_get_info (node)->file) != 0)
    {
      Load load = { g_object_ref (self->document), g_object_ref (node),
                    wg_inspection_ref (inspection) };

      g_free (self->file);
      self->file = g_strdup (wg_node_get_info (node)->file);
      state_clear (&self->state);
      wg_job_start (&type, self, &self->loading, g_memdup2 (&load, sizeof load));
    }
  follow_place (self);
}

void
wg_level_loader_select (WgLevelLoader *self, int face)
{
  g_return_if_fail (WG_IS_LEVEL_LOADER (self));

  WgLevel *level = self->state.level;
  const GArray *records = level != NULL ? wg_level_get_model (level)->records : NULL;

  if (records == NULL || face < 0 || (guint) face >= records->len)
    {
      self->state.selected = WG_NO_FACE;
      changed (self);
      wg_selection_select_bytes (self->selection, NULL);
      return;
    }

  const WgLocation *record = &g_array_index (records, WgLocation, face);
  g_autoptr (WgAddress) address = WG_LEVEL_GET_CLASS (level)->locate_record (level, face);
  self->state.selected = face;
  changed (self);
  if (!wg_workspace_is_on (self->workspace, "show-fields") ||
      g_strcmp0 (wg_node_get_info (wg_selection_get_node (self->selection))->key, address->key) ==
          0)
    wg_selection_select_bytes (self->selection, record);
  else
    wg_selection_go_to_bytes (self->selection, address, record->offset, record->size);
}

WgAddress *
wg_level_loader_locate_texture (WgLevelLoader *self)
{
  g_return_val_if_fail (WG_IS_LEVEL_LOADER (self), NULL);

  const WgLevelState *state = &self->state;

  if (state->selected == WG_NO_FACE || WG_LEVEL_GET_CLASS (state->level)->locate_texture == NULL)
    return NULL;
  return WG_LEVEL_GET_CLASS (state->level)->locate_texture (state->level, state->selected);
}

const WgLevelState *
wg_level_loader_get_state (WgLevelLoader *self)
{
  g_return_val_if_fail (WG_IS_LEVEL_LOADER (self), NULL);

  return &self->state;
}

WgLevelLoader *
wg_level_loader_get (WgWorkspace *workspace)
{
  g_return_val_if_fail (WG_IS_WORKSPACE (workspace), NULL);

  WgLevelLoader *self = g_object_get_data (G_OBJECT (workspace), "level-loader");

  if (self == NULL)
    {
      self = g_object_new (WG_TYPE_LEVEL_LOADER, NULL);
      self->workspace = workspace;
      self->selection = wg_workspace_get_selection (workspace);
      g_object_set_data_full (G_OBJECT (workspace), "level-loader", self, g_object_unref);
    }
  return self;
}

static char *
describe (const WgLevelState *state)
{
  if (state->error != NULL)
    return g_strdup ("");
  if (!state->is_lit)
    return g_strdup (state->level == NULL ? _ ("Loading…") : _ ("Building the light…"));
  return WG_LEVEL_GET_CLASS (state->level)->describe (state->level);
}

static void
wg_level_loader_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  WgLevelLoader *self = WG_LEVEL_LOADER (object);
  const WgLevelState *state = &self->state;
  WgLevelClass *class = state->selected != WG_NO_FACE ? WG_LEVEL_GET_CLASS (state->level) : NULL;
  g_autoptr (WgAddress) texture =
      id == PROP_HAS_TEXTURE ? wg_level_loader_locate_texture (self) : NULL;

  if (id == PROP_STATUS)
    g_value_take_string (value, describe (state));
  else if (class == NULL)
    g_param_value_set_default (spec, value);
  else if (id == PROP_FACE_TITLE)
    g_value_take_string (value, g_strdup_printf (_ ("Surface %d"), state->selected));
  else if (id == PROP_FACE_TEXT)
    g_value_take_string (value, class->describe_face (state->level, state->selected));
  else
    g_value_set_boolean (value, id == PROP_HAS_FACE || texture != NULL ||
                                    (id == PROP_HAS_FACE_PAGE && class->face_page != NULL) ||
                                    (id == PROP_HAS_FACE_PICTURE && class->compose_face != NULL));
}

static void
wg_level_loader_dispose (GObject *object)
{
  WgLevelLoader *self = WG_LEVEL_LOADER (object);

  wg_job_cancel (&self->loading);
  state_clear (&self->state);
  g_clear_object (&self->document);
  g_clear_pointer (&self->file, g_free);
  G_OBJECT_CLASS (wg_level_loader_parent_class)->dispose (object);
}

static void
wg_level_loader_class_init (WgLevelLoaderClass *class)
{
  static const char *const names[N_PROPS] = {
    NULL,       "status",      "face-title",    "face-text",
    "has-face", "has-texture", "has-face-page", "has-face-picture",
  };
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  G_OBJECT_CLASS (class)->dispose = wg_level_loader_dispose;
  G_OBJECT_CLASS (class)->get_property = wg_level_loader_get_property;
  for (int i = PROP_STATUS; i < N_PROPS; i++)
    properties[i] = i < PROP_HAS_FACE ? g_param_spec_string (names[i], NULL, NULL, "", flags)
                                      : g_param_spec_boolean (names[i], NULL, NULL, FALSE, flags);
  g_object_class_install_properties (G_OBJECT_CLASS (class), N_PROPS, properties);
  changed_signal = g_signal_new ("changed", WG_TYPE_LEVEL_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
wg_level_loader_init (WgLevelLoader *self)
{
  self->state.selected = WG_NO_FACE;
}
