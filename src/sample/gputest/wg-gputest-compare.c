/* Each way of comparing, on two pictures whose sizes have nothing in common. */
#include "image/dds/wg-direct-texture.h"
#include "packs/wg-compare-view.h"
#include "sample/gputest/wg-gputest.h"

/* Any bytes are valid blocks. */
static WgTexture *
make_texture (WgCodec codec, int width, int height)
{
  enum
  {
    N_WORDS = 16384
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (width);
  guint32 *words = g_new (guint32, N_WORDS);
  WgPixelFormat format = { codec };

  for (int i = 0; i < N_WORDS; i++)
    words[i] = g_rand_int (random);

  g_autoptr (GBytes) bytes = g_bytes_new_take (words, N_WORDS * sizeof *words);
  g_autoptr (WgSource) source = wg_source_new_for_bytes ("noise", bytes, NULL);
  WgTexture *texture = wg_direct_texture_new (source, NULL, "noise", &format);
  WgLocation whole = wg_source_get_whole (source);
  texture->masked = TRUE;
  for (; height > 0; width /= 2, height /= 2)
    wg_direct_texture_add_mip (texture, width, height, wg_pixels_count_row_bytes (&format, width),
                               &whole);
  return texture;
}

void
wg_gputest_run_comparisons (WgGputest *test)
{
  g_autoptr (WgPairing) pairing = wg_pairing_new ();

  wg_pairing_set_side (pairing, WG_SIDE_ORIGINAL, "A", make_texture (WG_CODEC_BC1, 47, 31));
  wg_pairing_set_side (pairing, WG_SIDE_OTHER, "B", make_texture (WG_CODEC_BC3, 150, 99));
  wg_pairing_set_side (pairing, WG_SIDE_THIRD, "C", make_texture (WG_CODEC_BC1, 94, 62));
  wg_pairing_load (pairing);
  for (WgCompareMode mode = 0; mode < WG_N_COMPARE_MODES; mode++)
    for (int variant = 0; variant < 3; variant++)
      {
        const char *const variants[] = { NULL, "tiled, mip 2, overlay",
                                         mode == WG_COMPARE_FLICKER ? "zoomed, flicked"
                                                                    : "zoomed" };
        g_autofree char *name =
            g_strjoin (" ", "compare", wg_compare_mode_get_name (mode), variants[variant], NULL);
        WgCompareScene scene = { pairing, mode, 0.43, variant == 2 && mode == WG_COMPARE_FLICKER,
                                 variant == 1 ? pairing->comparison->findings->pdata[0] : NULL };
        WgViewSettings settings = WG_VIEW_SETTINGS_DEFAULT;

        settings.tile = variant == 1;
        settings.mip = variant == 1 ? 2 : 0;
        settings.texel = (WgSpot){ 0, 20, 11 };
        wg_gputest_compare_view (test, name, &wg_compare_view, &scene, &settings,
                                 variant == 2 ? &(WgZoom){ 9.3, -0.31, -0.27 } : NULL);
      }
}
