#include "files/wg-archive-formats.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "files/formats/wg-pak.h"
#include "files/formats/wg-vpk.h"
#include "files/formats/wg-wad.h"
#include "files/formats/wg-zip.h"

/* The list ends with NULL. */
static const WgArchiveFormat *formats[32] = {
  &wg_pak_format,  &wg_wad2_format,    &wg_wad3_format, &wg_vpk1_format,
  &wg_vpk2_format, &wg_respawn_format, &wg_zip_format,
};

void
wg_archive_formats_register (const WgArchiveFormat *format)
{
  g_return_if_fail (format != NULL && format->recognise != NULL);

  guint place = 0;

  while (formats[place] != NULL && formats[place] != format)
    place++;
  g_return_if_fail (place + 1 < G_N_ELEMENTS (formats));
  formats[place] = format;
}

const WgArchiveFormat *
wg_archive_formats_get (guint index)
{
  g_return_val_if_fail (index < G_N_ELEMENTS (formats), NULL);

  return formats[index];
}

const WgArchiveFormat *
wg_archive_formats_detect (WgSource *source, const WgFileHead *head)
{
  g_return_val_if_fail (source != NULL && head != NULL, NULL);

  /* A format that is told by its end may start with the signature of its first entry, so the
   * subjects' formats are asked before the common ones. */
  for (guint i = G_N_ELEMENTS (formats); i-- > 0;)
    if (formats[i] != NULL && formats[i]->carried == NULL && formats[i]->recognise (source, head))
      return formats[i];
  for (guint i = 0; formats[i] != NULL; i++)
    if (formats[i]->carried != NULL && formats[i]->recognise (source, head))
      return formats[i];
  return NULL;
}

const WgArchiveFormat *
wg_archive_formats_find_by_name (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  const char *slash = strrchr (path, '/'), *name = slash != NULL ? slash + 1 : path;

  for (const WgArchiveFormat **format = formats; *format != NULL; format++)
    if (((*format)->extensions != NULL && wg_path_has_extension (path, (*format)->extensions)) ||
        ((*format)->index_name != NULL && wg_text_case_equal (name, (*format)->index_name)))
      return *format;
  return NULL;
}
