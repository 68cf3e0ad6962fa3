#include "core/level/wg-level-layer.h"

static void
key_clear (gpointer data)
{
  g_free (((WgLevelKey *) data)->text);
}

WgLevelLayer *
wg_level_layer_new (const char *name, const char *title, WgOverlay *overlay)
{
  g_return_val_if_fail (name != NULL && title != NULL && overlay != NULL, NULL);

  WgLevelLayer *layer = g_new (WgLevelLayer, 1);

  *layer = (WgLevelLayer){ name, title, overlay, WG_NO_LIST,
                           .keys = g_array_new (FALSE, FALSE, sizeof (WgLevelKey)) };
  g_array_set_clear_func (layer->keys, key_clear);
  return layer;
}

void
wg_level_layer_free (WgLevelLayer *layer)
{
  g_return_if_fail (layer != NULL);

  wg_overlay_unref (layer->overlay);
  g_array_unref (layer->keys);
  g_free (layer);
}

void
wg_level_layer_add_key (WgLevelLayer *layer, char *text, WgColour colour)
{
  g_return_if_fail (layer != NULL && text != NULL);

  g_array_append_vals (layer->keys, &(WgLevelKey){ text, colour }, 1);
}
