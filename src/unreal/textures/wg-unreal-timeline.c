#include "unreal/textures/wg-unreal-timeline.h"

#include "unreal/textures/wg-pack.h"
#include "unreal/textures/wg-timeline-loader.h"

WgTimeline *
wg_unreal_timeline_new (WgGame *game,
                        const WgExport *roots,
                        guint n_roots,
                        const WgExport *source,
                        WgProblems *warnings,
                        GError **error)
{
  return wg_timeline_loader_run (game, roots, n_roots, source, wg_pack_provide_texture, warnings,
                                 error);
}
