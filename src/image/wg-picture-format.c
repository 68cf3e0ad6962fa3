#include "image/wg-picture-format.h"

#include <glib/gi18n.h>
#include <inttypes.h>

gboolean
wg_picture_check_room (const WgLocation *data, guint64 least, int width, int height, GError **error)
{
  g_return_val_if_fail (data != NULL, FALSE);

  return data->size >= MAX (least, 1) ||
         wg_fail_at (error, WG_ERROR_DAMAGED, data->offset + data->size,
                     _ ("%" PRIu64 " bytes cannot hold %d × %d texels. The file may have been cut "
                        "short: copy or download it again."),
                     data->size, width, height);
}

gboolean
wg_picture_fail_short (const WgLocation *data, int n_rows, int height, GError **error)
{
  g_return_val_if_fail (data != NULL, FALSE);

  return wg_fail_at (
      error, WG_ERROR_DAMAGED, data->offset + data->size,
      _ ("The texels end after %d of %d rows. The file may have been cut short: copy "
         "or download it again."),
      n_rows, height);
}
