/* The library headers that most files with GTK include, for the option `precompile`. */
#include <adwaita.h>
#include <json-glib/json-glib.h>
