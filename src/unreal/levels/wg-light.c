#include "unreal/levels/wg-light.h"

#include "unreal/actors/wg-actor-values.h"
#include "unreal/levels/wg-unreal-world.h"

enum
{
  EFFECT_SEARCHLIGHT = 4,
  EFFECT_STATIC_SPOT = 8,
  EFFECT_SPOT = 12,
  EFFECT_NO_INCIDENCE = 13,
  EFFECT_SHELL = 14,
  EFFECT_CYLINDER = 17
};

void
wg_light_mix_colour (int hue, int saturation, int brightness, double colour[3])
{
  double value = 6.512735 * sqrt (brightness) / 255, q = saturation / 2.5;
  double low = value * (q > 32 ? q + 2 : q) / 104, share = hue % 85 / 85.0;
  int falling = MIN (hue / 85, 2);

  colour[falling] = (1 - share) * value + share * low;
  colour[(falling + 1) % 3] = share * value + (1 - share) * low;
  colour[(falling + 2) % 3] = low;
  if (saturation >= 250)
    colour[0] = colour[1] = colour[2] = value;
}

static int
get_byte (const WgActorValues *actor, const char *name, int usual)
{
  return wg_actor_get_int (actor, name, usual) & 255;
}

/* Where the game lacks its class, it has the defaults of Light. */
WgLight
wg_light_read (WgGame *game, WgUePackage *package, int reference)
{
  g_return_val_if_fail (game != NULL && package != NULL, (WgLight){ FALSE });

  g_autoptr (WgUeObject) object = wg_actor_read (package, reference);

  if (object == NULL)
    return (WgLight){ FALSE };

  WgActorValues actor = { object, wg_class_get_for_object (game, object, NULL) };
  WgLight light = {
    .shines = get_byte (&actor, "LightType", 1) != 0,
    .dark = get_byte (&actor, "bDarkLight", FALSE),
    .effect =
        get_byte (&actor, "LightEffect", wg_actor_is_a (&actor, "Spotlight") ? EFFECT_SPOT : 0),
    .cone = get_byte (&actor, "LightCone", 128),
    .radius = 25.0 * (get_byte (&actor, "LightRadius", 64) + 1),
    .location = wg_actor_get_vector (&actor, "Location", 0, (WgVector){ 0 }),
    .facing = wg_actor_get_facing (&actor),
  };
  wg_light_mix_colour (get_byte (&actor, "LightHue", 0), get_byte (&actor, "LightSaturation", 255),
                       get_byte (&actor, "LightBrightness", 64), light.colour);
  return light;
}

double
wg_light_get_intensity (const WgLight *light, WgVector to_light, WgVector normal)
{
  double distance = wg_vector_length (to_light), r = distance / light->radius;

  switch (light->effect)
    {
    case EFFECT_SEARCHLIGHT:
      return 0;
    case EFFECT_NO_INCIDENCE:
      return MAX (0, 1 - r);
    case EFFECT_SHELL:
      return r >= 0.8 && r < 1 ? 1 - 10 * fabs (r - 0.9) : 0;
    case EFFECT_CYLINDER:
      return MAX (0, 1 - (to_light.x * to_light.x + to_light.y * to_light.y) /
                             (light->radius * light->radius));
    default:
      break;
    }
  if (!(r > 0 && r < 1))
    return 0;

  double g = sqrt (r * r + 0.0001), falloff = (1 - 3 * g * g + 2 * g * g * g) / g;
  double point = MIN (1, falloff) * fabs (wg_vector_dot (normal, to_light)) / distance;
  if (light->effect != EFFECT_SPOT && light->effect != EFFECT_STATIC_SPOT)
    return point;

  double inside = light->cone > 0 ? 1 - (1 + wg_vector_dot (to_light, light->facing) / distance) *
                                            255 / light->cone
                                  : 0;
  return inside > 0 ? point * inside * inside : 0;
}
