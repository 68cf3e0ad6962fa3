/* Keeps a test that acts at random away from the machine around it.
 *
 * A program that links this can start no other program and look up no name. Whatever address it
 * listens on becomes a free port on loopback, and whatever address it connects to becomes its own
 * latest listener, or is refused if it has none. */
#pragma once

#include <glib.h>

/* To be called first of all, under tests/support/with-display. Leaves the session bus, and forbids
 * writing outside the temporary folder. FALSE if the kernel cannot do that. */
gboolean test_fence_in (void);
