/* Driving the real window under tests/support/with-display: by its actions, by pointer and keys
 * through xdotool, and by reading the screen's own pixels. */
#pragma once

#include "shell/window/wg-window.h"
#include "support/test-files.h"

void test_window_init (int *argc, char ***argv);
/* A window on `path`, or an empty one for NULL. It is destroyed with the test. */
WgWindow *test_window_open (const char *path, const char *key);
WgWindow *test_window_open_sample (const char *key);
WgSelection *test_selection (WgWindow *window);
const char *test_node_name (WgWindow *window);

/* Until the selection has arrived and the window has been drawn. */
void test_settle (WgWindow *window);
/* `detailed` is as in a menu, without "win.": "mip(2)", "select('Wall.Brick')". Then settles. */
void test_act (WgWindow *window, const char *detailed);
/* An action's state as text, owned by the test. */
const char *test_state (WgWindow *window, const char *action);

/* The first widget of `type` that is on screen, or NULL. */
gpointer test_find (gpointer root, GType type);
/* The first label on screen that contains `text`, or NULL. */
GtkWidget *test_find_text (gpointer root, const char *text);
/* The first button or switch on screen for `action`, such as "win.reload", or NULL. */
GtkWidget *test_find_control (gpointer root, const char *action);

/* The dialog of `parent`, which there must be: a window, or in later libadwaitas an AdwDialog. */
gpointer test_find_dialog (WgWindow *parent);
void test_close_dialog (gpointer dialog);

/* `point` is in `widget`'s coordinates; NULL is its middle. These settle too. */
void test_click (gpointer widget, const graphene_point_t *point, int button);
/* Clicks on the tab of the page's panel whose name in its GtkStack is `name`. */
void test_click_tab (WgWindow *window, const char *name);
void test_xdotool (WgWindow *window, const char *arguments);
void test_press (WgWindow *window, const char *keys);
void test_to_screen (GtkWidget *widget, const graphene_point_t *point, int *x, int *y);
WgColour test_screen_pixel (gpointer widget, const graphene_point_t *point);
/* Where a spot of the page's viewport is. */
graphene_point_t test_locate (WgWindow *window, WgSpot spot);
WgViewport *test_viewport (WgWindow *window);
const char *test_probe_text (WgWindow *window);
