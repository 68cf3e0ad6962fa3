/* The part of `render` that draws scenes, and textures on shapes. These print why they fail. */
#pragma once

#include "cli/wg-cli.h"
#include "game/wg-picture.h"
#include "views/wg-canvas.h"

extern const GOptionEntry wg_cli_scene_options[];

/* NODE is a scene, or the object of one to look at. */
gboolean wg_cli_compose_scene (WgCli *cli, WgNode *node, WgCanvas *canvas);
/* Whether --shape was given. */
gboolean wg_cli_wants_shape (void);
gboolean wg_cli_compose_shape (WgImage *image, gboolean smooth, WgCanvas *canvas);
