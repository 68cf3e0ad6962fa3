#include "unreal/sounds/wg-sound-types.h"

#include "core/export/wg-export-raw.h"
#include "core/wg-view-type.h"
#include "unreal/sounds/wg-sound-inspect.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

static gboolean
holds (const WgRequest *request, const char *extension, GError **error)
{
  const WgAudio *audio = wg_inspection_get_audio (request->inspection);

  if (audio != NULL && audio->kind == WG_AUDIO_EMPTY)
    return wg_fail (error, WG_ERROR_MISSING, "%s", wg_audio_explain_silence (audio));
  return audio != NULL && g_str_equal (wg_audio_get_extension (audio), extension);
}

static gboolean
write_stored (const WgRequest *request, WgExportTarget *target, GError **error)
{
  return wg_export_raw (&wg_inspection_get_audio (request->inspection)->data, target->path,
                        request->cancellable, error);
}

#define DEFINE_EXPORTER(extension)                                                                 \
  static gboolean holds_##extension (const WgRequest *request, GError **error)                     \
  {                                                                                                \
    return holds (request, #extension, error);                                                     \
  }                                                                                                \
  const WgExporter wg_##extension##_exporter = { "sound",           N_ ("_Stored File…"),          \
                                                 #extension,        .rank = WG_RANK_WHOLE,         \
                                                 holds_##extension, write_stored,                  \
                                                 .is_default = TRUE }

DEFINE_EXPORTER (wav);
DEFINE_EXPORTER (mp2);
DEFINE_EXPORTER (mp3);
DEFINE_EXPORTER (ogg);
DEFINE_EXPORTER (it);
DEFINE_EXPORTER (s3m);
DEFINE_EXPORTER (xm);
DEFINE_EXPORTER (dat);

static gboolean
is_of_class (WgNode *node, const char *class_name)
{
  const WgExport *export =
      WG_IS_OBJECT_NODE (node) ? wg_object_node_get_export (WG_OBJECT_NODE (node)) : NULL;

  return export != NULL &&
         wg_ue_entry_is_native (export->package, wg_export_get_entry (export), class_name);
}

static gboolean
is_sound (WgNode *node)
{
  return is_of_class (node, "Sound");
}

static gboolean
is_music (WgNode *node)
{
  return is_of_class (node, "Music");
}

static GBytes *
encode (WgNode *node, const char **extension, WgProblems *warnings, GError **error)
{
  const WgExport *export = wg_object_node_get_export (WG_OBJECT_NODE (node));
  g_autoptr (WgUeObject) object = wg_ue_object_read (export->package, export->reference, NULL);

  if (object->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&object->error));
      return NULL;
    }

  g_autoptr (WgAudio) audio = wg_audio_read (
      object->sound != NULL ? &object->sound->data : &object->entry->data, FALSE, error);
  if (audio == NULL || (audio->kind == WG_AUDIO_EMPTY &&
                        !wg_fail (error, WG_ERROR_MISSING, "%s", wg_audio_explain_silence (audio))))
    return NULL;
  *extension = wg_audio_get_extension (audio);
  return wg_location_read (&audio->data, error);
}

const WgBulkKind wg_sounds_kind = { "sounds", N_ ("All _Sounds…"), is_sound, encode },
                 wg_music_kind = { "music", N_ ("All M_usic…"), is_music, encode };

void
wg_sound_report (const WgRequest *request, JsonBuilder *report)
{
  g_return_if_fail (request != NULL && report != NULL);

  const WgAudio *audio = wg_inspection_get_audio (request->inspection);

  if (audio == NULL)
    return;
  wg_json_begin_object (report, "sound");
  wg_json_add_text (report, "content",
                    audio->kind == WG_AUDIO_EMPTY     ? "empty"
                    : audio->kind == WG_AUDIO_UNKNOWN ? "other"
                                                      : wg_audio_get_extension (audio));
  wg_json_add_int (report, "size", audio->data.size);
  wg_json_add_text (report, "title", audio->title);
  wg_json_add_figure (report, "channels", audio->channels ?: -1);
  wg_json_add_figure (report, "rate", audio->rate ?: -1);
  if (audio->seconds > 0)
    wg_json_add_real (report, "seconds", audio->seconds);
  else
    wg_json_add_null (report, "seconds");
  json_builder_end_object (report);
}
