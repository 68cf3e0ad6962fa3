#include "core/export/wg-export-raw.h"

#include "base/output/wg-output.h"
#include "base/wg-limits.h"

gboolean
wg_export_raw (const WgLocation *bytes, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (WgOutput) output = wg_output_open (path, error);
  g_autofree guint8 *block = g_malloc (WG_MIB);

  if (output == NULL)
    return FALSE;
  for (guint64 done = 0; done < bytes->size; done += WG_MIB)
    {
      gsize size = MIN ((guint64) WG_MIB, bytes->size - done);

      if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
          !wg_source_read (bytes->source, bytes->offset + done, size, block, error) ||
          !wg_output_write (output, block, size, error))
        return FALSE;
    }
  return wg_output_commit (output, error);
}
