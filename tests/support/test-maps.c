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

GBytes *
test_build_source_map (void)
{
  g_auto (WgBspPlan) plan = { "VBSP", 20 };

  plan.lumps[0] = test_text ("{\n\"classname\" \"worldspawn\"\n}\n");
  plan.lumps[2] =
      test_pack ("fffiiiiifffiiiii", 0., 0., 0., 1, 64, 32, 0, 0, 0., 0., 0., 0, 8, 8, 0, 0);
  plan.lumps[40] = test_build_zip ();
  plan.lumps[43] = test_pack ("ss", "glass", "brick");
  plan.lumps[44] = test_pack ("ii", 0, 6);
  return wg_bsp_build (&plan);
}
