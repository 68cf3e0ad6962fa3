#include "packs/ui/wg-packs-ui.h"

#include "packs/ui/wg-audit-page.h"
#include "packs/ui/wg-compare-page.h"

const WgSubjectUi wg_packs_ui = { WG_PAGES (&wg_compare_page_info, &wg_audit_page_info) };
