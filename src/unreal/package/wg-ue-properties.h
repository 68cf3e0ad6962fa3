/* The tagged properties that open every object. A list is a GArray of WgUeProperty in file order;
 * its strings belong to the package. */
#pragma once

#include "unreal/package/wg-ue-values.h"

typedef struct
{
  const char *name;
  WgUeType type;
  guint32 array_index;
  WgLocation payload;
  WgLocation tag; /* the whole of it, with the payload */
  WgField *field; /* the sink's group for it, if there was a sink */
  union
  {
    int integer; /* a byte, an int, a bool or a reference */
    float real;
    const char *text; /* a name */
    guint8 bytes[16]; /* the start of a struct */
  };
} WgUeProperty;

/* Reads one tag. Returns FALSE at the closing None, and after a failure. */
gboolean wg_ue_read_property (WgReader *reader, const WgUePackage *package, WgUeProperty *property);
/* Appends to `properties` until the closing None, or the first failure. */
void wg_ue_read_properties (WgReader *reader, const WgUePackage *package, GArray *properties);
/* Makes the property's field say what only its declaration tells: an enum's name, and the members
 * of a struct or an array. `variable` is NULL if none was found. `budget` is as for
 * wg_ue_read_value (). */
void wg_ue_property_apply_declaration (const WgUeProperty *property,
                                       const WgUePackage *package,
                                       const WgUeVariable *variable,
                                       int *budget);

/* The tag that counts, which is the last one, or NULL. */
const WgUeProperty *wg_ue_properties_find (const GArray *properties,
                                           const char *name,
                                           guint32 array_index);
/* A byte, an int or a bool. `fallback` if there is none of that name. */
int wg_ue_properties_get_int (const GArray *properties, const char *name, int fallback);
float wg_ue_properties_get_float (const GArray *properties, const char *name, float fallback);
int wg_ue_properties_get_reference (const GArray *properties, const char *name);

gboolean wg_ue_property_is_reference (const WgUeProperty *property);
/* "Name" or "Name[3]". The caller owns it. */
char *wg_ue_property_dup_label (const WgUeProperty *property);
