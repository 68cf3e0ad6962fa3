#include "unreal/package/wg-ue-skeleton.h"

#include "base/wg-limits.h"
#include "unreal/package/wg-ue-header.h"

#include <glib/gi18n.h>

/* Which of the weights are a bone's. */
typedef struct
{
  guint first;
  guint count;
  guint64 offset;
} Range;

#define NEW_ARRAY(type) g_array_new (FALSE, FALSE, sizeof (type))

static GArray *
read_wedges (WgReader *reader)
{
  GArray *wedges = NEW_ARRAY (WgUeWedge);
  int count = wg_ue_begin_array (reader, "FloatWedges", 12, WG_MAX_MESH_RECORDS);

  for (int i = 0; i < count; i++)
    {
      WgUeWedge wedge;

      wg_ue_begin_element (reader, i);
      wedge.vertex = wg_read_u16 (reader, "Point");
      wg_read_u16 (reader, "Flags");
      wedge.uv[0] = wg_read_f32 (reader, "U");
      wedge.uv[1] = wg_read_f32 (reader, "V");
      wg_reader_end (reader);
      g_array_append_val (wedges, wedge);
    }
  wg_reader_end (reader);
  return wedges;
}

static GArray *
read_points (WgReader *reader, const char *name)
{
  GArray *points = NEW_ARRAY (float[3]);
  int count = wg_ue_begin_array (reader, name, 12, WG_MAX_MESH_RECORDS);

  for (int i = 0; i < count; i++)
    {
      float point[3];

      wg_ue_read_floats (reader, "", 3, point);
      wg_field_set_name (wg_reader_last (reader), "[%d]", i);
      g_array_append_vals (points, point, 1);
    }
  wg_reader_end (reader);
  return points;
}

static GArray *
read_bones (WgReader *reader, const WgUePackage *package)
{
  GArray *bones = NEW_ARRAY (WgUeBone);
  int count = wg_ue_begin_array (reader, "Bones", 57, WG_MAX_BONES);

  for (int i = 0; i < count && wg_reader_ok (reader); i++)
    {
      WgField *group = wg_ue_begin_element (reader, i);
      WgUeBone bone = { .record = { reader->source, reader->offset } };

      bone.name = wg_ue_read_name (reader, package, "Name");
      wg_read_flags (reader, "Flags");
      wg_ue_read_floats (reader, "Rotation", 4, bone.rotation);
      wg_ue_read_floats (reader, "Position", 3, bone.position);
      wg_read_f32 (reader, "Length");
      wg_ue_read_floats (reader, "Size", 3, (float[3]){ 0 });
      wg_read_i32 (reader, "ChildCount");
      bone.parent = wg_read_i32 (reader, "Parent");
      bone.record.size = reader->offset - bone.record.offset;
      if (i == 0)
        bone.parent = -1;
      else if (bone.parent < 0 || bone.parent >= i)
        wg_reader_fail_at (reader, WG_ERROR_DAMAGED, reader->offset - 4,
                           _ ("The parent of bone %d is bone %d, which does not come before it."),
                           i, bone.parent);
      wg_field_set_text (group, "%s", bone.name);
      wg_reader_end (reader);
      g_array_append_val (bones, bone);
    }
  wg_reader_end (reader);
  return bones;
}

static GArray *
read_ranges (WgReader *reader)
{
  GArray *ranges = NEW_ARRAY (Range);
  int count = wg_ue_begin_array (reader, "WeightRanges", 8, WG_MAX_BONES);

  for (int i = 0; i < count; i++)
    {
      Range range = { .offset = reader->offset };

      wg_ue_begin_element (reader, i);
      range.first = wg_read_u16 (reader, "First");
      range.count = wg_read_u16 (reader, "Count");
      wg_read_u16 (reader, "DetailA");
      wg_read_u16 (reader, "DetailB");
      wg_reader_end (reader);
      g_array_append_val (ranges, range);
    }
  wg_reader_end (reader);
  return ranges;
}

static GArray *
read_weights (WgReader *reader, guint n_points)
{
  GArray *weights = NEW_ARRAY (WgUeInfluence);
  int count = wg_ue_begin_array (reader, "Weights", 4, WG_MAX_MESH_RECORDS);

  for (int i = 0; i < count && wg_reader_ok (reader); i++)
    {
      WgUeInfluence weight = { 0 };

      wg_ue_begin_element (reader, i);
      weight.point = wg_read_u16 (reader, "Point");
      weight.weight = wg_read_u16 (reader, "Weight") / 65535.0F;
      if ((guint) weight.point >= n_points)
        wg_reader_fail_at (reader, WG_ERROR_DAMAGED, reader->offset - 4,
                           _ ("A weight is for point %d, but the mesh has only %u points."),
                           weight.point, n_points);
      wg_reader_end (reader);
      g_array_append_val (weights, weight);
    }
  wg_reader_end (reader);
  return weights;
}

static void
read_influences (WgReader *reader, WgUeSkeleton *skeleton)
{
  g_autoptr (GArray) ranges = read_ranges (reader);
  g_autoptr (GArray) weights = read_weights (reader, skeleton->points->len);
  g_autoptr (GArray) locals = read_points (reader, "LocalPoints");

  for (guint bone = 0; bone < MIN (ranges->len, skeleton->bones->len); bone++)
    {
      Range range = g_array_index (ranges, Range, bone);

      if (range.count > 0 && (range.first + range.count > MIN (weights->len, locals->len) ||
                              skeleton->influences->len + range.count > WG_MAX_MESH_RECORDS))
        wg_reader_fail_at (
            reader, WG_ERROR_DAMAGED, range.offset,
            _ ("Bone %u claims %u weights from number %u, but the mesh has only %u."), bone,
            range.count, range.first, MIN (weights->len, locals->len));
      for (gsize i = range.first; i < range.first + range.count && wg_reader_ok (reader); i++)
        {
          WgUeInfluence influence = g_array_index (weights, WgUeInfluence, i);

          influence.bone = bone;
          memcpy (influence.local, &g_array_index (locals, float, 3 * i), sizeof influence.local);
          g_array_append_val (skeleton->influences, influence);
        }
    }
}

WgUeSkeleton *
wg_ue_read_skeleton (WgReader *reader, const WgUePackage *package)
{
  g_return_val_if_fail (reader != NULL && package != NULL, NULL);

  static const char *const frame[] = { "WeaponOrigin", "WeaponX", "WeaponY", "WeaponZ" };
  WgUeSkeleton *skeleton = g_new0 (WgUeSkeleton, 1);

  skeleton->wedges = read_wedges (reader);
  skeleton->points = read_points (reader, "Points");
  skeleton->bones = read_bones (reader, package);
  skeleton->influences = NEW_ARRAY (WgUeInfluence);
  read_influences (reader, skeleton);
  wg_read_i32 (reader, "SkeletalDepth");
  skeleton->animation_place = (WgLocation){ reader->source, reader->offset };
  skeleton->animation = wg_ue_read_reference (reader, package, "DefaultAnimation");
  skeleton->animation_place.size = reader->offset - skeleton->animation_place.offset;
  skeleton->weapon_bone = wg_read_i32 (reader, "WeaponBone");
  if ((guint) skeleton->weapon_bone >= skeleton->bones->len)
    skeleton->weapon_bone = -1;
  for (gsize i = 0; i < G_N_ELEMENTS (frame); i++)
    wg_ue_read_floats (reader, frame[i], 3, skeleton->weapon_frame[i]);
  if (wg_ue_version_is_m212 (package->version, package->licensee) &&
      wg_reader_get_remaining (reader) == 2)
    wg_read_u16 (reader, "M212Extra");
  return skeleton;
}

void
wg_ue_skeleton_free (WgUeSkeleton *skeleton)
{
  g_return_if_fail (skeleton != NULL);

  g_array_unref (skeleton->wedges);
  g_array_unref (skeleton->points);
  g_array_unref (skeleton->bones);
  g_array_unref (skeleton->influences);
  g_free (skeleton);
}
