/* Writes the pictures of the Quake and Source games. Images are borrowed. */
#pragma once

#include "image/wg-image.h"

/* These take an indexed image. The first two need sides that are multiples of 8. */
GBytes *wg_miptex_build (const char *name, const WgImage *image, gboolean with_palette);
GBytes *wg_wal_build (const char *name, const WgImage *image);
/* The image's 256 colours, as palette.lmp has them. */
GBytes *wg_lmp_palette_build (const WgImage *image);
GBytes *wg_lmp_picture_build (const WgImage *image);

/* An indexed image stays so, and any other gets three planes. */
GBytes *wg_pcx_build (const WgImage *image);

typedef enum
{
  WG_TGA_RUNS = 1 << 0,
  WG_TGA_FROM_TOP = 1 << 1,
  WG_TGA_FROM_RIGHT = 1 << 2,
  WG_TGA_ALPHA = 1 << 3,
} WgTgaFlags;

/* An indexed image stays so. */
GBytes *wg_tga_build (const WgImage *image, WgTgaFlags flags);

typedef struct
{
  int minor_version;
  int format;
  int width;
  int height;
  /* For these, 0 stands for 1. More than one face makes a cube map. */
  int n_mips;
  int n_frames;
  int n_faces;
  int n_slices;
} WgVtfPlan;

/* `texels` are all the images as they are stored, from the smallest mip up. */
GBytes *wg_vtf_build (const WgVtfPlan *plan, GBytes *texels);
