/* A WgTextContent on screen, read-only, in a GtkScrolledWindow: line numbers, highlighting in the
 * window's light or dark style, and links that a click or Enter follows.
 *
 * Signals: "followed" (const WgAddress *); "selected", when the cursor or the selection has moved,
 * other than by wg_text_view_show () or wg_text_view_select_bytes (). */
#pragma once

#include "core/text/wg-text-content.h"

#include <adwaita.h>
#include <gtksourceview/gtksource.h>

#define WG_TYPE_TEXT_VIEW (wg_text_view_get_type ())
G_DECLARE_FINAL_TYPE (WgTextView, wg_text_view, WG, TEXT_VIEW, GtkSourceView)

/* `content` is borrowed until the next call, and may be NULL. The same text as before stays where
 * it was scrolled to. Returns FALSE if it is too long to be shown whole. */
gboolean wg_text_view_show (WgTextView *self, const WgTextContent *content);

/* Selects a range and scrolls to it. */
void wg_text_view_select (WgTextView *self, const GtkTextIter *start, const GtkTextIter *end);
/* Lines are counted from 1. */
void wg_text_view_go_to_line (WgTextView *self, int line);
/* It does nothing unless `bytes` are some of the text's. */
void wg_text_view_select_bytes (WgTextView *self, const WgLocation *bytes);
/* The bytes of what is selected, or else of the character at the cursor. It may have no source. */
WgLocation wg_text_view_get_bytes (WgTextView *self);
