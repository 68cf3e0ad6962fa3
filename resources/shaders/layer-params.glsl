/* What the pixel function of an image layer is told. This file compiles as C and as GLSL, and is
 * all 32-bit scalars so that the C struct is also its std140 layout. */
struct WgLayerParams
{
  /* The first pixel's centre is at texel base + first, and each pixel moves on by step. The last
   * two have `shift` fraction bits, and first is at least one texel, so that nothing is negative. */
  int left;
  int top;
  int base_x;
  int base_y;
  int first_x;
  int first_y;
  int step_x;
  int step_y;
  int shift;

  int width;
  int height;
  int wrap;

  int use_alpha;
  int mask_index;
  int channel;
  int lit_index;
  uint lit_colour;
  int grid;

  int checker_shift;
  uint backdrop_even;
  uint backdrop_odd;

  int padding_0;
  int padding_1;
  int padding_2;
};
