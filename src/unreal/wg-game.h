/* One game's packages, loaded once each, and references resolved between them. Any thread may use
 * a game. It keeps every package that it has loaded, so it returns them borrowed. */
#pragma once

#include "unreal/package/wg-ue-package.h"
#include "unreal/wg-package-index.h"

typedef struct _WgGame WgGame;
typedef struct _WgPack WgPack;

/* An export, with its package borrowed from the game. */
typedef struct
{
  WgUePackage *package;
  int reference;
} WgExport;

/* A package that another one imports from. */
typedef struct
{
  const char *name;
  char *file;              /* NULL if it is missing */
  GPtrArray *needs;        /* the paths of what is imported */
  gboolean is_engine_code; /* only classes of the engine's own, which we never have to read */
} WgDependency;

/* `root` is NULL for files that lie in no game; they find their neighbours only. */
WgGame *wg_game_new (const char *root);
/* The same game with no package loaded, so that what a job loads is freed with it. */
WgGame *wg_game_new_scratch (WgGame *original);
WgGame *wg_game_ref (WgGame *game);
void wg_game_unref (WgGame *game);

const char *wg_game_get_root (WgGame *game);
/* The ini whose Paths are searched, or NULL. */
const char *wg_game_get_ini (WgGame *game);
WgUePackage *wg_game_get_package (WgGame *game, const char *path, GError **error);
/* The files that `package` could refer to, or be referred to by. */
GPtrArray *wg_game_list_package_files (WgGame *game, const WgUePackage *package);

/* The packages that the game would load, one for each name. Those that cannot be read are added to
 * `problems`. */
GPtrArray *wg_game_load_packages (WgGame *game, WgProblems *problems, GCancellable *cancellable);

/* The packages from which an AnimNext leads into another. The first call reads the tables of all.
 */
GPtrArray *wg_game_load_chain_starts (WgGame *game);

/* The replacements in the game's own Textures folder, borrowed, and whether they are shown in place
 * of the packaged textures. At first they are not. */
WgPack *wg_game_get_pack (WgGame *game);
gboolean wg_game_get_replacing (WgGame *game);
void wg_game_set_replacing (WgGame *game, gboolean replacing);

/* Follows `reference`, which is not 0, from `package` to the export that it means. */
gboolean wg_game_resolve (WgGame *game,
                          WgUePackage *package,
                          int reference,
                          WgExport *target,
                          WgProblems *warnings,
                          GError **error);

/* An array of WgDependency, in table order. Missing ones get a warning. */
GArray *wg_game_list_dependencies (WgGame *game, const WgUePackage *package, WgProblems *warnings);

const WgUeEntry *wg_export_get_entry (const WgExport *export);
/* "Package.Group.Name" */
char *wg_export_dup_full_path (const WgExport *export);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgGame, wg_game_unref)
