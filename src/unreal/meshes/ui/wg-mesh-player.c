#include "unreal/meshes/ui/wg-mesh-player.h"

#include "base/wg-job.h"

/* Textures that cannot keep up run slower, and do not fall ever further behind. */
#define LONGEST_STRIDE_TICKS 15

struct _WgMeshPlayer
{
  GObject parent_instance;
  WgClock *clock;
  WgMeshViewSettings *view;
  double position; /* in steps */
  double tick;     /* of the textures */
  GCancellable *working;
};

G_DEFINE_FINAL_TYPE (WgMeshPlayer, wg_mesh_player, G_TYPE_OBJECT)

static guint moved_signal, textures_signal;

typedef struct
{
  WgUnrealMaterials *materials;
  guint tick;
  WgAnimationFrame *animation;
} Frame;

/* Returns NULL unless it has several frames. Without one, a step is a tick of the textures. */
static const WgUeSequence *
get_sequence (WgMeshPlayer *self)
{
  const WgUeSequence *sequence =
      self->view->sequence >= 0
          ? &g_array_index (self->view->mesh->mesh->sequences, WgUeSequence, self->view->sequence)
          : NULL;

  return sequence != NULL && sequence->n_frames > 1 ? sequence : NULL;
}

static double
get_rate (WgMeshPlayer *self)
{
  return get_sequence (self) != NULL ? wg_sequence_get_rate (get_sequence (self))
                                     : WG_TICKS_PER_SECOND;
}

static void
frame_run (gpointer data, WgJob *job)
{
  Frame *frame = data;

  frame->animation =
      wg_unreal_materials_make_frame (frame->materials, frame->tick, job->cancellable);
}

static void
frame_done (gpointer owner, gpointer data, const GError *error)
{
  WgMeshPlayer *self = owner;
  Frame *frame = data;
  g_autoptr (WgAnimationFrame) old = self->view->animation;

  self->view->animation = g_steal_pointer (&frame->animation);
  g_signal_emit (self, textures_signal, 0);
}

static void
frame_clear (gpointer data)
{
  Frame *frame = data;

  g_clear_pointer (&frame->animation, wg_animation_frame_unref);
  wg_unreal_materials_unref (frame->materials);
}

static void
move_textures (WgMeshPlayer *self, double tick)
{
  static const WgJobType type = { frame_run, frame_done, frame_clear };
  WgUnrealMaterials *materials = self->view->mesh->materials;

  self->tick = CLAMP (tick, 0, WG_MAX_SIM_STEP);
  if (!wg_unreal_materials_move (materials) || self->working != NULL ||
      (guint) self->tick == self->view->animation->tick)
    return;

  Frame frame = { wg_unreal_materials_ref (materials), (guint) self->tick };
  wg_job_start (&type, self, &self->working, g_memdup2 (&frame, sizeof frame));
}

static void
move_mesh (WgMeshPlayer *self, double position)
{
  const WgUeSequence *sequence = get_sequence (self);

  if (sequence != NULL)
    position -= floor (position / sequence->n_frames) * sequence->n_frames;
  self->position = CLAMP (position, 0, WG_MAX_SIM_STEP);
  self->view->phase = sequence != NULL ? self->position / sequence->n_frames : 0;
  wg_clock_set_step (self->clock, (guint) self->position, 0);
  if (sequence != NULL)
    g_signal_emit (self, moved_signal, 0);
}

static void
on_advanced (WgMeshPlayer *self, double seconds)
{
  if (self->view == NULL)
    return;
  move_mesh (self, self->position + seconds * get_rate (self));
  move_textures (self,
                 fmin (self->tick + seconds * WG_TICKS_PER_SECOND,
                       self->view->animation->tick +
                           LONGEST_STRIDE_TICKS * fmax (wg_clock_get_speed (self->clock), 1)));
}

static void
go_to (WgMeshPlayer *self, double position)
{
  if (self->view == NULL)
    return;
  wg_job_cancel (&self->working);
  move_mesh (self, position);
  move_textures (self, self->position / get_rate (self) * WG_TICKS_PER_SECOND);
}

static void
on_stepped (WgMeshPlayer *self, int steps)
{
  go_to (self, floor (self->position) + steps);
}

static void
on_sought (WgMeshPlayer *self, guint step)
{
  const WgUeSequence *sequence = self->view != NULL ? get_sequence (self) : NULL;

  go_to (self, sequence != NULL ? MIN (step, (guint) sequence->n_frames - 1) : step);
}

/* A slider grows to hold the steps that it is told of, so it hears of the new step first. */
void
wg_mesh_player_set_view (WgMeshPlayer *self, WgMeshViewSettings *view, gboolean rewinds)
{
  g_return_if_fail (WG_IS_MESH_PLAYER (self));

  wg_job_cancel (&self->working);
  self->view = view;

  const WgUeSequence *sequence = view != NULL ? get_sequence (self) : NULL;
  go_to (self, rewinds ? 0 : self->position);
  wg_clock_set_length (self->clock, sequence != NULL
                                        ? (guint) sequence->n_frames - 1
                                        : MAX (WG_CLOCK_USUAL_LENGTH, (guint) self->position));
  wg_clock_set_needed (self->clock,
                       sequence != NULL ||
                           (view != NULL && wg_unreal_materials_move (view->mesh->materials)));
}

WgMeshPlayer *
wg_mesh_player_new (WgWorkspace *workspace, WgTransport *transport)
{
  g_return_val_if_fail (WG_IS_WORKSPACE (workspace) && WG_IS_TRANSPORT (transport), NULL);

  WgMeshPlayer *self = g_object_new (WG_TYPE_MESH_PLAYER, NULL);

  self->clock = wg_clock_new (workspace, GTK_WIDGET (transport));
  g_object_connect (self->clock, "swapped-object-signal::advanced", on_advanced, self,
                    "swapped-object-signal::stepped", on_stepped, self,
                    "swapped-object-signal::sought", on_sought, self, NULL);
  wg_clock_set_playing (self->clock, wg_clock_may_autoplay (self->clock));
  wg_transport_set_clock (transport, self->clock);
  return self;
}

WgClock *
wg_mesh_player_get_clock (WgMeshPlayer *self)
{
  g_return_val_if_fail (WG_IS_MESH_PLAYER (self), NULL);

  return self->clock;
}

static void
wg_mesh_player_dispose (GObject *object)
{
  wg_job_cancel (&WG_MESH_PLAYER (object)->working);
  g_clear_object (&WG_MESH_PLAYER (object)->clock);
  G_OBJECT_CLASS (wg_mesh_player_parent_class)->dispose (object);
}

static void
wg_mesh_player_class_init (WgMeshPlayerClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_mesh_player_dispose;
  moved_signal = g_signal_new ("moved", WG_TYPE_MESH_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
  textures_signal = g_signal_new ("textures-changed", WG_TYPE_MESH_PLAYER, G_SIGNAL_RUN_LAST, 0,
                                  NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
wg_mesh_player_init (WgMeshPlayer *self)
{
}
