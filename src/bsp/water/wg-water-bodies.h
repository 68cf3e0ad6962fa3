/* The water bodies of an Apex Legends map: the records of four lumps, put together as tiles and
 * matched to their entities. Whatever is odd about a body is in its warnings, and the rest of it
 * is still there. A WgWaterMap is counted, owns its bodies, and never changes once it is loaded. */
#pragma once

#include "base/table/wg-table.h"
#include "bsp/entities/wg-entities.h"
#include "bsp/format/wg-bsp.h"
#include "model/wg-mesh.h"

enum
{
  WG_WATER_BODIES = 44,
  WG_WATER_CENTERS,
  WG_WATER_VERTICES,
  WG_WATER_INDICES,
  WG_WATER_WAVES,
};

#define WG_WAVE_SIDE 1024
#define WG_WATER_WHITE WG_RGB (255, 255, 255)
#define WG_WATER_BLUE WG_RGB (0, 0, 255)

typedef struct
{
  float origin[3];
  float height;
  float mins[3];
  float maxs[3];
  guint32 first_center;
  guint32 num_centers;
  guint32 first_vertex;
  guint32 first_index;
  guint32 num_vertices;
  guint32 num_indices;
  guint64 targetname_hash;
  float uv_scale;
  float node_size;
} WgWaterRecord;

/* A vertex or a centre. */
typedef struct
{
  float position[3];
  float uv[2];
  WgColour colour;
} WgWaterPoint;

/* All numbers below count from the body's first record of their kind. */
typedef struct
{
  guint first_index;
  guint vertices[3];
  int tile; /* or -1 */
} WgWaterTriangle;

/* There is one for each centre, in their order. */
typedef struct
{
  WgWaterPoint centre;
  guint n_triangles;
  guint triangles[2];
  guint n_vertices;
  guint vertices[6]; /* four, in a square */
  char look;         /* W white, B blue, ? anything else */
  float uv_min[2];
  float uv_max[2];
} WgWaterTile;

typedef struct
{
  guint index;
  WgWaterRecord record;
  const WgEntity *entity;  /* the one that the hash names, or the one in the same position */
  gboolean is_by_position; /* and so a guess */
  const WgEntity *nearest; /* without either, a guess by origin */
  const char *targetname;  /* these two are of `entity`, never of `nearest` */
  const char *material;
  GArray *vertices;  /* WgWaterPoint */
  GArray *triangles; /* WgWaterTriangle; those that cannot be drawn are left out */
  GArray *tiles;     /* WgWaterTile */
  int columns;       /* both 0 where bounds and node size make no grid */
  int rows;
  double area;
  GPtrArray *warnings;

  /*< private >*/
  WgMesh *mesh; /* made when a model first needs it */
} WgWaterBody;

typedef struct
{
  WgBsp *bsp;
  WgEntities *entities;
  WgTable *tables[4]; /* of the lumps, from WG_WATER_BODIES on; NULL for one that is not there */
  guint n_bodies;
  WgWaterBody *bodies;
  WgImage *waves; /* made opaque; NULL if the map has none */
  WgLocation wave_data;
} WgWaterMap;

/* A tile, or with tile -1 a body. */
typedef struct
{
  int body;
  int tile;
} WgWaterPlace;

void wg_water_record_read (WgWaterRecord *record, WgCursor *cursor);

WgWaterMap *wg_water_map_ref (WgWaterMap *water);
void wg_water_map_unref (WgWaterMap *water);

/* Returns the bytes of a record of one of the four lumps. They have no source if there is none. */
WgLocation wg_water_map_locate (const WgWaterMap *water, int lump, guint64 record);
/* Goes the other way, from a byte of a record to its tile or body. */
gboolean wg_water_map_find (const WgWaterMap *water, const WgLocation *byte, WgWaterPlace *place);
const WgWaterTile *wg_water_map_get_tile (const WgWaterMap *water, WgWaterPlace place);
/* Returns whether `position` lies on the body's grid, and if so in which cell. */
gboolean wg_water_body_find_cell (const WgWaterBody *body,
                                  const float *position,
                                  int *column,
                                  int *row);
/* Returns one string a row, highest y first: each tile's look, or a dot. */
GStrv wg_water_body_draw (const WgWaterBody *body);
/* Returns its targetname, or its number and what is guessed. The text is safe to show. */
char *wg_water_body_dup_label (const WgWaterMap *water, const WgWaterBody *body);

/* This is for the loader and its checks. */
void wg_water_body_warn (WgWaterBody *body, const char *format, ...) G_GNUC_PRINTF (2, 3);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgWaterMap, wg_water_map_unref)
