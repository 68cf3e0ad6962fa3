#include "unreal/water/wg-sim-export.h"

#include "base/output/wg-output-format.h"
#include "base/output/wg-output.h"
#include "image/png/wg-png.h"
#include "unreal/water/wg-state-file.h"

#include <glib/gi18n.h>

const char *
wg_sim_form_get_extension (WgSimForm form)
{
  static const char *const extensions[] = { "png", "raw", "json" };

  return extensions[form];
}

GBytes *
wg_sim_encode_frame (WgSimFrame *frame, WgSimForm form, GError **error)
{
  g_return_val_if_fail (frame != NULL, NULL);

  const WgImage *picture = wg_sim_frame_get_image (frame, WG_STAGE_RESULT, FALSE);

  if (form == WG_SIM_AS_STATE)
    return wg_state_file_encode (frame->state);
  if (form == WG_SIM_AS_PNG)
    return wg_png_encode (picture);
  if (picture->indices != NULL)
    return g_bytes_new (picture->indices, wg_image_count_texels (picture));
  wg_fail (error, WG_ERROR_USAGE, _ ("This frame has no palette indices. Export it as PNG."));
  return NULL;
}

gboolean
wg_sim_export_frame (WgSimFrame *frame, WgSimForm form, const char *path, GError **error)
{
  g_return_val_if_fail (frame != NULL && path != NULL, FALSE);

  if (form != WG_SIM_AS_INDICES &&
      !wg_output_format_check (wg_sim_form_get_extension (form), path, error))
    return FALSE;

  g_autoptr (GBytes) bytes = wg_sim_encode_frame (frame, form, error);
  return bytes != NULL && wg_output_save (path, bytes, error);
}

/* Returns the picture in colours and at the texture's own size, as a surface would show it. */
static WgImage *
flatten (const WgImage *picture, int width, int height)
{
  WgImage *flat = wg_image_new_rgba (width, height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      flat->colours[(gsize) y * width + x] =
          wg_image_get_colour (picture, x * picture->width / width, y * picture->height / height);
  return flat;
}

static WgImage *
dup_picture (WgTimeline *timeline)
{
  g_autoptr (WgSimFrame) frame = wg_timeline_dup_frame (timeline);
  WgImage *picture = wg_sim_frame_get_image (frame, WG_STAGE_RESULT, FALSE);

  /* A PNG has one palette, which a chain's frames do not share and an edit may replace. */
  if (frame->sim->kind == WG_SIM_ANIMATION || wg_timeline_count_edits (timeline) > 0)
    return flatten (picture, frame->sim->width, frame->sim->height);
  return wg_image_ref (picture);
}

gboolean
wg_sim_export_animation (WgTimeline *timeline,
                         guint first,
                         guint n_frames,
                         guint stride,
                         const char *path,
                         WgProgress *progress,
                         GCancellable *cancellable,
                         GError **error)
{
  g_return_val_if_fail (timeline != NULL && path != NULL && n_frames > 0, FALSE);

  g_autoptr (WgOutput) output =
      wg_output_format_check ("png|apng", path, error) ? wg_output_open (path, error) : NULL;
  double seconds = stride / wg_schedule_get_steps_per_second (wg_timeline_get_schedule (timeline));

  if (output == NULL)
    return FALSE;
  wg_progress_expect (progress, n_frames);
  for (guint i = 0; i < n_frames; i++)
    {
      wg_timeline_seek (timeline, first + i * stride, NULL, cancellable);
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;

      g_autoptr (WgImage) picture = dup_picture (timeline);
      g_autoptr (GBytes) bytes = wg_png_encode_frame (picture, i, n_frames, seconds);

      if (!wg_output_write (output, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                            error))
        return FALSE;
      wg_progress_advance (progress, 1);
    }
  return wg_output_commit (output, error);
}
