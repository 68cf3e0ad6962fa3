/* What GTK 4.8 leaves undone for the keyboard and for screen readers, made up for in one place so
 * that no page has to think of it:
 *
 * - Tab stops once in a list, at its selected row, and not at every row.
 * - A row is named by its first label, and the inner parts of a control by that control.
 * - The pages of a stack that are out of sight are hidden from a screen reader too. */
#pragma once

#include <adwaita.h>

void wg_access_attach (GtkWindow *window);
