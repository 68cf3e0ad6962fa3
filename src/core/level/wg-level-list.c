#include "core/level/wg-level-list.h"

#include "base/wg-text.h"

static void
link_clear (gpointer data)
{
  WgLevelLink *link = data;

  g_clear_pointer (&link->address, wg_address_free);
  g_free (link->label);
}

WgLevelCard *
wg_level_card_new (void)
{
  WgLevelCard *card = g_new0 (WgLevelCard, 1);

  card->text = g_string_new (NULL);
  card->links = g_array_new (FALSE, FALSE, sizeof (WgLevelLink));
  g_array_set_clear_func (card->links, link_clear);
  return card;
}

void
wg_level_card_free (WgLevelCard *card)
{
  g_return_if_fail (card != NULL);

  g_clear_pointer (&card->record, wg_address_free);
  g_clear_pointer (&card->texture, wg_address_free);
  g_array_unref (card->links);
  g_string_free (card->text, TRUE);
  g_free (card->title);
  g_free (card);
}

void
wg_level_card_add_line (WgLevelCard *card, const char *format, ...)
{
  va_list arguments;

  g_return_if_fail (card != NULL && format != NULL);

  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments),
                  *visible = wg_text_make_visible (line);
  va_end (arguments);
  g_string_append_printf (card->text, "%s%s", card->text->len > 0 ? "\n" : "", visible);
}

void
wg_level_card_add_link (
    WgLevelCard *card, WgAddress *address, WgLevelItem item, const char *format, ...)
{
  va_list arguments;

  g_return_if_fail (card != NULL && format != NULL);

  va_start (arguments, format);
  g_autofree char *label = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_array_append_vals (card->links, &(WgLevelLink){ wg_text_make_visible (label), address, item },
                       1);
}
