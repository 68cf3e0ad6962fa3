#include "image/wg-picture-formats.h"

#include "base/wg-path.h"
#include "image/dds/wg-direct-texture.h"
#include "image/jpeg/wg-jpeg.h"
#include "image/pcx/wg-pcx.h"
#include "image/png/wg-png-texture.h"
#include "image/png/wg-png.h"
#include "image/quake/wg-lump-picture.h"
#include "image/quake/wg-wal.h"
#include "image/tga/wg-tga.h"
#include "image/vtf/wg-vtf.h"

static gboolean
recognise_dds (WgSource *source, const WgFileHead *head)
{
  return wg_dds_recognise (head);
}

static WgTexture *
open_dds (WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  return wg_dds_texture_open (source, NULL, warnings, error);
}

static gboolean
recognise_png (WgSource *source, const WgFileHead *head)
{
  return wg_png_recognise (head);
}

static WgTexture *
open_png (WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  return wg_png_texture_open (source, warnings, error);
}

/* These two have nodes of their own, which read their fields. */
const WgPictureFormat wg_dds_picture_format = {
  "dds", "DDS", "dds", WG_PICTURE_BY_SIGNATURE, recognise_dds, open_dds,
};
const WgPictureFormat wg_png_picture_format = {
  "png", "PNG", "png", WG_PICTURE_BY_SIGNATURE, recognise_png, open_png,
};

/* The most certain come first. */
static const WgPictureFormat *const formats[] = {
  &wg_wad_texture_format, &wg_wad_picture_format, &wg_wad_font_format, &wg_wad_palette_format,
  &wg_png_picture_format, &wg_dds_picture_format, &wg_vtf_format,      &wg_jpeg_format,
  &wg_tga_format,         &wg_pcx_format,         &wg_wal_format,      &wg_lmp_picture_format,
  &wg_lmp_palette_format, &wg_mip_format,
};

static gboolean
has_name (const WgPictureFormat *format, const char *path)
{
  return format->extensions != NULL && wg_path_has_extension (path, format->extensions);
}

const WgPictureFormat *
wg_picture_formats_detect (WgSource *source, const WgFileHead *head)
{
  g_return_val_if_fail (source != NULL && head != NULL, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->recognise != NULL ? formats[i]->recognise (source, head)
                                      : has_name (formats[i], wg_source_get_path (source)) &&
                                            head->size > 0 && wg_sniff_picture (head) == NULL)
      return formats[i];
  return NULL;
}

const WgPictureFormat *
wg_picture_formats_find_by_name (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (has_name (formats[i], path))
      return formats[i];
  return NULL;
}

WgTexture *
wg_picture_formats_open (WgSource *source, WgProblems *warnings, GError **error)
{
  g_return_val_if_fail (source != NULL, NULL);

  WgFileHead head;

  if (!wg_file_head_read (&head, source, error))
    return NULL;

  const WgPictureFormat *format = wg_picture_formats_detect (source, &head);
  if (format != NULL)
    return format->open (source, NULL, warnings, error);
  wg_sniff_explain (&head, wg_source_get_path (source), error);
  return NULL;
}
