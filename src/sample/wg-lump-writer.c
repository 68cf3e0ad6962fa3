#include "sample/wg-lump-writer.h"

#include "sample/wg-bytes.h"

WgLumpWriter
wg_lump_writer_start (WgBspPlan *plan)
{
  g_return_val_if_fail (plan != NULL, (WgLumpWriter){ NULL });

  char magic[5] = { 0 };

  g_strlcpy (magic, plan->magic, sizeof magic);
  return (WgLumpWriter){ plan, wg_bsp_family_find ((const guint8 *) magic, plan->version),
                         g_hash_table_new (g_str_hash, g_str_equal) };
}

void
wg_lump_writer_finish (WgLumpWriter *writer)
{
  g_return_if_fail (writer != NULL);

  g_hash_table_unref (writer->indices);
  for (int i = 0; i < WG_BSP_MAX_LUMPS; i++)
    if (writer->lumps[i] != NULL)
      {
        g_clear_pointer (&writer->plan->lumps[i], g_bytes_unref);
        g_clear_pointer (&writer->layouts[i], wg_record_layout_unref);
        writer->plan->lumps[i] = g_byte_array_free_to_bytes (g_steal_pointer (&writer->lumps[i]));
      }
}

static const WgLumpType *
get_type (const WgLumpWriter *writer, int index)
{
  return wg_bsp_family_find_lump (writer->family, writer->plan->version, index);
}

int
wg_lump_writer_find (const WgLumpWriter *writer, const char *name)
{
  g_return_val_if_fail (writer != NULL && name != NULL, WG_NO_LUMP);

  int index = GPOINTER_TO_INT (g_hash_table_lookup (writer->indices, name)) - 1;

  for (int i = 0; index == WG_NO_LUMP && i < writer->family->n_lumps; i++)
    if (get_type (writer, i) != NULL && g_str_equal (get_type (writer, i)->name, name))
      {
        index = i;
        g_hash_table_insert (writer->indices, (gpointer) get_type (writer, i)->name,
                             GINT_TO_POINTER (i + 1));
      }
  return index;
}

/* The lump gets the first version that has a layout. */
static int
open_lump (WgLumpWriter *writer, const char *name)
{
  int index = wg_lump_writer_find (writer, name);

  g_assert (index != WG_NO_LUMP);
  if (writer->lumps[index] != NULL)
    return index;
  writer->lumps[index] = g_byte_array_new ();
  for (guint version = 0; version < 2 && writer->layouts[index] == NULL; version++)
    {
      g_autofree char *text =
          wg_bsp_family_dup_layout (writer->family, get_type (writer, index), version);

      if (text == NULL)
        continue;
      writer->layouts[index] = wg_record_layout_parse (text, writer->family->big_endian, NULL);
      writer->plan->lump_versions[index] = version;
    }
  return index;
}

GByteArray *
wg_lump_writer_get_bytes (WgLumpWriter *writer, const char *name)
{
  return writer->lumps[open_lump (writer, name)];
}

guint
wg_lump_writer_count (WgLumpWriter *writer, const char *name)
{
  int index = open_lump (writer, name);

  return writer->lumps[index]->len / writer->layouts[index]->stride;
}

guint
wg_lump_writer_add (WgLumpWriter *writer, const char *name)
{
  int index = open_lump (writer, name);

  wg_bytes_put_zeros (writer->lumps[index], writer->layouts[index]->stride);
  return writer->lumps[index]->len / writer->layouts[index]->stride - 1;
}

/* A vector's name stands for its first column. `record` becomes the last one's bytes. */
static const WgColumn *
find_column (WgLumpWriter *writer, const char *name, const char *wanted, guint8 **record)
{
  int index = open_lump (writer, name);
  const WgRecordLayout *layout = writer->layouts[index];

  *record = writer->lumps[index]->data + writer->lumps[index]->len - layout->stride;
  for (guint i = 0; i < layout->columns->len; i++)
    {
      const WgColumn *column = &g_array_index (layout->columns, WgColumn, i);

      if (g_str_has_prefix (column->name, wanted) &&
          strchr (".[", column->name[strlen (wanted)]) != NULL)
        return column;
    }
  return NULL;
}

void
wg_lump_writer_set_numbers (
    WgLumpWriter *writer, const char *name, const char *column, const double *numbers, guint count)
{
  guint8 *record;
  const WgColumn *at = find_column (writer, name, column, &record);

  for (guint i = 0; at != NULL && i < count; i++)
    {
      float single = (float) numbers[i];
      guint32 bits;

      memcpy (&bits, &single, sizeof bits);
      if (at[i].code != 'f')
        bits = (guint32) (gint64) numbers[i];
      for (guint byte = 0; byte < at[i].size; byte++)
        record[at[i].offset + (writer->family->big_endian ? at[i].size - 1 - byte : byte)] =
            bits >> 8 * byte;
    }
}

void
wg_lump_writer_set_text (WgLumpWriter *writer,
                         const char *name,
                         const char *column,
                         const char *text)
{
  guint8 *record;
  const WgColumn *at = find_column (writer, name, column, &record);

  if (at != NULL)
    g_strlcpy ((char *) record + at->offset, text, at->size);
}
