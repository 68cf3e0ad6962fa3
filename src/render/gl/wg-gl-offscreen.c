#include "render/gl/wg-gl-offscreen.h"

#include "base/wg-error.h"
#include "render/gl/wg-gl.h"

#include <dlfcn.h>
#include <epoxy/egl.h>
#include <glib/gi18n.h>

struct _WgGlOffscreen
{
  EGLDisplay display;
  EGLContext context;
  WgGl *gl;
};

static gboolean
has_library (const char *name)
{
  return dlopen (name, RTLD_LAZY) != NULL;
}

static EGLDisplay
initialise (EGLenum platform, void *native)
{
  /* The EXT form: libepoxy aborts on the plain one until a display is current. */
  EGLDisplay display = eglGetPlatformDisplayEXT (platform, native, NULL);

  return display != EGL_NO_DISPLAY && eglInitialize (display, NULL, NULL) ? display
                                                                          : EGL_NO_DISPLAY;
}

static EGLDisplay
open_display (void)
{
  EGLDisplay display = EGL_NO_DISPLAY;
  EGLDeviceEXT device;
  EGLint n_devices = 0;

  /* libepoxy aborts, too, on a library that is not installed. */
  if (!has_library ("libEGL.so.1"))
    return EGL_NO_DISPLAY;
  if (epoxy_has_egl_extension (EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
    display = initialise (EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
  if (display == EGL_NO_DISPLAY &&
      epoxy_has_egl_extension (EGL_NO_DISPLAY, "EGL_EXT_platform_device") &&
      eglQueryDevicesEXT (1, &device, &n_devices) && n_devices > 0)
    display = initialise (EGL_PLATFORM_DEVICE_EXT, device);
  return display;
}

static EGLContext
create_context (EGLDisplay display, const char *only)
{
  static const EGLint desktop[] = { EGL_CONTEXT_MAJOR_VERSION,
                                    3,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    3,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                    EGL_NONE };
  static const EGLint embedded[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE };
  EGLContext context = EGL_NO_CONTEXT;

  if (g_strcmp0 (only, "gles") != 0 &&
      (has_library ("libOpenGL.so.0") || has_library ("libGL.so.1")) && eglBindAPI (EGL_OPENGL_API))
    context = eglCreateContext (display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, desktop);
  if (context == EGL_NO_CONTEXT && g_strcmp0 (only, "gl") != 0 && has_library ("libGLESv2.so.2") &&
      eglBindAPI (EGL_OPENGL_ES_API))
    context = eglCreateContext (display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, embedded);
  return context;
}

WgGlOffscreen *
wg_gl_offscreen_new (GError **error)
{
  g_autoptr (WgGlOffscreen) offscreen = g_new0 (WgGlOffscreen, 1);
  const char *only = g_getenv ("WATERGLASS_GL");

  offscreen->display = g_strcmp0 (only, "none") != 0 ? open_display () : EGL_NO_DISPLAY;
  if (offscreen->display != EGL_NO_DISPLAY)
    offscreen->context = create_context (offscreen->display, only);
  if (offscreen->context == EGL_NO_CONTEXT ||
      !eglMakeCurrent (offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context))
    {
      wg_fail (error, WG_ERROR_UNSUPPORTED,
               _ ("Neither OpenGL 3.3 nor OpenGL ES 3.0 is to be had through EGL. Install a "
                  "graphics driver, such as Mesa."));
      return NULL;
    }
  offscreen->gl = wg_gl_new (error);
  return offscreen->gl != NULL ? g_steal_pointer (&offscreen) : NULL;
}

void
wg_gl_offscreen_free (WgGlOffscreen *offscreen)
{
  g_return_if_fail (offscreen != NULL);

  g_clear_pointer (&offscreen->gl, wg_gl_free);
  if (offscreen->context != EGL_NO_CONTEXT)
    {
      eglMakeCurrent (offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
      eglDestroyContext (offscreen->display, offscreen->context);
    }
  g_free (offscreen);
}

const char *
wg_gl_offscreen_get_description (WgGlOffscreen *offscreen)
{
  g_return_val_if_fail (offscreen != NULL, NULL);

  return wg_gl_get_description (offscreen->gl);
}

static WgImage *
read_back (int width, int height)
{
  WgImage *image = wg_image_new_rgba (width, height);

  /* GL's row 0 is at the bottom. */
  for (int y = 0; y < height; y++)
    glReadPixels (0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                  image->colours + (gsize) y * width);
  return image;
}

WgImage *
wg_gl_offscreen_draw (WgGlOffscreen *offscreen, const WgDrawing *drawing, GError **error)
{
  WgImage *image = NULL;
  GLuint framebuffer, colour;

  glGenRenderbuffers (1, &colour);
  glBindRenderbuffer (GL_RENDERBUFFER, colour);
  glRenderbufferStorage (GL_RENDERBUFFER, GL_RGBA8, drawing->width, drawing->height);
  glGenFramebuffers (1, &framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);

  if (glCheckFramebufferStatus (GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    wg_fail (
        error, WG_ERROR_LIMIT,
        _ ("The driver cannot draw %d × %d pixels. Choose a smaller size, or the CPU back end."),
        drawing->width, drawing->height);
  else if (wg_gl_draw (offscreen->gl, drawing, error))
    image = read_back (drawing->width, drawing->height);

  glDeleteFramebuffers (1, &framebuffer);
  glDeleteRenderbuffers (1, &colour);
  return image;
}
