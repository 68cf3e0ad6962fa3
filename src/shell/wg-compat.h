/* The few things that GTK 4.8 does one way and current GTK another. Only the wg-compat files check
 * versions.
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

typedef struct
{
  const char *name;
  const char *label; /* untranslated */
  AdwResponseAppearance appearance;
} WgAnswer;

typedef void (*WgChosenFunc) (gpointer widget, const char *path);

/* Calls `chosen` with `widget`, unless the user cancels. `name` is the one offered for saving; a
 * whole path offers its folder too. */
void wg_compat_choose (
    GtkWidget *widget, WgChooseKind kind, const char *title, const char *name, WgChosenFunc chosen);
/* Opens `file` in the program that the desktop has for it, or says why it cannot. */
void wg_compat_launch (GtkWindow *parent, GFile *file);
void wg_compat_show_about (GtkWindow *parent);
/* Asks a question. The first of `answers`, which end with a NULL name, is the one that Escape
 * gives. `answered` gets `owner`, the answer's name and the dialog, unless `owner` is gone by then.
 * Returns the dialog, borrowed. */
GObject *wg_compat_ask (GtkWindow *parent,
                        const char *heading,
                        const char *body,
                        const WgAnswer *answers,
                        GCallback answered,
                        gpointer owner);
/* With alpha. Its colour is the property "rgba". */
GtkWidget *wg_compat_new_colour_button (const char *title);
GdkRGBA wg_compat_get_colour (GtkWidget *widget);
/* `view` is a GtkColumnView, GtkListView or GtkGridView. */
void wg_compat_scroll_to (GtkWidget *view, guint position);
/* To be called when a child of a GtkPaned has been shown or hidden. */
void wg_compat_mind_paned_handle (GtkWidget *pane);
