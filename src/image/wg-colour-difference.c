#include "image/wg-colour-difference.h"

#include <glib.h>
#include <math.h>

#define DEGREE (G_PI / 180)

static void
convert_to_lab (const double rgb[3], double lab[3])
{
  /* Each row is divided by the white of D65 already. */
  static const double to_xyz[3][3] = { { 0.43395, 0.37621, 0.18984 },
                                       { 0.21267, 0.71515, 0.07218 },
                                       { 0.01776, 0.10948, 0.87276 } };
  double linear[3], f[3];

  for (int i = 0; i < 3; i++)
    linear[i] =
        rgb[i] / 255 <= 0.04045 ? rgb[i] / 255 / 12.92 : pow ((rgb[i] / 255 + 0.055) / 1.055, 2.4);
  for (int i = 0; i < 3; i++)
    {
      double value = to_xyz[i][0] * linear[0] + to_xyz[i][1] * linear[1] + to_xyz[i][2] * linear[2];

      f[i] = value > 216.0 / 24389 ? cbrt (value) : (24389.0 / 27 * value + 16) / 116;
    }
  lab[0] = 116 * f[1] - 16;
  lab[1] = 500 * (f[0] - f[1]);
  lab[2] = 200 * (f[1] - f[2]);
}

/* This rises from 0 for a grey to 1 for a vivid colour. */
static double
weigh_chroma (double chroma)
{
  return sqrt (pow (chroma, 7) / (pow (chroma, 7) + pow (25, 7)));
}

double
wg_colour_difference_lab (const double a[3], const double b[3])
{
  g_return_val_if_fail (a != NULL && b != NULL, 0);

  double stretch = 1.5 - weigh_chroma ((hypot (a[1], a[2]) + hypot (b[1], b[2])) / 2) / 2;
  double chroma_a = hypot (stretch * a[1], a[2]), chroma_b = hypot (stretch * b[1], b[2]);
  double hue_a = atan2 (a[2], stretch * a[1]);
  double turn = remainder (atan2 (b[2], stretch * b[1]) - hue_a, 2 * G_PI);
  double hue = fmod (hue_a + turn / 2 + 4 * G_PI, 2 * G_PI), chroma = (chroma_a + chroma_b) / 2;
  double from_grey = pow ((a[0] + b[0]) / 2 - 50, 2);
  double hue_weight = 1 - 0.17 * cos (hue - 30 * DEGREE) + 0.24 * cos (2 * hue) +
                      0.32 * cos (3 * hue + 6 * DEGREE) - 0.2 * cos (4 * hue - 63 * DEGREE);
  double rotation =
      -2 * weigh_chroma (chroma) * sin (60 * DEGREE * exp (-pow ((hue / DEGREE - 275) / 25, 2)));

  double in_lightness = (b[0] - a[0]) / (1 + 0.015 * from_grey / sqrt (20 + from_grey));
  double in_chroma = (chroma_b - chroma_a) / (1 + 0.045 * chroma);
  double in_hue =
      2 * sqrt (chroma_a * chroma_b) * sin (turn / 2) / (1 + 0.015 * chroma * hue_weight);
  return sqrt (in_lightness * in_lightness + in_chroma * in_chroma + in_hue * in_hue +
               rotation * in_chroma * in_hue);
}

double
wg_colour_difference (const double a[3], const double b[3])
{
  g_return_val_if_fail (a != NULL && b != NULL, 0);

  double lab_a[3], lab_b[3];

  convert_to_lab (a, lab_a);
  convert_to_lab (b, lab_b);
  return wg_colour_difference_lab (lab_a, lab_b);
}
