#include "core/selection/wg-selected-place.h"

#include <glib/gi18n.h>

static void
complete (WgSelectedPlace *place, const WgField *fields, const WgPicture *picture)
{
  if (place->field == NULL && place->bytes.source != NULL)
    place->field = wg_field_find_at (fields, place->bytes.source, place->bytes.offset);
  if (place->texel.panel != WG_NO_PANEL)
    place->entry =
        wg_picture_get_texel (picture, place->texel.panel, place->texel.x, place->texel.y, FALSE)
            .index;
}

gboolean
wg_selected_place_from_texel (WgSelectedPlace *place,
                              const WgField *fields,
                              const WgPicture *picture,
                              WgSpot texel)
{
  g_return_val_if_fail (place != NULL, FALSE);

  if (picture == NULL || !wg_picture_has_texel (picture, texel.panel, texel.x, texel.y))
    return FALSE;
  *place =
      (WgSelectedPlace){ wg_texture_locate_texel (picture->texture, texel.panel, texel.x, texel.y),
                         NULL, texel };
  complete (place, fields, picture);
  return TRUE;
}

gboolean
wg_selected_place_from_entry (WgSelectedPlace *place,
                              const WgField *fields,
                              const WgPicture *picture,
                              int entry)
{
  g_return_val_if_fail (place != NULL, FALSE);

  if (picture == NULL || picture->texture->palette == NULL || entry < 0 || entry >= WG_PALETTE_SIZE)
    return FALSE;
  *place = (WgSelectedPlace){ wg_texture_locate_entry (picture->texture, entry), NULL, WG_NO_SPOT,
                              entry };
  complete (place, fields, picture);
  /* The entry is meant, not its first channel. */
  if (place->field != NULL && place->field->location.size < place->bytes.size)
    place->field = place->field->parent;
  return TRUE;
}

WgSelectedPlace
wg_selected_place_from_field (const WgField *field, const WgPicture *picture)
{
  g_return_val_if_fail (field != NULL, WG_NO_PLACE);

  WgSelectedPlace place = { field->location, field, WG_NO_SPOT, WG_NO_INDEX };
  if (picture != NULL && field->location.size <= sizeof (WgColour))
    place.entry = wg_texture_find_entry (picture->texture, &field->location);
  return place;
}

WgSelectedPlace
wg_selected_place_from_bytes (const WgField *fields,
                              const WgPicture *picture,
                              const WgLocation *bytes)
{
  g_return_val_if_fail (bytes != NULL, WG_NO_PLACE);

  WgSelectedPlace place = { *bytes, NULL, WG_NO_SPOT, WG_NO_INDEX };
  if (picture != NULL && !wg_texture_find_texel (picture->texture, bytes, &place.texel.panel,
                                                 &place.texel.x, &place.texel.y))
    {
      place.texel = WG_NO_SPOT;
      place.entry = wg_texture_find_entry (picture->texture, bytes);
    }
  complete (&place, fields, picture);
  return place;
}

static void
offer (GArray *places, const char *label, WgLocation location)
{
  if (location.source != NULL)
    g_array_append_vals (places, &(WgPlace){ (char *) label, location }, 1);
}

GArray *
wg_selected_place_list_bytes (const WgSelectedPlace *place, const WgInspection *inspection)
{
  g_return_val_if_fail (place != NULL && inspection != NULL, NULL);

  GArray *places = g_array_new (FALSE, FALSE, sizeof (WgPlace));
  const WgPicture *picture = wg_inspection_get_picture (inspection);
  WgSpot texel = place->texel;

  if (picture != NULL && texel.panel != WG_NO_PANEL)
    offer (places, _ ("Texel"),
           wg_texture_locate_texel (picture->texture, texel.panel, texel.x, texel.y));
  if (picture != NULL)
    offer (places, _ ("Palette entry"), wg_texture_locate_entry (picture->texture, place->entry));
  return g_array_append_vals (places, inspection->places->data, inspection->places->len);
}
