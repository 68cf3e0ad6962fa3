#include "files/wg-sniff.h"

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
    { "\x89PNG", "PNG" }, { "DDS ", "DDS" },       { "\xFF\xD8\xFF", "JPEG" },
    { "GIF8", "GIF" },    { "8BPS", "Photoshop" }, { "II*", "TIFF" },
  };

  if (wg_file_head_starts_with (head, "RIFF") && memcmp (head->bytes + 8, "WEBP", 4) == 0)
    return "WebP";
  /* Text can start with these two letters, but has no zeros where the reserved words are. */
  if (wg_file_head_starts_with (head, "BM") && wg_file_head_get_u32 (head, 6) == 0)
    return "BMP";
  for (gsize i = 0; i < G_N_ELEMENTS (signatures); i++)
    if (wg_file_head_starts_with (head, signatures[i][0]))
      return signatures[i][1];
  return NULL;
}

typedef enum
{
  REMEDY_NONE,
  REMEDY_UNPACK,
  REMEDY_CONVERT,
} Remedy;

/* A kind of file that lies among a game's files, and that Waterglass does not read. */
typedef struct
{
  const char *marks; /* signatures or extensions, with | between them */
  const char *name;
  Remedy remedy;
} Kind;

static const Kind by_signature[] = {
  /* Translators: this and the names that follow complete "This is %s". */
  { "IWAD|PWAD", N_ ("a Doom WAD archive") },
  { "RPak|SRPk", N_ ("an rpak archive"), REMEDY_UNPACK },
  { "Rar!|7z\xBC|MSCF|SPAK|GMAD", N_ ("an archive"), REMEDY_UNPACK },
  { "BZh", N_ ("a bzip2 file"), REMEDY_UNPACK },
  { "\x1F\x8B|\3757zXZ|\x28\xB5\x2F\xFD", N_ ("a compressed file"), REMEDY_UNPACK },
  { "\xABKTX", N_ ("a KTX texture"), REMEDY_CONVERT },
  { "IDPO|IDP2|IDP3|IDST|IDSQ|glTF", N_ ("a 3D model") },
  { "IDSP|IDS2", N_ ("a sprite") },
  { "QLIT", N_ ("the coloured lighting of a Quake map") },
  { "OggS|fLaC|ID3|IMPM|Extended Module|MThd", N_ ("a sound or music file") },
  { "\177ELF|MZ\x90", N_ ("a program or library") },
};

/* These have no signature at their start. */
static const Kind by_extension[] = {
  { "uz2|uz3", N_ ("a compressed download of a later Unreal Engine") },
  { "tar|gcf|iso", N_ ("an archive"), REMEDY_UNPACK },
  { "m8|m32", N_ ("a texture of a Quake 2 game"), REMEDY_CONVERT },
  { "wav|mp3|ogg|s3m", N_ ("a sound or music file") },
  { "mdl|md2|md3|vvd|vtx|phy|ani", N_ ("a 3D model") },
};

static const Kind *
find_by_signature (const WgFileHead *head)
{
  for (const Kind *kind = by_signature; kind < by_signature + G_N_ELEMENTS (by_signature); kind++)
    {
      g_auto (GStrv) signatures = g_strsplit (kind->marks, "|", -1);

      for (char **signature = signatures; *signature != NULL; signature++)
        if (wg_file_head_starts_with (head, *signature))
          return kind;
    }
  return NULL;
}

static const Kind *
find_by_extension (const char *path)
{
  for (const Kind *kind = by_extension; kind < by_extension + G_N_ELEMENTS (by_extension); kind++)
    if (wg_path_has_extension (path, kind->marks))
      return kind;
  return NULL;
}

gboolean
wg_sniff_has_foreign_name (const char *path)
{
  g_return_val_if_fail (path != NULL, FALSE);

  return find_by_extension (path) != NULL;
}

gboolean
wg_sniff_has_foreign_signature (const WgFileHead *head)
{
  g_return_val_if_fail (head != NULL, FALSE);

  return find_by_signature (head) != NULL;
}

static char *
describe_kind (const Kind *kind, gboolean is_certain)
{
  g_autofree char *what = g_strdup_printf (
      is_certain ? _ ("This is %s, which Waterglass does not read.")
                 : _ ("Going by its name, this is %s, which Waterglass does not read."),
      _ (kind->name));
  const char *remedy = kind->remedy == REMEDY_UNPACK
                           ? _ ("Unpack it first, then open what is inside.")
                       : kind->remedy == REMEDY_CONVERT ? _ ("Convert it to a PNG first.")
                                                        : NULL;

  return g_strjoin (" ", what, remedy, NULL);
}

/* Returns NULL for a file of no kind that is known. */
static char *
explain (const WgFileHead *head, const char *path)
{
  const char *picture = wg_sniff_picture (head);
  const char *extension = wg_path_get_extension (path);
  const Kind *certain = find_by_signature (head), *kind = certain ?: find_by_extension (path);

  if (head->size == 0)
    return g_strdup (_ ("The file is empty. Copy or download it again."));
  if (picture != NULL &&
      (wg_text_case_equal (extension, "png") || wg_text_case_equal (extension, "dds")))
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
  return kind != NULL ? describe_kind (kind, certain != NULL) : NULL;
}

void
wg_sniff_explain (const WgFileHead *head, const char *path, GError **error)
{
  g_autofree char *message = explain (head, path);
  g_autofree char *hex = wg_text_to_hex (head->bytes, MIN (head->size, 8), " ");

  if (message != NULL)
    wg_fail_at (error, WG_ERROR_UNSUPPORTED, 0, "%s", message);
  else
    wg_fail_at (error, WG_ERROR_UNSUPPORTED, 0,
                _ ("The file starts with %s, which is the signature of no format that Waterglass "
                   "reads. If it should be one, it is damaged: copy or download it again."),
                hex);
}

void
wg_sniff_explain_foreign (const WgFileHead *head, const char *path, GError **error)
{
  g_autofree char *message = explain (head, path);

  wg_fail_at (error, WG_ERROR_UNSUPPORTED, 0, "%s",
              message
                  ?: _ ("This file is in no format that Waterglass reads. Open an Unreal package, "
                        "a BSP map, an archive, a picture or a scene."));
}
