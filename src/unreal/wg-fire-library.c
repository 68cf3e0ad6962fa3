#include "unreal/wg-fire-library.h"

#include "base/wg-limits.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

/* A folder may hold several. A Linux game often keeps the Windows files that it was installed from.
 */
static const char *const files[] = { "System64/Fire.so", "SystemARM64/Fire.so", "System/Fire.so",
                                     "System/Fire.dll" };

static const struct
{
  const char *release;
  WgEngine engine;
  const char *sha256;
} known[] = {
  { "436", WG_ENGINE_UT436, "e6c4ed309d7d955a435cabdcdca009106ad7379bcbc3b1167ecd5705f6c18520" },
  { "451", WG_ENGINE_UT451_LINUX,
    "e16426e8e6938274dcf042b546f72099962fabf939719d28798baa14a1132d15" },
  { "469d", WG_ENGINE_UT469, "df87a5008021b48e303512ef1d66a85ba7003a723596e4508aca9f07dfb048a9" },
  { "469d", WG_ENGINE_UT469, "3a251d850bd4d83da0c97959656f5545d51608e52e58fda845972263faf3eeb0" },
  { "469d", WG_ENGINE_UT469_WINDOWS,
    "042b140c6f79a69fc55622df2f70ea16f2d038a3d4d1cfb538a2c70038778b24" },
  { "469d preview", WG_ENGINE_UT469,
    "27b0235bb463f89ff5e7d0bc1955d49dcc16855197e1c316adf4bf9bc6783d0a" },
  { "469d preview", WG_ENGINE_UT469,
    "37be378705a8f5d9b2f8089b493b4bf965303500fdff9ca136cf99276f610a96" },
  { "469d preview", WG_ENGINE_UT469_WINDOWS,
    "a941bd379ab6e4c00ada0091819d3e4ddf45738666d6ca3a1212a00ff00301f6" },
  { "469c", WG_ENGINE_UT469, "17200bc263c04fd533b04f5e73f21080c10157eb6495899e8f5f786f8eaaff88" },
  { "469c", WG_ENGINE_UT469, "af1f0d37583825b565973888c095e4daabbdd0f2d2daf5e631d29024fef15982" },
  { "469c", WG_ENGINE_UT469_WINDOWS,
    "0f6e8769a9ac31d292595e224966e25c36a80305ace9abf05adbd6a341ee66cf" },
  { "469b", WG_ENGINE_UT469, "8654a481e50bd268c7cce108d93721afe640dd60dd3f892cea2fc43d68f2fbef" },
};

static gboolean
exists (const char *root, const char *relative)
{
  g_autofree char *path = wg_file_find (root, relative);

  return path != NULL;
}

/* Returns NULL if the file cannot be read, or is far too large to be the library. */
static char *
hash_file (const char *path)
{
  g_autoptr (WgSource) source = wg_file_open (path, NULL);

  if (source == NULL || wg_source_get_size (source) > WG_MAX_LIBRARY_BYTES)
    return NULL;

  WgLocation whole = wg_source_get_whole (source);
  g_autoptr (GBytes) bytes = wg_location_read (&whole, NULL);
  return bytes != NULL ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes) : NULL;
}

WgFireLibrary
wg_fire_library_recognise (const char *root)
{
  WgFireLibrary library = { WG_ENGINE_UT436 };

  for (gsize i = 0; root != NULL && i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = wg_file_find (root, files[i]);
      g_autofree char *hash = path != NULL ? hash_file (path) : NULL;

      for (gsize k = 0; k < G_N_ELEMENTS (known); k++)
        if (g_strcmp0 (hash, known[k].sha256) == 0)
          return (WgFireLibrary){ known[k].engine, files[i], known[k].release, library.unknown };
      if (path != NULL && library.unknown == NULL)
        library.unknown = files[i];
    }
  library.suggests_469 =
      root != NULL && (exists (root, "System64") || exists (root, "SystemARM64"));
  return library;
}

static char *
describe_game (const WgFireLibrary *library, WgEngine engine)
{
  if (library->file != NULL && library->engine == engine)
    /* Translators: as in "This game is recognised by its System/Fire.so, from release 469d." */
    return g_strdup_printf (_ ("This game is recognised by its %s, from release %s."),
                            library->file, library->release);
  if (library->file != NULL)
    return g_strdup_printf (_ ("This game follows other rules: its %s belongs to %s."),
                            library->file, wg_engine_get_title (library->engine));
  if (library->unknown != NULL)
    return g_strdup_printf (_ ("This game’s build is unknown: its %s matches no verified build, so "
                               "the game’s results may differ."),
                            library->unknown);
  return g_strdup (
      _ ("This game’s build is unknown: it has no Fire library that would identify it."));
}

char *
wg_fire_library_describe (const WgFireLibrary *library, WgEngine engine)
{
  g_return_val_if_fail (library != NULL, NULL);

  g_autofree char *rules =
      g_strdup_printf (_ ("These are the rules of %s."), wg_engine_get_title (engine));
  g_autofree char *game = describe_game (library, engine);
  g_autofree char *doubt = NULL;

  if (library->file != NULL && library->unknown != NULL)
    doubt = g_strdup_printf (
        _ ("It also has a %s of an unknown build, which may be the one that you run."),
        library->unknown);
  else if (library->suggests_469)
    doubt = g_strdup (_ ("Its 64-bit System folder suggests 469, but that is only a guess."));
  return g_strjoin (" ", rules, game, doubt, NULL);
}
