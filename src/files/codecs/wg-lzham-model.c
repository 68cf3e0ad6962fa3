#include "files/codecs/wg-lzham-model.h"

#include <string.h>

void
wg_lzham_model_reset (WgLzhamModel *model)
{
  g_return_if_fail (model != NULL);

  for (int state = 0; state < WG_LZHAM_STATES; state++)
    for (int flag = 0; flag < WG_LZHAM_N_FLAGS; flag++)
      model->odds[state][flag] = 1 << (WG_LZHAM_ODDS_BITS - 1);
  memset (model->is_built, FALSE, sizeof model->is_built);
}

/* It makes no difference to a code that was never used. */
void
wg_lzham_model_soften (WgLzhamModel *model)
{
  g_return_if_fail (model != NULL);

  for (int id = 0; id < WG_LZHAM_N_CODES; id++)
    if (model->is_built[id])
      wg_lzham_code_soften (&model->codes[id]);
}

void
wg_lzham_model_build_code (WgLzhamModel *model, guint id)
{
  g_return_if_fail (model != NULL && id < WG_LZHAM_N_CODES);

  guint n_symbols = id < WG_LZHAM_CODE_REPEAT_LENGTH ? 256
                    : id < WG_LZHAM_CODE_LONG_LENGTH ? 257
                    : id < WG_LZHAM_CODE_MAIN        ? 250
                    : id == WG_LZHAM_CODE_MAIN       ? WG_LZHAM_MAX_SYMBOLS
                                                     : 16;

  wg_lzham_code_init (&model->codes[id], n_symbols, model->mode);
  model->is_built[id] = TRUE;
}
