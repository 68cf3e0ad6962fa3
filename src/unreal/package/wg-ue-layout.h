/* Telling a game that lays things out in its own way from a file that is damaged, and saying so
 * once. Everything is borrowed. */
#pragma once

#include "unreal/package/wg-ue-tables.h"

typedef enum
{
  WG_UE_MISREAD_ROWS,
  WG_UE_MISREAD_OBJECTS,
  WG_UE_MISREAD_RECORDS,
} WgUeMisread;

/* Whether so many failures among things of one kind mean another layout rather than damage. It
 * takes fewer where the package's numbers are a licensee's. */
gboolean wg_ue_package_is_other_layout (const WgUePackage *package, guint n_failed, guint n_all);
/* Sets the one error that stands for `count` of them. `first` is the message of the first failure,
 * which is at `offset`. */
void wg_ue_package_fail_layout (const WgUePackage *package,
                                WgUeMisread kind,
                                guint count,
                                gint64 offset,
                                const char *first,
                                GError **error);
/* For a single failure: adds the package's licensee, if it has one, to the message. */
void wg_ue_package_name_licensee (const WgUePackage *package, GError *error);
