#include "pictures/ui/wg-pictures-ui.h"

#include "base/wg-job.h"
#include "base/wg-path.h"
#include "base/wg-sandbox.h"
#include "core/wg-game-files.h"
#include "pictures/wg-palette-offer.h"
#include "shell/wg-compat.h"
#include "shell/wg-settings.h"

#include <glib/gi18n.h>

static const char *const option_names[WG_N_GAME_PALETTES] = {
  [WG_GAME_PALETTE_QUAKE] = "palette-quake",
  [WG_GAME_PALETTE_QUAKE2] = "palette-quake2",
};

typedef struct
{
  WgGamePalette which;
  char *path;
} Choice;

static const WgGamePalette *
get_lacking (WgWorkspace *workspace)
{
  const WgInspection *inspection =
      wg_selection_get_inspection (wg_workspace_get_selection (workspace));

  return inspection != NULL ? wg_inspection_get_lacking_palette (inspection) : NULL;
}

static void
choice_run (gpointer data, WgJob *job)
{
  Choice *choice = data;
  g_autofree char *chosen = choice->path;

  choice->path = wg_sandbox_resolve (chosen);

  WgTexture *holder = wg_palette_file_open (choice->path, &job->error);
  g_clear_pointer (&holder, wg_texture_unref);
}

static void
choice_done (gpointer workspace, gpointer data, const GError *error)
{
  Choice *choice = data;
  g_autofree char *name = wg_path_display_name (choice->path);

  if (error != NULL)
    {
      wg_workspace_say (workspace, _ ("%s: %s"), name, error->message);
      return;
    }
  wg_settings_set_option (option_names[choice->which], g_variant_new_bytestring (choice->path));
  wg_game_files_choose_palette (choice->which, choice->path);
  wg_selection_reload (wg_workspace_get_selection (workspace));
}

static void
choice_clear (gpointer data)
{
  g_free (((Choice *) data)->path);
}

static void
take_palette (gpointer widget, const char *path)
{
  static const WgJobType type = { choice_run, choice_done, choice_clear };
  WgWorkspace *workspace = wg_workspace_find (widget);
  const WgGamePalette *which = get_lacking (workspace);

  if (which != NULL)
    wg_job_start (&type, workspace, NULL,
                  g_memdup2 (&(Choice){ *which, g_strdup (path) }, sizeof (Choice)));
}

static void
on_choose (GSimpleAction *action, GVariant *path, gpointer widget)
{
  if (path != NULL)
    take_palette (widget, g_variant_get_string (path, NULL));
  else
    wg_compat_choose (widget, WG_CHOOSE_FILE, _ ("Choose a Palette or an Indexed Picture"), NULL,
                      take_palette);
}

static void
follow_selection (WgWorkspace *workspace)
{
  wg_workspace_enable_action (workspace, "choose-palette", get_lacking (workspace) != NULL);
  wg_workspace_enable_action (workspace, "palette-at", get_lacking (workspace) != NULL);
}

static void
attach (WgWorkspace *workspace, GtkBox *bars)
{
  static const GActionEntry actions[] = { { "choose-palette", on_choose },
                                          { "palette-at", on_choose, "s" } };

  for (int which = WG_GAME_PALETTE_QUAKE; which < WG_N_GAME_PALETTES; which++)
    {
      g_autoptr (GVariant) path =
          wg_settings_dup_option (option_names[which], G_VARIANT_TYPE_BYTESTRING);

      wg_game_files_choose_palette (which, path != NULL ? g_variant_get_bytestring (path) : NULL);
    }
  wg_workspace_add_document_actions (workspace, actions, G_N_ELEMENTS (actions), bars);
  g_signal_connect_object (wg_workspace_get_selection (workspace), "node-changed",
                           G_CALLBACK (follow_selection), workspace,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

const WgSubjectUi wg_pictures_ui = { .attach = attach };
