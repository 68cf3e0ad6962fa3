#include "bsp/format/wg-static-props.h"

#include "base/wg-limits.h"
#include "base/wg-reader.h"

#include <glib/gi18n.h>

#define NAME_BYTES 128
#define RESPAWN_PROP_BYTES 64

#define PLACE "3f:origin 3f:pitch,yaw,roll"
#define START PLACE " H:model"
#define START_BYTES 26
#define V4                                                                                         \
  START " H:first_leaf H:num_leaves B:solid B:flags i:skin 2f:fade_min,fade_max "                  \
        "3f:lighting_origin"
#define V5 V4 " f:fade_scale"
#define V6 V5 " 2H:min_dx_level,max_dx_level"
#define COLOUR " 4B:red,green,blue,alpha"
#define V7_2013 V6 " I:more_flags 2H:lightmap_width,lightmap_height"
#define V8 V5 " 4B:min_cpu,max_cpu,min_gpu,max_gpu" COLOUR
#define V9 V8 " I:not_on_xbox"
#define V10 V9 " I:more_flags"
#define RESPAWN                                                                                    \
  PLACE " f:scale H:model B:solid B:flags H:skin H:cubemap f:fade_scale 3f:lighting_origin "       \
        "12r:unknown"

/* Games give one version number to different records, so the size has to agree too. */
static const struct
{
  guint version;
  guint size;
  const char *layout;
  gboolean is_checked; /* against a real map */
} source_layouts[] = {
  { 4, 56, V4 },
  { 5, 60, V5 },
  { 6, 64, V6, TRUE },
  { 7, 68, V6 COLOUR },
  { 7, 72, V7_2013 },
  { 8, 68, V8 },
  { 9, 72, V9 },
  { 10, 72, V7_2013, TRUE },
  { 10, 76, V10 },
  { 11, 80, V10 " f:scale" },
  { 12, 80, V10 " f:scale" },
  { 13, 88, V10 " 3f:scale" },
};

static gboolean
has_respawn_records (const WgBsp *bsp, const WgGameChild *child)
{
  return bsp->family->style == WG_BSP_STYLE_RESPAWN && child->version >= 13;
}

static char *
choose_layout (WgStaticProps *props, const WgBsp *bsp, const WgGameChild *child, guint size)
{
  const char *unchecked = _ ("The fields of this version of the props follow published structures, "
                             "and have not been checked on a real map.");

  if (has_respawn_records (bsp, child))
    {
      props->caveat = child->version == 13 && size > 0 ? unchecked : NULL;
      return g_strdup (RESPAWN);
    }
  for (gsize i = 0; bsp->family->style == WG_BSP_STYLE_SOURCE && i < G_N_ELEMENTS (source_layouts);
       i++)
    if (source_layouts[i].version == child->version &&
        (source_layouts[i].size == size || size == 0))
      {
        props->caveat = source_layouts[i].is_checked || size == 0 ? NULL : unchecked;
        return g_strdup (source_layouts[i].layout);
      }
  if (size <= START_BYTES)
    return g_strdup (START);
  props->caveat = _ ("These props are of an unknown version or size. Their first fields are "
                     "assumed to be the usual ones.");
  return g_strdup_printf (START " %ur:unknown", size - START_BYTES);
}

static WgTable *
tabulate (const WgLocation *data, const char *text, gboolean big_endian)
{
  g_autoptr (WgRecordLayout) layout = wg_record_layout_parse (text, big_endian, NULL);

  return wg_table_new_records (data, layout, 0);
}

static WgLocation
read_list (WgReader *reader, const char *count_name, const char *name, guint size, gint64 limit)
{
  guint32 count = wg_read_u32 (reader, count_name);

  wg_reader_check_count (reader, name, count, size, limit);
  return wg_read_span (reader, name, (guint64) count * size);
}

static gboolean
read_names (WgStaticProps *props, GError **error)
{
  g_auto (WgCursor) cursor = { props->models };

  props->names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  for (int row = 0; row < props->models->n_rows; row++)
    {
      if (!wg_cursor_seek (&cursor, row, error))
        return FALSE;
      g_hash_table_insert (props->names, GINT_TO_POINTER (row),
                           g_strdup (wg_cursor_get (&cursor, 0).text));
    }
  wg_table_set_names (props->props, wg_table_find_column (props->props, "model"), props->names);
  return TRUE;
}

WgStaticProps *
wg_static_props_read (const WgBsp *bsp, const WgGameChild *child, WgField *sink, GError **error)
{
  g_return_val_if_fail (bsp != NULL && child != NULL, NULL);

  g_autoptr (WgStaticProps) props = g_new0 (WgStaticProps, 1);
  g_autoptr (WgSource) source = wg_game_child_open (child, &props->bytes, error);
  if (source == NULL)
    return NULL;

  gboolean is_source = bsp->family->style == WG_BSP_STYLE_SOURCE;
  g_auto (WgReader) reader;
  wg_reader_init (&reader, &props->bytes, sink);
  reader.big_endian = bsp->family->big_endian;
  WgLocation names = read_list (&reader, "ModelCount", "Models", NAME_BYTES, G_MAXUINT16 + 1);
  if (!has_respawn_records (bsp, child))
    read_list (&reader, "LeafCount", "Leaves", is_source && child->version >= 12 ? 4 : 2, G_MAXINT);
  guint32 count = wg_read_u32 (&reader, "PropCount");
  if (!is_source)
    wg_read_span (&reader, "Unknown", 2 * sizeof (guint32));

  /* The records of most versions fill the rest, which is the only thing that gives their size. */
  gboolean is_fixed = has_respawn_records (bsp, child);
  guint64 rest = wg_reader_get_remaining (&reader), size = count == 0 ? 0
                                                           : is_fixed ? RESPAWN_PROP_BYTES
                                                                      : rest / count;
  wg_reader_check_count (&reader, "PropCount", count, is_fixed ? size : START_BYTES, G_MAXINT);
  if (count > 0 && !is_fixed && (rest % count != 0 || size > WG_MAX_RECORD_BYTES))
    wg_reader_fail_at (&reader, WG_ERROR_UNSUPPORTED, reader.offset,
                       _ ("The last %u bytes do not divide among %u static props, so their records "
                          "are unknown in this game. Give a layout to read them."),
                       (guint) rest, count);
  WgLocation records = wg_read_span (&reader, NULL, count * size);
  if (!wg_reader_finish (&reader, error))
    return NULL;

  g_autofree char *layout = choose_layout (props, bsp, child, size);
  props->models = tabulate (&names, G_STRINGIFY (NAME_BYTES) "s:name", FALSE);
  props->props = tabulate (&records, layout, bsp->family->big_endian);
  return read_names (props, error) ? g_steal_pointer (&props) : NULL;
}

WgStaticProps *
wg_static_props_load (const WgBsp *bsp, GError **error)
{
  g_autoptr (WgGameLump) game = wg_game_lump_load (bsp, error);
  const WgGameChild *child = game != NULL ? wg_game_lump_find (game, WG_STATIC_PROPS_ID) : NULL;

  return child != NULL && child->length > 0 ? wg_static_props_read (bsp, child, NULL, error) : NULL;
}

void
wg_static_props_free (WgStaticProps *props)
{
  g_return_if_fail (props != NULL);

  g_clear_pointer (&props->models, wg_table_unref);
  g_clear_pointer (&props->props, wg_table_unref);
  g_clear_pointer (&props->names, g_hash_table_unref);
  g_free (props);
}

WgStaticProp
wg_static_prop_get (WgCursor *cursor)
{
  int model = wg_table_find_column (cursor->table, "model"),
      scale = wg_table_find_column (cursor->table, "scale");
  WgDatum index = wg_cursor_get (cursor, model);
  WgStaticProp prop = { .scale = scale >= 0 ? wg_cursor_get (cursor, scale).real : 1,
                        .model = wg_table_get_name (cursor->table, model, &index) };

  for (int i = 0; i < 3; i++)
    {
      prop.origin[i] = wg_cursor_get (cursor, i).real;
      prop.angles[i] = wg_cursor_get (cursor, 3 + i).real;
    }
  return prop;
}
