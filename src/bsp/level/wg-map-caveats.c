#include "bsp/level/wg-map-caveats.h"

#include <glib/gi18n.h>

/* These are the families and versions whose real maps have been drawn and looked at. */
static gboolean
is_verified (const WgBsp *bsp)
{
  static const struct
  {
    const char *family;
    guint first_version;
    guint last_version;
  } verified[] = {
    { "Quake", 29, 29 },
    { "Quake (BSP2)", 0, 0 },
    { "GoldSrc", 30, 30 },
    { "Quake 2", 38, 38 },
    { "Quake 3", 46, 46 },
    { "Source", 20, 21 },
    { "Source (Xbox 360)", 20, 20 },
    { "Strata Source", 25, 25 },
    { "Titanfall 2", 37, 37 },
    { "Apex Legends", 51, 51 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (verified); i++)
    if (g_str_equal (bsp->family->name, verified[i].family) &&
        bsp->version >= verified[i].first_version && bsp->version <= verified[i].last_version)
      return TRUE;
  return FALSE;
}

static gboolean
has_turned_models (const WgMapWorld *world)
{
  for (guint i = 0; i < world->placed->len; i++)
    if (wg_map_world_get_placed (world, i)->is_turned &&
        !wg_map_world_get_placed (world, i)->is_invisible)
      return TRUE;
  return FALSE;
}

static const char *
describe_family (const WgMapWorld *world)
{
  switch (world->geometry->engine)
    {
    case WG_MAP_QUAKE3:
      return _ ("Each shader is shown as one still picture.");
    case WG_MAP_SOURCE:
      return _ ("Props are markers, and a material shows only its base texture.");
    case WG_MAP_TITANFALL:
    case WG_MAP_APEX:
      return world->materials->search != NULL
                 ? _ ("Props are markers. The encoding of the light is a guess.")
                 : _ ("The game’s textures are in .rpak files, which are not read. Props are "
                      "markers, and the encoding of the light is a guess.");
    default:
      return _ ("All light styles are on at once, and liquids stand still.");
    }
}

char *
wg_map_describe_caveats (const WgMapWorld *world)
{
  g_return_val_if_fail (world != NULL && world->materials != NULL, NULL);

  const WgBsp *bsp = world->bsp;
  GString *text = g_string_new (NULL);

  if (!is_verified (bsp))
    {
      g_autofree char *name = bsp->version != 0
                                  ? g_strdup_printf ("%s %u", bsp->family->name, bsp->version)
                                  : g_strdup (bsp->family->name);

      g_string_append_printf (text, _ ("Unverified: no real map of %s has been checked."), name);
      g_string_append_c (text, '\n');
    }
  if (world->water != NULL)
    g_string_append_printf (text, "%s\n",
                            _ ("Unverified: the water has not been seen in a real map’s world. Its "
                               "colour is made up."));
  if (has_turned_models (world))
    g_string_append_printf (text, "%s\n",
                            _ ("Unverified: the way that brush entities are turned."));
  g_string_append_printf (text, "%s %s", describe_family (world),
                          _ ("The brightness has not been compared with the game’s."));
  return g_string_free (text, FALSE);
}
