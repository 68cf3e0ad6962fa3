#include "archives/wg-archive-families.h"

#include "base/wg-path.h"
#include "files/formats/wg-vpk.h"

#include <glib/gi18n.h>

#define LAST_VALVE_VERSION 2

static gboolean
is_wad_name (const char *name)
{
  return wg_path_has_extension (name, "wad");
}

/* Quake's own WADs are a mapper's files, and Doom's are not read. */
static gboolean
is_goldsrc_wad (const WgFileHead *head)
{
  return wg_file_head_starts_with (head, "WAD3");
}

/* Many programs have a .pak of some other kind. */
static gboolean
is_pak_name (const char *name)
{
  return wg_path_has_extension (name, "pak") && g_ascii_strncasecmp (name, "pak", 3) == 0;
}

static gboolean
is_pak (const WgFileHead *head)
{
  return wg_file_head_starts_with (head, "PACK");
}

/* Quake 3's games number their archives, and Doom's ports do not. */
static gboolean
is_pk3_name (const char *name)
{
  return wg_path_has_extension (name, "pk3") && strpbrk (name, "0123456789") != strrchr (name, '3');
}

static gboolean
is_zip (const WgFileHead *head)
{
  return wg_file_head_starts_with (head, "PK\3\4");
}

static gboolean
is_vpk_name (const char *name)
{
  return wg_path_has_extension (name, "vpk") && !wg_vpk_has_data_name (name);
}

static gboolean
is_valve_vpk (const WgFileHead *head)
{
  return wg_file_head_get_u32 (head, 0) == WG_VPK_MAGIC &&
         wg_file_head_get_u32 (head, 4) <= LAST_VALVE_VERSION;
}

static gboolean
is_respawn_vpk (const WgFileHead *head)
{
  return wg_file_head_get_u32 (head, 0) == WG_VPK_MAGIC && !is_valve_vpk (head);
}

/* Their archives lie directly in a mod's folder, which "." stands for. */
const WgGameFamily wg_wad_family = { N_ ("GoldSrc engine"), ".", is_wad_name, is_goldsrc_wad,
                                     .has_mods = TRUE };
const WgGameFamily wg_pak_family = { N_ ("Quake or Quake 2 engine"), ".", is_pak_name, is_pak,
                                     .has_mods = TRUE };
const WgGameFamily wg_pk3_family = { N_ ("PK3 archives"), ".", is_pk3_name, is_zip,
                                     .has_mods = TRUE };
const WgGameFamily wg_vpk_family = { N_ ("Source engine"), ".", is_vpk_name, is_valve_vpk,
                                     .has_mods = TRUE };
const WgGameFamily wg_respawn_family = { N_ ("Titanfall or Apex Legends"), "vpk", is_vpk_name,
                                         is_respawn_vpk };
