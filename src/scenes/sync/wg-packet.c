#include "scenes/sync/wg-packet.h"

#include "base/wg-limits.h"
#include "base/wg-reader.h"

#include <glib/gi18n.h>

#define LONGEST_PREFIX 5

/* Numbers are copied as they lie in memory. */
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN && sizeof (WgPacketBody) == 52);

typedef enum
{
  END,
  NUMBERS,
  STRING,     /* a char *, after its length in 7 bits a byte */
  TEXT,       /* the same on the wire, but a GBytes */
  BLOB,       /* a GBytes, after its length in 4 bytes */
  TEXT_FILES, /* a count, then a STRING and a TEXT for each */
  BLOB_FILES,
  BODIES,
} Encoding;

typedef struct
{
  Encoding encoding;
  gsize offset;
  gsize size;
} Member;

#define MEMBER(encoding, name)                                                                     \
  {                                                                                                \
    encoding, offsetof (WgPacket, name), sizeof ((WgPacket *) NULL)->name                          \
  }

static const struct
{
  const char *name;
  Member members[6];
} layouts[WG_PACKET_UNKNOWN] = {
  { "WorldRequest" },
  { "Session", { MEMBER (NUMBERS, token) } },
  { "WorldSync",
    { MEMBER (STRING, json), MEMBER (TEXT_FILES, meshes), MEMBER (BLOB_FILES, textures) } },
  { "TextureChunk",
    { MEMBER (STRING, name), MEMBER (NUMBERS, index), MEMBER (NUMBERS, total),
      MEMBER (BLOB, data) } },
  { "MeshChunk",
    { MEMBER (STRING, name), MEMBER (NUMBERS, index), MEMBER (NUMBERS, total),
      MEMBER (TEXT, data) } },
  { "WorldEdit",
    { MEMBER (NUMBERS, op), MEMBER (NUMBERS, id), MEMBER (STRING, json), MEMBER (STRING, name),
      MEMBER (TEXT, data) } },
  { "WorldSettings", { MEMBER (STRING, json), MEMBER (STRING, graphics) } },
  { "PlayerInfo", { MEMBER (NUMBERS, id), MEMBER (STRING, name) } },
  { "PlayerLeft", { MEMBER (NUMBERS, id) } },
  { "Chat", { MEMBER (STRING, text) } },
  { "Transform", { MEMBER (NUMBERS, pose) } },
  { "PhysicsSync", { MEMBER (BODIES, bodies) } },
};

static guint32
hash_more (guint32 hash, const char *text)
{
  for (; *text != '\0'; text++)
    hash = 31 * hash + (guchar) *text;
  return hash;
}

static guint32
type_to_wire (WgPacketType type)
{
  return hash_more (hash_more (23, layouts[type].name), "Packet");
}

WgPacketType
wg_packet_type_from_wire (guint32 word)
{
  WgPacketType type = 0;

  while (type < WG_PACKET_UNKNOWN && type_to_wire (type) != word)
    type++;
  return type;
}

const char *
wg_packet_type_get_name (WgPacketType type)
{
  return type < WG_PACKET_UNKNOWN ? layouts[type].name : "?";
}

static guint64
read_prefix (WgReader *reader)
{
  guint64 length = 0;

  for (int i = 0; i < LONGEST_PREFIX; i++)
    {
      guint8 byte = wg_read_u8 (reader, NULL);

      length |= (guint64) (byte & 0x7F) << (7 * i);
      if (byte < 0x80)
        return length;
    }
  return G_MAXUINT64;
}

static GBytes *
read_run (WgReader *reader, GBytes *payload, Encoding encoding)
{
  guint64 length = encoding == BLOB ? wg_read_u32 (reader, NULL) : read_prefix (reader);
  WgLocation span = wg_read_span (reader, NULL, length);

  return g_bytes_new_from_bytes (payload, span.offset, span.size);
}

/* As in Nova, what is not UTF-8 becomes U+FFFD; here a NUL does too. */
static char *
read_string (WgReader *reader, GBytes *payload)
{
  g_autoptr (GBytes) run = read_run (reader, payload, TEXT);
  gsize size;
  const char *bytes = g_bytes_get_data (run, &size);

  return size > 0 ? g_utf8_make_valid (bytes, size) : g_strdup ("");
}

static guint
read_count (WgReader *reader, gsize least_size)
{
  gint32 count = wg_read_i32 (reader, NULL);

  return wg_reader_check_count (reader, _ ("A count"), count, least_size, WG_MAX_PACKET_ITEMS)
             ? count
             : 0;
}

static void
file_clear (gpointer data)
{
  WgPacketFile *file = data;

  g_free (file->name);
  g_bytes_unref (file->data);
}

static GArray *
read_files (WgReader *reader, GBytes *payload, Encoding encoding)
{
  GArray *files = g_array_new (FALSE, FALSE, sizeof (WgPacketFile));

  g_array_set_clear_func (files, file_clear);
  for (guint left = read_count (reader, 2); left > 0 && wg_reader_ok (reader); left--)
    {
      WgPacketFile file = { read_string (reader, payload) };

      file.data = read_run (reader, payload, encoding);
      g_array_append_val (files, file);
    }
  return files;
}

static GArray *
read_bodies (WgReader *reader)
{
  GArray *bodies = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (WgPacketBody)),
                                     read_count (reader, sizeof (WgPacketBody)));

  wg_read_bytes (reader, NULL, bodies->len * sizeof (WgPacketBody), bodies->data);
  return bodies;
}

static void
read_member (WgReader *reader, GBytes *payload, const Member *member, void *place)
{
  switch (member->encoding)
    {
    case STRING:
      *(char **) place = read_string (reader, payload);
      break;
    case TEXT:
    case BLOB:
      *(GBytes **) place = read_run (reader, payload, member->encoding);
      break;
    case TEXT_FILES:
    case BLOB_FILES:
      *(GArray **) place =
          read_files (reader, payload, member->encoding == TEXT_FILES ? TEXT : BLOB);
      break;
    case BODIES:
      *(GArray **) place = read_bodies (reader);
      break;
    default:
      wg_read_bytes (reader, NULL, member->size, place);
    }
}

gboolean
wg_packet_decode (WgPacket *packet, GBytes *payload, GError **error)
{
  g_return_val_if_fail (packet != NULL, FALSE);

  const char *name = layouts[packet->type].name;
  g_autoptr (WgSource) source = wg_source_new_for_bytes (name, payload, NULL);
  WgLocation whole = wg_source_get_whole (source);
  g_autoptr (GError) failure = NULL;
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &whole, NULL);
  for (const Member *member = layouts[packet->type].members; member->encoding != END; member++)
    read_member (&reader, payload, member, G_STRUCT_MEMBER_P (packet, member->offset));
  if (wg_reader_finish (&reader, &failure))
    return TRUE;

  /* The reader's own words are about files. */
  if (failure->code == WG_ERROR_LIMIT)
    return wg_fail_at (error, WG_ERROR_LIMIT, packet->offset,
                       _ ("A %s packet lists more than the %d items that the protocol allows."),
                       name, WG_MAX_PACKET_ITEMS);
  return wg_fail_at (error, WG_ERROR_DAMAGED, packet->offset,
                     _ ("A %s packet is too short for what it claims to hold."), name);
}

void
wg_packet_clear (WgPacket *packet)
{
  g_return_if_fail (packet != NULL);

  g_clear_pointer (&packet->name, g_free);
  g_clear_pointer (&packet->json, g_free);
  g_clear_pointer (&packet->graphics, g_free);
  g_clear_pointer (&packet->text, g_free);
  g_clear_pointer (&packet->data, g_bytes_unref);
  g_clear_pointer (&packet->meshes, g_array_unref);
  g_clear_pointer (&packet->textures, g_array_unref);
  g_clear_pointer (&packet->bodies, g_array_unref);
}

static void
write_word (GByteArray *frame, guint32 word)
{
  g_byte_array_append (frame, (const guint8 *) &word, sizeof word);
}

static void
write_run (GByteArray *frame, const void *bytes, gsize size, Encoding encoding)
{
  if (encoding == BLOB)
    write_word (frame, size);
  else
    for (gsize left = size;; left >>= 7)
      {
        guint8 byte = left < 0x80 ? left : (left & 0x7F) | 0x80;

        g_byte_array_append (frame, &byte, 1);
        if (left < 0x80)
          break;
      }
  g_byte_array_append (frame, bytes, size);
}

static void
write_string (GByteArray *frame, const char *text)
{
  write_run (frame, text, text != NULL ? strlen (text) : 0, TEXT);
}

static void
write_bytes (GByteArray *frame, GBytes *bytes, Encoding encoding)
{
  gsize size = 0;
  const void *data = bytes != NULL ? g_bytes_get_data (bytes, &size) : NULL;

  write_run (frame, data, size, encoding);
}

static void
write_list (GByteArray *frame, const GArray *list, Encoding encoding)
{
  guint count = list != NULL ? list->len : 0;

  write_word (frame, count);
  for (guint i = 0; i < count; i++)
    if (encoding == BODIES)
      g_byte_array_append (frame, (const guint8 *) &g_array_index (list, WgPacketBody, i),
                           sizeof (WgPacketBody));
    else
      {
        const WgPacketFile *file = &g_array_index (list, WgPacketFile, i);

        write_string (frame, file->name);
        write_bytes (frame, file->data, encoding == TEXT_FILES ? TEXT : BLOB);
      }
}

GBytes *
wg_packet_encode (const WgPacket *packet)
{
  g_return_val_if_fail (packet != NULL, NULL);

  GByteArray *frame = g_byte_array_new ();

  write_word (frame, type_to_wire (packet->type));
  write_word (frame, packet->sender);
  write_word (frame, 0);
  for (const Member *member = layouts[packet->type].members; member->encoding != END; member++)
    {
      const void *place = (const guint8 *) packet + member->offset;

      if (member->encoding == NUMBERS)
        g_byte_array_append (frame, place, member->size);
      else if (member->encoding == STRING)
        write_string (frame, *(char *const *) place);
      else if (member->encoding == TEXT || member->encoding == BLOB)
        write_bytes (frame, *(GBytes *const *) place, member->encoding);
      else
        write_list (frame, *(GArray *const *) place, member->encoding);
    }

  guint32 length = frame->len - WG_FRAME_HEADER_BYTES;
  memcpy (frame->data + WG_FRAME_HEADER_BYTES - sizeof length, &length, sizeof length);
  return g_byte_array_free_to_bytes (frame);
}
