/* A folder of replacements, and a target's rules for which of them the game uses. Every view,
 * export and audit asks here. A pack borrows its game, and any thread may use it. It remembers
 * folders and animations as it first saw them; to see changes on disk, make a new one. */
#pragma once

#include "unreal/textures/wg-replacement.h"
#include "unreal/wg-game.h"

typedef struct _WgPack WgPack;

/* `folder` stands for the game's Textures. It need not exist, and may be NULL. */
WgPack *wg_pack_new (WgGame *game, const char *folder, WgTarget target);
/* Does the same for a folder that the user named, which may also hold a Textures folder. NULL means
 * the game's own. */
WgPack *wg_pack_open (WgGame *game, const char *folder, WgTarget target);
void wg_pack_free (WgPack *pack);
/* Returns the pack that the game's textures are shown from: the one that the user has chosen, or
 * else the game's own. It is borrowed from the game. */
WgPack *wg_pack_get_shown (WgGame *game);
/* Returns NULL for files that lie in no game. */
char *wg_pack_dup_default_folder (WgGame *game);
const char *wg_pack_get_folder (WgPack *pack);
WgTarget wg_pack_get_target (WgPack *pack);

/* These return a new "Package/Group/Name.dds", or the same with a side file's ending. It is NULL if
 * the texture's name cannot be a path. */
char *wg_pack_dup_relative_path (const WgExport *export);
char *wg_pack_dup_place (const WgExport *export, WgFileRole role);
/* These return the path of the file that the game would open for a texture, or NULL. */
char *wg_pack_locate (WgPack *pack, const WgExport *export);
char *wg_pack_locate_side_file (WgPack *pack, const WgExport *export, WgFileRole role);

/* Returns a new sentence on why the target never replaces the texture, or NULL if it does. */
char *wg_pack_object_to_texture (WgTarget target, const WgExport *export);
/* Judges the file at `path` as a replacement for `export`, wherever it lies. */
WgReplacement *wg_pack_judge (WgPack *pack, const WgExport *export, const char *path);

/* Returns the texture to show for `export`. While the game is replacing, that is its replacement,
 * with the packaged logical size, if the rules allow; a file that they refuse gives a warning. */
WgTexture *wg_pack_provide_texture (WgGame *game,
                                    const WgExport *export,
                                    WgProblems *warnings,
                                    GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgPack, wg_pack_free)
