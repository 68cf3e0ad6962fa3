/* The texture provider. A WgTexture says what a picture is and where its bytes are, whatever
 * format it came from, and every pixel that the program shows or exports is asked of one.
 * Its maker fills it in; once shared it never changes. */
#pragma once

#include "base/wg-limits.h"
#include "base/wg-problems.h"
#include "base/wg-source.h"
#include "image/wg-image.h"

typedef struct _WgTexture WgTexture;
typedef WgImage *(*WgDecodeFunc) (const WgTexture *texture, int mip, GError **error);

typedef struct
{
  int width;
  int height;
  /* The data is rows of square blocks. With 0 block bytes, a texel has no bytes of its own. */
  WgLocation data;
  int block_side;
  int block_bytes;
  guint64 row_bytes;
  gboolean is_bottom_up; /* The last row is stored first. It is only for blocks of one texel. */
} WgMip;

/* The palettes that games keep apart from their textures. */
typedef enum
{
  WG_GAME_PALETTE_NONE,
  WG_GAME_PALETTE_QUAKE,
  WG_GAME_PALETTE_QUAKE2,
  WG_N_GAME_PALETTES,
} WgGamePalette;

typedef struct
{
  char *name;
  int n_colours;
  WgColour stored[WG_PALETTE_SIZE]; /* with the file's alpha, used or not */
  WgColour shown[WG_PALETTE_SIZE];
  WgLocation data; /* holds a reference on its source, which may be another file */
  int entry_bytes;
  gboolean is_chosen; /* by the user, rather than found where the game has it */
} WgPalette;

struct _WgTexture
{
  WgSource *source;
  char *name; /* inside its file; NULL when it is the whole file */
  const char *format;
  int width; /* the logical size */
  int height;
  int n_mips; /* 0 in a palette by itself */
  WgMip mips[WG_MAX_MIPS];

  WgPalette *palette;    /* NULL unless indexed */
  GError *palette_error; /* why indices are shown as greys instead */
  int mask_index;        /* the entry that masking makes transparent, or WG_NO_INDEX */
  gboolean masked;       /* whether the file asks for its mask or alpha to be used */
  const char
      *stand_in; /* a static word for what is shown, if it is not the real picture; else NULL */

  WgGamePalette game_palette; /* the one that it takes, if it has none of its own */

  /* The other forms of a package's texture, each a reference or NULL. */
  WgTexture *compressed;    /* its CompMips */
  GError *compressed_error; /* why those cannot be decoded */
  WgTexture *packaged;      /* in a DDS replacement: the texture that it stands in for */

  /* NULL reads one index a texel. The key, if any, caches the result; a plain read needs none. */
  WgDecodeFunc decode;
  char *cache_key;
  gpointer data;
  GDestroyNotify free_data;
};

/* What is known of one texel. The locations have no source where there are no such bytes. */
typedef struct
{
  int index; /* or WG_NO_INDEX */
  WgColour colour;
  WgLocation bytes;
  WgLocation palette_entry;
} WgTexel;

WgTexture *wg_texture_new (WgSource *source, const char *name, const char *format);
/* Wraps a picture in memory, and takes a reference on it. Its alpha is used. */
WgTexture *wg_texture_new_for_image (WgImage *image);
WgTexture *wg_texture_ref (WgTexture *texture);
void wg_texture_unref (WgTexture *texture);

/* These are for makers. Unless `use_alpha`, the colours are shown opaque. */
void wg_texture_set_palette (WgTexture *texture,
                             const char *name,
                             const WgColour *colours,
                             int n_colours,
                             const WgLocation *data,
                             gboolean use_alpha);
/* `data` is up to WG_PALETTE_SIZE colours, each of a red, a green and a blue byte. */
gboolean wg_texture_read_palette (WgTexture *texture,
                                  const char *name,
                                  const WgLocation *data,
                                  GError **error);
/* Marks the texture as lacking its colours, until wg_palette_finder_apply () has found them. */
void wg_texture_need_palette (WgTexture *texture, WgGamePalette which);
void wg_texture_add_indexed_mip (WgTexture *texture, int width, int height, const WgLocation *data);

/* Returns a new reference to the mip, without any mask index applied. An index beyond the palette
 * is added to `problems`. */
WgImage *wg_texture_load_image (const WgTexture *texture,
                                int mip,
                                WgProblems *problems,
                                GError **error);
/* Returns a masked RGBA picture no larger than `max_side`. */
WgImage *wg_texture_load_thumbnail (const WgTexture *texture, int max_side, GError **error);
/* Returns a new reference to `image` with the texture's mask or alpha applied, or with it taken
 * away. */
WgImage *wg_texture_apply_mask (const WgTexture *texture, WgImage *image, gboolean mask);

WgLocation wg_texture_locate_texel (const WgTexture *texture, int level, int x, int y);
WgLocation wg_texture_locate_entry (const WgTexture *texture, int index);
/* These go the other way: from a byte to its texel, or to its palette entry (WG_NO_INDEX if none).
 */
gboolean wg_texture_find_texel (
    const WgTexture *texture, const WgLocation *byte, int *level, int *x, int *y);
int wg_texture_find_entry (const WgTexture *texture, const WgLocation *byte);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgTexture, wg_texture_unref)
