/* Reading JSON that anyone may have written. json-glib by itself recurses without limit, spends a
 * hundred bytes on each value, and aborts on half a surrogate pair. */
#pragma once

#include <json-glib/json-glib.h>

/* TEXT ends in a NUL. Comments are skipped. An error says at which line the fault is. */
JsonNode *wg_json_parse (const char *text, GError **error);
