#include "unreal/textures/wg-unreal-texture.h"

#include "unreal/textures/wg-still.h"

WgTexture *
wg_unreal_texture_open (WgGame *game, const WgExport *export, WgProblems *warnings, GError **error)
{
  g_return_val_if_fail (game != NULL && export != NULL, NULL);

  g_autoptr (WgUeObject) object = wg_ue_object_read (export->package, export->reference, NULL);

  return object->error == NULL && object->texture != NULL &&
                 wg_ue_entry_is_procedural (object->entry)
             ? wg_still_open (game, object, warnings, error)
             : wg_stored_texture_open (game, object, warnings, error);
}
