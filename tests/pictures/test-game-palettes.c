/* Finding the palettes that Quake and Quake 2 keep apart from their textures. */
#include "support/test-cli.h"
#include "support/test-maps.h"
#include "support/test-pictures.h"

#define RED WG_RGB (200, 0, 0)
#define GREEN WG_RGB (0, 200, 0)
#define BLUE WG_RGB (0, 0, 200)

static WgColour
export_colour (const char *arguments)
{
  g_autofree char *line = g_strconcat ("export ", arguments, " --as rgba -o -", NULL);
  WgColour colour;

  memcpy (&colour, g_bytes_get_data (test_expect (0, test_run_line (NULL, line))->out, NULL),
          sizeof colour);
  return colour;
}

/* Takes ownership of `bytes`. */
static void
write_pak (const char *relative, const char *name, GBytes *bytes)
{
  test_take (relative, wg_pak_build (TEST_FILES ({ name, test_keep (bytes) })));
}

static void
write_wad (const char *relative)
{
  test_take (relative,
             wg_wad_build (
                 2, TEST_FILES ({ "wall", test_keep (test_build_miptex ("wall", FALSE)), 0x44 })));
}

static void
test_quake (void)
{
  write_wad ("Quake/mod/a.wad");
  test_take ("Quake/ID1/gfx/palette.lmp", test_build_lmp_palette (RED));
  g_assert_cmphex (export_colour ("@Quake/mod/a.wad/wall"), ==, RED);
  write_pak ("Quake/ID1/PAK2.PAK", "gfx/palette.lmp", test_build_lmp_palette (GREEN));
  g_assert_cmphex (export_colour ("@Quake/mod/a.wad/wall"), ==, GREEN);
  write_pak ("Quake/ID1/pak10.pak", "GFX/PALETTE.LMP", test_build_lmp_palette (BLUE));
  g_assert_cmphex (export_colour ("@Quake/mod/a.wad/wall"), ==, BLUE);
  test_take ("Quake/mod/gfx/palette.lmp", test_build_lmp_palette (RED));
  g_assert_cmphex (export_colour ("@Quake/mod/a.wad/wall"), ==, RED);
}

static void
test_map_in_pak (void)
{
  write_pak ("Quake/id1/pak1.pak", "maps/a.bsp", test_build_textured_map (29));
  write_pak ("Quake/id1/pak0.pak", "gfx/palette.lmp", test_build_lmp_palette (GREEN));

  const TestRun *run = test_expect (0, test_run_line (NULL, "export @Quake -o @out --json"));
  g_assert_cmpint (json_object_get_int_member (run->json, "written"), >, 0);
  g_assert_cmpstr (run->err, ==, "");
}

/* The map only names this texture. */
static void
test_map_with_wad (void)
{
  test_take ("HL/mod/maps/a.bsp", test_build_textured_map (30));
  test_expect (2, test_run_line (NULL, "export @HL/mod/maps/a.bsp far -o @a.png"));
  test_take (
      "HL/valve/a.wad",
      wg_wad_build (3, TEST_FILES ({ "FAR", test_keep (test_build_miptex ("far", TRUE)), 0x43 })));
  g_assert_cmphex (export_colour ("@HL/mod/maps/a.bsp far"), ==, test_pattern_colour (0));
}

static void
test_quake2 (void)
{
  write_pak ("Q2/xatrix/pak0.pak", "textures/e1/wall.wal", test_build_wal ());
  write_pak ("Q2/baseq2/pak0.pak", "pics/colormap.pcx", test_build_colormap (GREEN));
  test_take ("Q2/baseq2/gfx/palette.lmp", test_build_lmp_palette (RED));
  g_assert_cmphex (export_colour ("@Q2/xatrix/pak0.pak/textures/e1/wall.wal"), ==, GREEN);

  test_take ("far/away/from/it/wall.wal", test_build_wal ());
  g_assert_cmphex (export_colour ("@far/away/from/it/wall.wal --root @Q2"), ==, GREEN);
}

static void
test_missing (void)
{
  test_take ("mod/textures/wall.wal", test_build_wal ());

  const TestRun *run = test_run_line (NULL, "export @mod/textures/wall.wal -o @a.png");
  g_assert_cmpint (run->status, !=, 0);
  test_assert_contains (run->err, "pics/colormap.pcx, which was not found");
  test_assert_contains (run->err, "--palette");
  test_expect (0, test_run_line (NULL, "export @mod/textures/wall.wal --as indices -o @a.bin"));
}

static void
test_option (void)
{
  test_take ("game/wall.wal", test_build_wal ());
  test_take ("game/pics/colormap.pcx", test_build_colormap (RED));
  test_take ("game/own.mip", test_build_miptex ("own", TRUE));
  test_take ("bare.rgb", test_build_lmp_palette (GREEN));
  write_pak ("other.pak", "blue.pcx", test_build_colormap (BLUE));
  test_take ("photo.jpg", test_build_jpeg (16, 16));

  g_assert_cmphex (export_colour ("@game/wall.wal --palette @bare.rgb"), ==, GREEN);
  g_assert_cmphex (export_colour ("@game/wall.wal --palette @other.pak/blue.pcx"), ==, BLUE);
  g_assert_cmphex (export_colour ("@game/own.mip --palette @bare.rgb"), ==,
                   test_pattern_colour (0));
  test_assert_contains (
      test_expect (2, test_run_line (NULL, "export @game/wall.wal --palette @photo.jpg -o @a.png"))
          ->err,
      "has no palette");
  test_expect (2, test_run_line (NULL, "export @game/wall.wal --palette @bare.rgb --as raw "
                                       "-o @bare.rgb"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/game-palettes/quake", test_quake);
  g_test_add_func ("/game-palettes/map-in-pak", test_map_in_pak);
  g_test_add_func ("/game-palettes/map-with-wad", test_map_with_wad);
  g_test_add_func ("/game-palettes/quake2", test_quake2);
  g_test_add_func ("/game-palettes/missing", test_missing);
  g_test_add_func ("/game-palettes/option", test_option);
  return g_test_run ();
}
