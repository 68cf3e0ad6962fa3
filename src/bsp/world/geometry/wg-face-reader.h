/* Reads the faces of one family of maps. A reader owns the lumps that it has loaded, and never
 * changes once it is made, so any thread may use it. */
#pragma once

#include "bsp/world/geometry/wg-map-face.h"
#include "bsp/world/geometry/wg-record-array.h"

#define WG_READER_LUMPS 10

/* A material as the map names it. */
typedef struct
{
  char *name; /* NULL if the map has lost it */
  int width;  /* both are 0 where only its image can tell */
  int height;
  int record; /* in the lump that lists the materials, or WG_NO_RECORD */
} WgMapMaterial;

/* What is wrong with a face. */
typedef enum
{
  WG_FAULT_NONE,
  WG_FAULT_INDEX,
  WG_FAULT_POSITION,
  WG_FAULT_DISPLACEMENT,
  WG_FAULT_PATCH,
  WG_FAULT_UNKNOWN_VERTICES,
  WG_FAULT_TOO_MANY,
} WgFaceFault;

typedef struct _WgFaceReader WgFaceReader;
struct _WgFaceReader
{
  WgMapEngine engine;
  /* The first is that of the faces, and the second that of their texture infos, if they have any.
   */
  WgRecordArray lumps[WG_READER_LUMPS];
  const WgLump *material_lump; /* may be NULL */
  GArray *materials;           /* WgMapMaterial; the last is for the faces that name none */
  GArray *info_materials;      /* in Quake 2, the int material of each texture info */
  /* It is given a drawn, opaque face that names nothing, and an empty shape. */
  WgFaceFault (*read) (const WgFaceReader *reader, gint64 row, WgMapFace *face, WgFaceShape *shape);
};

/* Each fills in a reader that has its engine and an empty list of materials. */
void wg_polygon_faces_load (WgFaceReader *reader, const WgBsp *bsp, WgProblems *problems);
void wg_quake3_faces_load (WgFaceReader *reader, const WgBsp *bsp, WgProblems *problems);
void wg_respawn_faces_load (WgFaceReader *reader, const WgBsp *bsp, WgProblems *problems);

/* Returns `record` if there is such a material, and otherwise the one for faces that name none. */
static inline int
wg_face_reader_find_material (const WgFaceReader *reader, gint64 record)
{
  return record >= 0 && record < reader->materials->len ? record : reader->materials->len - 1;
}

static inline const char *
wg_face_reader_get_name (const WgFaceReader *reader, int material)
{
  return g_array_index (reader->materials, WgMapMaterial, material).name ?: "";
}
