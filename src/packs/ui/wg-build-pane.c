#include "packs/ui/wg-build-pane.h"

#include "base/wg-path.h"
#include "packs/ui/wg-build-job.h"
#include "packs/ui/wg-build-results.h"
#include "packs/ui/wg-pack-settings.h"
#include "shell/wg-compat.h"
#include "shell/wg-settings.h"
#include "shell/widgets/wg-widgets.h"

#include <glib/gi18n.h>

struct _WgBuildPane
{
  AdwBin parent_instance;
  GtkStack *stack;
  AdwActionRow *sources_row, *output_row;
  GtkSwitch *mask, *seam, *fringe, *colour, *mips, *dds;
  WgBuildResults *results;

  WgAuditSession *session;
  char *root; /* of the game that the folders are for */
  char *sources, *output;
  char *built; /* the folder of the latest build */
  guint n_left_out;
  gboolean is_building;
};

G_DEFINE_FINAL_TYPE (WgBuildPane, wg_build_pane, ADW_TYPE_BIN)

static void
show_folder (AdwActionRow *row, const char *folder, const char *otherwise)
{
  const char *at_home = folder != NULL ? wg_path_get_relative (g_get_home_dir (), folder) : NULL;
  g_autofree char *brief = at_home != NULL ? g_build_filename ("~", at_home, NULL) : NULL;
  g_autofree char *display =
                      folder != NULL ? wg_path_display (brief ?: folder) : g_strdup (otherwise),
                  *markup = g_markup_escape_text (display, -1);

  adw_action_row_set_subtitle (row, markup);
}

static void
update (WgBuildPane *self)
{
  static const char *const actions[] = { "pack-build", "pack-build-reviewed", "collect-to" };
  gboolean is_loose = self->session->target != WG_TARGET_PACKAGES;

  show_folder (self->sources_row, self->sources, _ ("The folder that the upscaler wrote to"));
  show_folder (self->output_row, self->output, _ ("A new folder, or a pack that you built before"));
  gtk_stack_set_visible_child_name (self->stack, is_loose ? "form" : "packages");
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    wg_workspace_enable_action (self->session->workspace, actions[i],
                                is_loose && !self->is_building);
  wg_workspace_enable_action (self->session->workspace, "pack-check",
                              is_loose && self->sources != NULL);
}

static void
set_folder (WgBuildPane *self, char **folder, const char *key, const char *path)
{
  g_autofree char *old = *folder;

  *folder = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  wg_pack_settings_set (self->session->workspace, self->root, key, *folder);
  update (self);
}

static WgMends
get_mends (WgBuildPane *self)
{
  GtkSwitch *const switches[] = { [WG_FINDING_MASK] = self->mask,
                                  [WG_FINDING_SEAM] = self->seam,
                                  [WG_FINDING_FRINGE] = self->fringe,
                                  [WG_FINDING_COLOUR] = self->colour,
                                  [WG_FINDING_MIPS] = self->mips };
  WgMends mends = 0;

  for (WgFindingKind kind = 0; kind < G_N_ELEMENTS (switches); kind++)
    if (switches[kind] != NULL && gtk_switch_get_active (switches[kind]))
      mends |= WG_MEND (kind);
  return mends;
}

/* `files` is NULL if the build failed or was stopped. */
static void
on_built (gpointer data, const char *root, const char *output, GPtrArray *files)
{
  WgBuildPane *self = data;

  self->is_building = FALSE;
  update (self);
  if (files == NULL || !g_str_equal (root, self->root))
    return;

  g_autofree char *summary = wg_build_summarise (files);
  g_free (self->built);
  self->built = g_strdup (output);
  self->n_left_out = 0;
  for (guint i = 0; i < files->len; i++)
    self->n_left_out += ((const WgBuiltFile *) files->pdata[i])->place == NULL;
  wg_build_results_show (self->results, files);
  wg_workspace_say (self->session->workspace, "%s", summary);
  if (self->n_left_out == files->len)
    {
      gtk_widget_activate_action (GTK_WIDGET (self), "win.pack-step", "s", "build");
      return;
    }
  set_folder (self, &self->output, WG_CHOICE_OUTPUT, output);
  g_signal_emit_by_name (self->session, "built");
  g_signal_emit_by_name (self, "review", output);
}

static void build (WgBuildPane *self);

static void
take_sources (gpointer data, const char *path)
{
  set_folder (data, &WG_BUILD_PANE (data)->sources, WG_CHOICE_SOURCES, path);
}

static void
take_output (gpointer data, const char *path)
{
  set_folder (data, &WG_BUILD_PANE (data)->output, WG_CHOICE_OUTPUT, path);
}

static void
take_sources_and_build (gpointer self, const char *path)
{
  take_sources (self, path);
  build (self);
}

static void
take_output_and_build (gpointer self, const char *path)
{
  take_output (self, path);
  build (self);
}

static void
choose_sources (WgBuildPane *self, WgChosenFunc chosen)
{
  wg_compat_choose (GTK_WIDGET (self), WG_CHOOSE_FOLDER,
                    _ ("The Folder with the Upscaled Pictures"), NULL, chosen);
}

static void
choose_output (WgBuildPane *self, WgChosenFunc chosen)
{
  wg_compat_choose (GTK_WIDGET (self), WG_CHOOSE_FOLDER, _ ("Where to Put the Pack"), NULL, chosen);
}

/* It asks for whichever folder is still lacking. */
static void
build (WgBuildPane *self)
{
  if (self->sources == NULL)
    choose_sources (self, take_sources_and_build);
  else if (self->output == NULL)
    choose_output (self, take_output_and_build);
  else if (!self->is_building && self->session->target != WG_TARGET_PACKAGES)
    {
      WgBuild options = { .folder = self->sources,
                          .target = self->session->target,
                          get_mends (self),
                          gtk_switch_get_active (self->dds) ? get_mends (self) : 0,
                          self->session->reviews };

      self->is_building = TRUE;
      update (self);
      wg_build_job_start (self->session->workspace, self->root, &options, self->output, on_built,
                          self);
    }
}

static void
on_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgBuildPane *self = data;

  if (wg_action_is_named (action, "pack-choose-sources"))
    choose_sources (self, take_sources);
  else if (wg_action_is_named (action, "pack-choose-output"))
    choose_output (self, take_output);
  else if (wg_action_is_named (action, "pack-check"))
    g_signal_emit_by_name (self, "review", self->sources);
  else
    build (self);
}

/* The pack of other sources is not taken unasked, since these would be mixed into it. */
static void
on_build_reviewed (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  WgBuildPane *self = data;
  const char *folder =
      wg_audit_session_is_running (self->session) ? NULL : self->session->audit->folder;

  if (folder == NULL)
    return;
  if (g_strcmp0 (folder, self->sources) != 0)
    take_output (self, NULL);
  take_sources_and_build (self, folder);
}

static void
on_collect_to (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *sources, *output;

  g_variant_get (parameter, "(&s&s)", &sources, &output);
  take_sources (self, sources);
  take_output_and_build (self, output);
}

static void
on_audit_starting (WgBuildPane *self)
{
  if (g_strcmp0 (self->root, self->session->root) != 0)
    {
      g_free (self->root);
      g_free (self->sources);
      g_free (self->output);
      self->root = g_strdup (self->session->root);
      self->sources = wg_pack_settings_dup (self->root, WG_CHOICE_SOURCES);
      self->output = wg_pack_settings_dup (self->root, WG_CHOICE_OUTPUT);
      wg_build_results_show (self->results, NULL);
    }
  update (self);
}

void
wg_build_pane_attach (WgBuildPane *self, WgAuditSession *session)
{
  g_return_if_fail (WG_IS_BUILD_PANE (self) && WG_IS_AUDIT_SESSION (session));

  static const GActionEntry actions[] = {
    { "pack-choose-sources", on_action },
    { "pack-choose-output", on_action },
    { "pack-check", on_action },
    { "pack-build", on_action },
    { "pack-build-reviewed", on_build_reviewed },
    { "collect-to", on_collect_to, "(ss)" },
  };
  const struct
  {
    GtkSwitch *widget;
    const char *name;
  } switches[] = {
    { self->mask, "mend-mask" },     { self->fringe, "mend-fringe" }, { self->mips, "mend-mips" },
    { self->colour, "mend-colour" }, { self->seam, "mend-seam" },     { self->dds, "mend-dds" },
  };

  self->session = session;
  g_action_map_add_action_entries (wg_workspace_get_actions (session->workspace), actions,
                                   G_N_ELEMENTS (actions), self);
  g_signal_connect_object (session, "starting", G_CALLBACK (on_audit_starting), self,
                           G_CONNECT_SWAPPED);
  for (gsize i = 0; i < G_N_ELEMENTS (switches); i++)
    wg_settings_remember_property (switches[i].widget, "active", switches[i].name);
}

guint
wg_build_pane_count_left_out (WgBuildPane *self, const char *folder)
{
  g_return_val_if_fail (WG_IS_BUILD_PANE (self), 0);

  return folder != NULL && g_strcmp0 (folder, self->built) == 0 ? self->n_left_out : 0;
}

static void
wg_build_pane_finalize (GObject *object)
{
  WgBuildPane *self = WG_BUILD_PANE (object);

  g_free (self->built);
  g_free (self->output);
  g_free (self->sources);
  g_free (self->root);
  G_OBJECT_CLASS (wg_build_pane_parent_class)->finalize (object);
}

static void
wg_build_pane_class_init (WgBuildPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = wg_build_pane_finalize;
  g_signal_new ("review", WG_TYPE_BUILD_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);
  g_type_ensure (WG_TYPE_BUILD_RESULTS);
  gtk_widget_class_set_template_from_resource (widget_class, WG_UI ("build-pane"));
  gtk_widget_class_bind_template_child (widget_class, WgBuildPane, stack);
  gtk_widget_class_bind_template_child (widget_class, WgBuildPane, sources_row);
  gtk_widget_class_bind_template_child (widget_class, WgBuildPane, output_row);
  gtk_widget_class_bind_template_child (widget_class, WgBuildPane, mask);
  gtk_widget_class_bind_template_child (widget_class, WgBuildPane, fringe);
  gtk_widget_class_bind_template_child (widget_class, WgBuildPane, mips);
  gtk_widget_class_bind_template_child (widget_class, WgBuildPane, colour);
  gtk_widget_class_bind_template_child (widget_class, WgBuildPane, seam);
  gtk_widget_class_bind_template_child (widget_class, WgBuildPane, dds);
  gtk_widget_class_bind_template_child (widget_class, WgBuildPane, results);
}

static void
wg_build_pane_init (WgBuildPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
