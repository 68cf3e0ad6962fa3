#include "support/test-input.h"

#include <dlfcn.h>

/* xdotool brings the XTest library, so loading it here spares a package of headers. */
static struct
{
  void *display;
  int (*move) (void *display, int screen, int x, int y, gulong delay);
  int (*button) (void *display, guint button, int down, gulong delay);
  int (*key) (void *display, guint code, int down, gulong delay);
  guint8 (*find_code) (void *display, gulong keyval);
  int (*sync) (void *display, int discard);
} xtest;

static void
load (void)
{
  if (xtest.display != NULL)
    return;

  void *library = dlopen ("libXtst.so.6", RTLD_NOW);
  g_assert_nonnull (library);
  void *(*open_display) (const char *name) = dlsym (library, "XOpenDisplay");
  xtest.display = open_display (NULL);
  g_assert_nonnull (xtest.display);
  xtest.move = dlsym (library, "XTestFakeMotionEvent");
  xtest.button = dlsym (library, "XTestFakeButtonEvent");
  xtest.key = dlsym (library, "XTestFakeKeyEvent");
  xtest.find_code = dlsym (library, "XKeysymToKeycode");
  xtest.sync = dlsym (library, "XSync");
}

void
test_input_move (int x, int y)
{
  load ();
  xtest.move (xtest.display, 0, x, y, 0);
  xtest.sync (xtest.display, FALSE);
}

void
test_input_button (guint button, gboolean down)
{
  load ();
  xtest.button (xtest.display, button, down, 0);
  xtest.sync (xtest.display, FALSE);
}

void
test_input_key (guint keyval, gboolean down)
{
  load ();
  xtest.key (xtest.display, xtest.find_code (xtest.display, keyval), down, 0);
  xtest.sync (xtest.display, FALSE);
}
