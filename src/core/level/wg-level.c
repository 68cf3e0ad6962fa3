#include "core/level/wg-level.h"

#include <glib/gi18n.h>

#define N_SAMPLES 400
#define OVERVIEW_ANGLE 0.6
#define OVERVIEW_DISTANCE 1.6 /* in radii of the level */

typedef struct
{
  WgModel *model;
  WgCamera start;
  gboolean moves;
  WgBox extent;
  GArray *modes;
  GPtrArray *lists;
  GPtrArray *layers;
} WgLevelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (WgLevel, wg_level, G_TYPE_OBJECT)

static WgLevelPrivate *
get_private (WgLevel *level)
{
  return wg_level_get_instance_private (level);
}

/* A lobby is a few small sets among huge backdrops. Returns the box round the small place that has
 * a fifth of the first part's vertices, or `bounds` if there is no such place. */
static WgBox
find_detail (const WgModel *model, WgBox bounds)
{
  const WgPart *part = model->parts->len > 0 ? &g_array_index (model->parts, WgPart, 0) : NULL;
  guint64 n_vertices =
      part != NULL && part->mesh != NULL && !part->has_own_faces ? part->mesh->vertices->len : 0;
  double reach = wg_box_get_radius (&bounds) / 16;
  WgVector samples[N_SAMPLES];
  int most = N_SAMPLES / 5;

  if (n_vertices < N_SAMPLES)
    return bounds;
  for (int i = 0; i < N_SAMPLES; i++)
    samples[i] = wg_transform_apply (
        &part->transform,
        wg_vector (wg_mesh_get_position (part->mesh, n_vertices * i / N_SAMPLES)));
  for (int i = 0; i < N_SAMPLES; i++)
    {
      WgBox box = WG_EMPTY_BOX;
      int count = 0;

      for (int j = 0; j < N_SAMPLES; j++)
        if (wg_vector_length (wg_vector_subtract (samples[i], samples[j])) < reach)
          {
            wg_box_add (&box, samples[j]);
            count++;
          }
      if (count > most)
        {
          bounds = box;
          most = count;
        }
    }
  return bounds;
}

void
wg_level_set_model (
    WgLevel *level, WgModel *model, const WgBox *extent, const WgCamera *start, gboolean moves)
{
  g_return_if_fail (WG_IS_LEVEL (level) && model != NULL);
  g_return_if_fail (get_private (level)->model == NULL);

  WgLevelPrivate *self = get_private (level);
  WgBox bounds = extent != NULL ? *extent : wg_model_get_bounds (model);

  if (wg_box_is_empty (&bounds))
    bounds = (WgBox){ 0 };
  self->model = model;
  self->extent = bounds;
  self->moves = moves;
  if (start == NULL)
    bounds = find_detail (model, bounds);
  self->start = (WgCamera){ model->axes, .yaw = OVERVIEW_ANGLE, -OVERVIEW_ANGLE };
  wg_camera_look_at (&self->start, wg_box_get_centre (&bounds),
                     OVERVIEW_DISTANCE * fmax (wg_box_get_radius (&bounds), 1));
  if (start != NULL)
    self->start = *start;
}

void
wg_level_add_mode (WgLevel *level, const WgLevelMode *mode)
{
  g_return_if_fail (WG_IS_LEVEL (level) && mode != NULL);

  g_array_append_vals (get_private (level)->modes, mode, 1);
}

int
wg_level_add_list (WgLevel *level, const WgLevelList *list)
{
  g_return_val_if_fail (WG_IS_LEVEL (level) && list != NULL, WG_NO_LIST);

  g_ptr_array_add (get_private (level)->lists, (gpointer) list);
  return (int) get_private (level)->lists->len - 1;
}

void
wg_level_add_layer (WgLevel *level, WgLevelLayer *layer)
{
  g_return_if_fail (WG_IS_LEVEL (level) && layer != NULL);
  g_return_if_fail (get_private (level)->layers->len < 8 * sizeof (guint));

  g_ptr_array_add (get_private (level)->layers, layer);
}

const WgLevelList *
wg_level_get_list (WgLevel *level, guint index)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), NULL);

  const GPtrArray *lists = get_private (level)->lists;

  return index < lists->len ? lists->pdata[index] : NULL;
}

const WgLevelLayer *
wg_level_get_layer (WgLevel *level, guint index)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), NULL);

  const GPtrArray *layers = get_private (level)->layers;

  return index < layers->len ? layers->pdata[index] : NULL;
}

const WgBox *
wg_level_get_extent (WgLevel *level)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), NULL);

  return &get_private (level)->extent;
}

WgModel *
wg_level_get_model (WgLevel *level)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), NULL);

  return get_private (level)->model;
}

const WgCamera *
wg_level_get_start (WgLevel *level)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), NULL);

  return &get_private (level)->start;
}

guint
wg_level_get_last_key (WgLevel *level)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), 0);

  WgLevelClass *class = WG_LEVEL_GET_CLASS (level);

  return class->count_keys != NULL ? MAX (class->count_keys (level), 1) - 1 : 0;
}

gboolean
wg_level_moves (WgLevel *level)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), FALSE);

  return get_private (level)->moves;
}

const WgLevelMode *
wg_level_get_mode (WgLevel *level, guint index)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), NULL);

  const GArray *modes = get_private (level)->modes;

  return index < modes->len ? &g_array_index (modes, WgLevelMode, index) : NULL;
}

const WgLevelMode *
wg_level_get_mode_named (WgLevel *level, const char *name)
{
  g_return_val_if_fail (WG_IS_LEVEL (level) && name != NULL, NULL);

  const WgLevelMode *mode;

  for (guint i = 0; (mode = wg_level_get_mode (level, i)) != NULL; i++)
    if (g_str_equal (mode->name, name))
      break;
  return mode;
}

gboolean
wg_level_build_light (WgLevel *level, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), FALSE);

  WgLevelClass *class = WG_LEVEL_GET_CLASS (level);
  WgModel *model = get_private (level)->model;

  if (class->build_lightmaps == NULL || wg_model_get_lightmaps (model) != NULL)
    return TRUE;

  GPtrArray *lightmaps = class->build_lightmaps (level, cancellable, error);
  if (lightmaps != NULL)
    wg_model_set_lightmaps (model, lightmaps);
  return lightmaps != NULL;
}

WgModel *
wg_level_make_frame (WgLevel *level, guint tick, GCancellable *cancellable)
{
  g_return_val_if_fail (WG_IS_LEVEL (level), NULL);

  WgLevelClass *class = WG_LEVEL_GET_CLASS (level);

  return class->make_frame != NULL ? class->make_frame (level, tick, cancellable)
                                   : wg_model_ref (get_private (level)->model);
}

static void
wg_level_finalize (GObject *object)
{
  WgLevelPrivate *self = get_private (WG_LEVEL (object));

  g_clear_pointer (&self->model, wg_model_unref);
  g_array_unref (self->modes);
  g_ptr_array_unref (self->lists);
  g_ptr_array_unref (self->layers);
  G_OBJECT_CLASS (wg_level_parent_class)->finalize (object);
}

static void
wg_level_class_init (WgLevelClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_level_finalize;
}

static void
wg_level_init (WgLevel *level)
{
  const WgLevelMode modes[] = {
    { "lit", _ ("Lit"), NULL, { WG_DRAW_LIT } },
    { "unlit", _ ("Unlit"), NULL, { WG_DRAW_UNLIT } },
    { "light", _ ("Lightmaps Only"), NULL, { WG_DRAW_LIGHT } },
    { "wireframe", _ ("Wireframe"), NULL, { WG_DRAW_WIREFRAME } },
    { "uv", _ ("UV Overlay"), NULL, { WG_DRAW_UV } },
    { "materials", _ ("Colour by Material"), NULL, { WG_DRAW_MATERIALS } },
  };

  get_private (level)->lists = g_ptr_array_new ();
  get_private (level)->layers =
      g_ptr_array_new_with_free_func ((GDestroyNotify) wg_level_layer_free);
  get_private (level)->modes = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof modes[0]),
                                                    modes, G_N_ELEMENTS (modes));
}
