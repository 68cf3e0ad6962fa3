#include "base/wg-byte-search.h"
#include "core/wg-document.h"
#include "core/wg-search.h"
#include "support/test-files.h"

#include <stdio.h>
#include <unistd.h>

static gint64
find (WgSource *source, const char *text, gboolean backwards, gint64 from)
{
  g_autoptr (GBytes) pattern = g_bytes_new (text, strlen (text));
  guint64 found;

  return wg_byte_search (source, &(WgByteQuery){ pattern, TRUE, backwards }, from, &found, NULL,
                         NULL)
             ? (gint64) found
             : -1;
}

/* A sparse file, so that the offsets pass 32 bits. One match lies across two blocks. */
static void
test_bytes_in_a_huge_file (void)
{
  const gint64 far = 0x100000000 + WG_MIB - 3;
  const char *path = test_write_text ("huge", "..needle..");
  FILE *file = fopen (path, "r+");

  g_assert_cmpint (pwrite (fileno (file), "NEEDLE", 6, far), ==, 6);
  g_assert_cmpint (fclose (file), ==, 0);
  g_autoptr (WgSource) source = wg_source_open (path, NULL);
  g_assert_cmpint (find (source, "Needle", FALSE, -1), ==, 2);
  g_assert_cmpint (find (source, "Needle", FALSE, 0x100000000 - 1), ==, far);
  g_assert_cmpint (find (source, "Needle", FALSE, far), ==, 2);
  g_assert_cmpint (find (source, "Needle", TRUE, 2), ==, far);
}

static void
test_offsets (void)
{
  static const struct
  {
    const char *text;
    gint64 expected;
  } cases[] = {
    { "16", 16 },   { " 0X1f ", 31 }, { "20h", 32 },  { "ff", 255 }, { "+0x10", 116 },
    { "- 100", 0 }, { "-101", -1 },   { "1000", -1 }, { "", -1 },    { "x", -1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      guint64 offset;

      g_assert_cmpint (wg_byte_search_parse_offset (cases[i].text, 100, 1000, &offset, NULL)
                           ? (gint64) offset
                           : -1,
                       ==, cases[i].expected);
    }
}

static guint
count_matches (WgDocument *document, const char *query)
{
  g_autoptr (GPtrArray) roots = wg_document_list_roots (document),
                        found = wg_search_run (roots, query, 0, 100, NULL);

  return found->len;
}

static void
test_names_and_classes (void)
{
  g_autoptr (WgDocument) document = wg_document_new (NULL);

  test_take ("Game/Textures/One.utx", test_build_package (69));
  test_take ("Game/Odd/Two.whatever", test_build_package (61));
  g_assert_cmpint (symlink ("..", test_path ("Game/Odd/loop")), ==, 0);
  wg_document_open (document, test_path ("Game"));
  g_assert_cmpuint (count_matches (document, "BRICK"), ==, 2);
  g_assert_cmpuint (count_matches (document, "palette"), ==, 4);
  g_assert_cmpuint (count_matches (document, "texture rate"), ==, 2);
  g_assert_cmpuint (count_matches (document, "nothing"), ==, 0);
}

static void
test_level_is_grouped_by_class (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgImage) large = test_pattern (32, 32), small = test_pattern (4, 4);
  g_autoptr (WgDocument) document = wg_document_new (NULL);

  wg_package_builder_declare (builder, "Level", "MyLevel");
  wg_package_builder_declare (builder, "Light", "Light0");
  wg_package_builder_add_texture (builder, "Poster", large, FALSE);
  wg_package_builder_add_texture (builder, "Screenshot", small, FALSE);
  WgNode *level =
      wg_document_open (document, test_take ("Map.unr", wg_package_builder_finish (builder)));

  g_autoptr (WgNode) light = wg_node_find (level, "light0", NULL);
  g_autoptr (WgTexture) cover = wg_node_open_cover (level);
  g_assert_cmpstr (wg_node_get_info (wg_node_get_parent (light))->name, ==, "Light");
  g_assert_cmpstr (cover->name, ==, "Screenshot");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/finding/bytes-in-a-huge-file", test_bytes_in_a_huge_file);
  g_test_add_func ("/finding/offsets", test_offsets);
  g_test_add_func ("/finding/names-and-classes", test_names_and_classes);
  g_test_add_func ("/finding/level-is-grouped-by-class", test_level_is_grouped_by_class);
  return g_test_run ();
}
