/* Loading an Unreal Engine 1 package: its header and its three tables. Loading never fails
 * outright; it keeps whatever could be read and says what could not. A package is counted, holds
 * its source, and never changes once it is loaded. */
#pragma once

#include "unreal/package/wg-ue-header.h"
#include "unreal/package/wg-ue-layout.h"

WgUePackage *wg_ue_package_load (WgSource *source);
WgUePackage *wg_ue_package_ref (WgUePackage *package);
void wg_ue_package_unref (WgUePackage *package);

/* These read again, for the fields alone. */
void wg_ue_package_read_section (const WgUePackage *package, WgUeSection section, WgField *sink);
void wg_ue_package_read_export_entry (const WgUePackage *package, int reference, WgField *sink);

/* Something costly that is worked out from a package, and kept with it. */
typedef struct
{
  const char *name;
  gpointer (*create) (WgUePackage *package);
  GDestroyNotify free;
} WgUeAttachmentType;

/* Makes the attachment on first use. It is borrowed, and lives as long as the package. It is NULL
 * if the thread's job was cancelled meanwhile. Any thread may call this. */
gpointer wg_ue_package_get_attachment (WgUePackage *package, const WgUeAttachmentType *type);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgUePackage, wg_ue_package_unref)
