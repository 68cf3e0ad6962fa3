/* A file format, as a subject registers it: how to recognise a file, and how to make its node. */
#pragma once

#include "core/wg-context.h"
#include "core/wg-node.h"
#include "files/wg-sniff.h"

/* How sure a format is of a file. The surest one opens it. */
typedef enum
{
  WG_MATCH_NONE,
  WG_MATCH_SHORT_SIGNATURE, /* which other files may start with by chance */
  WG_MATCH_LIKELY,          /* text with the right extension */
  WG_MATCH_SIGNATURE,
  WG_MATCH_CERTAIN, /* by a name that says so, whatever the first bytes happen to be */
} WgMatch;

/* A file that is about to be opened. Everything is borrowed. */
typedef struct
{
  const char *path;
  WgSource *source;
  WgFileHead head;
  gboolean is_listed; /* it was met in a folder, rather than named by the user */
} WgCandidate;

typedef struct
{
  WgMatch (*match) (const WgCandidate *file);
  /* `info` has the file's name, path and size, and gets its kind, icon and flags. The node takes
   * references on what it keeps. */
  WgNode *(*open) (WgNodeInfo *info, WgSource *source, WgContext *context, GError **error);

  /* The rest may be NULL. A file whose name says that it is of this format is reported as damaged
   * if it is not, rather than passed over. Either its extension says so, or the function. */
  const char *extension;
  gboolean (*claims_name) (const char *path);
  /* Whether the file is a row of another file, so that a folder need not list it. */
  gboolean (*is_part) (const char *path);
} WgFormat;
