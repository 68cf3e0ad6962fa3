/* The text of a filter as a tree of terms. This is for wg-filter.c, whose header has the language.
 * A term owns its text and the terms below it. */
#pragma once

#include "base/table/wg-cell-text.h"
#include "base/table/wg-table.h"

typedef enum
{
  /* These have a number for their value. */
  WG_TERM_NUMBER,
  WG_TERM_ROW,
  WG_TERM_FIELD,
  WG_TERM_ABS,
  WG_TERM_ARITHMETIC,
  /* These hold for a row, or do not. */
  WG_TERM_COMPARE_NUMBERS,
  WG_TERM_COMPARE_TEXT,
  WG_TERM_WORD,
  WG_TERM_NOT,
  WG_TERM_AND,
  WG_TERM_OR,
} WgTermKind;

/* A comparison holds for any of the outcomes that it has. */
enum
{
  WG_IF_LESS = 1,
  WG_IF_EQUAL = 2,
  WG_IF_GREATER = 4,
  WG_IF_PART = 8,
};

typedef struct _WgTerm WgTerm;
struct _WgTerm
{
  WgTermKind kind;
  int operation; /* the sign of an arithmetic term, or the outcomes of a comparison */
  WgTerm *left;
  WgTerm *right;
  long double number; /* wide enough for every 64-bit integer */
  gboolean is_hex;

  int column;            /* of a field, or -1 for one that is only a key */
  int component;         /* which of the numbers in a field's text is meant, or -1 for the whole */
  char *text;            /* a field's key, or folded text to look for */
  GPatternSpec *pattern; /* for text with wildcards */
  int n_numbers;         /* those that the text spells, if that is all that it has */
  double numbers[WG_MAX_LISTED_NUMBERS];
};

/* `table` is borrowed, and only its columns are looked at. */
WgTerm *wg_filter_parse (const WgTable *table, const char *text, GError **error);
void wg_term_free (WgTerm *term);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgTerm, wg_term_free)
