#include "scenes/sync/wg-sync-names.h"

#include "base/wg-error.h"
#include "base/wg-limits.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#define SUFFIX_BYTES 4
#define HASH_DIGITS 16
#define LONGEST_STEM 40 /* characters, so at most 160 bytes */

const char *
wg_sync_kind_get_suffix (WgAssetKind kind)
{
  return kind == WG_ASSET_TEXTURE ? ".png" : ".obj";
}

gboolean
wg_sync_name_has_suffix (WgAssetKind kind, const char *name)
{
  gsize length = strlen (name);

  return length >= SUFFIX_BYTES &&
         wg_text_case_equal (name + length - SUFFIX_BYTES, wg_sync_kind_get_suffix (kind));
}

static gboolean
is_plain_text (const char *name)
{
  if (!g_utf8_validate (name, -1, NULL))
    return FALSE;

  g_autofree char *visible = wg_text_make_visible (name);
  return g_str_equal (visible, name) && g_utf8_strchr (name, -1, 0xFFFD) == NULL;
}

static const char *
find_fault (const char *name)
{
  if (*name == '\0')
    return _ ("its name is empty");
  if (strlen (name) > WG_MAX_SYNC_NAME_BYTES)
    return _ ("its name is too long");
  if (!is_plain_text (name))
    return _ ("its name is not plain text");
  if (strstr (name, "..") != NULL || strpbrk (name, "/\\") != NULL ||
      (g_ascii_isalpha (name[0]) && name[1] == ':'))
    return _ ("its name could lead out of the folder");
  if (*name == '.' || g_unichar_isspace (g_utf8_get_char (name)))
    return _ ("its name starts with a dot or a space");
  return NULL;
}

char *
wg_sync_name_to_file (WgAssetKind kind, const char *name, GError **error)
{
  const char *fault = find_fault (name);

  if (fault == NULL)
    return g_strconcat (
        name, wg_sync_name_has_suffix (kind, name) ? "" : wg_sync_kind_get_suffix (kind), NULL);

  g_autofree char *start =
      g_utf8_make_valid (name, (gssize) strnlen (name, WG_MAX_SYNC_NAME_BYTES));
  g_autofree char *visible = wg_text_make_visible (start);
  /* Translators: the second is such as "its name is empty". */
  wg_fail (error, WG_ERROR_DAMAGED, _ ("The file “%s” was refused: %s. Rename it on the host."),
           visible, fault);
  return NULL;
}

gboolean
wg_sync_name_is_portable (WgAssetKind kind, const char *name)
{
  /* A mesh's suffix is added once when it is stored, but always when it is looked for. */
  return find_fault (name) == NULL && strpbrk (name, ":*?\"<>|") == NULL &&
         wg_sync_name_has_suffix (kind, name) == (kind == WG_ASSET_TEXTURE) &&
         !g_str_has_suffix (name, ".");
}

char *
wg_sync_name_with_hash (WgAssetKind kind, const char *name, const char *hash)
{
  gsize length = strlen (name) - (wg_sync_name_has_suffix (kind, name) ? SUFFIX_BYTES : 0);
  g_autofree char *stem = g_utf8_make_valid (name, length);
  GString *result = g_string_new (NULL);
  int left = LONGEST_STEM;

  for (const char *at = stem; *at != '\0' && left-- > 0; at = g_utf8_next_char (at))
    {
      gunichar letter = g_utf8_get_char (at);

      g_string_append_unichar (result, g_unichar_isalnum (letter) || letter == '-' ? letter : '_');
    }
  g_string_append_printf (result, "-%.*s%s", HASH_DIGITS, hash,
                          kind == WG_ASSET_TEXTURE ? wg_sync_kind_get_suffix (kind) : "");
  return g_string_free (result, FALSE);
}

GNetworkAddress *
wg_sync_address_parse (const char *text, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  g_autoptr (GRegex) form = g_regex_new (
      "^(\\[[[:xdigit:]:.]+\\]|[\\w.-]+)(:[0-9]{1,5})?$|^[[:xdigit:].]*(:[[:xdigit:].]*){2,}$", 0,
      0, NULL);
  GSocketConnectable *address = is_plain_text (trimmed) && g_regex_match (form, trimmed, 0, NULL)
                                    ? g_network_address_parse (trimmed, WG_SYNC_PORT, NULL)
                                    : NULL;

  if (address == NULL)
    {
      g_autofree char *valid = g_utf8_make_valid (trimmed, -1);

      wg_fail (
          error, WG_ERROR_USAGE,
          _ ("“%s” is not an address. Write a name or a number, then a port up to 65535, as in "
             "127.0.0.1:%d."),
          valid, WG_SYNC_PORT);
    }
  return (GNetworkAddress *) address;
}

GInetSocketAddress *
wg_sync_address_parse_local (const char *text, GError **error)
{
  g_autoptr (GNetworkAddress) parsed = wg_sync_address_parse (text, error);

  if (parsed == NULL)
    return NULL;

  const char *host = g_network_address_get_hostname (parsed);
  g_autoptr (GInetAddress) address =
      g_inet_address_new_from_string (wg_text_case_equal (host, "localhost") ? "127.0.0.1" : host);
  if (address == NULL)
    {
      wg_fail (
          error, WG_ERROR_USAGE,
          _ ("“%s” is not a numeric address. Use 127.0.0.1 for this computer alone, or 0.0.0.0 "
             "for every network that it is on."),
          host);
      return NULL;
    }
  return G_INET_SOCKET_ADDRESS (
      g_inet_socket_address_new (address, g_network_address_get_port (parsed)));
}

char *
wg_sync_address_format (const char *host, guint16 port)
{
  return g_strdup_printf (strchr (host, ':') != NULL ? "[%s]:%u" : "%s:%u", host, port);
}

char *
wg_sync_address_to_string (GInetSocketAddress *address)
{
  g_autofree char *host = g_inet_address_to_string (g_inet_socket_address_get_address (address));

  return wg_sync_address_format (host, g_inet_socket_address_get_port (address));
}

GStrv
wg_sync_address_list_reachable (GInetSocketAddress *address)
{
  g_autoptr (GStrvBuilder) list = g_strv_builder_new ();
  gboolean is_any = g_inet_address_get_is_any (g_inet_socket_address_get_address (address));
  guint16 port = g_inet_socket_address_get_port (address);
  struct ifaddrs *interfaces = NULL;

  if (is_any && getifaddrs (&interfaces) != 0)
    interfaces = NULL;
  for (const struct ifaddrs *item = interfaces; item != NULL; item = item->ifa_next)
    if (item->ifa_addr != NULL && item->ifa_addr->sa_family == AF_INET &&
        (item->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING)
      {
        g_autoptr (GInetAddress) own = g_inet_address_new_from_bytes (
            (const guint8 *) &((const struct sockaddr_in *) item->ifa_addr)->sin_addr,
            G_SOCKET_FAMILY_IPV4);
        g_autofree char *host = g_inet_address_to_string (own);
        g_autofree char *text = wg_sync_address_format (host, port);

        g_strv_builder_add (list, text);
      }
  g_clear_pointer (&interfaces, freeifaddrs);

  g_autofree char *last =
      is_any ? wg_sync_address_format ("127.0.0.1", port) : wg_sync_address_to_string (address);
  g_strv_builder_add (list, last);
  return g_strv_builder_end (list);
}
