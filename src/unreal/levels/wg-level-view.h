/* A level from inside. The subject is a WgLevelScene, and a spot is a direction from the eye. */
#pragma once

#include "render/view/wg-view.h"
#include "unreal/levels/wg-level-mesh.h"

#define WG_LEVEL_MODES "lit|unlit|light|wireframe|uv|detail|macro|portal|replaced"

typedef enum
{
  WG_LEVEL_LIT,
  WG_LEVEL_UNLIT,
  WG_LEVEL_LIGHT,
  WG_LEVEL_WIREFRAME,
  WG_LEVEL_UV,
  WG_LEVEL_HAS_DETAIL,
  WG_LEVEL_HAS_MACRO,
  WG_LEVEL_PORTAL,
  WG_LEVEL_REPLACED,
  WG_N_LEVEL_MODES,
} WgLevelMode;

/* Angles are in radians, as wg_vector_facing () takes them. */
typedef struct
{
  WgVector position;
  double yaw;
  double pitch;
} WgPose;

/* It borrows what it names. */
typedef struct
{
  const WgLevelMesh *mesh;
  const WgMoment *moment;
  const GPtrArray *atlases; /* NULL until they are built; the level is unlit meanwhile */
  WgPose pose;
  WgLevelMode mode;
  int selected; /* a surface, or -1 */
  int reduction;
} WgLevelScene;

extern const WgView wg_level_view;

/* At a player start, or else looking at the whole from above. */
WgPose wg_level_view_get_start (const WgLevelMesh *mesh);
/* In front of a surface, with nothing in between. DISTANCE gets how far from it that is. */
WgPose wg_level_view_face_surface (const WgLevelMesh *mesh, guint surface, double *distance);
/* The surface at a spot, or -1. */
int wg_level_view_pick (const WgLevelScene *scene, WgSpot spot, WgVector *hit);
/* The colour of the grid of a layer, numbered as in a stack. */
WgColour wg_layer_get_colour (int layer);
