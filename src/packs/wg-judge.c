#include "packs/wg-judge.h"

#include "base/wg-path.h"
#include "packs/wg-memory-budget.h"
#include "packs/wg-pack-scan.h"
#include "unreal/textures/wg-animations.h"

#include <glib/gi18n.h>

static void
append_message (WgAuditFile *file, char *more)
{
  g_autofree char *start = file->message, *end = more;

  file->message = g_strjoin (" ", start, end, NULL);
}

static void
compare_file (const WgJudge *judge, WgAuditFile *file, const WgTexture *texture)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgTexture) original = wg_audit_file_open_original (file, judge->game, &error);
  g_autoptr (WgReservation) memory =
      original != NULL ? wg_memory_budget_reserve (wg_compare_estimate_bytes (original, texture))
                       : NULL;
  g_autoptr (WgCompareResult) comparison =
      original != NULL ? wg_compare (original, texture, WG_COMPARE_BOUNDED, &error) : NULL;

  if (comparison == NULL)
    {
      append_message (file, g_strdup_printf (_ ("It could not be compared with the original. %s"),
                                             error->message));
      return;
    }
  file->compared = TRUE;
  file->metrics = comparison->metrics;
  g_ptr_array_extend_and_steal (file->findings, g_steal_pointer (&comparison->findings));
}

static void
explain_stray (const WgJudge *judge, WgAuditFile *file)
{
  const WgCatalogue *catalogue = judge->catalogue;
  const char *relative = file->place;
  gsize suffix = 1;

  /* A flat name may end in a texture that happens to be called Detail. */
  if (wg_pack_is_side_file (relative) &&
      (wg_catalogue_recognise (catalogue, relative, &suffix) == NULL || suffix > 0))
    {
      g_autofree char *base = g_strndup (relative, strlen (relative) - strlen (".dds"));

      file->status = WG_STATUS_SIDE_FILE;
      file->texture = wg_catalogue_find (catalogue, base);
      file->message = g_strdup (_ ("This is an extra layer for the Direct3D renderers, not a "
                                   "replacement. OpenHP1 does not read it."));
      return;
    }

  file->status = WG_STATUS_ORPHAN;
  file->meant = wg_catalogue_guess (catalogue, relative);
  file->suggestion = file->meant != NULL ? wg_pack_dup_relative_path (&file->meant->export) : NULL;
  file->message =
      g_strdup (_ ("OpenHP1 will not use this file. The game has no texture with this path."));
  append_message (file,
                  file->suggestion != NULL
                      ? g_strdup_printf (_ ("It was probably meant to be %s."), file->suggestion)
                      : g_strdup (_ ("Check the names of its package and group.")));
}

static void
find_case_clash (const WgJudge *judge, WgAuditFile *file, gboolean is_passed_over)
{
  const GPtrArray *twins = g_hash_table_lookup (judge->twins, file->file);
  const char *remedy = _ ("Keep one of them. On Windows, one would overwrite the other.");

  if (twins->len > 1)
    {
      g_autofree char *other =
          wg_path_display (twins->pdata[g_str_equal (twins->pdata[0], file->file)]);

      wg_findings_add (file->findings, WG_FINDING_CASE_CLASH, remedy,
                       _ ("It differs from %s only in letter case."), other);
    }
  else if (is_passed_over)
    wg_findings_add (file->findings, WG_FINDING_CASE_CLASH, remedy, "%s",
                     _ ("Its folder differs from another only in letter case."));
}

void
wg_judge_file (const WgJudge *judge, WgAuditFile *file)
{
  g_return_if_fail (judge != NULL && file != NULL);

  const WgCatalogueEntry *target = wg_catalogue_find (judge->catalogue, file->place);
  g_autoptr (WgReplacement) replacement =
      target != NULL ? wg_pack_judge (judge->pack, &target->export, file->path)
                     : wg_replacement_open (file->path);

  file->findings = wg_findings_new ();
  if (replacement->texture != NULL)
    {
      file->format = replacement->texture->format;
      file->width = replacement->texture->width;
      file->height = replacement->texture->height;
    }
  if (target == NULL)
    explain_stray (judge, file);
  else
    {
      const WgExport *animation = wg_animations_get_first_frame (judge->game, &target->export);

      file->texture = file->meant = target;
      file->status = replacement->status;
      file->message = g_steal_pointer (&replacement->message);
      file->animation = animation != NULL ? wg_export_dup_full_path (animation) : NULL;
      if (file->status != WG_STATUS_REJECTED &&
          wg_ue_entry_is_a (wg_export_get_entry (&target->export), "Texture"))
        compare_file (judge, file, replacement->texture);
    }

  g_autofree char *used =
      file->meant != NULL ? wg_pack_locate (judge->pack, &file->meant->export) : NULL;
  file->is_in_place = g_strcmp0 (used, file->path) == 0;
  file->is_stray = used != NULL && !file->is_in_place;
  find_case_clash (judge, file, target != NULL && !file->is_in_place);
}
