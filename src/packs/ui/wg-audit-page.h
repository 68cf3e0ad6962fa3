/* The audit of a game's pack, and its review: as a table beside a comparison, or as a grid. */
#pragma once

#include "shell/pages/wg-page.h"

#define WG_TYPE_AUDIT_PAGE (wg_audit_page_get_type ())
G_DECLARE_FINAL_TYPE (WgAuditPage, wg_audit_page, WG, AUDIT_PAGE, WgPage)

extern const WgPageInfo wg_audit_page_info;
