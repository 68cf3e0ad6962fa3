#include "bsp/world/wg-map-placement.h"

#include "base/wg-limits.h"
#include "base/wg-text.h"

enum
{
  RENDER_NORMAL,
  RENDER_SOLID = 4,
  RENDER_ADDITIVE,
  RENDER_NONE = 10,
};

/* Returns FALSE, and gives zeros, unless the key has three numbers that could be in a map. */
static gboolean
get_vector (const WgEntities *entities, const WgEntity *entity, const char *key, WgVector *vector)
{
  float numbers[3];
  gboolean ok = wg_entity_get_numbers (entities, entity, key, numbers, 3) &&
                wg_vector_length (wg_vector (numbers)) < WG_MAX_COORDINATE;

  *vector = ok ? wg_vector (numbers) : (WgVector){ 0 };
  return ok;
}

static double
get_number (const WgEntities *entities, const WgEntity *entity, const char *key, double otherwise)
{
  float number;

  return wg_entity_get_numbers (entities, entity, key, &number, 1) && isfinite (number) ? number
                                                                                        : otherwise;
}

/* These mark out a volume, and their textures can be ordinary ones. */
static gboolean
is_volume (const char *classname)
{
  static const char *const prefixes[] = {
    "trigger_",     "func_areaportal",  "func_occluder",       "func_ladder", "func_monsterclip",
    "func_buyzone", "func_bomb_target", "func_hostage_rescue", "fog_volume"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_ascii_strncasecmp (classname, prefixes[i], strlen (prefixes[i])) == 0)
      return TRUE;
  return FALSE;
}

/* It rolls about X, then pitches about Y, and then yaws about Z. */
static void
turn (WgTransform *transform, WgVector degrees)
{
  WgVector radians = wg_vector_scale (degrees, G_PI / 180);
  WgVector forward = wg_vector_facing (radians.y, -radians.x),
           left = wg_vector_facing (radians.y + G_PI_2, 0), up = wg_vector_cross (forward, left);

  transform->axes[0] = forward;
  transform->axes[1] =
      wg_vector_add_scaled (wg_vector_scale (left, cos (radians.z)), up, sin (radians.z));
  transform->axes[2] = wg_vector_cross (forward, transform->axes[1]);
}

static void
read_render_mode (const WgEntities *entities,
                  const WgEntity *entity,
                  WgMapEngine engine,
                  WgPlacedEntity *placed)
{
  double mode = get_number (entities, entity, "rendermode", RENDER_NORMAL),
         amount = get_number (entities, entity, "renderamt", engine == WG_MAP_GOLDSRC ? 0 : 255);

  if (mode == RENDER_NORMAL)
    return;
  placed->is_invisible |= amount < 1 || (engine != WG_MAP_GOLDSRC && mode == RENDER_NONE);
  placed->is_additive = mode == RENDER_ADDITIVE;
  if (mode != RENDER_SOLID)
    placed->opacity = CLAMP (amount, 0, 255);
}

WgPlacedEntity
wg_entity_place (const WgEntities *entities, guint index, WgMapEngine engine, guint n_models)
{
  WgPlacedEntity placed = { WG_NO_RECORD, WG_IDENTITY, .opacity = 255 };

  g_return_val_if_fail (entities != NULL && index < entities->list->len, placed);

  const WgEntity *entity = wg_entities_get (entities, index);
  const WgEntityPair *pair = wg_entity_find_pair (entities, entity, "model");
  int model = pair != NULL ? wg_entity_pair_get_model (pair) : -1;
  WgVector angles;

  placed.has_origin = get_vector (entities, entity, "origin", &placed.transform.origin);
  if (model <= 0 || (guint) model >= n_models)
    return placed;
  placed.model = model;
  placed.is_invisible = is_volume (wg_entity_lookup (entities, entity, "classname") ?: "");
  /* In the older games the angles mostly give the way that a door slides. */
  placed.is_turned = engine >= WG_MAP_SOURCE && get_vector (entities, entity, "angles", &angles) &&
                     wg_vector_length (angles) > 0;
  if (placed.is_turned)
    turn (&placed.transform, angles);
  if (engine == WG_MAP_GOLDSRC || engine >= WG_MAP_SOURCE)
    read_render_mode (entities, entity, engine, &placed);
  return placed;
}

WgMapStart
wg_map_find_start (const WgEntities *entities, WgMapEngine engine)
{
  static const char *const classes[] = {
    "info_player_start",           "info_player_deathmatch",
    "info_player_teamspawn",       "info_player_counterterrorist",
    "info_player_terrorist",       "team_ctf_redplayer",
    "info_spawnpoint_human_start", "info_spawnpoint_human",
  };
  static const int eye_heights[] = {
    [WG_MAP_QUAKE] = 22,  [WG_MAP_GOLDSRC] = 28,   [WG_MAP_QUAKE2] = 22, [WG_MAP_QUAKE3] = 26,
    [WG_MAP_SOURCE] = 64, [WG_MAP_TITANFALL] = 60, [WG_MAP_APEX] = 60,
  };
  WgMapStart start = { NULL };
  const WgEntity *best = NULL;
  gsize rank = G_N_ELEMENTS (classes);
  WgVector angles;

  g_return_val_if_fail (entities != NULL && engine < G_N_ELEMENTS (eye_heights), start);

  for (guint i = 0; i < entities->list->len && rank > 0; i++)
    {
      const WgEntity *entity = wg_entities_get (entities, i);
      const char *classname = wg_entity_lookup (entities, entity, "classname") ?: "";

      for (gsize j = 0; j < rank; j++)
        if (wg_text_case_equal (classname, classes[j]))
          best = entity, rank = j;
    }
  if (best == NULL)
    return start;
  start.classname = classes[rank];
  get_vector (entities, best, "origin", &start.eye);
  start.eye.z += eye_heights[engine];
  start.yaw = get_vector (entities, best, "angles", &angles)
                  ? angles.y
                  : get_number (entities, best, "angle", 0);
  return start;
}
