/* What the script compiler makes: classes, states, functions, structs, enums, constants, the
 * declarations of variables, and the buffer that holds a class's source. The caller owns what a
 * parser returns, which holds what was read before any failure. Its names belong to the package. */
#pragma once

#include "base/wg-text.h"
#include "unreal/package/wg-ue-bytecode.h"
#include "unreal/package/wg-ue-properties.h"

#define WG_UE_CLASS_ABSTRACT 0x1
#define WG_UE_VARIABLE_EDITABLE 0x1
#define WG_UE_VARIABLE_OPTIONAL 0x10
#define WG_UE_VARIABLE_PARAMETER 0x80
#define WG_UE_VARIABLE_OUT 0x100
#define WG_UE_VARIABLE_RETURNED 0x400
#define WG_UE_VARIABLE_CONFIG 0x4000
#define WG_UE_VARIABLE_LOCALISED 0x8000

typedef enum
{
  WG_UE_SCRIPT_NONE,
  WG_UE_SCRIPT_VARIABLE,
  WG_UE_SCRIPT_CONSTANT,
  WG_UE_SCRIPT_ENUM,
  /* These have members and code. */
  WG_UE_SCRIPT_STRUCT,
  WG_UE_SCRIPT_FUNCTION,
  WG_UE_SCRIPT_STATE,
  WG_UE_SCRIPT_CLASS,
} WgUeScriptKind;

typedef struct
{
  WgUeScriptKind kind;
  int super;     /* references, as are `text`, `first_member` and `targets` */
  int next;      /* the next member of the same owner */
  guint32 flags; /* of a variable, a function or a class */

  char *literal;    /* of a constant */
  GPtrArray *names; /* of an enum */

  /* A variable */
  WgUeType type;
  int n_elements;
  const char *category;
  int targets[2]; /* its enum, class, struct or element; then the base of a variable for classes */

  /* What has members and code */
  int text;
  int first_member;
  int line;
  GArray *mentions;   /* WgUeMention, of its code */
  GError *code_error; /* why nothing after the code was read, or NULL */
} WgUeScript;

typedef struct
{
  WgLocation characters; /* without the NUL; empty if the text was taken out */
  WgEncoding encoding;
} WgUeTextBuffer;

WgUeScriptKind wg_ue_entry_get_script_kind (const WgUePackage *package, const WgUeEntry *entry);
/* `entry` must have a kind. A class's own defaults are appended to `defaults`. */
WgUeScript *wg_ue_read_script (WgReader *reader,
                               const WgUePackage *package,
                               const WgUeEntry *entry,
                               GArray *defaults);
void wg_ue_script_free (WgUeScript *script);

void wg_ue_read_text_buffer (WgReader *reader, const WgUePackage *package, WgUeTextBuffer *buffer);
