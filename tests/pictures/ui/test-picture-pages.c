/* The Quake and Source games' pictures and texts in the window. */
#include "shell/pages/wg-page.h"
#include "shell/widgets/wg-text-view.h"
#include "support/test-pictures.h"
#include "support/test-window.h"

#define GREEN WG_RGB (0, 200, 0)

static const char *
get_page_name (WgWindow *window)
{
  return wg_page_get_info (wg_window_get_page (window))->name;
}

static const WgPalette *
get_palette (WgWindow *window)
{
  return wg_selection_get_picture (test_selection (window))->texture->palette;
}

static WgColour
get_shown_colour (WgWindow *window)
{
  graphene_point_t texel = test_locate (window, (WgSpot){ 0, 3, 3 });

  return test_screen_pixel (test_viewport (window), &texel);
}

static void
choose_palette (WgWindow *window, const char *path)
{
  g_autofree char *action = g_strdup_printf ("palette-at('%s')", path);

  test_act (window, action);
}

static void
test_choose_palette (void)
{
  const char *wall = test_take ("far/mod/textures/e1/wall.wal", test_build_wal ());
  WgWindow *window = test_window_open (test_path ("far/mod"), NULL);

  g_assert_nonnull (test_find_text (window, "pics/colormap.pcx, which was not found"));
  g_assert_nonnull (test_find_control (window, "win.choose-palette"));

  window = test_window_open (wall, NULL);
  g_assert_null (get_palette (window));
  g_assert_nonnull (test_find_control (window, "win.choose-palette"));
  choose_palette (window, test_write_text ("notes.txt", "no colours"));
  test_wait_for (test_find_text (window, "This file has no palette") != NULL);
  choose_palette (window, test_take ("mine.pal", test_build_lmp_palette (GREEN)));
  test_wait_for (test_find_text (window, "mine.pal, which you chose") != NULL);
  test_settle (window);
  g_assert_cmphex (get_shown_colour (window), ==, GREEN);

  /* A new window reads the choice from the settings. */
  window = test_window_open (wall, NULL);
  g_assert_cmphex (get_palette (window)->shown[9], ==, GREEN);

  /* The game's own still wins. */
  test_take ("far/mod/pics/colormap.pcx", test_build_colormap (WG_OPAQUE));
  test_act (window, "reload");
  g_assert_cmphex (get_palette (window)->shown[9], ==, WG_OPAQUE);
  g_assert_null (test_find_control (window, "win.choose-palette"));
}

static void
test_material (void)
{
  test_take ("mod/materials/brick/wall.vtf", test_build_vtf ((WgVtfPlan){ 2, 0, 8, 8, 4, 3 }));

  WgWindow *window = test_window_open (
      test_write_text ("mod/materials/a.vmt", "Lit\n{\n  $basetexture brick/wall\n}\n"), NULL);
  g_assert_cmpstr (get_page_name (window), ==, "text");
  test_act (window, "find-phrase('WALL')");
  test_wait_for (test_find_text (window, "1 of 1") != NULL);
  gtk_widget_grab_focus (test_find (window, WG_TYPE_TEXT_VIEW));
  test_press (window, "Left Right Return");
  g_assert_cmpstr (test_node_name (window), ==, "wall.vtf");
  g_assert_cmpstr (get_page_name (window), ==, "texture");

  window = test_window_open (test_path ("mod/materials/brick/wall.vtf"), "frame2");
  g_assert_cmphex (get_shown_colour (window), ==, WG_RGB (2, 0, 0));
}

/* The Text page is made only now, and so gets its text before it has a size. */
static void
test_first_text (void)
{
  test_write_text ("mod/a.vmt", "Lit\n{\n\n\n\n$basetexture gone\n\n\n\n\n}\n");

  WgWindow *window = test_window_open (test_path ("mod"), NULL);
  test_act (window, "select('a.vmt')");
  g_assert_cmpfloat (gtk_adjustment_get_value (
                         gtk_scrollable_get_vadjustment (test_find (window, WG_TYPE_TEXT_VIEW))),
                     ==, 0);
}

/* Known files in a map's pakfile are no bytes to guess at. */
static void
test_pakfile (void)
{
  g_autoptr (GBytes) zip = wg_zip_build (
      TEST_FILES ({ "a.vmt", test_string ("Lit { }") },
                  { "a.vtf", test_keep (test_build_vtf ((WgVtfPlan){ 2, 0, 8, 8 })) }),
      FALSE);
  const char *map =
      test_take ("a.bsp", wg_bsp_build (&(WgBspPlan){ "VBSP", 20, .lumps[40] = zip,
                                                      .lumps[22] = test_filler (400, 1) }));
  WgWindow *window = test_window_open (map, "a.vmt");

  g_assert_cmpstr (get_page_name (window), ==, "text");
  g_assert_null (test_find_text (window, "Records"));
  test_act (window, "select('a.vtf')");
  g_assert_cmpstr (get_page_name (window), ==, "texture");
  g_assert_null (test_find_text (window, "Records"));
  test_act (window, "select('PAKFILE')");
  test_act (window, "page('records')");
  g_assert_nonnull (test_find_text (window, "content is known"));
  g_assert_null (test_find_text (window, "Guess a Layout"));
  test_act (window, "select('22')");
  g_assert_nonnull (test_find_text (window, "Guess a Layout"));
}

static void
test_real_game (void)
{
  const char *game = test_shared ("corpus/worlds/quake2");

  if (game == NULL)
    return;

  WgWindow *window = test_window_open (game, NULL);
  g_assert_cmpstr (get_page_name (window), ==, "gallery");
  test_wait_for (test_find_text (window, "16 × 16") != NULL && wg_job_count () == 0);
  g_assert_nonnull (test_find_text (window, "grass1_6.wal"));
  g_assert_null (test_find_text (window, "no palette"));
  g_assert_null (test_find_control (window, "win.choose-palette"));
}

int
main (int argc, char **argv)
{
  test_window_init (&argc, &argv);
  g_test_add_func ("/picture-pages/choose-palette", test_choose_palette);
  g_test_add_func ("/picture-pages/material", test_material);
  g_test_add_func ("/picture-pages/first-text", test_first_text);
  g_test_add_func ("/picture-pages/pakfile", test_pakfile);
  g_test_add_func ("/picture-pages/real-game", test_real_game);
  return g_test_run ();
}
