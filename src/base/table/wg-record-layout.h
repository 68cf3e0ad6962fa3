/* The layout of a record, written as for Python's struct module: "5f4B". Nothing is aligned.
 *
 *   < or >       first of all: the byte order, if it is not the map's
 *   3f:origin    names the columns; 2f:u,v gives each its own name
 *   I:plane>1    an index into lump 1; with >~1 its sign is ignored
 *   6r           bytes shown in hex
 *   24           alone: a record of that size whose fields are unknown
 *
 * A parsed layout is counted, owns its columns, and never changes. */
#pragma once

#include "base/wg-field.h"

#define WG_NO_LUMP (-1)

typedef struct
{
  char *name;
  const char *type; /* "u16", "f32", "text" and so on */
  char code;
  WgValueKind kind;
  guint offset;
  guint size;
  int link; /* the lump that it is an index into, or WG_NO_LUMP */
  gboolean link_ignores_sign;
} WgColumn;

typedef struct
{
  char *text;
  GArray *columns; /* WgColumn */
  guint stride;
  gboolean big_endian;
  gboolean size_only;
} WgRecordLayout;

WgRecordLayout *wg_record_layout_parse (const char *text, gboolean big_endian, GError **error);
WgRecordLayout *wg_record_layout_ref (WgRecordLayout *layout);
void wg_record_layout_unref (WgRecordLayout *layout);

/* The record sizes, as guint and rising, that divide `length`. */
GArray *wg_record_layout_list_strides (guint64 length);
/* Those nearest to `stride`, as text. */
char *wg_record_layout_format_strides (guint64 length, guint stride);

/* Also for whoever else meets half floats. */
float wg_float_from_half (guint16 half);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgRecordLayout, wg_record_layout_unref)
