/* Writes the records of a map's lumps by the names of their columns, so that one builder serves
 * every width and byte order. A writer borrows its plan. */
#pragma once

#include "sample/wg-bsp-builder.h"

typedef struct
{
  WgBspPlan *plan;
  const WgBspFamily *family;

  /*< private >*/
  GHashTable *indices;
  GByteArray *lumps[WG_BSP_MAX_LUMPS];
  WgRecordLayout *layouts[WG_BSP_MAX_LUMPS];
} WgLumpWriter;

WgLumpWriter wg_lump_writer_start (WgBspPlan *plan);
/* Gives the plan every lump that was written to. */
void wg_lump_writer_finish (WgLumpWriter *writer);

/* Returns the index of the family's lump of that name, or WG_NO_LUMP. */
int wg_lump_writer_find (const WgLumpWriter *writer, const char *name);
/* Lends the bytes of a lump, to be appended to. */
GByteArray *wg_lump_writer_get_bytes (WgLumpWriter *writer, const char *name);
guint wg_lump_writer_count (WgLumpWriter *writer, const char *name);

/* Appends a record of zeros, and returns its number. */
guint wg_lump_writer_add (WgLumpWriter *writer, const char *name);
/* Sets `count` columns of the last record, from the one called `column` on. It does nothing if the
 * family has no such column. */
void wg_lump_writer_set_numbers (
    WgLumpWriter *writer, const char *name, const char *column, const double *numbers, guint count);
void wg_lump_writer_set_text (WgLumpWriter *writer,
                              const char *name,
                              const char *column,
                              const char *text);

#define wg_lump_writer_set(writer, name, column, ...)                                              \
  wg_lump_writer_set_numbers (writer, name, column, (double[]){ __VA_ARGS__ },                     \
                              G_N_ELEMENTS (((double[]){ __VA_ARGS__ })))
