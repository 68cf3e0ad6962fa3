/* Verdicts and notes in memory, and the file that they are kept in. A table belongs to its caller,
 * and has no lock; wg-reviews.h is the store that threads and windows share. */
#pragma once

#include <glib.h>

typedef enum
{
  WG_VERDICT_NONE,
  WG_VERDICT_ACCEPT,
  WG_VERDICT_REDO,
  WG_VERDICT_CHANGED, /* never stored: another version of the file was reviewed */
} WgVerdict;

/* What a review is filed under. The strings are borrowed. */
typedef struct
{
  const char *hash; /* NULL if the file cannot be read */
  /* The texture that the file is meant for, since the same bytes can be right for one and wrong for
   * another. For a file without one it is its path, and the verdict then holds under any name. */
  const char *subject;
  const char *file; /* its path in its pack; may be NULL */
  /* Another file has the texture's place, and is no later version of this one. */
  gboolean is_stray;
  /* Another file of the pack has the same bytes, and must not share this one's verdict. */
  gboolean is_copy;
} WgReviewKey;

typedef enum
{
  WG_CHANGE_VERDICT,
  WG_CHANGE_VERDICT_IF_NONE,
  WG_CHANGE_NOTE,
  WG_CHANGE_BOTH,
} WgReviewChangeKind;

/* It is applied to the table in memory at once, and to the file's when that is saved. */
typedef struct
{
  WgReviewChangeKind kind;
  WgReviewKey key; /* owns its strings */
  WgVerdict verdict;
  char *note, *note_before;
} WgReviewChange;

typedef struct _WgReviewTable WgReviewTable;

WgReviewTable *wg_review_table_new (void);
void wg_review_table_free (WgReviewTable *table);
/* A missing file gives an empty table. One that is damaged, or of a later version, is an error. */
WgReviewTable *wg_review_table_read (const char *path, GError **error);
gboolean wg_review_table_write (const WgReviewTable *table, const char *path, GError **error);

/* `note` gets a borrowed string or NULL. */
WgVerdict wg_review_table_look_up (const WgReviewTable *table,
                                   const WgReviewKey *key,
                                   const char **note);
void wg_review_table_apply (WgReviewTable *table, const WgReviewChange *change);

/* Returns the verdict as files and reports spell it, or NULL for none. */
const char *wg_verdict_get_name (WgVerdict verdict);
/* Returns it in the user's language, or an empty string for none. */
const char *wg_verdict_get_label (WgVerdict verdict);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgReviewTable, wg_review_table_free)
