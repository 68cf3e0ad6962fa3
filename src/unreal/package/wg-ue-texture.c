#include "unreal/package/wg-ue-texture.h"

#include "unreal/package/wg-ue-header.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define SPARK_BYTES 8

gboolean
wg_ue_entry_is_procedural (const WgUeEntry *entry)
{
  return wg_ue_entry_is_a (entry, "FireTexture") || wg_ue_entry_is_a (entry, "WetTexture") ||
         wg_ue_entry_is_a (entry, "WaveTexture") || wg_ue_entry_is_a (entry, "IceTexture");
}

/* By list, not by suffix: TriggeredTexture and ScrollingMessageTexture are actors. */
gboolean
wg_ue_entry_is_texture (const WgUeEntry *entry)
{
  return wg_ue_entry_is_a (entry, "Texture") || wg_ue_entry_is_procedural (entry) ||
         wg_ue_entry_is_a (entry, "ScriptedTexture") ||
         wg_ue_entry_is_a (entry, "FractalTexture") || wg_ue_entry_is_a (entry, "WaterTexture");
}

/* The tables here have OldUnreal's numbers. Engines that went their own way share only those up to
 * BC3, so any other becomes -1 unless we know what it means there. */
static int
translate_format (const WgUePackage *package, int format)
{
  enum
  {
    BC3 = 7,
    BC7_IN_M212 = 11,
    BC7 = 12,
  };

  if (format <= BC3 || package->version <= WG_UE_LAST_STOCK_VERSION)
    return format;
  if (wg_ue_version_is_m212 (package->version, package->licensee))
    return format == BC7_IN_M212 ? BC7 : -1;
  return format == BC7 ? BC7 : -1;
}

const char *
wg_ue_format_get_name (const WgUePackage *package, int number)
{
  int format = translate_format (package, number);
  static const char *const names[] = {
    "P8",  "BGRA8_LM", "R5G6B5", "BC1",   "RGB8", "BGRA8",  "BC2",  "BC3",
    "BC4", "BC4_S",    "BC5",    "BC5_S", "BC7",  "BC6H_S", "BC6H",
  };

  return (guint) format < G_N_ELEMENTS (names) ? names[format] : NULL;
}

const WgPixelFormat *
wg_ue_format_get_pixels (const WgUePackage *package, int number)
{
  int format = translate_format (package, number);
  static const WgPixelFormat formats[] = {
    [1] = { WG_CODEC_PLAIN, 4, { 0x7F0000, 0x7F00, 0x7F } },
    [2] = { WG_CODEC_PLAIN, 2, { 0xF800, 0x7E0, 0x1F } },
    [3] = { WG_CODEC_BC1 },
    [4] = { WG_CODEC_PLAIN, 3, { 0xFF, 0xFF00, 0xFF0000 } },
    [5] = { WG_CODEC_PLAIN, 4, { 0xFF0000, 0xFF00, 0xFF, 0xFF000000 } },
    [6] = { WG_CODEC_BC2 },
    [7] = { WG_CODEC_BC3 },
    [8] = { WG_CODEC_BC4 },
    [9] = { WG_CODEC_BC4_SIGNED },
    [10] = { WG_CODEC_BC5 },
    [11] = { WG_CODEC_BC5_SIGNED },
    [12] = { WG_CODEC_BC7 },
  };

  return (guint) format < G_N_ELEMENTS (formats) && wg_pixels_get_block_bytes (&formats[format]) > 0
             ? &formats[format]
             : NULL;
}

void
wg_ue_read_palette (WgReader *reader, WgUePalette *palette)
{
  g_return_if_fail (reader != NULL);

  int count = wg_ue_read_count (reader, "ColorCount", 4, WG_MAX_PALETTE_COLOURS);
  WgField *colours = wg_reader_begin (reader, "Colors", "array");

  palette->n_colours = MIN (count, WG_PALETTE_SIZE);
  palette->data = (WgLocation){ reader->source, reader->offset, (guint64) palette->n_colours * 4 };
  wg_field_set_note (colours, ngettext ("%d colour", "%d colours", count), count);
  for (int i = 0; i < count; i++)
    {
      WgField *group = wg_reader_begin (reader, "", "Color");
      guint red = wg_read_u8 (reader, "R"), green = wg_read_u8 (reader, "G");
      guint blue = wg_read_u8 (reader, "B"), alpha = wg_read_u8 (reader, "A");

      wg_field_set_name (group, "%d", i);
      wg_field_set_text (group, "%u, %u, %u, %u", red, green, blue, alpha);
      wg_reader_end (reader);
      if (i < WG_PALETTE_SIZE)
        palette->colours[i] = WG_RGBA (red, green, blue, alpha);
    }
  wg_reader_end (reader);
}

/* Mips have a lazy-array offset from version 63, and none up to 61. Other arrays have one in 62,
 * but no such texture is known, so there the bytes decide. */
static gboolean
has_lazy_end (const WgReader *reader, guint version)
{
  if (version != 62)
    return version > 62;

  g_auto (WgReader) trial;
  wg_reader_init (&trial,
                  &(WgLocation){ reader->source, reader->offset, wg_reader_get_remaining (reader) },
                  NULL);
  guint32 end = wg_read_u32 (&trial, NULL);
  int size = wg_ue_read_count (&trial, "Size", 1, G_MAXINT32);
  return wg_reader_ok (&trial) && end == trial.offset + size;
}

static void
read_mip (WgReader *reader, guint version, int format, WgUeMip *mip)
{
  gboolean lazy = has_lazy_end (reader, version);
  guint64 lazy_offset = reader->offset;
  guint32 end = lazy ? wg_read_u32 (reader, "LazyEnd") : 0;
  guint64 count_offset = reader->offset;
  int size = wg_ue_read_count (reader, "Size", 1, G_MAXINT32);

  mip->data = wg_read_span (reader, "Data", size);
  if (lazy && end != reader->offset)
    wg_reader_fail_at (
        reader, WG_ERROR_DAMAGED, lazy_offset,
        _ ("The mip’s lazy end says that its data ends at byte %u, but it ends at byte %" PRIu64
           "."),
        end, reader->offset);

  guint64 size_offset = reader->offset;
  g_autoptr (GError) error = NULL;
  mip->width = wg_read_i32 (reader, "Width");
  mip->height = wg_read_i32 (reader, "Height");
  wg_read_u8 (reader, "WidthBits");
  wg_read_u8 (reader, "HeightBits");
  if (size == 0)
    return;
  if (format == WG_UE_FORMAT_P8 && size != (gint64) mip->width * mip->height)
    wg_reader_fail_at (reader, WG_ERROR_DAMAGED, count_offset,
                       _ ("The mip holds %d bytes, but it is %d × %d texels of one byte each."),
                       size, mip->width, mip->height);
  else if (!wg_image_check_size (mip->width, mip->height, size_offset, &error))
    wg_reader_fail_at (reader, error->code, size_offset, "%s", error->message);
}

static void
read_chain (WgReader *reader, guint version, const char *name, WgUeMipChain *chain)
{
  g_autofree char *count_name = g_strconcat (name, "Count", NULL);
  int count = wg_read_u8 (reader, count_name);

  wg_reader_check_count (reader, count_name, count, 11, WG_MAX_MIPS);
  while (chain->n_mips < count && wg_reader_ok (reader))
    {
      WgField *group = wg_reader_begin (reader, "", "mip");
      WgUeMip *mip = &chain->mips[chain->n_mips];

      wg_field_set_name (group, "%ss[%d]", name, chain->n_mips);
      read_mip (reader, version, chain->format, mip);
      if (wg_reader_ok (reader))
        {
          wg_field_set_note (group, "%d × %d", mip->width, mip->height);
          chain->n_mips++;
        }
      wg_reader_end (reader);
    }
}

static void
read_sparks (WgReader *reader, WgUeTexture *texture)
{
  static const char *const members[SPARK_BYTES] = { "Type",  "Heat",  "X",     "Y",
                                                    "ByteA", "ByteB", "ByteC", "ByteD" };
  int count = wg_ue_read_count (reader, "SparkCount", SPARK_BYTES, WG_MAX_SPARKS);
  WgField *sparks = wg_reader_begin (reader, "Sparks", "array");

  texture->sparks = (WgLocation){ reader->source, reader->offset, (guint64) count * SPARK_BYTES };
  wg_field_set_note (sparks, ngettext ("%d spark", "%d sparks", count), count);
  for (int i = 0; i < count; i++)
    {
      wg_field_set_name (wg_reader_begin (reader, "", "Spark"), "%d", i);
      for (int member = 0; member < SPARK_BYTES; member++)
        wg_read_u8 (reader, members[member]);
      wg_reader_end (reader);
    }
  wg_reader_end (reader);
}

void
wg_ue_read_texture (WgReader *reader,
                    const WgUePackage *package,
                    const WgUeEntry *entry,
                    const GArray *properties,
                    WgUeTexture *texture)
{
  texture->chain.format = wg_ue_properties_get_int (properties, "Format", WG_UE_FORMAT_P8);
  texture->compressed.format = wg_ue_properties_get_int (properties, "CompFormat", WG_UE_FORMAT_P8);
  read_chain (reader, package->version, "Mip", &texture->chain);
  if (wg_ue_properties_get_int (properties, "bHasComp", FALSE))
    read_chain (reader, package->version, "CompMip", &texture->compressed);
  if (wg_ue_entry_is_a (entry, "FireTexture"))
    read_sparks (reader, texture);
}

typedef struct
{
  const char *class_name; /* NULL for every texture */
  WgUeType type;
  int number;
  const char *text;
  const char *names;
} Defaults;

static const Defaults texture_defaults[] = {
  { NULL, WG_UE_TYPE_BYTE, 0, NULL, "Format CompFormat UBits VBits PrimeCount" },
  { NULL, WG_UE_TYPE_OBJECT, 0, "None",
    "Palette DetailTexture MacroTexture BumpMap AnimNext HitSound" },
  { NULL, WG_UE_TYPE_INT, 0, NULL, "USize VSize UClamp VClamp" },
  { NULL, WG_UE_TYPE_STRUCT, 0, "64, 128, 64, 0", "MipZero" },
  { NULL, WG_UE_TYPE_STRUCT, 0, "255, 255, 255, 255", "MaxColor" },
  { NULL, WG_UE_TYPE_FLOAT, 1, NULL, "DrawScale Diffuse Specular Friction MipMult" },
  { NULL, WG_UE_TYPE_FLOAT, 0, NULL, "Alpha MinFrameRate MaxFrameRate" },
  { NULL, WG_UE_TYPE_BYTE, 1, NULL, "LODSet" },
  { NULL, WG_UE_TYPE_BOOL, 0, NULL,
    "bHasComp bMasked bTransparent bModulate bInvisible bNoSmooth bPortal" },
  { "WetTexture", WG_UE_TYPE_OBJECT, 0, "None", "SourceTexture" },
  { "WetTexture", WG_UE_TYPE_BYTE, 0, NULL, "WaveAmp" },
  { "WaveTexture", WG_UE_TYPE_BYTE, 0, NULL,
    "WaveAmp BumpMapLight BumpMapAngle PhongRange PhongSize" },
  { "FireTexture", WG_UE_TYPE_BYTE, 0, NULL, "RenderHeat" },
  { "FireTexture", WG_UE_TYPE_BOOL, 0, NULL, "bRising" },
  { "IceTexture", WG_UE_TYPE_OBJECT, 0, "None", "SourceTexture GlassTexture" },
  { "IceTexture", WG_UE_TYPE_BYTE, 0, NULL,
    "PanningStyle TimeMethod HorizPanSpeed VertPanSpeed Frequency Amplitude" },
};

static void
show_default (WgField *group, const char *name, const Defaults *defaults)
{
  WgField *field = wg_field_add (group, name, wg_ue_type_get_name (defaults->type), NULL);

  field->state = WG_FIELD_DEFAULT;
  if (defaults->text != NULL)
    wg_field_set_text (field, "%s", defaults->text);
  else if (defaults->type == WG_UE_TYPE_FLOAT)
    wg_field_set_float (field, defaults->number);
  else if (defaults->type == WG_UE_TYPE_BOOL)
    wg_field_set_bool (field, defaults->number);
  else
    wg_field_set_int (field, defaults->number);
}

void
wg_ue_show_texture_defaults (WgField *sink, const WgUeEntry *entry, const GArray *properties)
{
  WgField *group = wg_field_add (sink, _ ("Class defaults"), "", NULL);

  if (group == NULL)
    return;
  group->state = WG_FIELD_DEFAULT;
  wg_field_set_note (group, "%s", _ ("from Waterglass’s own table"));
  for (const Defaults *defaults = texture_defaults;
       defaults < texture_defaults + G_N_ELEMENTS (texture_defaults); defaults++)
    {
      if (defaults->class_name != NULL && !wg_ue_entry_is_a (entry, defaults->class_name))
        continue;

      g_auto (GStrv) names = g_strsplit (defaults->names, " ", -1);
      for (guint i = 0; names[i] != NULL; i++)
        if (wg_ue_properties_find (properties, names[i], 0) == NULL)
          show_default (group, names[i], defaults);
    }
}
