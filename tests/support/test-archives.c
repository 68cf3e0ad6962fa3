#include "support/test-archives.h"

const char *const test_archive_kinds[] = {
  "pak",  "wad2", "wad3",     "zip",     "deflate", "lzma", "zip64",
  "vpk1", "vpk2", "lone-vpk", "respawn", "lzham",   "umod", NULL,
};

GBytes *
test_keep (GBytes *bytes)
{
  g_test_queue_destroy ((GDestroyNotify) g_bytes_unref, bytes);
  return bytes;
}

GBytes *
test_string (const char *text)
{
  return test_keep (g_bytes_new (text, strlen (text)));
}

GBytes *
test_filler (gsize size, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  guint8 *data = g_malloc (size);

  for (gsize at = 0; at < size;)
    {
      int kind = g_rand_int_range (rand, 0, 1000);
      gsize length = g_rand_int_range (rand, 1, kind == 0 ? 9000 : kind < 10 ? 600 : 20);
      gsize distance = g_rand_int_range (rand, 1, 2 << g_rand_int_range (rand, 0, 19));
      gboolean repeats = kind < 600 && distance <= at;

      for (gsize end = MIN (at + length, size); at < end; at++)
        data[at] = repeats ? data[at - distance]
                           : g_rand_int (rand) % 256 >> g_rand_int_range (rand, 0, 6);
    }
  return test_keep (g_bytes_new_take (data, size));
}

static const char *
write_in (const char *folder, const char *name, GBytes *bytes)
{
  g_autofree char *relative = g_build_filename (folder, name, NULL);

  return test_write (relative, test_keep (bytes));
}

const char *
test_write_archive (const char *kind, const char *folder, const WgPackedFile *files)
{
  g_autoptr (GArray) copy = g_array_new (TRUE, TRUE, sizeof (WgPackedFile));
  gboolean is_respawn = g_str_equal (kind, "respawn") || g_str_equal (kind, "lzham");
  guint option = g_str_equal (kind, "deflate") || g_str_equal (kind, "zip64") ? 8
                 : g_str_equal (kind, "lzma")                                 ? 14
                 : g_str_equal (kind, "vpk2") || g_str_equal (kind, "lzham")  ? 3
                 : g_str_has_prefix (kind, "wad")                             ? 0x01
                                                                              : 0;
  GBytes *volume;

  for (; files->name != NULL; files++)
    g_array_append_vals (copy, &(WgPackedFile){ files->name, files->data, option }, 1);
  files = &g_array_index (copy, WgPackedFile, 0);

  if (g_str_equal (kind, "pak"))
    return write_in (folder, "a.pak", wg_pak_build (files));
  if (g_str_has_prefix (kind, "wad"))
    return write_in (folder, "a.wad", wg_wad_build (kind[3] - '0', files));
  if (g_str_equal (kind, "umod"))
    return write_in (folder, "a.umod", wg_umod_build (files));
  if (g_str_equal (kind, "lone-vpk"))
    return write_in (folder, "a.vpk", wg_vpk_build (2, files, NULL));
  if (!is_respawn && !g_str_has_prefix (kind, "vpk"))
    return write_in (folder, "a.zip", wg_zip_build (files, g_str_equal (kind, "zip64")));

  GBytes *directory = wg_vpk_build (is_respawn ? WG_VPK_RESPAWN : kind[3] - '0', files, &volume);
  write_in (folder, is_respawn ? "client_a.bsp.pak000_000.vpk" : "a_000.vpk", volume);
  return write_in (folder, is_respawn ? "englishclient_a.bsp.pak000_dir.vpk" : "a_dir.vpk",
                   directory);
}
