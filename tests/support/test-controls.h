/* All that can be done to a window at one moment, found by looking at it, and doing one of those
 * things at random. It knows no action and no page by name. */
#pragma once

#include "support/test-window.h"

typedef struct _TestControls TestControls;

/* Text for entries and actions is drawn from `words` and `paths`, which are borrowed, and from the
 * values that menus and buttons have been seen to give their actions. */
TestControls *test_controls_new (GPtrArray *words, GPtrArray *paths);
void test_controls_free (TestControls *controls);

/* These two prefer what they have tried least, and say what they do in the test's log. */

/* Activates an action of the window, the application, a widget's class or a menu. Returns whether
 * that was for the first time. */
gboolean test_controls_act (TestControls *controls, GtkWindow *window, GRand *rand);
/* Works a button, entry, slider, list or the like. */
void test_controls_work (TestControls *controls, GtkWindow *window, GRand *rand);
/* Of the actions that have been seen enabled, how many there are and how many were never tried. */
guint test_controls_count_actions (TestControls *controls, guint *n_untried);

/* The widgets below `root` that are on screen, borrowed. */
GPtrArray *test_controls_list_widgets (gpointer root);

#define test_pick(rand, array) ((array)->pdata[g_rand_int_range (rand, 0, (int) (array)->len)])
#define test_pick_from(rand, array) ((array)[g_rand_int_range (rand, 0, G_N_ELEMENTS (array))])
#define test_one_in(rand, n) (g_rand_int_range (rand, 0, n) == 0)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TestControls, test_controls_free)
