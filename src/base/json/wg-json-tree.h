/* JSON whose values know their bytes and keep their spelling, which json-glib's do not. Every
 * JSON file is read into this tree; json-glib only writes. A value is reference-counted, and never
 * changes once it is shared; so an edited tree shares what it did not touch. */
#pragma once

#include "base/wg-field.h"
#include "base/wg-text-file.h"

typedef enum
{
  WG_JSON_NULL,
  WG_JSON_BOOL,
  WG_JSON_NUMBER,
  WG_JSON_STRING,
  WG_JSON_ARRAY,
  WG_JSON_OBJECT,
} WgJsonKind;

typedef struct _WgJsonValue WgJsonValue;

typedef struct
{
  char *key; /* NULL in an array */
  WgJsonValue *value;
} WgJsonMember;

struct _WgJsonValue
{
  WgJsonKind kind;
  gboolean is_default; /* it stands in for a missing key */
  guint32 offset;      /* in the text that it was read from; the size is 0 if there is none */
  guint32 size;
  char *text;      /* a string's content, or any other scalar as it is written */
  GArray *members; /* WgJsonMember, in an array or object */
};

/* Called for each thing that strict JSON forbids but the reader accepts, which `what` names in a
 * few translated words. `is_skipped` means that the tree leaves that text out. */
typedef void (*WgJsonLeniencyFunc) (WgTextFile *text,
                                    gsize offset,
                                    const char *what,
                                    gboolean is_skipped);

/* Accepts comments, a comma before a closing bracket, capitals in true, false and null, and text
 * after the value. `on_leniency` may be NULL. */
WgJsonValue *wg_json_read (WgTextFile *text, WgJsonLeniencyFunc on_leniency, GError **error);
/* Reads a file of at most `limit` bytes that holds one value and nothing after it. */
WgJsonValue *wg_json_read_file (WgSource *source, gsize limit, GError **error);

/* `text` is for scalars. */
WgJsonValue *wg_json_new (WgJsonKind kind, const char *text);
WgJsonValue *wg_json_new_bool (gboolean value);
WgJsonValue *wg_json_new_int (int value);
WgJsonValue *wg_json_new_real (float value);
WgJsonValue *wg_json_ref (WgJsonValue *value);
void wg_json_unref (WgJsonValue *value);

/* For the maker of `parent`. Takes ownership of `value`. */
void wg_json_append (WgJsonValue *parent, const char *key, WgJsonValue *value);
/* A copy of `object` in which `key` has `value`, which it takes over. */
WgJsonValue *wg_json_with (const WgJsonValue *object, const char *key, WgJsonValue *value);
/* Replaces the reference in `object` by such a copy. */
void wg_json_change (WgJsonValue **object, const char *key, WgJsonValue *value);

/* A copy that has no bytes: for a value that is to go into another text. */
WgJsonValue *wg_json_unplace (const WgJsonValue *value);

guint wg_json_count (const WgJsonValue *parent);
WgJsonMember *wg_json_get_member (const WgJsonValue *parent, guint index);
/* The last with that key in any letter case, or NULL. */
WgJsonValue *wg_json_get (const WgJsonValue *object, const char *key);
/* The text of that member, or NULL if it is missing or is not a string. */
const char *wg_json_find_text (const WgJsonValue *object, const char *key);
/* These take a missing key for zero or for no text. */
const char *wg_json_get_text (const WgJsonValue *object, const char *key);
double wg_json_get_number (const WgJsonValue *object, const char *key);
gboolean wg_json_get_bool (const WgJsonValue *object, const char *key);
gboolean wg_json_equal (const WgJsonValue *a, const WgJsonValue *b);

/* In ASCII. Unless `compact`, it is indented by two spaces. */
char *wg_json_write (const WgJsonValue *value, gboolean compact);
/* Adds a field to `sink` for each member of `parent`. `source`, which may be NULL, has their bytes.
 */
void wg_json_describe (const WgJsonValue *parent, WgSource *source, WgField *sink);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgJsonValue, wg_json_unref)
