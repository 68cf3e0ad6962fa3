#include "unreal/meshes/wg-mesh-cover.h"

#include "render/cpu/wg-cpu.h"
#include "unreal/meshes/wg-mesh-view.h"

#define COVER_SIDE 256
#define COVER_MARGIN 6

static WgImage *
draw_cover (const WgTexture *texture, int mip, GError **error)
{
  g_autoptr (WgTexturedMesh) mesh =
      wg_textured_mesh_load (texture->data, NULL, NULL, g_cancellable_get_current (), error);

  if (mesh == NULL)
    return NULL;

  WgMeshViewSettings view = wg_mesh_view_make_settings (mesh);
  WgTheme theme = wg_theme_get (TRUE, 1);
  theme.margin = COVER_MARGIN;

  g_autoptr (WgCanvas) canvas = wg_canvas_new (COVER_SIDE, COVER_SIDE, &theme, &(WgZoom){ 0 });
  wg_mesh_view.compose (canvas, &view, NULL);
  return wg_cpu_draw (canvas->drawing);
}

static void
source_free (gpointer data)
{
  g_autofree WgMeshSource *source = data;

  wg_game_unref (source->game);
}

WgTexture *
wg_mesh_open_cover (const WgMeshSource *source)
{
  g_return_val_if_fail (source != NULL, NULL);

  WgTexture *texture = wg_texture_new (source->export.package->source, NULL, "RGB8");

  texture->width = texture->height = COVER_SIDE;
  texture->mips[texture->n_mips++] = (WgMip){ COVER_SIDE, COVER_SIDE };
  texture->decode = draw_cover;
  texture->data = g_memdup2 (source, sizeof *source);
  texture->free_data = source_free;
  wg_game_ref (source->game);
  return texture;
}
