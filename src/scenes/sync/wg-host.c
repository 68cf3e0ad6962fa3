#include "scenes/sync/wg-host.h"

#include "base/wg-limits.h"
#include "scenes/sync/wg-frames.h"
#include "scenes/sync/wg-link.h"
#include "scenes/sync/wg-plan.h"
#include "scenes/sync/wg-sync-names.h"

#include <glib/gi18n.h>

#define LONGEST_NICKNAME 16
#define CHANGE_INTERVAL_MS 100
#define ACCEPT_RETRY_MS 500
#define GRACE (2 * G_TIME_SPAN_SECOND) /* before a silent peer gives up its seat to a newcomer */

typedef enum
{
  NO_REQUEST,
  REPEATED_REQUEST, /* it crossed with our answer, so the large files need not go again */
  FRESH_REQUEST,
} Request;

typedef struct
{
  WgHost *host; /* a reference, so that closing can outlast the host's owner */
  WgLink *link;
  WgFrames *frames;
  char *address;
  char nickname[LONGEST_NICKNAME + 1];
  gint64 arrival;
  guint silence_timeout;
  gboolean is_leaving;

  gboolean has_asked;
  Request request;
  WgOffer *has; /* once its plan is through */
  WgPlan *plan;
  gboolean plan_is_answer;
  guint n_files;
  guint64 n_bytes;
} Peer;

struct _WgHost
{
  GObject parent_instance;

  GSocket *listener; /* NULL once stopped */
  GSource *accepting;
  GInetSocketAddress *address;
  GTimeSpan patience;
  GPtrArray *peers;
  guint change_timeout;

  WgOfferMaker *maker; /* the worker's, while there is one */
  gboolean is_preparing;
  WgScene *next_scene;
  WgOffer *offer;
};

G_DEFINE_FINAL_TYPE (WgHost, wg_host, G_TYPE_OBJECT)

static guint changed_signal, news_signal, warning_signal, stopped_signal;

static void
emit_change (gpointer data)
{
  WgHost *self = data;

  self->change_timeout = 0;
  g_signal_emit (self, changed_signal, 0);
}

static void
note_change (WgHost *self)
{
  if (self->change_timeout == 0 && self->listener != NULL)
    self->change_timeout = g_timeout_add_once (CHANGE_INTERVAL_MS, emit_change, self);
}

/* Takes ownership of `sentence`. */
static void
tell (WgHost *self, char *sentence)
{
  g_signal_emit (self, news_signal, 0, sentence);
  g_free (sentence);
  note_change (self);
}

static void
take_request (Peer *peer)
{
  if (!peer->has_asked)
    tell (peer->host, g_strdup_printf (_ ("%s has joined."), peer->address));
  g_clear_handle_id (&peer->silence_timeout, g_source_remove);
  peer->has_asked = TRUE;
  peer->request = peer->request == FRESH_REQUEST || peer->plan == NULL || !peer->plan_is_answer
                      ? FRESH_REQUEST
                      : REPEATED_REQUEST;
  wg_link_wake (peer->link);
}

static void
take_nickname (Peer *peer, const char *nickname)
{
  gsize length = 0;

  for (; *nickname != '\0' && length < LONGEST_NICKNAME; nickname++)
    if (g_ascii_isalnum (*nickname) || *nickname == '_' || *nickname == '-')
      peer->nickname[length++] = *nickname;
  peer->nickname[length] = '\0';
  note_change (peer->host);
}

static gboolean
take_packet (const WgPacket *packet, gpointer peer, GError **error)
{
  if (packet->type == WG_PACKET_WORLD_REQUEST)
    take_request (peer);
  else
    take_nickname (peer, packet->name);
  return TRUE;
}

static gboolean
peer_received (gpointer peer, const guint8 *bytes, gsize size, GError **error)
{
  return wg_frames_feed (((Peer *) peer)->frames, bytes, size, error);
}

static gboolean
is_behind (const Peer *peer)
{
  return peer->has_asked && (peer->request != NO_REQUEST || peer->has != peer->host->offer);
}

static void
begin_plan (Peer *peer)
{
  g_autoptr (WgOffer) had = peer->has;

  peer->has = wg_offer_ref (peer->host->offer);
  peer->plan_is_answer = peer->request != NO_REQUEST;
  peer->plan =
      wg_plan_new (peer->request == FRESH_REQUEST ? NULL : had, peer->has, peer->plan_is_answer);
  peer->request = NO_REQUEST;
}

static GBytes *
peer_next_frame (gpointer data)
{
  Peer *peer = data;
  GBytes *frame = NULL;

  while (frame == NULL && (peer->plan != NULL || is_behind (peer)))
    {
      if (peer->plan == NULL)
        begin_plan (peer);
      frame = wg_plan_next_frame (peer->plan);
      if (frame != NULL)
        peer->n_bytes += g_bytes_get_size (frame);
      else
        {
          peer->n_files += wg_plan_get_progress (peer->plan).n_files;
          g_clear_pointer (&peer->plan, wg_plan_free);
        }
      note_change (peer->host);
    }
  return frame;
}

static void
peer_ended (gpointer data, const GError *error)
{
  Peer *peer = data;
  g_autoptr (WgHost) self = peer->host;

  g_ptr_array_remove (self->peers, peer);
  if (!peer->is_leaving)
    tell (self, error != NULL
                    ? g_strdup_printf (_ ("%s was dropped. %s"), peer->address, error->message)
                    : g_strdup_printf (_ ("%s has left."), peer->address));
  g_clear_handle_id (&peer->silence_timeout, g_source_remove);
  g_clear_pointer (&peer->plan, wg_plan_free);
  g_clear_pointer (&peer->has, wg_offer_unref);
  wg_frames_free (peer->frames);
  g_free (peer->address);
  g_free (peer);
  if (self->listener == NULL && self->peers->len == 0)
    g_signal_emit (self, stopped_signal, 0);
}

static void
see_off (Peer *peer)
{
  peer->is_leaving = TRUE;
  g_clear_handle_id (&peer->silence_timeout, g_source_remove);
  wg_link_close (peer->link);
}

static void
drop_silent (Peer *peer)
{
  see_off (peer);
  tell (peer->host,
        g_strdup_printf (_ ("%s was dropped. It never asked for the scene."), peer->address));
}

static void
end_silence (gpointer peer)
{
  ((Peer *) peer)->silence_timeout = 0;
  drop_silent (peer);
}

static gboolean
find_seat (WgHost *self)
{
  Peer *silent = NULL;
  guint n_seated = 0;

  for (guint i = self->peers->len; i-- > 0;)
    {
      Peer *peer = self->peers->pdata[i];

      n_seated += !peer->is_leaving;
      if (!peer->is_leaving && !peer->has_asked && g_get_monotonic_time () - peer->arrival > GRACE)
        silent = peer;
    }
  if (n_seated >= WG_MAX_PEERS && silent != NULL)
    drop_silent (silent);
  return n_seated < WG_MAX_PEERS || silent != NULL;
}

static void
welcome (WgHost *self, GSocket *socket)
{
  static const WgLinkFuncs funcs = { peer_received, peer_next_frame, peer_ended };
  g_autoptr (GSocketAddress) remote = g_socket_get_remote_address (socket, NULL);

  if (remote == NULL)
    return;

  g_autofree char *address = wg_sync_address_to_string (G_INET_SOCKET_ADDRESS (remote));
  if (!find_seat (self))
    {
      tell (self, g_strdup_printf (_ ("%s was turned away: %d peers are the most."), address,
                                   WG_MAX_PEERS));
      return;
    }

  Peer *peer = g_new0 (Peer, 1);
  peer->host = g_object_ref (self);
  peer->address = g_steal_pointer (&address);
  peer->arrival = g_get_monotonic_time ();
  peer->frames = wg_frames_new (WG_PACKET_BIT (WG_PACKET_WORLD_REQUEST) |
                                    WG_PACKET_BIT (WG_PACKET_PLAYER_INFO),
                                WG_MAX_PEER_PAYLOAD_BYTES, take_packet, peer);
  peer->link = wg_link_new (socket, self->patience, &funcs, peer);
  peer->silence_timeout =
      g_timeout_add_once (self->patience / G_TIME_SPAN_MILLISECOND, end_silence, peer);
  g_ptr_array_add (self->peers, peer);
  note_change (self);
}

/* Takes ownership of `source`, which may be NULL. */
static void
set_accepting (WgHost *self, GSource *source, GSourceFunc callback)
{
  if (self->accepting != NULL)
    {
      g_source_destroy (self->accepting);
      g_source_unref (self->accepting);
    }
  self->accepting = source;
  if (source != NULL)
    {
      g_source_set_callback (source, callback, self, NULL);
      g_source_attach (source, NULL);
    }
}

static gboolean start_accepting (gpointer data);

static gboolean
accept_peer (GSocket *listener, GIOCondition condition, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GSocket) socket = g_socket_accept (listener, NULL, &error);

  /* Out of descriptors, we would be called again at once. */
  if (socket != NULL)
    welcome (data, socket);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
    set_accepting (data, g_timeout_source_new (ACCEPT_RETRY_MS), start_accepting);
  return G_SOURCE_CONTINUE;
}

static gboolean
start_accepting (gpointer data)
{
  WgHost *self = data;

  set_accepting (self, g_socket_create_source (self->listener, G_IO_IN, NULL),
                 G_SOURCE_FUNC (accept_peer));
  return G_SOURCE_REMOVE;
}

static void
make_offer (GTask *task, gpointer host, gpointer scene, GCancellable *cancellable)
{
  GError *error = NULL;
  WgOffer *offer = wg_offer_new (WG_HOST (host)->maker, scene, &error);

  if (offer != NULL)
    g_task_return_pointer (task, offer, (GDestroyNotify) wg_offer_unref);
  else
    g_task_return_error (task, error);
}

static void
set_offer (WgHost *self, WgOffer *offer)
{
  g_clear_pointer (&self->offer, wg_offer_unref);
  self->offer = wg_offer_ref (offer);
  if (self->accepting == NULL)
    start_accepting (self);
  for (guint i = 0; i < self->peers->len; i++)
    wg_link_wake (((Peer *) self->peers->pdata[i])->link);
  for (guint i = 0; i < offer->warnings->len; i++)
    g_signal_emit (self, warning_signal, 0, offer->warnings->pdata[i]);
}

static void prepare_next (WgHost *self);

static void
offer_made (GObject *host, GAsyncResult *result, gpointer data)
{
  WgHost *self = WG_HOST (host);
  g_autoptr (GError) error = NULL;
  g_autoptr (WgOffer) offer = g_task_propagate_pointer (G_TASK (result), &error);

  self->is_preparing = FALSE;
  if (self->listener == NULL)
    return;
  if (offer != NULL)
    set_offer (self, offer);
  else
    g_signal_emit (self, warning_signal, 0, error->message);
  prepare_next (self);
}

static void
prepare_next (WgHost *self)
{
  if (self->is_preparing || self->next_scene == NULL || self->listener == NULL)
    return;

  g_autoptr (GTask) task = g_task_new (self, NULL, offer_made, NULL);
  self->is_preparing = TRUE;
  g_task_set_task_data (task, g_steal_pointer (&self->next_scene), (GDestroyNotify) wg_scene_unref);
  g_task_run_in_thread (task, make_offer);
}

void
wg_host_set_scene (WgHost *self, WgScene *scene)
{
  g_return_if_fail (WG_IS_HOST (self));

  g_clear_pointer (&self->next_scene, wg_scene_unref);
  self->next_scene = wg_scene_ref (scene);
  prepare_next (self);
}

static GSocket *
listen_at (GInetSocketAddress *address, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GSocket) socket =
      g_socket_new (g_socket_address_get_family (G_SOCKET_ADDRESS (address)), G_SOCKET_TYPE_STREAM,
                    G_SOCKET_PROTOCOL_TCP, &cause);

  if (socket != NULL)
    g_object_set (socket, "blocking", FALSE, "listen-backlog", 2 * WG_MAX_PEERS, NULL);
  if (socket != NULL && g_socket_bind (socket, G_SOCKET_ADDRESS (address), TRUE, &cause) &&
      g_socket_listen (socket, &cause))
    return g_steal_pointer (&socket);

  g_autofree char *text = wg_sync_address_to_string (address);
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
    g_set_error (error, cause->domain, cause->code, _ ("%s is in use. Choose another port."), text);
  else
    g_set_error (error, cause->domain, cause->code,
                 _ ("Nothing can be shared on %s (%s). Choose an address of this computer, and a "
                    "port above 1023."),
                 text, cause->message);
  return NULL;
}

WgHost *
wg_host_new (GInetSocketAddress *address, GTimeSpan patience, GError **error)
{
  g_autoptr (GSocket) listener = listen_at (address, error);
  GSocketAddress *bound = listener != NULL ? g_socket_get_local_address (listener, error) : NULL;

  if (bound == NULL)
    return NULL;

  WgHost *self = g_object_new (WG_TYPE_HOST, NULL);
  self->listener = g_steal_pointer (&listener);
  self->address = G_INET_SOCKET_ADDRESS (bound);
  self->patience = patience;
  return self;
}

void
wg_host_stop (WgHost *self)
{
  g_return_if_fail (WG_IS_HOST (self));

  if (self->listener == NULL)
    return;
  set_accepting (self, NULL, NULL);
  g_clear_handle_id (&self->change_timeout, g_source_remove);
  g_socket_close (self->listener, NULL);
  g_clear_object (&self->listener);
  for (guint i = 0; i < self->peers->len; i++)
    see_off (self->peers->pdata[i]);
  if (self->peers->len == 0)
    g_signal_emit (self, stopped_signal, 0);
}

GInetSocketAddress *
wg_host_get_address (WgHost *self)
{
  g_return_val_if_fail (WG_IS_HOST (self), NULL);

  return self->address;
}

gboolean
wg_host_is_loopback (WgHost *self)
{
  g_return_val_if_fail (WG_IS_HOST (self), FALSE);

  return g_inet_address_get_is_loopback (g_inet_socket_address_get_address (self->address));
}

GArray *
wg_host_list_peers (WgHost *self)
{
  g_return_val_if_fail (WG_IS_HOST (self), NULL);

  GArray *list = g_array_new (FALSE, FALSE, sizeof (WgPeerStatus));

  for (guint i = 0; i < self->peers->len; i++)
    {
      const Peer *peer = self->peers->pdata[i];
      WgPlanProgress progress =
          peer->plan != NULL ? wg_plan_get_progress (peer->plan) : (WgPlanProgress){ NULL };
      WgPeerStatus status = {
        peer->address,
        peer->nickname,
        peer->has_asked,
        progress.file,
        progress.n_bytes > 0 ? (double) progress.n_bytes_done / progress.n_bytes : 1,
        peer->n_files,
        peer->n_bytes,
      };

      if (!peer->is_leaving)
        g_array_append_val (list, status);
    }
  return list;
}

static void
wg_host_finalize (GObject *object)
{
  WgHost *self = WG_HOST (object);

  set_accepting (self, NULL, NULL);
  g_clear_handle_id (&self->change_timeout, g_source_remove);
  g_clear_object (&self->listener);
  g_clear_object (&self->address);
  g_clear_pointer (&self->next_scene, wg_scene_unref);
  g_clear_pointer (&self->offer, wg_offer_unref);
  g_ptr_array_unref (self->peers);
  wg_offer_maker_free (self->maker);
  G_OBJECT_CLASS (wg_host_parent_class)->finalize (object);
}

static guint
add_signal (const char *name, guint n_sentences)
{
  return g_signal_new (name, WG_TYPE_HOST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       n_sentences, G_TYPE_STRING);
}

static void
wg_host_class_init (WgHostClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = wg_host_finalize;
  changed_signal = add_signal ("changed", 0);
  news_signal = add_signal ("news", 1);
  warning_signal = add_signal ("warning", 1);
  stopped_signal = add_signal ("stopped", 0);
}

static void
wg_host_init (WgHost *self)
{
  self->peers = g_ptr_array_new ();
  self->maker = wg_offer_maker_new ();
}
