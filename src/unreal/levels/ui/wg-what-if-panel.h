/* Controls that change a surface view, and never a file.
 *
 * Signal: "changed". */
#pragma once

#include "unreal/levels/wg-surface-view.h"

#include <adwaita.h>

#define WG_TYPE_WHAT_IF_PANEL (wg_what_if_panel_get_type ())
G_DECLARE_FINAL_TYPE (WgWhatIfPanel, wg_what_if_panel, WG, WHAT_IF_PANEL, GtkBox)

/* Lets go of the view. It offers the textures that `package` could refer to. Both may be NULL. */
void wg_what_if_panel_set_game (WgWhatIfPanel *self, WgGame *game, WgUePackage *package);
/* `view` is borrowed. If `is_new`, it is as its file has it, which is what Reset comes back to. */
void wg_what_if_panel_show (WgWhatIfPanel *self, WgSurfaceViewSettings *view, gboolean is_new);
/* Returns what is to be loaded as the macro (0) or the detail (1). It has no package if there is
 * none. */
WgExport wg_what_if_panel_get_attached (WgWhatIfPanel *self, int slot);
/* Returns whether the view differs from its file. */
gboolean wg_what_if_panel_has_changes (WgWhatIfPanel *self);
