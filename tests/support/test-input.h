/* Real pointer and key events that start no program and wait for nothing, for tests that need
 * thousands. Others use test_click () and test_press (). */
#pragma once

#include <gdk/gdk.h>

/* In the screen's pixels. */
void test_input_move (int x, int y);
/* 4 and 5 are the wheel. */
void test_input_button (guint button, gboolean down);
void test_input_key (guint keyval, gboolean down);
