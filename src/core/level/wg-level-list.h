/* What a level has for the user to select: its faces, and whatever else its subject lists, such as
 * entities or missing textures. Each thing is a row of one list, and has a card that describes it.
 */
#pragma once

#include "base/table/wg-table.h"
#include "core/wg-address.h"
#include "render/wg-overlay.h"

typedef struct _WgLevel WgLevel;

typedef struct
{
  int list;
  int row;
} WgLevelItem;

/* Every level's first list is that of its faces. */
#define WG_LEVEL_FACES 0
#define WG_NO_ITEM ((WgLevelItem){ WG_LEVEL_FACES, WG_NO_FACE })

#define WG_HIGHLIGHT_COLOUR WG_RGB (255, 214, 64)

static inline gboolean
wg_level_item_equal (WgLevelItem a, WgLevelItem b)
{
  return a.list == b.list && a.row == b.row;
}

/* It leads to an address, or else to an item of the same level. */
typedef struct
{
  char *label;
  WgAddress *address;
  WgLevelItem item;
} WgLevelLink;

/* A card owns all that it names, except the source of its bytes. */
typedef struct
{
  char *title;
  GString *text;
  GArray *links; /* WgLevelLink */
  /* These may be NULL. A record whose address names no page is shown in the panes beside the level.
   */
  WgAddress *record;
  WgAddress *texture;
  WgLocation bytes; /* of the record, if they lie in the level's own file */
} WgLevelCard;

/* A list is static. Its functions must not block, except for the first. */
typedef struct
{
  const char *name;  /* for the window's action */
  const char *title; /* these two are untranslated */
  const char *noun;  /* what one row is called */
  /* A brief table fits a side panel. The other has every name, to search. */
  WgTable *(*tabulate) (WgLevel *level, gboolean brief);
  /* Fills in a card that has a title, made of the noun and the row. */
  void (*describe) (WgLevel *level, int row, WgLevelCard *card);
  /* Adds the tints and markers that show where it is. The list of faces needs none. */
  void (*highlight) (WgLevel *level, const WgModel *frame, int row, WgOverlay *overlay);
  gboolean is_scattered; /* a row is faces here and there, so the camera goes to one of them */
  gboolean is_arranged;  /* a row may move or turn, so it is highlighted anew for each picture */
} WgLevelList;

WgLevelCard *wg_level_card_new (void);
void wg_level_card_free (WgLevelCard *card);
/* Adds a line of text. Whatever in it could steer the layout is made visible. */
void wg_level_card_add_line (WgLevelCard *card, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Takes ownership of `address`. If that is NULL, the link leads to `item`. */
void wg_level_card_add_link (WgLevelCard *card,
                             WgAddress *address,
                             WgLevelItem item,
                             const char *format,
                             ...) G_GNUC_PRINTF (4, 5);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgLevelCard, wg_level_card_free)
