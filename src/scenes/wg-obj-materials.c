#include "scenes/wg-obj-materials.h"

#include "base/wg-limits.h"
#include "base/wg-text.h"
#include "core/wg-formats.h"
#include "files/wg-file.h"
#include "image/wg-mip-stack.h"

#include <glib/gi18n.h>
#include <math.h>

#define BLANKS " \t"
#define WHITE WG_RGB (255, 255, 255)

typedef struct
{
  WgObjMaterials *materials;
  WgProblems *problems;
  WgContext *context;
  GHashTable *by_name; /* the WgObjMaterial that the mesh uses */
  gsize text_budget;
  gsize picture_budget;
  const char *library; /* the path of the one that is being read */
} Loader;

/* One line of a library. */
typedef struct
{
  WgTextFile *text;
  gsize offset;
  const char *rest; /* what has not been read yet */
} Line;

/* Returns whether the next word is `word`, and if so moves past it. */
static gboolean
take_word (Line *line, const char *word)
{
  gsize length = strcspn (line->rest, BLANKS);

  if (length != strlen (word) || g_ascii_strncasecmp (line->rest, word, length) != 0)
    return FALSE;
  line->rest += length + strspn (line->rest + length, BLANKS);
  return TRUE;
}

/* Returns how many it has read, with either decimal mark. */
static int
take_numbers (Line *line, double *numbers, int most)
{
  for (int count = 0; count < most; count++)
    {
      g_autofree char *word = g_strndup (line->rest, strcspn (line->rest, BLANKS));
      g_autofree char *digits = g_strdelimit (g_strdup (word), ",", '.');
      char *end;
      double number = g_ascii_strtod (digits, &end);

      if (end == digits || *end != '\0' || !isfinite (number))
        return count;
      numbers[count] = number;
      take_word (line, word);
    }
  return most;
}

/* Exporters often write a path of the author's own computer, so the name alone is tried too. */
static char *
find_file (const char *beside, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (beside),
                  *path = g_strstrip (
                      g_strdelimit (g_strdelimit (g_strdup (name), "\\", '/'), "\"", ' '));
  g_autofree char *last = g_path_get_basename (path),
                  *below = g_strconcat ("textures/", last, NULL);
  g_autofree char *whole =
      g_canonicalize_filename (path, g_path_is_absolute (folder) ? folder : NULL);
  const char *tries[] = { path, last, below };

  if (g_str_has_prefix (path, "../") && wg_file_query (whole) == WG_FILE_REGULAR)
    return g_steal_pointer (&whole);
  for (gsize i = 0; i < G_N_ELEMENTS (tries); i++)
    {
      g_autofree char *found = wg_file_find (folder, tries[i]);

      if (found != NULL && wg_file_query (found) == WG_FILE_REGULAR)
        return g_steal_pointer (&found);
    }
  return NULL;
}

static WgObjPicture *
read_picture (Loader *loader, const char *path, GError **error)
{
  WgSource *source = wg_file_open (path, error);

  if (source == NULL)
    return NULL;
  g_ptr_array_add (loader->materials->sources, source);

  g_autoptr (WgNode) node = wg_formats_open (path, loader->context);
  g_autoptr (WgTexture) texture =
      wg_node_has_flag (node, WG_NODE_TEXTURE) ? wg_node_open_texture (node, NULL, error) : NULL;
  gsize size = texture != NULL && texture->n_mips > 0
                   ? sizeof (WgColour) * texture->mips[0].width * texture->mips[0].height
                   : 0;
  g_autoptr (WgImage) image = size > 0 && size <= loader->picture_budget
                                  ? wg_texture_load_image (texture, 0, NULL, error)
                                  : NULL;

  wg_node_close (node);
  if (size > loader->picture_budget)
    wg_fail (error, WG_ERROR_LIMIT,
             _ ("With it the scene’s textures pass the limit of %d MiB. Use smaller ones."),
             (int) (WG_MAX_SCENE_TEXTURE_BYTES / WG_MIB));
  else if (image == NULL && *error == NULL)
    wg_fail (error, WG_ERROR_UNSUPPORTED,
             _ ("It holds no picture that can be read. Save it as a PNG."));
  if (image == NULL)
    return NULL;
  loader->picture_budget -= size;
  return g_memdup2 (&(WgObjPicture){ wg_image_to_rgba (image) }, sizeof (WgObjPicture));
}

/* Of the options before a picture's name, only its scale and its offset change what is shown. */
static WgMapping
take_options (Line *line)
{
  double scale[3] = { 1, 1 }, offset[3] = { 0 }, others[3];

  while (*line->rest == '-' && strpbrk (line->rest, BLANKS) != NULL)
    {
      g_autofree char *option = g_strndup (line->rest, strcspn (line->rest, BLANKS));
      double *numbers = g_str_equal (option, "-s")   ? scale
                        : g_str_equal (option, "-o") ? offset
                                                     : others;

      take_word (line, option);
      if (take_numbers (line, numbers, 3) == 0)
        {
          g_autofree char *value = g_strndup (line->rest, strcspn (line->rest, BLANKS));

          take_word (line, value);
        }
    }
  /* The mesh's v runs down, and the file's runs up. */
  return (WgMapping){ { scale[0], scale[1] }, { offset[0], 1 - scale[1] - offset[1] } };
}

static void
read_map (Loader *loader, Line *line, WgObjMaterial *material)
{
  g_autoptr (GError) error = NULL;

  material->mapping = take_options (line);

  g_autofree char *path = find_file (loader->library, line->rest);
  if (path == NULL)
    wg_fail (&error, WG_ERROR_MISSING, _ ("There is no such file. Put it beside the library."));
  else if (!g_hash_table_contains (loader->materials->pictures, path))
    g_hash_table_insert (loader->materials->pictures, g_strdup (path),
                         read_picture (loader, path, &error));
  loader->materials->lacks_files |= path == NULL;
  if (error != NULL)
    wg_text_file_remark (line->text, WG_SEVERITY_WARNING, line->offset,
                         _ ("Texture “%s”: %s The material keeps its flat colour."), line->rest,
                         error->message);
  material->texture = path != NULL ? g_hash_table_lookup (loader->materials->pictures, path) : NULL;
}

/* One number stands for a grey. */
static void
read_colour (Line *line, WgObjMaterial *material)
{
  double rgb[3];
  int count = take_numbers (line, rgb, 3);
  long bytes[3];

  if (count != 1 && count != 3)
    {
      wg_text_file_remark (line->text, WG_SEVERITY_WARNING, line->offset, "%s",
                           _ ("The colour cannot be read, so white is used. Write three numbers "
                              "from 0 to 1."));
      return;
    }
  for (int i = 0; i < 3; i++)
    bytes[i] = lrint (255 * CLAMP (rgb[i % count], 0, 1));
  material->colour = WG_RGB (bytes[0], bytes[1], bytes[2]);
}

static void
read_lines (Loader *loader, WgTextFile *text)
{
  WgObjMaterial *material = NULL;

  for (const char *at = text->chars + text->start; *at != '\0'; at += strspn (at, "\r\n"))
    {
      g_autofree char *chars = g_strstrip (g_strndup (at, strcspn (at, "\r\n")));
      Line line = { text, at - text->chars, chars };

      at += strcspn (at, "\r\n");
      if (take_word (&line, "newmtl"))
        {
          /* The first of two that have one name holds. */
          material = g_hash_table_lookup (loader->by_name, line.rest);
          g_hash_table_remove (loader->by_name, line.rest);
        }
      if (material == NULL)
        continue;
      material->is_defined = TRUE;
      if (take_word (&line, "Kd"))
        read_colour (&line, material);
      else if (take_word (&line, "map_Kd"))
        read_map (loader, &line, material);
      else if (take_word (&line, "map_d"))
        material->is_masked = TRUE;
    }
}

/* Returns whether the file is there. */
static gboolean
read_library (Loader *loader, const char *obj_path, const char *name)
{
  g_autofree char *path = find_file (obj_path, name);
  g_autoptr (GError) error = NULL;
  g_auto (WgTextFile) text = { NULL };
  WgSource *source = path != NULL ? wg_file_open (path, &error) : NULL;

  if (source != NULL)
    g_ptr_array_add (loader->materials->sources, source);
  if (source != NULL &&
      wg_text_file_load (&text, source, loader->text_budget, loader->problems, &error))
    {
      loader->text_budget -= wg_source_get_size (source);
      loader->library = path;
      read_lines (loader, &text);
    }
  if (error != NULL)
    wg_problems_add (loader->problems, WG_SEVERITY_WARNING, path, NULL, WG_NO_OFFSET, "%s",
                     error->message);
  return path != NULL;
}

/* A line names either one library, with spaces in its name, or several. */
static gboolean
read_libraries (Loader *loader, const char *obj_path, const char *line)
{
  g_auto (GStrv) names = g_strsplit_set (line, BLANKS, WG_MAX_COLUMNS);
  gboolean is_found = read_library (loader, obj_path, line),
           is_list = !is_found && names[1] != NULL;

  for (char **name = names; is_list && *name != NULL; name++)
    is_found |= **name != '\0' && read_library (loader, obj_path, *name);
  return is_found;
}

static void
material_clear (gpointer data)
{
  g_free (((WgObjMaterial *) data)->name);
}

static void
picture_free (gpointer data)
{
  g_autofree WgObjPicture *picture = data;

  if (picture == NULL)
    return;
  wg_image_unref (picture->image);
  g_clear_pointer (&picture->chain, wg_image_unref);
}

static void
warn (const Loader *loader, const char *path, const char *missing_library)
{
  const WgObjMaterial *items = (const WgObjMaterial *) loader->materials->items->data;
  guint first = 1;

  while (first < loader->materials->items->len && items[first].is_defined)
    first++;
  if (first == loader->materials->items->len)
    return;
  if (missing_library != NULL)
    wg_problems_add (loader->problems, WG_SEVERITY_WARNING, path, NULL, WG_NO_OFFSET,
                     _ ("Its material library “%s” is missing, so those materials are not shown. "
                        "Put it beside the OBJ."),
                     missing_library);
  else if (loader->materials->sources->len > 0)
    wg_problems_add (loader->problems, WG_SEVERITY_WARNING, path, NULL, WG_NO_OFFSET,
                     _ ("Its library has no material “%s”, so those faces are plain. Export the "
                        "mesh again with its materials."),
                     items[first].name);
}

WgObjMaterials *
wg_obj_materials_load (const char *path, const WgObjNames *names, WgProblems *problems)
{
  g_return_val_if_fail (path != NULL && names != NULL && problems != NULL, NULL);

  WgObjMaterials *materials = g_new0 (WgObjMaterials, 1);
  g_autoptr (WgContext) context = wg_context_new (NULL);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  Loader loader = {
    materials, problems, context, by_name, WG_MAX_TEXT_FILE_BYTES, WG_MAX_SCENE_TEXTURE_BYTES
  };
  const char *missing = NULL;

  materials->sources = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_source_unref);
  materials->pictures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, picture_free);
  materials->items = g_array_new (FALSE, TRUE, sizeof (WgObjMaterial));
  g_array_set_clear_func (materials->items, material_clear);
  g_array_set_size (materials->items, names->materials->len);
  for (guint i = 0; i < names->materials->len; i++)
    {
      WgObjMaterial *material = &g_array_index (materials->items, WgObjMaterial, i);

      *material = (WgObjMaterial){ wg_text_make_visible (names->materials->pdata[i]),
                                   .colour = WHITE, .mapping = WG_PLAIN_MAPPING };
      if (i > 0)
        g_hash_table_insert (by_name, names->materials->pdata[i], material);
    }
  for (guint i = 0; i < names->libraries->len && g_hash_table_size (by_name) > 0; i++)
    if (!read_libraries (&loader, absolute, names->libraries->pdata[i]))
      missing = missing ?: names->libraries->pdata[i];
  materials->lacks_files |= missing != NULL;
  warn (&loader, path, missing);

  /* Some exporters write a black colour beside a picture, and mean the picture alone. */
  for (guint i = 0; i < materials->items->len; i++)
    {
      WgObjMaterial *material = &g_array_index (materials->items, WgObjMaterial, i);

      if (material->texture != NULL && material->colour == WG_RGB (0, 0, 0))
        material->colour = WHITE;
    }
  return materials;
}

void
wg_obj_materials_free (WgObjMaterials *materials)
{
  g_return_if_fail (materials != NULL);

  g_array_unref (materials->items);
  g_ptr_array_unref (materials->sources);
  g_hash_table_unref (materials->pictures);
  g_free (materials);
}

gboolean
wg_obj_materials_are_stale (const WgObjMaterials *materials)
{
  g_return_val_if_fail (materials != NULL, FALSE);

  for (guint i = 0; i < materials->sources->len; i++)
    if (!wg_source_check (materials->sources->pdata[i], NULL))
      return TRUE;
  return materials->lacks_files;
}

const WgObjMaterial *
wg_obj_materials_find_main (const WgObjMaterials *materials, const WgMesh *mesh)
{
  g_return_val_if_fail (materials != NULL && mesh != NULL, NULL);

  g_autofree guint *counts = g_new0 (guint, materials->items->len);
  guint best = 0;

  for (guint i = 0; i < mesh->batches->len; i++)
    {
      const WgMeshBatch *batch = &g_array_index (mesh->batches, WgMeshBatch, i);

      if ((counts[batch->material] += batch->count) > counts[best])
        best = batch->material;
    }
  return &g_array_index (materials->items, WgObjMaterial, best);
}

WgImage *
wg_obj_picture_get_chain (WgObjPicture *picture)
{
  g_return_val_if_fail (picture != NULL, NULL);

  if (g_once_init_enter (&picture->chain))
    g_once_init_leave (&picture->chain, wg_mip_stack_new (picture->image));
  return picture->chain;
}
