/* The cases of gputest. Each family of views has a file of them. */
#pragma once

#include "render/view/wg-view.h"

typedef struct _WgGputest WgGputest;

/* Draws on both back ends and counts the pixels that differ. An empty picture fails too. */
void wg_gputest_compare (WgGputest *test, const char *name, const WgDrawing *drawing, int allowed);
/* A pixel then differs only if a channel is out by more than `tolerance`. */
void wg_gputest_compare_within (
    WgGputest *test, const char *name, const WgDrawing *drawing, int allowed, int tolerance);
/* The same for a view, which must match exactly. `camera` may be NULL. */
void wg_gputest_compare_view (WgGputest *test,
                              const char *name,
                              const WgView *view,
                              gconstpointer subject,
                              const WgViewSettings *settings,
                              const WgZoom *camera);

typedef struct
{
  WgZoom zoom;
  double right, down; /* radians that the view's own camera is turned by */
} WgGputestViewpoint;

/* The same for a view in 3D. */
void wg_gputest_compare_turned (WgGputest *test,
                                const char *name,
                                const WgView *view,
                                gconstpointer subject,
                                const WgGputestViewpoint *viewpoint);
/* The same for a view that draws a world, which must match within the tolerance of levels. */
void wg_gputest_compare_world (WgGputest *test,
                               const char *name,
                               const WgView *view,
                               gconstpointer subject);

void wg_gputest_run_pictures (WgGputest *test);
void wg_gputest_run_sim (WgGputest *test);
void wg_gputest_run_facets (WgGputest *test);
void wg_gputest_run_comparisons (WgGputest *test);
void wg_gputest_run_levels (WgGputest *test);
void wg_gputest_run_objects (WgGputest *test);
void wg_gputest_run_scenes (WgGputest *test);
