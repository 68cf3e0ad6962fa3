/* Stepping over compiled script. Its stored size counts bytes in memory, where every compact index
 * takes four, so the only way to its end in the file is to walk its expressions. */
#pragma once

#include "unreal/package/wg-ue-read.h"

/* A reference in an object's data, and where it lies. */
typedef struct
{
  int reference;
  WgLocation place;
} WgUeMention;

/* Reads code of `memory_size` as one span, and appends a WgUeMention to `mentions` for each object
 * constant and cast. Code that it cannot walk is no failure of the reader: it sets `error`, and
 * takes all that is left as the span. */
gboolean wg_ue_read_bytecode (WgReader *reader,
                              const WgUePackage *package,
                              int memory_size,
                              GArray *mentions,
                              GError **error);
