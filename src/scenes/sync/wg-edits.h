/* Changes to a world, as the protocol has them: a viewer applies them, and a host finds them. */
#pragma once

#include "scenes/nova/wg-nova-world.h"
#include "scenes/sync/wg-packet.h"

typedef struct
{
  WgEditOp op;
  int id;
  WgJsonValue *json; /* the whole object or joint; NULL for a deletion */
} WgEdit;

gboolean wg_edit_op_takes_json (WgEditOp op);
/* A new reference. An edit of something that is not there gives `world` itself. */
WgNovaWorld *wg_edit_apply (const WgEdit *edit, WgNovaWorld *world, GError **error);
/* The WgEdits that turn `from` into `to`, apart from its platform and graphics. NULL if a few edits
 * cannot, and the whole world has to be sent. */
GArray *wg_edits_find (WgNovaWorld *from, WgNovaWorld *to);
