/* Options that have no variable of their own, as views and exporters declare them. */
#pragma once

#include <glib.h>

typedef struct _WgCliOptions WgCliOptions;

/* Adds the entries of `lists`, each a list of GOptionEntry, to `context`. Of several entries with
 * one name, the first counts. The result must outlive the parsing. A trial leaves the entries' own
 * variables alone, so that the line can be parsed again. */
WgCliOptions *wg_cli_options_new (GOptionContext *context,
                                  const GPtrArray *lists,
                                  gboolean is_trial);
void wg_cli_options_free (WgCliOptions *options);
/* After parsing: the values that were given for entries without `arg_data`. */
GVariantDict *wg_cli_options_collect (const WgCliOptions *options);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgCliOptions, wg_cli_options_free)
