#include "unreal/textures/wg-target.h"

#include "base/wg-path.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

#define LONGEST_SIDE 8192
#define OPENHP1_MOST_MIPS 32
#define OPENHP1_MOST_DECODED_MIB 512
#define D3D9_MOST_FILE_MIB 64

const char *
wg_target_get_name (WgTarget target)
{
  g_return_val_if_fail (target < WG_N_TARGETS, NULL);

  static const char *const names[] = { "openhp1", "d3d10", "d3d9", "packages" };

  return names[target];
}

const char *
wg_target_get_label (WgTarget target)
{
  g_return_val_if_fail (target < WG_N_TARGETS, NULL);

  const char *const labels[] = { "OpenHP1", "Direct3D 10", _ ("Direct3D 9 and OpenGL"),
                                 _ ("OldUnreal and SurrealEngine") };

  return labels[target];
}

/* Says whether one of `entries` is called `stem`, with any extension. */
static gboolean
has_file (const GPtrArray *entries, const char *stem)
{
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      g_autofree char *own = wg_path_dup_stem (((const WgFolderEntry *) entries->pdata[i])->name);

      if (g_ascii_strcasecmp (own, stem) == 0)
        return TRUE;
    }
  return FALSE;
}

WgTarget
wg_target_suggest (const char *root, const char **reason)
{
  g_return_val_if_fail (root != NULL && reason != NULL, WG_TARGET_OPENHP1);

  static const char *const other_games[] = { "UnrealTournament", "Botpack", "Unreal", "UnrealShare",
                                             "DeusEx",           "Rune",    "RuneI",  "HGame" };
  g_autofree char *system = wg_file_find (root, "System");
  g_autoptr (GPtrArray) entries = system != NULL ? wg_file_list (system, NULL) : NULL;

  *reason = _ ("The game has the Direct3D 10 renderer.");
  if (has_file (entries, "D3D10Drv"))
    return WG_TARGET_D3D10;
  *reason = _ ("This is Harry Potter 1, which OpenHP1 runs.");
  if (has_file (entries, "HP") || has_file (entries, "HPBase"))
    return WG_TARGET_OPENHP1;
  *reason = _ ("The game has a Direct3D 9 renderer. Only theastropath’s build of it loads a pack.");
  if (has_file (entries, "D3D9Drv"))
    return WG_TARGET_D3D9;
  *reason = _ ("OpenHP1 does not run this game, and the Direct3D 10 renderer does.");
  for (gsize i = 0; i < G_N_ELEMENTS (other_games); i++)
    if (has_file (entries, other_games[i]))
      return WG_TARGET_D3D10;
  *reason = _ ("The game’s files name no renderer that loads a pack.");
  return WG_TARGET_OPENHP1;
}

static gboolean
has_four_cc (const WgDds *dds, const char *four_cc)
{
  return g_str_equal (dds->four_cc, four_cc);
}

static gboolean
has_plain_header (const WgDds *dds)
{
  return dds->header_size == WG_DDS_HEADER_SIZE &&
         dds->pixel_format_size == WG_DDS_PIXEL_FORMAT_SIZE;
}

/* Says whether it is DXT1, DXT3, DXT5 or 32-bit BGRA, with the flag that says so. */
static gboolean
is_direct3d_format (const WgDds *dds)
{
  const guint32 *masks = dds->pixels.masks;

  if (dds->pixel_flags & WG_DDS_PIXELS_FOUR_CC)
    return has_four_cc (dds, "DXT1") || has_four_cc (dds, "DXT3") || has_four_cc (dds, "DXT5");
  return dds->pixel_flags & WG_DDS_PIXELS_RGB && dds->pixels.texel_bytes == 4 &&
         masks[0] == 0xFF0000 && masks[1] == 0xFF00 && masks[2] == 0xFF &&
         (masks[3] == 0xFF000000 || !(dds->pixel_flags & WG_DDS_PIXELS_HAVE_ALPHA));
}

/* `formats` names those that the game reads. */
static gboolean
refuse_format (const WgDds *dds, const char *formats, GError **error)
{
  if (dds->format_name == NULL)
    return wg_fail (error, WG_ERROR_UNSUPPORTED,
                    _ ("The game reads only %s, and this is something else. Save it as one flat "
                       "picture in one of those."),
                    formats);
  if (has_four_cc (dds, "DX10"))
    return wg_fail (error, WG_ERROR_UNSUPPORTED,
                    _ ("It is %s with a DX10 header, and the game reads only %s with the older "
                       "header. Save it as one of those."),
                    dds->format_name, formats);
  if (dds->pixels.codec != WG_CODEC_PLAIN && !(dds->pixel_flags & WG_DDS_PIXELS_FOUR_CC))
    return wg_fail (error, WG_ERROR_DAMAGED,
                    _ ("Its pixel format’s flags (0x%X, at byte 80) lack 0x4, which says that it "
                       "is compressed. Save it with another program."),
                    dds->pixel_flags);
  return wg_fail (error, WG_ERROR_UNSUPPORTED,
                  _ ("It is %s, and the game reads only %s. Save it as one of those."),
                  dds->format_name, formats);
}

static gboolean
check_header_sizes (const WgDds *dds, GError **error)
{
  return has_plain_header (dds) ||
         wg_fail (error, WG_ERROR_DAMAGED,
                  _ ("Its header gives its own size as %u and its pixel format’s as %u, where the "
                     "game wants %d and %d. Save it with another program."),
                  dds->header_size, dds->pixel_format_size, WG_DDS_HEADER_SIZE,
                  WG_DDS_PIXEL_FORMAT_SIZE);
}

static gboolean
check_whole (const WgDds *dds, GError **error)
{
  return dds->n_levels >= dds->n_declared ||
         wg_fail (error, WG_ERROR_DAMAGED,
                  _ ("It is cut short, with %d of its %d mips whole. Save or copy it again."),
                  dds->n_levels, dds->n_declared);
}

static gboolean
check_mip_count (const WgDds *dds, int most, GError **error)
{
  return dds->mip_count <= (guint) most ||
         wg_fail (
             error, WG_ERROR_DAMAGED,
             _ ("Its header claims %u mips, and the game allows %d. Save it with another program."),
             dds->mip_count, most);
}

static gboolean
check_for_openhp1 (const WgDds *dds, GError **error)
{
  const guint32 allowed = WG_DDS_FLAGS_NEEDED | WG_DDS_FLAG_PITCH | WG_DDS_FLAG_MIP_COUNT |
                          WG_DDS_FLAG_LINEAR_SIZE | WG_DDS_FLAG_DEPTH;

  if (!(has_four_cc (dds, "DXT1") || has_four_cc (dds, "DXT5")) ||
      !(dds->pixel_flags & WG_DDS_PIXELS_FOUR_CC))
    return refuse_format (dds, _ ("DXT1 and DXT5"), error);
  if (!check_header_sizes (dds, error))
    return FALSE;
  if (dds->caps2 != 0)
    return wg_fail (
        error, WG_ERROR_UNSUPPORTED,
        _ ("Its header has flags of a cube map or a volume (0x%X). Save it as one flat picture."),
        dds->caps2);
  if (WG_DDS_FLAGS_NEEDED & ~dds->flags)
    return wg_fail (error, WG_ERROR_DAMAGED,
                    _ ("Its header’s flags (0x%X, at byte 8) lack 0x%X, which the game needs. Save "
                       "it with another program."),
                    dds->flags, WG_DDS_FLAGS_NEEDED & ~dds->flags);
  if (dds->flags & ~allowed)
    return wg_fail (error, WG_ERROR_DAMAGED,
                    _ ("Its header’s flags (0x%X, at byte 8) have 0x%X, which the game does not "
                       "allow. Save it with another program."),
                    dds->flags, dds->flags & ~allowed);
  if (!check_mip_count (dds, OPENHP1_MOST_MIPS, error))
    return FALSE;
  if ((guint64) dds->width * dds->height > OPENHP1_MOST_DECODED_MIB * WG_MIB / sizeof (WgColour))
    return wg_fail (error, WG_ERROR_LIMIT,
                    _ ("It is %u × %u, and the game decodes no picture of more than %d MiB. Make "
                       "it at most %d texels a side."),
                    dds->width, dds->height, OPENHP1_MOST_DECODED_MIB, LONGEST_SIDE);
  if (MAX (dds->width, dds->height) > LONGEST_SIDE)
    return wg_fail (error, WG_ERROR_LIMIT,
                    _ ("It is %u × %u, which is fatal: the game stops with an error when a level "
                       "has a texture of more than %d texels a side. Make it no larger than that."),
                    dds->width, dds->height, LONGEST_SIDE);
  return check_whole (dds, error);
}

/* The renderer has no check of its own, and hands the file to a library whose source is closed. */
static gboolean
check_for_d3d10 (const WgDds *dds, const char **caveat, GError **error)
{
  if (dds->format_name == NULL || dds->pixels.codec == WG_CODEC_BC7)
    return wg_fail (error, WG_ERROR_UNSUPPORTED,
                    _ ("Direct3D 10 has no BC6H or BC7, and a replacement must be one flat "
                       "picture. Save it as DXT1 or DXT5."));
  if (!is_direct3d_format (dds) || !has_plain_header (dds))
    *caveat = _ ("That is not verified: only DXT1, DXT3, DXT5 and 32-bit BGRA with a plain header "
                 "are known to load.");
  else if (MAX (dds->width, dds->height) > LONGEST_SIDE)
    *caveat = _ ("That is not verified: the renderer checks no size, but a card may refuse more "
                 "than 8192 texels a side.");
  return check_whole (dds, error);
}

static gboolean
check_for_d3d9 (const WgDds *dds, guint64 size, const char **caveat, GError **error)
{
  if (!is_direct3d_format (dds))
    return refuse_format (dds, _ ("DXT1, DXT3, DXT5 and 32-bit BGRA"), error);
  if (!check_header_sizes (dds, error))
    return FALSE;
  if (dds->width & (dds->width - 1) || dds->height & (dds->height - 1) ||
      MAX (dds->width, dds->height) > LONGEST_SIDE)
    return wg_fail (error, WG_ERROR_UNSUPPORTED,
                    _ ("It is %u × %u, and the game takes only sides that are powers of two, up to "
                       "%d. Resize it."),
                    dds->width, dds->height, LONGEST_SIDE);
  if (size > D3D9_MOST_FILE_MIB * WG_MIB)
    return wg_fail (error, WG_ERROR_LIMIT,
                    _ ("The file is larger than %d MiB, so Direct3D 9 skips it without a word. "
                       "Make it smaller."),
                    D3D9_MOST_FILE_MIB);
  if (dds->flags & WG_DDS_FLAG_MIP_COUNT)
    return check_mip_count (dds, wg_dds_count_full_chain (dds->width, dds->height), error) &&
           check_whole (dds, error);
  if (dds->mip_count > 1)
    *caveat = _ ("It reads level 0 alone, because the header lacks the flag for mips (0x20000).");
  return TRUE;
}

gboolean
wg_target_check_file (
    WgTarget target, const WgDds *dds, guint64 size, const char **caveat, GError **error)
{
  g_return_val_if_fail (dds != NULL && caveat != NULL, FALSE);

  *caveat = NULL;
  if (target == WG_TARGET_D3D10)
    return check_for_d3d10 (dds, caveat, error);
  return target == WG_TARGET_D3D9 ? check_for_d3d9 (dds, size, caveat, error)
                                  : check_for_openhp1 (dds, error);
}

int
wg_target_count_levels (WgTarget target, const WgDds *dds)
{
  g_return_val_if_fail (dds != NULL, 0);

  return target == WG_TARGET_D3D9 && !(dds->flags & WG_DDS_FLAG_MIP_COUNT) ? 1 : dds->n_levels;
}

void
wg_target_fit_size (WgTarget target, WgCodec codec, int *width, int *height)
{
  g_return_if_fail (width != NULL && height != NULL);

  if (target == WG_TARGET_D3D9)
    {
      *width = 1 << (g_bit_storage (*width) - 1);
      *height = 1 << (g_bit_storage (*height) - 1);
    }
  /* The mips add a third. */
  while (
      MAX (*width, *height) > LONGEST_SIDE ||
      (target == WG_TARGET_D3D9 && (gint64) *width * *height * wg_bc_get_block_bytes (codec) / 12 >
                                       D3D9_MOST_FILE_MIB * WG_MIB))
    {
      *width = MAX (1, *width / 2);
      *height = MAX (1, *height / 2);
    }
}

gboolean
wg_target_reads (WgTarget target, WgFileRole role)
{
  if (role == WG_ROLE_DETAIL || role == WG_ROLE_FLAGS)
    return target == WG_TARGET_D3D10 || target == WG_TARGET_D3D9;
  return role == WG_ROLE_PICTURE || (role != WG_ROLE_OTHER_MAP && target == WG_TARGET_D3D10);
}

const char *
wg_file_role_get_ending (WgFileRole role)
{
  g_return_val_if_fail (role < WG_ROLE_OTHER_MAP, NULL);

  static const char *const endings[] = { ".dds", ".detail.dds", ".bump.dds", ".height.dds",
                                         ".dds.flags" };

  return endings[role];
}
