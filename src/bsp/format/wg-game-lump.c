#include "bsp/format/wg-game-lump.h"

#include "base/wg-limits.h"
#include "base/wg-reader.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

#define FLAG_PACKED 1
#define LZMA_HEADER_BYTES 17
#define COUNT_BYTES 4
/* The first child follows the directory after at most this much padding. */
#define MOST_PADDING 3

enum
{
  ID,
  FLAGS,
  VERSION,
  OFFSET,
  LENGTH
};

/* After the usual entry come those of Vindictus and of Dark Messiah. */
static const char *const entry_layouts[] = {
  "I:id H:flags H:version I:offset I:length",
  "I:id I:flags I:version I:offset I:length",
  "I:id H:flags H:version I:offset I:length 4x",
};

/* Offsets count from the start of the map, even in a file of the lump's own, or else from the lump.
 * Without its map, a lump can only be assumed to have its first child after its directory. Returns
 * what to subtract from an offset, or -1 if the entries make no sense. */
static gint64
find_base (const WgTable *entries, const WgLump *lump, const WgLocation *data, gboolean is_sure)
{
  g_auto (WgCursor) cursor = { entries };
  gint64 start = COUNT_BYTES + entries->data.size, first = G_MAXINT64, last = 0;

  for (gint64 row = 0; row < entries->n_rows && wg_cursor_seek (&cursor, row, NULL); row++)
    if (wg_cursor_get (&cursor, LENGTH).integer > 0)
      {
        first = MIN (first, wg_cursor_get (&cursor, OFFSET).integer);
        last = MAX (last, wg_cursor_get (&cursor, OFFSET).integer);
      }
  if (first == G_MAXINT64)
    return 0;
  for (const gint64 *bases = (gint64[]){ lump->offset, 0, -1 }; *bases >= 0; bases++)
    if (first - *bases >= start &&
        first - *bases <= (is_sure ? start + MOST_PADDING : (gint64) data->size - 1))
      return *bases;
  return !is_sure && first >= start && last - first + start < (gint64) data->size ? first - start
                                                                                  : -1;
}

static WgTable *
open_entries (
    const WgBsp *bsp, const WgLump *lump, const WgLocation *data, guint count, gint64 *base)
{
  for (int is_sure = TRUE; is_sure >= FALSE; is_sure--)
    for (gsize i = 0; i < (is_sure ? G_N_ELEMENTS (entry_layouts) : 1); i++)
      {
        g_autoptr (WgRecordLayout) layout =
            wg_record_layout_parse (entry_layouts[i], bsp->family->big_endian, NULL);
        WgLocation directory = { data->source, data->offset + COUNT_BYTES,
                                 (guint64) count * layout->stride };
        g_autoptr (WgTable) entries = wg_table_new_records (&directory, layout, 0);

        if (COUNT_BYTES + directory.size <= data->size && wg_table_load (entries, NULL) &&
            (*base = find_base (entries, lump, data, is_sure)) >= 0)
          return g_steal_pointer (&entries);
      }
  return NULL;
}

/* A packed child's entry has its unpacked length, so only its own header says where it ends. */
static void
locate_child (WgGameChild *child, const WgLocation *data, gint64 offset)
{
  guint64 size = child->length;
  g_auto (WgReader) reader;

  wg_reader_init (&reader, data, NULL);
  if (offset < 0 || !wg_reader_seek (&reader, data->offset + offset))
    return;
  if (child->flags & FLAG_PACKED)
    {
      g_autofree char *magic = wg_read_chars (&reader, NULL, 4);
      guint32 length = wg_read_u32 (&reader, NULL), stream = wg_read_u32 (&reader, NULL);

      child->is_packed = g_str_equal (magic, "LZMA");
      child->length = child->is_packed ? length : child->length;
      size = child->is_packed ? (guint64) LZMA_HEADER_BYTES + stream : size;
    }
  if (offset + size <= data->size)
    child->stored = (WgLocation){ data->source, data->offset + offset, size };
}

static void
add_child (WgGameLump *game, WgCursor *cursor, const WgLocation *data, gint64 base)
{
  guint32 id = GUINT32_TO_BE (wg_cursor_get (cursor, ID).natural);
  g_autofree char *text = wg_text_from_bytes ((const guint8 *) &id, id != 0 ? sizeof id : 0);
  WgGameChild child = { wg_text_make_visible (text), NULL, wg_cursor_get (cursor, FLAGS).natural,
                        wg_cursor_get (cursor, VERSION).natural,
                        wg_cursor_get (cursor, LENGTH).natural };
  gboolean is_plain = g_ascii_isalpha (*child.id) && strchr (child.id, ':') == NULL &&
                      wg_game_lump_find (game, child.id) == NULL;

  child.key =
      is_plain ? g_strdup (child.id) : g_strdup_printf ("%s:%u", child.id, game->children->len);
  locate_child (&child, data, child.length > 0 ? wg_cursor_get (cursor, OFFSET).integer - base : 0);
  g_array_append_val (game->children, child);
}

static void
child_clear (gpointer child)
{
  g_free (((WgGameChild *) child)->id);
  g_free (((WgGameChild *) child)->key);
}

WgGameLump *
wg_game_lump_read (const WgBsp *bsp, const WgLump *lump, const WgLocation *data, GError **error)
{
  g_return_val_if_fail (bsp != NULL && lump != NULL && data != NULL, NULL);

  g_auto (WgReader) reader;
  wg_reader_init (&reader, data, NULL);
  reader.big_endian = bsp->family->big_endian;
  guint32 count = wg_read_u32 (&reader, "Count");
  wg_reader_check_count (&reader, "Count", count, 16, WG_MAX_GAME_LUMP_CHILDREN);

  gint64 base = 0;
  g_autoptr (WgTable) entries =
      wg_reader_ok (&reader) ? open_entries (bsp, lump, data, count, &base) : NULL;
  if (entries == NULL)
    wg_reader_fail (&reader,
                    _ ("The offsets in the game lump’s directory lead outside the lump. The map is "
                       "damaged, or from a game that lays the directory out in another way."));
  if (!wg_reader_finish (&reader, error))
    return NULL;

  WgGameLump *game = g_atomic_rc_box_new0 (WgGameLump);
  g_auto (WgCursor) cursor = { game->entries = g_steal_pointer (&entries) };
  game->children = g_array_new (FALSE, FALSE, sizeof (WgGameChild));
  g_array_set_clear_func (game->children, child_clear);
  for (guint row = 0; row < count && wg_cursor_seek (&cursor, row, NULL); row++)
    add_child (game, &cursor, data, base);
  return game;
}

WgGameLump *
wg_game_lump_load (const WgBsp *bsp, GError **error)
{
  const WgLump *lump = wg_bsp_find_content (bsp, WG_LUMP_GAME);
  WgLocation data;
  g_autoptr (WgSource) source = lump != NULL ? wg_lump_open (bsp, lump, &data, error) : NULL;

  return source != NULL ? wg_game_lump_read (bsp, lump, &data, error) : NULL;
}

WgGameLump *
wg_game_lump_ref (WgGameLump *game)
{
  g_return_val_if_fail (game != NULL, NULL);

  return g_atomic_rc_box_acquire (game);
}

static void
game_lump_clear (gpointer data)
{
  WgGameLump *game = data;

  g_array_unref (game->children);
  wg_table_unref (game->entries);
}

void
wg_game_lump_unref (WgGameLump *game)
{
  g_return_if_fail (game != NULL);

  g_atomic_rc_box_release_full (game, game_lump_clear);
}

const WgGameChild *
wg_game_lump_find (const WgGameLump *game, const char *id)
{
  g_return_val_if_fail (game != NULL && id != NULL, NULL);

  for (guint i = 0; i < game->children->len; i++)
    if (wg_text_case_equal (g_array_index (game->children, WgGameChild, i).id, id))
      return &g_array_index (game->children, WgGameChild, i);
  return NULL;
}

WgTable *
wg_game_lump_tabulate (const WgGameLump *game)
{
  g_return_val_if_fail (game != NULL, NULL);

  WgTable *table = wg_table_new_list ("s:id q:flags q:version q:offset q:length s:holds");
  g_auto (WgCursor) cursor = { game->entries };

  for (guint row = 0; row < game->children->len && wg_cursor_seek (&cursor, row, NULL); row++)
    {
      const WgGameChild *child = &g_array_index (game->children, WgGameChild, row);
      WgLocation entry = wg_table_locate_row (game->entries, row),
                 id = wg_cursor_get (&cursor, ID).location;

      wg_table_add_row (table, &entry);
      wg_table_add_text (table, child->id, &id);
      for (int column = FLAGS; column <= LENGTH; column++)
        {
          WgDatum datum = wg_cursor_get (&cursor, column);

          wg_table_add_number (table, datum.integer, &datum.location);
        }
      wg_table_add_text (table, wg_game_child_describe (child), NULL);
    }
  return table;
}

WgSource *
wg_game_child_open (const WgGameChild *child, WgLocation *data, GError **error)
{
  g_return_val_if_fail (child != NULL && data != NULL, NULL);

  if (child->stored.source == NULL)
    {
      wg_fail (error, WG_ERROR_DAMAGED,
               _ ("The game lump’s directory puts the %u bytes of “%s” outside the lump. The map "
                  "may have been cut short: copy or download it again."),
               child->length, child->id);
      return NULL;
    }
  if (child->is_packed)
    return wg_lump_unpack (&child->stored, child->length, data, error);
  *data = child->stored;
  return wg_source_ref (data->source);
}

const char *
wg_game_child_describe (const WgGameChild *child)
{
  static const char *const known[][2] = {
    { WG_STATIC_PROPS_ID, N_ ("Static props") },
    { "dprp", N_ ("Detail props") },
    { "dplt", N_ ("Light of detail props") },
    { "dplh", N_ ("HDR light of detail props") },
    { "", N_ ("End marker") },
  };

  g_return_val_if_fail (child != NULL, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (known); i++)
    if (g_str_equal (child->id, known[i][0]))
      return _ (known[i][1]);
  return NULL;
}
