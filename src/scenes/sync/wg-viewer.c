#include "scenes/sync/wg-viewer.h"

#include "base/wg-text.h"
#include "scenes/sync/wg-inbox.h"

#include <glib/gi18n.h>
#include <inttypes.h>

#define READ_BYTES 65536
#define REPORT_INTERVAL (30 * G_TIME_SPAN_MILLISECOND)
#define HIGHEST_PEER_ID 9999
#define NEVER G_MAXINT64

struct _WgViewer
{
  GObject parent_instance;

  GNetworkAddress *address;
  char *address_text;
  char *world_path;
  gboolean once;
  guint patience;
  GCancellable *cancellable;
  GThread *thread;
  WgReplica *replica; /* the thread's */
  WgViewerStatus status;

  /* From the thread. Only the latest status waits, so a busy window falls behind by nothing. */
  GSource *doorbell;
  GMutex mutex;
  WgViewerStatus posted;
  GQueue warnings;
};

G_DEFINE_FINAL_TYPE (WgViewer, wg_viewer, G_TYPE_OBJECT)

static guint changed_signal, warning_signal;

static void
status_clear (WgViewerStatus *status)
{
  g_clear_pointer (&status->transfers, g_array_unref);
  g_clear_error (&status->error);
}

/* Takes ownership of `error`. */
static void
post (WgViewer *self, WgViewerState state, GError *error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  status_clear (&self->posted);
  self->posted = (WgViewerStatus){ state, wg_replica_get_totals (self->replica),
                                   wg_replica_list_transfers (self->replica), error };
  for (char *warning; (warning = wg_replica_pop_warning (self->replica)) != NULL;)
    g_queue_push_tail (&self->warnings, warning);
  g_source_set_ready_time (self->doorbell, 0);
}

static gboolean
answer_doorbell (GSource *source, GSourceFunc callback, gpointer data)
{
  g_autoptr (WgViewer) self = g_object_ref (data);

  g_mutex_lock (&self->mutex);
  GQueue warnings = self->warnings;
  g_queue_init (&self->warnings);
  status_clear (&self->status);
  self->status = self->posted;
  self->posted = (WgViewerStatus){ 0 };
  g_source_set_ready_time (source, -1);
  g_mutex_unlock (&self->mutex);

  for (const GList *link = warnings.head; link != NULL; link = link->next)
    g_signal_emit (self, warning_signal, 0, link->data);
  g_queue_clear_full (&warnings, g_free);
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

static GSocketConnection *
connect_to_host (WgViewer *self, GError **error)
{
  g_autoptr (GSocketClient) client =
      g_object_new (G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE, "timeout", self->patience, NULL);
  g_autoptr (GError) cause = NULL;
  GSocketConnection *connection = g_socket_client_connect (
      client, G_SOCKET_CONNECTABLE (self->address), self->cancellable, &cause);

  if (connection != NULL)
    return connection;
  g_set_error_literal (
      error, cause->domain, cause->code,
      g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED)
          ? _ ("Nothing is shared there. Check the port, and that the host lets other computers "
               "join.")
      : g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT)
          ? _ ("No answer came. Check the address, and any firewall on the way.")
      : cause->domain == G_RESOLVER_ERROR
          ? _ ("No computer of that name was found. Check its spelling, or use its number.")
          : cause->message);
  return NULL;
}

static void
ask_for_world (WgViewer *self, GSocket *socket)
{
  g_autoptr (GBytes) request = wg_packet_encode (&(WgPacket){
      WG_PACKET_WORLD_REQUEST, g_random_int_range (WG_HOST_PEER_ID + 1, HIGHEST_PEER_ID + 1) });

  /* If the host has gone already, what it sent can still be read. */
  g_socket_send (socket, g_bytes_get_data (request, NULL), g_bytes_get_size (request),
                 self->cancellable, NULL);
}

/* The count of bytes, which is 0 if none came in time; or -1 at the end, with or without `error`.
 */
static gssize
receive (WgViewer *self, GSocket *socket, char *bytes, gint64 until, GError **error)
{
  GTimeSpan timeout = until == NEVER ? -1 : MAX (0, until - g_get_monotonic_time ());
  g_autoptr (GError) cause = NULL;

  if (!g_socket_condition_timed_wait (socket, G_IO_IN, timeout, self->cancellable, &cause) &&
      g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    return 0;

  gssize count =
      cause == NULL ? g_socket_receive (socket, bytes, READ_BYTES, self->cancellable, &cause) : -1;
  /* A host that quits with our request unread resets the connection. */
  if (cause != NULL && !g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED))
    g_propagate_error (error, g_steal_pointer (&cause));
  return count > 0 ? count : -1;
}

/* Returns the time before which it should not be done again. */
static gint64
report (WgViewer *self, GError **error)
{
  gint64 start = g_get_monotonic_time ();

  if (wg_replica_flush (self->replica, error))
    post (self,
          wg_replica_get_world (self->replica) != NULL ? WG_VIEWER_FOLLOWING : WG_VIEWER_WAITING,
          NULL);

  gint64 now = g_get_monotonic_time ();
  return now + MAX (REPORT_INTERVAL, now - start);
}

/* `error` is not NULL. */
static void
follow (WgViewer *self, GSocket *socket, GError **error)
{
  g_autofree char *bytes = g_malloc (READ_BYTES);
  gint64 next_report = report (self, error), last_news = g_get_monotonic_time ();
  guint64 n_seen = 0, n_reported = 0;

  while (*error == NULL && !(self->once && wg_replica_get_world (self->replica) != NULL))
    {
      gint64 deadline = wg_replica_get_world (self->replica) == NULL
                            ? last_news + self->patience * G_TIME_SPAN_SECOND
                            : NEVER;
      gssize count = receive (self, socket, bytes,
                              MIN (deadline, n_seen > n_reported ? next_report : NEVER), error);

      if (count < 0 || !wg_replica_feed (self->replica, bytes, count, error))
        break;

      gint64 now = g_get_monotonic_time ();
      if (wg_replica_count_useful (self->replica) > n_seen)
        last_news = now;
      else if (now >= deadline)
        g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
                             _ ("Something answers there, but it sends no scene. Check that the "
                                "port is that of Waterglass or Nova."));
      n_seen = wg_replica_count_useful (self->replica);
      if (*error == NULL && n_seen > n_reported && now >= next_report)
        {
          next_report = report (self, error);
          n_reported = n_seen;
        }
    }
  if (*error == NULL)
    wg_replica_finish (self->replica, error);
}

static GError *
explain (WgViewer *self, const GError *cause)
{
  gint64 offset = wg_error_get_offset (cause);
  g_autofree char *text =
      offset == WG_NO_OFFSET
          ? g_strdup_printf ("%s: %s", self->address_text, cause->message)
          : g_strdup_printf (_ ("%s, at byte %" PRId64 " of what it sent: %s Check the address and "
                                "the port, and join again."),
                             self->address_text, offset, cause->message);
  g_autofree char *visible = wg_text_make_visible (text);

  return g_error_new_literal (cause->domain, cause->code, visible);
}

static gpointer
run (gpointer data)
{
  WgViewer *self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GSocketConnection) connection = connect_to_host (self, &error);

  if (connection != NULL)
    {
      GSocket *socket = g_socket_connection_get_socket (connection);

      g_socket_set_timeout (socket, 0);
      g_socket_set_keepalive (socket, TRUE);
      ask_for_world (self, socket);
      follow (self, socket, &error);
    }
  g_clear_object (&connection);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_clear_error (&error);
  wg_replica_flush (self->replica, error == NULL ? &error : NULL);
  post (self, WG_VIEWER_ENDED, error != NULL ? explain (self, error) : NULL);
  return NULL;
}

WgViewer *
wg_viewer_new (GNetworkAddress *address, const WgReplicaOptions *options, guint patience)
{
  static GSourceFuncs doorbell_funcs = { .dispatch = answer_doorbell };
  WgViewer *self = g_object_new (WG_TYPE_VIEWER, NULL);

  self->address = g_object_ref (address);
  self->address_text = wg_sync_address_format (g_network_address_get_hostname (address),
                                               g_network_address_get_port (address));
  self->world_path = g_build_filename (options->folder, WG_INBOX_WORLD, NULL);
  self->once = options->once;
  self->patience = patience;
  self->replica = wg_replica_new (options);
  self->status.transfers = wg_replica_list_transfers (self->replica);
  self->doorbell = g_source_new (&doorbell_funcs, sizeof (GSource));
  g_source_set_callback (self->doorbell, NULL, self, NULL);
  g_source_attach (self->doorbell, g_main_context_get_thread_default ());
  self->thread = g_thread_new ("viewer", run, self);
  return self;
}

void
wg_viewer_leave (WgViewer *self)
{
  g_return_if_fail (WG_IS_VIEWER (self));

  g_cancellable_cancel (self->cancellable);
}

const WgViewerStatus *
wg_viewer_get_status (WgViewer *self)
{
  g_return_val_if_fail (WG_IS_VIEWER (self), NULL);

  return &self->status;
}

const char *
wg_viewer_get_address (WgViewer *self)
{
  g_return_val_if_fail (WG_IS_VIEWER (self), NULL);

  return self->address_text;
}

const char *
wg_viewer_get_world_path (WgViewer *self)
{
  g_return_val_if_fail (WG_IS_VIEWER (self), NULL);

  return self->world_path;
}

static void
wg_viewer_finalize (GObject *object)
{
  WgViewer *self = WG_VIEWER (object);

  wg_viewer_leave (self);
  g_thread_join (self->thread);
  g_source_destroy (self->doorbell);
  g_source_unref (self->doorbell);
  status_clear (&self->status);
  status_clear (&self->posted);
  g_queue_clear_full (&self->warnings, g_free);
  g_mutex_clear (&self->mutex);
  wg_replica_free (self->replica);
  g_object_unref (self->cancellable);
  g_object_unref (self->address);
  g_free (self->address_text);
  g_free (self->world_path);
  G_OBJECT_CLASS (wg_viewer_parent_class)->finalize (object);
}

static void
wg_viewer_class_init (WgViewerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = wg_viewer_finalize;
  changed_signal = g_signal_new ("changed", WG_TYPE_VIEWER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  warning_signal = g_signal_new ("warning", WG_TYPE_VIEWER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
wg_viewer_init (WgViewer *self)
{
  self->cancellable = g_cancellable_new ();
  g_mutex_init (&self->mutex);
}
