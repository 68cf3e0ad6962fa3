/* The actions and keys that choose which of a surface's layers and overlays are drawn. */
#pragma once

#include "unreal/levels/wg-surface-view.h"

#include <gtk/gtk.h>

typedef struct
{
  WgSurfaceViewSettings *view;
  GtkMenuButton *button; /* whose label says what is drawn */
  GActionMap *actions;
  void (*changed) (gpointer page);
  gpointer page;
} WgLayerSwitches;

/* `self` is filled in, and stays where it is for as long as the page does. */
void wg_layer_switches_attach (WgLayerSwitches *self);
