#include "packs/wg-audit-report.h"

#include "base/output/wg-output.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "image/png/wg-png.h"

#include <glib/gi18n.h>
#define ROWS_AT_ONCE 64
/* A pack has thousands of files, so only those with faults get the larger pictures. */
#define SMALL_SIDE 64
#define LARGE_SIDE 128

static const char style[] =
    ":root { color-scheme: light dark; --fault: #c01c28 }\n"
    "@media (prefers-color-scheme: dark) { :root { --fault: #ff938c } }\n"
    "body { font: 15px/1.35 system-ui, sans-serif; margin: 2em auto; max-width: 70em; padding: 0 "
    "1em }\n"
    "h1, h2 { margin: 1.2em 0 .4em }\n"
    "p { margin: 0 0 .35em }\n"
    "nav a { margin-right: 1.5em }\n"
    "small { opacity: .75 }\n"
    "table { border-collapse: collapse }\n"
    "td, th { border-bottom: 1px solid #8884; padding: .5em .9em .5em 0; text-align: left; "
    "vertical-align: top }\n"
    "th { position: sticky; top: 0; z-index: 1; background: Canvas }\n"
    "td.text { width: 100%; overflow-wrap: anywhere }\n"
    "td.short { white-space: nowrap }\n"
    "img { display: block; background: repeating-conic-gradient(#8883 0 25%, #8886 0 50%) 0 0/16px "
    "16px }\n"
    "ul { columns: 22em; overflow-wrap: anywhere }\n"
    ".fault, .kind { color: var(--fault); font-weight: bold }\n"
    ".kind { border: 1px solid; border-radius: 1em; padding: 0 .5em; font-size: 85% }\n";

/* Every string argument is escaped. */
G_GNUC_PRINTF (2, 3)
static void
append_html (GString *html, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *text = g_markup_vprintf_escaped (format, args);
  va_end (args);
  g_string_append (html, text);
}

typedef struct
{
  const WgAudit *audit;
  WgReviews *reviews;
  gpointer *files;
  GString *rows[ROWS_AT_ONCE];
} Batch;

static void
append_thumbnail (GString *html, const WgAudit *audit, const WgAuditFile *file, gboolean original)
{
  int side = wg_audit_file_has_fault (file) ? LARGE_SIDE : SMALL_SIDE;
  g_autoptr (WgImage) image = wg_audit_file_load_thumbnail (file, audit->game, original, side);
  g_autoptr (GBytes) png = image != NULL ? wg_png_encode (image) : NULL;
  g_autofree char *base64 =
      png != NULL ? g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png)) : NULL;

  g_string_append (html, "<td>");
  if (base64 != NULL)
    append_html (html, "<img alt=\"%s\" %s=\"%d\" src=\"data:image/png;base64,%s\">",
                 original ? _ ("Original") : _ ("Replacement"),
                 image->width >= image->height ? "width" : "height", side, base64);
  g_string_append (html, "</td>");
}

static void
append_figures (GString *html, const WgAuditFile *file)
{
  g_autofree char *psnr = wg_metrics_format_psnr (&file->metrics);

  append_html (html, "<p><small>%s, %d × %d", file->format, file->width, file->height);
  if (file->compared)
    append_html (html, " · %s · SSIM %.3f", psnr, file->metrics.ssim);
  g_string_append (html, "</small></p>");
}

static void
make_row (guint index, gpointer data)
{
  Batch *batch = data;
  const WgAuditFile *file = batch->files[index];
  GString *html = batch->rows[index] = g_string_new ("<tr>");
  g_autofree char *name = wg_audit_file_dup_name (file),
                  *message = wg_text_make_visible (file->message), *note = NULL;
  WgVerdict verdict = wg_audit_file_get_verdict (file, batch->reviews, &note);

  append_thumbnail (html, batch->audit, file, TRUE);
  append_thumbnail (html, batch->audit, file, FALSE);
  append_html (html, "<td class=\"short%s\">%s</td><td class=\"text\"><p><b>%s</b></p><p>%s</p>",
               wg_status_is_fault (file->status) ? " fault" : "",
               wg_status_get_label (file->status), name, message);
  for (guint i = 0; i < file->findings->len; i++)
    {
      const WgFinding *finding = file->findings->pdata[i];

      append_html (html, "<p><span class=\"kind\">%s</span> %s %s</p>",
                   wg_finding_kind_get_label (finding->kind), finding->message, finding->remedy);
    }
  if (file->format != NULL)
    append_figures (html, file);
  if (verdict != WG_VERDICT_NONE || note != NULL)
    append_html (html, "<p><b>%s</b> <i>%s</i></p>", wg_verdict_get_label (verdict), note ?: "");
  g_string_append (html, "</td></tr>\n");
}

static void
append_opening (GString *html, const WgAudit *audit)
{
  g_autofree char *folder = wg_path_display_name (audit->folder),
                  *summary = wg_audit_summarise (audit->files);
  g_autofree char *rules =
      g_strdup_printf (_ ("Statuses follow the rules of %s. Files with faults come first."),
                       wg_target_get_label (audit->target));
  g_autoptr (GPtrArray) problems = wg_problems_list (audit->problems);

  g_string_append_printf (html,
                          "<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\">\n"
                          "<meta name=\"viewport\" content=\"width=device-width\">\n"
                          "<style>\n%s</style>\n",
                          style);
  append_html (
      html,
      "<title>%s: %s</title></head><body>\n<h1>%s: %s</h1><p>%s</p><p><small>%s %s</small></p>\n",
      _ ("Pack audit"), folder, _ ("Pack audit"), folder, summary, rules, wg_metrics_describe ());
  append_html (html, "<nav><a href=\"#coverage\">%s</a> <a href=\"#unreplaced\">%s</a></nav>\n",
               _ ("Coverage"), _ ("Not yet replaced"));
  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *line = wg_problem_format (problems->pdata[i]);

      append_html (html, "<p class=\"fault\">%s</p>\n", line);
    }
  append_html (html, "<table><tr><th>%s</th><th>%s</th><th>%s</th><th>%s</th></tr>\n",
               _ ("Original"), _ ("Replacement"), _ ("Status"), _ ("File"));
}

static void
append_closing (GString *html, const WgAudit *audit)
{
  append_html (html,
               "</table>\n<h2 id=\"coverage\">%s</h2><table><tr><th>%s</th><th>%s</th></tr>\n",
               _ ("Coverage"), _ ("Package"), _ ("Replaced"));
  for (guint i = 0; i < audit->coverage->len; i++)
    {
      const WgCoverage *row = &g_array_index (audit->coverage, WgCoverage, i);

      append_html (
          html, "<tr><td>%s</td><td><meter value=\"%u\" max=\"%u\"></meter> %u / %u</td></tr>\n",
          row->package, row->n_replaced, row->n_textures, row->n_replaced, row->n_textures);
    }
  append_html (html, "</table>\n<h2 id=\"unreplaced\">%s (%u)</h2><ul>\n", _ ("Not yet replaced"),
               audit->unreplaced->len);
  for (guint i = 0; i < audit->unreplaced->len; i++)
    {
      g_autofree char *name =
          wg_text_make_visible (((WgCatalogueEntry *) audit->unreplaced->pdata[i])->name);

      append_html (html, "<li>%s</li>\n", name);
    }
  g_string_append (html, "</ul></body></html>\n");
}

static int
compare_faults_first (gconstpointer a, gconstpointer b)
{
  return wg_audit_file_has_fault (*(WgAuditFile *const *) b) -
         wg_audit_file_has_fault (*(WgAuditFile *const *) a);
}

gboolean
wg_audit_save_html (const WgAudit *audit,
                    WgReviews *reviews,
                    const char *path,
                    WgProgress *progress,
                    GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (WgOutput) output = wg_output_open (path, error);
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  g_autoptr (GString) html = g_string_new (NULL);

  if (output == NULL)
    return FALSE;
  g_ptr_array_extend (files, audit->files, NULL, NULL);
  g_ptr_array_sort (files, compare_faults_first);
  wg_progress_expect (progress, files->len);
  append_opening (html, audit);
  for (guint start = 0; start < files->len; start += ROWS_AT_ONCE)
    {
      Batch batch = { audit, reviews, files->pdata + start };
      guint count = MIN (ROWS_AT_ONCE, files->len - start);

      wg_parallel_for (count, make_row, &batch, NULL, NULL);
      for (guint i = 0; i < count; i++)
        {
          g_string_append (html, batch.rows[i]->str);
          g_string_free (batch.rows[i], TRUE);
        }
      if (g_cancellable_set_error_if_cancelled (cancellable, error) ||
          !wg_output_drain (output, html, error))
        return FALSE;
      wg_progress_advance (progress, count);
    }
  append_closing (html, audit);
  return wg_output_drain (output, html, error) && wg_output_commit (output, error);
}
