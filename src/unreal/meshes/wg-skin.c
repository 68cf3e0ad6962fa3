#include "unreal/meshes/wg-skin.h"

#define EMPTY_COLOUR WG_RGB (168, 168, 168)
#define MISSING_COLOUR WG_RGB (206, 140, 196)
/* A texture's other flags mean something only on the surfaces of a level. */
#define TEXTURE_FLAGS                                                                              \
  (WG_FLAG_MASKED | WG_FLAGS_BLENDED | WG_FLAG_TWO_SIDED | WG_FLAG_NO_SMOOTH | WG_FLAG_UNLIT)

const char *
wg_skin_get_name (const WgSkin *skin)
{
  g_return_val_if_fail (skin != NULL, NULL);

  return skin->texture != NULL ? skin->texture->name : skin->name;
}

guint32
wg_skin_settle_flags (const WgSkin *skin, guint32 flags)
{
  g_return_val_if_fail (skin != NULL, 0);

  return wg_flags_settle (flags |
                          (skin->texture != NULL ? skin->texture->flags & TEXTURE_FLAGS : 0));
}

WgMaterial
wg_skin_make_material (const WgSkin *skin, guint32 flags, const WgAnimationFrame *animation)
{
  WgMaterial material = { "empty", EMPTY_COLOUR, .base.mapping = WG_PLAIN_MAPPING };

  g_return_val_if_fail (skin != NULL, material);

  const WgUnrealMaterial *shown = skin->texture != NULL && animation != NULL
                                      ? animation->frames[skin->texture->index]
                                      : skin->texture;
  GPtrArray *mips = shown == NULL            ? skin->mips
                    : shown->failure != NULL ? NULL
                    : animation != NULL      ? animation->mips->pdata[shown->index]
                                             : shown->mips;

  flags = wg_skin_settle_flags (skin, flags);
  wg_flags_apply (flags, &material);
  if (!(flags & (WG_FLAG_UNLIT | WG_FLAG_MODULATED)))
    material.flags |= WG_MATERIAL_VERTEX_LIGHT;
  if (wg_skin_get_name (skin) != NULL)
    {
      material.name = wg_skin_get_name (skin);
      material.colour = mips != NULL ? WG_RGB (255, 255, 255) : MISSING_COLOUR;
    }
  if (mips != NULL)
    {
      material.base.image = mips->pdata[0];
      material.base.mips = mips;
    }
  if (shown != NULL && shown->replaced)
    material.marks = WG_MARK_REPLACED;
  return material;
}
