/* The subjects that the program knows. The core names none of them: it asks here which formats,
 * views and exporters there are. A program registers its subjects before it starts a thread. */
#pragma once

#include "core/discovery/wg-game-family.h"
#include "core/export/wg-exporter.h"
#include "core/wg-format.h"
#include "core/wg-view-type.h"
#include "files/wg-archive.h"

/* Everything is static, and any member may be NULL. The lists end with NULL. */
typedef struct
{
  const WgFormat *const *formats;
  const WgViewType *const *views;
  const WgExporter *const *exporters;
  const WgGameFamily *const *families;
  const WgArchiveFormat *const *archives;
  /* Adds what it knows to the inspection of any node, whichever subject that is of. */
  void (*annotate) (WgNode *node, WgInspection *inspection);
  /* Whether the existing file at `path` is part of a game, which no output may replace. */
  gboolean (*is_game_file) (const char *path);
  /* Adds what it knows of any node to the report of `show`, where it replaces members of the same
   * name. Unless `is_json`, the report is printed as tables, after the fields. */
  gboolean (*show) (const WgRequest *request,
                    JsonBuilder *report,
                    gboolean is_json,
                    GError **error);
  const GOptionEntry *show_options;
  const WgBulkKind *const *bulk_kinds;
  /* Whether the game draws the node's texture masked, whatever its file says. It may block. */
  gboolean (*is_drawn_masked) (WgNode *node);
} WgSubject;

#define WG_FORMATS(...) ((const WgFormat *const[]){ __VA_ARGS__, NULL })
#define WG_VIEWS(...) ((const WgViewType *const[]){ __VA_ARGS__, NULL })
#define WG_EXPORTERS(...) ((const WgExporter *const[]){ __VA_ARGS__, NULL })
#define WG_ARCHIVES(...) ((const WgArchiveFormat *const[]){ __VA_ARGS__, NULL })
#define WG_BULK_KINDS(...) ((const WgBulkKind *const[]){ __VA_ARGS__, NULL })
#define WG_FAMILIES(...) ((const WgGameFamily *const[]){ __VA_ARGS__, NULL })

void wg_registry_add (const WgSubject *subject);

/* Each list is borrowed, and ends with NULL. Views and exporters are in order of rank. */
const WgSubject *const *wg_registry_get_subjects (void);
const WgFormat *const *wg_registry_get_formats (void);
const WgViewType *const *wg_registry_get_views (void);
const WgExporter *const *wg_registry_get_exporters (void);
const WgGameFamily *const *wg_registry_get_families (void);
