/* An Unreal Engine 1 package: its header and its three tables. Loading never fails outright; it
 * keeps whatever could be read and says what could not. A loaded package never changes.
 *
 * A reference is 0 for nothing, N for export N - 1, and -N for import N - 1. */
#pragma once

#include "base/wg-field.h"
#include "files/wg-sniff.h"

/* Epic's own games stop here. Later numbers, up to the next engine's, are licensees'. */
#define WG_UE_LAST_STOCK_VERSION 69

typedef enum
{
  WG_UE_SECTION_HEADER,
  WG_UE_SECTION_NAMES,
  WG_UE_SECTION_IMPORTS,
  WG_UE_SECTION_EXPORTS,
  WG_UE_N_SECTIONS,
} WgUeSection;

/* A row of the import or export table. */
typedef struct
{
  const char *name;
  const char *class_name;
  char *path; /* dotted, outermost first; an import's starts with its package */
  int outer;
  int class_reference; /* exports only, like the rest but for entry and error */
  guint32 flags;
  WgLocation data;
  WgLocation entry;
  GError *error; /* what is wrong with this row */
} WgUeEntry;

typedef enum
{
  WG_UE_MISREAD_ROWS,
  WG_UE_MISREAD_OBJECTS,
  WG_UE_MISREAD_RECORDS,
} WgUeMisread;

/* Which objects cannot be read because their game lays them out in a way of its own. */
typedef struct
{
  GError *error;     /* the one message for them all, or NULL if there are none */
  guint8 affected[]; /* by reference */
} WgUeSurvey;

typedef struct
{
  WgSource *source;
  char *name;
  guint version;
  guint licensee;
  /* As the header has them. The arrays are shorter if a table is cut short. */
  int counts[WG_UE_N_SECTIONS];
  WgLocation sections[WG_UE_N_SECTIONS];
  GError *errors[WG_UE_N_SECTIONS]; /* with a header error, the tables are empty */
  GPtrArray *names;
  GArray *imports;
  GArray *exports;

  /*< private >*/
  GHashTable *first_by_path;
  int *next_by_path;
  WgUeSurvey *survey; /* made on first use; see wg-ue-object.h */
} WgUePackage;

gboolean wg_ue_package_recognise (const WgFileHead *head);
/* The same, and of a version that we read. */
gboolean wg_ue_package_is_supported (const WgFileHead *head);
/* Whether these are the numbers of M212, the community's engine for Harry Potter 2. */
gboolean wg_ue_version_is_m212 (guint version, guint licensee);
WgUePackage *wg_ue_package_load (WgSource *source);
WgUePackage *wg_ue_package_ref (WgUePackage *package);
void wg_ue_package_unref (WgUePackage *package);

void wg_ue_package_read_section (const WgUePackage *package, WgUeSection section, WgField *sink);
void wg_ue_package_read_export_entry (const WgUePackage *package, int reference, WgField *sink);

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

/* NULL for 0 and for a reference outside the tables. */
const WgUeEntry *wg_ue_package_get_entry (const WgUePackage *package, int reference);
/* The outermost entry of an import, which names its package. */
const WgUeEntry *wg_ue_package_get_import_root (const WgUePackage *package, int reference);
/* The next export after `after` (0 to start) with this path and class, in any letter case, or 0.
 * A NULL class matches any. */
int wg_ue_package_find (const WgUePackage *package,
                        const char *path,
                        const char *class_name,
                        int after);

/* Editors leave such rows behind. They hold no object. */
gboolean wg_ue_entry_is_dead (const WgUeEntry *entry);
gboolean wg_ue_entry_is_a (const WgUeEntry *entry, const char *class_name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgUePackage, wg_ue_package_unref)
