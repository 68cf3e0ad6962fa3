#include "packs/wg-audit-file.h"

#include "base/wg-path.h"
#include "base/wg-text.h"
#include "packs/wg-original.h"
#include "packs/wg-pack-scan.h"

#include <glib/gi18n.h>

WgAuditFile *
wg_audit_file_new (const char *folder, const char *relative, gsize skip)
{
  g_return_val_if_fail (folder != NULL && relative != NULL, NULL);

  WgAuditFile *file = g_new0 (WgAuditFile, 1);

  file->file = g_strdup (relative);
  file->place = file->file + skip;
  file->path = g_build_filename (folder, relative, NULL);
  return file;
}

void
wg_audit_file_free (WgAuditFile *file)
{
  g_return_if_fail (file != NULL);

  g_clear_pointer (&file->findings, g_ptr_array_unref);
  g_free (file->hash);
  g_free (file->message);
  g_free (file->animation);
  g_free (file->suggestion);
  g_free (file->object);
  g_free (file->path);
  g_free (file->file);
  g_free (file);
}

char *
wg_audit_file_dup_name (const WgAuditFile *file)
{
  g_return_val_if_fail (file != NULL, NULL);

  g_autofree char *path = wg_path_display (file->file),
                  *object = file->object != NULL ? wg_text_make_visible (file->object) : NULL;

  return g_strjoin (" › ", path, object, NULL);
}

const char *
wg_status_get_label (WgStatus status)
{
  const char *const labels[] = { _ ("Used"),   _ ("Rejected"),  _ ("Ignored"),
                                 _ ("Orphan"), _ ("Side file"), C_ ("status", "Picture") };

  return labels[status];
}

gboolean
wg_status_is_fault (WgStatus status)
{
  return status != WG_STATUS_REPLACES && status != WG_STATUS_SIDE_FILE &&
         status != WG_STATUS_PICTURE;
}

gboolean
wg_audit_file_has_fault (const WgAuditFile *file)
{
  g_return_val_if_fail (file != NULL, FALSE);

  return file->findings->len > 0 || wg_status_is_fault (file->status);
}

WgReviewKey
wg_audit_file_get_review_key (const WgAuditFile *file)
{
  return (WgReviewKey){ file->hash, file->meant != NULL ? file->meant->name : file->file,
                        file->place, file->is_stray };
}

WgVerdict
wg_audit_file_get_verdict (const WgAuditFile *file, WgReviews *reviews, char **note)
{
  WgReviewKey key = wg_audit_file_get_review_key (file);

  return wg_reviews_look_up (reviews, &key, note);
}

WgTexture *
wg_audit_file_open_original (const WgAuditFile *file, WgGame *game, GError **error)
{
  if (file->meant != NULL)
    return wg_original_open (game, &file->meant->export, error);
  wg_fail (error, WG_ERROR_MISSING, _ ("There is no original to compare it with."));
  return NULL;
}

/* A texture that only the rebuilt package has is opened by its path there. */
static WgTexture *
open_rebuilt (const WgAuditFile *file, WgGame *game, GError **error)
{
  WgExport export = { wg_game_get_package (game, file->path, error) };

  if (export.package == NULL)
    return NULL;
  export.reference = wg_ue_package_find (export.package, file->object, "Texture", 0);
  if (export.reference == 0)
    {
      wg_fail (error, WG_ERROR_MISSING, _ ("The package has no such texture."));
      return NULL;
    }

  g_autoptr (WgTexture) texture = wg_original_open (game, &export, error);
  return texture != NULL ? wg_texture_ref (texture->compressed ?: texture) : NULL;
}

WgTexture *
wg_audit_file_open (const WgAuditFile *file, WgGame *game, GError **error)
{
  g_return_val_if_fail (file != NULL && game != NULL, NULL);

  if (file->object != NULL)
    return open_rebuilt (file, game, error);

  g_autoptr (WgReplacement) replacement =
      wg_pack_is_picture (file->path) ? NULL : wg_replacement_open (file->path, file->target);
  /* The formats can also say best why a DDS does not open. */
  return replacement != NULL && replacement->texture != NULL
             ? g_steal_pointer (&replacement->texture)
             : wg_pack_open_picture (file->path, error);
}

WgImage *
wg_audit_file_load_thumbnail (const WgAuditFile *file,
                              WgGame *game,
                              gboolean original,
                              int max_side)
{
  g_autoptr (WgTexture) texture = original ? wg_audit_file_open_original (file, game, NULL)
                                           : wg_audit_file_open (file, game, NULL);
  /* It takes level 0, since the mips of a faulty file may show something else. */
  return texture != NULL ? wg_compare_load (texture, 0, texture->masked, max_side, NULL) : NULL;
}

char *
wg_audit_summarise (const GPtrArray *files)
{
  guint counts[WG_N_STATUSES] = { 0 }, flagged = 0;

  for (guint i = 0; i < files->len; i++)
    {
      const WgAuditFile *file = files->pdata[i];

      counts[file->status]++;
      flagged += file->findings->len > 0;
    }

  g_autofree char *counted = g_strdup_printf (
      _ ("Files: %u. Used: %u. Rejected: %u. Ignored: %u. Orphans: %u. Side "
         "files: %u. With findings: %u."),
      files->len, counts[WG_STATUS_REPLACES], counts[WG_STATUS_REJECTED], counts[WG_STATUS_IGNORED],
      counts[WG_STATUS_ORPHAN], counts[WG_STATUS_SIDE_FILE], flagged);
  g_autofree char *pictures =
      counts[WG_STATUS_PICTURE] > 0
          ? g_strdup_printf (_ ("Pictures still to be built: %u."), counts[WG_STATUS_PICTURE])
          : NULL;
  return g_strjoin (" ", counted, pictures, NULL);
}
