#include "scenes/view/wg-scene-grid.h"

#include <math.h>

/* In radii of the box. */
#define REACH 1.5
/* It is enough to show the lines on a platform, and too little to show them through an object. */
#define LIFT 2e-4

double
wg_scene_grid_get_step (const WgBox *box)
{
  g_return_val_if_fail (box != NULL, 1);

  return pow (10, floor (log10 (wg_box_get_radius (box) / 1.5)));
}

void
wg_scene_grid_add (WgFacets *facets, const WgTheme *theme, const WgBox *box)
{
  g_return_if_fail (facets != NULL && theme != NULL && box != NULL);

  static const WgColour axes[] = { WG_RGB (205, 75, 75), WG_RGB (65, 115, 215) };
  double step = wg_scene_grid_get_step (box);
  WgVector centre = wg_box_get_centre (box);
  const double middle[] = { round (centre.x / step), round (centre.z / step) };
  int count = (int) ceil (CLAMP (REACH * wg_box_get_radius (box) / step, 5, 25));

  for (int along = 0; along < 2; along++)
    for (int i = -count; i <= count; i++)
      {
        double across = middle[!along] + i;
        float ends[2][3] = { { 0 } };

        for (int end = 0; end < 2; end++)
          {
            ends[end][along ? 2 : 0] = (float) (step * (middle[along] + (end ? count : -count)));
            ends[end][along ? 0 : 2] = (float) (step * across);
          }
        wg_facets_add_line (facets, ends[0], ends[1],
                            across == 0 ? axes[along] : WG_RGB (135, 135, 140), theme->scale, LIFT);
      }
}
