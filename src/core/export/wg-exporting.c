#include "core/export/wg-exporting.h"

#include "base/output/wg-output-format.h"
#include "base/output/wg-output.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "core/wg-registry.h"

#include <glib/gi18n.h>

#define DEFAULT_FORMAT "png"

GPtrArray *
wg_exporting_list (const WgRequest *request)
{
  g_return_val_if_fail (request != NULL, NULL);

  GPtrArray *list = g_ptr_array_new ();
  for (const WgExporter *const *exporter = wg_registry_get_exporters (); *exporter != NULL;
       exporter++)
    if ((*exporter)->accepts (request, NULL))
      g_ptr_array_add (list, (gpointer) *exporter);
  return list;
}

static gboolean
has_name (gconstpointer exporter, gconstpointer name)
{
  return wg_text_case_equal (((const WgExporter *) exporter)->name, name);
}

const char *
wg_exporting_find_format (const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  for (const WgExporter *const *exporter = wg_registry_get_exporters (); *exporter != NULL;
       exporter++)
    if ((*exporter)->output != WG_WRITES_FOLDER &&
        wg_path_has_extension (path, (*exporter)->extensions))
      return (*exporter)->name;
  return NULL;
}

static void
explain_refusal (const WgRequest *request,
                 const char *name,
                 const GPtrArray *possible,
                 GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GError) reason = NULL;

  for (const WgExporter *const *exporter = wg_registry_get_exporters ();
       *exporter != NULL && reason == NULL; exporter++)
    if (has_name (*exporter, name))
      (*exporter)->accepts (request, &reason);
  for (guint i = 0, first; i < possible->len; i++)
    {
      const char *other = ((const WgExporter *) possible->pdata[i])->name;

      if (g_ptr_array_find_with_equal_func ((GPtrArray *) possible, other, has_name, &first) &&
          first == i)
        g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", other);
    }

  if (reason != NULL)
    g_propagate_error (error, g_steal_pointer (&reason));
  else if (names->len == 0)
    wg_fail (error, WG_ERROR_USAGE, _ ("There is nothing here to export."));
  else
    wg_fail (error, WG_ERROR_USAGE, _ ("This cannot be written as %s. It can be written as: %s."),
             name, names->str);
}

static const char *
find_default_format (const WgRequest *request, const GPtrArray *possible)
{
  for (guint i = 0; i < possible->len && !wg_request_has (request, "kinds"); i++)
    if (((const WgExporter *) possible->pdata[i])->is_default)
      return ((const WgExporter *) possible->pdata[i])->name;
  return DEFAULT_FORMAT;
}

const WgExporter *
wg_exporting_choose (const WgRequest *request, const char *name, const char *path, GError **error)
{
  g_return_val_if_fail (request != NULL && path != NULL, NULL);

  g_autoptr (GPtrArray) possible = wg_exporting_list (request);
  guint index;

  name = name ?: wg_exporting_find_format (path) ?: find_default_format (request, possible);
  for (const WgExporter *const *exporter = wg_registry_get_exporters (); *exporter != NULL;
       exporter++)
    if ((*exporter)->stands_in != NULL && (*exporter)->stands_in (request, name, path))
      return *exporter;
  if (g_ptr_array_find_with_equal_func (possible, name, has_name, &index))
    return possible->pdata[index];
  explain_refusal (request, name, possible, error);
  return NULL;
}

static gboolean
check_path (const WgExporter *exporter, const WgExportTarget *target, GError **error)
{
  if (!wg_guard_check (target->guard, target->path, error))
    return FALSE;
  if (exporter->output != WG_WRITES_FOLDER)
    return exporter->takes_any_name ||
           wg_output_format_check (exporter->extensions, target->path, error);
  return !g_str_equal (target->path, "-") ||
         wg_fail (error, WG_ERROR_USAGE,
                  _ ("Many files need a folder. Give -o FOLDER, or name one object."));
}

gboolean
wg_exporting_run (const WgExporter *exporter,
                  const WgRequest *request,
                  const WgOutputPolicy *policy,
                  WgExportTarget *target,
                  GError **error)
{
  g_return_val_if_fail (exporter != NULL && request != NULL && policy != NULL && target != NULL,
                        FALSE);

  g_autofree char *parent = g_path_get_dirname (target->path);
  WgOutputPolicy guarded = { policy->overwrite, policy->confirmed, wg_guard_check, target->guard };

  wg_guard_add_node (target->guard, request->node);
  if (!check_path (exporter, target, error))
    return FALSE;
  if (exporter->output == WG_WRITES_FOLDER)
    target->folder = wg_output_folder_new (target->path, &guarded);
  else if (exporter->output == WG_WRITES_FILE_AND_OTHERS && !wg_output_is_stream (target->path))
    target->folder = wg_output_folder_new (parent, &guarded);
  return exporter->write (request, target, error);
}
