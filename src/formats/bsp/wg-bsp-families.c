#include "formats/bsp/wg-bsp-families.h"

#include "formats/bsp/wg-lumps.h"

static const WgBspFamily families[] = {
  { "Quake", "\x1D", WG_BSP_STYLE_QUAKE, FALSE, 29, 29, 15, wg_quake_lumps },
  { "Quake (BSP2)", "BSP2", WG_BSP_STYLE_QUAKE, FALSE, 0, 0, 15, wg_bsp2_lumps },
  { "GoldSrc", "\x1E", WG_BSP_STYLE_QUAKE, FALSE, 30, 30, 15, wg_quake_lumps },
  { "Quake 2", "IBSP", WG_BSP_STYLE_ID, FALSE, 38, 38, 19, wg_quake2_lumps },
  { "Quake 3", "IBSP", WG_BSP_STYLE_ID, FALSE, 46, 47, 17, wg_quake3_lumps },
  { "Source", "VBSP", WG_BSP_STYLE_SOURCE, FALSE, 19, 21, 64, wg_source_lumps },
  { "Strata Source", "VBSP", WG_BSP_STYLE_SOURCE, FALSE, 25, 25, 64, wg_source_lumps },
  { "Source (Xbox 360)", "PSBV", WG_BSP_STYLE_SOURCE, TRUE, 20, 20, 64, wg_source_lumps },
  { "Titanfall", "rBSP", WG_BSP_STYLE_RESPAWN, FALSE, 29, 29, 128, wg_titanfall_lumps },
  { "Titanfall (Xbox 360)", "PSBr", WG_BSP_STYLE_RESPAWN, TRUE, 29, 29, 128, wg_titanfall_lumps },
  { "Titanfall 2", "rBSP", WG_BSP_STYLE_RESPAWN, FALSE, 37, 37, 128, wg_titanfall_lumps },
  { "Apex Legends", "rBSP", WG_BSP_STYLE_RESPAWN, FALSE, 47, 52, 128, wg_apex_lumps },
};

static guint
measure_distance (const WgBspFamily *family, guint version)
{
  if (version < family->first_version)
    return family->first_version - version;
  return version - MIN (version, family->last_version);
}

const WgBspFamily *
wg_bsp_family_find (const guint8 *magic, guint version)
{
  const WgBspFamily *best = NULL;

  for (const WgBspFamily *family = families; family < families + G_N_ELEMENTS (families); family++)
    if (memcmp (family->magic, magic, 4) == 0 &&
        (best == NULL || measure_distance (family, version) < measure_distance (best, version)))
      best = family;
  return best;
}

const WgLumpType *
wg_bsp_family_find_lump (const WgBspFamily *family, guint version, int index)
{
  for (const WgLumpType *type = family->lumps; type->name != NULL; type++)
    if (type->index == index && version >= type->first_version &&
        (type->last_version == 0 || version <= type->last_version))
      return type;
  return NULL;
}

char *
wg_bsp_family_dup_layout (const WgBspFamily *family, const WgLumpType *type, guint lump_version)
{
  if (type == NULL || type->layout == NULL)
    return NULL;
  /* Source raises a lump's version when its record changes. Respawn's compilers are less strict. */
  if (type->layout[0] != 'v')
    return lump_version == 0 || family->style != WG_BSP_STYLE_SOURCE ? g_strdup (type->layout)
                                                                     : NULL;

  g_auto (GStrv) choices = g_strsplit (type->layout, "|", -1);
  g_autofree char *prefix = g_strdup_printf ("v%u ", lump_version);
  for (char **choice = choices; *choice != NULL; choice++)
    if (g_str_has_prefix (*choice, prefix))
      return g_strdup (*choice + strlen (prefix));
  return NULL;
}
