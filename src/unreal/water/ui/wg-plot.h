/* A small line graph of integers, with its range at the edges and the value under the pointer. */
#pragma once

#include <gtk/gtk.h>

#define WG_TYPE_PLOT (wg_plot_get_type ())
G_DECLARE_FINAL_TYPE (WgPlot, wg_plot, WG, PLOT, GtkDrawingArea)

/* `values`[0] is at `first` on the horizontal axis. `marked` is a position on that axis, or -1. */
void wg_plot_set_values (WgPlot *self, const int *values, guint count, int first, int marked);
