/* The members of a class, a state, a struct or a function, and how a script would declare them. The
 * caller owns what is returned. These functions read the package. */
#pragma once

#include "unreal/package/wg-ue-object.h"

/* A member in words. */
typedef struct
{
  const char *kind; /* static, and as a script spells it: "var", "function" and so on */
  char *name;       /* with its number of elements, or its parameters */
  char *type;       /* a variable's, a function's result, an enum's names or a constant's value */
  char *notes;      /* its modifiers */
} WgMemberText;

/* The WgUeObject of each member from `first` on, all of which have a script. `is_whole` may be
 * NULL; it says whether the list came to its proper end. */
GPtrArray *wg_members_read (WgUePackage *package, int first, gboolean *is_whole);
/* `member` must have a script. */
WgMemberText wg_member_describe (const WgUeObject *member);
void wg_member_text_clear (WgMemberText *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgMemberText, wg_member_text_clear)
