/* A family of games, as a subject registers it so that the start page can find them installed. */
#pragma once

#include "files/wg-sniff.h"

typedef struct
{
  const char *title; /* untranslated */
  /* A folder is of this family if one of these subfolders, which are separated by '|', holds a file
   * that passes both tests. Names alone mislead: later engines use the same ones. */
  const char *subfolders;
  gboolean (*has_name) (const char *name);
  gboolean (*has_signature) (const WgFileHead *head);
  gboolean has_mods; /* such a folder is one mod, and the game is the folder above it */
} WgGameFamily;
