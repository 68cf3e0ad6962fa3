/* What `show` says of classes: a class's parents and members, and the defaults of a class or of any
 * other object. Everything is borrowed. */
#pragma once

#include "core/wg-request.h"
#include "unreal/wg-game.h"

/* The request's inspection must have fields. */
void wg_class_report (const WgRequest *request,
                      WgGame *game,
                      const WgExport *export,
                      JsonBuilder *report,
                      gboolean is_json);
