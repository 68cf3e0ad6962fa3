/* Does with what was read all that the window would: decoding, simulating, drawing, exporting.
 * The sanitisers and a few assertions do the judging. */
#pragma once

#include "base/table/wg-table.h"
#include "sim/wg-timeline.h"

/* Every node of the file. Returns how many problems were reported. */
guint fuzz_exercise_file (const char *path);
void fuzz_exercise_table (const WgTable *table);
void fuzz_exercise_timeline (WgTimeline *timeline);
