/* The names that files travel under, and the addresses of hosts. */
#pragma once

#include "scenes/wg-scene-asset.h"

#define WG_SYNC_PORT 7777

/* ".png" or ".obj". */
const char *wg_sync_kind_get_suffix (WgAssetKind kind);
gboolean wg_sync_name_has_suffix (WgAssetKind kind, const char *name);
/* The file that `name`, from the network, is stored as; NULL, with the reason, if it is refused. */
char *wg_sync_name_to_file (WgAssetKind kind, const char *name, GError **error);
/* Whether every viewer, Nova on Windows included, stores `name` and finds it again. */
gboolean wg_sync_name_is_portable (WgAssetKind kind, const char *name);
/* A portable name made of any `name` and the start of `hash`. */
char *wg_sync_name_with_hash (WgAssetKind kind, const char *name, const char *hash);

/* `host`:`port`, or `host` alone for Nova's port. An IPv6 address with a port goes in brackets. */
GNetworkAddress *wg_sync_address_parse (const char *text, GError **error);
/* The same, for a numeric address or "localhost". Port 0 leaves the choice to the system. */
GInetSocketAddress *wg_sync_address_parse_local (const char *text, GError **error);
char *wg_sync_address_format (const char *host, guint16 port);
char *wg_sync_address_to_string (GInetSocketAddress *address);
/* What others type to reach `address`: itself or, for 0.0.0.0, this computer on each of its
 * networks, and on loopback last. */
GStrv wg_sync_address_list_reachable (GInetSocketAddress *address);
