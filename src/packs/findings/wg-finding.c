#include "packs/findings/wg-finding.h"

#include <glib/gi18n.h>

static void
finding_free (gpointer data)
{
  WgFinding *finding = data;

  g_clear_pointer (&finding->overlay, wg_image_unref);
  g_free (finding->message);
  g_free (finding);
}

GPtrArray *
wg_findings_new (void)
{
  return g_ptr_array_new_with_free_func (finding_free);
}

WgFinding *
wg_findings_add (
    GPtrArray *findings, WgFindingKind kind, const char *remedy, const char *format, ...)
{
  WgFinding *finding = g_new (WgFinding, 1);
  va_list args;

  va_start (args, format);
  *finding = (WgFinding){ kind, g_strdup_vprintf (format, args), remedy };
  va_end (args);
  g_ptr_array_add (findings, finding);
  return finding;
}

const WgFinding *
wg_findings_find (const GPtrArray *findings, WgFindingKind kind)
{
  g_return_val_if_fail (findings != NULL, NULL);

  for (guint i = 0; i < findings->len; i++)
    if (((WgFinding *) findings->pdata[i])->kind == kind)
      return findings->pdata[i];
  return NULL;
}

char *
wg_findings_join_kinds (const GPtrArray *findings, const char *(*spell) (WgFindingKind kind))
{
  GString *text = g_string_new (NULL);

  for (WgFindingKind kind = 0; kind < WG_N_FINDING_KINDS; kind++)
    if (wg_findings_find (findings, kind) != NULL)
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", spell (kind));
  return g_string_free (text, FALSE);
}

void
wg_findings_write_json (const GPtrArray *findings, JsonBuilder *builder)
{
  wg_json_begin_array (builder, "findings");
  for (guint i = 0; i < findings->len; i++)
    {
      const WgFinding *finding = findings->pdata[i];

      wg_json_begin_object (builder, NULL);
      wg_json_add_text (builder, "kind", wg_finding_kind_get_name (finding->kind));
      wg_json_add_text (builder, "message", finding->message);
      wg_json_add_text (builder, "remedy", finding->remedy);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

const char *
wg_finding_kind_get_name (WgFindingKind kind)
{
  static const char *const names[] = {
    NC_ ("finding", "mask"),   NC_ ("finding", "seam"),       NC_ ("finding", "fringe"),
    NC_ ("finding", "colour"), NC_ ("finding", "content"),    NC_ ("finding", "aspect"),
    NC_ ("finding", "mips"),   NC_ ("finding", "case-clash"),
  };

  return names[kind];
}

const char *
wg_finding_kind_get_label (WgFindingKind kind)
{
  return g_dpgettext2 (NULL, "finding", wg_finding_kind_get_name (kind));
}

WgImage *
wg_overlay_new (int width, int height)
{
  static const WgColour palette[WG_PALETTE_SIZE] = {
    [WG_MARK_FAULT] = WG_RGB (255, 32, 160), [WG_MARK_GAINED] = WG_RGB (0, 224, 255)
  };
  WgImage *overlay = wg_image_new_indexed (width, height, palette);

  memset (overlay->indices, WG_MARK_NONE, wg_image_count_texels (overlay));
  return overlay;
}
