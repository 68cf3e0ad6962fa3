/* Writing what a timeline shows to files. Every argument is borrowed. */
#pragma once

#include "sim/wg-timeline.h"

typedef enum
{
  WG_SIM_AS_PNG,
  WG_SIM_AS_INDICES,
  WG_SIM_AS_STATE,
} WgSimForm;

/* Returns the extension by which a comparison knows the form. */
const char *wg_sim_form_get_extension (WgSimForm form);
GBytes *wg_sim_encode_frame (WgSimFrame *frame, WgSimForm form, GError **error);
gboolean wg_sim_export_frame (WgSimFrame *frame, WgSimForm form, const char *path, GError **error);

/* Writes an animated PNG, which loops at the pace of the shown texture's schedule, of `n_frames`
 * steps that are `stride` apart, from `first` on. The timeline is left at the last one. */
gboolean wg_sim_export_animation (WgTimeline *timeline,
                                  guint first,
                                  guint n_frames,
                                  guint stride,
                                  const char *path,
                                  WgProgress *progress,
                                  GCancellable *cancellable,
                                  GError **error);
