#include "render/gl/wg-gl-facets.h"

#include "render/gl/wg-gl-program.h"

/* A row of the facets' texture then fits the least width that GLES 3.0 promises. */
#define FACETS_A_ROW 200
#define N_SAMPLINGS 3
#define TEXELS_A_FACET (FACET_WORDS / 4)

struct _WgGlFacets
{
  /* By sampling, indexed, sphere and blending; compiled on first use. */
  GLuint programs[N_SAMPLINGS * 2 * 2 * 2];
  GLuint texture;
  GLuint backdrop; /* a copy of the picture, while facets that blend are being drawn */
};

WgGlFacets *
wg_gl_facets_new (void)
{
  WgGlFacets *self = g_new0 (WgGlFacets, 1);

  glGenTextures (1, &self->texture);
  return self;
}

void
wg_gl_facets_free (WgGlFacets *self)
{
  g_return_if_fail (self != NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (self->programs); i++)
    glDeleteProgram (self->programs[i]);
  glDeleteTextures (1, &self->texture);
  g_free (self);
}

gboolean
wg_gl_facets_fit (const WgFacets *facets, int max_texture_side)
{
  g_return_val_if_fail (facets != NULL, FALSE);

  for (guint i = 0; i < facets->batches->len; i++)
    {
      const WgImage *image = g_array_index (facets->batches, WgFacetBatch, i).paint.image;

      if (image != NULL && MAX (image->width, image->height) > max_texture_side)
        return FALSE;
    }
  return facets->items->len / FACETS_A_ROW < (guint) max_texture_side;
}

static void
upload_facets (WgGlFacets *self, const GArray *items)
{
  guint full_rows = items->len / FACETS_A_ROW, rest = items->len % FACETS_A_ROW;

  glActiveTexture (GL_TEXTURE2);
  glBindTexture (GL_TEXTURE_2D, self->texture);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA32UI, FACETS_A_ROW * TEXELS_A_FACET, full_rows + 1, 0,
                GL_RGBA_INTEGER, GL_UNSIGNED_INT, NULL);
  glTexSubImage2D (GL_TEXTURE_2D, 0, 0, 0, FACETS_A_ROW * TEXELS_A_FACET, full_rows,
                   GL_RGBA_INTEGER, GL_UNSIGNED_INT, items->data);
  glTexSubImage2D (GL_TEXTURE_2D, 0, 0, full_rows, rest * TEXELS_A_FACET, 1, GL_RGBA_INTEGER,
                   GL_UNSIGNED_INT, &g_array_index (items, WgFacet, items->len - rest));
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

/* GL's own blending rounds as it likes, so the shader blends with a copy of what is there. */
static void
copy_backdrop (WgGlFacets *self,
               const WgDrawing *drawing,
               const WgFacets *facets,
               const WgFacetBatch *batch)
{
  const WgFacet *items = &g_array_index (facets->items, WgFacet, batch->first_facet);
  WgRect box = wg_facet_get_box (items);

  for (guint i = 1; i < batch->n_facets; i++)
    box = wg_rect_unite (box, wg_facet_get_box (&items[i]));
  glActiveTexture (GL_TEXTURE3);
  if (self->backdrop == 0)
    {
      glGenTextures (1, &self->backdrop);
      glBindTexture (GL_TEXTURE_2D, self->backdrop);
      glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
      glTexImage2D (GL_TEXTURE_2D, 0, GL_RGB8, drawing->width, drawing->height, 0, GL_RGB,
                    GL_UNSIGNED_BYTE, NULL);
    }

  int bottom = drawing->height - box.y - box.height;
  glCopyTexSubImage2D (GL_TEXTURE_2D, 0, box.x, bottom, box.x, bottom, box.width, box.height);
  glActiveTexture (GL_TEXTURE0);
}

static GLuint
get_program (WgGlFacets *self,
             const WgFacetBatch *batch,
             const WgPaintParams *params,
             GError **error)
{
  int indexed = batch->paint.image != NULL && batch->paint.image->indices != NULL;
  GLuint *program = &self->programs[params->sampling << 3 | indexed << 2 | batch->is_spheres << 1 |
                                    params->blends];

  if (*program == 0)
    {
      g_autofree char *defines = g_strdup_printf (
          "#define SAMPLING %d\n#define INDEXED %d\n#define SPHERE %d\n#define BLENDS %d\n"
          "#define FACETS_A_ROW %d\n",
          params->sampling, indexed, batch->is_spheres, params->blends, FACETS_A_ROW);

      *program = wg_gl_program_new ("facet.vert", "facet.frag", defines, error);
    }
  return *program;
}

static gboolean
draw_batch (WgGlFacets *self,
            WgGlCache *cache,
            const WgDrawing *drawing,
            const WgFacets *facets,
            const WgFacetBatch *batch,
            GError **error)
{
  WgPaintParams params = wg_paint_get_params (&batch->paint);
  GLuint program = get_program (self, batch, &params, error);

  if (program == 0)
    return FALSE;
  if (params.blends)
    copy_backdrop (self, drawing, facets, batch);
  if (batch->paint.image != NULL)
    wg_gl_cache_bind_integers (cache, batch->paint.image);
  glUseProgram (program);
  glUniform2i (glGetUniformLocation (program, "target_size"), drawing->width, drawing->height);
  set_int (program, "palette", 1);
  set_int (program, "facets", 2);
  set_int (program, "backdrop", 3);
  set_int (program, "first_facet", batch->first_facet);
  set_int (program, "paint.width", params.width);
  set_int (program, "paint.height", params.height);
  set_int (program, "paint.smoothed", params.smoothed);
  set_int (program, "paint.cut_out", params.cut_out);
  set_int (program, "paint.last_mip", params.last_mip);
  set_int (program, "paint.fade", params.fade);
  set_int (program, "paint.alpha", params.alpha);
  set_int (program, "paint.blends", params.blends);
  glDrawArrays (GL_TRIANGLES, 0, 6 * batch->n_facets);
  return TRUE;
}

gboolean
wg_gl_facets_draw (WgGlFacets *self,
                   WgGlCache *cache,
                   const WgDrawing *drawing,
                   const WgFacets *facets,
                   GError **error)
{
  GLuint depth = attach_depth (drawing);
  gboolean ok = TRUE;

  upload_facets (self, facets->items);
  glViewport (0, 0, drawing->width, drawing->height);
  for (guint i = 0; ok && i < facets->batches->len; i++)
    if (g_array_index (facets->batches, WgFacetBatch, i).n_facets > 0)
      ok = draw_batch (self, cache, drawing, facets,
                       &g_array_index (facets->batches, WgFacetBatch, i), error);
  glDeleteTextures (1, &self->backdrop);
  self->backdrop = 0;
  glDisable (GL_DEPTH_TEST);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
  glDeleteRenderbuffers (1, &depth);
  return ok;
}
