#include "unreal/package/wg-ue-object.h"

#include "base/wg-job.h"

#define PICTURES_TRIED 3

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
read_texture (WgReader *reader, WgUeObject *object)
{
  object->texture = g_new0 (WgUeTexture, 1);
  wg_ue_read_texture (reader, object->package, object->entry, object->properties, object->texture);
}

static void
read_class_data (WgReader *reader, WgUeObject *object)
{
  const WgUePackage *package = object->package;
  const WgUeEntry *entry = object->entry;

  if (wg_ue_entry_is_a (entry, "Palette"))
    wg_ue_read_palette (reader, object->palette = g_new0 (WgUePalette, 1));
  else if (wg_ue_entry_is_texture (entry))
    read_texture (reader, object);
  else if (wg_ue_entry_holds_model (entry))
    object->model = wg_ue_read_model (reader, package, entry);
  else if (wg_ue_entry_is_a (entry, "Level"))
    object->level = wg_ue_read_level (reader, package);
  else if (wg_ue_entry_is_a (entry, "Polys"))
    object->polys = wg_ue_read_polys (reader, package);
  else if (wg_ue_entry_get_script_kind (package, entry) != WG_UE_SCRIPT_NONE)
    object->script = wg_ue_read_script (reader, package, entry, object->properties);
  else if (wg_ue_entry_is_native (package, entry, "TextBuffer"))
    wg_ue_read_text_buffer (reader, package, object->text = g_new0 (WgUeTextBuffer, 1));
  else if (wg_ue_entry_is_mesh (package, entry))
    object->mesh = wg_ue_read_mesh (reader, package, entry);
  else if (wg_ue_entry_is_native (package, entry, "Animation"))
    object->animation = wg_ue_read_animation (reader, package);
  else if (wg_ue_entry_is_sound (package, entry))
    wg_ue_read_sound (reader, package, object->sound = g_new0 (WgUeSound, 1));
  else if (wg_ue_entry_is_native (package, entry, "Font"))
    {
      if (package->version < WG_UE_FIRST_PAGED_FONT)
        read_texture (reader, object);
      object->font = wg_ue_read_font (reader, package, object->reference);
    }
}

/* A file that has changed or cannot be opened says nothing of a layout. */
static gboolean
is_misread (const WgUeObject *object)
{
  return object->entry->error == NULL && object->error != NULL && object->error->domain == WG_ERROR;
}

static WgUeObject *
read_object (WgUePackage *package, int reference, WgField *sink)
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
      if (entry->flags & WG_UE_FLAG_HAS_STATE_FRAME)
        read_state_frame (&reader, package);
      wg_ue_read_properties (&reader, package, object->properties);
    }
  if (entry->data.size > 0 && wg_reader_ok (&reader))
    read_class_data (&reader, object);
  wg_reader_finish (&reader, &object->error);
  wg_field_fill_gaps (sink, &entry->data);
  return object;
}

WgUeObject *
wg_ue_object_read (WgUePackage *package, int reference, WgField *sink)
{
  g_return_val_if_fail (reference > 0 && reference <= (int) package->exports->len, NULL);

  WgUeObject *object = read_object (package, reference, sink);

  if (is_misread (object))
    wg_ue_package_name_licensee (package, object->error);
  return object;
}

/* `counts` is keyed by a class's name, which the package holds once. Returns the new count. */
static guint
count_one (GHashTable *counts, const WgUeEntry *entry)
{
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, entry->class_name)) + 1;

  g_hash_table_insert (counts, (gpointer) entry->class_name, GUINT_TO_POINTER (count));
  return count;
}

static gboolean
has_other_layout (const WgUePackage *package, GHashTable *failures, GHashTable *totals)
{
  GHashTableIter iter;
  gpointer class_name, n_failed;
  guint sum = 0;

  g_hash_table_iter_init (&iter, failures);
  while (g_hash_table_iter_next (&iter, &class_name, &n_failed))
    {
      sum += GPOINTER_TO_UINT (n_failed);
      if (wg_ue_package_is_other_layout (
              package, GPOINTER_TO_UINT (n_failed),
              GPOINTER_TO_UINT (g_hash_table_lookup (totals, class_name))))
        return TRUE;
    }
  return wg_ue_package_is_other_layout (package, sum, package->exports->len);
}

static WgUeSurvey *
make_survey (WgUePackage *package)
{
  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  int count = package->exports->len, n_affected = 0;
  WgUeSurvey *survey = g_malloc0 (sizeof *survey + count + 1);
  g_autoptr (GHashTable) totals = g_hash_table_new (NULL, NULL),
                         failures = g_hash_table_new (NULL, NULL);
  g_autoptr (WgUeObject) first = NULL;
  g_autofree int *palettes = g_new0 (int, count + 1);

  for (int i = 1; i <= count; i++)
    {
      g_autoptr (WgUeObject) object = read_object (package, i, NULL);

      count_one (totals, object->entry);
      if (object->texture != NULL)
        palettes[i] = wg_ue_properties_get_reference (object->properties, "Palette");
      if (!is_misread (object))
        continue;
      count_one (failures, object->entry);
      survey->affected[i] = TRUE;
      if (first == NULL)
        first = g_steal_pointer (&object);
    }
  if (first == NULL || !has_other_layout (package, failures, totals))
    return survey;

  /* A texture is lost with its palette. */
  for (int i = 1; i <= count; i++)
    {
      survey->affected[i] |= palettes[i] > 0 && survey->affected[palettes[i]];
      n_affected += survey->affected[i];
    }

  g_autofree char *example = g_strdup_printf ("%s (%s): %s", first->entry->path,
                                              first->entry->class_name, first->error->message);
  wg_ue_package_fail_layout (package, WG_UE_MISREAD_OBJECTS, n_affected,
                             wg_error_get_offset (first->error), example, &survey->error);
  return survey;
}

const GError *
wg_ue_object_blame_layout (WgUePackage *package, int reference)
{
  g_return_val_if_fail (reference > 0 && reference <= (int) package->exports->len, NULL);

  if (g_once_init_enter (&package->survey))
    g_once_init_leave (&package->survey, make_survey (package));
  return package->survey->affected[reference] ? package->survey->error : NULL;
}

gboolean
wg_ue_package_try_pictures (WgUePackage *package)
{
  g_autoptr (GHashTable) tried = g_hash_table_new (NULL, NULL);

  for (int i = 1; i <= (int) package->exports->len; i++)
    {
      const WgUeEntry *entry = wg_ue_package_get_entry (package, i);

      if (count_one (tried, entry) > PICTURES_TRIED ||
          !(wg_ue_entry_is_texture (entry) || wg_ue_entry_is_a (entry, "Palette")))
        continue;

      g_autoptr (WgUeObject) object = read_object (package, i, NULL);
      if (is_misread (object))
        return FALSE;
    }
  return TRUE;
}

void
wg_ue_object_free (WgUeObject *object)
{
  g_return_if_fail (object != NULL);

  g_clear_error (&object->error);
  g_free (object->texture);
  g_free (object->palette);
  g_clear_pointer (&object->model, wg_ue_model_free);
  g_free (object->text);
  g_free (object->sound);
  g_clear_pointer (&object->polys, wg_ue_polys_free);
  g_clear_pointer (&object->script, wg_ue_script_free);
  g_clear_pointer (&object->mesh, wg_ue_mesh_free);
  g_clear_pointer (&object->animation, wg_ue_animation_free);
  g_clear_pointer (&object->font, wg_ue_font_free);
  g_clear_pointer (&object->level, wg_ue_level_free);
  g_array_unref (object->properties);
  wg_ue_package_unref (object->package);
  g_free (object);
}
