#include "core/export/wg-common-exporters.h"

#include "base/output/wg-output.h"
#include "base/table/wg-export-table.h"
#include "core/export/wg-bulk-export.h"
#include "core/export/wg-export-raw.h"
#include "core/pictures/wg-picture-request.h"
#include "core/wg-view-type.h"
#include "files/wg-entry.h"

#include <glib/gi18n.h>

static const GOptionEntry picture_options[] = {
  WG_PICTURE_OPTIONS,
  { "true-colour", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Write RGB or RGBA, not an indexed PNG") },
  { "bleed", 0, 0, G_OPTION_ARG_NONE, NULL,
    N_ ("Write true colour, and fill masked texels from their neighbours") },
  { "compressed", 0, 0, G_OPTION_ARG_NONE, NULL,
    N_ ("Write the package’s compressed mips (CompMips)") },
  { "procedural", 0, 0, G_OPTION_ARG_NONE, NULL,
    N_ ("Also write the textures that the game computes") },
  { "kinds", 0, 0, G_OPTION_ARG_STRING, NULL,
    N_ ("What to write of a folder or a package: textures (the default), meshes, sounds, music, "
        "scripts, or all"),
    "LIST" },
  { "flat", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Write Package.Group.Name.png, without folders") },
  { 0 },
};

static const GOptionEntry dds_options[] = {
  { "format", 0, 0, G_OPTION_ARG_STRING, NULL,
    N_ ("How to encode a DDS (DXT5 if the picture has alpha)"), "auto|dxt1|dxt5" },
  { 0 },
};

gboolean
wg_export_options_read (const WgRequest *request,
                        WgExportFormat format,
                        WgExportOptions *options,
                        GError **error)
{
  int mask = wg_request_choose (request, "mask", WG_MASK_CHOICES, error);
  int codec =
      mask >= 0 ? wg_request_choose (request, "format", dds_options->arg_description, error) : -1;

  *options = (WgExportOptions){
    .format = format,
    .mask = MAX (mask, 0),
    .mip = wg_request_get_integer (request, "mip", 0),
    .true_colour = wg_request_get_flag (request, "true-colour"),
    .bleed = wg_request_get_flag (request, "bleed"),
    .packaged = wg_request_get_flag (request, "packaged"),
    .compressed = wg_request_get_flag (request, "compressed"),
    .procedural = wg_request_get_flag (request, "procedural"),
    .flat = wg_request_get_flag (request, "flat"),
    .codec = codec == 1   ? WG_CODEC_BC1
             : codec == 2 ? WG_CODEC_BC3
                          : WG_CODEC_PLAIN,
  };
  if (codec > 0 && format != WG_EXPORT_DDS)
    return wg_fail (error, WG_ERROR_USAGE,
                    _ ("--format is for a DDS. Write to NAME.dds, or leave it out."));
  return codec >= 0 &&
         (options->mip >= 0 || wg_fail (error, WG_ERROR_USAGE, _ ("--mip counts from 0.")));
}

static gboolean
is_picture (const WgRequest *request, GError **error)
{
  if (wg_node_has_flag (request->node, WG_NODE_TEXTURE) ||
      wg_request_takes_bytes_as_pixels (request))
    return TRUE;

  /* The node knows best why it has none. */
  g_autoptr (WgTexture) texture =
      error != NULL ? wg_node_open_texture (request->node, NULL, error) : NULL;
  return FALSE;
}

static gboolean
may_hold_pictures (const WgRequest *request, GError **error)
{
  return wg_node_has_flag (request->node, WG_NODE_HAS_CHILDREN) && !is_picture (request, NULL);
}

static gboolean
write_picture (const WgRequest *request,
               WgExportFormat format,
               WgExportTarget *target,
               GError **error)
{
  WgExportOptions options;
  g_autoptr (WgTexture) texture = wg_export_options_read (request, format, &options, error)
                                      ? wg_request_open_texture (request, error)
                                      : NULL;
  g_autoptr (GBytes) bytes =
      texture != NULL ? wg_bulk_encode (request->node, texture, &options, request->problems, error)
                      : NULL;

  return bytes != NULL && wg_output_save (target->path, bytes, error);
}

static gboolean
write_pictures (const WgRequest *request,
                WgExportFormat format,
                WgExportTarget *target,
                GError **error)
{
  WgExportOptions options;

  return wg_export_options_read (request, format, &options, error) &&
         wg_bulk_export (request, &options, target, error);
}

static gboolean
write_as (WgExportFormat format, const WgRequest *request, WgExportTarget *target, GError **error)
{
  return (target->folder != NULL ? write_pictures : write_picture) (request, format, target, error);
}

static gboolean
write_png (const WgRequest *request, WgExportTarget *target, GError **error)
{
  return write_as (WG_EXPORT_PNG, request, target, error);
}

static gboolean
write_rgba (const WgRequest *request, WgExportTarget *target, GError **error)
{
  return write_as (WG_EXPORT_RGBA, request, target, error);
}

static gboolean
write_indices (const WgRequest *request, WgExportTarget *target, GError **error)
{
  return write_as (WG_EXPORT_INDICES, request, target, error);
}

static gboolean
write_dds (const WgRequest *request, WgExportTarget *target, GError **error)
{
  return write_as (WG_EXPORT_DDS, request, target, error);
}

const WgExporter wg_png_exporter = {
  "png",     N_ ("_PNG Picture…"), "png", .rank = WG_RANK_PICTURE, is_picture,
  write_png, picture_options,
};
const WgExporter wg_dds_exporter = {
  "dds", N_ ("_DDS with Mips…"), "dds", .rank = WG_RANK_PICTURE, is_picture, write_dds, dds_options,
};
const WgExporter wg_rgba_exporter = {
  "rgba", N_ ("Raw _RGBA Pixels…"), "rgba", TRUE, .rank = WG_RANK_PICTURE, is_picture, write_rgba,
};
const WgExporter wg_indices_exporter = {
  "indices",     N_ ("Raw Palette _Indices…"), "indices", TRUE, .rank = WG_RANK_PICTURE, is_picture,
  write_indices,
};
const WgExporter wg_png_folder_exporter = {
  "png",
  N_ ("All Textures as _PNG…"),
  .output = WG_WRITES_FOLDER,
  WG_RANK_GALLERY,
  may_hold_pictures,
  write_png,
};
const WgExporter wg_rgba_folder_exporter = {
  "rgba",
  N_ ("All Textures as Raw _RGBA…"),
  .output = WG_WRITES_FOLDER,
  WG_RANK_GALLERY,
  may_hold_pictures,
  write_rgba,
};
const WgExporter wg_indices_folder_exporter = {
  "indices",
  N_ ("All Textures as Raw _Indices…"),
  .output = WG_WRITES_FOLDER,
  WG_RANK_GALLERY,
  may_hold_pictures,
  write_indices,
};

static gboolean
has_table (const WgRequest *request, GError **error)
{
  return wg_inspection_get_table (request->inspection) != NULL;
}

static gboolean
write_table (const WgRequest *request, WgExportTarget *target, GError **error)
{
  wg_problems_add_all (request->problems, request->inspection->problems);
  return wg_export_table (wg_inspection_get_table (request->inspection), NULL, 0, G_MAXINT64,
                          target->path, target->progress, request->cancellable, error);
}

const WgExporter wg_csv_exporter = {
  "csv", N_ ("Table as _CSV…"), "csv", .rank = WG_RANK_LAST + 1, has_table, write_table,
};

static gboolean
has_bytes (const WgRequest *request, GError **error)
{
  if (request->inspection->bytes.source != NULL)
    return TRUE;
  if (error != NULL)
    wg_problems_add_all (request->problems, request->inspection->problems);
  return wg_fail (error, WG_ERROR_USAGE, _ ("%s has no bytes to write."),
                  wg_node_get_info (request->node)->name);
}

static gboolean
write_bytes (const WgRequest *request, WgExportTarget *target, GError **error)
{
  wg_problems_add_all (request->problems, request->inspection->problems);
  if (wg_node_has_flag (request->node, WG_NODE_IN_ARCHIVE) &&
      !wg_entry_verify (request->inspection->bytes.source, request->problems, error))
    return FALSE;
  return wg_export_raw (&request->inspection->bytes, target->path, request->cancellable, error);
}

const WgExporter wg_raw_exporter = {
  "raw", N_ ("Raw _Bytes…"), "bin|raw", TRUE, .rank = WG_RANK_LAST, has_bytes, write_bytes,
};
