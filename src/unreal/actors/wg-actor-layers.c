#include "unreal/actors/wg-actor-layers.h"

#include "base/wg-text.h"

#include <glib/gi18n.h>

#define PACKAGES_NAMED 4
#define MARKER_RADIUS 4
#define LIGHT_COLOUR WG_RGB (255, 236, 150)
#define HIDDEN_COLOUR WG_RGB (170, 190, 215)
#define OTHER_MISSING_COLOUR WG_RGB (235, 235, 235)

static const struct
{
  const char *name, *title;
} kinds[] = {
  [WG_ACTOR_MESH] = { "meshes", N_ ("Meshes") },
  [WG_ACTOR_SPRITE] = { "sprites", N_ ("Sprites") },
  [WG_ACTOR_MOVER] = { "movers", N_ ("Movers") },
};

void
wg_actor_probe (const WgActor *actor, GStrvBuilder *line)
{
  g_return_if_fail (actor != NULL && line != NULL);

  g_autofree char *class = wg_actor_dup_class_name (actor);

  wg_probe_add (line, _ ("Name"), "%s", actor->values.object->entry->name);
  wg_probe_add (line, _ ("Class"), "%s", class);
  if (actor->lack != NULL)
    wg_probe_add (line, _ ("Needs the package"), "%s", actor->lack);
}

static void
add_switch (WgLevel *level, const char *name, const char *title)
{
  WgLevelLayer *layer = wg_level_layer_new (name, title, wg_overlay_new_empty (FALSE));

  layer->is_scenery = TRUE;
  wg_level_add_layer (level, layer);
}

/* Nearly all of the engine's own classes are lights, path nodes and the like. */
static gboolean
is_missed (const WgActor *actor)
{
  return actor->failure != NULL &&
         !(actor->kind == WG_ACTOR_UNKNOWN && wg_text_case_equal (actor->lack ?: "", "Engine"));
}

/* The brushes that the level was carved with, and the editor's cameras, are no part of it. */
static WgLevelLayer *
mark_hidden (const GArray *actors)
{
  WgLevelLayer *layer =
      wg_level_layer_new ("hidden", _ ("Hidden Actors"), wg_overlay_new_empty (FALSE));

  for (guint i = 0; i < actors->len; i++)
    {
      const WgActor *actor = &g_array_index (actors, WgActor, i);

      if (actor->kind <= WG_ACTOR_UNKNOWN && !is_missed (actor) &&
          !wg_actor_is_a (&actor->values, "Brush") && !wg_actor_is_a (&actor->values, "Camera") &&
          !wg_actor_is_a (&actor->values, "LevelInfo"))
        wg_overlay_add_marker (
            layer->overlay, (int) i, actor->place.origin,
            wg_actor_is_a (&actor->values, "Light") ? LIGHT_COLOUR : HIDDEN_COLOUR, MARKER_RADIUS);
    }
  wg_level_layer_add_key (layer, g_strdup (_ ("Light")), LIGHT_COLOUR);
  wg_level_layer_add_key (layer, g_strdup (_ ("Other hidden actor")), HIDDEN_COLOUR);
  layer->is_off_at_first = TRUE;
  return layer;
}

static WgLevelLayer *
mark_missing (const GArray *actors)
{
  static const WgColour colours[PACKAGES_NAMED + 1] = {
    WG_RGB (240, 96, 176), WG_RGB (255, 150, 50), WG_RGB (80, 210, 170), WG_RGB (160, 140, 255),
    OTHER_MISSING_COLOUR
  };
  WgLevelLayer *layer =
      wg_level_layer_new ("missing", _ ("Missing Actors"), wg_overlay_new_empty (FALSE));
  g_autoptr (GPtrArray) packages = g_ptr_array_new ();
  guint counts[PACKAGES_NAMED + 1] = { 0 };

  for (guint i = 0; i < actors->len; i++)
    {
      const WgActor *actor = &g_array_index (actors, WgActor, i);
      guint key = packages->len;

      if (!is_missed (actor))
        continue;
      if (actor->lack == NULL)
        key = PACKAGES_NAMED;
      else if (!g_ptr_array_find_with_equal_func (packages, actor->lack, wg_text_case_equal,
                                                  &key) &&
               (key = packages->len) < PACKAGES_NAMED)
        g_ptr_array_add (packages, actor->lack);
      counts[key]++;
      wg_overlay_add_marker (layer->overlay, (int) i, actor->place.origin, colours[key],
                             MARKER_RADIUS + 1);
    }
  for (guint i = 0; i < packages->len; i++)
    wg_level_layer_add_key (
        layer,
        g_strdup_printf (ngettext ("%u actor needs %s", "%u actors need %s", counts[i]), counts[i],
                         (const char *) packages->pdata[i]),
        colours[i]);
  if (counts[PACKAGES_NAMED] > 0)
    wg_level_layer_add_key (
        layer,
        g_strdup_printf (ngettext ("%u other actor cannot be drawn",
                                   "%u other actors cannot be drawn", counts[PACKAGES_NAMED]),
                         counts[PACKAGES_NAMED]),
        OTHER_MISSING_COLOUR);
  return layer;
}

void
wg_actor_layers_add (WgLevel *level, const WgActors *actors, int list)
{
  g_return_if_fail (WG_IS_LEVEL (level) && actors != NULL);

  WgLevelLayer *markers[] = { mark_hidden (actors->actors), mark_missing (actors->actors) };

  for (gsize i = 0; i < G_N_ELEMENTS (markers); i++)
    {
      markers[i]->list = list;
      if (markers[i]->overlay->markers->len > 0)
        wg_level_add_layer (level, markers[i]);
      else
        wg_level_layer_free (markers[i]);
    }
  add_switch (level, kinds[WG_ACTOR_SPRITE].name, _ (kinds[WG_ACTOR_SPRITE].title));
  add_switch (level, kinds[WG_ACTOR_MESH].name, _ (kinds[WG_ACTOR_MESH].title));
  add_switch (level, kinds[WG_ACTOR_MOVER].name, _ (kinds[WG_ACTOR_MOVER].title));
  add_switch (level, "sky", _ ("Sky"));
}

guint
wg_actor_layers_read (WgLevel *level, guint layers, gboolean *shows_sky)
{
  g_return_val_if_fail (WG_IS_LEVEL (level) && shows_sky != NULL, 0);

  const WgLevelLayer *layer;
  guint shown = 0;

  *shows_sky = FALSE;
  for (guint i = 0; (layer = wg_level_get_layer (level, i)) != NULL; i++)
    {
      if (!(layers >> i & 1))
        continue;
      *shows_sky |= g_str_equal (layer->name, "sky");
      for (guint kind = WG_ACTOR_MESH; kind <= WG_ACTOR_MOVER; kind++)
        shown |= (guint) g_str_equal (layer->name, kinds[kind].name) << kind;
    }
  return shown;
}
