#include "unreal/levels/wg-material-pictures.h"

#include "base/wg-parallel.h"
#include "image/wg-mip-chain.h"
#include "unreal/levels/wg-placeholder.h"
#include "unreal/textures/wg-pack.h"

typedef struct
{
  WgGame *game;
  const GPtrArray *materials;
  WgProblems *warnings;
  WgTexture **textures; /* by material; NULL where it has failed */
  int side;             /* that no picture may exceed */
} Loader;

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

static void
decode (guint index, gpointer data)
{
  const Loader *loader = data;
  WgUnrealMaterial *material = loader->materials->pdata[index];
  g_autoptr (GError) error = NULL;

  material->mips = wg_mip_chain_new ();
  if (loader->textures[index] != NULL &&
      !wg_mip_chain_add_stored (material->mips, loader->textures[index], loader->side, FALSE,
                                loader->warnings, &error))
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
  const char *path = NULL;

  wg_parallel_for (materials->len, open_texture, &loader, NULL, cancellable);
  for (guint i = 0; i < materials->len && path == NULL; i++)
    if (textures[i] != NULL)
      path =
          wg_source_get_path (((WgUnrealMaterial *) materials->pdata[i])->origin.package->source);
  loader.side = wg_mip_chain_choose_side (textures, materials->len, path, warnings);
  wg_parallel_for (materials->len, decode, &loader, NULL, cancellable);
  for (guint i = 0; i < materials->len; i++)
    g_clear_pointer (&textures[i], wg_texture_unref);
  if (!g_cancellable_is_cancelled (cancellable))
    add_placeholders (materials, cancellable);
}
