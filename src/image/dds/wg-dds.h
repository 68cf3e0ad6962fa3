/* A DDS file's header, and where its levels lie. Sizes come from the dimensions alone, because
 * writers leave flags, pitches and header sizes in any state. The struct borrows its source. */
#pragma once

#include "base/wg-field.h"
#include "base/wg-limits.h"
#include "base/wg-problems.h"
#include "files/wg-sniff.h"
#include "image/dds/wg-pixels.h"

#define WG_DDS_HEADER_SIZE 124
#define WG_DDS_PIXEL_FORMAT_SIZE 32

/* These are the header's flags, and then the pixel format's. */
enum
{
  WG_DDS_FLAGS_NEEDED = 0x1007, /* caps, height, width and pixel format */
  WG_DDS_FLAG_PITCH = 0x8,
  WG_DDS_FLAG_MIP_COUNT = 0x20000,
  WG_DDS_FLAG_LINEAR_SIZE = 0x80000,
  WG_DDS_FLAG_DEPTH = 0x800000,

  WG_DDS_PIXELS_HAVE_ALPHA = 0x1,
  WG_DDS_PIXELS_FOUR_CC = 0x4,
  WG_DDS_PIXELS_RGB = 0x40,
};

typedef struct
{
  int width;
  int height;
  guint64 row_bytes;
  WgLocation data;
} WgDdsLevel;

typedef struct
{
  /* As the header has them. */
  guint32 header_size;
  guint32 flags;
  guint32 pixel_format_size;
  guint32 pixel_flags;
  guint32 width;
  guint32 height;
  guint32 mip_count;
  guint32 caps2;
  char four_cc[5];

  const char *format_name; /* "DXT1", "BC7", "RGBA32"; never freed; NULL if not decoded */
  WgPixelFormat pixels;
  int n_declared; /* the levels that should be there */
  int n_levels;   /* those that are, whole; at least 1 */
  WgDdsLevel levels[WG_MAX_MIPS];
} WgDds;

gboolean wg_dds_recognise (const WgFileHead *head);
/* `sink` and `warnings` may be NULL. A cube map, a volume, an array or a format that we do not
 * decode fails with WG_ERROR_UNSUPPORTED, and is named. After that or WG_ERROR_LIMIT, `dds` still
 * has the header's values. */
gboolean wg_dds_read (
    WgDds *dds, WgSource *source, WgField *sink, WgProblems *warnings, GError **error);
/* Counts the levels from this size down to 1 × 1. */
int wg_dds_count_full_chain (int width, int height);
