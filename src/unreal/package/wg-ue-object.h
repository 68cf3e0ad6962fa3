/* One export, read: its properties, and the data of the classes that we know. The caller owns
 * an object, which holds its package and owns everything else. */
#pragma once

#include "unreal/package/wg-ue-font.h"
#include "unreal/package/wg-ue-mesh.h"
#include "unreal/package/wg-ue-package.h"
#include "unreal/package/wg-ue-polys.h"
#include "unreal/package/wg-ue-script.h"
#include "unreal/package/wg-ue-sound.h"
#include "unreal/package/wg-ue-texture.h"

typedef struct
{
  WgUePackage *package; /* a reference */
  int reference;
  const WgUeEntry *entry;
  GArray *properties; /* those read before any failure; a class's are its own defaults */
  GError *error;

  /* Each is NULL in other classes, in an export without bytes, and if the properties failed. */
  WgUeTexture *texture;
  WgUePalette *palette;
  WgUeModel *model;
  WgUePolys *polys;
  WgUeLevel *level;
  WgUeScript *script;
  WgUeTextBuffer *text;
  WgUeMesh *mesh;
  WgUeAnimation *animation;
  WgUeFont *font;
  WgUeSound *sound;
} WgUeObject;

/* `reference` must be one of `package`'s exports. Never NULL: look at the object's error. */
WgUeObject *wg_ue_object_read (WgUePackage *package, int reference, WgField *sink);
void wg_ue_object_free (WgUeObject *object);

/* For an export that cannot be read: if it is one of many that fail because their game has its own
 * layout, the one error that stands for them all, which the package owns. Otherwise NULL. The first
 * call reads every object of the package. */
const GError *wg_ue_object_blame_layout (WgUePackage *package, int reference);
/* Whether a few of the package's textures and palettes, of each class, can all be read. */
gboolean wg_ue_package_try_pictures (WgUePackage *package);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgUeObject, wg_ue_object_free)
