#include "packs/ui/wg-packs-ui.h"

#include "packs/ui/wg-compare-page.h"
#include "packs/ui/wg-pack-page.h"
#include "packs/ui/wg-pack-settings.h"
#include "packs/ui/wg-package-compare-page.h"

static void
attach (WgWorkspace *workspace, GtkBox *bars)
{
  wg_pack_settings_apply (workspace);
}

const WgSubjectUi wg_packs_ui = {
  WG_PAGES (&wg_compare_page_info, &wg_package_compare_page_info, &wg_pack_page_info), attach
};
