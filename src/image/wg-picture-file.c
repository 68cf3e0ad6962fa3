#include "image/wg-picture-file.h"

#include "files/wg-file.h"
#include "image/wg-picture-formats.h"

WgTexture *
wg_picture_file_open (const char *path,
                      WgPaletteFinder *palettes,
                      WgProblems *warnings,
                      GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autoptr (WgSource) source = wg_file_open (path, error);
  WgTexture *texture = source != NULL ? wg_picture_formats_open (source, warnings, error) : NULL;

  if (texture != NULL && palettes != NULL)
    wg_palette_finder_apply (palettes, texture);
  return texture;
}
