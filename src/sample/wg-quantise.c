#include "sample/wg-quantise.h"

/* How much an error in red, green and blue shows. */
static const int weights[3] = { 3, 4, 2 };

/* A run of colours that will share a palette entry, and the best place to cut it in two. */
typedef struct
{
  WgColour *colours;
  gsize count;
  WgColour mean;
  double error; /* in the channel where it is greatest */
  int channel;
  int cut;
} Box;

static int
channel_of (WgColour colour, int channel)
{
  return 255 & colour >> 8 * channel;
}

static Box
measure_box (WgColour *colours, gsize count)
{
  Box box = { colours, count, WG_OPAQUE };

  for (int channel = 0; channel < 3 && count > 0; channel++)
    {
      guint64 sum = 0, squares = 0;

      for (gsize i = 0; i < count; i++)
        {
          guint64 value = channel_of (colours[i], channel);

          sum += value;
          squares += value * value;
        }
      double error = weights[channel] * (squares - (double) sum / count * sum);
      box.mean |= (sum + count / 2) / count << 8 * channel;
      if (error > box.error)
        {
          box.error = error;
          box.channel = channel;
          box.cut = sum / count;
        }
    }
  return box;
}

/* `box` keeps the lower part; the upper is returned. */
static Box
split_box (Box *box)
{
  Box whole = *box;
  gsize n_lower = 0;

  for (gsize i = 0; i < whole.count; i++)
    {
      WgColour colour = whole.colours[i];

      if (channel_of (colour, whole.channel) <= whole.cut)
        {
          whole.colours[i] = whole.colours[n_lower];
          whole.colours[n_lower++] = colour;
        }
    }
  *box = measure_box (whole.colours, n_lower);
  return measure_box (whole.colours + n_lower, whole.count - n_lower);
}

/* Greys, then twelve bands of hue from red; within each, dark to light. */
static gint64
rank (WgColour colour)
{
  int red = WG_RED (colour), green = WG_GREEN (colour), blue = WG_BLUE (colour);
  int most = MAX (red, MAX (green, blue)), chroma = most - MIN (red, MIN (green, blue));
  gint64 band = 0;

  if (chroma * 10 > most)
    {
      int hue = most == red     ? 6 * chroma + green - blue
                : most == green ? 2 * chroma + blue - red
                                : 4 * chroma + red - green;

      band = 1 + (4 * hue + chroma) / (2 * chroma) % 12;
    }
  return (band * 4096 + (3 * red + 6 * green + blue)) << 32 | colour;
}

static int
compare_ranks (const void *a, const void *b)
{
  gint64 first = rank (*(const WgColour *) a), second = rank (*(const WgColour *) b);

  return (first > second) - (first < second);
}

static int
find_nearest (const WgColour *palette, int first, WgColour colour)
{
  int best = first, least = G_MAXINT;

  for (int i = first; i < WG_PALETTE_SIZE; i++)
    {
      int red = channel_of (colour, 0) - channel_of (palette[i], 0);
      int green = channel_of (colour, 1) - channel_of (palette[i], 1);
      int blue = channel_of (colour, 2) - channel_of (palette[i], 2);
      int error = weights[0] * red * red + weights[1] * green * green + weights[2] * blue * blue;

      if (error < least)
        {
          least = error;
          best = i;
        }
    }
  return best;
}

/* Texels with less than `min_alpha` are holes; unless that is 0, index 0 is kept for them. */
static WgImage *
map_to_palette (const WgImage *rgba, const WgColour *palette, guint min_alpha)
{
  WgImage *image = wg_image_new_indexed (rgba->width, rgba->height, palette);
  gsize n_texels = wg_image_count_texels (rgba);
  struct
  {
    WgColour colour;
    guint8 index;
  } seen[4096] = { 0 };

  for (gsize i = 0; i < n_texels; i++)
    {
      WgColour colour = rgba->colours[i] | WG_OPAQUE;
      guint slot = colour * 0x9E3779B1u >> 20;

      if (seen[slot].colour != colour)
        {
          seen[slot].colour = colour;
          seen[slot].index = find_nearest (image->palette, min_alpha > 0, colour);
        }
      image->indices[i] = WG_ALPHA (rgba->colours[i]) < min_alpha ? 0 : seen[slot].index;
    }
  return image;
}

WgImage *
wg_quantise (WgImage *rgba)
{
  g_return_val_if_fail (rgba->colours != NULL, NULL);

  gsize n_texels = wg_image_count_texels (rgba), n_visible = 0;
  g_autofree WgColour *visible = g_new (WgColour, n_texels);
  for (gsize i = 0; i < n_texels; i++)
    if (WG_ALPHA (rgba->colours[i]) != 0)
      visible[n_visible++] = rgba->colours[i];

  Box boxes[WG_PALETTE_SIZE] = { measure_box (visible, n_visible) };
  int n_reserved = n_visible < n_texels, n_boxes = 1;
  while (n_reserved + n_boxes < WG_PALETTE_SIZE)
    {
      Box *worst = boxes;

      for (int i = 1; i < n_boxes; i++)
        if (boxes[i].error > worst->error)
          worst = &boxes[i];
      if (worst->error <= 0)
        break;
      boxes[n_boxes++] = split_box (worst);
    }

  WgColour palette[WG_PALETTE_SIZE];
  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    palette[i] = WG_OPAQUE;
  for (int i = 0; i < n_boxes; i++)
    palette[n_reserved + i] = boxes[i].mean;
  qsort (palette + n_reserved, n_boxes, sizeof *palette, compare_ranks);
  return map_to_palette (rgba, palette, n_reserved > 0 ? 1 : 0);
}

WgImage *
wg_quantise_to_palette (WgImage *rgba, const WgColour *palette, gboolean masked)
{
  g_return_val_if_fail (rgba->colours != NULL, NULL);

  return map_to_palette (rgba, palette, masked ? 128 : 0);
}
