/* The values that every part of an Unreal package is made of, read through a WgReader. */
#pragma once

#include "base/wg-reader.h"
#include "unreal/package/wg-ue-package.h"

/* A compact index: one to five bytes, sign and magnitude. */
int wg_ue_read_index (WgReader *reader, const char *name);
/* A compact index that counts items of at least LEAST_SIZE bytes. 0 if they cannot be there. */
int wg_ue_read_count (WgReader *reader, const char *name, gsize least_size, gint64 limit);
/* Never NULL. */
char *wg_ue_read_string (WgReader *reader,
                         const WgUePackage *package,
                         const char *name,
                         gsize limit);
/* The same for a string with its length in front, as files other than packages have them. */
char *wg_ue_read_counted_string (WgReader *reader, const char *name, gsize limit);
/* The package owns the result, which is "None" after a failure. */
const char *wg_ue_read_name (WgReader *reader, const WgUePackage *package, const char *name);
/* 0 or a reference inside the package's tables. */
int wg_ue_read_reference (WgReader *reader, const WgUePackage *package, const char *name);

/* Make a field that holds a number show what the number stands for. */
void wg_ue_show_name (WgField *field, const WgUePackage *package, int index);
void wg_ue_show_reference (WgField *field, const WgUePackage *package, int reference);
