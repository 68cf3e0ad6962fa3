#include "bsp/format/wg-bsp.h"

#include "base/wg-reader.h"
#include "base/wg-sandbox.h"
#include "bsp/format/wg-bsp-fit.h"
#include "bsp/format/wg-lump-files.h"
#include "files/wg-file.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define FLAG_LUMPS_ARE_SEPARATE 1
#define SOURCE_HEADER_BYTES 1036
#define DARK_MESSIAH_VERSION 0x40014 /* 20, and 4 in the upper half */

/* For a map whose table of lumps we do not have: its game, or NULL. */
static const char *
name_foreign_game (const guint8 *magic, guint version)
{
  static const struct
  {
    char magic[5];
    guint version; /* 0 for any */
    const char *name;
  } games[] = {
    { "2015", 0, "Medal of Honor: Allied Assault" },
    { "EALA", 0, "Medal of Honor: Allied Assault" },
    { "EF2!", 0, "Elite Force II" },
    { "FAKK", 0, "F.A.K.K. 2" },
    { "IBSP", 4, "Call of Duty 2" },
    { "IBSP", 22, "Call of Duty 4" },
    { "IBSP", 59, "Call of Duty" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (games); i++)
    if (memcmp (magic, games[i].magic, 4) == 0 &&
        (games[i].version == 0 || games[i].version == version))
      return games[i].name;
  return NULL;
}

gboolean
wg_bsp_recognise (const WgFileHead *head)
{
  g_return_val_if_fail (head != NULL, FALSE);

  return head->size >= 4 && (wg_bsp_family_find (head->bytes, 0) != NULL ||
                             name_foreign_game (head->bytes, 0) != NULL);
}

static void
read_identity (WgReader *reader, WgBsp *bsp)
{
  const WgBspFamily *family = bsp->family;

  if (family->magic[1] == '\0')
    {
      bsp->version = wg_read_u32 (reader, "Version");
      return;
    }

  g_free (wg_read_chars (reader, "Magic", 4));
  reader->big_endian = family->big_endian;
  if (family->style == WG_BSP_STYLE_RESPAWN && family->big_endian)
    {
      bsp->flags = wg_read_u16 (reader, "Flags");
      bsp->version = wg_read_u16 (reader, "Version");
    }
  else if (family->style == WG_BSP_STYLE_RESPAWN)
    {
      bsp->version = wg_read_u16 (reader, "Version");
      bsp->flags = wg_read_u16 (reader, "Flags");
    }
  else if (family->style != WG_BSP_STYLE_QUAKE)
    bsp->version = wg_read_u32 (reader, "Version");
  if (family->style == WG_BSP_STYLE_SOURCE && bsp->version == DARK_MESSIAH_VERSION)
    bsp->version &= G_MAXUINT16;
}

/* Left 4 Dead 2 puts the version first in each entry. No lump can start inside the header, so
 * there the second field of every lump that has a length is an offset and the first is not. */
static gboolean
has_version_first (WgReader *reader, const WgBsp *bsp)
{
  int votes = 0;

  if (bsp->family->style != WG_BSP_STYLE_SOURCE || bsp->family->big_endian || bsp->version < 21)
    return FALSE;
  for (int i = 0; i < bsp->family->n_lumps; i++)
    {
      guint32 first = wg_read_u32 (reader, NULL), second = wg_read_u32 (reader, NULL);

      wg_read_u64 (reader, NULL);
      if (second != 0)
        votes += first < SOURCE_HEADER_BYTES ? 1 : -1;
    }
  return votes > 0;
}

static void
name_lump (WgBsp *bsp, WgLump *lump)
{
  lump->index = lump - bsp->lumps;
  lump->type = wg_bsp_family_find_lump (bsp->family, bsp->version, lump->index);
  lump->content = lump->type != NULL ? lump->type->content : WG_LUMP_PLAIN;
  lump->name =
      lump->type != NULL
          ? g_strdup (lump->type->name)
          : g_strdup_printf (bsp->family->lumps != NULL ? "UNUSED_%d" : "LUMP_%d", lump->index);
}

static void
read_entry (WgReader *reader, const WgBsp *bsp, WgLump *lump)
{
  gboolean version_first = bsp->family->version_first;
  gboolean wide =
      bsp->family->style == WG_BSP_STYLE_SOURCE || bsp->family->style == WG_BSP_STYLE_RESPAWN;
  WgField *group = wg_reader_begin (reader, lump->name, "lump");

  lump->entry = (WgLocation){ reader->source, reader->offset, wide ? 16 : 8 };
  if (version_first)
    lump->version = wg_read_u32 (reader, "Version");
  lump->offset = wg_read_u32 (reader, "Offset");
  lump->length = wg_read_u32 (reader, "Length");
  if (wide && !version_first)
    lump->version = wg_read_u32 (reader, "Version");
  if (wide)
    lump->unpacked_length = wg_read_u32 (reader, "UnpackedLength");
  wg_field_set_note (group, ngettext ("%u byte", "%u bytes", lump->length), lump->length);
  if (group != NULL && lump->length > 0)
    group->link = lump->index + 1;
  wg_reader_end (reader);
}

static void
read_directory (WgReader *reader, WgBsp *bsp)
{
  const WgBspFamily *family = bsp->family;

  if (family->style == WG_BSP_STYLE_RESPAWN)
    {
      bsp->revision = wg_read_u32 (reader, "Revision");
      wg_read_u32 (reader, "LastLump");
    }

  for (; bsp->n_lumps < family->n_lumps && wg_reader_ok (reader); bsp->n_lumps++)
    {
      name_lump (bsp, &bsp->lumps[bsp->n_lumps]);
      read_entry (reader, bsp, &bsp->lumps[bsp->n_lumps]);
    }
  if (family->style == WG_BSP_STYLE_SOURCE)
    bsp->revision = wg_read_u32 (reader, "Revision");
  bsp->header = (WgLocation){ bsp->source, 0, reader->offset };
}

int
wg_bsp_parse_lump_index (const char *text)
{
  gboolean is_hex = g_ascii_strncasecmp (text, "0x", 2) == 0;
  guint64 index;

  return g_ascii_string_to_unsigned (is_hex ? text + 2 : text, is_hex ? 16 : 10, 0, G_MAXUINT16,
                                     &index, NULL)
             ? (int) index
             : -1;
}

static void
locate_inside (WgBsp *bsp, WgLump *lump)
{
  guint64 file_size = wg_source_get_size (bsp->source);

  /* Such a map keeps the offsets of a file that was never shipped. */
  if (bsp->flags & FLAG_LUMPS_ARE_SEPARATE)
    {
      g_autofree char *denial =
          lump->n_copies == 0
              ? wg_sandbox_dup_denial (wg_source_get_path (bsp->source), NULL, lump->name)
              : NULL;

      if (denial != NULL)
        wg_fail_at (&lump->error, WG_ERROR_MISSING, lump->entry.offset, "%s", denial);
      else if (lump->n_copies == 0)
        wg_fail_at (&lump->error, WG_ERROR_MISSING, lump->entry.offset,
                    _ ("This lump is kept in a separate file, which is missing. Put "
                       "%s.%04x.bsp_lump beside the map."),
                    wg_source_get_name (bsp->source), lump->index);
      return;
    }

  guint64 there = lump->offset < file_size && lump->offset >= bsp->header.size
                      ? MIN (lump->length, file_size - lump->offset)
                      : 0;
  if (there < lump->length && lump->n_copies == 0)
    wg_fail_at (&lump->error, WG_ERROR_DAMAGED, lump->entry.offset,
                _ ("The lump claims %u bytes at byte %u, but only %" PRIu64
                   " of them lie between the header and the end of the file. It may have been cut "
                   "short: copy or download it again."),
                lump->length, lump->offset, there);
  if (there > 0)
    lump->copies[lump->n_copies++] =
        (WgLocation){ wg_source_ref (bsp->source), lump->offset, there };
}

static WgBsp *
bsp_new (WgSource *source, const WgBspFamily *family)
{
  WgBsp *bsp = g_atomic_rc_box_new0 (WgBsp);

  bsp->source = wg_source_ref (source);
  bsp->family = family;
  return bsp;
}

static WgBsp *
read_header (WgSource *source, const WgBspFamily *family, WgField *sink, GError **error)
{
  g_autoptr (WgBsp) bsp = bsp_new (source, family);
  WgLocation whole = wg_source_get_whole (source);
  g_auto (WgReader) reader;

  wg_reader_init (&reader, &whole, sink);
  read_identity (&reader, bsp);
  read_directory (&reader, bsp);
  return wg_reader_finish (&reader, error) ? g_steal_pointer (&bsp) : NULL;
}

static void
locate_all_inside (WgBsp *bsp)
{
  for (int i = 0; i < bsp->n_lumps; i++)
    if (bsp->lumps[i].length > 0)
      locate_inside (bsp, &bsp->lumps[i]);
}

static gboolean
knows_version (const WgBspFamily *family, guint version)
{
  return version >= family->first_version && version <= family->last_version;
}

static void
refuse (WgReader *reader, const guint8 *magic, guint version)
{
  const char *game = name_foreign_game (magic, version);

  if (game != NULL)
    wg_reader_fail_at (reader, WG_ERROR_UNSUPPORTED, 0,
                       _ ("This map is in the format of %s (%.4s, version %u), whose lumps "
                          "Waterglass does not know."),
                       game, (const char *) magic, version);
  else if (wg_bsp_family_find (magic, version) != NULL)
    wg_reader_fail_at (reader, WG_ERROR_UNSUPPORTED, 4,
                       _ ("This map is %.4s, version %u, from a game whose lumps Waterglass does "
                          "not know."),
                       (const char *) magic, version);
  else
    wg_reader_fail_at (reader, WG_ERROR_UNSUPPORTED, 0, _ ("This is not a BSP map."));
}

/* The families that the header allows. */
static GPtrArray *
list_candidates (WgSource *source, GError **error)
{
  WgLocation whole = wg_source_get_whole (source);
  g_autoptr (GPtrArray) candidates = NULL;
  g_auto (WgReader) reader;
  guint8 magic[4];

  wg_reader_init (&reader, &whole, NULL);
  wg_read_bytes (&reader, NULL, sizeof magic, magic);
  g_autoptr (WgBsp) bsp = bsp_new (source, wg_bsp_family_find (magic, 0));
  if (bsp->family == NULL)
    bsp->version = wg_read_u32 (&reader, NULL);
  else if (wg_reader_seek (&reader, 0))
    {
      read_identity (&reader, bsp);
      candidates = wg_bsp_family_list (magic, bsp->version, has_version_first (&reader, bsp));
    }

  /* Among id's licensees another version is another game, with other lumps. */
  if (candidates == NULL || (bsp->family->style == WG_BSP_STYLE_ID &&
                             !knows_version (candidates->pdata[0], bsp->version)))
    refuse (&reader, magic, bsp->version);
  return wg_reader_finish (&reader, error) ? g_steal_pointer (&candidates) : NULL;
}

/* Reads the map as one of each family in turn, and keeps that which its content suits best. */
static const WgBspFamily *
choose_family (WgSource *source, const GPtrArray *candidates)
{
  const WgBspFamily *best = NULL;
  g_autoptr (WgBspFit) best_fit = NULL;

  for (guint i = 0; candidates->len > 1 && i < candidates->len; i++)
    {
      g_autoptr (WgBsp) trial = read_header (source, candidates->pdata[i], NULL, NULL);

      if (trial == NULL)
        continue;
      locate_all_inside (trial);
      g_autoptr (WgBspFit) fit = wg_bsp_fit_measure (trial);
      if (best != NULL && !wg_bsp_fit_is_better (fit, best_fit))
        continue;
      best = trial->family;
      if (wg_bsp_fit_is_perfect (fit))
        break;
      g_clear_pointer (&best_fit, wg_bsp_fit_free);
      best_fit = g_steal_pointer (&fit);
    }
  return best ?: candidates->pdata[0];
}

/* All but the last step, which is to hold the records against the copies in use. */
static WgBsp *
load_unchecked (WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  g_autoptr (GPtrArray) candidates = list_candidates (source, error);
  WgBsp *bsp = candidates != NULL
                   ? read_header (source, choose_family (source, candidates), sink, error)
                   : NULL;

  if (bsp == NULL)
    return NULL;
  if (!knows_version (bsp->family, bsp->version))
    wg_problems_add (warnings, WG_SEVERITY_WARNING, wg_source_get_path (source), NULL, 4,
                     _ ("Version %u is unknown. The map is read as one from %s, so the names of "
                        "its lumps are a guess."),
                     bsp->version, bsp->family->name);
  if (bsp->family->style == WG_BSP_STYLE_RESPAWN)
    wg_lump_files_add_separate (bsp, warnings);
  locate_all_inside (bsp);
  if (bsp->family->style == WG_BSP_STYLE_SOURCE)
    wg_lump_files_add_patches (bsp, warnings);
  return bsp;
}

WgBsp *
wg_bsp_load (WgSource *source, WgField *sink, WgProblems *warnings, GError **error)
{
  g_return_val_if_fail (source != NULL, NULL);

  WgBsp *bsp = load_unchecked (source, sink, warnings, error);

  if (bsp != NULL)
    wg_bsp_fit_mark_contradictions (bsp);
  return bsp;
}

static WgBsp *
make_up_map (WgSource *source, WgBspStyle style)
{
  static const WgBspFamily unknown = { "Unknown", "", WG_BSP_STYLE_RESPAWN,
                                       .n_lumps = WG_BSP_MAX_LUMPS };
  WgBsp *bsp = bsp_new (source, &unknown);

  /* The lumps whose names depend on the version have none in this one. */
  if (style == WG_BSP_STYLE_SOURCE)
    {
      bsp->version = 20;
      bsp->family = wg_bsp_family_find ((const guint8 *) "VBSP", bsp->version);
    }
  for (; bsp->n_lumps < bsp->family->n_lumps; bsp->n_lumps++)
    name_lump (bsp, &bsp->lumps[bsp->n_lumps]);
  /* True of every family that keeps lumps in files. */
  bsp->lumps[0].content = WG_LUMP_ENTITIES;
  return bsp;
}

WgBsp *
wg_bsp_load_for_lump (WgSource *source, const WgLump **lump, GError **error)
{
  WgLumpFile file = { wg_source_get_whole (source) };
  g_autofree char *map_path = wg_bsp_parse_lump_path (wg_source_get_path (source), &file.index);
  gboolean is_patch = file.index == WG_NO_LUMP;
  WgBspStyle style = is_patch ? WG_BSP_STYLE_SOURCE : WG_BSP_STYLE_RESPAWN;

  g_return_val_if_fail (map_path != NULL && lump != NULL, NULL);
  if (is_patch && !wg_lump_file_read_patch (&file, source, error))
    return NULL;

  g_autoptr (WgSource) map = wg_file_open (map_path, NULL);
  WgBsp *bsp = map != NULL ? load_unchecked (map, NULL, NULL, NULL) : NULL;
  if (bsp != NULL && bsp->family->style != style)
    g_clear_pointer (&bsp, wg_bsp_unref);
  if (bsp == NULL)
    bsp = make_up_map (source, style);

  WgLump *own = &bsp->lumps[file.index];
  while (own->n_copies > 0)
    wg_source_unref (own->copies[--own->n_copies].source);
  own->copies[own->n_copies++] = file.data;
  wg_source_ref (source);
  if (is_patch)
    own->version = file.version;
  g_clear_error (&own->error);
  wg_bsp_fit_mark_contradictions (bsp);
  *lump = own;
  return bsp;
}

WgBsp *
wg_bsp_ref (WgBsp *bsp)
{
  g_return_val_if_fail (bsp != NULL, NULL);

  return g_atomic_rc_box_acquire (bsp);
}

static void
bsp_clear (gpointer data)
{
  WgBsp *bsp = data;

  for (WgLump *lump = bsp->lumps; lump < bsp->lumps + bsp->n_lumps; lump++)
    {
      for (int i = 0; i < lump->n_copies; i++)
        wg_source_unref (lump->copies[i].source);
      g_clear_error (&lump->error);
      g_free (lump->contradiction);
      g_free (lump->name);
    }
  wg_source_unref (bsp->source);
}

void
wg_bsp_unref (WgBsp *bsp)
{
  g_return_if_fail (bsp != NULL);

  g_atomic_rc_box_release_full (bsp, bsp_clear);
}
