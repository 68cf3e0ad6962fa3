#include "render/gl/wg-gl-world.h"

#include "render/gl/wg-gl-program.h"

/* A program is compiled for each combination of these, and of the pass flags that it cares about.
 */
enum
{
  TEXTURED = 1,
  LIT = 2,
  FADED = 4,
  TRANSPARENT = 8,
  FLAGS_SHIFT = 4,
  PROGRAM_FLAGS = WG_PASS_MASKED | WG_PASS_GRID | WG_PASS_WIRE | WG_PASS_VERTEX_COLOURS |
                  WG_PASS_STROKES | WG_PASS_LEGIBLE,
  N_PROGRAMS = (PROGRAM_FLAGS + 1) << FLAGS_SHIFT
};

enum
{
  SAMPLER_SMOOTH,
  SAMPLER_NEAREST,
  SAMPLER_LIGHT,
  N_SAMPLERS
};

/* The locations of the inputs of world.vert. */
enum
{
  INPUT_POSITION,
  INPUT_UV,
  INPUT_LIGHT_UV,
  INPUT_BYTES,
  INPUT_NORMAL,
  N_INPUTS
};

typedef struct
{
  GLuint id;
  GLint projection, mapping, light_scale, colour, fade_depth, half_size;
} Program;

struct _WgGlWorlds
{
  Program programs[N_PROGRAMS]; /* compiled on first use */
  GLuint samplers[N_SAMPLERS];
};

typedef struct
{
  WgGlWorlds *self;
  WgGlCache *cache;
  const WgWorld *world;

  /* What the last pass left bound. */
  const WgPart *part;
  WgPassFlags inputs;
  float lift;
  GLfloat matrix[4][4];
} Frame;

WgGlWorlds *
wg_gl_worlds_new (void)
{
  static const GLint filters[N_SAMPLERS] = { GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST,
                                             GL_LINEAR };
  WgGlWorlds *self = g_new0 (WgGlWorlds, 1);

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
wg_gl_worlds_free (WgGlWorlds *self)
{
  g_return_if_fail (self != NULL);

  for (int i = 0; i < N_PROGRAMS; i++)
    glDeleteProgram (self->programs[i].id);
  glDeleteSamplers (N_SAMPLERS, self->samplers);
  g_free (self);
}

gboolean
wg_gl_world_fits (const WgWorld *world, int max_texture_side)
{
  g_return_val_if_fail (world != NULL, FALSE);

  for (guint i = 0; i < 2 * world->passes->len; i++)
    {
      const WgPassStyle *style = &g_array_index (world->passes, WgPass, i / 2).style;
      const WgImage *image = i % 2 ? style->light : style->image;

      if (image != NULL && MAX (image->width, image->height) > max_texture_side)
        return FALSE;
    }
  return TRUE;
}

static const Program *
use_program (WgGlWorlds *self, const WgPassStyle *style, GError **error)
{
  int flags = style->flags & PROGRAM_FLAGS;
  int kind = (style->image != NULL ? TEXTURED : 0) | (style->light != NULL ? LIT : 0) |
             (style->fade_depth > 0 ? FADED : 0) |
             (style->blend == WG_BLEND_ALPHA ? TRANSPARENT : 0);
  Program *program = &self->programs[kind | flags << FLAGS_SHIFT];

  if (program->id == 0)
    {
      g_autofree char *defines = g_strdup_printf (
          "#define TEXTURED %d\n#define LIT %d\n#define FADED %d\n#define TRANSPARENT %d\n"
          "#define MASKED %d\n#define GRID %d\n#define WIRE %d\n#define COLOURED %d\n"
          "#define STROKES %d\n#define LEGIBLE %d\n",
          kind & TEXTURED, kind & LIT, kind & FADED, kind & TRANSPARENT, flags & WG_PASS_MASKED,
          flags & WG_PASS_GRID, flags & WG_PASS_WIRE, flags & WG_PASS_VERTEX_COLOURS,
          flags & WG_PASS_STROKES, flags & WG_PASS_LEGIBLE);
      GLuint id = wg_gl_program_new ("world.vert", "world.frag", defines, error);

      if (id == 0)
        return NULL;
      *program = (Program){ id,
                            glGetUniformLocation (id, "projection"),
                            glGetUniformLocation (id, "mapping"),
                            glGetUniformLocation (id, "light_scale"),
                            glGetUniformLocation (id, "colour"),
                            glGetUniformLocation (id, "fade_depth"),
                            glGetUniformLocation (id, "half_size") };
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

static void
point_input (int input, gsize stride, gsize offset)
{
  gboolean is_bytes = input == INPUT_BYTES;

  glEnableVertexAttribArray (input);
  glVertexAttribPointer (input, input == INPUT_UV || input == INPUT_LIGHT_UV ? 2 : 3,
                         is_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, is_bytes, stride,
                         GSIZE_TO_POINTER (offset));
}

static void
disable_inputs (void)
{
  for (int i = 0; i < N_INPUTS; i++)
    glDisableVertexAttribArray (i);
}

static void
bind_mesh (WgGlCache *cache, const WgMesh *mesh, WgPassFlags flags)
{
  const WgVertexAttributes attributes[N_INPUTS] = {
    [INPUT_UV] = flags & WG_PASS_LAYER_UV ? WG_VERTEX_LAYER_UV : WG_VERTEX_UV,
    [INPUT_LIGHT_UV] = WG_VERTEX_LIGHT_UV,
    [INPUT_BYTES] = WG_VERTEX_COLOUR,
    [INPUT_NORMAL] = flags & WG_PASS_STROKES ? WG_VERTEX_NORMAL : 0,
  };
  gsize stride = g_array_get_element_size (mesh->vertices);

  disable_inputs ();
  if (flags & WG_PASS_WIRE)
    {
      wg_gl_cache_bind_wires (cache, mesh);
      point_input (INPUT_POSITION, sizeof (WgGlWireVertex), 0);
      point_input (INPUT_BYTES, sizeof (WgGlWireVertex), offsetof (WgGlWireVertex, edges));
      return;
    }
  wg_gl_cache_bind_mesh (cache, mesh);
  point_input (INPUT_POSITION, stride, 0);
  for (int input = INPUT_UV; input < N_INPUTS; input++)
    if (mesh->attributes & attributes[input])
      point_input (input, stride, wg_mesh_get_offset (mesh, attributes[input]));
}

/* GL wants the reduced picture to run from -1 to 1, with y upwards. */
static void
find_matrix (const WgWorld *world, const WgPass *pass, GLfloat matrix[4][4])
{
  const WgProjection projection = wg_world_get_projection (world, pass);
  const double (*rows)[4] = projection.rows;
  WgRect area = world->area, size = wg_world_reduce (world, area);
  int width = size.width * world->reduction, height = size.height * world->reduction;

  for (int i = 0; i < 4; i++)
    {
      matrix[0][i] = 2 * (rows[0][i] - area.x * rows[3][i]) / width - rows[3][i];
      matrix[1][i] = rows[3][i] - 2 * (rows[1][i] - area.y * rows[3][i]) / height;
      matrix[2][i] = 2 * rows[2][i] - rows[3][i];
      matrix[3][i] = rows[3][i];
    }
}

static void
set_blend (WgBlend blend)
{
  set_enabled (GL_BLEND, blend != WG_BLEND_REPLACE);
  if (blend == WG_BLEND_TRANSLUCENT)
    glBlendFunc (GL_ONE, GL_ONE_MINUS_SRC_COLOR);
  else if (blend == WG_BLEND_ALPHA)
    glBlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  else if (blend == WG_BLEND_ADD)
    glBlendFunc (GL_ONE, GL_ONE);
  else
    glBlendFunc (GL_DST_COLOR, GL_SRC_COLOR);
}

/* A sky has the farther half of the depth buffer. */
static void
set_depth_range (const WgWorld *world, WgPassFlags flags)
{
  if (flags & WG_PASS_CLEARS_DEPTH)
    glDepthRangef (1, 1);
  else if (flags & WG_PASS_FROM_SKY)
    glDepthRangef (0.5F, 1);
  else
    glDepthRangef (0, world->model->has_sky ? 0.5F : 1);
}

static void
set_style (const Frame *frame, const Program *program, const WgPassStyle *style)
{
  WgColour colour = style->colour;
  gboolean colours = !(style->flags & WG_PASS_NO_COLOUR);
  float scale = (style->gain > 0 ? style->gain : 1) / 255;
  WgPassFlags sides = style->flags & (WG_PASS_FRONTS | WG_PASS_BACKS);

  if (style->image != NULL)
    wg_gl_cache_bind_filtered (frame->cache, 0, style->image, style->mips);
  if (style->light != NULL)
    {
      wg_gl_cache_bind_filtered (frame->cache, 1, style->light, NULL);
      glUniform2f (program->light_scale, 1.0F / style->light->width, 1.0F / style->light->height);
    }
  glBindSampler (
      0, frame->self->samplers[style->flags & WG_PASS_NEAREST ? SAMPLER_NEAREST : SAMPLER_SMOOTH]);
  glUniform4fv (program->mapping, 1, style->mapping);
  if (style->flags & WG_PASS_LIGHT_ALONE)
    glUniform4f (program->colour, 0.5F, 0.5F, 0.5F, 1);
  else
    glUniform4f (program->colour, WG_RED (colour) * scale, WG_GREEN (colour) * scale,
                 WG_BLUE (colour) * scale, WG_ALPHA (colour) / 255.0F);
  glUniform1f (program->fade_depth, style->fade_depth);
  glUniform2f (program->half_size, frame->world->area.width / 2.0F,
               frame->world->area.height / -2.0F);
  glDepthFunc (style->flags & WG_PASS_ON_TOP ? GL_ALWAYS : GL_LEQUAL);
  set_enabled (GL_CULL_FACE, sides != (WG_PASS_FRONTS | WG_PASS_BACKS));
  glCullFace (sides == WG_PASS_BACKS ? GL_FRONT : GL_BACK);
  set_blend (style->blend);
  glDepthMask ((style->flags & WG_PASS_WRITES_DEPTH) != 0);
  set_depth_range (frame->world, style->flags);
  glColorMask (colours, colours, colours, colours);
  set_enabled (GL_STENCIL_TEST, (style->flags & (WG_PASS_OPENS_SKY | WG_PASS_IN_SKY)) != 0);
  glStencilFunc (style->flags & WG_PASS_IN_SKY ? GL_EQUAL : GL_ALWAYS, 1, 1);
  glStencilOp (GL_KEEP, GL_KEEP, style->flags & WG_PASS_OPENS_SKY ? GL_REPLACE : GL_KEEP);
}

static gboolean
draw_pass (Frame *frame, const WgPass *pass, GError **error)
{
  const WgWorld *world = frame->world;
  const WgTriangleRange *range = &pass->range;
  const Program *program = use_program (frame->self, &pass->style, error);
  WgPassFlags inputs =
      pass->style.flags & (WG_PASS_WIRE | WG_PASS_LAYER_UV | WG_PASS_STROKES | WG_PASS_FROM_SKY);
  WgRect box = wg_world_reduce (world, pass->box);

  if (program == NULL)
    return FALSE;
  g_assert (range->part != NULL);
  if (range->part != frame->part || inputs != frame->inputs || pass->style.lift != frame->lift)
    {
      bind_mesh (frame->cache, range->part->mesh, inputs);
      find_matrix (world, pass, frame->matrix);
      frame->part = range->part;
      frame->inputs = inputs;
      frame->lift = pass->style.lift;
    }
  glUniformMatrix4fv (program->projection, 1, GL_TRUE, frame->matrix[0]);
  set_style (frame, program, &pass->style);
  glScissor (box.x, wg_world_reduce (world, world->area).height - box.y - box.height, box.width,
             box.height);
  if (inputs & WG_PASS_WIRE)
    glDrawArrays (GL_TRIANGLES, 3 * range->first, 3 * range->count);
  else
    glDrawElements (GL_TRIANGLES, 3 * range->count, GL_UNSIGNED_INT,
                    GSIZE_TO_POINTER (range->first * sizeof (WgTriangle)));
  return TRUE;
}

/* The colour and depth `targets` last for one frame: Mesa crashes on a renderbuffer that outlives
 * the context that made it, as it would when a window closes. */
static void
prepare_target (const WgWorld *world, GLuint targets[2])
{
  WgRect size = wg_world_reduce (world, world->area);

  glGenRenderbuffers (2, targets);
  for (int i = 0; i < 2; i++)
    {
      glBindRenderbuffer (GL_RENDERBUFFER, targets[i]);
      glRenderbufferStorage (GL_RENDERBUFFER, i == 0 ? GL_RGBA8 : GL_DEPTH24_STENCIL8, size.width,
                             size.height);
      glFramebufferRenderbuffer (GL_FRAMEBUFFER,
                                 i == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_STENCIL_ATTACHMENT,
                                 GL_RENDERBUFFER, targets[i]);
    }
  glViewport (0, 0, size.width, size.height);
  glScissor (0, 0, size.width, size.height);
  glDepthMask (GL_TRUE);
  glClearBufferfi (GL_DEPTH_STENCIL, 0, 1, 0);
  glClearBufferfv (GL_COLOR, 0,
                   (GLfloat[]){ WG_RED (world->background) / 255.0F,
                                WG_GREEN (world->background) / 255.0F,
                                WG_BLUE (world->background) / 255.0F, 1 });
}

/* A world has a framebuffer of its own, for its depth and so that it can be smaller. */
gboolean
wg_gl_worlds_draw (WgGlWorlds *self,
                   WgGlCache *cache,
                   const WgDrawing *drawing,
                   const WgWorld *world,
                   GError **error)
{
  g_return_val_if_fail (self != NULL && cache != NULL && drawing != NULL && world != NULL, FALSE);

  Frame frame = { self, cache, world };
  WgRect area = world->area, size = wg_world_reduce (world, area);
  int width = size.width * world->reduction, height = size.height * world->reduction,
      top = drawing->height - area.y;
  gboolean ok = TRUE;
  GLuint framebuffer, targets[2];
  GLint outer;

  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &outer);
  glGenFramebuffers (1, &framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  prepare_target (world, targets);
  glBindSampler (1, self->samplers[SAMPLER_LIGHT]);
  glEnable (GL_DEPTH_TEST);
  for (guint i = 0; ok && i < world->passes->len; i++)
    ok = draw_pass (&frame, &g_array_index (world->passes, WgPass, i), error);

  disable_inputs ();
  glActiveTexture (GL_TEXTURE0);
  glDisable (GL_DEPTH_TEST);
  glDisable (GL_STENCIL_TEST);
  glDepthRangef (0, 1);
  glColorMask (GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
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
