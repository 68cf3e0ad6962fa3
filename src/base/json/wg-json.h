/* Short ways to write JSON with json-glib. NAME is the member's, or NULL inside an array. */
#pragma once

#include <json-glib/json-glib.h>

void wg_json_begin_object (JsonBuilder *builder, const char *name);
void wg_json_begin_array (JsonBuilder *builder, const char *name);
void wg_json_add_null (JsonBuilder *builder, const char *name);
void wg_json_add_bool (JsonBuilder *builder, const char *name, gboolean value);
void wg_json_add_int (JsonBuilder *builder, const char *name, gint64 value);
/* A count or an offset that may be unknown: a negative one becomes null. */
void wg_json_add_figure (JsonBuilder *builder, const char *name, gint64 figure);
/* JSON has no infinity or NaN, so those become strings. */
void wg_json_add_real (JsonBuilder *builder, const char *name, double value);
/* NULL becomes null. `text` need not be valid UTF-8, so a path will do. */
void wg_json_add_text (JsonBuilder *builder, const char *name, const char *text);

/* For output that is too long to build first: appends `text`, which is UTF-8, in quotes. */
void wg_json_append_string (GString *json, const char *text);
