#include "sim/wg-sim-spec.h"

#include <float.h>
#include <math.h>

#define WAVE (1 << WG_SIM_WAVE)
#define WATER (1 << WG_SIM_WET | WAVE)
#define FIRE (1 << WG_SIM_FIRE)
#define ICE (1 << WG_SIM_ICE)
#define ALL (WATER | FIRE | ICE | 1 << WG_SIM_ANIMATION)

#define BYTE 0, 255
#define FLAG 0, 1
#define INTEGER G_MININT32, G_MAXINT32
#define REAL -FLT_MAX, FLT_MAX, TRUE

static const WgSimPropertyInfo property_infos[WG_SIM_N_PROPERTIES] = {
  [WG_SIM_PRIME_COUNT] = { "PrimeCount", ALL, WG_SIM_USE_LOADING, BYTE },
  [WG_SIM_MIN_FRAME_RATE] = { "MinFrameRate", ALL, WG_SIM_USE_LOADING, REAL },
  [WG_SIM_MAX_FRAME_RATE] = { "MaxFrameRate", ALL, WG_SIM_USE_LOADING, REAL },
  [WG_SIM_NUM_DROPS] = { "NumDrops", WATER, WG_SIM_USE_LOADING, INTEGER },
  [WG_SIM_WAVE_AMP] = { "WaveAmp", WATER, WG_SIM_USE_EDITABLE, BYTE },
  [WG_SIM_BUMP_MAP_LIGHT] = { "BumpMapLight", WAVE, WG_SIM_USE_EDITABLE, BYTE },
  [WG_SIM_BUMP_MAP_ANGLE] = { "BumpMapAngle", WAVE, WG_SIM_USE_EDITABLE, BYTE },
  [WG_SIM_PHONG_RANGE] = { "PhongRange", WAVE, WG_SIM_USE_EDITABLE, BYTE },
  [WG_SIM_PHONG_SIZE] = { "PhongSize", WAVE, WG_SIM_USE_EDITABLE, BYTE },
  [WG_SIM_FX_FREQUENCY] = { "FX_Frequency", WATER, WG_SIM_USE_BRUSH, BYTE },
  [WG_SIM_FX_PHASE] = { "FX_Phase", WATER, WG_SIM_USE_BRUSH, BYTE },
  [WG_SIM_FX_SIZE] = { "FX_Size", WATER, WG_SIM_USE_BRUSH, BYTE },
  [WG_SIM_FX_DEPTH] = { "FX_Depth", WATER, WG_SIM_USE_BRUSH, BYTE },
  [WG_SIM_NUM_SPARKS] = { "NumSparks", FIRE, WG_SIM_USE_LOADING, INTEGER },
  [WG_SIM_SPARKS_LIMIT] = { "SparksLimit", FIRE, WG_SIM_USE_LOADING, INTEGER },
  [WG_SIM_RENDER_HEAT] = { "RenderHeat", FIRE, WG_SIM_USE_EDITABLE, BYTE },
  [WG_SIM_RISING] = { "bRising", FIRE, WG_SIM_USE_EDITABLE, FLAG },
  [WG_SIM_PANNING_STYLE] = { "PanningStyle", ICE, WG_SIM_USE_EDITABLE, BYTE },
  [WG_SIM_TIME_METHOD] = { "TimeMethod", ICE, WG_SIM_USE_LOADING, BYTE },
  [WG_SIM_HORIZ_PAN_SPEED] = { "HorizPanSpeed", ICE, WG_SIM_USE_EDITABLE, BYTE },
  [WG_SIM_VERT_PAN_SPEED] = { "VertPanSpeed", ICE, WG_SIM_USE_EDITABLE, BYTE },
  [WG_SIM_FREQUENCY] = { "Frequency", ICE, WG_SIM_USE_EDITABLE, BYTE },
  [WG_SIM_AMPLITUDE] = { "Amplitude", ICE, WG_SIM_USE_EDITABLE, BYTE },
  [WG_SIM_MOVE_ICE] = { "MoveIce", ICE, WG_SIM_USE_EDITABLE, FLAG },
  [WG_SIM_MASTER_COUNT] = { "MasterCount", ICE, WG_SIM_USE_MOTION, REAL },
  [WG_SIM_U_DISPLACE] = { "UDisplace", ICE, WG_SIM_USE_MOTION, REAL },
  [WG_SIM_V_DISPLACE] = { "VDisplace", ICE, WG_SIM_USE_MOTION, REAL },
  [WG_SIM_U_POSITION] = { "UPosition", ICE, WG_SIM_USE_MOTION, REAL },
  [WG_SIM_V_POSITION] = { "VPosition", ICE, WG_SIM_USE_MOTION, REAL },
};

const char *
wg_sim_kind_get_name (WgSimKind kind)
{
  static const char *const names[] = { "Wet", "Wave", "Fire", "Ice", "Animation" };

  return names[kind];
}

gboolean
wg_sim_kind_is_water (WgSimKind kind)
{
  return kind == WG_SIM_WET || kind == WG_SIM_WAVE;
}

gboolean
wg_sim_kind_has_input (WgSimKind kind, WgSimRole role)
{
  return kind == WG_SIM_ICE || (kind == WG_SIM_WET && role == WG_SIM_SOURCE);
}

const char *
wg_sim_role_get_name (WgSimRole role)
{
  return role == WG_SIM_GLASS ? "glass" : "source";
}

const WgSimPropertyInfo *
wg_sim_property_get_info (WgSimProperty property)
{
  return &property_infos[property];
}

gboolean
wg_sim_property_applies (WgSimProperty property, WgSimKind kind)
{
  return property_infos[property].kinds >> kind & 1;
}

int
wg_sim_property_find (const char *name)
{
  for (int i = 0; i < WG_SIM_N_PROPERTIES; i++)
    if (g_ascii_strcasecmp (name, property_infos[i].name) == 0)
      return i;
  return WG_SIM_NONE;
}

double
wg_sim_property_fit (WgSimProperty property, double value)
{
  const WgSimPropertyInfo *info = &property_infos[property];

  value = isnan (value) ? 0 : CLAMP (value, info->minimum, info->maximum);
  return info->is_real ? (float) value : trunc (value);
}

void
wg_sim_input_set (WgSimInput *input, const char *name, WgImage *picture, int texture)
{
  g_return_if_fail (input != NULL);

  WgSimInput old = *input;

  input->name = name != NULL ? g_ref_string_new (name) : NULL;
  input->picture = picture != NULL ? wg_image_ref (picture) : NULL;
  input->texture = texture;
  g_clear_pointer (&old.name, g_ref_string_release);
  g_clear_pointer (&old.picture, wg_image_unref);
}

WgImage *
wg_sim_new_ramp (int width, int height)
{
  WgImage *ramp = wg_image_new_indexed (width, height, NULL);

  for (int i = 0; i < width * height; i++)
    ramp->indices[i] = i % width;
  return ramp;
}

static void
location_clear (gpointer data)
{
  WgLocation *location = data;

  g_clear_pointer (&location->source, wg_source_unref);
}

static void
film_frame_clear (gpointer data)
{
  WgFilmFrame *frame = data;

  g_free (frame->name);
  wg_image_unref (frame->picture);
}

WgSimSpec *
wg_sim_spec_new (WgSimKind kind, const char *name, int width, int height)
{
  WgSimSpec *spec = g_atomic_rc_box_new0 (WgSimSpec);

  spec->kind = kind;
  spec->name = g_strdup (name);
  spec->width = width;
  spec->height = height;
  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    spec->palette[i] = WG_RGB (i, i, i);
  spec->slots = g_array_new (FALSE, TRUE, sizeof (WgSlot));
  spec->locations = g_array_new (FALSE, TRUE, sizeof (WgLocation));
  g_array_set_clear_func (spec->locations, location_clear);
  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    spec->inputs[role].texture = WG_SIM_NONE;
  spec->film = g_array_new (FALSE, TRUE, sizeof (WgFilmFrame));
  g_array_set_clear_func (spec->film, film_frame_clear);
  spec->notes = g_ptr_array_new_with_free_func (g_free);
  return spec;
}

WgSimSpec *
wg_sim_spec_ref (WgSimSpec *spec)
{
  g_return_val_if_fail (spec != NULL, NULL);

  return g_atomic_rc_box_acquire (spec);
}

static void
spec_clear (gpointer data)
{
  WgSimSpec *spec = data;

  g_free (spec->name);
  g_array_unref (spec->slots);
  g_array_unref (spec->locations);
  g_array_unref (spec->film);
  g_ptr_array_unref (spec->notes);
  for (int role = 0; role < WG_SIM_N_ROLES; role++)
    {
      wg_sim_input_set (&spec->inputs[role], NULL, NULL, WG_SIM_NONE);
      g_free (spec->input_failures[role]);
    }
}

void
wg_sim_spec_unref (WgSimSpec *spec)
{
  g_return_if_fail (spec != NULL);

  g_atomic_rc_box_release_full (spec, spec_clear);
}

void
wg_sim_spec_set (WgSimSpec *spec, WgSimProperty property, double value)
{
  g_return_if_fail (spec != NULL);

  spec->properties[property] = wg_sim_property_fit (property, value);
}

void
wg_sim_spec_set_slot (WgSimSpec *spec, guint index, const WgSlot *slot, const WgLocation *location)
{
  g_return_if_fail (spec != NULL);

  if (index >= spec->slots->len)
    {
      g_array_set_size (spec->slots, index + 1);
      g_array_set_size (spec->locations, index + 1);
    }
  g_array_index (spec->slots, WgSlot, index) = *slot;

  WgLocation *kept = &g_array_index (spec->locations, WgLocation, index);
  location_clear (kept);
  if (location != NULL)
    *kept = (WgLocation){ wg_source_ref (location->source), location->offset, location->size };
}

void
wg_sim_spec_add_frame (WgSimSpec *spec, const char *name, WgImage *picture, int next)
{
  g_return_if_fail (spec != NULL);

  WgFilmFrame frame = { g_strdup (name), wg_image_ref (picture), next };

  g_array_append_val (spec->film, frame);
}

void
wg_sim_fill_water_palette (WgColour palette[WG_PALETTE_SIZE])
{
  static const int knots[5][3] = {
    { 0, 0, 0 }, { 59, 67, 100 }, { 114, 127, 197 }, { 178, 187, 230 }, { 256, 256, 256 },
  };

  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    {
      const int *from = knots[i / 64], *to = knots[i / 64 + 1];

      palette[i] = WG_OPAQUE;
      for (int c = 0; c < 3; c++)
        palette[i] |= (from[c] + ((to[c] - from[c]) * (i % 64) >> 6)) << 8 * c;
    }
}
