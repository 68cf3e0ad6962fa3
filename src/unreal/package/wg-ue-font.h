/* What follows the properties of a Font: where each glyph lies on which texture. The caller owns
 * the result, whose locations borrow the package's source. */
#pragma once

#include "unreal/package/wg-ue-bytecode.h"

/* Below this version a font is itself a texture, and its only page. */
#define WG_UE_FIRST_PAGED_FONT 64

/* A rectangle in the texels of a page, as stored. A glyph without width or height is absent. */
typedef struct
{
  int x, y, width, height;
  int page;
  WgLocation record;
} WgUeGlyph;

typedef struct
{
  WgUeMention texture;
  guint first_glyph;
  guint n_glyphs;
} WgUeFontPage;

typedef struct
{
  GArray *pages;  /* WgUeFontPage */
  GArray *glyphs; /* WgUeGlyph, page by page */
  int glyphs_per_page;
  GHashTable *remap; /* from a UTF-16 code to a glyph's number; NULL if they are the same */
} WgUeFont;

/* `reference` is the font's own. Below version 64 the caller has read its mips already. */
WgUeFont *wg_ue_read_font (WgReader *reader, const WgUePackage *package, int reference);
void wg_ue_font_free (WgUeFont *font);
/* The glyph of a character, borrowed, or NULL if it is absent. */
const WgUeGlyph *wg_ue_font_find_glyph (const WgUeFont *font, gunichar character);
