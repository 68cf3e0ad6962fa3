/* Writes the compressed downloads of Unreal servers. */
#pragma once

#include <glib.h>

/* `signature` is 1234, or 5678 for the form with a second stage of run lengths. */
GBytes *wg_uz_build (guint32 signature, const char *name, GBytes *data);
