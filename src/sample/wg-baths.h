/* The sample game's level: a lit hall with a pool. Its plan also serves, in plain test patterns, as
 * a map that needs no other file. */
#pragma once

#include "image/wg-image.h"
#include "sample/wg-package-builder.h"

/* Some of its surfaces. */
enum
{
  WG_BATHS_FLOOR,
  WG_BATHS_FAR_WALL,
  WG_BATHS_WATER,
  WG_BATHS_PORTAL,
  WG_BATHS_RUNE,
  WG_BATHS_BANNER,
  WG_BATHS_STAIN,
  WG_BATHS_CEILING
};

/* What it takes to give the hall two carp, two ferns, a door and a skylight. All are references. */
typedef struct
{
  int carp_class, decoration_class, mover_class, sky_class;
  int carp_mesh; /* 0 if the class has it */
  int fern, door, clouds;
} WgBathsFurniture;

typedef struct
{
  int floor, wall, tiles, basin, ceiling, pillar, water, banner, rune, stain, fire;
  const WgBathsFurniture *furniture; /* may be NULL */
} WgBathsTextures;

typedef struct
{
  int macro, detail, next;
  float draw_scale; /* 0 leaves it out */
  const char *flag; /* a bool to set, or NULL */
} WgAttachments;

/* `image` is indexed. An animation runs at two frames a second. Returns the reference. */
int wg_package_builder_add_material (WgPackageBuilder *builder,
                                     const char *path,
                                     WgImage *image,
                                     const WgAttachments *attachments);
void wg_baths_add (WgPackageBuilder *builder, const WgBathsTextures *textures);
GBytes *wg_baths_build_in_patterns (guint version);
/* The same with its furniture, whose classes and mesh it holds itself. */
GBytes *wg_baths_build_furnished (guint version);
