/* What follows the properties of an Animation: the moves of a skeleton. The caller owns what a
 * parser returns. Its names belong to the package, and it is fit for use only if the reader has not
 * failed.
 */
#pragma once

#include "unreal/package/wg-ue-read.h"

/* Harry Potter's engines, from this version, pack their keys and treat the root like any bone. */
#define WG_UE_FIRST_PACKED_ANIMATION 70

/* A named run of frames. A vertex mesh has these too. */
typedef struct
{
  const char *name;
  const char *group;
  int first_frame;
  int n_frames;
  float rate; /* frames a second */
  WgLocation record;
} WgUeSequence;

/* A run of elements in one of the animation's arrays. */
typedef struct
{
  guint first;
  guint count;
} WgUeRun;

/* How one bone moves. It has either one rotation or one for each time, and likewise positions. */
typedef struct
{
  WgUeRun rotations;
  WgUeRun positions;
  WgUeRun times;
} WgUeTrack;

typedef struct
{
  float duration; /* in the units of the times */
  WgUeRun tracks; /* one for each bone, in their order */
} WgUeMove;

typedef struct
{
  GPtrArray *bones;  /* their names */
  GArray *sequences; /* WgUeSequence */
  GArray *moves;     /* WgUeMove, one for each sequence */
  GArray *tracks;    /* WgUeTrack */
  GArray *rotations; /* float[4]: quaternions x, y, z, w, as stored */
  GArray *positions; /* float[3] */
  GArray *times;     /* float, in seconds */
} WgUeAnimation;

/* Returns an array of WgUeSequence. */
GArray *wg_ue_read_sequences (WgReader *reader, const WgUePackage *package);
WgUeAnimation *wg_ue_read_animation (WgReader *reader, const WgUePackage *package);
void wg_ue_animation_free (WgUeAnimation *animation);
