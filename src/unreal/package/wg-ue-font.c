#include "unreal/package/wg-ue-font.h"

#include "base/wg-limits.h"

#define GLYPH_BYTES 16
#define FIRST_REMAPPED_FONT 69

static void
read_glyphs (WgReader *reader, WgUeFont *font, WgUeMention texture)
{
  WgUeFontPage page = { texture, font->glyphs->len };

  page.n_glyphs =
      wg_ue_begin_array (reader, "Glyphs", GLYPH_BYTES, WG_MAX_GLYPHS - (gint64) page.first_glyph);
  for (guint i = 0; i < page.n_glyphs; i++)
    {
      WgField *group = wg_ue_begin_element (reader, i);
      WgUeGlyph glyph = { .page = font->pages->len,
                          { reader->source, reader->offset, GLYPH_BYTES } };

      glyph.x = wg_read_i32 (reader, "X");
      glyph.y = wg_read_i32 (reader, "Y");
      glyph.width = wg_read_i32 (reader, "Width");
      glyph.height = wg_read_i32 (reader, "Height");
      wg_field_set_text (group, "%d, %d, %d × %d", glyph.x, glyph.y, glyph.width, glyph.height);
      wg_reader_end (reader);
      g_array_append_val (font->glyphs, glyph);
    }
  wg_reader_end (reader);
  g_array_append_val (font->pages, page);
}

static void
read_pages (WgReader *reader, const WgUePackage *package, WgUeFont *font)
{
  int count = wg_ue_begin_array (reader, "Pages", 2, WG_MAX_FONT_PAGES);

  for (int i = 0; i < count && wg_reader_ok (reader); i++)
    {
      WgField *group = wg_ue_begin_element (reader, i);
      WgUeMention texture = { .place = { reader->source, reader->offset } };

      texture.reference = wg_ue_read_reference (reader, package, "Texture");
      texture.place.size = reader->offset - texture.place.offset;
      wg_field_copy_value (group, wg_reader_last (reader));
      read_glyphs (reader, font, texture);
      wg_reader_end (reader);
    }
  wg_reader_end (reader);
}

static void
read_remap (WgReader *reader, WgUeFont *font)
{
  g_autoptr (GHashTable) remap = g_hash_table_new (NULL, NULL);
  int count = wg_ue_begin_array (reader, "Remap", 4, WG_MAX_GLYPHS);

  for (int i = 0; i < count; i++)
    {
      WgField *group = wg_ue_begin_element (reader, i);
      guint character = wg_read_u16 (reader, "Character");
      guint glyph = wg_read_u16 (reader, "Glyph");

      wg_field_set_text (group, "U+%04X: %u", character, glyph);
      wg_reader_end (reader);
      g_hash_table_insert (remap, GUINT_TO_POINTER (character), GUINT_TO_POINTER (glyph));
    }
  wg_reader_end (reader);
  if (wg_read_u32 (reader, "IsRemapped") != 0)
    font->remap = g_steal_pointer (&remap);
}

WgUeFont *
wg_ue_read_font (WgReader *reader, const WgUePackage *package, int reference)
{
  g_return_val_if_fail (reader != NULL && package != NULL, NULL);

  WgUeFont *font = g_new (WgUeFont, 1);

  *font = (WgUeFont){ g_array_new (FALSE, FALSE, sizeof (WgUeFontPage)),
                      g_array_new (FALSE, FALSE, sizeof (WgUeGlyph)) };
  if (package->version < WG_UE_FIRST_PAGED_FONT)
    {
      read_glyphs (reader, font, (WgUeMention){ reference });
      font->glyphs_per_page = font->glyphs->len;
      return font;
    }
  read_pages (reader, package, font);
  font->glyphs_per_page = wg_read_i32 (reader, "GlyphsPerPage");
  if (package->version >= FIRST_REMAPPED_FONT && wg_reader_get_remaining (reader) > 0)
    read_remap (reader, font);
  return font;
}

void
wg_ue_font_free (WgUeFont *font)
{
  g_return_if_fail (font != NULL);

  g_clear_pointer (&font->remap, g_hash_table_unref);
  g_array_unref (font->pages);
  g_array_unref (font->glyphs);
  g_free (font);
}

const WgUeGlyph *
wg_ue_font_find_glyph (const WgUeFont *font, gunichar character)
{
  g_return_val_if_fail (font != NULL, NULL);

  gpointer key = GUINT_TO_POINTER (character), found = key;

  if (font->glyphs_per_page <= 0 ||
      (font->remap != NULL && !g_hash_table_lookup_extended (font->remap, key, NULL, &found)))
    return NULL;

  guint number = GPOINTER_TO_UINT (found), index = number % font->glyphs_per_page;
  if (number / font->glyphs_per_page >= font->pages->len)
    return NULL;

  const WgUeFontPage *page =
      &g_array_index (font->pages, WgUeFontPage, number / font->glyphs_per_page);
  const WgUeGlyph *glyph = index < page->n_glyphs
                               ? &g_array_index (font->glyphs, WgUeGlyph, page->first_glyph + index)
                               : NULL;
  return glyph != NULL && glyph->width > 0 && glyph->height > 0 ? glyph : NULL;
}
