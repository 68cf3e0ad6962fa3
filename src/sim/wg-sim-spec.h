/* A moving texture as its file describes it, before the engine's loading rules are applied. The
 * maker fills one in; once a timeline has it, it never changes and any thread may read it. */
#pragma once

#include "base/wg-source.h"
#include "image/wg-image.h"

#define WG_SIM_NONE (-1)
#define WG_DROP_SLOTS 256
/* What the test pattern is called as an input. A real one's name has a dot in it. */
#define WG_RAMP_NAME "ramp"

typedef enum
{
  WG_SIM_WET,
  WG_SIM_WAVE,
  WG_SIM_FIRE,
  WG_SIM_ICE,
  WG_SIM_ANIMATION,
} WgSimKind;

typedef enum
{
  WG_SIM_PRIME_COUNT,
  WG_SIM_MIN_FRAME_RATE,
  WG_SIM_MAX_FRAME_RATE,
  WG_SIM_NUM_DROPS,
  WG_SIM_WAVE_AMP,
  WG_SIM_BUMP_MAP_LIGHT,
  WG_SIM_BUMP_MAP_ANGLE,
  WG_SIM_PHONG_RANGE,
  WG_SIM_PHONG_SIZE,
  WG_SIM_FX_FREQUENCY,
  WG_SIM_FX_PHASE,
  WG_SIM_FX_SIZE,
  WG_SIM_FX_DEPTH,
  WG_SIM_NUM_SPARKS,
  WG_SIM_SPARKS_LIMIT,
  WG_SIM_RENDER_HEAT,
  WG_SIM_RISING,
  WG_SIM_PANNING_STYLE,
  WG_SIM_TIME_METHOD,
  WG_SIM_HORIZ_PAN_SPEED,
  WG_SIM_VERT_PAN_SPEED,
  WG_SIM_FREQUENCY,
  WG_SIM_AMPLITUDE,
  WG_SIM_MOVE_ICE,
  WG_SIM_MASTER_COUNT,
  WG_SIM_U_DISPLACE,
  WG_SIM_V_DISPLACE,
  WG_SIM_U_POSITION,
  WG_SIM_V_POSITION,
  WG_SIM_N_PROPERTIES,
} WgSimProperty;

typedef enum
{
  WG_SIM_USE_LOADING,  /* read once, when the texture is loaded */
  WG_SIM_USE_EDITABLE, /* may be changed at any step */
  WG_SIM_USE_BRUSH,    /* the same, but shapes only the drops that are added afterwards */
  WG_SIM_USE_MOTION,   /* changed by every step of an Ice */
} WgSimUse;

typedef struct
{
  const char *name; /* the engine's */
  guint kinds;      /* a bit for each WgSimKind that has it */
  WgSimUse use;
  double minimum;
  double maximum;
  gboolean is_real;
} WgSimPropertyInfo;

/* A drop or a spark, as its eight bytes. */
typedef struct
{
  guint8 type;
  union
  {
    guint8 depth;
    guint8 heat;
  };
  guint8 x, y, a, b, c, d;
} WgSlot;
G_STATIC_ASSERT (sizeof (WgSlot) == 8);

/* In the order in which procedural inputs step. */
typedef enum
{
  WG_SIM_GLASS,
  WG_SIM_SOURCE,
  WG_SIM_N_ROLES,
} WgSimRole;

/* A name with neither a picture nor a texture stands for an input that could not be had. */
typedef struct
{
  char *name;       /* a GRefString; NULL if there is no input */
  WgImage *picture; /* a stored texture, */
  int texture;      /* or the index of a procedural one on the timeline; else WG_SIM_NONE */
} WgSimInput;

/* One texture of an AnimNext chain. */
typedef struct
{
  char *name;
  WgImage *picture;
  int next; /* an index; anything that is not one leads back to the first frame */
} WgFilmFrame;

typedef struct
{
  WgSimKind kind;
  char *name;
  int width;
  int height;
  WgColour palette[WG_PALETTE_SIZE];
  double properties[WG_SIM_N_PROPERTIES]; /* write them with wg_sim_spec_set () */
  GArray *slots;                          /* of WgSlot */
  GArray *locations;                      /* of WgLocation, one for each slot */
  WgSimInput inputs[WG_SIM_N_ROLES];
  char *input_failures[WG_SIM_N_ROLES]; /* why an input could not be had */
  GArray *film;                         /* of WgFilmFrame */
  GPtrArray *notes; /* sentences from the maker, shown with the simulation's own */
} WgSimSpec;

/* "Wet", "Wave", "Fire", "Ice" or "Animation". */
const char *wg_sim_kind_get_name (WgSimKind kind);
gboolean wg_sim_kind_is_water (WgSimKind kind);
gboolean wg_sim_kind_has_input (WgSimKind kind, WgSimRole role);
/* "glass" or "source". */
const char *wg_sim_role_get_name (WgSimRole role);

const WgSimPropertyInfo *wg_sim_property_get_info (WgSimProperty property);
gboolean wg_sim_property_applies (WgSimProperty property, WgSimKind kind);
/* By the engine's name, in any case; WG_SIM_NONE if no step depends on such a property. */
int wg_sim_property_find (const char *name);
/* The nearest value that the property can hold. */
double wg_sim_property_fit (WgSimProperty property, double value);

/* Replaces what `input` held. `name` and `picture` may be NULL. */
void wg_sim_input_set (WgSimInput *input, const char *name, WgImage *picture, int texture);
/* Makes the test pattern for a source or a glass. Its index is x, and its palette is greys. */
WgImage *wg_sim_new_ramp (int width, int height);

/* Every property starts at zero and the palette as greys. */
WgSimSpec *wg_sim_spec_new (WgSimKind kind, const char *name, int width, int height);
WgSimSpec *wg_sim_spec_ref (WgSimSpec *spec);
void wg_sim_spec_unref (WgSimSpec *spec);
void wg_sim_spec_set (WgSimSpec *spec, WgSimProperty property, double value);
/* Slots that are skipped are zero. `location` may be NULL; the spec keeps its source alive. */
void wg_sim_spec_set_slot (WgSimSpec *spec,
                           guint index,
                           const WgSlot *slot,
                           const WgLocation *location);
void wg_sim_spec_add_frame (WgSimSpec *spec, const char *name, WgImage *picture, int next);
/* The palette that the editor gives a new water texture; a loaded one never gets it. */
void wg_sim_fill_water_palette (WgColour palette[WG_PALETTE_SIZE]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgSimSpec, wg_sim_spec_unref)
