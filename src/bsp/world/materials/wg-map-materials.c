#include "bsp/world/materials/wg-map-materials.h"

#include "base/wg-parallel.h"
#include "base/wg-text.h"
#include "bsp/wg-map-texture.h"
#include "files/wg-file.h"
#include "image/quake/wg-miptex.h"
#include "image/vtf/wg-vmt.h"

#include <glib/gi18n.h>

#define FIRST_RPAK_VERSION 37

typedef struct
{
  WgMapMaterials *materials;
  WgProblems *problems;
  WgLocation embedded; /* the lump of textures in Quake and GoldSrc */
  GHashTable *shaders;
} Finder;

G_GNUC_PRINTF (2, 3)
static void
fail (WgFoundMaterial *found, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  found->failure = wg_text_make_visible (text);
}

/* Takes ownership of `path`, which may be NULL. Its extension goes on the end of `stem`. */
static gboolean
use_file (WgFoundMaterial *found, const char *stem, char *path)
{
  if (path == NULL)
    return FALSE;

  g_autofree char *name = g_strconcat (stem, ".", wg_path_get_extension (path), NULL);
  found->path = path;
  found->image = g_ascii_strdown (name, -1);
  return TRUE;
}

static void
find_miptex (const Finder *finder, const WgMapMaterial *material, WgFoundMaterial *found)
{
  g_auto (WgMiptex) miptex = { NULL };
  g_autoptr (GError) error = NULL;

  found->blend = material->name[0] == '{' ? WG_MAP_BLEND_MASK : WG_MAP_BLEND_OPAQUE;
  if (!wg_miptex_read (&miptex, &finder->embedded, material->record,
                       finder->materials->geometry->bsp->family->textures, NULL, &error))
    found->failure = g_strdup (error->message);
  else if (miptex.mips[0].source != NULL ||
           (found->path = wg_search_path_find (finder->materials->search, material->name)) != NULL)
    found->image = g_ascii_strdown (material->name, -1);
  else
    fail (found, _ ("The map only names “%s”, and no WAD has it."), material->name);
}

static void
find_wal (const Finder *finder, const WgMapMaterial *material, WgFoundMaterial *found)
{
  g_autofree char *stem = g_strconcat ("textures/", material->name, NULL);

  if (!use_file (found, stem,
                 wg_search_path_find_any (finder->materials->search, stem, "wal|tga|png|jpg")))
    fail (found, _ ("“%s.wal” was not found."), stem);
}

/* Scripts often say .tga of a file that is a JPEG. */
static gboolean
find_quake3_image (const Finder *finder, const char *name, WgFoundMaterial *found)
{
  g_autofree char *stem = wg_shader_dup_stem (name);

  return use_file (found, stem,
                   wg_search_path_find_any (finder->materials->search, stem, "tga|jpg|png|dds"));
}

static void
find_shader (const Finder *finder, const WgMapMaterial *material, WgFoundMaterial *found)
{
  const WgShader *shader = wg_shader_table_get (finder->shaders, material->name);

  if (shader == NULL)
    {
      if (!find_quake3_image (finder, material->name, found))
        fail (found, _ ("No shader script defines “%s”, and no picture has that name."),
              material->name);
      return;
    }
  found->definition = g_strdup (shader->path);
  found->line = shader->line;
  found->blend = shader->blend;
  found->is_two_sided = shader->is_two_sided;
  if (shader->blend >= WG_MAP_BLEND_SKY || shader->images->len == 0)
    return;
  for (guint i = 0; i < shader->images->len; i++)
    if (find_quake3_image (finder, shader->images->pdata[i], found))
      return;
  fail (found, _ ("Its shader names “%s”, which was not found."),
        (const char *) shader->images->pdata[0]);
}

static void
find_vmt (const Finder *finder, const WgMapMaterial *material, WgFoundMaterial *found)
{
  static const WgMapBlend blends[] = { [WG_VMT_OPAQUE] = WG_MAP_BLEND_OPAQUE,
                                       [WG_VMT_ALPHA_TEST] = WG_MAP_BLEND_MASK,
                                       [WG_VMT_TRANSLUCENT] = WG_MAP_BLEND_ALPHA,
                                       [WG_VMT_ADDITIVE] = WG_MAP_BLEND_ADD };
  const WgSearchPath *search = finder->materials->search;
  g_autofree char *name = wg_vmt_dup_file_name (material->name, "vmt");
  g_autoptr (GError) error = NULL;

  if ((found->definition = wg_vmt_find_material (search, material->name)) == NULL)
    {
      fail (found, _ ("“%s” was not found."), name);
      return;
    }

  g_autoptr (WgVmt) vmt = wg_vmt_load (found->definition, search, finder->problems, &error);
  if (vmt == NULL)
    {
      found->failure = g_strdup (error->message);
      if (!g_error_matches (error, WG_ERROR, WG_ERROR_MISSING))
        wg_problems_add_error (finder->problems, found->definition, NULL, error);
      return;
    }

  const char *base = wg_vmt_get (vmt, "$basetexture");
  g_autofree char *file = base != NULL ? wg_vmt_dup_file_name (base, "vtf") : NULL;
  found->blend = blends[vmt->blend];
  found->is_two_sided = vmt->is_two_sided;
  if (base != NULL && (found->path = wg_vmt_find_texture (search, base)) != NULL)
    found->image = g_ascii_strdown (file, -1);
  else if (base != NULL)
    fail (found, _ ("Its VMT names “%s”, which was not found."), file);
}

static const struct
{
  WgGameEngine engine;
  void (*find) (const Finder *finder, const WgMapMaterial *material, WgFoundMaterial *found);
} families[] = {
  [WG_MAP_QUAKE] = { WG_ENGINE_QUAKE, find_miptex },
  [WG_MAP_GOLDSRC] = { WG_ENGINE_GOLDSRC, find_miptex },
  [WG_MAP_QUAKE2] = { WG_ENGINE_QUAKE2, find_wal },
  [WG_MAP_QUAKE3] = { WG_ENGINE_QUAKE3, find_shader },
  [WG_MAP_SOURCE] = { WG_ENGINE_SOURCE, find_vmt },
  [WG_MAP_TITANFALL] = { WG_ENGINE_SOURCE, find_vmt },
};

static void
find_one (guint index, gpointer data)
{
  const Finder *finder = data;
  const WgMapGeometry *geometry = finder->materials->geometry;
  const WgMapMaterial *material = wg_map_geometry_get_material (geometry, index);
  WgFoundMaterial *found = wg_map_materials_get (finder->materials, index);

  if (found->n_faces > 0 && material->name == NULL)
    found->failure = g_strdup (_ ("The map has no record of this texture, not even its name."));
  else if (found->n_faces > 0 && index >= WG_MAX_MATERIALS)
    found->failure =
        g_strdup_printf (_ ("Only a map’s first %d materials are looked for."), WG_MAX_MATERIALS);
  else if (found->n_faces > 0)
    families[geometry->engine].find (finder, material, found);
}

/* Engines disagree on which of two definitions wins. Here the first does, by the files' names. */
static void
read_scripts (const Finder *finder, const char *folder, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) paths = wg_search_path_list (finder->materials->search, folder, "shader");

  for (guint i = 0; i < paths->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (WgSource) source = wg_file_open (paths->pdata[i], &error);
      g_autofree char *text =
          source != NULL ? wg_source_read_text (source, WG_MAX_TEXT_FILE_BYTES, &error) : NULL;

      if (text != NULL)
        wg_shader_script_read (finder->shaders, text, paths->pdata[i], finder->problems);
      else
        wg_problems_add_error (finder->problems, paths->pdata[i], NULL, error);
    }
}

static void
load_shaders (const Finder *finder, GCancellable *cancellable)
{
  const WgMapMaterials *materials = finder->materials;

  for (guint i = 0; i < materials->list->len; i++)
    if (wg_map_materials_get (materials, i)->n_faces > 0)
      wg_shader_table_want (finder->shaders,
                            wg_face_reader_get_name (&materials->geometry->reader, (int) i));
  read_scripts (finder, "scripts", cancellable);
  /* Raven's games keep theirs here. */
  read_scripts (finder, "shaders", cancellable);
}

static void
found_clear (gpointer data)
{
  WgFoundMaterial *found = data;

  g_clear_pointer (&found->mips, g_ptr_array_unref);
  g_free (found->definition);
  g_free (found->image);
  g_free (found->path);
  g_free (found->failure);
}

WgMapMaterials *
wg_map_materials_find (const WgMapGeometry *geometry,
                       WgContext *context,
                       WgProblems *problems,
                       GCancellable *cancellable)
{
  g_return_val_if_fail (geometry != NULL && context != NULL, NULL);

  WgMapMaterials *materials = g_new (WgMapMaterials, 1);
  const WgBsp *bsp = geometry->bsp;

  *materials = (WgMapMaterials){ geometry, g_array_new (FALSE, TRUE, sizeof (WgFoundMaterial)) };
  g_array_set_clear_func (materials->list, found_clear);
  g_array_set_size (materials->list, geometry->reader.materials->len);
  for (guint i = 0; i < geometry->faces->len; i++)
    {
      const WgMapFace *face = wg_map_geometry_get_face (geometry, i);

      wg_map_materials_get (materials, face->material)->n_faces +=
          face->kind == WG_FACE_DRAWN && face->model != WG_NO_RECORD;
    }
  if (geometry->faces->len == 0 ||
      (geometry->engine >= WG_MAP_TITANFALL && bsp->family->first_version >= FIRST_RPAK_VERSION))
    return materials;

  g_autoptr (GHashTable) shaders = wg_shader_table_new ();
  Finder finder = { materials, problems, .shaders = shaders };
  const WgLump *lump = wg_bsp_find_content (bsp, WG_LUMP_MIP_TEXTURES);
  g_autoptr (WgSource) source =
      lump != NULL ? wg_lump_open (bsp, lump, &finder.embedded, NULL) : NULL;

  materials->search =
      geometry->engine <= WG_MAP_GOLDSRC
          ? wg_map_texture_find_wads (bsp, context)
          : wg_game_files_dup_search_path (context, families[geometry->engine].engine,
                                           wg_source_get_path (bsp->source));
  if (geometry->engine == WG_MAP_QUAKE3)
    load_shaders (&finder, cancellable);
  wg_parallel_for (materials->list->len, find_one, &finder, NULL, cancellable);
  return materials;
}

void
wg_map_materials_free (WgMapMaterials *materials)
{
  g_return_if_fail (materials != NULL);

  g_clear_pointer (&materials->search, wg_search_path_unref);
  g_array_unref (materials->list);
  g_free (materials->palette_failure);
  g_free (materials);
}

const char *
wg_map_blend_get_name (WgMapBlend blend)
{
  static const char *const names[] = { "opaque", "mask", "blend", "add", "sky", "none" };

  g_return_val_if_fail (blend < G_N_ELEMENTS (names), NULL);

  return names[blend];
}

char *
wg_map_materials_describe_missing (const WgMapMaterials *materials)
{
  g_return_val_if_fail (materials != NULL, NULL);

  guint n_used = 0, n_missing = 0, n_nameless = 0;

  for (guint i = 0; i < materials->list->len; i++)
    {
      n_used += wg_map_materials_get (materials, i)->n_faces > 0;
      n_missing += wg_map_materials_get (materials, i)->failure != NULL;
      n_nameless += wg_map_materials_get (materials, i)->failure != NULL &&
                    wg_map_geometry_get_material (materials->geometry, i)->name == NULL;
    }
  if (n_missing == 0)
    return NULL;
  if (n_nameless == n_missing)
    return g_strdup_printf (
        _ ("Textures that the map does not even name, and that are drawn grey: %u of %u. "
           "Compile it again where the compiler can find them."),
        n_missing, n_used);

  g_autofree char *where = wg_search_path_describe (materials->search);
  return g_strdup_printf (
      _ ("Textures that are missing, and drawn grey: %u of %u. %s Name the game’s folder with Use "
         "a Game’s Files… in the Open menu, or with --root."),
      n_missing, n_used, where);
}
