#include "bsp/cli/wg-cli-stream.h"

#include "base/json/wg-json.h"
#include "base/wg-text.h"
#include "commands/wg-cli.h"

#include <math.h>

#define ROWS_A_PAGE 1000

void
wg_cli_append_json (GString *line, WgDatum datum)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (datum.kind == WG_VALUE_FLOAT && isfinite (datum.real))
    g_string_append (line, g_ascii_dtostr (buffer, sizeof buffer, datum.real));
  else if (datum.kind == WG_VALUE_FLOAT)
    wg_json_append_string (line, isnan (datum.real) ? "nan" : datum.real > 0 ? "inf" : "-inf");
  else if (datum.kind == WG_VALUE_TEXT)
    wg_json_append_string (line, datum.text);
  else
    {
      g_autofree char *digits = wg_datum_format (&datum);
      g_string_append (line, *digits != '\0' ? digits : "null");
    }
}

void
wg_cli_append_json_text (GString *line, const char *text)
{
  wg_cli_append_json (line,
                      (WgDatum){ text != NULL ? WG_VALUE_TEXT : WG_VALUE_NONE, .text = text });
}

static void
print_page (WgCliPages *pages)
{
  wg_cli_print_table (pages->rows);
  g_ptr_array_set_size (pages->rows, 1);
  pages->is_started = TRUE;
}

void
wg_cli_pages_add (WgCliPages *pages, GStrv cells)
{
  g_return_if_fail (pages != NULL && cells != NULL);

  for (char **cell = cells; *cell != NULL; cell++)
    {
      g_autofree char *text = *cell;

      *cell = wg_text_make_visible (text);
    }
  if (pages->rows == NULL)
    pages->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_ptr_array_add (pages->rows, cells);
  if (pages->rows->len > ROWS_A_PAGE)
    print_page (pages);
}

void
wg_cli_pages_finish (WgCliPages *pages)
{
  g_return_if_fail (pages != NULL && pages->rows != NULL);

  if (pages->rows->len > 1 || !pages->is_started)
    print_page (pages);
  g_clear_pointer (&pages->rows, g_ptr_array_unref);
}
