/* A field as a list model of its children, each of which is one of these again. They are made as
 * they are asked for, and keep their inspection alive. */
#pragma once

#include "core/wg-inspection.h"

#define WG_TYPE_FIELD_LIST (wg_field_list_get_type ())
G_DECLARE_FINAL_TYPE (WgFieldList, wg_field_list, WG, FIELD_LIST, GObject)

WgFieldList *wg_field_list_new (WgInspection *inspection, const WgField *field);
const WgField *wg_field_list_get_field (WgFieldList *self);
