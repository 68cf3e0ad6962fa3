#include "unreal/levels/wg-unreal-level-load.h"

#include "unreal/actors/wg-actor-list.h"
#include "unreal/levels/wg-level-lists.h"

WgLevel *
wg_unreal_level_load (WgGame *game,
                      WgUePackage *package,
                      WgProblems *problems,
                      GCancellable *cancellable,
                      GError **error)
{
  g_return_val_if_fail (game != NULL && package != NULL, NULL);

  g_autoptr (WgUnrealWorld) world = wg_unreal_world_load (game, package, problems, error);
  WgLevel *level = world != NULL ? wg_unreal_level_new (world, problems, cancellable, error) : NULL;

  if (level == NULL)
    return NULL;
  wg_level_add_list (level, &wg_unreal_surface_list);
  wg_level_add_list (level, &wg_actor_list);
  wg_level_add_list (level, &wg_unreal_missing_texture_list);
  return level;
}

static WgLevel *
load_source (const WgLevelSource *source,
             WgProblems *problems,
             GCancellable *cancellable,
             GError **error)
{
  const WgUnrealLevelSource *self = (const WgUnrealLevelSource *) source;

  return wg_unreal_level_load (self->game, self->package, problems, cancellable, error);
}

void
wg_inspection_set_unreal_level (WgInspection *inspection, WgGame *game, WgUePackage *package)
{
  g_return_if_fail (inspection != NULL && game != NULL && package != NULL);

  WgUnrealLevelSource source = { { load_source }, game, package };

  wg_inspection_set_level (inspection, g_memdup2 (&source, sizeof source));
}

const WgUnrealLevelSource *
wg_inspection_get_unreal_level (const WgInspection *inspection)
{
  g_return_val_if_fail (inspection != NULL, NULL);

  const WgLevelSource *source = wg_inspection_get_level (inspection);

  return source != NULL && source->load == load_source ? (const WgUnrealLevelSource *) source
                                                       : NULL;
}
