/* The one way to write files from the window: on a worker, with progress, never over a game's
 * files, and with a word on how it went. Before somebody's work is replaced, the user is asked
 * once. */
#pragma once

#include "base/output/wg-output-folder.h"
#include "core/export/wg-output-guard.h"
#include "shell/wg-workspace.h"

typedef enum
{
  WG_SAVE_FILE,
  WG_SAVE_FILE_AND_OTHERS, /* others go beside it */
  WG_SAVE_FOLDER,
} WgSaveKind;

/* Where a saver writes. Everything is borrowed. */
typedef struct
{
  const char *path;
  WgOutputFolder *folder; /* NULL for a single file */
  WgGuard *guard;
  WgProblems *problems;
} WgSaveTarget;

typedef struct
{
  /* On a worker. It runs again if the user then agrees to replace what was left alone. */
  gboolean (*write) (gpointer subject,
                     const WgSaveTarget *target,
                     WgProgress *progress,
                     GCancellable *cancellable,
                     GError **error);
  GDestroyNotify free_subject;
  const char *remark;     /* untranslated, to follow "Saved NAME"; may be NULL */
  const char *extensions; /* that the name may have, separated by '|'; NULL for any */
  WgSaveKind kind;
  /* Says how it went, in place of "Saved NAME". May be NULL. */
  char *(*describe) (gpointer subject, const char *name, guint n_written);
} WgSaver;

/* Takes ownership of `subject`. */
void wg_save_start (WgWorkspace *workspace,
                    const WgSaver *saver,
                    gpointer subject,
                    const char *path);
/* As a PNG. Takes ownership of `image`. */
void wg_save_image (WgWorkspace *workspace, WgImage *image, const char *path);
