/* Archives as the user meets them: their rows in the tree, where an entry came from, and extracting
 * their files. Reading them is the job of files/. */
#pragma once

#include "core/wg-registry.h"

extern const WgSubject wg_archives_subject;
