#include "packs/wg-pair-finder.h"

#include "base/wg-path.h"
#include "packs/wg-judge.h"
#include "packs/wg-original.h"
#include "packs/wg-pack-scan.h"
#include "unreal/package/wg-ue-texture.h"
#include "unreal/wg-games.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

/* Takes ownership of `texture` and `error`. */
static void
set_side (
    WgPairing *pairing, WgSideIndex side, const char *label, WgTexture *texture, GError **error)
{
  if (*error != NULL)
    wg_pairing_add_sentence (pairing, (*error)->message, TRUE);
  g_clear_error (error);
  wg_pairing_set_side (pairing, side, label, texture);
}

/* A package's texture is always taken as packaged, whatever the window shows elsewhere. */
static void
set_node (WgPairing *pairing, WgSideIndex side, const char *label, WgNode *node)
{
  GError *error = NULL;
  WgTexture *texture =
      WG_IS_OBJECT_NODE (node)
          ? wg_original_open (wg_object_node_get_game (WG_OBJECT_NODE (node)),
                              wg_object_node_get_export (WG_OBJECT_NODE (node)), &error)
          : wg_node_open_texture (node, NULL, &error);

  set_side (pairing, side, label, texture, &error);
}

static void
set_compressed (WgPairing *pairing, WgSideIndex side)
{
  const WgTexture *original = pairing->sides[WG_SIDE_ORIGINAL].texture;

  if (original != NULL && original->compressed != NULL)
    wg_pairing_set_side (pairing, side, _ ("Compressed mips"),
                         wg_texture_ref (original->compressed));
}

static WgReplacement *
judge (WgPairing *pairing, WgGame *game, const WgExport *export, const char *path)
{
  WgReplacement *replacement = wg_pack_judge (wg_pack_get_shown (game), export, path);

  pairing->flags = wg_judge_choose_flags (wg_pack_get_shown (game), export);
  wg_pairing_add_sentence (pairing, replacement->message,
                           replacement->status != WG_STATUS_REPLACES);
  return replacement;
}

static void
pair_object (WgPairing *pairing, WgObjectNode *node, gboolean compressed)
{
  WgGame *game = wg_object_node_get_game (node);
  const WgExport *export = wg_object_node_get_export (node);
  WgPack *pack = wg_pack_get_shown (game);
  g_autofree char *path = compressed ? NULL : wg_pack_locate (pack, export),
                  *wanted = wg_pack_dup_relative_path (export);

  set_node (pairing, WG_SIDE_ORIGINAL, _ ("Original"), WG_NODE (node));
  set_compressed (pairing, path != NULL ? WG_SIDE_THIRD : WG_SIDE_OTHER);
  if (path != NULL)
    {
      g_autoptr (WgReplacement) replacement = judge (pairing, game, export, path);
      const WgTexture *original = pairing->sides[WG_SIDE_ORIGINAL].texture;

      /* A rebuilt package's texture is masked wherever the original is. */
      if (original != NULL && replacement->texture != NULL)
        replacement->texture->masked |= original->masked;
      wg_pairing_set_side (pairing, WG_SIDE_OTHER, _ ("Replacement"),
                           g_steal_pointer (&replacement->texture));
      pairing->watched = g_steal_pointer (&path);
    }
  else if (compressed)
    wg_pairing_add_sentence (
        pairing,
        pairing->sides[WG_SIDE_OTHER].texture != NULL
            ? _ ("These are the compressed mips (CompMips) that the package itself holds.")
            : _ ("The package holds no compressed mips for this texture."),
        FALSE);
  else if (wg_node_has_flag (WG_NODE (node), WG_NODE_COMPUTED) || wanted == NULL)
    wg_pairing_add_sentence (pairing, _ ("The game never replaces this texture."), FALSE);
  else if (wg_pack_get_target (pack) == WG_TARGET_PACKAGES)
    wg_pairing_add_sentence (pairing, _ ("The pack has no rebuilt package for this texture."),
                             FALSE);
  else
    {
      g_autofree char *sentence =
          g_strdup_printf (_ ("There is no replacement. %s would look for Textures/%s."),
                           wg_target_get_label (wg_pack_get_target (pack)), wanted);

      wg_pairing_add_sentence (pairing, sentence, FALSE);
      if (wg_pack_get_folder (pack) != NULL)
        pairing->watched = g_build_filename (wg_pack_get_folder (pack), wanted, NULL);
    }
}

static void
pair_file (WgPairing *pairing, WgDocument *document, WgNode *node)
{
  const char *path = wg_node_get_info (node)->file;
  WgGame *game = wg_games_get_for_file (wg_document_get_context (document), path);
  const char *folder = wg_pack_get_folder (wg_pack_get_shown (game));
  g_autoptr (WgCatalogue) catalogue = folder != NULL && wg_node_has_flag (node, WG_NODE_FILE)
                                          ? wg_catalogue_new (game, NULL, NULL)
                                          : NULL;
  const char *relative = catalogue != NULL ? wg_path_get_relative (folder, path) ?: path + 1 : NULL;
  const WgCatalogueEntry *exact = relative != NULL ? wg_catalogue_find (catalogue, relative) : NULL;
  const WgCatalogueEntry *entry = exact != NULL || relative == NULL ? exact
                                  : wg_pack_is_picture (path)
                                      ? wg_catalogue_recognise (catalogue, relative, NULL)
                                      : wg_catalogue_guess (catalogue, relative);
  GError *error = NULL;

  pairing->watched = g_strdup (path);
  set_node (pairing, WG_SIDE_OTHER,
            entry != NULL ? _ ("Replacement") : wg_node_get_info (node)->name, node);
  if (entry == NULL)
    {
      wg_pairing_add_sentence (
          pairing,
          _ ("This file stands for no texture of a game. Choose a picture to compare it with."),
          FALSE);
      return;
    }
  wg_replacement_free (judge (pairing, game, &entry->export, path));
  set_side (pairing, WG_SIDE_ORIGINAL, exact != NULL ? _ ("Original") : _ ("Likely original"),
            wg_original_open (game, &entry->export, &error), &error);
  set_compressed (pairing, WG_SIDE_THIRD);
}

WgPairing *
wg_pair_with_counterpart (WgDocument *document, WgNode *node, gboolean compressed)
{
  WgPairing *pairing = wg_pairing_new ();

  if (WG_IS_OBJECT_NODE (node))
    pair_object (pairing, WG_OBJECT_NODE (node), compressed);
  else
    pair_file (pairing, document, node);
  wg_pairing_load (pairing);
  return pairing;
}

WgAddress *
wg_pair_find_namesake (WgNode *node, WgNode *file)
{
  g_return_val_if_fail (WG_IS_NODE (node) && WG_IS_NODE (file), NULL);

  g_autoptr (WgNode) found = WG_IS_OBJECT_NODE (node) && wg_node_get_file (node) != file
                                 ? wg_node_find_by_key (file, wg_node_get_info (node)->key)
                                 : NULL;

  return found != NULL && wg_node_has_flag (found, WG_NODE_TEXTURE) ? wg_node_dup_address (found)
                                                                    : NULL;
}

WgPairing *
wg_pair_with_other (WgDocument *document, WgNode *node, const WgAddress *other)
{
  WgPairing *pairing = wg_pairing_new ();
  GError *error = NULL;
  g_autoptr (WgNode) found = wg_document_resolve (document, other, &error);

  set_node (pairing, WG_SIDE_ORIGINAL, wg_node_get_info (node)->name, node);
  pairing->watched = g_strdup (other->file);
  if (found == NULL)
    set_side (pairing, WG_SIDE_OTHER, NULL, NULL, &error);
  else
    set_node (pairing, WG_SIDE_OTHER, wg_node_get_info (found)->name, found);

  /* The same texture of another package is a rebuilt one, whose compressed mips are what is drawn.
   */
  const WgTexture *texture = pairing->sides[WG_SIDE_OTHER].texture;
  if (texture != NULL && texture->compressed != NULL &&
      g_strcmp0 (other->key, wg_node_get_info (node)->key) == 0)
    wg_pairing_set_side (pairing, WG_SIDE_OTHER, _ ("Compressed mips"),
                         wg_texture_ref (texture->compressed));
  if (found != NULL && WG_IS_OBJECT_NODE (node) && other->key == NULL)
    wg_replacement_free (judge (pairing, wg_object_node_get_game (WG_OBJECT_NODE (node)),
                                wg_object_node_get_export (WG_OBJECT_NODE (node)), other->file));
  wg_pairing_load (pairing);
  return pairing;
}

WgPairing *
wg_pair_audited (const WgAudit *audit, const WgAuditFile *file)
{
  WgPairing *pairing = wg_pairing_new ();
  const WgFinding *clash = wg_findings_find (file->findings, WG_FINDING_CASE_CLASH);
  g_autoptr (GError) original_error = NULL, error = NULL;
  WgTexture *original = wg_audit_file_open_original (file, audit->game, &original_error),
            *replacement =
                file->role != WG_ROLE_FLAGS ? wg_audit_file_open (file, audit->game, &error) : NULL;

  pairing->watched = g_strdup (file->path);
  pairing->flags = file->flags;
  /* The audit's word is out of date if either file has changed or gone since. */
  if (original_error != NULL && original_error->domain == G_IO_ERROR)
    wg_pairing_add_sentence (pairing, original_error->message, TRUE);
  else if (error != NULL && (error->domain == G_IO_ERROR || file->status == WG_STATUS_REPLACES))
    wg_pairing_add_sentence (pairing, error->message, TRUE);
  else
    wg_pairing_add_sentence (pairing, file->message, wg_status_is_fault (file->status));
  wg_pairing_set_side (pairing, WG_SIDE_ORIGINAL,
                       file->texture != NULL ? _ ("Original") : _ ("Likely original"), original);
  wg_pairing_set_side (pairing, WG_SIDE_OTHER,
                       file->status == WG_STATUS_SIDE_FILE ? _ ("Extra layer") : _ ("Replacement"),
                       replacement);
  wg_pairing_load (pairing);
  if (clash != NULL && pairing->comparison != NULL)
    wg_findings_add (pairing->comparison->findings, clash->kind, clash->remedy, "%s",
                     clash->message);
  return pairing;
}

WgPairing *
wg_pair_changed (WgGame *game, const WgObjectChange *change)
{
  g_return_val_if_fail (game != NULL && change != NULL, NULL);

  WgPairing *pairing = wg_pairing_new ();
  const WgExport *exports[] = {
    [WG_SIDE_ORIGINAL] = &change->before, [WG_SIDE_OTHER] = &change->after
  };
  GError *error = NULL;

  for (WgSideIndex side = WG_SIDE_ORIGINAL; side <= WG_SIDE_OTHER; side++)
    {
      if (exports[side]->reference == 0 ||
          !wg_ue_entry_is_texture (wg_export_get_entry (exports[side])))
        continue;

      g_autoptr (WgTexture) texture = wg_original_open (game, exports[side], &error);
      g_prefix_error (&error,
                      "%s: ", side == WG_SIDE_OTHER ? _ ("Other package") : _ ("This package"));

      gboolean is_compressed =
          side == WG_SIDE_OTHER && texture != NULL && texture->compressed != NULL;
      set_side (pairing, side,
                is_compressed           ? _ ("Compressed mips")
                : side == WG_SIDE_OTHER ? _ ("Other package")
                                        : _ ("This package"),
                is_compressed ? wg_texture_ref (texture->compressed) : g_steal_pointer (&texture),
                &error);
    }
  if (!wg_ue_entry_is_texture (wg_object_change_get_entry (change)))
    wg_pairing_add_sentence (
        pairing, _ ("This object is not a texture. Open it in each package to see its fields."),
        FALSE);
  wg_pairing_load (pairing);
  return pairing;
}

WgPairing *
wg_pair_mended (const WgAudit *audit, const WgAuditFile *file, GBytes *mended)
{
  g_return_val_if_fail (audit != NULL && file != NULL && mended != NULL, NULL);

  WgPairing *pairing = wg_pairing_new ();
  g_autoptr (WgSource) source = wg_source_new_for_bytes (file->path, mended, NULL);
  GError *error = NULL;

  pairing->flags = file->flags;
  set_side (pairing, WG_SIDE_ORIGINAL, _ ("Original"),
            wg_audit_file_open_original (file, audit->game, &error), &error);
  set_side (pairing, WG_SIDE_THIRD, _ ("Before"), wg_audit_file_open (file, audit->game, &error),
            &error);
  set_side (pairing, WG_SIDE_OTHER, _ ("After"), wg_dds_texture_open (source, NULL, NULL, &error),
            &error);
  wg_pairing_load (pairing);
  return pairing;
}
