/* Reading entity text, which is blocks of quoted keys and values, from a map's first lump or from
 * an .ent file. Both functions add to `entities`, which takes a reference on the source. */
#pragma once

#include "base/wg-problems.h"
#include "bsp/entities/wg-entities.h"

/* Damage goes to `problems` under `node`, and reading goes on at the next entity. Unless
 * `has_escapes`, a backslash is an ordinary character wherever the text makes sense that way. */
void wg_entities_read (WgEntities *entities,
                       const char *part,
                       const WgLocation *text,
                       gboolean has_escapes,
                       const char *node,
                       WgProblems *problems);
/* The same for a whole .ent file, which a text editor may have saved. */
void wg_entities_read_file (WgEntities *entities,
                            const char *part,
                            WgSource *source,
                            WgProblems *problems);
