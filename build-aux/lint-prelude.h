/* build-aux/lint gives this to clang-tidy before each file. GLib defines five inline functions for
 * every type that has a g_autoptr (), and walking those of GTK takes clang-tidy longer than
 * checking our own code. Its analyser never follows them, so one declaration stands for all. */
#pragma once

#include <glib.h>

void lint_clean_up (void *variable);

#undef _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS
#undef _GLIB_AUTOPTR_FUNC_NAME
#undef g_autolist
#undef g_autoslist
#undef g_autoqueue

#define _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS(Type, Parent, cleanup) typedef Type *Type##_autoptr;
#define _GLIB_AUTOPTR_FUNC_NAME(Type) lint_clean_up
#define g_autolist(Type) g_autoptr (GList)
#define g_autoslist(Type) g_autoptr (GSList)
#define g_autoqueue(Type) g_autoptr (GQueue)
