/* A facet is a triangle on screen, as 32-bit words. This file compiles as C and as GLSL.
 * A plane is three words: its value at the box's first pixel, and its steps across and down. Planes
 * are summed modulo 2^32 and then read as signed. */

#define FACET_LEFT 0
#define FACET_TOP 1
#define FACET_WIDTH 2
#define FACET_HEIGHT 3
#define FACET_EDGE_0 4 /* three planes; a pixel is covered where none is negative */
#define FACET_EDGE_1 7
#define FACET_EDGE_2 10
#define FACET_DEPTH 13
#define FACET_Q 16 /* 1/w, or all zeros where w is the same everywhere */
#define FACET_S 19 /* u/w and v/w, where u and v are fractions of the span from the base */
#define FACET_T 22
#define FACET_RED 25
#define FACET_GREEN 28
#define FACET_BLUE 31
#define FACET_BASE 34 /* a texel's column, and its row in the upper half */
#define FACET_BITS 35 /* log2 of the span in texels, plus TEXEL_BITS */
#define FACET_LEVEL 36 /* the mip level, with SHADE_BITS fraction bits */
#define FACET_WORDS 40

/* A sphere has the same box, and then these, in its own frame, where its radius is 1. FACET_DEPTH
 * is the depth of the plane through its outline. Fractions have UNIT_BITS. */
#define SPHERE_RAY 4     /* three planes: the pixel's direction, no longer than 1 */
#define SPHERE_MOMENT 16 /* three planes: the eye's position crossed with that */
#define SPHERE_BULGE 25  /* how much nearer than that plane the surface comes */
#define SPHERE_LIGHT 26  /* three words: towards the light, as long as it is strong */
#define SPHERE_AMBIENT 29
#define SPHERE_COLOUR 30
#define SPHERE_SPAN 31 /* two words: the texels round it and from pole to pole, with TEXEL_BITS */

/* What a pixel function does with a texture. */
#define SAMPLING_NONE 0
#define SAMPLING_ONE_LEVEL 1
#define SAMPLING_MIPS 2

#define PLANE_BITS 29 /* the fraction bits of depth, q, s and t */
#define SHADE_BITS 16 /* of a colour's level */
#define TEXEL_BITS 12 /* of a texel's coordinate, and so of a filter's weight */
#define UNIT_BITS 28
#define DEPTH_BITS 24 /* what is kept of depth: a float holds as many exactly */
