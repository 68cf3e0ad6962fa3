#include "bsp/records/wg-lump-table.h"

#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "base/wg-sandbox.h"
#include "base/wg-text.h"
#include "bsp/entities/wg-entity-table.h"
#include "bsp/entities/wg-entity-text.h"
#include "bsp/format/wg-game-lump.h"
#include "files/formats/wg-zip.h"
#include "files/wg-file.h"
#include "image/quake/wg-miptex.h"

#include <glib/gi18n.h>

#define PARTITIONS_LUMP 24

static void
report (const WgBsp *bsp, const WgLump *lump, WgProblems *problems, const GError *error)
{
  if (error != NULL)
    wg_problems_add_error (problems, wg_source_get_path (bsp->source), lump->name, error);
}

/* The text at `offset` of `names`, and its bytes. NULL if that is outside the lump. */
static char *
read_string (const WgLocation *names, guint64 offset, WgLocation *bytes)
{
  guint8 buffer[WG_MAX_MATERIAL_NAME_BYTES];
  gsize size = MIN (sizeof buffer, names->size - offset);

  if (offset >= names->size ||
      !wg_source_read (names->source, names->offset + offset, size, buffer, NULL))
    return NULL;

  gsize length = strnlen ((const char *) buffer, size);
  *bytes = (WgLocation){ names->source, names->offset + offset, MIN (length + 1, size) };
  return wg_text_from_bytes (buffer, length);
}

static void
read_partition (WgEntities *entities, const WgBsp *bsp, const char *part, WgProblems *problems)
{
  const char *map = wg_source_get_path (bsp->source);
  g_autofree char *folder = g_path_get_dirname (map), *stem = wg_path_dup_stem (map);
  g_autofree char *name = g_strdup_printf ("%s_%s.ent", stem, part);
  g_autofree char *path = strpbrk (part, "/\\") == NULL ? wg_file_find (folder, name) : NULL;
  g_autofree char *shown = wg_path_display (name);
  g_autofree char *denial = path == NULL ? wg_sandbox_dup_denial (map, NULL, shown) : NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = path != NULL ? wg_file_open (path, &error) : NULL;

  if (source != NULL)
    {
      wg_entities_read_file (entities, part, source, problems);
      return;
    }
  wg_entities_mark_incomplete (entities, part);
  if (path != NULL)
    wg_problems_add_error (problems, path, NULL, error);
  else if (denial != NULL)
    wg_problems_add (problems, WG_SEVERITY_WARNING, map, bsp->lumps[0].name, WG_NO_OFFSET, "%s",
                     denial);
  else
    wg_problems_add (problems, WG_SEVERITY_WARNING, map, bsp->lumps[0].name, WG_NO_OFFSET,
                     _ ("The entities of one partition are missing. Put %s beside the map."),
                     shown);
}

static void
read_partitions (WgEntities *entities, const WgBsp *bsp, WgProblems *problems)
{
  const WgLump *lump = &bsp->lumps[PARTITIONS_LUMP];
  g_autoptr (GError) error = NULL;
  WgLocation data, bytes;

  if (bsp->family->style != WG_BSP_STYLE_RESPAWN || lump->length == 0)
    return;

  g_autoptr (WgSource) source = wg_lump_open (bsp, lump, &data, &error);
  g_autofree char *list = source != NULL ? read_string (&data, 0, &bytes) : NULL;
  g_auto (GStrv) words = g_strsplit_set (list ?: "", " \t\r\n", -1);
  int n_read = 0;

  /* The first word is the list's version. */
  for (guint i = 1; words[0] != NULL && words[i] != NULL && error == NULL; i++)
    if (*words[i] == '\0' || g_strv_contains ((const char *const *) words + i + 1, words[i]))
      continue;
    else if (n_read++ < WG_MAX_PARTITIONS)
      read_partition (entities, bsp, words[i], problems);
    else
      wg_fail (&error, WG_ERROR_LIMIT, _ ("Only the first %d are listed, which is the limit."),
               WG_MAX_PARTITIONS);
  entities->parts_unknown = error != NULL || list == NULL || lump->error != NULL;
  report (bsp, lump, problems, error);
}

/* Version 1 of the lump is Strata's. */
static gboolean
has_escapes (const WgBsp *bsp, const WgLump *lump)
{
  return bsp->family->style == WG_BSP_STYLE_SOURCE && bsp->version >= 25 && lump->version == 1;
}

static WgEntities *
load_entities (const WgBsp *bsp, const WgLump *lump, const WgLocation *data, WgProblems *problems)
{
  WgEntities *entities = wg_entities_new ();

  if (data->source != NULL)
    wg_entities_read (entities, WG_ENTITIES_OF_LUMP, data, has_escapes (bsp, lump), lump->name,
                      problems);
  if (wg_lump_is_present (lump) && (data->source == NULL || lump->error != NULL))
    wg_entities_mark_incomplete (entities, WG_ENTITIES_OF_LUMP);
  read_partitions (entities, bsp, problems);
  return entities;
}

WgEntities *
wg_map_load_entities (const WgBsp *bsp, WgProblems *problems)
{
  g_return_val_if_fail (bsp != NULL, NULL);

  /* It is the first lump, but in Blue Shift the second. */
  const WgLump *lump = &bsp->lumps[bsp->lumps[0].content != WG_LUMP_ENTITIES];
  g_autoptr (GError) error = NULL;
  WgLocation data = { NULL };
  g_autoptr (WgSource) source = wg_lump_open (bsp, lump, &data, &error);

  report (bsp, lump, problems, error);
  return load_entities (bsp, lump, &data, problems);
}

WgTable *
wg_map_open_records (const WgBsp *bsp, int index, GError **error)
{
  g_return_val_if_fail (bsp != NULL, NULL);

  const WgLump *lump = &bsp->lumps[index];
  g_autoptr (WgRecordLayout) layout = wg_lump_dup_layout (bsp, lump);
  WgLocation data;

  if (lump->contradiction != NULL)
    wg_fail (error, WG_ERROR_MISSING, "%s", lump->contradiction);
  else if (layout == NULL)
    wg_fail (error, WG_ERROR_MISSING, _ ("The records of version %u of %s are unknown."),
             lump->version, lump->name);
  if (layout == NULL)
    return NULL;

  g_autoptr (WgSource) source = wg_lump_open (bsp, lump, &data, error);
  return source != NULL ? wg_table_new_records (&data, layout, 0) : NULL;
}

WgTable *
wg_map_load_records (const WgBsp *bsp, const char *name, GError **error)
{
  const WgLump *lump = wg_bsp_find_lump (bsp, name);
  g_autoptr (WgTable) table = lump != NULL ? wg_map_open_records (bsp, lump->index, error) : NULL;

  if (lump == NULL)
    wg_fail (error, WG_ERROR_MISSING, _ ("The lump %s is empty in this map."), name);
  return table != NULL && wg_table_load (table, error) ? g_steal_pointer (&table) : NULL;
}

static gboolean
check_room (const WgTable *table, GError **error)
{
  return table->n_rows < WG_MAX_LISTED_ROWS ||
         wg_fail (error, WG_ERROR_LIMIT, _ ("Only the first %d are listed, which is the limit."),
                  WG_MAX_LISTED_ROWS);
}

static WgTable *
tabulate_strings (const WgLocation *data, GError **error)
{
  WgTable *table = wg_table_new_list ("q:offset s:text");
  WgLocation bytes = { NULL };

  for (guint64 at = 0; at < data->size && check_room (table, error); at += bytes.size)
    {
      g_autofree char *text = read_string (data, at, &bytes);

      if (text == NULL)
        break;
      wg_table_add_row (table, &bytes);
      wg_table_add_number (table, at, NULL);
      wg_table_add_text (table, text, &bytes);
    }
  return table;
}

/* A damaged texture is reported by its own node. */
static WgTable *
tabulate_textures (const WgBsp *bsp, const WgLocation *data, GError **error)
{
  WgTable *table = wg_table_new_list ("s:name q:width q:height s:pixels");

  for (guint slot = 0, count = wg_miptex_count (data, error); slot < count; slot++)
    {
      g_auto (WgMiptex) miptex;
      gboolean ok = wg_miptex_read (&miptex, data, slot, bsp->family->textures, NULL, NULL);
      gboolean named = miptex.name != NULL;

      wg_table_add_row (table, &miptex.slot);
      wg_table_add_text (table, miptex.name, &miptex.header);
      wg_table_add_number (table, named ? (gint64) miptex.width : -1, NULL);
      wg_table_add_number (table, named ? (gint64) miptex.height : -1, NULL);
      wg_table_add_text (table,
                         !ok                             ? _ ("damaged")
                         : !named                        ? _ ("empty slot")
                         : miptex.mips[0].source != NULL ? _ ("in the map")
                                                         : _ ("in a WAD file"),
                         NULL);
    }
  return table;
}

static WgTable *
tabulate_pakfile (const WgLocation *data, GError **error)
{
  WgTable *table = wg_table_new_list ("s:name q:method q:packed_size q:size s:crc32");
  g_autoptr (WgArchive) zip = wg_archive_read (&wg_zip_format, data->source, data, NULL);

  if (zip->error != NULL)
    g_propagate_error (error, g_error_copy (zip->error));
  for (guint i = 0; i < MIN (zip->entries->len, WG_MAX_LISTED_ROWS); i++)
    {
      const WgArchiveEntry *entry = wg_archive_get_entry (zip, i);
      g_autofree char *crc = g_strdup_printf ("%08x", entry->crc),
                      *name =
                          wg_text_from_bytes ((const guint8 *) entry->name, strlen (entry->name));
      WgLocation row = wg_archive_get_row (zip, entry);

      wg_table_add_row (table, &row);
      wg_table_add_text (table, name, NULL);
      wg_table_add_number (table, entry->method, NULL);
      wg_table_add_number (table, entry->packed_size, NULL);
      wg_table_add_number (table, entry->size, NULL);
      wg_table_add_text (table, crc, NULL);
    }
  return table;
}

/* Games have directories of their own making, so one that makes no sense need not be damaged. */
static WgTable *
tabulate_game_lump (const WgBsp *bsp,
                    const WgLump *lump,
                    const WgLocation *data,
                    WgProblems *problems)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgGameLump) game = wg_game_lump_read (bsp, lump, data, &error);

  if (game != NULL)
    return wg_game_lump_tabulate (game);
  wg_problems_add (problems, WG_SEVERITY_WARNING, wg_source_get_path (bsp->source), lump->name,
                   wg_error_get_offset (error), "%s", error->message);
  return NULL;
}

WgTable *
wg_lump_tabulate (const WgBsp *bsp,
                  const WgLump *lump,
                  const WgLocation *data,
                  WgProblems *problems)
{
  g_autoptr (WgRecordLayout) layout = wg_lump_dup_layout (bsp, lump);
  g_autoptr (GError) error = NULL;
  WgTable *table = NULL;

  if (lump->content == WG_LUMP_ENTITIES)
    {
      g_autoptr (WgEntities) entities = load_entities (bsp, lump, data, problems);
      table = wg_entities_tabulate (entities);
    }
  else if (lump->content == WG_LUMP_STRINGS)
    table = tabulate_strings (data, &error);
  else if (lump->content == WG_LUMP_MIP_TEXTURES)
    table = tabulate_textures (bsp, data, &error);
  else if (lump->content == WG_LUMP_PAKFILE)
    table = tabulate_pakfile (data, &error);
  else if (lump->content == WG_LUMP_GAME)
    table = tabulate_game_lump (bsp, lump, data, problems);
  else if (layout != NULL)
    table = wg_table_new_records (data, layout, 0);
  wg_lump_check_length (bsp, lump, problems);
  report (bsp, lump, problems, error);
  return table;
}

const WgLump *
wg_map_find_materials (const WgBsp *bsp)
{
  return wg_bsp_find_content (bsp, WG_LUMP_MATERIALS)
             ?: wg_bsp_find_content (bsp, WG_LUMP_MATERIAL_USES);
}

/* A name is in its record, or at an offset in a lump of names, or at one that a table gives. */
typedef struct
{
  WgTable *offsets;
  WgCursor cursor;
  WgLocation names; /* holds its source */
} NameFinder;

static gboolean
name_finder_init (NameFinder *finder, const WgBsp *bsp, int link, GError **error)
{
  if (link != WG_NO_LUMP && bsp->lumps[link].content != WG_LUMP_STRINGS)
    {
      if ((finder->cursor.table = finder->offsets = wg_map_open_records (bsp, link, error)) == NULL)
        return FALSE;
      link = wg_table_get_column (finder->offsets, 0)->link;
    }
  return link == WG_NO_LUMP || wg_lump_open (bsp, &bsp->lumps[link], &finder->names, error) != NULL;
}

static void
name_finder_clear (NameFinder *finder)
{
  wg_cursor_clear (&finder->cursor);
  g_clear_pointer (&finder->offsets, wg_table_unref);
  g_clear_pointer (&finder->names.source, wg_source_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NameFinder, name_finder_clear)

static char *
find_name (NameFinder *finder, WgDatum datum, WgLocation *bytes)
{
  *bytes = datum.location;
  if (datum.kind == WG_VALUE_TEXT)
    return g_strdup (datum.text);
  if (finder->offsets != NULL && !wg_cursor_seek (&finder->cursor, datum.integer, NULL))
    return NULL;
  return read_string (
      &finder->names,
      (finder->offsets != NULL ? wg_cursor_get (&finder->cursor, 0) : datum).natural, bytes);
}

static void
add_materials (
    WgTable *table, const WgBsp *bsp, const WgLump *lump, const WgTable *records, GError **error)
{
  int name_column = wg_table_find_column (records, "name"),
      width_column = wg_table_find_column (records, "width");
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (WgCursor) cursor = { records };
  g_auto (NameFinder) finder = { NULL };
  guint n_nameless = 0;

  if (!name_finder_init (&finder, bsp, wg_table_get_column (records, name_column)->link, error))
    return;
  for (gint64 row = 0; row < records->n_rows; row++)
    {
      if (!check_room (table, error) || !wg_cursor_seek (&cursor, row, error))
        return;

      WgLocation bytes;
      g_autofree char *name = find_name (&finder, wg_cursor_get (&cursor, name_column), &bytes);
      if (lump->content == WG_LUMP_MATERIAL_USES && !g_hash_table_add (seen, g_strdup (name)))
        continue;
      n_nameless += name == NULL;
      wg_table_add_row (table, &bytes);
      wg_table_add_text (table, name, &bytes);
      for (int i = 0; i < 2; i++)
        {
          WgDatum side = width_column >= 0 ? wg_cursor_get (&cursor, width_column + i)
                                           : (WgDatum){ .integer = -1 };
          wg_table_add_number (table, side.integer, &side.location);
        }
    }
  if (n_nameless > 0)
    wg_fail (error, WG_ERROR_DAMAGED,
             _ ("Materials whose name lies outside the lump of names: %u."), n_nameless);
}

WgTable *
wg_map_tabulate_materials (const WgBsp *bsp, WgProblems *problems)
{
  const WgLump *lump = wg_map_find_materials (bsp);
  WgTable *table = wg_table_new_list ("s:name q:width q:height");
  g_autoptr (GError) error = NULL;
  g_autoptr (WgTable) records =
      lump != NULL ? wg_map_open_records (bsp, lump->index, &error) : NULL;

  if (records != NULL)
    add_materials (table, bsp, lump, records, &error);
  if (lump != NULL)
    report (bsp, lump, problems, error);
  return table;
}
