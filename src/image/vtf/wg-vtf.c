#include "image/vtf/wg-vtf.h"

#include "base/wg-reader.h"

#include <glib/gi18n.h>

#define MAJOR_VERSION 7
#define LAST_MINOR_VERSION 6
#define CUBE_MAP 0x4000
#define NO_SPHERE_MAP 0xFFFF
#define RESOURCES_START 80
#define RESOURCE_IS_VALUE 0x02

/* The first three bytes of a resource's row. */
enum
{
  TAG_THUMBNAIL = 0x01,
  TAG_SHEET = 0x10,
  TAG_IMAGES = 0x30,
  TAG_COMPRESSION = 'A' | 'X' << 8 | 'C' << 16,
};

/* The offsets that errors blame. */
enum
{
  AT_VERSION = 4,
  AT_WIDTH = 16,
  AT_FRAMES = 24,
  AT_FORMAT = 52,
  AT_MIP_COUNT = 56,
  AT_RESOURCE_COUNT = 68,
};

/* Games give the other bits different meanings. */
static const char *const flag_names[] = {
  "POINTSAMPLE", "TRILINEAR",         "CLAMPS",        "CLAMPT",
  "ANISOTROPIC", "HINT_DXT5",         [7] = "NORMAL",  "NOMIP",
  "NOLOD",       [11] = "PROCEDURAL", "ONEBITALPHA",   "EIGHTBITALPHA",
  "ENVMAP",      "RENDERTARGET",      [25] = "CLAMPU", [27] = "SSBUMP",
};

typedef struct
{
  guint32 size;
  guint first_frame;
  guint64 thumbnail_bytes;
  guint64 thumbnail_offset; /* or 0 */
  guint64 images_offset;
} Header;

static gboolean
recognise (WgSource *source, const WgFileHead *head)
{
  return wg_file_head_starts_with (head, "VTF") &&
         (head->bytes[3] == '\0' || head->bytes[3] == 'X');
}

static const WgVtfTexels *
read_format (WgReader *reader, const char *name, int *number)
{
  const WgVtfTexels *texels = wg_vtf_texels_find (*number = wg_read_i32 (reader, name));

  if (texels != NULL)
    wg_field_set_note (wg_reader_last (reader), "%s", wg_vtf_texels_get_name (texels));
  return texels;
}

static void
read_version (WgReader *reader, WgVtf *vtf)
{
  g_autofree char *magic = wg_read_chars (reader, "Magic", 4);

  if (g_str_equal (magic, "VTFX"))
    wg_reader_fail_at (reader, WG_ERROR_UNSUPPORTED, 0,
                       _ ("This VTF is in a console format, which Waterglass does not read. "
                          "Convert it to the PC format first."));

  guint major = wg_read_u32 (reader, "MajorVersion");
  vtf->minor_version = wg_read_u32 (reader, "MinorVersion");
  if (major != MAJOR_VERSION || vtf->minor_version > LAST_MINOR_VERSION)
    wg_reader_fail_at (reader, WG_ERROR_UNSUPPORTED, AT_VERSION,
                       _ ("This VTF has version %u.%u, and Waterglass reads 7.0 to 7.6. Save it "
                          "again in one of those."),
                       major, vtf->minor_version);
}

static void
read_header (WgReader *reader, WgVtf *vtf, Header *header)
{
  int thumbnail_format;

  read_version (reader, vtf);
  header->size = wg_read_u32 (reader, "HeaderSize");
  vtf->width = wg_read_u16 (reader, "Width");
  vtf->height = wg_read_u16 (reader, "Height");
  vtf->flags = wg_read_named_flags (reader, "Flags", flag_names, G_N_ELEMENTS (flag_names));
  vtf->n_frames = wg_read_u16 (reader, "Frames") ?: 1;
  header->first_frame = wg_read_u16 (reader, "FirstFrame");
  wg_read_span (reader, "Padding", 4);
  wg_reader_begin (reader, "Reflectivity", "vec3");
  wg_read_f32 (reader, "Red");
  wg_read_f32 (reader, "Green");
  wg_read_f32 (reader, "Blue");
  wg_reader_end (reader);
  wg_read_span (reader, "Padding", 4);
  wg_read_f32 (reader, "BumpScale");
  vtf->texels = read_format (reader, "Format", &vtf->format);
  vtf->n_mips = wg_read_u8 (reader, "MipCount") ?: 1;

  const WgVtfTexels *thumbnail = read_format (reader, "ThumbnailFormat", &thumbnail_format);
  int width = wg_read_u8 (reader, "ThumbnailWidth"),
      height = wg_read_u8 (reader, "ThumbnailHeight");
  header->thumbnail_bytes =
      thumbnail != NULL ? wg_vtf_texels_count_bytes (thumbnail, width, height) : 0;
  vtf->n_slices = vtf->minor_version >= 2 ? wg_read_u16 (reader, "Depth") ?: 1 : 1;
}

/* The resource is a length and then a level, which is 0 if the images are stored after all. */
static gboolean
is_compressed (WgSource *source, guint32 row, guint32 value)
{
  gint16 level = (gint16) value;

  if ((row >> 24 & RESOURCE_IS_VALUE) == 0)
    wg_source_read (source, (guint64) value + 4, sizeof level, &level, NULL);
  return level != 0;
}

static void
read_resource (WgReader *reader, Header *header)
{
  guint64 start = reader->offset;
  WgField *field = wg_reader_begin (reader, "Resource", "struct");
  guint32 row = wg_read_flags (reader, "Tag"), tag = row & 0xFFFFFF;
  guint32 value = wg_read_u32 (reader, (row >> 24 & RESOURCE_IS_VALUE) != 0 ? "Value" : "Offset");
  char letters[] = { (char) tag, (char) (tag >> 8), (char) (tag >> 16), '\0' };

  wg_reader_end (reader);
  if (tag == TAG_IMAGES || tag == TAG_THUMBNAIL || tag == TAG_SHEET)
    wg_field_set_name (field, tag == TAG_IMAGES  ? "Images"
                              : tag == TAG_SHEET ? "Sheet"
                                                 : "Thumbnail");
  else if (g_ascii_isalnum (letters[0]) && g_ascii_isalnum (letters[1]) &&
           g_ascii_isalnum (letters[2]))
    wg_field_set_name (field, "%s", letters);
  if (tag == TAG_IMAGES)
    header->images_offset = value;
  else if (tag == TAG_THUMBNAIL)
    header->thumbnail_offset = value;
  else if (tag == TAG_COMPRESSION && is_compressed (reader->source, row, value))
    wg_reader_fail_at (reader, WG_ERROR_UNSUPPORTED, start,
                       _ ("This VTF has Strata’s compression, which Waterglass does not read. Save "
                          "it again without compression."));
}

static void
read_resources (WgReader *reader, Header *header)
{
  wg_read_span (reader, "Padding", AT_RESOURCE_COUNT - MIN (reader->offset, AT_RESOURCE_COUNT));
  guint32 count = wg_read_u32 (reader, "ResourceCount");
  wg_reader_check_count (reader, "ResourceCount", count, 8, WG_MAX_VTF_RESOURCES);
  wg_read_span (reader, "Padding", RESOURCES_START - AT_RESOURCE_COUNT - 4);
  wg_reader_begin (reader, "Resources", "array");
  for (guint i = 0; i < count && wg_reader_ok (reader); i++)
    read_resource (reader, header);
  wg_reader_end (reader);
}

static int
shrink (int side, int mip)
{
  return MAX (1, side >> mip);
}

static guint64
count_image_bytes (const WgVtf *vtf, int mip)
{
  return wg_vtf_texels_count_bytes (vtf->texels, shrink (vtf->width, mip),
                                    shrink (vtf->height, mip));
}

static guint64
count_level_bytes (const WgVtf *vtf, int mip)
{
  return count_image_bytes (vtf, mip) * vtf->n_frames * vtf->n_faces * shrink (vtf->n_slices, mip);
}

/* Writers disagree on when a cube has its sphere map, so it is believed only if it is there. */
static void
count_faces (WgVtf *vtf, const Header *header, guint64 room)
{
  guint64 needed = 0;

  if ((vtf->flags & CUBE_MAP) == 0)
    return;
  vtf->n_faces = WG_VTF_CUBE_FACES + 1;
  for (int mip = 0; mip < vtf->n_mips; mip++)
    needed += count_level_bytes (vtf, mip);
  if (vtf->minor_version == 0 || vtf->minor_version >= 5 || header->first_frame == NO_SPHERE_MAP ||
      needed > room)
    vtf->n_faces = WG_VTF_CUBE_FACES;
}

static void
check_header (WgReader *reader, const WgVtf *vtf, const Header *header)
{
  gint64 n_images = (gint64) vtf->n_frames * vtf->n_slices *
                    ((vtf->flags & CUBE_MAP) != 0 ? WG_VTF_CUBE_FACES : 1);

  if (vtf->texels == NULL)
    wg_reader_fail_at (reader, WG_ERROR_UNSUPPORTED, AT_FORMAT,
                       _ ("This VTF’s texels are in format %d, which Waterglass does not decode. "
                          "Save it again in DXT1 or DXT5."),
                       vtf->format);
  if (vtf->n_mips > WG_MAX_MIPS)
    wg_reader_fail_at (
        reader, WG_ERROR_DAMAGED, AT_MIP_COUNT,
        _ ("No picture has %d mips. The file is damaged: copy or download it again."), vtf->n_mips);
  if (n_images > WG_MAX_VTF_IMAGES)
    wg_reader_fail_at (reader, WG_ERROR_LIMIT, AT_FRAMES,
                       _ ("The VTF has more frames, faces and slices than the limit of %d."),
                       WG_MAX_VTF_IMAGES);
  if (header->images_offset < reader->offset)
    wg_reader_fail (reader, _ ("The header does not say where the texels are. The file is damaged: "
                               "copy or download it again."));
}

gboolean
wg_vtf_read (WgVtf *vtf, WgSource *source, WgField *sink, GError **error)
{
  g_return_val_if_fail (vtf != NULL && source != NULL, FALSE);

  WgLocation whole = wg_source_get_whole (source);
  g_auto (WgReader) reader;
  Header header = { 0 };

  *vtf = (WgVtf){ .n_faces = 1 };
  wg_reader_init (&reader, &whole, sink);
  wg_reader_begin (&reader, "Header", "struct");
  read_header (&reader, vtf, &header);
  if (vtf->minor_version >= 3)
    read_resources (&reader, &header);
  else
    {
      header.thumbnail_offset = header.size;
      header.images_offset = header.size + header.thumbnail_bytes;
    }
  if (header.size > reader.offset && header.size <= header.images_offset)
    wg_read_span (&reader, "Padding", header.size - reader.offset);
  wg_reader_end (&reader);
  check_header (&reader, vtf, &header);
  if (!wg_reader_finish (&reader, error) ||
      !wg_image_check_size (vtf->width, vtf->height, AT_WIDTH, error))
    return FALSE;

  if (header.thumbnail_offset >= reader.offset && header.thumbnail_bytes > 0 &&
      header.thumbnail_offset + header.thumbnail_bytes <= whole.size)
    {
      wg_reader_seek (&reader, header.thumbnail_offset);
      wg_read_span (&reader, "Thumbnail", header.thumbnail_bytes);
    }
  wg_reader_seek (&reader, header.images_offset);
  count_faces (vtf, &header, wg_reader_get_remaining (&reader));
  for (int mip = vtf->n_mips - 1; mip >= 0; mip--)
    {
      char name[16];

      g_snprintf (name, sizeof name, "Mip%d", mip);
      vtf->levels[mip] = wg_read_span (&reader, name, count_level_bytes (vtf, mip));
      wg_field_set_note (wg_reader_last (&reader), "%d × %d", shrink (vtf->width, mip),
                         shrink (vtf->height, mip));
    }
  return wg_reader_finish (&reader, error);
}

int
wg_vtf_count_images (const WgVtf *vtf)
{
  g_return_val_if_fail (vtf != NULL, 0);

  return vtf->n_frames * vtf->n_faces * vtf->n_slices;
}

WgVtfImage
wg_vtf_get_image (const WgVtf *vtf, int index)
{
  g_return_val_if_fail (vtf != NULL, (WgVtfImage){ 0 });

  return (WgVtfImage){ index / vtf->n_slices / vtf->n_faces, index / vtf->n_slices % vtf->n_faces,
                       index % vtf->n_slices };
}

WgTexture *
wg_vtf_open_image (const WgVtf *vtf, WgVtfImage image, const char *name)
{
  g_return_val_if_fail (vtf != NULL && image.frame < vtf->n_frames && image.face < vtf->n_faces &&
                            image.slice < vtf->n_slices,
                        NULL);

  WgTexture *texture = wg_vtf_texels_new_texture (vtf->texels, vtf->levels[0].source, name);

  texture->width = vtf->width;
  texture->height = vtf->height;
  for (int mip = 0; mip < vtf->n_mips; mip++)
    {
      int n_slices = shrink (vtf->n_slices, mip);
      guint64 size = count_image_bytes (vtf, mip);
      int index = (image.frame * vtf->n_faces + image.face) * n_slices +
                  MIN (image.slice >> mip, n_slices - 1);

      wg_vtf_texels_add_mip (
          vtf->texels, texture, shrink (vtf->width, mip), shrink (vtf->height, mip),
          &(WgLocation){ texture->source, vtf->levels[mip].offset + index * size, size });
    }
  return texture;
}

static WgTexture *
open_vtf (WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  WgVtf vtf;

  return wg_vtf_read (&vtf, source, sink, error) ? wg_vtf_open_image (&vtf, (WgVtfImage){ 0 }, NULL)
                                                 : NULL;
}

const WgPictureFormat wg_vtf_format = { "vtf",     "VTF",   "vtf", WG_PICTURE_BY_SIGNATURE,
                                        recognise, open_vtf };
