#include "fuzz/fuzz-archives.h"

#include "base/output/wg-output.h"
#include "files/codecs/wg-lzham.h"
#include "files/wg-file.h"
#include "fuzz/fuzz-exercise.h"
#include "sample/wg-bytes.h"
#include "sample/wg-lzham-builder.h"
#include "sample/wg-uz-builder.h"
#include "support/test-archives.h"

/* An input that rightly unpacks to more would only be slow. */
#define MOST_BYTES_READ WG_MIB

static char *scratch;

static char *
save (const char *name, GBytes *bytes)
{
  char *path = g_build_filename (scratch, "archives", name, NULL);

  g_assert_true (wg_output_save (path, bytes, NULL));
  return path;
}

static GBytes *
make_text (guint n_lines)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < n_lines; i++)
    g_string_append_printf (text, "%u is line %u%.*s\n", i * i, i, (int) (i % 9), "........");
  return g_string_free_to_bytes (text);
}

/* Only Respawn's has a data file, which stays as it is. */
static GBytes *
build_vpk (guint32 version, GBytes **volume)
{
  g_autoptr (GBytes) text = make_text (30), nothing = g_bytes_new ("", 0);

  return wg_vpk_build (
      version, TEST_FILES ({ "a/b.txt", text, 9 }, { "a/c.txt", nothing }, { "d", text }), volume);
}

void
fuzz_archives_init (const char *folder)
{
  g_autoptr (GBytes) volume = NULL, directory = build_vpk (WG_VPK_RESPAWN, &volume);

  scratch = g_strdup (folder);
  g_free (save ("input_000.vpk", volume));
  g_free (save ("0123.uxx", volume));
}

void
fuzz_sow_paks (GPtrArray *seeds)
{
  g_autoptr (GBytes) text = make_text (3), inner = wg_pak_build (TEST_FILES ({ "x", text }));

  g_ptr_array_add (seeds, wg_pak_build (TEST_FILES ({ "a/b.txt", text }, { "A/B.txt", text },
                                                    { "a\\c.pak", inner })));
}

void
fuzz_sow_wads (GPtrArray *seeds)
{
  g_autoptr (GBytes) text = make_text (3);

  for (int version = 2; version <= 3; version++)
    g_ptr_array_add (seeds, wg_wad_build (version, TEST_FILES ({ "a", text }, { "*b", text })));
}

void
fuzz_sow_loose_zips (GPtrArray *seeds)
{
  g_autoptr (GBytes) text = make_text (12);

  for (int zip64 = FALSE; zip64 <= TRUE; zip64++)
    g_ptr_array_add (
        seeds,
        wg_zip_build (TEST_FILES ({ "a", text }, { "b/c", text, 8 }, { "b/d", text, 14 }), zip64));
}

void
fuzz_sow_vpks (GPtrArray *seeds)
{
  g_autoptr (GBytes) volume = NULL;

  g_ptr_array_add (seeds, build_vpk (1, NULL));
  g_ptr_array_add (seeds, build_vpk (2, NULL));
  g_ptr_array_add (seeds, build_vpk (WG_VPK_RESPAWN, &volume));
}

void
fuzz_sow_umods (GPtrArray *seeds)
{
  g_autoptr (GBytes) text = make_text (9);

  g_ptr_array_add (seeds, wg_umod_build (TEST_FILES ({ "Help\\a.txt", text }, { "b.txt", text })));
}

void
fuzz_sow_uzs (GPtrArray *seeds)
{
  g_autoptr (GBytes) text = make_text (20);
  /* Nearly any change to the stream breaks it, so a long name lets some leave the file sound. */
  g_autofree char *name = g_strnfill (120, 'n');

  g_ptr_array_add (seeds, wg_uz_build (1234, name, text));
  g_ptr_array_add (seeds, wg_uz_build (5678, name, text));
}

void
fuzz_sow_cache_inis (GPtrArray *seeds)
{
  static const char narrow[] = "[Cache]\r\n0123=Art.txt\r\n; old\r\n4567 = Gone.utx\r\n";
  gsize size;
  char *wide = g_convert (narrow, -1, "UTF-16", "UTF-8", NULL, &size, NULL);

  g_ptr_array_add (seeds, g_bytes_new_static (narrow, strlen (narrow)));
  g_ptr_array_add (seeds, g_bytes_new_take (wide, size));
}

void
fuzz_sow_lzham (GPtrArray *seeds)
{
  g_autoptr (GBytes) text = make_text (150);

  for (int mode = 0; mode < 4; mode++)
    {
      g_autoptr (GBytes) packed = wg_lzham_pack (text, (WgLzhamMode){ mode / 2, mode % 2 });
      GByteArray *seed = g_byte_array_new ();

      wg_bytes_put_u16 (seed, g_bytes_get_size (text));
      wg_bytes_put_bytes (seed, packed);
      /* Spare bytes after a stream are allowed, and let some changes leave it sound. */
      g_byte_array_append (seed, g_bytes_get_data (text, NULL), 120);
      g_ptr_array_add (seeds, g_byte_array_free_to_bytes (seed));
    }
}

/* Whatever the entry is called, its path leads back to it and nowhere else. */
static gboolean
run_entry (WgArchive *archive, guint entry)
{
  const char *inner = wg_archive_index_get_path (wg_archive_get_index (archive), entry);
  g_autofree char *path = g_strconcat ("/", inner, NULL),
                  *plain = g_canonicalize_filename (path, NULL);
  g_autoptr (WgSource) source = wg_archive_open_entry (archive, entry, NULL);
  WgArchiveItem item;

  g_assert_cmpstr (path, ==, plain);
  g_assert_true (wg_archive_index_find (wg_archive_get_index (archive), inner, &item));
  g_assert_cmpint (item.entry, ==, entry);
  return source != NULL && wg_source_get_size (source) <= MOST_BYTES_READ &&
         wg_entry_verify (source, NULL, NULL);
}

static gboolean
run_named (const char *name, GBytes *input)
{
  g_autofree char *path = save (name, input);
  g_autoptr (WgArchive) archive = wg_file_open_archive (path, NULL);
  gboolean is_sound = archive != NULL;
  guint64 total = 0;

  for (guint i = 0; archive != NULL && i < archive->entries->len; i++)
    {
      is_sound &= run_entry (archive, i);
      total += MIN (wg_archive_get_entry (archive, i)->size, MOST_BYTES_READ);
    }
  return total < MOST_BYTES_READ && fuzz_exercise_file (path) == 0 && is_sound;
}

gboolean
fuzz_run_archive (GBytes *input)
{
  return run_named ("input_dir.vpk", input);
}

gboolean
fuzz_run_cache_ini (GBytes *input)
{
  return run_named ("cache.ini", input);
}

gboolean
fuzz_run_lzham (GBytes *input)
{
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("input", input, NULL);
  guint16 size;
  guint8 head[16];

  if (!wg_source_read (source, 0, sizeof size, &size, NULL))
    return FALSE;

  WgChunk chunk = { { source, sizeof size, g_bytes_get_size (input) - sizeof size },
                    size,
                    &wg_lzham_codec };
  g_autoptr (GBytes) whole = wg_chunk_unpack (&chunk, NULL);
  gsize count = MIN (sizeof head, size);
  gboolean has_head = wg_chunk_read (&chunk, 0, count, head, NULL);
  if (whole != NULL)
    g_assert_true (has_head &&
                   (count == 0 || memcmp (head, g_bytes_get_data (whole, NULL), count) == 0));
  return whole != NULL;
}
