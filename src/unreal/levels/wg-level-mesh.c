#include "unreal/levels/wg-level-mesh.h"

#define DRAWING_FLAGS                                                                              \
  (WG_FLAG_MASKED | WG_FLAG_TWO_SIDED | WG_FLAG_NO_SMOOTH | WG_FLAG_PORTAL | WG_FLAG_BACKDROP |    \
   WG_FLAG_INVISIBLE | WG_FLAGS_BLENDED | WG_FLAGS_MOVING)

typedef struct
{
  guint64 key; /* equal for surfaces that can share a batch */
  guint surface;
  int atlas;
} Entry;

static Entry
make_entry (const WgLevelMesh *mesh, guint index)
{
  WgDress dress = wg_level_dress (mesh->level, &mesh->level->surfaces[index], NULL);
  int atlas =
      dress.flags & WG_FLAG_UNLIT ? -1 : g_array_index (mesh->places, WgLightPlace, index).atlas;
  guint64 key = (guint64) dress.base->index << 40 | (guint64) (atlas + 1) << 32 |
                (dress.flags & DRAWING_FLAGS);

  if (dress.flags & WG_FLAGS_BLENDED)
    key = G_GUINT64_CONSTANT (1) << 61 | index;
  else if (dress.flags & WG_FLAG_MASKED)
    key |= G_GUINT64_CONSTANT (1) << 60;
  return (Entry){ key, index, atlas };
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const Entry *) a)->key, second = ((const Entry *) b)->key;

  return (first > second) - (first < second);
}

static WgWorldVertex
make_vertex (const WgLevelMesh *mesh, const WgUeNode *node, int corner)
{
  const WgSurface *surface = &mesh->level->surfaces[node->surface];
  const WgLightPlace *place = &g_array_index (mesh->places, WgLightPlace, node->surface);
  const float *point = wg_level_get_corner (mesh->level, node, corner);
  WgWorldVertex vertex = { { point[0], point[1], point[2] } };

  for (int i = 0; i < 2; i++)
    {
      vertex.origin[i] = wg_surface_project (surface, i, wg_vector (point));
      vertex.pan[i] = surface->stored->pan[i];
      if (place->atlas >= 0)
        {
          WgMapping light = wg_mapping_for_light (surface->lightmap);

          vertex.light[i] = (i == 0 ? place->x : place->y) +
                            fmin (fmax (wg_mapping_apply (&light, i, vertex.origin[i]), 0),
                                  surface->lightmap->size[i]);
        }
    }
  return vertex;
}

static void
add_polygon (WgLevelMesh *mesh, int index)
{
  const WgUeNode *node = wg_level_get_node (mesh->level, index);
  WgPolygon polygon = { index, mesh->geometry->vertices->len, 3 * (node->n_vertices - 2) };

  for (int i = 0; i < node->n_vertices; i++)
    polygon.centre = wg_vector_add_scaled (polygon.centre,
                                           wg_vector (wg_level_get_corner (mesh->level, node, i)),
                                           1.0 / node->n_vertices);
  for (int i = 0; i < node->n_vertices; i++)
    polygon.radius =
        fmax (polygon.radius,
              wg_vector_length (wg_vector_subtract (
                  polygon.centre, wg_vector (wg_level_get_corner (mesh->level, node, i)))));
  g_array_append_val (mesh->polygons, polygon);

  /* Unreal's fans run clockwise as seen from their visible side, and ours the other way. */
  for (int i = 1; i + 1 < node->n_vertices; i++)
    {
      WgWorldVertex corners[] = { make_vertex (mesh, node, 0), make_vertex (mesh, node, i + 1),
                                  make_vertex (mesh, node, i) };
      gboolean inner[] = { FALSE, i > 1, i + 2 < node->n_vertices };

      for (int j = 0; j < 9; j++)
        corners[j / 3].edges[j % 3] = j / 3 == j % 3 || inner[j % 3];
      g_array_append_vals (mesh->geometry->vertices, corners, 3);
    }
}

static void
add_batches (WgLevelMesh *mesh)
{
  const WgLevel *level = mesh->level;
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  for (guint i = 0; i < level->n_surfaces; i++)
    {
      Entry entry = make_entry (mesh, i);

      if (level->surfaces[i].first_node >= 0)
        g_array_append_val (entries, entry);
    }
  g_array_sort (entries, compare_entries);
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);

      if (i == 0 || entry->key != entry[-1].key)
        g_array_append_vals (mesh->batches,
                             (&(WgLevelBatch){ entry->surface, entry->atlas, mesh->polygons->len }),
                             1);
      for (int node = level->surfaces[entry->surface].first_node; node >= 0;
           node = level->next_node[node])
        {
          add_polygon (mesh, node);
          g_array_index (mesh->batches, WgLevelBatch, mesh->batches->len - 1).n_polygons++;
        }
    }
}

static void
find_bounds (WgLevelMesh *mesh)
{
  float least[3] = { 0 }, most[3] = { 0 };

  for (guint i = 0; i < 3 * mesh->geometry->vertices->len; i++)
    {
      float value = g_array_index (mesh->geometry->vertices, WgWorldVertex, i / 3).position[i % 3];

      least[i % 3] = i < 3 ? value : MIN (least[i % 3], value);
      most[i % 3] = i < 3 ? value : MAX (most[i % 3], value);
    }

  WgVector size = wg_vector_subtract (wg_vector (most), wg_vector (least));
  mesh->centre = wg_vector_add_scaled (wg_vector (least), size, 0.5);
  mesh->radius = fmax (wg_vector_length (size) / 2, 1);
}

WgLevelMesh *
wg_level_mesh_load (WgGame *game,
                    WgUePackage *package,
                    WgProblems *problems,
                    GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (WgLevel) level = wg_level_load (game, package, problems, error);

  if (level == NULL)
    return NULL;
  wg_materials_load_pictures (level->materials, problems, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  WgLevelMesh *mesh = g_atomic_rc_box_new (WgLevelMesh);
  *mesh = (WgLevelMesh){ wg_level_ref (level), wg_lightmaps_place (level, problems),
                         wg_geometry_new (), g_array_new (FALSE, FALSE, sizeof (WgPolygon)),
                         g_array_new (FALSE, FALSE, sizeof (WgLevelBatch)) };
  add_batches (mesh);
  find_bounds (mesh);
  return mesh;
}

WgLevelMesh *
wg_level_mesh_ref (WgLevelMesh *mesh)
{
  return g_atomic_rc_box_acquire (mesh);
}

static void
mesh_clear (gpointer data)
{
  WgLevelMesh *mesh = data;

  g_array_unref (mesh->batches);
  g_array_unref (mesh->polygons);
  g_array_unref (mesh->places);
  wg_geometry_unref (mesh->geometry);
  wg_level_unref (mesh->level);
}

void
wg_level_mesh_unref (WgLevelMesh *mesh)
{
  g_atomic_rc_box_release_full (mesh, mesh_clear);
}

/* How far along the ray it meets a triangle, or infinity. */
static double
meet (const WgWorldVertex *corners, gboolean two_sided, WgVector from, WgVector along)
{
  WgVector first = wg_vector (corners[0].position), offset = wg_vector_subtract (from, first);
  WgVector a = wg_vector_subtract (wg_vector (corners[1].position), first),
           b = wg_vector_subtract (wg_vector (corners[2].position), first);
  WgVector across = wg_vector_cross (along, b), turned = wg_vector_cross (offset, a);
  double determinant = wg_vector_dot (a, across);

  if (determinant == 0 || (determinant > 0 && !two_sided))
    return INFINITY;

  double u = wg_vector_dot (offset, across) / determinant,
         v = wg_vector_dot (along, turned) / determinant,
         distance = wg_vector_dot (b, turned) / determinant;
  return u >= 0 && v >= 0 && u + v <= 1 && distance > 0 ? distance : INFINITY;
}

int
wg_level_mesh_cast (const WgLevelMesh *mesh, WgVector from, WgVector along, WgVector *hit)
{
  double nearest = INFINITY;
  int found = -1;

  along = wg_vector_unit (along);
  for (guint i = 0; i < mesh->polygons->len; i++)
    {
      const WgPolygon *polygon = &g_array_index (mesh->polygons, WgPolygon, i);

      if (wg_vector_length (wg_vector_cross (along, wg_vector_subtract (polygon->centre, from))) >
          polygon->radius)
        continue;

      int surface = wg_level_get_node (mesh->level, polygon->node)->surface;
      guint32 flags = wg_level_dress (mesh->level, &mesh->level->surfaces[surface], NULL).flags;
      for (guint first = polygon->first;
           !(flags & WG_FLAG_INVISIBLE) && first < polygon->first + polygon->count; first += 3)
        {
          double distance = meet (&g_array_index (mesh->geometry->vertices, WgWorldVertex, first),
                                  flags & WG_FLAG_TWO_SIDED, from, along);

          found = distance < nearest ? surface : found;
          nearest = fmin (nearest, distance);
        }
    }
  *hit = wg_vector_add_scaled (from, along, found >= 0 ? nearest : 0);
  return found;
}
