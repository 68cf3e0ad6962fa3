#include "export/wg-audit-report.h"

#include "base/wg-output.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "formats/png/wg-png.h"

#include <glib/gi18n.h>
#include <math.h>

#define THUMBNAIL_SIDE 64
#define ROWS_AT_ONCE 64

static const char style[] =
    ":root{color-scheme:light dark}body{font:15px system-ui,sans-serif;margin:2em "
    "auto;max-width:70em;padding:0 1em}"
    "table{border-collapse:collapse}td,th{border-bottom:1px solid #8884;padding:.4em "
    ".6em;text-align:left;vertical-align:top}"
    "td{overflow-wrap:anywhere}td.short{white-space:nowrap}p{margin:.3em 0}small{opacity:.75}"
    "img{width:96px;height:96px;object-fit:contain;background:repeating-conic-gradient(#8883 0 "
    "25%,#8886 0 50%) 0/16px 16px}"
    ".fault{color:#d4372c;font-weight:bold}";

static gboolean
flush (WgOutput *output, GString *text, GError **error)
{
  gboolean written = wg_output_write (output, text->str, text->len, error);

  g_string_truncate (text, 0);
  return written;
}

static char *
join_findings (const GPtrArray *findings)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < findings->len; i++)
    {
      const WgFinding *finding = findings->pdata[i];

      g_string_append_printf (text, "%s%s %s", i > 0 ? " " : "", finding->message, finding->remedy);
    }
  return g_string_free (text, FALSE);
}

static void
append_csv_row (GString *text, const WgAuditFile *file, WgReviews *reviews)
{
  g_autofree char *name = wg_path_display (file->file), *note = NULL;
  g_autofree char *kinds = wg_findings_join_kinds (file->findings),
                  *details = join_findings (file->findings);
  const char *verdict = wg_verdict_get_name (
      wg_reviews_get (reviews, file->hash, wg_audit_file_get_subject (file), &note));
  const char *cells[] = { name,
                          file->texture != NULL ? file->texture->name : NULL,
                          wg_status_get_name (file->status),
                          file->message,
                          kinds,
                          details,
                          file->suggestion,
                          verdict,
                          note,
                          file->format };
  char psnr[G_ASCII_DTOSTR_BUF_SIZE] = "", ssim[G_ASCII_DTOSTR_BUF_SIZE] = "";

  for (gsize i = 0; i < G_N_ELEMENTS (cells); i++)
    {
      wg_text_append_csv (text, cells[i] ?: "");
      g_string_append_c (text, ',');
    }
  if (file->compared && isfinite (file->metrics.psnr))
    g_ascii_formatd (psnr, sizeof psnr, "%.2f", file->metrics.psnr);
  if (file->compared)
    g_ascii_formatd (ssim, sizeof ssim, "%.4f", file->metrics.ssim);
  g_string_append_printf (text, "%d,%d,%s,%s\r\n", file->width, file->height, psnr, ssim);
}

gboolean
wg_audit_save_csv (const WgAudit *audit, WgReviews *reviews, const char *path, GError **error)
{
  g_autoptr (WgOutput) output = wg_output_open (path, error);
  g_autoptr (GString) text = g_string_new ("file,object,status,message,findings,details,suggestion,"
                                           "verdict,note,format,width,height,psnr,ssim\r\n");

  for (guint i = 0; i < audit->files->len; i++)
    append_csv_row (text, audit->files->pdata[i], reviews);
  return output != NULL && flush (output, text, error) && wg_output_commit (output, error);
}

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
  g_autoptr (WgImage) image = wg_audit_load_thumbnail (audit, file, original, THUMBNAIL_SIDE);
  g_autoptr (GBytes) png = image != NULL ? wg_png_encode (image) : NULL;
  g_autofree char *base64 =
      png != NULL ? g_base64_encode (g_bytes_get_data (png, NULL), g_bytes_get_size (png)) : NULL;

  g_string_append (html, "<td>");
  if (base64 != NULL)
    append_html (html, "<img alt=\"%s\" src=\"data:image/png;base64,%s\">",
                 original ? _ ("Original") : _ ("Replacement"), base64);
  g_string_append (html, "</td>");
}

static void
make_row (guint index, gpointer data)
{
  Batch *batch = data;
  const WgAuditFile *file = batch->files[index];
  GString *html = batch->rows[index] = g_string_new ("<tr>");
  g_autofree char *name = wg_path_display (file->file),
                  *message = wg_text_make_visible (file->message), *note = NULL;
  const char *verdict = wg_verdict_get_name (
      wg_reviews_get (batch->reviews, file->hash, wg_audit_file_get_subject (file), &note));

  append_thumbnail (html, batch->audit, file, TRUE);
  append_thumbnail (html, batch->audit, file, FALSE);
  append_html (html, "<td class=\"short%s\">%s</td><td><b>%s</b><p>%s</p>",
               file->status != WG_STATUS_REPLACES && file->status != WG_STATUS_SIDE_FILE ? " fault"
                                                                                         : "",
               wg_status_get_name (file->status), name, message);
  for (guint i = 0; i < file->findings->len; i++)
    {
      const WgFinding *finding = file->findings->pdata[i];

      append_html (html, "<p><span class=\"fault\">%s</span> %s %s</p>",
                   wg_finding_kind_get_name (finding->kind), finding->message, finding->remedy);
    }
  if (file->compared)
    append_html (html, "<small>%s, %d × %d · PSNR %.1f dB · SSIM %.3f</small>", file->format,
                 file->width, file->height, file->metrics.psnr, file->metrics.ssim);
  append_html (html, "</td><td>%s<p><small>%s</small></p></td></tr>\n", verdict ?: "", note ?: "");
}

static void
append_opening (GString *html, const WgAudit *audit)
{
  g_autofree char *folder = wg_path_display_name (audit->folder),
                  *summary = wg_audit_summarise (audit->files);
  g_autoptr (GPtrArray) problems = wg_problems_list (audit->problems);

  g_string_append_printf (
      html, "<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\"><style>%s</style>", style);
  append_html (
      html,
      "<title>%s: %s</title></head><body>\n<h1>%s: %s</h1><p>%s</p><p><small>%s %s</small></p>\n",
      _ ("Pack audit"), folder, _ ("Pack audit"), folder, summary,
      _ ("Statuses follow OpenHP1’s rules. Files with faults come first."), wg_metrics_describe ());
  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *line = wg_problem_format (problems->pdata[i]);

      append_html (html, "<p class=\"fault\">%s</p>\n", line);
    }
  append_html (html, "<table><tr><th>%s</th><th>%s</th><th>%s</th><th>%s</th><th>%s</th></tr>\n",
               _ ("Original"), _ ("Replacement"), _ ("Status"), _ ("File"), _ ("Verdict"));
}

static void
append_closing (GString *html, const WgAudit *audit)
{
  append_html (html, "</table>\n<h2>%s</h2><table><tr><th>%s</th><th>%s</th></tr>\n",
               _ ("Coverage"), _ ("Package"), _ ("Replaced"));
  for (guint i = 0; i < audit->coverage->len; i++)
    {
      const WgCoverage *row = &g_array_index (audit->coverage, WgCoverage, i);

      append_html (
          html, "<tr><td>%s</td><td><meter value=\"%u\" max=\"%u\"></meter> %u / %u</td></tr>\n",
          row->package, row->n_replaced, row->n_textures, row->n_replaced, row->n_textures);
    }
  append_html (html, "</table>\n<h2>%s</h2><details><summary>%u</summary><ul>\n",
               _ ("Not yet replaced"), audit->unreplaced->len);
  for (guint i = 0; i < audit->unreplaced->len; i++)
    {
      g_autofree char *name =
          wg_text_make_visible (((WgCatalogueEntry *) audit->unreplaced->pdata[i])->name);

      append_html (html, "<li>%s</li>\n", name);
    }
  g_string_append (html, "</ul></details></body></html>\n");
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
  if (progress != NULL)
    g_atomic_int_add (&progress->total, files->len);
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
      if (g_cancellable_set_error_if_cancelled (cancellable, error) || !flush (output, html, error))
        return FALSE;
      if (progress != NULL)
        g_atomic_int_add (&progress->done, count);
    }
  append_closing (html, audit);
  return flush (output, html, error) && wg_output_commit (output, error);
}
