#include "scenes/nova/wg-obj.h"

#include "base/wg-limits.h"
#include "base/wg-text.h"
#include "model/wg-obj-writer.h"

#include <glib/gi18n.h>
#include <math.h>

#define BLANKS " \t"
#define LONGEST_NUMBER 64
#define NONE (-1)

/* The kinds of entry, in the order of a corner's parts, and then the face. */
enum
{
  VERTEX,
  UV,
  NORMAL,
  N_LISTS,
  FACE = N_LISTS,
};

typedef enum
{
  QUIRK_TAB,
  QUIRK_CAPITALS,
  QUIRK_COMMA,
  QUIRK_ORDER,
} Quirk;

typedef struct
{
  float at[3];
  float colour[3]; /* of a vertex; the first is NaN if it has none */
} Entry;

/* Faces are built last, because one may come before its vertices. */
typedef struct
{
  int indices[N_LISTS];
} Corner;

typedef struct
{
  guint32 offset;
  guint32 first_corner;
  guint32 n_corners;
  guint32 material;
  gboolean is_early; /* it needs its vertices for a normal, and they come later */
} Face;

typedef struct
{
  WgTextFile text;
  const char *word;
  gsize length; /* of the word; 0 at the end of the line */
  WgField *line;
  GArray *lists[N_LISTS];
  GArray *corners;
  GArray *faces;
  guint quirks;
  gboolean is_faulty;
  gboolean has_flat_face;
  gboolean normals_shift;

  WgObjNames *names;   /* NULL if materials and colours are not wanted */
  GHashTable *numbers; /* of the materials, by name */
  guint material;
  float brightest; /* of all vertex colours; negative if there are none */
} Parser;

static gsize
get_offset (const Parser *parser)
{
  return parser->word - parser->text.chars;
}

/* Something that is read here as it was meant, and by Nova otherwise. It is said once a file. */
static void
note_quirk (Parser *parser, Quirk quirk)
{
  static const char *const remarks[] = {
    [QUIRK_TAB] = N_ ("Nova does not take a tab between words. Replace tabs by spaces for it."),
    [QUIRK_CAPITALS] = N_ ("Nova skips keywords in capitals. Write v, vt, vn and f for it."),
    [QUIRK_COMMA] = N_ ("A comma is read as a decimal point here, but Nova drops it, and reads 1,5 "
                        "as 15. Export the mesh with decimal points for it."),
    [QUIRK_ORDER] = N_ ("Nova refuses a face without normals that comes before its vertices. Put "
                        "the vertices first for it."),
  };

  if (!(parser->quirks & 1U << quirk))
    wg_text_file_remark (&parser->text, WG_SEVERITY_WARNING, get_offset (parser), "%s",
                         _ (remarks[quirk]));
  parser->quirks |= 1U << quirk;
}

static void
note_fault (Parser *parser, gsize offset, const char *cause)
{
  parser->is_faulty = TRUE;
  wg_text_file_remark (&parser->text, WG_SEVERITY_PROBLEM, offset,
                       _ ("%s What depends on it is left out, and Nova refuses the whole file. "
                          "Export the mesh again."),
                       cause);
}

static gboolean
next_word (Parser *parser)
{
  parser->word += parser->length;
  parser->word += strspn (parser->word, BLANKS);
  parser->length = *parser->word == '#' ? 0 : strcspn (parser->word, BLANKS "\r\n");
  return parser->length > 0;
}

static WgField *
record_word (Parser *parser, const char *name, const char *type)
{
  return wg_field_add (parser->line, name, type,
                       &(WgLocation){ parser->text.source, get_offset (parser), parser->length });
}

/* NaN if the word is no number. */
static float
read_number (Parser *parser, const char *name)
{
  char digits[LONGEST_NUMBER + 1], *end;

  if (parser->length > LONGEST_NUMBER)
    return NAN;
  memcpy (digits, parser->word, parser->length);
  digits[parser->length] = '\0';

  char *comma = strchr (digits, ',');
  if (comma != NULL)
    *comma = '.';

  float number = (float) g_ascii_strtod (digits, &end);
  if (*end != '\0' || !isfinite (number) || strpbrk (digits, "xX") != NULL)
    return NAN;
  if (comma != NULL)
    note_quirk (parser, QUIRK_COMMA);
  wg_field_set_float (record_word (parser, name, "number"), number);
  return number;
}

/* Three more numbers after a vertex are its colour. A single one is a weight, and is skipped. */
static void
read_colour (Parser *parser, float colour[3])
{
  float sum = 0;

  for (int i = 0; i < 3; i++)
    sum += colour[i] = next_word (parser) ? read_number (parser, "") : NAN;
  if (isnan (sum))
    colour[0] = NAN;
  for (int i = 0; i < 3 && !isnan (sum); i++)
    parser->brightest = fmaxf (parser->brightest, fmaxf (colour[i], 0));
}

/* One that cannot be read still takes its number. */
static void
read_entry (Parser *parser, int kind)
{
  static const char *const names[][3] = { { "X", "Y", "Z" }, { "S", "T" } };
  Entry entry = { { 0 } };

  for (int i = 0; i < (kind == UV ? 2 : 3); i++)
    entry.at[i] = next_word (parser)    ? read_number (parser, names[kind == UV][i])
                  : kind == UV && i > 0 ? 0
                                        : NAN;
  if (isnan (entry.at[0]) || isnan (entry.at[1]) || isnan (entry.at[2]))
    {
      entry.at[0] = NAN;
      note_fault (parser, get_offset (parser), _ ("A number is missing, or cannot be read."));
    }
  if (kind == VERTEX && parser->names != NULL)
    read_colour (parser, entry.colour);
  if (kind == UV)
    entry.at[1] = 1 - entry.at[1];
  /* Nova numbers the normals that it works out for itself among the file's. */
  parser->normals_shift |= kind == NORMAL && parser->has_flat_face;
  g_array_append_val (parser->lists[kind], entry);
}

/* FALSE for a word that is no corner. An index that can never be right becomes G_MAXINT. */
static gboolean
read_corner (Parser *parser, Corner *corner)
{
  const char *at = parser->word, *end = at + parser->length;

  *corner = (Corner){ { NONE, NONE, NONE } };
  for (int kind = 0; kind < N_LISTS && at < end; kind++)
    {
      char *after;
      gint64 number = g_ascii_strtoll (at, &after, 10), count = parser->lists[kind]->len;
      gint64 index = number < 0 ? count + number : number - 1;

      if (after > at && after <= end && (after == end || *after == '/'))
        corner->indices[kind] = index >= 0 ? MIN (index, G_MAXINT) : G_MAXINT;
      at = (const char *) memchr (at, '/', end - at) ?: end - 1;
      at++;
    }
  if (corner->indices[UV] >= (int) parser->lists[UV]->len)
    corner->indices[UV] = NONE;
  return corner->indices[VERTEX] != NONE;
}

static void
read_face (Parser *parser)
{
  Face face = { get_offset (parser), parser->corners->len, .material = parser->material };
  gboolean is_flat = FALSE, is_early = FALSE;
  Corner corner;

  while (next_word (parser) && parser->corners->len <= 3 * WG_MAX_SCENE_TRIANGLES)
    if (read_corner (parser, &corner))
      {
        if (face.n_corners++ < WG_MAX_COLUMNS)
          wg_field_set_text (record_word (parser, "Corner", "v/vt/vn"), "%.*s",
                             (int) parser->length, parser->word);
        g_array_append_val (parser->corners, corner);
        is_flat |= corner.indices[NORMAL] == NONE;
        is_early |= corner.indices[VERTEX] >= (int) parser->lists[VERTEX]->len &&
                    corner.indices[VERTEX] < G_MAXINT;
      }
  if (face.n_corners < 3)
    {
      g_array_set_size (parser->corners, face.first_corner);
      return;
    }
  parser->has_flat_face |= is_flat;
  face.is_early = is_flat && is_early;
  g_array_append_val (parser->faces, face);
}

static gboolean
is_word (const Parser *parser, const char *keyword)
{
  return strlen (keyword) == parser->length &&
         g_ascii_strncasecmp (parser->word, keyword, parser->length) == 0;
}

/* A name is the rest of its line, and so may hold spaces. */
static void
read_name (Parser *parser, gboolean is_library)
{
  const char *start = parser->word + parser->length;
  g_autofree char *name = g_strstrip (g_strndup (start, strcspn (start, "\r\n")));
  GPtrArray *names = is_library ? parser->names->libraries : parser->names->materials;

  if (!is_library)
    parser->material = GPOINTER_TO_UINT (g_hash_table_lookup (parser->numbers, name));
  if (*name == '\0' || names->len > WG_MAX_SCENE_OBJECTS || (!is_library && parser->material != 0))
    return;
  if (!is_library)
    g_hash_table_insert (parser->numbers, name, GUINT_TO_POINTER (parser->material = names->len));
  g_ptr_array_add (names, g_steal_pointer (&name));
}

static void
read_line (Parser *parser, WgField *sink)
{
  static const char *const keywords[] = { "v", "vt", "vn", "f" };
  int kind = 0;

  if (!next_word (parser))
    return;
  if (parser->names != NULL && (is_word (parser, "mtllib") || is_word (parser, "usemtl")))
    read_name (parser, is_word (parser, "mtllib"));
  while (kind <= FACE && !is_word (parser, keywords[kind]))
    kind++;
  if (kind > FACE)
    return;

  gsize used = strcspn (parser->word, "#\r\n");
  while (g_ascii_isspace (parser->word[used - 1]))
    used--;
  if (memchr (parser->word, '\t', used) != NULL)
    note_quirk (parser, QUIRK_TAB);
  if (strncmp (parser->word, keywords[kind], parser->length) != 0)
    note_quirk (parser, QUIRK_CAPITALS);

  parser->line = wg_field_add (sink, "", keywords[kind],
                               &(WgLocation){ parser->text.source, get_offset (parser), used });
  wg_field_set_name (parser->line, "%s %u", keywords[kind],
                     (kind == FACE ? parser->faces : parser->lists[kind])->len + 1);
  if (kind == FACE)
    read_face (parser);
  else
    read_entry (parser, kind);
}

static gboolean
read_lines (Parser *parser, WgField *sink, GError **error)
{
  for (parser->word = parser->text.chars + parser->text.start; *parser->word != '\0';)
    {
      gsize n_entries = parser->corners->len;

      for (int kind = 0; kind < N_LISTS; kind++)
        n_entries += parser->lists[kind]->len;
      parser->length = 0;
      read_line (parser, n_entries < WG_MAX_LUMP_FIELDS ? sink : NULL);
      if (parser->corners->len - 2 * parser->faces->len > WG_MAX_SCENE_TRIANGLES)
        {
          g_autofree char *cause =
              g_strdup_printf (_ ("The mesh has more than the limit of %d triangles. Simplify it."),
                               WG_MAX_SCENE_TRIANGLES);

          return wg_text_file_fail (&parser->text, error, WG_ERROR_LIMIT, get_offset (parser),
                                    cause);
        }
      parser->word += strcspn (parser->word, "\r\n");
      parser->word += strspn (parser->word, "\r\n");
    }
  return TRUE;
}

static const float *
get_entry (const Parser *parser, int kind, int index)
{
  return index != NONE && (guint) index < parser->lists[kind]->len
             ? g_array_index (parser->lists[kind], Entry, index).at
             : NULL;
}

/* Most programs write colours from 0 to 1, but some write them from 0 to 255. */
static WgColour
get_colour (const Parser *parser, int vertex)
{
  const float *colour = g_array_index (parser->lists[VERTEX], Entry, vertex).colour;
  float scale = parser->brightest >= 2 ? 1 : 255;
  long bytes[3];

  for (int i = 0; i < 3; i++)
    bytes[i] = isnan (colour[0]) ? 255 : lrintf (CLAMP (colour[i] * scale, 0, 255));
  return WG_RGB (bytes[0], bytes[1], bytes[2]);
}

static void
build_face (Parser *parser, const Face *face, WgMesh *mesh)
{
  g_autofree WgVertex *corners = g_new0 (WgVertex, face->n_corners);
  gboolean is_flat = FALSE;

  for (guint i = 0; i < face->n_corners; i++)
    {
      const int *indices = g_array_index (parser->corners, Corner, face->first_corner + i).indices;
      const float *position = get_entry (parser, VERTEX, indices[VERTEX]),
                  *uv = get_entry (parser, UV, indices[UV]),
                  *normal = get_entry (parser, NORMAL, indices[NORMAL]);

      if (position == NULL || (normal == NULL && indices[NORMAL] != NONE))
        note_fault (parser, face->offset, _ ("A face names a vertex or normal that is not there."));
      if (position == NULL || isnan (position[0]) || (uv != NULL && isnan (uv[0])))
        return;
      memcpy (corners[i].position, position, sizeof corners[i].position);
      if (uv != NULL)
        memcpy (corners[i].uv, uv, sizeof corners[i].uv);
      if (normal != NULL)
        memcpy (corners[i].normal, normal, sizeof corners[i].normal);
      if (parser->brightest >= 0)
        corners[i].colour = get_colour (parser, indices[VERTEX]);
      is_flat |= normal == NULL || isnan (normal[0]);
    }
  parser->word = parser->text.chars + face->offset;
  if (face->is_early)
    note_quirk (parser, QUIRK_ORDER);
  if (is_flat)
    wg_nova_flatten (corners, face->n_corners);
  if (face->material != parser->material)
    wg_mesh_start_batch (mesh, parser->material = face->material, WG_NO_LIGHTMAP);
  for (guint i = 2; i < face->n_corners; i++)
    wg_mesh_add_polygon (mesh, (WgVertex[]){ corners[0], corners[i - 1], corners[i] }, 3,
                         WG_ANTICLOCKWISE, (int) face->material);
}

static gboolean
has_uvs (const Parser *parser)
{
  for (guint i = 0; i < parser->corners->len; i++)
    {
      const int *indices = g_array_index (parser->corners, Corner, i).indices;
      const float *uv = get_entry (parser, UV, indices[UV]);

      if (uv != NULL && !isnan (uv[0]) && get_entry (parser, VERTEX, indices[VERTEX]) != NULL)
        return TRUE;
    }
  return FALSE;
}

static WgMesh *
build (Parser *parser, GError **error)
{
  g_autoptr (WgMesh) mesh = wg_mesh_new (WG_VERTEX_NORMAL | (has_uvs (parser) ? WG_VERTEX_UV : 0) |
                                         (parser->brightest >= 0 ? WG_VERTEX_COLOUR : 0));

  /* Nova measures a mesh by all its vertices, whether a face uses them or not. */
  for (guint i = 0; i < parser->lists[VERTEX]->len; i++)
    {
      const float *at = g_array_index (parser->lists[VERTEX], Entry, i).at;

      if (!isnan (at[0]))
        wg_box_add (&mesh->bounds, wg_vector (at));
    }
  if (wg_box_is_empty (&mesh->bounds))
    {
      wg_fail (error, WG_ERROR_DAMAGED,
               _ ("There are no vertices, so this is no mesh. Export it again as Wavefront OBJ."));
      return NULL;
    }
  parser->material = 0;
  for (guint i = 0; i < parser->faces->len; i++)
    build_face (parser, &g_array_index (parser->faces, Face, i), mesh);
  return g_steal_pointer (&mesh);
}

static WgMesh *
parse (WgSource *source,
       WgObjNames *names,
       gboolean *nova_reads,
       WgField *sink,
       WgProblems *problems,
       GError **error)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (g_str_hash, g_str_equal);
  Parser parser = { .corners = g_array_new (FALSE, FALSE, sizeof (Corner)),
                    .faces = g_array_new (FALSE, FALSE, sizeof (Face)),
                    .names = names,
                    .numbers = numbers,
                    .brightest = -1 };
  WgMesh *mesh = NULL;

  for (int kind = 0; kind < N_LISTS; kind++)
    parser.lists[kind] = g_array_new (FALSE, FALSE, sizeof (Entry));
  if (wg_text_file_load (&parser.text, source, WG_MAX_OBJ_BYTES, problems, error) &&
      read_lines (&parser, sink, error))
    mesh = build (&parser, error);
  if (nova_reads != NULL)
    *nova_reads = parser.quirks == 0 && !parser.is_faulty && !parser.normals_shift &&
                  !parser.text.is_converted;

  for (int kind = 0; kind < N_LISTS; kind++)
    g_array_unref (parser.lists[kind]);
  g_array_unref (parser.corners);
  g_array_unref (parser.faces);
  wg_text_file_clear (&parser.text);
  return mesh;
}

WgMesh *
wg_obj_read (
    WgSource *source, gboolean *nova_reads, WgField *sink, WgProblems *problems, GError **error)
{
  g_return_val_if_fail (source != NULL, NULL);

  return parse (source, NULL, nova_reads, sink, problems, error);
}

WgMesh *
wg_obj_read_with_materials (
    WgSource *source, WgObjNames *names, gboolean *nova_reads, WgProblems *problems, GError **error)
{
  g_return_val_if_fail (source != NULL && names != NULL, NULL);

  *names = (WgObjNames){ g_ptr_array_new_with_free_func (g_free),
                         g_ptr_array_new_with_free_func (g_free) };
  g_ptr_array_add (names->materials, g_strdup (""));
  return parse (source, names, nova_reads, NULL, problems, error);
}

void
wg_obj_names_clear (WgObjNames *names)
{
  g_return_if_fail (names != NULL);

  g_clear_pointer (&names->libraries, g_ptr_array_unref);
  g_clear_pointer (&names->materials, g_ptr_array_unref);
}

char *
wg_obj_write (WgMesh *mesh)
{
  g_return_val_if_fail (mesh != NULL, NULL);

  g_autoptr (WgModel) model = wg_model_new (WG_AXES_Y_UP);

  for (guint i = 0; i < mesh->batches->len; i++)
    while (model->materials->len <= g_array_index (mesh->batches, WgMeshBatch, i).material)
      wg_model_add_material (model, &(WgMaterial){ .base.mapping = WG_PLAIN_MAPPING });
  wg_model_add_part (model, &(WgPart){ .mesh = mesh, .transform = WG_IDENTITY });
  return wg_model_format_obj (model, &(WgObjStyle){ .is_bare = TRUE });
}
