#include "config.h"

#include "shell/wg-application.h"
#include "shell/wg-compat.h"
#include "shell/wg-opening.h"
#include "shell/wg-settings.h"
#include "shell/window/wg-window.h"

#include <glib/gi18n.h>

struct _WgApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (WgApplication, wg_application, ADW_TYPE_APPLICATION)

static void
new_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_application_activate (self);
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_compat_show_about (gtk_application_get_active_window (self));
}

static void
show_help (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  wg_open_manual (gtk_application_get_active_window (self));
}

static void
quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  for (GList *window = windows; window != NULL; window = window->next)
    gtk_window_close (window->data);
}

static void
wg_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "new-window", new_window }, { "help", show_help }, { "about", show_about }, { "quit", quit }
  };

  G_APPLICATION_CLASS (wg_application_parent_class)->startup (application);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  gtk_window_set_default_icon_name (WG_APP_ID);
}

static void
wg_application_shutdown (GApplication *application)
{
  wg_settings_close ();
  G_APPLICATION_CLASS (wg_application_parent_class)->shutdown (application);
}

static void
wg_application_activate (GApplication *application)
{
  gtk_window_present (GTK_WINDOW (wg_window_new (GTK_APPLICATION (application))));
}

static char *
make_absolute (GApplicationCommandLine *command_line, const char *argument)
{
  g_autoptr (GFile) file = g_application_command_line_create_file_for_arg (command_line, argument);

  return g_file_get_path (file) ?: g_strdup (argument);
}

static int
wg_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree const char **arguments = NULL;
  const char *key = NULL, *root_argument = NULL;

  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &arguments);
  g_variant_dict_lookup (options, "select", "&s", &key);
  g_variant_dict_lookup (options, "root", "^&ay", &root_argument);
  for (guint i = 0; arguments != NULL && arguments[i] != NULL; i++)
    {
      g_autofree char *path = make_absolute (command_line, arguments[i]);
      g_strv_builder_add (builder, path);
    }

  g_auto (GStrv) paths = g_strv_builder_end (builder);
  g_autofree char *root =
      root_argument != NULL ? make_absolute (command_line, root_argument) : NULL;
  WgWindow *window = wg_window_new (GTK_APPLICATION (application));
  if (paths[0] != NULL)
    wg_window_open (window, (const char *const *) paths, root, key);
  else if (g_variant_dict_contains (options, "sample"))
    wg_window_open_sample (window, key);
  else if (root != NULL)
    wg_window_open (window, (const char *const[]){ root, NULL }, root, key);
  gtk_window_present (GTK_WINDOW (window));
  return 0;
}

static int
wg_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("waterglass %s\n", WG_VERSION);
  return 0;
}

static void
wg_application_class_init (WgApplicationClass *class)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (class);

  application_class->startup = wg_application_startup;
  application_class->shutdown = wg_application_shutdown;
  application_class->activate = wg_application_activate;
  application_class->command_line = wg_application_command_line;
  application_class->handle_local_options = wg_application_handle_local_options;
}

static void
wg_application_init (WgApplication *self)
{
  static const GOptionEntry options[] = {
    { "select", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("The object or lump to select"), "NODE" },
    { "root", 0, 0, G_OPTION_ARG_FILENAME, NULL,
      N_ ("The game folder, if it cannot be told from where the file lies"), "DIR" },
    { "sample", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Open the sample game") },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Print the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, "[PATH…]" },
    { 0 },
  };

  g_application_add_main_option_entries (G_APPLICATION (self), options);
}

WgApplication *
wg_application_new (void)
{
  return g_object_new (WG_TYPE_APPLICATION, "application-id", WG_APP_ID, "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}
