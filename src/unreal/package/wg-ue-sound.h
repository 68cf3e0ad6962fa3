/* What follows the properties of a Sound or a Music: a whole file of another format. The parser
 * fills in the caller's struct, which borrows from the package. */
#pragma once

#include "unreal/package/wg-ue-read.h"

typedef struct
{
  const char *format; /* what the package calls it, which need not be true */
  WgLocation data;    /* empty in a server's stripped packages */
} WgUeSound;

gboolean wg_ue_entry_is_sound (const WgUePackage *package, const WgUeEntry *entry);
void wg_ue_read_sound (WgReader *reader, const WgUePackage *package, WgUeSound *sound);
