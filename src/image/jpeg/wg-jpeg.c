#include "image/jpeg/wg-jpeg.h"

#include "base/wg-reader.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n.h>

/* Each block of 8 × 8 texels takes at least a bit, and this allows for half of that. */
#define MOST_TEXELS_A_BYTE 1024

enum
{
  MARK = 0xFF,
  BASELINE = 0xC0,
  PROGRESSIVE = 0xC2,
  HUFFMAN_TABLES = 0xC4,
  EXTENSION = 0xC8,
  ARITHMETIC_TABLES = 0xCC,
  LAST_FRAME = 0xCF,
  FIRST_RESTART = 0xD0,
  LAST_RESTART = 0xD7,
  START_OF_IMAGE = 0xD8,
  END_OF_IMAGE = 0xD9,
  START_OF_SCAN = 0xDA,
  QUANTISATION_TABLES = 0xDB,
  RESTART_INTERVAL = 0xDD,
  FIRST_APPLICATION = 0xE0,
  LAST_APPLICATION = 0xEF,
  COMMENT = 0xFE,
};

typedef struct
{
  int width;
  int height;
  guint n_components;
  gint64 size_offset; /* 0 until there is a frame */
  guint n_scans;
} Jpeg;

static gboolean
recognise (WgSource *source, const WgFileHead *head)
{
  return wg_file_head_starts_with (head, "\xFF\xD8\xFF");
}

static gboolean
is_frame (guint marker)
{
  return marker >= BASELINE && marker <= LAST_FRAME && marker != HUFFMAN_TABLES &&
         marker != EXTENSION && marker != ARITHMETIC_TABLES;
}

static void
name_segment (WgField *field, guint marker)
{
  static const char *const names[256] = {
    [HUFFMAN_TABLES] = "DHT",   [ARITHMETIC_TABLES] = "DAC", [START_OF_IMAGE] = "SOI",
    [END_OF_IMAGE] = "EOI",     [START_OF_SCAN] = "SOS",     [QUANTISATION_TABLES] = "DQT",
    [RESTART_INTERVAL] = "DRI", [COMMENT] = "COM",
  };

  if (is_frame (marker))
    wg_field_set_name (field, "SOF%u", marker - BASELINE);
  else if (marker >= FIRST_APPLICATION && marker <= LAST_APPLICATION)
    wg_field_set_name (field, "APP%u", marker - FIRST_APPLICATION);
  else if (names[marker] != NULL)
    wg_field_set_name (field, "%s", names[marker]);
  if (marker == BASELINE || marker == PROGRESSIVE)
    wg_field_set_note (field, "%s", marker == BASELINE ? _ ("baseline") : _ ("progressive"));
}

/* Steps over scan data or stray bytes, and stops before the next marker. */
static void
skip_to_marker (WgReader *reader)
{
  guint8 bytes[4096];

  while (wg_reader_ok (reader))
    {
      guint64 start = reader->offset;
      gsize size = CLAMP (wg_reader_get_remaining (reader), 2, sizeof bytes);

      wg_read_bytes (reader, NULL, size, bytes);
      for (gsize i = 0; i + 1 < size; i++)
        if (bytes[i] == MARK && bytes[i + 1] != 0 && bytes[i + 1] != MARK &&
            (bytes[i + 1] < FIRST_RESTART || bytes[i + 1] > LAST_RESTART))
          {
            wg_reader_seek (reader, start + i);
            return;
          }
      wg_reader_seek (reader, start + size - 1);
    }
}

static void
read_frame (WgReader *reader, Jpeg *jpeg)
{
  Jpeg frame = { .n_scans = jpeg->n_scans };

  wg_read_u8 (reader, "Precision");
  frame.size_offset = reader->offset;
  frame.height = wg_read_u16 (reader, "Height");
  frame.width = wg_read_u16 (reader, "Width");
  frame.n_components = wg_read_u8 (reader, "Components");
  if (jpeg->size_offset == 0)
    *jpeg = frame;
}

/* Returns its marker. */
static guint
read_segment (WgReader *reader, Jpeg *jpeg)
{
  WgField *field = wg_reader_begin (reader, "Segment", "struct");
  guint marker = wg_read_u16 (reader, "Marker") & 0xFF;

  wg_field_set_note (wg_reader_last (reader), "0xFF%02X", marker);
  name_segment (field, marker);
  if (marker != START_OF_IMAGE && marker != END_OF_IMAGE)
    {
      guint64 end = reader->offset;

      end += wg_read_u16 (reader, "Length");
      if (is_frame (marker))
        read_frame (reader, jpeg);
      if (end > reader->offset)
        wg_read_span (reader, "Data", end - reader->offset);
    }
  wg_reader_end (reader);
  return marker;
}

/* Unless `whole`, it stops once it knows the size. */
static gboolean
read_jpeg (WgSource *source, gboolean whole, WgField *sink, Jpeg *jpeg, GError **error)
{
  WgLocation bytes = wg_source_get_whole (source);
  g_auto (WgReader) reader;
  guint marker = 0;

  *jpeg = (Jpeg){ 0 };
  wg_reader_init (&reader, &bytes, sink);
  reader.big_endian = TRUE;
  for (int count = 0;
       wg_reader_ok (&reader) && marker != END_OF_IMAGE && (whole || jpeg->size_offset == 0);
       count++)
    {
      guint64 start = reader.offset;

      if (count >= WG_MAX_JPEG_SEGMENTS || jpeg->n_scans > WG_MAX_JPEG_SCANS)
        wg_reader_fail_at (&reader, WG_ERROR_LIMIT, start,
                           _ ("The JPEG has more than the limit of %d segments or %d scans."),
                           WG_MAX_JPEG_SEGMENTS, WG_MAX_JPEG_SCANS);
      skip_to_marker (&reader);
      if (marker == START_OF_SCAN)
        wg_reader_record (&reader, "Scan", "bytes", start);
      marker = read_segment (&reader, jpeg);
      jpeg->n_scans += marker == START_OF_SCAN;
    }
  if (jpeg->size_offset == 0 || (whole && jpeg->n_scans == 0))
    wg_reader_fail (&reader,
                    _ ("The JPEG ends before it has a picture. Copy or download it again."));
  return wg_reader_finish (&reader, error) &&
         wg_image_check_size (jpeg->width, jpeg->height, jpeg->size_offset, error) &&
         wg_picture_check_room (&bytes, (guint64) jpeg->width * jpeg->height / MOST_TEXELS_A_BYTE,
                                jpeg->width, jpeg->height, error);
}

static WgImage *
convert (GdkPixbuf *pixbuf)
{
  WgImage *image =
      wg_image_new_rgba (gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf));
  int step = gdk_pixbuf_get_n_channels (pixbuf);
  WgColour *out = image->colours;

  for (int y = 0; y < image->height; y++)
    {
      const guint8 *in =
          gdk_pixbuf_read_pixels (pixbuf) + (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);

      for (int x = 0; x < image->width; x++, in += step)
        *out++ = WG_RGB (in[0], in[1], in[2]);
    }
  return image;
}

static WgImage *
decode (const WgTexture *texture, int mip, GError **error)
{
  WgLocation whole = wg_source_get_whole (texture->source);
  g_autoptr (GError) cause = NULL;
  Jpeg jpeg;

  /* The library would paint what is missing from a file grey, and say nothing. */
  g_autoptr (GBytes) bytes = read_jpeg (texture->source, TRUE, NULL, &jpeg, error)
                                 ? wg_location_read (&whole, error)
                                 : NULL;
  if (bytes == NULL)
    return NULL;

  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type ("jpeg", &cause);
  GdkPixbuf *pixbuf = loader != NULL && gdk_pixbuf_loader_write_bytes (loader, bytes, &cause) &&
                              gdk_pixbuf_loader_close (loader, &cause)
                          ? gdk_pixbuf_loader_get_pixbuf (loader)
                          : NULL;
  if (pixbuf != NULL && gdk_pixbuf_get_width (pixbuf) == texture->width &&
      gdk_pixbuf_get_height (pixbuf) == texture->height)
    return convert (pixbuf);
  wg_fail (error, WG_ERROR_DAMAGED,
           _ ("The JPEG cannot be decoded (%s). Copy it again, or save it from an image editor."),
           cause != NULL ? cause->message : _ ("its size is not the one in its header"));
  return NULL;
}

static WgTexture *
open_jpeg (WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  Jpeg jpeg;

  if (!read_jpeg (source, sink != NULL, sink, &jpeg, error))
    return NULL;

  WgTexture *texture = wg_texture_new (source, NULL,
                                       jpeg.n_components == 1   ? "I8"
                                       : jpeg.n_components == 4 ? "CMYK8"
                                                                : "RGB8");
  texture->width = jpeg.width;
  texture->height = jpeg.height;
  texture->mips[texture->n_mips++] = (WgMip){ jpeg.width, jpeg.height };
  texture->decode = decode;
  texture->cache_key = g_strdup ("jpeg");
  return texture;
}

const WgPictureFormat wg_jpeg_format = {
  "jpeg", "JPEG", "jpg|jpeg", WG_PICTURE_BY_SIGNATURE, recognise, open_jpeg,
};
