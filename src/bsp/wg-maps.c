#include "bsp/wg-maps.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "bsp/entities/wg-entity-file-node.h"
#include "bsp/format/wg-pakfile.h"
#include "bsp/water/wg-water-view-types.h"
#include "bsp/wg-bsp-node.h"
#include "bsp/wg-lightmap-view.h"
#include "bsp/wg-lump-node.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

/* Entity partitions, lump files and lighting are named after the map that they lie beside. */
static gboolean
belongs_to_map (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path), *name = g_path_get_basename (path);
  g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);

  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const char *other = ((const WgFolderEntry *) entries->pdata[i])->name;
      g_autofree char *stem = wg_path_dup_stem (other);

      if (wg_text_case_equal (wg_path_get_extension (other), "bsp") &&
          g_ascii_strncasecmp (name, stem, strlen (stem)) == 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_game_file (const char *path)
{
  return wg_path_has_extension (path, "bsp|bsp_lump|client|server|lmp") || belongs_to_map (path);
}

static gboolean
is_map_name (const char *name)
{
  return wg_path_has_extension (name, "bsp");
}

static const WgGameFamily family = { N_ ("BSP maps"), "maps", is_map_name, wg_bsp_recognise,
                                     .has_mods = TRUE };

const WgSubject wg_bsp_subject = {
  WG_FORMATS (&wg_bsp_format, &wg_lump_file_format, &wg_entity_file_format),
  WG_VIEWS (&wg_wave_sheet_view_type, &wg_tile_map_view_type, &wg_lightmap_view_type),
  WG_EXPORTERS (&wg_water_obj_exporter, &wg_lightmap_png_exporter, &wg_lightmap_rgba_exporter),
  WG_FAMILIES (&family),
  WG_ARCHIVES (&wg_pakfile_format),
  .is_game_file = is_game_file,
};
