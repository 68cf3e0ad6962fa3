/* The lists of what stands in a map: its entities, their brush models, and its static props. */
#include "base/wg-text.h"
#include "bsp/entities/wg-entity-table.h"
#include "bsp/level/wg-map-layers.h"
#include "bsp/level/wg-map-lists.h"
#include "bsp/wg-map-content.h"

#include <glib/gi18n.h>

/* A card has room for so many. The entity's record has them all. */
#define MOST_PAIRS 8
#define MOST_LINKS 6
#define LONGEST_VALUE 60
#define MARKER_RADIUS 8
#define ARROW_WIDTH 3

static WgTable *
tabulate_entities (WgLevel *level, gboolean brief)
{
  const WgMapWorld *world = wg_map_level_get_world (level);

  if (!brief)
    return wg_entities_tabulate (world->entities);

  WgTable *table = wg_table_new_list ("s:classname s:name");
  for (guint i = 0; i < world->placed->len; i++)
    {
      wg_table_add_row (table, NULL);
      wg_table_add_text (table, wg_map_world_lookup (world, i, "classname"), NULL);
      wg_table_add_text (table, wg_map_world_lookup (world, i, "targetname"), NULL);
    }
  return table;
}

static char *
shorten (const char *text, glong longest)
{
  g_autofree char *start =
      g_utf8_strlen (text, -1) > longest ? g_utf8_substring (text, 0, longest) : NULL;

  return start != NULL ? g_strconcat (start, "…", NULL) : g_strdup (text);
}

void
wg_map_card_link_entity (WgLevelCard *card,
                         const WgMapWorld *world,
                         const char *prefix,
                         guint entity)
{
  g_return_if_fail (world != NULL && prefix != NULL && entity < world->placed->len);

  g_autofree char *classname =
      shorten (wg_map_world_lookup (world, entity, "classname") ?: _ ("Entity"), LONGEST_VALUE / 2);

  wg_level_card_add_link (card, NULL, (WgLevelItem){ WG_MAP_ENTITIES, (int) entity }, "%s%s %u",
                          prefix, classname, entity);
}

typedef struct
{
  WgLevel *level;
  guint entity;
  WgLevelCard *card;
  WgOverlay *overlay;
} Visit;

static void
link_target (guint from, guint to, gpointer data)
{
  const Visit *visit = data;

  if ((from == visit->entity || to == visit->entity) && visit->card->links->len < MOST_LINKS)
    wg_map_card_link_entity (visit->card, wg_map_level_get_world (visit->level),
                             from == visit->entity ? "→ " : "← ",
                             from == visit->entity ? to : from);
}

/* Editors write out every key, and most are 0. A lower rank is shown first. */
static int
rank_pair (const WgEntityPair *pair)
{
  if (wg_text_case_equal (pair->key, "targetname") || wg_text_case_equal (pair->key, "target"))
    return 0;
  return g_str_equal (pair->value, "0") || *pair->value == '\0' ? 2 : 1;
}

static void
add_pairs (WgLevelCard *card, const WgEntities *entities, const WgEntity *entity)
{
  const WgEntityPair *classname = wg_entity_find_pair (entities, entity, "classname");
  guint n_shown = 0;

  if (classname != NULL)
    wg_level_card_add_line (card, "%s", classname->value);
  for (int rank = 0; rank <= 2; rank++)
    for (guint i = 0; i < entity->n_pairs; i++)
      {
        const WgEntityPair *pair = wg_entity_get_pair (entities, entity, i);

        if (pair == classname || rank_pair (pair) != rank || n_shown++ >= MOST_PAIRS)
          continue;

        g_autofree char *value = shorten (pair->value, LONGEST_VALUE);
        wg_level_card_add_line (card, "%s: %s", pair->key, value);
      }
  if (n_shown > MOST_PAIRS)
    wg_level_card_add_line (card, _ ("Further keys, in its record: %u"), n_shown - MOST_PAIRS);
}

static void
describe_entity (WgLevel *level, int row, WgLevelCard *card)
{
  const WgMapWorld *world = wg_map_level_get_world (level);
  const WgEntity *entity = wg_entities_get (world->entities, row);
  const WgPlacedEntity *placed = wg_map_world_get_placed (world, row);

  add_pairs (card, world->entities, entity);
  if (placed->is_invisible)
    wg_level_card_add_line (card, "%s", _ ("The game does not draw it."));
  else if (placed->is_turned)
    wg_level_card_add_line (card, "%s", _ ("The way that its angles turn it is unverified."));
  if (placed->model != WG_NO_RECORD)
    wg_level_card_add_link (card, NULL, (WgLevelItem){ WG_MAP_MODELS, placed->model }, "%s %d",
                            _ ("Model"), placed->model);
  wg_map_visit_targets (world->entities, link_target, &(Visit){ level, row, card });
  wg_map_card_set_record (card, world, wg_map_make_entity_address (world->bsp, entity),
                          entity->location);
}

static void
draw_target (guint from, guint to, gpointer data)
{
  const Visit *visit = data;
  WgVector start, end;

  if ((from == visit->entity || to == visit->entity) &&
      wg_map_level_locate_entity (visit->level, from, &start) &&
      wg_map_level_locate_entity (visit->level, to, &end))
    wg_overlay_add_arrow (visit->overlay, start, end, WG_HIGHLIGHT_COLOUR, ARROW_WIDTH);
}

static void
highlight_entity (WgLevel *level, const WgModel *frame, int row, WgOverlay *overlay)
{
  WgVector position;

  for (guint i = 0; i < frame->parts->len; i++)
    {
      const WgPart *part = &g_array_index (frame->parts, WgPart, i);

      if (part->id == row)
        wg_overlay_add_tint (overlay, part, 0, part->mesh->triangles->len, WG_HIGHLIGHT_COLOUR);
    }
  wg_map_visit_targets (wg_map_level_get_world (level)->entities, draw_target,
                        &(Visit){ level, row, .overlay = overlay });
  if (wg_map_level_locate_entity (level, row, &position))
    wg_overlay_add_marker (overlay, row, position, WG_HIGHLIGHT_COLOUR, MARKER_RADIUS);
}

const WgLevelList wg_map_entity_list = { "entities",        N_ ("Entities"), N_ ("Entity"),
                                         tabulate_entities, describe_entity, highlight_entity };

static WgTable *
tabulate_models (WgLevel *level, gboolean brief)
{
  const WgMapWorld *world = wg_map_level_get_world (level);
  WgTable *table = wg_table_new_list ("s:entity q:faces");

  for (guint i = 0; i < world->geometry->models->len; i++)
    {
      wg_table_add_row (table, NULL);
      wg_table_add_text (table,
                         i == 0 ? "worldspawn"
                         : world->owners[i] != WG_NO_RECORD
                             ? wg_map_world_lookup (world, world->owners[i], "classname")
                             : NULL,
                         NULL);
      wg_table_add_number (table, g_array_index (world->geometry->models, WgMapSubmodel, i).n_faces,
                           NULL);
    }
  return table;
}

static void
describe_model (WgLevel *level, int row, WgLevelCard *card)
{
  const WgMapWorld *world = wg_map_level_get_world (level);
  const WgRecordArray *records = &world->geometry->model_records;
  const WgMapSubmodel *model = &g_array_index (world->geometry->models, WgMapSubmodel, row);

  if (row == 0)
    wg_level_card_add_line (card, "%s", _ ("It is the world itself."));
  else if (world->owners[row] == WG_NO_RECORD)
    wg_level_card_add_line (card, "%s", _ ("No entity places it, so it is not drawn."));
  wg_level_card_add_line (card, _ ("Faces: %u"), model->n_faces);
  if (model->n_faces > 0)
    wg_level_card_add_link (card, NULL, (WgLevelItem){ WG_MAP_FACES, (int) model->first_face },
                            "%s %u", _ (wg_level_get_list (level, WG_MAP_FACES)->noun),
                            model->first_face);
  for (guint i = 0; i < world->placed->len && card->links->len < MOST_LINKS; i++)
    if (wg_map_world_get_placed (world, i)->model == row)
      wg_map_card_link_entity (card, world, "", i);
  wg_map_card_set_record (card, world, wg_map_make_address (world->bsp, records->lump->index, row),
                          wg_record_array_locate (records, row));
}

static gboolean
is_in_model (int face, gconstpointer data)
{
  const WgMapSubmodel *model = data;

  return (guint) face - model->first_face < model->n_faces;
}

static void
highlight_model (WgLevel *level, const WgModel *frame, int row, WgOverlay *overlay)
{
  wg_overlay_add_faces (
      overlay, frame, is_in_model,
      &g_array_index (wg_map_level_get_world (level)->geometry->models, WgMapSubmodel, row),
      WG_HIGHLIGHT_COLOUR);
}

const WgLevelList wg_map_model_list = { "models",        N_ ("Models"),  N_ ("Model"),
                                        tabulate_models, describe_model, highlight_model };

static WgTable *
tabulate_props (WgLevel *level, gboolean brief)
{
  const GArray *props = wg_map_level_get_world (level)->props;
  WgTable *table = wg_table_new_list ("s:model");

  for (guint i = 0; i < props->len; i++)
    {
      const char *model = g_array_index (props, WgStaticProp, i).model ?: "",
                 *slash = brief ? strrchr (model, '/') : NULL;

      wg_table_add_row (table, NULL);
      wg_table_add_text (table, slash != NULL ? slash + 1 : model, NULL);
    }
  return table;
}

static void
describe_prop (WgLevel *level, int row, WgLevelCard *card)
{
  const WgMapWorld *world = wg_map_level_get_world (level);
  const WgStaticProp *prop = &g_array_index (world->props, WgStaticProp, row);
  WgLocation bytes = wg_table_locate_row (world->kept->props, row);

  wg_level_card_add_line (card, "%s", prop->model ?: _ ("(no name)"));
  wg_level_card_add_line (card, "origin: %g %g %g", prop->origin[0], prop->origin[1],
                          prop->origin[2]);
  wg_level_card_add_line (card, "angles: %g %g %g", prop->angles[0], prop->angles[1],
                          prop->angles[2]);
  wg_level_card_add_line (card, "%s", _ ("Its shape is in the game’s files, and is not drawn."));
  wg_map_card_set_record (card, world,
                          wg_map_make_part_address (world->bsp, WG_STATIC_PROPS_ID, &bytes), bytes);
  card->record->page = "records";
}

static void
highlight_prop (WgLevel *level, const WgModel *frame, int row, WgOverlay *overlay)
{
  WgVector position;

  if (wg_map_locate_prop (wg_map_level_get_world (level), row, &position))
    wg_overlay_add_marker (overlay, row, position, WG_HIGHLIGHT_COLOUR, MARKER_RADIUS);
}

const WgLevelList wg_map_prop_list = { "props",        N_ ("Static Props"), N_ ("Static prop"),
                                       tabulate_props, describe_prop,       highlight_prop };
