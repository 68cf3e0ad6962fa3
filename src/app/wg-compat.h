/* The few things that GTK 4.8 does one way and current GTK another. No other file checks versions.
 */
#pragma once

#include <adwaita.h>

typedef enum
{
  WG_CHOOSE_FILE,
  WG_CHOOSE_FOLDER,
  WG_CHOOSE_SAVE,
  /* For a file that gets others beside it. The portal allows that only in a folder that was chosen,
   * so a sandbox asks for one, and the path is in a new folder there. */
  WG_CHOOSE_SAVE_SEVERAL,
} WgChooseKind;

typedef void (*WgChosenFunc) (gpointer widget, const char *path);

/* Calls CHOSEN with WIDGET, unless the user cancels. NAME is the one offered for saving; a whole
 * path offers its folder too. */
void wg_compat_choose (
    GtkWidget *widget, WgChooseKind kind, const char *title, const char *name, WgChosenFunc chosen);
void wg_compat_show_about (GtkWindow *parent);
/* Asks whether to save. ANSWERED gets "save", "discard" or "cancel", unless OWNER is gone by then.
 */
void wg_compat_ask_to_save (GtkWindow *parent,
                            const char *heading,
                            const char *body,
                            void (*answered) (gpointer owner, const char *answer),
                            gpointer owner);
/* With alpha. Its colour is the property "rgba". */
GtkWidget *wg_compat_new_colour_button (const char *title);
GdkRGBA wg_compat_get_colour (GtkWidget *widget);
/* VIEW is a GtkColumnView, GtkListView or GtkGridView. */
void wg_compat_scroll_to (GtkWidget *view, guint position);
/* To be called when a child of a GtkPaned has been shown or hidden. */
void wg_compat_mind_paned_handle (GtkWidget *pane);
