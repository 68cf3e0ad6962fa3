#include "unreal/package/wg-ue-layout.h"

#include "base/wg-error.h"

#include <glib/gi18n.h>

#define MANY_FAILURES 8

gboolean
wg_ue_package_is_other_layout (const WgUePackage *package, guint n_failed, guint n_all)
{
  g_return_val_if_fail (package != NULL, FALSE);

  if (package->licensee == 0 && package->version <= WG_UE_LAST_STOCK_VERSION)
    return n_failed >= MANY_FAILURES && 2 * n_failed > n_all;
  return n_failed >= MANY_FAILURES || (n_failed > 1 && n_failed == n_all);
}

void
wg_ue_package_name_licensee (const WgUePackage *package, GError *error)
{
  g_return_if_fail (package != NULL);

  if (package->licensee == 0)
    return;

  g_autofree char *message = error->message;
  error->message = g_strdup_printf (
      _ ("%s The package is from licensee %u, whose game may lay this out differently."), message,
      package->licensee);
}

void
wg_ue_package_fail_layout (const WgUePackage *package,
                           WgUeMisread kind,
                           guint count,
                           gint64 offset,
                           const char *first,
                           GError **error)
{
  g_autofree char *what = g_strdup_printf (
      kind == WG_UE_MISREAD_ROWS ? ngettext ("%u row of a table makes no sense.",
                                             "%u rows of a table make no sense.", count)
      : kind == WG_UE_MISREAD_OBJECTS
          ? ngettext ("%u object cannot be read. The rest can.",
                      "%u objects cannot be read. The rest can.", count)
          : ngettext ("%u record of the level makes no sense; the rest is drawn.",
                      "%u records of the level make no sense; the rest is drawn.", count),
      count);

  wg_fail_at (error, WG_ERROR_UNSUPPORTED, offset,
              /* Translators: the first is a sentence such as "40 objects cannot be read." */
              _ ("%s The package is version %u, licensee %u. Its game has probably changed the "
                 "engine’s format, and needs its own tools; if the game cannot load it either, it "
                 "is damaged. The first failure: %s"),
              what, package->version, package->licensee, first);
}
