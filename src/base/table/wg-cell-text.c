#include "base/table/wg-cell-text.h"

#include <string.h>

/* The games ignore letter case in names, and take either kind of slash. */
void
wg_cell_text_fold (GString *folded, const char *text)
{
  g_autofree char *wide = g_str_is_ascii (text) ? NULL : g_utf8_casefold (text, -1);

  g_string_assign (folded, wide ?: text);
  for (char *at = folded->str; *at != '\0'; at++)
    *at = *at == '\\' ? '/' : g_ascii_tolower (*at);
}

gboolean
wg_cell_text_starts_as_number (const char *text)
{
  text += *text == '-' || *text == '+';
  return g_ascii_isdigit (text[*text == '.']);
}

int
wg_cell_text_read_numbers (const char *text, double numbers[WG_MAX_LISTED_NUMBERS])
{
  int count = 0;

  for (; *(text += strspn (text, " \t\r\n")) != '\0'; count++)
    {
      if (count == WG_MAX_LISTED_NUMBERS || !wg_cell_text_starts_as_number (text))
        return 0;
      numbers[count] = g_ascii_strtod (text, (char **) &text);
      if (*text != '\0' && !g_ascii_isspace (*text))
        return 0;
    }
  return count;
}
