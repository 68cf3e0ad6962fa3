#include "packs/ui/wg-pack-page.h"

#include "base/wg-path.h"
#include "packs/ui/wg-action-button.h"
#include "packs/ui/wg-build-pane.h"
#include "packs/ui/wg-export-pane.h"
#include "packs/ui/wg-pack-saving.h"
#include "packs/ui/wg-pack-settings.h"
#include "packs/ui/wg-review-pane.h"
#include "packs/wg-game-folder.h"
#include "packs/wg-pack-scan.h"
#include "shell/wg-compat.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgPackPage
{
  WgPage parent_instance;
  WgAuditSession *session;
  GtkStack *steps;
  GtkWidget *pack_button, *notice;
  GtkLabel *pack_label, *target_label, *notice_label;
  GtkButton *notice_button;
  GMenu *targets;
  WgExportPane *export;
  WgBuildPane *build;
  WgReviewPane *review;

  WgDocument *document;  /* weak; a reload makes another */
  gboolean is_replacing; /* as HD was for that document */
  gboolean expects_reload;
  gboolean needs_remembering; /* the folder, once the audit has shown that it is a pack */
  gboolean has_step;          /* the user, or a first audit, has chosen one */
};

G_DEFINE_FINAL_TYPE (WgPackPage, wg_pack_page, WG_TYPE_PAGE)

static void
set_state (WgPackPage *self, const char *action, const char *state)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (
                                 wg_workspace_get_actions (wg_page_get_workspace (self)), action)),
                             g_variant_new_string (state));
}

static void
show_step (WgPackPage *self, const char *step)
{
  self->has_step = TRUE;
  set_state (self, "pack-step", step);
  gtk_stack_set_visible_child_name (self->steps, step);
  gtk_widget_set_visible (self->pack_button, g_str_equal (step, "review"));
}

static void
on_step (GSimpleAction *action, GVariant *state, gpointer self)
{
  if (gtk_stack_get_child_by_name (WG_PACK_PAGE (self)->steps,
                                   g_variant_get_string (state, NULL)) != NULL)
    show_step (self, g_variant_get_string (state, NULL));
}

/* Other views read the choice from the document, so that is made anew. */
static void
remember (WgPackPage *self, const char *key, const char *value)
{
  wg_pack_settings_set (wg_page_get_workspace (self), self->session->root, key, value);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      wg_selection_is_busy (wg_page_get_selection (self)))
    return;
  self->expects_reload = TRUE;
  wg_selection_reload (wg_page_get_selection (self));
}

/* `folder` is NULL for the game's own. */
static void
review (gpointer data, const char *folder)
{
  WgPackPage *self = data;
  g_autofree char *absolute = folder != NULL ? g_canonicalize_filename (folder, NULL) : NULL;

  wg_audit_session_start (self->session, self->session->root, absolute, self->session->target);
  self->needs_remembering = TRUE;
  show_step (self, "review");
}

static void
on_target (GSimpleAction *action, GVariant *state, gpointer data)
{
  WgPackPage *self = data;

  for (WgTarget target = 0; target < WG_N_TARGETS; target++)
    if (g_str_equal (g_variant_get_string (state, NULL), wg_target_get_name (target)))
      {
        wg_audit_session_start (self->session, self->session->root, self->session->folder, target);
        remember (self, WG_CHOICE_TARGET, wg_target_get_name (target));
      }
}

static void
on_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgPackPage *self = data;

  if (wg_action_is_named (action, "audit-choose"))
    wg_compat_choose (data, WG_CHOOSE_FOLDER, _ ("The Folder to Review"), NULL, review);
  else if (wg_action_is_named (action, "audit-again"))
    wg_audit_session_restart (self->session);
  else if (wg_action_is_named (action, "audit-stop"))
    wg_audit_session_stop (self->session);
  else if (wg_action_is_named (action, "collect"))
    show_step (self, "build");
  else
    review (self, parameter != NULL ? g_variant_get_string (parameter, NULL) : NULL);
}

/* `text` is NULL for no notice. */
static void
show_notice (WgPackPage *self, const char *text, const char *label, const char *action)
{
  gtk_widget_set_visible (self->notice, text != NULL);
  if (text == NULL)
    return;
  gtk_label_set_text (self->notice_label, text);
  wg_action_button_set (self->notice_button, label, action);
}

static void
on_audit_starting (WgPackPage *self)
{
  const WgAuditSession *session = self->session;
  guint n_left_out = wg_build_pane_count_left_out (self->build, session->folder);
  g_autofree char *name = session->folder != NULL ? wg_path_display_name (session->folder)
                                                  : g_strdup (_ ("the game’s own"));
  g_autofree char *pack = g_strdup_printf (_ ("Pack: %s"), name),
                  *path = wg_path_display (session->folder ?: session->root);
  g_autofree char *target =
      g_strdup_printf (_ ("Target: %s"), wg_target_get_label (session->target));
  g_autofree char *notice = g_strdup_printf (
      ngettext ("The build left out %u file.", "The build left out %u files.", n_left_out),
      n_left_out);

  gtk_label_set_text (self->pack_label, pack);
  gtk_widget_set_tooltip_text (self->pack_button, path);
  gtk_label_set_text (self->target_label, target);
  set_state (self, "pack-target", wg_target_get_name (session->target));
  show_notice (self, n_left_out > 0 ? notice : NULL, _ ("See Why"), "win.pack-step::build");
}

/* A folder of pictures is only being looked over, so HD stays with the pack that it has. */
static void
on_audit_finished (WgPackPage *self)
{
  const WgAudit *audit = self->session->audit;
  guint n_pictures = 0;

  for (guint i = 0; i < audit->files->len; i++)
    n_pictures += wg_pack_is_picture (((const WgAuditFile *) audit->files->pdata[i])->file);

  gboolean is_pictures = 2 * n_pictures > audit->files->len;
  if (is_pictures)
    show_notice (self,
                 _ ("These pictures are not a pack yet. Building restores their masks, removes "
                    "their fringes and encodes them."),
                 _ ("Build Pack"), "win.pack-build-reviewed");
  if (self->needs_remembering && !is_pictures)
    remember (self, WG_CHOICE_PACK, self->session->folder);
  self->needs_remembering = FALSE;
  if (!self->has_step)
    show_step (self, audit->files->len == 0 && self->session->folder == NULL &&
                             self->session->target != WG_TARGET_PACKAGES
                         ? "export"
                         : "review");
}

static void
set_up (WgPage *page)
{
  static const GActionEntry actions[] = {
    { "pack-step", NULL, "s", "'review'", on_step },
    { "pack-target", NULL, "s", "'openhp1'", on_target },
    { "audit-again", on_action },
    { "audit-own", on_action },
    { "audit-choose", on_action },
    { "audit-folder", on_action, "s" },
    { "audit-stop", on_action },
    { "collect", on_action },
  };
  WgPackPage *self = WG_PACK_PAGE (page);

  self->session->workspace = wg_page_get_workspace (page);
  wg_workspace_add_document_actions (self->session->workspace, actions, G_N_ELEMENTS (actions),
                                     page);
  wg_pack_saving_attach (GTK_WIDGET (self), self->session);
  wg_export_pane_attach (self->export, self->session->workspace);
  wg_build_pane_attach (self->build, self->session);
  wg_review_pane_attach (self->review, self->session);
}

static void
list_targets (WgPackPage *self, const WgGameFolder *game)
{
  g_menu_remove_all (self->targets);
  for (WgTarget target = 0; target < WG_N_TARGETS; target++)
    {
      g_autofree char *action =
          g_strconcat ("win.pack-target::", wg_target_get_name (target), NULL);
      g_autofree char *label = g_strdup_printf (
          target == game->target ? _ ("%s (Suggested)") : "%s", wg_target_get_label (target));

      g_menu_append (self->targets, label, action);
    }

  g_autofree char *tip =
      g_strdup_printf (_ ("The renderer whose rules the pack must follow. %s is suggested. %s"),
                       wg_target_get_label (game->target), game->reason);
  gtk_widget_set_tooltip_text (
      gtk_widget_get_ancestor (GTK_WIDGET (self->target_label), GTK_TYPE_MENU_BUTTON), tip);
}

static void
show_node (WgPage *page, gboolean is_new)
{
  WgPackPage *self = WG_PACK_PAGE (page);
  WgSelection *selection = wg_page_get_selection (page);
  const WgGameFolder *game =
      wg_inspection_get_game_folder (wg_selection_get_inspection (selection));
  gboolean is_replacing = wg_workspace_is_on (wg_page_get_workspace (page), "replacements");
  gboolean is_reloaded =
      g_set_weak_pointer (&self->document, wg_selection_get_document (selection));

  if (g_strcmp0 (game->root, self->session->root) != 0)
    {
      g_autofree char *folder = wg_pack_settings_dup (game->root, WG_CHOICE_PACK);

      list_targets (self, game);
      show_step (self, "review");
      self->has_step = self->needs_remembering = FALSE;
      wg_export_pane_set_game (self->export, game->root);
      wg_audit_session_start (self->session, game->root, folder,
                              wg_pack_settings_get_target (game->root, game->target));
    }
  /* A reload for HD, or for a choice made here, says nothing of the files. */
  else if (is_reloaded && !self->expects_reload && is_replacing == self->is_replacing)
    {
      wg_export_pane_set_game (self->export, game->root);
      wg_audit_session_restart (self->session);
    }
  self->is_replacing = is_replacing;
  self->expects_reload = FALSE;
}

static WgViewport *
get_viewport (WgPage *page)
{
  return wg_review_pane_get_viewport (WG_PACK_PAGE (page)->review);
}

/* Ctrl+E exports the originals that the first step shows. */
static gboolean export(WgPage *page, const char *path)
{
  if (!g_str_equal (gtk_stack_get_visible_child_name (WG_PACK_PAGE (page)->steps), "export"))
    return FALSE;
  gtk_widget_activate_action_variant (GTK_WIDGET (page),
                                      path != NULL ? "win.pack-export-to" : "win.pack-export",
                                      path != NULL ? g_variant_new_string (path) : NULL);
  return TRUE;
}

static void
wg_pack_page_dispose (GObject *object)
{
  WgPackPage *self = WG_PACK_PAGE (object);
  g_autoptr (WgAuditSession) session = self->session != NULL ? g_object_ref (self->session) : NULL;

  g_clear_weak_pointer (&self->document);
  G_OBJECT_CLASS (wg_pack_page_parent_class)->dispose (object);
  if (session != NULL)
    g_object_run_dispose (G_OBJECT (session));
}

static void
wg_pack_page_class_init (WgPackPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = wg_pack_page_dispose;
  WG_PAGE_CLASS (class)->set_up = set_up;
  WG_PAGE_CLASS (class)->show_node = show_node;
  WG_PAGE_CLASS (class)->get_viewport = get_viewport;
  WG_PAGE_CLASS (class)->export = export;
  g_type_ensure (WG_TYPE_AUDIT_SESSION);
  g_type_ensure (WG_TYPE_BUILD_PANE);
  g_type_ensure (WG_TYPE_EXPORT_PANE);
  g_type_ensure (WG_TYPE_REVIEW_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("pack-page"));
  gtk_widget_class_bind_template_child (widget_class, WgPackPage, session);
  gtk_widget_class_bind_template_child (widget_class, WgPackPage, steps);
  gtk_widget_class_bind_template_child (widget_class, WgPackPage, pack_button);
  gtk_widget_class_bind_template_child (widget_class, WgPackPage, pack_label);
  gtk_widget_class_bind_template_child (widget_class, WgPackPage, target_label);
  gtk_widget_class_bind_template_child (widget_class, WgPackPage, targets);
  gtk_widget_class_bind_template_child (widget_class, WgPackPage, notice);
  gtk_widget_class_bind_template_child (widget_class, WgPackPage, notice_label);
  gtk_widget_class_bind_template_child (widget_class, WgPackPage, notice_button);
  gtk_widget_class_bind_template_child (widget_class, WgPackPage, export);
  gtk_widget_class_bind_template_child (widget_class, WgPackPage, build);
  gtk_widget_class_bind_template_child (widget_class, WgPackPage, review);
  gtk_widget_class_bind_template_callback (widget_class, on_audit_starting);
  gtk_widget_class_bind_template_callback (widget_class, on_audit_finished);
  gtk_widget_class_bind_template_callback (widget_class, review);
}

static void
wg_pack_page_init (WgPackPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static gboolean
can_show (WgSelection *selection)
{
  return wg_inspection_get_game_folder (wg_selection_get_inspection (selection)) != NULL;
}

const WgPageInfo wg_pack_page_info = { "audit",
                                       N_ ("Texture Pack"),
                                       "wg-audit-symbolic",
                                       WG_LAYOUT_WHOLE,
                                       wg_pack_page_get_type,
                                       can_show,
                                       .rank = WG_RANK_TOOL + 20,
                                       .is_for_files = WG_NODE_REPLACEABLE };
