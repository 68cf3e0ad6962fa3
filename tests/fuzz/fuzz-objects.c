#include "fuzz/fuzz-objects.h"

#include "core/text/wg-text-content.h"
#include "render/cpu/wg-cpu.h"
#include "support/test-objects.h"
#include "unreal/fonts/wg-font-view.h"
#include "unreal/meshes/wg-mesh-types.h"
#include "unreal/meshes/wg-mesh-view.h"
#include "unreal/meshes/wg-pose.h"
#include "unreal/wg-object-node.h"
#include "unreal/wg-unreal.h"

void
fuzz_sow_classes (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, test_build_classes (61, FALSE));
  g_ptr_array_add (seeds, test_build_classes (69, FALSE));
}

void
fuzz_sow_vertex_meshes (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, test_build_mesh (61, "Mesh", FALSE));
  g_ptr_array_add (seeds, test_build_mesh (69, "LodMesh", FALSE));
  g_ptr_array_add (seeds, test_build_mesh (68, "LodMesh", TRUE));
}

void
fuzz_sow_skeletons (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, test_build_skeleton (69));
  g_ptr_array_add (seeds, test_build_skeleton (93));
}

void
fuzz_sow_actors (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, test_build_stage (69));
}

void
fuzz_sow_fonts (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, test_build_font (61));
  g_ptr_array_add (seeds, test_build_font (69));
}

void
fuzz_sow_sounds (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, test_build_sounds (61));
  g_ptr_array_add (seeds, test_build_sounds (83));
}

static void
pose_mesh (const WgMeshSource *source)
{
  g_autoptr (WgUnrealMesh) mesh =
      wg_unreal_mesh_load (source->game, &source->export, NULL, NULL, NULL);

  for (int sequence = -1; mesh != NULL && sequence < (int) MIN (mesh->sequences->len, 3);
       sequence++)
    {
      g_autoptr (WgPose) pose = wg_pose_new (mesh, sequence, 0.7);

      for (guint i = 0; i < 3 * mesh->data->triangles->len; i++)
        g_assert_true (isfinite (wg_vector_length (
            pose->vertices[g_array_index (mesh->data->triangles, WgUeTriangle, i / 3)
                               .corners[i % 3]
                               .vertex])));
    }
}

static void
draw_and_export_mesh (const WgRequest *request)
{
  WgMeshViewSettings *view = wg_mesh_view_type.load (request, NULL);
  WgTheme theme = wg_theme_get (FALSE, 1);
  g_autoptr (WgCanvas) canvas = wg_canvas_new (60, 50, &theme, &(WgZoom){ 0 });
  const char *extension;

  if (view == NULL)
    return;
  wg_mesh_view_set_sequence (view, (int) view->mesh->mesh->sequences->len - 1);
  view->shows_wireframe = view->shows_bones = view->shows_weapon = TRUE;
  view->selected = 0;
  wg_mesh_view.compose (canvas, view, NULL);
  wg_mesh_layout_view.compose (canvas, view, NULL);
  wg_image_unref (wg_cpu_draw (canvas->drawing));
  wg_mesh_view_type.free (view);

  GBytes *glb = wg_meshes_kind.encode (request->node, &extension, NULL, NULL);
  g_clear_pointer (&glb, g_bytes_unref);
}

static void
draw_font (const WgRequest *request)
{
  WgFontSheet *sheet = wg_font_view_type.load (request, NULL);
  WgTheme theme = wg_theme_get (FALSE, 1);
  g_autoptr (WgCanvas) canvas = wg_canvas_new (60, 100, &theme, &(WgZoom){ 0 });

  if (sheet == NULL)
    return;
  sheet->selected = (int) sheet->font->characters->len - 1;
  wg_font_view_type.view->compose (canvas, sheet, &WG_VIEW_SETTINGS_DEFAULT);
  wg_image_unref (wg_cpu_draw (canvas->drawing));
  wg_font_view_type.free (sheet);
}

static void
search_text (WgNode *node, const WgTextContent *content)
{
  g_autoptr (GPtrArray) matches = wg_relations_new ();

  g_assert_true (g_utf8_validate (content->text, -1, NULL));
  for (guint i = 0; i < content->links->len; i++)
    g_assert_cmpuint (g_array_index (content->links, WgTextLink, i).end, <=,
                      strlen (content->text));
  if (content->first_line > 0)
    g_free (content->search->run (node, "e", matches, NULL));
}

void
fuzz_exercise_object (WgNode *node, WgInspection *inspection)
{
  if (!WG_IS_OBJECT_NODE (node))
    return;

  g_autoptr (GVariantDict) options = g_variant_dict_new (NULL);
  g_autoptr (JsonBuilder) report = json_builder_begin_object (json_builder_new ());
  WgRequest request = { node, inspection, options };

  wg_unreal_subject.show (&request, report, TRUE, NULL);
  if (wg_inspection_get_unreal_mesh (inspection) != NULL)
    {
      pose_mesh (wg_inspection_get_unreal_mesh (inspection));
      draw_and_export_mesh (&request);
    }
  if (wg_inspection_get_font (inspection) != NULL)
    draw_font (&request);
  if (wg_inspection_get_text (inspection) != NULL)
    search_text (node, wg_inspection_get_text (inspection));
  if (wg_object_node_get_export (WG_OBJECT_NODE (node))->reference == 1)
    g_ptr_array_unref (wg_node_list_relations (node, TRUE, NULL));
}
