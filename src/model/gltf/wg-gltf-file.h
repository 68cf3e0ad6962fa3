/* A binary glTF file in the making: its lists of JSON objects and the one buffer that they refer
 * to. Only the files of this folder use it. Everything that is passed in is copied. */
#pragma once

#include "model/wg-quaternion.h"
#include "model/wg-space.h"

#include <gio/gio.h>

typedef enum
{
  WG_GLTF_NODES,
  WG_GLTF_MESHES,
  WG_GLTF_SKINS,
  WG_GLTF_ANIMATIONS,
  WG_GLTF_MATERIALS,
  WG_GLTF_TEXTURES,
  WG_GLTF_IMAGES,
  WG_GLTF_SAMPLERS,
  WG_GLTF_ACCESSORS,
  WG_GLTF_BUFFER_VIEWS,
  WG_GLTF_N_LISTS,
} WgGltfList;

/* These are the format's own numbers. */
typedef enum
{
  WG_GLTF_U16 = 5123,
  WG_GLTF_U32 = 5125,
  WG_GLTF_FLOAT = 5126,
} WgGltfComponent;

typedef enum
{
  WG_GLTF_OTHER_DATA = 0,
  WG_GLTF_VERTICES = 34962,
  WG_GLTF_INDICES = 34963,
} WgGltfTarget;

typedef struct
{
  WgGltfComponent component;
  int width; /* 1 to 4 components an element, or 16 for a matrix */
  WgGltfTarget target;
  gboolean has_bounds; /* for floats only */
} WgGltfLayout;

typedef struct
{
  WgAxes axes; /* of the model */
  GCancellable *cancellable;
  GString *lists[WG_GLTF_N_LISTS];
  int counts[WG_GLTF_N_LISTS];
  GString *roots; /* the scene's nodes */
  GByteArray *buffer;
  gboolean is_too_large;
} WgGltfFile;

/* `cancellable` is borrowed, and may be NULL. */
WgGltfFile *wg_gltf_file_new (WgAxes axes, GCancellable *cancellable);
void wg_gltf_file_free (WgGltfFile *file);
/* Returns whether it is too large or cancelled, so that there is no point in adding more. */
gboolean wg_gltf_file_has_failed (WgGltfFile *file);
GBytes *wg_gltf_file_finish (WgGltfFile *file, GError **error);

/* Each of these returns the number of what it adds. `format` gives the object's members. */
int wg_gltf_add (WgGltfFile *file, WgGltfList list, const char *format, ...) G_GNUC_PRINTF (3, 4);
int wg_gltf_add_view (WgGltfFile *file, const void *data, gsize size, WgGltfTarget target);
int wg_gltf_add_accessor (WgGltfFile *file, WgGltfLayout layout, const void *data, gsize count);
/* `members` may be NULL, and otherwise starts with a comma. */
int wg_gltf_add_node (WgGltfFile *file,
                      const char *name,
                      const WgTransform *transform,
                      const char *members);

/* Appends to a list of JSON values, after a comma unless it is the first. */
void wg_gltf_append (GString *list, const char *format, ...) G_GNUC_PRINTF (2, 3);
void wg_gltf_append_floats (GString *json, const float *numbers, int count);
/* Returns a JSON string, which the caller owns. `text` may be NULL. */
char *wg_gltf_quote (const char *text);

/* These go from the model's axes to glTF's, which are right-handed with Y up. A number that a float
 * cannot hold becomes 0. */
float wg_gltf_convert_number (double number);
void wg_gltf_convert_vector (const WgGltfFile *file, WgVector vector, float result[3]);
void wg_gltf_convert_rotation (const WgGltfFile *file, WgQuaternion rotation, float result[4]);
/* Returns the direction of the model that one of glTF's axes stands for. */
WgVector wg_gltf_get_axis (const WgGltfFile *file, int axis);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgGltfFile, wg_gltf_file_free)
