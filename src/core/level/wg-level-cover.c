#include "core/level/wg-level-cover.h"

#include "core/level/wg-level-view.h"
#include "render/cpu/wg-cpu.h"

#include <glib/gi18n.h>

#define SIDE 256
#define N_BEARINGS 8
#define MOST_BRIGHTNESS 3
#define WANTED_MEAN 70

/* Adds up how far three rays go. One that leaves the level shows nothing, and counts as short. */
static double
measure_depth (const WgModel *model, WgCamera camera)
{
  double sum = 0, yaw = camera.yaw;

  for (int i = -1; i <= 1; i++)
    {
      WgHit hit = { .distance = 100 };

      camera.yaw = yaw + 0.45 * i;
      wg_model_pick (model, &(WgRay){ camera.position, wg_camera_get_eye (&camera).forward }, &hit);
      sum += sqrt (hit.distance);
    }
  return sum;
}

/* A player often starts facing a wall, which says little about the level. */
static void
turn_to_a_view (const WgModel *model, WgCamera *camera)
{
  WgCamera trial = *camera;
  double most = 1.3 * measure_depth (model, trial);

  for (int i = 1; i < N_BEARINGS && trial.pitch == 0; i++)
    {
      trial.yaw += 2 * G_PI / N_BEARINGS;

      double depth = measure_depth (model, trial);
      if (depth > most)
        {
          *camera = trial;
          most = depth;
        }
    }
}

static WgImage *
draw (const WgLevelViewSettings *view)
{
  WgTheme theme = wg_theme_get (TRUE, 1);
  g_autoptr (WgCanvas) canvas = wg_canvas_new (SIDE, SIDE, &theme, &(WgZoom){ 0 });

  wg_level_view.compose (canvas, view, NULL);
  return wg_cpu_draw (canvas->drawing);
}

/* Many levels are too dark to be made out at the size of a thumbnail. */
static void
brighten (WgImage *image)
{
  gsize count = wg_image_count_texels (image);
  double sum = 1;

  for (gsize i = 0; i < count; i++)
    sum += MAX (WG_RED (image->colours[i]),
                MAX (WG_GREEN (image->colours[i]), WG_BLUE (image->colours[i])));

  double gain = CLAMP (WANTED_MEAN * (double) count / sum, 1, MOST_BRIGHTNESS);
  for (gsize i = 0; i < count; i++)
    image->colours[i] = WG_RGB (fmin (WG_RED (image->colours[i]) * gain, 255),
                                fmin (WG_GREEN (image->colours[i]) * gain, 255),
                                fmin (WG_BLUE (image->colours[i]) * gain, 255));
}

static WgImage *
decode (const WgTexture *texture, int mip, GError **error)
{
  /* A level can take a gigabyte, so a gallery loads one at a time. */
  static GMutex mutex;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  GCancellable *cancellable = g_cancellable_get_current ();
  g_autoptr (WgInspection) inspection = wg_node_inspect (texture->data, 0);
  const WgLevelSource *source = wg_inspection_get_level (inspection);

  if (source == NULL)
    {
      wg_fail (error, WG_ERROR_NO_PIXELS, _ ("It stores no picture."));
      return NULL;
    }

  g_autoptr (WgLevel) level = source->load (source, NULL, cancellable, error);
  if (level == NULL || !wg_level_build_light (level, cancellable, error))
    return NULL;

  g_autoptr (WgModel) frame = wg_level_make_frame (level, 0, cancellable);
  WgLevelViewSettings view = wg_level_view_make_settings (level, frame);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  turn_to_a_view (frame, &view.home);

  WgImage *image = draw (&view);
  brighten (image);
  return image;
}

WgTexture *
wg_level_open_cover (WgNode *node, WgSource *source)
{
  g_return_val_if_fail (WG_IS_NODE (node) && source != NULL, NULL);

  WgTexture *texture = wg_texture_new (source, NULL, "RGB8");

  texture->width = texture->height = SIDE;
  texture->mips[texture->n_mips++] = (WgMip){ SIDE, SIDE };
  texture->decode = decode;
  texture->cache_key = g_strdup_printf ("cover %" G_GUINT64_FORMAT, wg_source_get_id (source));
  texture->data = g_object_ref (node);
  texture->free_data = g_object_unref;
  return texture;
}
