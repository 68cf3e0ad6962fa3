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
  gint16 pan[2];
  float density; /* texels a unit; 0 is 1 */
  int zone;      /* in front of it */
} WgQuad;

typedef struct
{
  WgVector location;
  guint8 hue, saturation, brightness, radius;
} WgLamp;

/* A mover with two keys. Its quads are where they are in the level at the first. */
typedef struct
{
  int class;
  const WgQuad *quads;
  guint n_quads;
  WgVector pivot;
  WgVector travel; /* to the second key */
  int turn;        /* its yaw there */
} WgDoorPlan;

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
  const WgDoorPlan *door; /* may be NULL */
  const int *actors;      /* others, which have been written already */
  guint n_actors;
} WgLevelPlan;

/* Below version 62 the model is written in parts. Like real maps it has a stale pool entry and a
 * node without vertices. */
void wg_package_builder_add_level (WgPackageBuilder *builder, const WgLevelPlan *plan);
/* Begins an actor of the class with that reference. The caller adds properties, and ends them. */
int wg_package_builder_begin_actor (WgPackageBuilder *builder,
                                    int class,
                                    const char *name,
                                    WgVector location);
void wg_package_builder_add_rotator (
    WgPackageBuilder *builder, const char *name, guint index, int pitch, int yaw, int roll);
/* Says which zone the actor is in. */
void wg_package_builder_add_region (WgPackageBuilder *builder, guint8 zone);
