#include "sample/wg-mesh-builder.h"

#include <math.h>

#define POSITION_SCALE 256.0F
#define TIME_SCALE 0.01F

static void
put_sequences (WgPackageBuilder *builder, const WgUeSequence *sequences, int count)
{
  GByteArray *file = wg_package_builder_get_file (builder);

  wg_bytes_put_index (file, count);
  for (int i = 0; i < count; i++)
    {
      wg_package_builder_put_name (builder, sequences[i].name);
      wg_package_builder_put_name (builder, sequences[i].group ?: "None");
      wg_bytes_put_u32 (file, sequences[i].first_frame);
      wg_bytes_put_u32 (file, sequences[i].n_frames);
      wg_bytes_put_index (file, 0);
      wg_bytes_put_f32 (file, sequences[i].rate);
    }
}

static void
put_vertices (WgPackageBuilder *builder, const WgMeshPlan *plan)
{
  g_autoptr (GByteArray) data = g_byte_array_new ();
  int count = plan->n_frames * plan->n_vertices;

  for (int i = 0; i < count; i++)
    {
      guint32 x = (int) plan->vertices[i][0], y = (int) plan->vertices[i][1],
              z = (int) plan->vertices[i][2];

      wg_bytes_put_u32 (data, plan->has_wide_vertices ? (x & 0xFFFF) | y << 16
                                                      : (x & 0x7FF) | (y & 0x7FF) << 11 | z << 22);
      if (plan->has_wide_vertices)
        wg_bytes_put_u32 (data, z);
    }
  wg_package_builder_put_lazy (builder, count, data->data, data->len);
}

static void
put_uv (GByteArray *file, const WgUeWedge *corner)
{
  for (int axis = 0; axis < 2; axis++)
    wg_bytes_put_u8 (file, MIN (corner->uv[axis] * 256, 255));
}

static void
put_triangles (WgPackageBuilder *builder, const WgUeTriangle *triangles, int count)
{
  g_autoptr (GByteArray) data = g_byte_array_new ();

  for (int i = 0; i < count; i++)
    {
      for (int corner = 0; corner < 3; corner++)
        wg_bytes_put_u16 (data, triangles[i].corners[corner].vertex);
      for (int corner = 0; corner < 3; corner++)
        put_uv (data, &triangles[i].corners[corner]);
      wg_bytes_put_u32 (data, triangles[i].flags);
      wg_bytes_put_u32 (data, triangles[i].slot);
    }
  wg_package_builder_put_lazy (builder, count, data->data, data->len);
}

static void
put_base (WgPackageBuilder *builder, const WgMeshPlan *plan, gboolean is_plain)
{
  GByteArray *file = wg_package_builder_get_file (builder);
  guint version = wg_package_builder_get_version (builder), bounds = version <= 61 ? 37 : 41;

  wg_bytes_put_zeros (file, bounds);
  put_vertices (builder, plan);
  put_triangles (builder, plan->triangles, is_plain ? plan->n_triangles : 0);
  put_sequences (builder, plan->sequences, plan->n_sequences);
  wg_package_builder_put_lazy (builder, 0, NULL, 0);
  wg_bytes_put_zeros (file, bounds);
  wg_package_builder_put_lazy (builder, 0, NULL, 0);
  wg_bytes_put_index (file, plan->n_textures);
  for (int i = 0; i < plan->n_textures; i++)
    wg_bytes_put_index (file, plan->textures[i]);
  /* There are no bounds for each frame. */
  wg_bytes_put_zeros (file, 2);
  wg_bytes_put_u32 (file, plan->n_vertices);
  wg_bytes_put_u32 (file, plan->n_frames);
  wg_bytes_put_zeros (file, 8);
  wg_bytes_put_floats (file, plan->scale, 3);
  wg_bytes_put_floats (file, plan->origin, 3);
  for (int i = 0; i < 3; i++)
    wg_bytes_put_u32 (file, plan->rotation[i]);
  wg_bytes_put_zeros (file, 8 + (version > 65 ? 1 : version == 65 ? 4 : 0));
}

/* Each face has three wedges and a material of its own. */
static void
put_lod (GByteArray *file, const WgMeshPlan *plan)
{
  int n_special = plan->has_weapon ? 3 : 0, n_wedges = 3 * plan->n_triangles;

  wg_bytes_put_zeros (file, 2);
  wg_bytes_put_index (file, plan->n_triangles);
  for (int i = 0; i < plan->n_triangles; i++)
    for (int part = 0; part < 4; part++)
      wg_bytes_put_u16 (file, part < 3 ? 3 * i + part : i);
  wg_bytes_put_index (file, 0);
  wg_bytes_put_index (file, plan->has_float_wedges ? 0 : n_wedges);
  for (int i = 0; i < n_wedges && !plan->has_float_wedges; i++)
    {
      wg_bytes_put_u16 (file, plan->triangles[i / 3].corners[i % 3].vertex - n_special);
      put_uv (file, &plan->triangles[i / 3].corners[i % 3]);
    }
  wg_bytes_put_index (file, plan->n_triangles);
  for (int i = 0; i < plan->n_triangles; i++)
    {
      wg_bytes_put_u32 (file, plan->triangles[i].flags);
      wg_bytes_put_u32 (file, plan->triangles[i].slot);
    }
  wg_bytes_put_index (file, plan->has_weapon);
  for (int part = 0; part < 4 && plan->has_weapon; part++)
    wg_bytes_put_u16 (file, part % 3);
  wg_bytes_put_u32 (file, plan->n_vertices - n_special);
  wg_bytes_put_u32 (file, n_special);
  /* The figures for the level of detail, an empty remap and the old number of vertices. */
  wg_bytes_put_zeros (file, 24 + 1 + 4);
}

static void
put_influences (GByteArray *file, const WgMeshPlan *plan)
{
  wg_bytes_put_index (file, plan->n_bones);
  for (int bone = 0, end = 0; bone < plan->n_bones; bone++)
    {
      int first = end;

      while (end < plan->n_influences && plan->influences[end].bone == bone)
        end++;
      wg_bytes_put_u16 (file, first);
      wg_bytes_put_u16 (file, end - first);
      wg_bytes_put_zeros (file, 4);
    }
  wg_bytes_put_index (file, plan->n_influences);
  for (int i = 0; i < plan->n_influences; i++)
    {
      wg_bytes_put_u16 (file, plan->influences[i].point);
      wg_bytes_put_u16 (file, lroundf (plan->influences[i].weight * 65535));
    }
  wg_bytes_put_index (file, plan->n_influences);
  for (int i = 0; i < plan->n_influences; i++)
    wg_bytes_put_floats (file, plan->influences[i].local, 3);
}

static void
put_skeleton (WgPackageBuilder *builder, const WgMeshPlan *plan)
{
  GByteArray *file = wg_package_builder_get_file (builder);
  int n_wedges = plan->has_float_wedges ? 3 * plan->n_triangles : 0;

  wg_bytes_put_index (file, n_wedges);
  for (int i = 0; i < n_wedges; i++)
    {
      wg_bytes_put_u32 (file, plan->triangles[i / 3].corners[i % 3].vertex);
      wg_bytes_put_floats (file, plan->triangles[i / 3].corners[i % 3].uv, 2);
    }
  wg_bytes_put_index (file, plan->n_vertices);
  for (int i = 0; i < plan->n_vertices; i++)
    wg_bytes_put_floats (file, plan->vertices[i], 3);
  wg_bytes_put_index (file, plan->n_bones);
  for (int i = 0; i < plan->n_bones; i++)
    {
      wg_package_builder_put_name (builder, plan->bones[i].name);
      wg_bytes_put_u32 (file, 0);
      wg_bytes_put_floats (file, plan->bones[i].rotation, 4);
      wg_bytes_put_floats (file, plan->bones[i].position, 3);
      wg_bytes_put_zeros (file, 20);
      wg_bytes_put_u32 (file, MAX (plan->bones[i].parent, 0));
    }
  put_influences (file, plan);
  wg_bytes_put_u32 (file, 0);
  wg_bytes_put_index (file, plan->animation);
  wg_bytes_put_u32 (file, -1);
  wg_bytes_put_zeros (file, wg_package_builder_get_version (builder) == 93 ? 50 : 48);
}

int
wg_package_builder_add_mesh (WgPackageBuilder *builder, const char *path, const WgMeshPlan *plan)
{
  g_return_val_if_fail (builder != NULL && path != NULL && plan != NULL, 0);

  int reference = wg_package_builder_declare (builder, plan->class_name, path);
  gboolean is_plain = g_str_equal (plan->class_name, "Mesh");

  wg_package_builder_begin (builder, reference);
  wg_package_builder_end_properties (builder);
  put_base (builder, plan, is_plain);
  if (!is_plain)
    put_lod (wg_package_builder_get_file (builder), plan);
  if (g_str_equal (plan->class_name, "SkeletalMesh"))
    put_skeleton (builder, plan);
  return reference;
}

static void
put_track (GByteArray *file, const WgTrackPlan *track, gboolean is_packed)
{
  wg_bytes_put_u32 (file, 0);
  for (int part = 0; part < 3; part++)
    {
      wg_bytes_put_index (file, track->n_keys);
      for (int i = 0; i < track->n_keys && !is_packed; i++)
        {
          const WgKeyPlan *key = &track->keys[i];

          wg_bytes_put_floats (file,
                               part == 0   ? key->rotation
                               : part == 1 ? key->position
                                           : &key->time,
                               part == 2 ? 1 : 4 - part);
        }
    }
  if (is_packed)
    wg_bytes_put_floats (file, (float[]){ POSITION_SCALE, TIME_SCALE }, 2);
}

static void
put_packed_keys (GByteArray *file, const WgTrackPlan *tracks, int n_tracks)
{
  g_autoptr (GByteArray) rotations = g_byte_array_new (), positions = g_byte_array_new (),
                         times = g_byte_array_new ();

  for (const WgTrackPlan *track = tracks; track < tracks + n_tracks; track++)
    for (int i = 0; i < track->n_keys; i++)
      {
        const WgKeyPlan *key = &track->keys[i];

        for (int axis = 0; axis < 3; axis++)
          {
            wg_bytes_put_u16 (rotations, lround (asinf (key->rotation[axis]) * 65534 / G_PI));
            wg_bytes_put_u16 (positions, lroundf (key->position[axis] * 32767 / POSITION_SCALE));
          }
        wg_bytes_put_u8 (times, lroundf ((key->time - (i > 0 ? key[-1].time : 0)) / TIME_SCALE));
      }

  GByteArray *arrays[] = { rotations, positions, times };
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    {
      wg_bytes_put_index (file, times->len);
      g_byte_array_append (file, arrays[i]->data, arrays[i]->len);
    }
}

int
wg_package_builder_add_animation (WgPackageBuilder *builder,
                                  const char *path,
                                  const WgUeSequence *sequence,
                                  const WgTrackPlan *tracks,
                                  int n_tracks)
{
  g_return_val_if_fail (builder != NULL && path != NULL && sequence != NULL, 0);

  GByteArray *file = wg_package_builder_get_file (builder);
  gboolean is_packed = wg_package_builder_get_version (builder) >= WG_UE_FIRST_PACKED_ANIMATION;
  int reference = wg_package_builder_declare (builder, "Animation", path);

  wg_package_builder_begin (builder, reference);
  wg_package_builder_end_properties (builder);
  wg_bytes_put_index (file, n_tracks);
  for (int i = 0; i < n_tracks; i++)
    {
      wg_package_builder_put_name (builder, tracks[i].bone);
      wg_bytes_put_zeros (file, 8);
    }

  wg_bytes_put_index (file, 1);
  wg_bytes_put_zeros (file, 12);
  wg_bytes_put_f32 (file, sequence->n_frames / sequence->rate);
  wg_bytes_put_zeros (file, 8 + 1);
  wg_bytes_put_index (file, n_tracks);
  for (int i = 0; i < n_tracks; i++)
    put_track (file, &tracks[i], is_packed);
  if (!is_packed)
    put_track (file, &(WgTrackPlan){ NULL }, FALSE);
  put_sequences (builder, sequence, 1);
  if (is_packed)
    put_packed_keys (file, tracks, n_tracks);
  return reference;
}
