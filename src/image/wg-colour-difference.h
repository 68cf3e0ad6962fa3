/* How different two colours look. */
#pragma once

/* Returns the CIEDE2000 difference of two sRGB colours, whose channels run from 0 to 255. About 1
 * can just be seen where two flat patches touch, and about 2 in a picture. */
double wg_colour_difference (const double a[3], const double b[3]);
/* Does the same for two colours in CIELAB. */
double wg_colour_difference_lab (const double a[3], const double b[3]);
