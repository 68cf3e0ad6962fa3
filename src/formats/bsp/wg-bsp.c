#include "formats/bsp/wg-bsp.h"

#include "base/wg-path.h"
#include "base/wg-reader.h"
#include "base/wg-sandbox.h"
#include "base/wg-text.h"
#include "formats/bsp/wg-lzma.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define FLAG_LUMPS_ARE_SEPARATE 1
#define SOURCE_HEADER_BYTES 1036
#define LZMA_HEADER_BYTES 17

/* In order of preference. Nothing in the games defines one, since they never ship two. */
static const char *const lump_suffixes[] = { ".bsp_lump", ".bsp_lump.client", ".bsp_lump.server" };

/* Maps of other games, whose tables we do not have. */
static gboolean
is_foreign (const WgFileHead *head)
{
  static const char *const magics[] = { "RBSP", "FBSP", "QBSP", "2PSB", "2015", "EF2!", "FAKK" };

  for (gsize i = 0; i < G_N_ELEMENTS (magics); i++)
    if (wg_file_head_starts_with (head, magics[i]))
      return TRUE;
  return FALSE;
}

gboolean
wg_bsp_recognise (const WgFileHead *head)
{
  return head->size >= 4 && (wg_bsp_family_find (head->bytes, 0) != NULL || is_foreign (head));
}

static void
read_version (WgReader *reader, WgBsp *bsp)
{
  if (bsp->family->style != WG_BSP_STYLE_RESPAWN)
    bsp->version = wg_read_u32 (reader, "Version");
  else if (reader->big_endian)
    {
      bsp->flags = wg_read_u16 (reader, "Flags");
      bsp->version = wg_read_u16 (reader, "Version");
    }
  else
    {
      bsp->version = wg_read_u16 (reader, "Version");
      bsp->flags = wg_read_u16 (reader, "Flags");
    }
}

static void
read_identity (WgReader *reader, WgBsp *bsp, WgProblems *warnings)
{
  guint8 magic[4];

  wg_read_bytes (reader, NULL, sizeof magic, magic);
  wg_reader_seek (reader, 0);
  bsp->family = wg_bsp_family_find (magic, 0);
  if (magic[1] == 0)
    {
      bsp->version = wg_read_u32 (reader, "Version");
      return;
    }

  g_autofree char *text = wg_read_chars (reader, "Magic", sizeof magic);
  if (bsp->family == NULL)
    wg_reader_fail_at (reader, WG_ERROR_UNSUPPORTED, 0,
                       _ ("This is a %s map, from a game whose lumps Waterglass does not know."),
                       text);
  if (bsp->family == NULL || bsp->family->style == WG_BSP_STYLE_QUAKE)
    return;

  reader->big_endian = bsp->family->big_endian;
  read_version (reader, bsp);
  bsp->family = wg_bsp_family_find (magic, bsp->version);
  if (!wg_reader_ok (reader) ||
      (bsp->version >= bsp->family->first_version && bsp->version <= bsp->family->last_version))
    return;
  if (bsp->family->style == WG_BSP_STYLE_ID)
    wg_reader_fail_at (reader, WG_ERROR_UNSUPPORTED, 4,
                       _ ("This is an IBSP map of version %u, from a game whose lumps Waterglass "
                          "does not know. It reads versions 38, 46 and 47."),
                       bsp->version);
  else
    wg_problems_add (warnings, WG_SEVERITY_WARNING, wg_source_get_path (bsp->source), NULL, 4,
                     _ ("Version %u is unknown. The map is read as one from %s, so the names of "
                        "its lumps are a guess."),
                     bsp->version, bsp->family->name);
}

/* Left 4 Dead 2 puts the version first in each entry. No lump can start inside the header, so
 * there the second field of every lump that has a length is an offset and the first is not. */
static gboolean
has_version_first (WgReader *reader, const WgBsp *bsp)
{
  guint64 start = reader->offset;
  int votes = 0;

  if (bsp->family->style != WG_BSP_STYLE_SOURCE || bsp->version != 21)
    return FALSE;
  for (int i = 0; i < bsp->family->n_lumps; i++)
    {
      guint32 first = wg_read_u32 (reader, NULL), second = wg_read_u32 (reader, NULL);

      wg_read_u64 (reader, NULL);
      if (second != 0)
        votes += first < SOURCE_HEADER_BYTES ? 1 : -1;
    }
  wg_reader_seek (reader, start);
  return votes > 0;
}

static void
read_entry (WgReader *reader, const WgBsp *bsp, gboolean version_first, WgLump *lump)
{
  gboolean wide =
      bsp->family->style == WG_BSP_STYLE_SOURCE || bsp->family->style == WG_BSP_STYLE_RESPAWN;
  WgField *group = wg_reader_begin (reader, lump->name, "lump");

  lump->entry = (WgLocation){ reader->source, reader->offset, wide ? 16 : 8 };
  if (version_first)
    lump->version = wg_read_u32 (reader, "Version");
  lump->offset = wg_read_u32 (reader, "Offset");
  lump->length = wg_read_u32 (reader, "Length");
  if (wide && !version_first)
    lump->version = wg_read_u32 (reader, "Version");
  if (wide)
    lump->unpacked_length = wg_read_u32 (reader, "UnpackedLength");
  wg_field_set_note (group, ngettext ("%u byte", "%u bytes", lump->length), lump->length);
  if (group != NULL && lump->length > 0)
    group->link = lump->index + 1;
  wg_reader_end (reader);
}

static void
read_directory (WgReader *reader, WgBsp *bsp)
{
  const WgBspFamily *family = bsp->family;

  if (family->style == WG_BSP_STYLE_RESPAWN)
    {
      bsp->revision = wg_read_u32 (reader, "Revision");
      wg_read_u32 (reader, "LastLump");
    }

  gboolean version_first = has_version_first (reader, bsp);
  for (; bsp->n_lumps < family->n_lumps && wg_reader_ok (reader); bsp->n_lumps++)
    {
      WgLump *lump = &bsp->lumps[bsp->n_lumps];
      const WgLumpType *type = wg_bsp_family_find_lump (family, bsp->version, bsp->n_lumps);

      lump->index = bsp->n_lumps;
      lump->type = type;
      lump->content = type != NULL ? type->content : WG_LUMP_PLAIN;
      lump->name =
          type != NULL ? g_strdup (type->name) : g_strdup_printf ("UNUSED_%d", lump->index);
      read_entry (reader, bsp, version_first, lump);
    }
  if (family->style == WG_BSP_STYLE_SOURCE)
    bsp->revision = wg_read_u32 (reader, "Revision");
  bsp->header = (WgLocation){ bsp->source, 0, reader->offset };
}

static char *
parse_lump_path (const char *path, int *index, gsize *rank)
{
  gsize length = strlen (path);

  for (*rank = 0; *rank < G_N_ELEMENTS (lump_suffixes); ++*rank)
    {
      gsize tail = strlen (".XXXX") + strlen (lump_suffixes[*rank]);

      if (length <= tail)
        continue;

      const char *dot = path + length - tail;
      if (*dot == '.' && strspn (dot + 1, "0123456789abcdefABCDEF") == 4 &&
          wg_text_equal_blind (dot + 5, lump_suffixes[*rank]))
        {
          *index = g_ascii_strtoull (dot + 1, NULL, 16);
          return *index < WG_BSP_MAX_LUMPS ? g_strndup (path, length - tail) : NULL;
        }
    }
  return NULL;
}

char *
wg_bsp_parse_lump_path (const char *path, int *index)
{
  gsize rank;

  return parse_lump_path (path, index, &rank);
}

int
wg_bsp_parse_lump_index (const char *text)
{
  gboolean is_hex = g_ascii_strncasecmp (text, "0x", 2) == 0;
  guint64 index;

  return g_ascii_string_to_unsigned (is_hex ? text + 2 : text, is_hex ? 16 : 10, 0, G_MAXUINT16,
                                     &index, NULL)
             ? (int) index
             : -1;
}

static void
add_separate_file (WgLump *lump, const char *path, WgProblems *warnings)
{
  g_autoptr (GError) error = NULL;

  if (lump->length == 0)
    {
      wg_problems_add (
          warnings, WG_SEVERITY_WARNING, path, NULL, WG_NO_OFFSET,
          _ ("The map’s directory says that lump %s is empty, so the game ignores this file."),
          lump->name);
      return;
    }
  if (lump->n_copies == WG_BSP_MAX_COPIES - 1)
    return;

  WgSource *source = wg_source_open (path, &error);
  if (source != NULL)
    lump->copies[lump->n_copies++] = wg_source_get_whole (source);
  else
    wg_problems_add_error (warnings, path, NULL, error);
}

static void
find_separate_files (WgBsp *bsp, WgProblems *warnings)
{
  g_autofree char *folder = g_path_get_dirname (wg_source_get_path (bsp->source));
  g_autofree char *map_name = g_path_get_basename (wg_source_get_path (bsp->source));
  g_autoptr (GPtrArray) entries = wg_path_list (folder, NULL);

  for (gsize wanted = 0; entries != NULL && wanted < G_N_ELEMENTS (lump_suffixes); wanted++)
    for (guint i = 0; i < entries->len; i++)
      {
        const WgFolderEntry *entry = entries->pdata[i];
        int index;
        gsize rank;
        g_autofree char *owner = parse_lump_path (entry->name, &index, &rank);

        if (owner != NULL && rank == wanted && index < bsp->n_lumps &&
            wg_text_equal_blind (owner, map_name))
          {
            g_autofree char *path = g_build_filename (folder, entry->name, NULL);
            add_separate_file (&bsp->lumps[index], path, warnings);
          }
      }
}

static void
locate_inside (WgBsp *bsp, WgLump *lump)
{
  guint64 file_size = wg_source_get_size (bsp->source);

  /* Such a map keeps the offsets of a file that was never shipped. */
  if (bsp->flags & FLAG_LUMPS_ARE_SEPARATE)
    {
      g_autofree char *denial =
          lump->n_copies == 0
              ? wg_sandbox_dup_denial (wg_source_get_path (bsp->source), NULL, lump->name)
              : NULL;

      if (denial != NULL)
        wg_fail_at (&lump->error, WG_ERROR_MISSING, lump->entry.offset, "%s", denial);
      else if (lump->n_copies == 0)
        wg_fail_at (&lump->error, WG_ERROR_MISSING, lump->entry.offset,
                    _ ("This lump is kept in a separate file, which is missing. Put "
                       "%s.%04x.bsp_lump beside the map."),
                    wg_source_get_name (bsp->source), lump->index);
      return;
    }

  guint64 there = lump->offset < file_size && lump->offset >= bsp->header.size
                      ? MIN (lump->length, file_size - lump->offset)
                      : 0;
  if (there < lump->length && lump->n_copies == 0)
    wg_fail_at (&lump->error, WG_ERROR_DAMAGED, lump->entry.offset,
                _ ("The lump claims %u bytes at byte %u, but only %" PRIu64
                   " of them lie between the header and the end of the file. It may have been cut "
                   "short: copy or download it again."),
                lump->length, lump->offset, there);
  if (there > 0)
    lump->copies[lump->n_copies++] =
        (WgLocation){ wg_source_ref (bsp->source), lump->offset, there };
}

WgBsp *
wg_bsp_load (WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  g_autoptr (WgBsp) bsp = g_atomic_rc_box_new0 (WgBsp);
  WgLocation whole = wg_source_get_whole (source);
  g_auto (WgReader) reader;

  bsp->source = wg_source_ref (source);
  wg_reader_init (&reader, &whole, sink);
  read_identity (&reader, bsp, warnings);
  if (bsp->family == NULL)
    wg_reader_fail_at (&reader, WG_ERROR_UNSUPPORTED, 0, _ ("This is not a BSP map."));
  else if (wg_reader_ok (&reader))
    read_directory (&reader, bsp);
  if (!wg_reader_finish (&reader, error) || bsp->family == NULL)
    return NULL;

  if (bsp->family->style == WG_BSP_STYLE_RESPAWN)
    find_separate_files (bsp, warnings);
  for (int i = 0; i < bsp->n_lumps; i++)
    if (bsp->lumps[i].length > 0)
      locate_inside (bsp, &bsp->lumps[i]);
  return g_steal_pointer (&bsp);
}

WgBsp *
wg_bsp_load_for_lump (WgSource *source, const char *map_path, int index)
{
  static const WgBspFamily unknown = { "Unknown", "", WG_BSP_STYLE_RESPAWN };
  g_autoptr (WgSource) map = wg_source_open (map_path, NULL);
  WgBsp *bsp = map != NULL ? wg_bsp_load (map, NULL, NULL, NULL) : NULL;

  if (bsp != NULL && bsp->family->style != WG_BSP_STYLE_RESPAWN)
    g_clear_pointer (&bsp, wg_bsp_unref);
  if (bsp == NULL)
    {
      bsp = g_atomic_rc_box_new0 (WgBsp);
      bsp->source = wg_source_ref (source);
      bsp->family = &unknown;
      for (; bsp->n_lumps < WG_BSP_MAX_LUMPS; bsp->n_lumps++)
        bsp->lumps[bsp->n_lumps] =
            (WgLump){ bsp->n_lumps, g_strdup_printf ("LUMP_%d", bsp->n_lumps) };
      /* True of every family that keeps lumps in files. */
      bsp->lumps[0].content = WG_LUMP_ENTITIES;
    }

  WgLump *lump = &bsp->lumps[index];
  while (lump->n_copies > 0)
    wg_source_unref (lump->copies[--lump->n_copies].source);
  lump->copies[lump->n_copies++] = wg_source_get_whole (wg_source_ref (source));
  g_clear_error (&lump->error);
  return bsp;
}

WgBsp *
wg_bsp_ref (WgBsp *bsp)
{
  return g_atomic_rc_box_acquire (bsp);
}

static void
bsp_clear (gpointer data)
{
  WgBsp *bsp = data;

  for (WgLump *lump = bsp->lumps; lump < bsp->lumps + bsp->n_lumps; lump++)
    {
      for (int i = 0; i < lump->n_copies; i++)
        wg_source_unref (lump->copies[i].source);
      g_clear_error (&lump->error);
      g_free (lump->name);
    }
  wg_source_unref (bsp->source);
}

void
wg_bsp_unref (WgBsp *bsp)
{
  g_atomic_rc_box_release_full (bsp, bsp_clear);
}

gboolean
wg_lump_is_packed (const WgBsp *bsp, const WgLump *lump)
{
  return bsp->family->style == WG_BSP_STYLE_SOURCE && lump->unpacked_length != 0;
}

guint64
wg_lump_get_size (const WgBsp *bsp, const WgLump *lump)
{
  if (lump->n_copies == 0)
    return 0;
  return wg_lump_is_packed (bsp, lump) ? lump->unpacked_length : lump->copies[0].size;
}

guint64
wg_lump_get_start (const WgBsp *bsp, const WgLump *lump)
{
  return wg_lump_is_packed (bsp, lump) ? 0 : lump->copies[0].offset;
}

static GBytes *
unpack (const WgLump *lump, GError **error)
{
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &lump->copies[0], NULL);
  g_autofree char *magic = wg_read_chars (&reader, "Magic", 4);
  guint32 size = wg_read_u32 (&reader, "UnpackedLength"),
          stream_size = wg_read_u32 (&reader, "StreamLength");
  if (!g_str_equal (magic, "LZMA") || size != lump->unpacked_length)
    wg_reader_fail_at (&reader, WG_ERROR_DAMAGED, lump->offset,
                       _ ("The directory says that the lump is LZMA data of %u bytes, but the "
                          "lump’s own header does not."),
                       lump->unpacked_length);

  WgLocation packed =
      wg_read_span (&reader, _ ("the LZMA stream"), (guint64) stream_size + LZMA_HEADER_BYTES - 12);
  return wg_reader_finish (&reader, error) ? wg_lzma_unpack (&packed, size, error) : NULL;
}

WgSource *
wg_lump_open (const WgBsp *bsp, const WgLump *lump, WgLocation *data, GError **error)
{
  if (lump->n_copies == 0)
    {
      if (lump->error != NULL)
        g_propagate_error (error, g_error_copy (lump->error));
      else
        wg_fail (error, WG_ERROR_MISSING, _ ("The lump %s is empty in this map."), lump->name);
      return NULL;
    }
  if (!wg_lump_is_packed (bsp, lump))
    {
      *data = lump->copies[0];
      return wg_source_ref (data->source);
    }

  g_autoptr (GBytes) bytes = unpack (lump, error);
  if (bytes == NULL)
    return NULL;
  *data = wg_source_get_whole (
      wg_source_new_for_bytes (wg_source_get_path (bsp->source), bytes, &lump->copies[0]));
  return data->source;
}

const WgLump *
wg_bsp_find_content (const WgBsp *bsp, WgLumpContent content)
{
  for (const WgLump *lump = bsp->lumps; lump < bsp->lumps + bsp->n_lumps; lump++)
    if (lump->content == content && (lump->length > 0 || lump->n_copies > 0))
      return lump;
  return NULL;
}

WgRecordLayout *
wg_lump_dup_layout (const WgBsp *bsp, const WgLump *lump)
{
  g_autofree char *text = wg_bsp_family_dup_layout (bsp->family, lump->type, lump->version);

  return text != NULL ? wg_record_layout_parse (text, bsp->family->big_endian, NULL) : NULL;
}

gint64
wg_lump_count_records (const WgBsp *bsp, const WgLump *lump)
{
  g_autoptr (WgRecordLayout) layout = lump->n_copies > 0 ? wg_lump_dup_layout (bsp, lump) : NULL;

  return layout != NULL ? (gint64) (wg_lump_get_size (bsp, lump) / layout->stride) : -1;
}

void
wg_lump_check_length (const WgBsp *bsp, const WgLump *lump, WgProblems *warnings)
{
  guint64 size = wg_lump_get_size (bsp, lump);
  g_autoptr (WgRecordLayout) layout = size > 0 ? wg_lump_dup_layout (bsp, lump) : NULL;

  if (layout == NULL || size % layout->stride == 0)
    return;

  g_autofree char *strides = wg_record_layout_format_strides (size, layout->stride);
  wg_problems_add (
      warnings, WG_SEVERITY_WARNING, wg_source_get_path (bsp->source), lump->name, WG_NO_OFFSET,
      _ ("Its %" PRIu64 " bytes are no multiple of its record of %u: the remainder is %" PRIu64
         ". Strides that would fit: %s."),
      size, layout->stride, size % layout->stride, strides);
}
