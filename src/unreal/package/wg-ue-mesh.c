#include "unreal/package/wg-ue-mesh.h"

#include "base/wg-limits.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define WEAPON_FLAGS 0x101

typedef struct
{
  guint wedges[3];
  guint material;
  WgLocation record;
} Face;

typedef struct
{
  guint32 flags;
  int slot;
} Material;

/* What a LodMesh makes its triangles of. */
typedef struct
{
  GArray *faces;
  GArray *wedges;
  GArray *materials;
  GArray *remap; /* guint16 */
} Parts;

#define NEW_ARRAY(type) g_array_new (FALSE, FALSE, sizeof (type))

gboolean
wg_ue_entry_is_mesh (const WgUePackage *package, const WgUeEntry *entry)
{
  return wg_ue_entry_is_native (package, entry, "Mesh") ||
         wg_ue_entry_is_native (package, entry, "LodMesh") ||
         wg_ue_entry_is_native (package, entry, "SkeletalMesh");
}

static int
count_sphere_floats (const WgUePackage *package)
{
  return package->version <= 61 ? 3 : 4;
}

static void
read_bounds (WgReader *reader, const WgUePackage *package, const char *box, const char *sphere)
{
  wg_ue_read_box (reader, box);
  wg_ue_read_floats (reader, sphere, count_sphere_floats (package), (float[4]){ 0 });
}

static void
skip_lazy_array (WgReader *reader, const WgUePackage *package, const char *name, gsize size)
{
  guint32 end;
  guint64 count = wg_ue_begin_lazy_array (reader, package, name, size, G_MAXINT32, &end);

  wg_read_span (reader, count > 0 ? "Elements" : NULL, count * size);
  wg_reader_end (reader);
}

/* Only the lazy end tells Deus Ex's wider vertices from the usual ones. */
static void
read_vertices (WgReader *reader, const WgUePackage *package, WgUeMesh *mesh)
{
  guint32 end;
  guint64 count = wg_ue_begin_lazy_array (reader, package, "Vertices", 4, G_MAXINT32, &end);

  mesh->vertex_bytes = count > 0 && end == reader->offset + 8 * count ? 8 : 4;
  if (count * mesh->vertex_bytes > WG_MAX_MESH_BYTES)
    wg_reader_fail_at (reader, WG_ERROR_LIMIT, reader->offset,
                       _ ("The mesh’s vertices take more than the limit of %ld MiB."),
                       WG_MAX_MESH_BYTES / WG_MIB);
  mesh->vertices = wg_read_span (reader, "Elements", count * mesh->vertex_bytes);
  wg_field_set_note (wg_reader_last (reader),
                     ngettext ("%d byte each", "%d bytes each", mesh->vertex_bytes),
                     mesh->vertex_bytes);
  wg_reader_end (reader);
}

static void
read_triangles (WgReader *reader, const WgUePackage *package, WgUeMesh *mesh)
{
  static const char *const names[3][3] = { { "Vertex0", "U0", "V0" },
                                           { "Vertex1", "U1", "V1" },
                                           { "Vertex2", "U2", "V2" } };
  guint32 end;
  int count = wg_ue_begin_lazy_array (reader, package, "Triangles", 20, WG_MAX_MESH_RECORDS, &end);

  for (int i = 0; i < count; i++)
    {
      WgUeTriangle triangle = { .record = { reader->source, reader->offset, 20 } };

      wg_ue_begin_element (reader, i);
      for (int corner = 0; corner < 3; corner++)
        triangle.corners[corner].vertex = wg_read_u16 (reader, names[corner][0]);
      for (int corner = 0; corner < 3; corner++)
        for (int axis = 0; axis < 2; axis++)
          triangle.corners[corner].uv[axis] = wg_read_u8 (reader, names[corner][1 + axis]) / 256.0F;
      triangle.flags = wg_read_flags (reader, "Flags");
      triangle.slot = wg_read_i32 (reader, "Slot");
      wg_reader_end (reader);
      g_array_append_val (mesh->triangles, triangle);
    }
  wg_reader_end (reader);
}

static void
read_textures (WgReader *reader, const WgUePackage *package, WgUeMesh *mesh)
{
  int count = wg_ue_begin_array (reader, "Textures", 1, WG_MAX_MATERIALS);

  for (int i = 0; i < count && wg_reader_ok (reader); i++)
    {
      WgUeMention texture = { .place = { reader->source, reader->offset } };

      texture.reference = wg_ue_read_reference (reader, package, "Texture");
      texture.place.size = reader->offset - texture.place.offset;
      wg_field_set_name (wg_reader_last (reader), "[%d]", i);
      g_array_append_val (mesh->textures, texture);
    }
  wg_reader_end (reader);
}

static void
read_frame_counts (WgReader *reader, WgUeMesh *mesh, gboolean is_skeletal)
{
  guint64 start = reader->offset, stored = mesh->vertices.size / mesh->vertex_bytes;

  mesh->n_frame_vertices = wg_read_i32 (reader, "FrameVertexCount");
  mesh->n_frames = wg_read_i32 (reader, "FrameCount");
  if (!is_skeletal && (mesh->n_frames < 0 || mesh->n_frame_vertices < 0 ||
                       (guint64) mesh->n_frames * mesh->n_frame_vertices > stored))
    wg_reader_fail_at (
        reader, WG_ERROR_DAMAGED, start,
        _ ("The mesh claims %d frames of %d vertices, but it stores only %" PRIu64 " vertices."),
        mesh->n_frames, mesh->n_frame_vertices, stored);
  else if (!is_skeletal && mesh->n_frame_vertices > WG_MAX_MESH_RECORDS)
    wg_reader_fail_at (reader, WG_ERROR_LIMIT, start,
                       _ ("A frame has %d vertices, above the limit of %d."),
                       mesh->n_frame_vertices, WG_MAX_MESH_RECORDS);
}

static void
read_base (WgReader *reader, const WgUePackage *package, WgUeMesh *mesh, gboolean is_skeletal)
{
  static const char *const angles[] = { "Pitch", "Yaw", "Roll" };

  read_bounds (reader, package, "BoundingBox", "BoundingSphere");
  read_vertices (reader, package, mesh);
  read_triangles (reader, package, mesh);
  mesh->sequences = wg_ue_read_sequences (reader, package);
  skip_lazy_array (reader, package, "Connections", 8);
  read_bounds (reader, package, "MeshBox", "MeshSphere");
  skip_lazy_array (reader, package, "VertexLinks", 4);
  read_textures (reader, package, mesh);
  wg_ue_read_array_span (reader, "FrameBoxes", 25);
  wg_ue_read_array_span (reader, "FrameSpheres", sizeof (float) * count_sphere_floats (package));
  read_frame_counts (reader, mesh, is_skeletal);
  wg_read_flags (reader, "AndFlags");
  wg_read_flags (reader, "OrFlags");
  wg_ue_read_floats (reader, "Scale", 3, mesh->scale);
  wg_ue_read_floats (reader, "Origin", 3, mesh->origin);
  wg_reader_begin (reader, "Rotation", "rotator");
  for (int i = 0; i < 3; i++)
    mesh->rotation[i] = wg_read_i32 (reader, angles[i]);
  wg_reader_end (reader);
  wg_read_u32 (reader, "CurrentPolygon");
  wg_read_u32 (reader, "CurrentVertex");
  if (package->version == 65)
    wg_read_f32 (reader, "TextureLod");
  else if (package->version > 65)
    wg_ue_read_array_span (reader, "TextureLods", 4);
}

static GArray *
read_faces (WgReader *reader, const char *name)
{
  static const char *const corners[] = { "Wedge0", "Wedge1", "Wedge2" };
  GArray *faces = NEW_ARRAY (Face);
  int count = wg_ue_begin_array (reader, name, 8, WG_MAX_MESH_RECORDS);

  for (int i = 0; i < count; i++)
    {
      Face face = { .record = { reader->source, reader->offset, 8 } };

      wg_ue_begin_element (reader, i);
      for (int corner = 0; corner < 3; corner++)
        face.wedges[corner] = wg_read_u16 (reader, corners[corner]);
      face.material = wg_read_u16 (reader, "Material");
      wg_reader_end (reader);
      g_array_append_val (faces, face);
    }
  wg_reader_end (reader);
  return faces;
}

static GArray *
read_wedges (WgReader *reader)
{
  GArray *wedges = NEW_ARRAY (WgUeWedge);
  int count = wg_ue_begin_array (reader, "Wedges", 4, WG_MAX_MESH_RECORDS);

  for (int i = 0; i < count; i++)
    {
      WgUeWedge wedge;

      wg_ue_begin_element (reader, i);
      wedge.vertex = wg_read_u16 (reader, "Vertex");
      wedge.uv[0] = wg_read_u8 (reader, "U") / 256.0F;
      wedge.uv[1] = wg_read_u8 (reader, "V") / 256.0F;
      wg_reader_end (reader);
      g_array_append_val (wedges, wedge);
    }
  wg_reader_end (reader);
  return wedges;
}

static GArray *
read_materials (WgReader *reader)
{
  GArray *materials = NEW_ARRAY (Material);
  int count = wg_ue_begin_array (reader, "Materials", 8, WG_MAX_MESH_RECORDS);

  for (int i = 0; i < count; i++)
    {
      Material material;

      wg_ue_begin_element (reader, i);
      material.flags = wg_read_flags (reader, "Flags");
      material.slot = wg_read_i32 (reader, "Slot");
      wg_reader_end (reader);
      g_array_append_val (materials, material);
    }
  wg_reader_end (reader);
  return materials;
}

static GArray *
read_remap (WgReader *reader)
{
  GArray *remap = NEW_ARRAY (guint16);
  int count = wg_ue_begin_array (reader, "VertexRemap", 2, WG_MAX_MESH_RECORDS);

  g_array_set_size (remap, count);
  if (count > 0)
    wg_read_bytes (reader, "Elements", count * sizeof (guint16), remap->data);
  wg_reader_end (reader);
  return remap;
}

static void
read_lod (WgReader *reader, WgUeMesh *mesh, Parts *parts)
{
  wg_ue_read_array_span (reader, "CollapsePoints", 2);
  wg_ue_read_array_span (reader, "FaceLevels", 2);
  parts->faces = read_faces (reader, "Faces");
  wg_ue_read_array_span (reader, "CollapseWedges", 2);
  parts->wedges = read_wedges (reader);
  parts->materials = read_materials (reader);

  /* The numbers of a special face are vertices of a frame, and not wedges. */
  g_autoptr (GArray) special = read_faces (reader, "SpecialFaces");
  mesh->has_weapon_triangle = special->len > 0;
  for (int i = 0; i < 3 && special->len > 0; i++)
    mesh->weapon_triangle[i] = g_array_index (special, Face, 0).wedges[i];

  wg_read_i32 (reader, "ModelVertexCount");
  mesh->n_special_vertices = wg_read_i32 (reader, "SpecialVertexCount");
  wg_read_f32 (reader, "ScaleMax");
  wg_read_f32 (reader, "LodHysteresis");
  wg_read_f32 (reader, "LodStrength");
  wg_read_i32 (reader, "LodMinVertices");
  wg_read_f32 (reader, "LodMorph");
  wg_read_f32 (reader, "LodZDisplace");
  parts->remap = read_remap (reader);
  wg_read_i32 (reader, "OldFrameVertexCount");
}

/* A corner that cannot be found has the vertex -1. */
static WgUeWedge
find_corner (const WgUeMesh *mesh, const Parts *parts, guint index)
{
  const GArray *wedges =
      parts->wedges->len == 0 && mesh->skeleton != NULL ? mesh->skeleton->wedges : parts->wedges;

  if (index >= wedges->len)
    return (WgUeWedge){ -1 };

  WgUeWedge wedge = g_array_index (wedges, WgUeWedge, index);
  if (mesh->skeleton != NULL)
    return wedge;

  guint vertex = (guint) wedge.vertex + (guint) mesh->n_special_vertices;
  if (parts->remap->len > 0)
    vertex = vertex < parts->remap->len ? g_array_index (parts->remap, guint16, vertex) : G_MAXUINT;
  wedge.vertex = (int) vertex;
  return wedge;
}

static void
make_triangles (WgUeMesh *mesh, const Parts *parts)
{
  /* A LodMesh is drawn from its faces alone. */
  if (parts->faces->len > 0)
    g_array_set_size (mesh->triangles, 0);
  for (guint i = 0; i < parts->faces->len; i++)
    {
      const Face *face = &g_array_index (parts->faces, Face, i);
      WgUeTriangle triangle = { .corners[0].vertex = -1, .record = face->record };

      if (face->material < parts->materials->len)
        {
          triangle.flags = g_array_index (parts->materials, Material, face->material).flags;
          triangle.slot = g_array_index (parts->materials, Material, face->material).slot;
          for (int corner = 0; corner < 3; corner++)
            triangle.corners[corner] = find_corner (mesh, parts, face->wedges[corner]);
        }
      g_array_append_val (mesh->triangles, triangle);
    }
}

static gboolean
has_vertices (const WgUeMesh *mesh, guint a, guint b, guint c)
{
  return MAX (a, MAX (b, c)) < (guint) wg_ue_mesh_count_vertices (mesh);
}

/* Leaves out the triangles that cannot be drawn, and finds the one that holds a weapon. */
static void
check_triangles (WgUeMesh *mesh)
{
  int *weapon = mesh->weapon_triangle;
  guint n_kept = 0, count = mesh->triangles->len;
  guint64 first_fault = 0;

  mesh->has_weapon_triangle &= has_vertices (mesh, weapon[0], weapon[1], weapon[2]);
  for (guint i = 0; i < count; i++)
    {
      WgUeTriangle triangle = g_array_index (mesh->triangles, WgUeTriangle, i);
      const WgUeWedge *corners = triangle.corners;

      if (!has_vertices (mesh, corners[0].vertex, corners[1].vertex, corners[2].vertex))
        {
          first_fault = first_fault ?: triangle.record.offset;
          continue;
        }
      g_array_index (mesh->triangles, WgUeTriangle, n_kept++) = triangle;
      if (mesh->has_weapon_triangle || (triangle.flags & WEAPON_FLAGS) != WEAPON_FLAGS)
        continue;
      mesh->has_weapon_triangle = TRUE;
      for (int corner = 0; corner < 3; corner++)
        weapon[corner] = corners[corner].vertex;
    }
  g_array_set_size (mesh->triangles, n_kept);
  if (n_kept < count)
    wg_fail_at (&mesh->face_error, WG_ERROR_DAMAGED, first_fault,
                ngettext ("%u face names a vertex, wedge or material that the mesh does not have, "
                          "and is left out.",
                          "%u faces name a vertex, wedge or material that the mesh does not have, "
                          "and are left out.",
                          count - n_kept),
                count - n_kept);
}

WgUeMesh *
wg_ue_read_mesh (WgReader *reader, const WgUePackage *package, const WgUeEntry *entry)
{
  g_return_val_if_fail (reader != NULL && package != NULL && entry != NULL, NULL);

  WgUeMesh *mesh = g_new0 (WgUeMesh, 1);
  gboolean is_skeletal = wg_ue_entry_is_a (entry, "SkeletalMesh");

  mesh->triangles = NEW_ARRAY (WgUeTriangle);
  mesh->textures = NEW_ARRAY (WgUeMention);
  read_base (reader, package, mesh, is_skeletal);
  if (!wg_ue_entry_is_a (entry, "Mesh") && wg_reader_ok (reader))
    {
      Parts parts;

      read_lod (reader, mesh, &parts);
      if (is_skeletal && wg_reader_ok (reader))
        mesh->skeleton = wg_ue_read_skeleton (reader, package);
      make_triangles (mesh, &parts);
      g_array_unref (parts.faces);
      g_array_unref (parts.wedges);
      g_array_unref (parts.materials);
      g_array_unref (parts.remap);
    }
  if (wg_reader_ok (reader))
    check_triangles (mesh);
  return mesh;
}

void
wg_ue_mesh_free (WgUeMesh *mesh)
{
  g_return_if_fail (mesh != NULL);

  g_clear_pointer (&mesh->skeleton, wg_ue_skeleton_free);
  g_clear_error (&mesh->face_error);
  g_array_unref (mesh->triangles);
  g_array_unref (mesh->sequences);
  g_array_unref (mesh->textures);
  g_free (mesh);
}

int
wg_ue_mesh_count_vertices (const WgUeMesh *mesh)
{
  if (mesh->skeleton != NULL)
    return mesh->skeleton->points->len;
  return mesh->n_frames > 0 ? mesh->n_frame_vertices : 0;
}

void
wg_ue_mesh_decode_vertex (const WgUeMesh *mesh, const guint8 *stored, float at[3])
{
  gint16 wide[3];
  guint32 bits;

  if (mesh->vertex_bytes == 8)
    {
      memcpy (wide, stored, sizeof wide);
      for (int i = 0; i < 3; i++)
        at[i] = wide[i];
      return;
    }
  /* X and Y have 11 signed bits, and Z has 10. */
  memcpy (&bits, stored, sizeof bits);
  at[0] = (gint32) (bits << 21) >> 21;
  at[1] = (gint32) (bits << 10) >> 21;
  at[2] = (gint32) bits >> 22;
}
