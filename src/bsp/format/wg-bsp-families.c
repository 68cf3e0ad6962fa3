#include "bsp/format/wg-bsp-families.h"

#include "bsp/format/wg-lumps.h"

#define QUAKE WG_BSP_STYLE_QUAKE, FALSE
#define ID WG_BSP_STYLE_ID, FALSE
#define SOURCE WG_BSP_STYLE_SOURCE, FALSE

static const WgBspFamily families[] = {
  { "Quake", "\x1D", QUAKE, 29, 29, 15, wg_quake_lumps },
  { "Hexen II", "\x1D", QUAKE, 29, 29, 15, wg_hexen2_lumps, "Quake" },
  { "Quake (BSP2)", "BSP2", QUAKE, 0, 0, 15, wg_bsp2_lumps },
  { "Hexen II (BSP2)", "BSP2", QUAKE, 0, 0, 15, wg_hexen2_bsp2_lumps, "Quake (BSP2)" },
  { "Quake (2PSB)", "2PSB", QUAKE, 0, 0, 15, wg_2psb_lumps },
  { "Hexen II (2PSB)", "2PSB", QUAKE, 0, 0, 15, wg_hexen2_2psb_lumps, "Quake (2PSB)" },
  { "Quake 64", " 46Q", QUAKE, 0, 0, 15, wg_quake_lumps, .textures = WG_MIPTEX_WITH_SHIFT },
  { "GoldSrc", "\x1E", QUAKE, 30, 30, 15, wg_quake_lumps, .textures = WG_MIPTEX_WITH_PALETTE },
  { "GoldSrc (Blue Shift)", "\x1E", QUAKE, 30, 30, 15, wg_blue_shift_lumps, "GoldSrc",
    .textures = WG_MIPTEX_WITH_PALETTE },
  { "GoldSrc (Xash3D)", "\x1E", QUAKE, 30, 30, 15, wg_xash_lumps, "GoldSrc",
    .textures = WG_MIPTEX_WITH_PALETTE },
  { "Quake 2", "IBSP", ID, 38, 38, 19, wg_quake2_lumps },
  { "Quake 2 (QBSP)", "QBSP", ID, 38, 38, 19, wg_qbsp_lumps },
  { "Daikatana", "IBSP", ID, 41, 41, 21, wg_daikatana_lumps },
  { "SiN", "IBSP", ID, 41, 41, 20, wg_sin_lumps },
  { "Quake 3", "IBSP", ID, 46, 47, 17, wg_quake3_lumps },
  { "Soldier of Fortune", "IBSP", ID, 46, 46, 22, wg_sof_lumps },
  { "Quake Live", "IBSP", ID, 47, 47, 18, wg_quake_live_lumps, "Quake 3" },
  { "Raven", "RBSP", ID, 1, 1, 18, wg_raven_lumps },
  { "SiN", "RBSP", ID, 1, 1, 20, wg_sin_lumps },
  { "Qfusion", "FBSP", ID, 1, 1, 18, wg_qfusion_lumps },
  { "Source", "VBSP", SOURCE, 19, 21, 64, wg_source_lumps },
  { "Source (Bloodlines)", "VBSP", SOURCE, 17, 17, 64, wg_bloodlines_lumps, "Source" },
  { "Source (Dark Messiah)", "VBSP", SOURCE, 20, 20, 64, wg_dark_messiah_lumps, "Source" },
  { "Source (Vindictus)", "VBSP", SOURCE, 20, 20, 64, wg_vindictus_lumps, "Source" },
  { "Source (Left 4 Dead 2)", "VBSP", SOURCE, 21, 21, 64, wg_left4dead2_lumps, "Source",
    .version_first = TRUE },
  { "Strata Source", "VBSP", SOURCE, 25, 25, 64, wg_source_lumps },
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

GPtrArray *
wg_bsp_family_list (const guint8 *magic, guint version, gboolean version_first)
{
  g_return_val_if_fail (magic != NULL, NULL);

  GPtrArray *nearest = g_ptr_array_new ();
  guint least = G_MAXUINT;

  for (const WgBspFamily *family = families; family < families + G_N_ELEMENTS (families); family++)
    {
      guint distance = measure_distance (family, version);

      if (memcmp (family->magic, magic, 4) != 0 || family->version_first != version_first ||
          distance > least)
        continue;
      if (distance < least)
        g_ptr_array_set_size (nearest, 0);
      least = distance;
      g_ptr_array_add (nearest, (gpointer) family);
    }
  return nearest;
}

const WgBspFamily *
wg_bsp_family_find (const guint8 *magic, guint version)
{
  g_autoptr (GPtrArray) nearest = wg_bsp_family_list (magic, version, FALSE);

  return nearest->len > 0 ? nearest->pdata[0] : NULL;
}

static const WgLumpType *
find_row (const WgLumpType *type, guint version, int index)
{
  for (; type->name != NULL; type++)
    if (type->index == index && version >= type->first_version &&
        (type->last_version == 0 || version <= type->last_version))
      return type;
  return type->rest != NULL ? find_row (type->rest, version, index) : NULL;
}

const WgLumpType *
wg_bsp_family_find_lump (const WgBspFamily *family, guint version, int index)
{
  g_return_val_if_fail (family != NULL, NULL);

  return family->lumps != NULL ? find_row (family->lumps, version, index) : NULL;
}

static gboolean
is_unknown (const WgLumpType *type)
{
  return type == NULL || (type->layout == NULL && type->content == WG_LUMP_PLAIN);
}

const WgBspFamily *
wg_bsp_family_find_owner (const WgBspFamily *family, guint version, int index)
{
  g_return_val_if_fail (family != NULL, NULL);

  const WgLumpType *own = wg_bsp_family_find_lump (family, version, index);

  for (const WgBspFamily *parent = families; parent < families + G_N_ELEMENTS (families); parent++)
    if (g_strcmp0 (parent->name, family->parent) == 0)
      {
        const WgLumpType *inherited = wg_bsp_family_find_lump (parent, version, index);

        if (own == inherited || (is_unknown (own) && is_unknown (inherited)))
          return parent;
      }
  return family;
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
