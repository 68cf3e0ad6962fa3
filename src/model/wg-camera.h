/* The camera of every view in 3D, and the moves that the user can make with it. It either flies,
 * and turns on the spot, or orbits a pivot that lies straight ahead. It is a plain value. */
#pragma once

#include "model/wg-model.h"

typedef struct
{
  WgAxes axes;
  WgVector position;
  double yaw;      /* radians from X: towards Y if Z is up, and away from Z if Y is up */
  double pitch;    /* radians above the horizon */
  double distance; /* to the pivot */
  gboolean orbits;
} WgCamera;

/* A viewpoint that may also be rolled. The three directions are of unit length. */
typedef struct
{
  WgVector position;
  WgVector forward;
  WgVector up;
  WgVector right;
} WgEye;

WgEye wg_camera_get_eye (const WgCamera *camera);
/* Gets how far a box that is ahead reaches sideways and upwards at distance 1, or else `least`. */
void wg_eye_measure_reach (const WgEye *eye, const WgBox *box, double least, double reach[2]);

/* Keeps its angles, and moves to where `pivot` is that far ahead. */
void wg_camera_look_at (WgCamera *camera, WgVector pivot, double distance);
/* Turns to look along `direction`, as nearly as it can without looking straight up or down. */
void wg_camera_look_along (WgCamera *camera, WgVector direction);
/* Makes a pivot of whatever is straight ahead in `model`, or else keeps as far from the pivot as
 * it is from the model's middle. */
void wg_camera_find_pivot (WgCamera *camera, const WgModel *model);

/* The angles are in radians. It stops short of looking straight up or down. */
void wg_camera_turn (WgCamera *camera, double right, double up);
/* `up` is the world's own, whatever the pitch. The pivot moves too. */
void wg_camera_move (WgCamera *camera, double forward, double right, double up);
/* Moves ahead as so many clicks of the wheel do. An orbiting camera never reaches its pivot. */
void wg_camera_approach (WgCamera *camera, double clicks);
