#include "unreal/fonts/wg-font-view.h"

#include <glib/gi18n.h>
#include <math.h>

#define GAP 14
#define MOST_CHARACTERS 1000
/* A font that is smaller than this is set a second time, enlarged. */
#define LEGIBLE_HEIGHT 40

/* Fonts are made to be read on a dark screen, whatever the window's style. */
#define BACKDROP WG_RGB (44, 48, 58)
#define OUTLINE WG_RGB (92, 112, 150)
#define CHOSEN WG_RGB (255, 214, 60)

static const WgGlyphPage *
get_page (const WgFont *font, int page)
{
  return &g_array_index (font->pages, WgGlyphPage, page);
}

/* `at` places the packaged page, which a replacement covers exactly. */
static void
add_page_image (WgCanvas *canvas, const WgGlyphPage *page, WgPlacement at, WgRect clip)
{
  WgLayerStyle style = WG_LAYER_STYLE_PLAIN;

  if (page->image == NULL)
    return;
  at.zoom_x *= (double) page->width / page->image->width;
  at.zoom_y *= (double) page->height / page->image->height;
  style.use_alpha = TRUE;
  style.smooth = at.zoom_x < 1;
  style.backdrop[0] = style.backdrop[1] = BACKDROP;
  wg_drawing_add_image (canvas->drawing, page->image, &at, &clip, &style);
}

/* Returns the texels that the text takes up to its next space. */
static gint64
measure_word (const WgFont *font, const char *text)
{
  gint64 width = 0;

  for (int count = 0; *text != '\0' && *text != ' ' && count < MOST_CHARACTERS;
       text = g_utf8_next_char (text), count++)
    {
      const WgUeGlyph *glyph = wg_font_choose_glyph (font, g_utf8_get_char (text));

      width += glyph != NULL ? glyph->width : 0;
    }
  return width;
}

/* Sets the text in `area`, and returns the height that it takes. It draws only with a canvas. */
static int
set_text (WgCanvas *canvas, const WgFontSheet *sheet, WgRect area, int zoom)
{
  int x = 0, y = 0, count = 0, line = sheet->font->line_height * zoom;

  for (const char *at = sheet->text; *at != '\0' && y < area.height && count < MOST_CHARACTERS;
       at = g_utf8_next_char (at), count++)
    {
      const WgUeGlyph *glyph = wg_font_choose_glyph (sheet->font, g_utf8_get_char (at));

      if (glyph == NULL)
        continue;

      gboolean starts_word = at > sheet->text && at[-1] == ' ';
      if (x > 0 && *at != ' ' &&
          x + (starts_word ? measure_word (sheet->font, at) : glyph->width) * zoom > area.width)
        {
          x = 0;
          y += line;
        }

      WgRect cell = { area.x + x, area.y + y, glyph->width * zoom, glyph->height * zoom };
      if (canvas != NULL)
        add_page_image (
            canvas, get_page (sheet->font, glyph->page),
            (WgPlacement){ cell.x - glyph->x * zoom, cell.y - glyph->y * zoom, zoom, zoom },
            wg_rect_intersect (cell, area));
      x += cell.width;
    }
  return MIN (y + line, area.height);
}

/* Returns the height of the band. */
static int
add_text_band (WgCanvas *canvas, const WgFontSheet *sheet)
{
  WgRect whole = wg_canvas_get_area (canvas);
  int gap = wg_canvas_scale (canvas, GAP), top = gap;
  int zooms[] = {
    1, CLAMP (wg_canvas_scale (canvas, LEGIBLE_HEIGHT) / MAX (sheet->font->line_height, 1), 1, 4)
  };
  int count = zooms[1] > 1 ? 2 : 1;
  WgRect areas[2];

  for (int i = 0; i < count; i++)
    {
      areas[i] =
          (WgRect){ gap, top, MAX (whole.width - 2 * gap, 1), MAX (whole.height / 2 / count, 1) };
      top += set_text (NULL, sheet, areas[i], zooms[i]) + gap;
    }
  wg_drawing_add_rectangle (canvas->drawing, (WgRect){ 0, 0, whole.width, top }, NULL, BACKDROP);
  for (int i = 0; i < count; i++)
    set_text (canvas, sheet, areas[i], zooms[i]);
  return top;
}

/* The pages stand in a grid of equal cells, measured in packaged texels. */
typedef struct
{
  int columns, rows;
  int cell_width, cell_height;
  int gap;
} Grid;

static Grid
lay_out (const WgFont *font, WgRect area)
{
  Grid grid = { 1, 1, 1, 1 };
  int count = MAX (font->pages->len, 1);
  double best = 0;

  for (guint i = 0; i < font->pages->len; i++)
    {
      grid.cell_width = MAX (grid.cell_width, get_page (font, i)->width);
      grid.cell_height = MAX (grid.cell_height, get_page (font, i)->height);
    }
  grid.gap = count > 1 ? 1 + grid.cell_width / 24 : 0;
  grid.cell_width += grid.gap;
  grid.cell_height += grid.gap;
  for (int columns = 1; columns <= count; columns++)
    {
      int rows = (count + columns - 1) / columns;
      double zoom = fmin ((double) area.width / columns / grid.cell_width,
                          (double) area.height / rows / grid.cell_height);

      if (zoom > best || columns == 1)
        {
          best = zoom;
          grid.columns = columns;
          grid.rows = rows;
        }
    }
  return grid;
}

static WgPlacement
place_page (const Grid *grid, WgPlacement origin, int page)
{
  int column = page % grid->columns, row = page / grid->columns;

  origin.x += origin.zoom_x * column * grid->cell_width;
  origin.y += origin.zoom_y * row * grid->cell_height;
  return origin;
}

static void
outline_glyph (
    WgCanvas *canvas, WgPlacement page, const WgUeGlyph *glyph, WgRect clip, gboolean is_chosen)
{
  WgRect pixels =
      wg_placement_cover (&page, (WgRect){ glyph->x, glyph->y, glyph->width, glyph->height });

  wg_drawing_add_outline (canvas->drawing, pixels, is_chosen ? wg_canvas_scale (canvas, 2) : 1,
                          &clip, is_chosen ? CHOSEN : OUTLINE);
}

static void
compose (WgCanvas *canvas, gconstpointer subject, const WgViewSettings *settings)
{
  const WgFontSheet *sheet = subject;
  const WgFont *font = sheet->font;
  WgRect area = wg_canvas_get_area (canvas);

  area.y = MIN (add_text_band (canvas, sheet), area.height - 1);
  area.height -= area.y;

  Grid grid = lay_out (font, area);
  WgPlacement origin = wg_canvas_add_frame (canvas, area, grid.columns * grid.cell_width - grid.gap,
                                            grid.rows * grid.cell_height - grid.gap)
                           .placement;
  for (guint i = 0; i < font->pages->len; i++)
    {
      const WgGlyphPage *page = get_page (font, i);
      WgPlacement at = place_page (&grid, origin, i);
      WgRect pixels = wg_rect_intersect (
          wg_placement_cover (&at, (WgRect){ 0, 0, page->width, page->height }), area);

      if (pixels.width <= 0 || pixels.height <= 0)
        continue;
      wg_drawing_add_rectangle (canvas->drawing, pixels, NULL, BACKDROP);
      wg_canvas_add_lattice (canvas, i, &at);
      add_page_image (canvas, page, at, pixels);
    }
  for (guint i = 0; i < font->characters->len && sheet->outlines && origin.zoom_x >= 0.5; i++)
    {
      const WgUeGlyph *glyph = g_array_index (font->characters, WgCharacter, i).glyph;
      outline_glyph (canvas, place_page (&grid, origin, glyph->page), glyph, area, FALSE);
    }
  if (sheet->selected >= 0)
    {
      const WgUeGlyph *glyph = g_array_index (font->characters, WgCharacter, sheet->selected).glyph;
      outline_glyph (canvas, place_page (&grid, origin, glyph->page), glyph, area, TRUE);
    }
}

char *
wg_character_dup_label (gunichar code)
{
  char text[8] = "";

  if (g_unichar_isgraph (code))
    g_unichar_to_utf8 (code, text);
  return g_strdup (text);
}

static void
probe (GStrvBuilder *line, gconstpointer subject, const WgViewSettings *settings, WgSpot spot)
{
  const WgFont *font = ((const WgFontSheet *) subject)->font;

  if ((guint) spot.panel >= font->pages->len)
    return;

  int position = wg_font_find_character (font, spot.panel, spot.x, spot.y);
  wg_probe_add (line, _ ("Page"), "%d, %s", spot.panel, get_page (font, spot.panel)->name);
  wg_probe_add (line, _ ("Texel"), "%d, %d", spot.x, spot.y);
  if (position < 0)
    return;

  WgCharacter character = g_array_index (font->characters, WgCharacter, position);
  g_autofree char *label = wg_character_dup_label (character.code);
  wg_probe_add (line, _ ("Character"), "%s U+%04X", label, character.code);
  wg_probe_add (line, _ ("Size"), "%d × %d", character.glyph->width, character.glyph->height);
}

static gboolean
is_font (WgNode *node, const WgInspection *inspection)
{
  return wg_inspection_get_font (inspection) != NULL;
}

static gpointer
load (const WgRequest *request, GError **error)
{
  const WgFontSource *source = wg_inspection_get_font (request->inspection);
  const char *text = wg_request_get_text (request, "text");
  WgFont *font = wg_font_load (source->game, &source->export, request->problems, error);

  if (font == NULL)
    return NULL;
  /* It is not translated, since most fonts have only Latin letters. */
  text = text ?: "The quick brown fox jumps over the lazy dog. 0123456789";
  return g_memdup2 (&(WgFontSheet){ font, g_utf8_make_valid (text, -1), -1, TRUE },
                    sizeof (WgFontSheet));
}

static void
sheet_free (gpointer data)
{
  g_autofree WgFontSheet *sheet = data;

  wg_font_free (sheet->font);
  g_free (sheet->text);
}

static const WgView view = { "font", compose, probe };
static const GOptionEntry options[] = {
  { "text", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("The text to set in a font"), "TEXT" },
  { 0 },
};

const WgViewType wg_font_view_type = {
  "font",
  N_ ("Font"),
  "font-x-generic-symbolic",
  WG_RANK_WHOLE + 50,
  is_font,
  load,
  sheet_free,
  &view,
  options,
  "text",
};
