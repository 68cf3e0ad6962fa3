#include "shell/pages/level/wg-level-loader.h"

#include "base/wg-job.h"
#include "core/level/wg-level-item.h"

#include <glib/gi18n.h>

/* The latest selection in a node that describes things in a level. */
typedef struct
{
  WgNode *node;
  WgInspection *inspection;
  WgLocation bytes;
  gboolean goes_there;
} Elsewhere;

/* A comparison that has been asked for. */
typedef struct
{
  char *path;
  char *other;
  gboolean is_newer;
} Comparison;

struct _WgLevelLoader
{
  GObject parent_instance;
  WgWorkspace *workspace; /* which holds the loader */
  WgSelection *selection;
  WgDocument *document;
  char *file;
  WgLevelState state;
  Elsewhere elsewhere;
  Comparison comparison;
  GCancellable *loading;
  GCancellable *comparing;
};

G_DEFINE_FINAL_TYPE (WgLevelLoader, wg_level_loader, G_TYPE_OBJECT)

static GParamSpec *status_property;
static guint changed_signal;

/* The level's source belongs to the inspection, and borrows from the node. */
typedef struct
{
  WgDocument *document;
  WgNode *node;
  WgInspection *inspection;
  WgLevelState state;
  Comparison comparison;
} Load;

static void
changed (WgLevelLoader *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), status_property);
  g_signal_emit (self, changed_signal, 0);
}

static void
state_clear (WgLevelState *state)
{
  g_clear_pointer (&state->changes, wg_level_layer_free);
  g_clear_pointer (&state->highlight, wg_overlay_unref);
  g_clear_pointer (&state->card, wg_level_card_free);
  g_clear_pointer (&state->first_frame, wg_model_unref);
  g_clear_pointer (&state->tables, g_ptr_array_unref);
  g_clear_pointer (&state->summaries, g_ptr_array_unref);
  g_clear_object (&state->level);
  g_clear_error (&state->error);
  g_free (state->needs);
  g_free (state->caveats);
  *state = (WgLevelState){ .selected = WG_NO_ITEM };
}

static void
elsewhere_clear (Elsewhere *elsewhere)
{
  g_clear_pointer (&elsewhere->inspection, wg_inspection_unref);
  g_clear_object (&elsewhere->node);
  *elsewhere = (Elsewhere){ NULL };
}

static void
comparison_clear (Comparison *comparison)
{
  g_clear_pointer (&comparison->path, g_free);
  g_clear_pointer (&comparison->other, g_free);
}

static void
load_clear (gpointer data)
{
  Load *load = data;

  state_clear (&load->state);
  comparison_clear (&load->comparison);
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
  if (class->describe_caveats != NULL)
    state->caveats = class->describe_caveats (state->level);
  state->first_frame = wg_level_make_frame (state->level, 0, job->cancellable);
  state->tables = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_table_unref);
  state->summaries = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_table_unref);
  for (const WgLevelList *list; (list = wg_level_get_list (state->level, state->tables->len));)
    {
      g_ptr_array_add (state->tables, list->tabulate (state->level, FALSE));
      g_ptr_array_add (state->summaries, list->tabulate (state->level, TRUE));
    }
  wg_model_prepare_picking (state->first_frame);
}

static void
compare_run (gpointer data, WgJob *job)
{
  Load *load = data;

  load->state.changes = WG_LEVEL_GET_CLASS (load->state.level)
                            ->compare (load->state.level, load->comparison.other,
                                       load->comparison.is_newer, job->cancellable, &job->error);
}

static void
compare_done (gpointer owner, gpointer data, const GError *error)
{
  WgLevelLoader *self = owner;

  self->state.changes = g_steal_pointer (&((Load *) data)->state.changes);
  self->state.is_comparing = FALSE;
  if (error != NULL)
    {
      comparison_clear (&self->comparison);
      wg_workspace_say (self->workspace, "%s", error->message);
    }
  changed (self);
}

/* The comparison outlasts a reload, so that a mapper sees what each compile has changed. */
static void
start_comparison (WgLevelLoader *self)
{
  static const WgJobType type = { compare_run, compare_done, load_clear };
  WgLevelState *state = &self->state;

  if (state->level == NULL || state->changes != NULL || state->is_comparing ||
      g_strcmp0 (self->comparison.path, self->file) != 0 ||
      WG_LEVEL_GET_CLASS (state->level)->compare == NULL)
    return;

  Load load = { .state.level = g_object_ref (state->level),
                .comparison = { NULL, g_strdup (self->comparison.other),
                                self->comparison.is_newer } };
  state->is_comparing = TRUE;
  wg_job_start (&type, self, &self->comparing, g_memdup2 (&load, sizeof load));
}

static gboolean
has_item (const WgLevelState *state, WgLevelItem item)
{
  return state->level != NULL && item.list >= 0 && (guint) item.list < state->tables->len &&
         item.row >= 0 && item.row < ((WgTable *) state->tables->pdata[item.list])->n_rows;
}

/* The page may still be drawing the old highlight, and so hears of the change before that goes. */
static void
set_item (WgLevelLoader *self, WgLevelItem item, const WgVector *point, gboolean goes_there)
{
  WgLevelState *state = &self->state;
  g_autoptr (WgOverlay) old_highlight = g_steal_pointer (&state->highlight);
  g_autoptr (WgLevelCard) old_card = g_steal_pointer (&state->card);

  state->has_point =
      point != NULL || (state->has_point && wg_level_item_equal (item, state->selected));
  if (point != NULL)
    state->point = *point;
  state->selected = has_item (state, item) ? item : WG_NO_ITEM;
  if (has_item (state, item))
    {
      state->card = wg_level_describe_item (state->level, item);
      state->highlight = wg_level_highlight_item (state->level, state->first_frame, item);
      state->n_visits += goes_there;
    }
  changed (self);
}

static WgLevelItem
find_item (WgLevel *level, WgNode *node, const WgInspection *inspection, const WgLocation *bytes)
{
  WgLevelClass *class = WG_LEVEL_GET_CLASS (level);

  return class->find != NULL
             ? class->find (level, node, inspection, bytes)
             : (WgLevelItem){ WG_LEVEL_FACES,
                              wg_model_find_face (wg_level_get_model (level), bytes) };
}

/* Looking at other bytes of the level leaves the last item selected. */
static void
follow_place (WgLevelLoader *self)
{
  WgLevel *level = self->state.level;
  Elsewhere *elsewhere = &self->elsewhere;
  WgInspection *inspection = wg_selection_get_inspection (self->selection);
  WgLevelItem item = WG_NO_ITEM;
  gboolean goes_there = TRUE, is_news = TRUE;

  if (level != NULL && inspection != NULL && wg_inspection_get_level (inspection) != NULL)
    {
      if (elsewhere->node != NULL &&
          g_str_equal (wg_inspection_get_level_path (elsewhere->inspection), self->file))
        item = find_item (level, elsewhere->node, elsewhere->inspection, &elsewhere->bytes);
      if (has_item (&self->state, item))
        goes_there = elsewhere->goes_there;
      else
        {
          item = find_item (level, wg_selection_get_node (self->selection), inspection,
                            &wg_selection_get_place (self->selection)->bytes);
          is_news = !wg_level_item_equal (item, self->state.selected);
        }
      elsewhere_clear (elsewhere);
    }
  start_comparison (self);
  if (is_news && has_item (&self->state, item))
    set_item (self, item, NULL, goes_there);
  else
    changed (self);
}

static const char *
get_level_path (WgLevelLoader *self)
{
  const WgInspection *inspection = wg_selection_get_inspection (self->selection);

  return inspection != NULL ? wg_inspection_get_level_path (inspection) : NULL;
}

static void
note_selection (WgLevelLoader *self)
{
  WgInspection *inspection = wg_selection_get_inspection (self->selection);

  wg_workspace_enable_action (self->workspace, "show-in-level", get_level_path (self) != NULL);
  if (get_level_path (self) == NULL)
    return;

  gboolean goes_there = self->elsewhere.goes_there && self->elsewhere.inspection == inspection;
  elsewhere_clear (&self->elsewhere);
  self->elsewhere = (Elsewhere){ g_object_ref (wg_selection_get_node (self->selection)),
                                 wg_inspection_ref (inspection),
                                 wg_selection_get_place (self->selection)->bytes, goes_there };
}

static void
forget_selection (WgLevelLoader *self)
{
  elsewhere_clear (&self->elsewhere);
}

static void
geometry_done (gpointer owner, gpointer data, const GError *error)
{
  static const WgJobType type = { light_run, light_done, load_clear };
  WgLevelLoader *self = owner;
  Load *load = data;

  self->state = load->state;
  self->state.selected = WG_NO_ITEM;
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
      wg_job_cancel (&self->comparing);
      state_clear (&self->state);
      wg_job_start (&type, self, &self->loading, g_memdup2 (&load, sizeof load));
    }
  follow_place (self);
}

static void
select_record (WgLevelLoader *self)
{
  const WgLevelCard *card = self->state.card;
  WgLocation bytes = card != NULL ? card->bytes : (WgLocation){ NULL };
  if (bytes.source != NULL && card->record != NULL && card->record->page == NULL &&
      wg_workspace_is_on (self->workspace, "show-fields") &&
      g_strcmp0 (wg_node_get_info (wg_selection_get_node (self->selection))->key,
                 card->record->key) != 0)
    wg_selection_go_to_bytes (self->selection, card->record, bytes.offset, bytes.size);
  else
    wg_selection_select_bytes (self->selection, bytes.source != NULL ? &bytes : NULL);
}

void
wg_level_loader_select (WgLevelLoader *self, WgLevelItem item, gboolean goes_there)
{
  g_return_if_fail (WG_IS_LEVEL_LOADER (self));

  set_item (self, item, NULL, goes_there);
  select_record (self);
}

void
wg_level_loader_pick (WgLevelLoader *self, WgLevelItem item, WgVector point)
{
  g_return_if_fail (WG_IS_LEVEL_LOADER (self));

  set_item (self, item, &point, FALSE);
  select_record (self);
}

static void
open_level (WgLevelLoader *self, const char *path)
{
  g_autoptr (WgAddress) address = wg_address_new (path, NULL);

  address->page = "level";
  wg_selection_go_to_address (self->selection, address);
}

static void
on_show_in_level (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgLevelLoader *self = data;
  const char *path = get_level_path (self);

  if (path == NULL)
    return;
  note_selection (self);
  self->elsewhere.goes_there = TRUE;
  open_level (self, path);
}

void
wg_level_loader_show_changes (WgLevelLoader *self,
                              const char *path,
                              const char *other,
                              gboolean is_newer)
{
  g_return_if_fail (WG_IS_LEVEL_LOADER (self) && (path != NULL || other == NULL));

  g_autoptr (WgLevelLayer) old = g_steal_pointer (&self->state.changes);

  wg_job_cancel (&self->comparing);
  self->state.is_comparing = FALSE;
  comparison_clear (&self->comparison);
  if (other != NULL)
    self->comparison = (Comparison){ g_strdup (path), g_strdup (other), is_newer };
  changed (self);
  if (other != NULL)
    open_level (self, path);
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
      g_signal_connect_object (self->selection, "node-changed", G_CALLBACK (note_selection), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (self->selection, "place-changed", G_CALLBACK (note_selection), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (self->selection, "document-changed", G_CALLBACK (forget_selection),
                               self, G_CONNECT_SWAPPED);
      g_object_set_data_full (G_OBJECT (workspace), "level-loader", self, g_object_unref);
      g_action_map_add_action_entries (wg_workspace_get_actions (workspace),
                                       &(GActionEntry){ "show-in-level", on_show_in_level }, 1,
                                       self);
      note_selection (self);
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
  if (state->is_comparing)
    return g_strdup (_ ("Comparing…"));
  return WG_LEVEL_GET_CLASS (state->level)->describe (state->level);
}

static void
wg_level_loader_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_take_string (value, describe (&WG_LEVEL_LOADER (object)->state));
}

static void
wg_level_loader_dispose (GObject *object)
{
  WgLevelLoader *self = WG_LEVEL_LOADER (object);

  wg_job_cancel (&self->loading);
  wg_job_cancel (&self->comparing);
  elsewhere_clear (&self->elsewhere);
  comparison_clear (&self->comparison);
  state_clear (&self->state);
  g_clear_object (&self->document);
  g_clear_pointer (&self->file, g_free);
  G_OBJECT_CLASS (wg_level_loader_parent_class)->dispose (object);
}

static void
wg_level_loader_class_init (WgLevelLoaderClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_level_loader_dispose;
  G_OBJECT_CLASS (class)->get_property = wg_level_loader_get_property;
  status_property =
      g_param_spec_string ("status", NULL, NULL, "", G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (G_OBJECT_CLASS (class), 1, status_property);
  changed_signal = g_signal_new ("changed", WG_TYPE_LEVEL_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
wg_level_loader_init (WgLevelLoader *self)
{
  self->state.selected = WG_NO_ITEM;
}
