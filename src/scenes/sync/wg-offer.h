/* A scene as peers are to get it: its files in a form that Nova reads, and its world with the names
 * that they travel under. An offer is counted, and never changes. */
#pragma once

#include "scenes/wg-scene.h"

typedef struct
{
  WgAssetKind kind;
  char *name;    /* a mesh's has no suffix */
  GBytes *bytes; /* NULL for a name under which nothing is sent */
} WgOfferedFile;

typedef struct
{
  WgNovaWorld *world;
  char *json;
  GPtrArray *files;                      /* each once, in the order of their first use */
  GHashTable *by_name[WG_N_ASSET_KINDS]; /* the same */
  GPtrArray *warnings;                   /* sentences about files that are held back */
} WgOffer;

/* Remembers what each name has stood for, because a Nova client never decodes a name twice. */
typedef struct _WgOfferMaker WgOfferMaker;

WgOfferMaker *wg_offer_maker_new (void);
void wg_offer_maker_free (WgOfferMaker *maker);

/* Reads and encodes the assets that the last scene did not have. One thread at a time. */
WgOffer *wg_offer_new (WgOfferMaker *maker, const WgScene *scene, GError **error);
WgOffer *wg_offer_ref (WgOffer *offer);
void wg_offer_unref (WgOffer *offer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgOffer, wg_offer_unref)
