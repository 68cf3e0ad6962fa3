/* A field's value as a member of a JSON report. */
#pragma once

#include "base/json/wg-json.h"
#include "base/wg-field.h"

void wg_json_add_value (JsonBuilder *builder, const char *name, const WgValue *value);
