#include "unreal/textures/wg-pack.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "base/wg-text.h"
#include "files/wg-file.h"
#include "unreal/package/wg-ue-object.h"
#include "unreal/textures/wg-animations.h"
#include "unreal/textures/wg-unreal-texture.h"

#include <glib/gi18n.h>

#define MOST_MIPS_IN_GAME 32
#define LONGEST_SIDE_IN_GAME 8192
#define MOST_DECODED_MIB_IN_GAME 512

struct _WgPack
{
  WgGame *game;
  char *folder;
  GRecMutex mutex;
  GHashTable
      *listings; /* folder -> (name, in any letter case -> the first such name in byte order) */
  GHashTable *objections; /* chain -> why it is not replaced, or NULL */
};

const char *
wg_status_get_name (WgStatus status)
{
  static const char *const names[] = { "replaces", "rejected", "ignored", "orphan", "side-file" };

  return names[status];
}

WgPack *
wg_pack_new (WgGame *game, const char *folder)
{
  WgPack *pack = g_new0 (WgPack, 1);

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

static gpointer
open_shown_pack (WgGame *game)
{
  g_autofree char *folder = wg_pack_dup_default_folder (game);

  return wg_pack_new (game, folder);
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

char *
wg_pack_dup_relative_path (const WgExport *export)
{
  g_autofree char *path = wg_export_dup_full_path (export);

  if (strpbrk (path, "/\\") != NULL || strstr (path, "..") != NULL || *path == '.' ||
      g_str_has_suffix (path, "."))
    return NULL;
  return g_strconcat (g_strdelimit (path, ".", '/'), ".dds", NULL);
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

      listing = g_hash_table_new_full (wg_text_hash_blind, wg_text_equal_blind, g_free, NULL);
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
wg_pack_locate (WgPack *pack, const WgExport *export)
{
  g_autofree char *relative = wg_pack_dup_relative_path (export);
  g_auto (GStrv) parts = relative != NULL ? g_strsplit (relative, "/", -1) : NULL;
  char *path = parts != NULL ? g_strdup (pack->folder) : NULL;

  for (guint i = 0; path != NULL && parts[i] != NULL; i++)
    {
      g_autofree char *parent = path;

      path = find_part (pack, parent, parts[i]);
    }
  return path;
}

gboolean
wg_pack_check_header (const WgDds *dds, GError **error)
{
  g_return_val_if_fail (dds != NULL, FALSE);

  gboolean is_dxt = g_str_equal (dds->four_cc, "DXT1") || g_str_equal (dds->four_cc, "DXT5");

  if (!is_dxt && dds->format_name == NULL)
    return wg_fail (
        error, WG_ERROR_UNSUPPORTED,
        _ ("The game reads only DXT1 and DXT5, and this is neither. Save it as one flat "
           "picture in one of those."));
  if (!is_dxt)
    return wg_fail (
        error, WG_ERROR_UNSUPPORTED,
        g_str_equal (dds->four_cc, "DX10")
            ? _ ("It is %s with a DX10 header, and the game reads only DXT1 and DXT5 with the "
                 "older header. Save it as one of those.")
            : _ ("It is %s, and the game reads only DXT1 and DXT5. Save it as one of those."),
        dds->format_name);
  if (dds->header_size != WG_DDS_HEADER_SIZE || dds->pixel_format_size != WG_DDS_PIXEL_FORMAT_SIZE)
    return wg_fail (error, WG_ERROR_DAMAGED,
                    _ ("Its header gives its own size as %u and its pixel format’s as %u, where "
                       "the game wants %d and %d. Save it with another program."),
                    dds->header_size, dds->pixel_format_size, WG_DDS_HEADER_SIZE,
                    WG_DDS_PIXEL_FORMAT_SIZE);
  if (dds->caps2 != 0)
    return wg_fail (
        error, WG_ERROR_UNSUPPORTED,
        _ ("Its header has flags of a cube map or a volume (0x%X). Save it as one flat picture."),
        dds->caps2);
  if (dds->mip_count > MOST_MIPS_IN_GAME)
    return wg_fail (
        error, WG_ERROR_DAMAGED,
        _ ("Its header claims %u mips, and the game allows %d. Save it with another program."),
        dds->mip_count, MOST_MIPS_IN_GAME);
  if ((guint64) dds->width * dds->height > MOST_DECODED_MIB_IN_GAME * WG_MIB / sizeof (WgColour))
    return wg_fail (
        error, WG_ERROR_LIMIT,
        _ ("It is %u × %u, and the game decodes no picture of more than %d MiB. Make it "
           "at most %d texels a side."),
        dds->width, dds->height, MOST_DECODED_MIB_IN_GAME, LONGEST_SIDE_IN_GAME);
  if (MAX (dds->width, dds->height) > LONGEST_SIDE_IN_GAME)
    return wg_fail (error, WG_ERROR_LIMIT,
                    _ ("It is %u × %u, and the game stops with an error when a level has a texture "
                       "of more than %d texels a side. Make it no larger than that."),
                    dds->width, dds->height, LONGEST_SIDE_IN_GAME);
  if (dds->n_levels < dds->n_declared)
    return wg_fail (error, WG_ERROR_DAMAGED,
                    _ ("It is cut short, with %d of its %d mips whole. Save or copy it again."),
                    dds->n_levels, dds->n_declared);
  return TRUE;
}

static void
refuse (WgReplacement *replacement, WgStatus status, const char *reason)
{
  replacement->status = status;
  replacement->message = g_strdup_printf (_ ("OpenHP1 will not use this file. %s"), reason);
}

WgReplacement *
wg_replacement_open (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WgSource) source = wg_file_open (path, &error);
  WgReplacement *replacement = g_new0 (WgReplacement, 1);
  g_autoptr (GError) objection = NULL;
  WgDds dds = { 0 };

  replacement->path = g_strdup (path);
  replacement->texture = source != NULL ? wg_dds_texture_open (source, &dds, NULL, &error) : NULL;
  /* What we do not decode says nothing of the game, so its own reason comes first. */
  if (replacement->texture != NULL ||
      (dds.width > 0 && !g_error_matches (error, WG_ERROR, WG_ERROR_DAMAGED)))
    wg_pack_check_header (&dds, &objection);
  if (replacement->texture == NULL && !wg_text_equal_blind (wg_path_get_extension (path), "dds"))
    refuse (replacement, WG_STATUS_REJECTED,
            _ ("It reads DDS files only. Convert the picture to DDS to use it in the game."));
  else if (objection != NULL || replacement->texture == NULL)
    refuse (replacement, WG_STATUS_REJECTED, (objection ?: error)->message);
  return replacement;
}

void
wg_replacement_free (WgReplacement *replacement)
{
  g_return_if_fail (replacement != NULL);

  g_clear_pointer (&replacement->texture, wg_texture_unref);
  g_free (replacement->message);
  g_free (replacement->path);
  g_free (replacement);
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
      g_autoptr (WgReplacement) file = path != NULL ? wg_replacement_open (path) : NULL;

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
  if (wanted == NULL)
    return g_strdup (
        _ ("The texture’s name cannot be written as a path, so nothing can replace it."));
  if (relative == NULL || !wg_text_equal_blind (relative, wanted))
    return g_strdup_printf (_ ("The game looks for Textures/%s. Put the file there."), wanted);
  if (found == NULL)
    return g_strdup_printf (_ ("The game looks in another folder, whose name differs only in "
                               "letter case. Move the file to %s."),
                            wanted);

  g_autofree char *other = wg_path_display (wg_path_get_relative (pack->folder, found));
  return g_strdup_printf (
      _ ("The game takes %s, which differs only in letter case. Remove one of them."), other);
}

WgReplacement *
wg_pack_judge (WgPack *pack, const WgExport *export, const char *path)
{
  WgReplacement *replacement = wg_replacement_open (path);
  g_autofree char *name = wg_export_dup_full_path (export);

  if (replacement->status != WG_STATUS_REPLACES)
    return replacement;

  g_autofree char *objection =
      !is_replaceable (export)
          ? g_strdup_printf (_("%s is a %s, which the game draws while it runs and never replaces. Remove the file."), name, wg_export_get_entry (export)->class_name)
          : object_to_place (pack, export, path) ?: g_strdup (object_to_animation (pack, export));
  if (objection != NULL)
    refuse (replacement, WG_STATUS_IGNORED, objection);
  else
    replacement->message = g_strdup_printf (_ ("OpenHP1 will use this file for %s."), name);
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
