/* Printing rows as they are read. A lump can have millions of records, which is too many to go
 * through a command's report. */
#pragma once

#include "base/table/wg-table.h"

/* These append a JSON value. An empty cell, and NULL text, are null. */
void wg_cli_append_json (GString *line, WgDatum datum);
void wg_cli_append_json_text (GString *line, const char *text);

/* A table that is printed a page at a time, each under its headings. It starts as zeros. */
typedef struct
{
  GPtrArray *rows;
  gboolean is_started;
} WgCliPages;

/* Takes ownership of `cells`, and makes them safe to show. The first row is the headings. */
void wg_cli_pages_add (WgCliPages *pages, GStrv cells);
/* Prints what is left, and frees it. */
void wg_cli_pages_finish (WgCliPages *pages);
