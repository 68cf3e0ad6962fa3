#include "support/test-maps.h"

#include "sample/wg-bytes.h"
#include "sample/wg-water-builder.h"

/* NOLINTBEGIN(clang-analyzer-valist.Uninitialized): Clang 14 overlooks va_start () in every file
 * of a run but the first. */
static void
append_list (GByteArray *bytes, const char *format, va_list args)
{
  for (; *format != '\0'; format++)
    if (*format == 'f')
      wg_bytes_put_f32 (bytes, va_arg (args, double));
    else if (*format == 's')
      {
        const char *text = va_arg (args, const char *);
        g_byte_array_append (bytes, (const guint8 *) text, strlen (text) + 1);
      }
    else
      g_byte_array_append (bytes, (const guint8 *) &(int){ va_arg (args, int) },
                           *format == 'b'   ? 1
                           : *format == 'h' ? 2
                                            : 4);
}

/* NOLINTEND(clang-analyzer-valist.Uninitialized) */

static void
append (GByteArray *bytes, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  append_list (bytes, format, args);
  va_end (args);
}

GBytes *
test_pack (const char *format, ...)
{
  GByteArray *bytes = g_byte_array_new ();
  va_list args;

  va_start (args, format);
  append_list (bytes, format, args);
  va_end (args);
  return g_byte_array_free_to_bytes (bytes);
}

GBytes *
test_text (const char *text)
{
  return g_bytes_new (text, strlen (text));
}

void
test_plan_water (WgBspPlan *plan, gboolean waves)
{
  const WgBodyPlan bodies[] = {
    { "Bay", "sea/salt", -8, 2, 3, (const char *const[]){ "WB", "W.", NULL } },
    { "pond", "sea/fresh", 40, -4, 0, (const char *const[]){ "BB", NULL } },
  };

  *plan = (WgBspPlan){ "rBSP", 51 };
  wg_water_build (plan, bodies, G_N_ELEMENTS (bodies), "test", waves);
}

GBytes *
test_build_water_map (void)
{
  g_auto (WgBspPlan) plan;

  test_plan_water (&plan, FALSE);
  return wg_bsp_build (&plan);
}

GBytes *
test_build_textured_map (guint version)
{
  g_auto (WgBspPlan) plan = { version == 30 ? "\x1E" : "\x1D", version };
  GByteArray *lump = g_byte_array_new ();

  append (lump, "iiii", 3, 56, -1, 16);
  append (lump, "siiiiiiiii", "far", 0, 0, 0, 16, 32, 0, 0, 0, 0);
  append (lump, "sbiiiiiiii", "{fence", 0, 0, 0, 8, 8, 40, 104, 120, 124);
  for (int i = 0; i < 64 + 16 + 4 + 1; i++)
    append (lump, "b", 4 * i + 3);
  for (int i = -1; version == 30 && i < WG_PALETTE_SIZE; i++)
    append (lump, i < 0 ? "h" : "hb", i < 0 ? WG_PALETTE_SIZE : test_pattern_colour (i),
            WG_BLUE (test_pattern_colour (MAX (i, 0))));
  plan.lumps[0] = test_text ("{\n\"classname\" \"worldspawn\"\n}\n");
  plan.lumps[2] = g_byte_array_free_to_bytes (lump);
  plan.lumps[12] = test_pack ("hhhh", 0, 0, 0, 1);
  plan.lumps[13] = test_pack ("ii", -1, 7);
  return wg_bsp_build (&plan);
}

GBytes *
test_build_zip (void)
{
  enum
  {
    HELLO_CRC = 0x3610A686
  };
  static const char *const names[] = { "a.txt", "b.txt" }, *const data[] = {
    "hello", "\xCB\x48\xCD\xC9\xC9\x07"
  };
  static const int sizes[] = { 5, 7 };
  GByteArray *zip = g_byte_array_new ();
  g_autoptr (GByteArray) directory = g_byte_array_new ();

  for (int i = 0; i < 2; i++)
    {
      append (directory, "iihhiiiihhhhhii", 0x02014B50, 0, 0, 8 * i, 0, HELLO_CRC, sizes[i], 5, 5,
              0, 0, 0, 0, 0, zip->len);
      g_byte_array_append (directory, (const guint8 *) names[i], 5);
      append (zip, "ihhhiiiihh", 0x04034B50, 0, 0, 8 * i, 0, HELLO_CRC, sizes[i], 5, 5, 0);
      g_byte_array_append (g_byte_array_append (zip, (const guint8 *) names[i], 5),
                           (const guint8 *) data[i], sizes[i]);
    }
  append (directory, "iihhiih", 0x06054B50, 0, 2, 2, directory->len, zip->len, 0);
  return g_byte_array_free_to_bytes (g_byte_array_append (zip, directory->data, directory->len));
}

static void
plan_source (WgBspPlan *plan, const char *entities)
{
  *plan = (WgBspPlan){ "VBSP", 20, .lumps[0] = test_text (entities) };
  plan->lumps[2] =
      test_pack ("fffiiiiifffiiiii", 0., 0., 0., 1, 64, 32, 0, 0, 0., 0., 0., 0, 8, 8, 0, 0);
  plan->lumps[43] = test_pack ("ss", "glass", "brick");
  plan->lumps[44] = test_pack ("ii", 0, 6);
}

GBytes *
test_build_source_map (void)
{
  g_auto (WgBspPlan) plan;

  plan_source (&plan, "{\n\"classname\" \"worldspawn\"\n}\n");
  plan.lumps[40] = test_build_zip ();
  return wg_bsp_build (&plan);
}

/* Takes ownership of `start`, and fills it up with zeros to `size` bytes. */
static void
append_padded (GByteArray *bytes, GBytes *start, guint size)
{
  g_autoptr (GBytes) owned = start;
  g_autofree guint8 *zeros = g_malloc0 (size);

  g_byte_array_append (bytes, g_bytes_get_data (start, NULL), g_bytes_get_size (start));
  g_byte_array_append (bytes, zeros, size - g_bytes_get_size (start));
}

static GBytes *
build_game_lump (void)
{
  GByteArray *bytes = g_byte_array_new ();

  append_padded (bytes, test_pack ("iihhiii", 1, 0x73707270, 0, 6, 20, 12 + 2 * 128 + 3 * 64, 2),
                 24);
  append_padded (bytes, test_text ("models/barrel.mdl"), 128);
  append_padded (bytes, test_text ("models/cart.mdl"), 128);
  append_padded (bytes, test_pack ("ii", 0, 3), 8);
  for (int i = 0; i < 3; i++)
    append_padded (bytes, test_pack ("ffffffh", 100. * i, 0., 0., 0., 45. * i, 0., i % 2), 64);
  return g_byte_array_free_to_bytes (bytes);
}

void
test_plan_town (WgBspPlan *plan)
{
  GByteArray *infos = g_byte_array_new (), *faces = g_byte_array_new (),
             *models = g_byte_array_new ();

  plan_source (
      plan,
      "{\"classname\" \"worldspawn\"}\n"
      "{\"classname\" \"func_door\" \"targetname\" \"gate\" \"model\" \"*1\" \"speed\" \"100\"}\n"
      "{\"classname\" \"func_button\" \"target\" \"Gate\" \"origin\" \"1 2 -3\" \"speed\" \"5\"\n"
      " \"OnPressed\" \"gate,Open,,0,-1\" \"OnPressed\" \"lamp,TurnOn,,0,-1\"}\n"
      "{\"classname\" \"func_door\" \"model\" \"*7\" \"speed\" \"1000\"}\n");
  for (int i = 0; i < 2; i++)
    {
      append_padded (infos, test_pack ("f", 1.), 68);
      append_padded (infos, test_pack ("i", i), 4);
      append_padded (faces,
                     test_pack ("iihhhhbbbbifiiiii", 0, 0, 0, i, -1, -1, 0, 255, 255, 255, 16 * i,
                                1., 0, 0, 1 - i, 1 - i, -1),
                     56);
      append_padded (models, test_pack ("f", 1. * i), 48);
    }
  plan->lumps[6] = g_byte_array_free_to_bytes (infos);
  plan->lumps[7] = g_byte_array_free_to_bytes (faces);
  plan->lump_versions[7] = 1;
  plan->lumps[8] = test_pack ("iiiibbbb", 255, 255, 255, 255, 0, 255, 0, -2);
  plan->lumps[14] = g_byte_array_free_to_bytes (models);
  plan->lumps[35] = build_game_lump ();
}
