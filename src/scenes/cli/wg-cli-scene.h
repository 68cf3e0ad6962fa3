/* The part of `render` that draws scenes, and textures on shapes. These print why they fail. */
#pragma once

#include "commands/wg-cli.h"
#include "image/wg-picture.h"
#include "render/view/wg-canvas.h"

extern const GOptionEntry wg_cli_scene_options[];

/* NODE is a scene, or the object of one to look at. */
gboolean wg_cli_compose_scene (WgCli *cli, WgNode *node, WgCanvas *canvas);
/* Whether --shape was given. */
gboolean wg_cli_wants_shape (void);
gboolean wg_cli_compose_shape (WgImage *image, gboolean smooth, WgCanvas *canvas);
