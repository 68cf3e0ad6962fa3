#include "image/vtf/wg-vmt.h"

#include "base/wg-text.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>

#define FOLDER "materials/"

/* The first value of a key wins, so a patch's are added before those that it includes. */
static void
add_parameters (WgVmt *vmt, const WgKeyValue *block)
{
  for (guint i = 0; block != NULL && i < block->children->len; i++)
    {
      const WgKeyValue *pair = block->children->pdata[i];

      if (pair->applies && pair->value != NULL &&
          !g_hash_table_contains (vmt->parameters, pair->key))
        g_hash_table_insert (vmt->parameters, g_strdup (pair->key), g_strdup (pair->value));
    }
}

static gboolean
load (WgVmt *vmt,
      const char *path,
      const WgSearchPath *search,
      int depth,
      WgProblems *warnings,
      GError **error)
{
  g_autoptr (WgSource) source = wg_file_open (path, error);
  g_autoptr (WgKeyValue) root =
      source != NULL ? wg_key_values_read (source, warnings, error) : NULL;
  const WgKeyValue *shader = wg_key_values_get_block (root, NULL);

  if (root == NULL)
    return FALSE;
  if (shader == NULL)
    return wg_fail (error, WG_ERROR_DAMAGED,
                    _ ("%s is not a material. It needs a shader’s name, and then its parameters in "
                       "braces."),
                    wg_source_get_name (source));
  if (!wg_text_case_equal (shader->key, "patch"))
    {
      vmt->shader = g_strdup (shader->key);
      add_parameters (vmt, shader);
      return TRUE;
    }

  const char *name = wg_key_values_get (shader, "include") ?: "";
  g_autofree char *included = wg_search_path_find (search, name);
  if (depth >= WG_MAX_VMT_INCLUDES)
    return wg_fail (error, WG_ERROR_LIMIT,
                    _ ("Patches include each other deeper than the limit of %d. Check whether %s "
                       "includes itself."),
                    WG_MAX_VMT_INCLUDES, wg_source_get_name (source));
  if (included == NULL)
    {
      g_autofree char *shown = wg_text_make_visible (name),
                      *where = wg_search_path_describe (search);

      return wg_fail (error, WG_ERROR_MISSING,
                      _ ("This patch includes “%s”, which was not found. %s"), shown, where);
    }
  add_parameters (vmt, wg_key_values_get_block (shader, "replace"));
  add_parameters (vmt, wg_key_values_get_block (shader, "insert"));
  return load (vmt, included, search, depth + 1, warnings, error);
}

static gboolean
is_set (const WgVmt *vmt, const char *parameter)
{
  return g_ascii_strtod (wg_vmt_get (vmt, parameter) ?: "", NULL) != 0;
}

WgVmt *
wg_vmt_load (const char *path, const WgSearchPath *search, WgProblems *warnings, GError **error)
{
  g_return_val_if_fail (path != NULL && search != NULL, NULL);

  g_autoptr (WgVmt) vmt = g_new0 (WgVmt, 1);

  vmt->parameters = g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, g_free, g_free);
  if (!load (vmt, path, search, 0, warnings, error))
    return NULL;
  vmt->blend = is_set (vmt, "$additive")      ? WG_VMT_ADDITIVE
               : is_set (vmt, "$alphatest")   ? WG_VMT_ALPHA_TEST
               : is_set (vmt, "$translucent") ? WG_VMT_TRANSLUCENT
                                              : WG_VMT_OPAQUE;
  vmt->is_two_sided = is_set (vmt, "$nocull");
  return g_steal_pointer (&vmt);
}

void
wg_vmt_free (WgVmt *vmt)
{
  g_return_if_fail (vmt != NULL);

  g_hash_table_unref (vmt->parameters);
  g_free (vmt->shader);
  g_free (vmt);
}

const char *
wg_vmt_get (const WgVmt *vmt, const char *parameter)
{
  g_return_val_if_fail (vmt != NULL && parameter != NULL, NULL);

  return g_hash_table_lookup (vmt->parameters, parameter);
}

char *
wg_vmt_dup_file_name (const char *name, const char *extension)
{
  g_return_val_if_fail (name != NULL && extension != NULL, NULL);

  g_autofree char *clean = g_strstrip (g_strdelimit (g_strdup (name), "\\", '/'));

  /* Authors also leave the extension of the picture that they made the texture from. */
  if (wg_path_has_extension (clean, "vmt|vtf|tga|psd"))
    *strrchr (clean, '.') = '\0';
  return g_strconcat (FOLDER, clean + strspn (clean, "/"), ".", extension, NULL);
}

static char *
find (const WgSearchPath *search, const char *name, const char *extension)
{
  g_return_val_if_fail (search != NULL && name != NULL, NULL);

  g_autofree char *file = wg_vmt_dup_file_name (name, extension);
  gboolean has_folder = g_ascii_strncasecmp (file + strlen (FOLDER), FOLDER, strlen (FOLDER)) == 0;

  return wg_search_path_find (search, file)
             ?: (has_folder ? wg_search_path_find (search, file + strlen (FOLDER)) : NULL);
}

char *
wg_vmt_find_material (const WgSearchPath *search, const char *name)
{
  return find (search, name, "vmt");
}

char *
wg_vmt_find_texture (const WgSearchPath *search, const char *name)
{
  return find (search, name, "vtf");
}
