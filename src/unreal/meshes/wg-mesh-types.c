#include "unreal/meshes/wg-mesh-types.h"

#include "base/output/wg-output.h"
#include "core/export/wg-bulk-kinds.h"
#include "model/gltf/wg-gltf-writer.h"
#include "model/wg-obj-writer.h"
#include "unreal/meshes/wg-mesh-report.h"
#include "unreal/meshes/wg-mesh-rig.h"
#include "unreal/meshes/wg-mesh-view.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

#define SKIN_OPTION                                                                                \
  {                                                                                                \
    "skin", 0, 0, G_OPTION_ARG_FILENAME, NULL,                                                     \
        N_ ("Give a mesh’s slots other textures, as in 0=Package.Name,1=picture.png"), "LIST"      \
  }

static gboolean
is_mesh (WgNode *node, const WgInspection *inspection)
{
  return wg_inspection_get_unreal_mesh (inspection) != NULL;
}

static WgTexturedMesh *
load_mesh (const WgRequest *request, GError **error)
{
  return wg_textured_mesh_load (wg_inspection_get_unreal_mesh (request->inspection),
                                wg_request_get_text (request, "skin"), request->problems,
                                request->cancellable, error);
}

/* What `render` draws is one view or the other. */
typedef struct
{
  WgMeshViewSettings view;
  gboolean is_layout;
} Subject;

static gpointer
load_view (const WgRequest *request, GError **error)
{
  g_autoptr (WgTexturedMesh) mesh = load_mesh (request, error);
  double phase;
  int sequence;

  if (mesh == NULL || !wg_request_get_pose (request, mesh->mesh, &sequence, &phase, error))
    return NULL;

  WgMeshViewSettings view = wg_mesh_view_make_settings (mesh);
  view.slot = (int) wg_request_get_integer (request, "uv-layout", view.slot);
  if (wg_request_has (request, "uv-layout") && wg_textured_mesh_get_slot (mesh, view.slot) == NULL)
    {
      wg_fail (error, WG_ERROR_USAGE, _ ("No face of the mesh uses slot %d."), view.slot);
      return NULL;
    }
  wg_mesh_view_set_sequence (&view, sequence);
  view.phase = phase;
  view.is_unlit = wg_request_get_flag (request, "unlit");
  view.shows_wireframe = wg_request_get_flag (request, "wireframe");
  view.shows_bones = wg_request_get_flag (request, "bones");
  view.shows_weapon = wg_request_get_flag (request, "weapon");
  view.animation = wg_unreal_materials_make_frame (mesh->materials, 0, request->cancellable);
  view.mesh = g_steal_pointer (&mesh);
  return g_memdup2 (&(Subject){ view, wg_request_has (request, "uv-layout") }, sizeof (Subject));
}

static void
free_view (gpointer data)
{
  g_autofree WgMeshViewSettings *view = data;

  wg_animation_frame_unref (view->animation);
  wg_textured_mesh_unref (view->mesh);
}

static const WgView *
choose_view (const Subject *subject)
{
  return subject->is_layout ? &wg_mesh_layout_view : &wg_mesh_view;
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  choose_view (subject)->compose (canvas, subject, settings);
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  choose_view (subject)->probe (line, subject, settings, spot);
}

static const WgView either_view = { "mesh", compose, probe };

static const GOptionEntry view_options[] = {
  WG_POSE_OPTIONS,
  SKIN_OPTION,
  { "unlit", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Draw a mesh without shading") },
  { "wireframe", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Draw the edges of a mesh’s triangles") },
  { "bones", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Draw a mesh’s skeleton") },
  { "weapon", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Draw where a mesh holds its weapon") },
  { "uv-layout", 0, 0, G_OPTION_ARG_INT, NULL,
    N_ ("Draw a mesh’s triangles over one slot’s texture"), "SLOT" },
  { 0 },
};

const WgViewType wg_mesh_view_type = {
  "mesh",    N_ ("Mesh"), "wg-shape-symbolic", WG_RANK_WHOLE + 20, is_mesh,
  load_view, free_view,   &either_view,        view_options,
};

static WgModel *
pose_model (const WgTexturedMesh *mesh, int sequence, double phase)
{
  g_autoptr (WgPose) pose = wg_pose_new (mesh->mesh, sequence, phase);
  g_autoptr (WgMesh) shape = wg_mesh_faces_build (mesh->faces, pose);

  return wg_textured_mesh_make_model (mesh, shape, NULL);
}

static GBytes *
encode_glb (const WgTexturedMesh *mesh, GCancellable *cancellable, GError **error)
{
  g_autoptr (WgModel) model = pose_model (mesh, -1, 0);
  g_autoptr (WgRig) rig = wg_mesh_rig_new (mesh);

  return wg_model_encode_glb (model, rig, cancellable, error);
}

static gboolean
can_export (const WgRequest *request, GError **error)
{
  return is_mesh (request->node, request->inspection);
}

static gboolean
write_glb (const WgRequest *request, WgExportTarget *target, GError **error)
{
  g_autoptr (WgTexturedMesh) mesh = load_mesh (request, error);
  g_autoptr (GBytes) bytes = mesh != NULL ? encode_glb (mesh, request->cancellable, error) : NULL;

  return bytes != NULL && wg_output_save (target->path, bytes, error);
}

static gboolean
write_obj (const WgRequest *request, WgExportTarget *target, GError **error)
{
  static const WgObjStyle style = { .y_up = TRUE, .rounds = TRUE };
  g_autoptr (WgTexturedMesh) mesh = load_mesh (request, error);
  double phase;
  int sequence;

  if (mesh == NULL || !wg_request_get_pose (request, mesh->mesh, &sequence, &phase, error))
    return FALSE;

  g_autoptr (WgModel) model = pose_model (mesh, sequence, phase);
  return wg_model_write_obj (model, &style, target->folder, target->path, error);
}

static const GOptionEntry export_options[] = { WG_POSE_OPTIONS, SKIN_OPTION, { 0 } };

const WgExporter wg_mesh_glb_exporter = {
  "glb",          N_ ("Animated Mesh as _glTF…"),
  "glb",          .rank = WG_RANK_WHOLE,
  can_export,     write_glb,
  export_options, .is_default = TRUE,
};
const WgExporter wg_mesh_obj_exporter = {
  "obj",
  N_ ("This Pose as _OBJ…"),
  "obj",
  .output = WG_WRITES_FILE_AND_OTHERS,
  WG_RANK_WHOLE + 1,
  can_export,
  write_obj,
  .remark = N_ ("with its materials beside it"),
};

static gboolean
is_mesh_node (WgNode *node)
{
  return WG_IS_OBJECT_NODE (node) && wg_node_has_flag (node, WG_NODE_MODEL);
}

static GBytes *
encode (WgNode *node, const char **extension, WgProblems *warnings, GError **error)
{
  WgMeshSource source = { wg_object_node_get_game (WG_OBJECT_NODE (node)),
                          *wg_object_node_get_export (WG_OBJECT_NODE (node)) };
  g_autoptr (WgTexturedMesh) mesh = wg_textured_mesh_load (&source, NULL, warnings, NULL, error);

  *extension = "glb";
  return mesh != NULL ? encode_glb (mesh, NULL, error) : NULL;
}

const WgBulkKind wg_meshes_kind = { WG_BULK_MESHES, N_ ("All _Meshes as glTF…"), is_mesh_node,
                                    encode };
