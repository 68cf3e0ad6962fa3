#include "unreal/meshes/wg-mesh-view.h"

#include "core/level/wg-level-list.h"
#include "render/wg-world-paint.h"

#include <glib/gi18n.h>

/* A mesh faces along X. The camera starts in front of it, a little to one side and above. */
#define HOME_YAW (G_PI - 0.55)
#define HOME_PITCH (-0.25)
#define DISTANCE 3.5 /* in radii of the frame */
#define FRAME_SIDE 1000
#define SWEEP_SAMPLES 12
#define AMBIENT 0.5
#define DIMMED 0.55F
/* Translucent faces add light and modulated ones take it away, so this is neither white nor black.
 */
#define BACKGROUND WG_RGB (72, 78, 90)
#define WIRE_COLOUR WG_RGB (130, 200, 255)
#define BONE_COLOUR WG_RGB (255, 140, 30)
#define WEAPON_COLOUR WG_RGB (240, 60, 160)

WgMeshViewSettings
wg_mesh_view_make_settings (WgTexturedMesh *mesh)
{
  WgMeshViewSettings view = { mesh, .selected = WG_NO_FACE };

  g_return_val_if_fail (mesh != NULL, view);

  if (mesh->slots->len > 0)
    view.slot = g_array_index (mesh->slots, WgMeshSlot, 0).number;
  wg_mesh_view_set_sequence (&view, -1);
  return view;
}

void
wg_mesh_view_set_sequence (WgMeshViewSettings *view, int sequence)
{
  g_return_if_fail (view != NULL && view->mesh != NULL);

  view->sequence = sequence;
  view->frame = WG_EMPTY_BOX;
  for (int i = 0; i < (sequence >= 0 ? SWEEP_SAMPLES : 1); i++)
    {
      g_autoptr (WgPose) pose =
          wg_pose_new (view->mesh->mesh, sequence, (double) i / SWEEP_SAMPLES);
      WgBox box = wg_mesh_faces_measure (view->mesh->faces, pose);

      if (wg_box_is_empty (&box))
        box = (WgBox){ pose->min, pose->max };
      wg_box_add (&view->frame, box.mins);
      wg_box_add (&view->frame, box.maxs);
    }
}

gboolean
wg_mesh_view_has_weapon (const WgMeshViewSettings *view)
{
  g_return_val_if_fail (view != NULL && view->mesh != NULL, FALSE);

  const WgUeMesh *data = view->mesh->mesh->data;

  return data->has_weapon_triangle ||
         (data->skeleton != NULL &&
          (guint) data->skeleton->weapon_bone < data->skeleton->bones->len);
}

const WgUeTriangle *
wg_mesh_view_get_triangle (const WgMeshViewSettings *view, int number)
{
  g_return_val_if_fail (view != NULL && view->mesh != NULL, NULL);

  const GArray *triangles = view->mesh->mesh->data->triangles;

  return (guint) number < triangles->len ? &g_array_index (triangles, WgUeTriangle, number) : NULL;
}

/* The frame is fitted from the first angles, so that turning does not change the zoom. */
static WgProjection
project (WgCanvas *canvas, const WgBox *box, WgEye *eye)
{
  WgCamera home = { WG_AXES_Z_UP_LEFT_HANDED, .yaw = HOME_YAW, HOME_PITCH, .orbits = TRUE };
  WgCamera camera = wg_canvas_use_camera (canvas, &home);
  double radius = fmax (wg_box_get_radius (box), 1e-3), reach[2];

  wg_camera_look_at (&home, wg_box_get_centre (box), DISTANCE * radius);
  wg_camera_look_at (&camera, wg_box_get_centre (box), DISTANCE * radius);
  *eye = wg_camera_get_eye (&home);
  wg_eye_measure_reach (eye, box, 0.1 / DISTANCE, reach);
  *eye = wg_camera_get_eye (&camera);

  double focal = FRAME_SIDE / 2.0 / fmax (reach[0], reach[1]);
  WgFrame frame = wg_canvas_add_frame (canvas, wg_canvas_get_area (canvas), 2 * reach[0] * focal,
                                       2 * reach[1] * focal);
  double zoom = frame.placement.zoom_x;
  return wg_projection_look (eye, radius / 2, 4 * DISTANCE * radius,
                             frame.placement.x + frame.width * zoom / 2,
                             frame.placement.y + frame.height * zoom / 2, focal * zoom);
}

typedef struct
{
  const GArray *groups;
  WgEye eye;
  WgVector light;
} Shading;

static void
shade (WgVertex *vertex, guint group, gconstpointer data)
{
  const Shading *shading = data;
  double facing = fabs (wg_vector_dot (wg_vector (vertex->normal), shading->light));
  guint light = lrint (128 * (AMBIENT + (1.08 - AMBIENT) * facing));

  vertex->colour = WG_RGB (light, light, light);
  if (g_array_index (shading->groups, WgFaceGroup, group).flags & WG_FLAG_ENVIRONMENT)
    wg_vertex_reflect (vertex, &WG_IDENTITY, &shading->eye);
}

/* The light comes from over the viewer's left shoulder. */
static WgModel *
make_model (const WgMeshViewSettings *view, const WgPose *pose, const WgEye *eye)
{
  WgVector light = wg_vector_add_scaled (
      wg_vector_add_scaled (wg_vector_scale (eye->up, 0.5), eye->forward, -1), eye->right, -0.4);
  Shading shading = { view->mesh->faces->groups, *eye, wg_vector_unit (light) };
  g_autoptr (WgMesh) shape = wg_mesh_faces_build (view->mesh->faces, pose);
  g_autoptr (WgMesh) shaded = wg_mesh_recolour (shape, shade, &shading);

  return wg_textured_mesh_make_model (view->mesh, shaded, view->animation);
}

static void
add_wireframe (WgWorld *world)
{
  const WgPart *part = &g_array_index (world->model->parts, WgPart, 0);

  for (guint i = 0; i < part->mesh->batches->len; i++)
    {
      const WgMeshBatch *batch = &g_array_index (part->mesh->batches, WgMeshBatch, i);
      WgMaterialFlags flags = wg_model_get_material (world->model, part, batch->material)->flags;
      WgPassStyle style = { .colour = WIRE_COLOUR,
                            .blend = WG_BLEND_TRANSLUCENT,
                            .flags = WG_PASS_WIRE | WG_PASS_FRONTS |
                                     (flags & WG_MATERIAL_TWO_SIDED ? WG_PASS_BACKS : 0) };

      wg_world_add_pass (world, &style, (WgTriangleRange){ part, batch->first, batch->count },
                         world->area);
    }
}

static void
add_bones (WgOverlay *overlay, const WgUeSkeleton *skeleton, const WgPose *pose)
{
  for (int i = 0; i < pose->n_bones; i++)
    {
      int parent = g_array_index (skeleton->bones, WgUeBone, i).parent;

      if (parent >= 0)
        wg_overlay_add_line (overlay, pose->joints[parent], pose->joints[i], BONE_COLOUR, 2);
    }
  for (int i = 0; i < pose->n_bones; i++)
    wg_overlay_add_marker (overlay, i, pose->joints[i], BONE_COLOUR, 4);
}

/* The arrow runs along the weapon, from the first corner to the second. */
static void
add_weapon (WgOverlay *overlay, const WgUeMesh *data, const WgPose *pose)
{
  if (!data->has_weapon_triangle)
    wg_overlay_add_marker (overlay, data->skeleton->weapon_bone,
                           pose->joints[data->skeleton->weapon_bone], WEAPON_COLOUR, 7);
  for (int i = 0; i < 3 && data->has_weapon_triangle; i++)
    (i == 0 ? wg_overlay_add_arrow : wg_overlay_add_line) (
        overlay, pose->vertices[data->weapon_triangle[i]],
        pose->vertices[data->weapon_triangle[(i + 1) % 3]], WEAPON_COLOUR, 2);
}

static gboolean
is_selected (int face, gconstpointer view)
{
  return face == ((const WgMeshViewSettings *) view)->selected;
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgMeshViewSettings *view = subject;
  const WgUeMesh *data = view->mesh->mesh->data;
  WgRect area = wg_canvas_get_area (canvas);
  WgEye eye;
  WgProjection projection = project (canvas, &view->frame, &eye);
  g_autoptr (WgPose) pose = wg_pose_new (view->mesh->mesh, view->sequence, view->phase);
  g_autoptr (WgModel) model = make_model (view, pose, &eye);
  g_autoptr (WgOverlay) guides = wg_overlay_new_empty (FALSE),
                        highlight = wg_overlay_new_empty (TRUE);
  WgWorld *world = wg_world_new (area, &projection, model, 1, BACKGROUND);

  wg_world_paint (world, &(WgDrawStyle){ view->is_unlit ? WG_DRAW_UNLIT : WG_DRAW_LIT,
                                         .brightness = view->shows_wireframe ? DIMMED : 1 });
  if (view->shows_wireframe && model->parts->len > 0)
    add_wireframe (world);
  if (view->selected != WG_NO_FACE)
    wg_overlay_add_faces (highlight, model, is_selected, view, WG_HIGHLIGHT_COLOUR);
  wg_overlay_outline_tints (highlight, 2);
  wg_world_add_overlay (world, highlight, canvas->theme.scale);

  guides->is_on_top = TRUE;
  if (view->shows_bones)
    add_bones (guides, data->skeleton, pose);
  if (view->shows_weapon && wg_mesh_view_has_weapon (view))
    add_weapon (guides, data, pose);
  wg_world_add_overlay (world, guides, canvas->theme.scale);
  wg_drawing_add_world (canvas->drawing, world);
  wg_canvas_add_model (canvas, WG_MESH_PANEL_MODEL, model, &projection, area);
  wg_canvas_add_overlay (canvas, WG_MESH_PANEL_BONES, guides);
}

void
wg_mesh_view_probe_triangle (const WgMeshViewSettings *view, int number, GStrvBuilder *line)
{
  const WgUeTriangle *triangle = wg_mesh_view_get_triangle (view, number);

  if (triangle == NULL)
    return;

  g_autofree char *flags = wg_flags_describe (triangle->flags);
  wg_probe_add (line, _ ("Triangle"), "%d", number);
  wg_probe_add (line, _ ("Slot"), "%d", triangle->slot);
  wg_probe_add (line, _ ("Vertices"), "%d, %d, %d", triangle->corners[0].vertex,
                triangle->corners[1].vertex, triangle->corners[2].vertex);
  if (*flags != '\0')
    wg_probe_add (line, _ ("Flags"), "%s", flags);
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgMeshViewSettings *view = subject;
  const WgUeSkeleton *skeleton = view->mesh->mesh->data->skeleton;

  if (spot.panel == WG_MESH_PANEL_MODEL)
    wg_mesh_view_probe_triangle (view, spot.y, line);
  if (spot.panel != WG_MESH_PANEL_BONES || skeleton == NULL ||
      (guint) spot.y >= skeleton->bones->len)
    return;

  const WgUeBone *bone = &g_array_index (skeleton->bones, WgUeBone, spot.y);
  wg_probe_add (line, _ ("Bone"), "%d, %s", spot.y, bone->name);
  if (bone->parent >= 0)
    wg_probe_add (line, _ ("Parent"), "%s",
                  g_array_index (skeleton->bones, WgUeBone, bone->parent).name);
}

const WgView wg_mesh_view = { "mesh", compose, probe };
