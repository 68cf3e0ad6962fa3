#include "unreal/sounds/wg-sound-inspect.h"

#include <glib/gi18n.h>

const char *
wg_audio_explain_silence (const WgAudio *audio)
{
  g_return_val_if_fail (audio != NULL, NULL);

  if (audio->kind == WG_AUDIO_EMPTY)
    return _ ("It is stored without its data, as on a dedicated server. Open the package from a "
              "player’s copy of the game.");
  if (audio->kind == WG_AUDIO_UNKNOWN)
    return _ ("Its data is in no sound or music format that Waterglass knows, so it is not played. "
              "Some mods carry programs this way. It can still be exported.");
  return audio->error != NULL ? audio->error->message : NULL;
}

void
wg_sound_inspect (const WgUeObject *object, WgInspection *inspection)
{
  g_return_if_fail (object != NULL && inspection != NULL);

  if (object->sound == NULL || object->error != NULL)
    return;

  g_autoptr (GError) error = NULL;
  const char *file = wg_source_get_path (object->package->source);
  WgAudio *audio = wg_audio_read (&object->sound->data, inspection->fields != NULL, &error);
  if (audio == NULL)
    {
      wg_problems_add_error (inspection->problems, file, object->entry->path, error);
      return;
    }

  g_autofree char *content = wg_audio_describe (audio);
  wg_inspection_set_audio (inspection, audio);
  wg_inspection_add_fact (inspection, _ ("Content"), "%s", content);
  if (audio->title != NULL)
    wg_inspection_add_fact (inspection, _ ("Title"), "%s", audio->title);
  if (audio->seconds > 0)
    wg_inspection_add_fact (inspection, C_ ("of a sound", "Length"), _ ("%.2f s"), audio->seconds);
  if (audio->loop[1] > 0)
    wg_inspection_add_fact (inspection, C_ ("of a sound", "Loop"), _ ("From %.2f s to %.2f s"),
                            audio->loop[0], audio->loop[1]);
  if (audio->error != NULL)
    wg_problems_add_error (inspection->problems, file, object->entry->path, audio->error);
  else if (!wg_audio_is_playable (audio))
    wg_problems_add (inspection->problems, WG_SEVERITY_WARNING, file, object->entry->path,
                     WG_NO_OFFSET, "%s", wg_audio_explain_silence (audio));
}
