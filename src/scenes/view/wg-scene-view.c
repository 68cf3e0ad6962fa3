#include "scenes/view/wg-scene-view.h"

#include "render/wg-facets-model.h"
#include "scenes/view/wg-scene-grid.h"
#include "scenes/view/wg-scene-model.h"

#include <glib/gi18n.h>

#define AMBIENT 0.52
/* A marker nearer than so many of its own sizes would loom in front of everything. */
#define LEAST_MARKER_DISTANCE 45
#define RING_STEPS 48

typedef struct
{
  guint index;
  double distance;
} Transparent;

WgSceneViewSettings
wg_scene_view_make_settings (const WgScene *scene)
{
  return (WgSceneViewSettings){ scene, wg_orbit_target_find (scene, NULL), WG_NO_OBJECT,
                                WG_NO_OBJECT };
}

/* The platform comes first, and then the objects. That index is the id of their parts. */
static const WgNovaObject *
get_object (const WgScene *scene, guint index)
{
  return index > 0 ? scene->world->objects->pdata[index - 1] : scene->world->platform;
}

static void
add_object (
    WgModel *model, const WgSceneViewSettings *view, WgVector eye, guint index, WgBlend blend)
{
  const WgNovaObject *object = get_object (view->scene, index);
  WgPart part;

  if (!wg_scene_get_part (view->scene, object, &part))
    return;
  part.id = (int) index;
  if (wg_nova_object_is_marker (object))
    {
      double distance = wg_vector_length (wg_vector_subtract (part.transform.origin, eye));
      gboolean looms = distance < LEAST_MARKER_DISTANCE * part.transform.scale[0] &&
                       object->id != view->selected;

      part.is_hidden = !view->markers || object->id == view->camera || looms;
    }
  wg_scene_add_part (model, view->scene, object, &part, view->checker, blend);
}

static int
compare_farthest_first (gconstpointer a, gconstpointer b)
{
  double first = ((const Transparent *) a)->distance, second = ((const Transparent *) b)->distance;

  return (first < second) - (first > second);
}

/* What can be seen through comes last, from the back. Of two surfaces at one depth Nova shows the
 * first, and a model the last, so the rest go backwards too. */
static WgModel *
make_model (const WgSceneViewSettings *view, WgVector eye)
{
  g_autoptr (GArray) transparent = g_array_new (FALSE, FALSE, sizeof (Transparent));
  WgModel *model = wg_model_new (WG_AXES_Y_UP);

  for (guint i = view->scene->n_drawn + 1; i-- > 0;)
    {
      const WgNovaObject *object = get_object (view->scene, i);
      Transparent entry = { i, i == 0 ? INFINITY
                                      : wg_vector_length (wg_vector_subtract (
                                            wg_vector (object->position), eye)) };

      if (view->shading != WG_SHADING_SURFACE && WG_ALPHA (object->colour) < 255 &&
          !wg_nova_object_is_marker (object))
        g_array_append_val (transparent, entry);
      else
        add_object (model, view, eye, i, WG_BLEND_REPLACE);
    }
  g_array_sort (transparent, compare_farthest_first);
  for (guint i = 0; i < transparent->len; i++)
    add_object (model, view, eye, g_array_index (transparent, Transparent, i).index,
                WG_BLEND_ALPHA);
  return model;
}

/* `ends` are those of lines, in pairs. They are edged, so that they show on any colour. */
static void
add_marks (WgFacets *facets, const WgTheme *theme, const WgVector *ends, int count, double lift)
{
  for (int pass = 0; pass < 2; pass++)
    for (const WgVector *at = ends; at < ends + count; at += 2)
      wg_facets_add_line (facets, (float[]){ at[0].x, at[0].y, at[0].z },
                          (float[]){ at[1].x, at[1].y, at[1].z },
                          pass == 0 ? theme->background : theme->accent,
                          theme->scale * (pass == 0 ? 3.5 : 2), lift * (1 + pass));
}

static void
add_box (WgFacets *facets, const WgTheme *theme, const WgVector corners[8])
{
  WgVector ends[12 * 2];
  int count = 0;

  for (int corner = 0; corner < 8; corner++)
    for (int axis = 1; axis < 8; axis *= 2)
      if (!(corner & axis))
        {
          ends[count++] = corners[corner];
          ends[count++] = corners[corner | axis];
        }
  add_marks (facets, theme, ends, count, 1e-3);
}

/* A sphere has no corners, so it gets a ring just outside its outline. */
static void
add_ring (WgFacets *facets, const WgTheme *theme, const WgEye *eye, const WgTransform *transform)
{
  WgVector sight = wg_vector_subtract (transform->origin, eye->position), ends[2 * RING_STEPS];
  WgVector side = wg_vector_unit (wg_vector_cross (eye->up, sight)),
           up = wg_vector_unit (wg_vector_cross (sight, side));
  double radius = 1.04 * transform->scale[0] /
                  sqrt (1 - pow (transform->scale[0] / wg_vector_length (sight), 2));

  for (int i = 0; i < 2 * RING_STEPS; i++)
    {
      double angle = G_PI * (i + i % 2) / RING_STEPS;

      ends[i] = wg_vector_add_scaled (
          wg_vector_add_scaled (transform->origin, side, radius * cos (angle)), up,
          radius * sin (angle));
    }
  add_marks (facets, theme, ends, G_N_ELEMENTS (ends), 1);
}

static void
mark (WgFacets *facets, const WgTheme *theme, const WgEye *eye, const WgPart *part)
{
  WgVector corners[8];

  if (part->mesh == NULL)
    add_ring (facets, theme, eye, &part->transform);
  else if (!part->is_hidden && wg_part_get_corners (part, corners))
    add_box (facets, theme, corners);
}

/* The light comes from over the viewer's left shoulder. */
static WgShading
choose_shading (const WgSceneViewSettings *view, const WgEye *eye)
{
  WgVector light = wg_vector_add_scaled (wg_vector_scale (eye->forward, -1), eye->up, 0.8);

  return (WgShading){ wg_vector_unit (wg_vector_add_scaled (light, eye->right, -0.55)),
                      view->shading == WG_SHADING_LIT ? AMBIENT : 1,
                      view->shading == WG_SHADING_SURFACE };
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgSceneViewSettings *view = subject;
  const WgNovaObject *camera = wg_nova_world_find (view->scene->world, view->camera),
                     *selected = wg_nova_world_find (view->scene->world, view->selected);
  WgRect area = wg_canvas_get_area (canvas);
  WgEye eye;
  WgProjection projection = camera != NULL
                                ? wg_scene_camera_look_through (canvas, view->scene, camera, &eye)
                                : wg_scene_camera_orbit (canvas, view->scene, &view->target, &eye);
  g_autoptr (WgModel) model = make_model (view, eye.position);
  WgFacets *facets = wg_facets_new (area, &projection);
  WgShading shading = choose_shading (view, &eye);
  WgPart part;

  /* Against a middle grey, both a white and a black object show. */
  canvas->drawing->background = view->shading == WG_SHADING_SURFACE ? 0 : canvas->theme.checker[1];
  if (view->drawn != NULL)
    *view->drawn = projection;
  if (view->grid)
    wg_scene_grid_add (facets, &canvas->theme, &view->target.box);
  wg_facets_add_model (facets, model, &shading);
  if (selected != NULL && selected != camera && wg_scene_get_part (view->scene, selected, &part))
    mark (facets, &canvas->theme, &eye, &part);
  wg_drawing_add_facets (canvas->drawing, facets);
  wg_canvas_add_model (canvas, 0, model, &projection, area);
}

const WgNovaObject *
wg_scene_view_get_object (const WgSceneViewSettings *view, WgSpot spot)
{
  g_return_val_if_fail (view != NULL, NULL);

  return spot.panel != WG_NO_PANEL && (guint) spot.x <= view->scene->n_drawn
             ? get_object (view->scene, spot.x)
             : NULL;
}

WgColour
wg_scene_view_sample (const WgSceneViewSettings *view, WgSpot spot, double *level)
{
  const WgNovaObject *object = wg_scene_view_get_object (view, spot);

  g_return_val_if_fail (object != NULL && level != NULL, 0);

  WgMaterial material = wg_scene_get_material (view->scene, object, spot.hit.face, view->checker);
  WgPaint paint = wg_paint_for_material (&material);
  WgPaintParams params = wg_paint_get_params (&paint);
  double wanted =
      wg_mip_choose (spot.spread, spot.hit.distance * wg_vector_length (spot.ray.direction),
                     wg_vector_dot (spot.hit.normal, wg_vector_unit (spot.ray.direction)),
                     (double) object->texture_scale * params.width);

  *level = params.sampling == SAMPLING_MIPS ? CLAMP (wanted, 0, params.last_mip) : -1;
  return wg_scene_sample_material (&material, spot.hit.uv, wanted);
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgNovaObject *object = wg_scene_view_get_object (subject, spot);
  double level = -1;

  if (object == NULL)
    return;
  wg_probe_add (line, _ ("Object"), "%s", object->label);
  if (wg_nova_object_is_marker (object))
    return;

  const WgSceneViewSettings *view = subject;
  const char *own = wg_scene_get_material (view->scene, object, spot.hit.face, view->checker).name;
  WgColour colour = wg_scene_view_sample (subject, spot, &level);
  if (own != NULL && *own != '\0')
    wg_probe_add (line, _ ("Material"), "%s", own);
  if (object->type == WG_NOVA_CUBE)
    wg_probe_add (line, _ ("Face"), "%d", spot.hit.face);
  if (object->type != WG_NOVA_PLATFORM)
    wg_probe_add (line, "UV", "%.3f %.3f", spot.hit.uv[0], spot.hit.uv[1]);
  if (level >= 0)
    wg_probe_add (line, _ ("Mip"), "%.2f", level);
  /* The sample has neither the tint nor the vertex colours of an OBJ's own material. */
  if (own == NULL)
    wg_probe_add_colour (line, colour);
}

const WgView wg_scene_view = { "scene", compose, probe };
