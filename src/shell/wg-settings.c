#include "config.h"

#include "shell/wg-settings.h"

#include "base/wg-path.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>

#define FORMAT_VERSION 1
/* Dragging a pane's handle changes an option on every frame. */
#define WRITE_DELAY_SECONDS 1

static GSettings *settings;
static guint write_delay;

/* Beside the program first, so that a build folder or any prefix needs no variables. */
static GSettingsSchema *
find_schema (void)
{
  static const char *const places[] = { "../share/glib-2.0/schemas", "../../data/settings",
                                        "../data/settings" };
  g_autofree char *folder = wg_path_dup_program_folder ();

  for (gsize i = 0; i <= G_N_ELEMENTS (places); i++)
    {
      g_autofree char *path = i < G_N_ELEMENTS (places)
                                  ? g_build_filename (folder, places[i], NULL)
                                  : g_build_filename (WG_PKGDATADIR, "../glib-2.0/schemas", NULL);
      g_autoptr (GSettingsSchemaSource) source =
          g_settings_schema_source_new_from_directory (path, NULL, FALSE, NULL);
      GSettingsSchema *schema =
          source != NULL ? g_settings_schema_source_lookup (source, WG_APP_ID, FALSE) : NULL;

      if (schema != NULL)
        return schema;
    }

  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  return system != NULL ? g_settings_schema_source_lookup (system, WG_APP_ID, TRUE) : NULL;
}

/* NULL if the schema is not installed. Nothing is remembered then. */
static GSettings *
get_settings (void)
{
  static gboolean is_missing;

  if (settings != NULL || is_missing)
    return settings;

  g_autoptr (GSettingsSchema) schema = find_schema ();
  is_missing = schema == NULL;
  if (is_missing)
    {
      g_message ("The schema %s is not installed, so no settings are remembered", WG_APP_ID);
      return NULL;
    }
  settings = g_settings_new_full (schema, NULL, NULL);
  /* A later version's settings are neither misread nor written over. */
  if (g_settings_get_uint (settings, "version") > FORMAT_VERSION)
    {
      g_autoptr (GSettingsBackend) memory = g_memory_settings_backend_new ();

      g_object_unref (settings);
      settings = g_settings_new_full (schema, memory, NULL);
    }
  g_settings_delay (settings);
  return settings;
}

static gboolean
write_changes (gpointer unused)
{
  write_delay = 0;
  g_settings_apply (settings);
  return G_SOURCE_REMOVE;
}

static void
store (const char *key, GVariant *value)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (value);
  g_autoptr (GVariant) old = get_settings () != NULL ? g_settings_get_value (settings, key) : NULL;

  if (old == NULL || g_variant_equal (old, owned))
    return;
  g_settings_set_uint (settings, "version", FORMAT_VERSION);
  g_settings_set_value (settings, key, owned);
  if (write_delay == 0)
    write_delay = g_timeout_add_seconds (WRITE_DELAY_SECONDS, write_changes, NULL);
}

static GVariant *
dup_options (void)
{
  return get_settings () != NULL ? g_settings_get_value (settings, "options") : NULL;
}

GVariant *
wg_settings_dup_option (const char *name, const GVariantType *type)
{
  g_autoptr (GVariant) options = dup_options ();

  return options != NULL ? g_variant_lookup_value (options, name, type) : NULL;
}

void
wg_settings_set_option (const char *name, GVariant *value)
{
  g_autoptr (GVariant) options = dup_options ();
  g_autoptr (GVariantDict) changed = g_variant_dict_new (options);

  g_variant_dict_insert_value (changed, name, value);
  store ("options", g_variant_dict_end (changed));
}

static void
store_state (GAction *action)
{
  g_autoptr (GVariant) state = g_action_get_state (action);

  wg_settings_set_option (g_action_get_name (action), state);
}

void
wg_settings_remember_actions (GActionMap *actions, ...)
{
  va_list names;

  va_start (names, actions);
  for (const char *name; (name = va_arg (names, const char *)) != NULL;)
    {
      GAction *action = g_action_map_lookup_action (actions, name);
      g_autoptr (GVariant) state = g_action_get_state (action);
      g_autoptr (GVariant) stored = wg_settings_dup_option (name, g_variant_get_type (state));

      if (stored != NULL && !g_variant_equal (stored, state))
        g_action_change_state (action, stored);
      g_signal_connect (action, "notify::state", G_CALLBACK (store_state), NULL);
    }
  va_end (names);
}

static const GVariantType *
get_stored_type (GParamSpec *spec)
{
  return spec->value_type == G_TYPE_BOOLEAN ? G_VARIANT_TYPE_BOOLEAN
         : spec->value_type == G_TYPE_INT   ? G_VARIANT_TYPE_INT32
         : spec->value_type == G_TYPE_UINT  ? G_VARIANT_TYPE_UINT32
                                            : G_VARIANT_TYPE_DOUBLE;
}

static void
store_property (GObject *object, GParamSpec *spec, const char *name)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_object_get_property (object, spec->name, &value);

  g_autoptr (GVariant) stored = g_dbus_gvalue_to_gvariant (&value, get_stored_type (spec));
  wg_settings_set_option (name, stored);
}

void
wg_settings_remember_property (gpointer object, const char *property, const char *name)
{
  GParamSpec *spec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), property);
  g_autoptr (GVariant) stored = wg_settings_dup_option (name, get_stored_type (spec));
  g_autofree char *signal = g_strconcat ("notify::", property, NULL);

  if (stored != NULL)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      g_dbus_gvariant_to_gvalue (stored, &value);
      /* A drop-down would take a choice that it does not have. */
      gboolean exists =
          !GTK_IS_DROP_DOWN (object) || !G_VALUE_HOLDS_UINT (&value) ||
          g_value_get_uint (&value) < g_list_model_get_n_items (gtk_drop_down_get_model (object));
      if (exists && !g_param_value_validate (spec, &value))
        g_object_set_property (object, property, &value);
    }
  g_signal_connect (object, signal, G_CALLBACK (store_property), (gpointer) g_intern_string (name));
}

static void
store_window (GtkWindow *window)
{
  int width, height;

  gtk_window_get_default_size (window, &width, &height);
  store ("window-size", g_variant_new ("(ii)", width, height));
  store ("window-maximized", g_variant_new_boolean (gtk_window_is_maximized (window)));
}

void
wg_settings_remember_window (GtkWindow *window)
{
  enum
  {
    LARGEST = 8192
  };
  int width, height;

  if (get_settings () == NULL)
    return;
  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  if (MIN (width, height) > 0 && MAX (width, height) <= LARGEST)
    gtk_window_set_default_size (window, width, height);
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (window);
  g_object_connect (window, "signal::notify::default-width", store_window, NULL,
                    "signal::notify::default-height", store_window, NULL,
                    "signal::notify::maximized", store_window, NULL, NULL);
}

void
wg_settings_close (void)
{
  if (settings == NULL)
    return;
  g_clear_handle_id (&write_delay, g_source_remove);
  g_settings_apply (settings);
  g_settings_sync ();
  g_clear_object (&settings);
}

void
wg_settings_reset (void)
{
  g_autoptr (GSettingsSchema) schema = NULL;

  if (get_settings () == NULL)
    return;
  g_object_get (settings, "settings-schema", &schema, NULL);

  g_auto (GStrv) keys = g_settings_schema_list_keys (schema);
  for (guint i = 0; keys[i] != NULL; i++)
    g_settings_reset (settings, keys[i]);
  wg_settings_close ();
}
