/* The sample game's scene, which has every shape. */
#pragma once

#include "scenes/nova/wg-nova-shapes.h"

#define WG_SHOWROOM_MESH "ring"

/* File names, in the order of the types. */
typedef struct
{
  const char *cube, *ramp, *pyramid, *cylinder, *cone, *sphere, *picture, *mesh;
} WgShowroomTextures;

/* An object's id is one more than its type. */
WgNovaWorld *wg_showroom_make_world (const WgShowroomTextures *textures);
/* A torus, with smooth normals. */
WgMesh *wg_showroom_make_ring (void);
