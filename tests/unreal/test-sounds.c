/* Sounds and music: what they hold, their waveforms and their export. */
#include "sample/wg-media-builder.h"
#include "support/test-cli.h"
#include "support/test-objects.h"
#include "unreal/sounds/wg-audio.h"

static WgAudio *
read_audio (const void *data, gsize size)
{
  g_autoptr (WgSource) source = test_source (data, size);
  WgLocation whole = wg_source_get_whole (source);

  return wg_audio_read (&whole, TRUE, NULL);
}

static void
test_versions (void)
{
  static const guint versions[] = { 61, 62, 69, 76, 77, 78, 83 };

  for (gsize i = 0; i < G_N_ELEMENTS (versions); i++)
    {
      const char *file = test_take ("a.uax", test_build_sounds (versions[i]));
      const TestRun *run = test_expect (0, test_run ("show", file, "Beep", "--json"));

      g_assert_null (strstr (run->text, "\"state\" :"));
      g_assert_cmpfloat (json_object_get_double_member (
                             json_object_get_object_member (run->json, "sound"), "seconds"),
                         ==, 1);
    }
}

static void
test_waveform (void)
{
  static const gint16 samples[] = { 0, 0, 16384, -32768, -8192, 256 };

  for (int bits = 8; bits <= 16; bits += 8)
    {
      g_autoptr (GByteArray) wav = g_bytes_unref_to_array (wg_wav_build (samples, 3, 2, 4, bits));

      /* A loop over the second and the third frame. */
      g_byte_array_append (wav, (const guint8 *) "smpl", 4);
      g_byte_array_append (wav, (const guint8 *) (guint32[16]){ 60, [8] = 1, [12] = 1, 2 }, 64);

      g_autoptr (WgAudio) audio = read_audio (wav->data, wav->len);
      const WgPeak *peaks = (const WgPeak *) audio->peaks->data;
      g_assert_cmpuint (audio->peaks->len, ==, 3);
      g_assert_cmpfloat (peaks[1].high[0], ==, 0.5);
      g_assert_cmpfloat (peaks[1].low[1], ==, -1);
      g_assert_cmpfloat (peaks[2].low[0], ==, -0.25);
      g_assert_cmpfloat (audio->loop[0], ==, 0.25);
      g_assert_cmpfloat (audio->loop[1], ==, 0.75);

      g_autoptr (WgAudio) cut = read_audio (wav->data, 30);
      g_assert_false (wg_audio_is_playable (cut));
    }
}

/* The second frame has one band in use, with a single scale factor of number 6. */
static void
test_mpeg (void)
{
  static const guint8 frames[192] = { 0xFF, 0xFD, 0x14, 0xC0, [96] = 0xFF, 0xFD, 0x14,
                                      0xC0, 0x10, 0,    0,    0x21,        0x80 };
  g_autoptr (WgAudio) audio = read_audio (frames, sizeof frames), lone = read_audio (frames, 96);

  g_assert_cmpint (audio->kind, ==, WG_AUDIO_MP2);
  g_assert_cmpfloat_with_epsilon (audio->seconds, 0.048, 1e-9);
  g_assert_cmpfloat (g_array_index (audio->peaks, WgPeak, 0).high[0], ==, 0);
  g_assert_cmpfloat (g_array_index (audio->peaks, WgPeak, 1).high[0], ==, 0.5);
  g_assert_cmpint (lone->kind, ==, WG_AUDIO_UNKNOWN);
}

static void
test_export (void)
{
  const char *file = test_take ("a.uax", test_build_sounds (69));

  /* The content decides, and not the label. */
  test_expect (0, test_run ("export", file, "Tune", "-o", test_path ("a.it")));
  test_assert_contains (
      test_expect (2, test_run ("export", file, "Tune", "-o", test_path ("a.s3m")))->err, ".it");
  test_assert_contains (
      test_expect (2, test_run ("export", file, "Cheat", "-o", test_path ("a.wav")))->err, ".dat");
  test_assert_contains (
      test_expect (2, test_run ("export", file, "Gone", "-o", test_path ("a.wav")))->err,
      "dedicated server");
  g_assert_cmpuint (
      g_bytes_get_size (test_expect (0, test_run ("export", file, "Old.Beep", "-o", "-"))->out), ==,
      44 + 16);

  g_autoptr (GBytes) tune = test_read (test_path ("a.it"));
  g_assert_cmpuint (g_bytes_get_size (tune), ==, 64);
  g_assert_cmpstr (g_bytes_get_data (tune, NULL), ==, "IMPMLittle Tune");
  test_assert_contains (test_expect (0, test_run ("check", file))->text, "so it is not played");
}

static void
assert_exported (const char *kinds, const char *expected)
{
  g_autofree char *folder = g_strconcat ("out-", kinds, NULL);
  g_auto (GStrv) names = g_strsplit (expected, " ", -1);
  const TestRun *run = test_expect (0, test_run ("export", test_path ("Game"), "--kinds", kinds,
                                                 "-o", test_path (folder), "--json"));

  g_assert_cmpint (json_object_get_int_member (run->json, "written"), ==, g_strv_length (names));
  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *path = g_build_filename (test_path (folder), names[i], NULL);
      g_assert_true (g_file_test (path, G_FILE_TEST_EXISTS));
    }
}

/* A sound without data and a class without text are left out, and are no damage. */
static void
test_export_kinds (void)
{
  test_take ("Game/Sounds/A.uax", test_build_sounds (69));
  test_take ("Game/System/B.u", test_build_classes (69, FALSE));
  assert_exported ("sounds", "A/Beep.wav A/Old/Beep.wav");
  assert_exported ("Scripts, music", "A/Tune.it A/Song.mp2 A/Cheat.dat B/Base.uc");
  assert_exported (
      "all", "A/Beep.wav A/Old/Beep.wav A/Tune.it A/Song.mp2 A/Cheat.dat B/Base.uc B/Hide.png");
  test_assert_contains (test_expect (2, test_run ("export", test_path ("Game"), "--kinds", "noises",
                                                  "-o", test_path ("out")))
                            ->err,
                        "sounds, music");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/sounds/versions", test_versions);
  g_test_add_func ("/sounds/waveform", test_waveform);
  g_test_add_func ("/sounds/mpeg", test_mpeg);
  g_test_add_func ("/sounds/export", test_export);
  g_test_add_func ("/sounds/export-kinds", test_export_kinds);
  return g_test_run ();
}
