/* One game's packages, loaded once each, and references resolved between them. Any thread may use
 * a game. It keeps every package that it has loaded, so it returns them borrowed. */
#pragma once

#include "unreal/package/wg-ue-package.h"
#include "unreal/wg-fire-library.h"
#include "unreal/wg-package-index.h"

typedef struct _WgGame WgGame;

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

/* Something that another module works out once for a game, and keeps in it. */
typedef struct
{
  const char *name;
  gpointer (*create) (WgGame *game);
  GDestroyNotify free;
  gboolean is_shared; /* with scratch copies, so it must not borrow the game's packages */
} WgGameCacheType;

/* `root` is NULL for files that lie in no game; they find their neighbours only. */
WgGame *wg_game_new (const char *root);
/* The same game with no package loaded, so that what a job loads is freed with it. */
WgGame *wg_game_new_scratch (WgGame *original);
WgGame *wg_game_ref (WgGame *game);
void wg_game_unref (WgGame *game);

const char *wg_game_get_root (WgGame *game);
/* The ini whose Paths are searched, or NULL. */
const char *wg_game_get_ini (WgGame *game);

/* The build whose rules its moving textures follow is the one recognised in its folder, until
 * another is set. The first call of either getter reads the Fire library, and so may block. */
const WgFireLibrary *wg_game_get_fire_library (WgGame *game);
WgEngine wg_game_get_engine (WgGame *game);
void wg_game_set_engine (WgGame *game, WgEngine engine);

WgUePackage *wg_game_get_package (WgGame *game, const char *path, GError **error);
/* The files that `package` could refer to, or be referred to by. */
GPtrArray *wg_game_list_package_files (WgGame *game, const WgUePackage *package);

/* The packages that the game would load, one for each name. Those that cannot be read are added to
 * `problems`. */
GPtrArray *wg_game_load_packages (WgGame *game, WgProblems *problems, GCancellable *cancellable);

/* Returns a new array of the paths of all the game's packages. */
GPtrArray *wg_game_list_files (WgGame *game);
/* Returns a new reference or NULL. The game does not keep a package that is loaded for this, so a
 * look at every package costs little memory. */
WgUePackage *wg_game_peek_package (WgGame *game, const char *path);
/* Makes the cache on first use. It is borrowed, and lives as long as the game. */
gpointer wg_game_get_cache (WgGame *game, const WgGameCacheType *type);

/* Whether replacements are shown in place of the packaged textures. At first they are not. */
gboolean wg_game_get_replacing (WgGame *game);
void wg_game_set_replacing (WgGame *game, gboolean replacing);
/* These carry a context's options, which are set once, before the game is shared. */
void wg_game_set_options (WgGame *game, GVariant *options);
GVariant *wg_game_dup_option (WgGame *game, const char *name, const GVariantType *type);

/* Follows `reference`, which is not 0, from `package` to the export that it means. */
gboolean wg_game_resolve (WgGame *game,
                          WgUePackage *package,
                          int reference,
                          WgExport *target,
                          WgProblems *warnings,
                          GError **error);

/* Returns the export that an import with this path inside `package` means, or 0. */
int wg_game_find_import (const WgUePackage *package, const char *path, const char *class_name);

/* An array of WgDependency, in table order. Missing ones get a warning. */
GArray *wg_game_list_dependencies (WgGame *game, const WgUePackage *package, WgProblems *warnings);

const WgUeEntry *wg_export_get_entry (const WgExport *export);
/* "Package.Group.Name" */
char *wg_export_dup_full_path (const WgExport *export);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgGame, wg_game_unref)
