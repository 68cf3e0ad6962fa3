/* Writes a level of rectangles and lights into a package under construction, shadows and all. */
#pragma once

#include "model/wg-vector.h"
#include "sample/wg-package-builder.h"

/* As seen from its visible side: its top left corner, and its top and left edges. */
typedef struct
{
  int texture;
  WgVector corner;
  WgVector across;
  WgVector down;
  guint32 flags;
  int pan[2];
  float density; /* texels a unit; 0 is 1 */
} WgQuad;

typedef struct
{
  WgVector location;
  guint8 hue, saturation, brightness, radius;
} WgLamp;

typedef struct
{
  const WgQuad *quads; /* each becomes the surface and the node of its number */
  guint n_quads;
  const WgLamp *lamps;
  guint n_lamps;
  WgVector start;
  int start_yaw;
  int default_texture;
  guint8 ambient_brightness;
} WgLevelPlan;

/* Below version 62 the model is written in parts. Like real maps it has a stale pool entry and a
 * node without vertices. */
void wg_package_builder_add_level (WgPackageBuilder *builder, const WgLevelPlan *plan);
