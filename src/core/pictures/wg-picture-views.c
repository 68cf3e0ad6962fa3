#include "core/pictures/wg-picture-views.h"

#include <glib/gi18n.h>
#include <inttypes.h>

int
wg_picture_views_get_mip (const WgPicture *picture, const WgViewSettings *settings)
{
  g_return_val_if_fail (picture != NULL, 0);

  return MAX (0, MIN (settings->mip, picture->texture->n_mips - 1));
}

static void
add_offset (GStrvBuilder *line, const WgLocation *bytes)
{
  if (bytes->source != NULL)
    wg_probe_add (line, _ ("offset"), "0x%" PRIX64, bytes->offset);
}

static void
probe_entry (GStrvBuilder *line,
             const WgPicture *picture,
             const WgViewSettings *settings,
             int index)
{
  const WgTexture *texture = picture->texture;
  WgLocation bytes = wg_texture_locate_entry (texture, index);
  WgColour stored = texture->palette->stored[index];

  wg_probe_add (line, _ ("index"), "%d", index);
  if (index >= texture->palette->n_colours)
    wg_probe_add (line, "RGB", "%s", _ ("beyond the palette"));
  else
    {
      wg_probe_add (line, "RGB", "%u %u %u", WG_RED (stored), WG_GREEN (stored), WG_BLUE (stored));
      wg_probe_add (line, _ ("stored alpha"), "%u", WG_ALPHA (stored));
    }
  if (texture->n_mips > 0)
    wg_probe_add (line, _ ("texels"), "%u",
                  picture->usage[wg_picture_views_get_mip (picture, settings)][index]);
  add_offset (line, &bytes);
}

void
wg_picture_views_probe (GStrvBuilder *line,
                        gconstpointer subject,
                        const WgViewSettings *settings,
                        WgSpot spot)
{
  const WgPicture *picture = subject;

  if (spot.panel == WG_PANEL_PALETTE && picture->texture->palette != NULL)
    probe_entry (line, picture, settings, spot.y * WG_PALETTE_SIDE + spot.x);
  if (!wg_picture_has_texel (picture, spot.panel, spot.x, spot.y))
    return;

  WgTexel texel = wg_picture_get_texel (picture, spot.panel, spot.x, spot.y, settings->mask);
  wg_probe_add (line, "x", "%d", spot.x);
  wg_probe_add (line, "y", "%d", spot.y);
  wg_probe_add (line, _ ("mip"), "%d", spot.panel);
  if (texel.index != WG_NO_INDEX)
    wg_probe_add (line, _ ("index"), "%d", texel.index);
  if (picture->texture->palette_error == NULL)
    wg_probe_add_colour (line, texel.colour);
  add_offset (line, &texel.bytes);
}
