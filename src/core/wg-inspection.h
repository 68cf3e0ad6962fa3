/* Everything there is to show of one node, read in one go so that it can be done on a worker. The
 * node fills it in; afterwards it never changes. It keeps alive every source that it mentions. */
#pragma once

#include "base/wg-field.h"
#include "bsp/wg-map-content.h"
#include "image/wg-picture.h"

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
  WgField *fields;    /* NULL unless asked for */
  WgPicture *picture; /* NULL unless asked for, and there is one */
  GArray *facts;      /* WgFact, for the summary card */
  WgLocation bytes;   /* the node's own; no source if it has none */
  GArray *places;     /* WgPlace: those bytes, other forms or copies of them, its row in a table */
  WgProblems *problems;
  char *remark;      /* something to know about the picture that is no fault */
  gboolean is_level; /* a map, its Level, or its world */
  gboolean is_procedural;
  gboolean is_animated; /* it has an AnimNext */
  gboolean is_scene;    /* a world or a mesh that could be read, or an object of one */
  WgMapContent map;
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

/* Whether it is of something in a map that has bytes of its own to be read in other ways. */
gboolean wg_inspection_has_map_bytes (const WgInspection *inspection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgInspection, wg_inspection_unref)
