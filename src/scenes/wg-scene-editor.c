#include "scenes/wg-scene-editor.h"

#include "base/wg-job.h"
#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "files/wg-file-watch.h"
#include "files/wg-file.h"
#include "scenes/wg-scene-folders.h"

#include <glib/gi18n.h>

#define GESTURE_PAUSE (G_TIME_SPAN_SECOND * 3 / 2)
/* In milliseconds. It is short, because a host passes each change on to its viewers. */
#define WATCH_REST 120

struct _WgSceneEditor
{
  GObject parent_instance;
  GPtrArray *history; /* of WgScene */
  guint position;
  WgScene *stored; /* what the file holds */
  WgProblems *remarks;
  WgFileWatch watch;
  gboolean is_following;
  char *clash;

  /* One job runs at a time. These wait for their turn. */
  GCancellable *working;
  WgNovaWorld *wanted;
  WgAsset *lent;
  gboolean joins_last_step;
  gboolean needs_recheck;
  char *save_path;

  char *gesture;
  gint64 gesture_time;
  gboolean holds_gesture;
};

G_DEFINE_FINAL_TYPE (WgSceneEditor, wg_scene_editor, G_TYPE_OBJECT)

enum
{
  CHANGED,
  NOTICE,
  SAVED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

typedef struct
{
  WgScene *base;
  WgNovaWorld *world; /* for an edit */
  WgAsset *lent;
  char *save_path; /* for saving */
  WgScene *stored; /* for a recheck, which the other two are not */

  WgScene *result;
  WgScene *reread; /* the file, if it is no longer what was stored */
  WgProblems *remarks;
  char *original; /* the copy that saving kept */
  GError *error;
} Task;

static void start_next (WgSceneEditor *self);

static void
task_clear (gpointer data)
{
  Task *task = data;
  WgScene **scenes[] = { &task->base, &task->stored, &task->result, &task->reread };

  for (gsize i = 0; i < G_N_ELEMENTS (scenes); i++)
    g_clear_pointer (scenes[i], wg_scene_unref);
  g_clear_pointer (&task->world, wg_nova_world_unref);
  g_clear_pointer (&task->lent, wg_asset_unref);
  g_clear_pointer (&task->remarks, wg_problems_unref);
  g_clear_error (&task->error);
  g_free (task->original);
  g_free (task->save_path);
}

static void
read_file (Task *task, const WgScene *base)
{
  g_autoptr (WgSource) source = wg_file_open (task->base->path, &task->error);

  task->remarks = wg_problems_new ();
  task->reread = source != NULL ? wg_scene_open (source, base, task->remarks, &task->error) : NULL;
}

static gboolean
has_changed (const WgScene *stored)
{
  WgSource *text = stored->world->source;
  const WgLocation *original = text != NULL ? wg_source_get_parent (text) : NULL;

  return text != NULL && !wg_source_check (original != NULL ? original->source : text, NULL);
}

static void
task_run (gpointer data, WgJob *job)
{
  Task *task = data;

  if (task->world != NULL)
    task->result = wg_scene_derive (task->base, task->world, task->lent);
  else if (task->save_path == NULL)
    {
      task->result = wg_scene_new (task->base->path, task->base->world, task->base);
      if (has_changed (task->stored))
        read_file (task, task->result);
    }
  /* Reading it back gives every value its new bytes. */
  else if (wg_scene_save (task->base, task->save_path, &task->original, &task->error) &&
           g_str_equal (task->save_path, task->base->path))
    read_file (task, task->base);
}

WgScene *
wg_scene_editor_get_scene (WgSceneEditor *self)
{
  return self->history->pdata[self->position];
}

WgNovaWorld *
wg_scene_editor_get_world (WgSceneEditor *self)
{
  return self->wanted ?: wg_scene_editor_get_scene (self)->world;
}

WgProblems *
wg_scene_editor_get_remarks (WgSceneEditor *self)
{
  return self->remarks;
}

const char *
wg_scene_editor_get_clash (WgSceneEditor *self)
{
  return self->clash;
}

gboolean
wg_scene_editor_is_modified (WgSceneEditor *self)
{
  return wg_scene_editor_get_world (self) != self->stored->world;
}

static void
replace_step (WgSceneEditor *self, WgScene *scene)
{
  g_autoptr (WgScene) old = self->history->pdata[self->position];

  self->history->pdata[self->position] = wg_scene_ref (scene);
}

static void
add_step (WgSceneEditor *self, WgScene *scene)
{
  g_ptr_array_set_size (self->history, self->position + 1);
  if (self->history->len > WG_MAX_UNDO_STEPS)
    g_ptr_array_remove_index (self->history, 0);
  g_ptr_array_add (self->history, wg_scene_ref (scene));
  self->position = self->history->len - 1;
}

static void
set_stored (WgSceneEditor *self, WgScene *scene, WgProblems *remarks)
{
  g_autoptr (WgScene) old = self->stored;

  self->stored = wg_scene_ref (scene);
  g_clear_pointer (&self->clash, g_free);
  if (remarks == NULL)
    return;
  g_clear_pointer (&self->remarks, wg_problems_unref);
  self->remarks = wg_problems_ref (remarks);
}

static void
drop_wanted (WgSceneEditor *self)
{
  g_clear_pointer (&self->wanted, wg_nova_world_unref);
  g_clear_pointer (&self->lent, wg_asset_unref);
}

static void
finish_edit (WgSceneEditor *self, const Task *task)
{
  if (self->joins_last_step && task->base->world != self->stored->world)
    replace_step (self, task->result);
  else
    add_step (self, task->result);
  /* What came meanwhile is part of the same burst. */
  self->joins_last_step = TRUE;
  if (self->wanted == task->world)
    drop_wanted (self);
}

static void
finish_recheck (WgSceneEditor *self, const Task *task)
{
  replace_step (self, task->result);
  if (task->reread != NULL && !wg_scene_editor_is_modified (self))
    {
      add_step (self, task->reread);
      set_stored (self, task->reread, task->remarks);
    }
  else if (task->remarks != NULL)
    {
      g_autofree char *known = self->clash;

      self->clash =
          task->error != NULL
              ? g_strdup_printf (_ ("The scene’s file has changed, and cannot be read now. Saving "
                                    "replaces it with what is shown here. %s"),
                                 task->error->message)
              : g_strdup (_ ("Something else has changed the scene’s file. Saving would overwrite "
                             "that. To see it instead, choose Discard the Edits in the menu."));
      /* Only the scene's own page keeps it on show. */
      if (known == NULL)
        g_signal_emit (self, signals[NOTICE], 0, self->clash);
    }
}

static void
finish_save (WgSceneEditor *self, const Task *task)
{
  gboolean is_current = task->base == wg_scene_editor_get_scene (self) && self->wanted == NULL;

  g_autofree char *failure =
      task->error != NULL ? g_strdup_printf (_ ("Not saved. %s"), task->error->message) : NULL;

  if (task->original != NULL)
    {
      g_autofree char *name = wg_path_display_name (task->original);
      g_autofree char *notice = g_strdup_printf (
          _ ("The file had comments or other text that Nova cannot read. It is kept as %s."), name);

      g_signal_emit (self, signals[NOTICE], 0, notice);
    }
  if (failure != NULL)
    g_signal_emit (self, signals[NOTICE], 0, failure);
  else if (task->reread != NULL)
    {
      set_stored (self, task->reread, task->remarks);
      if (is_current)
        replace_step (self, task->reread);
    }
  else if (is_current && wg_scene_editor_is_modified (self))
    add_step (self, self->stored);
}

static void
task_done (gpointer owner, gpointer data, const GError *error)
{
  g_autoptr (WgSceneEditor) self = g_object_ref (owner);
  const Task *task = data;

  /* Undoing, or following, may have overtaken it. */
  if (task->save_path != NULL)
    finish_save (self, task);
  else if (task->base == wg_scene_editor_get_scene (self) && task->world == NULL)
    finish_recheck (self, task);
  else if (task->base == wg_scene_editor_get_scene (self) && self->wanted != NULL)
    finish_edit (self, task);
  start_next (self);
  g_signal_emit (self, signals[CHANGED], 0);
  if (task->save_path != NULL)
    g_signal_emit (self, signals[SAVED], 0, task->error == NULL ? task->save_path : NULL);
}

static void
start_next (WgSceneEditor *self)
{
  static const WgJobType type = { task_run, task_done, task_clear, G_PRIORITY_HIGH, TRUE };

  if (self->working != NULL ||
      (self->wanted == NULL && self->save_path == NULL && !self->needs_recheck))
    return;

  Task *task = g_new0 (Task, 1);
  task->base = wg_scene_ref (wg_scene_editor_get_scene (self));
  if (self->wanted != NULL)
    {
      task->world = wg_nova_world_ref (self->wanted);
      task->lent = self->lent != NULL ? wg_asset_ref (self->lent) : NULL;
    }
  else if (self->save_path != NULL)
    task->save_path = g_steal_pointer (&self->save_path);
  else
    {
      task->stored = wg_scene_ref (self->stored);
      self->needs_recheck = FALSE;
    }
  wg_job_start (&type, self, &self->working, task);
}

static void
recheck (WgSceneEditor *self)
{
  self->needs_recheck = !self->is_following;
  start_next (self);
}

static void
watch_and_recheck (gpointer data)
{
  WgSceneEditor *self = data;
  g_auto (GStrv) folders = wg_scene_folders_list (self->stored->path);

  wg_file_watch_set_all (&self->watch, (const char *const *) folders);
  recheck (self);
}

static gboolean
name_matters (gpointer self, const char *name)
{
  return wg_scene_folders_name_matters (WG_SCENE_EDITOR (self)->stored->path, name);
}

void
wg_scene_editor_edit (WgSceneEditor *self, WgNovaWorld *world, WgAsset *lent, const char *gesture)
{
  g_autoptr (WgNovaWorld) edited = world;
  gint64 now = g_get_monotonic_time ();

  if (self->is_following)
    return;
  if (self->wanted == NULL)
    self->joins_last_step = gesture != NULL && g_strcmp0 (gesture, self->gesture) == 0 &&
                            (self->holds_gesture || now - self->gesture_time < GESTURE_PAUSE);
  g_free (self->gesture);
  self->gesture = g_strdup (gesture);
  self->gesture_time = now;

  g_clear_pointer (&self->wanted, wg_nova_world_unref);
  self->wanted = g_steal_pointer (&edited);
  if (lent != NULL)
    {
      g_clear_pointer (&self->lent, wg_asset_unref);
      self->lent = wg_asset_ref (lent);
    }
  start_next (self);
}

void
wg_scene_editor_hold_gesture (WgSceneEditor *self, gboolean holds)
{
  g_return_if_fail (WG_IS_SCENE_EDITOR (self));

  self->holds_gesture = holds;
  g_clear_pointer (&self->gesture, g_free);
}

gboolean
wg_scene_editor_can_travel (WgSceneEditor *self, int direction)
{
  return direction < 0 ? self->position > 0 : self->position + 1 < self->history->len;
}

void
wg_scene_editor_travel (WgSceneEditor *self, int direction)
{
  /* An edit that has not arrived yet is a step of its own. */
  if (wg_scene_editor_can_travel (self, direction) &&
      (self->wanted == NULL || self->joins_last_step))
    self->position += direction;
  drop_wanted (self);
  g_clear_pointer (&self->gesture, g_free);
  recheck (self);
  g_signal_emit (self, signals[CHANGED], 0);
}

void
wg_scene_editor_save (WgSceneEditor *self, const char *path)
{
  g_free (self->save_path);
  self->save_path = g_canonicalize_filename (path, NULL);
  start_next (self);
}

void
wg_scene_editor_revert (WgSceneEditor *self)
{
  drop_wanted (self);
  if (wg_scene_editor_is_modified (self))
    add_step (self, self->stored);
  recheck (self);
  g_signal_emit (self, signals[CHANGED], 0);
}

void
wg_scene_editor_follow (WgSceneEditor *self, WgScene *scene)
{
  self->is_following = scene != NULL;
  if (scene != NULL)
    {
      drop_wanted (self);
      set_stored (self, scene, NULL);
      g_ptr_array_set_size (self->history, self->position = 0);
      g_ptr_array_add (self->history, wg_scene_ref (self->stored));
    }
  recheck (self);
  g_signal_emit (self, signals[CHANGED], 0);
}

gboolean
wg_scene_editor_is_following (WgSceneEditor *self)
{
  return self->is_following;
}

static void
wg_scene_editor_dispose (GObject *object)
{
  wg_job_cancel (&WG_SCENE_EDITOR (object)->working);
  wg_file_watch_set (&WG_SCENE_EDITOR (object)->watch, NULL);
  G_OBJECT_CLASS (wg_scene_editor_parent_class)->dispose (object);
}

static void
wg_scene_editor_finalize (GObject *object)
{
  WgSceneEditor *self = WG_SCENE_EDITOR (object);

  drop_wanted (self);
  g_ptr_array_unref (self->history);
  wg_scene_unref (self->stored);
  g_clear_pointer (&self->remarks, wg_problems_unref);
  g_free (self->clash);
  g_free (self->save_path);
  g_free (self->gesture);
  G_OBJECT_CLASS (wg_scene_editor_parent_class)->finalize (object);
}

static void
wg_scene_editor_class_init (WgSceneEditorClass *class)
{
  static const char *const names[] = { "changed", "notice", "saved" };

  G_OBJECT_CLASS (class)->dispose = wg_scene_editor_dispose;
  G_OBJECT_CLASS (class)->finalize = wg_scene_editor_finalize;
  for (int i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], WG_TYPE_SCENE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, i != CHANGED, G_TYPE_STRING);
}

static void
wg_scene_editor_init (WgSceneEditor *self)
{
  self->history = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_scene_unref);
}

WgSceneEditor *
wg_scene_editor_new (WgScene *scene)
{
  WgSceneEditor *self = g_object_new (WG_TYPE_SCENE_EDITOR, NULL);

  g_ptr_array_add (self->history, wg_scene_ref (scene));
  self->stored = wg_scene_ref (scene);
  self->watch = (WgFileWatch){ watch_and_recheck, self, WATCH_REST, 4 * WATCH_REST, name_matters };
  /* The node may have read it long ago. */
  watch_and_recheck (self);
  return self;
}
