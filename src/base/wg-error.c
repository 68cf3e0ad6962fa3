#include "base/wg-error.h"

typedef struct
{
  gint64 offset;
} WgErrorPrivate;

static void
wg_error_private_init (WgErrorPrivate *priv)
{
  priv->offset = WG_NO_OFFSET;
}

static void
wg_error_private_copy (const WgErrorPrivate *from, WgErrorPrivate *to)
{
  *to = *from;
}

static void
wg_error_private_clear (WgErrorPrivate *priv)
{
}

G_DEFINE_EXTENDED_ERROR (WgError, wg_error)

G_GNUC_PRINTF (4, 0)
static void
set_error (GError **error, WgErrorCode code, gint64 offset, const char *format, va_list args)
{
  if (error == NULL)
    return;

  GError *made = g_error_new_valist (WG_ERROR, code, format, args);
  wg_error_get_private (made)->offset = offset;
  g_propagate_error (error, made);
}

gboolean
wg_fail (GError **error, WgErrorCode code, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  set_error (error, code, WG_NO_OFFSET, format, args);
  va_end (args);
  return FALSE;
}

gboolean
wg_fail_at (GError **error, WgErrorCode code, gint64 offset, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  set_error (error, code, offset, format, args);
  va_end (args);
  return FALSE;
}

gint64
wg_error_get_offset (const GError *error)
{
  g_return_val_if_fail (error != NULL, 0);

  return error->domain == WG_ERROR ? wg_error_get_private (error)->offset : WG_NO_OFFSET;
}
