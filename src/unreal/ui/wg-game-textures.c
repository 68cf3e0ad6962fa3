#include "unreal/ui/wg-game-textures.h"

#include "unreal/wg-object-node.h"

typedef struct
{
  WgGame *game;
  WgUePackage *package;
} Referrer;

static GPtrArray *
list_files (gpointer data)
{
  const Referrer *referrer = data;

  return wg_game_list_package_files (referrer->game, referrer->package);
}

static gboolean
accepts (gpointer data, WgNode *texture)
{
  return WG_IS_OBJECT_NODE (texture) &&
         wg_object_node_get_game (WG_OBJECT_NODE (texture)) == ((Referrer *) data)->game;
}

static void
referrer_clear (gpointer data)
{
  wg_game_unref (((Referrer *) data)->game);
}

static void
referrer_unref (gpointer referrer)
{
  g_atomic_rc_box_release_full (referrer, referrer_clear);
}

void
wg_game_textures_offer (WgTextureChooser *chooser, WgGame *game, WgUePackage *package)
{
  g_return_if_fail (WG_IS_TEXTURE_CHOOSER (chooser) && (game == NULL || package != NULL));

  static const WgTextureScope scope = { list_files, accepts, g_atomic_rc_box_acquire,
                                        referrer_unref };
  Referrer *referrer = game != NULL ? g_atomic_rc_box_new (Referrer) : NULL;

  if (referrer != NULL)
    *referrer = (Referrer){ wg_game_ref (game), package };
  wg_texture_chooser_set_scope (chooser, &scope, referrer);
  g_clear_pointer (&referrer, referrer_unref);
}
