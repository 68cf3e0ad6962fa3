#include "scenes/ui/sharing/wg-sharing.h"

#include "base/wg-limits.h"
#include "base/wg-path.h"
#include "scenes/sync/wg-sync-names.h"
#include "scenes/ui/sharing/wg-sync-bar.h"
#include "scenes/ui/wg-scene-manager.h"

#include <glib/gi18n.h>

struct _WgSharing
{
  GObject parent_instance;
  WgWorkspace *workspace;
  WgSyncBar *bar;
  WgSharingState state;
  WgSceneEditor *editor; /* of the scene that is shared */
};

G_DEFINE_FINAL_TYPE (WgSharing, wg_sharing, G_TYPE_OBJECT)

static guint changed_signal;

enum
{
  PROP_RUNNING = 1,
  PROP_OPEN_TO_NETWORK,
  PROP_FAILURE,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

static const char *
get_path (WgSceneEditor *editor)
{
  return wg_scene_editor_get_scene (editor)->path;
}

static void
show_bar (WgSharing *self)
{
  g_autoptr (GArray) peers = wg_host_list_peers (self->state.host);
  double fraction = 1;

  for (guint i = 0; i < peers->len; i++)
    fraction = MIN (fraction, g_array_index (peers, WgPeerStatus, i).fraction);

  g_autofree char *count =
      g_strdup_printf (ngettext ("%u peer", "%u peers", peers->len), peers->len);
  g_autofree char *text =
      g_strdup_printf (self->state.is_open_to_network ? _ ("Sharing %s with anyone at %s · %s")
                                                      : _ ("Sharing %s at %s · %s"),
                       self->state.name, self->state.addresses[0], count);
  wg_sync_bar_show (self->bar, get_path (self->editor), text, fraction);
}

static void
update (WgSharing *self)
{
  gboolean is_on = self->state.host != NULL;
  GActionMap *actions = wg_workspace_get_actions (self->workspace);

  wg_workspace_enable_action (
      self->workspace, "share",
      !is_on && wg_scene_manager_is_in_scene (wg_scene_manager_get (self->workspace)));
  wg_workspace_enable_action (self->workspace, "share-with", !is_on);
  wg_workspace_enable_action (self->workspace, "share-port", !is_on);
  wg_workspace_enable_action (self->workspace, "stop-sharing", is_on);
  wg_workspace_enable_action (self->workspace, "copy-share-address", is_on);
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (actions, "copy-share-address")),
      g_variant_new_string (is_on ? self->state.addresses[0] : ""));
  if (is_on)
    show_bar (self);
  else
    wg_sync_bar_hide (self->bar);
  for (int i = 1; i < N_PROPS; i++)
    g_object_notify_by_pspec (G_OBJECT (self), properties[i]);
  g_signal_emit (self, changed_signal, 0);
}

static void
pass_on (WgSharing *self)
{
  wg_host_set_scene (self->state.host, wg_scene_editor_get_scene (self->editor));
}

static void
on_warning (WgSharing *self, const char *sentence)
{
  wg_sync_bar_warn (self->bar, sentence);
}

static void
on_share (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgSharing *self = data;
  WgSharingState *state = &self->state;
  WgSceneEditor *editor = wg_scene_manager_get_editor (wg_scene_manager_get (self->workspace));
  g_autoptr (GSocketAddress) address = g_inet_socket_address_new_from_string (
      state->is_open_to_network ? "0.0.0.0" : "127.0.0.1", state->port);
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&state->failure, g_free);
  state->host = wg_host_new (G_INET_SOCKET_ADDRESS (address),
                             WG_SYNC_PATIENCE_SECONDS * G_TIME_SPAN_SECOND, &error);
  if (state->host == NULL)
    state->failure = g_strdup (error->message);
  else
    {
      state->name = wg_path_display_name (get_path (editor));
      state->addresses = wg_sync_address_list_reachable (wg_host_get_address (state->host));
      g_signal_connect_swapped (state->host, "changed", G_CALLBACK (update), self);
      g_signal_connect_swapped (state->host, "warning", G_CALLBACK (on_warning), self);
      self->editor = g_object_ref (editor);
      g_signal_connect_swapped (editor, "changed", G_CALLBACK (pass_on), self);
      pass_on (self);
    }
  update (self);
}

static void
stop (WgSharing *self)
{
  if (self->state.host == NULL)
    return;
  g_signal_handlers_disconnect_by_data (self->editor, self);
  g_clear_object (&self->editor);
  g_signal_handlers_disconnect_by_data (self->state.host, self);
  wg_host_stop (self->state.host);
  g_clear_object (&self->state.host);
  g_clear_pointer (&self->state.name, g_free);
  g_clear_pointer (&self->state.addresses, g_strfreev);
}

static void
on_stop (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  stop (self);
  update (self);
}

static void
on_choice (GSimpleAction *action, GVariant *value, gpointer data)
{
  WgSharing *self = data;
  gboolean is_port = g_variant_is_of_type (value, G_VARIANT_TYPE_INT32);
  const char *who = is_port ? NULL : g_variant_get_string (value, NULL);

  if (self->state.host != NULL ||
      (is_port ? (guint) g_variant_get_int32 (value) > G_MAXUINT16
               : !g_str_equal (who, "computer") && !g_str_equal (who, "network")))
    return;
  if (is_port)
    self->state.port = g_variant_get_int32 (value);
  else
    self->state.is_open_to_network = g_str_equal (who, "network");
  g_simple_action_set_state (action, value);
  g_clear_pointer (&self->state.failure, g_free);
  update (self);
}

static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgSharing *self = data;

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self->bar)),
                          self->state.addresses[0]);
  wg_workspace_say (self->workspace, _ ("Copied %s"), self->state.addresses[0]);
}

void
wg_sharing_attach (WgWorkspace *workspace,
                   GtkBox *bars,
                   GtkWidget *(*new_panel) (WgSharing *sharing))
{
  static const GActionEntry actions[] = {
    { "share", on_share },
    { "stop-sharing", on_stop },
    { "share-with", NULL, "s", "'computer'", on_choice },
    { "share-port", NULL, "i", G_STRINGIFY (WG_SYNC_PORT), on_choice },
    { "copy-share-address", on_copy, NULL, "''" },
  };
  WgSharing *self = g_object_new (WG_TYPE_SHARING, NULL);

  g_object_set_data_full (G_OBJECT (workspace), "wg-sharing", self, g_object_unref);
  g_action_map_add_action_entries (wg_workspace_get_actions (workspace), actions,
                                   G_N_ELEMENTS (actions), self);
  self->workspace = workspace;
  self->bar = wg_sync_bar_new (workspace, _ ("Peers"), new_panel (self), _ ("Stop Sharing"),
                               "win.stop-sharing");
  gtk_box_append (bars, GTK_WIDGET (self->bar));
  g_signal_connect_object (self->bar, "destroy", G_CALLBACK (stop), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (wg_workspace_get_selection (workspace), "node-changed",
                           G_CALLBACK (update), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  update (self);
}

WgSharing *
wg_sharing_get (WgWorkspace *workspace)
{
  return g_object_get_data (G_OBJECT (workspace), "wg-sharing");
}

const WgSharingState *
wg_sharing_get_state (WgSharing *self)
{
  g_return_val_if_fail (WG_IS_SHARING (self), NULL);

  return &self->state;
}

static void
wg_sharing_finalize (GObject *object)
{
  stop (WG_SHARING (object));
  g_free (WG_SHARING (object)->state.failure);
  G_OBJECT_CLASS (wg_sharing_parent_class)->finalize (object);
}

static void
wg_sharing_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  const WgSharingState *state = &WG_SHARING (object)->state;

  if (id == PROP_FAILURE)
    g_value_set_string (value, state->failure ?: "");
  else
    g_value_set_boolean (value,
                         id == PROP_RUNNING ? state->host != NULL : state->is_open_to_network);
}

static void
wg_sharing_class_init (WgSharingClass *class)
{
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  G_OBJECT_CLASS (class)->get_property = wg_sharing_get_property;
  properties[PROP_RUNNING] = g_param_spec_boolean ("running", NULL, NULL, FALSE, flags);
  properties[PROP_OPEN_TO_NETWORK] =
      g_param_spec_boolean ("open-to-network", NULL, NULL, FALSE, flags);
  properties[PROP_FAILURE] = g_param_spec_string ("failure", NULL, NULL, "", flags);
  g_object_class_install_properties (G_OBJECT_CLASS (class), N_PROPS, properties);
  G_OBJECT_CLASS (class)->finalize = wg_sharing_finalize;
  changed_signal = g_signal_new ("changed", WG_TYPE_SHARING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
wg_sharing_init (WgSharing *self)
{
  self->state.port = WG_SYNC_PORT;
}
