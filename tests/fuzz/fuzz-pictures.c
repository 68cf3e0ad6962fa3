#include "fuzz/fuzz-pictures.h"

#include "base/output/wg-output.h"
#include "base/wg-key-values.h"
#include "files/search/wg-search-order.h"
#include "fuzz/fuzz-exercise.h"
#include "sample/wg-bytes.h"
#include "support/test-pictures.h"

#include <stdio.h>

static char *scratch;

static char *
save (const char *name, GBytes *bytes)
{
  char *path = g_build_filename (scratch, "pictures", name, NULL);

  g_assert_true (wg_output_save (path, bytes, NULL));
  return path;
}

static gboolean
run_named (const char *name, GBytes *input)
{
  g_autofree char *path = save (name, input);

  return fuzz_exercise_file (path) == 0;
}

void
fuzz_pictures_init (const char *folder)
{
  g_autoptr (GBytes) palette = test_build_lmp_palette (WG_OPAQUE),
                     colormap = test_build_colormap (WG_OPAQUE),
                     texture = test_build_vtf ((WgVtfPlan){ 2, 0, 2, 2 });

  scratch = g_strdup (folder);
  g_free (save ("quake/palette.lmp", palette));
  g_free (save ("quake/colormap.pcx", colormap));
  g_free (save ("source/mod/materials/a.vtf", texture));
  g_free (save ("source/base/materials/b.vtf", texture));
}

void
fuzz_sow_vtfs (GPtrArray *seeds)
{
  g_autoptr (GBytes) texels = g_bytes_new_take (g_strnfill (400, 'x'), 400);

  g_ptr_array_add (seeds, test_build_vtf ((WgVtfPlan){ 1, 0, 2, 2, 2, 1, 7 }));
  g_ptr_array_add (seeds, test_build_vtf ((WgVtfPlan){ 4, 0, 4, 2, 3, 2, 1, 2 }));
  for (const int *format = (const int[]){ 4, 9, 13, 15, 24, 29, 0 }; *format != 0; format++)
    g_ptr_array_add (seeds, wg_vtf_build (&(WgVtfPlan){ *format % 7, *format, 5, 3, 3 }, texels));
}

void
fuzz_sow_wals (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, test_build_wal ());
}

/* The first is indexed. */
static void
make_images (WgImage *images[2])
{
  images[0] = test_pattern (7, 5);
  memset (images[0]->indices + 5, 0xC5, 12);
  images[1] = wg_image_to_rgba (images[0]);
}

void
fuzz_sow_pcxs (GPtrArray *seeds)
{
  WgImage *images[2];

  make_images (images);
  for (int i = 0; i < 2; i++)
    {
      g_ptr_array_add (seeds, wg_pcx_build (images[i]));
      wg_image_unref (images[i]);
    }
}

void
fuzz_sow_tgas (GPtrArray *seeds)
{
  WgImage *images[2];

  make_images (images);
  for (int i = 0; i < 2; i++)
    {
      g_ptr_array_add (seeds, wg_tga_build (images[i], WG_TGA_ALPHA));
      g_ptr_array_add (seeds, wg_tga_build (images[i], WG_TGA_RUNS | WG_TGA_FROM_RIGHT));
      wg_image_unref (images[i]);
    }
}

void
fuzz_sow_jpegs (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, test_build_jpeg (20, 9));
}

/* Takes ownership of `lump`. */
static void
add_lump (GPtrArray *seeds, guint8 type, GBytes *lump)
{
  GByteArray *seed = g_byte_array_new ();

  wg_bytes_put_u8 (seed, type);
  wg_bytes_put_bytes (seed, lump);
  g_bytes_unref (lump);
  g_ptr_array_add (seeds, g_byte_array_free_to_bytes (seed));
}

void
fuzz_sow_wad_lumps (GPtrArray *seeds)
{
  g_autoptr (WgImage) image = test_pattern (6, 4);
  GByteArray *font = g_byte_array_new ();

  wg_bytes_put_u32 (font, 256);
  wg_bytes_put_u32 (font, 1);
  wg_bytes_put_zeros (font, 8 + 1024 + 256);
  add_lump (seeds, 0x46, g_byte_array_free_to_bytes (font));
  add_lump (seeds, 0x40, wg_lmp_palette_build (image));
  add_lump (seeds, 0x42, wg_lmp_picture_build (image));
  add_lump (seeds, 0x43, test_build_miptex ("{a", TRUE));
  add_lump (seeds, 0x44, test_build_miptex ("a", FALSE));
}

static void
add_text (GPtrArray *seeds, const char *text)
{
  g_ptr_array_add (seeds, g_bytes_new_static (text, strlen (text)));
}

void
fuzz_sow_vmts (GPtrArray *seeds)
{
  static const char text[] = "\"Lit\" // é\r\n{ $basetexture \"A.vtf\" $color [1 1 1]\n"
                             "$detail a [!$X360 && $WIN32] Proxies { Sine { min 0 } } }";
  gsize size;
  char *wide = g_convert (text, -1, "UTF-16", "UTF-8", NULL, &size, NULL);

  add_text (seeds, text);
  g_ptr_array_add (seeds, g_bytes_new_take (wide, size));
}

void
fuzz_sow_game_infos (GPtrArray *seeds)
{
  add_text (seeds, "GameInfo { game \"A mod\" FileSystem { SteamAppId 7 SearchPaths {\n"
                   "game+mod mod/*\ngame |gameinfo_path|a.vpk\ngame |appid_7|b\ngame base } } }\n"
                   "fallback_dir \"base\"\n");
}

gboolean
fuzz_run_vtf (GBytes *input)
{
  return run_named ("input.vtf", input);
}

gboolean
fuzz_run_wal (GBytes *input)
{
  return run_named ("quake/input.wal", input);
}

gboolean
fuzz_run_pcx (GBytes *input)
{
  return run_named ("quake/input.pcx", input);
}

gboolean
fuzz_run_tga (GBytes *input)
{
  return run_named ("input.tga", input);
}

gboolean
fuzz_run_jpeg (GBytes *input)
{
  return run_named ("input.jpg", input);
}

gboolean
fuzz_run_wad_lump (GBytes *input)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (input, &size);

  if (size == 0)
    return FALSE;

  g_autoptr (GBytes) lump = g_bytes_new_from_bytes (input, 1, size - 1);
  g_autoptr (GBytes) wad = wg_wad_build (*data % 2 + 2, TEST_FILES ({ "a", lump, *data }));
  run_named ("quake/input.lmp", lump);
  return run_named ("quake/input.wad", wad);
}

/* The games put up with nearly any slip, so those are only warnings. */
gboolean
fuzz_run_vmt (GBytes *input)
{
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("input.acf", input, NULL);
  g_autoptr (WgProblems) slips = wg_problems_new ();
  g_autoptr (WgKeyValue) with_escapes = wg_key_values_read (source, slips, NULL);

  return run_named ("source/mod/materials/input.vmt", input) &&
         wg_problems_count (slips, WG_SEVERITY_WARNING) == 0;
}

/* What lies outside the scratch folder is none of a test's business. */
static gboolean
may_leave_game (const char *text, gsize size)
{
  for (gsize i = 0; i + 1 < size; i++)
    if (text[i] == '\0' || (text[i] == '.' && text[i + 1] == '.') ||
        (text[i + 1] == '/' && !g_ascii_isalnum (text[i])))
      return TRUE;
  return FALSE;
}

gboolean
fuzz_run_game_info (GBytes *input)
{
  g_autofree char *info = save ("source/mod/gameinfo.txt", input),
                  *list = save ("source/mod/liblist.gam", input);
  gboolean is_sound = !may_leave_game (g_bytes_get_data (input, NULL), g_bytes_get_size (input));

  for (int i = 0; i < 2 && is_sound; i++)
    {
      g_autoptr (WgSearchPath) search =
          wg_search_order_make (i == 0 ? WG_ENGINE_SOURCE : WG_ENGINE_GOLDSRC, info, NULL);
      g_autofree char *found = wg_search_path_find (search, "materials/b.vtf"),
                      *where = wg_search_path_describe (search);

      g_assert_true (g_utf8_validate (where, -1, NULL));
      is_sound = found != NULL;
    }
  g_assert_no_errno (remove (info));
  g_assert_no_errno (remove (list));
  return is_sound;
}
