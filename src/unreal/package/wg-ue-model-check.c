#include "base/wg-limits.h"
#include "unreal/package/wg-ue-layout.h"
#include "unreal/package/wg-ue-model.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct
{
  WgUeModel *model;
  const WgUePackage *package;
  const char *node;
  WgProblems *problems;
  /* The record at hand: */
  const char *kind;
  guint index;
  const WgLocation *record;
} Checker;

G_GNUC_PRINTF (2, 3) static gboolean fault (const Checker *checker, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  wg_problems_add (checker->problems, WG_SEVERITY_PROBLEM,
                   wg_source_get_path (checker->package->source), checker->node,
                   checker->record->offset, "%s %u: %s", checker->kind, checker->index, text);
  return FALSE;
}

static gboolean
check_index (const Checker *checker, const char *field, gint64 index, const GArray *array)
{
  return (index >= 0 && index < array->len) ||
         fault (checker, _ ("%s is %d, and there are only %u. It is left out."), field, (int) index,
                array->len);
}

static gboolean
check_vector (const Checker *checker, const char *field, int index, const GArray *array)
{
  if (!check_index (checker, field, index, array))
    return FALSE;

  const float *at = g_array_index (array, WgUeVector, index).at;
  return fabsf (at[0]) + fabsf (at[1]) + fabsf (at[2]) < WG_MAX_COORDINATE ||
         fault (checker, _ ("%s %d is not a number within the limit of %.0f. It is left out."),
                field, index, WG_MAX_COORDINATE);
}

static gboolean
check_lightmap (const Checker *checker, WgUeLightmap *lightmap)
{
  const GArray *lights = checker->model->lights;

  for (int i = 0; i < 2; i++)
    if (lightmap->size[i] < 1 || lightmap->size[i] > WG_MAX_LIGHTMAP_SIDE)
      return fault (checker,
                    _ ("A side of %d texels is not from 1 to %d. Its surface is drawn unlit."),
                    lightmap->size[i], WG_MAX_LIGHTMAP_SIDE);
  if (lightmap->first_light == -1)
    return TRUE;
  if (!check_index (checker, "FirstLight", lightmap->first_light, lights))
    return FALSE;
  for (guint i = lightmap->first_light; i < lights->len && g_array_index (lights, int, i) != 0; i++)
    if (++lightmap->n_lights > WG_MAX_LIGHTMAP_LIGHTS)
      return fault (checker, _ ("It has more than %d lights. Its surface is drawn unlit."),
                    WG_MAX_LIGHTMAP_LIGHTS);

  guint64 size = (guint64) lightmap->n_lights * ((lightmap->size[0] + 7) / 8) * lightmap->size[1];
  return size == 0 ||
         (lightmap->bits >= 0 && lightmap->bits + size <= checker->model->shadow_bits.size) ||
         fault (checker,
                _ ("Its shadows lie outside the shadow bits. Its surface is drawn unlit."));
}

static gboolean
check_surface (const Checker *checker, WgUeSurface *surface)
{
  const WgUeModel *model = checker->model;

  if (surface->lightmap < -1 || surface->lightmap >= (int) model->lightmaps->len)
    {
      fault (checker, _ ("Lightmap is %d, and there are only %u. It is drawn unlit."),
             surface->lightmap, model->lightmaps->len);
      surface->lightmap = -1;
    }
  if (surface->texture != 0 && wg_ue_package_get_entry (checker->package, surface->texture) == NULL)
    return fault (checker,
                  _ ("Texture is %d, which is not in the package’s tables. It is left out."),
                  surface->texture);
  return check_vector (checker, "Base", surface->base, model->points) &&
         check_vector (checker, "Normal", surface->normal, model->vectors) &&
         check_vector (checker, "UAxis", surface->axes[0], model->vectors) &&
         check_vector (checker, "VAxis", surface->axes[1], model->vectors);
}

static gboolean
check_node (const Checker *checker, const WgUeNode *node)
{
  const WgUeModel *model = checker->model;

  if (!check_index (checker, "Surface", node->surface, model->surfaces) ||
      !check_index (checker, "FirstVertex", node->first_vertex, model->pool) ||
      !check_index (checker, _ ("Its last vertex"),
                    (gint64) node->first_vertex + node->n_vertices - 1, model->pool))
    return FALSE;
  for (int i = 0; i < node->n_vertices; i++)
    if (!check_vector (checker, "Point", g_array_index (model->pool, int, node->first_vertex + i),
                       model->points))
      return FALSE;
  return !g_array_index (model->surfaces, WgUeSurface, node->surface).broken;
}

static void
check_records (WgUeModel *model, const WgUePackage *package, const char *node, WgProblems *problems)
{
  for (guint i = 0; i < model->lightmaps->len; i++)
    {
      WgUeLightmap *lightmap = &g_array_index (model->lightmaps, WgUeLightmap, i);

      lightmap->broken = !check_lightmap (
          &(Checker){ model, package, node, problems, _ ("Lightmap"), i, &lightmap->record },
          lightmap);
    }
  for (guint i = 0; i < model->surfaces->len; i++)
    {
      WgUeSurface *surface = &g_array_index (model->surfaces, WgUeSurface, i);

      surface->broken = !check_surface (
          &(Checker){ model, package, node, problems, _ ("Surface"), i, &surface->record },
          surface);
    }
  for (guint i = 0; i < model->nodes->len; i++)
    {
      WgUeNode *polygon = &g_array_index (model->nodes, WgUeNode, i);

      polygon->broken =
          polygon->n_vertices < 3 || !check_node (&(Checker){ model, package, node, problems,
                                                              _ ("Node"), i, &polygon->record },
                                                  polygon);
    }
}

void
wg_ue_model_check (WgUeModel *model,
                   const WgUePackage *package,
                   const char *node,
                   WgProblems *problems)
{
  g_autoptr (WgProblems) faults = wg_problems_new ();

  check_records (model, package, node, faults);

  g_autoptr (GPtrArray) list = wg_problems_list (faults);
  if (!wg_ue_package_is_other_layout (package, list->len, model->surfaces->len))
    {
      if (problems != NULL)
        wg_problems_add_all (problems, faults);
      return;
    }

  const WgProblem *first = list->pdata[0];
  g_autoptr (GError) error = NULL;
  wg_ue_package_fail_layout (package, WG_UE_MISREAD_RECORDS, list->len, first->offset,
                             first->message, &error);
  wg_problems_add_error (problems, first->file, node, error);
}
