/* The library headers that most files without GTK include, for the option `precompile`. */
#include <gio/gio.h>
#include <json-glib/json-glib.h>
