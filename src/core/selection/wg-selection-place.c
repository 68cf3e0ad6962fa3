#include "base/wg-field-map.h"
#include "core/selection/wg-selection-private.h"

#include <glib/gi18n.h>

WgInspection *
wg_selection_get_described (WgSelection *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->described ?: self->inspection;
}

void
wg_selection_set_fields (WgSelection *self, WgField *fields)
{
  g_return_if_fail (self != NULL);

  g_autoptr (WgInspection) old = self->described;

  self->described = wg_inspection_new (0);
  self->described->fields = fields;
  g_array_unref (self->field_map);
  self->field_map = wg_field_map_new (fields);
  self->place.field = wg_field_find_at (fields, self->place.bytes.source, self->place.bytes.offset);
  g_signal_emit_by_name (self, "fields-changed");
}

const GArray *
wg_selection_get_field_map (WgSelection *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->field_map;
}

const WgSelectedPlace *
wg_selection_get_place (WgSelection *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return &self->place;
}

static void
offer (GArray *places, const char *label, WgLocation location)
{
  if (location.source != NULL)
    g_array_append_vals (places, &(WgPlace){ (char *) label, location }, 1);
}

GArray *
wg_selection_list_places (WgSelection *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  GArray *places = g_array_new (FALSE, FALSE, sizeof (WgPlace));
  const WgPicture *picture = wg_selection_get_picture (self);
  WgSpot texel = self->place.texel;

  if (picture != NULL && texel.panel != WG_NO_PANEL)
    offer (places, _ ("Texel"),
           wg_texture_locate_texel (picture->texture, texel.panel, texel.x, texel.y));
  if (picture != NULL)
    offer (places, _ ("Palette entry"),
           wg_texture_locate_entry (picture->texture, self->place.entry));
  return g_array_append_vals (places, self->inspection->places->data,
                              self->inspection->places->len);
}

static void
set_place (WgSelection *self, WgSelectedPlace place)
{
  const WgPicture *picture = wg_selection_get_picture (self);

  if (place.field == NULL && place.bytes.source != NULL)
    place.field = wg_field_find_at (wg_selection_get_described (self)->fields, place.bytes.source,
                                    place.bytes.offset);
  if (place.texel.panel != WG_NO_PANEL)
    place.entry =
        wg_picture_get_texel (picture, place.texel.panel, place.texel.x, place.texel.y, FALSE)
            .index;
  self->place = place;
  g_signal_emit_by_name (self, "place-changed");
}

void
wg_selection_select_texel (WgSelection *self, WgSpot texel)
{
  const WgPicture *picture = wg_selection_get_picture (self);

  if (picture != NULL && wg_picture_has_texel (picture, texel.panel, texel.x, texel.y))
    set_place (self, (WgSelectedPlace){
                         wg_texture_locate_texel (picture->texture, texel.panel, texel.x, texel.y),
                         NULL, texel });
}

void
wg_selection_select_entry (WgSelection *self, int entry)
{
  const WgPicture *picture = wg_selection_get_picture (self);

  if (picture != NULL && picture->texture->palette != NULL && entry >= 0 && entry < WG_PALETTE_SIZE)
    {
      WgLocation bytes = wg_texture_locate_entry (picture->texture, entry);
      const WgField *field =
          wg_field_find_at (self->inspection->fields, bytes.source, bytes.offset);

      set_place (self, (WgSelectedPlace){ bytes,
                                          field != NULL && field->location.size < bytes.size
                                              ? field->parent
                                              : field,
                                          WG_NO_SPOT, entry });
    }
}

void
wg_selection_select_field (WgSelection *self, const WgField *field)
{
  const WgPicture *picture = wg_selection_get_picture (self);
  WgSelectedPlace place = { field->location, field, WG_NO_SPOT, WG_NO_INDEX };

  if (picture != NULL && field->location.size <= sizeof (WgColour))
    place.entry = wg_texture_find_entry (picture->texture, &field->location);
  set_place (self, place);
}

void
wg_selection_select_bytes (WgSelection *self, const WgLocation *bytes)
{
  const WgPicture *picture = wg_selection_get_picture (self);
  WgSelectedPlace place = NO_PLACE;

  if (bytes != NULL)
    place.bytes = *bytes;
  if (bytes != NULL && picture != NULL &&
      !wg_texture_find_texel (picture->texture, bytes, &place.texel.panel, &place.texel.x,
                              &place.texel.y))
    {
      place.texel = WG_NO_SPOT;
      place.entry = wg_texture_find_entry (picture->texture, bytes);
    }
  set_place (self, place);
}

void
wg_selection_restore_place (WgSelection *self, const WgSelectedPlace *place)
{
  g_return_if_fail (self != NULL);

  WgSource *source = self->inspection->bytes.source
                         ?: self->inspection->places->len > 0
                            ? g_array_index (self->inspection->places, WgPlace, 0).location.source
                            : NULL;

  if (place->texel.panel != WG_NO_PANEL)
    wg_selection_select_texel (self, place->texel);
  else if (place->entry != WG_NO_INDEX)
    wg_selection_select_entry (self, place->entry);
  else if (source != NULL && place->bytes.size > 0 &&
           place->bytes.offset + place->bytes.size <= wg_source_get_size (source))
    wg_selection_select_bytes (self,
                               &(WgLocation){ source, place->bytes.offset, place->bytes.size });
}
