/* What the name of a file says: which texture it is for, and what it is to that texture. */
#pragma once

#include "packs/wg-catalogue.h"
#include "unreal/textures/wg-target.h"

typedef struct
{
  const WgCatalogueEntry *texture; /* borrowed; NULL if it names none */
  WgFileRole role;
  gsize suffix_length; /* of all that follows the texture's name */
} WgFileName;

/* `relative` lies in `folder`, whose own name may supply the package's. */
WgFileName wg_file_name_read (const WgCatalogue *catalogue,
                              const char *folder,
                              const char *relative);
