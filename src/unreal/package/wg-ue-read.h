/* The values that every part of an Unreal package is made of, read through a WgReader. */
#pragma once

#include "base/wg-reader.h"
#include "unreal/package/wg-ue-tables.h"

/* A compact index: one to five bytes, sign and magnitude. */
int wg_ue_read_index (WgReader *reader, const char *name);
/* A compact index that counts items of at least `least_size` bytes. 0 if they cannot be there. */
int wg_ue_read_count (WgReader *reader, const char *name, gsize least_size, gint64 limit);
/* The caller owns the result, which is never NULL. */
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
/* For a reference whose fault costs one record and must not stop the reader. It may be any number.
 */
int wg_ue_read_loose_reference (WgReader *reader, const WgUePackage *package, const char *name);

/* These make a field that holds a number show what the number stands for. */
void wg_ue_show_name (WgField *field, const WgUePackage *package, int index);
void wg_ue_show_reference (WgField *field, const WgUePackage *package, int reference);

/* These two are groups of fields. `count` is 3 or 4. */
void wg_ue_read_floats (WgReader *reader, const char *name, int count, float *values);
void wg_ue_read_box (WgReader *reader, const char *name);

/* Opens the group of an array and reads its count. wg_reader_end () closes it. A lazy array starts
 * with the offset of its end, which goes to `end`; that is 0 below version 62, which has none. */
int wg_ue_begin_array (WgReader *reader, const char *name, gsize least_size, gint64 limit);
int wg_ue_begin_lazy_array (WgReader *reader,
                            const WgUePackage *package,
                            const char *name,
                            gsize least_size,
                            gint64 limit,
                            guint32 *end);
/* Opens the group of an element, which wg_reader_end () closes. */
WgField *wg_ue_begin_element (WgReader *reader, int index);
/* Steps over an array of elements of one size, as one span. Returns where the elements lie. */
WgLocation wg_ue_read_array_span (WgReader *reader, const char *name, gsize element_size);
