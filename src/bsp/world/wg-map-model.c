#include "bsp/world/wg-map-model.h"

#include "bsp/water/wg-water-model.h"

#include <glib/gi18n.h>

#define SKY WG_RGB (102, 153, 230)
#define NO_PICTURE 128
#define WATER WG_RGBA (36, 104, 164, 190)
/* Blended faces are sorted one by one, unless a model has more than this. */
#define MOST_SORTED_FACES 2048
/* A draw call costs about as much as so many triangles. */
#define TRIANGLES_A_BATCH 256

/* What the faces of one batch have in common. It is compared as bytes. */
typedef struct
{
  gint32 material;
  gint32 atlas;
  guint8 kind;
  guint8 opacity;
  guint8 has_vertex_light;
  guint8 padding;
} Style;

typedef struct
{
  Style style;
  guint face;
} Entry;

/* A model's mesh, and the style of each of its materials. */
typedef struct
{
  WgMesh *mesh;
  GArray *styles;
  WgBox drawn;
} ModelMesh;

typedef struct
{
  const WgMapWorld *world;
  WgModel *model;
  WgBox *extent;
  ModelMesh *meshes;
  WgFaceShape shape;
  gint64 allowance;
  guint n_left_out;
  GCancellable *cancellable;
} Builder;

void
wg_map_mesh_add_shape (WgMesh *mesh, const WgFaceShape *shape, WgFaceForm form, int face)
{
  g_return_if_fail (mesh != NULL && shape != NULL);

  guint first = mesh->vertices->len;

  if (form == WG_FORM_POLYGON && shape->triangles->len > 0)
    {
      wg_mesh_add_polygon (mesh, wg_face_shape_get_vertex (shape, 0), shape->vertices->len,
                           WG_CLOCKWISE, face);
      return;
    }
  for (guint i = 0; i < shape->vertices->len; i++)
    wg_mesh_add_vertex (mesh, wg_face_shape_get_vertex (shape, i));
  for (guint i = 0; i < shape->triangles->len; i++)
    {
      const guint32 *at = g_array_index (shape->triangles, WgTriangle, i).vertices;

      wg_mesh_add_triangle (mesh, (WgTriangle){ { first + at[0], first + at[1], first + at[2] } },
                            face);
    }
}

static Style
choose_style (const WgMapWorld *world, guint index)
{
  const WgMapFace *face = wg_map_geometry_get_face (world->geometry, index);
  WgMapBlend blend = wg_map_materials_get (world->materials, face->material)->blend;
  WgLighting lighting = wg_map_light_get_lighting (world->light, index);

  return (Style){ face->material, wg_map_light_get_atlas (world->light, index),
                  face->kind != WG_FACE_DRAWN  ? face->kind
                  : blend == WG_MAP_BLEND_SKY  ? WG_FACE_SKY
                  : blend == WG_MAP_BLEND_NONE ? WG_FACE_HIDDEN
                                               : WG_FACE_DRAWN,
                  face->opacity, lighting == WG_LIT_BY_VERTICES || lighting == WG_LIT_BY_NORMALS };
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (Style));
}

static gboolean
blends (const WgMapWorld *world, const Style *style)
{
  WgMapBlend blend = wg_map_materials_get (world->materials, style->material)->blend;

  return style->opacity < 255 || blend == WG_MAP_BLEND_ALPHA || blend == WG_MAP_BLEND_ADD;
}

static void
build_mesh (Builder *builder, const WgMapSubmodel *faces, ModelMesh *built)
{
  const WgMapWorld *world = builder->world;
  const WgMapGeometry *geometry = world->geometry;
  g_autoptr (GArray) entries = g_array_sized_new (FALSE, FALSE, sizeof (Entry), faces->n_faces);
  WgVertexAttributes attributes = WG_VERTEX_UV | WG_VERTEX_LIGHT_UV;
  guint n_blended = 0;

  for (guint face = faces->first_face; face < faces->first_face + faces->n_faces; face++)
    {
      Entry entry = { choose_style (world, face), face };
      guint n_triangles = wg_map_geometry_get_face (geometry, face)->n_triangles;

      if (n_triangles == 0)
        continue;
      g_array_append_val (entries, entry);
      n_blended += blends (world, &entry.style);
      attributes |= entry.style.has_vertex_light ? WG_VERTEX_COLOUR : 0;
    }
  g_array_sort (entries, compare_entries);
  *built = (ModelMesh){ wg_mesh_new (attributes), g_array_new (FALSE, FALSE, sizeof (Style)),
                        WG_EMPTY_BOX };
  for (guint i = 0; i < entries->len && !g_cancellable_is_cancelled (builder->cancellable); i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      gboolean is_new = i == 0 || compare_entries (entry - 1, entry) != 0;

      if (is_new)
        g_array_append_val (built->styles, entry->style);
      if (is_new || (n_blended <= MOST_SORTED_FACES && blends (world, &entry->style)))
        wg_mesh_start_batch (built->mesh, built->styles->len - 1, entry->style.atlas);
      wg_map_geometry_get_shape (geometry, entry->face, &builder->shape);
      wg_map_light_apply (world->light, entry->face, &builder->shape);
      wg_map_mesh_add_shape (built->mesh, &builder->shape,
                             wg_map_geometry_get_face (geometry, entry->face)->form,
                             (int) entry->face);
      for (guint j = 0; entry->style.kind == WG_FACE_DRAWN && j < builder->shape.vertices->len; j++)
        wg_box_add (&built->drawn,
                    wg_vector (wg_face_shape_get_vertex (&builder->shape, j)->position));
    }
}

WgMapping
wg_map_world_get_mapping (const WgMapWorld *world, guint material)
{
  g_return_val_if_fail (world != NULL && world->materials != NULL, WG_PLAIN_MAPPING);

  const int *size = wg_map_materials_get (world->materials, material)->size;

  return wg_map_geometry_counts_texels (world->geometry)
             ? (WgMapping){ { 1.0 / size[0], 1.0 / size[1] } }
             : WG_PLAIN_MAPPING;
}

/* A blended material with no picture is half opaque, so that it hides nothing. */
static WgMaterial
make_material (const WgMapWorld *world, const Style *style, const WgPlacedEntity *placed)
{
  const WgFoundMaterial *found = wg_map_materials_get (world->materials, style->material);
  gboolean adds = placed->is_additive || found->blend == WG_MAP_BLEND_ADD,
           is_hidden = style->kind == WG_FACE_HIDDEN || placed->is_invisible;
  guint grey = found->mips != NULL ? 255 : NO_PICTURE,
        opacity = style->opacity * placed->opacity / 255;
  WgMaterial material = {
    wg_map_geometry_get_material (world->geometry, style->material)->name,
    .flags = (found->is_two_sided ? WG_MATERIAL_TWO_SIDED : 0) |
             (style->has_vertex_light ? WG_MATERIAL_VERTEX_LIGHT : 0) |
             (is_hidden ? WG_MATERIAL_INVISIBLE : 0),
    .base.mapping = wg_map_world_get_mapping (world, style->material),
    .marks = (is_hidden ? WG_MAP_MARK_HIDDEN : 0) |
             (placed->model != WG_NO_RECORD ? WG_MAP_MARK_ENTITY : 0),
  };

  if (style->kind == WG_FACE_SKY)
    {
      material.colour = SKY;
      material.flags |= WG_MATERIAL_SKY;
      return material;
    }
  if (found->mips == NULL && opacity == 255 && (adds || found->blend == WG_MAP_BLEND_ALPHA))
    opacity = 128;
  if (adds)
    grey = grey * opacity / 255;
  material.colour = WG_RGBA (grey, grey, grey, adds ? 255 : opacity);
  material.blend = adds                                                  ? WG_BLEND_ADD
                   : opacity < 255 || found->blend == WG_MAP_BLEND_ALPHA ? WG_BLEND_ALPHA
                                                                         : WG_BLEND_REPLACE;
  if (found->blend == WG_MAP_BLEND_MASK && material.blend != WG_BLEND_ALPHA)
    material.flags |= WG_MATERIAL_MASKED;
  material.base.image = found->mips != NULL ? found->mips->pdata[0] : NULL;
  material.base.mips = found->mips;
  material.marks |= found->failure != NULL ? WG_MAP_MARK_MISSING : 0;
  return material;
}

/* Any number of entities can name one model, so the limit is on the sum of what they draw. */
static void
add_part (Builder *builder, int index, int id, const WgPlacedEntity *placed)
{
  const WgMapWorld *world = builder->world;
  ModelMesh *built = &builder->meshes[index];

  if (builder->allowance < 0)
    {
      builder->n_left_out++;
      return;
    }
  if (built->mesh == NULL)
    build_mesh (builder, &g_array_index (world->geometry->models, WgMapSubmodel, index), built);
  if (built->mesh->triangles->len == 0)
    return;
  builder->allowance -=
      built->mesh->triangles->len + (gint64) TRIANGLES_A_BATCH * built->mesh->batches->len;

  g_autofree char *name =
      index == 0 ? g_strdup ("world")
      : id < 0   ? g_strdup_printf ("model_%d", index)
               : g_strdup_printf ("%d_%s", id, wg_map_world_lookup (world, id, "classname") ?: "");
  wg_model_add_part (builder->model, &(WgPart){ name, id, built->mesh, placed->transform,
                                                builder->model->materials->len });
  for (guint i = 0; i < built->styles->len; i++)
    wg_model_add_material (
        builder->model,
        (WgMaterial[]){ make_material (world, &g_array_index (built->styles, Style, i), placed) });
  for (int i = 0; i < 8 && !placed->is_invisible && !wg_box_is_empty (&built->drawn); i++)
    wg_box_add (builder->extent,
                wg_transform_apply (&placed->transform, wg_box_get_corner (&built->drawn, i)));
}

static void
add_water (const Builder *builder, const WgWaterBody *body)
{
  GArray *parts = builder->model->parts;

  wg_water_model_add_body (builder->model, body,
                           &(WgMaterial){ body->material ?: "water", WATER, .blend = WG_BLEND_ALPHA,
                                          .base.mapping = WG_PLAIN_MAPPING });

  WgPart *part = &g_array_index (parts, WgPart, parts->len - 1);
  part->id = WG_PART_OF_BODY ((int) body->index);
  part->has_own_faces = TRUE;
  wg_part_enclose (part, builder->extent);
}

WgModel *
wg_map_model_new (const WgMapWorld *world,
                  WgBox *extent,
                  WgProblems *problems,
                  GCancellable *cancellable)
{
  g_return_val_if_fail (world != NULL && world->materials != NULL && extent != NULL, NULL);

  guint n_models = world->geometry->models->len;
  g_autofree ModelMesh *meshes = g_new0 (ModelMesh, n_models);
  Builder builder = { world,
                      wg_model_new (WG_AXES_Z_UP),
                      extent,
                      meshes,
                      wg_face_shape_make (),
                      WG_MAX_MAP_TRIANGLES,
                      .cancellable = cancellable };
  WgPlacedEntity unmoved = { WG_NO_RECORD, WG_IDENTITY, .opacity = 255 };

  *extent = WG_EMPTY_BOX;
  if (n_models > 0)
    add_part (&builder, 0, WG_PART_WORLD, &unmoved);
  for (guint i = 0; i < world->placed->len; i++)
    if (wg_map_world_get_placed (world, i)->model != WG_NO_RECORD)
      add_part (&builder, wg_map_world_get_placed (world, i)->model, (int) i,
                wg_map_world_get_placed (world, i));
  /* A model that no entity places is not in the game, but can still be selected. */
  unmoved.is_invisible = TRUE;
  for (guint i = 1; i < n_models; i++)
    if (world->owners[i] == WG_NO_RECORD)
      add_part (&builder, (int) i, WG_PART_WORLD, &unmoved);
  for (guint i = 0; world->water != NULL && i < world->water->n_bodies; i++)
    add_water (&builder, &world->water->bodies[i]);
  if (builder.n_left_out > 0)
    wg_problems_add (problems, WG_SEVERITY_PROBLEM, wg_source_get_path (world->bsp->source), NULL,
                     WG_NO_OFFSET,
                     _ ("Brush entities that are left out, because they lie beyond the limit of %d "
                        "triangles in a map: %u."),
                     WG_MAX_MAP_TRIANGLES, builder.n_left_out);
  for (guint i = 0; i < n_models; i++)
    {
      g_clear_pointer (&meshes[i].mesh, wg_mesh_unref);
      g_clear_pointer (&meshes[i].styles, g_array_unref);
    }
  wg_face_shape_clear (&builder.shape);
  return builder.model;
}
