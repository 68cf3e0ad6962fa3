#include "formats/unreal/wg-ue-object.h"

#define FLAG_HAS_STATE_FRAME 0x02000000

static void
read_state_frame (WgReader *reader, const WgUePackage *package)
{
  wg_reader_begin (reader, "StateFrame", "struct");
  int node = wg_ue_read_reference (reader, package, "Node");
  wg_ue_read_reference (reader, package, "StateNode");
  wg_read_u64 (reader, "ProbeMask");
  wg_read_i32 (reader, "LatentAction");
  if (node != 0)
    wg_ue_read_index (reader, "CodeOffset");
  wg_reader_end (reader);
}

static void
read_class_data (WgReader *reader, WgUeObject *object)
{
  if (wg_ue_entry_is_a (object->entry, "Palette"))
    {
      object->palette = g_new0 (WgUePalette, 1);
      wg_ue_read_palette (reader, object->palette);
    }
  else if (wg_ue_entry_is_texture (object->entry))
    {
      object->texture = g_new0 (WgUeTexture, 1);
      wg_ue_read_texture (reader, object->package, object->entry, object->properties,
                          object->texture);
    }
  else if (wg_ue_entry_holds_model (object->entry))
    object->model = wg_ue_read_model (reader, object->package, object->entry);
  else if (wg_ue_entry_is_a (object->entry, "Level"))
    object->level = wg_ue_read_level (reader, object->package);
  else if (wg_ue_entry_is_a (object->entry, "Polys"))
    wg_ue_read_polys (reader, object->package);
}

WgUeObject *
wg_ue_object_read (WgUePackage *package, int reference, WgField *sink)
{
  WgUeObject *object = g_new0 (WgUeObject, 1);
  const WgUeEntry *entry = wg_ue_package_get_entry (package, reference);

  object->package = wg_ue_package_ref (package);
  object->reference = reference;
  object->entry = entry;
  object->properties = g_array_new (FALSE, FALSE, sizeof (WgUeProperty));
  if (entry->error != NULL)
    {
      wg_ue_package_read_export_entry (package, reference, sink);
      wg_field_fill_gaps (sink, &entry->data);
      object->error = g_error_copy (entry->error);
      return object;
    }

  g_auto (WgReader) reader;
  wg_reader_init (&reader, &entry->data, sink);
  /* A class has no leading properties: its defaults lie behind its bytecode. */
  if (entry->class_reference != 0 && entry->data.size > 0)
    {
      if (entry->flags & FLAG_HAS_STATE_FRAME)
        read_state_frame (&reader, package);
      wg_ue_read_properties (&reader, package, object->properties);
      if (wg_reader_ok (&reader))
        read_class_data (&reader, object);
    }
  wg_reader_finish (&reader, &object->error);
  wg_field_fill_gaps (sink, &entry->data);
  if (object->texture != NULL)
    wg_ue_show_texture_defaults (sink, entry, object->properties);
  return object;
}

void
wg_ue_object_free (WgUeObject *object)
{
  g_clear_error (&object->error);
  g_free (object->texture);
  g_free (object->palette);
  g_clear_pointer (&object->model, wg_ue_model_free);
  g_clear_pointer (&object->level, wg_ue_level_free);
  g_array_unref (object->properties);
  wg_ue_package_unref (object->package);
  g_free (object);
}
