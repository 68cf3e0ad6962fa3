/* Tells when another program has saved, made or removed a file. */
#pragma once

#include <gio/gio.h>

/* The first two are the owner's to set. */
typedef struct
{
  void (*changed) (gpointer owner);
  gpointer owner;
  char *path;
  GFileMonitor *monitor;
  guint settling;
} WgFileWatch;

/* NULL stops watching, which the owner must do before it goes. */
void wg_file_watch_set (WgFileWatch *watch, const char *path);
