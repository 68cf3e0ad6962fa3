#include "support/test-files.h"
#include "unreal/package/wg-ue-object.h"

static WgUePackage *
load (GBytes *bytes)
{
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("Test.utx", bytes, NULL);

  g_bytes_unref (bytes);
  return wg_ue_package_load (source);
}

static void
test_compact_index (void)
{
  g_autoptr (WgSource) source =
      test_source ("\x3F\x40\x01\x40\x10\xAA\x7F\xFF\xFF\xFF\x0F\xC0\x80\x80\x80\x10"
                   "\x7F\xFF\xFF\xFF\x10",
                   21);
  WgLocation whole = wg_source_get_whole (source);
  static const int expected[] = { 63, 64, 1024, -42, G_MAXINT32, G_MININT32 };
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &whole, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpint (wg_ue_read_index (&reader, NULL), ==, expected[i]);
  wg_ue_read_index (&reader, NULL);
  g_assert_false (wg_reader_ok (&reader));
}

static void
assert_field (const WgField *parent, const char *name, const char *expected)
{
  const WgField *field = wg_field_find_child (parent, name);

  g_assert_nonnull (field);
  g_autofree char *value = wg_field_format_value (field);
  g_assert_cmpstr (value, ==, expected);
}

/* Children lie end to end, and fill their parent. */
static void
assert_tiled (const WgField *field, guint64 from, guint64 to)
{
  for (guint i = 0; i < wg_field_count_children (field); i++)
    {
      const WgField *child = wg_field_get_child (field, i);

      if (child->state == WG_FIELD_DEFAULT)
        continue;
      g_assert_cmpuint (child->location.offset, ==, from);
      from += child->location.size;
      if (child->children != NULL && !g_str_equal (child->name, "Info"))
        assert_tiled (child, child->location.offset, from);
    }
  g_assert_cmpuint (from, ==, to);
}

static void
test_properties (gconstpointer version)
{
  g_autoptr (WgUePackage) package = load (test_build_package (GPOINTER_TO_UINT (version)));
  g_autoptr (WgField) root = wg_field_new_root ();
  g_autoptr (WgUeObject) object =
      wg_ue_object_read (package, wg_ue_package_find (package, "LIGHT0", "light", 0), root);

  g_assert_no_error (object->error);
  assert_field (root, "LightHue", "200");
  assert_field (root, "bHidden", "true");
  assert_field (root, "bStatic", "false");
  assert_field (root, "DrawScale", "0.1");
  assert_field (root, "Skin", "Wall.Brick");
  assert_field (root, "Tag", "Torch");
  assert_field (root, "Slots[5]", "-7");
  assert_field (root, "Slots[200]", "-7");
  assert_field (root, "Slots[70000]", "-7");
  assert_field (root, "Location", "1.5, -2, 300");
  assert_field (root, "Velocity", "1.5, -2, 300");
  assert_field (root, "Region", "None (0), 9, 3");
  assert_field (root, "List", "2 elements");
  assert_field (root, "Old", "old");
  assert_field (root, "Message", "café");
  if (package->version >= 64)
    assert_field (root, "Wide", "Я");
  g_assert_cmpint (wg_field_find_child (wg_field_find_child (root, "Custom"), "Value")->state, ==,
                   WG_FIELD_UNKNOWN);
  g_assert_cmpuint (wg_field_find_child (root, "Not understood")->location.size, ==, 4);
  assert_tiled (root, object->entry->data.offset,
                object->entry->data.offset + object->entry->data.size);
}

static void
test_texture (gconstpointer version)
{
  g_autoptr (WgUePackage) package = load (test_build_package (GPOINTER_TO_UINT (version)));
  g_autoptr (WgField) root = wg_field_new_root ();
  g_autoptr (WgUeObject) object =
      wg_ue_object_read (package, wg_ue_package_find (package, "Grate", "Texture", 0), root);

  wg_ue_show_texture_defaults (root, object->entry, object->properties);

  const WgField *defaults = wg_field_find_child (root, "Class defaults");
  g_assert_no_error (object->error);
  g_assert_cmpint (object->texture->chain.n_mips, ==, 4);
  g_assert_cmpint (object->texture->chain.mips[1].width, ==, 4);
  g_assert_cmpint (object->texture->chain.mips[3].height, ==, 1);
  g_assert_cmpint (wg_field_find_child (wg_field_find_child (root, "Mips[0]"), "LazyEnd") != NULL,
                   ==, package->version >= 63);
  assert_field (defaults, "DrawScale", "1");
  g_assert_null (wg_field_find_child (defaults, "bMasked"));
  assert_tiled (root, object->entry->data.offset,
                object->entry->data.offset + object->entry->data.size);
}

static void
test_other_engines (void)
{
  static const struct
  {
    guint32 version;
    const char *name;
  } cases[] = {
    { 59, "pre-release" },         { 84, "licensee" },  { 83 | 1 << 16, "licensee" },
    { 107 | 3 << 16, "Engine 2" }, { 128, "Engine 2" }, { 868, "Engine 3" },
    { (guint32) -7, "Engine 4" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgUePackage) package = load (test_build_package (cases[i].version));

      g_assert_error (package->errors[WG_UE_SECTION_HEADER], WG_ERROR, WG_ERROR_UNSUPPORTED);
      test_assert_contains (package->errors[WG_UE_SECTION_HEADER]->message, cases[i].name);
      g_assert_cmpuint (package->exports->len, ==, 0);
    }
}

static void
test_groups_in_a_loop (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);

  wg_package_builder_declare_in (builder, "Package", 2, "A");
  wg_package_builder_declare_in (builder, "Package", 1, "B");
  g_autoptr (WgUePackage) package = load (wg_package_builder_finish (builder));
  test_assert_contains (wg_ue_package_get_entry (package, 1)->error->message, "loop");
  g_assert_cmpstr (wg_ue_package_get_entry (package, 2)->path, ==, "A.B");
}

static void
test_string_of_the_least_length (void)
{
  g_autoptr (WgSource) source = test_source ("\xC0\x80\x80\x80\x10text", 9);
  WgLocation whole = wg_source_get_whole (source);
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &whole, NULL);
  g_free (wg_ue_read_string (&reader, &(WgUePackage){ .version = 69 }, NULL, 100));
  g_assert_false (wg_reader_ok (&reader));
}

/* The builder leaves the lazy end out of version 62, so this one is relabelled. */
static void
test_lazy_end_in_version_62 (void)
{
  g_autoptr (GBytes) lazy = test_build_package (63);
  g_autoptr (WgUePackage) package = load (test_patch (lazy, 4, 62));
  g_autoptr (WgUeObject) object =
      wg_ue_object_read (package, wg_ue_package_find (package, "Grate", "Texture", 0), NULL);

  g_assert_no_error (object->error);
  g_assert_cmpint (object->texture->chain.mips[1].width, ==, 4);
}

int
main (int argc, char **argv)
{
  static const guint versions[] = { 60, 61, 62, 63, 64, 69, 79, 83, 93, 107 };

  test_init (&argc, &argv);
  g_test_add_func ("/unreal/compact-index", test_compact_index);
  g_test_add_func ("/unreal/other-engines", test_other_engines);
  g_test_add_func ("/unreal/groups-in-a-loop", test_groups_in_a_loop);
  for (gsize i = 0; i < G_N_ELEMENTS (versions); i++)
    {
      g_autofree char *properties = g_strdup_printf ("/unreal/properties/%u", versions[i]),
                      *texture = g_strdup_printf ("/unreal/texture/%u", versions[i]);

      g_test_add_data_func (properties, GUINT_TO_POINTER (versions[i]), test_properties);
      g_test_add_data_func (texture, GUINT_TO_POINTER (versions[i]), test_texture);
    }
  g_test_add_func ("/unreal/string-of-the-least-length", test_string_of_the_least_length);
  g_test_add_func ("/unreal/lazy-end-in-version-62", test_lazy_end_in_version_62);
  return g_test_run ();
}
