#include "render/gl/wg-gl-textures.h"

#include "base/wg-limits.h"

#include <epoxy/gl.h>

/* Running water makes a new image each frame, and those are never seen again. */
#define FRAMES_KEPT 16

typedef struct
{
  guint64 image_id;
  GLuint texels;
  GLuint palette;
  gsize bytes;
  guint64 last_frame;
} Upload;

struct _WgGlTextures
{
  GHashTable *uploads;
  gsize bytes;
  guint64 frame;
};

static void
upload_free (gpointer data)
{
  Upload *upload = data;

  glDeleteTextures (1, &upload->texels);
  glDeleteTextures (1, &upload->palette);
  g_free (upload);
}

WgGlTextures *
wg_gl_textures_new (void)
{
  WgGlTextures *textures = g_new0 (WgGlTextures, 1);

  textures->uploads = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, upload_free);
  return textures;
}

void
wg_gl_textures_free (WgGlTextures *textures)
{
  g_hash_table_unref (textures->uploads);
  g_free (textures);
}

static GLuint
make_texture (int width, int height, gboolean bytes, const void *data)
{
  GLuint texture;

  glGenTextures (1, &texture);
  glBindTexture (GL_TEXTURE_2D, texture);
  /* With any other filter an integer texture is incomplete, and reads as zeros without an error. */
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glPixelStorei (GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D (GL_TEXTURE_2D, 0, bytes ? GL_R8UI : GL_R32UI, width, height, 0, GL_RED_INTEGER,
                bytes ? GL_UNSIGNED_BYTE : GL_UNSIGNED_INT, data);
  return texture;
}

static Upload *
upload_image (const WgImage *image)
{
  Upload *upload = g_new0 (Upload, 1);
  gboolean indexed = image->indices != NULL;

  upload->image_id = image->id;
  upload->bytes = wg_image_count_bytes (image);
  upload->texels = make_texture (image->width, image->height, indexed,
                                 indexed ? (void *) image->indices : image->colours);
  if (indexed)
    upload->palette = make_texture (WG_PALETTE_SIZE, 1, FALSE, image->palette);
  return upload;
}

void
wg_gl_textures_bind (WgGlTextures *textures, const WgImage *image)
{
  Upload *upload = g_hash_table_lookup (textures->uploads, &image->id);

  if (upload == NULL)
    {
      upload = upload_image (image);
      g_hash_table_insert (textures->uploads, &upload->image_id, upload);
      textures->bytes += upload->bytes;
    }
  upload->last_frame = textures->frame;
  glActiveTexture (GL_TEXTURE1);
  glBindTexture (GL_TEXTURE_2D, upload->palette);
  glActiveTexture (GL_TEXTURE0);
  glBindTexture (GL_TEXTURE_2D, upload->texels);
}

static gboolean
is_stale (gpointer key, gpointer value, gpointer data)
{
  WgGlTextures *textures = data;
  const Upload *upload = value;
  gboolean stale = textures->frame - upload->last_frame >
                   (textures->bytes > WG_GL_CACHE_BYTES ? 0 : FRAMES_KEPT);

  if (stale)
    textures->bytes -= upload->bytes;
  return stale;
}

void
wg_gl_textures_end_frame (WgGlTextures *textures)
{
  g_hash_table_foreach_remove (textures->uploads, is_stale, textures);
  textures->frame++;
}
