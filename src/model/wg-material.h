/* How triangles look. A material is a plain description that borrows what it names, until a model
 * takes a copy of it. */
#pragma once

#include "image/wg-image.h"

/* From a vertex's coordinates to repeats of an image: s = u scale + offset, and the same for t. */
typedef struct
{
  double scale[2];
  double offset[2];
} WgMapping;

#define WG_PLAIN_MAPPING ((WgMapping){ { 1, 1 } })

static inline double
wg_mapping_apply (const WgMapping *mapping, int axis, double coordinate)
{
  return coordinate * mapping->scale[axis] + mapping->offset[axis];
}

/* F is what the frame buffer holds already. */
typedef enum
{
  WG_BLEND_REPLACE,
  WG_BLEND_TRANSLUCENT, /* source + F (1 - source) */
  WG_BLEND_MODULATE,    /* 2 source F */
  WG_BLEND_ALPHA,       /* source alpha + F (1 - alpha) */
  WG_BLEND_ADD,         /* source + F */
} WgBlend;

typedef enum
{
  WG_MATERIAL_MASKED = 1 << 0, /* texels that are less than half opaque are not drawn */
  WG_MATERIAL_TWO_SIDED = 1 << 1,
  WG_MATERIAL_NEAREST = 1 << 2,        /* the base layer is not smoothed */
  WG_MATERIAL_CORNER_TEXELS = 1 << 3,  /* a texel is unmixed at its corner, not at its centre */
  WG_MATERIAL_VERTEX_COLOURS = 1 << 4, /* they take the place of the material's colour */
  WG_MATERIAL_INVISIBLE = 1 << 5,      /* it is neither drawn, picked nor exported */
  WG_MATERIAL_SKY = 1 << 6,            /* it hides what is behind it, and shows the sky */
  WG_MATERIAL_VERTEX_LIGHT = 1 << 7,   /* vertex colours are its light, with 128 for full light */
  WG_MATERIAL_LEGIBLE = 1 << 8,        /* its base layer has writing, and is never seen mirrored */
  WG_MATERIAL_IN_SKY = 1 << 9,         /* it is also seen from the viewpoint of its model's sky */
} WgMaterialFlags;

typedef struct
{
  WgImage *image;     /* RGBA */
  GPtrArray *mips;    /* for worlds: `image` and each level below it; may be NULL */
  WgImage *mip_stack; /* for facets: those levels, from wg_mip_stack_new (); may be NULL */
  WgMapping mapping;
  /* Unless this is 0, the layer is a detail texture, which fades out on the way to this depth. */
  float fade_depth;
} WgTextureLayer;

typedef struct
{
  const char *name; /* may be NULL */
  WgColour colour;  /* multiplies the base layer, or shows alone if that has no image */
  float whiteness;  /* from 0 to 1: how far the base layer's texels are faded towards white */
  WgBlend blend;
  WgMaterialFlags flags;
  WgTextureLayer base;
  /* How far the base layer has moved, in repeats, as seen from the front and from behind. */
  float scroll[2][2];
  /* Further layers, each of which modulates the frame buffer. Macro textures, which do not fade,
   * are drawn before the light, and detail textures after it. */
  const WgTextureLayer *layers;
  guint n_layers;
  guint marks; /* a bit for each trait by which a view can single it out */
} WgMaterial;

/* Returns a copy that owns what it names, and must be cleared. */
WgMaterial wg_material_copy (const WgMaterial *material);
void wg_material_clear (WgMaterial *copy);
/* Returns whether it belongs in an exported model. A sky that has no picture is only a flat colour,
 * which would wall the model in. */
gboolean wg_material_is_exported (const WgMaterial *material);
