/* What a package's header and tables hold, and how to look things up in them. The parsers of
 * objects need no more than this; wg-ue-package.h loads a package. Everything that is returned
 * belongs to the package.
 *
 * A reference is 0 for nothing, N for export N - 1, and -N for import N - 1. */
#pragma once

#include "base/wg-source.h"

/* Epic's own games stop here. Later numbers, up to the next engine's, are licensees'. */
#define WG_UE_LAST_STOCK_VERSION 69
/* An export with this flag starts with the state of its script. */
#define WG_UE_FLAG_HAS_STATE_FRAME 0x02000000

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
  GData *attachments;
} WgUePackage;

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
/* The same for a class that is part of the engine. A mod's own class of that name is not. */
gboolean wg_ue_entry_is_native (const WgUePackage *package,
                                const WgUeEntry *entry,
                                const char *class_name);
/* Whether an export is itself a class. */
gboolean wg_ue_entry_is_class (const WgUeEntry *entry);
