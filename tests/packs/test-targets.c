/* Which files each renderer takes, as `audit` tells it. */
#include "image/png/wg-png.h"
#include "support/test-audit.h"
#include "unreal/textures/wg-target.h"

#include <unistd.h>

/* Offsets in a DDS file. */
enum
{
  HEADER_SIZE = 4,
  FLAGS = 8,
  HEIGHT = 12,
  WIDTH = 16,
  MIP_COUNT = 28,
  PIXEL_FLAGS = 80,
  FOUR_CC = 84,
  CAPS2 = 112,
  DATA = 128,
};

static const char *const targets[] = { "openhp1", "d3d10", "d3d9" };

static JsonObject *
audit (int status)
{
  return test_report (status, "audit @Game");
}

static JsonObject *
audit_for (const char *target)
{
  return test_run ("audit", test_path ("Game"), "--target", target, "--json")->json;
}

static int
export_width (const char *node, const char *warning)
{
  const TestRun *run =
      test_expect (0, test_run ("export", test_path ("Game/Textures/Pkg.utx"), node,
                                "--replacements", "on", "-o", test_path ("out.png")));
  g_autoptr (WgImage) image = test_load_png (test_path ("out.png"));

  if (warning != NULL)
    test_assert_contains (run->err, warning);
  else
    g_assert_cmpstr (run->err, ==, "");
  return image->width;
}

static void
test_rejected (void)
{
  g_autoptr (GBytes) whole = test_good_dds (2);
  g_autoptr (WgImage) image = test_blobs (8, 8, 1, FALSE);
  const struct
  {
    GBytes *file;
    const char *words;
  } cases[] = {
    { test_build_dds (2, FALSE, 2, WG_CODEC_BC2), "DXT3" },
    { test_set_u32 (test_good_dds (2), 4, 24), "124" },
    { test_set_u32 (test_good_dds (2), 76, 0), "32" },
    { test_set_u32 (test_good_dds (2), 112, 1), "cube map" },
    { test_set_u32 (test_good_dds (2), 28, 33), "33 mips" },
    { g_bytes_new_from_bytes (whole, 0, g_bytes_get_size (whole) - 1), "cut short" },
    { g_bytes_new (NULL, 0), "empty" },
    { wg_png_encode (image), "really a PNG" },
  };

  test_write_game ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      test_put ("Pkg/Stone.dds", cases[i].file);
      test_expect_file (audit (1), "Pkg/Stone.dds", "rejected", cases[i].words);
      g_assert_cmpint (export_width ("Stone", cases[i].words), ==, 32);
    }
  test_assert_contains (
      test_expect (2, test_run ("list", test_path ("Game/Textures/Pkg/Stone.dds")))->err,
      "really a PNG");
  test_put ("Pkg/Stone.dds", test_set_u32 (test_good_dds (2), 28, 32));
  test_expect_file (audit (0), "Pkg/Stone.dds", "replaces", "");
}

static void
test_animations (void)
{
  test_write_game ();
  test_put ("Pkg/Anim/F1.dds", test_good_dds (6));
  test_put ("Pkg/Anim/F2.dds", test_good_dds (7));
  test_expect_file (audit (1), "Pkg/Anim/F2.dds", "ignored", "Pkg.Anim.F0");
  g_assert_cmpint (export_width ("Anim.F2", "every frame"), ==, 32);
  test_put ("Pkg/Anim/F0.dds", test_build_dds (5, FALSE, 4, WG_CODEC_BC1));
  test_expect_file (audit (1), "Pkg/Anim/F0.dds", "ignored", "differ in size");
  test_put ("Pkg/Anim/F0.dds", test_good_dds (5));
  test_expect_file (audit (0), "Pkg/Anim/F1.dds", "replaces", "");
  g_assert_cmpint (export_width ("Anim.F2", NULL), ==, 64);
  test_put ("Pkg/Flame.dds", test_good_dds (1));
  test_expect_file (audit (1), "Pkg/Flame.dds", "ignored", "FireTexture");
  g_assert_cmpint (export_width ("Flame", "never replaces"), ==, 32);
}

/* A whole file of one level, all black. */
static void
put_black (const char *relative, guint32 width, guint32 height)
{
  const char *path = test_put (
      relative,
      test_set_u32 (test_set_u32 (test_set_u32 (test_good_dds (2), 12, height), 16, width), 28, 1));

  g_assert_no_errno (truncate (path, 128 + (off_t) width * height / 2));
}

static void
test_limits_are_the_games (void)
{
  static const struct
  {
    guint32 width, height;
    const char *words;
  } cases[] = {
    { 16384, 16384, "512 MiB" },
    { 65536, 4, "8192" },
    { 8196, 4, "8192" },
  };

  test_write_game ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      put_black ("Pkg/Stone.dds", cases[i].width, cases[i].height);
      JsonObject *row = test_expect_file (audit (1), "Pkg/Stone.dds", "rejected", cases[i].words);
      g_assert_null (strstr (json_object_get_string_member (row, "message"), "32768"));
    }
  put_black ("Pkg/Stone.dds", 8192, 4);
  test_expect_file (audit (1), "Pkg/Stone.dds", "replaces", "");

  /* Nor is a format that we do not decode the game's reason. */
  test_put ("Pkg/Stone.dds", test_set_u32 (test_good_dds (2), 84, 113));
  JsonObject *row = test_expect_file (audit (1), "Pkg/Stone.dds", "rejected", "only DXT1 and DXT5");
  g_assert_null (strstr (json_object_get_string_member (row, "message"), "Waterglass"));
}

/* One texture, Frame, whose AnimNext is the import `next`, or nothing. */
static void
write_frame (const char *file, const char *next)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  g_autoptr (WgImage) image = test_pattern (32, 32);
  int palette = wg_package_builder_add_palette (builder, "Colours", image->palette, 256);

  wg_package_builder_begin_texture (
      builder, wg_package_builder_declare (builder, "Texture", "Frame"), 32, 32, palette);
  if (next != NULL)
    wg_package_builder_add_object (builder, "AnimNext",
                                   wg_package_builder_import (builder, "Texture", next));
  wg_package_builder_end_texture (builder, image, FALSE, 1);
  test_put (file, wg_package_builder_finish (builder));
}

static void
test_animation_across_packages (void)
{
  test_write_game ();
  write_frame ("First.utx", "Second.Frame");
  write_frame ("Second.utx", "Pkg.Stone");
  test_put ("Pkg/Stone.dds", test_good_dds (2));
  test_put ("Second/Frame.dds", test_good_dds (2));
  test_expect_file (audit (1), "Pkg/Stone.dds", "ignored", "First.Frame");
  test_expect_file (audit (1), "Second/Frame.dds", "ignored", "1 of its 3 frames");
  g_assert_cmpint (export_width ("Stone", "every frame"), ==, 32);
  test_put ("First/Frame.dds", test_good_dds (2));
  test_expect_file (audit (1), "Pkg/Stone.dds", "replaces", "");
  g_assert_cmpint (export_width ("Stone", NULL), ==, 64);
}

static void
test_case_clash (void)
{
  test_write_game ();
  test_put ("Pkg/Stone.dds", test_good_dds (2));
  test_put ("Pkg/STONE.dds", test_build_dds (2, FALSE, 4, WG_CODEC_BC1));
  test_put ("pkg/Fence.dds", test_good_dds (4));

  JsonObject *report = audit (1);
  g_assert_nonnull (test_json_find (test_expect_file (report, "Pkg/Stone.dds", "replaces", ""),
                                    "findings", "kind", "case-clash"));
  g_assert_nonnull (
      test_json_find (test_expect_file (report, "Pkg/STONE.dds", "ignored", "Pkg/Stone.dds"),
                      "findings", "kind", "case-clash"));
  g_assert_nonnull (
      test_json_find (test_expect_file (report, "pkg/Fence.dds", "ignored", "another folder"),
                      "findings", "kind", "case-clash"));
  g_assert_cmpint (export_width ("Stone", NULL), ==, 64);
}

static GBytes *
patched (gsize offset, guint32 value)
{
  return test_set_u32 (test_good_dds (2), offset, value);
}

static GBytes *
build_sized (int width, int height)
{
  g_autoptr (WgImage) image = test_blobs (width, height, 2, FALSE);

  return wg_dds_build (image, WG_CODEC_BC1, WG_MAX_MIPS, NULL);
}

/* One level of 8 × 8, whose pixel format is `format`, followed by `more`. */
static GBytes *
build_small (const guint32 format[7], const guint32 more[5])
{
  GByteArray *file = g_bytes_unref_to_array (test_set_u32 (build_sized (8, 8), MIP_COUNT, 1));

  g_byte_array_set_size (file, DATA);
  for (int i = 0; i < 7; i++)
    wg_bytes_patch_u32 (file, PIXEL_FLAGS + 4 * i, format[i]);
  for (int i = 0; i < 5 + 64; i++)
    wg_bytes_put_u32 (file, i < 5 && more != NULL ? more[i] : 0x40404040);
  return g_byte_array_free_to_bytes (file);
}

static GBytes *
build_plain (guint32 red, guint32 blue)
{
  return build_small ((guint32[]){ 0x41, 0, 32, red, 0xFF00, blue, 0xFF000000 }, NULL);
}

static GBytes *
build_dx10 (guint32 format)
{
  return build_small ((guint32[7]){ 0x4, 0x30315844 }, (guint32[]){ format, 3, 0, 1, 0 });
}

/* A verdict is NULL where the file is used, "?" where that is unverified, or else words of the
 * refusal. */
static void
test_file_rules (void)
{
  const struct
  {
    GBytes *file;
    const char *verdicts[G_N_ELEMENTS (targets)];
  } cases[] = {
    { test_good_dds (2), { NULL } },
    { test_build_dds (2, FALSE, 2, WG_CODEC_BC3), { NULL } },
    { test_build_dds (2, FALSE, 2, WG_CODEC_BC2), { "DXT3" } },
    { build_plain (0xFF0000, 0xFF), { "only DXT1 and DXT5" } },
    { build_plain (0xFF, 0xFF0000), { "only DXT1 and DXT5", "?", "32-bit BGRA" } },
    { build_dx10 (71), { "DX10 header", "?", "DX10 header" } },
    { build_dx10 (98), { "DX10 header", "no BC6H or BC7", "DX10 header" } },
    { patched (FLAGS, 0xA1006), { "lack 0x1," } },
    { patched (FLAGS, 0xA0007), { "lack 0x1000," } },
    { patched (FLAGS, 0xA1017), { "have 0x10," } },
    { patched (FLAGS, 0x8A100F), { NULL } },
    { patched (PIXEL_FLAGS, 0), { "lack 0x4", "?", "lack 0x4" } },
    { patched (HEADER_SIZE, 24), { "124", "?", "124" } },
    { patched (CAPS2, 0x200), { "one flat picture", "one flat picture", "one flat picture" } },
    { patched (CAPS2, 1), { "cube map" } },
    { patched (MIP_COUNT, 0), { NULL } },
    { patched (MIP_COUNT, 8), { NULL, NULL, "claims 8 mips" } },
    { build_sized (48, 48), { NULL, NULL, "powers of two" } },
    { build_sized (16384, 4), { "fatal", "?", "8192" } },
  };

  test_write_game ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      test_put ("Pkg/Stone.dds", cases[i].file);
      for (gsize j = 0; j < G_N_ELEMENTS (targets); j++)
        {
          const char *words = cases[i].verdicts[j] ?: "";
          gboolean is_used = strlen (words) <= 1;

          g_test_message ("Case %zu, for %s", i, targets[j]);
          JsonObject *row =
              test_expect_file (audit_for (targets[j]), "Pkg/Stone.dds",
                                is_used ? "replaces" : "rejected", is_used ? "will use" : words);
          g_assert_cmpint (
              strstr (json_object_get_string_member (row, "message"), "not verified") != NULL, ==,
              *words == '?');
        }
    }
}

static void
test_largest_file (void)
{
  test_write_game ();
  g_assert_no_errno (truncate (test_put ("Pkg/Stone.dds", test_good_dds (2)), 65 << 20));
  test_expect_file (audit_for ("d3d9"), "Pkg/Stone.dds", "rejected", "64 MiB");
  test_expect_file (audit_for ("d3d10"), "Pkg/Stone.dds", "replaces", "");
}

static const char *
find_kinds (const char *target)
{
  return test_finding_kinds (
      test_expect_file (audit_for (target), "Pkg/Stone.dds", "replaces", ""));
}

static void
test_missing_mips (void)
{
  test_write_game ();
  test_put ("Pkg/Stone.dds", patched (MIP_COUNT, 1));
  g_assert_cmpstr (find_kinds ("openhp1"), ==, "mips");
  g_assert_cmpstr (find_kinds ("d3d10"), ==, "");
  g_assert_cmpstr (find_kinds ("d3d9"), ==, "mips");

  /* Only Direct3D 9 heeds the flag that says that there are mips. */
  test_put ("Pkg/Stone.dds", patched (FLAGS, 0x81007));
  g_assert_cmpstr (find_kinds ("openhp1"), ==, "");
  g_assert_cmpstr (find_kinds ("d3d9"), ==, "mips");
}

static void
test_frames_alone (void)
{
  test_write_game ();
  test_put ("Pkg/Anim/F1.dds", test_good_dds (6));
  test_put ("Pkg/Flame.dds", test_good_dds (1));
  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    {
      JsonObject *report = audit_for (targets[i]);

      test_expect_file (report, "Pkg/Anim/F1.dds", i == 0 ? "ignored" : "replaces", "");
      test_expect_file (report, "Pkg/Flame.dds", "ignored", "FireTexture");
    }
}

static void
test_side_files (void)
{
  static const struct
  {
    const char *file;
    gboolean is_read[G_N_ELEMENTS (targets)];
  } cases[] = {
    { "Pkg/Stone.detail.dds", { FALSE, TRUE, TRUE } },
    { "Pkg/Stone.bump.dds", { FALSE, TRUE, FALSE } },
    { "Pkg/Stone.height.dds", { FALSE, TRUE, FALSE } },
    { "Pkg/Stone.dds.flags", { FALSE, TRUE, TRUE } },
    { "Pkg/Stone.normal.dds", { FALSE } },
  };

  test_write_game ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    test_put (cases[i].file, i == 3 ? g_bytes_new_static ("0x800\r\n", 7) : test_good_dds (1));
  test_expect_file (audit_for ("d3d10"), "Pkg/Stone.bump.dds", "ignored",
                    "only beside a replacement");
  test_put ("Pkg/Stone.dds", test_good_dds (2));
  for (gsize j = 0; j < G_N_ELEMENTS (targets); j++)
    {
      JsonObject *report = test_report (0, "audit @Game --target %s", targets[j]);

      for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
        test_expect_file (report, cases[i].file, "side-file",
                          cases[i].is_read[j] ? "will use" : "will not read");
    }
  test_write_text ("Game/Textures/Pkg/Stone.dds.flags", "masked");
  test_expect_file (audit_for ("d3d9"), "Pkg/Stone.dds.flags", "rejected", "hexadecimal");
}

static void
test_flags_ask_for_alpha (void)
{
  test_write_game ();
  test_put ("Pkg/Stone.dds", test_build_dds (2, TRUE, 2, WG_CODEC_BC3));
  g_assert_cmpstr (find_kinds ("d3d10"), ==, "mask");
  test_write_text ("Game/Textures/Pkg/Stone.dds.flags", "1000");
  g_assert_cmpstr (find_kinds ("d3d10"), ==, "");
  g_assert_cmpstr (find_kinds ("openhp1"), ==, "mask");
}

static void
test_linked_folder (void)
{
  test_write_game ();
  test_take ("Elsewhere/Stone.dds", test_good_dds (2));
  g_assert_no_errno (symlink ("../../Elsewhere", test_path ("Game/Textures/PKG")));
  test_expect_file (audit_for ("openhp1"), "PKG/Stone.dds", "ignored", "passes over a link");
  test_expect_file (audit_for ("d3d10"), "PKG/Stone.dds", "replaces", "");
}

static void
test_names (void)
{
  test_write_game ();
  g_assert_cmpstr (json_object_get_string_member (audit (0), "rules"), ==, "OpenHP1");
  g_assert_cmpstr (json_object_get_string_member (audit_for ("d3d10"), "rules"), ==, "Direct3D 10");
  test_assert_contains (test_expect (2, test_run_line (NULL, "audit @Game --target vulkan"))->err,
                        "d3d9");
  test_expect (2, test_run_line (NULL, "collect @Game @Game -o @out --target packages"));
}

static void
test_suggestion (void)
{
  static const struct
  {
    const char *file;
    WgTarget target;
  } steps[] = {
    { "Game/system/Core.u", WG_TARGET_OPENHP1 },     { "Game/system/botpack.u", WG_TARGET_D3D10 },
    { "Game/system/D3D9Drv.dll", WG_TARGET_D3D9 },   { "Game/system/HPBase.u", WG_TARGET_OPENHP1 },
    { "Game/system/d3d10drv.dll", WG_TARGET_D3D10 },
  };
  const char *reason;

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      test_write_text (steps[i].file, "");
      g_assert_cmpint (wg_target_suggest (test_path ("Game"), &reason), ==, steps[i].target);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/targets/rejected", test_rejected);
  g_test_add_func ("/targets/animations", test_animations);
  g_test_add_func ("/targets/limits-are-the-games", test_limits_are_the_games);
  g_test_add_func ("/targets/animation-across-packages", test_animation_across_packages);
  g_test_add_func ("/targets/case-clash", test_case_clash);
  g_test_add_func ("/targets/file-rules", test_file_rules);
  g_test_add_func ("/targets/largest-file", test_largest_file);
  g_test_add_func ("/targets/missing-mips", test_missing_mips);
  g_test_add_func ("/targets/frames-alone", test_frames_alone);
  g_test_add_func ("/targets/side-files", test_side_files);
  g_test_add_func ("/targets/flags-ask-for-alpha", test_flags_ask_for_alpha);
  g_test_add_func ("/targets/linked-folder", test_linked_folder);
  g_test_add_func ("/targets/names", test_names);
  g_test_add_func ("/targets/suggestion", test_suggestion);
  return g_test_run ();
}
