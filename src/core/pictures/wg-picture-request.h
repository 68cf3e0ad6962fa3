/* The picture that a request means: the node's own, or with --pixels or --width its bytes as one.
 */
#pragma once

#include "core/wg-request.h"

#define WG_MASK_CHOICES "auto|on|off"

/* The options that every picture view and picture exporter takes. */
/* clang-format off */
#define WG_PICTURE_OPTIONS \
  { "mip", 0, 0, G_OPTION_ARG_INT, NULL, N_ ("The mip level (0)"), "N" }, \
  { "mask", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("Whether index 0 is transparent (auto follows bMasked)"), WG_MASK_CHOICES }, \
  { "pixels", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("Take the bytes as pixels of this format, such as RGBA8 or R8"), "FORMAT" }, \
  { "width", 0, 0, G_OPTION_ARG_INT, NULL, N_ ("The width of that picture"), "N" }, \
  { "skip", 0, 0, G_OPTION_ARG_INT64, NULL, N_ ("Where that picture starts"), "BYTES" }
/* clang-format on */

gboolean wg_request_takes_bytes_as_pixels (const WgRequest *request);
/* It may block. */
WgTexture *wg_request_open_texture (const WgRequest *request, GError **error);
/* The inspection's picture, borrowed, if it has the mip that is asked for. Otherwise it says why
 * not. */
WgPicture *wg_request_get_picture (const WgRequest *request, GError **error);
