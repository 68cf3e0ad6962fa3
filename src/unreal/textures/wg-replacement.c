#include "unreal/textures/wg-replacement.h"

#include "files/wg-file.h"
#include "image/png/wg-png-texture.h"

#include <glib/gi18n.h>

#define LONGEST_FLAGS_FILE 4096

const char *
wg_status_get_name (WgStatus status)
{
  g_return_val_if_fail (status < WG_N_STATUSES, NULL);

  static const char *const names[] = { "replaces", "rejected",  "ignored",
                                       "orphan",   "side-file", "picture" };

  return names[status];
}

void
wg_replacement_refuse (WgReplacement *replacement, WgStatus status, const char *reason)
{
  g_return_if_fail (replacement != NULL && replacement->message == NULL && reason != NULL);

  replacement->status = status;
  /* Translators: a renderer, such as “OpenHP1”, and then the reason. */
  replacement->message = g_strdup_printf (_ ("%s will not use this file. %s"),
                                          wg_target_get_label (replacement->target), reason);
}

void
wg_replacement_approve (WgReplacement *replacement, const char *name)
{
  g_return_if_fail (replacement != NULL && replacement->message == NULL && name != NULL);

  /* Translators: a renderer, such as “OpenHP1”, and then a texture. */
  g_autofree char *sentence = g_strdup_printf (_ ("%s will use this file for %s."),
                                               wg_target_get_label (replacement->target), name);

  replacement->message = g_strjoin (" ", sentence, replacement->caveat, NULL);
}

WgReplacement *
wg_replacement_open (const char *path, WgTarget target)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autoptr (GError) error = NULL, objection = NULL;
  g_autoptr (WgSource) source = wg_file_open (path, &error);
  WgReplacement *replacement = g_memdup2 (&(WgReplacement){ target }, sizeof *replacement);
  gboolean is_named_dds = wg_path_has_extension (path, "dds");
  WgDds dds = { 0 };

  replacement->texture = source != NULL ? wg_dds_texture_open (source, &dds, NULL, &error) : NULL;
  /* What we do not decode says nothing of the game, so its own reason comes first. */
  if (replacement->texture != NULL ||
      (dds.width > 0 && !g_error_matches (error, WG_ERROR, WG_ERROR_DAMAGED)))
    wg_target_check_file (target, &dds, wg_source_get_size (source), &replacement->caveat,
                          &objection);
  if (replacement->texture != NULL)
    replacement->texture->n_mips = wg_target_count_levels (target, &dds);
  else if (target == WG_TARGET_D3D10 && is_named_dds && source != NULL &&
           (replacement->texture = wg_png_texture_open (source, NULL, NULL)) != NULL)
    replacement->caveat = _ ("That is not verified: it is really a PNG, which the renderer’s "
                             "library tells by its content.");

  if (replacement->texture == NULL && !is_named_dds)
    wg_replacement_refuse (
        replacement, WG_STATUS_REJECTED,
        _ ("It reads DDS files only. Build a pack from the picture to use it in the game."));
  else if (objection != NULL || replacement->texture == NULL)
    wg_replacement_refuse (replacement, WG_STATUS_REJECTED, (objection ?: error)->message);
  return replacement;
}

void
wg_replacement_free (WgReplacement *replacement)
{
  g_return_if_fail (replacement != NULL);

  g_clear_pointer (&replacement->texture, wg_texture_unref);
  g_free (replacement->message);
  g_free (replacement);
}

gboolean
wg_flags_file_read (const char *path, guint32 *flags, GError **error)
{
  g_return_val_if_fail (path != NULL && flags != NULL, FALSE);

  g_autoptr (WgSource) source = wg_file_open (path, error);
  g_autofree char *text =
      source != NULL ? wg_source_read_text (source, LONGEST_FLAGS_FILE, error) : NULL;
  guint64 value;

  if (text == NULL)
    return FALSE;
  g_strstrip (text);
  if (!g_ascii_string_to_unsigned (text + (g_ascii_strncasecmp (text, "0x", 2) == 0 ? 2 : 0), 16, 0,
                                   G_MAXUINT32, &value, NULL))
    return wg_fail (error, WG_ERROR_DAMAGED,
                    _ ("A flags file must hold one hexadecimal number and nothing else, such as "
                       "0x2 for a masked surface."));
  *flags = value;
  return TRUE;
}

gboolean
wg_flags_file_wants_alpha (const char *path)
{
  enum
  {
    MASKED = 0x2,
    ALPHA_BLENDED = 0x1000
  };
  guint32 flags = 0;

  return path != NULL && wg_flags_file_read (path, &flags, NULL) &&
         flags & (MASKED | ALPHA_BLENDED);
}
