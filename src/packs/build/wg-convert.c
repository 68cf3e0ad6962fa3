#include "packs/build/wg-convert.h"

#include "base/wg-content-hash.h"
#include "base/wg-path.h"
#include "files/wg-file.h"
#include "image/dds/wg-dds-encode.h"
#include "image/wg-bleed.h"
#include "image/wg-mipmaps.h"
#include "image/wg-resample.h"
#include "packs/wg-memory-budget.h"
#include "packs/wg-original.h"
#include "packs/wg-pack-scan.h"
#include "unreal/textures/wg-replacement.h"

#include <glib/gi18n.h>

/* Raise it when a change to mending or encoding should reach the packs that are built already. */
#define RECIPE_VERSION 1
/* The picture, its mips twice, the enlarged original and the file come to about this. */
#define BYTES_A_TEXEL 14
/* Upscalers leave specks of alpha in an opaque picture, which nobody meant. */
#define LEAST_NEARLY_OPAQUE 240

void
wg_converted_free (WgConverted *converted)
{
  g_return_if_fail (converted != NULL);

  g_clear_pointer (&converted->bytes, g_bytes_unref);
  g_free (converted->remark);
  g_free (converted);
}

char *
wg_conversion_dup_recipe (const WgConversion *conversion)
{
  g_return_val_if_fail (conversion != NULL, NULL);

  g_autofree char *original =
      conversion->original != NULL ? wg_original_hash (conversion->original) : NULL;
  g_autofree char *text = g_strdup_printf ("%d %d %u %u %s", RECIPE_VERSION, conversion->target,
                                           conversion->mends, conversion->flags, original ?: "");
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));

  return wg_content_hash_bytes (bytes);
}

WgCompareFlags
wg_conversion_choose_flags (WgTarget target, const char *flags_path)
{
  return (target == WG_TARGET_D3D10 ? WG_COMPARE_MIPS_MADE : 0) |
         (wg_flags_file_wants_alpha (flags_path) ? WG_COMPARE_ALPHA_WANTED : 0);
}

static void
drop_stray_alpha (WgImage *image)
{
  gsize n_texels = wg_image_count_texels (image);
  WgColour least = ~0U;

  for (gsize i = 0; i < n_texels; i++)
    least = MIN (least, image->colours[i]);
  for (gsize i = 0;
       WG_ALPHA (least) >= LEAST_NEARLY_OPAQUE && WG_ALPHA (least) < 255 && i < n_texels; i++)
    image->colours[i] |= WG_OPAQUE;
}

/* Returns level 0 as an image that nothing else holds. The cache is passed by, since each source is
 * read once. */
static WgImage *
load_picture (WgTexture *texture, GError **error)
{
  g_clear_pointer (&texture->cache_key, g_free);

  WgImage *image = wg_compare_load (texture, 0, texture->masked, WG_MAX_IMAGE_SIDE, error);
  if (image != NULL)
    drop_stray_alpha (image);
  return image;
}

static void
fit_to_target (WgImage **image, WgTarget target, WgConverted *converted)
{
  g_autoptr (WgImage) whole = *image;
  int width = whole->width, height = whole->height;

  wg_target_fit_size (target, wg_dds_choose_codec (whole), &width, &height);
  *image = wg_resample (whole, width, height);
  if (*image != whole)
    converted->remark =
        g_strdup_printf (_ ("It was reduced from %d × %d to %d × %d, a size that %s takes."),
                         whole->width, whole->height, width, height, wg_target_get_label (target));
}

static gboolean
encode (const WgConversion *conversion,
        WgTexture *texture,
        WgMends mends,
        WgConverted *converted,
        GError **error)
{
  g_autoptr (WgImage) image = load_picture (texture, error);

  if (image == NULL || (conversion->original != NULL &&
                        !wg_mend_picture (image, conversion->original, mends, conversion->flags,
                                          &converted->mended, error)))
    return FALSE;
  /* A DDS may be DXT1, which is black under its mask, and DXT5 would let that show. */
  if (!(mends & WG_MEND (WG_FINDING_FRINGE)) && wg_texture_is_direct (texture))
    wg_bleed_in_place (image, 1);
  fit_to_target (&image, conversion->target, converted);

  gboolean keep_coverage =
      (mends & WG_MEND (WG_FINDING_MIPS) || !wg_pack_is_picture (conversion->source)) &&
      !(conversion->flags & WG_COMPARE_ALPHA_WANTED);
  g_autoptr (GPtrArray) levels = wg_mipmaps_generate (image, keep_coverage);
  converted->mended |= mends & WG_MEND (WG_FINDING_MIPS);
  converted->codec = wg_dds_choose_codec (image);
  converted->bytes = wg_dds_encode (levels, converted->codec);
  return TRUE;
}

/* Encoding a picture again loses a little, so where only the mips change, level 0 keeps its blocks.
 */
static void
keep_first_level (const WgTexture *texture, WgConverted *converted)
{
  const gsize start = strlen ("DDS ") + WG_DDS_HEADER_SIZE;
  const WgLocation *level = &texture->mips[0].data;

  if (converted->mended != WG_MEND (WG_FINDING_MIPS) || converted->remark != NULL ||
      !g_str_equal (texture->format, wg_dds_get_codec_name (converted->codec)))
    return;

  g_autoptr (GBytes) blocks = wg_location_read (level, NULL);
  GByteArray *file = g_bytes_unref_to_array (converted->bytes);
  if (blocks != NULL)
    memcpy (file->data + start, g_bytes_get_data (blocks, NULL), level->size);
  converted->bytes = g_byte_array_free_to_bytes (file);
}

/* Returns those of the mends whose faults the DDS has. */
static WgMends
find_faults (const WgConversion *conversion, const WgTexture *texture)
{
  g_autoptr (WgCompareResult) result =
      conversion->mends != 0 && conversion->original != NULL
          ? wg_compare (conversion->original, texture,
                        conversion->flags | WG_COMPARE_BOUNDED | WG_COMPARE_NO_METRICS, NULL)
          : NULL;

  return result != NULL ? wg_mends_from_findings (result->findings) & conversion->mends : 0;
}

static gboolean
copy (const char *path, WgConverted *converted, GError **error)
{
  g_autoptr (WgSource) source = wg_file_open (path, error);
  WgLocation whole = source != NULL ? wg_source_get_whole (source) : (WgLocation){ NULL };

  converted->bytes = source != NULL ? wg_location_read (&whole, error) : NULL;
  return converted->bytes != NULL;
}

static WgReservation *
reserve_memory (const WgTexture *texture)
{
  return wg_memory_budget_reserve ((gsize) texture->mips[0].width * texture->mips[0].height *
                                   BYTES_A_TEXEL);
}

/* A DDS that the target refuses is encoded anew if the user has asked for any mending. */
static gboolean
convert_dds (const WgConversion *conversion, WgConverted *converted, GError **error)
{
  g_autoptr (WgReplacement) file = wg_replacement_open (conversion->source, conversion->target);
  gboolean is_refused = file->status == WG_STATUS_REJECTED;

  if (is_refused && (file->texture == NULL || conversion->mends == 0))
    return wg_fail (error, WG_ERROR_UNSUPPORTED, "%s", file->message);

  g_autoptr (WgReservation) memory = reserve_memory (file->texture);
  WgMends found = find_faults (conversion, file->texture);
  if (found == 0 && !is_refused)
    return copy (conversion->source, converted, error);
  /* One repair can bring out another fault, so the rest stay asked for. */
  if (!encode (conversion, file->texture, found | (conversion->mends & ~WG_MEND (WG_FINDING_MIPS)),
               converted, error))
    return FALSE;
  keep_first_level (file->texture, converted);
  return TRUE;
}

static gboolean
convert_picture (const WgConversion *conversion, WgConverted *converted, GError **error)
{
  g_autoptr (WgTexture) texture = wg_pack_open_picture (conversion->source, error);
  g_autoptr (WgReservation) memory = texture != NULL ? reserve_memory (texture) : NULL;

  return texture != NULL && encode (conversion, texture, conversion->mends, converted, error);
}

/* The number is written plainly, since the renderer would trip over a byte order mark. */
static gboolean
convert_flags (const WgConversion *conversion, WgConverted *converted, GError **error)
{
  guint32 flags;

  if (!wg_flags_file_read (conversion->source, &flags, error) ||
      !copy (conversion->source, converted, error))
    return FALSE;
  if (*(const guint8 *) g_bytes_get_data (converted->bytes, NULL) < 0x80)
    return TRUE;

  char *text = g_strdup_printf ("0x%X\n", flags);
  g_bytes_unref (converted->bytes);
  converted->bytes = g_bytes_new_take (text, strlen (text));
  return TRUE;
}

WgConverted *
wg_convert (const WgConversion *conversion, GError **error)
{
  g_return_val_if_fail (conversion != NULL && conversion->source != NULL, NULL);

  g_autoptr (WgConverted) converted = g_new0 (WgConverted, 1);
  gboolean is_done = wg_pack_is_picture (conversion->source)
                         ? convert_picture (conversion, converted, error)
                     : wg_path_has_extension (conversion->source, "dds")
                         ? convert_dds (conversion, converted, error)
                         : convert_flags (conversion, converted, error);

  return is_done ? g_steal_pointer (&converted) : NULL;
}
