/* Values that are stored without tags: the members of a struct, and the elements of a dynamic
 * array. To read one, its type must be known, either from its declaration or from the engine's own
 * structs.
 */
#pragma once

#include "unreal/package/wg-ue-read.h"

typedef enum
{
  WG_UE_TYPE_UNKNOWN,
  WG_UE_TYPE_BYTE,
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

/* A variable. Whoever made it owns what it points to. */
typedef struct _WgUeVariable WgUeVariable;
struct _WgUeVariable
{
  const char *name;
  WgUeType type;
  int n_elements;
  const char *struct_name;
  /* A struct's WgUeVariable in stored order, or an array's one element. NULL if they are unknown.
   */
  const GPtrArray *members;
  const GPtrArray *enum_names; /* of a byte; may be NULL */
  gboolean is_hex;
};

const char *wg_ue_type_get_name (WgUeType type);
/* One of the engine's common structs, by its name, or NULL. It is static. */
const WgUeVariable *wg_ue_find_engine_struct (const char *name);

/* Reads one element of `variable` as the field `name`. Each value that it reads takes one from
 * `budget`, and it fails when that is spent. */
void wg_ue_read_value (WgReader *reader,
                       const WgUePackage *package,
                       const WgUeVariable *variable,
                       const char *name,
                       int *budget);
/* Whether reading it would end exactly where `payload` does. */
gboolean wg_ue_value_fits (const WgUePackage *package,
                           const WgUeVariable *variable,
                           const WgLocation *payload,
                           int *budget);
/* Gives a byte's field the name of its value as a note, if `variable` has one. */
void wg_ue_show_enum (WgField *field, const WgUeVariable *variable);
