/* A row of a list that leads elsewhere: something that a node uses, one of its users, or a line
 * that a search found. A list is a GPtrArray that owns its rows. */
#pragma once

#include "core/wg-address.h"

typedef struct
{
  char *title;
  char *subtitle;
  WgAddress *address; /* NULL if it leads to something missing */
  /* The translated, static heading that it shares with the rows next to it. It may be NULL. */
  const char *section;
  GPtrArray *parts; /* a list of the rows that it sums up, or NULL */
} WgRelation;

GPtrArray *wg_relations_new (void);
/* Takes ownership of `address`. The row that it returns belongs to the list. */
WgRelation *wg_relations_add (GPtrArray *relations,
                              const char *title,
                              const char *subtitle,
                              WgAddress *address);
