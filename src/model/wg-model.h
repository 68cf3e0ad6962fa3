/* Anything in 3D, whatever its format: parts that show meshes, their materials and lightmaps,
 * markers, and the bytes behind each face. The renderers, the picker and the OBJ writer take this.
 *
 * A model is reference-counted and owns all that is added to it. Its maker fills it in. Once it is
 * shared, only its lightmaps may still arrive, and any thread may read it.
 *
 * What moves is a series of frames. A frame is a model too, and is cheap, because it shares the
 * meshes and images that have not changed. */
#pragma once

#include "base/wg-source.h"
#include "model/wg-material.h"
#include "model/wg-mesh.h"

/* The time of a frame is counted in these. */
#define WG_TICKS_PER_SECOND 60

/* A mesh in its place. Several parts may show one mesh, each with its own materials. */
typedef struct
{
  const char *name; /* may be NULL */
  int id;           /* the maker's own number for it, which the picker gives back */
  WgMesh *mesh;     /* NULL stands for a sphere of radius 1, which only facets can draw */
  WgTransform transform;
  guint first_material;
  gboolean is_hidden;
  gboolean has_own_faces; /* the numbers of its mesh's faces are not those of the model's */
} WgPart;

/* A point that has a name and no shape. */
typedef struct
{
  char *label;
  WgVector position;
} WgMarker;

typedef struct _WgModel WgModel;
struct _WgModel
{
  WgAxes axes;
  GArray *parts;     /* WgPart; of two surfaces at one depth, the later is seen and picked */
  GArray *materials; /* WgMaterial */
  GArray *markers;   /* WgMarker */
  /* The WgLocation of each face's record, by its number. The maker keeps their sources alive. It
   * is empty if the faces have no records. */
  GArray *records;

  /* A sky that is a place in the model is seen from the origin of this, and turned by its axes. */
  gboolean has_sky;
  WgTransform sky;

  /* For a frame: its time, and whatever else its maker knows of that time. */
  guint tick;
  gpointer data;
  GDestroyNotify free_data;

  /*< private >*/
  WgModel *still;
  GPtrArray *lightmaps;
};

WgModel *wg_model_new (WgAxes axes);
/* Returns a frame of `still`, with its records and lightmaps, copies of its parts and markers, and
 * no materials yet. */
WgModel *wg_model_new_frame (WgModel *still, guint tick);
/* Returns a copy whose parts and sky may be changed. It shares all else with `model`. */
WgModel *wg_model_copy (WgModel *model);
WgModel *wg_model_ref (WgModel *model);
void wg_model_unref (WgModel *model);

/* Each of these copies what it is given. */
void wg_model_add_material (WgModel *model, const WgMaterial *material);
void wg_model_add_part (WgModel *model, const WgPart *part);
void wg_model_add_marker (WgModel *model, const char *label, WgVector position);

/* Takes ownership of `lightmaps`, which are RGBA images in which 128 is full light. It may be
 * called once, from any thread, and serves the model's frames too. */
void wg_model_set_lightmaps (WgModel *model, GPtrArray *lightmaps);
/* Borrowed. It is NULL until they are set, and the model is drawn unlit meanwhile. */
const GPtrArray *wg_model_get_lightmaps (const WgModel *model);

/* `index` counts from the part's first material. The result is borrowed. */
const WgMaterial *wg_model_get_material (const WgModel *model, const WgPart *part, guint index);
/* Returns the material of one of the part's triangles. It is borrowed. */
const WgMaterial *wg_model_find_material (const WgModel *model, const WgPart *part, guint triangle);
/* Returns the box round all its parts, hidden or not. */
WgBox wg_model_get_bounds (const WgModel *model);
/* Returns the face whose record holds that byte, or WG_NO_FACE. */
int wg_model_find_face (const WgModel *model, const WgLocation *byte);

/* Gets the corners of the part's own box, numbered as by wg_box_get_corner (), in the model's
 * space. Returns FALSE if its mesh has no vertices. */
gboolean wg_part_get_corners (const WgPart *part, WgVector corners[8]);
/* Widens `box` to hold those corners. */
void wg_part_enclose (const WgPart *part, WgBox *box);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgModel, wg_model_unref)
