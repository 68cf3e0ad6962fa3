#include "model/gltf/wg-gltf-materials.h"

#include "base/wg-parallel.h"
#include "image/png/wg-png.h"

#define GL_NEAREST 9728
#define GL_LINEAR 9729
#define GL_LINEAR_MIPMAP_LINEAR 9987

typedef struct
{
  const WgMaterial *material; /* the first that needs it */
  GBytes *png;
} Picture;

struct _WgGltfMaterials
{
  WgGltfFile *file;
  GHashTable *numbers; /* of whatever is in the file already, by its members */
  GArray *pictures;
};

WgGltfMaterials *
wg_gltf_materials_new (WgGltfFile *file)
{
  g_return_val_if_fail (file != NULL, NULL);

  WgGltfMaterials *self = g_new (WgGltfMaterials, 1);

  *self = (WgGltfMaterials){ file, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                             g_array_new (FALSE, FALSE, sizeof (Picture)) };
  return self;
}

void
wg_gltf_materials_free (WgGltfMaterials *self)
{
  g_return_if_fail (self != NULL);

  g_hash_table_unref (self->numbers);
  g_array_unref (self->pictures);
  g_free (self);
}

void
wg_gltf_convert_colour (WgColour colour, float result[4])
{
  for (int i = 0; i < 3; i++)
    {
      float shown = (float) (colour >> 8 * i & 255) / 255;

      result[i] =
          shown <= 0.04045F ? shown / 12.92F : MIN (powf ((shown + 0.055F) / 1.055F, 2.4F), 1);
    }
  result[3] = (float) WG_ALPHA (colour) / 255;
}

/* glTF blends by alpha alone. So what adds light is as opaque as it is bright, and what modulates
 * is a black that is as opaque as it darkens. */
static WgColour
express_as_alpha (WgColour colour, const WgMaterial *material)
{
  guint red = WG_RED (colour), green = WG_GREEN (colour), blue = WG_BLUE (colour);
  guint brightest = MAX (red, MAX (green, blue));

  if (material->blend == WG_BLEND_ALPHA)
    return colour;
  if (material->blend == WG_BLEND_REPLACE)
    return material->flags & WG_MATERIAL_MASKED ? colour : colour | WG_OPAQUE;
  if ((material->flags & WG_MATERIAL_MASKED) && WG_ALPHA (colour) < 128)
    return 0;
  if (material->blend == WG_BLEND_MODULATE)
    return WG_RGBA (0, 0, 0, 255 - MIN (2 * (red + green + blue) / 3, 255));
  return brightest == 0 ? 0
                        : WG_RGBA (255 * red / brightest, 255 * green / brightest,
                                   255 * blue / brightest, brightest);
}

/* Takes ownership of `members`. */
static int
add_once (WgGltfMaterials *self, WgGltfList list, char *members)
{
  gpointer number;

  if (g_hash_table_lookup_extended (self->numbers, members, NULL, &number))
    g_free (members);
  else
    {
      number = GINT_TO_POINTER (wg_gltf_add (self->file, list, "%s", members));
      g_hash_table_insert (self->numbers, members, number);
    }
  return GPOINTER_TO_INT (number);
}

static int
add_texture (WgGltfMaterials *self, const WgMaterial *material)
{
  g_autofree char *key = g_strdup_printf ("%" G_GUINT64_FORMAT " %d %d", material->base.image->id,
                                          material->blend, material->flags & WG_MATERIAL_MASKED);
  int sampler =
      add_once (self, WG_GLTF_SAMPLERS,
                g_strdup_printf ("\"magFilter\":%d,\"minFilter\":%d",
                                 material->flags & WG_MATERIAL_NEAREST ? GL_NEAREST : GL_LINEAR,
                                 GL_LINEAR_MIPMAP_LINEAR));

  if (!g_hash_table_contains (self->numbers, key))
    {
      g_hash_table_insert (self->numbers, g_strdup (key), GUINT_TO_POINTER (self->pictures->len));
      g_array_append_vals (self->pictures, &(Picture){ material }, 1);
    }
  return add_once (self, WG_GLTF_TEXTURES,
                   g_strdup_printf ("\"sampler\":%d,\"source\":%d", sampler,
                                    GPOINTER_TO_INT (g_hash_table_lookup (self->numbers, key))));
}

int
wg_gltf_materials_add (WgGltfMaterials *self, const WgMaterial *material, gboolean has_uv)
{
  g_return_val_if_fail (self != NULL && material != NULL, 0);

  gboolean is_textured = has_uv && material->base.image != NULL;
  WgColour colour = material->flags & WG_MATERIAL_VERTEX_COLOURS ? G_MAXUINT32 : material->colour;
  g_autofree char *name = wg_gltf_quote (material->name);
  GString *json = g_string_new (NULL);
  float factor[4];

  wg_gltf_convert_colour (is_textured ? colour : express_as_alpha (colour, material), factor);
  g_string_printf (
      json,
      "\"name\":%s,\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"baseColorFactor\":", name);
  wg_gltf_append_floats (json, factor, 4);
  if (is_textured)
    wg_gltf_append (json, "\"baseColorTexture\":{\"index\":%d}", add_texture (self, material));
  g_string_append_c (json, '}');
  if (material->blend != WG_BLEND_REPLACE)
    wg_gltf_append (json, "\"alphaMode\":\"BLEND\"");
  else if (material->flags & WG_MATERIAL_MASKED)
    wg_gltf_append (json, "\"alphaMode\":\"MASK\"");
  if (material->flags & WG_MATERIAL_TWO_SIDED)
    wg_gltf_append (json, "\"doubleSided\":true");
  return add_once (self, WG_GLTF_MATERIALS, g_string_free (json, FALSE));
}

static void
encode_picture (guint index, gpointer pictures)
{
  Picture *picture = (Picture *) pictures + index;
  const WgImage *source = picture->material->base.image;
  g_autoptr (WgImage) image = wg_image_new_rgba (source->width, source->height);
  gsize count = wg_image_count_texels (image);

  for (gsize i = 0; i < count; i++)
    image->colours[i] = express_as_alpha (source->colours[i], picture->material);
  picture->png = wg_png_encode (image);
}

void
wg_gltf_materials_finish (WgGltfMaterials *self)
{
  g_return_if_fail (self != NULL);

  if (wg_gltf_file_has_failed (self->file))
    return;
  wg_parallel_for (self->pictures->len, encode_picture, self->pictures->data, NULL,
                   self->file->cancellable);
  for (guint i = 0; i < self->pictures->len; i++)
    {
      const Picture *picture = &g_array_index (self->pictures, Picture, i);
      g_autoptr (GBytes) png = picture->png;
      g_autofree char *name = wg_gltf_quote (picture->material->name);

      if (png != NULL)
        wg_gltf_add (self->file, WG_GLTF_IMAGES,
                     "\"name\":%s,\"mimeType\":\"image/png\",\"bufferView\":%d", name,
                     wg_gltf_add_view (self->file, g_bytes_get_data (png, NULL),
                                       g_bytes_get_size (png), WG_GLTF_OTHER_DATA));
    }
}
