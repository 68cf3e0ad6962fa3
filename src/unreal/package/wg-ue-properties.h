/* The tagged properties that open every object. A list is a GArray of WgUeProperty in file order;
 * its strings belong to the package. */
#pragma once

#include "unreal/package/wg-ue-read.h"

typedef enum
{
  WG_UE_TYPE_BYTE = 1,
  WG_UE_TYPE_INT,
  WG_UE_TYPE_BOOL,
  WG_UE_TYPE_FLOAT,
  WG_UE_TYPE_OBJECT,
  WG_UE_TYPE_NAME,
  WG_UE_TYPE_OLD_STRING,
  WG_UE_TYPE_CLASS,
  WG_UE_TYPE_ARRAY,
  WG_UE_TYPE_STRUCT,
  WG_UE_TYPE_VECTOR,
  WG_UE_TYPE_ROTATOR,
  WG_UE_TYPE_STRING,
  WG_UE_TYPE_MAP,
  WG_UE_TYPE_FIXED_ARRAY,
} WgUeType;

typedef struct
{
  const char *name;
  WgUeType type;
  guint32 array_index;
  WgLocation payload;
  union
  {
    int integer; /* a byte, an int, a bool or a reference */
    float real;
    guint8 bytes[16]; /* the start of a struct */
  };
} WgUeProperty;

/* Appends to `properties` until the closing None, or the first failure. */
void wg_ue_read_properties (WgReader *reader, const WgUePackage *package, GArray *properties);

/* The tag that counts, which is the last one, or NULL. */
const WgUeProperty *wg_ue_properties_find (const GArray *properties,
                                           const char *name,
                                           guint32 array_index);
/* A byte, an int or a bool. `fallback` if there is none of that name. */
int wg_ue_properties_get_int (const GArray *properties, const char *name, int fallback);
float wg_ue_properties_get_float (const GArray *properties, const char *name, float fallback);
int wg_ue_properties_get_reference (const GArray *properties, const char *name);

gboolean wg_ue_property_is_reference (const WgUeProperty *property);
const char *wg_ue_type_get_name (WgUeType type);
