#include "scenes/cli/wg-cli-sync.h"

#include "base/wg-text.h"

#include <glib-unix.h>

void
wg_cli_catch_interrupts (GSourceFunc func, gpointer data)
{
  static const int numbers[] = { SIGINT, SIGTERM };
  static guint sources[G_N_ELEMENTS (numbers)];

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      g_clear_handle_id (&sources[i], g_source_remove);
      if (func != NULL)
        sources[i] = g_unix_signal_add (numbers[i], func, data);
    }
}

void
wg_cli_tell (gpointer source, const char *sentence)
{
  g_autofree char *visible = wg_text_make_visible (sentence);

  g_printerr ("%s\n", visible);
}

void
wg_cli_warn (gpointer source, const char *sentence)
{
  g_printerr ("%s: ", _ ("warning"));
  wg_cli_tell (source, sentence);
}
