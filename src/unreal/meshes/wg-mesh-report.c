#include "unreal/meshes/wg-mesh-report.h"

#include "unreal/meshes/wg-pose.h"
#include "unreal/wg-export-address.h"

#include <glib/gi18n.h>

#define SEQUENCES_NAMED 12

const GOptionEntry wg_pose_options[] = { WG_POSE_OPTIONS, { 0 } };

static gboolean
fail_sequence (const WgUnrealMesh *mesh, const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *shown = wg_text_make_visible (name);

  if (mesh->sequences->len == 0)
    return wg_fail (error, WG_ERROR_USAGE, _ ("The mesh has no sequences."));
  for (guint i = 0; i < MIN (mesh->sequences->len, SEQUENCES_NAMED); i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            g_array_index (mesh->sequences, WgUeSequence, i).name);
  if (mesh->sequences->len > SEQUENCES_NAMED)
    g_string_append_printf (names, _ (" and %u more"), mesh->sequences->len - SEQUENCES_NAMED);
  return wg_fail (error, WG_ERROR_USAGE, _ ("The mesh has no sequence called %s. It has %s."),
                  shown, names->str);
}

gboolean
wg_request_get_pose (const WgRequest *request,
                     const WgUnrealMesh *mesh,
                     int *sequence,
                     double *phase,
                     GError **error)
{
  g_return_val_if_fail (request != NULL && mesh != NULL && sequence != NULL && phase != NULL,
                        FALSE);

  const char *name = wg_request_get_text (request, "sequence") ?: "None";

  *sequence = wg_unreal_mesh_find_sequence (mesh, name);
  *phase = wg_request_get_number (request, "phase", 0);
  if (*sequence < 0 && !wg_text_case_equal (name, "None"))
    return fail_sequence (mesh, name, error);
  if (*phase > 0 && !wg_request_has (request, "sequence"))
    return wg_fail (error, WG_ERROR_USAGE, _ ("--phase needs a --sequence."));
  return (*phase >= 0 && *phase <= 1) ||
         wg_fail (error, WG_ERROR_USAGE, _ ("--phase runs from 0 to 1."));
}

static void
report_vector (JsonBuilder *report, const char *name, WgVector vector)
{
  wg_json_begin_array (report, name);
  wg_json_add_real (report, NULL, vector.x);
  wg_json_add_real (report, NULL, vector.y);
  wg_json_add_real (report, NULL, vector.z);
  json_builder_end_array (report);
}

static void
report_lists (JsonBuilder *report, const WgUnrealMesh *mesh)
{
  wg_json_begin_array (report, "textures");
  for (guint i = 0; i < mesh->data->textures->len; i++)
    {
      int reference = g_array_index (mesh->data->textures, WgUeMention, i).reference;
      g_autofree char *path = wg_reference_dup_full_path (mesh->export.package, reference);

      wg_json_add_text (report, NULL, reference != 0 ? path : NULL);
    }
  json_builder_end_array (report);

  wg_json_begin_array (report, "sequences");
  for (guint i = 0; i < mesh->sequences->len; i++)
    {
      const WgUeSequence *sequence = &g_array_index (mesh->sequences, WgUeSequence, i);

      wg_json_begin_object (report, NULL);
      wg_json_add_text (report, "name", sequence->name);
      wg_json_add_int (report, "first", sequence->first_frame);
      wg_json_add_int (report, "frames", sequence->n_frames);
      wg_json_add_real (report, "rate", sequence->rate);
      wg_json_add_text (report, "group", sequence->group);
      json_builder_end_object (report);
    }
  json_builder_end_array (report);
}

gboolean
wg_mesh_report (const WgRequest *request, JsonBuilder *report, gboolean is_json, GError **error)
{
  g_return_val_if_fail (request != NULL && report != NULL, FALSE);

  const WgMeshSource *source = wg_inspection_get_unreal_mesh (request->inspection);
  int sequence;
  double phase;

  if (source == NULL)
    return !(wg_request_has (request, "sequence") || wg_request_has (request, "phase")) ||
           wg_fail (error, WG_ERROR_USAGE, _ ("Only a mesh that can be read can be posed."));

  g_autoptr (WgUnrealMesh) mesh =
      wg_unreal_mesh_load (source->game, &source->export, NULL, request->problems, error);
  if (mesh == NULL || !wg_request_get_pose (request, mesh, &sequence, &phase, error))
    return FALSE;

  g_autoptr (WgPose) pose = wg_pose_new (mesh, sequence, phase);
  if (is_json)
    wg_json_begin_object (report, "mesh");
  wg_json_add_int (report, "frames", mesh->data->n_frames);
  wg_json_add_int (report, "triangles", mesh->data->triangles->len);
  wg_json_add_int (report, "vertices", pose->n_vertices);
  wg_json_add_int (report, "bones", pose->n_bones);
  report_vector (report, "min", pose->min);
  report_vector (report, "max", pose->max);
  report_lists (report, mesh);
  if (is_json)
    json_builder_end_object (report);
  return TRUE;
}
