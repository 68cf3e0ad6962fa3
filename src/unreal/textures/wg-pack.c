#include "unreal/textures/wg-pack.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "files/wg-file.h"
#include "unreal/package/wg-ue-object.h"
#include "unreal/textures/wg-animations.h"
#include "unreal/textures/wg-pack-choices.h"
#include "unreal/textures/wg-rebuilt.h"
#include "unreal/textures/wg-unreal-texture.h"

#include <glib/gi18n.h>

/* Windows counts the closing NUL in its 260, and the renderer starts from "..\Textures\". */
#define D3D10_LONGEST_PLACE (259 - 12)

struct _WgPack
{
  WgGame *game;
  char *folder;
  WgTarget target;
  GRecMutex mutex;
  GHashTable *packages; /* rebuilt ones by name; listed on first use */
  GHashTable
      *listings; /* folder -> (name, in any letter case -> the first such name in byte order) */
  GHashTable *objections; /* chain -> why it is not replaced, or NULL */
};

WgPack *
wg_pack_new (WgGame *game, const char *folder, WgTarget target)
{
  g_return_val_if_fail (game != NULL && target < WG_N_TARGETS, NULL);

  WgPack *pack = g_new0 (WgPack, 1);

  pack->target = target;
  pack->game = game;
  pack->folder = folder != NULL ? g_canonicalize_filename (folder, NULL) : NULL;
  pack->listings =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_hash_table_unref);
  pack->objections = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_rec_mutex_init (&pack->mutex);
  return pack;
}

void
wg_pack_free (WgPack *pack)
{
  g_return_if_fail (pack != NULL);

  g_hash_table_unref (pack->objections);
  g_clear_pointer (&pack->packages, g_hash_table_unref);
  g_hash_table_unref (pack->listings);
  g_rec_mutex_clear (&pack->mutex);
  g_free (pack->folder);
  g_free (pack);
}

char *
wg_pack_dup_default_folder (WgGame *game)
{
  const char *root = wg_game_get_root (game);

  return root == NULL ? NULL : wg_file_find (root, "Textures") ?: g_build_filename (root, "Textures", NULL);
}

WgPack *
wg_pack_open (WgGame *game, const char *folder, WgTarget target)
{
  g_autofree char *inner = folder == NULL                 ? wg_pack_dup_default_folder (game)
                           : target != WG_TARGET_PACKAGES ? wg_file_find (folder, "Textures")
                                                          : NULL;

  return wg_pack_new (game, inner ?: folder, target);
}

/* Only the window has choices, so only there is a target suggested. */
static gpointer
open_shown_pack (WgGame *game)
{
  const char *root = wg_game_get_root (game), *reason;
  g_autoptr (GVariant) choices = wg_game_dup_option (game, WG_PACK_CHOICES, WG_PACK_CHOICES_TYPE);

  if (root == NULL || choices == NULL)
    return wg_pack_open (game, NULL, WG_TARGET_OPENHP1);

  g_autofree char *folder = wg_pack_choices_dup (choices, root, WG_CHOICE_PACK);
  return wg_pack_open (
      game, folder != NULL && wg_file_exists (folder) ? folder : NULL,
      wg_pack_choices_get_target (choices, root, wg_target_suggest (root, &reason)));
}

WgPack *
wg_pack_get_shown (WgGame *game)
{
  static const WgGameCacheType type = { "pack", open_shown_pack, (GDestroyNotify) wg_pack_free };

  return wg_game_get_cache (game, &type);
}

const char *
wg_pack_get_folder (WgPack *pack)
{
  g_return_val_if_fail (pack != NULL, NULL);

  return pack->folder;
}

WgTarget
wg_pack_get_target (WgPack *pack)
{
  g_return_val_if_fail (pack != NULL, WG_TARGET_OPENHP1);

  return pack->target;
}

char *
wg_pack_dup_relative_path (const WgExport *export)
{
  return wg_pack_dup_place (export, WG_ROLE_PICTURE);
}

char *
wg_pack_dup_place (const WgExport *export, WgFileRole role)
{
  g_return_val_if_fail (export != NULL, NULL);

  g_autofree char *path = wg_export_dup_full_path (export);

  if (strpbrk (path, "/\\") != NULL || strstr (path, "..") != NULL || *path == '.' ||
      g_str_has_suffix (path, "."))
    return NULL;
  return g_strconcat (g_strdelimit (path, ".", '/'), wg_file_role_get_ending (role), NULL);
}

/* The rule of wg_file_find (), without reading a folder of thousands once for each of its files. */
static char *
find_part (WgPack *pack, const char *folder, const char *name)
{
  g_autofree char *exact = g_build_filename (folder, name, NULL);

  if (g_file_test (exact, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&exact);

  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&pack->mutex);
  GHashTable *listing = g_hash_table_lookup (pack->listings, folder);
  if (listing == NULL)
    {
      g_autoptr (GPtrArray) entries = wg_file_list (folder, NULL);

      listing = g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, g_free, NULL);
      g_hash_table_insert (pack->listings, g_strdup (folder), listing);
      for (guint i = 0; entries != NULL && i < entries->len; i++)
        {
          const char *item = ((const WgFolderEntry *) entries->pdata[i])->name;

          if (strcmp (item, g_hash_table_lookup (listing, item) ?: item) <= 0)
            g_hash_table_add (listing, g_strdup (item));
        }
    }

  const char *found = g_hash_table_lookup (listing, name);
  return found != NULL ? g_build_filename (folder, found, NULL) : NULL;
}

char *
wg_pack_locate_side_file (WgPack *pack, const WgExport *export, WgFileRole role)
{
  g_return_val_if_fail (pack != NULL && export != NULL, NULL);

  g_autofree char *relative =
      wg_target_reads (pack->target, role) ? wg_pack_dup_place (export, role) : NULL;
  g_auto (GStrv) parts = relative != NULL ? g_strsplit (relative, "/", -1) : NULL;
  char *path = parts != NULL ? g_strdup (pack->folder) : NULL;

  for (guint i = 0; path != NULL && parts[i] != NULL; i++)
    {
      g_autofree char *parent = path;

      path = find_part (pack, parent, parts[i]);
      /* OpenHP1 does not take a link for a folder unless its name is exact. */
      if (path != NULL && pack->target == WG_TARGET_OPENHP1 && parts[i + 1] != NULL &&
          !g_str_has_suffix (path, parts[i]) && g_file_test (path, G_FILE_TEST_IS_SYMLINK))
        g_clear_pointer (&path, g_free);
    }
  return path;
}

/* Of packages with one name, the first is taken. The game's own is no replacement for itself. */
static char *
locate_package (WgPack *pack, const WgUePackage *package)
{
  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&pack->mutex);

  if (pack->packages == NULL)
    {
      g_autoptr (GPtrArray) paths =
          pack->folder != NULL ? wg_rebuilt_list (pack->folder, NULL) : NULL;

      pack->packages =
          g_hash_table_new_full (wg_text_case_hash, wg_text_case_equal, g_free, g_free);
      for (guint i = paths != NULL ? paths->len : 0; i-- > 0;)
        g_hash_table_insert (pack->packages, wg_path_dup_stem (paths->pdata[i]),
                             g_build_filename (pack->folder, paths->pdata[i], NULL));
    }

  g_autofree char *name = wg_path_dup_stem (wg_source_get_path (package->source));
  const char *path = g_hash_table_lookup (pack->packages, name);
  return g_strcmp0 (path, wg_source_get_path (package->source)) != 0 ? g_strdup (path) : NULL;
}

char *
wg_pack_locate (WgPack *pack, const WgExport *export)
{
  g_return_val_if_fail (pack != NULL && export != NULL, NULL);

  return pack->target == WG_TARGET_PACKAGES
             ? locate_package (pack, export->package)
             : wg_pack_locate_side_file (pack, export, WG_ROLE_PICTURE);
}

static gboolean
is_replaceable (const WgExport *export)
{
  return wg_ue_entry_is_a (wg_export_get_entry (export), "Texture");
}

static char *
object_to_chain (WgPack *pack, const GArray *chain)
{
  g_autofree char *lacking = NULL, *unequal = NULL;
  int width = 0, height = 0;
  guint n_lacking = 0;

  for (guint i = 0; i < chain->len; i++)
    {
      const WgExport *frame = &g_array_index (chain, WgExport, i);
      g_autofree char *path = is_replaceable (frame) ? wg_pack_locate (pack, frame) : NULL;
      g_autoptr (WgReplacement) file =
          path != NULL ? wg_replacement_open (path, pack->target) : NULL;

      if (file == NULL || file->status != WG_STATUS_REPLACES)
        {
          if (n_lacking++ == 0)
            lacking = wg_export_dup_full_path (frame);
        }
      else if (width == 0)
        {
          width = file->texture->width;
          height = file->texture->height;
        }
      else if (unequal == NULL &&
               (file->texture->width != width || file->texture->height != height))
        unequal = g_strdup_printf (_ ("The frames of its animation differ in size: %s is %d × %d, "
                                      "and the first is %d × %d. Give them all one size."),
                                   wg_export_get_entry (frame)->name, file->texture->width,
                                   file->texture->height, width, height);
    }
  if (n_lacking > 0)
    return g_strdup_printf (_ ("Its animation has no usable replacement for %u of its %u frames, "
                               "the first being %s. Replace every frame."),
                            n_lacking, chain->len, lacking);
  return g_steal_pointer (&unequal);
}

/* NULL if the texture is no frame, or a frame of a chain that is replaced whole. */
static const char *
object_to_animation (WgPack *pack, const WgExport *export)
{
  g_autoptr (WgDeferredCancel) deferred = wg_job_defer_cancel ();
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&pack->mutex);
  const GPtrArray *chains = wg_animations_get_chains (pack->game, export);
  const char *objection = NULL;

  for (guint i = 0; chains != NULL && i < chains->len; i++)
    {
      if (!g_hash_table_contains (pack->objections, chains->pdata[i]))
        g_hash_table_insert (pack->objections, chains->pdata[i],
                             object_to_chain (pack, chains->pdata[i]));
      objection = g_hash_table_lookup (pack->objections, chains->pdata[i]);
      if (objection == NULL)
        break;
    }
  return objection;
}

/* Why the game, looking for `export`'s file, does not come to `path`; NULL if it does. */
static char *
object_to_place (WgPack *pack, const WgExport *export, const char *path)
{
  g_autofree char *found = wg_pack_locate (pack, export),
                  *wanted = wg_pack_dup_relative_path (export);
  g_autofree char *canonical = g_canonicalize_filename (path, NULL);
  const char *relative =
      pack->folder != NULL ? wg_path_get_relative (pack->folder, canonical) : NULL;

  if (g_strcmp0 (found, canonical) == 0)
    return NULL;
  if (relative == NULL || !wg_text_case_equal (relative, wanted))
    return g_strdup_printf (_ ("The game looks for Textures/%s. Put the file there."), wanted);
  if (found == NULL)
    return g_strdup_printf (
        _ ("The game looks in another folder, or passes over a link, whose name differs only in "
           "letter case. Move the file to %s."),
        wanted);

  g_autofree char *other = wg_path_display (wg_path_get_relative (pack->folder, found));
  return g_strdup_printf (
      _ ("The game takes %s, which differs only in letter case. Remove one of them."), other);
}

char *
wg_pack_object_to_texture (WgTarget target, const WgExport *export)
{
  g_return_val_if_fail (export != NULL, NULL);

  g_autofree char *name = wg_export_dup_full_path (export),
                  *place = wg_pack_dup_relative_path (export);
  g_autoptr (WgUeObject) object = target == WG_TARGET_D3D9
                                      ? wg_ue_object_read (export->package, export->reference, NULL)
                                      : NULL;

  if (!is_replaceable (export))
    return g_strdup_printf (
        _ ("%s is a %s, which the game draws while it runs and never replaces. Remove the file."),
        name, wg_export_get_entry (export)->class_name);
  if (object != NULL && wg_ue_properties_get_int (object->properties, "bRealtime", FALSE))
    return g_strdup_printf (_ ("%s is marked as changing while the game runs (bRealtime), so it is "
                               "never replaced. Remove the file."),
                            name);
  if (place == NULL)
    return g_strdup (
        _ ("The texture’s name cannot be written as a path, so nothing can replace it."));
  if (target == WG_TARGET_D3D10 && g_utf8_strlen (place, -1) > D3D10_LONGEST_PLACE)
    return g_strdup (
        _ ("The texture’s path would be longer than the 260 characters that the renderer allows."));
  return NULL;
}

WgReplacement *
wg_pack_judge (WgPack *pack, const WgExport *export, const char *path)
{
  g_return_val_if_fail (pack != NULL && export != NULL && path != NULL, NULL);

  if (pack->target == WG_TARGET_PACKAGES && wg_package_index_is_package_name (path))
    return wg_rebuilt_open (pack->game, export, path);

  WgReplacement *replacement = wg_replacement_open (path, pack->target);
  if (replacement->status != WG_STATUS_REPLACES)
    return replacement;

  g_autofree char *name = wg_export_dup_full_path (export);
  g_autofree char *objection =
      pack->target == WG_TARGET_PACKAGES
          ? g_strdup (_ ("They load rebuilt packages only. Import the file in the editor."))
          : wg_pack_object_to_texture (pack->target, export);
  if (objection == NULL)
    objection = object_to_place (pack, export, path);
  /* The other renderers look for each frame by itself. */
  if (objection == NULL && pack->target == WG_TARGET_OPENHP1)
    objection = g_strdup (object_to_animation (pack, export));
  if (objection != NULL)
    wg_replacement_refuse (replacement, WG_STATUS_IGNORED, objection);
  else
    wg_replacement_approve (replacement, name);
  return replacement;
}

WgTexture *
wg_pack_provide_texture (WgGame *game, const WgExport *export, WgProblems *warnings, GError **error)
{
  WgPack *pack =
      wg_game_get_replacing (game) && wg_ue_entry_is_texture (wg_export_get_entry (export))
          ? wg_pack_get_shown (game)
          : NULL;
  g_autofree char *path = pack != NULL ? wg_pack_locate (pack, export) : NULL;
  g_autoptr (WgReplacement) replacement = path != NULL ? wg_pack_judge (pack, export, path) : NULL;

  if (replacement == NULL || replacement->status != WG_STATUS_REPLACES)
    {
      if (replacement != NULL)
        wg_problems_add (warnings, WG_SEVERITY_WARNING, path, NULL, WG_NO_OFFSET, "%s",
                         replacement->message);
      return wg_unreal_texture_open (game, export, warnings, error);
    }

  g_autoptr (WgUeObject) object = wg_ue_object_read (export->package, export->reference, NULL);
  WgTexture *texture = g_steal_pointer (&replacement->texture);
  const WgTexture *size =
      (texture->packaged = wg_unreal_texture_open (game, export, warnings, NULL)) ?: texture;
  texture->width = wg_ue_properties_get_int (object->properties, "USize", size->width);
  texture->height = wg_ue_properties_get_int (object->properties, "VSize", size->height);
  return texture;
}
