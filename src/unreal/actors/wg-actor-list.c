#include "unreal/actors/wg-actor-list.h"

#include "base/wg-text.h"
#include "unreal/levels/wg-unreal-level.h"
#include "unreal/wg-export-address.h"

#include <glib/gi18n.h>

#define MOST_PROPERTIES 12
#define MARKER_RADIUS 8

static const WgActor *
get_actor (WgLevel *level, int row)
{
  return &g_array_index (wg_unreal_level_get_actors (level)->actors, WgActor, row);
}

static char *
dup_asset (const WgActor *actor)
{
  return wg_reference_dup_full_path (actor->asset.package, actor->asset.reference);
}

static WgTable *
tabulate (WgLevel *level, gboolean brief)
{
  const GArray *actors = wg_unreal_level_get_actors (level)->actors;
  WgTable *table =
      wg_table_new_list (brief ? "s:actor s:kind" : "s:actor s:kind s:class s:asset s:tag");

  for (guint i = 0; i < actors->len; i++)
    {
      const WgActor *actor = &g_array_index (actors, WgActor, i);

      wg_table_add_row (table, NULL);
      wg_table_add_text (table, actor->values.object->entry->name, NULL);
      wg_table_add_text (table, actor->failure != NULL ? "missing" : wg_actor_get_kind_name (actor),
                         NULL);
      if (brief)
        continue;

      g_autofree char *class = wg_actor_dup_class_name (actor), *asset = dup_asset (actor);
      wg_table_add_text (table, class, NULL);
      wg_table_add_text (table, asset, NULL);
      wg_table_add_text (table, wg_actor_get_name (&actor->values, "Tag"), NULL);
    }
  return table;
}

/* Returns NULL for a value that only the fields pane can show. */
static char *
format_value (const WgActorValues *values, const WgUeProperty *property)
{
  gboolean is_triple = property->payload.size == 12 && property->type == WG_UE_TYPE_STRUCT;
  int rotator[3] = { 0 };

  if (wg_ue_property_is_reference (property))
    return wg_reference_dup_full_path (values->object->package, property->integer);
  if (property->type == WG_UE_TYPE_BOOL)
    return g_strdup (property->integer ? "True" : "False");
  if (property->type == WG_UE_TYPE_BYTE || property->type == WG_UE_TYPE_INT)
    return g_strdup_printf ("%d", property->integer);
  if (property->type == WG_UE_TYPE_FLOAT)
    return wg_text_from_float (property->real);
  if (property->type == WG_UE_TYPE_NAME)
    return g_strdup (property->text);
  if (is_triple && g_strv_contains ((const char *[]){ "Rotation", "KeyRot", NULL }, property->name))
    {
      wg_actor_get_rotator (values, property->name, property->array_index, rotator);
      return g_strdup_printf ("%d, %d, %d", rotator[0], rotator[1], rotator[2]);
    }
  if (!is_triple ||
      !g_strv_contains ((const char *[]){ "Location", "KeyPos", "PrePivot", NULL }, property->name))
    return NULL;

  WgVector at =
      wg_actor_get_vector (values, property->name, property->array_index, (WgVector){ 0 });
  return g_strdup_printf ("%ld, %ld, %ld", lrint (at.x), lrint (at.y), lrint (at.z));
}

/* The editor's own records of an actor would bury what the mapper has set. */
static void
add_properties (const WgActor *actor, WgLevelCard *card)
{
  static const char *const dull[] = { "Level", "bSelected", "bDynamicLight", "bLightChanged",
                                      NULL };
  const GArray *properties = actor->values.object->properties;
  guint count = 0;

  for (guint i = 0; i < properties->len; i++)
    {
      const WgUeProperty *property = &g_array_index (properties, WgUeProperty, i);
      g_autofree char *value = format_value (&actor->values, property),
                      *label = wg_ue_property_dup_label (property);

      if (value == NULL || g_strv_contains (dull, property->name))
        continue;
      wg_level_card_add_line (card, "%s: %s", label, value);
      if (++count == MOST_PROPERTIES)
        break;
    }
  if (count < properties->len)
    wg_level_card_add_line (
        card,
        ngettext ("Its record has %u more.", "Its record has %u more.", properties->len - count),
        properties->len - count);
}

static void
describe (WgLevel *level, int row, WgLevelCard *card)
{
  const WgActor *actor = get_actor (level, row);
  const WgUeObject *object = actor->values.object;
  g_autofree char *class = wg_actor_dup_class_name (actor), *asset = dup_asset (actor);

  g_free (card->title);
  card->title = wg_text_make_visible (object->entry->name);
  wg_level_card_add_line (
      card, actor->kind == WG_ACTOR_HIDDEN ? _ ("%s, not seen in the game") : "%s", class);
  if (actor->failure != NULL)
    wg_level_card_add_line (card, "%s", actor->failure);
  if (actor->mover != NULL)
    wg_level_card_add_line (card, ngettext ("%d key", "%d keys", actor->mover->n_keys),
                            actor->mover->n_keys);
  add_properties (actor, card);

  card->record = wg_export_make_address (&(WgExport){ object->package, object->reference });
  card->record->page = "details";
  card->bytes = object->entry->data;
  if (actor->sprite != NULL)
    card->texture = wg_export_make_address (&actor->sprite->export);
  if (actor->values.class != NULL)
    wg_level_card_add_link (
        card, wg_export_make_address (&wg_class_get_link (actor->values.class, 0)->export),
        WG_NO_ITEM, "%s", class);
  if (actor->mesh != NULL)
    wg_level_card_add_link (card, wg_export_make_address (&actor->mesh->mesh->export), WG_NO_ITEM,
                            "%s", asset);
}

static void
add_path (WgOverlay *overlay, const WgMover *mover)
{
  for (int i = 1; i < mover->n_keys; i++)
    wg_overlay_add_arrow (overlay, mover->keys[i - 1].location, mover->keys[i].location,
                          WG_HIGHLIGHT_COLOUR, 2);
}

static void
add_box (WgOverlay *overlay, const WgPart *part)
{
  WgVector corners[8];

  if (!wg_part_get_corners (part, corners))
    return;
  wg_part_enclose (part, &overlay->bounds);
  for (int i = 0; i < 8; i++)
    for (int bit = 1; bit < 8; bit <<= 1)
      if (!(i & bit))
        wg_overlay_add_line (overlay, corners[i], corners[i | bit], WG_HIGHLIGHT_COLOUR, 1.5F);
}

/* A box leaves the actor itself to be seen. */
static void
highlight (WgLevel *level, const WgModel *frame, int row, WgOverlay *overlay)
{
  const WgActor *actor = get_actor (level, row);

  for (guint i = 0; i < frame->parts->len; i++)
    if (g_array_index (frame->parts, WgPart, i).id == row + 1)
      add_box (overlay, &g_array_index (frame->parts, WgPart, i));
  if (actor->mover != NULL)
    add_path (overlay, actor->mover);
  if (wg_box_is_empty (&overlay->bounds))
    wg_overlay_add_marker (overlay, row, actor->place.origin, WG_HIGHLIGHT_COLOUR, MARKER_RADIUS);
}

const WgLevelList wg_actor_list = { "actors", N_ ("Actors"), N_ ("Actor"),       tabulate,
                                    describe, highlight,     .is_arranged = TRUE };
