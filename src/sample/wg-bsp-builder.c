#include "sample/wg-bsp-builder.h"

#include "sample/wg-archive-builder.h"
#include "sample/wg-bytes.h"

static GBytes *
pack_lump (GBytes *lump)
{
  enum
  {
    PROPERTY_BYTES = 5
  };
  g_autoptr (GBytes) stream = wg_lzma_pack (lump);
  GByteArray *packed = g_byte_array_append (g_byte_array_new (), (const guint8 *) "LZMA", 4);

  wg_bytes_put_u32 (packed, g_bytes_get_size (lump));
  wg_bytes_put_u32 (packed, g_bytes_get_size (stream) - PROPERTY_BYTES);
  wg_bytes_put_bytes (packed, stream);
  return g_byte_array_free_to_bytes (packed);
}

static void
put_word (GByteArray *file, const WgBspFamily *family, guint32 value)
{
  wg_bytes_put_u32 (file, family->big_endian ? GUINT32_SWAP_LE_BE (value) : value);
}

GBytes *
wg_bsp_build (const WgBspPlan *plan)
{
  g_return_val_if_fail (plan != NULL, NULL);

  char magic[5] = { 0 };

  g_strlcpy (magic, plan->magic, sizeof magic);
  const WgBspFamily *family = wg_bsp_family_find ((const guint8 *) magic, plan->version);
  gboolean is_source = family->style == WG_BSP_STYLE_SOURCE,
           is_respawn = family->style == WG_BSP_STYLE_RESPAWN, wide = is_source || is_respawn;
  int n_lumps = plan->n_lumps ?: family->n_lumps;
  GByteArray *file = g_byte_array_append (g_byte_array_new (), (const guint8 *) magic, 4);
  g_autoptr (GByteArray) data = g_byte_array_new ();

  if (family->style != WG_BSP_STYLE_QUAKE)
    put_word (file, family, plan->version | plan->separate << 16);
  if (is_respawn)
    {
      put_word (file, family, 1);
      put_word (file, family, n_lumps - 1);
    }

  guint header_size = file->len + n_lumps * (wide ? 16 : 8) + (is_source ? 4 : 0);
  for (int i = 0; i < n_lumps; i++)
    {
      GBytes *lump = plan->lumps[i];
      g_autoptr (GBytes) stored = lump == NULL ? g_bytes_new (NULL, 0)
                                  : plan->pack ? pack_lump (lump)
                                               : g_bytes_ref (lump);

      if (plan->version_first)
        put_word (file, family, plan->lump_versions[i]);
      put_word (file, family, lump != NULL ? header_size + data->len : 0);
      put_word (file, family, g_bytes_get_size (stored));
      if (wide && !plan->version_first)
        put_word (file, family, plan->lump_versions[i]);
      if (wide)
        put_word (file, family, lump != NULL && plan->pack ? g_bytes_get_size (lump) : 0);
      g_byte_array_append (data, g_bytes_get_data (stored, NULL), g_bytes_get_size (stored));
    }
  if (is_source)
    put_word (file, family, 1);
  if (!plan->separate)
    g_byte_array_append (file, data->data, data->len);
  return g_byte_array_free_to_bytes (file);
}

void
wg_bsp_plan_clear (WgBspPlan *plan)
{
  for (int i = 0; i < WG_BSP_MAX_LUMPS; i++)
    g_clear_pointer (&plan->lumps[i], g_bytes_unref);
}
