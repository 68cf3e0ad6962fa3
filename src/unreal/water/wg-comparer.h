/* A comparison as a mode that lasts. It has its playback check each step that is shown, and it goes
 * through all the steps on a worker, again whenever the folder or the simulation changes. It is for
 * the main thread.
 *
 * Properties, all read-only: "active"; "has-folder"; "summary", a sentence or two on all the steps;
 * "hint", sentences on a usual mistake, or NULL.
 * Signals: "scanned" (gboolean is_first), when the result has changed. `is_first` is for the first
 * result with any steps since the user chose what to compare. */
#pragma once

#include "unreal/water/compare/wg-hint.h"
#include "unreal/water/wg-playback.h"

#define WG_TYPE_COMPARER (wg_comparer_get_type ())
G_DECLARE_FINAL_TYPE (WgComparer, wg_comparer, WG, COMPARER, GObject)

typedef enum
{
  WG_COMPARE_NOTHING,
  WG_COMPARE_FOLDER,
  WG_COMPARE_ENGINE,
} WgCompareKind;

typedef struct
{
  WgCompareKind kind;
  const char *folder;
  WgDumpReading reading;
  WgEngine engine;
} WgCompareSettings;

/* It holds a reference to `playback`, and starts with nothing to compare. */
WgComparer *wg_comparer_new (WgPlayback *playback);
WgPlayback *wg_comparer_get_playback (WgComparer *self);

/* Copies `settings`. */
void wg_comparer_set (WgComparer *self, const WgCompareSettings *settings);
const WgCompareSettings *wg_comparer_get_settings (WgComparer *self);
gboolean wg_comparer_is_active (WgComparer *self);
gboolean wg_comparer_is_scanning (WgComparer *self);

/* Both are borrowed until "scanned" is next emitted, and are NULL if there is none. */
const WgComparison *wg_comparer_get_result (WgComparer *self);
const WgHint *wg_comparer_get_hint (WgComparer *self);
