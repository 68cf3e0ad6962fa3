/* The texture, mip chain and palette views, on noise: with it, any wrong texel is a wrong pixel. */
#include "core/pictures/wg-picture-views.h"
#include "sample/gputest/wg-gputest.h"

typedef struct
{
  const char *name;
  const WgView *view;
  WgViewSettings settings;
  WgZoom camera;
  gboolean indexed_only;
} Case;

static const Case cases[] = {
  { "nearest", &wg_texture_view },
  { "smooth", &wg_texture_view, { .smooth = TRUE } },
  { "masked", &wg_texture_view, { .mask = TRUE, .checker = TRUE } },
  { "masked smooth", &wg_texture_view, { .mask = TRUE, .smooth = TRUE }, { 7.3, 0.1, -0.2 } },
  { "grid", &wg_texture_view, { .grid = TRUE }, { 23.7, -0.31, 0.27 } },
  { "reduced", &wg_texture_view, { .mask = TRUE }, { 0.61 } },
  { "tiled", &wg_texture_view, { .tile = TRUE, .mip = 1 } },
  { "tiled smooth", &wg_texture_view, { .tile = TRUE, .smooth = TRUE }, { 5.5, 0.16, 0.16 } },
  { "red", &wg_texture_view, { .channel = WG_CHANNEL_RED } },
  { "green", &wg_texture_view, { .channel = WG_CHANNEL_GREEN } },
  { "blue", &wg_texture_view, { .channel = WG_CHANNEL_BLUE } },
  { "alpha", &wg_texture_view, { .channel = WG_CHANNEL_ALPHA, .mask = TRUE } },
  { "indices", &wg_texture_view, { .channel = WG_CHANNEL_INDEX }, .indexed_only = TRUE },
  { "lit entry", &wg_texture_view, { .entry = 7, .light_entry = TRUE }, .indexed_only = TRUE },
  { "true size", &wg_mips_view, { .mask = TRUE, .checker = TRUE } },
  { "one size", &wg_mips_view, { .same_size = TRUE, .grid = TRUE } },
  { "colours", &wg_palette_view, { .entry = 77, .light_entry = TRUE }, .indexed_only = TRUE },
  { "stored alpha", &wg_palette_view, { .stored_alpha = TRUE }, .indexed_only = TRUE },
};

static WgImage *
make_noise (const WgTexture *texture, int level, GError **error)
{
  const WgMip *mip = &texture->mips[level];
  g_autoptr (GRand) random = g_rand_new_with_seed (level);
  WgImage *image = texture->palette != NULL
                       ? wg_image_new_indexed (mip->width, mip->height, texture->palette->shown)
                       : wg_image_new_rgba (mip->width, mip->height);

  for (gsize i = 0; i < wg_image_count_texels (image); i++)
    if (image->indices != NULL)
      image->indices[i] = i % 5 == 0 ? 0 : g_rand_int (random);
    else
      image->colours[i] = g_rand_int (random);
  return image;
}

static WgPicture *
make_picture (gboolean indexed)
{
  g_autoptr (GBytes) nothing = g_bytes_new (NULL, 0);
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("noise", nothing, NULL);
  g_autoptr (WgTexture) texture = wg_texture_new (source, NULL, "noise");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  WgColour colours[WG_PALETTE_SIZE];

  for (int i = 0; i < WG_PALETTE_SIZE; i++)
    colours[i] = g_rand_int (random);
  if (indexed)
    {
      wg_texture_set_palette (texture, "noise", colours, WG_PALETTE_SIZE, NULL, FALSE);
      texture->mask_index = 0;
    }
  for (int width = 93, height = 61; width > 0; width /= 2, height /= 2)
    texture->mips[texture->n_mips++] = (WgMip){ width, MAX (1, height) };
  texture->decode = make_noise;
  return wg_picture_load (texture, NULL, NULL);
}

void
wg_gputest_run_pictures (WgGputest *test)
{
  for (int indexed = TRUE; indexed >= FALSE; indexed--)
    {
      g_autoptr (WgPicture) picture = make_picture (indexed);

      for (const Case *item = cases; item < cases + G_N_ELEMENTS (cases); item++)
        {
          g_autofree char *name =
              g_strjoin (" ", item->view == &wg_mips_view ? "mip chain" : item->view->name,
                         indexed ? "P8" : "RGBA", item->name, NULL);

          if (indexed || !item->indexed_only)
            wg_gputest_compare_view (test, name, item->view, picture, &item->settings,
                                     &item->camera);
        }
    }
}
