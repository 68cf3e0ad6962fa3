#include "packs/ui/wg-show-in-level.h"

#include "unreal/textures/wg-animations.h"
#include "unreal/usage/wg-used-by.h"
#include "unreal/wg-object-node.h"

#include <glib/gi18n.h>

typedef struct
{
  WgAudit *audit;
  const WgAuditFile *file;
  WgAddress *address;
} Search;

/* A surface names the first frame of an animation. */
static void
run_search (gpointer data, WgJob *job)
{
  Search *search = data;
  const WgExport *texture = &search->file->meant->export,
                 *first = wg_animations_get_first_frame (search->audit->game, texture);

  search->address = wg_used_by_find_surface (search->audit->game, texture, job->cancellable);
  if (search->address == NULL && first != NULL)
    search->address = wg_used_by_find_surface (search->audit->game, first, job->cancellable);
  if (search->address != NULL)
    search->address->page = "level";
}

static void
go_when_idle (WgSelection *selection, const WgAddress *address)
{
  if (wg_selection_is_busy (selection))
    return;
  g_signal_handlers_block_matched (selection, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL,
                                   (gpointer) address);
  wg_selection_go_to_address (selection, address);
  g_signal_handlers_disconnect_by_data (selection, (gpointer) address);
}

static void
free_address (gpointer address, GClosure *closure)
{
  wg_address_free (address);
}

/* Switching HD on reloads, and a move would cancel that, so it waits. */
static void
on_search_done (gpointer workspace, gpointer data, const GError *error)
{
  Search *search = data;
  WgSelection *selection = wg_workspace_get_selection (workspace);
  WgAddress *address = g_steal_pointer (&search->address);

  if (address == NULL)
    {
      wg_workspace_say (workspace, _ ("No surface of any map uses %s."), search->file->meant->name);
      return;
    }
  if (!wg_workspace_is_on (workspace, "replacements"))
    g_action_group_change_action_state (G_ACTION_GROUP (wg_workspace_get_actions (workspace)),
                                        "replacements", g_variant_new_boolean (TRUE));
  g_signal_connect_data (selection, "busy-changed", G_CALLBACK (go_when_idle), address,
                         free_address, 0);
  go_when_idle (selection, address);
  if (search->file->status != WG_STATUS_REPLACES)
    wg_workspace_say (workspace, "%s",
                      _ ("The game does not use this file, so the level does not show it."));
}

static void
search_clear (gpointer data)
{
  Search *search = data;

  g_clear_pointer (&search->address, wg_address_free);
  wg_audit_unref (search->audit);
}

void
wg_show_in_level (WgAuditSession *session, WgAuditItem *item)
{
  g_return_if_fail (WG_IS_AUDIT_SESSION (session) && WG_IS_AUDIT_ITEM (item));

  static const WgJobType type = { run_search, on_search_done, search_clear };

  if (item->file->meant == NULL)
    wg_workspace_say (session->workspace, "%s",
                      _ ("This file replaces no texture, so no surface shows it."));
  else
    wg_workspace_start_job (
        session->workspace, _ ("Searching the maps"), &type,
        g_memdup2 (&(Search){ wg_audit_ref (item->audit), item->file }, sizeof (Search)));
}
