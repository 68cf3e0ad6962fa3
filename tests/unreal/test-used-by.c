/* Used By, on a game that the test builds. */
#include "core/wg-document.h"
#include "sample/wg-level-builder.h"
#include "sample/wg-mesh-builder.h"
#include "support/test-cli.h"
#include "support/test-objects.h"

static void
add_brush (WgPackageBuilder *builder, const char *class_name, const char *name, int texture)
{
  GByteArray *file = wg_package_builder_get_file (builder);
  int actor = wg_package_builder_declare (builder, class_name, name);
  int model = wg_package_builder_declare_in (builder, "Model", actor, "Shape");
  int polys = wg_package_builder_declare_in (builder, "Polys", actor, "Faces");

  wg_package_builder_begin (builder, actor);
  wg_package_builder_add_state_frame (builder);
  wg_package_builder_add_object (builder, "Brush", model);
  wg_package_builder_end_properties (builder);

  /* The model is empty but for its polygons, of which there are two without vertices. */
  wg_package_builder_begin (builder, model);
  wg_package_builder_end_properties (builder);
  wg_bytes_put_zeros (file, 41 + 5 + 8);
  wg_bytes_put_index (file, polys);
  wg_bytes_put_zeros (file, 6 + 8);
  wg_package_builder_begin (builder, polys);
  wg_package_builder_end_properties (builder);
  wg_bytes_put_u32 (file, 2);
  wg_bytes_put_u32 (file, 2);
  for (int i = 0; i < 2; i++)
    {
      wg_bytes_put_zeros (file, 1 + 48 + 4 + 1);
      wg_bytes_put_index (file, texture);
      wg_bytes_put_zeros (file, 3 + 4);
    }
}

static void
write_map (const char *relative, guint version, guint n_walls)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (version);
  int hide = wg_package_builder_import (builder, "Texture", "classes.HIDE");
  WgQuad walls[4];

  for (guint i = 0; i <= n_walls; i++)
    walls[i] = (WgQuad){ i > 0 ? hide : 0, { 50, 9 * i, 0 }, { 0, 9, 0 }, { 0, 0, -9 } };
  wg_package_builder_add_level (builder, &(WgLevelPlan){ walls, n_walls + 1 });
  if (version > 61)
    {
      add_brush (builder, "Mover", "Door", hide);
      add_brush (builder, "Brush", "Room", hide);
    }
  test_take (relative, wg_package_builder_finish (builder));
}

static const char *
write_game (void)
{
  g_autoptr (WgPackageBuilder) meshes = wg_package_builder_new (69),
                               idle = wg_package_builder_new (69);
  int textures[] = { 0, wg_package_builder_import (meshes, "Texture", "Classes.Hide") };

  wg_package_builder_add_mesh (meshes, "Cow", &(WgMeshPlan){ "Mesh", .textures = textures, 2 });
  test_take ("Game/System/Herd.u", wg_package_builder_finish (meshes));
  wg_package_builder_import (idle, "Texture", "Classes.Hide");
  test_take ("Game/System/Idle.u", wg_package_builder_finish (idle));
  test_take ("Game/System/More.u", test_build_subclass ());
  write_map ("Game/Maps/Barn.unr", 69, 3);
  write_map ("Game/Maps/Old.unr", 61, 1);
  return test_take ("Game/System/Classes.u", test_build_classes (69, FALSE));
}

static char *
summarise (const GPtrArray *relations)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < relations->len; i++)
    {
      const WgRelation *relation = relations->pdata[i];
      g_string_append_printf (text, "%s: %s, %s\n", relation->section ?: "", relation->title,
                              relation->subtitle);
    }
  return g_string_free (text, FALSE);
}

static GPtrArray *
assert_listed (
    WgDocument *document, const char *file, const char *key, gboolean users, const char *expected)
{
  g_autoptr (WgNode) node = wg_node_find (wg_document_open (document, file), key, NULL);
  GPtrArray *relations = wg_node_list_relations (node, users, NULL);
  g_autofree char *summary = summarise (relations);

  g_assert_cmpstr (summary, ==, expected);
  return relations;
}

/* The address selects exactly the field called `name`. */
static void
assert_spot (WgDocument *document, const WgRelation *relation, const char *name)
{
  const WgAddress *address = relation->address;
  g_autoptr (WgNode) node = wg_document_resolve (document, address, NULL);
  g_autoptr (WgInspection) inspection = wg_node_inspect (node, WG_INSPECT_FIELDS);
  const WgField *field =
      wg_field_find_at (inspection->fields, inspection->bytes.source, address->offset);

  while (field->location.size < address->size)
    field = field->parent;
  g_assert_cmpstr (field->name, ==, name);
  g_assert_cmpuint (field->location.offset, ==, address->offset);
}

static void
test_users_of_a_texture (void)
{
  g_autoptr (WgDocument) document = wg_document_new (NULL);
  g_autoptr (GPtrArray) users =
      assert_listed (document, write_game (), "Hide", TRUE,
                     "Surfaces: Barn.unr, 3 surfaces\n"
                     "Surfaces: Old.unr, 1 surface\n"
                     "Movers: Door, 2 faces · Barn.unr\n"
                     "Meshes: Cow, Slot 1 · Herd.u\n"
                     "Actors: Derived0, As Texture · More.u\n"
                     "Class defaults: Base, As Skin · Classes.u\n"
                     "Script code: Base.Poke, 1 time in its code · Classes.u\n"
                     "Other packages: Idle.u, Imports it\n");

  assert_spot (document, ((WgRelation *) users->pdata[0])->parts->pdata[2], "[3]");
  assert_spot (document, ((WgRelation *) users->pdata[1])->parts->pdata[0], "[1]");
  assert_spot (document, users->pdata[3], "[1]");
  assert_spot (document, users->pdata[4], "Texture");
  assert_spot (document, users->pdata[5], "Skin");
  g_assert_cmpuint (
      test_json_count (
          test_expect (0, test_run ("used-by", test_path ("Game"), "Classes.Hide", "--json"))->json,
          "users"),
      ==, 10);
}

static void
test_classes_and_uses (void)
{
  g_autoptr (WgDocument) document = wg_document_new (NULL);
  const char *file = write_game ();

  g_ptr_array_unref (assert_listed (document, file, "Base", TRUE,
                                    "Subclasses: Derived, As its parent · More.u\n"
                                    "Objects of this class: Base0, As its class · Classes.u\n"));
  g_ptr_array_unref (assert_listed (document, file, "Base", FALSE,
                                    ": Classes.Hide, As Skin\n: Classes.Root, As its parent\n"));
  g_ptr_array_unref (assert_listed (document, test_path ("Game/Maps/Barn.unr"), "MyLevel", FALSE,
                                    ": classes.HIDE, 3 surfaces\n"));
}

/* What a cancelled job has read in part must not be kept. */
static void
test_cancelled (void)
{
  g_autoptr (WgDocument) document = wg_document_new (NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  WgNode *file = wg_document_open (document, write_game ());
  g_autoptr (WgNode) hide = wg_node_find (file, "Hide", NULL);

  g_ptr_array_unref (wg_node_list_relations (file, TRUE, NULL));
  g_cancellable_cancel (cancellable);
  g_cancellable_push_current (cancellable);
  g_ptr_array_unref (wg_node_list_relations (hide, TRUE, NULL));
  g_cancellable_pop_current (cancellable);

  g_autoptr (GPtrArray) users = wg_node_list_relations (hide, TRUE, NULL);
  g_assert_cmpuint (users->len, ==, 8);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/used-by/users-of-a-texture", test_users_of_a_texture);
  g_test_add_func ("/used-by/classes-and-uses", test_classes_and_uses);
  g_test_add_func ("/used-by/cancelled", test_cancelled);
  return g_test_run ();
}
