#include "render/gl/wg-gl-program.h"

#include "base/wg-error.h"
#include "wg-shaders.h"

#include <glib/gi18n.h>

#define INCLUDE "#include \""

/* GLSL has no #include of its own. G_RESOURCE_OVERLAYS can replace any of these files. */
static void
append_file (GString *source, const char *name)
{
  g_autofree char *path = g_strconcat ("/io/github/waterglass/Waterglass/shaders/", name, NULL);
  g_autoptr (GBytes) bytes =
      g_resources_lookup_data (path, 0, NULL)
          ?: g_resource_lookup_data (wg_shaders_get_resource (), path, 0, NULL);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    if (g_str_has_prefix (lines[i], INCLUDE))
      append_file (source, g_strdelimit (lines[i] + strlen (INCLUDE), "\"", '\0'));
    else
      g_string_append_printf (source, "%s\n", lines[i]);
}

static void
attach (GLuint program, GLenum stage, const char *file, const char *defines, GString *log)
{
  g_autoptr (GString) source =
      g_string_new (epoxy_is_desktop_gl () ? "#version 330 core\n"
                                           : "#version 300 es\nprecision highp float;\nprecision "
                                             "highp int;\nprecision highp usampler2D;\n");
  GLuint shader = glCreateShader (stage);
  char message[1024] = "";

  append_file (g_string_append (source, defines), file);
  glShaderSource (shader, 1, (const char *const *) &source->str, NULL);
  glCompileShader (shader);
  glGetShaderInfoLog (shader, sizeof message, NULL, message);
  g_string_append (log, message);
  glAttachShader (program, shader);
  glDeleteShader (shader);
}

GLuint
wg_gl_program_new (const char *vertex_file,
                   const char *fragment_file,
                   const char *defines,
                   GError **error)
{
  g_autoptr (GString) log = g_string_new (NULL);
  GLuint program = glCreateProgram ();
  char message[1024] = "";
  GLint linked;

  attach (program, GL_VERTEX_SHADER, vertex_file, defines, log);
  attach (program, GL_FRAGMENT_SHADER, fragment_file, defines, log);
  glLinkProgram (program);
  glGetProgramiv (program, GL_LINK_STATUS, &linked);
  if (linked)
    return program;

  glGetProgramInfoLog (program, sizeof message, NULL, message);
  glDeleteProgram (program);
  wg_fail (error, WG_ERROR_UNSUPPORTED, _ ("The driver cannot compile %s: %s%s"), fragment_file,
           log->str, message);
  return 0;
}
