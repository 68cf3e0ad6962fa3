/* How filters and sorts read the text of a cell. Nothing here keeps what it is given. */
#pragma once

#include <glib.h>

#define WG_MAX_LISTED_NUMBERS 4

/* Sets `folded` to `text` in the form in which texts are compared. */
void wg_cell_text_fold (GString *folded, const char *text);
gboolean wg_cell_text_starts_as_number (const char *text);
/* Returns how many numbers `text` is, or 0 if it has more of them or anything else. */
int wg_cell_text_read_numbers (const char *text, double numbers[WG_MAX_LISTED_NUMBERS]);
