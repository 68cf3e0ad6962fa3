/* Valve's texture format. A file holds one or more images of one size, each with its mips: the
 * frames of an animation, the faces of a cube map, or the slices of a volume. A WgVtf borrows its
 * source. */
#pragma once

#include "image/vtf/wg-vtf-formats.h"
#include "image/wg-picture-format.h"

#define WG_VTF_CUBE_FACES 6

typedef struct
{
  guint minor_version;
  int width;
  int height;
  guint32 flags;
  int format; /* the number of `texels` */
  const WgVtfTexels *texels;
  /* Each is at least 1. An old cube map has a seventh face, which is a sphere map. */
  int n_frames;
  int n_faces;
  int n_slices;
  int n_mips;
  WgLocation levels[WG_MAX_MIPS]; /* each with all its images */
} WgVtf;

/* One image of a file. */
typedef struct
{
  int frame;
  int face;
  int slice;
} WgVtfImage;

extern const WgPictureFormat wg_vtf_format;

/* `sink` may be NULL. */
gboolean wg_vtf_read (WgVtf *vtf, WgSource *source, WgField *sink, GError **error);

int wg_vtf_count_images (const WgVtf *vtf);
/* Images are counted in the order in which they are stored. */
WgVtfImage wg_vtf_get_image (const WgVtf *vtf, int index);
/* Returns a new texture. `name` is NULL if it stands for the whole file. A volume's smaller mips
 * have fewer slices, so there it has the one that covers its own. */
WgTexture *wg_vtf_open_image (const WgVtf *vtf, WgVtfImage image, const char *name);
