#include "unreal/levels/wg-level-view-types.h"

#include "unreal/levels/wg-export-level.h"
#include "unreal/levels/wg-level-capability.h"
#include "unreal/levels/wg-surface-view.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

#define LATEST_SECOND 3600
#define USUAL_DISTANCE 64

/* A view's subject, and what that borrows. */
typedef struct
{
  union
  {
    WgLevelScene level;
    WgSurfaceScene surface;
  };
  WgLevelMesh *mesh;
  GPtrArray *atlases;
  WgMaterials *materials; /* for a texture by itself */
  WgMoment *moment;
  WgFace *face;
} Loaded;

static void
loaded_free (gpointer data)
{
  g_autofree Loaded *loaded = data;

  g_clear_pointer (&loaded->face, wg_face_free);
  g_clear_pointer (&loaded->moment, wg_moment_unref);
  g_clear_pointer (&loaded->materials, wg_materials_unref);
  g_clear_pointer (&loaded->atlases, g_ptr_array_unref);
  g_clear_pointer (&loaded->mesh, wg_level_mesh_unref);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Loaded, loaded_free)

static gboolean
make_moment (Loaded *loaded, WgMaterials *materials, const WgRequest *request, GError **error)
{
  double seconds = wg_request_get_number (request, "time", 0);

  if (!(seconds >= 0 && seconds <= LATEST_SECOND))
    return wg_fail (error, WG_ERROR_USAGE, _ ("--time takes from 0 to %d seconds."), LATEST_SECOND);
  loaded->moment = wg_materials_make_moment (materials, lrint (seconds * WG_TICKS_PER_SECOND),
                                             request->cancellable);
  return TRUE;
}

static gboolean
load_mesh (Loaded *loaded, const WgRequest *request, GError **error)
{
  const WgLevelSource *source = wg_inspection_get_level (request->inspection);

  loaded->mesh = wg_level_mesh_load (source->game, source->package, request->problems,
                                     request->cancellable, error);
  if (loaded->mesh != NULL)
    loaded->atlases =
        wg_lightmaps_build (loaded->mesh->level, loaded->mesh->places, request->cancellable, error);
  return loaded->atlases != NULL &&
         make_moment (loaded, loaded->mesh->level->materials, request, error);
}

static gboolean
parse_eye (const char *text, WgPose *pose, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);
  gboolean ok = g_strv_length (parts) == 5;
  double values[5] = { 0 };

  for (int i = 0; ok && i < 5; i++)
    {
      char *end;

      values[i] = g_ascii_strtod (parts[i], &end);
      ok = end != parts[i] && *end == '\0' && fabs (values[i]) < WG_MAX_COORDINATE;
    }
  *pose = (WgPose){ { values[0], values[1], values[2] },
                    values[3] * G_PI / 180,
                    CLAMP (values[4], -89.9, 89.9) * G_PI / 180 };
  return ok ||
         wg_fail (error, WG_ERROR_USAGE, _ ("--eye takes five numbers, as in 0,0,64,90,-10."));
}

static gboolean
is_level (WgNode *node, const WgInspection *inspection)
{
  return wg_inspection_get_level (inspection) != NULL;
}

static gpointer
load_level (const WgRequest *request, GError **error)
{
  g_autoptr (Loaded) loaded = g_new0 (Loaded, 1);
  int mode = wg_request_choose (request, "mode", WG_LEVEL_MODES, error);
  const char *eye = wg_request_get_text (request, "eye");

  if (mode < 0 || !load_mesh (loaded, request, error))
    return NULL;
  loaded->level = (WgLevelScene){
    loaded->mesh, loaded->moment, loaded->atlases, wg_level_view_get_start (loaded->mesh), mode, -1
  };
  return eye == NULL || parse_eye (eye, &loaded->level.pose, error) ? g_steal_pointer (&loaded)
                                                                    : NULL;
}

static gboolean
has_surfaces (WgNode *node, const WgInspection *inspection)
{
  return is_level (node, inspection) ||
         (WG_IS_OBJECT_NODE (node) && wg_node_has_flag (node, WG_NODE_TEXTURE) &&
          wg_inspection_get_picture (inspection) != NULL);
}

static gboolean
load_level_surface (Loaded *loaded, const WgRequest *request, GError **error)
{
  gint64 index = wg_request_get_integer (request, "surface", 0);

  if (!load_mesh (loaded, request, error))
    return FALSE;
  if (index < 0 || index >= loaded->mesh->level->n_surfaces)
    return wg_fail (error, WG_ERROR_USAGE, _ ("The level has %u surfaces, counted from 0."),
                    loaded->mesh->level->n_surfaces);
  loaded->face = wg_face_new_for_surface (loaded->mesh, loaded->atlases, index);
  loaded->surface = (WgSurfaceScene){ loaded->face, loaded->moment };
  wg_surface_scene_wear (&loaded->surface, loaded->mesh->level, index);
  return TRUE;
}

static gboolean
load_panel (Loaded *loaded, const WgRequest *request, GError **error)
{
  const WgExport *export = wg_object_node_get_export (WG_OBJECT_NODE (request->node));

  loaded->materials = wg_materials_new (wg_object_node_get_game (WG_OBJECT_NODE (request->node)));

  const WgMaterial *material =
      wg_materials_add (loaded->materials, export->package, export->reference, request->problems);
  wg_materials_load_pictures (loaded->materials, request->problems, request->cancellable);
  if (!make_moment (loaded, loaded->materials, request, error))
    return FALSE;
  loaded->face = wg_face_new_panel (material);
  loaded->surface = (WgSurfaceScene){ loaded->face, loaded->moment, material };
  return TRUE;
}

static gpointer
load_surface (const WgRequest *request, GError **error)
{
  g_autoptr (Loaded) loaded = g_new0 (Loaded, 1);
  gboolean grids = wg_request_get_flag (request, "uv-grids");

  if (!(is_level (request->node, request->inspection) ? load_level_surface
                                                      : load_panel) (loaded, request, error))
    return NULL;
  loaded->surface.distance = wg_request_get_number (request, "distance", USUAL_DISTANCE);
  loaded->surface.grids = grids ? 1 << STACK_BASE | 1 << STACK_MACRO | 1 << STACK_BAND : 0;
  loaded->surface.axes = grids;
  loaded->surface.pinned = WG_NO_SPOT;
  return g_steal_pointer (&loaded);
}

static const GOptionEntry level_options[] = {
  { "mode", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("How to draw a level (lit)"), WG_LEVEL_MODES },
  { "eye", 0, 0, G_OPTION_ARG_STRING, NULL,
    N_ ("Where to stand in a level, with angles in degrees (a player start)"), "X,Y,Z,YAW,PITCH" },
  { "time", 0, 0, G_OPTION_ARG_DOUBLE, NULL,
    N_ ("How long a level or surface has been running (0)"), "SECONDS" },
  { 0 },
};

static const GOptionEntry surface_options[] = {
  { "surface", 0, 0, G_OPTION_ARG_INT, NULL, N_ ("Draw this surface of a level face-on"), "N" },
  { "distance", 0, 0, G_OPTION_ARG_DOUBLE, NULL,
    N_ ("The depth that sets a surface’s detail bands (64)"), "Z" },
  { "uv-grids", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Overlay a surface’s repeats, axes and pan") },
  { 0 },
};

const WgViewType wg_level_view_type = {
  "level",    N_ ("Level"), "wg-map-symbolic", WG_RANK_WHOLE + 10, is_level,
  load_level, loaded_free,  &wg_level_view,    level_options,
};

const WgViewType wg_surface_view_type = {
  "surface",    N_ ("Surface"), "wg-layers-symbolic", WG_RANK_TOOL + 30, has_surfaces,
  load_surface, loaded_free,    &wg_surface_view,     surface_options,   "surface",
};

static gboolean
can_write_obj (const WgRequest *request, GError **error)
{
  return is_level (request->node, request->inspection);
}

static gboolean
write_obj (const WgRequest *request, WgExportTarget *target, GError **error)
{
  const WgLevelSource *source = wg_inspection_get_level (request->inspection);
  g_autoptr (WgLevel) level =
      wg_level_load (source->game, source->package, request->problems, error);

  if (level == NULL)
    return FALSE;
  wg_materials_load_pictures (level->materials, request->problems, request->cancellable);
  return !g_cancellable_set_error_if_cancelled (request->cancellable, error) &&
         wg_export_level_obj (level, target->folder, target->path, error);
}

const WgExporter wg_level_obj_exporter = {
  "obj",        N_ ("Level as _OBJ…"), "obj",     .output = WG_WRITES_FILE_AND_OTHERS,
  WG_RANK_TOOL, can_write_obj,         write_obj, .remark = N_ ("with its materials beside it"),
};
