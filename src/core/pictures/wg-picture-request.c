#include "core/pictures/wg-picture-request.h"

#include "image/wg-byte-texture.h"

#include <glib/gi18n.h>

gboolean
wg_request_takes_bytes_as_pixels (const WgRequest *request)
{
  return wg_request_has (request, "pixels") || wg_request_get_integer (request, "width", 0) != 0 ||
         wg_request_get_integer (request, "skip", 0) != 0;
}

static const WgByteFormat *
choose_format (const WgRequest *request, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const WgByteFormat *known = wg_byte_formats; known->name != NULL; known++)
    g_string_append_printf (names, "%s%s", names->len > 0 ? "|" : "", known->name);

  int choice = wg_request_choose (request, "pixels", names->str, error);
  return choice >= 0 ? &wg_byte_formats[choice] : NULL;
}

static WgTexture *
open_bytes (const WgRequest *request, GError **error)
{
  const WgByteFormat *format = choose_format (request, error);
  const WgNodeInfo *info = wg_node_get_info (request->node);
  WgLocation bytes = request->inspection->bytes;
  gint64 skip = wg_request_get_integer (request, "skip", 0);

  wg_problems_add_all (request->problems, request->inspection->problems);
  if (format == NULL)
    return NULL;
  if (bytes.source == NULL || skip < 0 || (guint64) skip >= bytes.size)
    {
      wg_fail (error, WG_ERROR_USAGE, _ ("There are no bytes to show after --skip."));
      return NULL;
    }

  WgTexture *texture = wg_byte_texture_open (
      &(WgLocation){ bytes.source, bytes.offset + skip, bytes.size - skip }, info->key, format,
      wg_request_get_integer (request, "width", 0), WG_MAX_IMAGE_TEXELS, error);
  if (texture != NULL &&
      (bytes.size - skip) / texture->mips[0].row_bytes > (guint64) texture->height)
    wg_problems_add (
        request->problems, WG_SEVERITY_WARNING, info->file, texture->name, WG_NO_OFFSET,
        _ ("The picture stops at the limit of %d rows. Use --skip to see what follows."),
        texture->height);
  return texture;
}

WgTexture *
wg_request_open_texture (const WgRequest *request, GError **error)
{
  g_return_val_if_fail (request != NULL, NULL);

  return wg_request_takes_bytes_as_pixels (request)
             ? open_bytes (request, error)
             : wg_node_open_texture (request->node, request->problems, error);
}

WgPicture *
wg_request_get_picture (const WgRequest *request, GError **error)
{
  g_return_val_if_fail (request != NULL, NULL);

  WgPicture *picture = wg_inspection_get_picture (request->inspection);
  gint64 mip = wg_request_get_integer (request, "mip", 0);

  if (picture != NULL &&
      (picture->texture->n_mips == 0 ||
       (mip >= 0 && mip < picture->texture->n_mips && picture->mips[mip] != NULL)))
    {
      wg_problems_add_all (request->problems, request->inspection->problems);
      return picture;
    }

  /* Reading it again gives the reason. */
  g_autoptr (GError) reason = NULL;
  g_autoptr (WgTexture) texture = wg_request_open_texture (request, &reason);
  g_autoptr (WgImage) image =
      texture != NULL ? wg_texture_load_image (texture, mip, NULL, &reason) : NULL;
  g_autoptr (WgPicture) whole = image != NULL ? wg_picture_load (texture, NULL, &reason) : NULL;
  if (reason != NULL)
    g_propagate_error (error, g_steal_pointer (&reason));
  else
    wg_fail (error, WG_ERROR_NO_PIXELS, _ ("This %s holds no picture."),
             wg_node_get_info (request->node)->kind);
  return NULL;
}
