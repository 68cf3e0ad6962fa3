#include "unreal/package/wg-ue-model.h"

#include "base/wg-limits.h"

#define FIRST_WHOLE_MODEL 62
#define FIRST_PLAIN_ZONES 63

typedef struct
{
  WgReader *reader;
  const WgUePackage *package;
  WgUeModel *model;
  WgUeLevel *level;
  gboolean timed_zones; /* each zone is followed by a float */
} Parser;

typedef enum
{
  COUNT_COMPACT,
  COUNT_PLAIN,
  COUNT_WITH_CAPACITY
} CountKind;

/* One kind of element. Reading gives it to the model, if the model keeps that kind. */
typedef struct
{
  const char *name;
  gsize least_size;
  void (*read) (Parser *parser, const char *name);
} Element;

static WgUeVector
read_vector (WgReader *reader, const char *name)
{
  WgUeVector vector;

  wg_ue_read_floats (reader, name, 3, vector.at);
  return vector;
}

static int
read_loose_reference (Parser *parser, const char *name)
{
  return wg_ue_read_loose_reference (parser->reader, parser->package, name);
}

static WgLocation
begin_record (WgReader *reader, const char *name)
{
  wg_reader_begin (reader, name, "struct");
  return (WgLocation){ reader->source, reader->offset };
}

static void
end_record (WgReader *reader, WgLocation *record)
{
  wg_reader_end (reader);
  record->size = reader->offset - record->offset;
}

static void
read_direction (Parser *parser, const char *name)
{
  WgUeVector vector = read_vector (parser->reader, name);
  g_array_append_val (parser->model->vectors, vector);
}

static void
read_point (Parser *parser, const char *name)
{
  WgUeVector vector = read_vector (parser->reader, name);
  g_array_append_val (parser->model->points, vector);
}

static void
read_node (Parser *parser, const char *name)
{
  static const char *const links[] = { "Back", "Front", "Coplanar", "CollisionBound",
                                       "RenderBound" };
  WgReader *reader = parser->reader;
  WgUeNode node = { .record = begin_record (reader, name) };

  wg_ue_read_floats (reader, "Plane", 4, node.plane);
  wg_read_u64 (reader, "ZoneMask");
  wg_read_u8 (reader, "Flags");
  node.first_vertex = wg_ue_read_index (reader, "FirstVertex");
  node.surface = wg_ue_read_index (reader, "Surface");
  for (gsize i = 0; i < G_N_ELEMENTS (links); i++)
    wg_ue_read_index (reader, links[i]);
  node.zones[0] = wg_ue_read_index (reader, "ZoneBehind");
  node.zones[1] = wg_ue_read_index (reader, "ZoneInFront");
  node.n_vertices = wg_read_u8 (reader, "VertexCount");
  wg_read_i32 (reader, "LeafBehind");
  wg_read_i32 (reader, "LeafInFront");
  end_record (reader, &node.record);
  g_array_append_val (parser->model->nodes, node);
}

static void
read_surface (Parser *parser, const char *name)
{
  WgReader *reader = parser->reader;
  WgUeSurface surface = { .record = begin_record (reader, name) };

  surface.texture = read_loose_reference (parser, "Texture");
  surface.flags = wg_read_flags (reader, "Flags");
  surface.base = wg_ue_read_index (reader, "Base");
  surface.normal = wg_ue_read_index (reader, "Normal");
  surface.axes[0] = wg_ue_read_index (reader, "UAxis");
  surface.axes[1] = wg_ue_read_index (reader, "VAxis");
  surface.lightmap = wg_ue_read_index (reader, "Lightmap");
  wg_ue_read_index (reader, "BrushPolygon");
  surface.pan[0] = wg_read_i16 (reader, "PanU");
  surface.pan[1] = wg_read_i16 (reader, "PanV");
  read_loose_reference (parser, "Brush");
  end_record (reader, &surface.record);
  g_array_append_val (parser->model->surfaces, surface);
}

static void
read_pool_entry (Parser *parser, const char *name)
{
  wg_reader_begin (parser->reader, name, "struct");
  int point = wg_ue_read_index (parser->reader, "Point");
  wg_ue_read_index (parser->reader, "Side");
  wg_reader_end (parser->reader);
  g_array_append_val (parser->model->pool, point);
}

static void
read_zone (Parser *parser, const char *name)
{
  wg_reader_begin (parser->reader, name, "struct");
  int actor = read_loose_reference (parser, "Actor");
  wg_read_u64 (parser->reader, "Connectivity");
  wg_read_u64 (parser->reader, "Visibility");
  if (parser->timed_zones)
    wg_read_f32 (parser->reader, "LastRenderTime");
  wg_reader_end (parser->reader);
  g_array_append_val (parser->model->zones, actor);
}

static void
read_lightmap (Parser *parser, const char *name)
{
  WgReader *reader = parser->reader;
  WgUeLightmap lightmap = { .record = begin_record (reader, name) };

  lightmap.bits = wg_read_i32 (reader, "BitsOffset");
  wg_ue_read_floats (reader, "Pan", 3, lightmap.pan);
  lightmap.size[0] = wg_ue_read_index (reader, "Width");
  lightmap.size[1] = wg_ue_read_index (reader, "Height");
  lightmap.scale[0] = wg_read_f32 (reader, "UScale");
  lightmap.scale[1] = wg_read_f32 (reader, "VScale");
  lightmap.first_light = wg_read_i32 (reader, "FirstLight");
  end_record (reader, &lightmap.record);
  g_array_append_val (parser->model->lightmaps, lightmap);
}

static void
read_box (Parser *parser, const char *name)
{
  wg_ue_read_box (parser->reader, name);
}

static void
read_hull (Parser *parser, const char *name)
{
  wg_read_i32 (parser->reader, name);
}

static void
read_leaf (Parser *parser, const char *name)
{
  wg_reader_begin (parser->reader, name, "struct");
  wg_ue_read_index (parser->reader, "Zone");
  wg_ue_read_index (parser->reader, "Permeating");
  wg_ue_read_index (parser->reader, "Volumetric");
  wg_read_u64 (parser->reader, "VisibleZones");
  wg_reader_end (parser->reader);
}

static void
read_light (Parser *parser, const char *name)
{
  int light = read_loose_reference (parser, name);
  g_array_append_val (parser->model->lights, light);
}

static void
read_array (Parser *parser, const Element *element, CountKind kind)
{
  WgReader *reader = parser->reader;
  WgField *group = wg_reader_begin (reader, element->name, "array");
  int count =
      kind == COUNT_COMPACT ? wg_ue_read_index (reader, "Count") : wg_read_i32 (reader, "Count");
  char name[16] = "";

  if (kind == COUNT_WITH_CAPACITY)
    wg_read_i32 (reader, "Capacity");
  wg_reader_check_count (reader, element->name, count, element->least_size, WG_MAX_MODEL_RECORDS);
  wg_field_set_int (group, count);
  for (int i = 0; i < count && wg_reader_ok (reader); i++)
    {
      if (group != NULL)
        g_snprintf (name, sizeof name, "[%d]", i);
      element->read (parser, name);
    }
  wg_reader_end (reader);
}

static const Element parts[WG_UE_MODEL_PARTS] = {
  { "Vectors", 12, read_direction },    { "Points", 12, read_point },
  { "Nodes", 43, read_node },           { "Surfaces", 16, read_surface },
  { "VertexPool", 2, read_pool_entry },
};
static const char *const part_classes[WG_UE_MODEL_PARTS] = { "Vectors", "Vectors", "BspNodes",
                                                             "BspSurfs", "Verts" };
static const Element zones = { "Zones", 17, read_zone };

static void
read_whole_model (Parser *parser)
{
  WgReader *reader = parser->reader;
  gboolean in_parts = parser->package->version < FIRST_WHOLE_MODEL;

  read_box (parser, "BoundingBox");
  wg_ue_read_floats (reader, "BoundingSphere", in_parts ? 3 : 4, (float[4]){ 0 });
  for (int i = 0; i < WG_UE_MODEL_PARTS; i++)
    if (in_parts)
      parser->model->parts[i] = wg_ue_read_reference (reader, parser->package, parts[i].name);
    else
      read_array (parser, &parts[i], COUNT_COMPACT);
  if (!in_parts)
    {
      wg_read_i32 (reader, "SharedSides");
      read_array (parser, &zones, COUNT_PLAIN);
    }
  parser->model->polys = read_loose_reference (parser, "Polys");
  read_array (parser, &(Element){ "Lightmaps", 30, read_lightmap }, COUNT_COMPACT);
  parser->model->shadow_bits = wg_read_span (
      reader, "ShadowBits", wg_ue_read_count (reader, "ShadowBytes", 1, WG_MAX_UNPACKED_BYTES));
  read_array (parser, &(Element){ "Bounds", 25, read_box }, COUNT_COMPACT);
  read_array (parser, &(Element){ "LeafHulls", 4, read_hull }, COUNT_COMPACT);
  read_array (parser, &(Element){ "Leaves", 11, read_leaf }, COUNT_COMPACT);
  read_array (parser, &(Element){ "Lights", 1, read_light }, COUNT_COMPACT);
  if (in_parts)
    {
      read_loose_reference (parser, "LeafZone");
      read_loose_reference (parser, "LeafLeaf");
    }
  wg_read_i32 (reader, "RootOutside");
  wg_read_i32 (reader, "Linked");
}

static int
find_part (const WgUeEntry *entry)
{
  for (int i = 0; i < WG_UE_MODEL_PARTS; i++)
    if (wg_ue_entry_is_a (entry, part_classes[i]))
      return i;
  return -1;
}

gboolean
wg_ue_entry_holds_model (const WgUeEntry *entry)
{
  return wg_ue_entry_is_a (entry, "Model") || find_part (entry) >= 0;
}

#define NEW_ARRAY(type) g_array_new (FALSE, FALSE, sizeof (type))

static WgUeModel *
parse (WgReader *reader, const WgUePackage *package, int part, gboolean timed_zones)
{
  Parser parser = { reader, package, g_new (WgUeModel, 1), NULL, timed_zones };

  *parser.model =
      (WgUeModel){ NEW_ARRAY (WgUeVector),   NEW_ARRAY (WgUeVector), NEW_ARRAY (WgUeNode),
                   NEW_ARRAY (WgUeSurface),  NEW_ARRAY (int),        NEW_ARRAY (int),
                   NEW_ARRAY (WgUeLightmap), NEW_ARRAY (int) };
  if (part < 0)
    {
      read_whole_model (&parser);
      return parser.model;
    }
  read_array (&parser, &parts[part], COUNT_WITH_CAPACITY);
  if (parts[part].read == read_node)
    read_array (&parser, &zones, COUNT_COMPACT);
  if (parts[part].read == read_pool_entry)
    wg_ue_read_index (reader, "SharedSides");
  return parser.model;
}

WgUeModel *
wg_ue_read_model (WgReader *reader, const WgUePackage *package, const WgUeEntry *entry)
{
  gboolean timed_zones = FALSE;

  /* Other readers disagree about old zones, so the layout that fills the export wins. */
  if (package->version < FIRST_PLAIN_ZONES)
    {
      g_auto (WgReader) trial;

      wg_reader_init (
          &trial, &(WgLocation){ reader->source, reader->offset, wg_reader_get_remaining (reader) },
          NULL);
      wg_ue_model_free (parse (&trial, package, find_part (entry), TRUE));
      timed_zones = wg_reader_ok (&trial) && wg_reader_get_remaining (&trial) == 0;
    }
  return parse (reader, package, find_part (entry), timed_zones);
}

void
wg_ue_model_free (WgUeModel *model)
{
  g_return_if_fail (model != NULL);

  GArray *arrays[] = { model->vectors, model->points, model->nodes,     model->surfaces,
                       model->pool,    model->zones,  model->lightmaps, model->lights };

  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_array_unref (arrays[i]);
  g_free (model);
}

static void
read_actor (Parser *parser, const char *name)
{
  int actor = read_loose_reference (parser, name);
  g_array_append_val (parser->level->actors, actor);
}

static void
read_text (Parser *parser, const char *name)
{
  g_free (wg_ue_read_string (parser->reader, parser->package, name, WG_MAX_STRING_BYTES));
}

static void
read_link (Parser *parser, const char *name)
{
  wg_reader_begin (parser->reader, name, "struct");
  wg_read_i32 (parser->reader, "Distance");
  read_loose_reference (parser, "Start");
  read_loose_reference (parser, "End");
  wg_read_i32 (parser->reader, "CollisionRadius");
  wg_read_i32 (parser->reader, "CollisionHeight");
  wg_read_i32 (parser->reader, "ReachFlags");
  wg_read_u8 (parser->reader, "Pruned");
  wg_reader_end (parser->reader);
}

WgUeLevel *
wg_ue_read_level (WgReader *reader, const WgUePackage *package)
{
  static const char *const texts[] = { "Protocol", "Host", "Map", "Portal" };
  Parser parser = { reader, package, NULL, g_new0 (WgUeLevel, 1) };

  parser.level->actors = NEW_ARRAY (int);
  read_array (&parser, &(Element){ "Actors", 1, read_actor }, COUNT_WITH_CAPACITY);
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    read_text (&parser, texts[i]);
  read_array (&parser, &(Element){ "Options", 1, read_text }, COUNT_COMPACT);
  wg_read_i32 (reader, "Port");
  wg_read_i32 (reader, "Valid");
  parser.level->model = wg_ue_read_reference (reader, package, "Model");
  read_array (&parser, &(Element){ "NavigationLinks", 19, read_link }, COUNT_COMPACT);
  return parser.level;
}

void
wg_ue_level_free (WgUeLevel *level)
{
  g_return_if_fail (level != NULL);

  g_array_unref (level->actors);
  g_free (level);
}
