/* What a view or an exporter is asked to work on, by the window or by the command line.
 *
 * Each lists the options that it takes as GOptionEntry without `arg_data`. The command line offers
 * them under those names, and the window sets the ones that it has controls for. */
#pragma once

#include "core/wg-capabilities.h"

/* Everything is borrowed. */
typedef struct
{
  WgNode *node;
  WgInspection *inspection;
  GVariantDict *options; /* those that were given: "b", "i", "x", "d", "s", or "ay" for a path */
  WgProblems *problems;  /* for whatever is worth knowing but stops nothing */
  GCancellable *cancellable;
} WgRequest;

gboolean wg_request_has (const WgRequest *request, const char *option);
gboolean wg_request_get_flag (const WgRequest *request, const char *option);
gint64 wg_request_get_integer (const WgRequest *request, const char *option, gint64 otherwise);
double wg_request_get_number (const WgRequest *request, const char *option, double otherwise);
/* Borrowed, or NULL. */
const char *wg_request_get_text (const WgRequest *request, const char *option);
/* As wg_option_choose (), for the option's value. */
int wg_request_choose (const WgRequest *request,
                       const char *option,
                       const char *choices,
                       GError **error);

/* The position of `value` among `choices`, which are separated by '|', in any letter case. It is 0
 * for NULL, and -1 with `error` set for any other. `option` is named in the message. */
int wg_option_choose (const char *option, const char *value, const char *choices, GError **error);
