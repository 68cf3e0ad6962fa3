/* Bringing an OBJ from anywhere into a scene. Nothing is written until the scene is saved. */
#pragma once

#include "scenes/wg-scene.h"

/* It owns its members. */
typedef struct
{
  WgAsset *mesh; /* to lend to the scene, under a name that is free there */
  WgJsonValue
      *json; /* of an object that shows it, with the colour and picture of its main material */
  gboolean loses_materials; /* It has more of them than the one that an object can have. */
  double scale; /* that brings it to the size of the other shapes; 1 if it is near that */
} WgImport;

/* Reads the OBJ at `path`, and so may block. `import` is zeroed if that fails. */
gboolean wg_scene_import (const WgScene *scene, const char *path, WgImport *import, GError **error);
void wg_import_clear (WgImport *import);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgImport, wg_import_clear)
