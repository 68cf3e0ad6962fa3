#include "unreal/package/wg-ue-sound.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define FIRST_LAZY_SOUND 62

gboolean
wg_ue_entry_is_sound (const WgUePackage *package, const WgUeEntry *entry)
{
  return wg_ue_entry_is_native (package, entry, "Sound") ||
         wg_ue_entry_is_native (package, entry, "Music");
}

/* Harry Potter's engines put more and more fields before the data, and the version does not tell
 * how many. The number after which the lazy end fits the size is the right one. */
static int
count_extra_fields (const WgReader *reader)
{
  static const guint8 counts[] = { 0, 2, 3, 5, 6 };

  for (gsize i = 0; i < G_N_ELEMENTS (counts); i++)
    {
      g_auto (WgReader) trial;

      wg_reader_init (
          &trial, &(WgLocation){ reader->source, reader->offset, wg_reader_get_remaining (reader) },
          NULL);
      wg_read_span (&trial, NULL, sizeof (guint32) * counts[i]);

      guint32 end = wg_read_u32 (&trial, NULL);
      int size = wg_ue_read_count (&trial, "Size", 1, G_MAXINT32);
      if (wg_reader_ok (&trial) && end == trial.offset + size)
        return counts[i];
    }
  return 0;
}

void
wg_ue_read_sound (WgReader *reader, const WgUePackage *package, WgUeSound *sound)
{
  g_return_if_fail (reader != NULL && package != NULL && sound != NULL);

  static const char *const figures[] = { "SampleCount", "Bits", "Channels", "Rate" };
  gboolean is_lazy = package->version >= FIRST_LAZY_SOUND;

  sound->format = wg_ue_read_name (reader, package, "Format");

  int n_extra = package->version > WG_UE_LAST_STOCK_VERSION ? count_extra_fields (reader) : 0;
  if (n_extra > 0)
    {
      wg_read_flags (reader, "Flags");
      wg_read_f32 (reader, "Seconds");
    }
  for (int i = 2; i < n_extra; i++)
    wg_read_i32 (reader, figures[i - 2]);

  guint64 start = reader->offset;
  guint32 end = is_lazy ? wg_read_u32 (reader, "LazyEnd") : 0;
  sound->data = wg_read_span (reader, "Data", wg_ue_read_count (reader, "Size", 1, G_MAXINT32));
  if (is_lazy && sound->data.size > 0 && end != reader->offset)
    wg_reader_fail_at (
        reader, WG_ERROR_DAMAGED, start,
        _ ("The lazy end says that the data ends at byte %u, but it ends at byte %" PRIu64 "."),
        end, reader->offset);
  if (package->version > WG_UE_LAST_STOCK_VERSION && wg_reader_get_remaining (reader) == 4)
    wg_read_u32 (reader, "Loops");
}
