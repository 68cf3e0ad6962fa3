/* What the files of one document share: the user's choices, and whatever a subject keeps between
 * files, such as a game's loaded packages. A context is counted, and any thread may use it. */
#pragma once

#include <glib.h>

typedef struct _WgContext WgContext;

/* Something that a subject keeps once for each context. */
typedef struct
{
  gpointer (*create) (WgContext *context);
  GDestroyNotify free;
} WgServiceType;

/* `game_root` is the game folder that the user named. If it is NULL, each file finds its own. */
WgContext *wg_context_new (const char *game_root);
/* The same choices with services of its own, so that what a long job loads is freed with it. */
WgContext *wg_context_new_scratch (WgContext *original);
WgContext *wg_context_ref (WgContext *context);
void wg_context_unref (WgContext *context);

/* Absolute, or NULL if none was named. */
const char *wg_context_get_game_root (WgContext *context);
/* NULL unless it is a scratch copy. */
WgContext *wg_context_get_original (WgContext *context);
/* Whether textures are shown as their replacements. Set it before anything is read. */
gboolean wg_context_get_replacing (WgContext *context);
void wg_context_set_replacing (WgContext *context, gboolean replacing);
/* The user's other choices, as a vardict in which each subject has keys of its own. It may be NULL.
 * Set it before anything is read; the context takes a reference. */
GVariant *wg_context_get_options (WgContext *context);
void wg_context_set_options (WgContext *context, GVariant *options);

/* Makes the service on first use. It is borrowed, and lives as long as the context. */
gpointer wg_context_get_service (WgContext *context, const WgServiceType *type);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgContext, wg_context_unref)
