#include "scenes/nova/wg-nova-colour.h"

#include "base/wg-text.h"

#include <math.h>

static const struct
{
  const char *name;
  WgColour colour;
} named[] = {
  { "Black", WG_RGB (0, 0, 0) },          { "DarkBlue", WG_RGB (0, 0, 128) },
  { "DarkGreen", WG_RGB (0, 128, 0) },    { "DarkCyan", WG_RGB (0, 128, 128) },
  { "DarkRed", WG_RGB (128, 0, 0) },      { "DarkMagenta", WG_RGB (128, 0, 128) },
  { "DarkYellow", WG_RGB (128, 128, 0) }, { "Gray", WG_RGB (191, 191, 191) },
  { "DarkGray", WG_RGB (128, 128, 128) }, { "Blue", WG_RGB (0, 0, 255) },
  { "Green", WG_RGB (0, 255, 0) },        { "Cyan", WG_RGB (0, 255, 255) },
  { "Red", WG_RGB (255, 0, 0) },          { "Magenta", WG_RGB (255, 0, 255) },
  { "Yellow", WG_RGB (255, 255, 0) },     { "White", WG_RGB (255, 255, 255) },
};

static gboolean
parse_hex (const char *text, WgColour *colour)
{
  const char *digits = text + (*text == '#');
  gsize length = strspn (digits, "0123456789abcdefABCDEF");

  if ((length != 6 && length != 8) || digits[length] != '\0')
    return FALSE;

  guint32 value = g_ascii_strtoull (digits, NULL, 16);
  *colour = GUINT32_SWAP_LE_BE (length == 6 ? value << 8 | 255 : value);
  return TRUE;
}

static gboolean
parse_decimals (char **parts, WgColour *colour)
{
  guint count = g_strv_length (parts);
  guint64 levels[4] = { [3] = 255 };

  if (count != 3 && count != 4)
    return FALSE;
  for (guint i = 0; i < count; i++)
    if (!g_ascii_string_to_unsigned (parts[i], 10, 0, 255, &levels[i], NULL))
      return FALSE;
  *colour = WG_RGBA (levels[0], levels[1], levels[2], levels[3]);
  return TRUE;
}

/* Several names give the one whose number has all their bits. */
static gboolean
parse_names (char **parts, WgColour *colour)
{
  guint64 number = 0;

  if (parts[1] != NULL ||
      !g_ascii_string_to_unsigned (parts[0], 10, 0, G_N_ELEMENTS (named) - 1, &number, NULL))
    for (char **part = parts; *part != NULL; part++)
      {
        gsize i = 0;

        while (i < G_N_ELEMENTS (named) && !wg_text_case_equal (named[i].name, *part))
          i++;
        if (i == G_N_ELEMENTS (named))
          return FALSE;
        number |= i;
      }
  *colour = named[number].colour;
  return TRUE;
}

gboolean
wg_nova_colour_parse (const char *text, WgColour *colour)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", G_N_ELEMENTS (named));

  for (char **part = parts; *part != NULL; part++)
    g_strstrip (*part);
  return parts[0] != NULL && ((parts[1] == NULL && parse_hex (parts[0], colour)) ||
                              parse_decimals (parts, colour) || parse_names (parts, colour));
}

char *
wg_nova_colour_format (WgColour colour)
{
  guint32 digits = GUINT32_SWAP_LE_BE (colour);

  return WG_ALPHA (colour) == 255 ? g_strdup_printf ("#%06X", digits >> 8)
                                  : g_strdup_printf ("#%08X", digits);
}

WgColour
wg_nova_colour_fade (WgColour colour, float fade)
{
  WgColour faded = colour & WG_OPAQUE;

  for (int shift = 0; shift < 24; shift += 8)
    {
      float level = colour >> shift & 255;

      faded |= (WgColour) floorf (level + (255 - level) * fade + 0.5F) << shift;
    }
  return faded;
}
