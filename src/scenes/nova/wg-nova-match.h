/* Recognising an object in a later version of its world. A world file numbers its objects by their
 * place, so an id may mean another object after a removal or an insertion. */
#pragma once

#include "scenes/nova/wg-nova-world.h"

/* What the object `id` of `before` has become in `after`, borrowed; NULL if it is gone. */
WgNovaObject *wg_nova_world_find_again (const WgNovaWorld *before,
                                        const WgNovaWorld *after,
                                        int id);
