#include "unreal/textures/wg-unreal-timeline.h"

#include "files/wg-file.h"
#include "unreal/textures/wg-pack.h"
#include "unreal/textures/wg-timeline-loader.h"

#include <glib/gi18n.h>

WgTimeline *
wg_unreal_timeline_new (WgGame *game,
                        const WgExport *roots,
                        guint n_roots,
                        const WgExport *source,
                        WgProblems *warnings,
                        GError **error)
{
  return wg_timeline_loader_run (game, roots, n_roots, source, wg_pack_provide_texture, warnings,
                                 error);
}

/* Returns NULL if there is no such file, or it is far too large to be the library. */
static char *
hash_library (const char *root, const char *relative)
{
  g_autofree char *path = root != NULL ? wg_file_find (root, relative) : NULL;
  g_autoptr (WgSource) source = path != NULL ? wg_file_open (path, NULL) : NULL;

  if (source == NULL || wg_source_get_size (source) > WG_MAX_LIBRARY_BYTES)
    return NULL;

  WgLocation whole = wg_source_get_whole (source);
  g_autoptr (GBytes) bytes = wg_location_read (&whole, NULL);
  return bytes != NULL ? g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes) : NULL;
}

static const char *
judge_game (const char *root)
{
  g_autofree char *dll = hash_library (root, "System/Fire.dll");
  g_autofree char *so = hash_library (root, "System/Fire.so");

  if (g_strcmp0 (dll, "e6c4ed309d7d955a435cabdcdca009106ad7379bcbc3b1167ecd5705f6c18520") == 0)
    return _ ("Verified for this game: its Fire.dll is that very build.");
  if (g_strcmp0 (dll, "042b140c6f79a69fc55622df2f70ea16f2d038a3d4d1cfb538a2c70038778b24") == 0)
    return _ (
        "This game has the Fire.dll of 469d, which rounds some of water’s pixels differently.");
  if (dll == NULL &&
      g_strcmp0 (so, "e16426e8e6938274dcf042b546f72099962fabf939719d28798baa14a1132d15") == 0)
    return _ ("This game has the Fire.so of 451 for Linux, which is known to give other bytes.");
  if (dll != NULL || so != NULL)
    return _ ("Not verified for this game: its Fire library is another build.");
  return _ ("Not verified for this game: it has no System/Fire.dll to tell its build by.");
}

char *
wg_unreal_describe_rules (WgGame *game, WgSimKind kind)
{
  if (kind == WG_SIM_ANIMATION)
    return g_strdup (_ ("The schedule is that of Unreal Tournament 436 for Windows. The order of "
                        "frames follows AnimNext, and is not verified against a running game."));
  return g_strjoin (" ", _ ("These are the rules of Unreal Tournament 436 for Windows."),
                    judge_game (wg_game_get_root (game)), NULL);
}

char *
wg_unreal_describe_still_source (const char *name)
{
  return g_strdup_printf (_ ("%s (a still picture)"), name);
}
