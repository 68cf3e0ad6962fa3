#include "unreal/fonts/wg-font.h"

#include "unreal/textures/wg-pack.h"

#include <glib/gi18n.h>

#define SIDE_WITHOUT_PICTURE 256

static WgImage *
load_picture (WgGame *game,
              const WgUeObject *font,
              int reference,
              WgGlyphPage *page,
              gint64 *room,
              WgProblems *problems,
              GError **error)
{
  WgExport export;
  g_autoptr (WgTexture) texture =
      wg_game_resolve (game, font->package, reference, &export, problems, error) &&
              export.reference != 0
          ? wg_pack_provide_texture (game, &export, problems, error)
          : NULL;

  if (texture == NULL || texture->n_mips == 0)
    return NULL;
  page->width = CLAMP (texture->width, 1, WG_MAX_IMAGE_SIDE);
  page->height = CLAMP (texture->height, 1, WG_MAX_IMAGE_SIDE);
  *room -= (gint64) texture->mips[0].width * texture->mips[0].height *
           (texture->palette != NULL ? 1 : 4);
  if (*room < 0)
    {
      wg_fail (error, WG_ERROR_LIMIT, _ ("The font’s pages take more than the limit of %ld MiB."),
               WG_MAX_FONT_BYTES / WG_MIB);
      return NULL;
    }

  g_autoptr (WgImage) image = wg_texture_load_image (texture, 0, problems, error);
  return image != NULL ? wg_texture_apply_mask (texture, image, TRUE) : NULL;
}

static void
page_clear (gpointer data)
{
  WgGlyphPage *page = data;

  g_clear_pointer (&page->image, wg_image_unref);
  g_free (page->name);
}

static GArray *
load_pages (WgGame *game, const WgUeObject *font, WgProblems *problems)
{
  GArray *pages = g_array_new (FALSE, FALSE, sizeof (WgGlyphPage));
  gint64 room = WG_MAX_FONT_BYTES;

  g_array_set_clear_func (pages, page_clear);
  for (guint i = 0; i < font->font->pages->len; i++)
    {
      int reference = g_array_index (font->font->pages, WgUeFontPage, i).texture.reference;
      const WgUeEntry *entry = wg_ue_package_get_entry (font->package, reference);
      WgGlyphPage page = { NULL, SIDE_WITHOUT_PICTURE, SIDE_WITHOUT_PICTURE,
                           g_strdup (entry != NULL ? entry->name : "None") };
      g_autoptr (GError) error = NULL;

      if (entry != NULL)
        page.image = load_picture (game, font, reference, &page, &room, problems, &error);
      if (error != NULL)
        wg_problems_add_error (problems, wg_source_get_path (font->package->source),
                               font->entry->path, error);
      g_array_append_val (pages, page);
    }
  return pages;
}

/* The ones that cannot be real are not drawn, which also keeps sums of them in range. */
static const WgUeGlyph *
find_glyph (const WgUeFont *font, gunichar character)
{
  const WgUeGlyph *glyph = wg_ue_font_find_glyph (font, character);

  return glyph != NULL &&
                 ((guint) glyph->x | glyph->y | glyph->width | glyph->height) < WG_MAX_IMAGE_SIDE
             ? glyph
             : NULL;
}

static void
add_character (GArray *characters, const WgUeFont *font, guint64 code)
{
  WgCharacter character = { code, code <= G_MAXUINT16 ? find_glyph (font, code) : NULL };

  if (character.glyph != NULL)
    g_array_append_val (characters, character);
}

static int
compare_characters (gconstpointer a, gconstpointer b)
{
  return (int) ((const WgCharacter *) a)->code - (int) ((const WgCharacter *) b)->code;
}

static GArray *
list_characters (const WgUeFont *font)
{
  GArray *characters = g_array_new (FALSE, FALSE, sizeof (WgCharacter));
  g_autoptr (GList) codes = font->remap != NULL ? g_hash_table_get_keys (font->remap) : NULL;
  guint per_page = font->remap == NULL ? MAX (font->glyphs_per_page, 0) : 0;

  for (GList *code = codes; code != NULL; code = code->next)
    add_character (characters, font, GPOINTER_TO_UINT (code->data));
  for (guint64 page = 0; page < font->pages->len; page++)
    for (guint i = 0; i < MIN (per_page, g_array_index (font->pages, WgUeFontPage, page).n_glyphs);
         i++)
      add_character (characters, font, page * per_page + i);
  g_array_sort (characters, compare_characters);
  return characters;
}

WgFont *
wg_font_load (WgGame *game, const WgExport *export, WgProblems *problems, GError **error)
{
  g_return_val_if_fail (game != NULL && export != NULL && export->reference > 0, NULL);

  g_autoptr (WgUeObject) object = wg_ue_object_read (export->package, export->reference, NULL);

  if (object->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&object->error));
      return NULL;
    }
  g_return_val_if_fail (object->font != NULL, NULL);

  WgFont *font = g_new0 (WgFont, 1);
  font->pages = load_pages (game, object, problems);
  font->characters = list_characters (object->font);
  font->object = g_steal_pointer (&object);
  for (guint i = 0; i < font->characters->len; i++)
    font->line_height =
        MAX (font->line_height, g_array_index (font->characters, WgCharacter, i).glyph->height);
  return font;
}

void
wg_font_free (WgFont *font)
{
  g_return_if_fail (font != NULL);

  g_array_unref (font->characters);
  g_array_unref (font->pages);
  wg_ue_object_free (font->object);
  g_free (font);
}

const WgUeGlyph *
wg_font_choose_glyph (const WgFont *font, gunichar character)
{
  g_return_val_if_fail (font != NULL, NULL);

  const WgUeFont *data = font->object->font;

  return find_glyph (data, character) ?: find_glyph (data, g_unichar_toupper (character)) ?: find_glyph (data, ' ');
}

int
wg_font_find_character (const WgFont *font, int page, int x, int y)
{
  g_return_val_if_fail (font != NULL, -1);

  for (guint i = 0; i < font->characters->len; i++)
    {
      const WgUeGlyph *glyph = g_array_index (font->characters, WgCharacter, i).glyph;

      if (glyph->page == page && x >= glyph->x && x < glyph->x + glyph->width && y >= glyph->y &&
          y < glyph->y + glyph->height)
        return i;
    }
  return -1;
}

void
wg_font_inspect (WgGame *game, const WgUeObject *object, WgInspection *inspection)
{
  g_return_if_fail (game != NULL && object != NULL && inspection != NULL);

  if (object->font == NULL || object->error != NULL)
    return;

  g_autoptr (GArray) characters = list_characters (object->font);
  wg_inspection_add_fact (inspection, _ ("Characters"), "%u", characters->len);
  wg_inspection_add_fact (inspection, _ ("Pages"), "%u", object->font->pages->len);
  wg_inspection_set_font (
      inspection, g_memdup2 (&(WgFontSource){ game, { object->package, object->reference } },
                             sizeof (WgFontSource)));
}
