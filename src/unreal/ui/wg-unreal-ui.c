#include "unreal/ui/wg-unreal-ui.h"

#include "unreal/classes/ui/wg-class-page.h"
#include "unreal/fonts/ui/wg-font-page.h"
#include "unreal/levels/ui/wg-surface-page.h"
#include "unreal/meshes/ui/wg-mesh-page.h"
#include "unreal/package/wg-ue-read.h"
#include "unreal/sounds/ui/wg-sound-page.h"
#include "unreal/water/ui/wg-sim-page.h"
#include "unreal/wg-package-node.h"

#include <glib/gi18n.h>

static char *
read_compact_index (WgReader *reader)
{
  guint64 start = reader->offset;
  int index = wg_ue_read_index (reader, NULL), size = reader->offset - start;

  return g_strdup_printf (ngettext ("%d (%d byte)", "%d (%d bytes)", size), index, size);
}

static gboolean
is_in_package (WgNode *node)
{
  return WG_IS_PACKAGE_NODE (wg_node_get_file (node));
}

static const WgHexReading compact_index = { N_ ("Compact index"), read_compact_index,
                                            is_in_package };

const WgSubjectUi wg_unreal_ui = {
  WG_PAGES (&wg_surface_page_info,
            &wg_simulation_page_info,
            &wg_animation_page_info,
            &wg_class_page_info,
            &wg_font_page_info,
            &wg_mesh_page_info,
            &wg_sound_page_info),
  .hex_reading = &compact_index,
};
