/* The field sink: a tree of named values, each with the bytes that it came from. A parser fills it
 * through WgReader. A field owns its children, its strings and a reference on its source.
 * Every setter accepts a NULL field and does nothing, which is how parsing without a sink works. */
#pragma once

#include "base/wg-source.h"

typedef enum
{
  WG_VALUE_NONE,
  WG_VALUE_INT,
  WG_VALUE_UINT,
  WG_VALUE_FLOAT,
  WG_VALUE_BOOL,
  WG_VALUE_TEXT,
} WgValueKind;

typedef enum
{
  WG_FIELD_STORED,
  WG_FIELD_DEFAULT, /* not in the file: the value comes from the class */
  WG_FIELD_UNKNOWN, /* bytes not understood */
  WG_FIELD_FAILED,  /* where reading stopped */
} WgFieldState;

typedef struct
{
  WgValueKind kind;
  union
  {
    gint64 integer; /* also a bool */
    guint64 natural;
    float real;
    char *text;
  };
} WgValue;

typedef struct _WgField WgField;
struct _WgField
{
  char *name;
  const char *type; /* a static string */
  WgValue value;
  char *note; /* what the value means: an enum's name, flags in hex */
  gint link;  /* what it refers to, in the numbering of its format; 0 for nothing */
  WgFieldState state;
  WgLocation location;
  WgField *parent;
  GPtrArray *children; /* NULL in a leaf */
};

WgField *wg_field_new_root (void);
void wg_field_free (WgField *field);

/* Returns the new last child of `parent`. `location` may be NULL. */
WgField *wg_field_add (WgField *parent,
                       const char *name,
                       const char *type,
                       const WgLocation *location);
void wg_field_set_name (WgField *field, const char *format, ...) G_GNUC_PRINTF (2, 3);
void wg_field_set_note (WgField *field, const char *format, ...) G_GNUC_PRINTF (2, 3);
void wg_field_set_text (WgField *field, const char *format, ...) G_GNUC_PRINTF (2, 3);
void wg_field_set_int (WgField *field, gint64 value);
void wg_field_set_uint (WgField *field, guint64 value);
void wg_field_set_float (WgField *field, float value);
void wg_field_set_bool (WgField *field, gboolean value);
/* Takes over value, note and link, so that a group can stand for its main child. */
void wg_field_copy_value (WgField *field, const WgField *from);

/* Adds a "not understood" child to `root` for each run of `location` that no child covers. */
void wg_field_fill_gaps (WgField *root, const WgLocation *location);

guint wg_field_count_children (const WgField *field);
WgField *wg_field_get_child (const WgField *field, guint index);
WgField *wg_field_find_child (const WgField *field, const char *name);
/* The innermost field that holds a byte, stopping above fields that are only bits of it. */
WgField *wg_field_find_at (const WgField *root, const WgSource *source, guint64 offset);

/* The value and its note as one line, safe to show. */
char *wg_field_format_value (const WgField *field);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgField, wg_field_free)
