/* What the sanitisers ask a program for as it starts. build-aux/sanitise links this into each. */

const char *__asan_default_options (void);
const char *__ubsan_default_options (void);
const char *__lsan_default_suppressions (void);
int dlclose (void *library);

/* Exit status 1 is one of the command line's own answers, so a finding has to abort. */
const char *
__asan_default_options (void)
{
  return "abort_on_error=1:handle_abort=1:handle_sigtrap=1:detect_stack_use_after_return=1:print_"
         "suppressions=0";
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
