#include "scenes/view/wg-scene-view.h"

#include "scenes/nova/wg-nova-colour.h"
#include "scenes/view/wg-scene-paint.h"

#include <glib/gi18n.h>

#define AMBIENT 0.52
/* A marker nearer than so many of its own sizes would loom in front of everything. */
#define LEAST_MARKER_DISTANCE 45
#define RING_STEPS 48
#define CAMERA_COLOUR WG_RGB (150, 150, 160)

typedef struct
{
  const WgShot *shot;
  const WgLens *lens;
  WgFacets *facets;
} Painter;

/* A triangle from the eye: a ray's products with the sides give its corners' shares. */
typedef struct
{
  const WgLens *lens;
  WgVector sides[3];
  WgVector normals[3];
  double volume;
  double texels_across;
} Sight;

typedef struct
{
  const WgNovaObject *object;
  double distance;
} Veil;

WgShot
wg_shot_make (const WgScene *scene)
{
  return (WgShot){ scene, wg_focus_find (scene, NULL), WG_NO_OBJECT, WG_NO_OBJECT };
}

/* The platform comes first. NULL for one that is not shown. */
static const WgNovaObject *
get_shown (const WgShot *shot, const WgLens *lens, guint index)
{
  const WgNovaWorld *world = shot->scene->world;
  const WgNovaObject *object = index > 0 ? world->objects->pdata[index - 1] : world->platform;

  if (!wg_nova_object_is_marker (object))
    return object->is_hidden ? NULL : object;

  WgPlacing placing = wg_scene_place (shot->scene, object);
  double distance = wg_vector_length (wg_vector_subtract (placing.origin, lens->rays.eye));
  gboolean looms =
      distance < LEAST_MARKER_DISTANCE * placing.size[0] && object->id != shot->selected;
  return shot->markers && object->id != shot->camera && !looms ? object : NULL;
}

static double
find_level (double x, double y, gconstpointer data)
{
  const Sight *sight = data;
  WgVector aim = wg_vector_unit (wg_rays_aim (&sight->lens->rays, x, y)), normal = { 0 };
  double sum = 0;

  for (int i = 0; i < 3; i++)
    {
      sum += wg_vector_dot (aim, sight->sides[i]);
      normal =
          wg_vector_add_scaled (normal, sight->normals[i], wg_vector_dot (aim, sight->sides[i]));
    }
  return wg_lens_choose_mip (sight->lens->cone, sight->volume / fmax (sum, 1e-300),
                             wg_vector_dot (aim, wg_vector_unit (normal)), sight->texels_across);
}

static WgColour
shade (const Painter *painter, WgColour colour, WgVector normal)
{
  if (painter->shot->shading != WG_SHADING_LIT)
    return colour;

  double level =
      AMBIENT +
      (1 - AMBIENT) * fmax (wg_vector_dot (wg_vector_unit (normal), painter->lens->light), 0);
  return WG_RGB (lrint (WG_RED (colour) * level), lrint (WG_GREEN (colour) * level),
                 lrint (WG_BLUE (colour) * level));
}

static void
add_triangle (const Painter *painter,
              const WgNovaObject *object,
              const WgPlacing *placing,
              const WgSolidTriangle *triangle,
              const WgPaint *paint,
              WgColour colour)
{
  Sight sight = { painter->lens };
  WgFacetVertex vertices[3];
  WgVector from_eye[3];

  for (int i = 0; i < 3; i++)
    {
      const WgSolidCorner *corner = &triangle->corners[i];
      WgVector at = wg_placing_apply (placing, wg_vector (corner->position));

      sight.normals[i] = wg_placing_turn (placing, wg_vector (corner->normal));
      from_eye[i] = wg_vector_subtract (at, painter->lens->rays.eye);
      vertices[i] = (WgFacetVertex){ { at.x, at.y, at.z },
                                     { corner->uv[0] * object->texture_scale,
                                       corner->uv[1] * object->texture_scale },
                                     shade (painter, colour, sight.normals[i]) };
    }
  if (paint->mip_height == 0)
    {
      wg_facets_add_triangle (painter->facets, vertices, WG_NO_TAG);
      return;
    }
  for (int i = 0; i < 3; i++)
    sight.sides[i] = wg_vector_cross (from_eye[(i + 2) % 3], from_eye[(i + 1) % 3]);
  sight.volume = wg_vector_dot (from_eye[0], sight.sides[0]);
  sight.texels_across = (double) object->texture_scale * paint->image->width;
  wg_facets_add_mipmapped_triangle (painter->facets, vertices, find_level, &sight);
}

static gboolean
is_veil (const WgShot *shot, const WgNovaObject *object)
{
  return shot->shading != WG_SHADING_SURFACE && WG_ALPHA (object->colour) < 255 &&
         !wg_nova_object_is_marker (object);
}

/* Returns the colour that multiplies it. */
static WgColour
set_paint (const Painter *painter, const WgNovaObject *object, int face, WgPaint *paint)
{
  const WgShot *shot = painter->shot;

  *paint = wg_scene_paint_face (shot->scene, object, face, shot->checker);
  paint->alpha = WG_ALPHA (object->colour);
  paint->alpha_use = is_veil (shot, object)                ? WG_ALPHA_BLENDED
                     : shot->shading == WG_SHADING_SURFACE ? WG_ALPHA_STORED
                                                           : WG_ALPHA_OPAQUE;
  wg_facets_set_paint (painter->facets, paint);
  return paint->image != NULL             ? WG_RGB (255, 255, 255)
         : object->type == WG_NOVA_CAMERA ? CAMERA_COLOUR
                                          : wg_nova_colour_fade (object->colour, object->fade);
}

static void
add_sphere (const Painter *painter, const WgNovaObject *object, const WgPlacing *placing)
{
  double ambient = painter->shot->shading == WG_SHADING_LIT ? AMBIENT : 1;
  WgPaint paint;

  wg_facets_add_sphere (painter->facets,
                        &(WgSphere){ placing->origin,
                                     { placing->axes[0], placing->axes[1], placing->axes[2] },
                                     placing->size[0],
                                     object->texture_scale,
                                     set_paint (painter, object, 0, &paint),
                                     wg_vector_scale (painter->lens->light, 1 - ambient),
                                     ambient });
}

static void
add_object (const Painter *painter, const WgNovaObject *object)
{
  const WgSolid *solid = wg_scene_get_solid (painter->shot->scene, object);
  WgPlacing placing = wg_scene_place (painter->shot->scene, object);
  WgColour colour = 0;
  WgPaint paint = { NULL };

  if (object->type == WG_NOVA_SPHERE)
    add_sphere (painter, object, &placing);
  for (guint i = 0; solid != NULL && i < solid->triangles->len; i++)
    {
      const WgSolidTriangle *triangle = wg_solid_get_triangle (solid, i);

      if (i == 0 || triangle->face != triangle[-1].face)
        colour = set_paint (painter, object, triangle->face, &paint);
      add_triangle (painter, object, &placing, triangle, &paint, colour);
    }
}

static int
compare_veils (gconstpointer a, gconstpointer b)
{
  double first = ((const Veil *) a)->distance, second = ((const Veil *) b)->distance;

  return (first < second) - (first > second);
}

/* What can be seen through comes last, from the back. Of two surfaces at one depth Nova shows the
 * first, and a facets the last, so the rest go backwards too. */
static void
add_objects (const Painter *painter)
{
  g_autoptr (GArray) veils = g_array_new (FALSE, FALSE, sizeof (Veil));

  for (guint i = painter->shot->scene->n_drawn + 1; i-- > 0;)
    {
      const WgNovaObject *object = get_shown (painter->shot, painter->lens, i);

      if (object != NULL && is_veil (painter->shot, object))
        g_array_append_vals (
            veils,
            &(Veil){ object, i == 0 ? INFINITY
                                    : wg_vector_length (wg_vector_subtract (
                                          wg_vector (object->position), painter->lens->rays.eye)) },
            1);
      else if (object != NULL)
        add_object (painter, object);
    }
  g_array_sort (veils, compare_veils);
  for (guint i = 0; i < veils->len; i++)
    add_object (painter, g_array_index (veils, Veil, i).object);
}

/* ENDS are those of lines, in pairs. They are edged, so that they show on any colour. */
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
add_ring (const Painter *painter, const WgTheme *theme, const WgPlacing *placing)
{
  WgVector sight = wg_vector_subtract (placing->origin, painter->lens->rays.eye),
           ends[2 * RING_STEPS];
  WgVector side = wg_vector_unit (wg_vector_cross (sight, painter->lens->rays.steps[1])),
           up = wg_vector_unit (wg_vector_cross (sight, side));
  double radius =
      1.04 * placing->size[0] / sqrt (1 - pow (placing->size[0] / wg_vector_length (sight), 2));

  for (int i = 0; i < 2 * RING_STEPS; i++)
    {
      double angle = G_PI * (i + i % 2) / RING_STEPS;

      ends[i] =
          wg_vector_add_scaled (wg_vector_add_scaled (placing->origin, side, radius * cos (angle)),
                                up, radius * sin (angle));
    }
  add_marks (painter->facets, theme, ends, G_N_ELEMENTS (ends), 1);
}

static void
mark (const Painter *painter, const WgTheme *theme, const WgNovaObject *object)
{
  WgPlacing placing = wg_scene_place (painter->shot->scene, object);
  WgVector corners[8];

  if (object->type == WG_NOVA_SPHERE)
    add_ring (painter, theme, &placing);
  else if (wg_scene_get_corners (painter->shot->scene, object, corners))
    add_box (painter->facets, theme, corners);
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgShot *shot = subject;
  const WgNovaObject *camera = wg_nova_world_find (shot->scene->world, shot->camera),
                     *selected = wg_nova_world_find (shot->scene->world, shot->selected);
  WgLens lens = camera != NULL ? wg_lens_look_through (canvas, shot->scene, camera)
                               : wg_lens_orbit (canvas, shot->scene, &shot->focus);
  Painter painter = { shot, &lens, wg_facets_new (wg_canvas_get_area (canvas), &lens.projection) };
  if (shot->lens != NULL)
    *shot->lens = lens;
  /* A middle grey, against which both a white and a black object show. */
  canvas->drawing->background = shot->shading == WG_SHADING_SURFACE ? 0 : canvas->theme.checker[1];
  add_objects (&painter);
  if (selected != NULL && selected != camera)
    mark (&painter, &canvas->theme, selected);
  if (wg_drawing_add_facets (canvas->drawing, painter.facets))
    wg_canvas_add_lattice (canvas, 0, &(WgPlacement){ 0, 0, 1, 1 });
}

static WgVector
aim_at (const WgShot *shot, WgSpot spot)
{
  return wg_vector_unit (wg_rays_aim (&shot->lens->rays, spot.x + 0.5, spot.y + 0.5));
}

const WgNovaObject *
wg_shot_pick (const WgShot *shot, WgSpot spot, WgHit *hit)
{
  const WgNovaObject *found = NULL;

  for (guint i = 0; spot.panel != WG_NO_PANEL && i <= shot->scene->n_drawn; i++)
    {
      const WgNovaObject *object = get_shown (shot, shot->lens, i);
      WgHit own;

      if (object != NULL &&
          wg_scene_cast (shot->scene, object, shot->lens->rays.eye, aim_at (shot, spot), &own) &&
          (found == NULL || own.distance < hit->distance))
        {
          found = object;
          *hit = own;
        }
    }
  return found;
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgShot *shot = subject;
  WgHit hit;
  const WgNovaObject *object = wg_shot_pick (shot, spot, &hit);

  if (object == NULL)
    return;
  wg_probe_add (line, _ ("Object"), "%s", object->label);
  if (wg_nova_object_is_marker (object))
    return;

  WgPaint paint = wg_scene_paint_face (shot->scene, object, hit.face, shot->checker);
  WgPaintParams params = wg_paint_get_params (&paint);
  double level = wg_lens_choose_mip (shot->lens->cone, hit.distance,
                                     wg_vector_dot (hit.normal, aim_at (shot, spot)),
                                     (double) object->texture_scale * params.width);
  if (object->type == WG_NOVA_CUBE)
    wg_probe_add (line, _ ("Face"), "%d", hit.face);
  if (object->type != WG_NOVA_PLATFORM)
    wg_probe_add (line, "UV", "%.3f %.3f", hit.uv[0], hit.uv[1]);
  if (params.sampling == SAMPLING_MIPS)
    wg_probe_add (line, _ ("Mip"), "%.2f", CLAMP (level, 0, params.last_mip));
  wg_probe_add_colour (line, wg_scene_paint_hit (&paint, object, &hit, level));
}

const WgView wg_scene_view = { "scene", compose, probe };
