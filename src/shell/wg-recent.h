/* The files and folders opened lately, kept in the desktop's own list. They are stored as URIs, so
 * a name need not be UTF-8. */
#pragma once

#include <gtk/gtk.h>

void wg_recent_add (const char *path);
void wg_recent_remove (const char *path);
/* Paths, the latest first. */
GPtrArray *wg_recent_list (guint limit);
