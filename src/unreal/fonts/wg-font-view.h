/* The view of a font: a text set in it, above its pages with each glyph outlined. A spot's panel is
 * a page, and its x and y are packaged texels. */
#pragma once

#include "core/wg-view-type.h"
#include "unreal/fonts/wg-font.h"

/* The subject of the view. It owns its font and its text. */
typedef struct
{
  WgFont *font;
  char *text;
  int selected; /* a position among the font's characters, or -1 */
  gboolean outlines;
} WgFontSheet;

/* Its load function gives a WgFontSheet, and takes the option "text". */
extern const WgViewType wg_font_view_type;

/* The character itself, or nothing for a space or a control. The caller owns the text. */
char *wg_character_dup_label (gunichar code);
