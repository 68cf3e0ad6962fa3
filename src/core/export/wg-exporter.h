/* A way to write a node, as a subject registers it. `export` and the window's Export both use it.
 */
#pragma once

#include "base/output/wg-output-folder.h"
#include "base/wg-parallel.h"
#include "core/wg-request.h"

typedef struct _WgGuard WgGuard;

typedef enum
{
  WG_WRITES_FILE,
  WG_WRITES_FILE_AND_OTHERS, /* others go beside it */
  WG_WRITES_FOLDER,
} WgExporterOutput;

/* Where an exporter writes, and what it has to say afterwards. The first group is borrowed. */
typedef struct
{
  const char *path;
  WgOutputFolder *folder; /* NULL for a single file or a stream */
  WgGuard *guard;
  WgProgress *progress;
  gpointer subject; /* what a page has given it to write, in place of the node */

  int n_damaged;  /* objects or files that had to be left out */
  int n_computed; /* textures that the game draws, which were not asked for */
} WgExportTarget;

typedef struct
{
  const char *name;       /* after --as; several exporters may share one */
  const char *title;      /* untranslated, for the window's menu */
  const char *extensions; /* separated by '|'; the first is the one offered */
  gboolean takes_any_name;
  WgExporterOutput output;
  int rank; /* the lowest that accepts a node is its default */
  /* It must not block unless `error` is given, where it may then say why not. */
  gboolean (*accepts) (const WgRequest *request, GError **error);
  /* It may block, and runs again if the user agrees to replace what was left alone. */
  gboolean (*write) (const WgRequest *request, WgExportTarget *target, GError **error);

  const GOptionEntry *options; /* may be NULL */
  const char *remark;          /* untranslated, to follow "Saved NAME"; may be NULL */
  /* Whether it is meant by a request for the format `name`, to be written to `path`. May be NULL.
   */
  gboolean (*stands_in) (const WgRequest *request, const char *name, const char *path);
  gboolean extracts;   /* It writes an archive's files, where the others write pictures. */
  gboolean is_default; /* it is chosen where neither --as nor the extension names a format */
} WgExporter;

/* A kind of node, other than textures, of which the export of a folder or a file can write all. */
typedef struct
{
  const char *name;  /* after --kinds */
  const char *title; /* untranslated, for the window's menu */
  /* It must not block. */
  gboolean (*includes) (WgNode *node);
  /* The file for `node`, and its static extension. It may block. A failure that is only a warning,
   * such as that of a sound without data, leaves the node out without counting it as damaged. */
  GBytes *(*encode) (WgNode *node, const char **extension, WgProblems *warnings, GError **error);
} WgBulkKind;
