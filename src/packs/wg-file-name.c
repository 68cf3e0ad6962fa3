#include "packs/wg-file-name.h"

#include "base/wg-path.h"

#define SEPARATORS "_-. ()"

/* Material tools save a picture's other maps beside it, under such suffixes. */
static const char *const map_words[] = {
  "normal",
  "normals",
  "normalmap",
  "normalgl",
  "normaldx",
  "norm",
  "nrm",
  "nrml",
  "nor",
  "nm",
  "ddn",
  "bump",
  "bumpmap",
  "height",
  "heightmap",
  "disp",
  "displacement",
  "spec",
  "specular",
  "gloss",
  "glossiness",
  "rough",
  "roughness",
  "metal",
  "metallic",
  "metalness",
  "ao",
  "occlusion",
  "ambientocclusion",
  "orm",
  "arm",
  "rma",
  "emissive",
  "emission",
  "glow",
  "luma",
  "mask",
  "alpha",
  "opacity",
  "macro",
  NULL,
};
/* Upscalers' models have letters and some of those words in their names too, as in "4x_SwinIR-M".
 */
#define MAP_LETTERS "nhsrmeb"

/* `before` is the separator in front of `word`, which is in lower case. */
static WgFileRole
read_word (const char *word, char before, gboolean is_first, gboolean is_last)
{
  static const char *const side_words[] = {
    [WG_ROLE_DETAIL] = "detail", [WG_ROLE_BUMP] = "bump", [WG_ROLE_HEIGHT] = "height"
  };

  for (WgFileRole role = WG_ROLE_DETAIL; role <= WG_ROLE_HEIGHT && before == '.'; role++)
    if (g_str_equal (word, side_words[role]))
      return role;
  if (strlen (word) == 1 && strchr (MAP_LETTERS, *word) != NULL)
    return is_first || (is_last && before != '-') || (*word == 'n' && before != '-')
               ? WG_ROLE_OTHER_MAP
               : WG_ROLE_PICTURE;
  return g_strv_contains (map_words, word) || (is_first && g_str_equal (word, "detail"))
             ? WG_ROLE_OTHER_MAP
             : WG_ROLE_PICTURE;
}

static WgFileRole
read_suffix (const char *suffix)
{
  WgFileRole role = WG_ROLE_PICTURE;

  for (const char *at = suffix + strspn (suffix, SEPARATORS), *first = at;
       *at != '\0' && role == WG_ROLE_PICTURE;)
    {
      gsize length = strcspn (at, SEPARATORS);
      g_autofree char *word = g_ascii_strdown (at, (gssize) length);
      const char *next = at + length + strspn (at + length, SEPARATORS);

      role = read_word (word, at > suffix ? at[-1] : '\0', at == first, *next == '\0');
      at = next;
    }
  return role;
}

WgFileName
wg_file_name_read (const WgCatalogue *catalogue, const char *folder, const char *relative)
{
  g_return_val_if_fail (catalogue != NULL && folder != NULL && relative != NULL,
                        (WgFileName){ NULL });

  g_autofree char *suffix = NULL, *whole = g_build_filename (folder, relative, NULL),
                  *stem = wg_path_dup_stem (relative);
  WgFileName name = { wg_catalogue_recognise (catalogue, relative, &suffix)
                          ?: wg_catalogue_recognise (catalogue, whole, &suffix) };

  name.suffix_length = suffix != NULL ? strlen (suffix) : 0;
  name.role = wg_path_has_extension (relative, "flags") ? WG_ROLE_FLAGS : read_suffix (suffix ?: strrchr (stem, '.') ?: "");
  return name;
}
