/* Every file of a pack, judged by a target's rules and against its original, on every core.
 * One thread runs an audit; meanwhile another may take the files that are finished. A finished file
 * never changes, and belongs to the audit. */
#pragma once

#include "base/wg-parallel.h"
#include "packs/wg-audit-file.h"

typedef struct
{
  const char *package;
  guint n_textures; /* those that can be replaced */
  guint n_replaced;
} WgCoverage;

typedef struct
{
  WgGame *game;
  WgTarget target;
  char *folder;         /* that of the game is found when the audit runs */
  WgProblems *problems; /* with folders and packages */

  /* These are whole once wg_audit_run () has returned. */
  GPtrArray *files;      /* WgAuditFile, by path */
  GArray *coverage;      /* WgCoverage, by package */
  gboolean is_built;     /* the folder is a pack that Waterglass built, and so may mend */
  gboolean has_packages; /* it has no loose files, but rebuilt packages */
  GPtrArray *unreplaced; /* WgCatalogueEntry, by name */

  /*< private >*/
  char *pack_folder;
  guint n_scanned;
  gsize skip;         /* the length of a leading "Textures/" */
  GHashTable *twins;  /* path, in any letter case -> GPtrArray of the paths that match it */
  GAsyncQueue *owned; /* every WgAuditFile */
  WgCatalogue *catalogue;
  GAsyncQueue *finished;
  gboolean is_complete;
  GMutex mutex;
  GHashTable *principals; /* a hash, alone or with a texture -> the file that the others copy */
} WgAudit;

/* `folder` stands for the game's Textures, or holds one; NULL means the game's own. This reads
 * nothing, and takes a reference on `game`. */
WgAudit *wg_audit_new (WgGame *game, const char *folder, WgTarget target);
WgAudit *wg_audit_ref (WgAudit *audit);
void wg_audit_unref (WgAudit *audit);

/* Call it once. It fails only if the folder cannot be read, or the game has no textures. After a
 * cancellation it keeps the files that were finished, and has no coverage. */
gboolean wg_audit_run (WgAudit *audit,
                       WgProgress *progress,
                       GCancellable *cancellable,
                       GError **error);
/* The next file that is finished and was not taken yet, or NULL. */
const WgAuditFile *wg_audit_take_finished (WgAudit *audit);

/* After the run: whether the pack still has the same files with the same bytes, and the packages
 * are unchanged. It reads every file. */
gboolean wg_audit_is_current (WgAudit *audit, WgProgress *progress, GCancellable *cancellable);

/* After the run, for a file that may have been saved anew; `file` itself if its content is the
 * same. A new result belongs to the audit, and takes the old one's place only through the second
 * function; that one stays valid. */
const WgAuditFile *wg_audit_judge_again (WgAudit *audit,
                                         const WgAuditFile *file,
                                         gboolean even_if_same);
void wg_audit_replace_file (WgAudit *audit, const WgAuditFile *old, const WgAuditFile *file);

/* What its review is filed under. The key borrows from `file`. */
WgReviewKey wg_audit_get_review_key (WgAudit *audit, const WgAuditFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgAudit, wg_audit_unref)
