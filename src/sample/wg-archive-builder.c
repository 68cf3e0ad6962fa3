#include "sample/wg-archive-builder.h"

#include "files/codecs/wg-lzham.h"
#include "sample/wg-bytes.h"
#include "sample/wg-lzham-builder.h"
#include "unreal/archives/wg-umod.h"

#include <lzma.h>
#define ZLIB_CONST
#include <zlib.h>

static guint32
get_crc (GBytes *data)
{
  return crc32 (0, g_bytes_get_data (data, NULL), g_bytes_get_size (data));
}

static void
put_name (GByteArray *bytes, const char *name, gsize size)
{
  for (gsize i = 0; i < size; i++)
    wg_bytes_put_u8 (bytes, i < strlen (name) ? name[i] : 0);
}

/* Takes ownership of both. */
static GBytes *
join (GByteArray *first, GByteArray *second)
{
  g_byte_array_append (first, second->data, second->len);
  g_byte_array_unref (second);
  return g_byte_array_free_to_bytes (first);
}

GBytes *
wg_pak_build (const WgPackedFile *files)
{
  GByteArray *pak = g_byte_array_new (), *directory = g_byte_array_new ();

  put_name (pak, "PACK", 12);
  for (; files->name != NULL; files++)
    {
      put_name (directory, files->name, 56);
      wg_bytes_put_u32 (directory, pak->len);
      wg_bytes_put_u32 (directory, g_bytes_get_size (files->data));
      wg_bytes_put_bytes (pak, files->data);
    }
  wg_bytes_patch_u32 (pak, 4, pak->len);
  wg_bytes_patch_u32 (pak, 8, directory->len);
  return join (pak, directory);
}

GBytes *
wg_wad_build (int version, const WgPackedFile *files)
{
  GByteArray *wad = g_byte_array_new (), *directory = g_byte_array_new ();

  put_name (wad, version == 2 ? "WAD2" : "WAD3", 12);
  for (; files->name != NULL; files++)
    {
      wg_bytes_put_u32 (directory, wad->len);
      wg_bytes_put_u32 (directory, g_bytes_get_size (files->data));
      wg_bytes_put_u32 (directory, g_bytes_get_size (files->data));
      wg_bytes_put_u32 (directory, files->option);
      put_name (directory, files->name, 16);
      wg_bytes_put_bytes (wad, files->data);
    }
  wg_bytes_patch_u32 (wad, 4, directory->len / 32);
  wg_bytes_patch_u32 (wad, 8, wad->len);
  return join (wad, directory);
}

GBytes *
wg_deflate_pack (GBytes *data)
{
  z_stream stream = { g_bytes_get_data (data, NULL), g_bytes_get_size (data) };

  deflateInit2 (&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
  stream.avail_out = deflateBound (&stream, stream.avail_in);

  guint8 *packed = stream.next_out = g_malloc (stream.avail_out);
  if (deflate (&stream, Z_FINISH) != Z_STREAM_END)
    g_error ("zlib cannot pack a file");
  deflateEnd (&stream);
  return g_bytes_new_take (packed, stream.total_out);
}

GBytes *
wg_lzma_pack (GBytes *data)
{
  gsize size = g_bytes_get_size (data), used = 5;
  gsize room = used + lzma_stream_buffer_bound (size) + size;
  guint8 *packed = g_malloc (room);
  lzma_options_lzma options;
  lzma_filter filters[] = { { LZMA_FILTER_LZMA1, &options }, { LZMA_VLI_UNKNOWN, NULL } };

  if (lzma_lzma_preset (&options, 0) || lzma_properties_encode (filters, packed) != LZMA_OK ||
      lzma_raw_buffer_encode (filters, NULL, g_bytes_get_data (data, NULL), size, packed, &used,
                              room) != LZMA_OK)
    g_error ("liblzma cannot pack a file");
  return g_bytes_new_take (packed, used);
}

static GBytes *
pack_for_zip (const WgPackedFile *file)
{
  if (file->option != 14)
    return file->option == 8 ? wg_deflate_pack (file->data) : g_bytes_ref (file->data);

  g_autoptr (GBytes) stream = wg_lzma_pack (file->data);
  GByteArray *packed = g_byte_array_new ();
  wg_bytes_put_u16 (packed, 9);
  wg_bytes_put_u16 (packed, 5);
  wg_bytes_put_bytes (packed, stream);
  return g_byte_array_free_to_bytes (packed);
}

/* From the version that is needed to the length of the extra field. */
static void
put_zip_common (GByteArray *bytes, const WgPackedFile *file, GBytes *packed, gboolean zip64)
{
  wg_bytes_put_u32 (bytes, zip64 ? 45 : 20);
  wg_bytes_put_u16 (bytes, file->option);
  wg_bytes_put_u32 (bytes, 0x00210000); /* the first day that a zip can name */
  wg_bytes_put_u32 (bytes, get_crc (file->data));
  wg_bytes_put_u32 (bytes, zip64 ? G_MAXUINT32 : g_bytes_get_size (packed));
  wg_bytes_put_u32 (bytes, zip64 ? G_MAXUINT32 : g_bytes_get_size (file->data));
  wg_bytes_put_u16 (bytes, strlen (file->name));
  wg_bytes_put_u16 (bytes, zip64 ? 28 : 0);
}

static void
put_zip_end (GByteArray *directory, guint offset, guint count, gboolean zip64)
{
  guint size = directory->len;

  if (zip64)
    {
      put_name (directory, "PK\6\6", 4);
      wg_bytes_put_u64 (directory, 44);
      put_name (directory, "", 12);
      wg_bytes_put_u64 (directory, count);
      wg_bytes_put_u64 (directory, count);
      wg_bytes_put_u64 (directory, size);
      wg_bytes_put_u64 (directory, offset);
      put_name (directory, "PK\6\7", 8);
      wg_bytes_put_u64 (directory, offset + size);
      wg_bytes_put_u32 (directory, 1);
    }
  put_name (directory, "PK\5\6", 8);
  wg_bytes_put_u16 (directory, zip64 ? G_MAXUINT16 : count);
  wg_bytes_put_u16 (directory, zip64 ? G_MAXUINT16 : count);
  wg_bytes_put_u32 (directory, zip64 ? G_MAXUINT32 : size);
  wg_bytes_put_u32 (directory, zip64 ? G_MAXUINT32 : offset);
  wg_bytes_put_u16 (directory, 0);
}

GBytes *
wg_zip_build (const WgPackedFile *files, gboolean zip64)
{
  GByteArray *zip = g_byte_array_new (), *directory = g_byte_array_new ();
  guint count = 0;

  for (; files->name != NULL; files++, count++)
    {
      g_autoptr (GBytes) packed = pack_for_zip (files);

      put_name (directory, "PK\1\2", 6);
      put_zip_common (directory, files, packed, zip64);
      put_name (directory, "", 10);
      wg_bytes_put_u32 (directory, zip64 ? G_MAXUINT32 : zip->len);
      put_name (directory, files->name, strlen (files->name));
      if (zip64)
        {
          wg_bytes_put_u32 (directory, 1 | 24 << 16);
          wg_bytes_put_u64 (directory, g_bytes_get_size (files->data));
          wg_bytes_put_u64 (directory, g_bytes_get_size (packed));
          wg_bytes_put_u64 (directory, zip->len);
        }
      put_name (zip, "PK\3\4", 4);
      put_zip_common (zip, files, packed, FALSE);
      put_name (zip, files->name, strlen (files->name));
      wg_bytes_put_bytes (zip, packed);
    }
  put_zip_end (directory, zip->len, count, zip64);
  return join (zip, directory);
}

GBytes *
wg_umod_build (const WgPackedFile *files)
{
  GByteArray *umod = g_byte_array_new ();
  g_autoptr (GByteArray) directory = g_byte_array_new ();
  int count = 0;

  for (; files->name != NULL; files++, count++)
    {
      wg_bytes_put_index (directory, strlen (files->name) + 1);
      put_name (directory, files->name, strlen (files->name) + 1);
      wg_bytes_put_u32 (directory, umod->len);
      wg_bytes_put_u32 (directory, g_bytes_get_size (files->data));
      wg_bytes_put_u32 (directory, 0);
      wg_bytes_put_bytes (umod, files->data);
    }

  guint32 offset = umod->len;
  wg_bytes_put_index (umod, count);
  g_byte_array_append (umod, directory->data, directory->len);

  guint32 trailer[] = { 0x9FE3C5A3, offset, umod->len + 20, 1,
                        wg_umod_crc (0, umod->data, umod->len) };
  return g_byte_array_free_to_bytes (
      g_byte_array_append (umod, (guint8 *) trailer, sizeof trailer));
}

static void
put_valve_row (GByteArray *tree, const WgPackedFile *file, GByteArray *data, gboolean is_alone)
{
  gsize size;
  const guint8 *bytes = g_bytes_get_data (file->data, &size);
  gsize preload = MIN (file->option, size);

  wg_bytes_put_u16 (tree, preload);
  wg_bytes_put_u16 (tree, is_alone ? 0x7FFF : 0);
  wg_bytes_put_u32 (tree, data->len);
  wg_bytes_put_u32 (tree, size - preload);
  wg_bytes_put_u16 (tree, G_MAXUINT16);
  g_byte_array_append (tree, bytes, preload);
  if (size > preload)
    g_byte_array_append (data, bytes + preload, size - preload);
}

static void
put_respawn_row (GByteArray *tree, const WgPackedFile *file, GByteArray *data)
{
  gsize size = g_bytes_get_size (file->data), done = 0;

  wg_bytes_put_u32 (tree, 0);
  do
    {
      gsize count = MIN (WG_LZHAM_MAX_BYTES, size - done);
      g_autoptr (GBytes) chunk = g_bytes_new_from_bytes (file->data, done, count);
      g_autoptr (GBytes) packed =
          file->option ? wg_lzham_pack (chunk, (WgLzhamMode){ TRUE, TRUE }) : NULL;
      /* Equal sizes mean that a chunk is stored. */
      GBytes *kept = packed != NULL && g_bytes_get_size (packed) != count ? packed : chunk;

      put_name (tree, "", 6);
      wg_bytes_put_u64 (tree, data->len);
      wg_bytes_put_u64 (tree, g_bytes_get_size (kept));
      wg_bytes_put_u64 (tree, count);
      wg_bytes_put_bytes (data, kept);
      done += count;
      wg_bytes_put_u16 (tree, done < size ? 0 : G_MAXUINT16);
    }
  while (done < size);
}

/* Files that follow each other share their lists. `open` has the extension and the folder whose
 * lists are open, and is brought up to date. */
static void
put_vpk_name (GByteArray *tree, const char *path, char **open)
{
  const char *slash = strrchr (path, '/'), *name = slash != NULL ? slash + 1 : path;
  const char *dot = strrchr (name, '.');
  char *wanted[] = { g_strdup (dot != NULL ? dot + 1 : " "),
                     slash != NULL ? g_strndup (path, slash - path) : g_strdup (" ") };
  int shared = g_strcmp0 (wanted[0], open[0]) != 0   ? 0
               : g_strcmp0 (wanted[1], open[1]) != 0 ? 1
                                                     : 2;

  put_name (tree, "", open[0] != NULL ? 2 - shared : 0);
  for (int level = 0; level < 2; level++)
    {
      if (level >= shared)
        put_name (tree, wanted[level], strlen (wanted[level]) + 1);
      g_free (open[level]);
      open[level] = wanted[level];
    }
  put_name (tree, name, dot != NULL ? (gsize) (dot - name) : strlen (name));
  wg_bytes_put_u8 (tree, 0);
}

GBytes *
wg_vpk_build (guint32 version, const WgPackedFile *files, GBytes **volume)
{
  GByteArray *vpk = g_byte_array_new (), *data = g_byte_array_new ();
  guint header_size = version == 1 ? 12 : version == 2 ? 28 : 16;
  char *open[2] = { NULL };

  put_name (vpk, "\x34\x12\xAA\x55", header_size);
  for (; files->name != NULL; files++)
    {
      put_vpk_name (vpk, files->name, open);
      wg_bytes_put_u32 (vpk, get_crc (files->data));
      if (version == WG_VPK_RESPAWN)
        put_respawn_row (vpk, files, data);
      else
        put_valve_row (vpk, files, data, volume == NULL);
    }
  put_name (vpk, "", open[0] != NULL ? 3 : 1);
  g_free (open[0]);
  g_free (open[1]);
  wg_bytes_patch_u32 (vpk, 4, version);
  wg_bytes_patch_u32 (vpk, 8, vpk->len - header_size);
  if (volume == NULL)
    return join (vpk, data);
  *volume = g_byte_array_free_to_bytes (data);
  return g_byte_array_free_to_bytes (vpk);
}
