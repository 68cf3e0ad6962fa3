#include "unreal/archives/wg-download-cache.h"

#include "base/wg-path.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

#define SECTION "[Cache]"

static gboolean
recognise (WgSource *source, const WgFileHead *head)
{
  g_autofree char *text = wg_text_case_equal (wg_source_get_name (source), WG_DOWNLOAD_CACHE_INDEX)
                              ? wg_source_read_text (source, WG_MAX_TEXT_FILE_BYTES, NULL)
                              : NULL;

  return text != NULL && (*g_strstrip (text) == '\0' || strcasestr (text, SECTION) != NULL);
}

/* Lines are read one by one, and not as one text, so that each knows its bytes. */
static char *
read_line (WgReader *reader, guint unit)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  guint8 character[2];

  while (wg_reader_get_remaining (reader) >= unit && wg_read_bytes (reader, NULL, unit, character))
    {
      guint code = unit == 1            ? character[0]
                   : reader->big_endian ? character[0] << 8 | character[1]
                                        : character[1] << 8 | character[0];

      if (code == '\n' || code == '\r')
        break;
      g_byte_array_append (bytes, character, unit);
    }
  return g_strstrip (unit == 1 ? wg_text_from_bytes (bytes->data, bytes->len)
                               : wg_text_from_utf16 (bytes->data, bytes->len, reader->big_endian));
}

/* Steps over a byte order mark, and returns how many bytes a character has. */
static guint
read_encoding (WgReader *reader)
{
  guint8 start[3] = { 0 };

  wg_read_bytes (reader, NULL, MIN (sizeof start, wg_reader_get_remaining (reader)), start);

  gboolean has_wide_mark = start[0] + start[1] == 0xFF + 0xFE;
  reader->big_endian = start[0] == 0xFE || start[0] == 0;
  wg_reader_seek (reader, has_wide_mark ? 2 : memcmp (start, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
  return has_wide_mark || start[0] == 0 || start[1] == 0 ? 2 : 1;
}

/* The number of an entry's volume is the offset of its line. */
static char *
name_volume (WgArchive *archive, guint32 volume)
{
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &archive->bytes, NULL);
  guint unit = read_encoding (&reader);
  wg_reader_seek (&reader, volume);

  g_autofree char *line = read_line (&reader, unit);
  line[strcspn (line, "=")] = '\0';
  g_autofree char *name = g_strconcat (g_strchomp (line), ".uxx", NULL);
  return wg_path_escape_name (name);
}

/* Cuts a comment, spaces and quotes off `value`, in place. */
static char *
trim_value (char *value)
{
  for (char *at = value; *at != '\0'; at++)
    if (g_ascii_isspace (*at) && (at[1] == ';' || at[1] == '#'))
      at[1] = '\0';
  return g_strstrip (g_strdelimit (value, "\"", ' '));
}

static gboolean
add_package (WgArchive *archive, WgReader *reader, guint unit, const char *name)
{
  WgArchiveEntry entry = wg_archive_begin_row (reader);
  g_autofree char *file = name_volume (archive, entry.volume = entry.row_offset);
  g_autoptr (WgSource) package = wg_volumes_open (archive->volumes, file, NULL);
  g_autofree char *line = read_line (reader, unit), *shown = wg_text_make_visible (name);

  wg_field_set_text (wg_reader_record (reader, "Line", "text", entry.row_offset), "%s", line);
  /* The game deletes old packages, and leaves their lines. */
  if (package == NULL)
    wg_problems_add (archive->warnings, WG_SEVERITY_WARNING, wg_source_get_path (archive->source),
                     NULL, entry.row_offset,
                     _ ("%s is left out, because %s is no longer in the cache."), shown, file);
  else
    entry.size = entry.packed_size = wg_source_get_size (package);
  return wg_archive_end_row (archive, reader, &entry, package != NULL ? name : NULL);
}

static void
read_directory (WgArchive *archive, WgReader *reader)
{
  guint unit = read_encoding (reader), n_lines = 0;
  gboolean is_in_section = FALSE;

  while (wg_reader_get_remaining (reader) >= unit && wg_reader_ok (reader))
    {
      guint64 start = reader->offset;
      g_autofree char *line = read_line (reader, unit);
      char *equals = strchr (line, '=');

      if (*line == '[')
        is_in_section = g_ascii_strncasecmp (line, SECTION, strlen (SECTION)) == 0;
      else if (!is_in_section || *line == ';' || equals == NULL || *trim_value (equals + 1) == '\0')
        continue;
      else if (++n_lines > WG_MAX_CACHED_PACKAGES)
        wg_reader_fail_at (
            reader, WG_ERROR_LIMIT, start,
            _ ("The archive has more than the limit of %d entries. The rest are left out."),
            WG_MAX_CACHED_PACKAGES);
      else if (wg_reader_seek (reader, start) && !add_package (archive, reader, unit, equals + 1))
        break;
    }
}

const WgArchiveFormat wg_download_cache_format = {
  "cache",
  N_ ("Download cache"),
  recognise,
  read_directory,
  .name_volume = name_volume,
  .is_flat = TRUE,
  .index_name = WG_DOWNLOAD_CACHE_INDEX,
  .volume_extensions = "uxx",
};
