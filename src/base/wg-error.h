/* The project's error domain. An error can carry the offset of the byte at fault. */
#pragma once

#include <glib.h>

#define WG_ERROR (wg_error_quark ())
#define WG_NO_OFFSET ((gint64) -1)

typedef enum
{
  WG_ERROR_DAMAGED,     /* the bytes break their format's rules */
  WG_ERROR_UNSUPPORTED, /* a format or version that we know of and do not read */
  WG_ERROR_LIMIT,       /* beyond a figure in wg-limits.h */
  WG_ERROR_MISSING,     /* something referred to is not there */
  WG_ERROR_NO_PIXELS,   /* a sound texture that stores no picture */
  WG_ERROR_EXISTS,      /* somebody's file is in the way */
  WG_ERROR_USAGE,       /* the request makes no sense */
} WgErrorCode;

GQuark wg_error_quark (void);

/* Both set `error` and return FALSE, so that a check is one line. */
gboolean wg_fail (GError **error, WgErrorCode code, const char *format, ...) G_GNUC_PRINTF (3, 4);
gboolean wg_fail_at (GError **error, WgErrorCode code, gint64 offset, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

/* WG_NO_OFFSET for an error without a place, or of another domain. */
gint64 wg_error_get_offset (const GError *error);
