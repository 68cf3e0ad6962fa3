#include "unreal/sounds/ui/wg-audio-player.h"

#include "base/wg-job.h"
#include "core/export/wg-export-raw.h"
#include "unreal/sounds/wg-sound-inspect.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

struct _WgAudioPlayer
{
  GObject parent_instance;
  WgInspection *inspection;
  char *copy; /* the path of the temporary file */
  GtkMediaStream *stream;
  GCancellable *copying;
  gboolean is_playing, is_looping;
  double position;
  gboolean must_seek; /* to that position, once the stream is ready */
  char *problem;
};

G_DEFINE_FINAL_TYPE (WgAudioPlayer, wg_audio_player, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct
{
  WgInspection *inspection;
  char *path;
} Copy;

static void
remove_copy (char *path)
{
  g_unlink (path);
  g_free (path);
}

static void
close_stream (WgAudioPlayer *self)
{
  wg_job_cancel (&self->copying);
  if (self->stream != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->stream, self);
      gtk_media_stream_pause (self->stream);
      g_clear_object (&self->stream);
    }
  g_clear_pointer (&self->copy, remove_copy);
  self->is_playing = FALSE;
}

static const char *
get_decoder_package (const WgAudio *audio)
{
  return audio->kind >= WG_AUDIO_IT    ? "gstreamer1.0-plugins-bad"
         : audio->kind == WG_AUDIO_OGG ? "gstreamer1.0-plugins-base"
                                       : "gstreamer1.0-plugins-good";
}

/* GTK's stand-in for a missing back end fails with this code as soon as it is made. */
static char *
explain (const WgAudio *audio, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
    return g_strdup_printf (_ ("GTK has no media player here. On Debian and Ubuntu, install "
                               "libgtk-4-media-gstreamer and "
                               "%s, then start Waterglass again. Export works without them."),
                            get_decoder_package (audio));

  g_autofree char *first_line = g_strndup (error->message, strcspn (error->message, "\n"));
  /* GStreamer puts the path of its element in front. */
  const char *colon = g_strrstr (first_line, ": ");
  return g_strdup_printf (_ ("It could not be played, most likely for want of a decoder. On Debian "
                             "and Ubuntu, install %s. The player says: %s"),
                          get_decoder_package (audio), colon != NULL ? colon + 2 : first_line);
}

static void
follow_stream (WgAudioPlayer *self)
{
  GtkMediaStream *stream = self->stream;
  const GError *error = gtk_media_stream_get_error (stream);

  if (error != NULL && self->problem == NULL)
    self->problem = explain (wg_inspection_get_audio (self->inspection), error);
  if (self->must_seek && gtk_media_stream_is_seekable (stream) && error == NULL)
    {
      self->must_seek = FALSE;
      gtk_media_stream_seek (stream, self->position * G_USEC_PER_SEC);
    }
  else if (!self->must_seek && !gtk_media_stream_is_seeking (stream))
    self->position = gtk_media_stream_get_ended (stream)
                         ? 0
                         : (double) gtk_media_stream_get_timestamp (stream) / G_USEC_PER_SEC;
  self->is_playing = error == NULL && gtk_media_stream_get_playing (stream);
  g_signal_emit (self, changed_signal, 0);
}

/* GTK's GStreamer back end takes only a file, and not a stream of bytes. */
static void
copy_run (gpointer data, WgJob *job)
{
  Copy *copy = data;
  const WgAudio *audio = wg_inspection_get_audio (copy->inspection);
  g_autofree char *template =
      g_strconcat ("waterglass-XXXXXX.", wg_audio_get_extension (audio), NULL);
  int descriptor = g_file_open_tmp (template, &copy->path, &job->error);

  if (descriptor >= 0 && g_close (descriptor, &job->error))
    wg_export_raw (&audio->data, copy->path, job->cancellable, &job->error);
}

static void
copy_done (gpointer owner, gpointer data, const GError *error)
{
  WgAudioPlayer *self = owner;

  if (error != NULL)
    {
      self->problem = g_strdup (error->message);
      self->is_playing = FALSE;
      g_signal_emit (self, changed_signal, 0);
      return;
    }
  self->copy = g_steal_pointer (&((Copy *) data)->path);
  self->stream = gtk_media_file_new_for_filename (self->copy);
  gtk_media_stream_set_loop (self->stream, self->is_looping);
  gtk_media_stream_set_playing (self->stream, self->is_playing);
  g_signal_connect_swapped (self->stream, "notify", G_CALLBACK (follow_stream), self);
  follow_stream (self);
}

static void
copy_clear (gpointer data)
{
  Copy *copy = data;

  g_clear_pointer (&copy->path, remove_copy);
  wg_inspection_unref (copy->inspection);
}

void
wg_audio_player_set_inspection (WgAudioPlayer *self, WgInspection *inspection)
{
  g_return_if_fail (WG_IS_AUDIO_PLAYER (self));

  close_stream (self);
  g_clear_pointer (&self->inspection, wg_inspection_unref);
  g_clear_pointer (&self->problem, g_free);
  self->inspection = inspection != NULL ? wg_inspection_ref (inspection) : NULL;
  self->position = 0;
  self->must_seek = FALSE;
  g_signal_emit (self, changed_signal, 0);
}

void
wg_audio_player_set_playing (WgAudioPlayer *self, gboolean playing)
{
  g_return_if_fail (WG_IS_AUDIO_PLAYER (self));

  static const WgJobType type = { copy_run, copy_done, copy_clear };

  if (self->inspection == NULL ||
      !wg_audio_is_playable (wg_inspection_get_audio (self->inspection)))
    return;
  /* The missing decoder may have been installed meanwhile. */
  if (playing && self->problem != NULL)
    {
      close_stream (self);
      g_clear_pointer (&self->problem, g_free);
    }
  self->is_playing = playing;
  if (self->stream != NULL)
    gtk_media_stream_set_playing (self->stream, playing);
  else if (playing && self->copying == NULL)
    wg_job_start (&type, self, &self->copying,
                  g_memdup2 (&(Copy){ wg_inspection_ref (self->inspection) }, sizeof (Copy)));
  g_signal_emit (self, changed_signal, 0);
}

gboolean
wg_audio_player_get_playing (WgAudioPlayer *self)
{
  g_return_val_if_fail (WG_IS_AUDIO_PLAYER (self), FALSE);

  return self->is_playing;
}

void
wg_audio_player_set_looping (WgAudioPlayer *self, gboolean looping)
{
  g_return_if_fail (WG_IS_AUDIO_PLAYER (self));

  self->is_looping = looping;
  if (self->stream != NULL)
    gtk_media_stream_set_loop (self->stream, looping);
}

void
wg_audio_player_seek (WgAudioPlayer *self, double position)
{
  g_return_if_fail (WG_IS_AUDIO_PLAYER (self));

  self->position = CLAMP (position, 0, wg_audio_player_get_duration (self));
  self->must_seek = TRUE;
  if (self->stream != NULL)
    follow_stream (self);
  else
    g_signal_emit (self, changed_signal, 0);
}

double
wg_audio_player_get_position (WgAudioPlayer *self)
{
  g_return_val_if_fail (WG_IS_AUDIO_PLAYER (self), 0);

  return self->position;
}

double
wg_audio_player_get_duration (WgAudioPlayer *self)
{
  g_return_val_if_fail (WG_IS_AUDIO_PLAYER (self), 0);

  double stored =
      self->inspection != NULL ? wg_inspection_get_audio (self->inspection)->seconds : 0;

  return stored > 0 || self->stream == NULL
             ? stored
             : (double) gtk_media_stream_get_duration (self->stream) / G_USEC_PER_SEC;
}

const char *
wg_audio_player_get_problem (WgAudioPlayer *self)
{
  g_return_val_if_fail (WG_IS_AUDIO_PLAYER (self), NULL);

  return self->problem;
}

static void
wg_audio_player_dispose (GObject *object)
{
  WgAudioPlayer *self = WG_AUDIO_PLAYER (object);

  close_stream (self);
  g_clear_pointer (&self->inspection, wg_inspection_unref);
  g_clear_pointer (&self->problem, g_free);
  G_OBJECT_CLASS (wg_audio_player_parent_class)->dispose (object);
}

static void
wg_audio_player_class_init (WgAudioPlayerClass *class)
{
  G_OBJECT_CLASS (class)->dispose = wg_audio_player_dispose;
  changed_signal = g_signal_new ("changed", WG_TYPE_AUDIO_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
wg_audio_player_init (WgAudioPlayer *self)
{
}

WgAudioPlayer *
wg_audio_player_new (void)
{
  return g_object_new (WG_TYPE_AUDIO_PLAYER, NULL);
}
