#include "formats/wg-sniff.h"

#include "base/wg-error.h"
#include "base/wg-path.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

gboolean
wg_file_head_read (WgFileHead *head, WgSource *source, GError **error)
{
  *head = (WgFileHead){ .size = MIN (sizeof head->bytes, wg_source_get_size (source)) };
  return wg_source_read (source, 0, head->size, head->bytes, error);
}

gboolean
wg_file_head_starts_with (const WgFileHead *head, const char *magic)
{
  return head->size >= strlen (magic) && memcmp (head->bytes, magic, strlen (magic)) == 0;
}

guint32
wg_file_head_get_u32 (const WgFileHead *head, gsize offset)
{
  guint32 value;

  memcpy (&value, head->bytes + offset, sizeof value);
  return value;
}

const char *
wg_sniff_picture (const WgFileHead *head)
{
  static const char *const signatures[][2] = {
    { "\x89PNG", "PNG" }, { "DDS ", "DDS" },       { "\xFF\xD8\xFF", "JPEG" }, { "GIF8", "GIF" },
    { "BM", "BMP" },      { "8BPS", "Photoshop" }, { "II*", "TIFF" },
  };

  if (wg_file_head_starts_with (head, "RIFF") && memcmp (head->bytes + 8, "WEBP", 4) == 0)
    return "WebP";
  for (gsize i = 0; i < G_N_ELEMENTS (signatures); i++)
    if (wg_file_head_starts_with (head, signatures[i][0]))
      return signatures[i][1];
  return NULL;
}

static char *
explain (const WgFileHead *head, const char *path)
{
  const char *picture = wg_sniff_picture (head);
  const char *extension = wg_path_get_extension (path);
  guint32 magic = wg_file_head_get_u32 (head, 0);

  if (head->size == 0)
    return g_strdup (_ ("The file is empty. Copy or download it again."));
  if (picture != NULL &&
      (wg_text_equal_blind (extension, "png") || wg_text_equal_blind (extension, "dds")))
    {
      g_autofree char *claimed = g_ascii_strup (extension, -1);

      return g_strdup_printf (_ ("This is really a %s picture. Renaming does not convert it: open "
                                 "it in an image editor and export it as a real %s."),
                              picture, claimed);
    }
  if (picture != NULL)
    return g_strdup_printf (_ ("This is a %s picture, which Waterglass does not read. Export it "
                               "from an image editor as a PNG."),
                            picture);
  if (magic == 1234 || magic == 5678)
    return g_strdup (_ ("This is a compressed Unreal download (.uz). Unpack it first, with the "
                        "game’s “ucc decompress”."));
  if (magic == 0x55AA1234)
    return g_strdup (_ ("This is a VPK archive. Unpack it first, then open the map inside."));
  if (wg_file_head_starts_with (head, "RPak"))
    return g_strdup (_ ("This is an rpak archive. Unpack it first, then open the map inside."));
  if (wg_file_head_starts_with (head, "PK\3\4") || wg_file_head_starts_with (head, "Rar!") ||
      wg_file_head_starts_with (head, "7z\xBC"))
    return g_strdup (_ ("This is an archive. Unpack it first, then open the folder."));

  g_autofree char *hex = wg_text_to_hex (head->bytes, MIN (head->size, 8), " ");
  return g_strdup_printf (
      _ ("The file starts with %s, which is the signature of no format that Waterglass reads. If "
         "it should be one, it is damaged: copy or download it again."),
      hex);
}

void
wg_sniff_explain (const WgFileHead *head, const char *path, GError **error)
{
  g_autofree char *message = explain (head, path);

  wg_fail_at (error, WG_ERROR_UNSUPPORTED, 0, "%s", message);
}
