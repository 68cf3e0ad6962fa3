/* Driving the simulation page on the sample game. Acting also waits for the simulation. */
#pragma once

#include "support/test-window.h"
#include "unreal/water/ui/wg-sim-page.h"

static inline const char *
test_pool_package (void)
{
  return test_sample ("Textures/Elements.utx");
}

static inline WgDebugger *
test_debugger (WgWindow *window)
{
  return wg_sim_page_get_debugger (WG_SIM_PAGE (wg_window_get_page (window)));
}

static inline WgSimFrame *
test_sim_frame (WgWindow *window)
{
  return wg_debugger_get_scene (test_debugger (window))->frame;
}

static inline void
test_wait_for_sim (WgWindow *window)
{
  test_wait_for (test_sim_frame (window) != NULL &&
                 !wg_playback_is_busy (wg_debugger_get_playback (test_debugger (window))) &&
                 !wg_comparer_is_scanning (wg_debugger_get_comparer (test_debugger (window))));
  test_settle (window);
}

static inline void
test_sim_act (WgWindow *window, const char *action)
{
  test_act (window, action);
  test_wait_for_sim (window);
}

static inline WgWindow *
test_sim_open (const char *key)
{
  WgWindow *window = test_window_open (test_sample (""), key);

  test_wait_for_sim (window);
  return window;
}

static inline void
test_sim_use_file (WgWindow *window, const char *kind, const char *path)
{
  g_autofree char *action = g_strdup_printf ("sim-file-at(('%s', '%s'))", kind, path);

  test_sim_act (window, action);
}

static inline char *
test_hash_result (WgWindow *window)
{
  return test_hash_image (wg_sim_frame_get_image (test_sim_frame (window), WG_STAGE_RESULT, FALSE));
}

static inline guint
test_count_edits (WgWindow *window)
{
  return wg_playback_get_state (wg_debugger_get_playback (test_debugger (window)))->n_edits;
}
