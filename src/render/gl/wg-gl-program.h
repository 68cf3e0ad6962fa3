/* Building a program from the files in resources/shaders, for whichever GL is current. */
#pragma once

#include <epoxy/gl.h>
#include <glib.h>

/* `defines` goes before both files, which may #include others. Returns 0 on failure. */
GLuint wg_gl_program_new (const char *vertex_file,
                          const char *fragment_file,
                          const char *defines,
                          GError **error);
