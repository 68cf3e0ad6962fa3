#include "core/wg-address.h"

WgAddress *
wg_address_new (const char *file, const char *key)
{
  WgAddress *address = g_new (WgAddress, 1);

  *address = (WgAddress){ g_strdup (file), g_strdup (key) };
  return address;
}

void
wg_address_free (WgAddress *address)
{
  g_return_if_fail (address != NULL);

  g_free (address->file);
  g_free (address->key);
  g_free (address);
}
