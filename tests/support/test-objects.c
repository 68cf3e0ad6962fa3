#include "support/test-objects.h"

#include "sample/wg-class-builder.h"
#include "sample/wg-media-builder.h"
#include "sample/wg-mesh-builder.h"

static int
add_texture (WgPackageBuilder *builder, const char *name)
{
  g_autoptr (WgImage) image = test_pattern (4, 4);

  return wg_package_builder_add_texture (builder, name, image, FALSE);
}

static void
begin_actor (WgPackageBuilder *builder, int class, const char *name)
{
  wg_package_builder_begin (builder, wg_package_builder_declare_instance (builder, class, 0, name));
  wg_package_builder_add_state_frame (builder);
}

static void
add_base_defaults (WgPackageBuilder *builder, int hide)
{
  const guint8 part[] = { 1, hide, 7, 0, 0, 0, 8, 0, 0, 0 }, list[] = { 2, 1, 0 };

  wg_package_builder_add_byte (builder, "Mood", 1);
  wg_package_builder_add_object (builder, "Skin", hide);
  wg_package_builder_add_tag (builder, "Counts", 2, WG_UE_TYPE_INT, NULL, &(gint32){ 5 }, 4);
  wg_package_builder_add_tag (builder, "Main", 0, WG_UE_TYPE_STRUCT, "Part", part, sizeof part);
  wg_package_builder_add_tag (builder, "Moods", 0, WG_UE_TYPE_ARRAY, NULL, list, sizeof list);
  wg_package_builder_add_tag (builder, "Stranger", 0, WG_UE_TYPE_STRUCT, "Lost", "abc", 3);
  wg_package_builder_end_properties (builder);
}

GBytes *
test_build_classes (guint version, gboolean has_odd_code)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (version);
  int hide = add_texture (builder, "Hide");
  int root = wg_package_builder_begin_class (builder, &(WgClassPlan){ "Root", .text = " " });

  wg_package_builder_add_float (builder, "Weight", 2.5F);
  wg_package_builder_add_byte (builder, "Mood", 0);
  wg_package_builder_end_properties (builder);

  int base = wg_package_builder_declare_instance (builder, 0, 0, "Base");
  int mood = wg_package_builder_declare_in (builder, "Enum", base, "EMood");
  int pair = wg_package_builder_declare_in (builder, "Struct", base, "Pair");
  int part = wg_package_builder_declare_in (builder, "Struct", base, "Part");
  int texture = wg_package_builder_import (builder, "Class", "Engine.Texture");
  /* An assignment of an object, then a case, a string and a call with a vector. */
  const guint8 poke[] = { 0x0F, 0x01, 1, 0x20, hide, 0x0A, 0xFF,       0xFF,
                          0x1F, 'a',  0, 0x61, 4,    0x23, [26] = 0x16 };
  const guint8 condition[] = { 0x72, 0x01, 1, has_odd_code ? 0x35 : 0x2A, 0x16 };

  wg_package_builder_begin_class (
      builder,
      &(WgClassPlan){
          "Base", root, TEST_BASE_SCRIPT,
          WG_MEMBERS (
              { "Enum", "EMood", .text = "Calm Cross Gone" }, { "Const", "Most", .text = " 12" },
              { "Struct", "Pair",
                .members = WG_MEMBERS ({ "IntProperty", "Both", .n_elements = 2 }) },
              { "Struct", "Part", pair,
                .members =
                    WG_MEMBERS ({ "BoolProperty", "bOn" }, { "ObjectProperty", "Look", texture }) },
              { "ByteProperty", "Mood", mood, WG_UE_VARIABLE_EDITABLE | 0x20, .text = "Mind" },
              { "IntProperty", "Counts", 0, WG_UE_VARIABLE_CONFIG, 3 },
              { "ObjectProperty", "Skin", texture }, { "ClassProperty", "Kind", root },
              { "StructProperty", "Main", part },
              { "ArrayProperty", "Moods",
                .members = WG_MEMBERS ({ "ByteProperty", "Moods", mood }) },
              { "Function",
                "Poke",
                0,
                0x1,
                .members = WG_MEMBERS (
                    { "IntProperty", "Times", 0, WG_UE_VARIABLE_PARAMETER | WG_UE_VARIABLE_OUT },
                    { "IntProperty", "ReturnValue", 0,
                      WG_UE_VARIABLE_PARAMETER | WG_UE_VARIABLE_RETURNED },
                    { "FloatProperty", "Local" }),
                3,
                { poke, sizeof poke, sizeof poke + 6 } },
              { "State", "Idle" }),
          .code = { condition, sizeof condition, sizeof condition + 3 } });
  add_base_defaults (builder, hide);
  begin_actor (builder, base, "Base0");
  wg_package_builder_add_byte (builder, "Mood", 2);
  wg_package_builder_end_properties (builder);
  return wg_package_builder_finish (builder);
}

GBytes *
test_build_subclass (void)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  int derived = wg_package_builder_begin_class (
      builder,
      &(WgClassPlan){ "Derived", wg_package_builder_import (builder, "Class", "Classes.Base") });

  wg_package_builder_add_float (builder, "WEIGHT", 0);
  wg_package_builder_add_int (builder, "Counts", 9);
  wg_package_builder_end_properties (builder);
  begin_actor (builder, derived, "Derived0");
  wg_package_builder_add_object (builder, "Texture",
                                 wg_package_builder_import (builder, "Texture", "Classes.Hide"));
  wg_package_builder_end_properties (builder);
  return wg_package_builder_finish (builder);
}

GBytes *
test_build_mesh (guint version, const char *class_name, gboolean has_wide_vertices)
{
  static const WgUeTriangle triangles[] = {
    { { { 3, { 0.5F, 0.25F } }, { 4 }, { 5 } } },
    { { { 5 }, { 4 }, { 3 } }, WG_UE_FACE_MASKED, 1 },
    { { { 0 }, { 1 }, { 2 } }, 0x101 },
  };
  static const WgUeSequence sequences[] = { { "Flap", NULL, 1, 2, 15 },
                                            { "Beyond", NULL, 1, 8, 30 } };
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (version);
  int textures[2] = { add_texture (builder, "Cloth") };
  float vertices[18][3] = { { 0 } };

  textures[1] = add_texture (builder, "Lace");
  for (int frame = 0; frame < 3; frame++)
    memcpy (vertices[6 * frame + 3], (float[]){ -200, -100, 50 + 100 * frame }, sizeof vertices[0]);
  wg_package_builder_add_mesh (builder, "Kite",
                               &(WgMeshPlan){ class_name,
                                              vertices,
                                              6,
                                              3,
                                              has_wide_vertices,
                                              TRUE,
                                              triangles,
                                              g_str_equal (class_name, "Mesh") ? 3 : 2,
                                              sequences,
                                              2,
                                              textures,
                                              2,
                                              { 0.1F, 0.125F, 0.25F },
                                              { 10, -20, 30 },
                                              { 2048, 8192, 4096 } });
  return wg_package_builder_finish (builder);
}

GBytes *
test_build_skeleton (guint version)
{
  const float half = G_SQRT2 / 2;
  static const float points[][3] = { { 0, 2, 0 }, { 10, 0, 0 }, { 14, 0, 0 } };
  static const WgUeBone bones[] = { { "Shoulder", { 0, 0, 0, 1 } },
                                    { "Elbow", { 0, 0, 0, 1 }, { 10, 0, 0 } } };
  static const WgUeInfluence influences[] = {
    { 0, 0, 1, { 0, 2, 0 } }, { 0, 1, 0.5F, { 10, 0, 0 } }, { 1, 1, 0.5F }, { 1, 2, 1, { 4, 0, 0 } }
  };
  const WgKeyPlan shoulder[] = { { 0, { 0, 0, half, half } } };
  const WgKeyPlan elbow[] = { { 0, { 0, 0, 0, 1 }, { 10, 0, 0 } },
                              { 0.5F, { 0, 0, half, half }, { 20, 0, 0 } } };
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (version);
  int animation = wg_package_builder_add_animation (
      builder, "ArmMoves", &(WgUeSequence){ "Bend", NULL, 0, 30, 30 },
      (WgTrackPlan[]){ { "ELBOW", elbow, 2 }, { "Shoulder", shoulder, 1 } }, 2);

  wg_package_builder_add_mesh (
      builder, "Arm",
      &(WgMeshPlan){ "SkeletalMesh", points, 3,
                     .triangles = &(WgUeTriangle){ { { 0 }, { 1, { 0.5F, 0.75F } }, { 2 } } }, 1,
                     .scale = { 1, 1, 1 }, .bones = bones, 2, influences, 4, animation,
                     version == 93 });
  return wg_package_builder_finish (builder);
}

GBytes *
test_build_font (guint version)
{
  static const guint16 remap[][2] = { { ' ', ' ' }, { 'A', 'A' }, { 'B', 'B' }, { 0x42F, 1 } };
  static const WgUeGlyph glyphs['C' + 1] = {
    [1] = { 12, 12, 4, 4 }, [' '] = { 0, 0, 1, 1 }, ['A'] = { 2, 1, 3, 4 }, ['B'] = { 8, 8, 5, 6 }
  };
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (version);
  g_autoptr (WgImage) image = test_pattern (16, 16);

  wg_package_builder_add_font (
      builder, "Tiny",
      &(WgFontPlan){ image, glyphs, G_N_ELEMENTS (glyphs), 64, remap, G_N_ELEMENTS (remap) });
  return wg_package_builder_finish (builder);
}

/* Takes ownership of `data`. */
static void
add_sound (WgPackageBuilder *builder,
           const char *class_name,
           const char *path,
           const char *format,
           GBytes *data)
{
  wg_package_builder_add_sound (builder, class_name, path, format, data);
  g_bytes_unref (data);
}

GBytes *
test_build_sounds (guint version)
{
  static const gint16 samples[16] = { 0, 0, 16384, -32768, [14] = -8192, 256 };
  static const char module[64] = "IMPMLittle Tune", program[16] = "MZ\x90";
  /* Layer II at 32 kbit/s and 48 kHz has frames of 96 bytes. */
  static const guint8 mpeg[192] = { 0xFF, 0xFD, 0x14, 0xC0, [96] = 0xFF, 0xFD, 0x14, 0xC0 };
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (version);

  add_sound (builder, "Sound", "Beep", "WAV", wg_wav_build (samples, 8, 2, 8, 16));
  add_sound (builder, "Sound", "Old.Beep", "wav", wg_wav_build (samples, 16, 1, 11025, 8));
  add_sound (builder, "Sound", "Gone", "WAV", g_bytes_new (NULL, 0));
  add_sound (builder, "Music", "Tune", "s3m", g_bytes_new (module, sizeof module));
  add_sound (builder, "Music", "Song", "mp2", g_bytes_new (mpeg, sizeof mpeg));
  add_sound (builder, "Music", "Cheat", "../it", g_bytes_new (program, sizeof program));
  return wg_package_builder_finish (builder);
}
