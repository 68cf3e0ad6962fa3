#include "unreal/sounds/ui/wg-sound-page.h"

#include "shell/wg-compat.h"
#include "shell/widgets/wg-widgets.h"
#include "unreal/sounds/ui/wg-audio-player.h"
#include "unreal/sounds/wg-sound-inspect.h"

#include <glib/gi18n.h>
#include <math.h>

#define TALLEST_CHANNEL 360

struct _WgSoundPage
{
  WgPage parent_instance;
  GtkLabel *content, *time;
  GtkStack *stack;
  GtkWidget *waveform, *status, *transport, *export_button;
  GtkButton *play_button;
  GtkRange *scale;

  GSimpleActionGroup *actions;
  WgAudioPlayer *player;
  const WgAudio *audio; /* the selection's; NULL while the page is not on show */
};

G_DEFINE_FINAL_TYPE (WgSoundPage, wg_sound_page, WG_TYPE_PAGE)

static double
get_fraction (WgSoundPage *self)
{
  double duration = wg_audio_player_get_duration (self->player);

  return duration > 0 ? wg_audio_player_get_position (self->player) / duration : 0;
}

static void
trace_channel (
    cairo_t *cr, const GArray *peaks, int channel, int width, double middle, double reach)
{
  for (guint64 x = 0; x < (guint) width; x++)
    {
      guint first = x * peaks->len / width, end = MAX (first + 1, (x + 1) * peaks->len / width);
      float low = 0, high = 0;

      for (guint i = first; i < end; i++)
        {
          low = MIN (low, g_array_index (peaks, WgPeak, i).low[channel]);
          high = MAX (high, g_array_index (peaks, WgPeak, i).high[channel]);
        }
      cairo_rectangle (cr, x, floor (middle - high * reach), 1, 1 + round ((high - low) * reach));
    }
}

static void
fill (cairo_t *cr, GdkRGBA colour, float alpha)
{
  colour.alpha *= alpha;
  gdk_cairo_set_source_rgba (cr, &colour);
  cairo_fill (cr);
}

static void
draw_waveform (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  WgSoundPage *self = data;
  const WgAudio *audio = self->audio;

  if (audio == NULL || audio->peaks == NULL)
    return;

  GdkRGBA accent = wg_compat_get_colour (GTK_WIDGET (area)), ink = wg_compat_get_colour (data);
  int band = MIN (height / audio->channels, TALLEST_CHANNEL), tall = band * audio->channels;
  int top = (height - tall) / 2;
  for (int channel = 0; channel < audio->channels; channel++)
    {
      cairo_rectangle (cr, 0, top + channel * band + 3, width, band - 6);
      fill (cr, ink, 0.06F);
      trace_channel (cr, audio->peaks, channel, width, top + (channel + 0.5) * band,
                     (band - 8) / 2.0);
      fill (cr, accent, 1);
    }
  /* The loop that the file names is a bar under the channels. */
  if (audio->loop[1] > 0)
    cairo_rectangle (cr, width * audio->loop[0] / audio->seconds, top + tall - 3,
                     width * (audio->loop[1] - audio->loop[0]) / audio->seconds, 3);
  fill (cr, ink, 0.5F);
  cairo_rectangle (cr, round (MIN (get_fraction (self), 1) * (width - 2)), top, 2, tall);
  fill (cr, ink, 1);
}

static char *
format_time (double seconds, double duration)
{
  return duration < 60
             ? g_strdup_printf (_ ("%.2f s"), seconds)
             : g_strdup_printf ("%d:%02d", (int) (seconds / 60), (int) fmod (seconds, 60));
}

static void
follow_player (WgSoundPage *self)
{
  gboolean is_playing = wg_audio_player_get_playing (self->player);
  double duration = wg_audio_player_get_duration (self->player);
  g_autofree char *position = format_time (wg_audio_player_get_position (self->player), duration),
                  *whole = format_time (duration, duration),
                  *time = g_strjoin (" / ", position, whole, NULL);

  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), "play")),
      g_variant_new_boolean (is_playing));
  gtk_button_set_icon_name (self->play_button, is_playing ? "media-playback-pause-symbolic"
                                                          : "media-playback-start-symbolic");
  gtk_range_set_value (self->scale, get_fraction (self));
  gtk_widget_set_sensitive (GTK_WIDGET (self->scale), duration > 0);
  wg_widgets_set_text (self->time, duration > 0 ? time : "");
  wg_page_set_problem (self, wg_audio_player_get_problem (self->player));
  gtk_widget_queue_draw (self->waveform);
}

/* Plain samples have bytes of their own, which the hex pane then shows. */
static void
seek (WgSoundPage *self, double fraction)
{
  const WgAudio *audio = self->audio;

  fraction = CLAMP (fraction, 0, 1);
  wg_audio_player_seek (self->player, fraction * wg_audio_player_get_duration (self->player));
  if (audio == NULL || audio->kind != WG_AUDIO_WAV || audio->peaks == NULL)
    return;

  guint64 size = (guint64) audio->channels * audio->bits / 8, last = audio->samples.size / size - 1;
  wg_selection_select_bytes (
      wg_page_get_selection (self),
      &(WgLocation){ audio->samples.source,
                     audio->samples.offset + size * (guint64) (fraction * last), size });
}

static gboolean
on_scale_moved (WgSoundPage *self, GtkScrollType scroll, double value)
{
  seek (self, value);
  return TRUE;
}

static void
on_drag (WgSoundPage *self, double x, double y, GtkGesture *gesture)
{
  if (gtk_gesture_get_point (gesture, NULL, &x, &y))
    seek (self, x / gtk_widget_get_width (self->waveform));
}

static void
on_play (GSimpleAction *action, GVariant *state, gpointer self)
{
  wg_audio_player_set_playing (WG_SOUND_PAGE (self)->player, g_variant_get_boolean (state));
}

static void
on_repeat (GSimpleAction *action, GVariant *state, gpointer self)
{
  g_simple_action_set_state (action, state);
  wg_audio_player_set_looping (WG_SOUND_PAGE (self)->player, g_variant_get_boolean (state));
}

static const char *
explain_missing_waveform (const WgAudio *audio)
{
  return wg_audio_explain_silence (audio)
             ?: audio->kind >= WG_AUDIO_IT ? _ ("A tracker module stores notes and instruments, so "
                                                "it has no waveform to show.")
                                           : _ ("Waterglass draws no waveform for this format.");
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgSoundPage *self = WG_SOUND_PAGE (page);
  WgSelection *selection = wg_page_get_selection (page);
  const WgAudio *audio = self->audio =
      wg_inspection_get_audio (wg_selection_get_inspection (selection));
  g_autofree char *kind = wg_audio_describe (audio),
                  *why = g_markup_escape_text (explain_missing_waveform (audio), -1);
  g_autofree char *content = g_strjoin (" · ", kind,
                                        audio->kind == WG_AUDIO_MP2
                                            ? _ ("the waveform is estimated from its scale factors")
                                        : audio->loop[1] > 0 ? _ ("the bar marks its loop")
                                                             : NULL,
                                        NULL);

  gtk_label_set_text (self->content, content);
  g_object_set (self->status, "title",
                audio->title ?: wg_node_get_info (wg_selection_get_node (selection))->name,
                "description", why, NULL);
  gtk_stack_set_visible_child (self->stack, audio->peaks != NULL ? self->waveform : self->status);
  gtk_widget_set_visible (self->transport, wg_audio_is_playable (audio));
  gtk_widget_set_visible (self->export_button, audio->kind != WG_AUDIO_EMPTY);
  wg_audio_player_set_inspection (self->player, wg_selection_get_inspection (selection));
  wg_workspace_lend_actions (wg_page_get_workspace (page), self->actions, TRUE);
}

static void
leave (WgPage *page)
{
  WgSoundPage *self = WG_SOUND_PAGE (page);

  self->audio = NULL;
  wg_audio_player_set_inspection (self->player, NULL);
  wg_workspace_lend_actions (wg_page_get_workspace (page), self->actions, FALSE);
}

static void
wg_sound_page_dispose (GObject *object)
{
  g_clear_object (&WG_SOUND_PAGE (object)->player);
  g_clear_object (&WG_SOUND_PAGE (object)->actions);
  G_OBJECT_CLASS (wg_sound_page_parent_class)->dispose (object);
}

static void
wg_sound_page_class_init (WgSoundPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_sound_page_dispose;
  WG_PAGE_CLASS (class)->show_node = show_node;
  WG_PAGE_CLASS (class)->leave = leave;
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("sound-page"));
  gtk_widget_class_bind_template_child (widget_class, WgSoundPage, content);
  gtk_widget_class_bind_template_child (widget_class, WgSoundPage, time);
  gtk_widget_class_bind_template_child (widget_class, WgSoundPage, stack);
  gtk_widget_class_bind_template_child (widget_class, WgSoundPage, waveform);
  gtk_widget_class_bind_template_child (widget_class, WgSoundPage, status);
  gtk_widget_class_bind_template_child (widget_class, WgSoundPage, transport);
  gtk_widget_class_bind_template_child (widget_class, WgSoundPage, export_button);
  gtk_widget_class_bind_template_child (widget_class, WgSoundPage, play_button);
  gtk_widget_class_bind_template_child (widget_class, WgSoundPage, scale);
  gtk_widget_class_bind_template_callback (widget_class, on_scale_moved);
  gtk_widget_class_bind_template_callback (widget_class, on_drag);
}

static void
wg_sound_page_init (WgSoundPage *self)
{
  static const GActionEntry actions[] = { { "play", NULL, NULL, "false", on_play },
                                          { "repeat", NULL, NULL, "false", on_repeat } };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), actions, G_N_ELEMENTS (actions),
                                   self);
  self->player = wg_audio_player_new ();
  g_signal_connect_object (self->player, "changed", G_CALLBACK (follow_player), self,
                           G_CONNECT_SWAPPED);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->waveform), draw_waveform, self, NULL);
}

static gboolean
can_show (WgSelection *selection)
{
  return wg_inspection_get_audio (wg_selection_get_inspection (selection)) != NULL;
}

const WgPageInfo wg_sound_page_info = { "sound",
                                        N_ ("Sound"),
                                        "audio-x-generic-symbolic",
                                        WG_LAYOUT_WIDE,
                                        wg_sound_page_get_type,
                                        can_show,
                                        .rank = WG_RANK_WHOLE + 50,
                                        .says_warnings = TRUE };
