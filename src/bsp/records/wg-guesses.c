#include "bsp/records/wg-guesses.h"

#include "base/output/wg-file-lock.h"
#include "base/output/wg-output.h"
#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "base/wg-text.h"

#include <glib/gi18n.h>

#define HEADER_GROUP "Waterglass Layouts"
#define VERSION 1

WgGuess
wg_guess_copy (const WgGuess *guess)
{
  g_return_val_if_fail (guess != NULL, (WgGuess){ NULL });

  return (WgGuess){ guess->layout != NULL ? wg_record_layout_ref (guess->layout) : NULL,
                    guess->skip };
}

gboolean
wg_guess_equal (const WgGuess *a, const WgGuess *b)
{
  g_return_val_if_fail (a != NULL && b != NULL, FALSE);

  if (a->layout == NULL || b->layout == NULL)
    return a->layout == b->layout;
  return a->skip == b->skip && g_str_equal (a->layout->text, b->layout->text);
}

void
wg_guess_clear (WgGuess *guess)
{
  g_return_if_fail (guess != NULL);

  g_clear_pointer (&guess->layout, wg_record_layout_unref);
  guess->skip = 0;
}

static char *
dup_path (void)
{
  return g_build_filename (g_get_user_data_dir (), "waterglass", "layouts.ini", NULL);
}

/* Takes ownership of `names`. People edit the file, and write names in any letter case. */
static char *
dup_as_spelt (char **names, const char *name)
{
  g_auto (GStrv) owned = names;

  for (; names != NULL && *names != NULL; names++)
    if (wg_text_case_equal (*names, name))
      return g_strdup (*names);
  return g_strdup (name);
}

static char *
dup_key (GKeyFile *file, const char *group, const char *key)
{
  return dup_as_spelt (g_key_file_get_keys (file, group, NULL, NULL), key);
}

static char *
dup_group (GKeyFile *file, const WgBsp *bsp, const WgLump *lump)
{
  g_autofree char *group =
      g_strdup_printf ("%s, lump %d, version %u",
                       wg_bsp_family_find_owner (bsp->family, bsp->version, lump->index)->name,
                       lump->index, lump->version);

  return dup_as_spelt (g_key_file_get_groups (file, NULL), group);
}

static gboolean
parse (GKeyFile *file, const char *text, GError **error)
{
  if (text[strspn (text, " \t\n")] == '\0')
    g_key_file_set_integer (file, HEADER_GROUP, "Version", VERSION);
  else if (!g_key_file_load_from_data (file, text, -1, G_KEY_FILE_KEEP_COMMENTS, error))
    return FALSE;

  g_autofree char *group = dup_as_spelt (g_key_file_get_groups (file, NULL), HEADER_GROUP);
  g_autofree char *key = dup_key (file, group, "Version");
  int version = g_key_file_get_integer (file, group, key, NULL);
  if (version > VERSION)
    return wg_fail (error, WG_ERROR_UNSUPPORTED, _ ("It is from a later Waterglass"));
  return version == VERSION ||
         wg_fail (error, WG_ERROR_DAMAGED, _ ("It has no Version=%d under [%s]"), VERSION,
                  HEADER_GROUP);
}

static GKeyFile *
load (const char *path, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GError) cause = NULL;
  g_autoptr (WgSource) source = wg_source_open (path, &cause);
  g_autofree char *text =
      source != NULL ? wg_source_read_text (source, WG_MAX_TEXT_FILE_BYTES, &cause) : NULL;

  if (source == NULL && !g_file_test (path, G_FILE_TEST_EXISTS))
    return parse (file, "", error) ? g_steal_pointer (&file) : NULL;
  if (text != NULL && parse (file, text, &cause))
    return g_steal_pointer (&file);

  g_autofree char *shown = wg_path_display (path);
  wg_fail (error, WG_ERROR_UNSUPPORTED,
           /* Translators: a path, and a sentence that says why. */
           _ ("The remembered layouts in %s cannot be used, and the file is left as it is. %.*s. "
              "Mend it or move it away."),
           shown, (int) strlen (cause->message) - g_str_has_suffix (cause->message, "."),
           cause->message);
  return NULL;
}

static WgGuess
read_guess (GKeyFile *file, const char *group, const WgBsp *bsp, GError **error)
{
  g_autofree char *layout_key = dup_key (file, group, "Layout");
  g_autofree char *skip_key = dup_key (file, group, "Skip");
  g_autofree char *skip = g_key_file_get_value (file, group, skip_key, NULL);
  GError *cause = NULL;
  g_autofree char *text = g_key_file_has_group (file, group)
                              ? g_key_file_get_string (file, group, layout_key, &cause)
                              : NULL;
  WgGuess guess = { NULL };

  /* For a bad escape, GLib gives both a text and an error. */
  if (cause != NULL)
    g_propagate_error (error, cause);
  else if (text != NULL &&
           (skip == NULL ||
            g_ascii_string_to_unsigned (g_strstrip (skip), 10, 0, G_MAXINT64, &guess.skip, error)))
    guess.layout = wg_record_layout_parse (text, bsp->family->big_endian, error);
  return guess;
}

WgGuess
wg_guesses_lookup (const WgBsp *bsp, const WgLump *lump, WgProblems *warnings)
{
  g_return_val_if_fail (bsp != NULL && lump != NULL, (WgGuess){ NULL });

  g_autofree char *path = dup_path (), *shown = wg_path_display (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (GKeyFile) file = load (path, &error);

  if (error != NULL)
    {
      wg_problems_add (warnings, WG_SEVERITY_WARNING, path, NULL, WG_NO_OFFSET, "%s",
                       error->message);
      return (WgGuess){ NULL };
    }

  g_autofree char *group = dup_group (file, bsp, lump);
  WgGuess guess = read_guess (file, group, bsp, &error);
  if (error != NULL)
    wg_problems_add (warnings, WG_SEVERITY_WARNING, path, NULL, WG_NO_OFFSET,
                     _ ("Mend the layout under [%s] in %s, which cannot be used: %s"), group, shown,
                     error->message);
  return guess;
}

static gboolean
check_seen (GKeyFile *file, const char *group, const WgBsp *bsp, WgGuess *seen, GError **error)
{
  g_auto (WgGuess) believed = *seen;

  *seen = read_guess (file, group, bsp, NULL);
  return seen->layout == NULL || wg_guess_equal (seen, &believed) ||
         wg_fail (error, WG_ERROR_USAGE,
                  _ ("Nothing was changed, because “%s” has been remembered for this lump in the "
                     "meantime. Try again to replace it."),
                  seen->layout->text);
}

gboolean
wg_guesses_remember (
    const WgBsp *bsp, const WgLump *lump, const WgGuess *guess, WgGuess *seen, GError **error)
{
  g_return_val_if_fail (bsp != NULL && lump != NULL && guess != NULL, FALSE);

  g_autofree char *path = dup_path ();
  g_autoptr (WgFileLock) lock = wg_file_lock_acquire (path);
  g_autoptr (GKeyFile) file = load (path, error);
  g_autofree char *group = file != NULL ? dup_group (file, bsp, lump) : NULL;

  if (file == NULL || (seen != NULL && !check_seen (file, group, bsp, seen, error)))
    return FALSE;

  g_autofree char *layout_key = dup_key (file, group, "Layout");
  g_autofree char *skip_key = dup_key (file, group, "Skip");
  if (guess->layout == NULL)
    g_key_file_remove_group (file, group, NULL);
  else
    {
      g_key_file_set_string (file, group, layout_key, guess->layout->text);
      g_key_file_set_uint64 (file, group, skip_key, guess->skip);
    }

  g_autofree char *text = g_key_file_to_data (file, NULL, NULL);
  if (!wg_output_save_durably (path, text, error))
    return FALSE;
  if (seen != NULL)
    {
      wg_guess_clear (seen);
      *seen = wg_guess_copy (guess);
    }
  return TRUE;
}
