/* A view turns a subject and the settings into a drawing. It makes no GL or GTK call, so the
 * window, `render` and `gputest` all run the same one. A view is static, and borrows its subject
 * and its settings. */
#pragma once

#include "render/view/wg-canvas.h"

/* The options that views share. Each is also a window action. */
typedef struct
{
  int mip;
  gboolean mask;
  gboolean checker;
  gboolean grid;
  gboolean tile;
  gboolean smooth;
  int channel;           /* a WgChannel */
  gboolean same_size;    /* mips enlarged to one size */
  gboolean stored_alpha; /* a palette's alpha bytes in place of its colours */

  /* These follow the selection. */
  WgSpot texel;
  int entry;
  gboolean light_entry; /* the entry was chosen for itself, not through a texel */
} WgViewSettings;

#define WG_VIEW_SETTINGS_DEFAULT                                                                   \
  ((WgViewSettings){ .checker = TRUE, .grid = TRUE, .texel = WG_NO_SPOT, .entry = WG_NO_INDEX })

/* What a subject is, each view says for itself. */
typedef struct
{
  const char *name;
  void (*compose) (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings);
  /* Adds pairs of a label and a value to the probe line, or nothing if there is no such spot. */
  void (*probe) (GStrvBuilder *line,
                 gconstpointer subject,
                 const WgViewSettings *settings,
                 WgSpot spot);
} WgView;

/* Returns how the settings ask for an image to be drawn at this zoom. */
WgLayerStyle wg_view_get_style (const WgCanvas *canvas,
                                const WgViewSettings *settings,
                                int mask_index,
                                double zoom);
/* Draws `image` in a frame of its own, tiled if the settings say so. It takes `width` by `height`
 * units of zoom. */
void wg_view_add_image (WgCanvas *canvas,
                        WgRect area,
                        int panel,
                        WgImage *image,
                        int width,
                        int height,
                        const WgViewSettings *settings,
                        int mask_index);

/* Returns where an arrow key takes the probe in a `panel` that shows `image`. From another panel it
 * goes to the middle. */
WgSpot wg_spot_nudge (WgSpot from, int panel, const WgImage *image, int dx, int dy);

void wg_probe_add (GStrvBuilder *line, const char *label, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void wg_probe_add_colour (GStrvBuilder *line, WgColour colour);
