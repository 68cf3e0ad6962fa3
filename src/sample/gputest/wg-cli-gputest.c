#include "sample/gputest/wg-cli-gputest.h"
#include "render/cpu/wg-cpu.h"
#include "render/gl/wg-gl-offscreen.h"
#include "sample/gputest/wg-gputest.h"

/* Odd sizes, so that no mistake hides behind a power of two. */
#define WIDTH 517
#define HEIGHT 389

struct _WgGputest
{
  WgCli *cli;
  WgGlOffscreen *gl;
  int n_cases;
  gboolean failed;
  GError *error;
};

static gboolean
differs (WgColour a, WgColour b, int tolerance)
{
  for (int shift = 0; shift < 32; shift += 8)
    if (abs ((int) (a >> shift & 255) - (int) (b >> shift & 255)) > tolerance)
      return TRUE;
  return FALSE;
}

void
wg_gputest_compare (WgGputest *test, const char *name, const WgDrawing *drawing, int allowed)
{
  wg_gputest_compare_within (test, name, drawing, allowed, 0);
}

void
wg_gputest_compare_within (
    WgGputest *test, const char *name, const WgDrawing *drawing, int allowed, int tolerance)
{
  g_autoptr (WgImage) actual =
      test->error == NULL ? wg_gl_offscreen_draw (test->gl, drawing, &test->error) : NULL;

  if (actual == NULL)
    return;

  g_autoptr (WgImage) expected = wg_cpu_draw (drawing);
  gint64 n_pixels = wg_image_count_texels (expected), differing = 0, drawn = 0;
  for (gint64 i = 0; i < n_pixels; i++)
    {
      differing += differs (expected->colours[i], actual->colours[i], tolerance);
      drawn += expected->colours[i] != drawing->background;
    }

  JsonBuilder *report = test->cli->report;
  wg_json_begin_object (report, NULL);
  wg_json_add_text (report, "name", name);
  wg_json_add_int (report, "pixels", n_pixels);
  wg_json_add_int (report, "drawn", drawn);
  wg_json_add_int (report, "differing", differing);
  wg_json_add_int (report, "allowed", allowed);
  wg_json_add_int (report, "tolerance", tolerance);
  json_builder_end_object (report);
  test->failed |= differing > allowed || drawn == 0;
  test->n_cases++;
}

void
wg_gputest_compare_view (WgGputest *test,
                         const char *name,
                         const WgView *view,
                         gconstpointer subject,
                         const WgViewSettings *settings,
                         const WgZoom *camera)
{
  WgTheme theme = wg_theme_get (test->n_cases % 2, 1);
  g_autoptr (WgCanvas) canvas = wg_canvas_new (WIDTH, HEIGHT, &theme, camera ?: &(WgZoom){ 0 });

  view->compose (canvas, subject, settings);
  wg_gputest_compare (test, name, canvas->drawing, 0);
}

void
wg_gputest_compare_turned (WgGputest *test,
                           const char *name,
                           const WgView *view,
                           gconstpointer subject,
                           const WgGputestViewpoint *viewpoint)
{
  WgTheme theme = wg_theme_get (test->n_cases % 2, 1);
  g_autoptr (WgCanvas) first = wg_canvas_new (WIDTH, HEIGHT, &theme, &viewpoint->zoom),
                       turned = wg_canvas_new (WIDTH, HEIGHT, &theme, &viewpoint->zoom);

  view->compose (first, subject, &WG_VIEW_SETTINGS_DEFAULT);
  wg_camera_turn (&first->camera, viewpoint->right, -viewpoint->down);
  wg_canvas_set_camera (turned, &first->camera);
  view->compose (turned, subject, &WG_VIEW_SETTINGS_DEFAULT);
  wg_gputest_compare (test, name, turned->drawing, 0);
}

static WgExit
run (WgCli *cli)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgGlOffscreen) gl = wg_gl_offscreen_new (&error);
  WgGputest test = { cli, gl };

  if (gl == NULL)
    return wg_cli_fail_with (NULL, error);

  wg_json_add_text (cli->report, "renderer", wg_gl_offscreen_get_description (gl));
  wg_json_begin_array (cli->report, "cases");
  wg_gputest_run_pictures (&test);
  wg_gputest_run_sim (&test);
  wg_gputest_run_facets (&test);
  wg_gputest_run_scenes (&test);
  wg_gputest_run_levels (&test);
  wg_gputest_run_objects (&test);
  wg_gputest_run_comparisons (&test);
  json_builder_end_array (cli->report);

  error = test.error;
  if (error != NULL)
    return wg_cli_fail_with (NULL, error);
  return test.failed ? WG_EXIT_FOUND : WG_EXIT_DONE;
}

const WgCommand wg_gputest_command = {
  "gputest", "", N_ ("Check that GL and the CPU draw the same pixels"), 0, 0, NULL, run
};
