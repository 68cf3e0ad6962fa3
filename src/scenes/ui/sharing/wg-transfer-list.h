/* A short list of peers or files, each with a line about it and perhaps a bar. It is filled anew
 * many times a second, and keeps its rows. */
#pragma once

#include <adwaita.h>

#define WG_TYPE_TRANSFER_LIST (wg_transfer_list_get_type ())
G_DECLARE_FINAL_TYPE (WgTransferList, wg_transfer_list, WG, TRANSFER_LIST, AdwBin)

/* Rows are set in order from 0. There is no bar for a `fraction` of 1. */
void wg_transfer_list_set_row (
    WgTransferList *self, guint index, const char *title, const char *detail, double fraction);
/* Hides the rows from `count` on. With none, it shows `empty_text`. */
void wg_transfer_list_set_count (WgTransferList *self, guint count, const char *empty_text);
