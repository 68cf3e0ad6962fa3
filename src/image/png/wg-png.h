/* PNG over zlib: reading the chunks, decoding the picture, and encoding one. Samples are taken as
 * stored: no gamma, profile or background is applied, and 16 bits keep their high byte. */
#pragma once

#include "base/wg-field.h"
#include "base/wg-problems.h"
#include "base/wg-reader.h"
#include "files/wg-sniff.h"
#include "image/wg-image.h"

#define WG_PNG_SIGNATURE "\x89PNG\r\n\x1A\n"

typedef enum
{
  WG_PNG_GREY = 0,
  WG_PNG_RGB = 2,
  WG_PNG_INDEXED = 3,
  WG_PNG_GREY_ALPHA = 4,
  WG_PNG_RGBA = 6,
} WgPngColourType;

/* Why Nova3DVisualiser refuses a file, in the order in which it looks. */
typedef enum
{
  WG_PNG_OK,
  WG_PNG_TOO_SHORT,
  WG_PNG_IS_JPEG,
  WG_PNG_IS_GIF,
  WG_PNG_IS_BMP,
  WG_PNG_IS_WEBP,
  WG_PNG_BAD_SIGNATURE,
  WG_PNG_BAD_CHUNK_LENGTH,
  WG_PNG_TRUNCATED_CHUNK,
  WG_PNG_BAD_SIZE,
  WG_PNG_BAD_DEPTH,
  WG_PNG_BAD_COLOUR_TYPE,
  WG_PNG_INTERLACED,
  WG_PNG_NO_IHDR,
  WG_PNG_NO_IDAT,
  WG_PNG_BAD_ZLIB,
  WG_PNG_SHORT_PIXEL_DATA,
  WG_PNG_BAD_FILTER,
  WG_PNG_UNREADABLE, /* the file is gone, or past a limit of ours */
} WgPngVerdict;

#define WG_PNG_NOVA_SIDE 8192
#define WG_PNG_NOVA_TEXELS 16000000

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
/* Reads and checks every chunk. `sink` and `warnings` may be NULL. */
WgPng *wg_png_read (WgSource *source, WgField *sink, WgProblems *warnings, GError **error);
void wg_png_free (WgPng *png);
const char *wg_png_get_colour_name (const WgPng *png);

/* An indexed PNG gives an indexed image. */
WgImage *wg_png_decode (const WgPng *png, GError **error);

/* This is the same decoder under Nova's policy, which takes only plain 8-bit RGB and RGBA, but
 * looks at no CRC, tRNS or unknown chunk. */
WgImage *wg_png_decode_as_nova (WgSource *source, WgPngVerdict *verdict, GError **error);

/* The next three are for a reader with a policy of its own, such as that one. */
WgPng *wg_png_new (WgSource *source);
/* Reads the fields of IHDR unchecked. Returns FALSE if it names a method that does not exist. */
gboolean wg_png_read_header (WgReader *reader, WgPng *png);
/* If `verdict` is not NULL, the stream is followed to its end, as Nova does. */
WgImage *wg_png_decode_rows (const WgPng *png, WgPngVerdict *verdict, GError **error);

/* An indexed image keeps its palette, with tRNS if that has alpha. Any other becomes RGB, or RGBA
 * if it has alpha. */
GBytes *wg_png_encode (const WgImage *image);
/* Returns one frame's part of an animated PNG that loops; the parts, joined in order, are the file.
 * Every frame must have the first one's size and, if that is indexed, its palette. */
GBytes *wg_png_encode_frame (const WgImage *image, guint index, guint n_frames, double seconds);
/* This is for writers of files with chunks of their own. */
void wg_png_append_chunk (GByteArray *file, const char *type, const void *data, gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgPng, wg_png_free)
