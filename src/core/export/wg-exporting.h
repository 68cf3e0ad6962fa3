/* Choosing an exporter for a node and a name, and running it under the rules of what may be
 * replaced. */
#pragma once

#include "core/export/wg-output-guard.h"

/* The exporters that accept the request, best first. They are static. */
GPtrArray *wg_exporting_list (const WgRequest *request);
/* The format that the path's extension asks for, or NULL. */
const char *wg_exporting_find_format (const char *path);
/* The one to write `path` with. `name` is the format that the user asked for; without it the path's
 * extension chooses, and failing that the node. It may block. */
const WgExporter *wg_exporting_choose (const WgRequest *request,
                                       const char *name,
                                       const char *path,
                                       GError **error);

/* Checks the target's path, and writes it. If the exporter writes many files, the target is given a
 * folder, which the caller then owns, also after a failure. Only `overwrite` and `confirmed` of
 * `policy` are used. */
gboolean wg_exporting_run (const WgExporter *exporter,
                           const WgRequest *request,
                           const WgOutputPolicy *policy,
                           WgExportTarget *target,
                           GError **error);
