#include "render/gl/wg-gl.h"

#include "base/wg-error.h"
#include "render/cpu/wg-cpu.h"
#include "render/gl/wg-gl-cache.h"
#include "render/gl/wg-gl-facets.h"
#include "render/gl/wg-gl-program.h"
#include "render/gl/wg-gl-stack.h"
#include "render/gl/wg-gl-world.h"

#include <glib/gi18n.h>

typedef struct
{
  GLuint id;
  GLint target_height;
} LayerProgram;

struct _WgGl
{
  char *description;
  GLint max_texture_side;
  LayerProgram layer_programs[2][2]; /* by indexed and smooth; compiled on first use */
  GLuint params_buffer;
  WgGlCache *cache;
  WgGlFacets *facets;
  WgGlStacks *stacks;
  WgGlWorlds *worlds;
};

WgGl *
wg_gl_new (GError **error)
{
  const char *version = (const char *) glGetString (GL_VERSION);

  if (epoxy_gl_version () < (epoxy_is_desktop_gl () ? 33 : 30))
    {
      wg_fail (error, WG_ERROR_UNSUPPORTED,
               _ ("The driver offers %s, and OpenGL 3.3 or OpenGL ES 3.0 is needed."), version);
      return NULL;
    }

  WgGl *gl = g_new0 (WgGl, 1);
  gl->description = g_strdup_printf ("%s, %s", (const char *) glGetString (GL_RENDERER), version);
  gl->cache = wg_gl_cache_new ();
  gl->facets = wg_gl_facets_new ();
  gl->stacks = wg_gl_stacks_new ();
  gl->worlds = wg_gl_worlds_new ();
  glGetIntegerv (GL_MAX_TEXTURE_SIZE, &gl->max_texture_side);
  glGenBuffers (1, &gl->params_buffer);
  return gl;
}

void
wg_gl_free (WgGl *gl)
{
  for (int i = 0; i < 4; i++)
    glDeleteProgram (gl->layer_programs[i / 2][i % 2].id);
  glDeleteBuffers (1, &gl->params_buffer);
  wg_gl_cache_free (gl->cache);
  wg_gl_facets_free (gl->facets);
  wg_gl_stacks_free (gl->stacks);
  wg_gl_worlds_free (gl->worlds);
  g_free (gl->description);
  g_free (gl);
}

const char *
wg_gl_get_description (WgGl *gl)
{
  g_return_val_if_fail (gl != NULL, NULL);

  return gl->description;
}

static const LayerProgram *
use_layer_program (WgGl *gl, const WgLayer *layer, GError **error)
{
  int indexed = layer->image->indices != NULL, smooth = layer->smooth != FALSE;
  LayerProgram *program = &gl->layer_programs[indexed][smooth];

  if (program->id == 0)
    {
      g_autofree char *defines =
          g_strdup_printf ("#define INDEXED %d\n#define FILTERED %d\n", indexed, smooth);

      program->id = wg_gl_program_new ("cover.vert", "layer.frag", defines, error);
      if (program->id == 0)
        return NULL;
      program->target_height = glGetUniformLocation (program->id, "target_height");
      glUseProgram (program->id);
      glUniform1i (glGetUniformLocation (program->id, "texels"), 0);
      glUniform1i (glGetUniformLocation (program->id, "palette"), 1);
      glUniformBlockBinding (program->id, glGetUniformBlockIndex (program->id, "Layer"), 0);
    }
  glUseProgram (program->id);
  return program;
}

static gboolean
draw_layer (WgGl *gl, const WgDrawing *drawing, const WgLayer *layer, GError **error)
{
  const LayerProgram *program = use_layer_program (gl, layer, error);

  if (program == NULL)
    return FALSE;
  wg_gl_cache_bind_integers (gl->cache, layer->image);
  glUniform1i (program->target_height, drawing->height);
  glBindBufferBase (GL_UNIFORM_BUFFER, 0, gl->params_buffer);
  glBufferData (GL_UNIFORM_BUFFER, sizeof layer->params, &layer->params, GL_STREAM_DRAW);
  glDrawArrays (GL_TRIANGLES, 0, 3);
  return TRUE;
}

static void
fill (WgColour colour)
{
  glClearColor (WG_RED (colour) / 255.0F, WG_GREEN (colour) / 255.0F, WG_BLUE (colour) / 255.0F,
                WG_ALPHA (colour) / 255.0F);
  glClear (GL_COLOR_BUFFER_BIT);
}

static void
confine (const WgDrawing *drawing, WgRect area)
{
  glViewport (area.x, drawing->height - area.y - area.height, area.width, area.height);
  glScissor (area.x, drawing->height - area.y - area.height, area.width, area.height);
}

static gboolean
draw_shapes (WgGl *gl, const WgDrawing *drawing, GError **error)
{
  gboolean ok = TRUE;
  GLuint vertex_array;

  /* Vertex arrays are the one thing that contexts do not share. */
  glGenVertexArrays (1, &vertex_array);
  glBindVertexArray (vertex_array);
  glDisable (GL_BLEND);
  glDisable (GL_DEPTH_TEST);
  glDisable (GL_DITHER);
  glEnable (GL_SCISSOR_TEST);
  confine (drawing, (WgRect){ 0, 0, drawing->width, drawing->height });
  fill (drawing->background);

  for (guint i = 0; ok && i < drawing->shapes->len; i++)
    {
      const WgShape *shape = &g_array_index (drawing->shapes, WgShape, i);

      confine (drawing, shape->area);
      if (shape->kind == WG_SHAPE_RECTANGLE)
        fill (shape->colour);
      else if (shape->kind == WG_SHAPE_STACK)
        ok = wg_gl_stacks_draw (gl->stacks, gl->cache, drawing, shape->stack, error);
      else if (shape->kind == WG_SHAPE_WORLD)
        ok = wg_gl_worlds_draw (gl->worlds, gl->cache, drawing, shape->world, error);
      else if (shape->kind == WG_SHAPE_FACETS)
        ok = wg_gl_facets_draw (gl->facets, gl->cache, drawing, shape->facets, error);
      else
        ok = draw_layer (gl, drawing, &shape->layer, error);
    }

  glDisable (GL_SCISSOR_TEST);
  glBindVertexArray (0);
  glDeleteVertexArrays (1, &vertex_array);
  wg_gl_cache_end_frame (gl->cache);
  return ok;
}

static gboolean
images_fit (WgGl *gl, const WgDrawing *drawing)
{
  for (guint i = 0; i < drawing->shapes->len; i++)
    {
      const WgShape *shape = &g_array_index (drawing->shapes, WgShape, i);

      if (shape->kind == WG_SHAPE_FACETS && !wg_gl_facets_fit (shape->facets, gl->max_texture_side))
        return FALSE;
      if (shape->kind == WG_SHAPE_WORLD && !wg_gl_world_fits (shape->world, gl->max_texture_side))
        return FALSE;
      if (shape->kind == WG_SHAPE_LAYER &&
          MAX (shape->layer.image->width, shape->layer.image->height) > gl->max_texture_side)
        return FALSE;
    }
  return TRUE;
}

gboolean
wg_gl_draw (WgGl *gl, const WgDrawing *drawing, GError **error)
{
  if (images_fit (gl, drawing))
    return draw_shapes (gl, drawing, error);

  /* An image is larger than the driver allows, but the finished frame never is. */
  g_autoptr (WgImage) frame = wg_cpu_draw (drawing);
  g_autoptr (WgDrawing) copy =
      wg_drawing_new (drawing->width, drawing->height, drawing->background);
  wg_drawing_add_image (copy, frame, &(WgPlacement){ 0, 0, 1, 1 }, NULL, &WG_LAYER_STYLE_PLAIN);
  return draw_shapes (gl, copy, error);
}
