/* Classes, what their objects inherit, and their script text, on packages that the test builds. */
#include "core/text/wg-text-content.h"
#include "core/wg-document.h"
#include "sample/wg-class-builder.h"
#include "support/test-cli.h"
#include "support/test-objects.h"

#define SCRIPT_AS_UTF8                                                                             \
  "class Base extends Root;\r\n// café Texture'Hide'\r\n"                                         \
  "function int Poke(out int Times)\r\n{\r\n\tSkin = Texture'Hide';\r\n}\r\n"

static const char *
write_classes (guint version, gboolean has_odd_code)
{
  return test_take ("Game/System/Classes.u", test_build_classes (version, has_odd_code));
}

static const char *
write_subclass (void)
{
  return test_take ("Game/System/More.u", test_build_subclass ());
}

static JsonObject *
show (const char *file, const char *key)
{
  const TestRun *run = test_expect (0, test_run ("show", file, key, "--json"));

  g_assert_cmpuint (test_json_count (run->json, "problems"), ==, 0);
  g_assert_null (strstr (run->text, "\"state\" :"));
  return run->json;
}

/* Each member of the row called `name` that `expected` names, as JSON. */
static void
assert_row (JsonObject *report, const char *array, const char *name, const char *expected)
{
  JsonObject *row = test_json_find (report, array, "name", name);
  g_auto (GStrv) pairs = g_strsplit (expected, "|", -1);

  g_assert_nonnull (row);
  for (guint i = 0; pairs[i] != NULL; i++)
    {
      g_auto (GStrv) pair = g_strsplit (pairs[i], "=", 2);
      g_autofree char *value = json_to_string (json_object_get_member (row, pair[0]), FALSE);

      g_assert_cmpstr (g_strstrip (g_strdelimit (value, "\"", ' ')), ==, pair[1]);
    }
}

static void
test_class (gconstpointer version)
{
  const char *file = write_classes (GPOINTER_TO_UINT (version), FALSE);
  JsonObject *base = show (file, "Base");

  g_assert_cmpstr (json_object_get_string_member (base, "super"), ==, "Classes.Root");
  g_assert_true (json_object_get_boolean_member (base, "defaults_complete"));
  g_assert_cmpuint (test_json_count (base, "defaults"), ==, 7);
  assert_row (base, "fields", "Bytecode", "size=5");
  assert_row (base, "defaults", "Mood", "value=1|note=Cross|from=Classes.Base");
  assert_row (base, "defaults", "Weight", "value=2.5|from=Classes.Root");
  assert_row (base, "defaults", "Counts", "index=2|value=5");
  /* A struct's own members come before its parent's. */
  assert_row (base, "defaults", "Main", "value=true, Hide (1), 7, 8");
  assert_row (base, "defaults", "Moods", "value=1 (Cross), 0 (Calm)");
  assert_row (base, "defaults", "Stranger", "note=Lost; its declaration was not found");

  assert_row (base, "members", "Mood", "kind=var|type=EMood|notes=var(Mind), replicated");
  assert_row (base, "members", "Counts[3]", "type=int|notes=config");
  assert_row (base, "members", "Kind", "type=class<Root>");
  assert_row (base, "members", "Moods", "type=array<EMood>");
  assert_row (base, "members", "Most", "kind=const|type=12");
  assert_row (base, "members", "EMood", "type=Calm, Cross, Gone");
  assert_row (base, "members", "Part", "type=bool bOn, Texture Look|notes=extends Pair");
  assert_row (base, "members", "Poke(out int Times)", "kind=function|type=int|notes=final");
  assert_row (base, "members", "Idle", "kind=state");

  assert_row (show (file, "Base.Poke"), "fields", "Bytecode", "size=27");
  g_assert_true (json_object_get_null_member (show (file, "Root"), "super"));
  g_assert_cmpstr (test_expect (0, test_run ("export", file, "Base", "-o", "-"))->text, ==,
                   SCRIPT_AS_UTF8);
  g_assert_cmpstr (test_expect (0, test_run ("check", file))->err, ==, "");
}

static void
test_inheritance (void)
{
  JsonObject *actor = show (write_classes (69, FALSE), "Base0"),
             *derived = show (write_subclass (), "Derived");

  assert_row (actor, "fields", "Mood", "value=2|note=Gone");
  assert_row (actor, "defaults", "Skin", "value=Hide|from=Classes.Base");
  g_assert_null (test_json_find (actor, "defaults", "name", "Mood"));

  /* A zero overrides, in any letter case, and each element of an array counts by itself. */
  assert_row (derived, "defaults", "WEIGHT", "value=0.0|from=More.Derived");
  g_assert_null (test_json_find (derived, "defaults", "name", "Weight"));
  assert_row (derived, "defaults", "Counts", "index=0|value=9");
  g_assert_cmpuint (test_json_count (derived, "defaults"), ==, 8);
}

/* The link belongs to the package that set the value, and not to the actor's. */
static void
test_inherited_link (void)
{
  const char *classes = write_classes (69, FALSE);
  g_autoptr (WgDocument) document = wg_document_new (NULL);
  g_autoptr (WgNode) actor =
      wg_node_find (wg_document_open (document, write_subclass ()), "Derived0", NULL);
  g_autoptr (WgInspection) inspection = wg_node_inspect (actor, WG_INSPECT_FIELDS);
  const WgField *inherited = wg_field_find_child (inspection->fields, "Class defaults");
  const WgField *links[] = { wg_field_find_child (inherited, "Skin"),
                             wg_field_find_child (wg_field_find_child (inherited, "Main"),
                                                  "Look") };

  g_assert_cmpstr (wg_field_find_child (inherited, "Mood")->note, ==, "Cross, from Base");
  for (gsize i = 0; i < G_N_ELEMENTS (links); i++)
    {
      g_autoptr (WgAddress) address = wg_node_follow (actor, links[i]->link, NULL);

      g_assert_cmpstr (address->file, ==, classes);
      g_assert_cmpstr (address->key, ==, "Hide:Texture");
    }
}

static void
test_texture_defaults (void)
{
  const char *file = test_take ("Game/Textures/Walls.utx", test_build_package (69));
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);

  assert_row (show (file, "Grate"), "defaults", "DrawScale", "value=1.0");
  wg_package_builder_begin_class (builder, &(WgClassPlan){ "Texture" });
  wg_package_builder_add_float (builder, "DrawScale", 3);
  wg_package_builder_end_properties (builder);
  test_take ("Game/System/Engine.u", wg_package_builder_finish (builder));
  assert_row (show (file, "Grate"), "defaults", "DrawScale", "value=3.0|from=Engine.Texture");
}

static void
test_missing_parent (void)
{
  const TestRun *run = test_expect (0, test_run ("show", write_subclass (), "Derived", "--json"));

  test_assert_contains (run->err, "A parent class was not found");
  test_assert_contains (run->err, "the package Classes, which is missing");
  g_assert_cmpstr (json_object_get_string_member (run->json, "super"), ==, "Classes.Base");
  g_assert_false (json_object_get_boolean_member (run->json, "defaults_complete"));
  g_assert_cmpuint (test_json_count (run->json, "defaults"), ==, 2);
}

static void
test_parents_in_a_loop (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);

  for (int i = 0; i < 2; i++)
    {
      wg_package_builder_begin_class (
          builder,
          &(WgClassPlan){ i == 0 ? "Hen" : "Egg", wg_package_builder_declare_instance (
                                                      builder, 0, 0, i == 0 ? "Egg" : "Hen") });
      wg_package_builder_end_properties (builder);
    }
  test_assert_contains (
      test_expect (
          0, test_run ("show", test_take ("Loop.u", wg_package_builder_finish (builder)), "Hen"))
          ->err,
      "parents form a loop");
}

static void
test_unknown_opcode (void)
{
  const char *file = write_classes (69, TRUE);
  JsonObject *base = show (file, "Base"), *derived = show (write_subclass (), "Derived");

  test_assert_contains (test_expect (0, test_run ("check", file))->text, "opcode 0x35");
  g_assert_cmpuint (test_json_count (base, "members"), ==, 12);
  g_assert_cmpstr (test_expect (0, test_run ("export", file, "Base", "-o", "-"))->text, ==,
                   SCRIPT_AS_UTF8);
  g_assert_false (json_object_get_boolean_member (derived, "defaults_complete"));
  assert_row (derived, "defaults", "Mood", "value=0|note=Calm|from=Classes.Root");
  assert_row (derived, "defaults", "Counts", "value=9");
}

static void
test_blanked_text (void)
{
  g_autoptr (GBytes) whole = test_build_classes (69, FALSE);
  const char *start = g_bytes_get_data (whole, NULL),
             *text = memmem (start, g_bytes_get_size (whole), "class Base", 10);
  /* The high byte of the length now runs past the object. */
  const char *file = test_take ("Classes.u", test_patch (whole, text - start - 1, 0x70));

  test_expect (0, test_run ("check", file));
  assert_row (show (file, "Base.ScriptText"), "fields", "Text", "note=the text was taken out");
  for (const char *const *name = (const char *const[]){ "Root", "Base", NULL }; *name != NULL;
       name++)
    test_assert_contains (
        test_expect (2, test_run ("export", file, *name, "-o", test_path ("a.uc")))->err,
        "was taken out");
  g_assert_false (g_file_test (test_path ("a.uc"), G_FILE_TEST_EXISTS));
}

static void
test_links_in_text (void)
{
  g_autoptr (WgDocument) document = wg_document_new (NULL);
  g_autoptr (WgNode) poke =
      wg_node_find (wg_document_open (document, write_classes (69, FALSE)), "Base.Poke", NULL);
  g_autoptr (WgInspection) inspection = wg_node_inspect (poke, WG_INSPECT_FIELDS);
  const WgTextContent *content = wg_inspection_get_text (inspection);
  const WgTextLink *links = (const WgTextLink *) content->links->data;

  g_assert_cmpint (content->first_line, ==, 3);
  /* The name in the comment is none. */
  g_assert_cmpuint (content->links->len, ==, 2);
  g_assert_cmpstr (links[0].address->key, ==, "Root:Class");
  g_assert_cmpstr (links[1].address->key, ==, "Hide:Texture");

  WgLocation place = wg_text_content_locate (content, links[1].start, links[1].end);
  g_autoptr (GBytes) bytes = wg_location_read (&place, NULL);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), place.size, "Hide", 4);
}

static void
test_find_script (void)
{
  write_classes (69, FALSE);

  const char *places[] = { write_subclass (), test_path ("Game") };
  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    {
      JsonObject *report =
          test_expect (0, test_run ("find-script", places[i], "TEXTURE'", "--json"))->json;

      g_assert_cmpuint (test_json_count (report, "matches"), ==, 2);
      g_assert_cmpint (
          json_object_get_int_member (
              test_json_find (report, "matches", "text", "Skin = Texture'Hide';"), "line"),
          ==, 5);
      test_assert_contains (json_object_get_string_member (report, "note"),
                            "1 script was searched. 2 classes have no");
    }
}

int
main (int argc, char **argv)
{
  static const guint versions[] = { 61, 63, 69 };

  test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (versions); i++)
    {
      g_autofree char *path = g_strdup_printf ("/classes/class/%u", versions[i]);
      g_test_add_data_func (path, GUINT_TO_POINTER (versions[i]), test_class);
    }
  g_test_add_func ("/classes/inheritance", test_inheritance);
  g_test_add_func ("/classes/inherited-link", test_inherited_link);
  g_test_add_func ("/classes/texture-defaults", test_texture_defaults);
  g_test_add_func ("/classes/missing-parent", test_missing_parent);
  g_test_add_func ("/classes/parents-in-a-loop", test_parents_in_a_loop);
  g_test_add_func ("/classes/unknown-opcode", test_unknown_opcode);
  g_test_add_func ("/classes/blanked-text", test_blanked_text);
  g_test_add_func ("/classes/links-in-text", test_links_in_text);
  g_test_add_func ("/classes/find-script", test_find_script);
  return g_test_run ();
}
