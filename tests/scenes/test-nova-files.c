/* Nova's files in the reference corpus, against what Nova made of them. */
#include "files/wg-file.h"
#include "image/png/wg-png.h"
#include "image/wg-mip-stack.h"
#include "scenes/nova/wg-nova-colour.h"
#include "scenes/nova/wg-obj.h"
#include "support/test-support.h"

#include <math.h>

static WgSource *
open_shared (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (test_shared (folder), name, NULL);
  WgSource *source = wg_source_open (path, NULL);

  g_assert_nonnull (source);
  return source;
}

static guint
count_remarks (WgProblems *problems)
{
  return wg_problems_count (problems, WG_SEVERITY_PROBLEM) +
         wg_problems_count (problems, WG_SEVERITY_WARNING);
}

static void
test_png_verdicts (void)
{
  static const char *const verdicts[] = {
    "ok",        "too-short",        "is-jpeg",          "is-gif",          "is-bmp",
    "is-webp",   "bad-signature",    "bad-chunk-length", "truncated-chunk", "bad-size",
    "bad-depth", "bad-colour-type",  "interlaced",       "no-ihdr",         "no-idat",
    "bad-zlib",  "short-pixel-data", "bad-filter",       "unreadable",
  };
  GPtrArray *table = test_shared_table ("expected/scenes/png-cases.tsv");

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      g_autoptr (WgSource) source = open_shared ("corpus/scenes", test_cell (table, row, "file"));
      g_autoptr (GError) error = NULL;
      WgPngVerdict verdict;
      g_autoptr (WgImage) image = wg_png_decode_as_nova (source, &verdict, &error);
      g_autofree char *hash = image != NULL ? test_hash_image (image) : g_strdup ("-");

      g_test_message ("%s", test_cell (table, row, "file"));
      g_assert_cmpstr (verdicts[verdict], ==, test_cell (table, row, "verdict"));
      g_assert_cmpstr (hash, ==, test_cell (table, row, "sha256"));
      g_assert_true ((image == NULL) == (error != NULL));
    }
}

static void
test_mips (void)
{
  GPtrArray *table = test_shared_table ("expected/scenes/mips.tsv");

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      g_autoptr (WgSource) source =
          open_shared ("corpus/scenes/textures", test_cell (table, row, "texture"));
      g_autoptr (WgImage) image = wg_png_decode_as_nova (source, &(WgPngVerdict){ 0 }, NULL),
                          stack = wg_mip_stack_new (image);
      int level = test_cell_int (table, row, "level");
      g_autoptr (WgImage) mip =
          wg_image_new_rgba (MAX (1, image->width >> level), MAX (1, image->height >> level));

      g_assert_cmpint (level, <, wg_mip_stack_count_levels (image->width, image->height));
      for (int i = 0; i < mip->width * mip->height; i++)
        mip->colours[i] = wg_image_get_colour (
            stack, i % mip->width, WG_MIP_STACK_TOP (image->height, level) + i / mip->width);

      g_autofree char *hash = test_hash_image (mip);
      g_assert_cmpstr (hash, ==, test_cell (table, row, "sha256"));
    }
}

static void
test_colours (void)
{
  GPtrArray *table = test_shared_table ("expected/scenes/colours.tsv");

  for (guint row = 0; table != NULL && row < table->len; row++)
    {
      g_autofree char *text = g_shell_unquote (test_cell (table, row, "text"), NULL);
      WgColour colour = WG_RGB (255, 255, 255);

      wg_nova_colour_parse (text, &colour);
      g_assert_cmphex (GUINT32_SWAP_LE_BE (colour), ==,
                       g_ascii_strtoull (test_cell (table, row, "rgba"), NULL, 16));
    }
}

static gboolean
is_row (const WgMesh *mesh, guint triangle, GPtrArray *table, guint row)
{
  static const char *const columns[] = { "x", "y", "z", "u", "v", "nx", "ny", "nz" };
  gboolean same = wg_mesh_get_info (mesh, triangle).face == test_cell_int (table, row, "face");

  for (int i = 0; i < 3 * 8 && same; i++)
    {
      WgVertex corner = wg_mesh_get_vertex (mesh, wg_mesh_get_corner (mesh, triangle, i / 8));
      g_autofree char *column = g_strdup_printf ("%s%d", columns[i % 8], i / 8);
      float ours = i % 8 < 3   ? corner.position[i % 8]
                   : i % 8 < 5 ? corner.uv[i % 8 - 3]
                               : corner.normal[i % 8 - 5];

      same = fabs (ours - g_ascii_strtod (test_cell (table, row, column), NULL)) <= 1e-5;
    }
  return same;
}

/* In any order. */
static void
check_triangles (const WgMesh *mesh, GPtrArray *table, const char *shape)
{
  guint count = 0;

  for (guint row = 0; row < table->len; row++)
    if (g_str_equal (test_cell (table, row, "shape"), shape))
      {
        guint i = 0;

        while (i < mesh->triangles->len && !is_row (mesh, i, table, row))
          i++;
        if (i == mesh->triangles->len)
          g_error ("%s has no triangle like Nova's number %s", shape,
                   test_cell (table, row, "triangle"));
        count++;
      }
  g_assert_cmpuint (count, ==, mesh->triangles->len);
}

static void
test_shapes (void)
{
  static const char *const models[] = { "quad.obj", "house.obj", "no-uv.obj" };
  GPtrArray *primitives = test_shared_table ("expected/scenes/primitives.tsv"),
            *meshes = test_shared_table ("expected/scenes/model-triangles.tsv");

  for (WgNovaType type = 0; primitives != NULL && type < WG_NOVA_MESH; type++)
    if (type != WG_NOVA_SPHERE)
      check_triangles (wg_nova_shape_get_mesh (&(WgNovaObject){ .type = type }), primitives,
                       wg_nova_type_get_keyword (type));
  for (gsize i = 0; meshes != NULL && i < G_N_ELEMENTS (models); i++)
    {
      g_autoptr (WgSource) source = open_shared ("corpus/scenes/models", models[i]);
      g_autoptr (WgMesh) mesh = wg_obj_read (source, NULL, NULL, NULL, NULL);

      check_triangles (mesh, meshes, models[i]);
    }
}

/* What Nova refuses is reported, and what it misreads is not passed on to it as it is. */
static void
test_obj_cases (void)
{
  GPtrArray *cases = test_shared_table ("expected/scenes/obj-cases.tsv"),
            *triangles = test_shared_table ("expected/scenes/obj-case-triangles.tsv");

  for (guint row = 0; cases != NULL && row < cases->len; row++)
    {
      const char *name = test_cell (cases, row, "file");
      g_autoptr (WgSource) source = open_shared ("corpus/scenes/obj-cases", name);
      g_autoptr (WgProblems) problems = wg_problems_new ();
      gboolean nova_reads, is_ok = g_str_equal (test_cell (cases, row, "verdict"), "ok"),
                           is_misread = g_str_equal (name, "decimal-comma.obj") ||
                                        g_str_equal (name, "normal-after-flat-face.obj");
      g_autoptr (WgMesh) mesh = wg_obj_read (source, &nova_reads, NULL, problems, NULL);

      g_test_message ("%s", name);
      g_assert_cmpint (mesh != NULL && nova_reads, ==, is_ok && !is_misread);
      if (!is_ok)
        g_assert_true (mesh == NULL || count_remarks (problems) > 0);
      else if (!is_misread)
        check_triangles (mesh, triangles, name);
    }
}

static WgNovaWorld *
rewrite (WgNovaWorld *world, WgProblems *problems)
{
  g_autofree char *text = wg_nova_world_write (world, 0);
  g_autoptr (WgSource) source = test_source (text, strlen (text));

  return wg_nova_world_read (source, 0, problems, NULL);
}

/* Nova drops objects that fail to load, and adds or corrects lights; Waterglass does neither. */
static void
check_like_saved (WgNovaWorld *ours, const char *name)
{
  static const char *const lossy[] = { "ids.json", "extra-light.json", "partial-vector.json",
                                       NULL };
  g_autoptr (WgSource) source = open_shared ("expected/scenes/json-cases", name);
  g_autoptr (WgNovaWorld) saved = wg_nova_world_read (source, 0, NULL, NULL);

  if (g_strv_contains (lossy, name))
    return;
  g_assert_cmpuint (ours->objects->len, ==, saved->objects->len);
  g_assert_true (wg_json_equal (ours->platform->json, saved->platform->json));
  g_assert_true (
      wg_json_equal (wg_json_get (ours->json, "Joints"), wg_json_get (saved->json, "Joints")));
  for (guint i = 0; i < ours->objects->len; i++)
    {
      const WgNovaObject *a = ours->objects->pdata[i], *b = saved->objects->pdata[i];

      g_assert_cmpmem (a->position, sizeof a->position, b->position, sizeof b->position);
      g_assert_cmpmem (a->rotation, sizeof a->rotation, b->rotation, sizeof b->rotation);
      g_assert_true (a->type == b->type && a->colour == b->colour && a->filter == b->filter &&
                     a->fade == b->fade && a->texture_scale == b->texture_scale &&
                     a->texture_face == b->texture_face && g_str_equal (a->texture, b->texture));
    }
}

static void
test_json_cases (void)
{
  GPtrArray *cases = test_shared_table ("expected/scenes/json-cases.tsv");

  for (guint row = 0; cases != NULL && row < cases->len; row++)
    {
      const char *name = test_cell (cases, row, "file");
      g_autoptr (WgSource) source = open_shared ("corpus/scenes/json-cases", name);
      g_autoptr (WgProblems) problems = wg_problems_new (), afterwards = wg_problems_new ();
      g_autoptr (WgNovaWorld) world = wg_nova_world_read (source, 0, problems, NULL),
                              again = world != NULL ? rewrite (world, afterwards) : NULL;
      gboolean is_ok = g_str_equal (test_cell (cases, row, "verdict"), "ok");

      g_test_message ("%s", name);
      g_assert_cmpint (world != NULL && count_remarks (problems) == 0, ==, is_ok);
      g_assert_cmpuint (count_remarks (afterwards), ==, 0);
      if (is_ok)
        check_like_saved (again, name);
    }
}

static void
test_saving_changes_no_byte (void)
{
  const char *folder = test_shared ("corpus/scenes/worlds");
  g_autoptr (GPtrArray) entries = folder != NULL ? wg_file_list (folder, NULL) : NULL;

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      g_autoptr (WgSource) source =
          open_shared ("corpus/scenes/worlds", ((WgFolderEntry *) entries->pdata[i])->name);
      g_autoptr (WgNovaWorld) world = wg_nova_world_read (source, 0, NULL, NULL);
      g_autofree char *text = wg_nova_world_write (world, 0),
                      *stored = wg_source_read_text (source, G_MAXINT, NULL);

      g_assert_true (wg_nova_world_recognise (source));
      g_auto (GStrv) ours = g_strsplit (text, "\n", -1), theirs = g_strsplit (stored, "\n", -1);
      gboolean in_picture = FALSE;
      g_assert_cmpuint (g_strv_length (ours), ==, g_strv_length (theirs));
      for (guint line = 0; ours[line] != NULL; line++)
        {
          /* The one change: a flat picture does not collide. */
          in_picture = strstr (theirs[line], "\"Type\"") != NULL
                           ? strstr (theirs[line], "flatpicture") != NULL
                           : in_picture;
          g_assert_cmpstr (ours[line], ==,
                           in_picture && strstr (theirs[line], "\"Collides\"") != NULL
                               ? "      \"Collides\": false,"
                               : theirs[line]);
        }
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/nova-files/png-verdicts", test_png_verdicts);
  g_test_add_func ("/nova-files/mips", test_mips);
  g_test_add_func ("/nova-files/colours", test_colours);
  g_test_add_func ("/nova-files/shapes", test_shapes);
  g_test_add_func ("/nova-files/obj-cases", test_obj_cases);
  g_test_add_func ("/nova-files/json-cases", test_json_cases);
  g_test_add_func ("/nova-files/saving-changes-no-byte", test_saving_changes_no_byte);
  return g_test_run ();
}
