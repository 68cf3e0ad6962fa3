#include "shell/wg-workspace.h"

#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgWorkspace
{
  GObject parent_instance;
  WgSelection *selection;
  WgViewSettings settings;
  GActionMap *actions;
  GSimpleActionGroup *orphans; /* the actions, once the window has gone */
  AdwToastOverlay *toasts;
  AdwToast *toast; /* weak */
  GtkBox *jobs;
  GMenu *export_menu;

  void (*settle) (gpointer data, GClosure *then);
  gpointer settler;
  gboolean is_modified_here, is_modified_anywhere;
};

G_DEFINE_FINAL_TYPE (WgWorkspace, wg_workspace, G_TYPE_OBJECT)

static guint settings_changed_signal;

typedef struct
{
  const char *name;
  gsize offset;
  int most; /* 1 for a switch */
} Setting;

static const Setting settings[] = {
  { "mip", offsetof (WgViewSettings, mip), WG_MAX_MIPS - 1 },
  { "channel", offsetof (WgViewSettings, channel), WG_CHANNEL_INDEX },
  { "mask", offsetof (WgViewSettings, mask), 1 },
  { "checker", offsetof (WgViewSettings, checker), 1 },
  { "grid", offsetof (WgViewSettings, grid), 1 },
  { "tile", offsetof (WgViewSettings, tile), 1 },
  { "smooth", offsetof (WgViewSettings, smooth), 1 },
  { "same-size", offsetof (WgViewSettings, same_size), 1 },
  { "stored-alpha", offsetof (WgViewSettings, stored_alpha), 1 },
};

static GVariant *
make_state (const Setting *setting, int value)
{
  return setting->most == 1 ? g_variant_new_boolean (value) : g_variant_new_int32 (value);
}

void
wg_workspace_set (WgWorkspace *self, const char *name, int value)
{
  for (const Setting *setting = settings; setting < settings + G_N_ELEMENTS (settings); setting++)
    {
      int *stored = G_STRUCT_MEMBER_P (&self->settings, setting->offset),
          clamped = CLAMP (value, 0, setting->most);

      if (!g_str_equal (setting->name, name) || *stored == clamped)
        continue;
      *stored = clamped;
      g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, name)),
                                 make_state (setting, clamped));
      g_signal_emit (self, settings_changed_signal, 0);
    }
}

static void
on_change_state (GAction *action, GVariant *state, WgWorkspace *self)
{
  wg_workspace_set (self, g_action_get_name (action),
                    g_variant_is_of_type (state, G_VARIANT_TYPE_BOOLEAN)
                        ? g_variant_get_boolean (state)
                        : g_variant_get_int32 (state));
}

static void
follow_place (WgWorkspace *self)
{
  const WgSelectedPlace *place = wg_selection_get_place (self->selection);

  self->settings.texel = place->texel;
  self->settings.entry = place->entry;
  self->settings.light_entry = place->entry != WG_NO_INDEX && place->texel.panel == WG_NO_PANEL;
  if (place->texel.panel != WG_NO_PANEL)
    wg_workspace_set (self, "mip", place->texel.panel);
  g_signal_emit (self, settings_changed_signal, 0);
}

static void
follow_node (WgWorkspace *self)
{
  const WgPicture *picture = wg_selection_get_picture (self->selection);

  if (picture != NULL && !wg_selection_is_reload (self->selection))
    {
      wg_workspace_set (self, "mip", 0);
      wg_workspace_set (self, "mask", picture->texture->masked);
    }
  follow_place (self);
}

static void
on_failed (WgWorkspace *self, const char *message)
{
  wg_workspace_say (self, "%s", message);
}

WgWorkspace *
wg_workspace_new (GActionMap *actions, AdwToastOverlay *toasts, GtkBox *jobs)
{
  WgWorkspace *self = g_object_new (WG_TYPE_WORKSPACE, NULL);

  self->actions = actions;
  g_object_set_data (G_OBJECT (actions), "wg-workspace", self);
  g_set_weak_pointer (&self->toasts, toasts);
  self->jobs = jobs;
  for (const Setting *setting = settings; setting < settings + G_N_ELEMENTS (settings); setting++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (
          setting->name, setting->most == 1 ? NULL : G_VARIANT_TYPE_INT32,
          make_state (setting, G_STRUCT_MEMBER (int, &self->settings, setting->offset)));

      g_signal_connect (action, "change-state", G_CALLBACK (on_change_state), self);
      g_action_map_add_action (actions, G_ACTION (action));
    }
  return self;
}

void
wg_workspace_close (WgWorkspace *self)
{
  if (self->orphans != NULL)
    return;

  g_signal_emit_by_name (self, "closing");

  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self->actions));
  self->orphans = g_simple_action_group_new ();
  for (guint i = 0; names[i] != NULL; i++)
    {
      GAction *action = g_action_map_lookup_action (self->actions, names[i]);

      if (!G_IS_SIMPLE_ACTION (action))
        continue;
      g_simple_action_set_enabled (G_SIMPLE_ACTION (action), FALSE);
      g_action_map_add_action (G_ACTION_MAP (self->orphans), action);
    }
  self->actions = G_ACTION_MAP (self->orphans);
}

WgWorkspace *
wg_workspace_find (gpointer widget)
{
  g_return_val_if_fail (GTK_IS_WIDGET (widget), NULL);

  return g_object_get_data (G_OBJECT (gtk_widget_get_root (widget)), "wg-workspace");
}

WgSelection *
wg_workspace_get_selection (WgWorkspace *self)
{
  return self->selection;
}

const WgViewSettings *
wg_workspace_get_settings (WgWorkspace *self)
{
  return &self->settings;
}

GMenu *
wg_workspace_get_export_menu (WgWorkspace *self)
{
  return self->export_menu;
}

GActionMap *
wg_workspace_get_actions (WgWorkspace *self)
{
  return self->actions;
}

static void
enable (GSimpleAction *action)
{
  g_simple_action_set_enabled (action, TRUE);
}

void
wg_workspace_add_document_actions (WgWorkspace *self,
                                   const GActionEntry *entries,
                                   gsize n_entries,
                                   gpointer data)
{
  g_action_map_add_action_entries (self->actions, entries, n_entries, data);
  for (gsize i = 0; i < n_entries && wg_selection_get_document (self->selection) == NULL; i++)
    {
      wg_workspace_enable_action (self, entries[i].name, FALSE);
      g_signal_connect_object (self->selection, "document-changed", G_CALLBACK (enable),
                               g_action_map_lookup_action (self->actions, entries[i].name),
                               G_CONNECT_SWAPPED);
    }
}

void
wg_workspace_lend_actions (WgWorkspace *self, GSimpleActionGroup *actions, gboolean lent)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (actions));

  for (guint i = 0; names[i] != NULL; i++)
    if (lent)
      g_action_map_add_action (self->actions,
                               g_action_map_lookup_action (G_ACTION_MAP (actions), names[i]));
    else
      g_action_map_remove_action (self->actions, names[i]);
}

void
wg_workspace_enable_action (WgWorkspace *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, name)),
                               enabled);
}

gboolean
wg_workspace_is_on (WgWorkspace *self, const char *name)
{
  g_autoptr (GVariant) state =
      g_action_group_get_action_state (G_ACTION_GROUP (self->actions), name);

  return g_variant_get_boolean (state);
}

gboolean
wg_action_is_named (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

void
wg_workspace_set_settler (WgWorkspace *self,
                          void (*settle) (gpointer data, GClosure *then),
                          gpointer data)
{
  g_return_if_fail (WG_IS_WORKSPACE (self) && self->settle == NULL);

  self->settle = settle;
  self->settler = data;
}

void
wg_workspace_settle (WgWorkspace *self, GClosure *then)
{
  g_return_if_fail (WG_IS_WORKSPACE (self) && self->settle != NULL);

  self->settle (self->settler, then);
}

void
wg_workspace_set_modified (WgWorkspace *self, gboolean here, gboolean anywhere)
{
  g_return_if_fail (WG_IS_WORKSPACE (self));

  if (self->is_modified_here == here && self->is_modified_anywhere == anywhere)
    return;
  self->is_modified_here = here;
  self->is_modified_anywhere = anywhere;
  g_signal_emit_by_name (self, "modified-changed");
}

gboolean
wg_workspace_is_modified (WgWorkspace *self, gboolean anywhere)
{
  g_return_val_if_fail (WG_IS_WORKSPACE (self), FALSE);

  return anywhere ? self->is_modified_anywhere : self->is_modified_here;
}

static void
show_toast (WgWorkspace *self, const char *text, gboolean offers_problems)
{
  if (self->toasts == NULL)
    return;

  /* A toast's own title is markup, on one line. */
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", valid, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "max-width-chars", 80, "margin-top", 6, "margin-bottom", 6, NULL);
  AdwToast *toast = adw_toast_new ("");
  adw_toast_set_custom_title (toast, label);
  if (offers_problems)
    g_object_set (toast, "button-label", _ ("_Show List"), "action-name", "win.show-problems",
                  NULL);
  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
  g_set_weak_pointer (&self->toast, toast);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

void
wg_workspace_say (WgWorkspace *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *text = g_strdup_vprintf (format, args);
  va_end (args);
  show_toast (self, text, FALSE);
}

void
wg_workspace_report (WgWorkspace *self, const char *text, gboolean has_problems)
{
  g_return_if_fail (WG_IS_WORKSPACE (self) && text != NULL);

  show_toast (self, text, has_problems);
}

void
wg_workspace_start_job (WgWorkspace *self, const char *title, const WgJobType *type, gpointer data)
{
  wg_job_row_start (self->jobs, title, type, self, data);
}

WgJobRow *
wg_workspace_watch_job (WgWorkspace *self,
                        const char *title,
                        WgProgress *progress,
                        GCancellable *stop)
{
  return wg_job_row_watch (self->jobs, title, progress, stop);
}

static void
wg_workspace_finalize (GObject *object)
{
  WgWorkspace *self = WG_WORKSPACE (object);

  g_clear_object (&self->orphans);
  g_clear_weak_pointer (&self->toasts);
  g_clear_weak_pointer (&self->toast);
  g_object_unref (self->export_menu);
  g_object_unref (self->selection);
  G_OBJECT_CLASS (wg_workspace_parent_class)->finalize (object);
}

static void
wg_workspace_class_init (WgWorkspaceClass *class)
{
  static const char *const names[] = { "status-changed", "modified-changed", "closing" };

  G_OBJECT_CLASS (class)->finalize = wg_workspace_finalize;
  settings_changed_signal = g_signal_new ("settings-changed", WG_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST,
                                          0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("opening", WG_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_BOOLEAN);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_signal_new (names[i], WG_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                  0);
}

static void
wg_workspace_init (WgWorkspace *self)
{
  self->settings = WG_VIEW_SETTINGS_DEFAULT;
  self->selection = wg_selection_new ();
  self->export_menu = g_menu_new ();
  g_signal_connect_object (self->selection, "node-changed", G_CALLBACK (follow_node), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selection, "place-changed", G_CALLBACK (follow_place), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selection, "failed", G_CALLBACK (on_failed), self,
                           G_CONNECT_SWAPPED);
}
