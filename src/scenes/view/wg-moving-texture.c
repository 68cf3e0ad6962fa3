#include "scenes/view/wg-moving-texture.h"

#include "model/wg-model.h"

struct _WgMovingTexture
{
  GMutex lock;
  WgTimeline *timeline;
  guint first_step;
  double steps_per_second;
};

WgMovingTexture *
wg_moving_texture_new (WgTimeline *timeline)
{
  g_return_val_if_fail (timeline != NULL, NULL);

  WgMovingTexture *self = g_atomic_rc_box_new0 (WgMovingTexture);
  const WgSchedule *schedule = wg_timeline_get_schedule (timeline);

  g_mutex_init (&self->lock);
  self->timeline = timeline;
  self->first_step = wg_timeline_get_state (timeline)->textures[0]->kind == WG_SIM_ANIMATION
                         ? schedule->prime_count
                         : wg_schedule_get_still_step (schedule);
  self->steps_per_second = wg_schedule_get_steps_per_second (schedule);
  return self;
}

WgMovingTexture *
wg_moving_texture_ref (WgMovingTexture *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  WgMovingTexture *self = data;

  wg_timeline_free (self->timeline);
  g_mutex_clear (&self->lock);
}

void
wg_moving_texture_unref (WgMovingTexture *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear);
}

WgImage *
wg_moving_texture_dup_picture (WgMovingTexture *self, guint tick, GCancellable *cancellable)
{
  g_return_val_if_fail (self != NULL, NULL);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  wg_timeline_seek (self->timeline,
                    self->first_step +
                        (guint) (self->steps_per_second * tick / WG_TICKS_PER_SECOND),
                    NULL, cancellable);
  return wg_sim_dup_picture (wg_timeline_get_state (self->timeline)->textures[0]);
}
