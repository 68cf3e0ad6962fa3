/* Exports some of a game's textures for an upscaler: those that a map uses, or any list of them. */
#pragma once

#include "core/export/wg-exporter.h"
#include "unreal/wg-game.h"

/* This one is `export MAP --used`. */
extern const WgExporter wg_used_textures_exporter;

typedef enum
{
  WG_ORIGINALS_OF_GAME,
  WG_ORIGINALS_OF_PACKAGE,
  /* All that a map holds or imports, with the frames, sources, detail and macro textures of those.
   */
  WG_ORIGINALS_OF_MAP,
} WgOriginalsScope;

/* Returns a new array of the packages or maps to choose among, by name. It borrows from `game`. */
GPtrArray *wg_originals_list_packages (WgGame *game,
                                       WgOriginalsScope scope,
                                       GCancellable *cancellable);
/* Returns a new array of the WgExport of the textures that a pack can replace, by name. `package`
 * is one of those above, or NULL if there is none. */
GArray *wg_originals_list (WgGame *game,
                           WgOriginalsScope scope,
                           WgUePackage *package,
                           GCancellable *cancellable);
/* Writes an array of WgExport into the target's folder, as PNG and by the request's options. */
gboolean wg_originals_export (WgGame *game,
                              const GArray *textures,
                              const WgRequest *request,
                              WgExportTarget *target,
                              GError **error);
