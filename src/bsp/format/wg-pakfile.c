#include "bsp/format/wg-pakfile.h"

#include "bsp/format/wg-bsp.h"
#include "files/formats/wg-zip.h"

#include <glib/gi18n.h>

static gboolean
is_lump_file (WgSource *source)
{
  g_autofree char *map = wg_bsp_parse_lump_path (wg_source_get_path (source), &(int){ 0 });

  return map != NULL;
}

static gboolean
recognise (WgSource *source, const WgFileHead *head)
{
  return wg_bsp_recognise (head) || is_lump_file (source);
}

static WgSource *
find_pakfile (WgSource *source, WgLocation *bytes, GError **error)
{
  const WgLump *own = NULL;
  g_autoptr (WgBsp) bsp = is_lump_file (source) ? wg_bsp_load_for_lump (source, &own, error)
                                                : wg_bsp_load (source, NULL, NULL, error);
  const WgLump *lump = bsp != NULL ? wg_bsp_find_content (bsp, WG_LUMP_PAKFILE) : NULL;

  if (own != NULL && own != lump)
    lump = NULL;
  if (bsp != NULL && lump == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY,
                 _ ("%s has no pakfile, so there are no files in it."),
                 wg_source_get_name (source));
  return lump != NULL ? wg_lump_open (bsp, lump, bytes, error) : NULL;
}

const WgArchiveFormat wg_pakfile_format = {
  "pakfile", N_ ("Pakfile"), recognise, .find_carried = find_pakfile, .carried = &wg_zip_format,
};
