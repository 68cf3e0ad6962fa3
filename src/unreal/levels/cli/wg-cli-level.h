/* What `surfaces`, `render` and `export` share about Unreal levels. These print why they fail. */
#pragma once

#include "commands/wg-cli.h"
#include "unreal/levels/wg-surface-view.h"

/* For `render`. */
extern const GOptionEntry wg_cli_level_options[];

gboolean wg_cli_names_level (WgNode *node);
/* The level of NODE, or its one surface that --surface names. */
gboolean wg_cli_compose_level (WgCli *cli, WgNode *node, WgCanvas *canvas);
/* The texture of NODE on a flat panel. */
gboolean wg_cli_compose_panel (WgCli *cli, WgNode *node, WgCanvas *canvas);
gboolean wg_cli_export_level (WgCli *cli, WgNode *node, WgOutputFolder *folder, const char *output);
