#include "unreal/levels/wg-material-pictures.h"

#include "base/wg-parallel.h"
#include "image/wg-resample.h"
#include "unreal/levels/wg-placeholder.h"
#include "unreal/textures/wg-pack.h"

#include <glib/gi18n.h>

typedef struct
{
  WgGame *game;
  const GPtrArray *materials;
  WgProblems *warnings;
  WgTexture **textures; /* by material; NULL where it has failed */
  int side;             /* that no picture may exceed */
} Loader;

GPtrArray *
wg_material_mips_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) wg_image_unref);
}

static void
give_up (const Loader *loader, WgUnrealMaterial *material, const GError *error)
{
  material->failure = g_strdup (error->message);
  wg_problems_add_error (loader->warnings, wg_source_get_path (material->export.package->source),
                         wg_export_get_entry (&material->export)->path, error);
}

static void
open_texture (guint index, gpointer data)
{
  const Loader *loader = data;
  WgUnrealMaterial *material = loader->materials->pdata[index];
  g_autoptr (GError) error = NULL;

  if (material->failure != NULL)
    return;
  loader->textures[index] =
      wg_pack_provide_texture (loader->game, &material->export, loader->warnings, &error);
  if (loader->textures[index] == NULL)
    give_up (loader, material, error);
  else
    material->replaced = loader->textures[index]->packaged != NULL;
}

/* The largest mip within `side`, or else the last, which has to be averaged down. */
static int
find_top_mip (const WgTexture *texture, int side)
{
  int top = 0;

  while (top < texture->n_mips - 1 &&
         MAX (texture->mips[top].width, texture->mips[top].height) > side)
    top++;
  return top;
}

/* With its chain, which adds a third. */
static guint64
count_bytes (const WgTexture *texture, int side)
{
  const WgMip *top = &texture->mips[find_top_mip (texture, side)];

  return (guint64) CLAMP (top->width, 0, side) * CLAMP (top->height, 0, side) * sizeof (WgColour) *
         4 / 3;
}

/* The texture with which they come to too much, or NULL. */
static const WgUnrealMaterial *
find_excess (const Loader *loader)
{
  guint64 bytes = 0;

  for (guint i = 0; i < loader->materials->len; i++)
    if (loader->textures[i] != NULL &&
        (bytes += count_bytes (loader->textures[i], loader->side)) > WG_MAX_MATERIAL_BYTES)
      return loader->materials->pdata[i];
  return NULL;
}

static void
choose_side (Loader *loader)
{
  const WgUnrealMaterial *excess = find_excess (loader);

  if (excess == NULL)
    return;
  while (find_excess (loader) != NULL)
    loader->side /= 2;
  wg_problems_add (loader->warnings, WG_SEVERITY_WARNING,
                   wg_source_get_path (excess->origin.package->source), NULL, WG_NO_OFFSET,
                   _ ("The level’s textures take more than %ld MiB, so they are reduced to no more "
                      "than %d texels a side. Select one to see it in full."),
                   WG_MAX_MATERIAL_BYTES / WG_MIB, loader->side);
}

static gboolean
is_next_mip (const GPtrArray *mips, const WgMip *mip)
{
  const WgImage *last = mips->pdata[mips->len - 1];

  return MAX (last->width, last->height) > 1 && mip->width == MAX (last->width / 2, 1) &&
         mip->height == MAX (last->height / 2, 1);
}

static gboolean
add_mips (const Loader *loader, const WgTexture *texture, GPtrArray *mips, GError **error)
{
  for (int i = find_top_mip (texture, loader->side); i < texture->n_mips; i++)
    {
      if (mips->len > 0 && !is_next_mip (mips, &texture->mips[i]))
        continue;

      g_autoptr (WgImage) image = wg_texture_load_image (texture, i, loader->warnings, error);
      if (image == NULL)
        return FALSE;

      g_autoptr (WgImage) masked = wg_texture_apply_mask (texture, image, TRUE);
      g_ptr_array_add (mips, MAX (image->width, image->height) > loader->side
                                 ? wg_image_shrink (masked, loader->side)
                                 : wg_image_to_rgba (masked));
    }
  return mips->len > 0 || wg_fail (error, WG_ERROR_NO_PIXELS, _ ("It stores no picture."));
}

static void
decode (guint index, gpointer data)
{
  const Loader *loader = data;
  WgUnrealMaterial *material = loader->materials->pdata[index];
  g_autoptr (GError) error = NULL;

  material->mips = wg_material_mips_new ();
  if (loader->textures[index] != NULL &&
      !add_mips (loader, loader->textures[index], material->mips, &error))
    give_up (loader, material, error);
}

static void
paint_placeholder (guint index, gpointer bare)
{
  WgUnrealMaterial *material = ((GPtrArray *) bare)->pdata[index];

  wg_placeholder_paint (index < WG_MAX_NAMED_PLACEHOLDERS ? material->name : "", material->mips);
}

/* A few bytes of a file are enough to ask for one, so past a point they share a nameless one. */
static void
add_placeholders (const GPtrArray *materials, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) bare = g_ptr_array_new ();

  for (guint i = 0; i < materials->len; i++)
    if (((WgUnrealMaterial *) materials->pdata[i])->mips->len == 0)
      g_ptr_array_add (bare, materials->pdata[i]);
  wg_parallel_for (MIN (bare->len, WG_MAX_NAMED_PLACEHOLDERS + 1), paint_placeholder, bare, NULL,
                   cancellable);
  for (guint i = WG_MAX_NAMED_PLACEHOLDERS + 1; i < bare->len; i++)
    {
      WgUnrealMaterial *material = bare->pdata[i],
                       *nameless = bare->pdata[WG_MAX_NAMED_PLACEHOLDERS];

      g_ptr_array_unref (material->mips);
      material->mips = g_ptr_array_ref (nameless->mips);
    }
}

void
wg_material_pictures_load (WgGame *game,
                           const GPtrArray *materials,
                           WgProblems *warnings,
                           GCancellable *cancellable)
{
  g_autofree WgTexture **textures = g_new0 (WgTexture *, materials->len);
  Loader loader = { game, materials, warnings, textures, WG_MAX_MATERIAL_SIDE };

  wg_parallel_for (materials->len, open_texture, &loader, NULL, cancellable);
  choose_side (&loader);
  wg_parallel_for (materials->len, decode, &loader, NULL, cancellable);
  for (guint i = 0; i < materials->len; i++)
    g_clear_pointer (&textures[i], wg_texture_unref);
  if (!g_cancellable_is_cancelled (cancellable))
    add_placeholders (materials, cancellable);
}
