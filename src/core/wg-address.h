/* Where a node is, in a form that outlives it. */
#pragma once

#include <glib.h>

typedef struct
{
  char *file;
  char *key;
  /* Optional: bytes of the node's source to select there, and the page to show, a static name. */
  guint64 offset;
  guint64 size;
  const char *page;
} WgAddress;

WgAddress *wg_address_new (const char *file, const char *key);
void wg_address_free (WgAddress *address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgAddress, wg_address_free)
