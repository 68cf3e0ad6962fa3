#include "packs/wg-judge.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "packs/build/wg-convert.h"
#include "packs/wg-file-name.h"
#include "packs/wg-memory-budget.h"
#include "packs/wg-original.h"
#include "packs/wg-pack-scan.h"
#include "unreal/textures/wg-animations.h"
#include "unreal/textures/wg-rebuilt.h"

#include <glib/gi18n.h>

/* Adds a sentence to the file's message. */
G_GNUC_PRINTF (2, 3)
static void
say (WgAuditFile *file, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *start = file->message, *sentence = g_strdup_vprintf (format, args);
  va_end (args);
  file->message =
      start != NULL ? g_strjoin (" ", start, sentence, NULL) : g_steal_pointer (&sentence);
}

static void
refuse (WgAuditFile *file, WgStatus status, const char *reason)
{
  WgReplacement refusal = { file->target };

  wg_replacement_refuse (&refusal, status, reason);
  file->status = status;
  file->message = refusal.message;
}

/* `texture` may be NULL. */
static void
note_format (WgAuditFile *file, const WgTexture *texture)
{
  if (texture == NULL)
    return;
  file->format = texture->format;
  file->width = texture->mips[0].width;
  file->height = texture->mips[0].height;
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
      original != NULL ? wg_compare (original, texture, file->flags | WG_COMPARE_BOUNDED, &error)
                       : NULL;

  if (comparison == NULL)
    {
      say (file, _ ("It could not be compared with the original. %s"), error->message);
      return;
    }

  g_autofree char *reason = wg_findings_find (comparison->findings, WG_FINDING_MASK) != NULL
                                ? wg_original_explain_mask (judge->game, &file->meant->export)
                                : NULL;
  if (reason != NULL)
    say (file, "%s", reason);
  file->compared = TRUE;
  file->metrics = comparison->metrics;
  g_ptr_array_extend_and_steal (file->findings, g_steal_pointer (&comparison->findings));
}

static void
assign_texture (const WgJudge *judge, WgAuditFile *file, const WgCatalogueEntry *texture)
{
  const WgExport *first = wg_animations_get_first_frame (judge->game, &texture->export);

  file->texture = file->meant = texture;
  file->animation = first != NULL ? wg_export_dup_full_path (first) : NULL;
}

/* Takes the replacement's word, and compares it if it can stand for its texture at all. */
static void
take_verdict (const WgJudge *judge, WgAuditFile *file, WgReplacement *replacement)
{
  file->status = replacement->status;
  file->message = g_steal_pointer (&replacement->message);
  note_format (file, replacement->texture);
  if (file->status != WG_STATUS_REJECTED &&
      wg_ue_entry_is_a (wg_export_get_entry (&file->texture->export), "Texture"))
    compare_file (judge, file, replacement->texture);
}

static void
judge_in_place (const WgJudge *judge, WgAuditFile *file, const WgCatalogueEntry *texture)
{
  g_autoptr (WgReplacement) replacement = wg_pack_judge (judge->pack, &texture->export, file->path);

  file->flags = wg_judge_choose_flags (judge->pack, &texture->export);
  assign_texture (judge, file, texture);
  take_verdict (judge, file, replacement);
}

static void
judge_orphan (const WgJudge *judge, WgAuditFile *file, const WgCatalogueEntry *named)
{
  const WgCatalogueEntry *guess = named ?: wg_catalogue_guess (judge->catalogue, file->place);
  g_autoptr (WgTexture) texture = wg_audit_file_open (file, judge->game, NULL);

  note_format (file, texture);
  file->meant = file->role == WG_ROLE_PICTURE ? guess : NULL;
  file->suggestion = guess != NULL ? wg_pack_dup_place (&guess->export, file->role) : NULL;
  if (wg_pack_is_picture (file->path))
    {
      file->status = WG_STATUS_ORPHAN;
      say (file, _ ("Its name matches no texture, so it cannot be built."));
      if (guess != NULL)
        say (file, _ ("It is probably meant for %s."), guess->name);
    }
  else
    {
      refuse (file, WG_STATUS_ORPHAN, _ ("The game has no texture with this path."));
      if (file->suggestion != NULL)
        say (file, _ ("It was probably meant to be %s."), file->suggestion);
    }
  if (file->suggestion == NULL)
    say (file, _ ("Check the names of its package and group."));
}

static void
judge_picture (const WgJudge *judge, WgAuditFile *file, const WgCatalogueEntry *entry)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgTexture) texture = wg_pack_open_picture (file->path, &error);
  g_autofree char *objection = wg_pack_object_to_texture (file->target, &entry->export);

  assign_texture (judge, file, entry);
  note_format (file, texture);
  if (texture == NULL || objection != NULL)
    {
      file->status = texture == NULL ? WG_STATUS_REJECTED : WG_STATUS_IGNORED;
      say (file, _ ("It cannot be built. %s"), texture == NULL ? error->message : objection);
      return;
    }
  file->status = WG_STATUS_PICTURE;
  say (file, _ ("This picture is for %s. Build the pack to encode it for the game."), entry->name);
  compare_file (judge, file, texture);
}

/* Returns why a side file that lies in its place is of no use, or NULL. */
static char *
object_to_side_file (const WgJudge *judge, WgAuditFile *file, WgStatus *status)
{
  g_autofree char *main_path = wg_pack_locate (judge->pack, &file->texture->export);
  g_autoptr (WgReplacement) main_file =
      main_path != NULL ? wg_pack_judge (judge->pack, &file->texture->export, main_path) : NULL;
  g_autoptr (WgReplacement) own =
      file->role != WG_ROLE_FLAGS ? wg_replacement_open (file->path, file->target) : NULL;
  g_autoptr (GError) error = NULL;
  guint32 flags;

  *status = WG_STATUS_REJECTED;
  if (own != NULL && own->status == WG_STATUS_REJECTED)
    return g_steal_pointer (&own->message);
  if (own == NULL && !wg_flags_file_read (file->path, &flags, &error))
    return g_strdup (error->message);
  *status = WG_STATUS_IGNORED;
  if (main_file == NULL || main_file->status != WG_STATUS_REPLACES)
    return g_strdup_printf (
        _ ("A side file is read only beside a replacement that is used, and %s has none. Add one."),
        file->texture->name);
  return NULL;
}

static void
judge_side_file (const WgJudge *judge, WgAuditFile *file, const WgCatalogueEntry *entry)
{
  const char *target = wg_target_get_label (file->target);
  gboolean is_read = wg_target_reads (file->target, file->role),
           is_picture = wg_pack_is_picture (file->path);
  g_autofree char *used = entry != NULL && is_read
                              ? wg_pack_locate_side_file (judge->pack, &entry->export, file->role)
                              : NULL;

  if (is_read && (entry == NULL || (!is_picture && g_strcmp0 (used, file->path) != 0)))
    {
      judge_orphan (judge, file, entry);
      return;
    }

  g_autoptr (WgTexture) texture =
      file->role != WG_ROLE_FLAGS ? wg_audit_file_open (file, judge->game, NULL) : NULL;
  note_format (file, texture);
  file->texture = entry;
  file->message = is_read && !is_picture ? object_to_side_file (judge, file, &file->status) : NULL;
  if (file->message != NULL)
    return;
  file->status = WG_STATUS_SIDE_FILE;
  file->is_in_place = is_read && !is_picture;
  say (file, "%s",
       file->role == WG_ROLE_FLAGS ? _ ("These are flags for a surface, not a replacement.")
                                   : _ ("This is an extra layer, not a replacement."));
  if (is_read && !is_picture)
    say (file, _ ("%s will use this file for %s."), target, entry->name);
  else if (is_read)
    say (file, _ ("Build the pack to encode it for the game."));
  else
    say (file, _ ("%s will not read it."), target);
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

WgCompareFlags
wg_judge_choose_flags (WgPack *pack, const WgExport *texture)
{
  g_autofree char *flags_file = wg_pack_locate_side_file (pack, texture, WG_ROLE_FLAGS);

  return wg_conversion_choose_flags (wg_pack_get_target (pack), flags_file);
}

void
wg_judge_file (const WgJudge *judge, WgAuditFile *file)
{
  g_return_if_fail (judge != NULL && file != NULL);

  const WgCatalogueEntry *exact = wg_catalogue_find (judge->catalogue, file->place);
  WgFileName name =
      exact != NULL
          ? (WgFileName){ exact }
          : wg_file_name_read (judge->catalogue, wg_pack_get_folder (judge->pack), file->place);

  file->target = wg_pack_get_target (judge->pack);
  file->role = name.role;
  file->findings = wg_findings_new ();
  if (exact != NULL)
    judge_in_place (judge, file, exact);
  else if (name.role != WG_ROLE_PICTURE)
    judge_side_file (judge, file, name.texture);
  else if (name.texture != NULL && wg_pack_is_picture (file->path))
    judge_picture (judge, file, name.texture);
  else
    judge_orphan (judge, file, name.texture);

  g_autofree char *used =
      file->meant != NULL ? wg_pack_locate (judge->pack, &file->meant->export) : NULL;
  file->is_in_place |= g_strcmp0 (used, file->path) == 0;
  file->is_stray = used != NULL && !file->is_in_place;
  find_case_clash (judge, file, exact != NULL && !file->is_in_place);
}

static void
judge_whole_package (const WgJudge *judge, WgAuditFile *file)
{
  g_autoptr (GError) error = NULL;
  WgUePackage *package = wg_game_get_package (judge->game, file->path, &error);
  const GError *failure = package == NULL ? error : package->errors[WG_UE_SECTION_HEADER] ?: package->errors[WG_UE_SECTION_EXPORTS];

  file->hash = wg_pack_hash_file (file->path);
  if (failure != NULL)
    refuse (file, WG_STATUS_REJECTED, failure->message);
  else if (file->is_stray)
    refuse (file, WG_STATUS_IGNORED,
            _ ("The pack has another package of this name, and only the first is loaded. Remove "
               "one of them."));
  else
    refuse (file, WG_STATUS_ORPHAN,
            _ ("The game has no package of this name. A rebuilt package must have the name of the "
               "original."));
}

gboolean
wg_judge_rebuilt (const WgJudge *judge, WgAuditFile *file)
{
  g_return_val_if_fail (judge != NULL && file != NULL, FALSE);

  file->target = WG_TARGET_PACKAGES;
  file->findings = wg_findings_new ();
  if (file->object == NULL)
    {
      judge_whole_package (judge, file);
      return TRUE;
    }

  g_autofree char *stem = wg_path_dup_stem (file->path),
                  *package = wg_text_from_bytes ((const guint8 *) stem, strlen (stem));
  g_autofree char *name = g_strjoin (".", package, file->object, NULL);
  const WgCatalogueEntry *entry = wg_catalogue_look_up (judge->catalogue, name);
  g_autoptr (WgTexture) texture = wg_audit_file_open (file, judge->game, NULL);

  file->hash = texture != NULL ? wg_original_hash (texture) : NULL;
  file->is_in_place = TRUE;
  if (entry == NULL)
    {
      note_format (file, texture);
      file->status = WG_STATUS_SIDE_FILE;
      say (file, _ ("The game’s package has no such texture, so this one replaces nothing. It may "
                    "be the detail or bump map of another texture."));
      return TRUE;
    }

  g_autoptr (WgTexture) original = wg_original_open (judge->game, &entry->export, NULL);
  g_autofree char *before =
      original != NULL ? wg_original_hash (original->compressed ?: original) : NULL;
  g_autoptr (WgReplacement) replacement = wg_rebuilt_open (judge->game, &entry->export, file->path);
  if (g_strcmp0 (before, file->hash) == 0)
    return FALSE;
  assign_texture (judge, file, entry);
  /* This one is masked as the original is, where a map draws that so. */
  if (texture != NULL && replacement->texture != NULL)
    replacement->texture->masked = texture->masked;
  take_verdict (judge, file, replacement);
  return TRUE;
}
