/* Every shape of a scene with every filter, textured with noise, in which any wrong texel or weight
 * shows. */
#include "sample/gputest/wg-gputest.h"
#include "sample/wg-showroom.h"
#include "scenes/view/wg-scene-view.h"

typedef struct
{
  const char *suffix;
  float scale;
  int face;
  WgSceneShading shading;
  WgGputestViewpoint viewpoint;
} Variation;

static const char *const filters[] = { "nearest", "bilinear", "mipmapped" };

static const Variation variations[] = {
  { "", 1, WG_NOVA_ALL_FACES, WG_SHADING_SURFACE },
  { ", scale 0.3, face 0, from below", 0.3F, 0, WG_SHADING_UNLIT, { .right = -0.6, .down = -1.1 } },
  { ", scale 7.5, lit, close up",
    7.5F,
    WG_NOVA_ALL_FACES,
    WG_SHADING_LIT,
    { { 0.9, 0.1, 0 }, 2.9, 0.2 } },
};

/* Takes ownership of `object`. */
static void
compare (WgGputest *test,
         const char *name,
         const WgScene *base,
         WgNovaObject *object,
         const Variation *variation)
{
  g_autoptr (WgNovaWorld) world = wg_nova_world_put (base->world, object);
  g_autoptr (WgMesh) ring = wg_showroom_make_ring ();
  g_autoptr (WgAsset) mesh = wg_asset_new_for_mesh ("ring", ring);
  g_autoptr (WgScene) scene = wg_scene_derive (base, world, mesh);
  WgSceneViewSettings view = wg_scene_view_make_settings (scene);

  view.shading = variation->shading;
  wg_gputest_compare_turned (test, name, &wg_scene_view, &view, &variation->viewpoint);
}

static void
run_shape (WgGputest *test,
           WgNovaType type,
           WgNovaFilter filter,
           WgAsset *texture,
           const Variation *variation)
{
  g_autoptr (WgScene) base = wg_scene_new_for_shape (type, texture, filter, variation->scale);
  g_autoptr (WgJsonValue) json = wg_json_ref (wg_nova_world_find (base->world, 1)->json);
  g_autofree char *name = g_strdup_printf ("%s %s%s", wg_nova_type_get_keyword (type),
                                           filters[filter], variation->suffix);

  wg_json_change (&json, "Mesh", wg_json_new (WG_JSON_STRING, "ring"));
  wg_json_change (&json, "Color", wg_json_new (WG_JSON_STRING, "#3070B0"));
  wg_json_change (&json, "TextureFace", wg_json_new_int (variation->face));
  wg_json_change (&json, "Rotation", wg_nova_vector_new ((float[]){ 0.21F, -0.13F, 0.17F }));
  compare (test, name, base, wg_nova_object_new (json), variation);
}

static void
run_faces (WgGputest *test, WgAsset *texture)
{
  /* Turns that bring each face to the front. */
  static const WgGputestViewpoint viewpoints[] = { { .right = -1 },  { .right = 2 },
                                                   { .down = 0.5 },  { .down = -1.6 },
                                                   { .right = 0.2 }, { .right = 3.3 } };

  for (int face = 1; face < (int) G_N_ELEMENTS (viewpoints); face++)
    {
      g_autofree char *suffix = g_strdup_printf (", scale 2, face %d", face);

      run_shape (test, WG_NOVA_CUBE, face % 2, texture,
                 &(Variation){ suffix, 2, face, WG_SHADING_UNLIT, viewpoints[face] });
    }
}

static void
run_showroom (WgGputest *test, WgAsset *texture)
{
  const char *name = texture->name;
  g_autoptr (WgNovaWorld) world = wg_showroom_make_world (
      &(WgShowroomTextures){ name, name, name, name, name, name, name, name });
  g_autoptr (WgNovaObject) faded =
      wg_nova_object_with (wg_nova_world_find (world, 1), "ColorFade", wg_json_new_real (0.4F));
  g_autoptr (WgScene) bare = wg_scene_new_for_shape (WG_NOVA_CUBE, texture, WG_NOVA_NEAREST, 1);
  g_autoptr (WgScene) base = wg_scene_derive (bare, world, NULL);

  compare (test, "scene, faded and blended", base,
           wg_nova_object_with (faded, "Color", wg_json_new (WG_JSON_STRING, "#FFFFFF90")),
           &(Variation){ .shading = WG_SHADING_LIT });

  WgSceneViewSettings view = wg_scene_view_make_settings (base);
  view.selected = 4;
  wg_gputest_compare_view (test, "UV layout", &wg_uv_view, &view, &WG_VIEW_SETTINGS_DEFAULT, NULL);
}

void
wg_gputest_run_scenes (WgGputest *test)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autoptr (WgImage) noise = wg_image_new_rgba (181, 127);

  for (gsize i = 0; i < wg_image_count_texels (noise); i++)
    noise->colours[i] = g_rand_int (random);

  g_autoptr (WgAsset) texture = wg_asset_new_for_image ("noise", noise);
  for (WgNovaType type = 0; type <= WG_NOVA_MESH; type++)
    for (WgNovaFilter filter = 0; filter <= WG_NOVA_MIPMAPPED; filter++)
      for (gsize i = 0; i < G_N_ELEMENTS (variations); i++)
        run_shape (test, type, filter, texture, &variations[i]);
  run_faces (test, texture);
  run_showroom (test, texture);
}
