/* The view and the exports of a mesh, through the command line wherever it has a way. */
#include "image/png/wg-png.h"
#include "render/cpu/wg-cpu.h"
#include "sample/wg-package-builder.h"
#include "sample/wg-pond.h"
#include "support/test-glb.h"
#include "support/test-objects.h"
#include "support/test-packs.h"
#include "unreal/meshes/wg-mesh-view.h"
#include "unreal/wg-games.h"

static WgTexturedMesh *
load (const char *path, const char *name)
{
  g_autoptr (WgContext) context = wg_context_new (NULL);
  WgGame *game = wg_games_get_for_file (context, path);
  WgMeshSource source = { game, { wg_game_get_package (game, path, NULL) } };

  do
    source.export.reference =
        wg_ue_package_find (source.export.package, name, NULL, source.export.reference);
  while (!wg_ue_entry_is_mesh (source.export.package, wg_export_get_entry (&source.export)));
  return wg_textured_mesh_load (&source, NULL, NULL, NULL, NULL);
}

static TestGlb *
export_glb (const char *path, const WgTexturedMesh *mesh)
{
  const WgUeEntry *entry = wg_export_get_entry (&mesh->mesh->export);
  g_autofree char *key = g_strjoin (":", entry->path, entry->class_name, NULL);

  test_expect (0, test_run ("export", path, key, "-o", test_path ("mesh.glb"), "--overwrite"));
  return test_glb_load (test_path ("mesh.glb"));
}

/* The file, played as a modeller would play it, must put every corner where the pose has it. */
static void
assert_same_pose (const TestGlb *glb, const WgTexturedMesh *mesh, int index, double phase)
{
  const WgUeSequence *sequence =
      index >= 0 ? &g_array_index (mesh->mesh->sequences, WgUeSequence, index) : NULL;
  g_autoptr (WgPose) pose = wg_pose_new (mesh->mesh, index, phase);
  g_autoptr (WgMesh) shape = wg_mesh_faces_build (mesh->faces, pose);
  g_autoptr (GArray) corners =
      sequence != NULL && test_glb_count (glb, "animations") > 0
          ? test_glb_pose (glb, sequence->name,
                           phase * MAX (sequence->n_frames, 1) / wg_sequence_get_rate (sequence))
          : test_glb_pose (glb, NULL, 0);

  g_assert_cmpuint (corners->len / 3, ==, shape->triangles->len);
  for (guint i = 0; i < corners->len; i++)
    {
      const float *at = wg_mesh_get_corner_position (shape, i / 3, (int) i % 3);

      g_assert_cmpfloat (wg_vector_length (wg_vector_subtract (g_array_index (corners, WgVector, i),
                                                               (WgVector){ at[0], at[2], at[1] })),
                         <, 0.05);
    }
}

static void
check_glb (const char *path, const char *name, guint n_animations, guint n_skins)
{
  g_autoptr (WgTexturedMesh) mesh = load (path, name);
  g_autoptr (TestGlb) glb = export_glb (path, mesh);

  g_assert_cmpuint (test_glb_count (glb, "animations"), ==, n_animations);
  g_assert_cmpuint (test_glb_count (glb, "skins"), ==, n_skins);
  for (int sequence = -1; sequence < (int) n_animations; sequence++)
    for (int step = 0; step < 16; step++)
      assert_same_pose (glb, mesh, sequence, step / 16.0 + 0.01);
}

static void
test_glb (void)
{
  check_glb (test_take ("Kite.u", test_build_mesh (69, "Mesh", FALSE)), "Kite", 2, 0);
  check_glb (test_take ("Arm.u", test_build_skeleton (69)), "Arm", 1, 1);
  check_glb (test_take ("Packed.u", test_build_skeleton (93)), "Arm", 1, 1);
}

static void
test_real_glb (void)
{
  GPtrArray *table = test_shared_table ("expected/ue1-objects/poses.tsv");

  for (guint i = 0; table != NULL && i < table->len; i++)
    {
      g_autofree char *path =
          g_build_filename (test_shared ("corpus"), test_cell (table, i, "file"), NULL);
      int sequence;

      if (g_str_equal (test_cell (table, i, "sequence"), "None"))
        continue;

      g_autoptr (WgTexturedMesh) mesh = load (path, test_cell (table, i, "object"));
      g_autoptr (TestGlb) glb = export_glb (path, mesh);
      sequence = wg_unreal_mesh_find_sequence (mesh->mesh, test_cell (table, i, "sequence"));
      assert_same_pose (glb, mesh, sequence, g_ascii_strtod (test_cell (table, i, "phase"), NULL));
    }
}

static const char *
write_pond (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);

  wg_pond_add_carp (builder, "Carp");
  test_take ("Game/Textures/Lender.utx", test_build_package (69));
  return test_take ("Game/System/Pond.u", wg_package_builder_finish (builder));
}

/* A closed body that faces outwards has a positive volume. */
static void
test_faces_outwards (void)
{
  const char *path = write_pond ();
  g_autoptr (WgTexturedMesh) mesh = load (path, "Carp");
  g_autoptr (TestGlb) glb = export_glb (path, mesh);
  g_autoptr (GArray) corners = test_glb_pose (glb, NULL, 0);
  const WgVector *at = (const WgVector *) corners->data;
  double volume = 0;

  for (gsize i = 0; i < g_array_index (mesh->slots, WgMeshSlot, 0).n_triangles; i++)
    volume += wg_vector_dot (at[3 * i], wg_vector_cross (at[3 * i + 1], at[3 * i + 2]));
  g_assert_cmpfloat (volume, >, 0);
  g_assert_cmpuint (test_glb_count (glb, "images"), ==, 2);
}

static const TestRun *
run (int status, const char *line)
{
  return test_expect (status, test_run_line (&(TestConfines){ NULL }, line));
}

static char *
hash_picture (const char *options)
{
  g_autofree char *line = g_strconcat (
      "render @Game/System/Pond.u Carp --size 120x90 --backend cpu -o @m.png", options, NULL);

  run (0, line);

  g_autoptr (WgImage) image = test_load_png (test_path ("m.png"));
  return test_hash_image (image);
}

static void
test_render (void)
{
  g_autoptr (WgImage) pattern = test_pattern (8, 8);
  g_autofree char *file =
      g_strconcat (" --skin 1=", test_take ("a,b#c.png", wg_png_encode (pattern)), NULL);
  const char *const options[] = { "",
                                  " --sequence dart",
                                  " --sequence dart --phase 0.3",
                                  " --wireframe",
                                  " --unlit",
                                  " --uv-layout 0",
                                  " --uv-layout 1",
                                  " --skin 0=lender.wall.brick",
                                  " --skin 0=Lender.Wall.Brick,1=Pond.Skins.CarpScales",
                                  file };
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  write_pond ();
  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    g_assert_true (g_hash_table_add (seen, hash_picture (options[i])));
  test_take ("Game/Textures/Pond/Skins/CarpScales.dds", test_build_dds (1, FALSE, 4, WG_CODEC_BC1));
  g_assert_false (g_hash_table_add (seen, hash_picture (" --replacements off")));
  g_assert_true (g_hash_table_add (seen, hash_picture ("")));

  test_assert_contains (run (2, "render @Game/System/Pond.u Carp --skin 7=X -o @m.png")->err,
                        "slot 7");
  test_assert_contains (run (2, "render @Game/System/Pond.u Carp --skin 0=No.Such -o @m.png")->err,
                        "No.Such");
  test_assert_contains (run (2, "render @Game/System/Pond.u Carp --skin Brick -o @m.png")->err,
                        "--skin");
  test_assert_contains (run (2, "render @Game/System/Pond.u Carp --uv-layout 2 -o @m.png")->err,
                        "slot 2");
}

static void
test_obj_and_bulk (void)
{
  write_pond ();

  const char *rest = run (0, "export @Game/System/Pond.u Carp --as obj -o -")->text;
  g_assert_cmpstr (rest, ==,
                   run (0, "export @Game/System/Pond.u Carp --as obj --sequence Swim -o -")->text);
  g_assert_cmpstr (rest, !=,
                   run (0, "export @Game/System/Pond.u Carp --as obj --sequence Dart -o -")->text);
  g_assert_cmpint (
      json_object_get_int_member (
          run (0, "export @Game/System/Pond.u Carp -o @one/carp.obj --json")->json, "written"),
      ==, 4);
  g_assert_cmpint (json_object_get_int_member (
                       run (0, "export @Game --kinds meshes -o @all --json")->json, "written"),
                   ==, 1);

  g_autoptr (TestGlb) glb = test_glb_load (test_path ("all/Pond/Carp.glb"));
  g_assert_nonnull (test_json_find (glb->json, "animations", "name", "Dart"));
}

static WgCanvas *
compose (const WgView *view, const WgMeshViewSettings *settings)
{
  WgTheme theme = wg_theme_get (FALSE, 1);
  WgCanvas *canvas = wg_canvas_new (200, 200, &theme, &(WgZoom){ 0 });

  view->compose (canvas, settings, NULL);
  return canvas;
}

static void
test_to_the_layout_and_back (void)
{
  g_autoptr (WgTexturedMesh) mesh = load (write_pond (), "Carp");
  WgMeshViewSettings view = wg_mesh_view_make_settings (mesh);
  g_autoptr (WgCanvas) solid = compose (&wg_mesh_view, &view),
                       flat = compose (&wg_mesh_layout_view, &view);
  WgSpot picked = wg_canvas_pick (solid, 90, 105);
  const WgUeTriangle *triangle = wg_mesh_view_get_triangle (&view, picked.y);
  WgRect pixel;
  guint count;

  g_assert_cmpint (picked.panel, ==, WG_MESH_PANEL_MODEL);
  g_assert_cmpint (triangle->slot, ==, 0);
  g_assert_true (wg_canvas_locate (flat, wg_mesh_layout_locate (triangle), &pixel));
  g_assert_cmpint (wg_mesh_layout_find (&view, wg_canvas_pick (flat, pixel.x, pixel.y), -1, NULL),
                   ==, picked.y);

  /* Both fins show the whole of one texture, so a second click goes on to the other. */
  view.slot = 1;

  WgSpot spot = wg_mesh_layout_locate (wg_mesh_view_get_triangle (&view, 128));
  g_assert_cmpint (wg_mesh_layout_find (&view, spot, -1, &count), ==, 128);
  g_assert_cmpuint (count, ==, 2);
  g_assert_cmpint (wg_mesh_layout_find (&view, spot, 128, NULL), ==, 130);
  g_assert_cmpint (wg_mesh_layout_find (&view, spot, 130, NULL), ==, 128);
}

static void
assert_overlay_shows (WgMeshViewSettings *view, gboolean *overlay)
{
  g_autoptr (WgCanvas) plain = compose (&wg_mesh_view, view);

  *overlay = TRUE;

  g_autoptr (WgCanvas) marked = compose (&wg_mesh_view, view);
  g_autoptr (WgImage) before = wg_cpu_draw (plain->drawing), after = wg_cpu_draw (marked->drawing);
  g_assert_cmpint (memcmp (before->colours, after->colours, wg_image_count_bytes (before)), !=, 0);
}

static void
test_overlays (void)
{
  g_autoptr (WgTexturedMesh) arm = load (test_take ("Arm.u", test_build_skeleton (69)), "Arm");
  g_autoptr (WgTexturedMesh) carp = load (write_pond (), "Carp");
  g_autoptr (WgTexturedMesh) kite =
      load (test_take ("Kite.u", test_build_mesh (69, "Mesh", FALSE)), "Kite");
  WgMeshViewSettings view = wg_mesh_view_make_settings (arm);

  assert_overlay_shows (&view, &view.shows_bones);
  view = wg_mesh_view_make_settings (carp);
  g_assert_false (wg_mesh_view_has_weapon (&view));
  view = wg_mesh_view_make_settings (kite);
  g_assert_true (wg_mesh_view_has_weapon (&view));
  g_assert_cmpuint (kite->faces->triangles->len, ==, 2);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/mesh-views/glb", test_glb);
  g_test_add_func ("/mesh-views/real-glb", test_real_glb);
  g_test_add_func ("/mesh-views/faces-outwards", test_faces_outwards);
  g_test_add_func ("/mesh-views/render", test_render);
  g_test_add_func ("/mesh-views/obj-and-bulk", test_obj_and_bulk);
  g_test_add_func ("/mesh-views/to-the-layout-and-back", test_to_the_layout_and_back);
  g_test_add_func ("/mesh-views/overlays", test_overlays);
  return g_test_run ();
}
