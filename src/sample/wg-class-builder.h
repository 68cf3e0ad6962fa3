/* Writes script classes and their members into a package under construction. Plans are borrowed. */
#pragma once

#include "sample/wg-package-builder.h"
#include "unreal/package/wg-ue-script.h"

typedef struct
{
  const void *bytes;
  gsize size;
  int memory_size; /* in which each compact index counts as four bytes */
} WgCodePlan;

typedef struct _WgMemberPlan WgMemberPlan;
struct _WgMemberPlan
{
  const char *class_name; /* "IntProperty", "Enum", "Function" and so on; NULL ends a list */
  const char *name;
  int target; /* a reference: a variable's enum, class or struct, or a struct's parent */
  guint32 flags;
  int n_elements;              /* 0 is 1 */
  const char *text;            /* an enum's names, a constant's value or a variable's category */
  const WgMemberPlan *members; /* of a struct, function or state; or an array's one element */
  int line;
  WgCodePlan code;
};

#define WG_MEMBERS(...) ((const WgMemberPlan[]){ __VA_ARGS__, { NULL } })

typedef struct
{
  const char *name;
  int super;
  const char *text; /* may be NULL */
  const WgMemberPlan *members;
  guint32 flags;
  WgCodePlan code;
} WgClassPlan;

/* Writes all of a class but its defaults, and returns its reference. The caller adds those, and
 * ends the properties. */
int wg_package_builder_begin_class (WgPackageBuilder *builder, const WgClassPlan *plan);
