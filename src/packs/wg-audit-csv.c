#include "packs/wg-audit-report.h"

#include "base/output/wg-output.h"
#include "base/wg-path.h"
#include "base/wg-text.h"

#include <math.h>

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
  g_autofree char *kinds = wg_findings_join_kinds (file->findings, wg_finding_kind_get_name),
                  *details = join_findings (file->findings);
  const char *verdict = wg_verdict_get_name (wg_audit_file_get_verdict (file, reviews, &note));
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
  return output != NULL && wg_output_drain (output, text, error) &&
         wg_output_commit (output, error);
}
