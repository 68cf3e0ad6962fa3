#include "sim/wg-spark-types.h"

const char *
wg_spark_type_get_name (guint8 type)
{
  static const char *const names[] = {
    "Burn",
    "Sparkle",
    "Pulse",
    "Signal",
    "Blaze",
    "OzHasSpoken",
    "Cone",
    "BlazeRight",
    "BlazeLeft",
    "Cylinder",
    "Cylinder3D",
    "Lissajous",
    "Jugglers",
    "Emit",
    "Fountain",
    "Flocks",
    "Eels",
    "Organic",
    "WanderOrganic",
    "RandomCloud",
    "CustomCloud",
    "LocalCloud",
    "Stars",
    "LineLightning",
    "RampLightning",
    "SphereLightning",
    "Wheel",
    "Gametes",
    "Sprinkler",
    "LissajousX",
    "LissajousY",
    NULL,
    "BlazeParticle",
    "EmitParticle",
    "ConeParticle",
    "OrganicParticle",
    "RandomCloudParticle",
    "CloudParticle",
    "EelParticle",
    "WheelParticle",
    "SprinklerParticle",
    "FadingParticle",
    "FountainParticle",
    "GameteParticle",
  };

  return type < G_N_ELEMENTS (names) ? names[type] : NULL;
}
