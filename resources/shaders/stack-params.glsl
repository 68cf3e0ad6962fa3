/* The layers of one surface seen face-on, as integers. This file compiles as C and as GLSL, and
 * the struct has the same layout in both. */

#define STACK_BASE 0
#define STACK_MACRO 1
#define STACK_LIGHT 2
#define STACK_BAND 3
#define STACK_LAYERS 6

#define STACK_OPAQUE 0
#define STACK_TRANSLUCENT 1
#define STACK_MODULATED 2

/* A repeating layer's coordinates count 2^32 to the repeat, and so wrap by themselves. The light's
 * are signed, and count 2^16 to the texel. They are those of pixel (0, 0), and the steps from it. */
struct WgStackLayer
{
  uint s;
  uint s_across;
  uint s_down;
  int width;
  uint t;
  uint t_across;
  uint t_down;
  int height;
  int strength; /* up to 255; negative if the layer is not drawn */
  int smoothed;
  int padding_0;
  int padding_1;
};

struct WgStackParams
{
  WgStackLayer layers[STACK_LAYERS];
  int blend_mode;
  int masked;
  uint backdrop_even;
  uint backdrop_odd;
};
