/* A level: a model to walk through, whose faces lead to their records. A subject subclasses it, and
 * gives a node the capability below. The level view, the level page and the OBJ export then work
 * without knowing the format.
 *
 * A level owns its model. Once its loader returns it, only its lightmaps may still arrive, and any
 * thread may call any function here. Whatever a function returns is the caller's, unless its name
 * has "get" in it. */
#pragma once

#include "core/level/wg-level-layer.h"
#include "core/level/wg-level-list.h"
#include "core/wg-node.h"
#include "render/view/wg-view.h"
#include "render/wg-world-paint.h"

#define WG_TYPE_LEVEL (wg_level_get_type ())
G_DECLARE_DERIVABLE_TYPE (WgLevel, wg_level, WG, LEVEL, GObject)

/* What one picture of a level is taken with. */
typedef struct
{
  guint layers; /* a bit for each that is shown */
  double key;   /* how far its doors and lifts have moved */
  WgEye eye;
} WgLevelArrangement;

/* The first function is required. Any of the rest may be NULL. */
struct _WgLevelClass
{
  GObjectClass parent_class;

  /* A few words for the toolbar, such as how many faces it has. */
  char *(*describe) (WgLevel *level);

  /* Sentences, a line each, on how the picture differs from the game's, or is unverified. */
  char *(*describe_caveats) (WgLevel *level);
  /* What is missing, and how to supply it, or NULL. It may block, and add to `problems`. */
  char *(*describe_needs) (WgLevel *level, WgProblems *problems);
  /* For a level whose model comes without its lightmaps, because they take long to make. */
  GPtrArray *(*build_lightmaps) (WgLevel *level, GCancellable *cancellable, GError **error);
  /* The model at one time. It may take long, and is then only half done if it is cancelled. */
  WgModel *(*make_frame) (WgLevel *level, guint tick, GCancellable *cancellable);
  /* Changes a copy of a frame for one picture. It must not block. */
  void (*arrange) (WgLevel *level, WgModel *copy, const WgLevelArrangement *arrangement);
  /* The most keys that any of its doors and lifts has. */
  guint (*count_keys) (WgLevel *level);
  /* What a ray has met. Without this it is the face. */
  WgLevelItem (*identify) (WgLevel *level, const WgHit *hit);
  /* What is selected, where that is `bytes` in the level's node or in a part of it. Without this it
   * is the face whose record the model has there. */
  WgLevelItem (*find) (WgLevel *level,
                       WgNode *node,
                       const WgInspection *inspection,
                       const WgLocation *bytes);
  /* Marks what is different from the level in another file, which is the older of the two unless
   * `is_newer`. It may block. */
  WgLevelLayer *(*compare) (WgLevel *level,
                            const char *path,
                            gboolean is_newer,
                            GCancellable *cancellable,
                            GError **error);
  /* Adds to the probe line for an item, at a point of one of its frames. */
  void (*probe) (
      WgLevel *level, const WgModel *frame, WgLevelItem item, const WgHit *hit, GStrvBuilder *line);
  /* Draws the picture on a face's card. */
  void (*compose_face) (WgLevel *level, const WgModel *frame, int face, WgCanvas *canvas);
  /* The name of a page that explains the selected face. */
  const char *face_page;
  /* Its materials may have macro and detail layers, so the legend of the UV overlay names them. */
  gboolean has_layers;
  /* In its games a positive pitch looks down. */
  gboolean pitches_down;
  /* What is seen where there is nothing, or 0 for the usual colour. */
  WgColour background;
};

/* A way of showing a level. The strings are static, and those for people are translated. */
typedef struct
{
  const char *name;   /* for the window's action and for --mode */
  const char *title;  /* for the menu */
  const char *legend; /* says what a marked face is; NULL unless the style marks some */
  WgDrawStyle style;
} WgLevelMode;

/* These are for a subclass's loader. */

/* Takes ownership of `model`. `extent` is the part that is worth showing, or NULL for all of it.
 * Without a `start`, the camera looks at that from above. */
void wg_level_set_model (
    WgLevel *level, WgModel *model, const WgBox *extent, const WgCamera *start, gboolean moves);
/* Returns its number. The first that is added must be that of the faces. */
int wg_level_add_list (WgLevel *level, const WgLevelList *list);
/* Takes ownership of `layer`. Later ones are drawn over earlier ones. */
void wg_level_add_layer (WgLevel *level, WgLevelLayer *layer);
/* Adds a mode to those that every level has. */
void wg_level_add_mode (WgLevel *level, const WgLevelMode *mode);

/* Returns the level as it is stored, with nothing set moving. */
WgModel *wg_level_get_model (WgLevel *level);
const WgCamera *wg_level_get_start (WgLevel *level);
/* It is never empty. */
const WgBox *wg_level_get_extent (WgLevel *level);
/* Both return NULL past the last one. */
const WgLevelList *wg_level_get_list (WgLevel *level, guint index);
const WgLevelLayer *wg_level_get_layer (WgLevel *level, guint index);
/* Returns 0 if it has nothing that moves between keys. */
guint wg_level_get_last_key (WgLevel *level);
/* Returns whether its frames differ from each other. */
gboolean wg_level_moves (WgLevel *level);
/* Returns NULL past the last one. The first is the default. */
const WgLevelMode *wg_level_get_mode (WgLevel *level, guint index);
/* Returns NULL if it has no mode of that name. */
const WgLevelMode *wg_level_get_mode_named (WgLevel *level, const char *name);

/* Gives its model its lightmaps, unless it has them. It may block, and only one thread may call it.
 */
gboolean wg_level_build_light (WgLevel *level, GCancellable *cancellable, GError **error);
WgModel *wg_level_make_frame (WgLevel *level, guint tick, GCancellable *cancellable);

/* The capability of a node that is a level, or a part of one. A subject makes this the first member
 * of a struct of its own, which borrows the rest from the node and is freed with g_free (). */
typedef struct _WgLevelSource WgLevelSource;
struct _WgLevelSource
{
  /* It may block. `problems` may be NULL. */
  WgLevel *(*load) (const WgLevelSource *source,
                    WgProblems *problems,
                    GCancellable *cancellable,
                    GError **error);
};

WG_DEFINE_CAPABILITY (WgLevelSource, level, g_free)

/* The capability of a node that describes things in a level, and has no view of it. It is the path
 * of the level's file. */
WG_DEFINE_CAPABILITY (char, level_path, g_free)
