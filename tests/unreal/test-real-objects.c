/* Classes, meshes, fonts and sounds of real games, against the answers of other implementations. */
#include "core/wg-document.h"
#include "support/test-cli.h"
#include "unreal/classes/wg-class.h"
#include "unreal/classes/wg-declarations.h"
#include "unreal/classes/wg-script-text.h"
#include "unreal/meshes/wg-pose.h"
#include "unreal/sounds/wg-audio.h"
#include "unreal/wg-export-address.h"
#include "unreal/wg-games.h"

/* A row of a table, with the object that it is about. */
typedef struct
{
  GPtrArray *table;
  guint index;
  WgGame *game;
  WgExport export;
  WgUeObject *object;
} Row;

typedef struct
{
  const char *name;
  const char *column; /* that names the object */
  gboolean (*wants) (const WgUeObject *object);
  void (*check) (const Row *row);
} Table;

#define CELL(column) test_cell (row->table, row->index, column)
#define assert_number(value, column)                                                               \
  g_assert_cmpint (value, ==, test_cell_int (row->table, row->index, column))
#define assert_name(value, column) assert_same_name (row, value, CELL (column))

static void
assert_same_name (const Row *row, const char *value, const char *expected)
{
  if (g_ascii_strcasecmp (value, expected) != 0)
    g_error ("%s: “%s” is not “%s”", row->object->entry->path, value, expected);
}

static void
assert_numbers (
    const Row *row, const char *column, const double *values, guint count, double tolerance)
{
  g_auto (GStrv) cells = g_strsplit (CELL (column), ",", -1);

  g_assert_cmpuint (g_strv_length (cells), ==, count);
  for (guint i = 0; i < count; i++)
    {
      double expected = g_ascii_strtod (cells[i], NULL);

      if (!(fabs (values[i] - expected) <= tolerance + fabs (expected) * 1e-7))
        g_error ("%s: %s has %g in place of %g", row->object->entry->path, column, values[i],
                 expected);
    }
}

static void
assert_vector (const Row *row, const char *column, WgVector vector, double tolerance)
{
  assert_numbers (row, column, (double[]){ vector.x, vector.y, vector.z }, 3, tolerance);
}

static void
assert_hash (const Row *row, const char *column, const void *data, gsize size)
{
  g_autofree char *hash = test_hash (data, size);

  assert_name (hash, column);
}

static void
assert_reference (const Row *row, const char *column, const WgUePackage *package, int reference)
{
  g_autofree char *path = reference != 0 ? wg_reference_dup_full_path (package, reference) : NULL;

  assert_name (path ?: "None", column);
}

static void
append (GByteArray *bytes, const void *data, gsize size)
{
  g_byte_array_append (bytes, data, size);
}

static void
check_vertices (const Row *row, const WgUnrealMesh *mesh)
{
  g_autofree float (*points)[3] = g_malloc (mesh->n_vertices * sizeof *points);

  if (mesh->frames == NULL)
    memcpy (points, mesh->data->skeleton->points->data, mesh->n_vertices * sizeof *points);
  for (gsize i = 0; mesh->frames != NULL && i < (gsize) mesh->n_vertices; i++)
    wg_ue_mesh_decode_vertex (mesh->data,
                              (const guint8 *) g_bytes_get_data (mesh->frames, NULL) +
                                  i * mesh->data->vertex_bytes,
                              points[i]);
  assert_hash (row, "frame0_sha256", points, mesh->n_vertices * sizeof *points);
}

static void
check_mesh (const Row *row)
{
  g_autoptr (WgUnrealMesh) mesh = wg_unreal_mesh_load (row->game, &row->export, NULL, NULL, NULL);
  const WgUeMesh *data = mesh->data;
  g_autoptr (GByteArray) triangles = g_byte_array_new ();
  g_autoptr (GString) textures = g_string_new (NULL);

  assert_name (row->object->entry->class_name, "class");
  assert_number (data->skeleton != NULL ? 0 : data->vertex_bytes, "vertex_bytes");
  assert_number (data->n_frames, "frames");
  assert_number (data->n_frame_vertices, "frame_vertices");
  assert_number (data->n_special_vertices, "special_vertices");
  assert_number (data->triangles->len, "triangles");
  assert_number (data->sequences->len, "sequences");
  assert_number (data->skeleton != NULL ? data->skeleton->bones->len : 0, "bones");
  assert_vector (row, "scale", wg_vector (data->scale), 0);
  assert_vector (row, "origin", wg_vector (data->origin), 0);
  assert_vector (row, "rotation",
                 (WgVector){ data->rotation[0], data->rotation[1], data->rotation[2] }, 0);
  for (guint i = 0; i < data->textures->len; i++)
    {
      g_autofree char *path = wg_reference_dup_full_path (
          row->export.package, g_array_index (data->textures, WgUeMention, i).reference);
      g_string_append_printf (textures, "%s%s", i > 0 ? "," : "", path);
    }
  assert_name (textures->str, "textures");
  check_vertices (row, mesh);
  /* The table hashes what a triangle holds before its record, in the same order. */
  for (guint i = 0; i < data->triangles->len; i++)
    append (triangles, &g_array_index (data->triangles, WgUeTriangle, i), 11 * sizeof (guint32));
  assert_hash (row, "triangles_sha256", triangles->data, triangles->len);
}

static void
check_sequence (const Row *row)
{
  const GArray *sequences =
      row->object->mesh != NULL ? row->object->mesh->sequences : row->object->animation->sequences;
  guint index = test_cell_int (row->table, row->index, "index");

  g_assert_cmpuint (index, <, sequences->len);

  const WgUeSequence *sequence = &g_array_index (sequences, WgUeSequence, index);
  assert_name (sequence->name, "name");
  assert_name (sequence->group, "group");
  assert_number (sequence->first_frame, "first");
  assert_number (sequence->n_frames, "frames");
  assert_numbers (row, "rate", &(double){ sequence->rate }, 1, 0);

  g_autoptr (WgField) fields = wg_field_new_root ();
  g_autoptr (GString) notifies = g_string_new (NULL);
  wg_ue_object_free (wg_ue_object_read (row->export.package, row->export.reference, fields));

  const WgField *list = wg_field_find_child (
      wg_field_get_child (wg_field_find_child (fields, "Sequences"), index + 1), "Notifies");
  for (guint i = 1; i < wg_field_count_children (list); i++)
    g_string_append_printf (notifies, "%s%.9g,%s", i > 1 ? "," : "",
                            wg_field_get_child (wg_field_get_child (list, i), 0)->value.real,
                            wg_field_get_child (list, i)->value.text);
  assert_name (notifies->len > 0 ? notifies->str : "-", "notifies");
}

static void
check_pose (const Row *row)
{
  g_autoptr (WgUnrealMesh) mesh = wg_unreal_mesh_load (row->game, &row->export, NULL, NULL, NULL);
  g_autoptr (WgPose) pose =
      wg_pose_new (mesh, wg_unreal_mesh_find_sequence (mesh, CELL ("sequence")),
                   g_ascii_strtod (CELL ("phase"), NULL));

  assert_vector (row, "position", pose->vertices[test_cell_int (row->table, row->index, "vertex")],
                 0.05);
  assert_vector (row, "min", pose->min, 0.05);
  assert_vector (row, "max", pose->max, 0.05);
}

static void
check_class (const Row *row)
{
  const WgUeScript *script = row->object->script;
  g_autoptr (WgTextContent) text = wg_script_text_read (row->export.package, script->text);
  g_autoptr (GByteArray) tags = g_byte_array_new ();

  assert_reference (row, "super", row->export.package, script->super);
  assert_number (g_utf8_strlen (text->text, -1), "text_length");
  if (text->absence == NULL)
    assert_hash (row, "text_sha256", text->text, strlen (text->text));
  assert_number (row->object->properties->len, "defaults");
  for (guint i = 0; i < row->object->properties->len; i++)
    {
      const WgUeProperty *tag = &g_array_index (row->object->properties, WgUeProperty, i);
      g_autofree char *name = g_ascii_strdown (tag->name, -1),
                      *index = g_strdup_printf ("%u", tag->array_index);
      g_autoptr (GBytes) payload = tag->type == WG_UE_TYPE_BOOL
                                       ? g_bytes_new (&tag->integer, 1)
                                       : wg_location_read (&tag->payload, NULL);

      append (tags, name, strlen (name) + 1);
      append (tags, index, strlen (index) + 1);
      append (tags, g_bytes_get_data (payload, NULL), g_bytes_get_size (payload));
    }
  if (tags->len > 0)
    assert_hash (row, "defaults_sha256", tags->data, tags->len);
}

static char *
escape (const char *text)
{
  GString *escaped = g_string_new (NULL);

  for (; *text != '\0'; text = g_utf8_next_char (text))
    if (g_ascii_isprint (*text) && *text != '%')
      g_string_append_c (escaped, *text);
    else
      g_string_append_printf (escaped, "%%%04X", g_utf8_get_char (text));
  return g_string_free (escaped, FALSE);
}

static void
collect_numbers (const WgField *field, GArray *numbers)
{
  double number =
      field->value.kind == WG_VALUE_FLOAT ? field->value.real : (double) field->value.integer;

  if (field->children == NULL)
    g_array_append_val (numbers, number);
  for (guint i = 0; i < wg_field_count_children (field); i++)
    collect_numbers (wg_field_get_child (field, i), numbers);
}

/* The payloads of other structs and of arrays are covered by the hash of the class's tags. */
static void
check_default (const Row *row)
{
  static const char *const numeric[] = { "1",       "2",     "3",     "4", "Vector",
                                         "Rotator", "Color", "Scale", NULL };
  const WgClass *class = wg_class_get_for_object (row->game, row->object, NULL);
  WgClassValue value = wg_class_look_up (class, NULL, CELL ("property"),
                                         test_cell_int (row->table, row->index, "index"));
  g_autoptr (WgDeclarations) declarations = wg_declarations_new (row->game, class);
  g_autoptr (WgField) sink = wg_field_new_root ();
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  const WgField *field = wg_declarations_read (declarations, value, sink);

  g_assert_cmpint (value.depth, ==, 0);
  if (value.property->type == WG_UE_TYPE_STRUCT)
    assert_name (wg_field_find_child (field, "StructName")->value.text, "type");
  else
    assert_number (value.property->type, "type");
  if (g_strv_contains (numeric, CELL ("type")))
    {
      collect_numbers (wg_field_find_child (field, "Value") ?: &(WgField){ .value = field->value },
                       numbers);
      assert_numbers (row, "value", (double *) numbers->data, numbers->len, 0);
    }
  else if (wg_ue_property_is_reference (value.property))
    assert_reference (row, "value", value.package, value.property->integer);
  else if (value.property->type == WG_UE_TYPE_NAME || value.property->type == WG_UE_TYPE_STRING)
    {
      g_autofree char *text = escape (field->value.text);
      g_assert_cmpstr (text, ==, CELL ("value"));
    }
}

static void
check_inherited (const Row *row)
{
  static const char *const numbers[] = { "DrawType", "Style", "bHidden" }, *const references[] = {
    "Mesh", "Texture", "Skin"
  };
  const WgClass *class = wg_class_get_for_object (row->game, row->object, NULL);

  g_assert_true (wg_class_is_complete (class) && wg_class_is_a (class, "Actor"));
  assert_number (class->chain->len, "depth");
  assert_number (class->values->len, "values");
  for (int i = 0; i < 3; i++)
    {
      WgClassValue value = wg_class_look_up (class, NULL, references[i], 0);

      assert_number (wg_class_value_get_int (wg_class_look_up (class, NULL, numbers[i], 0), 0),
                     numbers[i]);
      assert_reference (row, references[i], value.package, wg_class_value_get_reference (value));
    }
  assert_numbers (
      row, "DrawScale",
      &(double){ wg_class_value_get_float (wg_class_look_up (class, NULL, "DrawScale", 0), 0) }, 1,
      0);
}

static void
check_font (const Row *row)
{
  const WgUeFont *font = row->object->font;
  const WgUeGlyph *a = wg_ue_font_find_glyph (font, 'A');
  g_autoptr (GByteArray) glyphs = g_byte_array_new ();
  int page = g_array_index (font->pages, WgUeFontPage, a->page).texture.reference;

  assert_number (font->pages->len, "pages");
  assert_number (font->glyphs_per_page, "per_page");
  assert_number (font->glyphs->len, "glyphs");
  assert_number (font->remap != NULL, "remapped");
  assert_number (font->remap != NULL ? g_hash_table_size (font->remap) : 0, "remap_pairs");
  assert_name (wg_ue_package_get_entry (row->export.package, page)->path, "page_of_A");
  assert_numbers (row, "rectangle_of_A", (double[]){ a->x, a->y, a->width, a->height }, 4, 0);
  for (gunichar code = 0; code <= G_MAXUINT16; code++)
    {
      const WgUeGlyph *glyph = wg_ue_font_find_glyph (font, code);

      if (glyph != NULL)
        append (glyphs,
                (gint32[]){ code, glyph->page, glyph->x, glyph->y, glyph->width, glyph->height },
                24);
    }
  assert_hash (row, "glyphs_sha256", glyphs->data, glyphs->len);
}

static void
check_sound (const Row *row)
{
  const WgUeSound *sound = row->object->sound;
  g_autoptr (GBytes) data = wg_location_read (&sound->data, NULL);
  g_autoptr (WgAudio) audio = wg_audio_read (&sound->data, TRUE, NULL);

  assert_name (row->object->entry->class_name, "class");
  assert_name (sound->format, "format");
  assert_name (audio->kind == WG_AUDIO_EMPTY ? "empty" : wg_audio_get_extension (audio), "content");
  g_assert_cmpint (audio->peaks != NULL, ==, audio->kind == WG_AUDIO_WAV);
  assert_number (sound->data.size, "size");
  if (sound->data.size > 0)
    assert_hash (row, "sha256", g_bytes_get_data (data, NULL), sound->data.size);
}

static void
test_table (gconstpointer data)
{
  const Table *kind = data;
  g_autofree char *relative = g_strdup_printf ("expected/ue1-objects/%s.tsv", kind->name);
  g_autoptr (WgContext) context = wg_context_new (NULL);
  GPtrArray *table = test_shared_table (relative);

  for (guint i = 0; table != NULL && i < table->len; i++)
    {
      g_autofree char *path =
          g_build_filename (test_shared ("corpus"), test_cell (table, i, "file"), NULL);
      WgGame *game = wg_games_get_for_file (context, path);
      WgExport export = { wg_game_get_package (game, path, NULL) };
      guint n_found = 0;

      while ((export.reference = wg_ue_package_find (
                  export.package, test_cell (table, i, kind->column), NULL, export.reference)) != 0)
        {
          g_autoptr (WgUeObject) object =
              wg_ue_object_read (export.package, export.reference, NULL);

          g_assert_no_error (object->error);
          if (kind->wants (object) && n_found++ == 0)
            kind->check (&(Row){ table, i, game, export, object });
        }
      g_assert_cmpuint (n_found, ==, 1);
    }
}

static gboolean
is_class (const WgUeObject *object)
{
  return wg_ue_entry_is_class (object->entry);
}

static gboolean
is_asset (const WgUeObject *object)
{
  return object->mesh != NULL || object->animation != NULL || object->font != NULL ||
         object->sound != NULL;
}

static void
assert_understood (WgNode *node, const WgField *field)
{
  if (field->state == WG_FIELD_UNKNOWN || field->state == WG_FIELD_FAILED)
    g_error ("%s: %s is not understood", wg_node_get_info (node)->key, field->name);
  for (guint i = 0; i < wg_field_count_children (field); i++)
    assert_understood (node, wg_field_get_child (field, i));
}

/* Returns how many objects it looked at. A Level ends in bytes that nobody has described. */
static guint
check_below (WgNode *node)
{
  g_autoptr (GPtrArray) children = wg_node_load_children (node);
  const WgNodeInfo *info = wg_node_get_info (node);
  guint count = info->key != NULL && info->key[0] != ':' && !g_str_equal (info->kind, "Level");

  if (count > 0)
    {
      g_autoptr (WgInspection) inspection = wg_node_inspect (node, WG_INSPECT_FIELDS);

      g_assert_cmpuint (wg_problems_count (inspection->problems, WG_SEVERITY_PROBLEM), ==, 0);
      assert_understood (node, inspection->fields);
    }
  for (guint i = 0; i < children->len; i++)
    count += check_below (children->pdata[i]);
  return count;
}

static void
test_all_is_understood (void)
{
  static const char *const places[] = { "ue1-objects/ut99",   "ue1-objects/ut99-stripped",
                                        "ue1-objects/deusex", "ue1-objects/hp1",
                                        "ue1-objects/hp2",    "hp1/Textures/HPFonts.utx" };

  for (gsize i = 0; test_shared ("corpus") != NULL && i < G_N_ELEMENTS (places); i++)
    {
      g_autoptr (WgDocument) document = wg_document_new (NULL);
      g_autofree char *path = g_build_filename (test_shared ("corpus"), places[i], NULL);

      g_assert_cmpuint (check_below (wg_document_open (document, path)), >, 0);
    }
}

int
main (int argc, char **argv)
{
  static const Table tables[] = {
    { "meshes", "object", is_asset, check_mesh },
    { "sequences", "object", is_asset, check_sequence },
    { "poses", "object", is_asset, check_pose },
    { "classes", "class", is_class, check_class },
    { "defaults", "class", is_class, check_default },
    { "inherited", "class", is_class, check_inherited },
    { "fonts", "object", is_asset, check_font },
    { "sounds", "object", is_asset, check_sound },
  };

  test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      g_autofree char *path = g_strconcat ("/real-objects/", tables[i].name, NULL);
      g_test_add_data_func (path, &tables[i], test_table);
    }
  g_test_add_func ("/real-objects/all-is-understood", test_all_is_understood);
  return g_test_run ();
}
