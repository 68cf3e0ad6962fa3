/* The keys of a Nova world, with their types and defaults. */
#pragma once

#include "base/json/wg-json-tree.h"

typedef enum
{
  KEY_TEXT,
  KEY_FLAG,
  KEY_WHOLE,
  KEY_REAL,
  KEY_GROUP,
  KEY_LIST, /* of groups */
} WgNovaKeyType;

typedef struct _WgNovaKey WgNovaKey;
struct _WgNovaKey
{
  const char *name; /* NULL ends a table */
  WgNovaKeyType type;
  const char *initial; /* in a vector, its Y */
  const WgNovaKey *keys;
};

extern const WgNovaKey wg_nova_world_keys[], wg_nova_platform_keys[], wg_nova_object_keys[];

/* `value`, an object or NULL, in the form that Nova loads: every one of `keys` in its order and
 * spelling, with a value of its type, and then the keys that Nova does not know. What had to be
 * changed is remarked on in `text`, which may be NULL. */
WgJsonValue *wg_nova_keys_complete (const WgNovaKey *keys, WgJsonValue *value, WgTextFile *text);

/* Reads JSON, and warns of what Nova itself would refuse in it. */
WgJsonValue *wg_nova_json_read (WgTextFile *text, GError **error);
