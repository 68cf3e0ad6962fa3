#include "fuzz/fuzz-seeds.h"

#include "image/png/wg-png.h"
#include "sample/wg-baths.h"
#include "sample/wg-level-builder.h"
#include "sample/wg-procedural-builder.h"
#include "scenes/nova/wg-obj.h"
#include "scenes/sync/wg-packet.h"
#include "support/test-maps.h"
#include "support/test-packs.h"
#include "support/test-sim.h"
#include "support/test-worlds.h"
#include "unreal/water/wg-state-file.h"

#include <zlib.h>

/* One of each kind, feeding each other.  */
static GBytes *
build_moving (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (WgImage) image = test_pattern (32, 8);
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (69);
  int fire = wg_package_builder_declare (builder, "FireTexture", "Fire");
  int frame = wg_package_builder_add_frame (builder, "Frame", image, fire, 30);

  for (WgSimKind kind = WG_SIM_WET; kind <= WG_SIM_ICE; kind++)
    {
      g_autoptr (WgSimSpec) spec =
          test_random_spec (random, kind, 32, 8, kind == WG_SIM_ICE ? 0 : 8);

      wg_package_builder_add_procedural (builder, spec, fire, frame);
    }
  return wg_package_builder_finish (builder);
}

void
fuzz_sow_packages (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, test_build_package (61));
  g_ptr_array_add (seeds, test_build_package (69));
  g_ptr_array_add (seeds, test_build_borrower ("Lender.Shared"));
  g_ptr_array_add (seeds, test_build_direct (7, 7, 6, (guint8[64]){ 1, 2, 3 }, 64));
  g_ptr_array_add (seeds, build_moving ());
}

static GBytes *
build_room (guint version)
{
  g_autoptr (WgPackageBuilder) builder = wg_package_builder_new (version);
  g_autoptr (WgImage) image = test_pattern (4, 4);
  int grain = wg_package_builder_add_material (builder, "Grain", image,
                                               &(WgAttachments){ .draw_scale = 0.5F });
  int wall = wg_package_builder_add_material (builder, "Wall", image,
                                              &(WgAttachments){ grain, grain, grain });
  WgQuad quads[6];

  for (guint i = 0; i < G_N_ELEMENTS (quads); i++)
    quads[i] = (WgQuad){
      i > 0 ? wall : 0, { 90 - 9.0 * i, 8.0 * i - 40, 48 }, { 0, 32, 0 }, { 0, 0, -32 }, 1U << 2 * i
    };
  wg_package_builder_add_level (builder, &(WgLevelPlan){ quads, G_N_ELEMENTS (quads),
                                                         &(WgLamp){ { 0, 0, 40 }, 9, 99, 99, 9 }, 1,
                                                         .default_texture = wall });
  return wg_package_builder_finish (builder);
}

void
fuzz_sow_levels (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, build_room (61));
  g_ptr_array_add (seeds, build_room (69));
}

void
fuzz_sow_maps (GPtrArray *seeds)
{
  g_auto (WgBspPlan) town;

  test_plan_town (&town);
  g_ptr_array_add (seeds, test_build_textured_map (29));
  g_ptr_array_add (seeds, test_build_textured_map (30));
  g_ptr_array_add (seeds, test_build_map ((WgBspPlan){ "IBSP", 46 }));
  g_ptr_array_add (seeds, test_build_map ((WgBspPlan){ "VBSP", 21, .pack = TRUE }));
  g_ptr_array_add (seeds, test_build_map ((WgBspPlan){ "rBSP", 37 }));
  g_ptr_array_add (seeds, test_build_map ((WgBspPlan){ "IBSP", 41, .n_lumps = 20 }));
  g_ptr_array_add (seeds, test_build_map ((WgBspPlan){ "VBSP", 21, .version_first = TRUE }));
  g_ptr_array_add (seeds, test_build_source_map ());
  g_ptr_array_add (seeds, wg_bsp_build (&town));
  g_ptr_array_add (seeds, test_build_water_map ());
}

void
fuzz_sow_rooms (GPtrArray *seeds)
{
  static const TestRoom rooms[] = {
    { "\x1D", 29 },
    { "\x1E", 30, .keys = "\"rendermode\" \"2\" \"renderamt\" \"99\"" },
    { "IBSP", 38, .door_flags = 0x10 },
    { "IBSP", 46, .has_hill = TRUE, .is_unlit = TRUE },
    { "VBSP", 20, .keys = "\"angles\" \"1 2 3\"", .has_hill = TRUE },
    { "rBSP", 51, .has_hill = TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rooms); i++)
    g_ptr_array_add (seeds, test_build_room (&rooms[i]));
}

void
fuzz_sow_shader_scripts (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, test_text ("/* a */ wall // b\n{\ncull none\nqer_editorimage e.tga\n"
                                     "{\nanimMap 2 \"a b\" c\nblendFunc GL_ONE GL_ONE\n}\n"
                                     "{ map $lightmap\ntcGen environment }\n}\n"
                                     "sky { skyparms - - - }\n"));
}

void
fuzz_sow_zips (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, test_build_zip ());
}

static void
sow_text (GPtrArray *seeds, const char *text)
{
  gsize size;
  char *wide = g_convert (text, -1, "UTF-16", "UTF-8", NULL, &size, NULL);

  g_ptr_array_add (seeds, test_text (text));
  g_ptr_array_add (seeds, g_bytes_new_take (wide, size));
}

void
fuzz_sow_entities (GPtrArray *seeds)
{
  sow_text (seeds, "ENTITIES01\n{\n\"classname\" \"light\" // lit\n\"origin\" \"1 2 3\"\n}\n"
                   "{\n\"targetname\" \"b\"\n\"a\" \"b\"\n\"a\" \"é\"\n}");
}

void
fuzz_sow_inis (GPtrArray *seeds)
{
  sow_text (seeds, "[Engine.Engine]\r\nLanguage=ita\r\n; a remark\r\n[Core.System]\r\n"
                   "Paths=..\\Textures\\*.utx\r\nPaths[1]=\"*.*\" ; here\r\n");
}

void
fuzz_sow_layouts (GPtrArray *seeds)
{
  static const char *const layouts[] = {
    "5f4B",
    "24",
    ">3f:origin 2H:u,v I:plane>1 i>~2",
    "<bB?hlLqQedc 6s:name 3x 5r",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (layouts); i++)
    g_ptr_array_add (seeds, test_text (layouts[i]));
}

void
fuzz_sow_filters (GPtrArray *seeds)
{
  g_ptr_array_add (
      seeds, test_text ("abs(x - 1) * 2 >= 5e3 or not (flags & 0x60 = 32 && row % 2 != 0);-x"));
  g_ptr_array_add (seeds,
                   test_text ("classname=func_* origin.z < -4 \"red key\" model = *4;classname"));
  g_ptr_array_add (seeds, test_text ("name ~ 'a b' || name = 1 2 3;name"));
}

static GBytes *
build_bc7 (void)
{
  GBytes *file = test_set_u32 (
      test_set_u32 (test_build_dds (1, FALSE, 1, WG_CODEC_BC3), 84, 0x30315844), 28, 3);

  for (gsize offset = 128; offset < 148; offset += 4)
    file = test_set_u32 (file, offset, offset == 128 ? 98 : 0);
  return file;
}

static GBytes *
build_plain_dds (void)
{
  static const guint32 words[][2] = { { 12, 9 },    { 16, 13 },   { 80, 0x41 },
                                      { 84, 0 },    { 88, 16 },   { 92, 0xF00 },
                                      { 96, 0xF0 }, { 100, 0xF }, { 104, 0xF000 } };
  GBytes *file = test_build_dds (1, FALSE, 1, WG_CODEC_BC1);

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    file = test_set_u32 (file, words[i][0], words[i][1]);
  return file;
}

void
fuzz_sow_dds (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, test_build_dds (4, TRUE, 1, WG_CODEC_BC1));
  g_ptr_array_add (seeds, build_bc7 ());
  g_ptr_array_add (seeds, build_plain_dds ());
}

/* Eight by eight and interlaced. Its rows are stored unpacked, so that a change reaches them. */
static GBytes *
build_interlaced_png (guint8 depth, WgPngColourType type, int channels)
{
  static const int passes[][2] = { { 1, 1 }, { 1, 1 }, { 2, 1 }, { 2, 2 },
                                   { 4, 2 }, { 4, 4 }, { 8, 4 } };
  GByteArray *file =
      g_byte_array_append (g_byte_array_new (), (const guint8 *) WG_PNG_SIGNATURE, 8);
  guint8 header[13] = { [3] = 8, [7] = 8, depth, type, [12] = 1 }, rows[600] = { 0 }, packed[700];
  uLongf size = 0, packed_size = sizeof packed;

  for (gsize pass = 0; pass < G_N_ELEMENTS (passes); pass++)
    for (int y = 0; y < passes[pass][1];
         y++, size += 1 + (passes[pass][0] * channels * depth + 7) / 8)
      rows[size] = (pass + y) % 5;
  g_assert_cmpint (compress2 (packed, &packed_size, rows, size, Z_NO_COMPRESSION), ==, Z_OK);
  wg_png_append_chunk (file, "IHDR", header, sizeof header);
  if (type == WG_PNG_GREY || type == WG_PNG_RGB)
    wg_png_append_chunk (file, "tRNS", "\0\1\0\2\0\3", 2 * (gsize) channels);
  wg_png_append_chunk (file, "IDAT", packed, packed_size);
  wg_png_append_chunk (file, "IEND", "", 0);
  return g_byte_array_free_to_bytes (file);
}

void
fuzz_sow_pngs (GPtrArray *seeds)
{
  g_autoptr (WgImage) indexed = test_pattern (9, 7), colour = wg_image_to_rgba (indexed);

  indexed->palette[3] = 0;
  g_ptr_array_add (seeds, wg_png_encode (indexed));
  g_ptr_array_add (seeds, wg_png_encode (colour));
  g_ptr_array_add (seeds, build_interlaced_png (2, WG_PNG_GREY, 1));
  g_ptr_array_add (seeds, build_interlaced_png (16, WG_PNG_RGB, 3));
}

static void
put_big_endian (guint8 *at, guint32 value)
{
  memcpy (at, &(guint32){ GUINT32_TO_BE (value) }, 4);
}

void
fuzz_repair_png (guint8 *data, gsize size)
{
  enum
  {
    STORED_HEADER = 7
  };

  for (gsize at = 8; at + 12 <= size;)
    {
      guint8 *body = data + at + 8;
      guint32 length;

      memcpy (&length, data + at, 4);
      length = GUINT32_FROM_BE (length);
      if (length > size - at - 12)
        break;
      if (length >= STORED_HEADER + 4 && memcmp (body - 4, "IDAT\x78\x01\x01", 7) == 0)
        put_big_endian (body + length - 4,
                        adler32 (1, body + STORED_HEADER, length - STORED_HEADER - 4));
      put_big_endian (body + length, crc32 (0, body - 4, length + 4));
      at += length + 12;
    }
}

WgTimeline *
fuzz_timeline_new (WgSimKind kind)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (kind);
  g_autoptr (WgSimSpec) spec = test_random_spec (random, kind, 16, 8, 6);

  return test_timeline (spec);
}

void
fuzz_sow_states (GPtrArray *seeds)
{
  for (WgSimKind kind = WG_SIM_WET; kind <= WG_SIM_ANIMATION; kind++)
    {
      g_autoptr (WgTimeline) timeline = fuzz_timeline_new (kind);

      test_seek (timeline, 3);
      g_ptr_array_add (seeds, wg_state_file_encode (wg_timeline_get_state (timeline)));
    }
}

void
fuzz_sow_reviews (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, test_text ("{\"version\": 1, \"reviews\": [\n"
                                     "{\"hash\": \"0a\", \"subject\": \"Pkg.Stone\", \"verdict\": "
                                     "\"redo\", \"note\": \"\\u00e9\"},\n"
                                     "{\"hash\": \"0b\", \"subject\": \"a/b.dds\", \"verdict\": "
                                     "\"accept\", \"note\": null}]}"));
}

void
fuzz_sow_manifests (GPtrArray *seeds)
{
  sow_text (seeds, "{\"version\":1,\"files\":[\n{\"file\":\"Textures/Pkg/Fence.dds\","
                   "\"source\":\"/art/100%25/Pkg.Fence.png\",\"source_hash\":\"0a\","
                   "\"recipe\":\"0b\",\"hash\":\"0c\",\"asked\":\"mask, mips\","
                   "\"added\":\"seam\",\"mended\":\"mask\",\"encoded\":\"DXT5\"}]}\n");
}

void
fuzz_sow_guesses (GPtrArray *seeds)
{
  sow_text (seeds, "[Waterglass Layouts]\nVersion=1\n\n[Titanfall 2, lump 1, version "
                   "0]\nLayout=3f:at I>3\nSkip=4\n");
}

void
fuzz_sow_patches (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, test_pack ("iiiiis", 20, 0, 0, 16, 1, "{\"a\" \"\\\"b\\\"\"} \n"));
  g_ptr_array_add (seeds, test_pack ("iiiiiii", 20, 44, 0, 8, 1, 6, 0));
}

void
fuzz_sow_water_lumps (GPtrArray *seeds)
{
  g_auto (WgBspPlan) plan;

  test_plan_water (&plan, FALSE);
  g_ptr_array_add (seeds, g_bytes_ref (plan.lumps[44]));
}

void
fuzz_sow_quake_palettes (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, g_bytes_new_take (g_strnfill (768, 'x'), 768));
}

void
fuzz_sow_frames (GPtrArray *seeds)
{
  g_autoptr (WgTimeline) timeline = fuzz_timeline_new (WG_SIM_WET);

  test_seek (timeline, 1);
  g_autoptr (WgImage) picture = wg_sim_dup_picture (wg_timeline_get_state (timeline)->textures[0]);
  g_ptr_array_add (seeds, g_bytes_new (picture->indices, wg_image_count_texels (picture)));
  g_ptr_array_add (seeds, wg_png_encode (picture));
}

void
fuzz_sow_meshes (GPtrArray *seeds)
{
  g_autoptr (WgNovaObject) pyramid = wg_nova_object_new_of_type (WG_NOVA_PYRAMID, 1);
  g_autofree char *written = wg_obj_write (wg_nova_shape_get_mesh (pyramid));

  g_ptr_array_add (seeds, test_text (written));
  sow_text (seeds,
            "# a square\no square\nv 0 0 0\nv 1 0 0\nv 1 1 0.5\nv 0 1 -1e-1\nvt 0 0\nvt 2 1\n"
            "vn 0 0 1\nf 1/1 2/2 3/1 4/2\nf -1//1 -2//1 -3//1\n");
}

void
fuzz_sow_material_libraries (GPtrArray *seeds)
{
  sow_text (seeds, "# two\r\nnewmtl wall\r\nKd 0,5 1 0\r\n"
                   "map_Kd -s 2 3 -o 0.5 0.25 1 -clamp on \"..\\textures\\tile.png\"\r\n"
                   "map_d tile.png\r\n\r\nnewmtl a b\r\n\tkd 0.25\r\nnewmtl wall\r\n");
}

#define WORN "\"Texture\": \"tile\", \"Position\": {\"X\": 1, \"Y\": 0.5, \"Z\": 2}, \"Scale\": 1"
#define WORLD                                                                                      \
  "{\"Name\": \"a\", \"Platform\": {\"Shape\": \"circle\", \"Size\": 4, \"Color\": "               \
  "\"#102030\"},\n"                                                                                \
  "\"Objects\": [{\"Id\": 1, \"Type\": \"cube\", \"TextureFace\": 2, \"TextureScale\": 2, " WORN   \
  "},\n"                                                                                           \
  "{\"Id\": 2, \"Type\": \"sphere\", \"Radius\": 1, \"TextureFilter\": 2, " WORN "},\n"            \
  "{\"Id\": 3, \"Mesh\": \"shape\", \"TextureFilter\": 1, \"Rotation\": {\"X\": 1}, " WORN "},\n"  \
  "{\"Id\": 4, \"Type\": \"light\", \"Color\": \"1,2,3\", \"ColorFade\": 0.5, \"Power\": 9},\n"    \
  "{\"Id\": 5, \"Type\": \"camera\", \"CameraKind\": \"follow\", \"FollowTargetId\": 1}],\n"       \
  "\"Joints\": [{\"Id\": 6, \"BodyA\": 1, \"BodyB\": 2}], \"Own\": [null, true, \"\\u00e9\"]}"

void
fuzz_sow_scenes (GPtrArray *seeds)
{
  g_ptr_array_add (seeds, test_text (WORLD));
  for (WgNovaType type = WG_NOVA_RAMP; type <= WG_NOVA_FLAT_PICTURE; type++)
    {
      g_autofree char *text =
          g_strdup_printf ("{\"Objects\": [{\"Type\": \"%s\", \"TextureFilter\": %u, " WORN "}]}",
                           wg_nova_type_get_keyword (type), type % 3);

      g_ptr_array_add (seeds, test_text (text));
    }

  g_autoptr (WgNovaWorld) empty = wg_nova_world_new (),
                          world = wg_nova_world_put (empty,
                                                     wg_nova_object_new_of_type (WG_NOVA_CUBE, 1));
  g_autofree char *written = wg_nova_world_write (world, 0);
  sow_text (seeds, written);
}

void
fuzz_sow_streams (GPtrArray *seeds)
{
  g_autoptr (WgImage) indexed = test_pattern (2, 2), image = wg_image_to_rgba (indexed);
  g_autoptr (GBytes) png = wg_png_encode (image),
                     obj = test_text ("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  g_autoptr (GBytes) head = g_bytes_new_from_bytes (png, 0, 20),
                     tail = g_bytes_new_from_bytes (png, 20, g_bytes_get_size (png) - 20);
  g_autoptr (GArray) meshes = g_array_new (FALSE, FALSE, sizeof (WgPacketFile)),
                     textures = g_array_new (FALSE, FALSE, sizeof (WgPacketFile));
  char world[] = WORLD, name[] = "tile.png", other[] = "shape",
       cone[] = "{\"Id\": 9, \"Type\": \"cone\"}", joint[] = "{\"Id\": 7, \"BodyA\": 1}";
  const WgPacket packets[] = {
    { WG_PACKET_SESSION, .token = 5 },
    { WG_PACKET_TEXTURE_CHUNK, .name = name, .index = 1, .total = 2, .data = tail },
    { WG_PACKET_TEXTURE_CHUNK, .name = name, .total = 2, .data = head },
    { WG_PACKET_WORLD_SYNC, .json = world, .meshes = meshes, .textures = textures },
    { WG_PACKET_MESH_CHUNK, .name = other, .total = 1, .data = obj },
    { WG_PACKET_WORLD_EDIT, .op = WG_EDIT_SPAWN, .id = 9, .json = cone, .name = other,
      .data = obj },
    { WG_PACKET_WORLD_EDIT, .op = WG_EDIT_MODIFY, .id = 9, .json = cone },
    { WG_PACKET_WORLD_EDIT, .op = WG_EDIT_ADD_JOINT, .id = 7, .json = joint },
    { WG_PACKET_WORLD_EDIT, .op = WG_EDIT_DELETE, .id = 2 },
    { WG_PACKET_WORLD_SETTINGS, .json = joint, .graphics = joint },
    { WG_PACKET_PLAYER_INFO, .id = 2, .name = other },
    { WG_PACKET_PHYSICS_SYNC },
  };
  GByteArray *stream = g_byte_array_new ();

  g_array_append_vals (meshes, &(WgPacketFile){ other, obj }, 1);
  g_array_append_vals (textures, &(WgPacketFile){ other, png }, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (packets); i++)
    {
      g_autoptr (GBytes) frame = wg_packet_encode (&packets[i]);

      g_byte_array_append (stream, g_bytes_get_data (frame, NULL), g_bytes_get_size (frame));
    }
  g_ptr_array_add (seeds, g_byte_array_free_to_bytes (stream));
}
