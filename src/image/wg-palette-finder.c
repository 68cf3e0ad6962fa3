#include "image/wg-palette-finder.h"

#include "base/wg-job.h"
#include "base/wg-sandbox.h"
#include "files/search/wg-search-order.h"
#include "files/wg-file.h"
#include "image/quake/wg-lump-picture.h"
#include "image/wg-picture-formats.h"

#include <glib/gi18n.h>

#define PALETTE_BYTES 768

typedef struct
{
  WgGameEngine engine;
  const char *name;
  const char *absence;
} Game;

static const Game games[WG_N_GAME_PALETTES] = {
  [WG_GAME_PALETTE_QUAKE] = { WG_ENGINE_QUAKE, "gfx/palette.lmp",
                              N_ ("Quake keeps its colours in gfx/palette.lmp, which was not "
                                  "found.") },
  [WG_GAME_PALETTE_QUAKE2] = { WG_ENGINE_QUAKE2, "pics/colormap.pcx",
                               N_ ("Quake 2 keeps its colours in pics/colormap.pcx, which was not "
                                   "found.") },
};

/* The outcome of one search: a texture that has the palette, or else an error. */
typedef struct
{
  WgTexture *holder;
  GError *error;
  gboolean is_chosen;
} Found;

struct _WgPaletteFinder
{
  char *game_root;

  GMutex mutex;
  WgTexture *imposed;
  char *fallbacks[WG_N_GAME_PALETTES];
  GHashTable *found; /* by the game and the textures' folder */
};

static void
found_free (gpointer data)
{
  Found *found = data;

  g_clear_pointer (&found->holder, wg_texture_unref);
  g_clear_error (&found->error);
  g_free (found);
}

WgPaletteFinder *
wg_palette_finder_new (const char *game_root)
{
  WgPaletteFinder *finder = g_new0 (WgPaletteFinder, 1);

  finder->game_root = g_strdup (game_root);
  finder->found = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, found_free);
  g_mutex_init (&finder->mutex);
  return finder;
}

void
wg_palette_finder_free (WgPaletteFinder *finder)
{
  g_return_if_fail (finder != NULL);

  for (int i = 0; i < WG_N_GAME_PALETTES; i++)
    g_free (finder->fallbacks[i]);
  g_clear_pointer (&finder->imposed, wg_texture_unref);
  g_hash_table_unref (finder->found);
  g_mutex_clear (&finder->mutex);
  g_free (finder->game_root);
  g_free (finder);
}

WgTexture *
wg_palette_file_open (const char *path, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autoptr (WgSource) source = wg_file_open (path, error);
  WgFileHead head;

  if (source == NULL || !wg_file_head_read (&head, source, error))
    return NULL;

  const WgPictureFormat *format = wg_picture_formats_detect (source, &head);
  guint64 size = wg_source_get_size (source);
  /* Photoshop's tables of colours end in four further bytes. */
  if (format == NULL && (size == PALETTE_BYTES || size == PALETTE_BYTES + 4))
    format = &wg_lmp_palette_format;

  g_autoptr (WgTexture) texture = format != NULL ? format->open (source, NULL, NULL, error) : NULL;
  if (texture != NULL && texture->palette != NULL)
    return g_steal_pointer (&texture);
  if (format == NULL || texture != NULL)
    wg_fail (error, WG_ERROR_USAGE,
             _ ("This file has no palette. Choose one with 768 bytes of red, green and blue, such "
                "as palette.lmp, or an indexed picture, such as colormap.pcx."));
  return NULL;
}

gboolean
wg_palette_finder_impose (WgPaletteFinder *finder, const char *path, GError **error)
{
  g_return_val_if_fail (finder != NULL && path != NULL, FALSE);

  WgTexture *holder = wg_palette_file_open (path, error);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&finder->mutex);

  g_clear_pointer (&finder->imposed, wg_texture_unref);
  finder->imposed = holder;
  return holder != NULL;
}

void
wg_palette_finder_set_fallback (WgPaletteFinder *finder, WgGamePalette which, const char *path)
{
  g_return_if_fail (finder != NULL && which < WG_N_GAME_PALETTES);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&finder->mutex);

  g_free (finder->fallbacks[which]);
  finder->fallbacks[which] = g_strdup (path);
  g_hash_table_remove_all (finder->found);
}

static gboolean
load (Found *found, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *shown = wg_path_display (path);

  found->holder = wg_palette_file_open (path, &error);
  if (found->holder == NULL && found->error == NULL)
    wg_fail (&found->error, WG_ERROR_MISSING, _ ("The palette %s cannot be used. %s"), shown,
             error->message);
  return found->holder != NULL;
}

static Found *
search (const Game *game, const char *file, const char *game_root, const char *fallback)
{
  g_autoptr (WgSearchPath) places = wg_search_order_make (game->engine, file, game_root);
  /* Map editors keep a copy of the file by itself, beside their textures. */
  g_autofree char *path = wg_search_path_find (places, game->name)
                              ?: wg_search_path_find (places, strchr (game->name, '/') + 1);
  Found *found = g_new0 (Found, 1);

  if (path != NULL && load (found, path))
    return found;
  found->is_chosen = fallback != NULL && load (found, fallback);
  if (found->is_chosen || found->error != NULL)
    return found;

  g_autofree char *denial = wg_sandbox_dup_denial (file, game_root, game->name);
  g_autofree char *where = wg_search_path_describe (places);
  if (denial != NULL)
    wg_fail (&found->error, WG_ERROR_MISSING, "%s", denial);
  else
    wg_fail (&found->error, WG_ERROR_MISSING, "%s %s %s", _ (game->absence), where,
             _ ("Choose a palette, or name one with --palette."));
  return found;
}

static void
give (WgTexture *texture, const Found *found)
{
  g_clear_error (&texture->palette_error);
  if (found->holder == NULL)
    {
      texture->palette_error = g_error_copy (found->error);
      return;
    }

  const WgPalette *palette = found->holder->palette;
  wg_texture_set_palette (texture, wg_source_get_name (found->holder->source), palette->stored,
                          palette->n_colours, palette->data.source != NULL ? &palette->data : NULL,
                          FALSE);
  texture->palette->is_chosen = found->is_chosen;
}

void
wg_palette_finder_apply (WgPaletteFinder *finder, WgTexture *texture)
{
  g_return_if_fail (finder != NULL && texture != NULL);

  if (texture->game_palette == WG_GAME_PALETTE_NONE)
    return;

  const char *file = wg_source_get_path (texture->source);
  g_autofree char *folder = g_path_get_dirname (file);
  g_autofree char *key = g_strdup_printf ("%d %s", texture->game_palette, folder);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&finder->mutex);
  if (finder->imposed != NULL)
    {
      give (texture, &(Found){ finder->imposed, NULL, TRUE });
      return;
    }

  Found *found = g_hash_table_lookup (finder->found, key);
  if (found == NULL)
    {
      /* What is found is kept for other jobs. */
      g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();

      found = search (&games[texture->game_palette], file, finder->game_root,
                      finder->fallbacks[texture->game_palette]);
      g_hash_table_insert (finder->found, g_steal_pointer (&key), found);
    }
  give (texture, found);
}
