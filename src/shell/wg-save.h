/* The one way to write files from the window: on a worker, with progress, never over a game's
 * files, and with a word on how it went. Before somebody's work is replaced, the user is asked
 * once. */
#pragma once

#include "core/export/wg-exporter.h"
#include "shell/wg-workspace.h"

/* Exports the selected node. With a NULL `exporter`, the path's extension chooses. `options` may be
 * NULL. */
void wg_save_node (WgWorkspace *workspace,
                   const WgExporter *exporter,
                   GVariantDict *options,
                   const char *path);
/* The same for the marked nodes, which the exporter finds in its target as a GPtrArray. */
void wg_save_marked (WgWorkspace *workspace,
                     const WgExporter *exporter,
                     GVariantDict *options,
                     const char *path);
/* Exports something of a page's own, which the exporter finds in its target. Takes ownership of
 * `subject`. */
void wg_save_subject (WgWorkspace *workspace,
                      const WgExporter *exporter,
                      gpointer subject,
                      GDestroyNotify free_subject,
                      const char *path);
/* As a PNG. Takes ownership of `image`. */
void wg_save_image (WgWorkspace *workspace, WgImage *image, const char *path);
