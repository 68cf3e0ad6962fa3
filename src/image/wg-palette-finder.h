/* Finds the palettes that Quake and Quake 2 keep apart from their textures, by the game's own
 * search order, and remembers what it has found. Any thread may use a finder. */
#pragma once

#include "image/wg-texture.h"

typedef struct _WgPaletteFinder WgPaletteFinder;

/* `game_root` is the game folder that the user named, and may be NULL. */
WgPaletteFinder *wg_palette_finder_new (const char *game_root);
void wg_palette_finder_free (WgPaletteFinder *finder);

/* Makes the file at `path` the palette of every texture that has none of its own. It may block. */
gboolean wg_palette_finder_impose (WgPaletteFinder *finder, const char *path, GError **error);
/* Names the file to use where a game's own palette is not found. `path` may be NULL for none. */
void wg_palette_finder_set_fallback (WgPaletteFinder *finder,
                                     WgGamePalette which,
                                     const char *path);

/* Gives `texture`, which is not shared yet, the palette that it needs, if any. Failing that, its
 * `palette_error` says where the palette was looked for. It may block. */
void wg_palette_finder_apply (WgPaletteFinder *finder, WgTexture *texture);

/* Returns a new texture that has the palette of a file: 768 bytes of red, green and blue, or any
 * indexed picture. It may block. */
WgTexture *wg_palette_file_open (const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgPaletteFinder, wg_palette_finder_free)
