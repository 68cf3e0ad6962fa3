#include "render/gl/wg-gl-stack.h"

#include "render/gl/wg-gl-program.h"

struct _WgGlStacks
{
  GLuint program; /* compiled on first use */
  GLuint spans, params;
};

WgGlStacks *
wg_gl_stacks_new (void)
{
  WgGlStacks *self = g_new0 (WgGlStacks, 1);

  glGenBuffers (1, &self->spans);
  glGenBuffers (1, &self->params);
  return self;
}

void
wg_gl_stacks_free (WgGlStacks *self)
{
  g_return_if_fail (self != NULL);

  glDeleteProgram (self->program);
  glDeleteBuffers (2, (GLuint[]){ self->spans, self->params });
  g_free (self);
}

gboolean
wg_gl_stacks_draw (WgGlStacks *self,
                   WgGlCache *cache,
                   const WgDrawing *drawing,
                   const WgStack *stack,
                   GError **error)
{
  g_return_val_if_fail (self != NULL && cache != NULL && drawing != NULL && stack != NULL, FALSE);

  if (self->program == 0)
    self->program = wg_gl_program_new ("stack.vert", "stack.frag", "", error);

  GLuint program = self->program;
  if (program == 0)
    return FALSE;
  glUseProgram (program);
  glUniform1iv (glGetUniformLocation (program, "images"), STACK_LAYERS,
                (GLint[STACK_LAYERS]){ 0, 1, 2, 3, 4, 5 });
  glUniform2i (glGetUniformLocation (program, "target_size"), drawing->width, drawing->height);
  glUniformBlockBinding (program, glGetUniformBlockIndex (program, "Stack"), 0);
  glBindBufferBase (GL_UNIFORM_BUFFER, 0, self->params);
  glBufferData (GL_UNIFORM_BUFFER, sizeof stack->params, &stack->params, GL_STREAM_DRAW);
  for (int i = 0; i < STACK_LAYERS; i++)
    if (stack->images[i] != NULL)
      wg_gl_cache_bind_filtered (cache, i, stack->images[i], NULL);
    else
      {
        glActiveTexture (GL_TEXTURE0 + i);
        glBindTexture (GL_TEXTURE_2D, 0);
      }

  glBindBuffer (GL_ARRAY_BUFFER, self->spans);
  glBufferData (GL_ARRAY_BUFFER, stack->spans->len * sizeof (WgRect), stack->spans->data,
                GL_STREAM_DRAW);
  glEnableVertexAttribArray (0);
  glVertexAttribIPointer (0, 4, GL_INT, sizeof (WgRect), NULL);
  glVertexAttribDivisor (0, 1);
  glViewport (0, 0, drawing->width, drawing->height);
  glDrawArraysInstanced (GL_TRIANGLE_STRIP, 0, 4, stack->spans->len);
  glVertexAttribDivisor (0, 0);
  glDisableVertexAttribArray (0);
  glActiveTexture (GL_TEXTURE0);
  return TRUE;
}
