/* The one way to write a file from the window: on a worker, with progress, never over a game's
 * files, and with a word on how it went. */
#pragma once

#include "app/wg-workspace.h"

typedef struct
{
  /* On a worker. */
  gboolean (*write) (gpointer subject,
                     const char *path,
                     WgProgress *progress,
                     GCancellable *cancellable,
                     GError **error);
  GDestroyNotify free_subject;
  const char *remark; /* untranslated, to follow "Saved NAME"; may be NULL */
} WgSaver;

/* Takes over SUBJECT. */
void wg_save_start (WgWorkspace *workspace,
                    const WgSaver *saver,
                    gpointer subject,
                    const char *path);
/* As a PNG. Takes over IMAGE. */
void wg_save_image (WgWorkspace *workspace, WgImage *image, const char *path);
