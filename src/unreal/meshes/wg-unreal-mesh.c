#include "unreal/meshes/wg-unreal-mesh.h"

#include "unreal/wg-export-address.h"

#include <glib/gi18n.h>

#define USUAL_RATE 30
#define MOST_RATE 1e4

static WgUeObject *
read_animation (WgUnrealMesh *mesh, const WgExport *chosen, WgProblems *warnings, GError **error)
{
  WgExport export = chosen != NULL ? *chosen : (WgExport){ NULL };

  if (chosen == NULL &&
      (mesh->data->skeleton->animation == 0 ||
       !wg_game_resolve (mesh->game, mesh->export.package, mesh->data->skeleton->animation, &export,
                         warnings, error)))
    return NULL;

  g_autoptr (WgUeObject) object =
      export.reference > 0 ? wg_ue_object_read (export.package, export.reference, NULL) : NULL;
  g_autofree char *name = wg_export_dup_full_path (&export);
  if (object != NULL && object->error != NULL)
    wg_fail (error, WG_ERROR_DAMAGED, _ ("Its animation, %s, cannot be read: %s"), name,
             object->error->message);
  else if (object == NULL || object->animation == NULL)
    wg_fail (error, WG_ERROR_DAMAGED,
             _ ("Its animation is given as %s, which is not an Animation."), name);
  else
    return g_steal_pointer (&object);
  return NULL;
}

static void
add_animation (WgUnrealMesh *mesh, const WgExport *chosen, WgProblems *warnings)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GHashTable) by_name = g_hash_table_new (wg_text_case_hash, wg_text_case_equal);
  const GArray *bones = mesh->data->skeleton->bones;

  mesh->objects[1] = read_animation (mesh, chosen, warnings, &error);
  if (error != NULL)
    wg_problems_add_error (warnings, wg_source_get_path (mesh->export.package->source),
                           wg_export_get_entry (&mesh->export)->path, error);
  if (mesh->objects[1] == NULL)
    return;

  mesh->animation = mesh->objects[1]->animation;
  mesh->sequences = mesh->animation->sequences;
  mesh->tracks = g_new (int, bones->len);
  for (guint i = mesh->animation->bones->len; i-- > 0;)
    g_hash_table_insert (by_name, mesh->animation->bones->pdata[i], GUINT_TO_POINTER (i + 1));
  for (guint i = 0; i < bones->len; i++)
    mesh->tracks[i] =
        GPOINTER_TO_INT (g_hash_table_lookup (by_name, g_array_index (bones, WgUeBone, i).name)) -
        1;
}

WgUnrealMesh *
wg_unreal_mesh_load (WgGame *game,
                     const WgExport *export,
                     const WgExport *animation,
                     WgProblems *warnings,
                     GError **error)
{
  g_return_val_if_fail (game != NULL && export != NULL && export->reference > 0, NULL);

  g_autoptr (WgUnrealMesh) mesh = g_atomic_rc_box_new0 (WgUnrealMesh);
  WgUeObject *object = mesh->objects[0] =
      wg_ue_object_read (export->package, export->reference, NULL);

  mesh->game = wg_game_ref (game);
  mesh->export = *export;
  mesh->data = object->mesh;
  if (object->error != NULL)
    {
      g_propagate_error (error, g_error_copy (object->error));
      return NULL;
    }
  if (mesh->data == NULL)
    {
      wg_fail (error, WG_ERROR_UNSUPPORTED, _ ("This %s holds no mesh that Waterglass reads."),
               object->entry->class_name);
      return NULL;
    }

  mesh->n_vertices = wg_ue_mesh_count_vertices (mesh->data);
  mesh->sequences = mesh->data->sequences;
  if (mesh->data->skeleton != NULL)
    add_animation (mesh, animation, warnings);
  else if ((mesh->frames = wg_location_read (&mesh->data->vertices, error)) == NULL)
    return NULL;
  return g_steal_pointer (&mesh);
}

WgUnrealMesh *
wg_unreal_mesh_ref (WgUnrealMesh *mesh)
{
  g_return_val_if_fail (mesh != NULL, NULL);

  return g_atomic_rc_box_acquire (mesh);
}

static void
mesh_clear (gpointer data)
{
  WgUnrealMesh *mesh = data;

  g_clear_pointer (&mesh->frames, g_bytes_unref);
  g_clear_pointer (&mesh->objects[1], wg_ue_object_free);
  wg_ue_object_free (mesh->objects[0]);
  wg_game_unref (mesh->game);
  g_free (mesh->tracks);
}

void
wg_unreal_mesh_unref (WgUnrealMesh *mesh)
{
  g_return_if_fail (mesh != NULL);

  g_atomic_rc_box_release_full (mesh, mesh_clear);
}

int
wg_unreal_mesh_find_sequence (const WgUnrealMesh *mesh, const char *name)
{
  g_return_val_if_fail (mesh != NULL && name != NULL, -1);

  for (guint i = 0; i < mesh->sequences->len; i++)
    if (wg_text_case_equal (g_array_index (mesh->sequences, WgUeSequence, i).name, name))
      return i;
  return -1;
}

double
wg_sequence_get_rate (const WgUeSequence *sequence)
{
  g_return_val_if_fail (sequence != NULL, USUAL_RATE);

  return sequence->rate >= 1 / MOST_RATE && sequence->rate <= MOST_RATE ? sequence->rate
                                                                        : USUAL_RATE;
}

static void
warn_of_overrun (const WgUeObject *object, WgProblems *warnings)
{
  const WgUeMesh *mesh = object->mesh;

  for (guint i = 0; mesh->skeleton == NULL && i < mesh->sequences->len; i++)
    {
      const WgUeSequence *sequence = &g_array_index (mesh->sequences, WgUeSequence, i);

      if ((gint64) sequence->first_frame + sequence->n_frames <= mesh->n_frames)
        continue;
      wg_problems_add (
          warnings, WG_SEVERITY_WARNING, wg_source_get_path (object->package->source),
          object->entry->path, sequence->record.offset,
          ngettext (
              "The sequence %s runs past the end of the mesh, which has %d frame. That is no "
              "damage; the last frame stands in for the missing ones.",
              "The sequence %s runs past the end of the mesh, which has %d frames. That is no "
              "damage; the last frame stands in for the missing ones.",
              mesh->n_frames),
          sequence->name, mesh->n_frames);
      return;
    }
}

static void
describe_mesh (const WgUeObject *object, WgInspection *inspection)
{
  const WgUeMesh *mesh = object->mesh;

  wg_inspection_add_fact (inspection, _ ("Triangles"), "%u", mesh->triangles->len);
  wg_inspection_add_fact (inspection, _ ("Vertices"), "%d", wg_ue_mesh_count_vertices (mesh));
  wg_inspection_add_fact (inspection, _ ("Texture slots"), "%u", mesh->textures->len);
  if (mesh->skeleton != NULL)
    {
      g_autofree char *animation =
          wg_reference_dup_full_path (object->package, mesh->skeleton->animation);

      wg_inspection_add_fact (inspection, _ ("Bones"), "%u", mesh->skeleton->bones->len);
      wg_inspection_add_fact (inspection, _ ("Animation"), "%s", animation);
      return;
    }
  wg_inspection_add_fact (inspection, _ ("Frames"), "%d", mesh->n_frames);
  wg_inspection_add_fact (inspection, _ ("Sequences"), "%u", mesh->sequences->len);
}

void
wg_unreal_mesh_inspect (WgGame *game, const WgUeObject *object, WgInspection *inspection)
{
  g_return_if_fail (game != NULL && object != NULL && inspection != NULL);

  if (object->error == NULL && object->animation != NULL)
    {
      wg_inspection_add_fact (inspection, _ ("Bones"), "%u", object->animation->bones->len);
      wg_inspection_add_fact (inspection, _ ("Sequences"), "%u", object->animation->sequences->len);
    }
  if (object->error != NULL || object->mesh == NULL)
    return;

  describe_mesh (object, inspection);
  warn_of_overrun (object, inspection->problems);
  if (object->mesh->face_error != NULL)
    wg_problems_add_error (inspection->problems, wg_source_get_path (object->package->source),
                           object->entry->path, object->mesh->face_error);
  wg_inspection_set_unreal_mesh (
      inspection, g_memdup2 (&(WgMeshSource){ game, { object->package, object->reference } },
                             sizeof (WgMeshSource)));
}
