/* A font with the pictures of its pages, replaced where the game would replace them. The caller
 * owns a font, which holds its package and never changes. */
#pragma once

#include "core/wg-inspection.h"
#include "image/wg-image.h"
#include "unreal/package/wg-ue-object.h"
#include "unreal/wg-game.h"

typedef struct
{
  WgImage *image; /* masked; NULL if the texture is missing or cannot be read */
  int width;      /* the packaged size, in which the glyphs are measured */
  int height;
  char *name;
} WgGlyphPage;

typedef struct
{
  gunichar code;
  const WgUeGlyph *glyph;
} WgCharacter;

typedef struct
{
  WgUeObject *object;
  GArray *pages;      /* WgGlyphPage */
  GArray *characters; /* WgCharacter: those that it has, in rising order */
  int line_height;
} WgFont;

/* It may block. What is wrong with a page is added to `problems`, which may be NULL. */
WgFont *wg_font_load (WgGame *game, const WgExport *export, WgProblems *problems, GError **error);
void wg_font_free (WgFont *font);

/* The glyph that stands for a character in a text: its own, or else its capital's, or else the
 * space's. It is borrowed, and may be NULL. */
const WgUeGlyph *wg_font_choose_glyph (const WgFont *font, gunichar character);
/* The position among `characters` of the first whose glyph covers a packaged texel, or -1. */
int wg_font_find_character (const WgFont *font, int page, int x, int y);

/* The font capability says which export a node is, if it is a font that can be read. The game is
 * borrowed from the node. */
typedef struct
{
  WgGame *game;
  WgExport export;
} WgFontSource;

/* Gives the inspection of a font its facts and that capability. */
void wg_font_inspect (WgGame *game, const WgUeObject *object, WgInspection *inspection);

WG_DEFINE_CAPABILITY (WgFontSource, font, g_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgFont, wg_font_free)
