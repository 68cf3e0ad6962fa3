#include "scenes/sync/wg-link.h"

#include "base/wg-limits.h"

#include <glib/gi18n.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#define FRAME_INTERVAL (G_TIME_SPAN_SECOND / WG_FRAMES_PER_SECOND)
#define READ_BYTES 16384
#define READ_INTERVAL (10 * G_TIME_SPAN_MILLISECOND) /* so a peer that floods us costs little */
#define CLOSING_TIME G_TIME_SPAN_SECOND
#define NEVER G_MAXINT64

struct _WgLink
{
  GSource source;
  GSocket *socket;
  gpointer tag;
  GTimeSpan patience;
  const WgLinkFuncs *funcs;
  gpointer data;

  GBytes *frame; /* what is left of one */
  gboolean awake;
  gboolean peer_is_done; /* it will send no more, though it may still read */
  gboolean shut;
  gint64 next_read;
  gint64 next_frame;
  gint64 waiting_since; /* for the peer to take anything */
  gint64 closing_deadline;
};

static gboolean
is_closing (const WgLink *link)
{
  return link->closing_deadline != NEVER;
}

static gboolean
wants_to_write (const WgLink *link)
{
  return link->frame != NULL || (link->awake && !is_closing (link));
}

/* Nova spins for good on a stream that ends inside a frame, but notices a reset. So while a frame
 * is half sent, the socket is set to reset if it is closed, even by our death. */
static void
set_frame (WgLink *link, GBytes *rest)
{
  struct linger linger = { .l_onoff = rest != NULL };

  if ((rest != NULL) != (link->frame != NULL))
    setsockopt (g_socket_get_fd (link->socket), SOL_SOCKET, SO_LINGER, &linger, sizeof linger);
  g_bytes_unref (link->frame);
  link->frame = rest;
}

/* Forgets a failure that only means "not now". */
static gboolean
can_go_on (GError **error)
{
  if (g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
    g_clear_error (error);
  return *error == NULL;
}

static gboolean
read_some (WgLink *link, gint64 now, GError **error)
{
  guint8 bytes[READ_BYTES];
  gssize count = g_socket_receive (link->socket, (char *) bytes, sizeof bytes, NULL, error);

  if (count < 0)
    return can_go_on (error);
  link->peer_is_done = count == 0;
  link->next_read = now + READ_INTERVAL;
  return count == 0 || is_closing (link) || link->funcs->received (link->data, bytes, count, error);
}

static gboolean
may_write (const WgLink *link, gint64 now)
{
  return wants_to_write (link) && (link->frame != NULL || link->next_frame <= now);
}

static gboolean
write_some (WgLink *link, gint64 now, GError **error)
{
  /* A socket that calls itself writable has room for far more than a header. */
  while (may_write (link, now) && (g_socket_condition_check (link->socket, G_IO_OUT) & G_IO_OUT))
    {
      g_autoptr (GBytes) frame =
          link->frame != NULL ? g_bytes_ref (link->frame) : link->funcs->next_frame (link->data);

      link->awake = frame != NULL;
      if (frame == NULL)
        break;
      if (link->frame == NULL)
        link->next_frame =
            MAX (link->next_frame, now - WG_FRAME_BURST * FRAME_INTERVAL) + FRAME_INTERVAL;

      gsize size = g_bytes_get_size (frame);
      gssize count =
          g_socket_send (link->socket, g_bytes_get_data (frame, NULL), size, NULL, error);
      if (!can_go_on (error))
        return FALSE;

      gsize sent = MAX (count, 0);
      set_frame (link, sent < size ? g_bytes_new_from_bytes (frame, sent, size - sent) : NULL);
      link->waiting_since = sent > 0 ? now : link->waiting_since;
      if (link->frame != NULL)
        break;
    }
  return TRUE;
}

static void
wait_for_next (WgLink *link, gint64 now)
{
  GIOCondition events = 0;
  gint64 time = link->closing_deadline;

  if (!link->peer_is_done && link->next_read <= now)
    events |= G_IO_IN;
  else if (!link->peer_is_done)
    time = MIN (time, link->next_read);

  if (may_write (link, now))
    {
      events |= G_IO_OUT;
      time = MIN (time, link->waiting_since + link->patience);
    }
  else if (wants_to_write (link))
    time = MIN (time, link->next_frame);

  g_source_modify_unix_fd (&link->source, link->tag, events);
  g_source_set_ready_time (&link->source, time == NEVER ? -1 : time);
}

/* Returns whether the link goes on. */
static gboolean
advance (WgLink *link, GError **error)
{
  gint64 now = g_get_monotonic_time ();
  GIOCondition events = g_source_query_unix_fd (&link->source, link->tag);

  if ((events & (G_IO_IN | G_IO_HUP | G_IO_ERR)) != 0 &&
      (link->peer_is_done || !read_some (link, now, error)))
    return FALSE;
  if (!write_some (link, now, error))
    return FALSE;

  if (may_write (link, now) && now - link->waiting_since >= link->patience)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, _ ("It stopped reading."));
      return FALSE;
    }
  if ((link->peer_is_done && !wants_to_write (link)) || now >= link->closing_deadline)
    return FALSE;

  /* Closing outright while the peer still sends would throw away what it has yet to read. */
  if (is_closing (link) && link->frame == NULL && !link->shut)
    link->shut = g_socket_shutdown (link->socket, FALSE, TRUE, NULL);
  wait_for_next (link, now);
  return TRUE;
}

static gboolean
dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  WgLink *link = (WgLink *) source;
  g_autoptr (GError) error = NULL;

  if (advance (link, &error))
    return G_SOURCE_CONTINUE;

  /* A peer that quits with frames unread resets the connection, which is still just leaving. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED))
    g_clear_error (&error);
  g_source_remove_unix_fd (source, link->tag);
  g_clear_object (&link->socket);
  g_clear_pointer (&link->frame, g_bytes_unref);
  link->funcs->ended (link->data, error);
  return G_SOURCE_REMOVE;
}

WgLink *
wg_link_new (GSocket *socket, GTimeSpan patience, const WgLinkFuncs *funcs, gpointer data)
{
  static GSourceFuncs source_funcs = { .dispatch = dispatch };
  WgLink *link = (WgLink *) g_source_new (&source_funcs, sizeof (WgLink));

  link->socket = g_object_ref (socket);
  link->patience = patience;
  link->funcs = funcs;
  link->data = data;
  link->closing_deadline = NEVER;
  g_socket_set_blocking (socket, FALSE);
  g_socket_set_keepalive (socket, TRUE);
  g_socket_set_option (socket, IPPROTO_TCP, TCP_NODELAY, 1, NULL);
  link->tag = g_source_add_unix_fd (&link->source, g_socket_get_fd (socket), G_IO_IN);

  /* The context keeps it until it ends. */
  g_source_attach (&link->source, g_main_context_get_thread_default ());
  g_source_unref (&link->source);
  return link;
}

void
wg_link_wake (WgLink *link)
{
  if (!wants_to_write (link))
    link->waiting_since = g_get_monotonic_time ();
  link->awake = TRUE;
  g_source_set_ready_time (&link->source, 0);
}

void
wg_link_close (WgLink *link)
{
  g_return_if_fail (link != NULL);

  link->closing_deadline = MIN (link->closing_deadline, g_get_monotonic_time () + CLOSING_TIME);
  g_source_set_ready_time (&link->source, 0);
}
