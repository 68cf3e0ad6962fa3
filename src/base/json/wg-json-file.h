/* JSON files of our own formats, as json-glib's nodes. Its parser is not used: it recurses without
 * limit, aborts on half a surrogate pair, and reads UTF-8 alone. */
#pragma once

#include "base/wg-source.h"

#include <json-glib/json-glib.h>

/* `limit` is in bytes. An error says on which line the fault is. */
JsonNode *wg_json_file_read (WgSource *source, gsize limit, GError **error);
