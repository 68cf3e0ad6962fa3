#include "unreal/package/wg-ue-animation.h"

#include "base/wg-limits.h"

#include <glib/gi18n.h>
#include <inttypes.h>
#include <math.h>

#define PACKED_KEY_BYTES 6

/* What a packed track's positions and times are multiplied by. */
typedef struct
{
  float position;
  float time;
} Scales;

typedef struct
{
  WgReader *reader;
  const WgUePackage *package;
  WgUeAnimation *animation;
  gboolean is_packed;
  GArray *scales;    /* Scales, for each packed track */
  guint64 totals[3]; /* of the packed rotations, positions and times that the tracks ask for */
  guint64 key_bytes;
} Parser;

static void
read_notifies (WgReader *reader, const WgUePackage *package)
{
  int count = wg_ue_begin_array (reader, "Notifies", 5, WG_MAX_MESH_RECORDS);

  for (int i = 0; i < count && wg_reader_ok (reader); i++)
    {
      WgField *group = wg_ue_begin_element (reader, i);

      wg_read_f32 (reader, "Time");
      wg_field_set_text (group, "%s", wg_ue_read_name (reader, package, "Function"));
      wg_reader_end (reader);
    }
  wg_reader_end (reader);
}

GArray *
wg_ue_read_sequences (WgReader *reader, const WgUePackage *package)
{
  g_return_val_if_fail (reader != NULL && package != NULL, NULL);

  GArray *sequences = g_array_new (FALSE, FALSE, sizeof (WgUeSequence));
  int count = wg_ue_begin_array (reader, "Sequences", 15, WG_MAX_MESH_RECORDS);

  for (int i = 0; i < count && wg_reader_ok (reader); i++)
    {
      WgField *group = wg_ue_begin_element (reader, i);
      WgUeSequence sequence = { .record = { reader->source, reader->offset } };

      sequence.name = wg_ue_read_name (reader, package, "Name");
      sequence.group = wg_ue_read_name (reader, package, "Group");
      sequence.first_frame = wg_read_i32 (reader, "FirstFrame");
      sequence.n_frames = wg_read_i32 (reader, "FrameCount");
      read_notifies (reader, package);
      sequence.rate = wg_read_f32 (reader, "Rate");
      sequence.record.size = reader->offset - sequence.record.offset;
      wg_field_set_text (group, "%s", sequence.name);
      wg_reader_end (reader);
      g_array_append_val (sequences, sequence);
    }
  wg_reader_end (reader);
  return sequences;
}

static void
read_bones (Parser *parser)
{
  WgReader *reader = parser->reader;
  int count = wg_ue_begin_array (reader, "Bones", 9, WG_MAX_BONES);

  for (int i = 0; i < count && wg_reader_ok (reader); i++)
    {
      WgField *group = wg_ue_begin_element (reader, i);
      const char *name = wg_ue_read_name (reader, parser->package, "Name");

      wg_read_flags (reader, "Flags");
      wg_read_i32 (reader, "Parent");
      wg_field_set_text (group, "%s", name);
      wg_reader_end (reader);
      g_ptr_array_add (parser->animation->bones, (gpointer) name);
    }
  wg_reader_end (reader);
}

/* An array as one field, with its elements appended to `keys`. There are too many for more. */
static WgUeRun
read_keys (Parser *parser, const char *name, GArray *keys)
{
  WgReader *reader = parser->reader;
  guint64 start = reader->offset;
  guint size = g_array_get_element_size (keys);
  int count = wg_ue_read_index (reader, NULL);

  if (!wg_reader_check_count (reader, name, count, size,
                              (gint64) (WG_MAX_MESH_BYTES - parser->key_bytes) / size))
    return (WgUeRun){ 0 };

  WgUeRun run = { keys->len, count };
  parser->key_bytes += (guint64) count * size;
  g_array_set_size (keys, run.first + count);
  if (count > 0)
    wg_read_bytes (reader, NULL, (gsize) count * size, keys->data + (gsize) run.first * size);
  wg_field_set_int (wg_reader_record (reader, name, "array", start), count);
  return run;
}

static WgUeRun
claim_keys (WgReader *reader, const char *name, guint64 *total)
{
  WgUeRun run = { *total, wg_ue_read_count (reader, name, 1, G_MAXINT32) };

  *total += run.count;
  return run;
}

static void
read_track (Parser *parser)
{
  WgReader *reader = parser->reader;
  WgUeAnimation *animation = parser->animation;
  WgUeTrack track;

  wg_read_flags (reader, "Flags");
  if (parser->is_packed)
    {
      Scales scales;

      track.rotations = claim_keys (reader, "RotationCount", &parser->totals[0]);
      track.positions = claim_keys (reader, "PositionCount", &parser->totals[1]);
      track.times = claim_keys (reader, "TimeCount", &parser->totals[2]);
      scales.position = wg_read_f32 (reader, "PositionScale");
      scales.time = wg_read_f32 (reader, "TimeScale");
      g_array_append_val (parser->scales, scales);
    }
  else
    {
      track.rotations = read_keys (parser, "Rotations", animation->rotations);
      track.positions = read_keys (parser, "Positions", animation->positions);
      track.times = read_keys (parser, "Times", animation->times);
    }
  g_array_append_val (animation->tracks, track);
}

static void
read_move (Parser *parser)
{
  WgReader *reader = parser->reader;
  WgUeAnimation *animation = parser->animation;
  WgUeMove move = { .tracks.first = animation->tracks->len };

  wg_ue_read_floats (reader, "RootSpeed", 3, (float[3]){ 0 });
  move.duration = wg_read_f32 (reader, "Duration");
  wg_read_i32 (reader, "StartBone");
  wg_read_flags (reader, "Flags");
  wg_ue_read_array_span (reader, "BoneIndices", 4);
  move.tracks.count =
      wg_ue_begin_array (reader, "Tracks", 7, WG_MAX_MESH_RECORDS - (gint64) move.tracks.first);
  for (guint i = 0; i < move.tracks.count && wg_reader_ok (reader); i++)
    {
      WgField *group = wg_ue_begin_element (reader, i);

      if (i < animation->bones->len)
        wg_field_set_text (group, "%s", (const char *) animation->bones->pdata[i]);
      read_track (parser);
      wg_reader_end (reader);
    }
  wg_reader_end (reader);
  if (!parser->is_packed)
    {
      wg_reader_begin (reader, "RootTrack", "struct");
      read_track (parser);
      wg_reader_end (reader);
    }
  g_array_append_val (animation->moves, move);
}

static GArray *
read_packed_array (Parser *parser, const char *name, guint size, guint64 wanted)
{
  GArray *packed = g_array_new (FALSE, FALSE, size);
  guint64 start = parser->reader->offset;

  if (read_keys (parser, name, packed).count < wanted)
    wg_reader_fail_at (parser->reader, WG_ERROR_DAMAGED, start,
                       _ ("The tracks ask for %" PRIu64 " of %s, but there are only %u."), wanted,
                       name, packed->len);
  return packed;
}

static void
unpack_rotation (const gint16 packed[3], GArray *rotations)
{
  float key[4], rest = 1;

  for (int i = 0; i < 3; i++)
    {
      key[i] = sin (packed[i] * G_PI / 65534);
      rest -= key[i] * key[i];
    }
  key[3] = sqrtf (MAX (rest, 0));
  g_array_append_vals (rotations, key, 1);
}

/* The tracks take their keys from three arrays at the end, one after another. */
static void
read_packed_keys (Parser *parser)
{
  WgUeAnimation *animation = parser->animation;
  g_autoptr (GArray) rotations =
      read_packed_array (parser, "Rotations", PACKED_KEY_BYTES, parser->totals[0]);
  g_autoptr (GArray) positions =
      read_packed_array (parser, "Positions", PACKED_KEY_BYTES, parser->totals[1]);
  g_autoptr (GArray) times = read_packed_array (parser, "Times", 1, parser->totals[2]);

  for (guint i = 0; i < animation->tracks->len && wg_reader_ok (parser->reader); i++)
    {
      const WgUeTrack *track = &g_array_index (animation->tracks, WgUeTrack, i);
      Scales scales = g_array_index (parser->scales, Scales, i);
      double ticks = 0, unit = scales.position / 32767.0;

      for (gsize j = 0; j < track->rotations.count; j++)
        unpack_rotation (&g_array_index (rotations, gint16, 3 * (track->rotations.first + j)),
                         animation->rotations);
      for (gsize j = 0; j < track->positions.count; j++)
        {
          const gint16 *at = &g_array_index (positions, gint16, 3 * (track->positions.first + j));
          float key[3] = { at[0] * unit, at[1] * unit, at[2] * unit };

          g_array_append_vals (animation->positions, key, 1);
        }
      for (guint j = 0; j < track->times.count; j++)
        {
          ticks += g_array_index (times, guint8, track->times.first + j);
          g_array_append_vals (animation->times, &(float){ ticks * scales.time }, 1);
        }
    }
}

#define NEW_ARRAY(type) g_array_new (FALSE, FALSE, sizeof (type))

WgUeAnimation *
wg_ue_read_animation (WgReader *reader, const WgUePackage *package)
{
  g_return_val_if_fail (reader != NULL && package != NULL, NULL);

  WgUeAnimation *animation = g_new (WgUeAnimation, 1);
  g_autoptr (GArray) scales = NEW_ARRAY (Scales);
  Parser parser = { reader, package, animation, package->version >= WG_UE_FIRST_PACKED_ANIMATION,
                    scales };

  *animation = (WgUeAnimation){ g_ptr_array_new (),   NULL,
                                NEW_ARRAY (WgUeMove), NEW_ARRAY (WgUeTrack),
                                NEW_ARRAY (float[4]), NEW_ARRAY (float[3]),
                                NEW_ARRAY (float) };
  read_bones (&parser);

  int count = wg_ue_begin_array (reader, "Moves", 26, WG_MAX_MESH_RECORDS);
  for (int i = 0; i < count && wg_reader_ok (reader); i++)
    {
      wg_ue_begin_element (reader, i);
      read_move (&parser);
      wg_reader_end (reader);
    }
  wg_reader_end (reader);
  animation->sequences = wg_ue_read_sequences (reader, package);
  if (parser.is_packed)
    read_packed_keys (&parser);
  return animation;
}

void
wg_ue_animation_free (WgUeAnimation *animation)
{
  g_return_if_fail (animation != NULL);

  GArray *arrays[] = { animation->sequences, animation->moves,     animation->tracks,
                       animation->rotations, animation->positions, animation->times };

  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_array_unref (arrays[i]);
  g_ptr_array_unref (animation->bones);
  g_free (animation);
}
