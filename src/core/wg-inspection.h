/* Everything there is to show of one node, read in one go so that it can be done on a worker. The
 * node fills it in, and afterwards it never changes. It is counted, and keeps alive every source
 * that it mentions.
 *
 * What a node can give beyond fields and facts is its capabilities: a picture, a table, a level and
 * so on. Views and exporters ask for those by type, and so need not know the node's format. */
#pragma once

#include "base/wg-field.h"
#include "base/wg-problems.h"

typedef enum
{
  WG_INSPECT_FIELDS = 1 << 0,
  WG_INSPECT_PIXELS = 1 << 1,
  WG_INSPECT_ALL = WG_INSPECT_FIELDS | WG_INSPECT_PIXELS,
} WgInspectFlags;

typedef struct
{
  char *label;
  char *text;
} WgFact;

typedef struct
{
  char *label;
  WgLocation location;
} WgPlace;

typedef struct
{
  WgField *fields;  /* NULL unless asked for */
  GArray *facts;    /* WgFact, for the summary card */
  WgLocation bytes; /* the node's own; no source if it has none */
  GArray *places;   /* WgPlace: those bytes, other forms or copies of them, its row in a table */
  WgSource *origin; /* a file that says where the bytes are, if no place is in it; may be NULL */
  WgProblems *problems;
  char *remark; /* something to know about the picture that is no fault */

  /*< private >*/
  GData *capabilities;
} WgInspection;

WgInspection *wg_inspection_new (WgInspectFlags flags);
WgInspection *wg_inspection_ref (WgInspection *inspection);
void wg_inspection_unref (WgInspection *inspection);

void wg_inspection_add_fact (WgInspection *inspection, const char *label, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void wg_inspection_add_place (WgInspection *inspection,
                              const char *label,
                              const WgLocation *location);
/* Adds a place that is the node's own bytes. */
void wg_inspection_set_bytes (WgInspection *inspection,
                              const char *label,
                              const WgLocation *location);

/* Defines a capability as two functions. wg_inspection_set_NAME () takes ownership of a `Type`,
 * which `free_func` frees unless that is NULL. wg_inspection_get_NAME () lends it, or gives NULL.
 */
#define WG_DEFINE_CAPABILITY(Type, name, free_func)                                                \
  static inline void wg_inspection_set_##name (WgInspection *inspection, typeof (Type) *value)     \
  {                                                                                                \
    g_datalist_set_data_full (&inspection->capabilities, #name, (gpointer) value,                  \
                              value != NULL ? (GDestroyNotify) (free_func) : NULL);                \
  }                                                                                                \
  static inline typeof (Type) *wg_inspection_get_##name (const WgInspection *inspection)           \
  {                                                                                                \
    return g_datalist_get_data ((GData **) &inspection->capabilities, #name);                      \
  }

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgInspection, wg_inspection_unref)
