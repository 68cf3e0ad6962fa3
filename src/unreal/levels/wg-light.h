/* A light actor, as the plain values that lightmaps and meshes are lit by. */
#pragma once

#include "model/wg-vector.h"
#include "unreal/wg-game.h"

typedef struct
{
  gboolean shines;
  gboolean dark;
  int effect;
  int cone;
  double radius;
  double colour[3];
  WgVector location;
  WgVector facing;
} WgLight;

/* It may block. What is not an export of `package` gives a light that does not shine. */
WgLight wg_light_read (WgGame *game, WgUePackage *package, int reference);
/* Returns how much of its colour falls on a point of a surface, from 0 to 1. */
double wg_light_get_intensity (const WgLight *light, WgVector to_light, WgVector normal);
/* Each of the three is a byte. */
void wg_light_mix_colour (int hue, int saturation, int brightness, double colour[3]);
