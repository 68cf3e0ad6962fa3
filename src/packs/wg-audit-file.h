/* What an audit has found out about one file of a pack. It borrows from the audit's catalogue, and
 * never changes once it has been judged. */
#pragma once

#include "packs/findings/wg-comparison.h"
#include "packs/wg-catalogue.h"
#include "packs/wg-reviews.h"
#include "unreal/textures/wg-pack.h"

typedef struct
{
  char *file; /* relative to the audited folder */
  char *path;
  char *object; /* in a rebuilt package, the path of the texture that this stands for */
  WgTarget target;
  WgFileRole role;
  WgCompareFlags flags;            /* what the rules add to its comparison */
  const char *place;               /* the end of `file`, without a leading "Textures/" */
  const WgCatalogueEntry *texture; /* NULL for an orphan */
  const WgCatalogueEntry *meant;   /* the same, or for an orphan our guess; may be NULL */
  char *suggestion;                /* the path that an orphan would need for that guess */
  char *animation;                 /* the name of its first frame, or NULL */
  gboolean is_in_place;            /* the game opens this file for its texture */
  gboolean is_stray;               /* it opens another one */
  WgStatus status;
  char *message;
  GPtrArray *findings;
  gboolean compared;
  WgMetrics metrics;
  char *hash;         /* NULL if the file cannot be read */
  const char *format; /* NULL, and the sizes 0, if it cannot be decoded */
  int width, height;
} WgAuditFile;

/* `relative` lies in `folder`. Its first `skip` bytes are a leading "Textures/". */
WgAuditFile *wg_audit_file_new (const char *folder, const char *relative, gsize skip);
void wg_audit_file_free (WgAuditFile *file);
/* Returns a new string that is fit to show. */
char *wg_audit_file_dup_name (const WgAuditFile *file);

/* Returns the status in the user's language. */
const char *wg_status_get_label (WgStatus status);
/* Says whether the game leaves out a file that was meant for it. A side file or a picture was not.
 */
gboolean wg_status_is_fault (WgStatus status);
/* Says whether its status is a fault, or it has findings. */
gboolean wg_audit_file_has_fault (const WgAuditFile *file);
/* The key borrows from `file`, and does not say whether that is a copy. */
WgReviewKey wg_audit_file_get_review_key (const WgAuditFile *file);
/* `note`, if not NULL, gets a new string or NULL. */
WgVerdict wg_audit_file_get_verdict (const WgAuditFile *file, WgReviews *reviews, char **note);

/* These return a new texture: the one that the file is meant for, and the file itself. */
WgTexture *wg_audit_file_open_original (const WgAuditFile *file, WgGame *game, GError **error);
WgTexture *wg_audit_file_open (const WgAuditFile *file, WgGame *game, GError **error);
/* Returns a thumbnail of either, or NULL. It takes little memory, whatever the file's size. */
WgImage *wg_audit_file_load_thumbnail (const WgAuditFile *file,
                                       WgGame *game,
                                       gboolean original,
                                       int max_side);

/* Returns the counts for an array of files, as in "Files: 12. Used: 9. …" */
char *wg_audit_summarise (const GPtrArray *files);
