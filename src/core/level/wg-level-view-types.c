#include "core/level/wg-level-view-types.h"

#include "base/output/wg-output.h"
#include "base/wg-limits.h"
#include "core/level/wg-level-view.h"
#include "model/gltf/wg-gltf-writer.h"
#include "model/wg-obj-writer.h"

#include <glib/gi18n.h>

#define LATEST_SECOND 3600

gboolean
wg_request_get_tick (const WgRequest *request, guint *tick, GError **error)
{
  g_return_val_if_fail (request != NULL && tick != NULL, FALSE);

  double seconds = wg_request_get_number (request, "time", 0);

  if (!(seconds >= 0 && seconds <= LATEST_SECOND))
    return wg_fail (error, WG_ERROR_USAGE, _ ("--time takes from 0 to %d seconds."), LATEST_SECOND);
  *tick = lrint (seconds * WG_TICKS_PER_SECOND);
  return TRUE;
}

/* `text` may be NULL, which leaves the camera alone. */
static gboolean
parse_eye (const char *text, gboolean pitches_down, WgCamera *camera, GError **error)
{
  if (text == NULL)
    return TRUE;

  g_auto (GStrv) parts = g_strsplit (text, ",", -1);
  gboolean ok = g_strv_length (parts) == 5;
  double values[5] = { 0 };

  for (int i = 0; ok && i < 5; i++)
    {
      char *end;

      values[i] = g_ascii_strtod (parts[i], &end);
      ok = end != parts[i] && *end == '\0' && fabs (values[i]) < WG_MAX_COORDINATE;
    }
  camera->position = (WgVector){ values[0], values[1], values[2] };
  camera->yaw = values[3] * G_PI / 180;
  camera->pitch = CLAMP (values[4], -89.9, 89.9) * (pitches_down ? -G_PI : G_PI) / 180;
  return ok ||
         wg_fail (error, WG_ERROR_USAGE, _ ("--eye takes five numbers, as in 0,0,64,90,-10."));
}

static const WgLevelMode *
choose_mode (const WgRequest *request, WgLevel *level, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; wg_level_get_mode (level, i) != NULL; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? "|" : "", wg_level_get_mode (level, i)->name);

  int index = wg_request_choose (request, "mode", names->str, error);
  return index >= 0 ? wg_level_get_mode (level, index) : NULL;
}

static gboolean
choose_layers (const WgRequest *request, gboolean shows, WgLevelViewSettings *view, GError **error)
{
  g_auto (GStrv) words =
      g_strsplit (wg_request_get_text (request, shows ? "show" : "hide") ?: "", ",", -1);
  g_autoptr (GString) names = g_string_new ("all");
  const WgLevelLayer *layer;

  for (guint i = 0; (layer = wg_level_get_layer (view->level, i)) != NULL; i++)
    g_string_append_printf (names, "|%s", layer->name);
  for (char **word = words; *word != NULL; word++)
    {
      int index =
          wg_option_choose (shows ? "--show" : "--hide", g_strstrip (*word), names->str, error);

      if (index < 0)
        return FALSE;

      guint bits = index == 0 ? G_MAXUINT : 1U << (index - 1);
      view->layers = shows ? view->layers | bits : view->layers & ~bits;
    }
  return TRUE;
}

static gboolean
read_numbers (const WgRequest *request, WgLevelViewSettings *view, GError **error)
{
  view->field_of_view = wg_request_get_number (request, "fov", 0);
  view->brightness = wg_request_get_number (request, "brightness", view->brightness);
  view->cut = wg_request_get_number (request, "cut", view->cut);
  view->is_plan = wg_request_get_flag (request, "plan") || wg_request_has (request, "cut");
  view->key = wg_request_get_number (request, "key", 0);
  if (!(view->key >= 0 && view->key <= wg_level_get_last_key (view->level)))
    return wg_fail (error, WG_ERROR_USAGE, _ ("--key takes from 0 to %u in this level."),
                    wg_level_get_last_key (view->level));
  if (wg_request_has (request, "fov") && !(view->field_of_view >= 1 && view->field_of_view <= 179))
    return wg_fail (error, WG_ERROR_USAGE, _ ("--fov takes from 1 to 179 degrees."));
  if (!(view->brightness >= WG_LEAST_BRIGHTNESS && view->brightness <= WG_MOST_BRIGHTNESS))
    return wg_fail (error, WG_ERROR_USAGE, _ ("--brightness takes a factor from 0.25 to 8."));
  return !wg_request_has (request, "cut") || fabs (view->cut) < WG_MAX_COORDINATE ||
         wg_fail (error, WG_ERROR_USAGE, _ ("--cut takes a height, as in 128."));
}

static gboolean
compare (const WgRequest *request, WgLevelViewSettings *view, GError **error)
{
  WgLevelClass *class = WG_LEVEL_GET_CLASS (view->level);
  const char *path = wg_request_get_text (request, "changes-from");

  if (path == NULL)
    return TRUE;
  if (class->compare == NULL)
    return wg_fail (error, WG_ERROR_USAGE, _ ("Levels of this kind cannot be compared."));
  view->changes = class->compare (view->level, path, FALSE, request->cancellable, error);
  return view->changes != NULL;
}

static gboolean
is_level (WgNode *node, const WgInspection *inspection)
{
  return wg_inspection_get_level (inspection) != NULL;
}

static WgLevel *
load_level (const WgRequest *request, GError **error)
{
  const WgLevelSource *source = wg_inspection_get_level (request->inspection);

  return source->load (source, request->problems, request->cancellable, error);
}

/* The settings that this makes hold their level, their frame and their changes. */
static gpointer
load_view (const WgRequest *request, GError **error)
{
  guint tick = 0;
  g_autoptr (WgLevel) level =
      wg_request_get_tick (request, &tick, error) ? load_level (request, error) : NULL;

  if (level == NULL)
    return NULL;

  WgLevelViewSettings view = wg_level_view_make_settings (level, wg_level_get_model (level));
  view.mode = choose_mode (request, level, error);
  if (view.mode == NULL ||
      !parse_eye (wg_request_get_text (request, "eye"), WG_LEVEL_GET_CLASS (level)->pitches_down,
                  &view.home, error) ||
      !read_numbers (request, &view, error) || !choose_layers (request, TRUE, &view, error) ||
      !choose_layers (request, FALSE, &view, error) ||
      !wg_level_build_light (level, request->cancellable, error) ||
      !compare (request, &view, error))
    return NULL;
  view.frame = wg_level_make_frame (level, tick, request->cancellable);
  view.level = g_steal_pointer (&level);
  return g_memdup2 (&view, sizeof view);
}

static void
free_view (gpointer data)
{
  g_autofree WgLevelViewSettings *view = data;

  if (view->changes != NULL)
    wg_level_layer_free ((WgLevelLayer *) view->changes);
  wg_model_unref (view->frame);
  g_object_unref (view->level);
}

static const GOptionEntry options[] = {
  { "mode", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("How to draw a level (lit)"),
    "lit|unlit|light|wireframe|uv|materials" },
  { "eye", 0, 0, G_OPTION_ARG_STRING, NULL,
    N_ ("Where to stand in a level, with angles in degrees (a player start)"), "X,Y,Z,YAW,PITCH" },
  { "fov", 0, 0, G_OPTION_ARG_DOUBLE, NULL,
    N_ ("The angle across a picture of a level (90 across its longer side)"), "DEGREES" },
  { "brightness", 0, 0, G_OPTION_ARG_DOUBLE, NULL, N_ ("Multiply a level’s colours (1)"),
    "FACTOR" },
  { "plan", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Draw a level from straight above") },
  { "cut", 0, 0, G_OPTION_ARG_DOUBLE, NULL, N_ ("Draw the plan without what is above this"),
    "HEIGHT" },
  { "show", 0, 0, G_OPTION_ARG_STRING, NULL,
    N_ ("What to draw over a level, such as entities,targets or all (nothing)"), "LIST" },
  { "hide", 0, 0, G_OPTION_ARG_STRING, NULL,
    N_ ("What to leave out of a level, such as sky,movers,meshes,sprites or all"), "LIST" },
  { "key", 0, 0, G_OPTION_ARG_DOUBLE, NULL,
    N_ ("Put a level’s doors and lifts at this key, or between two (0)"), "KEY" },
  { "changes-from", 0, 0, G_OPTION_ARG_FILENAME, NULL,
    N_ ("Mark what has changed since an older map"), "MAP" },
  { "time", 0, 0, G_OPTION_ARG_DOUBLE, NULL,
    N_ ("How long a level or surface has been running (0)"), "SECONDS" },
  { 0 },
};

const WgViewType wg_level_view_type = {
  "level",   N_ ("Level"),   "wg-map-symbolic", WG_RANK_WHOLE + 10, is_level, load_view,
  free_view, &wg_level_view, options,
};

static gboolean
can_export (const WgRequest *request, GError **error)
{
  return is_level (request->node, request->inspection);
}

static WgLevel *
load_for_export (const WgRequest *request, GError **error)
{
  g_autoptr (WgLevel) level = load_level (request, error);

  if (level == NULL || wg_level_get_model (level)->parts->len > 0)
    return g_steal_pointer (&level);
  wg_fail (error, WG_ERROR_USAGE, _ ("This level has no faces, so there is no model to export."));
  return NULL;
}

static gboolean
write_obj (const WgRequest *request, WgExportTarget *target, GError **error)
{
  static const WgObjStyle style = {
    .face_groups = "surface_", .y_up = TRUE, .rounds = TRUE, .omits_colours = TRUE
  };
  g_autoptr (WgLevel) level = load_for_export (request, error);

  return level != NULL && wg_model_write_obj (wg_level_get_model (level), &style, target->folder,
                                              target->path, error);
}

const WgExporter wg_level_obj_exporter = {
  "obj",        N_ ("Level as _OBJ…"),
  "obj",        .output = WG_WRITES_FILE_AND_OTHERS,
  WG_RANK_TOOL, can_export,
  write_obj,    .remark = N_ ("with its materials beside it"),
};

static gboolean
write_glb (const WgRequest *request, WgExportTarget *target, GError **error)
{
  g_autoptr (WgLevel) level = load_for_export (request, error);
  g_autoptr (WgModel) frame =
      level != NULL ? wg_level_make_frame (level, 0, request->cancellable) : NULL;
  g_autoptr (GBytes) bytes =
      frame != NULL ? wg_model_encode_glb (frame, NULL, request->cancellable, error) : NULL;

  return bytes != NULL && wg_output_save (target->path, bytes, error);
}

const WgExporter wg_level_glb_exporter = {
  "glb", N_ ("Level as _glTF…"), "glb", .rank = WG_RANK_TOOL, can_export, write_glb,
};
