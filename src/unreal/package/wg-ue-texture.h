/* What follows the properties of a palette or a texture, and a texture's class defaults.
 * The parsers fill in the caller's structs, whose locations borrow the package's source. */
#pragma once

#include "base/wg-limits.h"
#include "image/dds/wg-pixels.h"
#include "image/wg-image.h"
#include "unreal/package/wg-ue-properties.h"

#define WG_UE_FORMAT_P8 0

typedef struct
{
  int width;
  int height;
  WgLocation data; /* empty in a procedural texture */
} WgUeMip;

typedef struct
{
  int format;
  int n_mips;
  WgUeMip mips[WG_MAX_MIPS];
} WgUeMipChain;

typedef struct
{
  WgUeMipChain chain;
  WgUeMipChain compressed; /* no mips unless bHasComp */
  WgLocation sparks;       /* a FireTexture's records of 8 bytes */
} WgUeTexture;

typedef struct
{
  int n_colours;
  WgColour colours[WG_PALETTE_SIZE]; /* with the stored alpha */
  WgLocation data;
} WgUePalette;

gboolean wg_ue_entry_is_texture (const WgUeEntry *entry);
/* Fire, water and ice, whose picture the engine computes. */
gboolean wg_ue_entry_is_procedural (const WgUeEntry *entry);
/* NULL for a number whose meaning in the package's engine is not known. */
const char *wg_ue_format_get_name (const WgUePackage *package, int number);
/* NULL for P8, and for a format that we do not decode. */
const WgPixelFormat *wg_ue_format_get_pixels (const WgUePackage *package, int number);

void wg_ue_read_palette (WgReader *reader, WgUePalette *palette);
void wg_ue_read_texture (WgReader *reader,
                         const WgUePackage *package,
                         const WgUeEntry *entry,
                         const GArray *properties,
                         WgUeTexture *texture);
/* For a game whose classes are missing: adds a group of the properties that the texture leaves at
 * Unreal Tournament's defaults. */
void wg_ue_show_texture_defaults (WgField *sink, const WgUeEntry *entry, const GArray *properties);
