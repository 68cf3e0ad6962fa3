#include "render/gl/wg-gl-cache.h"

#include "base/wg-limits.h"

#include <epoxy/gl.h>

/* A page may have two viewports, whose frames alternate. */
#define FRAMES_KEPT 2
/* A flat picture that has left the screen seldom comes back, and running water never does. A
 * level's textures do, whenever the camera nears them, so those stay while there is room. */
#define PICTURE_FRAMES_KEPT 16
/* A tiny image still takes room in the driver. */
#define LEAST_BYTES 4096

/* One image or mesh can be uploaded in several forms. */
typedef enum
{
  FORM_INTEGERS,
  FORM_FILTERED,
  FORM_MIPMAPPED,
  FORM_MESH,
  FORM_WIRES,
  N_FORMS
} Form;

typedef struct
{
  guint64 key;
  GLuint textures[2];
  GLuint buffers[2];
  gsize bytes;
  guint64 last_frame;
  GList link;
} Upload;

struct _WgGlCache
{
  GHashTable *uploads;
  GQueue order; /* the most recently used first */
  guint64 frame;
};

static int n_uploads, n_image_uploads;

guint
wg_gl_cache_count_image_uploads (void)
{
  return g_atomic_int_get (&n_image_uploads);
}

guint
wg_gl_cache_count_uploads (void)
{
  return g_atomic_int_get (&n_uploads);
}

static void
upload_free (gpointer data)
{
  Upload *upload = data;

  glDeleteTextures (2, upload->textures);
  glDeleteBuffers (2, upload->buffers);
  g_free (upload);
}

WgGlCache *
wg_gl_cache_new (void)
{
  WgGlCache *cache = g_new0 (WgGlCache, 1);

  cache->uploads = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, upload_free);
  return cache;
}

void
wg_gl_cache_free (WgGlCache *cache)
{
  g_return_if_fail (cache != NULL);

  g_hash_table_unref (cache->uploads);
  g_free (cache);
}

/* Finds or makes an entry, and marks it as used. One that is new has no bytes yet. */
static Upload *
use (WgGlCache *cache, guint64 id, Form form)
{
  guint64 key = id * N_FORMS + form;
  Upload *upload = g_hash_table_lookup (cache->uploads, &key);

  if (upload != NULL)
    g_queue_unlink (&cache->order, &upload->link);
  else
    {
      upload = g_new0 (Upload, 1);
      upload->key = key;
      upload->link.data = upload;
      g_hash_table_insert (cache->uploads, &upload->key, upload);
      g_atomic_int_inc (&n_uploads);
      g_atomic_int_add (&n_image_uploads, form < FORM_MESH);
    }
  g_queue_push_head_link (&cache->order, &upload->link);
  upload->last_frame = cache->frame;
  return upload;
}

static void
set_size (Upload *upload, gsize bytes)
{
  upload->bytes = MAX (bytes, LEAST_BYTES);
}

static GLuint
make_integer_texture (int width, int height, gboolean bytes, const void *data)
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

void
wg_gl_cache_bind_integers (WgGlCache *cache, const WgImage *image)
{
  g_return_if_fail (cache != NULL && image != NULL);

  Upload *upload = use (cache, image->id, FORM_INTEGERS);
  gboolean indexed = image->indices != NULL;

  if (upload->bytes == 0)
    {
      set_size (upload, wg_image_count_bytes (image));
      upload->textures[0] = make_integer_texture (
          image->width, image->height, indexed, indexed ? (void *) image->indices : image->colours);
      if (indexed)
        upload->textures[1] = make_integer_texture (WG_PALETTE_SIZE, 1, FALSE, image->palette);
    }
  glActiveTexture (GL_TEXTURE1);
  glBindTexture (GL_TEXTURE_2D, upload->textures[1]);
  glActiveTexture (GL_TEXTURE0);
  glBindTexture (GL_TEXTURE_2D, upload->textures[0]);
}

void
wg_gl_cache_bind_filtered (WgGlCache *cache, int unit, WgImage *image, const GPtrArray *mips)
{
  g_return_if_fail (cache != NULL && image != NULL && image->colours != NULL);

  guint n_levels = mips != NULL ? mips->len : 1;
  Upload *upload = use (cache, image->id, n_levels > 1 ? FORM_MIPMAPPED : FORM_FILTERED);
  gsize bytes = 0;

  if (upload->bytes == 0)
    glGenTextures (1, upload->textures);
  glActiveTexture (GL_TEXTURE0 + unit);
  glBindTexture (GL_TEXTURE_2D, upload->textures[0]);
  if (upload->bytes > 0)
    return;
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, n_levels - 1);
  for (guint i = 0; i < n_levels; i++)
    {
      const WgImage *level = i > 0 ? mips->pdata[i] : image;

      glTexImage2D (GL_TEXTURE_2D, i, GL_RGBA8, level->width, level->height, 0, GL_RGBA,
                    GL_UNSIGNED_BYTE, level->colours);
      bytes += wg_image_count_bytes (level);
    }
  set_size (upload, bytes);
}

static gsize
fill_buffer (GLenum target, GArray *array)
{
  gsize bytes = (gsize) array->len * g_array_get_element_size (array);

  glBufferData (target, bytes, array->data, GL_STATIC_DRAW);
  return bytes;
}

void
wg_gl_cache_bind_mesh (WgGlCache *cache, const WgMesh *mesh)
{
  g_return_if_fail (cache != NULL && mesh != NULL);

  Upload *upload = use (cache, mesh->id, FORM_MESH);

  if (upload->bytes == 0)
    glGenBuffers (2, upload->buffers);
  glBindBuffer (GL_ARRAY_BUFFER, upload->buffers[0]);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, upload->buffers[1]);
  if (upload->bytes == 0)
    set_size (upload, fill_buffer (GL_ARRAY_BUFFER, mesh->vertices) +
                          fill_buffer (GL_ELEMENT_ARRAY_BUFFER, mesh->triangles));
}

void
wg_gl_cache_bind_wires (WgGlCache *cache, const WgMesh *mesh)
{
  g_return_if_fail (cache != NULL && mesh != NULL);

  Upload *upload = use (cache, mesh->id, FORM_WIRES);

  if (upload->bytes == 0)
    glGenBuffers (1, upload->buffers);
  glBindBuffer (GL_ARRAY_BUFFER, upload->buffers[0]);
  if (upload->bytes > 0)
    return;

  g_autoptr (GArray) corners = g_array_new (FALSE, TRUE, sizeof (WgGlWireVertex));
  g_array_set_size (corners, 3 * mesh->triangles->len);
  for (guint i = 0; i < corners->len; i++)
    {
      WgGlWireVertex *corner = &g_array_index (corners, WgGlWireVertex, i);
      guint inner_edges = wg_mesh_get_info (mesh, i / 3).inner_edges;

      memcpy (corner->position, wg_mesh_get_corner_position (mesh, i / 3, i % 3),
              sizeof corner->position);
      for (guint edge = 0; edge < 3; edge++)
        corner->edges[edge] = edge == i % 3 || (inner_edges & 1U << edge) ? 255 : 0;
    }
  set_size (upload, fill_buffer (GL_ARRAY_BUFFER, corners));
}

void
wg_gl_cache_end_frame (WgGlCache *cache)
{
  g_return_if_fail (cache != NULL);

  gsize idle_bytes = 0;

  for (GList *link = cache->order.head, *next; link != NULL; link = next)
    {
      const Upload *upload = link->data;
      guint64 age = cache->frame - upload->last_frame;

      next = link->next;
      if (age < FRAMES_KEPT)
        continue;
      if (idle_bytes + upload->bytes <= WG_GL_CACHE_BYTES &&
          (upload->key % N_FORMS != FORM_INTEGERS || age <= PICTURE_FRAMES_KEPT))
        idle_bytes += upload->bytes;
      else
        {
          g_queue_unlink (&cache->order, link);
          g_hash_table_remove (cache->uploads, &upload->key);
        }
    }
  cache->frame++;
}
