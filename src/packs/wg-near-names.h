/* Finds the name that a misspelt one was meant to be, in a time that does not grow with the number
 * of names. Letter case is ignored. An index never changes, so any thread may use it. */
#pragma once

#include <glib.h>

typedef struct _WgNearNames WgNearNames;

/* The strings are borrowed for as long as the index lives. */
WgNearNames *wg_near_names_new (const GPtrArray *names);
void wg_near_names_free (WgNearNames *index);
/* Returns the nearest name that is at most `most` letters away, or NULL. It finds those that become
 * equal to `name` when each loses at most one letter. */
const char *wg_near_names_find (const WgNearNames *index, const char *name, guint most);

/* Counts the letters to add, drop or change. Of a very long name, only the end is looked at. */
guint wg_near_names_measure (const char *a, const char *b);
