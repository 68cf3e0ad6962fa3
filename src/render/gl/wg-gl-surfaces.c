#include "render/gl/wg-gl-surfaces.h"

#include "base/wg-limits.h"
#include "render/gl/wg-gl-program.h"

enum
{
  TEXTURED = 1,
  LIT = 2,
  FADED = 4,
  FLAGS_SHIFT = 3,
  N_PROGRAMS = 64
};
enum
{
  SAMPLER_SMOOTH,
  SAMPLER_NEAREST,
  SAMPLER_LIGHT,
  N_SAMPLERS
};

typedef struct
{
  guint64 key;
  GLuint name;
  gsize bytes;
  guint used; /* in which frame */
} Texture;

typedef struct
{
  GLuint id;
  GLint projection, mapping, pan_share, light_scale, colour, limit;
} Program;

struct _WgGlSurfaces
{
  GHashTable *textures;
  guint frame;
  Program programs[N_PROGRAMS]; /* compiled on first use, as is the stack's */
  GLuint stack_program;
  GLuint samplers[N_SAMPLERS];
  GLuint vertices, spans, params;
  guint64 geometry; /* the one in the vertex buffer */
};

static int n_uploads;

guint
wg_gl_surfaces_count_uploads (void)
{
  return g_atomic_int_get (&n_uploads);
}

static void
texture_free (gpointer data)
{
  glDeleteTextures (1, &((Texture *) data)->name);
  g_free (data);
}

WgGlSurfaces *
wg_gl_surfaces_new (void)
{
  static const GLint filters[N_SAMPLERS] = { GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST,
                                             GL_LINEAR };
  WgGlSurfaces *self = g_new0 (WgGlSurfaces, 1);

  self->textures = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, texture_free);
  glGenBuffers (1, &self->vertices);
  glGenBuffers (1, &self->spans);
  glGenBuffers (1, &self->params);
  glGenSamplers (N_SAMPLERS, self->samplers);
  for (int i = 0; i < N_SAMPLERS; i++)
    {
      glSamplerParameteri (self->samplers[i], GL_TEXTURE_MIN_FILTER, filters[i]);
      glSamplerParameteri (self->samplers[i], GL_TEXTURE_MAG_FILTER,
                           i == SAMPLER_NEAREST ? GL_NEAREST : GL_LINEAR);
    }
  return self;
}

void
wg_gl_surfaces_free (WgGlSurfaces *self)
{
  for (int i = 0; i < N_PROGRAMS; i++)
    glDeleteProgram (self->programs[i].id);
  glDeleteProgram (self->stack_program);
  glDeleteBuffers (3, (GLuint[]){ self->vertices, self->spans, self->params });
  glDeleteSamplers (N_SAMPLERS, self->samplers);
  g_hash_table_unref (self->textures);
  g_free (self);
}

static void
bind (WgGlSurfaces *self, int unit, WgImage *const *mips, guint n_mips)
{
  guint64 key = mips[0]->id * 2 + (n_mips > 1);
  Texture *texture = g_hash_table_lookup (self->textures, &key);

  glActiveTexture (GL_TEXTURE0 + unit);
  if (texture == NULL)
    {
      texture = g_memdup2 (&(Texture){ key }, sizeof (Texture));
      glGenTextures (1, &texture->name);
      glBindTexture (GL_TEXTURE_2D, texture->name);
      glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, n_mips - 1);
      for (guint i = 0; i < n_mips; i++)
        {
          glTexImage2D (GL_TEXTURE_2D, i, GL_RGBA8, mips[i]->width, mips[i]->height, 0, GL_RGBA,
                        GL_UNSIGNED_BYTE, mips[i]->colours);
          texture->bytes += wg_image_count_bytes (mips[i]);
        }
      g_hash_table_insert (self->textures, &texture->key, texture);
      g_atomic_int_inc (&n_uploads);
    }
  glBindTexture (GL_TEXTURE_2D, texture->name);
  texture->used = self->frame;
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  return (int) (((const Texture *) b)->used - ((const Texture *) a)->used);
}

/* What this frame drew stays, however large; the rest shares the cache's bound. */
static void
end_frame (WgGlSurfaces *self)
{
  g_autoptr (GList) textures =
      g_list_sort (g_hash_table_get_values (self->textures), compare_newest_first);
  gsize idle_bytes = 0;

  for (GList *link = textures; link != NULL; link = link->next)
    {
      Texture *texture = link->data;

      idle_bytes += texture->used != self->frame ? texture->bytes : 0;
      if (idle_bytes > WG_GL_CACHE_BYTES / 4)
        g_hash_table_remove (self->textures, &texture->key);
    }
  self->frame++;
}

static const Program *
use_program (WgGlSurfaces *self, const WgPassStyle *style, GError **error)
{
  int flags = style->flags & (WG_PASS_MASKED | WG_PASS_GRID | WG_PASS_WIRE);
  int kind = (style->mips != NULL ? TEXTURED : 0) | (style->light != NULL ? LIT : 0) |
             (style->limit > 0 ? FADED : 0);
  Program *program = &self->programs[kind | flags << FLAGS_SHIFT];

  if (program->id == 0)
    {
      g_autofree char *defines =
          g_strdup_printf ("#define TEXTURED %d\n#define LIT %d\n#define FADED %d\n#define MASKED "
                           "%d\n#define GRID %d\n#define WIRE %d\n",
                           kind & TEXTURED, kind & LIT, kind & FADED, flags & WG_PASS_MASKED,
                           flags & WG_PASS_GRID, flags & WG_PASS_WIRE);
      GLuint id = wg_gl_program_new ("world.vert", "world.frag", defines, error);

      if (id == 0)
        return NULL;
      *program = (Program){ id,
                            glGetUniformLocation (id, "projection"),
                            glGetUniformLocation (id, "mapping"),
                            glGetUniformLocation (id, "pan_share"),
                            glGetUniformLocation (id, "light_scale"),
                            glGetUniformLocation (id, "colour"),
                            glGetUniformLocation (id, "limit") };
      glUseProgram (id);
      glUniform1i (glGetUniformLocation (id, "light"), 1);
    }
  glUseProgram (program->id);
  return program;
}

static void
set_enabled (GLenum capability, gboolean enabled)
{
  if (enabled)
    glEnable (capability);
  else
    glDisable (capability);
}

static gboolean
draw_pass (WgGlSurfaces *self,
           const WgWorld *world,
           const WgPass *pass,
           const GLfloat *matrix,
           GError **error)
{
  const WgPassStyle *style = &pass->style;
  const Program *program = use_program (self, style, error);
  WgRect box = wg_world_reduce (world, pass->box);
  gboolean translucent = style->blend == WG_BLEND_TRANSLUCENT;

  if (program == NULL)
    return FALSE;
  if (style->mips != NULL)
    bind (self, 0, (WgImage **) style->mips->pdata, style->mips->len);
  if (style->light != NULL)
    {
      bind (self, 1, &style->light, 1);
      glUniform2f (program->light_scale, 1.0F / style->light->width, 1.0F / style->light->height);
    }
  glBindSampler (0,
                 self->samplers[style->flags & WG_PASS_NEAREST ? SAMPLER_NEAREST : SAMPLER_SMOOTH]);
  glUniformMatrix4fv (program->projection, 1, GL_TRUE, matrix);
  glUniform4fv (program->mapping, 1, style->mapping);
  glUniform1f (program->pan_share, style->flags & WG_PASS_PANNED ? 1 : 0);
  glUniform3f (program->colour, WG_RED (style->colour) / 255.0F, WG_GREEN (style->colour) / 255.0F,
               WG_BLUE (style->colour) / 255.0F);
  if (style->flags & WG_PASS_LIGHT_ALONE)
    glUniform3f (program->colour, 0.5F, 0.5F, 0.5F);
  glUniform1f (program->limit, style->limit);
  set_enabled (GL_CULL_FACE, !(style->flags & WG_PASS_TWO_SIDED));
  set_enabled (GL_BLEND, style->blend != WG_BLEND_REPLACE);
  glBlendFunc (translucent ? GL_ONE : GL_DST_COLOR,
               translucent ? GL_ONE_MINUS_SRC_COLOR : GL_SRC_COLOR);
  glDepthMask ((style->flags & WG_PASS_WRITES_DEPTH) != 0);
  glScissor (box.x, wg_world_reduce (world, world->area).height - box.y - box.height, box.width,
             box.height);
  glDrawArrays (GL_TRIANGLES, pass->first, pass->count);
  return TRUE;
}

static void
bind_geometry (WgGlSurfaces *self, const WgGeometry *geometry)
{
  static const struct
  {
    int size;
    gsize offset;
  } attributes[] = { { 3, offsetof (WgWorldVertex, position) },
                     { 4, offsetof (WgWorldVertex, origin) },
                     { 2, offsetof (WgWorldVertex, light) },
                     { 3, offsetof (WgWorldVertex, edges) } };

  glBindBuffer (GL_ARRAY_BUFFER, self->vertices);
  if (self->geometry != geometry->id)
    {
      glBufferData (GL_ARRAY_BUFFER, geometry->vertices->len * sizeof (WgWorldVertex),
                    geometry->vertices->data, GL_STATIC_DRAW);
      self->geometry = geometry->id;
      g_atomic_int_inc (&n_uploads);
    }
  for (guint i = 0; i < G_N_ELEMENTS (attributes); i++)
    {
      glEnableVertexAttribArray (i);
      glVertexAttribPointer (i, attributes[i].size, GL_FLOAT, GL_FALSE, sizeof (WgWorldVertex),
                             GSIZE_TO_POINTER (attributes[i].offset));
    }
}

/* The colour and depth TARGETS last for one frame: Mesa crashes on a renderbuffer that outlives
 * the context that made it, as it would when a window closes. */
static void
prepare_target (const WgWorld *world, GLuint targets[2])
{
  WgRect size = wg_world_reduce (world, world->area);

  glGenRenderbuffers (2, targets);
  for (int i = 0; i < 2; i++)
    {
      glBindRenderbuffer (GL_RENDERBUFFER, targets[i]);
      glRenderbufferStorage (GL_RENDERBUFFER, i == 0 ? GL_RGBA8 : GL_DEPTH_COMPONENT24, size.width,
                             size.height);
      glFramebufferRenderbuffer (GL_FRAMEBUFFER,
                                 i == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                                 GL_RENDERBUFFER, targets[i]);
    }
  glViewport (0, 0, size.width, size.height);
  glScissor (0, 0, size.width, size.height);
  glDepthMask (GL_TRUE);
  glClearBufferfv (GL_DEPTH, 0, &(GLfloat){ 1 });
  glClearBufferfv (GL_COLOR, 0,
                   (GLfloat[]){ WG_RED (world->background) / 255.0F,
                                WG_GREEN (world->background) / 255.0F,
                                WG_BLUE (world->background) / 255.0F, 1 });
}

/* A world has a framebuffer of its own, for its depth and so that it can be smaller. */
static gboolean
draw_world (WgGlSurfaces *self, const WgDrawing *drawing, const WgWorld *world, GError **error)
{
  const double (*rows)[4] = world->projection.rows;
  WgRect area = world->area, size = wg_world_reduce (world, area);
  int width = size.width * world->reduction, height = size.height * world->reduction,
      top = drawing->height - area.y;
  gboolean ok = TRUE;
  GLfloat matrix[4][4];
  GLuint framebuffer, targets[2];
  GLint outer;

  for (int i = 0; i < 4; i++)
    {
      matrix[0][i] = 2 * (rows[0][i] - area.x * rows[3][i]) / width - rows[3][i];
      matrix[1][i] = rows[3][i] - 2 * (rows[1][i] - area.y * rows[3][i]) / height;
      matrix[2][i] = 2 * rows[2][i] - rows[3][i];
      matrix[3][i] = rows[3][i];
    }
  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &outer);
  glGenFramebuffers (1, &framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  prepare_target (world, targets);
  bind_geometry (self, world->geometry);
  glBindSampler (1, self->samplers[SAMPLER_LIGHT]);
  glDepthFunc (GL_LEQUAL);
  glEnable (GL_DEPTH_TEST);
  for (guint i = 0; ok && i < world->passes->len; i++)
    ok = draw_pass (self, world, &g_array_index (world->passes, WgPass, i), matrix[0], error);

  glDisable (GL_DEPTH_TEST);
  glDisable (GL_CULL_FACE);
  glDisable (GL_BLEND);
  glBindSampler (0, 0);
  glBindSampler (1, 0);
  glBindFramebuffer (GL_DRAW_FRAMEBUFFER, outer);
  glScissor (area.x, top - area.height, area.width, area.height);
  glBlitFramebuffer (0, 0, size.width, size.height, area.x, top - height, area.x + width, top,
                     GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer (GL_FRAMEBUFFER, outer);
  glDeleteFramebuffers (1, &framebuffer);
  glDeleteRenderbuffers (2, targets);
  return ok;
}

static gboolean
draw_stack (WgGlSurfaces *self, const WgDrawing *drawing, const WgStack *stack, GError **error)
{
  if (self->stack_program == 0)
    self->stack_program = wg_gl_program_new ("stack.vert", "stack.frag", "", error);

  GLuint program = self->stack_program;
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
      bind (self, i, &stack->images[i], 1);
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
  return TRUE;
}

gboolean
wg_gl_surfaces_draw (WgGlSurfaces *self,
                     const WgDrawing *drawing,
                     const WgShape *shape,
                     GError **error)
{
  gboolean ok = shape->kind == WG_SHAPE_WORLD ? draw_world (self, drawing, shape->world, error)
                                              : draw_stack (self, drawing, shape->stack, error);

  for (int i = 0; i < 4; i++)
    glDisableVertexAttribArray (i);
  glActiveTexture (GL_TEXTURE0);
  end_frame (self);
  return ok;
}
