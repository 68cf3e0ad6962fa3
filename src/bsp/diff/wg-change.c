#include "bsp/diff/wg-change.h"

#include <glib/gi18n.h>

const char *
wg_change_get_name (WgChange change)
{
  static const char *const names[] = { N_ ("added"), N_ ("removed"), N_ ("changed"),
                                       N_ ("unreadable") };

  g_return_val_if_fail (change < G_N_ELEMENTS (names), NULL);

  return names[change];
}

char *
wg_cell_change_format (const WgCellChange *change, int side)
{
  g_return_val_if_fail (change != NULL && (side == 0 || side == 1), NULL);

  g_autofree char *value = wg_datum_format (&change->values[side]);
  return g_strjoin (" ", value, change->names[side], NULL);
}
