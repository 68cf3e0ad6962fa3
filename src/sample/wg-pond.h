/* The things of the sample game's Pond.u, made in code and the same every time. Each function
 * writes one into a package under construction, and returns its reference. */
#pragma once

#include "sample/wg-package-builder.h"

/* A mesh with a skin and masked fins, and the sequences Swim and Dart. It faces along X. */
int wg_pond_add_carp (WgPackageBuilder *builder, const char *name);
int wg_pond_add_drip (WgPackageBuilder *builder, const char *name);
/* It has capitals, digits and a few marks. */
int wg_pond_add_font (WgPackageBuilder *builder, const char *name);
