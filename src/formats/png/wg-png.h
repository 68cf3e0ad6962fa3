/* PNG over zlib: reading the chunks, decoding the picture, and encoding one. Samples are taken as
 * stored: no gamma, profile or background is applied, and 16 bits keep their high byte. */
#pragma once

#include "base/wg-field.h"
#include "base/wg-image.h"
#include "base/wg-problems.h"
#include "formats/wg-sniff.h"

#define WG_PNG_SIGNATURE "\x89PNG\r\n\x1A\n"

typedef enum
{
  WG_PNG_GREY = 0,
  WG_PNG_RGB = 2,
  WG_PNG_INDEXED = 3,
  WG_PNG_GREY_ALPHA = 4,
  WG_PNG_RGBA = 6,
} WgPngColourType;

typedef struct
{
  WgSource *source; /* a reference */
  int width;
  int height;
  int depth;
  WgPngColourType colour_type;
  gboolean interlaced;
  int n_colours;
  WgColour palette[WG_PALETTE_SIZE]; /* with the alpha of tRNS */
  WgLocation palette_data;
  gboolean has_transparency; /* there is a tRNS chunk */
  guint16 key[3];            /* its transparent colour, where there is no palette */
  GArray *data;              /* a WgLocation for each IDAT */
} WgPng;

/* Also takes a PNG whose signature is damaged, so that the error can say how. */
gboolean wg_png_recognise (const WgFileHead *head);
/* Reads and checks every chunk. SINK and WARNINGS may be NULL. */
WgPng *wg_png_read (WgSource *source, WgField *sink, WgProblems *warnings, GError **error);
void wg_png_free (WgPng *png);
const char *wg_png_get_colour_name (const WgPng *png);

/* An indexed PNG gives an indexed image. */
WgImage *wg_png_decode (const WgPng *png, GError **error);

/* An indexed image keeps its palette, with tRNS if that has alpha. Any other becomes RGB, or RGBA
 * if it has alpha. */
GBytes *wg_png_encode (const WgImage *image);
/* One frame's part of an animated PNG that loops; the parts, joined in order, are the file. Every
 * frame must have the first one's size and, if that is indexed, its palette. */
GBytes *wg_png_encode_frame (const WgImage *image, guint index, guint n_frames, double seconds);
/* For writers of files with chunks of their own. */
void wg_png_append_chunk (GByteArray *file, const char *type, const void *data, gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgPng, wg_png_free)
