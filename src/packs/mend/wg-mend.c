#include "packs/mend/wg-mend.h"

#include "base/wg-text.h"
#include "image/wg-bleed.h"
#include "image/wg-resample.h"
#include "packs/mend/wg-repairs.h"

#include <glib/gi18n.h>

typedef struct
{
  WgImage *picture;
  const WgTexture *texture;
  WgCompareFlags flags;
  WgImage *original;       /* as the repairs want it */
  WgCompareResult *result; /* NULL if the picture has changed since */
  WgMends done;
} Mender;

gboolean
wg_mends_parse (const char *text, WgMends *mends, GError **error)
{
  g_return_val_if_fail (text != NULL && mends != NULL, FALSE);

  g_auto (GStrv) words = g_strsplit (text, ",", -1);

  *mends = 0;
  for (guint i = 0; words[i] != NULL; i++)
    {
      const char *word = g_strstrip (words[i]);
      WgMends named = wg_text_case_equal (word, "all") ? WG_ALL_MENDS : 0;

      for (WgFindingKind kind = 0; kind < WG_N_FINDING_KINDS; kind++)
        if (wg_text_case_equal (word, wg_finding_kind_get_name (kind)))
          named = WG_MEND (kind) & WG_ALL_MENDS;
      if (named == 0 && !wg_text_case_equal (word, "none"))
        return wg_fail (error, WG_ERROR_USAGE,
                        _ ("“%s” cannot be mended. Name any of mask, fringe, colour, seam and "
                           "mips, with commas between them, or all, or none."),
                        word);
      *mends |= named;
    }
  return TRUE;
}

char *
wg_mends_join (WgMends mends, const char *(*spell) (WgFindingKind kind))
{
  g_return_val_if_fail (spell != NULL, NULL);

  GString *text = g_string_new (NULL);

  for (WgFindingKind kind = 0; kind < WG_N_FINDING_KINDS; kind++)
    if (mends & WG_MEND (kind))
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", spell (kind));
  return g_string_free (text, FALSE);
}

WgMends
wg_mends_from_findings (const GPtrArray *findings)
{
  g_return_val_if_fail (findings != NULL, 0);

  WgMends mends = 0;

  for (guint i = 0; i < findings->len; i++)
    mends |= WG_MEND (((const WgFinding *) findings->pdata[i])->kind);
  return mends & WG_ALL_MENDS;
}

const char *
wg_mend_get_label (WgFindingKind kind)
{
  g_return_val_if_fail (WG_MEND (kind) & WG_ALL_MENDS, NULL);

  const char *const labels[] = {
    [WG_FINDING_MASK] = _ ("Restore Mask"),    [WG_FINDING_SEAM] = _ ("Make It Tile"),
    [WG_FINDING_FRINGE] = _ ("Remove Fringe"), [WG_FINDING_COLOUR] = _ ("Match Colours"),
    [WG_FINDING_MIPS] = _ ("Rebuild Mips"),
  };

  return labels[kind];
}

/* The finding is valid until the next repair. */
static const WgFinding *
find (Mender *mender, WgFindingKind kind)
{
  if (mender->result == NULL)
    {
      g_autoptr (WgTexture) texture = wg_texture_new_for_image (mender->picture);

      mender->result =
          wg_compare (mender->texture, texture,
                      mender->flags | WG_COMPARE_BOUNDED | WG_COMPARE_NO_METRICS, NULL);
    }
  return mender->result != NULL ? wg_findings_find (mender->result->findings, kind) : NULL;
}

static void
note_repair (Mender *mender, WgMends kinds)
{
  mender->done |= kinds;
  g_clear_pointer (&mender->result, wg_compare_result_free);
}

static gboolean
load_original (Mender *mender, gboolean mask, GError **error)
{
  g_autoptr (WgImage) whole =
      wg_compare_load (mender->texture, 0, mask, WG_MAX_AUDITED_ORIGINAL_SIDE, error);
  g_autoptr (WgImage) fitted = whole != NULL
                                   ? wg_resample (whole, MIN (whole->width, mender->picture->width),
                                                  MIN (whole->height, mender->picture->height))
                                   : NULL;

  g_clear_pointer (&mender->original, wg_image_unref);
  mender->original = fitted != NULL ? wg_bleed (fitted) : NULL;
  return fitted != NULL;
}

static void
mend_mask (Mender *mender)
{
  /* A picture that has been redrawn is not compared further, but it needs a mask all the same. */
  if (wg_has_transparency (mender->picture) ? find (mender, WG_FINDING_MASK) == NULL
                                            : !wg_has_transparency (mender->original))
    return;
  wg_repair_mask (mender->picture, mender->original);
  note_repair (mender, WG_MEND (WG_FINDING_MASK));
}

static void
mend_fringe (Mender *mender)
{
  /* What is blended shows its faint texels, so those keep their colours. */
  guint least_alpha = mender->flags & WG_COMPARE_ALPHA_WANTED ? 1 : 128;

  if (!wg_has_transparency (mender->picture))
    return;

  gboolean is_found = find (mender, WG_FINDING_FRINGE) != NULL;
  wg_bleed_in_place (mender->picture, least_alpha);
  note_repair (mender, is_found ? WG_MEND (WG_FINDING_FRINGE) : 0);
  for (int round = 0; round < 2 && find (mender, WG_FINDING_FRINGE) != NULL; round++)
    {
      wg_repair_fringe (mender->picture, mender->original, round == 0);
      wg_bleed_in_place (mender->picture, least_alpha);
      note_repair (mender, WG_MEND (WG_FINDING_FRINGE));
    }
}

/* Clipping can undo a part of the first round. */
static void
mend_colour (Mender *mender)
{
  for (int round = 0; round < 2 && find (mender, WG_FINDING_COLOUR) != NULL; round++)
    {
      wg_repair_colour (mender->picture, mender->original);
      note_repair (mender, WG_MEND (WG_FINDING_COLOUR));
    }
}

static void
mend_seam (Mender *mender)
{
  const WgFinding *seam = find (mender, WG_FINDING_SEAM);

  if (seam == NULL)
    return;
  for (int rows = FALSE; rows <= TRUE; rows++)
    if (seam->axes[rows])
      wg_repair_seam (mender->picture, mender->original, rows);
  note_repair (mender, WG_MEND (WG_FINDING_SEAM));
}

gboolean
wg_mend_picture (WgImage *picture,
                 const WgTexture *original,
                 WgMends wanted,
                 WgCompareFlags flags,
                 WgMends *done,
                 GError **error)
{
  g_return_val_if_fail (picture != NULL && original != NULL && done != NULL, FALSE);

  Mender mender = { picture, original, flags };

  /* The comparison can tell from the picture's own alpha that the original is meant as masked. */
  if (!original->masked && wg_has_transparency (picture))
    find (&mender, WG_FINDING_MASK);

  gboolean is_loaded = load_original (
      &mender, mender.result != NULL ? mender.result->masked : original->masked, error);
  if (is_loaded && wanted & WG_MEND (WG_FINDING_MASK))
    mend_mask (&mender);
  if (is_loaded && wanted & WG_MEND (WG_FINDING_FRINGE))
    mend_fringe (&mender);
  if (is_loaded && wanted & WG_MEND (WG_FINDING_COLOUR))
    mend_colour (&mender);
  if (is_loaded && wanted & WG_MEND (WG_FINDING_SEAM))
    mend_seam (&mender);

  *done |= mender.done;
  g_clear_pointer (&mender.result, wg_compare_result_free);
  g_clear_pointer (&mender.original, wg_image_unref);
  return is_loaded;
}
