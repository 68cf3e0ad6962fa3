#include "render/gl/wg-gl-mesh.h"

#include "render/gl/wg-gl-program.h"

/* A row of the facets' texture then fits the least width that GLES 3.0 promises. */
#define FACETS_A_ROW 224
#define TEXELS_A_FACET (FACET_WORDS / 4)

struct _WgGlMeshes
{
  GLuint programs[2]; /* plain and textured; compiled on first use */
  GLuint facets;
};

WgGlMeshes *
wg_gl_meshes_new (void)
{
  WgGlMeshes *meshes = g_new0 (WgGlMeshes, 1);

  glGenTextures (1, &meshes->facets);
  return meshes;
}

void
wg_gl_meshes_free (WgGlMeshes *meshes)
{
  glDeleteProgram (meshes->programs[0]);
  glDeleteProgram (meshes->programs[1]);
  glDeleteTextures (1, &meshes->facets);
  g_free (meshes);
}

gboolean
wg_gl_mesh_fits (const WgMesh *mesh, int max_texture_side)
{
  for (guint i = 0; i < mesh->batches->len; i++)
    {
      const WgImage *image = g_array_index (mesh->batches, WgBatch, i).paint.image;

      if (image != NULL && MAX (image->width, image->height) > max_texture_side)
        return FALSE;
    }
  return mesh->facets->len / FACETS_A_ROW < (guint) max_texture_side;
}

static void
upload_facets (WgGlMeshes *meshes, const GArray *facets)
{
  guint full_rows = facets->len / FACETS_A_ROW, rest = facets->len % FACETS_A_ROW;

  glActiveTexture (GL_TEXTURE2);
  glBindTexture (GL_TEXTURE_2D, meshes->facets);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA32UI, FACETS_A_ROW * TEXELS_A_FACET, full_rows + 1, 0,
                GL_RGBA_INTEGER, GL_UNSIGNED_INT, NULL);
  glTexSubImage2D (GL_TEXTURE_2D, 0, 0, 0, FACETS_A_ROW * TEXELS_A_FACET, full_rows,
                   GL_RGBA_INTEGER, GL_UNSIGNED_INT, facets->data);
  glTexSubImage2D (GL_TEXTURE_2D, 0, 0, full_rows, rest * TEXELS_A_FACET, 1, GL_RGBA_INTEGER,
                   GL_UNSIGNED_INT, &g_array_index (facets, WgFacet, facets->len - rest));
  glActiveTexture (GL_TEXTURE0);
}

/* A float buffer holds our integer depths exactly; how a driver rounds to 24 bits is its own
 * affair.
 * It is not kept between draws: Mesa crashes on a renderbuffer whose last context is gone. */
static GLuint
attach_depth (const WgDrawing *drawing)
{
  GLuint depth;

  glGenRenderbuffers (1, &depth);
  glBindRenderbuffer (GL_RENDERBUFFER, depth);
  glRenderbufferStorage (GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, drawing->width, drawing->height);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
  glDepthMask (GL_TRUE);
  glClearBufferfv (GL_DEPTH, 0, &(GLfloat){ 1 });
  glDepthFunc (GL_LEQUAL);
  glEnable (GL_DEPTH_TEST);
  return depth;
}

static void
set_int (GLuint program, const char *name, int value)
{
  glUniform1i (glGetUniformLocation (program, name), value);
}

static gboolean
draw_batch (WgGlMeshes *meshes,
            WgGlTextures *textures,
            const WgDrawing *drawing,
            const WgBatch *batch,
            GError **error)
{
  const WgImage *image = batch->paint.image;
  GLuint *program = &meshes->programs[image != NULL];

  if (*program == 0)
    {
      g_autofree char *defines = g_strdup_printf ("#define TEXTURED %d\n#define FACETS_A_ROW %d\n",
                                                  image != NULL, FACETS_A_ROW);

      if ((*program = wg_gl_program_new ("facet.vert", "facet.frag", defines, error)) == 0)
        return FALSE;
    }
  glUseProgram (*program);
  glUniform2i (glGetUniformLocation (*program, "target_size"), drawing->width, drawing->height);
  set_int (*program, "facets", 2);
  set_int (*program, "first_facet", batch->first_facet);
  if (image != NULL)
    {
      wg_gl_textures_bind (textures, image);
      set_int (*program, "palette", 1);
      set_int (*program, "paint.width", image->width);
      set_int (*program, "paint.height", image->height);
      set_int (*program, "paint.indexed", image->indices != NULL);
      set_int (*program, "paint.smoothed", batch->paint.smooth);
      set_int (*program, "paint.cut_out", batch->paint.cut_out);
    }
  glDrawArrays (GL_TRIANGLES, 0, 6 * batch->n_facets);
  return TRUE;
}

gboolean
wg_gl_meshes_draw (WgGlMeshes *meshes,
                   WgGlTextures *textures,
                   const WgDrawing *drawing,
                   const WgMesh *mesh,
                   GError **error)
{
  GLuint depth = attach_depth (drawing);
  gboolean ok = TRUE;

  upload_facets (meshes, mesh->facets);
  glViewport (0, 0, drawing->width, drawing->height);
  for (guint i = 0; ok && i < mesh->batches->len; i++)
    if (g_array_index (mesh->batches, WgBatch, i).n_facets > 0)
      ok =
          draw_batch (meshes, textures, drawing, &g_array_index (mesh->batches, WgBatch, i), error);
  glDisable (GL_DEPTH_TEST);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
  glDeleteRenderbuffers (1, &depth);
  return ok;
}
