/* A package's header: which engine it is from, and where its tables lie. Everything is borrowed. */
#pragma once

#include "base/wg-reader.h"
#include "files/wg-sniff.h"
#include "unreal/package/wg-ue-tables.h"

/* Whether a file starts like a package of any Unreal engine. */
gboolean wg_ue_package_recognise (const WgFileHead *head);
/* The same, and of a version that we read. */
gboolean wg_ue_package_is_supported (const WgFileHead *head);
/* Whether these are the numbers of M212, the community's engine for Harry Potter 2. */
gboolean wg_ue_version_is_m212 (guint version, guint licensee);

/* Fills in the version, the licensee, and the counts and offsets of the tables. */
void wg_ue_read_header (WgReader *reader, WgUePackage *package);
