/* What the sanitisers ask a program for as it starts. build-aux/sanitise links this into each. */

#include <stddef.h>

const char *__asan_default_options (void);
void __sanitizer_malloc_hook (const volatile void *block, size_t size);
const char *__ubsan_default_options (void);
const char *__lsan_default_suppressions (void);
int dlclose (void *library);

/* Exit status 1 is one of the command line's own answers, so a finding has to abort. Up to GCC 13,
 * the leak checker now and then crashes on a driver's thread-local data if it tracks that. */
const char *
__asan_default_options (void)
{
  return "abort_on_error=1:handle_abort=1:handle_sigtrap=1:detect_stack_use_after_return=1:"
         "print_suppressions=0:intercept_tls_get_addr=0";
}

const char *
__ubsan_default_options (void)
{
  return "abort_on_error=1:print_stacktrace=1";
}

/* What others allocate once, and then lose or keep in ways that the leak checker cannot follow. */
const char *
__lsan_default_suppressions (void)
{
  return "leak:libfontconfig.so\n"
         "leak:XGetVisualInfo\n"
         "leak:_dri.so\n"
         "leak:libgallium\n";
}

/* Mesa's driver would be unloaded before the check for leaks, and then match no suppression. */
int
dlclose (void *library)
{
  return 0;
}

/* GLib drops its first table of quarks on purpose when that is full. It is the first block of its
 * size, made before main (), and no suppression can name it, so it is kept within reach. */
void
__sanitizer_malloc_hook (const volatile void *block, size_t size)
{
  static const volatile void *volatile first_quarks;

  if (size == 2048 * sizeof (char *) && first_quarks == NULL)
    first_quarks = block;
}
